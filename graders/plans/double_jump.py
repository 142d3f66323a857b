"""Side quest: the double jump. A slip may show some updates after it is made."""

from collections.abc import Sequence
from functools import partial

from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import Plan, calls, returns, stores, works_out
from plans.quests import does, gives, leaves

Updates = Sequence[tuple[bool, bool]]


def pressed(learner: Learner, holds: list[bool]) -> list[Plan]:
    """The last of the `holds` gets the wrong answer."""
    before, now = [False, *holds][-2:]
    again = partial(learner.run, "quests.double_jump.presses")
    names = {"fresh pressed just_pressed answer result": now > before}
    remembers = stores("self.was_held", before)
    earlier = does("DoubleJump.is_fresh", partial(again, holds[:-1]), remembers)
    last = does("DoubleJump.is_fresh", partial(again, holds), returns(now > before), names=names)
    return earlier + last if holds[:-1] else last


def counted(learner: Learner, updates: Updates, allowed: int = 1) -> list[Plan]:
    """Each update is (fresh, grounded)."""
    plans, left = [], allowed
    for done, (fresh, grounded) in enumerate(updates, 1):
        jumps = fresh and not grounded and left > 0
        before, left = left, allowed if grounded else left - jumps
        tasks = [
            works_out(allowed, "AIR_JUMPS", "self.jumps_left").when(grounded),
            works_out(left, "-", "self.jumps_left").when(jumps),
            *([stores("jumps_left").when(False)] if left != before else []),
        ]
        again = partial(learner.run, "quests.double_jump.counting", allowed, updates[:done])
        plans += gives("DoubleJump.should_jump", again, jumps, *tasks, via=[before])
    return plans


def lifted(learner: Learner, speed: float, flight: Updates, jumps: bool) -> list[Plan]:
    """Each update is (held, grounded), and the last one goes wrong."""
    (before, _), (held, grounded) = [(False, False), *flight][-2:]
    tasks = [
        calls("is_fresh", held=held),
        calls("should_jump", fresh=held > before, grounded=grounded),
        stores("player.vel.y", -speed, "AIR_JUMP_SPEED") if jumps else leaves("player.vel"),
        *([] if jumps else [returns(False)]),
    ]
    again = partial(learner.run, "quests.double_jump.jumping", speed, flight)
    return does("DoubleJump.update", again, *tasks, via=[speed, 3, (3, 5), (3, -speed)])
