"""The catalogue of known mistakes: small wrong edits of the game, and the advice for each.

docs/feedback.md describes the files in mistakes/.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, find_objective, read_toml
from jumpstart.errors import ToolError
from jumpstart.files import write_atomically
from jumpstart.files.text import decode_source

_SPECIAL_HEADERS = {"warning": None, "no-advice": ""}


@dataclass(frozen=True)
class Edit:
    file: str
    old: str | None
    """Text that the file holds exactly once. None stands for the whole file."""
    new: str


@dataclass(frozen=True)
class Mistake:
    name: str
    """Such as "06_physics/no-gravity", or "06_physics/no-gravity-2" for another way to make it."""
    objective: Objective
    advice: str | None
    """The entry of advice.toml that it must get. With None, it gets a warning and costs nothing.

    If it is empty, what was seen and the trace are all that is said.
    """
    edits: tuple[Edit, ...]
    encoding: str = "utf-8"

    def fits(self, folder: Path) -> bool:
        """Whether the game in `folder` has the text to change. Most fit later stages too."""
        return _edited(folder, self.edits) is not None

    def apply(self, folder: Path) -> None:
        apply_edits(folder, self.edits, self.encoding)


@cache
def known_mistakes() -> tuple[Mistake, ...]:
    """The whole catalogue. A class edition has none, because the edits quote the solutions."""
    return tuple(each for path in sorted(paths.MISTAKES.rglob("*.toml")) for each in _read(path))


def read_edits(entry: Mapping[str, Any], file: str) -> tuple[Edit, ...]:
    """An entry's own `old` and `new`, then those under `also`. Each is in `file` by default."""
    return tuple(
        Edit(each.get("file", file), each.get("old"), each["new"])
        for each in (entry, *entry.get("also", ()))
    )


def apply_edits(folder: Path, edits: Iterable[Edit], encoding: str = "utf-8") -> None:
    """Make all of the edits, or none."""
    sources = _edited(folder, edits)
    if sources is None:
        raise ToolError(f"These edits do not fit the game in {folder}: {edits}")
    for name, source in sources.items():
        write_atomically(folder / name, source.encode(encoding))


def _edited(folder: Path, edits: Iterable[Edit]) -> dict[str, str] | None:
    sources: dict[str, str] = {}
    for edit in edits:
        path = folder / edit.file
        if edit.old is None:
            sources[edit.file] = edit.new
            continue
        if edit.file not in sources and path.is_file():
            sources[edit.file] = decode_source(path.read_bytes())
        if sources.get(edit.file, "").count(edit.old) != 1:
            return None
        sources[edit.file] = sources[edit.file].replace(edit.old, edit.new)
    return sources


def _read(path: Path) -> Iterable[Mistake]:
    for advice, entries in read_toml(path).items():
        for number, entry in enumerate(entries, 1):
            objective = find_objective(entry.get("objective", path.stem.lstrip("0123456789_")))
            yield Mistake(
                name=f"{path.stem}/{advice}" + (f"-{number}" if number > 1 else ""),
                objective=objective,
                advice=_SPECIAL_HEADERS.get(advice, advice),
                edits=read_edits(entry, objective.module),
                encoding=entry.get("encoding", "utf-8"),
            )
