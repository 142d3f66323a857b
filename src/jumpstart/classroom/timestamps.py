"""A sheet of when each student handed in. A date that could be read two ways is refused.

dateutil would not do here. It guesses at 1/3/26, reads GMT+1 as an hour behind, and refuses
"Tues, Mar 3": keeping it from a wrong lateness takes more code than this grammar.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from pathlib import Path

from jumpstart.classroom.roster import Directory, Student, fold
from jumpstart.classroom.sheets import Row, Sheet, read_sheet
from jumpstart.errors import UserError

_STAMP = re.compile(
    r"(?P<date>.*?\d)(?:t|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]m)? ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?"
)
_SLASHED = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d{4})")
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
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
    order = _slashed_order(row[when] for row in rows)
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


def _slashed_order(cells: Iterable[str]) -> str | None:
    """The format of dates such as 01/03/2026, if some day above 12 settles it."""
    found = [match for cell in cells if (match := _SLASHED.match(cell))]
    day_first, month_first = (any(int(each[part]) > 12 for each in found) for part in (1, 2))
    if day_first == month_first:
        return None
    return "%d/%m/%Y" if day_first else "%m/%d/%Y"


def _parse(cell: str, order: str | None) -> datetime | None:
    match = _STAMP.fullmatch(fold(cell))
    day = match and _parse_date(match["date"], order)
    if not match or not day:
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "pm" else 0)
    with suppress(ValueError):
        offset = timedelta(hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0))
        zone = timezone(-offset if match["sign"] == "-" else offset)
        clock = time(hour, int(match["minute"]))
        return datetime.combine(day, clock, zone if match["utc"] or match["sign"] else None)
    return None


def _parse_date(text: str, order: str | None) -> date | None:
    text, formats = _WEEKDAY.sub("", text).replace(",", ""), list(_DATES)
    if _SLASHED.fullmatch(text):
        text, formats = text.replace("-", "/"), [order] if order else []
    for each in formats:
        with suppress(ValueError):
            return datetime.strptime(text, each).date()
    return None


def _unclear(sheet: Sheet, row: Row, column: int) -> UserError:
    return UserError(
        f"{sheet.place(row)}: {row[column]!r} is not a date and time that can be read in only one "
        "way. Write it like 2026-03-01 17:45, or 2026-03-01 17:45 +01:00."
    )
