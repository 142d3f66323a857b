"""Trying out on_ground and update_player on the graders' own maps."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import NoReturn

from jumpstart.grading.checks import as_pair, fail, near, wrong_kind
from jumpstart.grading.figures import Point, box_on_map, trail
from jumpstart.grading.learner import Learner
from jumpstart.grading.values import show
from jumpstart.rules.simulation import Body, World
from jumpstart.rules.tilemap import TILE
from support.series import counted
from support.worlds import sketch, world

LEDGE = sketch("""
    #......
    #......
    #..##.#
    #..##.#
""")
COURSE = sketch("""
    #...........#
    #......###..#
    #...........#
    #...........#
    #...........#
    #.P.........#
    #...#.......#
    #############
""")
KEYS = [""] * 16 + ["R"] * 14 + ["RJ"] * 40 + ["R"] * 30 + ["LJ"] * 25 + ["LR"] * 20 + ["L"] * 45
START: Body = (*COURSE.spawn, 0, 0)


@dataclass(frozen=True)
class Box:
    """A box somewhere around the LEDGE, and the mistake that a wrong answer for it shows."""

    story: str
    centre: Point
    mistake: str | None = None
    size: Point = (64, 64)

    @property
    def stands(self) -> bool:
        (x, y), (across, down) = self.centre, (side / 2 for side in self.size)
        columns = range(floor((x - across) / TILE), ceil((x + across) / TILE))
        return any(LEDGE.cell(column, floor((y + down + 1) / TILE)) for column in columns)


def scattered_boxes(count: int) -> list[Box]:
    """Boxes of many sizes, just above the top of the LEDGE."""
    dice, boxes = random.Random(6), []
    for _ in range(count):
        size = (2 * dice.randint(5, 32), 2 * dice.randint(5, 32))
        centre = (dice.randrange(400, 1700) / 4, 128 - size[1] / 2 - dice.choice([0, 0, 0.5, 1.5]))
        boxes.append(Box(f"with its centre at {show(centre)}", centre, size=size))
    return boxes


def expect_standing(learner: Learner, boxes: Sequence[Box]) -> None:
    answers = learner.run("physics.standing", world(LEDGE), [(it.centre, it.size) for it in boxes])
    for box, answer in zip(boxes, answers, strict=True):
        if answer not in (True, False):
            wrong_kind("on_ground(...)", "True or False", answer)
        if answer != box.stands:
            _misjudged(box)


def _misjudged(box: Box) -> NoReturn:
    fail(
        f"For a {box.size[0]} by {box.size[1]} box {box.story}, "
        f"on_ground should return {box.stands}, but it returns {not box.stands}.",
        box.mistake,
        lambda: [
            box_on_map(f"The box, centred on {show(box.centre)}", LEDGE, box.centre, box.size)
        ],
    )


def right_path() -> list[Body]:
    """The player on the COURSE, at the START and after each of the KEYS."""
    rules, path = World(COURSE), [START]
    for keys in KEYS:
        path.append(rules.advance(path[-1], ("R" in keys) - ("L" in keys), "J" in keys))
    return path


def learners_path(learner: Learner) -> list[Body]:
    """The same, as the learner's update_player has it."""
    path = [START]
    for state in learner.run("physics.moving", world(COURSE), START, KEYS):
        pos, vel = state["pos"], state["vel"]
        if isinstance(pos, list) or isinstance(vel, list):
            name = "pos" if isinstance(pos, list) else "vel"
            fail(f"After 1 update, the player's {name} is a tuple.", "results-not-unpacked")
        path.append(
            (*as_pair(pos, "player.pos", "Point2d"), *as_pair(vel, "player.vel", "Vector2d"))
        )
    return path


def parting(yours: Sequence[Sequence[float]], expected: Sequence[Sequence[float]]) -> int:
    """The first update on which two paths differ, or 0 if they never do."""
    return next((n for n, place in enumerate(yours) if not near(place, expected[n])), 0)


def expect_path(
    yours: Sequence[Sequence[float]],
    expected: Sequence[Sequence[float]],
    mistake: str | None,
    when: str = "",
) -> None:
    """Each item of a path is x and y, and then perhaps vx and vy."""
    if not (parts := parting(yours, expected)):
        return
    theirs, ours = tuple(yours[parts]), tuple(expected[parts])
    what, cut = ("velocity", slice(2, 4)) if near(theirs[:2], ours[:2]) else ("position", slice(2))
    fail(
        f"{when or 'After ' + counted(parts, 'update')}, the player's {what} should be "
        f"{show(ours[cut])}, but it is {show(theirs[cut])}.",
        mistake,
        lambda: [trail(COURSE, _places(yours), _places(expected), parts)],
    )


def _places(path: Sequence[Sequence[float]]) -> list[Point]:
    return [(each[0], each[1]) for each in path]
