"""The checks' short run of game.py, by itself and for no points."""

from contextlib import closing
from pathlib import Path

from jumpstart.course.objectives import GAME, core_objectives, find_objective
from jumpstart.grading.fault import Fault
from jumpstart.grading.game import Game
from jumpstart.grading.learner import Learner
from jumpstart.grading.workers import Workers
from jumpstart.workspace.contents import files_to_grade
from jumpstart.workspace.mishaps import Rehearsal, read_rehearsal


def rehearse(folder: Path) -> tuple[Rehearsal, Fault | None]:
    """What was noticed, and what ended it early. As in the real game, no module has a stand-in."""
    objective = find_objective(GAME)
    wired = [each.module.removesuffix(".py") for each in core_objectives()]
    with closing(Workers()) as workers:
        workers.begin(files_to_grade(folder, objective))
        outcome = Game(Learner(folder, objective, workers)).attempt_rehearsal(wired)
    return read_rehearsal(folder, outcome.value), outcome.fault
