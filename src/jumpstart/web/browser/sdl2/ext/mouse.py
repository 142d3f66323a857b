"""The mouse's buttons, as they are now."""

from .._page import devices


class ButtonState:
    __slots__ = ("any_pressed", "left", "middle", "right")

    def __init__(self, buttonmask: int) -> None:
        self.any_pressed = buttonmask != 0
        self.left, self.middle, self.right = (buttonmask >> bit & 1 for bit in range(3))


def mouse_button_state() -> ButtonState:
    return ButtonState(devices.mouse_buttons)
