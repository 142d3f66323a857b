"""Packing a workspace into the one zip that a learner hands in."""

from __future__ import annotations

import json
import tempfile
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from jumpstart.course.objectives import core_objectives
from jumpstart.display.keys import can_read_keys
from jumpstart.display.terminal import Terminal
from jumpstart.display.text import counted, listed
from jumpstart.errors import ToolError, UserError
from jumpstart.files.folders import KEPT, SUBMISSION_BYTES, SUBMISSION_FILES, files_in, folders_in
from jumpstart.files.writing import write_zip
from jumpstart.grading.result import Result
from jumpstart.learner.due import left_to_do
from jumpstart.learner.keeping import Sitting
from jumpstart.learner.report import Report
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.contents import MANIFEST
from jumpstart.workspace.snapshot import Snapshot
from jumpstart.workspace.state import LONGEST_NAME, MOST_STUDENTS, student_names

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader

FORMAT = 1
_ROOM_FOR_MANIFEST = 8192


@dataclass(frozen=True)
class Submission:
    path: Path
    names: tuple[str, ...]
    skipped: tuple[str, ...]
    result: Result | None
    """None if the tool failed to grade it, which must not keep anyone from handing in."""
    solved: tuple[str, ...] = ()
    students: tuple[str, ...] = ()


def remember_students(workspace: Workspace, given: Sequence[str] | None) -> None:
    """With no names given, a person at a terminal is asked, but only ever once."""
    if given is None:
        if workspace.read_state().students is not None or not can_read_keys():
            return
        try:
            given = _ask_names()
        except EOFError:
            return
    if len(given) > MOST_STUDENTS or any(len(name) > LONGEST_NAME for name in given):
        raise UserError(
            f"A game can have {MOST_STUDENTS} names on it, each of up to {LONGEST_NAME} letters, "
            "so nothing was packed.\nGive --student once for each person, with just their name."
        )
    with workspace.edit_state() as state:
        state.students = student_names(list(given))


def _ask_names() -> list[str]:
    Terminal().say("Your name goes into the zip, so that your teacher knows whose it is.")
    names = [input("Your full name, as your teacher has it (or just Enter for none): ")]
    if names[0].strip():
        names.append(input("Your partner's full name (or just Enter if you worked alone): "))
    return names


def pack(workspace: Workspace, grader: Grader, out: Path | None = None) -> Submission:
    path = _destination(out or workspace.folder)
    files = {name: source.read_bytes() for name, source in _files_to_pack(workspace).items()}
    folders = _empty_folders(workspace, files)
    result = _grade(workspace, Snapshot(dict(files), frozenset(folders)), grader)
    state = workspace.read_state()
    origins = [(each.objective, each.origin) for each in kept.passes(workspace.folder)]
    skipped = sorted({*state.skipped, *(key for key, origin in origins if origin == "skip")})
    solved = sorted({*state.solved, *(key for key, origin in origins if origin == "solved")})
    manifest = {
        "format": FORMAT,
        "skipped": skipped,
        "solved": solved,
        "score": result and result.core.score,
        "kept_score": result and result.core.kept_score,
        "max_score": sum(each.points for each in core_objectives()),
        "course": version("jumpstart-course"),
        "objectives": {
            each.objective.key: {"score": each.score, "kept_score": each.kept_score}
            for each in (result.objectives if result else ())
        },
    }
    students = tuple(state.students or ())
    if students:
        manifest["students"] = list(students)
    files[MANIFEST] = f"{json.dumps(manifest, indent=2)}\n".encode("ascii")
    passes = {"/".join(KEPT): workspace.folder.joinpath(*KEPT).read_bytes()} if origins else {}
    write_zip(path, (files | passes | {f"{it}/": b"" for it in folders}).items(), dated=True)
    return Submission(path, tuple(files), tuple(skipped), result, tuple(solved), students)


def show(workspace: Workspace, submission: Submission) -> None:
    terminal = Terminal()
    report, result = Report(terminal, workspace), submission.result
    terminal.say(f"Packed {len(submission.names)} files:", style="bold")
    terminal.show(terminal.wrap(_contents(submission.names), lead="  "))
    terminal.say("")
    warnings = [
        f"{each.module} is missing, so it is not in the zip."
        for each in core_objectives()
        if each.module not in submission.names
    ]
    if submission.skipped:
        warnings.append(f"Your teacher will see what you skipped: {', '.join(submission.skipped)}.")
    if submission.solved:
        warnings.append(f"Your teacher will see what came solved: {', '.join(submission.solved)}.")
    if result is None:
        warnings.append("Jumpstart could not work out your score, but the zip is good to hand in.")
    else:
        terminal.show(report.hand_in(result))
        if result.kept_score > result.score:
            terminal.say(
                "Your kept passes are in the zip. They count unless your teacher says not."
            )
        if left := left_to_do(workspace, result):
            check = workspace.command("check", *[left.key] * left.is_quest)
            terminal.say(f"To see what is left to do, run: {check}")
        said = (
            f"{it.place}: {it.message}" for each in result.objectives for it in each.not_in_class
        )
        warnings += [*dict.fromkeys(said), *result.notes]
    terminal.show(report.notes(warnings))
    if submission.students:
        change = workspace.command("submit", "--student", "Your Name")
        terminal.say("", f"Handing in as: {listed(list(submission.students))}", style="bold")
        terminal.say(f"To change that, run: {change}", "For a partner, add a second --student.")
    terminal.say("", "Nothing has been sent yet. Hand in this file:")
    terminal.say(f"  {submission.path}", style="bold cyan")
    terminal.say(f"If you change your game, pack it again. Run: {workspace.command('submit')}")


def _destination(out: Path) -> Path:
    path = out.expanduser().resolve()
    if path.is_dir():
        path /= "submission.zip"
    if path.suffix.lower() != ".zip":
        raise UserError(f"--out takes a folder that exists or a name that ends in .zip, not {out}.")
    if path.exists() and not _is_submission(path):
        raise UserError(
            f"{path} is there already, and `submit` did not make it, so nothing was changed.\n"
            "Rename it, or choose another name with --out."
        )
    return path


def _is_submission(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, ValueError, zipfile.BadZipFile):
        return False


def _files_to_pack(workspace: Workspace) -> dict[str, Path]:
    files = {
        name: path
        for name, path in files_in(workspace.folder).items()
        if name.lower() != MANIFEST and not name.lower().endswith(".zip")
    }
    for name in files:
        if not _fits_in_a_zip(name):
            raise UserError(
                f"A zip cannot hold the name {name!r}, so nothing was packed.\n"
                "Rename that file with plain letters, then try again."
            )
    _require_within_limits({name: path.stat().st_size for name, path in files.items()})
    return files


def _empty_folders(workspace: Workspace, files: dict[str, bytes]) -> list[str]:
    """A game may expect to save in one."""
    filled = {str(folder) for name in files for folder in PurePosixPath(name).parents}
    empty = (name for name in folders_in(workspace.folder) if name not in filled)
    return list(filter(_fits_in_a_zip, empty))[:SUBMISSION_FILES]


def _fits_in_a_zip(name: str) -> bool:
    return "\\" not in name and name.encode("utf-8", "replace").decode("utf-8") == name


def _require_within_limits(sizes: dict[str, int]) -> None:
    fix = "Move what your game does not need out of its folder, then try again."
    if len(sizes) >= SUBMISSION_FILES:
        [(fullest, count)] = Counter(map(_top_folder, sizes)).most_common(1)
        raise UserError(
            f"Your game would pack {len(sizes) + 1:,} files, and the limit is "
            f"{SUBMISSION_FILES:,}, so nothing was packed.\n"
            f"{count:,} of them are in {fullest or 'the top folder'}\n{fix}"
        )
    if (total := sum(sizes.values()) + _ROOM_FOR_MANIFEST) > SUBMISSION_BYTES:
        largest = (f"  {name}  {_megabytes(size)}" for name, size in Counter(sizes).most_common(3))
        raise UserError(
            f"Your game takes up {_megabytes(total)}, and the limit is "
            f"{_megabytes(SUBMISSION_BYTES)}, so nothing was packed. The largest files are:\n"
            + "\n".join([*largest, fix])
        )


def _grade(workspace: Workspace, snapshot: Snapshot, grader: Grader) -> Result | None:
    """The score of the very bytes that go into the zip, whatever is saved meanwhile."""
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as folder:
        snapshot.write(Path(folder))
        now = Sitting(workspace, grader, snapshot, Path(folder))
        try:
            result = now.grade(Workspace(Path(folder)).objectives, prove=True)
        except ToolError:
            return None
    return result.with_note(now.keep(result.passing))


def _contents(names: tuple[str, ...]) -> str:
    folders = Counter(filter(None, map(_top_folder, names)))
    lines = [", ".join(name for name in names if not _top_folder(name))]
    lines += [f"{name} ({counted(count, 'file')})" for name, count in folders.items()]
    return "\n".join(lines)


def _top_folder(name: str) -> str:
    return name[: name.find("/") + 1]


def _megabytes(size: int) -> str:
    return f"{size / 1024**2:,.1f} MB".replace(".0 ", " ")
