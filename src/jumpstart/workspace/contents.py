"""What a game is: which folders hold one, and which of their files make it up."""

import filecmp
import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import (
    Objective,
    core_objectives,
    every_objective,
    game_objectives,
    read_toml,
    side_quests,
)
from jumpstart.files.folders import STATE, SUBMISSION_BYTES, SUBMISSION_FILES, files_in, folders_in
from jumpstart.workspace.source import read_source

MANIFEST = "submission.json"

_SIGNS = {MANIFEST, STATE[0], paths.GIVEN.name}
_NUMBERED = re.compile(r"(.+?)(?:[-_ ]\d+| ?\(\d+\))*(\.py)(?:\.py|\.txt)?")
_LONGEST_NAME = 255
_EARLIER_GIVENS = Path(__file__).with_name("earlier_givens.toml")


def is_game(names: Iterable[str]) -> bool:
    """Whether a folder is a game, by the names of what is directly in it.

    A stray game.py or player.py is not enough: it may be some other project's.
    """
    return is_whole(names := set(names)) or (has_signs(names) and bool(modules_among(names)))


def is_whole(names: Iterable[str]) -> bool:
    """Whether most of the game's modules are among these files."""
    return len(modules_among(names)) > len(game_objectives()) / 2


def has_signs(names: Iterable[str]) -> bool:
    """Whether something that the course puts beside the modules is among these names."""
    return not _SIGNS.isdisjoint(names)


def modules_among(names: Iterable[str]) -> set[str]:
    return set(filter(None, map(module_named, names)))


def module_named(file_name: str, with_quests: bool = False) -> str | None:
    """The module that a name such as `Game.PY`, `game-2.py` or `game (1).py` stands for."""
    name = file_name.lower()
    match = ".py" in name and len(name) <= _LONGEST_NAME and _NUMBERED.fullmatch(name)
    if not match:
        return None
    modules = (each.module for each in (every_objective() if with_quests else core_objectives()))
    return next((it for it in modules if it.rpartition("/")[2] == match[1] + match[2]), None)


def miscased(folder: Path, module: str) -> str:
    """What to do if the module is there only with other capitals, and otherwise nothing.

    Windows and macOS open Window.py when asked for window.py, but `import` never does.
    """
    path = folder / module
    try:
        names = os.listdir(path.parent)
    except OSError:
        return ""
    found = sorted(name for name in names if name.lower() == path.name.lower())
    if not found or path.name in found:
        return ""
    return f"Rename {found[0]} to {path.name}. To Python, capital letters count in a file's name."


def files_to_grade(folder: Path, objective: Objective) -> dict[str, Path]:
    """The learner's code and extras, under the course's own resources.

    The worker has the course's givens loaded already. Past a submission's limits, the largest
    files that are not code are left out. Folders come last, with a slash, since one may be empty.
    """
    supplied = objective.supplied_files
    others = (f"resources/quests/{each.name}/" for each in side_quests() if each != objective)
    unused = ("given/", "runs/", *others, *(f"{name}/" for name in supplied))
    sizes = {
        name: (not name.endswith(".py"), path.stat().st_size, path)
        for name, path in files_in(folder).items()
        if name not in supplied and not name.startswith(unused)
    }
    files, total = {}, 0
    for name in sorted(sizes, key=sizes.__getitem__)[:SUBMISSION_FILES]:
        _, size, path = sizes[name]
        total += size
        if total <= SUBMISSION_BYTES:
            files[name] = path
    in_the_way = {name[: slash.start()] for name in supplied for slash in re.finditer("/", name)}
    files = {name: path for name, path in files.items() if name not in in_the_way}
    files |= {name: path for name, path in supplied.items() if not name.startswith("given/")}
    folders = (f"{name}/" for name in folders_in(folder)[:SUBMISSION_FILES])
    return files | {name: folder / name for name in folders if not name.startswith(unused)}


def quests_in(folder: Path) -> tuple[Objective, ...]:
    """The side quests that have been added to a workspace."""
    return tuple(each for each in side_quests() if (folder / each.module).parent.is_dir())


def edited_givens(folder: Path) -> list[str]:
    """The givens whose text is not the course's, now or in an earlier release.

    Line endings do not count.
    """
    return [
        name
        for name, path in paths.supplied_files(each.name for each in quests_in(folder)).items()
        if name.startswith("given/")
        and (own := folder / name).is_file()
        and not filecmp.cmp(own, path, shallow=False)
        and read_source(own).text.splitlines() != read_source(path).text.splitlines()
        and supplied_digest(own) not in read_toml(_EARLIER_GIVENS).get(name, ())
    ]


def supplied_digest(path: Path) -> str | None:
    """How a given or a resource is known again. None if it is not there."""
    if not path.is_file():
        return None
    data = path.read_bytes()
    # Git and editors on Windows change the line ends of text.
    if path.suffix in (".py", ".map"):
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()
