"""Holding a result in class against the score that `submit` recorded at home."""

import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jumpstart.course.objectives import core_objectives
from jumpstart.display.text import listed, printable
from jumpstart.grading.result import ObjectiveResult, Result
from jumpstart.workspace.contents import MANIFEST

_LARGEST_RECORD = 100_000
_LIMITS = ("endless-loop", "stuck", "memory")


def home_difference(game: Path, result: Result, kept_passes: bool) -> str:
    """Both scores and the likely cause, or nothing if they agree or there is no record.

    They are the checks' own points, before any weights, penalty or override.
    """
    record = _record(game)
    # The first release kept no passes, so its score is that of the code alone.
    kind = "kept_score" if kept_passes and "kept_score" in record else "score"
    if isinstance(scores := record.get("objectives"), dict):
        differing, seen = _by_objective(scores, result, kind)
    else:
        differing, seen = _by_total(record.get(kind), result, kind)
    return seen and f"{seen} {_cause(game, record, differing, result)}"


def _record(game: Path) -> dict[str, Any]:
    """It is the student's own file, and may hold anything."""
    with suppress(OSError, ValueError, RecursionError), (game / MANIFEST).open("rb") as file:
        if isinstance(record := json.loads(file.read(_LARGEST_RECORD)), dict):
            return record
    return {}


def _by_objective(
    scores: dict[str, Any], result: Result, kind: str
) -> tuple[list[ObjectiveResult], str]:
    differing, parts = [], []
    for each in result.objectives:
        own, here = scores.get(each.objective.key), getattr(each, kind)
        if isinstance(own, dict) and _is_score(home := own.get(kind)) and home != here:
            differing.append(each)
            parts.append(f"{each.objective.name} scored {home} at home and {here} here")
    return differing, f"By the checks' own points, {'; '.join(parts)}." if parts else ""


def _by_total(home: Any, result: Result, kind: str) -> tuple[list[ObjectiveResult], str]:
    """An older record has only the core's total. What is not due may account for some of it."""
    core = result.core
    here, undue = getattr(core, kind), sum(it.points for it in core_objectives()) - core.max_score
    if not _is_score(home) or here <= home <= here + undue:
        return [], ""
    seen = f"By the checks' own points, it scored {home} at home and {here} here."
    if undue:
        seen += f" The objectives that are not due are worth only {undue}." * (home > here)
    return [each for each in core.objectives if not each.passed and home > here], seen


def _is_score(value: object) -> bool:
    return type(value) is int and 0 <= value < 100_000


def _cause(
    game: Path, record: dict[str, Any], differing: list[ObjectiveResult], result: Result
) -> str:
    objectives = [each.objective for each in differing]
    checks = [check for each in differing for check in each.checks if check.status == "failed"]
    if absent := [each.module for each in objectives if not (game / each.module).is_file()]:
        return f"The hand-in lacks {listed(absent)}."
    if refused := [each.name for each in objectives if each.key in result.refused]:
        return f"The kept pass of {listed(refused)} is damaged, or does not pass here."
    if slow := next((check for check in checks if check.mistake in _LIMITS), None):
        return f"Here it ran into a limit on time or memory, in {slow.file}."
    if needy := [check for each in differing for check in each.not_in_class]:
        return f"At {needy[0].place}, it needs something that only its own computer has."
    ours, theirs = version("jumpstart-course"), record.get("course")
    if isinstance(theirs, str) and theirs != ours:
        return f"It was checked at home by version {printable(theirs[:20])}, and here by {ours}."
    return "The files may have been changed after `submit` packed them."
