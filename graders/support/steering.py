# ruff: noqa: F401
from collections.abc import Sequence

from evidence import speeds
from evidence.speeds import (
    JUMP,
    NO_LIMIT,
    TOP,
    WRONG_FALLS,
    WRONG_JUMPS,
    WRONG_LIMITS,
    WRONG_RUNS,
    G,
    Suspects,
)
from jumpstart.grading.figures import Point
from jumpstart.grading.game import Game, Trial
from jumpstart.grading.learner import Learner
from jumpstart.rules.simulation import STANDARD, Physics
from support import with_learner

expect_speeds = with_learner(speeds.expect_speeds)


def velocities(
    learner: Learner, trials: Sequence[Trial], physics: Physics = STANDARD
) -> list[list[Point]]:
    return Game(learner).physics.velocities(trials, physics)
