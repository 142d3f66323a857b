"""Trying out on_ground and update_player on the graders' own maps."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import ceil, floor
from typing import NoReturn

from jumpstart.display.text import counted
from jumpstart.grading.checks import as_kind, fail, near
from jumpstart.grading.figures import Point, box_on_map, trail
from jumpstart.grading.game import JUMP, LEFT, RIGHT, Game, Trial, sketch
from jumpstart.grading.plans import planned
from jumpstart.grading.values import show
from jumpstart.rules.simulation import STANDARD, Body, Physics, World
from jumpstart.rules.tilemap import TILE
from jumpstart.workspace.source import source_in
from plans.physics import standing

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
ROUTE = [""] * 16 + [RIGHT] * 14 + [RIGHT + JUMP] * 40 + [RIGHT] * 30
ROUTE += [LEFT + JUMP] * 25 + [LEFT + RIGHT] * 20 + [LEFT] * 45
START: Body = (*COURSE.spawn, 0, 0)
CLIFF = sketch("........ " * 5 + ".P...... " + "##...... " * 9 + "########")
STEP_OFF = [""] * 2 + [RIGHT] * 10
FALLING = 25
"""Half a second of updates. A game may well allow a jump for a moment after the edge."""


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


@cache
def scattered_boxes(count: int) -> list[Box]:
    dice = random.Random(6)
    return [scattered_box(dice) for _ in range(count)]


def scattered_box(dice: random.Random) -> Box:
    """A box of any size, just above the top of the LEDGE."""
    size = (2 * dice.randint(5, 32), 2 * dice.randint(5, 32))
    centre = (dice.randrange(400, 1700) / 4, 128 - size[1] / 2 - dice.choice([0, 0, 0.5, 1.5]))
    return Box(f"with its centre at {show(centre)}", centre, size=size)


def expect_standing(game: Game, boxes: Sequence[Box]) -> None:
    with planned(standing, game, LEDGE, boxes[0].centre, boxes[0].size, boxes[0].stands):
        answers = game.physics.on_ground(LEDGE, [(box.centre, box.size) for box in boxes])
    for box, answer in zip(boxes, answers, strict=True):
        with planned(standing, game, LEDGE, box.centre, box.size, box.stands):
            if as_kind(answer, "on_ground(...)", bool) != box.stands:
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


@dataclass(frozen=True)
class CappedFall(Physics):
    top_fall: float = 0

    def steer(self, vx: float, vy: float, d: int, jump: bool, ground: bool) -> Point:
        vx, vy = super().steer(vx, vy, d, jump, ground)
        return vx, min(vy, self.top_fall)


def own_physics(game: Game) -> Physics:
    """The standard rules, with the learner's own top speed for a long fall if there is one.

    Holding vy to MAX_SPEED is a slip, so only a higher limit can be an idea.
    """
    [fall] = game.physics.velocities([Trial("in the air", updates=60)])
    top = fall[-1][1]
    capped = [(0, min(n * STANDARD.gravity, top)) for n in range(len(fall))]
    return CappedFall(top_fall=top) if top > STANDARD.max_speed and near(fall, capped) else STANDARD


@cache
def right_path(physics: Physics = STANDARD) -> list[Body]:
    """The player on the COURSE, at the START and after each update of the ROUTE."""
    return path_from(START, ROUTE, physics)


def path_from(start: Body, route: Sequence[str], physics: Physics = STANDARD) -> list[Body]:
    rules, path = World(COURSE, physics), [start]
    for keys in route:
        path.append(rules.advance(path[-1], (RIGHT in keys) - (LEFT in keys), JUMP in keys))
    return path


def expect_no_late_jump(game: Game) -> None:
    """A second jump that also works after a first one is the learner's own idea, and may stay."""
    start: Body = (*CLIFF.spawn, 0, 0)
    fall = [*STEP_OFF, *[RIGHT] * FALLING]

    def jumps_after(route: list[str]) -> list[Point]:
        path = game.physics.timed_path(CLIFF, start, [*route, JUMP, JUMP])
        rises = any(after[1] < before[1] for before, after in pairwise(path[-3:]))
        return path if rises else []

    yours = jumps_after(fall)
    if yours and not jumps_after(["", "", *[JUMP] * 30, *[""] * 10]):
        rules, right = World(CLIFF), [start]
        for keys in [*fall, JUMP, JUMP]:
            right.append(rules.advance(right[-1], RIGHT in keys, JUMP in keys))
        remembers = source_in(game.folder, "physics.py").first_line(r"\s+[\w.]+ = True\b")
        fail(
            "Half a second after walking off a ledge, the player can still jump.",
            "ground-remembered",
            lambda: [trail(CLIFF, yours, _places(right[1:]), len(fall))],
            f"physics.py:{remembers or 'update_player'}",
        )


def parting(yours: Sequence[Sequence[float]], expected: Sequence[Sequence[float]]) -> int:
    """The first update on which two paths differ, or 0 if they never do."""
    unequal = (n for n, place in enumerate(yours) if place != expected[n])
    return next((n for n in unequal if not near(yours[n], expected[n])), 0)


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
