"""The gamepads that are plugged in."""

from ._page import devices


def SDL_NumJoysticks() -> int:
    return len(devices.gamepads)


def SDL_JoystickGetDeviceInstanceID(device_index: int) -> int:
    return devices.gamepads[device_index] if 0 <= device_index < len(devices.gamepads) else -1
