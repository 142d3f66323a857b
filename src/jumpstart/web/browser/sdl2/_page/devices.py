"""The keyboard, mouse and gamepads, as they were when events were last fetched."""

from ..scancode import SDL_NUM_SCANCODES

keys_down = bytearray(SDL_NUM_SCANCODES)
mouse_buttons = 0
gamepads: list[int] = []
