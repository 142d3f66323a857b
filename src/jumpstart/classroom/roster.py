"""The students of a class, and telling which one a name means."""

import difflib
import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from jumpstart.classroom.names import fold as fold
from jumpstart.classroom.names import spellings, squash
from jumpstart.display.text import counted, listed
from jumpstart.errors import UserError
from jumpstart.files.folders import is_valid_name
from jumpstart.files.tree import Item

Lms = Literal["plain", "canvas", "moodle", "blackboard", "brightspace", "teams"]

_LONGEST_FILE_NAME = 80


Listing = Callable[[], list[Item]]
"""Lists one thing that was handed in, when its turn comes."""


@dataclass(frozen=True)
class Attempt:
    work: list[Listing]
    """All that there would be to grade, had this attempt been the last."""
    name: str = ""
    """What the download calls it."""
    time: datetime | None = None
    """When it was handed in, by the LMS's clock and with no time zone, if the download says."""
    late: bool | None = None
    """Whether the LMS marked it late. None where the download has no such mark."""


@dataclass(eq=False)
class Student:
    id: str
    """What the outputs call them. No two students share one."""
    name: str
    lms_id: str = ""
    attempts: list[Attempt] = field(default_factory=list)
    """Oldest first. Teammates have the same ones."""
    order_known: bool = True
    """False if only the attempts' names, which the student chose, put them in order."""
    upload_name: str = ""
    """What the LMS called their latest upload."""
    marked_late: bool = False
    late_by: timedelta | None = None
    """How late the LMS says that the last attempt was, if it says."""
    aliases: set[str] = field(default_factory=set)
    section: str = ""
    team: str = ""
    """The same for all who handed in together, and empty for one who worked alone."""
    in_group: bool = False
    """The upload bears the name of their team, and not their own."""
    flags: dict[str, str] = field(default_factory=dict)
    """Doubts about whose work this is, in the form of `Mark.flags`."""
    remarks: list[str] = field(default_factory=list)
    """How the work came to be theirs, where that is not plain."""
    claims: Sequence[str] = ()
    """The names that were given to `submit`. Anybody can type any name."""
    nameless: bool = False
    """The download does not say whose work this is."""
    named_by: str = ""
    """The id of the partner on whose word alone they have this work."""

    @property
    def work(self) -> list[Listing]:
        """What there is to grade, when the latest attempt counts."""
        return self.attempts[-1].work if self.attempts else []

    def share(self, work: "Student") -> None:
        """Take another's work, with its lateness, as this student's too."""
        self.attempts, self.order_known = list(work.attempts), work.order_known
        self.marked_late, self.late_by = work.marked_late, work.late_by


class Directory:
    """Finds students by id, or by any name, number or address that only one of them has."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self._by_id = {student.id: student for student in students}
        self._by_alias: defaultdict[str, list[Student]] = defaultdict(list)
        self._by_spelling: defaultdict[str, list[Student]] = defaultdict(list)
        self._by_team: defaultdict[str, list[Student]] = defaultdict(list)
        for student in students:
            if student.in_group:
                self._by_team[squash(student.team)].append(student)
            names = {student.id, student.name, student.lms_id, *student.aliases}
            for alias in set(map(fold, names)) - {""}:
                self._by_alias[alias].append(student)
            for spelling in {each for name in names for each in spellings(name)}:
                self._by_spelling[spelling].append(student)

    def matches(self, name: str) -> list[Student]:
        """Accents, punctuation and the place of the surname count only if they tell two apart."""
        found = self.exactly(name) or self._by_spelling.get(squash(name), [])
        # Canvas writes a name as one word, surname first.
        turned = (it for each in sorted(spellings(name)) for it in self._by_alias.get(each, ()))
        return found or ([] if "@" in name else list(dict.fromkeys(turned)))

    def team(self, name: str) -> list[Student]:
        return self._by_team.get(squash(name), [])

    def exactly(self, name: str) -> list[Student]:
        exact = self._by_id.get(name.strip())
        return [exact] if exact else self._by_alias.get(fold(name), [])

    def find(self, name: str, place: str) -> Student:
        found = self.matches(name)
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(repr(each.id) for each in found[:5])
            raise UserError(f"{place}: {name!r} could be more than one student. Write {choices}.")
        guesses = difflib.get_close_matches(fold(name), self._by_alias, 1)
        guess = f"Did you mean {self._by_alias[guesses[0]][0].id!r}? " if guesses else ""
        raise UserError(
            f"{place}: there is no student {name!r}. {guess}Use the name in grades.csv. "
            "A student who handed nothing in is known only with --gradebook."
        )


def file_names(ids: Iterable[str]) -> dict[str, str]:
    """For each id, a name that is safe and distinct on any disk. Most ids serve as they are."""
    plain = {each: _safe(each) for each in ids}
    uses = Counter(map(fold, plain.values()))
    return {
        each: name if name == each and uses[fold(name)] == 1 else f"{name}~{_fingerprint(each)}"
        for each, name in plain.items()
    }


def named_or_counted(ids: list[str]) -> str:
    return listed(ids) if len(ids) <= 5 else counted(len(ids), "student")


def _safe(name: str) -> str:
    name = re.sub(r"[^\w .,@'()-]", "_", unicodedata.normalize("NFC", name))
    name = name.encode("utf-8")[:_LONGEST_FILE_NAME].decode("utf-8", "ignore").strip(" .")
    return name if is_valid_name(name, "universal") else f"_{name}"


def _fingerprint(name: str) -> str:
    return hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:10]
