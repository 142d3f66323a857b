"""Grading what one student handed in: the present code, and kept passes where that falls short."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from jumpstart.course.objectives import Objective
from jumpstart.display.text import listed
from jumpstart.grading.earned import Claims
from jumpstart.grading.result import ObjectiveResult, Result
from jumpstart.grading.sandbox import Guard, grade_confined
from jumpstart.grading.workers import Workers
from jumpstart.workspace.snapshot import snapshot_of

_ORIGINS = {
    "skip": " (skipped)",
    "solved": " (began solved)",
    "solution": " (kept after reading the solution)",
}


def grade_hand_in(
    game: Path,
    objectives: Sequence[Objective] | None,
    guard: Guard,
    kept_passes: bool = True,
    seed: str = "",
) -> Result:
    """A kept copy is confined and limited just as the present code is, in workers of its own.

    With a `seed`, the code that earns the points is also tried on fresh inputs.
    """
    seen: dict[Objective, str] = {}

    def grade(
        folder: Path, wanted: Sequence[Objective] | None, earned: Sequence[Objective] = ()
    ) -> Result:
        def try_afresh(copy: Path, result: ObjectiveResult, workers: Workers) -> None:
            from jumpstart.grading.fresh import memorised  # late, because pytest is slow to load

            is_wanted = wanted is None or result.objective in wanted
            if is_wanted and (folder == game or result.passed):
                found = memorised(copy, result, workers, seed)
                seen[result.objective] = found and "In a kept pass, " * (folder != game) + found

        return grade_confined(folder, wanted, guard, earned, try_afresh if seed else None)

    if kept_passes:
        claims = Claims(game, partial(snapshot_of, game))
        result = claims.proven(grade(game, objectives, claims.objectives), grade)
    else:
        result = grade(game, objectives)
    findings = (seen.get(each.objective, "") for each in result.objectives)
    return replace(result, memorised=tuple(filter(None, findings)))


def kept_remarks(result: Result) -> list[str]:
    """For the instructor and the student alike."""
    kept = [
        each.objective.key + _ORIGINS.get(each.kept.record.origin, "")
        for each in result.objectives
        if each.kept
    ]
    earned = (
        f"Full points from a kept pass, which was checked again, for: {listed(kept)}. "
        f"By itself, the latest code scores {result.score} of {result.max_score}."
    )
    return list(filter(None, [earned if kept else "", result.refusal]))
