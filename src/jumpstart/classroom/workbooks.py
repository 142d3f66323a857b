"""Excel workbooks: their tabs as rows of text, and a copy with some cells changed."""

import io
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.workbook import Workbook

from jumpstart.errors import UserError

Cell = tuple[int, int]
"""A row from 1, and a column from 0."""


@dataclass(frozen=True)
class Tab:
    title: str
    rows: list[list[str]]
    computed: set[Cell]
    """Formulas and percentages, which a plain number must not replace."""


def read_tabs(path: Path, data: bytes) -> list[Tab]:
    """The tabs that are not hidden, with the one that was open first."""
    try:
        values, formulas = (_load(data, read_only=True, data_only=each) for each in (True, False))
        tabs = []
        for tab in sorted(values.worksheets, key=lambda each: each is not values.active):
            if tab.sheet_state != "visible":
                continue
            for each in tab, formulas[tab.title]:
                each.reset_dimensions()  # some writers get them wrong
            computed = {
                (line, column)
                for line, row in enumerate(formulas[tab.title].iter_rows(), 1)
                for column, cell in enumerate(row)
                if cell.data_type == "f" or "%" in (cell.number_format or "")
            }
            rows = [list(map(_text, row)) for row in tab.iter_rows(values_only=True)]
            tabs.append(Tab(tab.title, rows, computed))
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise UserError(
            f"{path} cannot be read as an Excel workbook. Save it as CSV or as .xlsx."
        ) from error
    return tabs


def with_changes(
    path: Path, data: bytes, title: str, changes: Mapping[Cell, str | Decimal]
) -> bytes:
    workbook = _load(data, rich_text=True)
    for (line, column), value in changes.items():
        cell = workbook[title].cell(line, column + 1)
        if isinstance(cell, MergedCell):
            raise UserError(f"{path}: the cell {cell.coordinate} is merged. Unmerge it.")
        if isinstance(value, str):
            cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) or None
            cell.data_type = "s"  # never a formula
        else:
            cell.value = value
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _load(data: bytes, **how: bool) -> Workbook:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return load_workbook(io.BytesIO(data), **how)


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value.date()) if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
