"""Bringing a kept pass back, while undoing as little else as will do.

Every choice is tried on a copy before a file of the learner's is replaced.
"""

from __future__ import annotations

import difflib
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.course.objectives import GAME, Objective
from jumpstart.course.schedule import class_schedule
from jumpstart.display.text import counted, in_brief, listed
from jumpstart.errors import UserError
from jumpstart.grading.result import Result
from jumpstart.learner import keeping, progress
from jumpstart.learner.solutions import replace_and_tell, wired_in
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.changes import by_likelihood, differing
from jumpstart.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader

Files = dict[str, bytes]

_MOST_TRIALS = 12
"""Of files, and then of places in game.py. Each is a check of the objective."""


def restore(workspace: Workspace, objective: Objective | None, grader: Grader) -> list[str]:
    """With no objective, the first that has changed. Returns what to tell the learner."""
    objectives = list(dict.fromkeys([*workspace.objectives, *filter(None, [objective])]))
    with keeping.sitting(workspace, grader, every_pass=True) as sitting:
        now = sitting.grade(objectives)
        sitting.keep(now.passing)
    objective = objective or _first_lapsed(now)
    if objective in now.passing:
        return [f"{objective.label} passes as it is, so nothing was changed."]
    trials = _Trials(grader, sitting.snapshot, objective)
    record, whole = _usable_pass(workspace, trials)

    fewest = _fewest_files(whole, trials)
    plans: list[Callable[[], Files]] = [
        lambda: fewest,
        lambda: _fewest_lines(fewest, trials),
        lambda: whole,
    ]
    begun = [now.of(each) for each in wired_in(workspace) if each.number > objective.number]
    if any(each and not each.passed and not each.kept for each in begun):
        plans[:2] = plans[1::-1]  # half an objective's lines may earn nothing that would be missed
    tried: list[_Outcome] = []
    for plan in plans:
        if (files := plan()) not in [each.files for each in tried]:
            after = trials.grade(files, objectives)
            tried.append(_Outcome(files, after, _undone(workspace, now, after, files)))
            if not tried[-1].undone:
                break
    best = min(tried, key=lambda it: (objective not in it.result.passing, len(it.undone)))

    told = [f"{objective.label} passes again."]
    if names := [name for name in best.files if best.files[name] == whole[name]]:
        told += [f"Brought back as it was on {record.date}: {in_brief(names)}."]
    if len(names) < len(best.files):
        told += [f"In {GAME}, only what was in its way went back to how it was then."]
    told += replace_and_tell(workspace, best.files, "restore", objective)
    if GAME in best.files and (count := _lines_lost(sitting.snapshot, best.files[GAME])):
        told += [f"The backup has {counted(count, 'line')} of yours that {GAME} now lacks."]
    progress.record_passes(workspace, best.result.objectives)
    return told + _warning(best.undone)


@dataclass(frozen=True)
class _Outcome:
    files: Files
    result: Result
    undone: list[Objective]


@dataclass(frozen=True)
class _Trials:
    grader: Grader
    present: Snapshot
    objective: Objective

    def grade(self, files: Mapping[str, bytes], objectives: Sequence[Objective]) -> Result:
        """The present game, with these files in it."""
        with tempfile.TemporaryDirectory(prefix="jumpstart-") as folder:
            Snapshot({**self.present.files, **files}, self.present.folders).write(Path(folder))
            return self.grader.grade(Path(folder), objectives)

    def passes(self, files: Mapping[str, bytes]) -> bool:
        return self.grade(files, [self.objective]).passed


def _first_lapsed(now: Result) -> Objective:
    for each in now.objectives:
        if each.kept:
            return each.objective
    raise UserError("No objective has stopped passing since it was kept, so nothing was changed.")


def _usable_pass(workspace: Workspace, trials: _Trials) -> tuple[kept.KeptPass, Files]:
    """The latest one that works, with all of its files that differ from the present ones."""
    objective = trials.objective
    records = kept.passes_of(workspace.folder, objective)
    if not records:
        raise UserError(
            f"{objective.label} has no kept pass, so nothing was changed. A copy of your game is "
            f"kept when it passes.\nTo work on it, run: {workspace.command('watch', objective.key)}"
        )
    own = kept.own_part(workspace, trials.present).files
    supplied = workspace.supplied_files | objective.supplied_files
    for record in records:
        with suppress(kept.Damaged):
            then = {name: supplied[name].read_bytes() for name in own if name in supplied}
            then |= kept.read(workspace.folder, record).files
            names = by_likelihood([it for it in differing(then, own) if it in then], objective)
            if trials.passes(files := {name: then[name] for name in names}):
                return record, files
    raise UserError(
        f"Bringing the kept files back would not make {objective.label} pass, so nothing was "
        "changed. Either they are damaged, or the trouble is a file or folder that you have added "
        f"or removed since.\nTo look for it, run: {workspace.command('doctor')}"
    )


def _fewest_files(whole: Files, trials: _Trials) -> Files:
    """`whole` passes, and has its likeliest files first."""
    names = list(whole)
    if len(names) > 1 and trials.passes(first := {names[0]: whole[names[0]]}):
        return first
    code = [[name] for name in names if name.endswith(".py")][:_MOST_TRIALS]
    others = [name for name in names if [name] not in code]
    files = whole
    for group in filter(None, [others, *reversed(code)]):
        fewer = {name: content for name, content in files.items() if name not in group}
        if fewer and trials.passes(fewer):
            files = fewer
    return files


def _fewest_lines(files: Files, trials: _Trials) -> Files:
    """Every objective writes in game.py, so there each later edit stays unless it is in the way."""
    if GAME not in files or GAME not in trials.present.files:
        return files
    merged = keep_edits(
        files[GAME], trials.present.files[GAME], lambda code: trials.passes(files | {GAME: code})
    )
    return files | {GAME: merged}


def keep_edits(then: bytes, now: bytes, is_good: Callable[[bytes], bool]) -> bytes:
    """`then`, with each edit on the way to `now`, from the top down, that leaves it good."""
    old, new = then.splitlines(), now.splitlines()
    pieces = difflib.SequenceMatcher(None, old, new).get_opcodes()
    chosen = [old[start:end] for _, start, end, _, _ in pieces]
    ending = b"\r\n" if b"\r\n" in now else b"\n"
    edits = [(n, new[piece[3] : piece[4]]) for n, piece in enumerate(pieces) if piece[0] != "equal"]
    best = then
    for place, lines in edits[: 2 * _MOST_TRIALS]:
        trial = [*chosen[:place], lines, *chosen[place + 1 :]]
        code = b"".join(line + ending for piece in trial for line in piece)
        if is_good(code):
            chosen, best = trial, code
    return best


def _undone(workspace: Workspace, now: Result, after: Result, files: Files) -> list[Objective]:
    """The objectives that lose work. A slip in the present code may hide how much there is."""
    in_game = wired_in(workspace) if GAME in files else []
    is_hidden = any(check.is_stop for each in now.objectives for check in each.checks)
    undone = []
    for before, own in zip(now.objectives, after.objectives, strict=True):
        is_unwired = any(check.wiring and check.status != "passed" for check in own.checks)
        is_replaced = own.objective.module in files or (own.objective in in_game and is_unwired)
        if not own.passed and (own.score < before.score or (is_replaced and is_hidden)):
            undone.append(own.objective)
    return undone


def _lines_lost(present: Snapshot, game: bytes) -> int:
    old, new = (
        Counter(map(bytes.strip, it.splitlines())) for it in (present.files.get(GAME, b""), game)
    )
    return sum(count for line, count in (old - new).items() if line)


def _warning(undone: list[Objective]) -> list[str]:
    if not undone:
        return []
    stays = all(map(class_schedule().keeps_points, undone))
    return [
        f"This also undid work on {listed([each.label for each in undone])}. Those lines are now "
        "only in the backup, so copy them across." + " Any pass that was kept stays earned." * stays
    ]
