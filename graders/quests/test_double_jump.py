"""Side quest: the double jump."""

import random
from itertools import pairwise

from jumpstart.grading.checks import as_pair, check, expect, fail, near, recognise
from jumpstart.grading.fresh import afresh
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import planned
from jumpstart.grading.shapes import anything, each_of
from jumpstart.grading.values import show
from plans.double_jump import counted, lifted, pressed
from support.quests import as_answers, expect_plays

MODULE = "quests.double-jump.double_jump"
HOLDS = [False, True, True, True, False, False, True, False, True]
HOLDS += random.Random(2).choices([False, True], k=40)
PRESS, WAIT, STAND, GROUND_PRESS = (True, False), (False, False), (False, True), (True, True)


def air_jumps(learner: Learner, *updates: tuple[bool, bool], allowed: int = 1) -> list[bool]:
    answers = learner.run("quests.double_jump.counting", allowed, updates, shape=each_of(updates))
    return as_answers(answers, "should_jump(...)")


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read double_jump.py"""
    learner.run("common.names", MODULE, ["DoubleJump", "AIR_JUMPS", "AIR_JUMP_SPEED"])


@check(1, 3, needs=[test_loads], at="DoubleJump.is_fresh")
def test_fresh(learner: Learner) -> None:
    """A press is fresh only on the update when the key goes down"""
    expect_presses(learner, HOLDS)


def expect_presses(learner: Learner, holds: list[bool]) -> None:
    said = learner.run("quests.double_jump.presses", holds, shape=each_of(holds))
    answers = as_answers(said, "is_fresh(...)")
    changes = list(pairwise([False, *holds]))
    mistakes = {
        "never-fresh": not any(answers),
        "not-remembered": answers == holds,
        "release-forgotten": answers.count(True) == 1,
        "fresh-on-release": all(answers[n] for n, it in enumerate(changes) if it == (True, False)),
    }
    for done, (answer, (before, now)) in enumerate(zip(answers, changes, strict=True), 1):
        if answer != (now > before):
            was, is_now = ("down" if each else "up" for each in (before, now))
            seen = f"When the key was {was} and is now {is_now}, is_fresh should be {not answer}."
            with planned(pressed, learner, holds[:done]):
                fail(seen, recognise(mistakes))


@check(2, 2, needs=[test_loads], at="DoubleJump.should_jump")
def test_one_jump(learner: Learner) -> None:
    """There is one jump in the air, on a fresh press"""
    waiting, first, _, second = air_jumps(learner, WAIT, PRESS, WAIT, PRESS)
    with planned(counted, learner, [WAIT, PRESS, WAIT, PRESS]):
        expect(not waiting, "The player jumps in the air with no fresh press.", "press-ignored")
        expect(first, "A fresh press in the air does not jump.", "no-air-jump")
        expect(not second, "A second press in the air jumps again.", "never-spent")
    jumps = air_jumps(learner, *[PRESS] * 5, allowed=3).count(True)
    with planned(counted, learner, [PRESS] * 5, 3):
        expect(
            jumps == 3,
            f"With AIR_JUMPS at 3, the jumps in the air number {jumps}.",
            "count-typed-in",
        )


@check(2, 2, needs=[test_one_jump], at="DoubleJump.should_jump")
def test_landing(learner: Learner) -> None:
    """Landing gives the jump back"""
    from_ground, in_air = air_jumps(learner, GROUND_PRESS, PRESS)
    seen = "A jump from the ground is counted as a jump in the air."
    with planned(counted, learner, [GROUND_PRESS, PRESS]):
        expect(not from_ground and in_air, seen, "spent-on-ground")
    for allowed in 1, 2:
        updates = [PRESS, PRESS, *[STAND] * 3, *[PRESS] * 9]
        jumps = air_jumps(learner, *updates, allowed=allowed)[5:].count(True)
        mistake = {
            "no-refill": not jumps,
            "jumps-pile-up": jumps > allowed,
            "count-typed-in": allowed > 1,
        }
        seen = f"After a landing, with AIR_JUMPS at {allowed}, the jumps in the air number {jumps}."
        with planned(counted, learner, updates, allowed):
            expect(jumps == allowed, seen, recognise(mistake))


@check(
    3,
    3,
    needs=[test_loads],
    after=[test_fresh, test_one_jump, test_landing],
    at="DoubleJump.update",
)
def test_jumps(learner: Learner) -> None:
    """An air jump sends the player up"""
    # (held, grounded): take off, keep holding, let go, press again, hold, press once more, land.
    flight = [GROUND_PRESS, PRESS, PRESS, WAIT, PRESS, PRESS, WAIT, PRESS, STAND, WAIT, PRESS]
    shape = each_of(flight, anything("said", "vel"))
    for speed in 18, 11.5:
        updates = learner.run("quests.double_jump.jumping", speed, flight, shape=shape)
        for n, seen in enumerate(updates):
            with planned(lifted, learner, speed, flight[: n + 1], n in (4, 10)):
                vel = as_pair(seen["vel"], "vel", "Vector2d")
                if n not in (4, 10):
                    moved = "The player jumps in the air without a fresh press."
                    expect(near(vel, (3, 5)) and not seen["said"], moved, "held-key-jumps")
                    continue
                mistakes = {
                    "no-lift": vel[1] == 5,
                    "lift-downwards": vel[1] == speed,
                    "lift-added": vel[1] == 5 - speed,
                    "speed-typed-in": vel[1] == -18 and vel[0] == 3,
                }
                wanted = f"With AIR_JUMP_SPEED at {speed}, an air jump should turn (3, 5) into"
                wanted += f" {(3, -speed)}. The velocity is {show(vel)}."
                expect(near(vel, (3, -speed)), wanted, recognise(mistakes))
                expect(
                    seen["said"] is True, "update does not say that it jumped.", "jump-not-reported"
                )


@check(3, needs=[test_jumps], at="main")
def test_plays(learner: Learner) -> None:
    """The game runs"""
    expect_plays(learner, MODULE)


@afresh(test_fresh, draw=lambda dice: [False, *dice.choices([False, True], k=40)], cases=3)
def fresh_presses(learner: Learner, series: list[list[bool]]) -> None:
    for holds in series:
        expect_presses(learner, holds)
