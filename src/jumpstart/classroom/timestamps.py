"""A sheet of when each student handed in. A date that could be read two ways is refused.

dateutil would not do here. It guesses at 1/3/26, reads GMT+1 as an hour behind, and refuses
"Tues, Mar 3": keeping it from a wrong lateness takes more code than this grammar.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from pathlib import Path

from jumpstart.classroom.names import fold, words
from jumpstart.classroom.roster import Directory, Student
from jumpstart.classroom.sheets import Row, Sheet, name_columns, read_sheet
from jumpstart.errors import UserError

_STAMP = re.compile(
    r"(?P<date>.*?\d)(?:t|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.? ?m\.?)? ?(?P<zone>z|[a-z]{3,4})?"
    r"(?:(?P<sign>[+\u2212-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)
_SERIAL = re.compile(r"[45]\d{4}[.,]\d+")
"""Excel's count of days, where a cell has lost its format."""
_NUMERIC = re.compile(r"(\d\d?)[/-](\d\d?)[/-](\d\d|\d{4})")
_ORDERS = ("dmy", "mdy", "ymd")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_MONTHS = (
    "january januar januari janvier janeiro enero",
    "february februar februari fevrier fevereiro febrero",
    "march marz maart mrt mars marco marzo",
    "april avril abril",
    "may mai mei maio mayo",
    "june juni juin junho junio",
    "july juli juillet julho julio",
    "august augustus aout agosto",
    "september septembre setembro septiembre",
    "october oktober octobre outubro octubre",
    "november novembre novembro noviembre",
    "december dezember decembre dezembro diciembre",
)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_ZONES |= {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_HANDED_IN = re.compile(r"submi|handed|turned|complet|timestamp")
_BLANK = {"", "-"}


def read_timestamps(path: Path, directory: Directory, due: datetime) -> dict[Student, datetime]:
    """Each student's latest time, to the minute, in a form that compares with `due`."""
    return {student: each[-1] for student, each in read_all_times(path, directory, due).items()}


def read_all_times(
    path: Path, directory: Directory, due: datetime, assignment: str | None = None
) -> dict[Student, list[datetime]]:
    """Each student's times, oldest first. One who has none has those of their team."""
    sheet = read_sheet(path, lambda tab: bool(_timed_columns(tab)), assignment)
    when = _time_column(sheet)
    rows = [sheet.header, *sheet.body] if _is_stamp(sheet.header[when]) else sheet.body
    rows = [row for row in rows if row[when] not in _BLANK]

    def name(row: Row, columns: list[int]) -> str:
        return " ".join(row[each] for each in columns)

    choices = [[each] for each in sheet.columns if each != when]
    who = max(
        [*choices, name_columns(sheet)],
        key=lambda columns: sum(bool(_named(directory, name(row, columns))) for row in rows),
    )
    orders = _orders((row[when] for row in rows), due)
    times: dict[Student, list[datetime]] = {}
    for row in rows:
        said = name(row, who)
        students = _named(directory, said) or [directory.find(said, sheet.place(row))]
        moment = _parse(row[when], orders, keep_zone=bool(due.tzinfo))
        if moment is None:
            raise _unclear(sheet, row, when)
        if moment.tzinfo and not due.tzinfo:
            raise UserError(
                f"{sheet.place(row)}: {row[when]!r} has a time zone, but the due date has none. "
                f"Add your offset from UTC to it, as in: due = {due.isoformat()}+01:00"
            )
        for student in students:
            times.setdefault(student, []).append(moment.replace(tzinfo=moment.tzinfo or due.tzinfo))
    teams = {student.team: each for student, each in times.items() if student.team}
    shared = {each: teams[each.team] for each in directory.students if each.team in teams}
    return {student: sorted(each) for student, each in (shared | times).items()}


def time_in_name(text: str) -> datetime | None:
    """A time in a file's name, where there can be no colon: Mar 1, 2026 915 PM."""
    text = re.sub(r"^(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)$", r"\1 \2:\3:\4", fold(text))
    text = re.sub(r" (\d\d?)[ _.h]?(\d\d)( ?[ap]\.? ?m\.?)?$", r" \1:\2\3", text)
    return _parse(text, _ORDERS[:2], keep_zone=False)


def _named(directory: Directory, name: str) -> list[Student]:
    """One student, or the members of one team."""
    found = directory.matches(name) or directory.team(name)
    is_team = all(each.team and each.team == found[0].team for each in found)
    return found if len(found) == 1 or is_team else []


def _is_stamp(cell: str) -> bool:
    return bool(_STAMP.fullmatch(fold(cell)) or _SERIAL.fullmatch(cell))


def _timed_columns(sheet: Sheet) -> list[int]:
    rows = sheet.header, *sheet.body
    return [each for each in sheet.columns if any(_is_stamp(row[each]) for row in rows)]


def _time_column(sheet: Sheet) -> int:
    named = [each for each in sheet.columns if _HANDED_IN.search(fold(sheet.header[each]))]
    timed = _timed_columns(sheet)
    found = [each for each in timed if each in named] or timed
    if len(found) == 1 and len(sheet.columns) > 1:
        return found[0]
    raise UserError(
        f"{sheet.path} needs a column of students, and one headed 'submitted' with dates and "
        "times such as 2026-03-01 17:45."
    )


def _orders(cells: Iterable[str], due: datetime) -> list[str]:
    """The orders of day, month and year that fit every date such as 1/3/26."""
    stamps = filter(None, (_STAMP.fullmatch(fold(cell)) for cell in cells))
    texts = {text for each in stamps if _NUMERIC.fullmatch(text := _WEEKDAY.sub("", each["date"]))}
    readings = {order: [_numeric(text, order) for text in texts] for order in _ORDERS}
    fitting = [order for order in _ORDERS if all(readings[order])]
    timely = [
        order
        for order in fitting
        if all(abs(day.year - due.year) <= 1 for day in filter(None, readings[order]))
    ]
    return timely or [order for order in fitting if order != "ymd"]


def _parse(cell: str, orders: Sequence[str], keep_zone: bool) -> datetime | None:
    if _SERIAL.fullmatch(cell):
        seconds = round(float(cell.replace(",", ".")) * 86400)
        return datetime(1899, 12, 30) + timedelta(minutes=seconds // 60)
    match = _STAMP.fullmatch(fold(cell))
    day = match and _parse_date(_WEEKDAY.sub("", match["date"]), orders)
    if not match or not day:
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    with suppress(ValueError, KeyError):
        clock, zone = time(hour, int(match["minute"])), None
        # Google Forms writes the teacher's own clock, and then the name of its zone.
        own_clock = match["zone"] not in (None, "z", "utc") and "/" in match["date"]
        if (match["zone"] or match["sign"]) and (keep_zone or not own_clock):
            offset = timedelta(hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0))
            named = timedelta(hours=_ZONES[match["zone"] or "z"])
            zone = timezone(named + (offset if match["sign"] == "+" else -offset))
        return datetime.combine(day, clock, zone)
    return None


def _parse_date(text: str, orders: Sequence[str]) -> date | None:
    if _NUMERIC.fullmatch(text):
        readings = {_numeric(text, order) for order in orders} - {None}
        return readings.pop() if len(readings) == 1 else None
    if re.fullmatch(r"\d{4}([/.-])\d\d?\1\d\d?", text):
        return _numeric(text, "ymd")
    if re.fullmatch(r"\d\d?\. ?\d\d?\. ?(\d\d|\d{4})", text):
        return _numeric(text, "dmy")
    parts = [each for each in words(text) if each not in ("st", "nd", "rd", "th", "de")]
    numbers, names = (list(filter(kind, parts)) for kind in (str.isdecimal, str.isalpha))
    if len(numbers) != 2 or len(names) != 1 or len(names[0]) < 3:
        return None
    months = [n for n, each in enumerate(_MONTHS, 1) if f" {names[0]}" in f" {each}"]
    order = "ymd" if len(numbers[0]) == 4 else "dmy"
    return _numeric(f"{numbers[0]}/{months[0]}/{numbers[1]}", order) if len(months) == 1 else None


def _numeric(text: str, order: str) -> date | None:
    parts = dict(zip(order, re.findall(r"\d+", text), strict=True))
    with suppress(ValueError, OverflowError):
        if len(parts["y"]) in (2, 4):
            year = int(parts["y"]) + 2000 * (len(parts["y"]) == 2)
            return date(year, int(parts["m"]), int(parts["d"]))
    return None


def _unclear(sheet: Sheet, row: Row, column: int) -> UserError:
    return UserError(
        f"{sheet.place(row)}: {row[column]!r} is not a date and time that can be read in only one "
        "way. Write it like 2026-03-01 17:45, or 2026-03-01 17:45 +01:00."
    )
