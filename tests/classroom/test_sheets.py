"""The instructor's own files: gradebook, timestamps and config."""

import re
from datetime import timedelta
from decimal import Decimal

import pytest

from jumpstart.classroom.config import read_config
from jumpstart.classroom.gradebook import read_gradebook
from jumpstart.classroom.intake import Intake
from jumpstart.classroom.policy import Mark, Policy
from jumpstart.classroom.roster import Attempt, Directory, Student
from jumpstart.course import paths
from jumpstart.errors import UserError
from jumpstart.grading.result import Check, ObjectiveResult, Result
from kits.classroom import write

CANVAS = """\
Student,ID,Section,Essay (7),Jumpstart game (8),Current Score
,,,,Manual Posting,
    Points Possible,,,10.00,20.00,(read only)
"One, Zoë",11,A,9.00,{},90
"Two, Sample",12,A,8.00,EX,80
"Three, Sample",13,A,7.00,,70
"""
CANVAS_IMPORT = """\
Student,ID,Section,Jumpstart game (8)
,,,Manual Posting
    Points Possible,,,20.00
"One, Zoë",11,A,{}
"Two, Sample",12,A,EX
"Three, Sample",13,A,
"""
GERMAN_MOODLE = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\r
Teilnehmer/in11;Zoë One;Zur Bewertung abgegeben;{};20,00;-\r
Teilnehmer/in13;Sample Three;Keine Abgabe;;20,00;-\r
"""
LATE = 'due = 2026-03-01 23:59:00\ntimestamps = "times.csv"\n[late]\npercent_per_day = 10\n'


@pytest.fixture
def fill(tmp_path):
    def run(sheet, lms, column=None):
        students = [Student("one_11", "one", "11"), Student("two_12", "two", "12")]
        path = write(tmp_path, {"book.csv": sheet}) / "book.csv"
        book = read_gradebook(path, Intake(lms, students, []), column, Decimal(100))
        return book.fill(dict.fromkeys(students, Decimal("72.5")), Decimal(100))[0], book

    return run


@pytest.fixture
def mark(tmp_path):
    """The mark of a student who earned 4 points in each objective."""

    def run(config, times="", checked=True, **known):
        write(tmp_path, {"grading.toml": config, "times.csv": f"student,submitted\n{times}\n"})
        settings = read_config(tmp_path / "grading.toml")
        made = Mark(Student("one", "Same", **known), "one")
        checks = (Check("", "passed", points=4),)
        result = Result(
            tuple(
                ObjectiveResult(each, (*checks, Check("", "failed", points=each.points - 4)))
                for each in settings.weights
            )
        )
        policy = Policy(settings, Directory([made.student, Student("two", "Same")]))
        policy.apply(made, result if checked else None)
        return made

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    ("lms", "sheet", "grade"),
    [
        ("canvas", CANVAS, "14.5"),
        ("canvas", "sep=,\nMy class\n" + CANVAS, "14.5"),
        ("moodle", GERMAN_MOODLE, "14,5"),
        ("moodle", GERMAN_MOODLE.replace("Bewertung;", "Arvosana;").replace(";", "\t"), "14,5"),
    ],
)
def test_a_gradebook_comes_back_as_it_went_but_for_the_grades(fill, encoding, lms, sheet, grade):
    filled, book = fill(sheet.format("").encode(encoding), lms)
    assert filled == sheet.replace(CANVAS, CANVAS_IMPORT).format(grade).encode(encoding)
    assert [student.lms_id for student in book.absent] == ["13"]


def test_other_assignments_are_not_written_over_on_a_guess(fill):
    sheet = CANVAS.replace("Jumpstart game", "Project")
    with pytest.raises(UserError, match=r'--column with one of: "Essay \(7\)", "Project \(8\)"'):
        fill(sheet.format(""), "canvas")
    wanted = CANVAS_IMPORT.replace("Jumpstart game", "Project").format("14.5")
    assert fill(sheet.format(""), "canvas", "project")[0] == wanted.encode()


def test_a_plain_sheet_is_matched_by_whichever_column_names_the_students(fill):
    filled, book = fill("Name,Login,Grade\n=1+1,ONE_11,3\n", "plain")
    assert filled == b"Name,Login,Grade,Jumpstart\n'=1+1,ONE_11,3,72.5\n"
    assert [student.id for student in book.strangers] == ["two_12"]


def test_moodle_says_how_late(fill):
    sheet = "Identifier,Status,Grade\nParticipant 11,Submitted for grading - 1 day 2 hours late,\n"
    assert fill(sheet, "moodle")[1].rows[0][1].late_by == timedelta(hours=26)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Login,Grade\nnobody,\n", "Nobody in"),
        ("Login,Grade\none,\none,\n", "line 3: 'one' is on line 2 too"),
        ("Login,Partner\none,two\ntwo,one\n", "in different ways"),
        ("one,\ntwo,\n", "Add a row of headings"),
        ('Login,Grade\n"one,\n', "line 2"),
        ("Identifier,Grade,Maximum Grade\nParticipant 11,,1.000\n", "a plain number"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
)
def test_an_unclear_gradebook_is_refused(fill, sheet, message):
    with pytest.raises(UserError, match=message):
        fill(sheet, "plain")


@pytest.mark.parametrize(
    ("time", "days"),
    [
        ("2026-03-01 23:59:59", 0),
        ("2026-03-02T00:00", 1),
        ("2026-03-02 23:59", 1),
        ("03.03.2026 00:00", 2),
        ('"Monday, 2 March 2026, 12:05 AM"', 1),
        ("3/2/2026 1:00 PM\ntwo,2/28/2026 1:00 PM", 1),
        ("3/2/2026 13:00\ntwo,28/2/2026 13:00", 0),
        ("2026-03-04 10:00\none,2026-03-01 10:00", 3),
        ("02.03.2026 10:00", 1),
    ],
)
def test_each_day_begun_costs_its_share(mark, time, days):
    made = mark(LATE, f"one,{time}")
    assert (made.days_late, made.score) == (days, 32 - Decimal("3.2") * days)


def test_time_zones_are_compared(mark):
    config = LATE.replace("23:59:00", "23:59:00-05:00")
    assert [mark(config, f"one,2026-03-02T0{h}:30Z").days_late for h in (4, 5)] == [0, 1]
    assert [mark(config, f"one,2026-03-02 0{h}:30 GMT+01").days_late for h in (5, 6)] == [0, 1]


@pytest.mark.parametrize(
    ("more", "score"),
    [
        ("", "22.4"),
        ("most_percent = 25", "24"),
        ("[extensions]\none = 2", "28.8"),
        ("grace_minutes = 15\n[extensions]\nONE = 2026-03-03", "32"),
        ("[weights]\nwindow = 20\nphysics = 0", "22.4"),
        ("[weights]\n4 = 10", "21.47"),
        ("[overrides]\none = 90", "90"),
        ("[overrides]\none = { physics = 12 }", "28"),
    ],
)
def test_the_config_shapes_the_score(mark, more, score):
    assert mark(LATE + more, "one,2026-03-04 00:10").score == Decimal(score)


def test_a_bare_late_mark_is_one_day_unless_there_is_an_extension(mark):
    config = "[late]\npercent_per_day = 50\n"
    assert mark(config, marked_late=True).score == 16
    assert mark(config + "[extensions]\none = 1", marked_late=True).score == 32


def test_only_a_whole_score_grades_work_that_was_not_checked(mark):
    whole = mark("[overrides]\none = 0", checked=False)
    part = mark("[overrides]\none = { window = 5 }", checked=False)
    assert [(each.status, each.score) for each in (whole, part)] == [
        ("graded", 0),
        ("missing", None),
    ]


@pytest.mark.parametrize(
    ("config", "times", "message"),
    [
        ("\nwieghts = 1", "", "line 2: wieghts is not a setting. Did you mean weights?"),
        ("[late]\npercent_per_day = 1\ndue = 2026-03-01", "", "line 3: late.due is not a"),
        ("[late]\npercent_per_day = nan", "", "a number from 0 to 100"),
        ("objectives = [9]", "", "line 1: There is no objective '9'"),
        ("objectives = [1]\n[weights]\nphysics = 1", "", "line 3: weights.physics is not due"),
        ("[extensions]\none = 1\n[overrides]\none = 101", "", "line 4: overrides.one should be"),
        ("[overrides]\nonne = 1", "", "line 2: there is no student 'onne'. Did you mean 'one'?"),
        ("[overrides]\nSame = 1", "", "Write 'one' or 'two'"),
        ("[overrides]\none = 1\nONE = 2", "", "a second time"),
        ('due = "Friday"', "", "without quotation marks"),
        ("due =", "", "not valid TOML"),
        ("", "", "is empty"),
        (LATE, "one,3/2/2026 10:00", "line 2: '3/2/2026 10:00' is not a date"),
        (LATE, "one,2026-03-02 10:00\ntwo,2026-03-02", "line 3: '2026-03-02' is not a date"),
        (LATE, "one,2026-03-02 10:00Z", "the due date has none"),
        (LATE, "three,2026-03-02 10:00", "line 2: there is no student 'three'"),
    ],
)
def test_an_error_names_the_place_and_the_fix(mark, config, times, message):
    with pytest.raises(UserError, match=re.escape(message)):
        mark(config, times)


def test_the_config_in_the_guide_works(mark):
    guide = (paths.ROOT / "docs" / "grading.md").read_text("utf-8")
    config = re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1].replace("timestamps.", "times.")
    config = re.sub(r"sample-00[39]", "one", re.sub(r"sample-00[47]", "two", config))
    assert mark(config, "one,2026-03-04 12:00").score == Decimal("35.5")


def test_an_excused_student_and_a_stale_worksheet_are_pointed_out(fill):
    _, book = fill(CANVAS.format(""), "canvas")
    scores = {student: Decimal(50) for _, student in book.rows}
    assert (
        "EX, so their grades are left out, for: two_12." in book.fill(scores, Decimal(100))[1][-1]
    )

    _, book = fill("Identifier,Status,Grade\nParticipant 11,No submission,\n", "moodle")
    [(_, student)] = book.rows
    assert "older" not in str(book.fill({}, Decimal(100))[1])
    student.attempts.append(Attempt([list]))
    assert "older than the work of one_11" in book.fill({}, Decimal(100))[1][-1]
