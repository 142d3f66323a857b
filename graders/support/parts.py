# ruff: noqa: F401
from evidence import parts as _parts
from evidence.parts import (
    CUTS,
    FLIPS,
    PLACES,
    SIZE,
    centre,
    ideal,
    layout_mistake,
    position_mistake,
    rectangles,
)
from jumpstart.grading.game import Game
from jumpstart.grading.learner import Learner
from support import with_learner
from support.drawing import Copy, Frame

VIEWS = [dict(vars(view)) for view in _parts.VIEWS]
misdrawn = with_learner(_parts.misdrawn)


def own_frames(learner: Learner) -> list[Frame]:
    return list(learner.run("player.drawing", None, VIEWS))


def frames(learner: Learner) -> list[Frame]:
    return list(learner.run("player.drawing", _parts.table_for(Game(learner)), VIEWS))


def parts(learner: Learner, view: int = 0) -> list[Copy]:
    return list(map(Copy.of, _parts.parts(Game(learner), view)))
