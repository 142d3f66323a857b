"""CSV files as spreadsheets really save them, and writing one back the way it came."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from jumpstart.errors import UserError
from jumpstart.files.text import decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = ",;\t|"


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    def put(self, column: int, text: str) -> None:
        self.cells.extend([""] * (column + 1 - len(self.cells)))
        self.cells[column] = text

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: list[Row]
    header: Row
    encoding: str
    preamble: str
    """Excel's `sep=` line, where the file has one."""
    delimiter: str
    newline: str
    all_quoted: bool

    @property
    def body(self) -> list[Row]:
        below = (row for row in self.rows if row.line > self.header.line)
        return [row for row in below if row.filled and row.cells != self.header.cells]

    @property
    def columns(self) -> range:
        return range(len(self.header.cells))

    def place(self, row: Row) -> str:
        return f"{self.path}, line {row.line}"

    def to_bytes(self) -> bytes:
        text = io.StringIO(newline="")
        for row in self.rows:
            # With both characters as its line end, csv quotes any cell that holds either.
            line = io.StringIO(newline="")
            csv.writer(
                line,
                delimiter=self.delimiter,
                quoting=csv.QUOTE_ALL if self.all_quoted else csv.QUOTE_MINIMAL,
            ).writerow(row.cells)
            text.write(line.getvalue().removesuffix("\r\n") + self.newline)
        return (self.preamble + text.getvalue()).encode(self.encoding, "replace")


def read_text(path: Path) -> tuple[str, str]:
    """The text of one of the instructor's files, and its encoding."""
    if not path.is_file():
        raise UserError(f"There is no file {path}. Check the spelling.")
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise UserError(f"{path} is a workbook or a zip, not text. Save it as CSV.")
    text, encoding = decode(data)
    if "\0" in text:
        raise UserError(f"{path} is damaged, or is not text. Save it again as UTF-8.")
    return text, encoding


def read_sheet(path: Path) -> Sheet:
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
    fullest = max((row.filled for row in rows), default=0)
    if not fullest:
        raise UserError(f"{path} is empty. Download or save it again.")
    # A title may stand above the header.
    header = next(row for row in rows if row.filled > fullest / 2)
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
