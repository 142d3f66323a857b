"""The keys that are unlocked, and a line of help."""

import re

import sdl2.ext

from given.quests.gravity.keys import LETTERS
from given.quests.gravity.rules import DIRECTIONS, Astronaut
from given.quests.signs import Help
from given.textbox import WHITE, Textbox
from given.view import view_size

KEY = 44
SMALL_KEY = 30
KEY_COLOURS = [(52, 168, 120), (232, 124, 32), (40, 140, 240), (168, 88, 240)]
LOCKED, LOCKED_LETTER = (44, 46, 72), (96, 100, 132)
CONTROLS = [
    "Left and Right walk. Up jumps.",
    "Up and Down walk. Right jumps.",
    "Left and Right walk. Down jumps.",
    "Up and Down walk. Left jumps.",
]


class Panel:
    def __init__(self, resources: sdl2.ext.Resources) -> None:
        self._text = Textbox(resources, 24)
        self._help = Help(resources)

    def render(
        self, renderer: sdl2.ext.Renderer, astronaut: Astronaut, title: str, message: str
    ) -> None:
        width, _ = view_size(renderer)
        for way, letter, colour in zip(DIRECTIONS, LETTERS, KEY_COLOURS, strict=True):
            x, y = 72 + int(way.x) * (KEY + 8), 20 + (way.y >= 0) * (KEY + 8)
            unlocked = way in astronaut.unlocked
            if way == astronaut.down:
                renderer.fill((x - 3, y - 3, KEY + 6, KEY + 6), WHITE)
            renderer.fill((x, y, KEY, KEY), colour if unlocked else LOCKED)
            ink = WHITE if unlocked else LOCKED_LETTER
            self._text.render(renderer, letter, x + KEY / 2, y + 7, "centre", ink)
        self._text.render(renderer, title, width - 20, 20, "right")
        if message:
            self._help.render(renderer, *re.split(r"(?<=[.!]) ", message))

    def render_key(self, renderer: sdl2.ext.Renderer, quarter: int, x: int, bottom: int) -> None:
        """The key that a token unlocks, to float above it."""
        left, top = x - SMALL_KEY // 2, bottom - SMALL_KEY
        renderer.fill((left - 2, top - 2, SMALL_KEY + 4, SMALL_KEY + 4), WHITE)
        renderer.fill((left, top, SMALL_KEY, SMALL_KEY), KEY_COLOURS[quarter])
        self._text.render(renderer, LETTERS[quarter], x, top, "centre")
