"""Side quest: saws."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from jumpstart.grading.checks import (
    advised,
    as_number,
    as_pair,
    check,
    expect,
    fail,
    near,
    recognise,
    wrong_kind,
)
from jumpstart.grading.figures import Point
from jumpstart.grading.fresh import afresh
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import planned
from jumpstart.grading.shapes import each_of, either, many
from jumpstart.grading.values import is_number, show
from plans.saws import falling, jumping, reading, steering, touching
from support.quests import as_answers, expect_plays

MODULE = "quests.saws.saws"
Constants = dict[str, Any]

# Each rule is tried with the starter's constants, and then with others.
USUAL: Constants = {
    "RUN_PUSH": 0.256,
    "RUN_SPEED": 8.6,
    "SPRINT_BOOST": 2.0,
    "DRAG": {"ROCK": 0.03, "ICE": 0.003, "AIR": 0.002},
    "GRAVITY": 0.256,
    "HEAVY_GRAVITY": 0.68,
    "JUMP_SPEED": 8.3,
    "WALL_JUMP_OUT": 4.5,
    "WALL_JUMP_UP": 8.2,
}
TUNED: Constants = {
    "RUN_PUSH": 0.5,
    "RUN_SPEED": 10.0,
    "SPRINT_BOOST": 1.5,
    "DRAG": {"ROCK": 0.1, "ICE": 0.02, "AIR": 0.05},
    "GRAVITY": 0.5,
    "HEAVY_GRAVITY": 2.0,
    "JUMP_SPEED": 12.0,
    "WALL_JUMP_OUT": 7.0,
    "WALL_JUMP_UP": 10.0,
}
SURFACES = ["ROCK", "ICE", "AIR"]
SPEEDS = [5.0, 0.0, -3.5, 8.0, -8.5, 12.0, 17.1, -17.1, 30.0, -30.0]
STEERS = list(product(SPEEDS, [0, 1, -1], [False, True], SURFACES))
FALLS = list(product([-8.0, -2.5, -0.1, 0.1, 3.0, 11.0], [True, False]))
VELS = [(1.5, 3.0), (-2.0, -4.0)]
WALLS = [("ROCK", "AIR"), ("AIR", "ROCK"), ("ROCK", "ICE"), ("ICE", "ROCK")]
NO_WALLS = [("AIR", "AIR"), ("ICE", "AIR"), ("AIR", "ICE"), ("ICE", "ICE")]
BLOCKS = [(7, 4.5, 3, 2.5, 2.25, 0, 12), (2, 10, 6.25, 3, 4, -16, 0), (31, 0, 17, 1, 1.5, 8, -2.5)]


class Meeting(NamedTuple):
    centre: Point
    radius: float
    pos: Point
    size: Point

    def gaps(self, share: float = 0.5) -> list[float]:
        """From the circle's centre to the box, along each axis."""
        axes = zip(self.centre, self.pos, self.size, strict=True)
        return [max(abs(centre - pos) - share * size, 0) for centre, pos, size in axes]

    def overlaps(self, share: float = 0.5) -> bool:
        return math.hypot(*self.gaps(share)) < self.radius

    @property
    def is_clear(self) -> bool:
        return abs(math.hypot(*self.gaps()) - self.radius) > 0.01


def a_meeting(dice: random.Random) -> Meeting:
    x, y = dice.randrange(-200, 900), dice.randrange(-200, 900)
    centre = x + dice.randrange(-90, 91), y + dice.randrange(-90, 91)
    size = dice.choice([(32, 32), (20, 90), (120, 40)])
    return Meeting(centre, dice.choice([5, 24, 48, 70]), (x, y), size)


def meetings() -> list[Meeting]:
    """The lesson's own, then many more. An exact touch may go either way, so none is one."""
    found = [Meeting((100, 50), radius, (50, 100), (40, 20)) for radius in (60, 45)]
    dice = random.Random(11)
    found += [a_meeting(dice) for _ in range(400)]
    found += [Meeting((3, -2), radius, (0, 0), (32, 32)) for radius in (2, 100)]
    return [it for it in found if it.is_clear]


def with_any_constants(judge: Callable[[Constants], None]) -> None:
    judge(USUAL)
    with advised("constant-typed-in"):
        judge(TUNED)


def diagnose(constants: Constants, suspects: dict[str, Any]) -> str | None:
    return recognise(suspects) if constants is USUAL else None


def tuning(constants: Constants, *names: str) -> str:
    values = (f"{name} at {constants[name]}" for name in names)
    return "" if constants is USUAL else f"With {', '.join(values)}: "


def expect_steers(
    learner: Learner, constants: Constants, sprint: bool, cases: Sequence[Any] = STEERS
) -> None:
    answers = learner.run("quests.saws.steering", constants, cases, shape=each_of(cases))
    boost = constants["SPRINT_BOOST"] if sprint else 1
    top, drags = constants["RUN_SPEED"] * boost, constants["DRAG"]
    for case, answer in zip(cases, answers, strict=True):
        vx, way, sprinting, below = case
        if sprinting != sprint:
            continue
        call = f"steer({show(vx)}, {way}, {sprint}, Surface.{below})"
        got = as_number(answer, call)
        push, kept = way * constants["RUN_PUSH"] * boost, 1 - drags[below]
        # Pushing before the drag makes just as good a game.
        free = [vx * kept + push, (vx + push) * kept]
        right = [max(-top, min(speed, top)) for speed in free]
        if any(near(got, speed) for speed in right):
            continue
        suspects = {
            "speed-forgotten": way == 0 and got == 0,
            "only-the-drag": near(got, vx * drags[below] + push),
            "drag-subtracted": near(got, vx - drags[below] + push),
            "no-top-speed": any(near(got, speed) for speed in free),
            "one-drag": any(near(got, vx * (1 - drag) + push) for drag in drags.values()),
            "push-one-way": way != 1 and near(got, vx * kept + constants["RUN_PUSH"] * boost),
            "sprint-no-push": sprint and near(got, vx * kept + push / boost),
            "sprint-held-back": sprint and near(abs(got), top / boost),
        }
        seen = f"{call} should return {show(right[0])}, but it returns {show(got)}."
        tuned = tuning(constants, "RUN_PUSH", "RUN_SPEED", "SPRINT_BOOST", "DRAG")
        again = partial(learner.run, "quests.saws.steering", constants, [case])
        with planned(steering, again, constants, case):
            fail(tuned + seen, diagnose(constants, suspects))


def expect_falls(learner: Learner, constants: Constants, cases: Sequence[Any] = FALLS) -> None:
    light, heavy = constants["GRAVITY"], constants["HEAVY_GRAVITY"]
    answers = learner.run("quests.saws.falling", constants, cases, shape=each_of(cases))
    for (vy, held), answer in zip(cases, answers, strict=True):
        call = f"fall({show(vy)}, {held})"
        pull = as_number(answer, call) - vy
        right = light if held or vy > 0 else heavy
        suspects = {
            "always-high": near(pull, light),
            "heavy-when-held": held and near(pull, heavy),
            "heavy-going-down": near(pull, heavy),
            "both-gravities": near(pull, light + heavy),
        }
        seen = f"{call} should return {show(vy + right)}, but it returns {show(answer)}."
        tuned = tuning(constants, "GRAVITY", "HEAVY_GRAVITY")
        again = partial(learner.run, "quests.saws.falling", constants, [(vy, held)])
        with planned(falling, again, constants, vy, right == heavy):
            expect(near(pull, right), tuned + seen, diagnose(constants, suspects))


def expect_jumps(learner: Learner, constants: Constants, vels: Sequence[Point] = VELS) -> None:
    out, up = constants["WALL_JUMP_OUT"], constants["WALL_JUMP_UP"]
    places = product(["AIR", "ROCK", "ICE"], WALLS + NO_WALLS, vels)
    cases = [(vel, below, *walls) for below, walls, vel in places]
    answers = learner.run("quests.saws.jumping", constants, cases, shape=each_of(cases))
    for case, answer in zip(cases, answers, strict=True):
        vel, below, left, right = case
        got = as_pair(answer, "jump(...)", "Vector2d")
        if below != "AIR":
            wanted, suspects = (
                (vel[0], -constants["JUMP_SPEED"]),
                {"ground-jump-lost": near(got[1], -up) or near(got, vel)},
            )
        elif (left, right) in NO_WALLS:
            wanted, suspects = (
                vel,
                {"ice-climbed": "ICE" in (left, right), "air-jump": got[1] < vel[1]},
            )
        else:
            wanted = (out if left == "ROCK" else -out, -up)
            suspects = {
                "no-wall-jump": near(got, vel),
                "ice-climbed": "ICE" in (left, right),
                "into-the-wall": near(got[0], -wanted[0]),
                "wall-jump-down": near(got[1], up),
                "wall-jump-added": near(got[1], vel[1] - up) or near(got[0], vel[0] + wanted[0]),
            }
        seen = f"With {below} below, {left} on the left and {right} on the right, jump should turn"
        seen += f" {show(vel)} into {show(wanted)}. It returns {show(answer)}."
        tuned = tuning(constants, "JUMP_SPEED", "WALL_JUMP_OUT", "WALL_JUMP_UP")
        again = partial(learner.run, "quests.saws.jumping", constants, [case])
        with planned(jumping, again, constants, case, wanted, got):
            expect(near(got, wanted), tuned + seen, diagnose(constants, suspects))


def expect_read(learner: Learner, blocks: Sequence[Sequence[float]], spaces: str = "") -> None:
    texts = (("{", *(f"    {number}" for number in block), "}") for block in blocks)
    lines = [spaces + line + spaces for text in texts for line in text]
    shape = either({"saws": many(list)}, {"saws": type(None), "instead": object})
    seen = learner.run("quests.saws.reading", lines, shape=shape)
    with planned(reading, partial(learner.run, "quests.saws.reading", lines), blocks):
        if (saws := seen["saws"]) is None:
            wrong_kind("read_saws(...)", "a list of Saw objects", seen["instead"])
        expect(
            len(saws) == len(blocks),
            f"read_saws should make a saw for each block: {len(blocks)}. It makes {len(saws)}.",
            None if saws else "no-saws",
        )
        for number, (saw, block) in enumerate(zip(saws, blocks, strict=True), 1):
            wanted = (*block[1:4], *block[5:])
            suspects = {
                "left-as-text": any(isinstance(member, str) for member in saw),
                "first-saw-again": number > 1 and saw == saws[0],
                "wrong-places": all(is_number(member) and member in block for member in saw),
            }
            said = f"Block {number} holds {show(block)}, which is Saw{show(wanted)}."
            expect(
                near(saw, wanted), f"{said} Yours is Saw{show(tuple(saw))}.", recognise(suspects)
            )


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read saws.py"""
    learner.run("common.names", MODULE, ["steer", "fall", "jump", "read_saws", "touches"])


@check(1, 3, needs=[test_loads], at="steer")
def test_running(learner: Learner) -> None:
    """Running builds up speed, and ice keeps it"""
    with_any_constants(lambda constants: expect_steers(learner, constants, sprint=False))


@check(1, 2, needs=[test_loads], after=[test_running], at="steer")
def test_sprinting(learner: Learner) -> None:
    """Sprinting pushes harder, up to a higher top speed"""
    with_any_constants(lambda constants: expect_steers(learner, constants, sprint=True))


@check(2, 2, needs=[test_loads], at="fall")
def test_short_hop(learner: Learner) -> None:
    """Letting go of the key cuts a jump short"""
    with_any_constants(lambda constants: expect_falls(learner, constants))


@check(2, 3, needs=[test_loads], at="jump")
def test_wall_jump(learner: Learner) -> None:
    """The player can jump off a wall of rock, but not off one of ice"""
    with_any_constants(lambda constants: expect_jumps(learner, constants))


@check(3, 5, needs=[test_loads], at="read_saws")
def test_reading(learner: Learner) -> None:
    """Each block of the map becomes a Saw"""
    for blocks in BLOCKS[:1], BLOCKS, []:
        expect_read(learner, blocks)
    with advised("spaces-kept", instead_of="no-saws"):
        expect_read(learner, BLOCKS[::-1], spaces="  ")


@check(4, 5, needs=[test_loads], at="touches")
def test_touching(learner: Learner) -> None:
    """A saw bites just when its circle overlaps the player's box"""
    expect_bites(learner, meetings())


def expect_bites(learner: Learner, cases: list[Meeting]) -> None:
    said = learner.run("quests.saws.touching", cases, shape=each_of(cases))
    answers = as_answers(said, "touches(...)")
    wrong_ways: dict[str, Callable[[Meeting], bool]] = {
        "never-bites": lambda it: False,
        "inside-out": lambda it: not it.overlaps(),
        "player-is-a-dot": lambda it: it.overlaps(0),
        "box-doubled": lambda it: it.overlaps(1),
        "square-saw": lambda it: max(it.gaps()) < it.radius,
        "radius-not-squared": lambda it: sum(gap * gap for gap in it.gaps()) < it.radius,
        "sides-mixed": lambda it: it._replace(size=(it.size[0], it.size[0])).overlaps(),
    }
    for it, answer in zip(cases, answers, strict=True):
        if answer != it.overlaps():
            with planned(touching, partial(learner.run, "quests.saws.touching", [it]), *it):
                fail(
                    f"A {it.size[0]} by {it.size[1]} box at {it.pos} comes within"
                    f" {math.hypot(*it.gaps()):.1f} of a saw's centre, {it.centre}."
                    f" The radius is {it.radius}, so touches should return {not answer}.",
                    recognise(
                        {name: [*map(way, cases)] == answers for name, way in wrong_ways.items()}
                    ),
                )


@check(
    4, needs=[test_running, test_short_hop, test_wall_jump, test_reading, test_touching], at="main"
)
def test_plays(learner: Learner) -> None:
    """The game runs"""
    expect_plays(learner, MODULE)


def a_speed(dice: random.Random, low: float, high: float) -> float:
    return round(dice.uniform(low, high), 2)


@afresh(test_running, draw=lambda dice: (a_speed(dice, 3.5, 8), 1, False, dice.choice(SURFACES)))
def fresh_running(learner: Learner, cases: list[Any]) -> None:
    expect_steers(learner, USUAL, False, cases)


@afresh(test_short_hop, draw=lambda dice: (a_speed(dice, -8, -0.1), False))
def fresh_short_hop(learner: Learner, cases: list[Any]) -> None:
    expect_falls(learner, USUAL, cases)


@afresh(test_wall_jump, draw=lambda dice: (a_speed(dice, -2, 1.5), a_speed(dice, -4, 3)))
def fresh_wall_jump(learner: Learner, vels: list[Point]) -> None:
    expect_jumps(learner, USUAL, vels)


@afresh(test_reading, draw=lambda dice: [dice.randint(1, 31) for _ in BLOCKS[0]])
def fresh_reading(learner: Learner, blocks: list[list[int]]) -> None:
    expect_read(learner, blocks)


def six_meetings(dice: random.Random) -> list[Meeting]:
    """Half of them bite, so that a guess is seldom right for all."""
    clear = (it for it in iter(partial(a_meeting, dice), None) if it.is_clear)
    return [next(it for it in clear if it.overlaps() == hit) for hit in (True, False) * 3]


@afresh(test_touching, draw=six_meetings)
def fresh_touching(learner: Learner, sixes: list[list[Meeting]]) -> None:
    expect_bites(learner, [it for six in sixes for it in six])
