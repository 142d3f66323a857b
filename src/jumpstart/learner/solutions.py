"""Starting an objective again, skipping it, and seeing its solution."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.course import stages
from jumpstart.course.objectives import GAME, Objective, core_objectives
from jumpstart.course.schedule import class_schedule
from jumpstart.display.text import in_brief, listed
from jumpstart.errors import UserError
from jumpstart.files.writing import write_files
from jumpstart.grading.result import ObjectiveResult, Result
from jumpstart.learner import keeping, progress, workshops
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.snapshot import snapshot_of
from jumpstart.workspace.supplies import replace_files

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader


def reset(workspace: Workspace, objective: Objective) -> list[str]:
    """Put the starter back in the objective's own module. Returns what to tell the learner."""
    module = objective.module
    _require_added(workspace, objective)
    later = wired_in(workspace) if module == GAME else []
    with workspace.edit_state() as state:  # first, for a watch screen that sees the file change
        state.again = sorted({*state.again, *(each.key for each in (objective, *later))})
    others, remarks = workshops.plan_reset(workspace, objective)
    if workspace.untouched(objective) and not others:
        told = [f"{module} is already as it was at the start, so nothing was changed."]
    else:
        told = [f"{objective.label} starts again, with a fresh {module}."]
        files = {module: stages.starter_source(module), **others}
        told += replace_and_tell(workspace, files, "reset", objective)
        told += [*unwired(later), *remarks]
    with workspace.edit_state() as state:
        state.passed = [key for key in state.passed if key != objective.key]
        state.hints = {k: n for k, n in state.hints.items() if k.split(".")[0] != objective.key}
    if kept.passes_of(workspace.folder, objective):
        restore = workspace.command("restore", objective.key)
        stays = "stays earned" if class_schedule().keeps_points(objective) else "no longer counts"
        told.append(f"Your earlier pass {stays}. To bring it back, run: {restore}")
    return told


def skip(workspace: Workspace, objective: Objective, grader: Grader) -> list[str]:
    """Take the objective's solution, and record that. Returns what to tell the learner."""
    stages.require_solution(objective)
    _require_added(workspace, objective)
    before = keeping.check(workspace, grader, [objective] if objective.is_quest else None)
    if any(each.passed for each in before.objectives if each.objective == objective):
        return [f"{objective.label} already passes, so your own code stays as it is."]
    if (own := before.of(objective)) and own.changed:
        return [
            f"{objective.label} has passed before and its points are kept, so nothing was skipped.",
            f"To bring back what passed, run: {workspace.command('restore', objective.key)}",
        ]
    earned = progress.earned(workspace, before) | {objective.key}
    files, remarks = _plan_skip(workspace, objective, grader, before, earned)
    # Recorded first: an interruption must not leave a solution that nothing accounts for.
    with workspace.edit_state() as state:
        state.skipped = sorted({*state.skipped, objective.key})
    return [
        f"You skipped {objective.label}. The course's solution is now in {in_brief(list(files))}.",
        *replace_and_tell(workspace, files, "skip", objective),
        *remarks,
        *cost_of_skipping([objective]),
    ]


def cost_of_skipping(objectives: Sequence[Objective]) -> list[str]:
    """A warning, if the teacher counts any of these as nothing once it is skipped."""
    keys = [each.key for each in objectives if not class_schedule().counts_skip(each)]
    return [f"Your teacher gives no points for skipping {listed(keys)}."] if keys else []


def reveal(workspace: Workspace, objective: Objective, grader: Grader) -> dict[str, str]:
    """The objective's module, and game.py as it stands after it, unless that gives more away."""
    stages.require_solution(objective)
    so_far = [objective] if objective.is_quest else core_objectives()[: objective.number]
    # What passes is kept first, so an objective's first kept pass is from before it was read.
    with keeping.sitting(workspace, grader, every_pass=True) as now:
        result = now.grade(so_far, prove=True)
        now.keep(result.passing)
    own, state = result.objectives[-1], workspace.read_state()
    if not (own.passed or own.kept or objective.key in (*state.skipped, *state.solved)):
        raise UserError(
            f"The solution to {objective.label} unlocks when your own code passes.\n"
            f"For a hint, run: {workspace.command('hint', objective.key)}\n"
            f"To take the solution and move on, run: {workspace.command('skip', objective.key)}"
        )
    with suppress(OSError), workspace.edit_state() as state:
        state.shown = sorted({*state.shown, objective.key})
    files = {objective.module: stages.solution_source(objective)}
    if objective.grows_game:
        files[GAME] = workshops.wired_game(objective)
    earned = progress.earned(workspace, result)
    if objective in _in_game() and not _unearned_before(objective, earned):
        files[GAME] = stages.modules_at(objective.number)[GAME]
    return files


def require_certainty(workspace: Workspace, current: ObjectiveResult, verb: str) -> None:
    """One slip in game.py makes an early objective the current one. Then its number is needed."""
    objective, problem = current.objective, current.first_problem
    in_game = objective.module == GAME or (problem and problem.file == GAME)
    if in_game and any(each.number > objective.number for each in wired_in(workspace)):
        raise UserError(
            f"The first objective that does not pass is {objective.key}, but you have worked on "
            f"later ones, so nothing was changed. It may be one small slip in {GAME}.\n"
            f"To find it, run: {workspace.command('check')}\n"
            f"If you do mean {objective.label}, run: {workspace.command(verb, objective.key)}"
        )


def _require_added(workspace: Workspace, objective: Objective) -> None:
    if objective not in workspace.objectives:
        raise UserError(workspace.missing_message(objective))


def _plan_skip(
    workspace: Workspace, objective: Objective, grader: Grader, before: Result, earned: set[str]
) -> tuple[dict[str, str], list[str]]:
    """The files to replace, tried out on a copy first, and what to say about game.py."""
    if objective.grows_game:
        return workshops.plan_skip(workspace, objective, partial(try_out, workspace, grader=grader))
    own = {objective.module: stages.solution_source(objective)}
    if objective.is_quest:
        return own, []
    stage = _furthest_stage(objective, earned)
    game = {GAME: stages.modules_at(stage)[GAME]}
    lost = unwired([each for each in wired_in(workspace) if each.number > stage])
    if objective.module == GAME:
        return game, lost
    if objective not in _in_game() or _wired(try_out(workspace, own, [objective], grader)):
        return own, []

    # A game.py that does not load hides how much was done, so the other modules have to show it.
    waiting = _unearned_before(objective, earned) if _game_loads(before) else []
    if not waiting:
        trial = try_out(workspace, own | game, core_objectives()[: objective.number], grader)
        failing = [each.objective for each in trial.objectives if not each.passed]
        waiting = [each for each in failing if each.key not in earned or not _wired(trial)]
    if not waiting:
        return own | game, [f"Your {GAME} did not use {objective.module} properly yet.", *lost]
    return own, [
        f"{GAME} was left as it is, because {waiting[0].label} has to work first.",
        f"After that, to put {objective.module} into the game, follow the lesson's last step "
        f"or run: {workspace.command('skip', objective.key)}",
    ]


def _in_game() -> tuple[Objective, ...]:
    """The objectives that write in game.py: its own, then those that are wired into it."""
    modules = [each.module for each in core_objectives()]
    return core_objectives()[modules.index(GAME) :]


def _unearned_before(objective: Objective, earned: set[str]) -> list[Objective]:
    return [e for e in _in_game() if e.number < objective.number and e.key not in earned]


def _furthest_stage(objective: Objective, earned: set[str]) -> int:
    """The objective's stage, or a later one where that keeps wiring which was already earned."""
    stage = objective.number
    for later in core_objectives()[stage:]:
        if later.key not in earned or not stages.has_solution(later):
            break
        stage = later.number
    return stage


def wired_in(workspace: Workspace) -> list[Objective]:
    """The objectives, after its own, whose wiring may be in the learner's game.py."""
    begun = [each for each in _in_game() if workspace.has(each) and not workspace.untouched(each)]
    return begun[1:] if begun and begun[0].module == GAME else []


def unwired(objectives: list[Objective]) -> list[str]:
    if not objectives:
        return []
    keys = ", ".join(each.key for each in objectives)
    return [
        f"Any lines that you added to {GAME} for objective{'s' * (len(objectives) > 1)} {keys} "
        "are now only in that backup. Copy them across when you get there."
    ]


def _wired(result: Result) -> bool:
    """Whether the last objective in `result` is in the running game."""
    return all(check.status == "passed" for check in result.objectives[-1].checks if check.wiring)


def _game_loads(result: Result) -> bool:
    own = result.of(_in_game()[0])
    return own is None or own.step_done(0)


def try_out(
    workspace: Workspace,
    files: Mapping[str, str],
    objectives: Sequence[Objective],
    grader: Grader,
) -> Result:
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as name:
        snapshot_of(workspace.folder).write(Path(name))
        write_files(Path(name), files)
        return grader.grade(Path(name), objectives)


def replace_and_tell(
    workspace: Workspace, files: Mapping[str, str | bytes], verb: str, objective: Objective
) -> list[str]:
    backup = replace_files(workspace, files, f"{verb}-{objective.key}")
    if backup is None:
        return []
    return [
        *(f"Your old {n} is saved as {backup / n}" for n in files if (backup / n).exists()),
        "If your editor still shows the old code, close the file without saving and open it again.",
    ]
