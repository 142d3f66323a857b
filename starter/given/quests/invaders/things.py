"""The things on the field, which is 320 by 180 big pixels whatever the size of your window."""

from dataclasses import dataclass
from enum import IntEnum

from given.basic2d import Point2d
from given.boxes import boxes_overlap

WIDTH, HEIGHT = 320, 180
CEILING, GROUND = 12, 168


class Look(IntEnum):
    """The rows of sprites.png."""

    JELLY = 0
    MOTH = 1
    PEEPER = 2
    SAUCER = 3
    SHIP = 4
    SHOT = 5
    BOMB = 6
    BLAST = 7
    BRICK = 8


SIZES = {Look.SAUCER: (16, 8), Look.SHOT: (2, 6), Look.BOMB: (2, 6), Look.BRICK: (4, 4)}
USUAL_SIZE = (12, 8)


@dataclass(eq=False)
class Thing:
    """An invader, a shot, a bomb, an explosion, a brick or the ship. x and y are its centre."""

    look: Look
    x: float
    y: float
    points: int = 0
    alive: bool = True
    age: int = 0

    def __post_init__(self) -> None:
        self.width, self.height = SIZES.get(self.look, USUAL_SIZE)

    def touches(self, other: "Thing") -> bool:
        """Whether their boxes overlap. It does not ask whether they are alive."""
        size, other_size = (self.width, self.height), (other.width, other.height)
        return boxes_overlap(Point2d(self.x, self.y), size, Point2d(other.x, other.y), other_size)


def living(things: list[Thing]) -> list[Thing]:
    return [each for each in things if each.alive]
