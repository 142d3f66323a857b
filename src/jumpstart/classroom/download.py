"""A download as folders and zips to look into, and the level at which its students are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from jumpstart.classroom.layouts import LAYOUTS, VERSION, Layout, recognise
from jumpstart.classroom.names import fold, squash
from jumpstart.files.folders import Parts, is_litter
from jumpstart.files.tree import DEEPEST, Item, Unreadable, disk_name, list_path, list_zip
from jumpstart.workspace.contents import module_named, modules_among

_BESIDE_TOP = 2
"""Teams keeps drafts beside the work that was handed in, but a class is not there."""
_ATTEMPT_WORDS = re.compile(
    "(my|game|attempt|try|draft|final|old|new|backup|copy|version|v|week|starter|solutions)+"
)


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
    """Google Drive's zips can hold several zips of one name, and each is an entry."""
    groups = defaultdict(list)
    for number, member in enumerate(members):
        if len(member.parts) > depth:
            apart = len(member.parts) == depth + 1 and member.is_zip
            groups[member.parts[depth], number if apart else -1].append(member)
    return [InZip(groups[key], depth) for key in sorted(groups)]


Placed = tuple[Parts, Entry]
"""An entry, after the names of the folders that lead to it."""


def descend(
    where: Parts, entries: list[Entry], stack: ExitStack, assignment: str | None
) -> Iterator[Placed]:
    """The entries at the students' level, below any folders that only wrap or divide the class."""
    containers = [each for each in entries if is_container(each)]
    wrapped = not recognise([each.name for each in entries])[1] and all(
        _holds_class(each, len(where), alone=len(containers) == 1) for each in containers
    )
    if assignment and any(_is_its_folder(each, assignment) for each in containers):
        wrapped = True  # however few have handed in
    elif wrapped and assignment and len(containers) > 1:
        # Folders that each hold the assignment are students', however many others they hold.
        inside = (it for each in containers if each.is_folder for it in each.children())
        ours = (it for it in inside if squash(it.name.removesuffix(".zip")) == squash(assignment))
        wrapped = all(_holds_class(each, len(where) + 1, alone=False) for each in ours)
    for entry in entries:
        if wrapped and is_container(entry):
            yield from descend((*where, entry.name), look_inside(entry, stack), stack, assignment)
        else:
            yield where, entry


def _is_its_folder(entry: Entry, assignment: str) -> bool:
    """Whether a folder is named for the assignment, and has folders or zips and not one game."""
    if not entry.is_folder or squash(entry.name) != squash(assignment):
        return False
    inside = entry.children()
    named = (it for it in inside if is_container(it) and not names_an_attempt(it.name))
    return not is_one_students(inside) and any(map(holds_work, named))


def _holds_class(entry: Entry, depth: int, alone: bool) -> bool:
    """Whether a folder or zip holds students, and not one student's files or attempts."""
    with ExitStack() as stack:
        try:
            inside = look_inside(entry, stack)
        except (Unreadable, OSError):
            return False
        if recognise([each.name for each in inside])[1]:
            return True
        containers = [each for each in inside if is_container(each)]
        if depth > DEEPEST or is_one_students(inside) or not containers:
            return False
        if alone and entry.name.lower().startswith("submissions"):
            return True
        if len(containers) == 1:
            return _holds_class(containers[0], depth + 1, alone)
        folders = (each.children() for each in containers if alone and each.is_folder)
        if any(recognise([it.name for it in each])[1] for each in folders):
            return True
        attempts = sum(names_an_attempt(each.name) for each in containers)
        if 3 * attempts >= len(containers) or any(each.name == "start.py" for each in inside):
            return False
        with_work = (each for each in containers if holds_work(each))
        return bool(next(with_work, None) and next(with_work, None))


def names_an_attempt(name: str) -> bool:
    """Such as my-game, attempt 2 or a date, but not my-game-someone."""
    letters = re.sub(r"\.zip$|[\W\d_]", "", name.lower())
    return bool(_ATTEMPT_WORDS.fullmatch(letters) or re.fullmatch(r"\d{4}-\d\d-[\d\W_T]+", name))


def is_one_students(entries: list[Entry]) -> bool:
    """Whether the modules here outweigh the folders and zips, which could each be a student's."""
    return len(modules_among(each.name for each in entries)) > sum(map(is_container, entries)) / 2


def holds_work(entry: Entry) -> bool:
    return any(item.is_zip or module_named(item.parts[-1]) for item in entry.items())


def whole_term(
    name: str, entries: list[Entry], stack: ExitStack, depth: int = 0
) -> tuple[Layout, list[Placed]] | None:
    """In a tree of students and then assignments, what is in each assignment's folder."""
    containers = [each for each in entries if is_container(each)]
    for layout in (each for each in LAYOUTS if each.top):
        if fold(name).removesuffix(".zip") == layout.top or _has_versions(containers):
            return layout, list(_below((), entries, 2))
        if len(containers) <= _BESIDE_TOP + 1:
            containers = [it for it in containers if fold(it.name) == layout.top] or containers
    if len(containers) == 1 and depth < DEEPEST:
        with suppress(Unreadable, OSError):
            inside = look_inside(containers[0], stack)
            return whole_term(containers[0].name, inside, stack, depth + 1)
    return None


def _has_versions(students: list[Entry]) -> bool:
    """The top folder may be translated, or left out of the download."""
    if len(students) < 2:
        return False
    versioned, others = Counter[str](), 0
    with suppress(OSError):
        for student in students:
            if others >= len(students):
                return False
            for child in student.children() if student.is_folder else [student]:
                inside = child.children() if child.is_folder else [child]
                if any(re.fullmatch(VERSION, each.name) for each in inside):
                    versioned[child.name] += 1
                else:
                    others += bool(inside)
    return max(versioned.values(), default=0) > 1 and versioned.total() > others


def _below(where: Parts, entries: list[Entry], levels: int) -> Iterator[Placed]:
    for entry in entries:
        if levels and entry.is_folder:
            yield from _below((*where, entry.name), entry.children(), levels - 1)
        else:
            yield where, entry
