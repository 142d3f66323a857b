"""The class edition: the course without the solutions that are still to be earned."""

import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from jumpstart.classroom.release import wheels
from jumpstart.classroom.release.wheels import Target
from jumpstart.course import catch_up, paths, stages
from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.course.schedule import FILE as SCHEDULE_FILE
from jumpstart.course.schedule import NO_SCHEDULE, Schedule
from jumpstart.course.stages import keep_marks
from jumpstart.errors import UserError
from jumpstart.files.folders import files_in
from jumpstart.files.writing import (
    drafting_folder,
    require_free,
    write_atomically,
    write_files,
    write_zip,
)
from jumpstart.workspace.source import read_source

# Only what is named here is handed out, so a new folder at the top stays with the instructor.
_FILES = ("start.py", "pyproject.toml", "LICENSE")
_LAUNCHERS = {"start-windows.bat": b"\r\n", "start-mac.command": b"\n"}
"""With the line ends that each needs, whatever git or an editor has done to this copy."""
_EXECUTABLE = "start-mac.command"
_OWN_FILES = {
    "README.md": "student_readme.md",
    ".gitignore": "gitignore",
    ".github/workflows/check.yml": "workflow.yml",
}
_STUDENTS_PAGES = ("docs/getting-started.md", "docs/learning.md")
_PAGES_WITH_ANSWERS = ("docs/teaching.md",)

_LINK = re.compile(r"\]\(([^)#\s]+)")


def write_edition(folder: Path, reveal: int = 0, schedule: Schedule = NO_SCHEDULE) -> None:
    """Put the class edition, with the first `reveal` solutions, in a new or empty folder."""
    files = edition_files(reveal, schedule)
    with building(folder) as draft:
        write_files(draft, files)
        (draft / _EXECUTABLE).chmod(0o755)


def write_handout(
    folder: Path,
    reveal: int = 0,
    targets: Sequence[Target] = (),
    announce: Callable[[Target], object] = str,
    schedule: Schedule = NO_SCHEDULE,
    extras: Mapping[str, bytes] | None = None,
) -> Path:
    """The edition, with wheels for `targets`. Returns the zip of it, which is beside the folder."""
    folder = folder.expanduser().resolve()
    require_free(folder)
    archive = folder.with_name(f"{folder.name}.zip")
    if archive.exists():
        raise UserError(
            f"{archive} is there already, so nothing was changed.\n"
            f"Move it away, or choose another name, such as {folder.name}-2."
        )
    with building(folder) as draft:
        write_edition(draft, reveal, schedule)
        write_files(draft, extras or {})
        for target in targets:
            announce(target)
            wheels.collect_wheels(wheels.course_requirements(), target, draft / "wheels")
        # No folder at the top: Windows and macOS add one, and it can be unpacked over an old copy.
        files = files_in(draft) | {name: draft / name for name in _OWN_FILES}
        contents = ((name, path.read_bytes()) for name, path in sorted(files.items()))
        write_zip(archive, contents, [_EXECUTABLE], dated=True)
    return archive


def write_catch_up(path: Path, objectives: Sequence[Objective]) -> Path:
    """A new file with just these objectives' solutions. Returns its path, which ends in .json."""
    path = path.expanduser().resolve()
    if path.is_dir():
        path /= "-".join(["catch-up", *(each.key for each in objectives)])
    if path.suffix.lower() != ".json":
        path = path.with_name(f"{path.name}.json")
    if quest := next((each for each in objectives if each.is_quest), None):
        raise UserError(
            f"Nothing builds on {quest.name}, so it needs no catching up. Leave it out."
        )
    _require_revealable(max(each.number for each in objectives))
    _require_outside_course(path)
    if path.exists():
        raise UserError(f"{path} is there already, so nothing was changed. Choose another name.")
    write_atomically(path, catch_up.pack(objectives))
    return path


def edition_files(reveal: int = 0, schedule: Schedule = NO_SCHEDULE) -> dict[str, bytes]:
    """Every file of the edition that holds the first `reveal` solutions, by its name inside it."""
    _require_revealable(reveal)
    _require_blank_starters()
    sources = {name: paths.ROOT / name for name in _FILES}
    sources |= {name: Path(__file__).with_name(own) for name, own in _OWN_FILES.items()}
    sources |= paths.package_files() | paths.course_files() | _students_pages()
    files = {name: path.read_bytes() for name, path in sources.items()}
    for name, end in _LAUNCHERS.items():
        files[name] = end.join([*(paths.ROOT / name).read_bytes().splitlines(), b""])
    if schedule.assignments:
        files[SCHEDULE_FILE] = schedule.to_text().encode("ascii")
    return dict(sorted((files | _revealed_solutions(reveal)).items()))


def _students_pages() -> dict[str, Path]:
    """The learner's manual, with every page and picture under docs/ that its links lead to."""
    found: dict[str, Path] = {}
    waiting = list(_STUDENTS_PAGES)
    while waiting:
        name = waiting.pop()
        path = paths.ROOT / name
        if name in found or name in _PAGES_WITH_ANSWERS or not name.startswith("docs/"):
            continue
        if path.is_file():
            found[name] = path
            text = path.read_text(encoding="utf-8") if path.suffix == ".md" else ""
            links = (posixpath.join(posixpath.dirname(name), to) for to in _LINK.findall(text))
            waiting += map(posixpath.normpath, links)
    return found


def _revealed_solutions(reveal: int) -> dict[str, bytes]:
    revealed = core_objectives()[:reveal]
    keys = [each.key for each in revealed]
    files = {}
    for each in revealed:
        marked = stages.marked_solution(each.module)
        files[f"solutions/{each.module}"] = keep_marks(marked, keys).encode("utf-8")
    return files


def _require_revealable(reveal: int) -> None:
    most = len(core_objectives())
    if not 0 <= reveal <= most:
        raise UserError(f"--reveal takes a number from 0 to {most}, not {reveal}.")
    for each in core_objectives()[:reveal]:
        if not stages.has_solution(each):
            raise UserError(
                f"This copy of the course does not hold the solution to {each.label}, "
                "so it cannot reveal it. Make the release from the full edition."
            )


def _require_blank_starters() -> None:
    """Someone who tried the course in starter/ by mistake must not hand out their answers."""
    for name, blank in stages.generate_starters().items():
        path = paths.STARTER / name
        if read_source(path).text != blank:
            raise UserError(
                f"{path} is not the blank starter, so it may give an answer away.\n"
                "Copy out any work of yours. Then restore it from a fresh copy of the course, or "
                "with the course's Python run: python -m jumpstart.course.stages"
            )


def building(folder: Path) -> AbstractContextManager[Path]:
    """A draft, which becomes `folder` if the block ends well. `folder` must be new or empty."""
    folder = folder.expanduser().resolve()
    require_free(folder)
    _require_outside_course(folder)
    return drafting_folder(folder)


def _require_outside_course(path: Path) -> None:
    """The next release would hand this one out, with whatever it reveals."""
    for part in paths.PACKAGE, paths.OBJECTIVES, paths.STARTER, paths.GRADERS, paths.RESOURCES:
        if path.is_relative_to(part):
            raise UserError(f"{path} is inside the course's own files. Choose another place.")
