"""Whose fault it is when a check breaks down: the learner's, or the grader's.

A slip in a grader and a reply that it cannot digest raise the same errors. So the grader is tried
on the course's own games. If it works with those, then the learner's code is the cause.
"""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.errors import ToolError
from jumpstart.grading.checks import Wrong
from jumpstart.grading.learner import BrokenExperiment
from jumpstart.grading.values import Other, Pair
from jumpstart.grading.workers import Stale

_DATA = (type(None), int, float, str, bytes, list, dict, Pair, Other)


def may_be_the_learners(error: Exception) -> bool:
    """False for an error that no reply can have caused."""
    if isinstance(error, Wrong | BrokenExperiment | UnboundLocalError):
        return True
    if isinstance(error, AttributeError):
        return isinstance(error.obj, _DATA)
    return not isinstance(
        error, Stale | ToolError | NameError | ImportError | SyntaxError | AssertionError
    )


def control_games(objective: Objective) -> Iterator[Path]:
    """The game before this objective and, if this edition has the solution, after it."""
    from jumpstart.course.stages import has_solution, write_game, write_quest

    revealed = len(list(takewhile(has_solution, core_objectives())))
    for solved in sorted({False, has_solution(objective)}):
        with TemporaryDirectory(prefix="jumpstart-") as name:
            folder = Path(name).resolve()
            write_game(folder, min(revealed, objective.number - (not solved)))
            if objective.is_quest:
                write_quest(folder, objective, solved)
            yield folder
