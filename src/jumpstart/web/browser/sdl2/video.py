"""Windows. The page shows whichever one was drawn on last."""

import ctypes
from typing import Any

from ._page import host

SDL_WINDOW_SHOWN = 4
SDL_WINDOW_HIDDEN = 8
SDL_WINDOW_RESIZABLE = 32
SDL_WINDOW_ALLOW_HIGHDPI = 8192

_QUICKER_THAN_ANY_SCREEN = 500


class SDL_Window:
    __slots__ = ("_flags", "_renderer", "_size", "_title")

    def __init__(self, title: str, width: int, height: int) -> None:
        self._title = title
        self._flags = SDL_WINDOW_HIDDEN
        self._renderer: Any = None
        self._size = max(width, 1), max(height, 1)


class SDL_DisplayMode(ctypes.Structure):
    _fields_ = [("refresh_rate", ctypes.c_int)]
    refresh_rate: int


def SDL_GetCurrentDisplayMode(displayIndex: int, mode: SDL_DisplayMode) -> int:
    """The browser keeps frames in step with the screen. A game that did so too would miss some."""
    host.pointee(mode).refresh_rate = _QUICKER_THAN_ANY_SCREEN
    return 0


def SDL_GetCurrentVideoDriver() -> bytes:
    return b"emscripten"


def SDL_GetWindowFlags(window: SDL_Window) -> int:
    return window._flags


def SDL_ShowWindow(window: SDL_Window) -> None:
    window._flags = SDL_WINDOW_SHOWN


def SDL_SetWindowTitle(window: SDL_Window, title: bytes) -> None:
    window._title = title.decode("utf-8")
    host.page.setTitle(window._title)


def SDL_SetWindowSize(window: SDL_Window, w: int, h: int) -> None:
    window._size = max(w, 1), max(h, 1)
    if renderer := window._renderer:
        renderer._set_logical_size(*renderer._logical_size)
