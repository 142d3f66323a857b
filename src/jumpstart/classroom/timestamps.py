"""A sheet of when each student handed in. A date that could be read two ways is refused."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from pathlib import Path

from dateutil import parser

from jumpstart.classroom.roster import Directory, Student, fold
from jumpstart.classroom.sheets import Row, Sheet, read_sheet
from jumpstart.errors import UserError

_STAMP = re.compile(r"(?=.*\d{4}).*\d(?:t|,? (?:at )?)\d\d?:\d\d.*")
"""A date with its whole year, and then a time."""
_SLASHED = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})")
_HANDED_IN = re.compile(r"submi|handed")
_BLANK = {"", "-"}


def read_timestamps(path: Path, directory: Directory, due: datetime) -> dict[Student, datetime]:
    """Each student's latest time, to the minute, in a form that compares with `due`."""
    sheet = read_sheet(path)
    when = _time_column(sheet)
    headless = _STAMP.fullmatch(fold(sheet.header[when]))
    rows = [sheet.header, *sheet.body] if headless else sheet.body
    rows = [row for row in rows if row[when] not in _BLANK]
    who = max(
        (column for column in sheet.columns if column != when),
        key=lambda column: sum(len(directory.matches(row[column])) == 1 for row in rows),
    )
    order = _day_first(row[when] for row in rows)
    times: dict[Student, datetime] = {}
    for row in rows:
        student, moment = directory.find(row[who], sheet.place(row)), _parse(row[when], order)
        if moment is None:
            raise _unclear(sheet, row, when)
        if moment.tzinfo and not due.tzinfo:
            raise UserError(
                f"{sheet.place(row)}: {row[when]!r} has a time zone, but the due date has none. "
                f"Add your offset from UTC to it, as in: due = {due.isoformat()}+01:00"
            )
        moment = moment.replace(tzinfo=moment.tzinfo or due.tzinfo)
        times[student] = max(moment, times.get(student, moment))
    return times


def _time_column(sheet: Sheet) -> int:
    named = [each for each in sheet.columns if _HANDED_IN.search(fold(sheet.header[each]))]
    timed = [
        each
        for each in sheet.columns
        if any(_STAMP.fullmatch(fold(row[each])) for row in (sheet.header, *sheet.body))
    ]
    found = [each for each in timed if each in named] or timed
    if len(found) == 1 and len(sheet.columns) > 1:
        return found[0]
    raise UserError(
        f"{sheet.path} needs a column of students, and one headed 'submitted' with dates and "
        "times such as 2026-03-01 17:45."
    )


def _day_first(cells: Iterable[str]) -> set[bool]:
    """How dates such as 01/03/2026 may be read. Some day above 12 settles it."""
    found = [match for cell in cells if (match := _SLASHED.match(cell))]
    day_first, month_first = (any(int(each[part]) > 12 for each in found) for part in (1, 2))
    return {True, False} if day_first == month_first else {day_first}


def _parse(cell: str, order: set[bool]) -> datetime | None:
    """None unless there is exactly one reading, with nothing in it filled in or left out."""
    if not _STAMP.fullmatch(text := fold(cell)):
        return None
    # To the library, GMT+1 is an hour behind.
    text = re.sub(r"(?:gmt|utc)(?=[+-])", "", text).upper()
    # 2026-03-01 has its month first, and 01.03.2026 its day.
    order = (
        order if _SLASHED.search(text) else {bool(re.search(r"(?<!\d)\d\d?\.\d\d?\.\d{4}", text))}
    )
    try:
        readings = {
            parser.parse(text, default=blank, dayfirst=day_first, tzinfos=_zone)
            for day_first in order
            for blank in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        }
    except (ValueError, OverflowError):
        return None
    return readings.pop().replace(second=0, microsecond=0) if len(readings) == 1 else None


def _zone(name: str | None, offset: int | None) -> timezone | None:
    """A name such as EST or IST means different things in different places."""
    if offset is None and name:
        raise ValueError(name)
    return None if offset is None else timezone(timedelta(seconds=offset))


def _unclear(sheet: Sheet, row: Row, column: int) -> UserError:
    return UserError(
        f"{sheet.place(row)}: {row[column]!r} is not a date and time that can be read in only one "
        "way. Write it like 2026-03-01 17:45, or 2026-03-01 17:45 +01:00."
    )
