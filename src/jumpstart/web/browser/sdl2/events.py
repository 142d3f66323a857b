"""What the player did, as SDL tells it."""

import ctypes
import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from ._page import devices, display, host, keys, pacing

SDL_QUIT = 0x100
SDL_KEYDOWN = 0x300
SDL_KEYUP = 0x301
SDL_TEXTINPUT = 0x303
SDL_MOUSEMOTION = 0x400
SDL_MOUSEBUTTONDOWN = 0x401
SDL_MOUSEBUTTONUP = 0x402
SDL_CONTROLLERAXISMOTION = 0x650
SDL_CONTROLLERBUTTONDOWN = 0x651
SDL_CONTROLLERBUTTONUP = 0x652
SDL_CONTROLLERDEVICEADDED = 0x653
SDL_CONTROLLERDEVICEREMOVED = 0x654


def _numbers(names: str) -> list[tuple[str, Any]]:
    return [(name, ctypes.c_int) for name in names.split()]


class SDL_Keysym(ctypes.Structure):
    _fields_ = _numbers("scancode sym")


class SDL_KeyboardEvent(ctypes.Structure):
    _fields_ = [*_numbers("type state repeat"), ("keysym", SDL_Keysym)]


class SDL_TextInputEvent(ctypes.Structure):
    _fields_ = [*_numbers("type"), ("text", ctypes.c_char * 32)]


class SDL_MouseMotionEvent(ctypes.Structure):
    _fields_ = _numbers("type state x y")


class SDL_MouseButtonEvent(ctypes.Structure):
    _fields_ = _numbers("type button state x y")


class SDL_ControllerAxisEvent(ctypes.Structure):
    _fields_ = _numbers("type which axis value")


class SDL_ControllerButtonEvent(ctypes.Structure):
    _fields_ = _numbers("type which button state")


class SDL_ControllerDeviceEvent(ctypes.Structure):
    _fields_ = _numbers("type which")


class SDL_Event(ctypes.Union):
    _fields_ = (
        ("type", ctypes.c_int),
        ("key", SDL_KeyboardEvent),
        ("text", SDL_TextInputEvent),
        ("motion", SDL_MouseMotionEvent),
        ("button", SDL_MouseButtonEvent),
        ("caxis", SDL_ControllerAxisEvent),
        ("cbutton", SDL_ControllerButtonEvent),
        ("cdevice", SDL_ControllerDeviceEvent),
    )


_queue: deque[SDL_Event] = deque(maxlen=65535)


def SDL_PumpEvents() -> None:
    pacing.breathe()
    for news in host.page.news().to_py():
        _queue.extend(_events_for(news))


def SDL_PollEvent(event: SDL_Event | None) -> int:
    if not _queue:
        SDL_PumpEvents()
    if not _queue:
        return 0
    if event is not None:
        ctypes.pointer(host.pointee(event))[0] = _queue.popleft()
    return 1


def SDL_WaitEventTimeout(event: SDL_Event | None, timeout: int) -> int:
    deadline = time.perf_counter() + (timeout / 1000 if timeout >= 0 else float("inf"))
    while not SDL_PollEvent(event):
        left = deadline - time.perf_counter()
        if left <= 0:
            return 0
        pacing.sleep(min(left, 0.02))
    return 1


def _events_for(news: list[Any]) -> Iterator[SDL_Event]:
    """Bring the devices up to date with one piece of news from input.js."""
    match news:
        case ["key", place, letter, down]:
            yield from _key(*keys.pressed(place, letter), down)
        case ["touch", keycode, down]:
            yield from _key(keys.BY_KEYCODE.get(keycode, keys.UNKNOWN).scancode, keycode, down)
        case ["text", text]:
            yield SDL_Event(text=(SDL_TEXTINPUT, text.encode("utf-8")))
        case ["move", x, y]:
            yield SDL_Event(motion=(SDL_MOUSEMOTION, devices.mouse_buttons, *display.locate(x, y)))
        case ["click", x, y, button, down]:
            mask = 1 << button - 1
            devices.mouse_buttons = devices.mouse_buttons & ~mask | mask * down
            kind = SDL_MOUSEBUTTONDOWN if down else SDL_MOUSEBUTTONUP
            yield SDL_Event(button=(kind, button, down, *display.locate(x, y)))
        case ["plugged", gamepad]:
            devices.gamepads.append(gamepad)
            yield SDL_Event(cdevice=(SDL_CONTROLLERDEVICEADDED, len(devices.gamepads) - 1))
        case ["unplugged", gamepad]:
            devices.gamepads.remove(gamepad)
            yield SDL_Event(cdevice=(SDL_CONTROLLERDEVICEREMOVED, gamepad))
        case ["button", gamepad, button, down]:
            kind = SDL_CONTROLLERBUTTONDOWN if down else SDL_CONTROLLERBUTTONUP
            yield SDL_Event(cbutton=(kind, gamepad, button, down))
        case ["axis", gamepad, axis, value]:
            yield SDL_Event(caxis=(SDL_CONTROLLERAXISMOTION, gamepad, axis, value))


def _key(scancode: int, keycode: int, down: bool) -> Iterator[SDL_Event]:
    was_down = devices.keys_down[scancode]
    if scancode and (down or was_down):
        devices.keys_down[scancode] = down
        kind = SDL_KEYDOWN if down else SDL_KEYUP
        yield SDL_Event(key=(kind, down, down and was_down, (scancode, keycode)))
