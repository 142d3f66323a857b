# ruff: noqa: F401
from collections.abc import Sequence
from typing import Any

from evidence import maps
from evidence.maps import (
    JUMBLED,
    SMALL,
    cells,
    centres,
    flat,
    index_mistake,
    jumbled,
    size_mistake,
    tiles_mistake,
)
from jumpstart.grading.game import Game
from jumpstart.grading.learner import Learner


def read(learner: Learner, texts: Sequence[str], untidy: bool = False) -> list[list[Any]]:
    return [[it.tiles, it.width, it.height] for it in maps.read(Game(learner), texts, untidy)]
