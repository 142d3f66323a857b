"""Whose work is what, in a download from an LMS or a folder of folders and zips."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from jumpstart.classroom.roster import Attempt, Lms, Student
from jumpstart.errors import UserError
from jumpstart.files.folders import Parts, is_litter
from jumpstart.files.tree import DEEPEST, Item, Unreadable, disk_name, list_path, list_zip
from jumpstart.workspace.contents import module_named, modules_among

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*)|\.zip)?")
_UPLOAD = r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:link|text)\.html)"
_CANVAS = re.compile(rf"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_{_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_{_UPLOAD}")
_MOST_ATTEMPTS = 3


class Entry(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def is_folder(self) -> bool: ...

    def children(self) -> list["Entry"]:
        """What is directly inside a folder."""

    def items(self) -> list[Item]:
        """The file, or every file in the folder, under names that begin with this entry's."""


@dataclass(frozen=True)
class OnDisk:
    path: Path

    @property
    def name(self) -> str:
        return disk_name(self.path.name)

    @property
    def is_folder(self) -> bool:
        return self.path.is_dir()

    def children(self) -> list[Entry]:
        found = sorted(self.path.iterdir())
        return [OnDisk(each) for each in found if not is_litter(each.name, each.is_dir())]

    def items(self) -> list[Item]:
        # A link at this level is the instructor's own, so it is followed.
        listed = list_path(self.path.resolve())
        return [replace(each, parts=(self.name, *each.parts[1:])) for each in listed]


@dataclass(frozen=True)
class InZip:
    members: list[Item]
    depth: int
    """Which part of the members' names is this entry's."""

    @property
    def name(self) -> str:
        return self.members[0].parts[self.depth]

    @property
    def is_folder(self) -> bool:
        return len(self.members[0].parts) > self.depth + 1

    def children(self) -> list[Entry]:
        return _grouped(self.members, self.depth + 1)

    def items(self) -> list[Item]:
        return [replace(each, parts=each.parts[self.depth :]) for each in self.members]


def is_container(entry: Entry) -> bool:
    return entry.is_folder or entry.name.lower().endswith(".zip")


def look_inside(entry: Entry, stack: ExitStack) -> list[Entry]:
    """The children of a folder or a zip. Those of a zip can be read until `stack` closes."""
    if entry.is_folder:
        return entry.children()
    return _grouped(list_zip(entry.items()[-1], stack, limited=False), 1)


def _grouped(members: list[Item], depth: int) -> list[Entry]:
    groups = defaultdict(list)
    for member in members:
        if len(member.parts) > depth:
            groups[member.parts[depth]].append(member)
    return [InZip(groups[name], depth) for name in sorted(groups)]


@dataclass(frozen=True)
class Upload:
    name: str
    user: str
    file: str
    """The name that the student gave it."""
    number: int = 0
    late: bool = False


def parse_uploads(names: Sequence[str]) -> tuple[Lms, dict[str, Upload]]:
    """Which LMS named these files, if any did, and what each name that it gave says."""
    moodle = {
        name: Upload(match["name"], match["id"], match["file"] or _stand_in(name))
        for name in names
        if (match := _MOODLE.fullmatch(name))
    }
    if moodle:
        return "moodle", moodle
    canvas = {
        name: Upload(
            match["name"],
            match["id"],
            match["file"] or name.rpartition("_")[2],
            int(match["upload"] or 0),
            bool(match["late"]),
        )
        for name in names
        if (match := _ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name))
    }
    return ("canvas", canvas) if _could_be_canvas(list(canvas.values())) else ("plain", {})


def _stand_in(name: str) -> str:
    return "upload.zip" if name.endswith(".zip") else "upload"


def _could_be_canvas(uploads: list[Upload]) -> bool:
    """Names such as hw_1_2026_x.zip fit the pattern too, and their students must not merge."""
    users = {each.user for each in uploads}
    numbered = [each for each in uploads if each.number]
    files = {(each.user, each.number, each.file.removesuffix(".zip")) for each in numbered}
    return (
        bool(uploads)
        and len({(each.user, each.name) for each in uploads}) == len(users)
        and len({(each.user, each.number) for each in numbered}) == len(files)
        and (
            len(users) > 1 or sum(each.file.endswith(".zip") for each in uploads) <= _MOST_ATTEMPTS
        )
    )


_ATTEMPT_WORDS = re.compile(
    "(my|game|attempt|try|draft|final|old|new|backup|copy|version|v|week|starter|solutions)+"
)

Placed = tuple[Parts, Entry]
"""An entry, after the names of the folders that lead to it."""


@dataclass(frozen=True)
class Intake:
    lms: Lms
    students: list[Student]
    unmatched: list[str]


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
    if _is_one_students(top):
        raise OneGame(
            f"{source} is one game, not a class. Put it in a folder, and name that folder."
        )
    placed = list(_descend((), top, stack))
    lms, uploads = parse_uploads([entry.name for _, entry in placed])
    strangers = sum(is_container(entry) and entry.name not in uploads for _, entry in placed)
    intake = _by_upload(placed, lms, uploads) if len(uploads) >= strangers else _by_name(placed)
    if not intake.students:
        raise UserError(
            f"There are no submissions in {source}. It should hold a folder or a zip for each "
            "student, or be a download from Canvas or Moodle."
        )
    return intake


def _descend(where: Parts, entries: list[Entry], stack: ExitStack) -> Iterator[Placed]:
    """The entries at the students' level, below any folders that only wrap or divide the class."""
    containers = [each for each in entries if is_container(each)]
    wrapped = not parse_uploads([each.name for each in entries])[1] and all(
        _holds_class(each, len(where), alone=len(containers) == 1) for each in containers
    )
    for entry in entries:
        if wrapped and is_container(entry):
            yield from _descend((*where, entry.name), look_inside(entry, stack), stack)
        else:
            yield where, entry


def _holds_class(entry: Entry, depth: int, alone: bool) -> bool:
    """Whether a folder or zip holds students, and not one student's files or attempts."""
    with ExitStack() as stack:
        try:
            inside = look_inside(entry, stack)
        except (Unreadable, OSError):
            return False
        if parse_uploads([each.name for each in inside])[1]:
            return True
        containers = [each for each in inside if is_container(each)]
        if depth > DEEPEST or _is_one_students(inside) or not containers:
            return False
        if alone and entry.name.lower().startswith("submissions"):
            return True
        if len(containers) == 1:
            return _holds_class(containers[0], depth + 1, alone)
        attempts = sum(_names_an_attempt(each.name) for each in containers)
        if 3 * attempts >= len(containers) or any(each.name == "start.py" for each in inside):
            return False
        with_work = (each for each in containers if _holds_work(each))
        return bool(next(with_work, None) and next(with_work, None))


def _names_an_attempt(name: str) -> bool:
    """Such as my-game, attempt 2 or a date, but not my-game-someone."""
    letters = re.sub(r"\.zip$|[\W\d_]", "", name.lower())
    return bool(_ATTEMPT_WORDS.fullmatch(letters) or re.fullmatch(r"\d{4}-\d\d-[\d\W_T]+", name))


def _is_one_students(entries: list[Entry]) -> bool:
    """Whether the modules here outweigh the folders and zips, which could each be a student's."""
    return len(modules_among(each.name for each in entries)) > sum(map(is_container, entries)) / 2


def _holds_work(entry: Entry) -> bool:
    return any(item.is_zip or module_named(item.parts[-1]) for item in entry.items())


def _by_upload(placed: list[Placed], lms: Lms, uploads: dict[str, Upload]) -> Intake:
    students: dict[str, Student] = {}
    unmatched = []
    for where, entry in placed:
        if entry.name not in uploads:
            unmatched.append(f"{_path(where, entry)} is not named as {lms.title()} names work.")
    known = [
        (uploads[entry.name], where, entry) for where, entry in placed if entry.name in uploads
    ]
    for upload, where, entry in sorted(known, key=lambda each: each[0].number):
        blank = Student(f"{upload.name}_{upload.user}", upload.name, upload.user)
        student = students.setdefault(upload.user, blank)
        work = [*student.work, partial(_as_uploaded, where, entry, upload)]
        if student.attempts and not is_container(entry):
            student.attempts.pop()
        student.attempts.append(Attempt(work, upload.file, late=upload.late))
        student.upload_name, student.marked_late = entry.name, upload.late
    return Intake(lms, list(students.values()), unmatched)


def _as_uploaded(where: Parts, entry: Entry, upload: Upload) -> list[Item]:
    """An entry's files, under the names that the student gave them."""
    top = (*where, upload.file)
    if upload.number and is_container(entry):
        top = (*where, f"{upload.number}_{upload.file}")
    return [
        replace(item, parts=(*top, *item.parts[1:]), upload=upload.number) for item in entry.items()
    ]


def _by_name(placed: list[Placed]) -> Intake:
    work: dict[Parts, list[Entry]] = {}
    unmatched = []
    for where, entry in placed:
        if not is_container(entry):
            unmatched.append(f"{_path(where, entry)} is neither a folder nor a zip.")
        else:
            name = entry.name if entry.is_folder else entry.name[: -len(".zip")]
            work.setdefault((*where, name), []).append(entry)
    namesakes = Counter(parts[-1] for parts in work)
    students = [
        Student(
            id=parts[-1] if namesakes[parts[-1]] == 1 else "/".join(parts),
            name=parts[-1],
            attempts=[Attempt([entry.items for entry in entries])],
        )
        for parts, entries in work.items()
    ]
    return Intake("plain", students, unmatched)


def _path(where: Parts, entry: Entry) -> str:
    return "/".join((*where, entry.name))
