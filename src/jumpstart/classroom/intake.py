"""The students in a download, each with the attempts that they made at one assignment."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path

from jumpstart.classroom.claims import follow_claims, read_claims
from jumpstart.classroom.download import (
    Entry,
    OnDisk,
    Placed,
    descend,
    holds_work,
    is_container,
    is_one_students,
    look_inside,
    names_an_attempt,
    whole_term,
)
from jumpstart.classroom.layouts import BY_NAME, Clues, Layout, Upload, recognise
from jumpstart.classroom.names import mentions, squash, titles_for, words
from jumpstart.classroom.roster import Attempt, Listing, Lms, Student
from jumpstart.classroom.submission import in_order, is_spare, rank_by_name
from jumpstart.errors import UserError
from jumpstart.files.folders import Parts
from jumpstart.files.text import decode
from jumpstart.files.tree import Item, Unreadable
from jumpstart.workspace.contents import is_whole, modules_among


@dataclass
class Intake:
    lms: Lms
    students: list[Student]
    unmatched: list[str]
    assignment: str = ""
    """What the download calls it, if it does."""
    reread: Callable[[Mapping[str, str]], "Intake"] | None = field(default=None, repr=False)
    """The work as the download alone has it, given a gradebook's names by the LMS's number."""


@dataclass(frozen=True, eq=False)
class Sent:
    where: Parts
    entry: Entry
    upload: Upload


class NoSubmissions(UserError):
    """What was named as a class holds nobody's work."""


class OneGame(UserError):
    """What was named as a class is one student's work."""


def take_in(
    source: Path, stack: ExitStack, ignore: Callable[[Path], bool], assignment: str | None = None
) -> Intake:
    """Find the students. Their work can be read until `stack` closes.

    Of a download that holds several assignments, `assignment` names the one to take.
    """
    if not source.exists():
        raise UserError(f"There is no {source}. Name the LMS's zip, or a folder of submissions.")
    try:
        top = look_inside(OnDisk(source), stack)
    except Unreadable as problem:
        raise UserError(f"{problem} Download it again, or name a folder.") from problem
    top = [each for each in top if not (isinstance(each, OnDisk) and ignore(each.path))]
    if is_one_students(top):
        raise OneGame(
            f"{source} is one game, not a class. Put it in a folder, and name that folder."
        )
    layout, placed = whole_term(source.resolve().name, top, stack) or (None, [])
    placed = placed or list(descend((), top, stack, assignment))
    claims: dict[tuple[str, str], Sequence[str]] = {}

    def read(roll: Mapping[str, str]) -> Intake:
        intake = _sort_out(placed, layout, roll, assignment)
        for student in intake.students:
            if (key := (student.id, student.upload_name)) not in claims:
                claims[key] = read_claims(student)
            student.claims = claims[key]
        return intake

    intake = read({})
    if not intake.students:
        raise NoSubmissions(
            f"There are no submissions in {source}. It should hold a folder or a zip for each "
            "student, or be a download from your LMS."
        )
    intake.students, intake.reread = follow_claims(intake.students, intake.unmatched), read
    return intake


def _sort_out(
    placed: list[Placed], layout: Layout | None, roll: Mapping[str, str], assignment: str | None
) -> Intake:
    names = [_path(where, entry) if layout else entry.name for where, entry in placed]
    if layout:
        uploads = {name: upload for name in names if (upload := layout.read(name))}
    else:
        entries = {entry.name: entry for _, entry in placed}
        layout, uploads = recognise(names, Clues(roll, lambda name: _first_line(entries[name])))
        if len(uploads) < sum(is_container(it) and it.name not in uploads for _, it in placed):
            layout = BY_NAME
    if layout is BY_NAME:
        return _by_name(placed, assignment)
    sent, unmatched = [], []
    for name, (where, entry) in zip(names, placed, strict=True):
        if name in uploads:
            sent.append(Sent(where, entry, uploads[name]))
        elif entry.name != "index.html":
            unmatched.append(f"{_path(where, entry)} is not named as {layout.title} names work.")
    sent = _one_assignment(sent, layout, assignment)
    by_user = defaultdict(list)
    for each in sent:
        by_user[each.upload.user or each.upload.name].append(each)
    students = [_student(each, layout) for each in by_user.values()]
    return Intake(layout.lms, students, unmatched, sent[0].upload.assignment if sent else "")


def _first_line(entry: Entry) -> str:
    with suppress(Unreadable, IndexError):
        return decode(entry.items()[0].read(1000).partition(b"\n")[0])[0]
    return ""


def _one_assignment(sent: list[Sent], layout: Layout, wanted: str | None) -> list[Sent]:
    """Assignments differ in the LMS's name for them, or in the folder that they were put in."""
    by_title, by_folder = defaultdict(list), defaultdict(list)
    for each in sent:
        by_title[each.upload.assignment].append(each)
        by_folder["" if layout.top else _folder(each.where)].append(each)
    if len(by_folder) > 1:
        if wanted and len(named := titles_for(wanted, by_folder)) == 1:
            return _one_assignment(by_folder[named[0]], layout, wanted)
        classes = ({it.upload.name for it in each} for each in by_folder.values())
        if _overlap(classes) and not all(map(_is_another_download, by_folder)):
            raise _which_assignment(by_folder, wanted)
    if len(by_title) <= 1 and not (layout.top and wanted and sent):
        return sent
    if not wanted or len(named := titles_for(wanted, by_title)) != 1:
        raise _which_assignment(by_title, wanted)
    return by_title[named[0]]


def _folder(where: Parts) -> str:
    return "/".join(name.removesuffix(".zip") for name in where)


def _overlap(classes: Iterable[set[str]]) -> bool:
    """Whether these are one class several times over, and not its sections or its latecomers."""
    seen = Counter(student for each in classes for student in each)
    return 2 * sum(count > 1 for count in seen.values()) >= len(seen)


def _is_another_download(folder: str) -> bool:
    return bool(re.search(r"(?i)(^|/)(submissions|late)[^/]*$", folder))


def _which_assignment(titles: Iterable[str], wanted: str | None) -> UserError:
    problem = f"is {wanted!r}" if wanted else "should be graded"
    choices = ", ".join(f'"{title}"' for title in sorted(titles, key=in_order))
    return UserError(
        f"Which assignment in the download {problem}? Give --assignment one of: {choices}."
    )


def _student(sent: list[Sent], layout: Layout) -> Student:
    first = sent[0].upload
    id_ = layout.id.format(name=first.name, user=first.user) if first.user else first.name
    # Brightspace may put a student's number or a group's name before the student's own.
    *before, name = first.name.split(" - ") if layout.lms == "brightspace" else [first.name]
    student = Student(id_, name, first.user, aliases=set(before))
    if len({each.upload.time for each in sent}) > 1 and not all(it.upload.moment for it in sent):
        raise UserError(
            f"The dates of {id_}'s attempts cannot be read, such as {first.time!r}. Download the "
            "work with your LMS set to English, or remove the attempts that do not count."
        )

    def order(each: Sent) -> tuple[datetime, int]:
        return each.upload.moment or datetime.min, each.upload.number

    modules: set[str] = set()
    for rank, (_, group) in enumerate(groupby(sorted(sent, key=order), order), 1):
        together = list(group)
        last = together[-1]
        number = rank if last.upload.time or layout.top else last.upload.number
        work: list[Listing] = [partial(_as_uploaded, each, number) for each in together]
        work[:0] = student.work
        late = last.upload.late if layout.marks_late else None
        name = last.upload.time or last.upload.file or last.entry.name
        attempt = Attempt(work, name, last.upload.moment, late)
        loose = modules_among(each.upload.file for each in together)
        if student.attempts and not any(holds_work(each.entry) for each in together) and not loose:
            # A note or a picture that was sent afterwards makes no game late.
            attempt = replace(student.attempts.pop(), work=work)
        elif layout.marks_late and student.attempts and loose and not loose & modules:
            student.attempts.pop()  # each file of one attempt has a number of its own
            loose |= modules
        student.attempts.append(attempt)
        student.upload_name, student.marked_late, modules = last.entry.name, bool(late), loose
    return student


def _as_uploaded(sent: Sent, number: int) -> list[Item]:
    """An entry's files, under the names that the student gave them."""
    entry, items = sent.entry, sent.entry.items()
    stand_in = "upload" if entry.is_folder else f"upload{Path(entry.name).suffix}"
    file = sent.upload.file or (entry.name if sent.upload.number else stand_in)
    top: Parts = (*sent.where, file)
    if number and entry.is_folder and not sent.upload.file and _is_few_modules(items):
        top = sent.where  # they mend the game of an earlier attempt
    elif number and is_container(entry) and (sent.upload.number or sent.upload.time):
        top = (*sent.where, f"{number}_{file}")
    return [replace(item, parts=(*top, *item.parts[1:]), upload=number) for item in items]


def _is_few_modules(items: list[Item]) -> bool:
    loose = all(len(item.parts) == 2 and not item.is_zip for item in items)
    return loose and not is_whole(item.parts[-1] for item in items)


def _by_name(placed: list[Placed], assignment: str | None) -> Intake:
    work: dict[Parts, list[Entry]] = {}
    unmatched = []
    for where, entry in placed:
        if not is_container(entry):
            unmatched.append(f"{_path(where, entry)} is neither a folder nor a zip.")
            continue
        name = stem = _stem(entry)
        copy = 0
        while any(each.name == entry.name for each in work.get((*where, name), ())):
            name = f"{stem} ({(copy := copy + 1)})"
        work.setdefault((*where, name), []).append(entry)
    if assignment:
        work = _folders_of(assignment, work)
    inside = {parts: _games_in(entries) for parts, entries in work.items()}
    others = _other_assignments(list(inside.values()), assignment)
    namesakes = Counter(parts[-1] for parts in work)
    students = []
    for parts, entries in work.items():
        games = inside[parts]
        listings: list[Listing] = [entry.items for entry in entries]
        if any(_stem(each) in others for each in games):
            games = [each for each in games if _stem(each) not in others]
            listings = [each.items for each in games]
        earlier = [Attempt([each.items], each.name) for each in games[:-1]]
        last = Attempt(listings, (games or entries)[-1].name)
        name = (BY_NAME.read(parts[-1]) or Upload()).name
        students.append(
            Student(
                id=parts[-1] if namesakes[parts[-1]] == 1 else "/".join(parts),
                name=name or parts[-1],
                attempts=[*earlier, last] if listings else [],
                order_known=not earlier,
                nameless=not name,
            )
        )
    return Intake("plain", students, unmatched)


def _stem(entry: Entry) -> str:
    return entry.name if entry.is_folder else entry.name[: -len(".zip")]


def _folders_of(assignment: str, work: dict[Parts, list[Entry]]) -> dict[Parts, list[Entry]]:
    """Where each assignment has its folder of students, or its name on each repository."""
    folders = {_folder(parts[:-1]) for parts in work}
    if len(folders) > 1 and len(named := titles_for(assignment, folders)) == 1:
        return {parts: each for parts, each in work.items() if _folder(parts[:-1]) == named[0]}
    ours = {parts: each for parts, each in work.items() if mentions(parts[-1], assignment)}
    size = len(words(assignment))
    owners = {tuple(words(parts[-1])[size:]) for parts in ours} - {()}
    others = (tuple(words(parts[-1])[size:]) for parts in work if parts not in ours)
    return ours if owners.intersection(others) else work


def _games_in(entries: list[Entry]) -> list[Entry]:
    """The folders and zips with a game in them, the likeliest last, in a student's own folder."""
    with suppress(OSError):
        children = entries[0].children() if len(entries) == 1 and entries[0].is_folder else []
        names = {each.name for each in children}
        if not modules_among(names) and not names & {"start.py", "starter"}:
            games = [each for each in children if is_container(each) and holds_work(each)]
            return sorted(games, key=lambda each: rank_by_name((each.name,)))
    return []


def _other_assignments(games: list[list[Entry]], wanted: str | None) -> set[str]:
    """The names, inside students' own folders, that are another assignment's."""
    names = [{_stem(game) for game in each} for each in games]
    uses = Counter(name for each in names for name in each if (BY_NAME.read(name) or Upload()).name)
    shared = {name for name, count in uses.items() if count > 1 and 2 * count >= len(games)}
    titles = {name for name in shared if not names_an_attempt(name) and not is_spare(name)}
    ours = set(titles_for(wanted, uses)) if wanted else set()
    if not ours and any(len(each & titles) > 1 for each in names):
        raise _which_assignment(titles, wanted)
    if not wanted:
        return set()
    series = squash(wanted).rstrip("0123456789")
    beside = {name for each in names if each & ours for name in each & shared}
    numbered = {name for name in uses if re.fullmatch(rf"{re.escape(series)}\d+", squash(name))}
    return (beside | (numbered if ours or numbered & shared else set())) - ours


def _path(where: Parts, entry: Entry) -> str:
    return "/".join((*where, entry.name))
