"""The instructor's own sheet of comments and rubric marks, and a blank one to begin from."""

import csv
import difflib
import hashlib
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from jumpstart.classroom.config import Config
from jumpstart.classroom.names import mentions, squash
from jumpstart.classroom.policy import Judgement, show
from jumpstart.classroom.roster import Directory, Student, fold
from jumpstart.classroom.sheets import Row, Sheet, as_text, read_sheet
from jumpstart.display.text import listed
from jumpstart.errors import UserError

_COMMENT = re.compile(r"(teacher'?s? |feedback |my )?(comment|feedback|remark)s?")
_STUDENT = re.compile(r"\b(student|pupil|(sur|user)?name|id|identifier|e?-?mail|login)\b")
_HALF_NAME = re.compile(r"(first|given|fore|last|family|sur) ?name")
_CRITERION = re.compile(
    r"(?:rubric: )?(.*?)(?: ?[(\[]?(?:out of |max\.? |/ ?|0 ?(?:-|to) ?|(?<=[(\[]))([\d.]+)[)\]]?)?"
)
_MARK = re.compile(r"(\d+(?:[.,](?:\d{1,2}0*|0+))?|[.,]\d{1,2})(?: ?/ ?(\d+(?:\.\d+)?))?")


@dataclass
class MarksSheet:
    sheet: Sheet
    criteria: dict[str, int]
    comment: int | None
    names: list[tuple[int, ...]]
    """The columns, or pairs of columns, that say who a row is for."""
    rows: list[Row] = field(default_factory=list)
    """Those of this assignment that have something to say."""
    notes: list[str] = field(default_factory=list)
    names_week: bool = False
    """Whether each row says which assignment it is for."""

    @property
    def digest(self) -> str:
        """What tells this sheet again, where it has marks and does not say for which assignment."""
        if self.names_week or not self.rows:
            return ""
        said = self.sheet.tab, [row.cells for row in self.rows]
        return hashlib.sha256(ascii(said).encode()).hexdigest()

    @property
    def students_named(self) -> list[str]:
        return [self._names(row)[0] for row in self.rows]

    def judgements(self, directory: Directory, config: Config) -> dict[Student, Judgement]:
        first: dict[Student, Row] = {}
        for row in self.rows:
            if first.setdefault(student := self._student(row, directory), row) is not row:
                raise UserError(
                    f"{self.sheet.place(row)}: {student.id!r} is on line {first[student].line} "
                    "too. Keep one row, or add a column headed 'assignment' to tell them apart."
                )
        return {student: self._judgement(row, config.rubric) for student, row in first.items()}

    def _names(self, row: Row) -> list[str]:
        names = (" ".join(_typed(row[each]) for each in part).strip() for part in self.names)
        return list(filter(None, names)) or [""]

    def _student(self, row: Row, directory: Directory) -> Student:
        names = self._names(row)
        if not names[0]:
            raise UserError(f"{self.sheet.place(row)} names no student. Say whose row it is.")
        found = {name: set(them) for name in names if (them := directory.matches(name))}
        if found and not set.intersection(*found.values()):
            raise UserError(
                f"{self.sheet.place(row)}: {listed(list(map(repr, found)))} are different "
                "students. Were some columns sorted without the others?"
            )
        if found and len(agreed := set.intersection(*found.values())) == 1:
            return agreed.pop()
        return directory.find(next(iter(found), names[0]), self.sheet.place(row))

    def _judgement(self, row: Row, rubric: Mapping[str, Decimal]) -> Judgement:
        marks = {}
        for name, column in self.criteria.items():
            if not row[column]:
                continue
            most, given = rubric[name], _MARK.fullmatch(fold(_typed(row[column])))
            if given:
                marks[name] = Decimal(given[1].replace(",", "."))
            is_grouped = re.fullmatch(r"[1-9]\d*[.,]\d{3}", row[column]) and most >= 1000
            if not given or marks[name] > most or Decimal(given[2] or most) != most or is_grouped:
                raise UserError(
                    f"{self.sheet.place(row)}: the mark for {name} is {row[column]!r}. Write a "
                    f"number from 0 to {show(most)}, with two decimals at most, or leave it empty."
                )
        comment = "" if self.comment is None else _typed(row[self.comment])
        return Judgement(marks, re.sub(r"\r\n?", "\n", comment))


def read_marks(path: Path, config: Config) -> MarksSheet:
    sheet = read_sheet(path, lambda tab: _has_marks(tab, config.rubric), config.name)
    headings = dict(enumerate(_headings(sheet)))
    criteria = _criteria(sheet, config.rubric)
    rest = {each: heading for each, heading in headings.items() if each not in criteria.values()}
    comment = _only(sheet, [each for each in rest if _COMMENT.fullmatch(rest[each])], "comments")
    week = _only(sheet, [each for each in rest if rest[each] == "assignment"], "the assignment")
    if comment is None and not criteria:
        raise UserError(
            f"{sheet.place(sheet.header)} has no column headed 'comment', and the config has no "
            "[rubric]. Head the columns 'student' and 'comment'."
        )
    halves = tuple(each for each in rest if _HALF_NAME.fullmatch(rest[each]))
    wholes = [(each,) for each in rest if _STUDENT.search(rest[each]) and each not in halves]
    if not (names := [each for each in (*wholes, halves, halves[::-1]) if each]):
        raise UserError(f"{sheet.place(sheet.header)} has no column headed 'student'. Add one.")
    used = {*criteria.values(), *([] if comment is None else [comment])}
    rows = [row for row in _rows_for(sheet, week, config) if any(row[each] for each in used)]
    marks = MarksSheet(sheet, criteria, comment, names, rows, names_week=week is not None)
    known = {*used, week, *(each for part in names for each in part)}
    unused = [each for each in rest if each not in known and any(row[each] for row in sheet.body)]
    if unused:
        titles = listed([repr(sheet.header[each]) for each in unused])
        marks.notes.append(
            f"In {path.name}, these columns count for nothing: {titles}. Comments go under "
            "'comment', and a mark needs its criterion in the config's [rubric]."
        )
    return marks


def _headings(sheet: Sheet) -> list[str]:
    return [fold(cell.replace("_", " ")) for cell in sheet.header.cells]


def _has_marks(sheet: Sheet, rubric: Mapping[str, Decimal]) -> bool:
    return any(
        _COMMENT.fullmatch(heading) or any(mentions(heading, name) for name in rubric)
        for heading in _headings(sheet)
    )


def _criteria(sheet: Sheet, rubric: Mapping[str, Decimal]) -> dict[str, int]:
    """A heading may go on to give the most that its criterion is worth."""
    headings = _headings(sheet)
    parts = [_CRITERION.fullmatch(each) or ("", each, None) for each in headings]
    found = {}
    for name, most in rubric.items():
        wanted = fold(name.replace("_", " "))
        own = [each for each in sheet.columns if wanted in (headings[each], parts[each][1])]
        if (column := _only(sheet, own, name)) is None:
            guess = difflib.get_close_matches(wanted, [each[1] for each in parts], 1)
            fix = f"Is it the one headed {guess[0]!r}?" if guess else "Add one with that heading."
            raise UserError(f"{sheet.place(sheet.header)} has no column for {name!r}. {fix}")
        if headings[column] != wanted and parts[column][2] not in (None, show(most)):
            raise UserError(
                f"{sheet.place(sheet.header)} says {sheet.header[column]!r}, but in the config "
                f"{name} is out of {show(most)}. Make them agree."
            )
        found[name] = column
    return found


def _only(sheet: Sheet, columns: list[int], what: str) -> int | None:
    if len(columns) > 1:
        raise UserError(f"{sheet.place(sheet.header)} has two columns for {what}. Keep one.")
    return next(iter(columns), None)


def _rows_for(sheet: Sheet, week: int | None, config: Config) -> list[Row]:
    """One sheet may serve the whole term, with a column that names each row's assignment."""
    if week is None:
        return sheet.body
    known = {squash(name) for name, _ in config.tables[0]["assignments"].entries()}
    ours = squash(config.name or "")
    for row in sheet.body:
        name = squash(row[week])
        if not name or not ours or (known and name not in (*known, ours)):
            fix = "Name one of the config's." if ours else "Add --assignment, or remove the column."
            raise UserError(f"{sheet.place(row)} is for the assignment {row[week]!r}. {fix}")
    if not (rows := [row for row in sheet.body if squash(row[week]) == ours]):
        raise UserError(f"No row of {sheet.path} is for the assignment {config.name!r}. Add one.")
    return rows


def _typed(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def blank_marks(students: Sequence[Student], config: Config) -> bytes:
    """With a byte order mark, without which Excel garbles names that have accents."""
    criteria = [f"{name} (out of {show(most)})" for name, most in config.rubric.items()]
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(map(as_text, ["student", "name", *criteria, "comment"]))
    for student in students:
        writer.writerow([as_text(student.id), as_text(student.name), *[""] * (len(criteria) + 1)])
    return text.getvalue().encode("utf-8-sig", "replace")
