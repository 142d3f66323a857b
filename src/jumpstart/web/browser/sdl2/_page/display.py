"""Frames and pictures on their way to screen.js."""

from array import array
from typing import NamedTuple

from . import buttons, host, pacing

# A frame is one flat array of numbers: each command, followed by its arguments.
CLEAR, VIEW, FILL, COPY = range(4)
MIDDLE = (float("nan"), float("nan"))
"""What a copy turns about, unless it is told."""


class View(NamedTuple):
    """The part of the window that is drawn on, and the size there of one of the game's pixels."""

    x: float
    y: float
    width: float
    height: float
    scale: float


class Picture:
    """A picture that the page keeps for as long as this lasts. It never changes."""

    __slots__ = ("height", "number", "width")
    number: int
    width: int
    height: int

    def __init__(self, made: host.Made) -> None:
        self.number, self.width, self.height = made

    def __del__(self) -> None:
        host.page.forget(self.number)


frames = 0
_shown = View(0, 0, 1, 1, 1)


def present(frame: "array[float]", size: tuple[int, int], view: View) -> None:
    global frames, _shown
    frames, _shown = frames + 1, view
    buttons.keep_up()
    host.page.draw(frame, *size)
    pacing.end_frame()


def locate(x: float, y: float) -> tuple[int, int]:
    """A place in the window, in the game's own pixels."""
    return int((x - _shown.x) / _shown.scale), int((y - _shown.y) / _shown.scale)
