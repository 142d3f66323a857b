"""Windows. The page shows whichever one was drawn on last."""

import ctypes
from typing import Any

from ._page.host import pointee

SDL_WINDOW_SHOWN = 4
SDL_WINDOW_HIDDEN = 8
SDL_WINDOW_RESIZABLE = 32

_QUICKER_THAN_ANY_SCREEN = 500


class SDL_Window:
    __slots__ = ("_flags", "_renderer", "_size")

    def __init__(self, size: tuple[int, int], flags: int) -> None:
        self._size = size
        self._flags = flags
        self._renderer: Any = None


class SDL_DisplayMode(ctypes.Structure):
    _fields_ = [("refresh_rate", ctypes.c_int)]
    refresh_rate: int


def SDL_GetCurrentDisplayMode(displayIndex: int, mode: SDL_DisplayMode) -> int:
    """The browser keeps frames in step with the screen. A game that did so too would miss some."""
    pointee(mode).refresh_rate = _QUICKER_THAN_ANY_SCREEN
    return 0


def SDL_GetCurrentVideoDriver() -> bytes:
    return b"emscripten"


def SDL_GetWindowFlags(window: SDL_Window) -> int:
    return window._flags
