"""The instructor's own sheet: who is in the class, and a copy with their grades in it."""

import html
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from jumpstart.classroom.claims import follow_claims
from jumpstart.classroom.columns import STATUS, Columns, Wanted, choose_column, find_students
from jumpstart.classroom.intake import Intake
from jumpstart.classroom.matching import SECTION, Matching, identifiers
from jumpstart.classroom.names import could_be_same, fold, titles_for, words
from jumpstart.classroom.policy import show
from jumpstart.classroom.roster import Student
from jumpstart.classroom.sheets import Row, Sheet, as_text, parse_number, read_sheets
from jumpstart.errors import UserError

_EXCUSED = ("ex", "exempt", "excused")
_LATE = re.compile(r"\b(late|(ver)?spat(et|er)?|laat|tarde?|retard|retraso|atrasado|ritardo)\b")
_SECONDS = {
    "year|jahr|jaar|an": 365 * 86400,
    "day|tag|dag|jour|di[ae]|giorn": 86400,
    "hour|stund|std|uur|uren|heure|h?or[ae]": 3600,
    "min": 60,
    "se[ckg]": 1,
}

Changes = dict[tuple[int, int], str | Decimal]


@dataclass
class Gradebook:
    layout: Columns
    rows: list[tuple[Row, Student]] = field(default_factory=list)
    absent: list[Student] = field(default_factory=list)
    """Those in the sheet who handed nothing in."""
    strangers: list[Student] = field(default_factory=list)
    """Those who handed work in, but are not in the sheet."""
    notes: list[str] = field(default_factory=list)

    @property
    def sheet(self) -> Sheet:
        return self.layout.sheet

    @property
    def suffix(self) -> str:
        """How the filled sheet's name should end: .csv or .xlsx."""
        return ".xlsx" if self.sheet.workbook else ".csv"

    def fill(
        self,
        scores: Mapping[Student, Decimal],
        out_of: Decimal,
        comments: Mapping[Student, str] | None = None,
    ) -> tuple[bytes, list[str]]:
        """The sheet with the scores in it, and what to tell the instructor about that.

        `comments` go where the LMS imports them, and a note says so if it imports none.
        """
        columns, sheet = self.layout, self.sheet
        changes: Changes = {}
        if columns.is_new:
            changes[sheet.header.line, columns.grade] = columns.heading
            if columns.points:
                changes[columns.points.line, columns.grade] = Decimal(show(out_of))
        for row, _ in () if sheet.workbook else self.rows:
            risky = (each for each in columns.names if as_text(row[each]) != row[each])
            changes |= {(row.line, each): row[each] for each in risky}
        tab = f" on the tab {sheet.tab!r}" if sheet.workbook else ""
        scale = show(columns.maximum or out_of)
        notes = [
            f"The gradebook's column {columns.heading!r}{tab} holds the grades, out of {scale}."
        ]
        notes += filter(None, [columns.format.advice, *self.notes])
        notes += self._put_grades(scores, out_of, changes)
        notes += self._put_comments(comments or {}, changes)
        if columns.format.trimmed and sheet.workbook:
            notes.append(
                f"{columns.format.title} imports only CSV. Give --gradebook the file as it was "
                "downloaded, so that other assignments' columns are left out."
            )
        status = sheet.headed(STATUS)[:1]
        if unseen := [
            student.id
            for row, student in self.rows
            if student.work and not student.team
            if any(fold(row[each]).startswith("no submission") for each in status)
        ]:
            notes.append(
                f"The worksheet is older than the work of {', '.join(unseen)}, so it cannot say "
                "whether that was late. Download it again, and give it with --gradebook."
            )
        return sheet.to_bytes(changes, self._imported(changes)), notes

    def _put_grades(
        self, scores: Mapping[Student, Decimal], out_of: Decimal, changes: Changes
    ) -> list[str]:
        column, most = self.layout.grade, self.layout.maximum or out_of
        replaced, excused, guarded, refilled = [], [], [], 0
        left: dict[int, str] = {}
        for row, student in self.rows:
            old, was = parse_number(row[column]), f"{student.id} (was {row[column]})"
            if fold(row[column]) in _EXCUSED:
                excused += [student.id] * (student in scores)
            elif student not in scores:
                left |= {row.line: was} if old is not None else {}
            else:
                grade = Decimal(show(scores[student] * most / out_of))
                if student.named_by and old is not None and old > grade:
                    guarded.append(was)
                    continue
                replaced += [was] * (old not in (None, grade))
                refilled += old is not None
                changes[row.line, column] = grade
        # An LMS would take a blank as an order to erase, and so would the teacher who is
        # only adding a latecomer. But a column that is used again must not keep old marks.
        is_reused = self.layout.lms == "plain" and refilled >= len(left)
        if is_reused:
            changes |= {(line, column): "" for line in left}
        fate = "cleared" if is_reused else "left as it was"
        said = {
            "They replace other grades there for": replaced,
            f"With no work to grade, the earlier grade is {fate} for": list(left.values()),
            "A partner's word lowers no grade, so it is left as it was for": guarded,
            "It says EX, so their grades are left out, for": excused,
        }
        return [f"{text}: {', '.join(who)}." for text, who in said.items() if who]

    def _put_comments(self, comments: Mapping[Student, str], changes: Changes) -> list[str]:
        columns, sheet, kind = self.layout, self.sheet, self.layout.format
        said = {row.line: comments[student] for row, student in self.rows if comments.get(student)}
        if not said:
            return []
        end = max(len(sheet.columns), columns.grade + 1)
        found, added = self._comment_column(), kind.comment_columns
        if kind.lms == "plain":
            added = ((f"{columns.heading} comment", ""),)
        if found is None and not added:
            return [f"{kind.no_comments} Yours are on the feedback pages."]
        if found is None:
            for column, (heading, cell) in enumerate(added, end):
                changes[sheet.header.line, column] = heading
                changes |= {(line, column): cell for line in said}
                if re.fullmatch(kind.comments or ".*", "".join(words(heading))):
                    found = column
        assert found is not None
        changes |= {(line, found): _html(it) if kind.comments else it for line, it in said.items()}
        return []

    def _comment_column(self) -> int | None:
        """It follows its assignment's column, and comes before the next one's."""
        columns = self.layout
        is_plain = columns.lms == "plain"
        title = re.escape("".join(words(columns.heading)))
        pattern = rf"({title})?(feedback|comments?)" if is_plain else columns.format.comments
        found = columns.sheet.headed(pattern) if pattern else []
        own = [
            it for it in found if is_plain and columns.sheet.header[it].startswith(columns.heading)
        ]
        between = columns.sheet.headed("points|maxpoints") if is_plain else columns.sheet.columns
        for column in range(columns.grade + 1, len(columns.sheet.columns)):
            if column in found:
                return column
            if column not in between or column in columns.assignments:
                break
        return next(iter(own), None)

    def _imported(self, changes: Changes) -> list[int] | None:
        """The columns that say who a student is, and those of this assignment."""
        columns, sheet, kind = self.layout, self.sheet, self.layout.format
        if not kind.trimmed or not (columns.assignments or columns.points):
            return None
        ends = [each + 1 for each in sheet.headed(kind.last_of_student or "(?!)")]
        kept = {*range(min([*ends, *columns.assignments, columns.grade])), columns.grade}
        kept |= {columns.id, *columns.names, *(column for _, column in changes)}
        if self._comment_column() in {column for _, column in changes}:
            kept |= {*range(columns.grade, columns.grade + len(kind.comment_columns) + 1)}
            kept -= {*columns.assignments} - {columns.grade}
        return sorted(kept | {*sheet.headed(kind.always_kept or "(?!)")})


def _html(comment: str) -> str:
    """An entity keeps a spreadsheet from seeing a formula, and the student sees no apostrophe."""
    text = "<br>".join(html.escape(comment.strip(), quote=False).splitlines())
    return text if as_text(text) == text else f"&#{ord(text[0])};{text[1:]}"


def read_gradebook(
    path: Path, intake: Intake, column: str | None, out_of: Decimal, assignment: str | None = None
) -> Gradebook:
    """Match the sheet's rows to the students, who take their names and lateness from it.

    With no `column`, the name of the `assignment` finds it. Afterwards the class is
    `intake.students`, which this may change (a group gives way to its members), and `absent`.
    """
    work, matching = _best_tab(read_sheets(path), intake, Wanted(column, assignment, out_of))
    book = Gradebook(matching.columns)
    _seat(book, matching, work.students)
    listed = [student for _, student in book.rows]
    placed = {*matching.owners.values()}
    strays = [each for each in work.students if each not in placed]
    # An LMS has said whose work is whose, even if that is somebody who is not in the sheet.
    movable = strays if work.lms == "plain" else []
    owners = [each for each in listed if each in placed or each.attempts]
    absent = [each for each in listed if each not in placed and not each.attempts]
    having = follow_claims(owners, work.unmatched, absent, movable)
    if not set(having) & set(listed):
        raise _nobody(path, work)
    book.absent = [each for each in absent if not each.attempts]
    book.strangers = sorted({*having} - {*listed}, key=lambda each: each.id) if movable else strays
    intake.students = having if movable else having + strays
    intake.lms, intake.unmatched = work.lms, work.unmatched
    return book


def _best_tab(sheets: list[Sheet], intake: Intake, wanted: Wanted) -> tuple[Intake, Matching]:
    """Of a workbook, the one tab that has these students and this assignment."""
    tab, _, rest = (wanted.column or "").partition("!")
    if named := [each for each in sheets if rest and fold(each.tab) == fold(tab)]:
        sheets, wanted = named, replace(wanted, column=rest)
    fitting, problems = [], []
    for sheet in sheets:
        try:
            fitting.append(_match(sheet, intake, wanted))
        except UserError as problem:
            problems.append(problem)
    if not fitting:
        raise problems[0]
    if len(sheets) == 1:
        return fitting[0]
    fitting = [each for each in fitting if each[1].owners] or fitting
    tabs = titles_for(wanted.assignment or "", (each.columns.sheet.tab for _, each in fitting))
    fitting = [each for each in fitting if each[1].columns.sheet.tab in tabs] or fitting
    fitting = [each for each in fitting if not each[1].columns.is_new] or fitting
    if problems and fitting[0][1].columns.is_new:
        raise problems[0]
    if len(fitting) > 1:
        choices = ", ".join(f'"{it.columns.sheet.tab}!{it.columns.heading}"' for _, it in fitting)
        raise UserError(
            f"Which tab of {sheets[0].path} takes the grades? Add --column with one of: {choices}."
        )
    return fitting[0]


def _match(sheet: Sheet, intake: Intake, wanted: Wanted) -> tuple[Intake, Matching]:
    found = find_students(sheet, intake.lms)
    roll = {found.lms_id(row): found.name(row) for row in found.students}
    work = intake.reread(roll if found.lms == "canvas" else {}) if intake.reread else intake
    columns = choose_column(found, replace(wanted, in_download=work.assignment))
    return work, Matching(columns, work.lms, work.students)


def _nobody(path: Path, work: Intake) -> UserError:
    return UserError(
        f"Nobody in {path} matches a submission, such as {work.students[0].id!r}. "
        "Download this assignment's sheet, with anonymous grading off, or add a column "
        "that holds each student's folder name."
    )


def _seat(book: Gradebook, matching: Matching, work: list[Student]) -> None:
    """Give each row its student, with what the sheet knows of them."""
    columns, sheet = book.layout, book.layout.sheet
    known, sections, status = identifiers(columns), sheet.headed(SECTION), sheet.headed(STATUS)
    # A name that two rows have is nobody's id, or it would seem to mean only one of them.
    uses = Counter(fold(columns.name(row)) for row in columns.students)
    taken = {name for row in columns.students if uses[fold(name := columns.name(row))] > 1}
    taken, unknown = taken | {student.id for student in work}, []
    for row in columns.students:
        name, sent = columns.name(row), matching.owners.get(row.line)
        ids = [row[each].removeprefix("#") for each in known if row[each]]
        if not sent and any(
            re.fullmatch(columns.format.test_student, fold(it)) for it in (name, *ids)
        ):
            continue
        student = sent
        if student is None or student in matching.groups:
            student = _from_row(row, matching, ids, taken)
        if sent in matching.groups:
            student.share(sent)
            student.team, student.in_group = matching.groups[sent], True
            student.upload_name = sent.upload_name
            student.remarks.append(f"Graded on the work of the group {student.team}.")
        elif sent and matching.lms == "canvas" and not could_be_same(sent.name, name):
            unknown += [sent.id] * (len(sent.claims) < 2)
        student.aliases |= {student.name, *ids, "" if matching.key is None else row[matching.key]}
        student.name, student.nameless = name or student.name, not name
        student.section = next(filter(None, (row[each] for each in sections)), student.section)
        if columns.lms == "moodle" and status:
            _read_lateness(row[status[0]], student)
            if student.attempts and fold(row[status[0]]).startswith("draft"):
                student.remarks.append("In Moodle this is a draft, which was never submitted.")
        book.rows.append((row, student))
    if matching.groups and matching.lms in ("canvas", "moodle", "brightspace"):
        book.notes.append(
            "Each feedback page is one student's, so those of groups' members are in feedback/ "
            "and not in feedback.zip."
        )
    if unknown and len(matching.owners) < len(book.rows):
        book.notes.append(
            f"If these are groups, only one member of each has the grade: {', '.join(unknown)}. "
            "For the rest, add a last column headed Group, with the groups' names, to the sheet."
        )


def _from_row(row: Row, matching: Matching, ids: list[str], taken: set[str]) -> Student:
    columns = matching.columns
    name, lms_id = columns.name(row), columns.lms_id(row)
    wanted = ["" if matching.key is None else row[matching.key], name, *ids, row[columns.id]]
    if matching.by_number and matching.lms != "blackboard":
        wanted = [f"{name}_{lms_id}" if name else row[columns.id]]
    first = next(filter(None, wanted), "")
    id_ = next((it for it in wanted if it and it not in taken), f"{first} (line {row.line})")
    taken.add(id_)
    return Student(id_, id_, lms_id)


def _read_lateness(status: str, student: Student) -> None:
    """Only Status is Moodle's own word. Students and teachers write in other columns."""
    for part in (" ".join(words(each)) for each in status.split(" - ")):
        if _LATE.search(part):
            seconds = sum(
                int(count) * size
                for units, size in _SECONDS.items()
                for count in re.findall(rf"(\d{{1,4}}) (?:{units})", part)
            )
            student.marked_late, student.late_by = True, timedelta(seconds=seconds) or None
            student.attempts = [replace(each, late=True) for each in student.attempts]
            return
