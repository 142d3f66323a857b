"""The little that a workspace remembers. Progress itself comes from the code."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jumpstart.display.text import printable
from jumpstart.files.writing import exclusively, rename, write_atomically

FORMAT = 1
MOST_STUDENTS, LONGEST_NAME = 6, 100


@dataclass
class State:
    hints: dict[str, int] = field(default_factory=dict)
    """How many hints have been shown, by objective and step: {"6.2": 1}."""
    skipped: list[str] = field(default_factory=list)
    solved: list[str] = field(default_factory=list)
    """Objectives that came solved, from `new --solved`."""
    shown: list[str] = field(default_factory=list)
    """Objectives whose solution has been read."""
    again: list[str] = field(default_factory=list)
    """Objectives that have been started again, and have not passed since."""
    passed: list[str] = field(default_factory=list)
    """Objectives seen to pass. A slip in game.py fails them all, but does not unearn them."""
    supplied: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each given and resource, as the course supplied it."""
    students: list[str] | None = None
    """Who hands this game in. None until they have been asked."""
    other: dict[str, Any] = field(default_factory=dict)
    """Whatever a later version of the course saved."""

    def to_text(self) -> str:
        known = {name: it for name, it in vars(self).items() if name != "other" and it is not None}
        return json.dumps({"format": FORMAT, **known, **self.other}, indent=2) + "\n"


def student_names(given: object) -> list[str]:
    """The names in a list that anybody may have typed, each tidy and there only once."""
    names: dict[str, str] = {}
    for each in given if isinstance(given, list) else ():
        if isinstance(each, str) and (name := " ".join(printable(each).split())[:LONGEST_NAME]):
            names.setdefault(name.casefold(), name)
    return list(names.values())[:MOST_STUDENTS]


def load(path: Path) -> State:
    """The saved state, or a blank one if it is missing or damaged."""
    try:
        return _parse(path.read_bytes())
    except (OSError, ValueError):
        return State()


def save(path: Path, state: State) -> None:
    """Whatever another terminal has recorded meanwhile about the course's solutions stays."""
    with exclusively(path):
        set_aside_if_damaged(path)
        saved = load(path)
        for name in "skipped", "solved", "shown":
            setattr(state, name, sorted({*getattr(saved, name), *getattr(state, name)}))
        write_atomically(path, state.to_text())


def set_aside_if_damaged(path: Path) -> Path | None:
    """Move a file that cannot be understood out of the way, and return its new name."""
    with suppress(OSError):
        try:
            _parse(path.read_bytes())
        except (ValueError, IsADirectoryError):
            return rename(path, path.with_name(f"{path.stem}-damaged-{os.urandom(3).hex()}.json"))
    return None


def _parse(text: bytes) -> State:
    try:
        data = json.loads(text)
    except RecursionError:
        data = None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise ValueError("not a state file")
    return State(
        hints=_take(data, "hints", dict, int),
        skipped=_take(data, "skipped", list, str),
        solved=_take(data, "solved", list, str),
        shown=_take(data, "shown", list, str),
        again=_take(data, "again", list, str),
        passed=_take(data, "passed", list, str),
        supplied=_take(data, "supplied", dict, str),
        students=student_names(data.pop("students")) if "students" in data else None,
        other=data,
    )


def _take(data: dict[str, Any], name: str, container: type, item: type) -> Any:
    value = data.pop(name, container())
    items = value.values() if isinstance(value, dict) else value
    if type(value) is not container or not all(isinstance(each, item) for each in items):
        raise ValueError(f"{name} is damaged")
    return value
