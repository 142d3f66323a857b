"""Playing a whole game with scripted keys, and looking only at what it shows and sounds.

    before, walk = Watched(learner, YARD).play(wait(5), hold("Right", 40))
    walk.last.expect(not walk.last.pictures("key.png"), "The key is still there.")

Time is in beats, 50 to a second, which is one update of the game. Keys have SDL's names.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NoReturn

from evidence.worlds import MEADOW
from jumpstart.course.objectives import GAME, core_objectives
from jumpstart.grading.allowances import may_have_an_opening
from jumpstart.grading.checks import fail
from jumpstart.grading.figures import Point, photograph
from jumpstart.grading.game import world
from jumpstart.grading.learner import Learner
from jumpstart.grading.result import Figure
from jumpstart.grading.shapes import each_of, fits, many
from jumpstart.grading.values import is_number
from jumpstart.rules.tilemap import TileMap

WINDOW = (1280, 720)

Move = Sequence[tuple[str, ...]]
"""The keys to hold on each beat. Join two moves with +."""

_TEXT = "text:"
_SDL_FLIP_HORIZONTAL = 1


def hold(keys: str, beats: int = 1) -> list[tuple[str, ...]]:
    """Several keys have spaces between them: "Right Space"."""
    return [tuple(keys.split())] * beats


def wait(beats: int) -> list[tuple[str, ...]]:
    return hold("", beats)


@dataclass(frozen=True)
class Picture:
    """A picture, or a part of one, as it was drawn."""

    name: str
    part: tuple[float, ...] | None
    """The left, top, width and height that were copied from the file."""
    on_screen: Point
    pos: Point
    """Its centre in the world: on the screen, plus the camera with which the map was drawn."""
    size: Point
    mirrored: bool
    angle: float
    covered: bool
    """Whether the scenery was drawn over it."""


@dataclass(frozen=True)
class Shot:
    """What was on the screen on one beat, and the sounds that began on it."""

    drawn: tuple[Picture, ...]
    """From the back to the front, even if outside the window. A text is named "text:WORDS"."""
    sounds: tuple[str, ...]
    camera: Point | None
    map_size: Point | None
    photo: Callable[[], Sequence[Figure]] = field(compare=False)

    def pictures(self, name: str) -> list[Picture]:
        return [each for each in self.drawn if each.name == name and not each.covered]

    @property
    def texts(self) -> list[str]:
        """Those that begin inside the window, each once: a text's shadow is the same text."""
        texts = (it for it in self.drawn if it.name.startswith(_TEXT) and not it.covered)
        return [*dict.fromkeys(it.name.removeprefix(_TEXT) for it in texts if _in_window(it))]

    @property
    def numbers(self) -> list[int]:
        """The whole numbers in its texts."""
        return [int(digits) for text in self.texts for digits in re.findall(r"[0-9]{1,9}", text)]

    @property
    def reading(self) -> str:
        """For a message: `the screen says "Hello"`."""
        quoted = " and ".join(f'"{text[:60]}"' for text in self.texts[:4])
        return f"the screen says {quoted}" if quoted else "there is no text on the screen"

    def fail(self, seen: str, mistake: str | None = None) -> NoReturn:
        """Fail the check, with a picture of this moment."""
        __tracebackhide__ = True
        fail(seen, mistake, self.photo)

    def expect(self, condition: object, seen: str, mistake: str | None = None) -> None:
        __tracebackhide__ = True
        if not condition:
            self.fail(seen, mistake)


@dataclass(frozen=True)
class Clip:
    """The shots of one move."""

    shots: Sequence[Shot]
    files: Mapping[str, str | None]
    """What the watched files held once the game had ended."""

    def __iter__(self) -> Iterator[Shot]:
        return iter(self.shots)

    @property
    def last(self) -> Shot:
        return self.shots[-1]

    @property
    def sounds(self) -> list[str]:
        return [name for shot in self.shots for name in shot.sounds]


@dataclass(frozen=True)
class Watched:
    """A game, with the standard physics and window. Each `play` starts it afresh."""

    learner: Learner
    tilemap: TileMap | None = None
    """It gets this map, whichever it asks for."""
    script: str = GAME
    past_title: bool = True
    """Whether the moves begin only after game.py's title screen, menu or countdown."""
    files: Mapping[str, str | None] = field(default_factory=dict)
    """By name, what files in any of its folders hold at the start. None is for no such file."""

    def play(self, *moves: Move) -> list[Clip]:
        """A clip for each move. Checks that play the same moves share one run."""
        keys = [held for move in moves for held in move]
        plan = self._plan(keys)
        if self.past_title and may_have_an_opening(self.learner.folder):
            self.learner.pass_opening(world(MEADOW))
        shape = {
            "beats": each_of(keys, {"calls": many(is_call)}),
            "ended_early": bool,
            "files": dict.fromkeys(self.files, str | None),
        }
        seen = self.learner.run("watching.watched", plan, wired=_every_module(), shape=shape)
        if seen["ended_early"]:
            fail(
                "The game ends by itself, although nobody has asked to quit.", at=f"{self.script}:"
            )
        shots = (
            read_shot(beat["calls"], partial(self._photo, plan, number))
            for number, beat in enumerate(seen["beats"])
        )
        return [Clip([next(shots) for _ in move], seen["files"]) for move in moves]

    def _plan(self, keys: Move) -> dict[str, Any]:
        plan = world(self.tilemap or MEADOW)
        plan["pins"]["window"] = {"WINDOW_SIZE": WINDOW}
        return plan | {
            "map": self.tilemap and plan["map"],
            "script": self.script.removesuffix(".py").replace("/", "."),
            "past_title": self.past_title,
            "files": dict(self.files),
            "keys": keys,
        }

    def _photo(self, plan: dict[str, Any], beat: int) -> list[Figure]:
        so_far = plan | {"keys": plan["keys"][: beat + 1]}
        frame = self.learner.attempt("watching.watched", so_far, beat, wired=_every_module()).value
        if not fits(frame, {"size": [int, int], "pixels": bytes}):
            return []
        return [photograph("Your game at that moment, on the check's own map", frame)]


def _every_module() -> list[str]:
    """No part of a game that is being watched can be stood in for."""
    return [each.module.removesuffix(".py") for each in core_objectives()]


def _in_window(picture: Picture) -> bool:
    sides = zip(picture.on_screen, picture.size, WINDOW, strict=True)
    return all(-size / 2 < centre < window + size / 2 for centre, size, window in sides)


def _are_numbers(value: object, count: int) -> bool:
    return isinstance(value, list) and len(value) == count and all(map(is_number, value))


def is_call(call: object) -> bool:
    match call:
        case ["copy", str(), part, place, int(), angle]:
            return is_number(angle) and all(
                it is None or _are_numbers(it, 4) for it in (part, place)
            )
        case ["map", camera, size]:
            return _are_numbers(camera, 2) and _are_numbers(size, 2)
        case ["copy" | "map" | "sound", *rest]:
            return call[0] == "sound" and fits(rest, [str])
    return isinstance(call, list) and bool(call) and isinstance(call[0], str)


def read_shot(calls: list[list[Any]], photo: Callable[[], Sequence[Figure]]) -> Shot:
    maps = [(tuple(call[1]), tuple(call[2])) for call in calls if call[0] == "map"]
    camera, map_size = maps[-1] if maps else (None, None)
    scenery = max((n for n, call in enumerate(calls) if call[0] == "scenery"), default=-1)
    drawn = (
        _read_picture(call, camera or (0, 0), covered=n < scenery)
        for n, call in enumerate(calls)
        if call[0] == "copy"
    )
    sounds = tuple(call[1] for call in calls if call[0] == "sound")
    return Shot(tuple(it for it in drawn if min(it.size) > 0), sounds, camera, map_size, photo)


def _read_picture(call: list[Any], camera: Sequence[float], covered: bool) -> Picture:
    _, name, part, place, flip, angle = call
    left, top, width, height = place or (0, 0, *WINDOW)
    x, y = left + width / 2, top + height / 2
    return Picture(
        name=name,
        part=part and tuple(part),
        on_screen=(x, y),
        pos=(x + camera[0], y + camera[1]),
        size=(width, height),
        mirrored=bool(flip & _SDL_FLIP_HORIZONTAL),
        angle=angle,
        covered=covered,
    )
