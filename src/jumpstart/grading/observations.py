"""What the `game` fixture has seen the learner's code do.

A field typed `object` holds whatever the learner put there. Anything typed more closely has been
checked, so a value of the wrong kind has already failed the check.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from jumpstart.grading.checks import fail
from jumpstart.grading.figures import learners_frame
from jumpstart.grading.learner import Stopped
from jumpstart.grading.values import Pair, Point2d, Vector2d, is_number, show

if TYPE_CHECKING:
    from PIL.Image import Image

INIT, UPDATE, RENDER, MAIN = (
    f"game.py:{name}" for name in ("Game.__init__", "Game.update", "Game.render", "main")
)
"""The places in game.py that a failure can point `at`."""


@dataclass(frozen=True)
class Player:
    """The game's player. A member is checked when it is read, so an unread one costs nothing."""

    _pos: object
    _vel: object

    @property
    def pos(self) -> Point2d:
        return Point2d(*still_a("point", "self.player.pos", self._pos))

    @property
    def vel(self) -> Vector2d:
        return Vector2d(*still_a("vector", "self.player.vel", self._vel))


@dataclass(frozen=True)
class Stopwatch:
    running: object
    ticks: object
    last: object
    best: object


@dataclass(frozen=True)
class Moment:
    """The game after one update."""

    player: Player
    stopwatch: Stopwatch
    _camera: object

    @property
    def camera(self) -> Point2d:
        return Point2d(*still_a("point", "self.camera", self._camera))


def still_a(kind: str, name: str, value: object) -> tuple[float, float]:
    if isinstance(value, Pair) and is_number(value.x) and is_number(value.y):
        return value.x, value.y
    seen = f"After an update, {name} should still be a {kind}, but it is {show(value)}."
    fail(seen, "none-stored" if value is None else None, at=UPDATE)


@dataclass(frozen=True)
class Call:
    """A "clear", "copy" or "present" of the renderer, or a call of one of the game's methods."""

    name: str
    picture: str = ""
    """What was copied: a file's name, or "text:" and the words."""
    source: Sequence[float] | None = None
    place: Sequence[float] | None = None
    """A copy's rectangles. One that was left out is None."""
    flip: int = 0
    angle: float = 0
    colour: Sequence[int] = ()
    """Of a clear. It is empty if no colour has been chosen."""
    time: float = 0
    """Of a present, in seconds."""
    kinds: Sequence[str] = ()
    """The classes of a method's arguments, and the classes that those are built on."""


@dataclass(frozen=True)
class Drawing:
    """Calls, in the order in which they were made."""

    calls: Sequence[Call]

    def named(self, name: str) -> list[Call]:
        return [call for call in self.calls if call.name == name]

    def count(self, name: str) -> int:
        return len(self.named(name))

    def when(self, name: str, picture: str | None = None) -> list[int]:
        """The indexes of the calls with this name, so a higher one is drawn over a lower one."""
        return [
            index
            for index, call in enumerate(self.calls)
            if call.name == name and picture in (None, call.picture)
        ]

    @property
    def frames(self) -> list["Drawing"]:
        """For each present, the calls since the picture was last cleared or presented."""
        return [Drawing(self.calls[page]) for page in pages(call.name for call in self.calls)]


def pages(names: Iterable[str]) -> Iterator[slice]:
    """Where each frame lies among calls with these names."""
    start = 0
    for index, name in enumerate(names):
        if name == "present":
            yield slice(start, index)
        if name in ("clear", "present"):
            start = index + 1


@dataclass(frozen=True)
class Frame(Drawing):
    size: tuple[int, int]
    pixels: bytes
    """RGB, or empty if they were not asked for."""

    @property
    def image(self) -> "Image":
        return learners_frame({"size": self.size, "pixels": self.pixels})


@dataclass(frozen=True)
class PlayerFrame(Frame):
    pos: Sequence[object]
    camera: Sequence[object]
    """Both as the player's render left them."""


@dataclass(frozen=True)
class Attempt:
    """What the code had done when it ended, or when a todo line or a slip stopped it."""

    stopped: Stopped | None

    def expect_finished(self) -> None:
        __tracebackhide__ = True
        if self.stopped:
            raise self.stopped


@dataclass(frozen=True)
class Run(Drawing, Attempt):
    """A run of game.py. Its copies have a picture only, and those of one picture count as one."""

    windows: int
    renderers: int
    colour: Sequence[int]
    """The renderer's last colour. It is empty if none has been chosen."""
    unread_keys: int
    ended: bool
    """Whether the program ended before its time was up."""


@dataclass(frozen=True)
class Window:
    title: str
    size: tuple[int, int]
    shown: bool


@dataclass(frozen=True)
class Opening(Attempt):
    """A call of open_window."""

    windows: Sequence[Window]
    returned: object = None
    is_window: bool = False
    is_open: bool = False
    """Both are about what it returned."""


@dataclass(frozen=True)
class CatchUp:
    """A call of catch_up."""

    lag: float
    updates: int
    runaway: bool
    """Whether the updates had to be stopped."""
    left: object
    with_controller: bool


@dataclass(frozen=True)
class Restart:
    """The player after a call of its restart."""

    pos: Point2d
    vel: Vector2d
    shares_spawn: bool


@dataclass(frozen=True)
class MapReading:
    """What load_tile_map returned."""

    tiles: object
    width: object
    height: object


OUTSIDE = "outside"


@dataclass(frozen=True)
class LookUps:
    """What a Tilemap says of some places."""

    tiles: Sequence[object]
    """OUTSIDE stands for an IndexError."""
    solid: Sequence[bool]
    """It is empty after an IndexError."""
    spawn: object


@dataclass(frozen=True)
class CameraPath:
    """Many calls of move_camera."""

    cameras: Sequence[object]
    focus: object
    """As the last call left it."""
