"""Taking a catch-up file into a game: a skip of each objective in it that is still to do."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.course import catch_up, stages
from jumpstart.course.catch_up import Part
from jumpstart.course.objectives import GAME, Objective, core_objectives
from jumpstart.display import invocation
from jumpstart.display.text import in_brief, listed
from jumpstart.grading.result import Result
from jumpstart.learner import keeping, progress, solutions
from jumpstart.workspace import Workspace

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader

Files = dict[str, str]


def take(workspace: Workspace, path: Path, grader: Grader) -> tuple[list[str], bool]:
    """Returns what to tell the learner, and whether they have now caught up."""
    offered = catch_up.read(path)
    so_far = core_objectives()[: offered[-1].objective.number]
    begun = [each for each in core_objectives() if each in so_far or not workspace.untouched(each)]
    before = keeping.check(workspace, grader, begun)
    done = [each.objective for each in before.objectives if each.is_done]
    parts = [each for each in offered if each.objective not in done]
    told = [
        f"{each.objective.label} has passed already, so it stays as it is."
        for each in offered
        if each not in parts
    ]
    if not parts:
        return [*told, "Nothing was changed."], True

    missed = [each.objective for each in parts]
    files, remarks = _plan(workspace, parts, begun, grader)
    # Recorded first: an interruption must not leave a solution that nothing accounts for.
    with workspace.edit_state() as state:
        state.skipped = sorted({*state.skipped, *(each.key for each in missed)})
    told.append(f"Your teacher will see as skipped: {listed([each.label for each in missed])}.")
    told += solutions.cost_of_skipping(missed)
    if files := {n: text for n, text in files.items() if workspace.source(n).text != text}:
        told.append(f"The course's solution is now in {in_brief(list(files))}.")
        told += [*solutions.replace_and_tell(workspace, files, "catch-up", missed[0]), *remarks]
    after = keeping.check(workspace, grader, so_far)
    progress.record_passes(workspace, after.objectives)
    if any(each.objective in missed and not each.is_done for each in after.objectives):
        return [*told, *_what_is_left(workspace, path, after, missed)], False
    return [*told, f"You have caught up. To go on, run: {workspace.command()}"], True


def _plan(
    workspace: Workspace, parts: Sequence[Part], begun: Sequence[Objective], grader: Grader
) -> tuple[Files, list[str]]:
    """The least change that works, tried on a copy. If none does, the one that earns most."""
    modules = {each.objective.module: each.module for each in parts if each.module is not None}
    added = f"All of your own lines in {GAME} are still there."
    wired = catch_up.wire(workspace.source(GAME).text, parts)
    plans: list[tuple[Files, list[str]]] = [(modules, []), (modules | {GAME: wired}, [added])]
    missed = [each.objective for each in parts]
    if any(each.module == GAME for each in missed):  # as `skip` does, start that file afresh
        fresh = catch_up.wire(stages.starter_source(GAME), parts)
        lost = solutions.unwired([it for it in solutions.wired_in(workspace) if it not in missed])
        plans.append((modules | {GAME: fresh}, lost))
    scores = []
    for files, remarks in plans:
        trial = solutions.try_out(workspace, files, begun, grader)
        if set(missed) <= set(trial.passing):
            return files, remarks
        scores.append(trial.score)
    return plans[scores.index(max(scores))]


def _what_is_left(
    workspace: Workspace, path: Path, after: Result, missed: Sequence[Objective]
) -> list[str]:
    first = next(each for each in after.objectives if not each.is_done)
    objective, problem = first.objective, first.first_problem
    watch = workspace.command("watch", objective.key)
    again = workspace.command("catch-up", invocation.short_path(path))
    if objective in missed:
        place = f" See {problem.place}." if problem and problem.place else ""
        why = f"{objective.label} does not pass yet: something in your own code is in its way."
        return [f"{why}{place}", f"To mend that, run: {watch}", f"Then run: {again}"]
    return [
        f"{objective.label} has to work first, and it is not in this file.",
        f"Ask your teacher for it, or to work on it, run: {watch}",
        f"Then, to put the rest into your game, run: {again}",
    ]
