"""How far a learner has got, and the hints that they have had."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from jumpstart.course.objectives import Objective, from_scratch_quests, game_objectives, workshops
from jumpstart.grading.hints import hints_for
from jumpstart.grading.result import Check, ObjectiveResult, Result
from jumpstart.learner import keeping
from jumpstart.workspace import Workspace, kept

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader


def current(workspace: Workspace, grader: Grader) -> ObjectiveResult:
    """The first objective that is not done, or else the last. Grades no further than that."""
    with keeping.sitting(workspace, grader) as now:
        for result in now.stream(workspace.objectives):
            if not result.is_done and not result.objectives[-1].is_bare:
                break
        now.keep(result.passing)
    record_passes(workspace, result.objectives)
    return next((each for each in result.objectives if not each.is_done), result.objectives[-1])


def record_passes(workspace: Workspace, results: Iterable[ObjectiveResult]) -> None:
    with suppress(OSError), workspace.edit_state() as state:
        keys = {each.objective.key for each in results if each.passed}
        state.passed = sorted({*state.passed, *keys})
        state.again = [key for key in state.again if key not in keys]


def what_next(workspace: Workspace) -> list[tuple[str, str]]:
    """What a finished game opens up, each with its command."""
    names = [each.name for each in (*workshops(), *from_scratch_quests())]
    passed = workspace.read_state().passed
    offers = [("To race for medals", workspace.command("race"))]
    if left := [name for name in names if name not in passed]:
        offer = f"To make it yours, take a workshop ({', '.join(left)}). For one"
        offers.insert(0, (offer, workspace.command("quest", left[0])))
    return [*offers, ("For side quests", workspace.command("quest"))]


def earned(workspace: Workspace, result: Result) -> set[str]:
    """The keys of the objectives that pass, once passed, or were skipped."""
    state = workspace.read_state()
    passing = (each.objective.key for each in result.objectives if each.is_done)
    return {*state.passed, *state.skipped, *passing}


def broken_before(result: Result, objective: Objective) -> ObjectiveResult | None:
    """The first earlier objective that needs mending, unless it is the same slip as this one's."""
    core = (each for each in result.objectives if not each.objective.is_quest)
    earlier = (each for each in core if each.objective.number < objective.number)
    broken, own = next((each for each in earlier if not each.is_done), None), result.of(objective)
    a, b = broken and broken.first_problem, own and own.first_problem
    return None if a and b and a.place and (a.place, a.message) == (b.place, b.message) else broken


def missing_for_racing(workspace: Workspace) -> str | None:
    """None once the game has been complete. Tinkering afterwards does not close the track."""
    last = game_objectives()[-1]
    if last.key in workspace.read_state().passed or kept.passes_of(workspace.folder, last):
        return None
    from jumpstart.grading.runner import Grader

    with Grader() as grader:
        result = keeping.check(workspace, grader, [last])
        if not result.passed:
            result = keeping.check(workspace, grader, game_objectives())
    record_passes(workspace, result.objectives)
    if result.passed:
        return None
    lines = [f"Racing opens when objective {last.number} passes. Still to do:"]
    for each in result.objectives:
        if not each.is_done and (problem := each.first_problem):
            lines.append(f"  {each.objective.number}. {each.objective.module}: {problem.claim}")
    return "\n".join([*lines, f"To carry on, run: {workspace.command()}"])


@dataclass(frozen=True)
class Hints:
    heading: str
    problem: Check | None = None
    """A failure that has to be understood before the hints make sense."""
    shown: tuple[str, ...] = ()
    total: int = 0


def next_hint(workspace: Workspace, result: ObjectiveResult) -> Hints:
    """One more hint for the failing step, after those already given."""
    key, texts = _available(workspace, result)
    count = min(max(workspace.read_state().hints.get(key, 0), 0) + 1, len(texts))
    if texts:
        with suppress(OSError), workspace.edit_state() as state:
            state.hints[key] = count
    return _hints(workspace, result, count)


def hints_so_far(workspace: Workspace, result: ObjectiveResult) -> Hints:
    key, _ = _available(workspace, result)
    return _hints(workspace, result, workspace.read_state().hints.get(key, 0))


def _available(workspace: Workspace, result: ObjectiveResult) -> tuple[str, tuple[str, ...]]:
    return hints_for(result) if workspace.has(result.objective) else ("", ())


def _hints(workspace: Workspace, result: ObjectiveResult, count: int) -> Hints:
    objective, problem = result.objective, result.first_problem
    if problem is None:
        return Hints(f"{objective.label} passes, so you need no hint.")
    if not workspace.has(objective):
        return Hints(workspace.missing_message(objective))
    if problem.status == "blocked":
        return Hints(f"{objective.label} is waiting for something else.", problem)
    _, texts = _available(workspace, result)
    if problem.step == 0:
        heading = f"First, Python has to be able to run {problem.file or objective.module}."
        return Hints(heading, problem, texts[:count], len(texts))
    heading = f"{objective.label}, step {problem.step}: {objective.steps[problem.step - 1]}"
    if result.changed:
        heading += "\nThis has changed since it passed. If you meant it, you need no hint."
    return Hints(heading, None, texts[:count], len(texts))
