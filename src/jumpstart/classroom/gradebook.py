"""The instructor's own sheet: who is in the class, and where each grade goes.

Headings may be translated, so the cells count for more.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from jumpstart.classroom.intake import Intake
from jumpstart.classroom.policy import show
from jumpstart.classroom.roster import Directory, Lms, Student, fold
from jumpstart.classroom.sheets import Row, Sheet, as_text, read_sheet
from jumpstart.errors import UserError

_NEW_COLUMN = "Jumpstart"
_GRADE = {"grade", "score", "mark", "points", "bewertung", "note", "calificación", "nota", "cijfer"}
_NAME = {"student", "name", "full name", "student name", "first name", "last name", "surname"}
_ASSIGNMENT = re.compile(r".*\(\d+\)", re.DOTALL)
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[.,\s]\d{3})+)(?:([.,])(\d{1,2}|0+))?")

_MOODLE_LATE = re.compile(r"\b((?:\d+ (?:year|day|hour|min|sec)s? )+)late\b")
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_IDENTIFYING = re.compile(r"\bid\b|identifier|mail|login|user")
_EXCUSED = "ex"


@dataclass(frozen=True)
class Layout:
    lms: Lms
    students: list[Row]
    id: int
    names: list[int]
    grade: int
    maximum: Decimal | None
    decimal_mark: str

    def lms_id(self, row: Row) -> str:
        if self.lms == "moodle":
            return re.sub(r"\D", "", row[self.id])
        return re.sub(r"\.0+$", "", row[self.id]) if self.lms == "canvas" else ""


def parse_number(cell: str) -> Decimal | None:
    """A number with either decimal mark. None for text, and for 1,000, which could be 1."""
    match = _NUMBER.fullmatch(cell)
    if not match or re.fullmatch(r"\d{1,3}[.,]\d{3}", cell):
        return None
    return Decimal(re.sub(r"\D", "", match[1]) + "." + (match[3] or "0"))


def find_layout(sheet: Sheet, work_from: Lms, column: str | None, out_of: Decimal) -> Layout:
    """Adds a column for the grades if the sheet has none."""
    if not sheet.body:
        raise UserError(f"{sheet.path} has no students in it. Download it again.")
    chosen = None if column is None else _named(sheet, column)
    return (
        _canvas(sheet, chosen, out_of, expected=work_from == "canvas")
        or _moodle(sheet, chosen, expected=work_from == "moodle")
        or _plain(sheet, chosen)
    )


def _canvas(sheet: Sheet, chosen: int | None, out_of: Decimal, expected: bool) -> Layout | None:
    headings = [fold(each) for each in sheet.header.cells]
    assignments = [each for each in sheet.columns if _ASSIGNMENT.fullmatch(headings[each])]
    id_ = headings.index("id") if "id" in headings else 1
    if not ((assignments and expected) or {"id", "section"} <= set(headings)):
        return None
    students = [row for row in sheet.body if row[id_]]
    if not students or not any(re.fullmatch(r"\d+(\.0+)?", row[id_]) for row in students):
        return None
    # Above the students come the posting policies, if there are any, and the points possible.
    above = [row for row in sheet.body if not row[id_]]
    points = next((row for row in above if row[0] or _has_number(row)), None)
    grade = chosen if chosen is not None else _assignment(sheet, assignments, students)
    if grade is None:
        grade = _add_column(sheet)
        if points:
            points.put(grade, show(out_of))
    if not points and grade in assignments:
        raise UserError(f"{sheet.path} has lost its Points Possible row. Download it again.")
    maximum = _maximum(sheet, points, grade) if points else None
    names = _name_columns(sheet) or [0]
    return Layout("canvas", students, id_, names, grade, maximum, _decimal_mark(sheet))


def _assignment(sheet: Sheet, assignments: list[int], students: list[Row]) -> int | None:
    """Another assignment's grades must never be written over on a guess."""
    ours = [each for each in assignments or sheet.columns if _is_ours(sheet.header[each])]
    if len(ours) == 1:
        return ours[0]
    if not assignments:
        return None
    if len(assignments) == 1 and not any(row[assignments[0]] for row in students):
        return assignments[0]
    raise _which_column(sheet, ours or assignments)


def _moodle(sheet: Sheet, chosen: int | None, expected: bool) -> Layout | None:
    id_ = next((each for each in sheet.columns if fold(sheet.header[each]) == "identifier"), 0)
    students = [row for row in sheet.body if _PARTICIPANT.fullmatch(row[id_])]
    prefixes = {fold(re.sub(r"\d", "", row[id_])) for row in students}
    if len(prefixes) != 1 or len(students) <= len(sheet.body) / 2:
        return None
    if not expected and prefixes != {"participant"}:
        return None
    # The maximum is the same number in every row, and follows the grade.
    constant = [
        each
        for each in sheet.columns[2:]
        if len(values := {parse_number(row[each]) for row in students}) == 1 and all(values)
    ]
    labelled = [each for each in sheet.columns if fold(sheet.header[each]) == "maximum grade"]
    grades = [chosen] if chosen is not None else _grade_columns(sheet)
    if not grades:
        grades = [
            each - 1
            for each in labelled or constant
            if each + 1 not in constant
            and all(not row[each - 1] or _NUMBER.fullmatch(row[each - 1]) for row in students)
        ]
    if len(grades) != 1:
        raise _which_column(sheet, list(sheet.columns))
    limit = next(iter(labelled or [each for each in constant if each == grades[0] + 1]), None)
    maximum = None if limit is None else _maximum(sheet, students[0], limit)
    names = _name_columns(sheet) or ([id_ + 1] if id_ + 2 < grades[0] else [])
    return Layout("moodle", students, id_, names, grades[0], maximum, _decimal_mark(sheet))


def _plain(sheet: Sheet, chosen: int | None) -> Layout:
    if chosen is None:
        ours = [each for each in sheet.columns if _is_ours(sheet.header[each])]
        empty = [each for each in _grade_columns(sheet) if not any(row[each] for row in sheet.body)]
        if len(ours or empty) > 1:
            raise _which_column(sheet, ours or empty)
        chosen = (ours or empty or [_add_column(sheet)])[0]
    return Layout("plain", sheet.body, 0, _name_columns(sheet), chosen, None, _decimal_mark(sheet))


def _named(sheet: Sheet, name: str) -> int:
    """The column with this heading, with or without the number that Canvas adds."""
    pattern = re.compile(rf"{re.escape(fold(name))}( \(\d+\))?")
    found = [each for each in sheet.columns if pattern.fullmatch(fold(sheet.header[each]))]
    if len(found) != 1:
        raise _which_column(sheet, found or list(sheet.columns))
    return found[0]


def _which_column(sheet: Sheet, columns: list[int]) -> UserError:
    choices = ", ".join(f'"{sheet.header[each]}"' for each in columns)
    return UserError(
        f"Which column of {sheet.path} takes the grades? Add --column with one of: {choices}."
    )


def _is_ours(heading: str) -> bool:
    return fold(_NEW_COLUMN) in fold(heading)


def _has_number(row: Row) -> bool:
    return any(parse_number(cell.strip()) for cell in row.cells)


def _grade_columns(sheet: Sheet) -> list[int]:
    return [each for each in sheet.columns if fold(sheet.header[each]) in _GRADE]


def _name_columns(sheet: Sheet) -> list[int]:
    found = [each for each in sheet.columns if fold(sheet.header[each]) in _NAME]
    halves = [
        each for each in found if fold(sheet.header[each]).startswith(("first", "last", "sur"))
    ]
    return halves or found[-1:]


def _add_column(sheet: Sheet) -> int:
    column = len(sheet.columns)
    for row in sheet.body:
        row.put(column, "")
    sheet.header.put(column, _NEW_COLUMN)
    return column


def _maximum(sheet: Sheet, row: Row, column: int) -> Decimal:
    if maximum := parse_number(row[column]):
        return maximum
    raise UserError(
        f"{sheet.place(row)}: the most points for {sheet.header[column]!r} is {row[column]!r}. "
        "It should be a plain number above 0, such as 100."
    )


def _decimal_mark(sheet: Sheet) -> str:
    numbers = (_NUMBER.fullmatch(cell.strip()) for row in sheet.body for cell in row.cells)
    usual = "," if sheet.delimiter == ";" else "."
    return next((each[2] for each in numbers if each and each[2]), usual)


@dataclass
class Gradebook:
    sheet: Sheet
    layout: Layout
    rows: list[tuple[Row, Student]] = field(default_factory=list)
    absent: list[Student] = field(default_factory=list)
    """Those in the sheet who handed nothing in."""
    strangers: list[Student] = field(default_factory=list)
    """Those who handed work in, but are not in the sheet."""

    @property
    def suffix(self) -> str:
        """How the filled sheet's name should end: .csv or .xlsx."""
        return ".csv"

    def fill(
        self,
        scores: Mapping[Student, Decimal],
        out_of: Decimal,
        comments: Mapping[Student, str] | None = None,
    ) -> tuple[bytes, list[str]]:
        """The sheet with the scores in it, and what to tell the instructor about that.

        `comments` go where the LMS imports them, and a note says so if it imports none.
        """
        layout, replaced, excused = self.layout, [], []
        for row, student in self.rows:
            for column in layout.names:
                row.put(column, as_text(row.cells[column]) if row[column] else "")
            if student not in scores:
                continue
            if fold(row[layout.grade]) == _EXCUSED:
                excused.append(student.id)
                continue
            grade = scores[student] * (layout.maximum or out_of) / out_of
            if parse_number(row[layout.grade]) not in (None, Decimal(show(grade))):
                replaced.append(f"{student.id} (was {row[layout.grade]})")
            row.put(layout.grade, show(grade).replace(".", layout.decimal_mark))
        heading = self.sheet.header[layout.grade]
        scale = show(layout.maximum or out_of)
        notes = [f"The gradebook's column {heading!r} holds the grades, out of {scale}."]
        if replaced:
            notes.append(f"They replace other grades there for: {', '.join(replaced)}.")
        if excused:
            notes.append(f"It says EX, so their grades are left out, for: {', '.join(excused)}.")
        if unseen := [it.id for row, it in self.rows if it.work and _says_no_submission(row)]:
            notes.append(
                f"The worksheet is older than the work of {', '.join(unseen)}, so it cannot say "
                "whether that was late. Download it again, and give it with --gradebook."
            )
        return self.sheet.to_bytes(), notes


def read_gradebook(
    path: Path, intake: Intake, column: str | None, out_of: Decimal, assignment: str | None = None
) -> Gradebook:
    """Match the sheet's rows to the students, who take their names and lateness from it.

    With no `column`, the name of the `assignment` finds it. Afterwards the class is
    `intake.students`, which this may change (a group gives way to its members), and `absent`.
    """
    sheet = read_sheet(path)
    layout = find_layout(sheet, intake.lms, column, out_of)
    if layout.lms == intake.lms != "plain":
        by_id = {student.lms_id: student for student in intake.students}
        owners = [by_id.get(layout.lms_id(row)) for row in layout.students]
        key = layout.id
    else:
        key, owners = _match_by_name(sheet, layout, Directory(intake.students))
    if not any(owners):
        raise UserError(
            f"Nobody in {path} matches a submission, such as {intake.students[0].id!r}. "
            "Download this assignment's sheet, with anonymous grading off, or add a column "
            "that holds each student's folder name."
        )
    book, taken = Gradebook(sheet, layout), {student.id for student in intake.students}
    for row, student in zip(layout.students, owners, strict=True):
        name = " ".join(row[each] for each in layout.names).strip()
        if student is None:
            lms_id = layout.lms_id(row)
            wanted = f"{name}_{lms_id}" if layout.lms == intake.lms != "plain" else row[key] or name
            unique = wanted if wanted and wanted not in taken else f"{wanted} (line {row.line})"
            student = Student(unique, unique, lms_id)
            taken.add(unique)
            book.absent.append(student)
        student.aliases |= {student.name, row[key], *_identifiers(sheet, row)}
        student.name = name or student.name
        if layout.lms == "moodle":
            _read_lateness(row, student)
        book.rows.append((row, student))
    listed = set(owners)
    book.strangers = [student for student in intake.students if student not in listed]
    return book


def _match_by_name(
    sheet: Sheet, layout: Layout, directory: Directory
) -> tuple[int, list[Student | None]]:
    """The column that names the most students, and the student in each row."""

    def owners_by(column: int) -> list[Student | None]:
        found = (directory.matches(row[column]) for row in layout.students)
        return [each[0] if len(each) == 1 else None for each in found]

    columns = {each: owners_by(each) for each in sheet.columns if each != layout.grade}
    counts = {each: len(set(owners) - {None}) for each, owners in columns.items()}
    best = max(counts, key=counts.__getitem__, default=0)
    if directory.matches(sheet.header[best]):
        raise UserError(f"{sheet.place(sheet.header)} is a student. Add a row of headings above.")
    for other in columns:
        if counts[other] == counts[best] and columns[other] != columns[best]:
            raise UserError(
                f"In {sheet.path}, the columns {sheet.header[best]!r} and {sheet.header[other]!r} "
                "match the submissions in different ways. Remove the wrong one from a copy."
            )
    first: dict[Student, Row] = {}
    for row, student in zip(layout.students, columns.get(best, ()), strict=False):
        if student and first.setdefault(student, row) is not row:
            raise UserError(
                f"{sheet.place(row)}: {row[best]!r} is on line {first[student].line} too. "
                "Remove one row, or give the two students different names."
            )
    return best, columns.get(best, [])


def _identifiers(sheet: Sheet, row: Row) -> list[str]:
    return [row[each] for each in sheet.columns if _IDENTIFYING.search(fold(sheet.header[each]))]


def _says_no_submission(row: Row) -> bool:
    return any(fold(cell).startswith("no submission") for cell in row.cells)


def _read_lateness(row: Row, student: Student) -> None:
    for cell in row.cells:
        if late := _MOODLE_LATE.search(fold(cell)):
            spans = re.findall(r"(\d+) (year|day|hour|min|sec)", late[1])
            student.marked_late = True
            student.late_by = timedelta(seconds=sum(int(n) * _SECONDS[unit] for n, unit in spans))
            return
