"""Grading what one student handed in: the present code, and kept passes where that falls short."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jumpstart.course.objectives import Objective
from jumpstart.display.text import listed
from jumpstart.grading.earned import Claims
from jumpstart.grading.result import Result
from jumpstart.grading.sandbox import Guard, grade_confined
from jumpstart.workspace.snapshot import snapshot_of

_ORIGINS = {
    "skip": " (skipped)",
    "solved": " (began solved)",
    "solution": " (kept after reading the solution)",
}


def grade_hand_in(
    game: Path, objectives: Sequence[Objective] | None, guard: Guard, kept_passes: bool = True
) -> Result:
    """A kept copy is confined and limited just as the present code is, in workers of its own."""
    if not kept_passes:
        return grade_confined(game, objectives, guard)
    claims = Claims(game, partial(snapshot_of, game))
    result = grade_confined(game, objectives, guard, claims.objectives)
    return claims.proven(result, partial(grade_confined, guard=guard))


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
