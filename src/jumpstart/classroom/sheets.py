"""CSV files and workbooks as people really save them, and writing one back the way it came."""

import csv
import glob
import io
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from jumpstart.classroom.names import fold, squash, titles_for
from jumpstart.display.text import listed
from jumpstart.errors import UserError
from jumpstart.files.text import decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = ",;\t|"
_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[.,\s]\d{3})+)(?:([.,])(\d{1,2}|0+))?")

_FULL_NAME = (
    "student|name|fullname|studentname|pupil|pupilname|displayname|vollstandigername|"
    "nomcomplet|nombrecompleto|nomecompleto|volledigenaam|naam"
)
_FIRST_NAME = "first|firstname|givenname|forename|vorname|prenom|nombre|nome|voornaam"
_LAST_NAME = (
    "last|lastname|surname|familyname|nachname|nom|nomdefamille|apellidos?|cognome|sobrenome|"
    "achternaam"
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: list[Row]
    header: Row
    encoding: str = "utf_8"
    preamble: str = ""
    """Excel's `sep=` line, where the file has one."""
    delimiter: str = ","
    newline: str = "\n"
    all_quoted: bool = False
    workbook: bytes = field(default=b"", repr=False)
    """The whole file, where this is one tab of a workbook."""
    tab: str = ""
    computed: frozenset[tuple[int, int]] = frozenset()
    """The line and column of each formula and percentage in a workbook."""

    @cached_property
    def body(self) -> list[Row]:
        below = (row for row in self.rows if row.line > self.header.line)
        worded = (row for row in below if any(re.search(r"\w", cell) for cell in row.cells))
        return [row for row in worded if row.cells != self.header.cells]

    @property
    def columns(self) -> range:
        return range(len(self.header.cells))

    @property
    def decimal_mark(self) -> str:
        numbers = (_NUMBER.fullmatch(cell.strip()) for row in self.body for cell in row.cells)
        usual = "," if self.delimiter == ";" else "."
        return next((each[2] for each in numbers if each and each[2]), usual)

    def headed(self, pattern: str) -> list[int]:
        """The columns whose heading fits, once it has lost its case, accents and punctuation."""
        return [each for each in self.columns if re.fullmatch(pattern, squash(self.header[each]))]

    def place(self, row: Row) -> str:
        where = f"tab {self.tab}, row" if self.workbook else "line"
        return f"{self.path}, {where} {row.line}"

    def to_bytes(
        self, changes: Mapping[tuple[int, int], str | Decimal], only: Sequence[int] | None = None
    ) -> bytes:
        """A copy, with changes by line and column. That of a CSV file has `only` some columns."""
        if self.workbook:
            from jumpstart.classroom.workbooks import with_changes

            return with_changes(self.path, self.workbook, self.tab, changes)
        rows, mark = {row.line: list(row.cells) for row in self.rows}, self.decimal_mark
        width = max((column + 1 for _, column in changes), default=0)
        for row in self.header, *self.body:
            rows[row.line] += [""] * (width - len(row.cells))
        for (line, column), value in changes.items():
            is_text = isinstance(value, str)
            rows[line][column] = as_text(str(value)) if is_text else f"{value:f}".replace(".", mark)
        table = list(rows.values())
        if only is not None:
            table = [[cells[each] for each in only if each < len(cells)] for cells in table]
            table = list(filter(any, table))
        text = self.preamble + "".join(map(self._line, table))
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig", "replace")

    def _line(self, cells: list[str]) -> str:
        # With both characters as its line end, csv quotes any cell that holds either.
        line = io.StringIO(newline="")
        dialect = csv.unix_dialect if self.all_quoted else csv.excel
        csv.writer(line, dialect, delimiter=self.delimiter, lineterminator="\r\n").writerow(cells)
        return line.getvalue().removesuffix("\r\n") + self.newline


def read_text(path: Path) -> tuple[str, str]:
    """The text of one of the instructor's files, and its encoding."""
    if not path.is_file():
        longer = sorted(path.parent.glob(f"{glob.escape(path.name)}.*")) if path.name else []
        fix = (
            f"There is a {longer[0].name}, whose ending may be hidden: rename it." if longer else ""
        )
        raise UserError(f"There is no file {path}. {fix or 'Check the spelling.'}")
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise UserError(f"{path} is a workbook or a zip, not text. Save it as CSV.")
    text, encoding = decode(data)
    if "\0" in text:
        raise UserError(f"{path} is damaged, or is not text. Save it again as UTF-8.")
    return text, encoding


def read_sheet(
    path: Path, fits: Callable[[Sheet], bool] = lambda sheet: True, assignment: str | None = None
) -> Sheet:
    """A CSV file, or the one tab of a workbook that `fits`. Of several, the assignment's own."""
    sheets = read_sheets(path)
    fitting = list(filter(fits, sheets)) or sheets[:1]
    named = titles_for(assignment or "", (each.tab for each in fitting))
    fitting = [each for each in fitting if each.tab in named] or fitting
    if len(fitting) > 1:
        tabs = listed([repr(each.tab) for each in fitting])
        rename = f"Name only that one {assignment}, or save" if assignment else "Save"
        raise UserError(f"Which tab of {path} counts? It has {tabs}. {rename} it by itself as CSV.")
    return fitting[0]


def read_sheets(path: Path) -> list[Sheet]:
    """A CSV file, or each tab of a workbook that has anything in it."""
    if not path.is_file() or not (data := path.read_bytes()).startswith(_WORKBOOKS):
        return [_read_csv(path)]
    from jumpstart.classroom.workbooks import read_tabs

    sheets = []
    for tab in read_tabs(path, data):
        rows = [Row(line, cells) for line, cells in enumerate(tab.rows, 1) if any(cells)]
        if header := _header(rows):
            width = max(n for row in rows for n, cell in enumerate(row.cells, 1) if cell)
            width = max([width, *(column + 1 for _, column in tab.computed)])
            for row in rows:
                row.cells[:] = [*row.cells, *[""] * width][:width]
            computed = frozenset(tab.computed)
            sheets.append(
                Sheet(path, rows, header, workbook=data, tab=tab.title, computed=computed)
            )
    if not sheets:
        raise _empty(path)
    return sheets


def _header(rows: list[Row]) -> Row | None:
    """A title may stand above it."""
    fullest = max((row.filled for row in rows), default=0)
    return next((row for row in rows if row.filled > fullest / 2), None)


def _empty(path: Path) -> UserError:
    return UserError(f"{path} is empty. Download or save it again.")


def _read_csv(path: Path) -> Sheet:
    text, encoding = read_text(path)
    start = re.match(r'\ufeff*(?:"?sep=(.)"?(\r\n|\r|\n))?', text)
    assert start
    text = text[start.end() :]
    delimiter = start[1] or max(_DELIMITERS, key=lambda each: _regularity(text, each))
    rows, line = [], 2 if start[1] else 1
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    first = line
    try:
        for cells in reader:
            rows.append(Row(line, cells))
            line = first + reader.line_num
    except csv.Error as error:
        raise UserError(f"{path}, line {line}: {error}. Check its quotation marks.") from error
    if not (header := _header(rows)):
        raise _empty(path)
    newline = re.search(r"\r\n|\r|\n", text)
    quoted = delimiter.join(f'"{cell}"' for cell in header.cells) in text
    sheet = Sheet(
        path, rows, header, encoding, start[0], delimiter, newline[0] if newline else "\n", quoted
    )
    for row in sheet.body:
        if any(cell.strip() for cell in row.cells[len(header.cells) :]):
            raise UserError(
                f"{sheet.place(row)} has more cells than the header on line {header.line}. "
                f"Put quotation marks round any cell with {delimiter!r} in it."
            )
    return sheet


def name_columns(sheet: Sheet) -> list[int]:
    """Those that together make up a student's name, with the first name first."""
    first, last, full = (sheet.headed(each) for each in (_FIRST_NAME, _LAST_NAME, _FULL_NAME))
    if first and last:
        return [first[0], last[0]]
    if (first or last) and [fold(sheet.header[each]) for each in full] == ["name"]:
        return [*first[:1], *full, *last[:1]]
    return full[-1:] or first[:1] or last[:1]


def parse_number(cell: str) -> Decimal | None:
    """A number with either decimal mark. None for text, and for 1,000, which could be 1."""
    match = _NUMBER.fullmatch(cell)
    if not match or re.fullmatch(r"\d{1,3}[.,]\d{3}", cell):
        return None
    return Decimal(re.sub(r"\D", "", match[1]) + "." + (match[3] or "0"))


def as_text(cell: str) -> str:
    """`cell` in a form that no spreadsheet takes for a formula."""
    return f"'{cell}" if re.match(r"\s*[=+@\uff1d-].|[\t\r]", cell, re.DOTALL) else cell


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows `delimiter` cuts into the same number of cells, and how many."""
    try:
        rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
    except csv.Error:
        return 0, 0
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
