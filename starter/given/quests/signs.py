"""Words on a dark band: start, pause and winner screens, and help. They keep clear of the hero."""

from collections.abc import Sequence

import sdl2.ext

from given.scoreboard import GOLD
from given.textbox import Textbox, darken
from given.view import view_size

HERO_REACH = 56  # pixels above and below a hero's centre
SCORES = 140  # pixels at the top of the screen, where the games show their scores and times
HIGH_HELP = 92
_GAP = "      "


class Sign:
    def __init__(self, resources: sdl2.ext.Resources) -> None:
        self.large = Textbox(resources, 64)
        self.small = Textbox(resources, 28)
        self._words: tuple[str, ...] = ()
        self._top = 0

    def render(
        self,
        renderer: sdl2.ext.Renderer,
        title: str,
        *lines: str,
        low: bool = False,
        heroes: Sequence[float] = (),
    ) -> None:
        """Draw a title and some lines across the middle, or `low` down.

        `heroes` has the y on the screen of each one that the band must not cover.
        """
        width, height = view_size(renderer)
        band = 124 + 40 * len(lines)
        if self._words != (title, *lines):  # otherwise it stays put, until a hero comes near
            self._words = (title, *lines)
            self._top = height - band - 72 if low else (height - band) // 2
        top = self._top = clear_top(self._top, band, height, heroes)
        darken(renderer, (0, top, width, band))
        self.large.render(renderer, title, width / 2, top + 16, "centre", GOLD)
        for number, line in enumerate(lines):
            self.small.render(renderer, line, width / 2, top + 104 + 40 * number, "centre")


class Help:
    """A band along the bottom, or `high` up. When a hero comes near, it changes ends."""

    def __init__(self, resources: sdl2.ext.Resources, high: bool = False) -> None:
        self.text = Textbox(resources, 24)
        self.high = high

    def render(
        self, renderer: sdl2.ext.Renderer, *phrases: str, heroes: Sequence[float] = ()
    ) -> None:
        """Draw the phrases, on as many lines as they need. See Sign for `heroes`."""
        width, height = view_size(renderer)
        lines: list[str] = []
        for phrase in phrases:
            if lines and self.text.width(renderer, lines[-1] + _GAP + phrase) < width - 24:
                lines[-1] += _GAP + phrase
            else:
                lines.append(phrase)
        band = 12 + 32 * len(lines)
        tops = {True: HIGH_HELP, False: height - band}
        if _covered(tops[self.high], band, heroes) > _covered(tops[not self.high], band, heroes):
            self.high = not self.high
        top = tops[self.high]
        darken(renderer, (0, top, width, band))
        for number, line in enumerate(lines):
            self.text.render(renderer, line, width / 2, top + 7 + 32 * number, "centre")


def clear_top(wanted: int, band: int, height: int, heroes: Sequence[float]) -> int:
    """The nearest top for a band that covers no hero and, if there is room, no score."""

    def harm(top: int) -> tuple[float, int, int]:
        return _covered(top, band, places), max(SCORES - top, 0), abs(top - wanted)

    places = [round(y) for y in heroes]
    tops = [wanted, *(y + HERO_REACH for y in places), *(y - HERO_REACH - band for y in places)]
    return min((max(min(top, height - band), 0) for top in tops), key=harm)


def _covered(top: int, band: int, heroes: Sequence[float]) -> float:
    """How many rows of the heroes' pixels a band is over."""
    return sum(max(min(top + band, y + HERO_REACH) - max(top, y - HERO_REACH), 0) for y in heroes)
