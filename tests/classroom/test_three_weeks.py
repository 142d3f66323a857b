"""A term from the command line, with the real checks. Every figure was worked out from the rules.

Week 1 is objective 1, worth 10. Week 2 is objectives 1 and 2, worth 2 and 10. Week 3 is objective
3, worth 10, and a rubric of 5. Each day late costs 10%.
"""

import csv
import json

import pytest

from jumpstart.cli import main
from jumpstart.grading.sandbox import sandbox_problem
from kits.classroom import game, outputs_of, write, zipped

CONFIG = """\
[late]
percent_per_day = 10

[assignments.week1]
objectives = [1]
column = "Window"

[assignments.week2]
objectives = [1, 2]
weights.window = 2
column = "Renderer"

[assignments.week3]
objectives = [3]
column = "Timestep"
rubric.style = 5
"""
REGRADE = '[assignments.week1.overrides]\np3 = { add = 4, reason = "Explained it in class." }\n'
GRADEBOOK = """\
Student,ID,SIS Login ID,Section,Window (501),Renderer (502),Timestep (503)
    Points Possible,,,,10.00,24.00,30.00
"One, Pupil",101,p1,A,,,
"Two, Pupil",102,p2,A,,,
"Three, Pupil",103,p3,B,,,
"Four, Pupil",104,p4,B,,,
"""
MARKS = 'student,style,comment\np1,5,"Clear names, well done."\np2,4,\np3,1.5,\np4,2,\n'


def sent(stage, *students):
    return zipped(game(stage) | {"submission.json": json.dumps({"students": students})})


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.slow
def test_a_three_week_term(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"term.toml": CONFIG, "book.csv": GRADEBOOK, "m.csv": MARKS}))
    out, files = tmp_path / "out", ["--config", "term.toml", "--gradebook", "book.csv"]

    def grade(week, download, *more):
        write(tmp_path, {"submissions.zip": zipped(download)})
        words = ["grade", "submissions.zip", "--out", "out", "--assignment", week, "--jobs", "1"]
        assert main([*words, *more, *["--no-sandbox"] * bool(sandbox_problem())]) == 0

    first = {
        "onepupil_101_1_submission.zip": sent(1),
        "twopupil_LATE_102_2_submission.zip": sent(1),  # 10, less 10%
        "threepupil_103_3_submission.zip": sent(0),
        "fourpupil_104_4_submission.zip": sent(1),
    }
    grade("week1", first, *files)
    second = {  # Four is absent
        "onepupil_101_5_submission.zip": sent(2),
        "twopupil_102_6_submission.zip": sent(2),
        "threepupil_103_7_submission.zip": sent(1),
    }
    grade("week2", second, *files)
    assert table(out / "term.csv")[3] == ["threepupil_103", "0", "2", "2"]
    grade("week2", {"threepupil_LATE_103_8_submission.zip": sent(2)})  # 12, less 10%
    third = {
        "onepupil_101_9_submission.zip": sent(3, "Pupil One", "Pupil Two"),
        "threepupil_103_10_submission.zip": sent(2),  # 0 + 1.5
        "fourpupil_LATE_104_11_submission.zip": sent(3),  # 10 + 2, less 10%
    }
    grade("week3", third, *files, "--marks", "m.csv")
    later = outputs_of(out / "week2"), outputs_of(out / "week3")
    write(tmp_path, {"term.toml": CONFIG + REGRADE})
    grade("week1", first)

    assert (outputs_of(out / "week2"), outputs_of(out / "week3")) == later
    assert table(out / "term.csv") == [
        ["student", "week1", "week2", "week3", "total"],
        ["fourpupil_104", "10", "", "10.8", "20.8"],
        ["onepupil_101", "10", "12", "15", "37"],
        ["threepupil_103", "4", "10.8", "1.5", "16.3"],
        ["twopupil_102", "9", "12", "14", "35"],
    ]
    columns = {
        "week1": ["Window (501)", "10.00", "10", "9", "4", "10"],
        "week2": ["Renderer (502)", "24.00", "24", "24", "21.6", ""],
        "week3": ["Timestep (503)", "30.00", "30", "28", "3", "21.6"],
    }
    who = [row[:4] for row in table(tmp_path / "book.csv")]
    for week, cells in columns.items():
        expected = [[*row, cell] for row, cell in zip(who, cells, strict=True)]
        assert table(out / week / "gradebook-filled.csv") == expected
    pages = out.glob("*/feedback/*.html")
    told = [
        each.relative_to(out).as_posix() for each in pages if b"Clear names" in each.read_bytes()
    ]
    assert told == ["week3/feedback/onepupil_101.html"]
    assert "16.3" in (out / "week1/report.html").read_text("utf-8")
