"""Which files make up a learner's game."""

import os
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, side_quests
from jumpstart.grading.limits import SUBMISSION_BYTES, SUBMISSION_FILES

_SKIPPED = {"__pycache__", "__macosx", "node_modules", "venv", "site-packages"}


def is_skipped(folder_name: str) -> bool:
    """Caches, virtual environments and hidden folders are no part of a game."""
    return folder_name.startswith(".") or folder_name.lower() in _SKIPPED


def learner_files(folder: Path) -> dict[str, Path]:
    """The files of a workspace by their names inside it, those at the top first."""
    files: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        if "pyvenv.cfg" in names and here != folder:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not is_skipped(name))
        prefix = "" if here == folder else f"{here.relative_to(folder).as_posix()}/"
        files.update({prefix + name: here / name for name in sorted(names) if name[0] != "."})
    return files


def files_to_grade(folder: Path, objective: Objective) -> dict[str, Path]:
    """The learner's code and extras, under the course's own resources.

    The worker has the course's givens loaded already. Past a submission's limits, the largest
    files that are not code are left out.
    """
    supplied = objective.supplied_files
    others = (f"resources/quests/{each.name}/" for each in side_quests() if each != objective)
    unused = ("given/", "runs/", *others)
    sizes = {
        name: (not name.endswith(".py"), path.stat().st_size, path)
        for name, path in learner_files(folder).items()
        if name not in supplied and not name.startswith(unused) and path.is_file()
    }
    files, total = {}, 0
    for name in sorted(sizes, key=sizes.__getitem__)[:SUBMISSION_FILES]:
        _, size, path = sizes[name]
        total += size
        if total <= SUBMISSION_BYTES:
            files[name] = path
    in_the_way = {parent.as_posix() for name in supplied for parent in Path(name).parents}
    files = {name: path for name, path in files.items() if name not in in_the_way}
    return files | {name: path for name, path in supplied.items() if not name.startswith("given/")}


def quests_in(folder: Path) -> tuple[Objective, ...]:
    """The side quests that have been added to a workspace."""
    return tuple(each for each in side_quests() if (folder / each.module).parent.is_dir())


def edited_givens(folder: Path) -> list[str]:
    """The givens whose text differs from the course's. Line endings do not count."""
    return [
        name
        for name, path in paths.supplied_files(each.name for each in quests_in(folder)).items()
        if name.startswith("given/")
        and (folder / name).is_file()
        and _lines(folder / name) != _lines(path)
    ]


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
