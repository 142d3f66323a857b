# ruff: noqa: F401
from evidence import ground
from evidence.ground import (
    COURSE,
    LEDGE,
    START,
    Box,
    expect_path,
    parting,
    right_path,
    scattered_boxes,
)
from jumpstart.grading.game import Game
from jumpstart.grading.learner import Learner
from jumpstart.rules.simulation import Body
from support import with_learner

KEYS = ground.ROUTE
expect_standing = with_learner(ground.expect_standing)


def learners_path(learner: Learner) -> list[Body]:
    return Game(learner).physics.path(COURSE, START, KEYS)
