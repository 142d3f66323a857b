"""Whose work is what, and which cell its grade goes into, in each system's download."""

import io
import re
from datetime import datetime, timedelta
from functools import partial

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpstart.classroom.layouts import recognise
from jumpstart.errors import UserError
from kits import lms
from kits.lms import download, modules, table, work

NAMES = "Name,Email\nPupil One,p1@x.invalid\nPupil Two,p2@x.invalid\nPupil Three,p3@x.invalid\n"
SPLIT = "Last Name;First Name;Email\nOne;Pupil;p1@x.invalid\nTwo;Zoë;p2@x.invalid\n"
TWINS = "Name,Login,Class\nPupil One,p1,9A\nPupil One,q1,9B\nPupil Two,p2,9A\n"
LOGINS = "github_username,name\np-one,Pupil One\none,Other One\np-two,Pupil Two\n"
CANVAS = """\
Student,ID,SIS Login ID,Section,Notes,Week 1 (501),Week 2 (502),Current Score
    Points Possible,,,,,10.00,50.00,(read only)
"One, Pupil",101,p1,A,shy,9.00,,90
"Two, Pupil",102,p2,B,,8.00,,80
"Three, Pupil",103,p3,B,,,,
"Student, Test",999,abc,A,,,,
"""
GROUPS = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Online text,Feedback comments
Participant 3,Pupil One,Submitted for grading,A_1,,20.00,B,
Participant 4,Pupil Two,Submitted for grading,B,,20.00,,Kept
Participant 5,Pupil Three,Submitted for grading,A_1,,20.00,,
"""
MOODLE = re.sub(r",(Group|A_1|B)(?=,,2|,Grade)", "", GROUPS)
BLACKBOARD = """\
Last Name,First Name,Username,Total [Total Pts: up to 30 Score] |1,\
Week_1 [Total Pts: 10 Score] |2,Week_2 [Total Pts: 20 Score] |3
One,Pupil,p_1,9,9,Needs Grading
Two,Pupil,1,8,8,
"""
BRIGHTSPACE = """\
OrgDefinedId,Last Name,First Name,Essay Points Grade <Numeric MaxPoints:10>,\
Game Points Grade <Numeric MaxPoints:12.5 Weight:10>,Game Scheme Symbol,End-of-Line Indicator
#2,One,Pupil,7,,,#
#1,Two,Zoë,6,,,#
"""
CLASSROOM = """\
Last Name,First Name,Email Address,Essay,Game
Date,,,1-Mar-26,8-Mar-26
Points,,,10,40
One,Pupil,p1@x.invalid,7,
Two,Pupil,p2@x.invalid,6,
"""
ONE, TWO = "Pupil One", "Pupil Two"
OWN = {"onepupil_101_9001_g.zip": 80, "twopupil_102_9002_g.zip": 40}
BY_GROUP = {"A 1_4_assignsubmission_file/g.zip": 80, "B_3_assignsubmission_file_g.zip": 40}
BY_PUPIL = {f"{ONE}_3_assignsubmission_file/g.zip": 80, f"{TWO}_4_assignsubmission_file/g.zip": 40}
FOLDERS = {f"{ONE}.zip": 80, f"{TWO}/submission.zip": 40}
WEEKS = {f"Week_{n}_p_1_attempt_2026-03-0{n}-10-00-00_g.zip": 40 * n for n in (1, 2)}
WEEKS |= {f"Week_{n}_1_attempt_2026-03-0{n}-10-00-00_g.zip": 10 * n for n in (1, 2)}
DROPBOX = {
    "1-7 - Pupil One - Mar 1, 2026 1015 AM/z.zip": 10,
    "1-7 - Pupil One - Mar 1, 2026 915 PM/a.zip": 80,
    "2-7 - Zoe Two- 28 February 2026 1201 AM - g.zip": 40,
}
TEAMS = {
    f"{ONE}/Physics/Version 9/g.zip": 10,
    f"{ONE}/Physics/Version 10/g.zip": 80,
    f"{ONE}/Window/Version 1/g.zip": 5,
    f"{TWO}/Physics/Version 1/g.zip": 40,
    "Pupil Three/Window/Version 1/g.zip": 5,
}
UNVERSIONED = {
    re.sub("Version .*/", "", name): it for name, it in TEAMS.items() if "Three" not in name
} | {f"{TWO}/Window/g.zip": 5}
WEEK2, PHYSICS = {"assignment": "week2"}, {"assignment": "physics"}


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.fixture
def grade(tmp_path):
    return partial(lms.grade, tmp_path)


RIGHT = {
    "canvas by the assignment's name": (OWN, CANVAS, WEEK2, "40|20||"),
    "canvas with semicolons": (
        {"onepupil_101_9001_g.zip": 81},
        "LastName;FirstName;ID;Section;Game (5)\nPoints Possible;;;;50,00\nOne;Pupil;101;A;\n",
        {},
        "40,5",
    ),
    "canvas numbers in a name and in a file's": (
        {"team_1_101_9001_g.zip": 80, "class_1_102_9002_2026_g.zip": 40},
        CANVAS,
        WEEK2,
        "40|20||",
    ),
    "canvas group by an added column": (
        {"team_1_101_9001_g.zip": 80},
        "Student,ID,Section,Game (5),Group\nPoints Possible,,,10,\nA,101,,,Team 1\nB,102,,,Team 2\n"
        "C,103,,,Team 1\n",
        {},
        "8||8",
    ),
    "canvas weeks in their folders": (
        under("week 2", OWN) | under("week 3", {"onepupil_101_9901_g.zip": 2}),
        CANVAS,
        WEEK2,
        "40|20||",
    ),
    "canvas work and a plain sheet": (OWN, NAMES, {}, "80|40|"),
    "moodle groups": (BY_GROUP, GROUPS, {}, "16|8|16"),
    "moodle groups, blind": (
        BY_GROUP,
        re.sub(r",(Full name|Pupil \w+)", "", GROUPS),
        {},
        "16|8|16",
    ),
    "moodle groups, translated": (
        BY_GROUP,
        re.sub("^.*", "Tunniste,Nimi,Tila,Ryhmä,Arvosana,Enintään,Teksti,Palaute", GROUPS),
        {},
        "16|8|16",
    ),
    "moodle group that the sheet lacks": (
        {"A 1_9_assignsubmission_file/g.zip": 80, "C_4_assignsubmission_file/g.zip": 40},
        GROUPS,
        {},
        "16||16",
    ),
    "moodle pupils who are in groups": (BY_PUPIL, GROUPS, {}, "16|8|"),
    "moodle blind, with names shown since": (
        {"Participant_3_assignsubmission_file/g.zip": 80},
        MOODLE,
        {},
        "16||",
    ),
    "moodle namesakes": (
        {name.replace(TWO, ONE): it for name, it in BY_PUPIL.items()},
        MOODLE.replace(TWO, ONE),
        {},
        "16|8|",
    ),
    "moodle's numbers are not a plain sheet's": (
        BY_PUPIL,
        "No,First name,Surname\n3,Pupil,Two\n4,Pupil,One\n",
        {},
        "40|80",
    ),
    "blackboard with underscores": (WEEKS, BLACKBOARD, WEEK2, "16|4"),
    "blackboard finds its own column": (
        {
            "Week_2_p_1_attempt_2026-03-01-10-00-00_g.zip": 80,
            "Week_2_p_1_attempt_2026-03-01-10-00-00.txt": "Name: Pupil One (p_1)\n",
        },
        BLACKBOARD,
        {},
        "16|",
    ),
    "blackboard percentages": (
        WEEKS,
        BLACKBOARD.replace("20 Score", "20 Percentage"),
        WEEK2,
        "80|20",
    ),
    "brightspace": (DROPBOX, BRIGHTSPACE, {"column": "game"}, "10|5"),
    "brightspace with a module mended later": (
        DROPBOX | {"1-7 - Pupil One - Mar 2, 2026 100 AM/game.py": "A = 1\n# Made by 96."},
        BRIGHTSPACE,
        {"assignment": "Game"},
        "12|5",
    ),
    "brightspace namesakes, told apart": (
        {f"{n}-7 - Pupil One - 1 mars 2026 2115/g.zip": n for n in (80, 40)},
        f"Name,Folder\n{ONE},{ONE}_40\n{ONE},{ONE}_80\n",
        {},
        "40|80",
    ),
    "teams with drafts beside": (
        under("Student Work/Submitted files", TEAMS)
        | {f"Student Work/Working files/{TWO}/Physics/g.zip": 99},
        NAMES,
        PHYSICS,
        "80|40|",
    ),
    "teams without its top folder": (TEAMS, NAMES, PHYSICS, "80|40|"),
    "teams without versions": (
        under("Submitted files", modules(80, "One, Pupil/Physics/") | {f"{TWO}/Window/g.zip": 4}),
        NAMES,
        PHYSICS,
        "80||",
    ),
    "assignments in pupils' folders": (UNVERSIONED, NAMES, PHYSICS, "80|40|"),
    "teams' sheet of a row for each assignment": (
        TEAMS,
        f"Full Name,Assignments,Feedback,Points,Max Points\n"
        f"{ONE},Window,,1,10\n{ONE},Physics,,,50\n",
        PHYSICS,
        "40",
    ),
    "teams' own sheet": (
        TEAMS,
        "First Name,Last Name,Window,Points,Feedback,Physics,Points,Feedback\n"
        "Pupil,One,1,10,,,50,\nPupil,Two,1,10,,,50,\n",
        PHYSICS,
        "40|20",
    ),
    "classroom's points row": (FOLDERS, CLASSROOM, {"assignment": "Game"}, "32|16"),
    "classroom's files of one name": (
        [("submission.zip", work(40, "two, pupil")), ("submission.zip", work(80, "P1"))],
        NAMES,
        {},
        "80|40|",
    ),
    "a form's uploads": (
        {"submission - Pupil One.zip": 80, "submission (1) - Zoe Two.zip": 40},
        SPLIT,
        {},
        "80|40",
    ),
    "repositories": ({"hw-p-one/g.zip": 80, "hw-p-two/g.zip": 40}, LOGINS, {}, "80||40"),
    "a stranger's repository ends like a login": (
        {"hw-p-two/g.zip": 40, "hw-no-one/g.zip": 80, "hw-p-one/g.zip": 7},
        LOGINS,
        {},
        "7||40",
    ),
    "repositories of two weeks": (
        {"week1-one/g.zip": 5, "week2-one/g.zip": 80, "week1-p-two/g.zip": 5},
        LOGINS,
        WEEK2,
        "|80|",
    ),
    "weeks in pupils' folders": (
        {f"{ONE}/Week 2/g.zip": 80, f"{ONE}/Week 3/g.zip": 5, f"{TWO}/Week 1/g.zip": 5},
        NAMES,
        WEEK2,
        "80||",
    ),
    "namesakes in their forms' folders": (
        {f"9B/{ONE}.zip": 40, "9B/Other.zip": 1, f"9A/{ONE}.zip": 80, f"9A/{TWO}.zip": 7},
        TWINS,
        {},
        "80|40|7",
    ),
    "a name that is another's, turned round": (
        {"Lee Kim.zip": 80, "other.zip": 1},
        "Last Name,First Name\nLee,Kim\nKim,Lee\n",
        {},
        "|80",
    ),
    "a form is not a team": ({"a.zip": 80, "other.zip": 1}, "Login,Group\na,9B\nb,9B\n", {}, "80|"),
    "a maximum in the heading": (FOLDERS, f"Name,Week 2 (out of 20)\n{ONE},\n", WEEK2, "16"),
    "a points row with more in it": (
        FOLDERS,
        f"Week 2,Name,Notes\n20,Points possible,checked\n,{ONE},\n",
        WEEK2,
        "16",
    ),
    "a row called Max": (FOLDERS, f"Name,Week 2\nMax,20\n{ONE},\n", WEEK2, "16"),
    "a pupil called Max": (FOLDERS, f"Name,Old,Week 2\nMax,2,\n{ONE},3,\n", WEEK2, "|80"),
    "a date in the heading": (FOLDERS, f"Name,Week 2 3/14\n{ONE},\n", WEEK2, "80"),
    "a new week in a plain sheet": (
        FOLDERS,
        f"Name,Jumpstart\n{ONE},5\nPupil Three,5\n",
        WEEK2,
        "80|",
    ),
    "a plain column used again": (
        FOLDERS,
        f"Name,Mark\n{ONE},5\nPupil Three,5\n",
        {"column": "Mark"},
        "80|",
    ),
    "a latecomer in a plain column": (
        FOLDERS,
        f"Name,Mark\n{ONE},\nPupil Three,5\n",
        {"column": "Mark"},
        "80|5",
    ),
}


@pytest.mark.parametrize("wrap", [dict, partial(under, "a/b"), lambda it: {"in.zip": download(it)}])
@pytest.mark.parametrize("case", RIGHT)
def test_each_grade_goes_into_its_own_cell(grade, case, wrap):
    files, sheet, options, grades = RIGHT[case]
    files = wrap(files) if isinstance(files, dict) else files
    assert "|".join(grade(files, sheet, **options).column) == grades


DOUBTFUL = {
    "last week's column": (OWN, CANVAS.replace("Week 1", "Jumpstart"), {}, "has grades in it"),
    "a column for another week": (OWN, CANVAS, {"assignment": "week3"}, "Which column"),
    "last week's plain column": (FOLDERS, f"Name,Jumpstart\n{ONE},5\n", {}, "--assignment"),
    "two weeks of canvas": (under("a", OWN) | under("b", OWN), CANVAS, {}, '"a", "b"'),
    "two weeks of moodle": (
        under("a", BY_PUPIL) | under("b", {f"{ONE}_9_assignsubmission_file/g.zip": 1}),
        NAMES,
        {},
        '"a", "b"',
    ),
    "either number": (
        {"team_101_102_9001_g.zip": 1},
        CANVAS,
        WEEK2,
        "student 101 or of 102",
    ),
    "groups with no column of them": (BY_GROUP, MOODLE, {}, "needs its Group column"),
    "another assignment's numbers": (
        {f"{ONE}_4_assignsubmission_file/g.zip": 80},
        MOODLE,
        {},
        "own worksheet",
    ),
    "two groups of one name": (
        BY_GROUP | {"B_9_assignsubmission_file/g.zip": 1},
        GROUPS,
        {},
        "fits both",
    ),
    "a scale": (
        BY_PUPIL,
        MOODLE.replace("Maximum grade", "Scale").replace("20.00", '"Poor\nGood"'),
        {},
        "a scale (Poor, Good)",
    ),
    "a translated scale": (
        BY_PUPIL,
        MOODLE.replace("Grade,Maximum grade", "Arvosana,Asteikko").replace("20.00", '"1\n2"'),
        {},
        "a scale (1, 2)",
    ),
    "letters": (WEEKS, BLACKBOARD.replace("20 Score", "20 Letter"), WEEK2, "takes letter"),
    "symbols": (DROPBOX, BRIGHTSPACE, {"column": "Game Scheme Symbol"}, "and not points"),
    "two weeks of blackboard": (WEEKS, BLACKBOARD, {}, '"Week_1", "Week_2"'),
    "two assignments of teams": (TEAMS, NAMES, {}, '"Physics", "Window"'),
    "none of teams' assignments": (TEAMS, NAMES, WEEK2, "download is 'week2'?"),
    "two assignments in pupils' folders": (
        UNVERSIONED | {"Pupil Three/Window/g.zip": 1},
        NAMES,
        {},
        '"Physics", "Window"',
    ),
    "a maximum that may be another's": (FOLDERS, f"Name,Out of,Week 2\n{ONE},5,\n", WEEK2, "/20"),
    "two columns with points": (FOLDERS, CLASSROOM, {}, '"Essay", "Game"'),
    "namesakes in the sheet": (DROPBOX, TWINS, {}, "headed Folder, with 'Pupil One_1'"),
    "namesakes in the download": (
        {f"{n}-7 - Pupil One - Mar 1, 2026 915 PM/g.zip": n for n in (1, 2)},
        NAMES,
        {},
        "fits both",
    ),
    "attempts in no known order": (
        {f"1-7 - Pupil One - {n} marraskuuta 2026 2115/g.zip": n for n in (1, 2)},
        NAMES,
        {},
        "cannot be read",
    ),
    "two uploads to a form": (
        {f"submission - {ONE}.zip": 1, f"submission - {ONE}(1).zip": 2},
        NAMES,
        {},
        "fits both",
    ),
    "two files with one name in them": (
        {"submission.zip": work(80, ONE), "submission(1).zip": work(0, ONE)},
        NAMES,
        {},
        "each names Pupil One",
    ),
    "a name that two have": ({"submission.zip": work(80, ONE)}, TWINS, {}, "who could be"),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_doubt_is_a_question(grade, case):
    files, sheet, options, question = DOUBTFUL[case]
    with pytest.raises(UserError, match=re.escape(question)):
        grade(files, sheet, **options)


@pytest.mark.parametrize(
    ("one", "two", "grades", "flagged"),
    [
        ([ONE, TWO], None, "40|40||", set()),
        (["p2", "p1", "three pupil"], None, "40|40|40|", set()),
        ([ONE, TWO], [TWO, ONE], "40|10||", set()),
        ([ONE, TWO], [TWO], "40|10||", {"One, Pupil", "Two, Pupil"}),
        ([TWO], [TWO], "40|10||", {"One, Pupil"}),
        ([TWO], None, "40|||", {"One, Pupil"}),
        ([ONE, "Nobody Known"], None, "40|||", {"One, Pupil"}),
        (["Pupil Onee"], ["two"], "40|10||", set()),
        ([ONE, "p3"], [TWO, "p3"], "40|10||", {"Three, Pupil"}),
        ([{"a": 1}, 7, ""], None, "40|||", set()),
    ],
)
def test_a_name_gives_work_only_to_somebody_who_has_none(grade, one, two, grades, flagged):
    files = {"onepupil_101_9001_g.zip": work(80, *one)}
    files |= {"twopupil_102_9002_g.zip": work(20, *two)} if two else {}
    graded = grade(files, CANVAS, **WEEK2)
    assert ("|".join(graded.column), graded.flagged) == (grades, flagged)


def test_the_lms_wins_with_no_gradebook_too(grade):
    files = {"onepupil_101_9001_g.zip": work(0, TWO), "twopupil_102_9002_g.zip": work(80, TWO, "Z")}
    graded = grade(files)
    assert (graded.by_name, graded.flagged) == (
        {"onepupil": 0, "twopupil": 80, "Z": 80},
        {"onepupil"},
    )


def test_a_sheet_that_only_resembles_canvass_loses_no_column(grade):
    sheet = f"Name,ID,Section,Essay\n{ONE},1,A,7\n"
    assert table(grade(FOLDERS, sheet).filled)[1] == [ONE, "1", "A", "7", "80"]


def test_a_partners_word_lowers_no_grade(grade):
    graded = grade({"onepupil_101_9001_g.zip": work(0, ONE, TWO)}, CANVAS, column="Week 1")
    assert graded.column == ["0", "8.00", "", ""]


def test_a_nameless_file_does_not_replace_a_named_one(grade):
    graded = grade({f"{ONE}.zip": 80, "submission.zip": work(0, ONE)}, NAMES)
    assert (graded.column, graded.flagged) == (["80", "", ""], {"submission"})


def test_names_make_a_class_with_no_gradebook(grade):
    files = {"submission.zip": work(80, ONE, TWO), "submission (1).zip": work(40, "Third")}
    graded = grade(files | {"submission (2).zip": work(40, "Third"), "submission (3).zip": 7})
    assert graded.by_name == {ONE: 80, TWO: 80, "Third": 40, "submission (3)": 7}
    assert [each.name for each in graded.scores if each.team] == [ONE, TWO]


def test_the_names_are_those_of_the_attempt_that_counts(grade):
    files = {"onepupil_101_9001_g.zip": work(2, ONE, TWO), "onepupil_101_9002_g.zip": work(80, ONE)}
    assert grade(files, CANVAS, **WEEK2).column == ["40", "", "", ""]


def test_attempts_come_oldest_first_and_a_later_note_is_none(grade):
    note = {"1-7 - Pupil One - Mar 9, 2026 100 AM/notes.txt": "sorry"}
    one, two = grade(DROPBOX | note).intake.students
    assert [each.time for each in one.attempts + two.attempts] == [
        datetime(2026, 3, 1, 10, 15),
        datetime(2026, 3, 1, 21, 15),
        datetime(2026, 2, 28, 0, 1),
    ]


def test_only_an_lms_knows_the_order_of_attempts(grade):
    one, two = grade({"a/try 10.zip": 2, "a/try 9.zip": 1, "b.zip": 3}).intake.students
    assert [each.name for each in one.attempts] == ["try 9.zip", "try 10.zip"]
    assert (one.order_known, two.order_known) == (False, True)


@pytest.mark.parametrize(
    ("status", "late_by"),
    [
        ("Submitted for grading - Graded", None),
        ("Submitted for grading - 2 mins 5 secs late - Graded", timedelta(seconds=125)),
        ("Zur Bewertung abgegeben - 1 Tag 2 Stunden später", timedelta(hours=26)),
        ("Submitted for grading - Extension granted until: Monday, 9 March 2026", None),
    ],
)
def test_only_moodles_status_says_how_late(grade, status, late_by):
    sheet = MOODLE.replace("Submitted for grading", f'"{status}"').replace("Kept", "3 days late")
    graded = grade(BY_PUPIL, sheet.replace(",B,", ",Sent - 9 days late,"))
    assert [each.late_by for each in graded.scores] == [late_by] * 2


@pytest.mark.parametrize(
    ("files", "sheet", "options", "headings"),
    [
        (OWN, CANVAS, WEEK2, "Student|ID|SIS Login ID|Section|Week 2 (502)"),
        (WEEKS, BLACKBOARD, WEEK2, "Last Name|First Name|Username|Week_2 [Total Pts: 20 Score] |3"),
        (
            DROPBOX,
            BRIGHTSPACE,
            {"column": "Game"},
            "OrgDefinedId|Last Name|First Name|"
            "Game Points Grade <Numeric MaxPoints:12.5 Weight:10>|End-of-Line Indicator",
        ),
    ],
)
def test_an_import_has_no_other_assignment_in_it(grade, files, sheet, options, headings):
    assert "|".join(table(grade(files, sheet, **options).filled)[0]) == headings


def test_sections_come_from_the_sheet_and_a_test_student_is_not_absent(grade):
    book = grade(OWN, CANVAS, **WEEK2).book
    assert [student.section for _, student in book.rows] == ["A", "B", "B"]
    assert [student.name for student in book.absent] == ["Three, Pupil"]


@pytest.mark.parametrize(
    ("files", "sheet", "heading", "cells"),
    [
        (BY_PUPIL, MOODLE, "Feedback comments", ["&#61;a&lt;b<br>ok", "Kept", ""]),
        (WEEKS, BLACKBOARD, "Feedback to Learner", ["&#61;a&lt;b<br>ok", ""]),
        (FOLDERS, NAMES, "week2 comment", ["'=a<b\nok", "", ""]),
    ],
)
def test_comments_go_where_they_are_imported_and_stay_text(grade, files, sheet, heading, cells):
    rows = table(grade(files, sheet, comments={ONE: "=a<b\nok"}, **WEEK2).filled)
    assert [row[rows[0].index(heading)] for row in rows[1:]] == cells


def test_the_teacher_is_told_what_an_import_will_not_do(grade):
    assert "imports no comments" in grade(OWN, CANVAS, comments={"One, Pupil": "a"}, **WEEK2).notes
    assert "Allow updating records" in grade(BY_PUPIL, MOODLE).notes


def workbook(**tabs):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
        tab["A1"].font = openpyxl.styles.Font(bold=True)
    book.save(saved)
    return saved.getvalue()


MARKS = [["Year 9"], [], ["Name", "Week 1", "Week 2 /20", "Sum"], [ONE, 3.5, None, "=B4+C4"]]


def test_a_workbook_is_filled_with_the_rest_of_it_intact(grade):
    sheet = workbook(Notes=[["Plan", "Room"], ["Loops", 4]], Marks=MARKS)
    graded = grade(FOLDERS, sheet, comments={ONE: "=1+1"}, **WEEK2)
    book = openpyxl.load_workbook(io.BytesIO(graded.filled))
    assert [cell.value for cell in book["Marks"][4]] == [ONE, 3.5, 16, "=B4+C4", "=1+1"]
    assert (book["Marks"]["E4"].data_type, book["Marks"]["A1"].font.bold) == ("s", True)
    assert list(book["Notes"].values) == [("Plan", "Room"), ("Loops", 4)]
    assert graded.book.suffix == ".xlsx"


def test_a_workbooks_formulas_and_tabs_are_not_guessed_at(grade):
    with pytest.raises(UserError, match="holds formulas"):
        grade(FOLDERS, workbook(Marks=MARKS), column="Sum")
    with pytest.raises(UserError, match='"A!Week 2 /20", "B!Week 2 /20"'):
        grade(FOLDERS, workbook(A=MARKS, B=MARKS), **WEEK2)
    filled = grade(FOLDERS, workbook(A=MARKS, B=MARKS), column="B!Week 2").filled
    assert [tab["C4"].value for tab in openpyxl.load_workbook(io.BytesIO(filled))] == [None, 16]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    name=st.from_regex(r"[A-Za-zëØ李][a-zé' .-]{0,12}[a-z]", fullmatch=True),
    user=st.integers(1, 10**7).map(str),
    file=st.from_regex(r"[a-z][a-z0-9_ ()]{0,12}\.(zip|py)", fullmatch=True),
    form=st.sampled_from(
        [
            ("canvas", "{name}_LATE_{user}_9001_{file}"),
            ("moodle", "{name}_{user}_assignsubmission_file_{file}"),
            ("blackboard", "{name}_{user}_attempt_2026-03-01-17-45-10_{file}"),
            ("brightspace", "{user}-77 - {name} - Mar 1, 2026 915 PM - {file}"),
        ]
    ),
)
def test_a_name_gives_back_what_went_into_it(name, user, file, form):
    layout, uploads = recognise([form[1].format(name=name, user=user, file=file)])
    assert [(layout.lms, it.user, it.file) for it in uploads.values()] == [(form[0], user, file)]
