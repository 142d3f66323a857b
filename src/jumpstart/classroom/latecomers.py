"""Joining one download to the class that its grading folder already knows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from jumpstart.classroom.claims import keep_own_work
from jumpstart.classroom.ledger import Entry, Ledger
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.recognise import identity, match
from jumpstart.classroom.roster import Directory, Lms, Student
from jumpstart.classroom.term import TermRow


def rejoin(
    students: Sequence[Student], came_from: Lms, ledger: Ledger, has_roll: bool
) -> dict[Student, Entry]:
    """The whole class, with what is known of each. A gradebook is a roll of who is still in it."""
    lms = ledger.lms if came_from == "plain" else came_from
    ids = {each.id for each in students}
    # A group gives way to its members, once a gradebook says who they are.
    groups = {each.upload_name for each in students if each.in_group and each.upload_name}
    entries = [
        each
        for each in ledger.entries
        if each.student.id in ids or each.student.in_group or each.student.upload_name not in groups
    ]
    known = match(
        [identity(each.student, ledger.lms, one_assignment=True) for each in entries],
        [identity(each, lms, one_assignment=True) for each in students],
    )
    whole: dict[Student, Entry] = {}
    for number, student in enumerate(students):
        whole[student] = entries[known[number]] if number in known else Entry(student)
        if number in known:
            if whole[student].hand_ins:
                keep_own_work(student, whole[student].student)
            _resume(student, whole[student].student, ids, came_from != lms, has_roll)
    taken = set(known.values())
    for number, entry in enumerate(entries):
        if number not in taken and (entry.hand_ins or not has_roll):
            whole[_joining(entry.student, ids)] = entry
    return whole


def _resume(student: Student, was: Student, ids: set[str], by_hand: bool, has_roll: bool) -> None:
    """Fill in what this download does not say. `by_hand` is for work that bypassed the LMS."""
    student.aliases |= {was.id, student.id} if was.id != student.id else set()
    if student.attempts and not by_hand:
        return
    if was.id not in ids:
        ids.add(was.id)
        student.id = was.id
    student.lms_id = was.lms_id or student.lms_id
    student.upload_name, student.section = was.upload_name, student.section or was.section
    if not has_roll:
        student.name, student.aliases = was.name, student.aliases | was.aliases
    if not student.attempts:
        student.team, student.flags = was.team, was.flags | student.flags
        student.named_by, student.in_group = was.named_by, was.in_group
        student.remarks = list(was.remarks)
        student.marked_late |= was.marked_late


def _joining(student: Student, ids: set[str]) -> Student:
    while student.id in ids:
        student = replace(student, id=f"{student.id} (earlier)")
    ids.add(student.id)
    return student


def absentees(
    names: Iterable[str], present: Sequence[Student], term: Sequence[TermRow]
) -> list[Student]:
    """Those whom the instructor names, and whom only the term's other assignments know."""
    others = [
        Student(
            row.id, row.name, aliases={it for each in row.entries.values() for it in _names(each)}
        )
        for row in term
    ]
    here, elsewhere = Directory(present), Directory(others)
    known = match([row.identity for row in term], [identity(each, "") for each in present])
    same = {others[old]: present[new] for new, old in known.items()}
    absent: dict[Student, None] = {}
    for name in names:
        if not here.matches(name) and len(found := elsewhere.matches(name)) == 1:
            if found[0] in same:
                same[found[0]].aliases.add(name)
            else:
                absent[found[0]] = None
    ids = {each.id for each in present}
    return [_joining(student, ids) for student in absent]


def _names(entry: Entry) -> set[str]:
    return {entry.student.id, entry.student.name, *entry.student.aliases}


def misfiled(marks: Sequence[Mark], earlier: Mapping[Student, Entry], source: str) -> list[Mark]:
    """Those whose file has been renamed. They have left a download that still holds most of its
    class, and the very same work has come into it as somebody else's."""
    old = [it for it in marks if any(h.source == source for h in earlier[it.student].hand_ins)]
    gone = [mark for mark in old if not mark.student.attempts and mark.hand_ins]
    if 2 * len(gone) > len(old):
        return []
    arrived = set()
    for mark in marks:
        had = {each.key for each in earlier[mark.student].hand_ins}
        arrived |= {each.key for each in mark.hand_ins} - had - {""}
    return [mark for mark in gone if mark.hand_ins[-1].key in arrived]
