"""Playing a game of Catch, and following its stars from one shot to the next."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from jumpstart.grading.checks import fail
from jumpstart.grading.figures import Point, photograph
from jumpstart.grading.learner import Learner
from jumpstart.grading.result import Figure
from jumpstart.grading.shapes import Shape, each_of, either, fits, many
from support.watching import Move, Shot, is_call, read_shot

WINDOW = [800, 600]
STAR, BASKET = "star.png", "basket.png"
REACH = (72, 48)
"""A star and the basket overlap when their centres are closer than this, across and down."""
BOTTOM = 570
"""A game may count a miss from when a star's foot gets to the bottom, until all of it has gone."""

_LEEWAY = 16  # pixels: two updates' worth, or a box that is a little generous
_LINGER = 12  # beats for which a caught star may fade away
_LONGEST_EXIT = 35  # beats from BOTTOM until a star is out of sight


@dataclass(frozen=True)
class Star:
    first: int
    """The beat on which it appeared."""
    path: list[Point]

    @property
    def gone(self) -> int:
        return self.first + len(self.path)

    @property
    def speed(self) -> float:
        """In pixels a beat, as it sets off."""
        start = self.path[:30]
        return (start[-1][1] - start[0][1]) / max(len(start) - 1, 1)

    @property
    def at_bottom(self) -> int | None:
        return next((n for n, (_, y) in enumerate(self.path, self.first) if y >= BOTTOM), None)


@dataclass(frozen=True)
class Event:
    """A catch or a miss, which the game has to count at some time between two beats."""

    earliest: int
    latest: float
    """Infinite if it is in doubt, as for a star that grazes the basket on its way out."""


@dataclass(frozen=True)
class Film:
    shots: Sequence[Shot]
    window: list[int] | None = None
    shown: bool = True
    presented: int = 0
    ended_on: int | None = None
    wiped: int = 0
    """How many of the presented frames painted over the one before."""

    def part(self, start: int, end: int | None = None) -> "Film":
        return Film(self.shots[start:end])

    @cached_property
    def stars(self) -> list[Star]:
        """Those that begin near the top. Any other is taken for a decoration."""
        stars: list[Star] = []
        waiting: list[Star] = []
        for beat, shot in enumerate(self.shots):
            continued = []
            for x, y in sorted({each.on_screen for each in shot.pictures(STAR)}):
                could_be = (it for it in waiting if math.dist(it.path[-1], (x, y)) <= 32)
                star = min(could_be, key=lambda it: math.dist(it.path[-1], (x, y)), default=None)
                if star is None:
                    stars.append(star := Star(beat, []))
                waiting = [each for each in waiting if each is not star]
                star.path.append((x, y))
                continued.append(star)
            waiting = continued
        return [star for star in stars if star.path[0][1] < 150 and star.speed > 0]

    def beats_near(self, star: Star, leeway: float = _LEEWAY) -> list[int]:
        """When it overlaps the basket, or is within `leeway` pixels of doing so."""
        return [
            beat
            for beat, (x, y) in enumerate(star.path, star.first)
            if (place := basket(self.shots[beat]))
            and abs(x - place[0]) < REACH[0] + leeway
            and abs(y - place[1]) < REACH[1] + leeway
        ]

    def goes_at_basket(self, star: Star) -> bool:
        return any(beat >= star.gone - _LINGER for beat in self.beats_near(star))

    @property
    def catches(self) -> list[Event]:
        events = []
        for star in self.stars:
            if self.goes_at_basket(star):
                is_sure = star.at_bottom is None and star.gone < len(self.shots)
                events.append(Event(self.beats_near(star)[0], star.gone if is_sure else math.inf))
        return events

    @property
    def misses(self) -> list[Event]:
        events = []
        for star in self.stars:
            if star.at_bottom is not None:
                latest = min(star.gone, star.at_bottom + _LONGEST_EXIT)
                is_sure = not self.goes_at_basket(star) and latest < len(self.shots)
                events.append(Event(star.at_bottom - 2, latest if is_sure else math.inf))
        return events

    @property
    def game_over(self) -> int | None:
        return next((beat for beat, shot in enumerate(self.shots) if is_over(shot)), None)


def counted(events: Sequence[Event], beat: int) -> range:
    """How many of these a game may have counted by then."""
    fewest = sum(each.latest + 3 <= beat for each in events)
    return range(fewest, sum(each.earliest <= beat for each in events) + 1)


def basket(shot: Shot) -> Point | None:
    """Of several, such as little ones that count lives, the lowest."""
    return max(
        (each.on_screen for each in shot.pictures(BASKET)), key=lambda it: it[1], default=None
    )


def numbers_after(word: str, shot: Shot) -> list[int]:
    """A word and its number may be two texts, and two numbers may be alike."""
    texts, visible = (each.name.removeprefix("text:") for each in shot.drawn), shot.texts
    seen = " ".join(text for text in texts if text in visible)
    pattern = rf"(?<!best )(?<!high ){word}[\s:=]*(-?[0-9]{{1,9}})"
    return [int(number) for number in re.findall(pattern, seen, re.IGNORECASE)]


def is_over(shot: Shot) -> bool:
    return "gameover" in "".join(shot.texts).lower().replace(" ", "")


def record(learner: Learner, keys: Move, frames_per_beat: int = 1) -> Film:
    """Whatever becomes of the game. Checks that hold the same keys share one run."""
    return _recorded(learner, tuple(keys), frames_per_beat)


@lru_cache(maxsize=10)  # reading a long film costs more than making it
def _recorded(learner: Learner, keys: Move, frames_per_beat: int) -> Film:
    script = learner.objective.module.removesuffix(".py").replace("/", ".")
    plan = {"script": script, "keys": keys, "frames_per_beat": frames_per_beat}
    shape: Shape = {
        "beats": each_of(keys, {"calls": many(is_call)}),
        "window": either(type(None), [int, int]),
        "shown": bool,
        "presented": int,
        "wiped": int,
        "ended_on": int | None,
    }
    seen = learner.run("quests.catch.played", plan, wired=["window", "timestep"], shape=shape)
    shots = [
        read_shot(beat["calls"], partial(_photo, learner, plan, number))
        for number, beat in enumerate(seen["beats"])
    ]
    facts = "window", "shown", "presented", "ended_on", "wiped"
    return Film(shots, *(seen[name] for name in facts))


def play(learner: Learner, keys: Move, frames_per_beat: int = 1) -> Film:
    """A game that has to last for as long as the keys do."""
    film = record(learner, keys, frames_per_beat)
    if film.ended_on is not None and film.ended_on < len(keys):
        fail(f"After {film.ended_on / 50:.1f} seconds the program ends, although nobody has quit.")
    return film


def _photo(learner: Learner, plan: dict[str, Any], beat: int) -> list[Figure]:
    so_far = plan | {"keys": plan["keys"][: beat + 1]}
    frame = learner.attempt("quests.catch.played", so_far, beat, wired=["window", "timestep"]).value
    if not fits(frame, {"size": [int, int], "pixels": bytes}):
        return []
    return [photograph("Your game at that moment", frame)]
