"""The browser's names for keys, beside SDL's numbers and names."""

from typing import NamedTuple

from .. import keycode, scancode


class Key(NamedTuple):
    scancode: int
    keycode: int
    name: str


def _key(place: str, name: str) -> Key:
    label = {"APOSTROPHE": "QUOTE", "GRAVE": "BACKQUOTE"}.get(place, place)
    return Key(
        getattr(scancode, f"SDL_SCANCODE_{place}"),
        getattr(keycode, f"SDLK_{label.lower() if len(label) == 1 else label}"),
        name,
    )


_NAMED_ALIKE = "Escape Backspace Tab Space CapsLock Insert Home PageUp Delete End PageDown"
_SIDES = "Left", "Right"

UNKNOWN = _key("UNKNOWN", "")
BY_PLACE = {
    **{f"Key{letter}": _key(letter, letter) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{f"Digit{digit}": _key(digit, digit) for digit in "0123456789"},
    **{f"Numpad{digit}": _key(f"KP_{digit}", f"Keypad {digit}") for digit in range(10)},
    **{f"F{number}": _key(f"F{number}", f"F{number}") for number in range(1, 13)},
    **{f"Arrow{way}": _key(way.upper(), way) for way in (*_SIDES, "Up", "Down")},
    **{f"Shift{side}": _key(f"{side[0]}SHIFT", f"{side} Shift") for side in _SIDES},
    **{f"Control{side}": _key(f"{side[0]}CTRL", f"{side} Ctrl") for side in _SIDES},
    **{f"Alt{side}": _key(f"{side[0]}ALT", f"{side} Alt") for side in _SIDES},
    **{name: _key(name.upper(), name) for name in _NAMED_ALIKE.split()},
    "Enter": _key("RETURN", "Return"),
    "Minus": _key("MINUS", "-"),
    "Equal": _key("EQUALS", "="),
    "BracketLeft": _key("LEFTBRACKET", "["),
    "BracketRight": _key("RIGHTBRACKET", "]"),
    "Backslash": _key("BACKSLASH", "\\"),
    "Semicolon": _key("SEMICOLON", ";"),
    "Quote": _key("APOSTROPHE", "'"),
    "Backquote": _key("GRAVE", "`"),
    "Comma": _key("COMMA", ","),
    "Period": _key("PERIOD", "."),
    "Slash": _key("SLASH", "/"),
    "NumpadDivide": _key("KP_DIVIDE", "Keypad /"),
    "NumpadMultiply": _key("KP_MULTIPLY", "Keypad *"),
    "NumpadSubtract": _key("KP_MINUS", "Keypad -"),
    "NumpadAdd": _key("KP_PLUS", "Keypad +"),
    "NumpadEnter": _key("KP_ENTER", "Keypad Enter"),
    "NumpadDecimal": _key("KP_PERIOD", "Keypad ."),
}
BY_KEYCODE = {key.keycode: key for key in BY_PLACE.values()}


def pressed(place: str, letter: str) -> tuple[int, int]:
    """The scancode and keycode for a KeyboardEvent's `code` and `key`.

    Latin letters follow the player's layout. In other alphabets, keys count by their places.
    """
    key = BY_PLACE.get(place, UNKNOWN)
    is_latin = len(letter) == 1 and letter.isascii() and letter.isalpha()
    return key.scancode, ord(letter.lower()) if is_latin else key.keycode
