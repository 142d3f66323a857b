"""A catch-up file: the solutions to a few objectives, and nothing of any other.

A whole game.py would give the earlier objectives away, and replace the pupil's own. So the file
has only these objectives' lines of it, each with the starter's comment that marks its place.
"""

import difflib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from jumpstart.course import stages
from jumpstart.course.objectives import GAME, Objective, core_objectives
from jumpstart.errors import UserError
from jumpstart.files.text import decode

FORMAT = 1
_KIND = "jumpstart catch-up"
_MOST_BYTES = 1024**2
_CALL = re.compile(r"[\w.]+\(")


@dataclass(frozen=True)
class Lines:
    """What fills one gap in game.py."""

    comment: str
    """As the starter has it."""
    code: list[str]
    """Indented as in the starter's game.py."""
    replaces: list[str]
    """The gap's placeholders, without their indentation."""
    under: str = ""
    """For a gap inside another's answer: the call in the line that opens its block."""


@dataclass(frozen=True)
class Part:
    objective: Objective
    module: str | None
    """None if its module is game.py."""
    game: list[Lines]


def pack(objectives: Sequence[Objective]) -> str:
    records = [
        {
            "objective": each.key,
            "module": None if each.module == GAME else stages.solution_source(each),
            "game": list(map(asdict, _lines_of(each))),
        }
        for each in core_objectives()
        if each in objectives
    ]
    return json.dumps({"kind": _KIND, "format": FORMAT, "parts": records}, indent=1) + "\n"


def read(path: Path) -> list[Part]:
    """In course order."""
    if not path.is_file():
        raise UserError(
            f"There is no file {path}, so nothing was changed.\n"
            "Save your teacher's catch-up file beside start.py, and check the spelling of its name."
        )
    try:
        with path.open("rb") as file:
            record = json.loads(decode(file.read(_MOST_BYTES))[0].lstrip("\ufeff"))
        if (record["kind"], record["format"]) == (_KIND, FORMAT) and record["parts"]:
            return sorted(map(_part, record["parts"]), key=lambda part: part.objective.number)
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise UserError(
        f"{path} is not a catch-up file for this course, or it is damaged, so nothing was "
        "changed.\nAsk your teacher to send it again."
    )


def wire(game: str, parts: Sequence[Part]) -> str:
    """A game.py with the parts' lines in it. All of the pupil's own lines stay."""
    rows = game.splitlines()
    for lines in (each for part in parts for each in part.game):
        rows = _filled(rows, lines)
    return "".join(f"{row}\n" for row in rows)


def _lines_of(objective: Objective) -> Iterator[Lines]:
    """Its gaps in game.py, from the top."""
    marked = stages.marked_solution(GAME)
    others = [each.key for each in core_objectives() if each != objective]
    starter, answered = (stages.fill(marked, keys).splitlines() for keys in ([], others))
    for gap in stages.gaps(marked, objective.key):
        under = ""
        if gap.comment not in starter:
            above = reversed(answered[: answered.index(gap.comment)])
            opener = next(row for row in above if row.strip() and _depth(row) < _depth(gap.comment))
            under = "".join(_CALL.findall(opener)[:1])
        yield Lines(gap.comment, gap.answer, [row.strip() for row in gap.placeholders], under)


def _part(record: Any) -> Part:
    objective = {each.key: each for each in core_objectives()}[record["objective"]]
    game = [Lines(it["comment"], it["code"], it["replaces"], it["under"]) for it in record["game"]]
    module = None if objective.module == GAME else record["module"]
    texts = [text for it in game for text in (it.comment, it.under, *it.code, *it.replaces)]
    if not all(isinstance(text, str) for text in texts + [module] * (objective.module != GAME)):
        raise TypeError("not text")
    return Part(objective, module, game)


def _filled(rows: list[str], lines: Lines) -> list[str]:
    """The code goes after whatever of it the pupil has typed already, or else into its gap."""
    place = _inside(rows, lines) if lines.under else _gap(rows, lines)
    if place is None:
        return rows
    rows, (number, indent) = list(rows), place
    for row in lines.code:
        if (typed := _find(rows, row, number)) is not None:
            number = typed + 1
        else:
            rows.insert(number, indent + row[_depth(lines.comment) :])
            number += 1
    gone = set(map(_code, lines.replaces))
    return [row for row in rows if _code(row) not in gone]


def _gap(rows: list[str], lines: Lines) -> tuple[int, str] | None:
    """Under the gap's comment or, if that is gone, beside its neighbours in the starter."""
    starter = stages.starter_source(GAME).splitlines()
    if lines.comment not in starter:
        return None
    gap = starter.index(lines.comment)
    matcher = difflib.SequenceMatcher(None, _bare(starter), _bare(rows), autojunk=False)
    twins = {a + n: b + n for a, b, size in matcher.get_matching_blocks() for n in range(size)}
    if gap in twins:
        return twins[gap] + 1, _indent(rows[twins[gap]])
    if gap - 1 in twins and _code(starter[gap - 1]):
        return twins[gap - 1] + 1, _indent(lines.comment)
    following = (twins[n] for n in range(gap, len(starter)) if n in twins and starter[n].strip())
    number = next(following, len(rows))
    while number and not rows[number - 1].strip():
        number -= 1
    return number, _indent(lines.comment)


def _inside(rows: list[str], lines: Lines) -> tuple[int, str] | None:
    """At the end of the block."""
    code = [(number, row) for number, row in enumerate(rows) if _code(row)]
    for place, (_, opener) in enumerate(code, 1):
        if lines.under in _code(opener) and (body := _indented(code[place:], _depth(opener))):
            return body[-1][0] + 1, _indent(body[0][1])
    return None


def _indented(rows: list[tuple[int, str]], depth: int) -> list[tuple[int, str]]:
    return list(takewhile(lambda row: _depth(row[1]) > depth, rows))


def _find(rows: list[str], wanted: str, near: int) -> int | None:
    """Where the same code is, in the function that the row `near` is in."""
    starts = [n for n, row in enumerate(rows) if row.lstrip().startswith(("def ", "class "))]
    first = max((n for n in starts if n < near), default=0)
    last = min((n for n in starts if n >= near), default=len(rows))
    return next((n for n in range(first, last) if _code(rows[n]) == _code(wanted)), None)


def _bare(rows: list[str]) -> list[str]:
    return [row.strip() for row in rows]


def _code(row: str) -> str:
    return "".join(row.partition("#")[0].split())


def _indent(row: str) -> str:
    return row[: _depth(row)]


def _depth(row: str) -> int:
    return len(row) - len(row.lstrip())
