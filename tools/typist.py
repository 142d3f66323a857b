"""Running a program in a terminal of its own and pressing keys there, on any system."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

Typing = tuple["subprocess.Popen[bytes]", Callable[[str], object]]
"""The program, and a function that types some text."""

if sys.platform == "win32":
    import ctypes
    import msvcrt
    import struct

    _KEY_EVENT = struct.Struct("<H2xiHHHHI")  # an INPUT_RECORD that holds a KEY_EVENT_RECORD

    @contextmanager
    def in_terminal(command: Sequence[str], folder: Path) -> Iterator[Typing]:
        """A process has one console at most, so this one leaves its own for good."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.FreeConsole()
        if not kernel.AllocConsole():
            raise ctypes.WinError(ctypes.get_last_error())

        def type_in(text: str) -> None:
            events = [_KEY_EVENT.pack(1, down, 1, 0, 0, ord(c), 0) for c in text for down in (1, 0)]
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(keys))
            written = ctypes.byref(ctypes.c_ulong())
            if not kernel.WriteConsoleInputW(handle, b"".join(events), len(events), written):
                raise ctypes.WinError(ctypes.get_last_error())

        # A console has to be open both ways to be set up, which `open` does not allow.
        keys, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
        program = subprocess.Popen(command, cwd=folder, stdin=keys, stdout=screen, stderr=screen)
        try:
            yield program, type_in
        finally:
            if program.poll() is None:  # start.py has a child, which kill() would leave running
                subprocess.run(["taskkill", "/f", "/t", "/pid", str(program.pid)])
            program.kill()
            program.wait()
            os.close(keys)
            os.close(screen)

else:
    import threading

    @contextmanager
    def in_terminal(command: Sequence[str], folder: Path) -> Iterator[Typing]:
        ours, theirs = os.openpty()

        def drain() -> None:
            with suppress(OSError):
                while os.read(ours, 65536):
                    pass

        env = os.environ | {"TERM": "xterm"}
        program = subprocess.Popen(
            command, cwd=folder, env=env, stdin=theirs, stdout=theirs, stderr=theirs
        )
        os.close(theirs)
        threading.Thread(target=drain, daemon=True).start()
        try:
            yield program, lambda text: os.write(ours, text.encode("utf-8"))
        finally:
            program.kill()
            program.wait()
            os.close(ours)
