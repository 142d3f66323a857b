"""The names that students give to `submit`, and how far they are believed.

A name gives work to somebody who has none, and never takes work from anybody.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress

from jumpstart.classroom.names import could_be_same, squash
from jumpstart.classroom.roster import Directory, Student
from jumpstart.classroom.submission import choose_game
from jumpstart.display.text import listed
from jumpstart.errors import UserError
from jumpstart.files.folders import STATE
from jumpstart.files.tree import Item, Unreadable, descend
from jumpstart.workspace.contents import MANIFEST
from jumpstart.workspace.state import student_names

FLAG = "name-conflict"

_LARGEST_RECORD = 1024**2
_MOST_ZIPS = 50


def read_claims(student: Student) -> list[str]:
    """The names in the game that would be graded. Work that cannot be read has none."""
    found: list[list[str]] = []
    room = _MOST_ZIPS

    def visit(items: list[Item]) -> list[Item]:
        nonlocal room
        found.extend(map(_names_in, filter(_is_record, items)))
        zips = [item for item in items if item.is_zip][:room]
        room -= len(zips)
        return zips

    with suppress(Unreadable, OSError), ExitStack() as stack:
        descend(_items(student), visit, lambda item, problem: None)
        if all(each == found[0] for each in found):
            return found[0] if found else []
        choice = choose_game(_items(student), stack)
        records = {item.parts: item for item in choice.items}
        places = (*choice.folder, MANIFEST), (*choice.folder, *STATE)
        return next((_names_in(records[each]) for each in places if each in records), [])
    return []


def _items(student: Student) -> list[Item]:
    return [item for listing in student.work for item in listing()]


def _is_record(item: Item) -> bool:
    return item.parts[-1] == MANIFEST or item.parts[-2:] == STATE


def _names_in(record: Item) -> list[str]:
    with suppress(Unreadable, ValueError, TypeError, KeyError, RecursionError):
        return student_names(json.loads(record.read(_LARGEST_RECORD))["students"])
    return []


def follow_claims(
    owners: Sequence[Student],
    unmatched: list[str],
    absent: Sequence[Student] | None = None,
    strays: Sequence[Student] = (),
) -> list[Student]:
    """Everyone who has work, once nameless work has found its owner and partners share theirs.

    `absent` is the rest of the gradebook, and `strays` is work that matched nobody in it.
    With no gradebook, a name that nobody has makes a new student.
    """
    if absent is None:
        strays = [each for each in owners if each.nameless and each.claims]
        owners = [each for each in owners if not (each.nameless and each.claims)]
    others = _newcomers(owners, strays) if absent is None else absent
    directory = Directory([*owners, *others])
    left = _place(strays, directory)
    having = [each for each in directory.students if each.attempts]
    _pair(having, directory, unmatched, has_roll=absent is not None)
    return [*owners, *(each for each in others if each.attempts), *left]


def _newcomers(owners: Sequence[Student], strays: Sequence[Student]) -> list[Student]:
    known, made = Directory(owners), dict[str, Student]()
    names = [name for each in strays for name in each.claims]
    for owner in owners:
        if own := _own_claim(owner, known):
            names += [name for name in owner.claims if name != own]
    for name in names:
        if not known.matches(name):
            made.setdefault(squash(name), Student(name, name))
    return list(made.values())


def _own_claim(owner: Student, directory: Directory) -> str | None:
    """Which of the names in their work is their own, if any is."""
    own = [name for name in owner.claims if owner in directory.matches(name)] or [
        name
        for name in owner.claims
        if not directory.matches(name)
        and any(could_be_same(name, each) for each in (owner.name, *owner.aliases))
    ]
    return own[0] if own else None


def _place(strays: Sequence[Student], directory: Directory) -> list[Student]:
    """Give each stray to the first student that it names. Returns those that stay stray."""
    wanted, left, doubts = defaultdict(list), [], []
    for stray in strays:
        found = directory.matches(stray.claims[0]) if stray.claims else []
        if len(found) > 1:
            choices = " or ".join(repr(each.id) for each in found)
            doubts.append(f"{stray.id} names {stray.claims[0]!r}, who could be {choices}.")
        elif found and not found[0].attempts:
            wanted[found[0]].append(stray)
        else:
            left.append(stray)
            if stray.claims:
                why = "has other work, which counts" if found else "is not in the gradebook"
                _flag(stray, f"It names {stray.claims[0]}, who {why}.")
    for student, (work, *rivals) in wanted.items():
        if rivals and len({_fingerprint(each) for each in (work, *rivals)}) > 1:
            files = listed([each.id for each in (work, *rivals)])
            doubts.append(f"{files} differ, and each names {student.name}.")
        student.share(work)
        student.claims = work.claims
        if not work.nameless:
            student.remarks.append(f"Graded on {work.id}, which has their name in it.")
    if doubts:
        raise ask_whose(doubts)
    return left


def ask_whose(doubts: Iterable[str]) -> UserError:
    return UserError(
        "\n  ".join(["It is not clear whose work is what, so nothing was graded.", *doubts])
        + "\nUnzip the download. Remove work that does not count, and rename the rest with its "
        "owner's login or full name. Or add a last column, headed Folder, to a copy of the "
        "gradebook, and put the name of each such piece of work in its owner's row."
    )


def _fingerprint(student: Student) -> object:
    with suppress(Unreadable, OSError):
        files = ((item.parts[1:], item.read(item.size)) for item in _items(student))
        return frozenset((parts, hashlib.sha256(data).digest()) for parts, data in files)
    return student


def _pair(
    having: list[Student], directory: Directory, unmatched: list[str], has_roll: bool
) -> None:
    partners = {each: _partners(each, directory, has_roll) for each in having}
    offers = defaultdict(list)
    for owner, named in partners.items():
        for partner in named:
            if not partner.attempts:
                offers[partner].append(owner)
            elif owner in partners[partner]:
                _team_up(owner, partner)
            else:
                _flag(owner, f"It also names {partner.name}, whose own work counts for them.")
                _flag(partner, f"The work of {owner.name} names them too. Their own counts.")
    for partner, (owner, *rivals) in offers.items():
        if any(not owner.team or each.team != owner.team for each in rivals):
            who = listed([each.name for each in (owner, *rivals)])
            _flag(partner, f"{who} each name them as a partner, so they have no grade.")
            unmatched.append(f"{partner.id} is named by {who}. Give their grade as an override.")
            continue
        partner.share(owner)
        partner.named_by = owner.id
        partner.remarks.append(f"Graded on the work of {owner.name}, which names them too.")
        _team_up(owner, partner)


def _partners(owner: Student, directory: Directory, has_roll: bool) -> list[Student]:
    """Work that does not name its own sender is a copy or a slip, and makes no team."""
    own, partners = _own_claim(owner, directory), []
    named = {name: directory.matches(name) for name in owner.claims if name != own}
    if own is None:
        # With blind marking, or only a login to go by, one unknown name is likely to be theirs.
        is_named = bool(owner.lms_id) and squash(owner.name) not in ("anon", "participant")
        comparable = not owner.nameless if has_roll else is_named
        if any(named.values()) or (comparable and named):
            _flag(owner, f"It names {listed(list(named))}, but came from {owner.name}.")
        elif len(named) > 1:
            _flag(owner, f"It has {len(named)} names on it, but the partner cannot be found.")
        return []
    for name, found in named.items():
        if len(found) != 1:
            why = "could be more than one student" if found else "is not in the gradebook"
            _flag(owner, f"It also names {name}, who {why}.")
        elif found[0] is not owner and found[0] not in partners:
            partners += found
    return partners


def keep_own_work(student: Student, before: Student) -> None:
    """For one whom an earlier download gave work: a newcomer's word does not replace it."""
    if student.named_by and student.named_by not in (before.named_by, before.team):
        _flag(student, f"The work of {student.named_by} names them too. Their earlier work counts.")
        student.share(Student("", ""))
        student.named_by, student.team, student.remarks = "", "", []


def _team_up(one: Student, other: Student) -> None:
    one.team = other.team = one.team or other.team or one.id


def _flag(student: Student, seen: str) -> None:
    student.flags[FLAG] = f"{student.flags.get(FLAG, '')} {seen}".strip()
