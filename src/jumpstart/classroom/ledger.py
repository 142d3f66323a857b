"""What a grading folder knows of its class: every hand-in that it has seen, and the last grades.

So a later download may hold only the latecomers, and the term's table needs no download at all.
"""

import json
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, TypeVar

from jumpstart.classroom.destination import Destination
from jumpstart.classroom.roster import Lms, Student
from jumpstart.errors import UserError
from jumpstart.files import write_atomically

Kind = TypeVar("Kind")

_FILE = "students.json"


@dataclass(frozen=True)
class HandIn:
    """One attempt, as it was unpacked."""

    key: str
    """What its files are kept under. It is empty if there was no game in it."""
    work: str = ""
    """The same for the same code and maps, whenever they were sent."""
    name: str = ""
    source: str = ""
    """The download that it last came in."""
    replaced: bool = False
    """Whether that download now has other work in its place."""
    time: datetime | None = None
    late: bool | None = None
    stamp: datetime | None = None
    """Its time in the instructor's sheet of timestamps."""
    late_by: timedelta | None = None
    remarks: tuple[str, ...] = ()
    problem: str = ""
    """Why it is unreadable."""


@dataclass
class Entry:
    student: Student
    """With no attempts: what they handed in is in `hand_ins`."""
    hand_ins: list[HandIn] = field(default_factory=list)
    """Oldest first."""
    rulings: dict[str, list[str]] = field(default_factory=dict)
    """For the override and the rubric marks: what they said, and the work they were set for."""
    status: str = "missing"
    score: Decimal | None = None
    file_name: str = ""


@dataclass
class Ledger:
    entries: list[Entry] = field(default_factory=list)
    lms: Lms = "plain"
    objectives: list[str] = field(default_factory=list)
    max_score: Decimal = Decimal(0)
    column: str = ""
    """The heading of the gradebook's column that took the grades."""
    asked_column: str = ""
    """What the instructor called that column, if they had to."""
    source: str = ""
    """The last download."""
    due: str = ""
    marks: str = ""
    """The digest of the sheet of marks."""


def read_ledger(out: Destination) -> Ledger | None:
    path = out.private / _FILE
    if not path.is_file():
        return None
    try:
        saved = json.loads(path.read_bytes())
        entries = [_entry(each) for each in saved["entries"]]
        return _made(Ledger, saved, entries=entries, max_score=Decimal(saved["max_score"]))
    except (ValueError, KeyError, TypeError, ArithmeticError) as error:
        raise UserError(
            f"{path} is damaged. Delete it, and grade the whole class into {out.folder} again."
        ) from error


def write_ledger(ledger: Ledger, out: Destination) -> None:
    write_atomically(out.private / _FILE, json.dumps(asdict(ledger), default=_plain))


def _plain(value: object) -> object:
    if isinstance(value, set):
        return sorted(value)
    return value.total_seconds() if isinstance(value, timedelta) else str(value)


def _made(kind: type[Kind], saved: dict[str, Any], **read: Any) -> Kind:
    """Keys that a later release has added are passed over."""
    known = {each.name for each in fields(kind)}  # type: ignore[arg-type]
    return kind(**{key: value for key, value in saved.items() if key in known} | read)


def _entry(saved: dict[str, Any]) -> Entry:
    who = saved["student"]
    return _made(
        Entry,
        saved,
        student=_made(Student, who, aliases=set(who["aliases"]), late_by=_span(who["late_by"])),
        hand_ins=[_hand_in(each) for each in saved["hand_ins"]],
        score=None if saved["score"] is None else Decimal(saved["score"]),
    )


def _hand_in(saved: dict[str, Any]) -> HandIn:
    times = {key: saved[key] and datetime.fromisoformat(saved[key]) for key in ("time", "stamp")}
    late_by = _span(saved["late_by"])
    return _made(HandIn, saved, **times, late_by=late_by, remarks=tuple(saved["remarks"]))


def _span(seconds: float | None) -> timedelta | None:
    return None if seconds is None else timedelta(seconds=seconds)
