import io
from datetime import datetime, timedelta, timezone

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpstart.classroom.roster import Directory, Student
from jumpstart.classroom.timestamps import read_timestamps, time_in_name
from jumpstart.errors import UserError
from kits.classroom import write

DUE, SENT = datetime(2026, 3, 14, 23, 59), datetime(2026, 3, 14, 17, 45)


@pytest.fixture
def times(tmp_path):
    def read(sheet, due=DUE):
        students = [Student("p1", "Pupil One", team="t"), Student("p2", "Pupil Two", team="t")]
        path = write(tmp_path, {"t.csv": sheet}) / "t.csv"
        return {it.id: when for it, when in read_timestamps(path, Directory(students), due).items()}

    return read


@pytest.mark.parametrize(
    "cell",
    [
        "3/14/26 17:45",
        "14/3/26 17:45",
        "26/03/14 17:45",
        "14.03.26 17:45",
        "14-Mar-26 5:45 p.m.",
        "March 14th, 2026 at 5:45\u202fPM",
        "46095.73958",
        "2026/03/14 5:45:03 PM GMT+1",
        "2026/03/14 5:45:03 PM AEDT",
    ],
)
def test_times_as_forms_and_excel_write_them(times, cell):
    assert times(f'Timestamp,Name\n"{cell}",Pupil One\n') == {"p1": SENT, "p2": SENT}


@pytest.mark.parametrize(("zone", "hours"), [("GMT+1", 1), ("GMT-3:30", -3.5), ("EDT", -4)])
def test_a_forms_zone_counts_when_the_due_date_has_one(times, zone, hours):
    found = times(
        f"Timestamp,Name\n2026/03/14 5:45:03 PM {zone},p1\n", DUE.replace(tzinfo=timezone.utc)
    )
    assert found["p1"] == SENT.replace(tzinfo=timezone(timedelta(hours=hours)))


def test_only_a_date_with_two_readings_is_refused(times):
    assert times("who,when\np1,3/3/26 9:00\n")["p1"] == datetime(2026, 3, 3, 9)
    with pytest.raises(UserError, match="line 3: '3/4/26 9:00'"):
        times("who,when\np1,3/3/26 9:00\np2,3/4/26 9:00\n")


def test_a_workbook_from_microsoft_forms(times):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["ID", "Start time", "Completion time", "Last name", "First name"])
    book.active.append([1, SENT - timedelta(days=1), SENT, "One", "Pupil"])
    book.save(saved)
    assert times(saved.getvalue())["p1"] == SENT


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1)))
def test_a_time_in_a_name_comes_back(moment):
    moment = moment.replace(second=0, microsecond=0)
    short = f"{moment:%b} {moment.day}, {moment.year} {moment.hour % 12 or 12}{moment:%M %p}"
    for text in short, f"{moment:%d %B %Y %H%M}", f"{moment:%Y-%m-%d-%H-%M-%S}":
        assert time_in_name(text) == moment
