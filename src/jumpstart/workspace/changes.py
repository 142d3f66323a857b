"""How a game differs from an earlier copy of itself, in a few lines."""

import difflib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from jumpstart.course.objectives import GAME, Objective, every_objective
from jumpstart.files.text import decode_source

_MOST_FILES = 8
_MOST_LINES = 40
_LONGEST_LINE = 300
_LINES_COMPARED = 3000


class Line(NamedTuple):
    sign: str
    """+ for one that is new, - for one that has gone."""
    number: int
    """In the file as it is now. For a line that has gone, where it would be."""
    code: str


@dataclass(frozen=True)
class Change:
    file: str
    how: str
    """changed, new or gone."""
    lines: tuple[Line, ...] = ()
    """The first few, and only of code that has changed."""
    more: int = 0


def differing(then: Mapping[str, bytes], now: Mapping[str, bytes]) -> list[str]:
    """The files' names. In code, line ends and a byte order mark make no difference."""

    def is_same(name: str) -> bool:
        old, new = then.get(name), now.get(name)
        if old == new or old is None or new is None:
            return old == new
        return name.endswith(".py") and _plain(old) == _plain(new)

    return sorted(name for name in {*then, *now} if not is_same(name))


def _plain(code: bytes) -> bytes:
    return code.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def by_likelihood(names: list[str], objective: Objective) -> list[str]:
    """Those that are most likely to bear on the objective come first."""
    later = {each.module for each in every_objective() if each.number > objective.number}
    return sorted(
        names, key=lambda it: (it != objective.module, it != GAME, it in later, it[-3:] != ".py")
    )


def changes(
    then: Mapping[str, bytes], now: Mapping[str, bytes], objective: Objective
) -> tuple[Change, ...]:
    """Between two sets of the learner's own files."""
    names = by_likelihood(differing(then, now), objective)[:_MOST_FILES]
    supplied = objective.supplied_files
    return tuple(
        Change(name, "changed") if name in supplied else _change(name, then, now) for name in names
    )


def _change(name: str, then: Mapping[str, bytes], now: Mapping[str, bytes]) -> Change:
    if name not in then or name not in now:
        return Change(name, "new" if name in now else "gone")
    lines = list(_lines(then[name], now[name])) if name.endswith(".py") else []
    return Change(name, "changed", tuple(lines[:_MOST_LINES]), len(lines[_MOST_LINES:]))


def _lines(then: bytes, now: bytes) -> Iterator[Line]:
    old, new = (decode_source(it).split("\n")[:_LINES_COMPARED] for it in (then, now))
    for kind, start, end, first, last in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            gone = (Line("-", first + 1, code[:_LONGEST_LINE]) for code in old[start:end])
            added = (Line("+", n + 1, new[n][:_LONGEST_LINE]) for n in range(first, last))
            yield from (line for line in (*gone, *added) if line.code.strip())
