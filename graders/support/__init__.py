"""Helpers for graders that take the `learner` fixture, and so deal in plain lists and dicts.

Teachers' graders import these names, so none may change. The logic is in `evidence` and in the
`game` fixture: apart from `quests`, the modules here only adapt it.
"""

from collections.abc import Callable
from typing import TypeVar

from jumpstart.grading.game import Game

Answer = TypeVar("Answer")


def with_learner(function: Callable[..., Answer]) -> Callable[..., Answer]:
    """The same function, taking a Learner in place of its Game."""
    return lambda learner, *args, **kwargs: function(Game(learner), *args, **kwargs)
