"""Which keys are down, and what they are called."""

import ctypes

from . import scancode
from ._page import devices, keys
from ._page.host import pointee


def SDL_GetKeyboardState(numkeys: ctypes.c_int | None) -> bytearray:
    if numkeys is not None:
        pointee(numkeys).value = scancode.SDL_NUM_SCANCODES
    return devices.keys_down


def SDL_GetScancodeFromKey(key: int) -> int:
    return keys.BY_KEYCODE.get(key, keys.UNKNOWN).scancode


def SDL_GetKeyName(key: int) -> bytes:
    return keys.BY_KEYCODE.get(key, keys.UNKNOWN).name.encode("utf-8")
