"""Reading single keys where the terminal allows it, and typed lines anywhere else."""

import io
import os
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prompt_toolkit.input import Input

END = "end of input"

_NAMES = {
    **{"c-m": "enter", "c-j": "enter", " ": "space", "c-d": END},
    **{"pageup": "page up", "pagedown": "page down"},
}


def can_read_keys() -> bool:
    """Thonny's stand-in streams claim to be a terminal, so their type is checked too."""
    streams = (sys.stdin, sys.stdout)
    if not all(isinstance(each, io.TextIOWrapper) and each.isatty() for each in streams):
        return False
    if sys.platform == "win32":  # NUL claims to be a terminal as well
        import ctypes

        kernel = ctypes.windll.kernel32
        keyboard = ctypes.c_void_p(kernel.GetStdHandle(-10))
        return bool(kernel.GetConsoleMode(keyboard, ctypes.byref(ctypes.c_ulong())))
    return os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def single_keys() -> AbstractContextManager[None]:
    """While this lasts, keys arrive without Enter and are not echoed.

    Ctrl+S and Ctrl+Z, meant for the editor, neither freeze nor suspend the screen.
    """
    return _keyboard().raw_mode()


def pressed() -> list[str]:
    """The keys pressed since the last call. It never waits."""
    keyboard = _keyboard()
    # Escape also begins an arrow key's code, so it is held back until nothing has followed it.
    presses = keyboard.read_keys() or keyboard.flush_keys()
    names = [str(getattr(each.key, "value", each.key)).lower() for each in presses]
    if "c-c" in names:
        raise KeyboardInterrupt
    return [_NAMES.get(name, name) for name in names] + [END] * keyboard.closed


@cache
def _keyboard() -> "Input":
    from prompt_toolkit.input import create_input

    return create_input()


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
