"""Tells a game that has moved on since an objective passed from one that has broken."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from jumpstart.course.objectives import GAME, Objective, find_objective
from jumpstart.grading.fault import Fault
from jumpstart.grading.result import Check, ObjectiveResult, blocked, waiting_for
from jumpstart.grading.workers import Workers
from jumpstart.probe.faults import OUTSIDE
from jumpstart.workspace.contents import files_to_grade
from jumpstart.workspace.strays import strays_in

_FATAL_MISTAKES = ("no-resource", "stray-module")


def game_runs(folder: Path, workers: Workers) -> bool:
    """Whether `python game.py` gets through its first second or so, with a few keys pressed."""
    if strays_in(folder):
        return False
    workers.begin(files_to_grade(folder, find_objective(GAME)))
    try:
        outcome = workers.run("starting.shows_a_frame", [], [])
    finally:
        workers.end()
    return _is_only_in_a_check(outcome.fault) if outcome.fault else outcome.value is True


def _is_only_in_a_check(fault: Fault) -> bool:
    """A real game has somebody to type and to wait, and all the files of their computer."""
    wants_a_file = OUTSIDE in fault.message or (
        fault.type == "FileNotFoundError" and "~/" in fault.message
    )
    return wants_a_file or fault.kind in ("input", "stuck", "tool")


def needs_a_run(result: ObjectiveResult, earned: Collection[Objective]) -> bool:
    """Whether it takes `game_runs` to judge it. A quest that is no workshop is a game by itself."""
    is_lapsed = result.objective in earned and not result.passed
    is_in_game = result.objective.grows_game or not result.objective.is_quest
    return is_lapsed and is_in_game and find_objective(GAME) in earned


def judged(
    results: Sequence[ObjectiveResult], earned: Collection[Objective], runs: bool | None
) -> list[ObjectiveResult]:
    """Marks those of the `earned` that have merely changed. `runs` is None until it is known."""

    def has_changed(result: ObjectiveResult) -> bool:
        if result.objective not in earned or result.passed:
            return False
        if runs is None or not needs_a_run(result, earned):
            return not _stop(result)
        return runs or not (_stop(result) or result.objective.module == GAME)

    changed = {each.objective for each in results if has_changed(each)}
    if runs is False and all(each.passed or each.objective in changed for each in results):
        changed = set()  # nothing else would say that the game is broken
    return [
        replace(
            each if each.objective in changed or each.objective not in earned else _alarm(each),
            changed=each.objective in changed,
            is_provisional=runs is None and needs_a_run(each, earned),
        )
        for each in results
    ]


def _stop(result: ObjectiveResult) -> Check | None:
    failed = (check for check in result.checks if check.status == "failed")
    return next((it for it in failed if it.is_stop or it.mistake in _FATAL_MISTAKES), None)


def _alarm(result: ObjectiveResult) -> ObjectiveResult:
    """What stops the game is told alone. Any other failure may be a change that was meant."""
    if not (stop := _stop(result)):
        return result
    told = stop, *result.not_in_class
    checks = (
        blocked(it, waiting_for(stop)) if it.status == "failed" and it not in told else it
        for it in result.checks
    )
    return replace(result, checks=tuple(checks))
