"""Reading single keys where the terminal allows it, and typed lines anywhere else."""

import io
import os
import queue
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

END = "end of input"

_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)|.", re.DOTALL)
_CURSOR = {"A": "up", "B": "down", "H": "home", "F": "end"}
_NAMES = (
    {f"\x1b{lead}{code}": name for lead in "[O" for code, name in _CURSOR.items()}
    | {"\x1b[5~": "page up", "\x1b[6~": "page down", "\x1b[1~": "home", "\x1b[4~": "end"}
    | {"\x1b": "escape", "\r": "enter", "\n": "enter", " ": "space", "\x04": END}
)
_WINDOWS_CODES = {"H": "up", "P": "down", "I": "page up", "Q": "page down", "G": "home", "O": "end"}


def name_keys(typed: str) -> list[str]:
    return [_NAMES.get(key, key.lower()) for key in _KEY.findall(typed)]


def can_read_keys() -> bool:
    """Thonny's stand-in streams claim to be a terminal, so their type is checked too."""
    streams = (sys.stdin, sys.stdout)
    if not all(isinstance(each, io.TextIOWrapper) and each.isatty() for each in streams):
        return False
    return _is_keyboard()


if sys.platform == "win32":
    import ctypes
    import msvcrt

    def _is_keyboard() -> bool:
        """NUL claims to be a terminal as well."""
        kernel = ctypes.windll.kernel32
        keyboard = ctypes.c_void_p(kernel.GetStdHandle(-10))
        return bool(kernel.GetConsoleMode(keyboard, ctypes.byref(ctypes.c_ulong())))

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def pressed() -> list[str]:
        keys = []
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            if key == "\x03":
                raise KeyboardInterrupt
            special = key in "\x00\xe0"
            keys += [_WINDOWS_CODES.get(msvcrt.getwch(), "")] if special else name_keys(key)
        return keys

else:
    import select
    import termios
    import tty

    def _is_keyboard() -> bool:
        return os.environ.get("TERM", "").lower() not in ("dumb", "unknown")

    @contextmanager
    def single_keys() -> Iterator[None]:
        """While this lasts, keys arrive without Enter and are not echoed."""
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            # Ctrl+S and Ctrl+Z, meant for the editor, would freeze or suspend the screen.
            mode = termios.tcgetattr(sys.stdin)
            mode[tty.IFLAG] &= ~termios.IXON
            mode[tty.CC][termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
            termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
            yield
        finally:
            with suppress(termios.error):  # the terminal may have been closed
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def pressed() -> list[str]:
        """The keys pressed since the last call. It never waits."""
        if not select.select([sys.stdin], [], [], 0)[0]:
            return []
        return name_keys(_read().decode("utf-8", "ignore") or "\x04")


class TypedLines:
    """Whole lines from stdin, read in the background and ended by END."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str] = queue.Queue(maxsize=100)
        threading.Thread(target=self._listen, daemon=True).start()

    def take(self) -> str | None:
        return None if self._lines.empty() else self._lines.get()

    def _listen(self) -> None:
        with suppress(OSError, ValueError, EOFError):
            for line in _stdin_lines():
                self._lines.put(line.strip(" \t\r\n\ufeff").lower())
        self._lines.put(END)


def _stdin_lines() -> Iterator[str]:
    if not isinstance(sys.stdin, io.TextIOWrapper):
        yield from iter(sys.stdin.readline, "") if sys.stdin else ()
        return
    # Unbuffered: Python aborts at exit if a thread is waiting inside sys.stdin's own buffer.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
        yield from (
            line.decode("utf-8", "replace") for line in iter(lambda: raw.readline(999), b"")
        )


def _read() -> bytes:
    try:
        return os.read(sys.stdin.fileno(), 1024)
    except OSError:
        return b""
