"""The config: a term's defaults, and the file as it is really saved."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpstart.classroom.config import read_config, read_term
from jumpstart.classroom.config_file import load_settings
from jumpstart.classroom.roster import Directory, Student
from jumpstart.errors import UserError
from kits.classroom import write

CLEAN = """\
objectives = [1, "physics"]
due = 2026-03-01 23:59:00
timestamps = "new/times.csv"  # it's "here"
[overrides]
"Zoë O'Neil" = { add = -2, reason = "It's “late” - see me" }
"""
TERM = """\
attempt = "best"
[late]
percent_per_day = 10
[weights]
physics = 40
[extensions]
a = 2
b = 1
[assignments.week1]
objectives = [1, 2]
due = 2026-09-11
[assignments."Week 2"]
objectives = [6]
column = "Physics"
attempt = "on time"
late.most_percent = 30
extensions.b = 3
rubric.style = 5
"""
TWO = "\n[assignments.a]\n[assignments.b]\n"


@pytest.fixture
def saved(tmp_path):
    return lambda text: write(tmp_path, {"grading.toml": text}) / "grading.toml"


def test_the_top_of_the_file_has_the_terms_defaults(saved):
    one, two = read_term(saved(TERM)).assignments.values()
    assert (one.max_score, one.due, one.attempt) == (20, datetime(2026, 9, 11, 23, 59), "best")
    assert (two.max_points, two.max_score, two.due, two.attempt) == (40, 45, None, "on-time")
    assert two.late == replace(one.late, most_percent=30)
    directory = Directory([Student("a", "a"), Student("b", "b")])
    assert list(two.extensions(directory).values()) == [timedelta(2), timedelta(3)]
    assert read_config(saved(TERM), "week  2").name == "Week 2"


@pytest.mark.parametrize(
    "text",
    [
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace(" = ", "\u00a0=\u202f").replace("1 23", "1\u00a023"),
        re.sub(r'"([^"\n]*)"', r"“\1”", CLEAN),
        CLEAN.replace('"physics"', "‘physics’").replace("-2", "\u22122"),
        CLEAN.replace("-2", "\u20132").replace("\n[", "\n\u200b["),
        CLEAN.replace("23:59:00", "23:59"),
        CLEAN.replace("new/", "new\\"),
        CLEAN.replace("new/", "new\\\\"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
    ],
    ids=range(11),
)
def test_a_pasted_config_reads_as_a_clean_one(saved, text):
    def meaning(content):
        config = read_config(saved(content))
        overrides = config.overrides(Directory([Student("z", "Zoë O'Neil")]))
        return replace(config, tables=()), list(overrides.values())

    assert meaning(text) == meaning(CLEAN)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("a “”‘’'`#=\u00a0\u2013\u200b\n", max_size=12))
def test_what_is_in_straight_quotation_marks_is_never_mended(tmp_path_factory, text):
    line = text.replace("\n", "")
    content = f'one = "{line}"\ntwo = """x{text}"""'
    path = write(tmp_path_factory.getbasetemp(), {"quoted.toml": content}) / "quoted.toml"
    assert load_settings(path).value == {"one": line, "two": f"x{text}"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Here is your config:\n```\n#\n```", "line 1 .*Put # before any other text"),
        ("#\nattempt = best", "line 2 .*quotation marks"),
        ("[late]\npercent_per_day = 2,5", "line 2 .*with a point"),
        ("[late]\npercent_per_day = 10%", "without the % sign"),
        ("due = 01/03/2026", "year first"),
        ("due = 2026-02-30", "a real date"),
        ("kept_passes = False", "in small letters"),
        ("objectives = [1, 2\ndue = 2026-03-01", r"line 1 .*has no \]"),
        ("objectives = [1]\nobjectives = [2]", "line 2 .*a second time"),
        ("[assignments.Week 1]", "a name with spaces"),
        ("[overrides]\nPupil One = 5", "names and text in quotation marks"),
        ('[overrides]\n"SCHOOL\\pupil" = 5', "A backslash"),
        ("column = “Week", "curly"),
        ("{\\rtf1\\ansi objectives = [1]}", "rich text"),
        ('attempt = "first"', '"latest", "best", "on-time"'),
        ("[assignments]\nobjectives = [1]", "needs its assignment's name"),
        (TWO + "objective = [1]", "line 4: assignments.b.objective .*Did you mean objectives"),
        (TWO + "[assignments.A]", "no other assignment has"),
        ("due = 2026-03-01" + TWO, "line 1: due can be only one assignment's"),
        ("[overrides]\nx = 1" + TWO, r"line 2: .*under \[assignments.a.overrides\]"),
        ("[extensions]\nx = 2026-03-01" + TWO, "would count in every assignment"),
        ("[assignments.a]\ncolumn = 'X'\n[assignments.b]\ncolumn = 'x'", "line 4: .*of a too"),
        ("[weights]\n3 = 1\n[assignments.a]\nobjectives = [1]", "line 2: weights.3 is not due"),
        ("[rubric]\nstyle = 5\nkept_passes = false", "is a setting, not a criterion"),
    ],
)
def test_a_fault_is_named_by_its_cause(saved, text, message):
    with pytest.raises(UserError, match=f"(?s){message}"):
        read_term(saved(text))
