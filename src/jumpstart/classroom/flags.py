"""What an instructor may want to look at. A flag never changes a score."""

from collections import Counter
from collections.abc import Sequence

from jumpstart.classroom.config import Config
from jumpstart.classroom.copies import HandIn, copies_among
from jumpstart.classroom.destination import GAMES, Destination
from jumpstart.classroom.home_score import home_difference
from jumpstart.classroom.jobs import Pool
from jumpstart.classroom.policy import Mark
from jumpstart.course.objectives import find_objective
from jumpstart.grading.result import ObjectiveResult
from jumpstart.grading.sandbox import Guard


def raise_flags(
    marks: Sequence[Mark], config: Config, guard: Guard, pool: Pool, out: Destination
) -> None:
    """No game is run here: the fresh inputs were tried along with the checks."""
    graded: dict[HandIn, Mark] = {}
    namesakes = Counter(mark.student.name for mark in marks)
    for mark in marks:
        if not mark.result_key or not (result := out.load_result(mark.result_key)):
            continue
        game, student = out.folder / GAMES / mark.file_name, mark.student
        _set(mark, "memorised", " ".join(result.memorised))
        _set(mark, "home-differs", home_difference(game, result, config.kept_passes))
        team = ("team", student.team) if student.team else ("student", student.id)
        taken = frozenset(find_objective(key).module for key in mark.skipped)
        failing = frozenset(it.objective.module for it in result.objectives if _is_wrong(it))
        name = student.name if namesakes[student.name] == 1 else student.id
        graded[HandIn(name, team, game, mark.result_key, taken, failing)] = mark
    for hand_in, seen in copies_among(list(graded)).items():
        _set(graded[hand_in], "identical", seen)


def _is_wrong(result: ObjectiveResult) -> bool:
    """Whether the module itself fails, and has not just been held up by another or improved."""
    return not result.changed and any(
        it.status == "failed" and not it.wiring for it in result.checks
    )


def _set(mark: Mark, flag: str, seen: str) -> None:
    if seen:
        mark.flags[flag] = seen
