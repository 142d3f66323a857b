"""A file that the learner's code asks for in vain: where it is named, and what was meant."""

import ast
import difflib
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from jumpstart.course import paths
from jumpstart.files.folders import files_in
from jumpstart.workspace.source import source_in, sources_in


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def where_named(folder: Path, name: str, calls: Sequence[Place]) -> Place:
    """The line that spells the name out, or else the innermost of the `calls` that asked for it."""
    asking = [source_in(folder, file) for file in dict.fromkeys(it.file for it in calls[::-1])]
    imported = {f"{module}.py" for source in asking for module in source.imports}
    last = PureWindowsPath(name).name  # it knows both kinds of slash
    spelt = [
        Place(source.name, node.lineno)
        for source in (*asking, *(it for it in sources_in(folder) if it.name in imported))
        for node in ast.walk(source.tree)
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and PureWindowsPath(node.value).name == last
    ]
    return next((place for place in spelt if place in calls), spelt[0] if spelt else calls[-1])


def say_missing(folder: Path, name: str, is_path: bool) -> str:
    """`name` is that of a resource or, if `is_path`, a path from the game's folder."""
    there = {*files_in(folder), *paths.supplied_files()}
    resources = {it for it in there if it.startswith("resources/") and "/quests/" not in it}
    choices = sorted(there if is_path else {it.rpartition("/")[2] for it in resources})
    seen = f"There is no {name} in {'your game' if is_path else 'the resources folder'}."
    if not is_path and name in there:
        return f"{seen} It is beside your code, so move it into resources."
    if guess := _nearest(name, choices):
        capitals = " Capital letters count." if guess.lower() == name.lower() else ""
        return f"{seen} Did you mean {guess}?{capitals}"
    return seen


def say_outside(name: str, writes: bool = False, own: str = "") -> str:
    """With the fix. `own` is the game's file to which the path seems to lead."""
    path = PureWindowsPath(name)
    resource = f'resources.get_path("{path.name}")'
    if own:
        short = resource if own.startswith("resources/") and not writes else f'"{own}"'
        return f"This line uses {name}, a path that only your computer has. Write {short} instead."
    seen = f"This line uses {name}, which is outside your game's folder."
    if writes:
        return f'{seen} To save inside the folder, write just "{path.name}".'
    if not path.suffix:
        return f'{seen} Leave it out, or use a path inside the folder, such as "resources".'
    fix = f"Copy the file into resources, and write {resource}."
    if path.suffix.lower() in (".ttf", ".otf", ".ttc"):
        fix += ' Or use the course\'s font: resources.get_path("font.ttf").'
    return f"{seen} {fix}"


def say_backslash(name: str) -> str:
    plain = name.replace("\\", "/")
    return (
        f'The backslash in this path works only on Windows. Write "{plain}", which works anywhere.'
    )


def _nearest(name: str, choices: Sequence[str]) -> str | None:
    """A file of the same kind with much the same name, or of any kind with the very same."""
    wanted = PureWindowsPath(name.lower())

    def likeness(choice: str) -> tuple[float, bool]:
        other = PureWindowsPath(choice.lower())
        same_kind = other.suffix == wanted.suffix
        if other.stem == wanted.stem or other.stem == wanted.name:
            return (0 if other.suffix == ".py" else 1), same_kind
        return same_kind * difflib.SequenceMatcher(None, wanted.stem, other.stem).ratio(), True

    best = max(choices, key=likeness, default=None)
    return best if best and likeness(best)[0] >= 0.6 else None
