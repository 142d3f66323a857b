# ruff: noqa: F401
from evidence import cameras as _cameras
from evidence.cameras import (
    REACH,
    TRIALS,
    WRONG_CENTRES,
    WRONG_GLIDES,
    WRONG_ZONES,
    Follow,
    eased,
    expect_arrives,
    expect_level,
    middle,
    within,
)
from jumpstart.grading.game import Game, Journey
from jumpstart.grading.learner import Learner
from support import with_learner

UPDATES = Journey.updates
expect_follows = with_learner(_cameras.expect_follows)


def cameras(learner: Learner, function: str, **changed: float) -> list[list[float]]:
    return Game(learner).camera.follow(function, TRIALS, **changed)
