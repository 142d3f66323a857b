"""The class edition: the course without the solutions that are still to be earned."""

import os
import posixpath
import re
import shutil
import stat
import time
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from jumpstart.classroom.wheels import Target
from jumpstart.course import paths, stages
from jumpstart.course.objectives import core_objectives, read_toml
from jumpstart.course.stages import keep_marks
from jumpstart.errors import UserError
from jumpstart.files import write_atomically

_DRAFT_ZIP = ".edition.tmp"

# Only what is named here is handed out, so a new folder at the top stays with the instructor.
_FILES = ("start.py", "pyproject.toml", "LICENSE")
_FOLDERS = (paths.OBJECTIVES, paths.STARTER, paths.GRADERS, paths.RESOURCES)
_STUDENTS_PAGES = ("docs/getting-started.md", "docs/learning.md")
_PAGES_WITH_ANSWERS = ("docs/teaching.md",)

_LITTER = (".*", "__pycache__", "*.py[co]", "*~", "#*#", "*.bak", "*.orig", "*.rej", "Thumbs.db")
_LINK = re.compile(r"\]\(([^)#\s]+)")


def write_edition(folder: Path, reveal: int = 0) -> None:
    """Put the class edition, with the first `reveal` solutions, in a new or empty folder."""
    files = edition_files(reveal)
    with building(folder) as draft:
        for name, content in files.items():
            write_atomically(draft / name, content)


def write_handout(
    folder: Path,
    reveal: int = 0,
    targets: Sequence[Target] = (),
    announce: Callable[[Target], object] = str,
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
        write_edition(draft, reveal)
        for target in targets:
            announce(target)
            _add_wheels(draft, target)
        # No folder at the top: Windows and macOS add one, and it can be unpacked over an old copy.
        names = [each.relative_to(draft) for each in sorted(draft.rglob("*")) if each.is_file()]
        files = ((name.as_posix(), (draft / name).read_bytes()) for name in names)
        write_zip(draft / _DRAFT_ZIP, files)
    (folder / _DRAFT_ZIP).replace(archive)
    return archive


def _add_wheels(edition: Path, target: Target) -> None:
    from jumpstart.classroom.wheels import collect_wheels, course_requirements

    collect_wheels(course_requirements(), target, edition / "wheels")


def edition_files(reveal: int = 0) -> dict[str, bytes]:
    """Every file of the edition that holds the first `reveal` solutions, by its name inside it."""
    _require_revealable(reveal)
    _require_blank_starters()
    sources = {name: paths.ROOT / name for name in _FILES}
    sources["README.md"] = Path(__file__).with_name("templates") / "student_readme.md"
    sources |= {f"src/jumpstart/{name}": path for name, path in _walk(paths.PACKAGE)}
    for folder in _FOLDERS:
        sources |= {f"{folder.name}/{name}": path for name, path in _walk(folder)}
    sources |= _students_pages()
    # What an installed copy does without, such as the scripts that draw the art, students do too.
    unused = project_settings()["tool"]["hatch"]["build"]["targets"]["wheel"]["exclude"]
    files = {
        name: path.read_bytes()
        for name, path in sources.items()
        if not any(fnmatchcase(f"{name}/", f"{each.strip('/')}/*") for each in unused)
    }
    return dict(sorted((files | _revealed_solutions(reveal)).items()))


def project_settings() -> dict[str, Any]:
    return read_toml(paths.ROOT / "pyproject.toml")


def _walk(top: Path) -> Iterator[tuple[str, Path]]:
    for parent, folders, names in os.walk(top):
        here = Path(parent)
        # An installed package carries the whole course, solutions and all, at paths.ROOT.
        folders[:] = [each for each in folders if _is_content(each) and here / each != paths.ROOT]
        for name in filter(_is_content, names):
            yield (here / name).relative_to(top).as_posix(), here / name


def _is_content(name: str) -> bool:
    return not any(fnmatchcase(name, pattern) for pattern in _LITTER)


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
        marked = (paths.SOLUTIONS / each.module).read_text(encoding="utf-8")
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
        if not path.is_file() or path.read_text("utf-8", "replace") != blank:
            raise UserError(
                f"{path} is not the blank starter, so it may give an answer away.\n"
                "Copy out any work of yours. Then restore it from a fresh copy of the course, or "
                "with the course's Python run: python -m jumpstart.course.stages"
            )


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """A draft, which becomes `folder` if the block ends well. `folder` must be new or empty."""
    folder = folder.expanduser().resolve()
    require_free(folder)
    draft = folder.with_name(f".{folder.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.mkdir(parents=True)
    except OSError as error:
        raise UserError(
            f"Jumpstart could not make {folder}: {error.strerror}.\n"
            "Choose a place where you can save files, such as Documents."
        ) from None
    try:
        yield draft
        require_free(folder)
        if folder.exists():  # it may be a terminal's working directory, so it has to stay
            for each in list(draft.iterdir()):
                shutil.move(each, folder / each.name)
        else:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(
            f"{folder} is already in use, so nothing was changed.\n"
            f"A release needs a new or empty folder, such as {folder.name}-2."
        )
    # The next release would hand this one out, with whatever it reveals.
    for part in paths.PACKAGE, paths.OBJECTIVES, paths.STARTER, paths.GRADERS, paths.RESOURCES:
        if folder.is_relative_to(part):
            raise UserError(f"{folder} is inside the course's own files. Choose another place.")


def write_zip(
    path: Path, files: Iterable[tuple[str, bytes]], executable: Collection[str] = ()
) -> None:
    """Only one of `files` is in memory at a time. `path` should be in a draft."""
    # The real time, not a fixed one: Python would trust a stale .pyc under a newer release's file.
    now = time.localtime()[:6]
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name, now)
            entry.create_system = 3  # Unix, or the mode is ignored in a zip made on Windows
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            packed = name.endswith((".whl", ".png"))
            archive.writestr(entry, content, zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
