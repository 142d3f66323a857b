"""Where the course's files are: inside an installed package, or else at the top of a checkout."""

import filecmp
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jumpstart.files.folders import files_in, is_litter

PACKAGE = Path(__file__).resolve().parent.parent
ROOT = PACKAGE / "content" if (PACKAGE / "content").is_dir() else PACKAGE.parent.parent

OBJECTIVES = ROOT / "objectives"
STARTER = ROOT / "starter"
GIVEN = STARTER / "given"
SOLUTIONS = ROOT / "solutions"
GRADERS = ROOT / "graders"
RESOURCES = ROOT / "resources"
MISTAKES = ROOT / "mistakes"

_DRAWING_SCRIPTS = ("resources/art/", "objectives/pictures/")


def supplied_files(quests: Iterable[str] = ()) -> dict[str, Path]:
    """The givens and resources of the game and of these quests, by their names in a workspace."""
    givens, resources = {"given": GIVEN, "given/quests": GIVEN / "quests"}, {"resources": RESOURCES}
    for inner in "toolkit", "workshops":
        resources[f"resources/{inner}"] = RESOURCES / inner
    for name in quests:
        package = f"quests/{name.replace('-', '_')}"
        givens[f"given/{package}"] = GIVEN / package
        for inner in "quests", f"quests/{name}":
            resources[f"resources/{inner}"] = RESOURCES / inner
    return {
        f"{top}/{name}": path
        for folders, suffix in ((givens, ".py"), (resources, ""))
        for top, folder in folders.items()
        for name, path in _listed(folder, tuple(os.listdir(folder) if folder.is_dir() else ()))
        if name.endswith(suffix)
    }


@cache
def _listed(folder: Path, names: tuple[str, ...]) -> list[tuple[str, Path]]:
    """Those of a folder's names that are files, and no litter."""
    paths = ((name, folder / name) for name in sorted(names) if not is_litter(name, False))
    return [(name, path) for name, path in paths if path.is_file()]


def package_files(package: Path | None = None) -> dict[str, Path]:
    """The tool's own files, without the course that an installed copy carries inside it."""
    found = files_in(package or PACKAGE).items()
    return {
        f"src/jumpstart/{name}": path for name, path in found if not name.startswith("content/")
    }


def course_files(root: Path | None = None) -> dict[str, Path]:
    """What every edition holds of the course itself, by name from its top: here, or at `root`."""
    folders = (OBJECTIVES, STARTER, GRADERS, RESOURCES)
    return {
        name: path
        for folder in folders
        for inner, path in files_in(root / folder.name if root else folder).items()
        if not (name := f"{folder.name}/{inner}").startswith(_DRAWING_SCRIPTS)
    }


def other_course(near: Path) -> Path | None:
    """The copy of the course that `near` is in, if that differs from the one in use."""
    copies = (each for each in (near, *near.parents) if _is_course(each))
    root = next(copies, ROOT)
    if root == ROOT:
        return None
    ours = course_files() | package_files() | files_in(SOLUTIONS)
    theirs = (
        course_files(root) | package_files(root / "src/jumpstart") | files_in(root / SOLUTIONS.name)
    )
    same = ours.keys() == theirs.keys() and all(
        filecmp.cmp(path, theirs[name], shallow=False) for name, path in ours.items()
    )
    return None if same else root


def _is_course(folder: Path) -> bool:
    return all(
        os.path.exists(folder / name) for name in ("start.py", OBJECTIVES.name, STARTER.name)
    )
