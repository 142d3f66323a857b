"""The penguin and the snowmen. A `pos` is the middle of a creature, in pixels."""

from dataclasses import dataclass, field

from given.basic2d import Point2d, Vector2d
from given.boxes import boxes_overlap
from given.quests.snow.levels import Cell
from given.tiles import TILE_SIZE

WIDTH, HEIGHT = 42, 56
LIVES = 3


@dataclass
class Penguin:
    pos: Point2d
    vel: Vector2d = field(default_factory=Vector2d)
    grounded: bool = True
    facing: int = 1
    age: int = 0  # updates since the level began
    lives: int = LIVES
    safe_for: int = 0  # updates until it can be hurt again
    visible: bool = True


@dataclass
class Snowman:
    pos: Point2d
    direction: int = -1  # -1 is left, and 1 is right
    flat: bool = False
    flat_for: int = 0  # updates since it was flattened


def touching(penguin: Penguin, snowman: Snowman) -> bool:
    """Do their boxes overlap?"""
    return boxes_overlap(penguin.pos, (WIDTH, HEIGHT), snowman.pos, (WIDTH, HEIGHT))


def standing_in(cell: Cell) -> Point2d:
    return Point2d((cell[0] + 0.5) * TILE_SIZE, (cell[1] + 1) * TILE_SIZE - HEIGHT / 2)
