"""Which rows of the gradebook each piece of work belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from jumpstart.classroom.claims import ask_whose
from jumpstart.classroom.columns import Columns
from jumpstart.classroom.names import could_be_same, fold, squash, words
from jumpstart.classroom.roster import Directory, Lms, Student
from jumpstart.classroom.sheets import Row
from jumpstart.errors import UserError

SECTION = r"sections?|sectionmembership|class|form|period|tutorgroup|childcourseid|klasse|classe"
_GROUP = r"(group|team|pair)s?(name)?|gruppe|groupe|grupo|gruppo|groep|equipo|equipe"
_IDENTIFYING = re.compile(r"\bid\b|_id|definedid|identifier|mail|login|user|folder|repo|number")
_NOT_A_STUDENTS = re.compile(r"partner|parent|guardian|teacher|course|group|section|team|phone")
_STOCK = {"submission", "my", "game", "jumpstart", "platformer", "final", "main", "master"}
_MOST_WORDS = 12
_SHORTEST_NUMBER = 4


def identifiers(columns: Columns) -> list[int]:
    """The columns of ids, logins and addresses."""
    headings = [fold(each) for each in columns.sheet.header.cells]
    return [
        column
        for column, heading in enumerate(headings)
        if _IDENTIFYING.search(heading)
        and not _NOT_A_STUDENTS.search(heading)
        and column != columns.grade
    ]


class Matching:
    """Making one changes no student, so that each tab of a workbook can be tried."""

    def __init__(self, columns: Columns, lms: Lms, work: Sequence[Student]) -> None:
        self.columns, self.lms = columns, lms
        self.by_number = columns.lms == lms and lms in ("canvas", "moodle", "blackboard")
        self.owners: dict[int, Student] = {}
        """The work of each row that has any, by its line."""
        self.groups: dict[Student, str] = {}
        """The work that is a whole group's, and what the sheet calls that group."""
        self.key: int | None = columns.id if self.by_number else None
        """The column that names the students as the download does, if one does."""
        self._common = _common_words(work)
        self._doubts: list[str] = []
        self._match_groups(work)
        work = [each for each in work if each not in self.groups]
        if self.by_number:
            self._match_numbers(work)
        else:
            self._match_column(work)
            matched = set(self.owners.values())
            self._match_names([each for each in work if each not in matched])
        if self._doubts:
            raise ask_whose(self._doubts)

    def _give(self, row: Row, work: Student) -> None:
        if (other := self.owners.setdefault(row.line, work)) is not work:
            place = self.columns.sheet.place(row)
            self._doubts.append(f"{place} fits both {other.id!r} and {work.id!r}.")

    def _names_of(self, work: Student) -> Iterator[str]:
        """Its names, then those without the words that all have: platformer-ada, then ada."""
        yield from (work.id, work.name, *sorted(work.aliases))
        if self.lms != "plain" or work.nameless:
            return
        name = re.sub(r" ?\(\d+\)$", "", work.name)
        yield from (name, *(each for each in name.split(" - ") if not each.isdecimal()))
        parts = re.findall(r"[^\W_]+", name)[:_MOST_WORDS]
        spare = [fold(each) in self._common for each in parts]
        for cut in range(1, len(parts)):
            for start in range(cut, -1, -1):
                end = len(parts) - cut + start
                rest = "-".join(parts[start:end])
                is_count = rest.isdecimal() and len(rest) < _SHORTEST_NUMBER
                if all(spare[:start] + spare[end:]) and not is_count:
                    yield rest

    def _match_groups(self, work: Sequence[Student]) -> None:
        """Only work that bears a group's name is the group's: a Group may be a whole form."""
        columns = self.columns
        places = columns.sheet.headed(_GROUP)
        if not places and columns.lms == "moodle":
            places = [it for it in range(columns.id + 1, columns.grade) if it not in columns.names]
        for column in places:
            members = defaultdict(list)
            for row in columns.students:
                if row[column]:
                    members[squash(row[column])].append(row)
            people = {squash(columns.name(row)) for row in columns.students}
            for each in work:
                keys = (key for key in map(squash, self._names_of(each)) if key not in people)
                rows = next((members[key] for key in keys if key in members), [])
                for row in rows if each not in self.groups else ():
                    self._give(row, each)
                    self.groups[each] = row[column]

    def _match_numbers(self, work: Sequence[Student]) -> None:
        columns = self.columns
        rows: dict[str, Row] = {}
        for row in columns.students:
            if rows.setdefault(key := _number(columns.lms_id(row)), row) is not row and key:
                raise self._twice(row, rows[key], row[columns.id])
        names = {squash(columns.name(row)) for row in columns.students}
        is_blind = len(work) > 1 and len({each.name for each in work}) == 1
        for each in work:
            if not each.lms_id or not (listed := rows.get(_number(each.lms_id))):
                continue
            if self.lms != "moodle" or is_blind or self._is_participant(each, listed, names):
                self._give(listed, each)
            elif not self.groups:
                raise UserError(
                    f"{columns.sheet.place(listed)}: number {each.lms_id} is "
                    f"{columns.name(listed) or listed[columns.id]!r} here, but {each.name!r} in "
                    "the download. Download this assignment's own worksheet. For group work, it "
                    "needs its Group column."
                )

    def _is_participant(self, work: Student, row: Row, names: set[str]) -> bool:
        """In Moodle the number may be a group's, or that of another assignment's worksheet."""
        name, ours = self.columns.name(row), squash(work.name)
        if ours in (squash(name), "".join(words(row[self.columns.id])[:-1]), "participant"):
            return True
        if not name or re.search("[?\ufffd]", name):
            groups = self.columns.sheet.headed(_GROUP)
            return not self.groups and not any(row[each] for each in groups)
        return ours not in names and could_be_same(work.name, name)

    def _match_column(self, work: Sequence[Student]) -> None:
        """By the one column that names the most students exactly."""
        columns, sheet = self.columns, self.columns.sheet
        directory = Directory(work)

        def owners_by(cells: list[str]) -> list[Student | None]:
            uses = Counter(map(fold, cells))
            found = (directory.exactly(it) if uses[fold(it)] == 1 else [] for it in cells)
            return [
                each[0] if len(each) == 1 and not self._is_chance(cell, each[0]) else None
                for cell, each in zip(cells, found, strict=True)
            ]

        halves = columns.names if len(columns.names) > 1 else []
        cells: dict[int | None, list[str]] = {
            each: [row[each] for row in columns.students]
            for each in sheet.columns
            if each != columns.grade
        }
        cells[None] = [columns.name(row) if halves else "" for row in columns.students]
        found = {each: owners_by(cells[each]) for each in cells}
        counts = {each: len(set(owners) - {None}) for each, owners in found.items()}
        best = max(counts, key=counts.__getitem__)
        if best is not None and directory.exactly(sheet.header[best]):
            raise UserError(
                f"{sheet.place(sheet.header)} is a student. Add a row of headings above."
            )
        for other in found:
            if counts[other] == counts[best] and _clash(found[other], found[best]):
                one, two = ("the names" if it is None else sheet.header[it] for it in (best, other))
                raise UserError(
                    f"In {sheet.path}, the columns {one!r} and {two!r} match the submissions "
                    "in different ways. Remove the wrong one from a copy."
                )
        self.key = best if counts[best] else None
        for row, student in zip(columns.students, found[best], strict=True):
            if student:
                self._give(row, student)

    def _is_chance(self, cell: str, work: Student) -> bool:
        """Moodle's and Brightspace's own numbers are in no other sheet, but by chance."""
        private = self.lms in ("moodle", "brightspace") and bool(self.columns.names)
        return private and cell == work.lms_id

    def _match_names(self, work: Sequence[Student]) -> None:
        """By any name, login or address, however it is spelt."""
        columns, rows = self.columns, {}
        known = {*identifiers(columns), *([] if self.key is None else [self.key])}
        known = known if known or columns.names else {columns.id}
        for row in columns.students:
            rows[Student(f"\0{row.line}", columns.name(row), aliases={row[it] for it in known})] = (
                row
            )
        directory, sections = Directory(list(rows)), columns.sheet.headed(SECTION)
        strays = []
        for each in work:
            if each.nameless and each.claims:
                continue
            hits = ((name, directory.matches(name)) for name in self._names_of(each))
            name, found = next((hit for hit in hits if hit[1]), ("", []))
            if len(found) > 1:
                claimed = directory.matches(each.claims[0]) if each.claims else []
                folders = set(map(squash, each.id.split("/")[:-1]))
                near = [it for it in found if folders & {squash(rows[it][s]) for s in sections}]
                found = near or [it for it in found if it in claimed] or found
            if len(found) > 1:
                raise self._twice(rows[found[1]], rows[found[0]], name, each)
            if found:
                self._give(rows[found[0]], each)
            else:
                strays.append(each)
        # Microsoft Forms and GitHub put a number after a name that they have used before.
        for each in strays:
            names = (re.sub(r"[ _-]\d\d?$", "", name) for name in self._names_of(each))
            for row in {
                rows[it].line: rows[it] for n in names for it in directory.matches(n)
            }.values():
                if row.line in self.owners:
                    self._give(row, each)

    def _twice(self, row: Row, first: Row, name: str, work: Student | None = None) -> UserError:
        fix = "Remove one row."
        if work:
            fix = "Remove one row from a copy, or give the two students different names."
        if work and fold(work.id) != fold(name):
            fix = f"In a copy, add a last column headed Folder, with {work.id!r} in the right row."
        place = self.columns.sheet.place(row)
        return UserError(f"{place}: {name!r} is on line {first.line} too. {fix}")


def _clash(one: list[Student | None], other: list[Student | None]) -> bool:
    """Whether two columns put one piece of work in two rows, or two pieces in one row."""
    rows = {student: row for row, student in enumerate(one) if student}
    return any(
        student and (rows.get(student, row) != row or one[row] not in (None, student))
        for row, student in enumerate(other)
    )


def _number(lms_id: str) -> str:
    """Excel drops leading zeros."""
    return lms_id.lstrip("0") if lms_id.isdecimal() else fold(lms_id)


def _common_words(work: Sequence[Student]) -> set[str]:
    uses = Counter(word for it in work for word in set(re.findall(r"[^\W_]+", fold(it.name))))
    return _STOCK | {word for word, count in uses.items() if 2 * count > len(work)}
