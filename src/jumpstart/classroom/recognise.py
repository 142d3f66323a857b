"""Telling which students of two downloads are the same people.

Moodle numbers a student afresh for each assignment, and a folder may be named in another way each
week, so no one name will do. Where two people could be meant, nobody is matched.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from jumpstart.classroom.layouts import BY_NAME
from jumpstart.classroom.names import fold, spellings
from jumpstart.classroom.roster import Student

_PASSING_NUMBERS = ("moodle",)
"""The systems whose number for a student holds for only one assignment."""


@dataclass(frozen=True)
class Identity:
    ids: frozenset[str]
    accounts: frozenset[tuple[str, str]]
    """An LMS, and its lasting number for them."""
    addresses: frozenset[str]
    names: frozenset[str]

    def __or__(self, other: "Identity") -> "Identity":
        return Identity(
            self.ids | other.ids,
            self.accounts | other.accounts,
            self.addresses | other.addresses,
            self.names | other.names,
        )

    def contradicts(self, other: "Identity") -> bool:
        systems = {lms for lms, _ in self.accounts} & {lms for lms, _ in other.accounts}
        if systems:
            return not self.accounts & other.accounts
        return bool(self.addresses and other.addresses and not self.addresses & other.addresses)


_EVIDENCE: tuple[Callable[[Identity], frozenset[object]], ...] = (
    lambda who: who.accounts,
    lambda who: who.addresses,
    lambda who: who.ids,
    lambda who: who.names,
)


def identity(student: Student, lms: str, one_assignment: bool = False) -> Identity:
    known = {fold(each) for each in (student.id, student.name, *student.aliases)}
    lasting = bool(student.lms_id) and (one_assignment or lms not in _PASSING_NUMBERS)
    if not one_assignment:
        known = {each for each in known if not is_anybodys(each)}
    if student.lms_id and not lasting:
        known = {it for it in known if "@" in it or student.lms_id not in re.findall(r"\d+", it)}
    addresses = {each for each in known if re.fullmatch(r"\S+@\S+", each)}
    written = addresses | {each.replace("_", " ") for each in known - addresses}
    # A short number may be no more than a row's.
    names = {it for each in written for it in spellings(each) if not re.fullmatch(r"\d{0,3}", it)}
    return Identity(
        frozenset([student.id] if one_assignment or not is_anybodys(student.id) else []),
        frozenset([(lms, student.lms_id)] if lasting else []),
        frozenset(addresses),
        frozenset(names),
    )


def is_anybodys(name: str) -> bool:
    """Such as "submission (2)", which next week is somebody else's."""
    upload = BY_NAME.read(name)
    return not (upload and upload.name)


def match(earlier: Sequence[Identity], later: Sequence[Identity]) -> dict[int, int]:
    """The place in `earlier` of each in `later` who is there, by the surest evidence first."""
    found: dict[int, int] = {}
    for evidence in _EVIDENCE:
        taken = set(found.values())
        holders = defaultdict(list)
        for old, who in enumerate(earlier):
            for key in evidence(who) if old not in taken else ():
                holders[key].append(old)
        seekers = defaultdict(list)
        for new, who in enumerate(later):
            for key in evidence(who) if new not in found else ():
                seekers[key].append(new)
        pairs = {
            (news[0], holders[key][0])
            for key, news in seekers.items()
            if len(news) == len(holders[key]) == 1
            and not later[news[0]].contradicts(earlier[holders[key][0]])
        }
        news_seen, olds_seen = Counter(new for new, _ in pairs), Counter(old for _, old in pairs)
        found |= {new: old for new, old in pairs if news_seen[new] == olds_seen[old] == 1}
    return found
