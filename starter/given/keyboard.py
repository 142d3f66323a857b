"""Which key a press counts as, on the keyboards of other countries.

A key has a letter, and a place. A place is named after the letter that an American keyboard has
there. The key in A's place has Q on it in France, and a Cyrillic letter in Russia.
"""

from collections.abc import Container
from typing import Any

import sdl2

# SDL numbers the places in this order, and a name such as SDLK_a is the character's own number.
PLACES = {
    **dict(enumerate(b"abcdefghijklmnopqrstuvwxyz1234567890", sdl2.SDL_SCANCODE_A)),
    **dict(enumerate(b"-=[]\\#;'`,./", sdl2.SDL_SCANCODE_MINUS)),
}
WASD = sdl2.SDLK_w, sdl2.SDLK_a, sdl2.SDLK_s, sdl2.SDLK_d


def letter_or_place(keysym: Any, used: Container[int], chosen: Container[int]) -> int:
    """The one SDLK_ name that a press goes by.

    `used` holds every key that does something, and `chosen` those that are not the usual ones.
    """
    letter: int = keysym.sym
    place = PLACES.get(keysym.scancode, letter)
    # Whoever chose a key looked at its letter. But W, A, S and D are a shape under the hand.
    if letter in chosen and letter not in WASD:
        return letter
    if place in WASD and place in used:
        return place
    # A key that shows some other letter of ours must not end the game as Q.
    if letter in used or (place == sdl2.SDLK_q and sdl2.SDLK_a <= letter <= sdl2.SDLK_z):
        return letter
    return place
