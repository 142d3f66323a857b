"""Assignments, attempts, latecomers and the teacher's marks. A stand-in does the checking."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from jumpstart.classroom import jobs
from jumpstart.classroom.grade import Request, grade_class
from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.errors import ToolError, UserError
from jumpstart.grading.result import Check, ObjectiveResult, Result
from kits.classroom import outputs_of, rows_of, write, zipped
from kits.course import released

ONE = "objectives = [1]\n"
LATE = "[late]\npercent_per_day = 50\n"
WEEKS = "[assignments.week1]\nobjectives = [1]\n[assignments.week2]\nobjectives = [2]\n"
CANVAS = """\
Student,ID,SIS Login ID,Section,Week 1 (501),Week 2 (502)
    Points Possible,,,,10,10
"One, Pupil",101,p1,A,,
"Two, Pupil",102,p2,A,,
"Three, Pupil",103,p3,A,,
"""


def work(points, by="", **more):
    """A zip that earns `points` in every objective."""
    modules = {each.module: "" for each in core_objectives()}
    return zipped(modules | {"game.py": f"# {by} earns {points}"} | more)


def pretend(game, objectives, *_):
    earns = re.search(r"earns (\S+)", (game / "game.py").read_text("utf-8"))
    if earns and earns[1] == "trouble":
        raise ToolError("The grader failed.")
    points = int(earns[1]) if earns else 10

    def result(objective):
        short = objective.points - points
        lost = Check("", "failed" if short else "passed", points=short)
        return ObjectiveResult(objective, (Check("", "passed", points=points), lost))

    return jobs._encode(Result(tuple(result(find_objective(key)) for key in objectives)))


class Teacher:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def grade(self, source, files=None, config=None, **more):
        """Put just `files` in the folder `source`, grade it, and give each student's score."""
        if files is not None:
            shutil.rmtree(self.folder / source, ignore_errors=True)
            write(self.folder / source, files)
        for option, text in {"config": config, **more}.items():
            if option in ("config", "gradebook", "marks") and text:
                name = f"{option}.toml" if option == "config" else f"{option}.csv"
                more[option] = write(self.folder, {name: text}) / name
        self.summary = grade_class(Request(self.folder / source, self.out, guard="none", **more))
        self.rows = rows_of(self.out / (more.get("assignment") or "") / "grades.csv")
        return {name: row["score"] for name, row in self.rows.items()}

    def refusal(self, *how, **more):
        before = outputs_of(self.out)
        with pytest.raises(UserError) as error:
            self.grade(*how, **more)
        assert outputs_of(self.out) == before
        return str(error.value)

    @property
    def said(self):
        return " ".join(self.summary.notes + self.summary.unmatched)

    def read(self, name):
        return (self.out / name).read_text("utf-8-sig")


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_process", lambda: ThreadPoolExecutor(1))
    monkeypatch.setattr(jobs, "run_job", pretend)
    monkeypatch.setattr(jobs, "tool_digest", lambda: "")
    return Teacher(tmp_path)


def test_an_absence_is_an_empty_cell_and_a_zero_is_earned(teacher):
    teacher.grade("2", {"a.zip": work(0), "c.zip": work(3)}, WEEKS, assignment="week2")
    teacher.grade("1", {"a.zip": work(7), "B.zip": work(9), "d/.keep": ""}, assignment="week1")
    assert teacher.read("term.csv") == "student,week1,week2,total\na,7,0,7\nB,9,,9\nc,,3,3\nd,,,\n"


def test_moodle_numbers_a_student_afresh_each_week_and_namesakes_stay_apart(teacher):
    for week, rows in {"week1": ((11, "a", 1), (12, "b", 2)), "week2": ((11, "b", 4),)}.items():
        files = {f"Same Name_{n}_assignsubmission_file/g.zip": work(p) for n, _, p in rows}
        sheet = "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n" + "".join(
            f"Participant {n},Same Name,{mail}@example.invalid,Submitted,,10\n"
            for n, mail, _ in rows
        )
        teacher.grade(week, files, WEEKS, gradebook=sheet, assignment=week)
    assert teacher.read("term.csv").splitlines()[1:] == ["Same Name_11,1,,1", "Same Name_12,2,4,6"]


def test_a_name_may_be_written_another_way_next_week(teacher):
    teacher.grade("1", {"Pupil One.zip": work(1)}, WEEKS, assignment="week1")
    teacher.grade("2", {"one_pupil.zip": work(2)}, assignment="week2")
    assert teacher.read("term.csv").splitlines()[1:] == ["Pupil One,1,2,3"]


def test_an_absentee_whom_last_week_knows_can_be_given_a_zero(teacher):
    teacher.grade("1", {"a.zip": work(1), "b.zip": work(2)}, WEEKS, assignment="week1")
    config = WEEKS + "[assignments.week2.overrides]\nb = 0"
    assert teacher.grade("2", {"a.zip": work(3)}, config, assignment="week2") == {
        "a": "3",
        "b": "0",
    }
    assert "b,2,0,2" in teacher.read("term.csv")


@pytest.mark.parametrize(
    "name", ["../up", "a/b", "C:\\x", "CON", ".jumpstart-term", "=1+1", "total"]
)
def test_an_assignments_name_is_text(teacher, name):
    write(teacher.folder, {"in/a.zip": work(1)})
    summary = grade_class(
        Request(teacher.folder / "in", teacher.out, guard="none", assignment=name)
    )
    assert [each.parent.parent for each in teacher.folder.rglob("grades.csv")] == [teacher.out]
    assert "all 8 objectives count" in " ".join(summary.notes)
    [heading] = set(rows_of(teacher.out / "term.csv")["a"]) - {"student", "total"}
    assert name in heading
    assert not heading.startswith("=")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("wek2", "Did you mean 'week2'?"),
        ("final", "add [assignments.final]"),
        (None, "--assignment"),
    ],
)
def test_a_name_that_the_term_lacks_grades_nothing(teacher, name, message):
    assert message in teacher.refusal("in", {"a.zip": work(1)}, WEEKS, assignment=name)


def test_week_two_takes_nothing_that_was_week_ones(teacher):
    files = {"onepupil_101_1_g.zip": work(4), "twopupil_102_2_g.zip": work(5)}
    marks = "student,comment\np1,Week one's words"
    teacher.grade(
        "1", files, WEEKS, gradebook=CANVAS, column="Week 1", marks=marks, assignment="week1"
    )
    first = outputs_of(teacher.out / "week1")
    assert "--assignment" in teacher.refusal("2", {"onepupil_101_3_g.zip": work(6)})
    assert "is for week1" in teacher.refusal(
        "2", gradebook=CANVAS, column="Week 1", assignment="week2"
    )
    assert teacher.grade("2", assignment="week2") == {"onepupil_101": "6"}
    assert not teacher.rows["onepupil_101"]["comment"]
    assert "No gradebook was filled" in teacher.said
    teacher.out /= "week1"
    assert "is the folder of the assignment week1" in teacher.refusal("2")
    assert outputs_of(teacher.out) == first


def test_a_config_for_one_assignment_is_not_carried_into_the_next(teacher):
    config = ONE + "[overrides]\na = 9"
    teacher.grade("1", {"a.zip": work(1)}, config, assignment="week1")
    assert "was for another assignment" in teacher.refusal("1", assignment="week2")
    assert "in both week1 and week2" in teacher.refusal("1", None, config, assignment="week2")


def test_a_folder_with_no_assignments_asks_before_it_takes_another_week(teacher):
    teacher.grade("1", {"a.zip": work(1), "b.zip": work(2)}, ONE)
    assert "add --assignment" in teacher.refusal("2", {"a.zip": work(3)}, "objectives = [2]")
    assert teacher.grade("2", fresh=True) == {"a": "3"}


@pytest.mark.parametrize(
    ("source", "files"),
    [
        ("in", {"threepupil_LATE_103_9_g.zip": work(8)}),
        ("late", {"threepupil_LATE_103_9_g.zip": work(8)}),
        ("late", {"p3.zip": work(8)}),
        ("p3.zip", work(8)),
        ("threepupil_LATE_103_9_g.zip", work(8)),
        ("late.zip", zipped({"threepupil_LATE_103_9_g.zip": work(8)})),
    ],
    ids=range(6),
)
def test_a_latecomer_changes_nothing_of_the_others(teacher, source, files):
    first = {"onepupil_101_1_g.zip": work(4), "twopupil_LATE_102_2_g.zip": work(6)}
    teacher.grade("in", first, ONE + LATE, gradebook=CANVAS, column="Week 1")
    theirs = {name: it for name, it in outputs_of(teacher.out).items() if "pupil_10" in name}
    shutil.rmtree(teacher.folder / "in")
    write(teacher.folder, {source: files} if isinstance(files, bytes) else {})
    late = "4" if "LATE" in repr((source, files)) else "8"
    scores = teacher.grade(source, None if isinstance(files, bytes) else files)
    assert list(scores.values()) == ["4", late, "3"]
    assert teacher.summary.games_run == 1
    assert theirs.items() <= outputs_of(teacher.out).items()
    filled = teacher.read("gradebook-filled.csv").splitlines()[2:]
    assert [line.split(",")[5] for line in filled] == ["4", "3", late]
    assert b"onepupil_101_1_g.zip" in (teacher.out / "feedback.zip").read_bytes()
    assert "nothing from onepupil_101 and twopupil_102" in teacher.said
    assert not teacher.summary.unmatched


def test_a_change_of_rules_reaches_work_that_is_no_longer_in_the_download(teacher):
    teacher.grade("in", {"a.zip": work(4), "bad.zip": b"PK"}, WEEKS, assignment="week1")
    shutil.rmtree(teacher.out / "week1/games")
    config = WEEKS.replace("[1]", "[1, 2]")
    scores = teacher.grade("in", {"b.zip": work(5)}, config, assignment="week1")
    assert scores == {"a": "8", "b": "10", "bad": ""}
    assert teacher.rows["bad"]["status"] == "unreadable"


@pytest.mark.parametrize("saved", released("*-class.zip"))
def test_a_latecomer_joins_a_class_that_an_earlier_release_graded(teacher, saved):
    shutil.unpack_archive(saved, teacher.folder)
    shutil.rmtree(teacher.folder / "class")
    game = (teacher.out / "games/begun/game.py").read_bytes()
    scores = teacher.grade("late", {"absent.zip": work(3)})
    assert (scores["absent"], scores["blank"], scores["begun"]) == ("6", "5", "20")
    assert (teacher.out / "games/begun/game.py").read_bytes() == game


def test_grading_the_first_download_again_does_not_undo_a_resubmission(teacher):
    teacher.grade("in", {"a.zip": work(1), "b.zip": work(2)}, ONE)
    teacher.grade("late", {"a.zip": work(9)})
    assert teacher.grade("in") == {"a": "9", "b": "2"}
    assert "Attempt 2 of 2 counts" in teacher.rows["a"]["notes"]
    assert "earns 9" in teacher.read("games/a/game.py")


def test_a_file_that_is_put_back_or_renamed_counts_as_it_is_now(teacher):
    for points in 1, 9, 1:
        assert teacher.grade("in", {"a.zip": work(points), "x.zip": work(2)}, ONE)["a"] == str(
            points
        )
    assert teacher.grade("in", {"a.zip": work(1), "b.zip": work(2)}) == {"a": "1", "b": "2"}


def test_work_that_was_filed_under_the_wrong_name_moves_with_its_file(teacher):
    teacher.grade("in", {"a.zip": work(1), "b.zip": work(2)}, ONE, gradebook="Login\na\nb\nc\n")
    assert teacher.grade("in", {"a.zip": work(1), "c.zip": work(2)}) == {
        "a": "1",
        "b": "",
        "c": "2",
    }


def test_a_latecomer_with_no_name_is_not_guessed_at(teacher):
    teacher.grade("in", {"a.zip": work(1), "submission.zip": work(2)}, ONE)
    assert "Name each file" in teacher.refusal("late", {"submission.zip": work(3)})


def test_a_part_of_a_teams_download_drops_nobody_and_undoes_nothing(teacher):
    def version(student, number):
        return {f"Submitted files/{student}/Week/Version {number}/g.zip": work(number, student)}

    whole = teacher.grade("in", version("One", 1) | version("One", 2) | version("Two", 1), ONE)
    assert teacher.grade("part", version("One", 1)) == whole == {"One": "2", "Two": "1"}


def test_a_group_gives_way_to_its_members(teacher):
    teacher.grade("in", {"Otters_3_assignsubmission_file/g.zip": work(7)}, ONE)
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
    sheet += "Participant 1,One,Submitted,Otters,,10\nParticipant 3,Two,No submission,Herons,,10\n"
    assert teacher.grade("in", gradebook=sheet) == {"One_1": "7", "Two_3": ""}


def test_a_namesake_who_comes_late_is_somebody_else(teacher):
    teacher.grade("in", {"Same Name_11_assignsubmission_file/g.zip": work(1)}, ONE)
    scores = teacher.grade("in", {"Same Name_12_assignsubmission_file/g.zip": work(2)})
    assert scores == {"Same Name_11": "1", "Same Name_12": "2"}


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("rule", "score", "earns"), [("latest", "5", 10), ("best", "6", 6), ("on-time", "3", 3)]
)
def test_the_attempt_that_counts(teacher, together, rule, score, earns):
    names = ["a_1_1_g.zip", "a_1_2_g.zip", "a_LATE_1_3_g.zip"]
    files = dict(zip(names, map(work, (6, 3, 10)), strict=True))
    for download in [files] if together else [{name: files[name]} for name in names]:
        scores = teacher.grade("in", download, f'{ONE}attempt = "{rule}"\n{LATE}')
    assert scores == {"a_1": score}
    assert teacher.read("games/a_1/game.py").endswith(f"earns {earns}")
    assert not list(teacher.out.glob("*/a_1~*"))


def test_each_attempt_keeps_the_time_that_the_sheet_gave_it(teacher):
    config = f'{ONE}attempt = "on-time"\ndue = 2026-03-01\ntimestamps = "t.csv"\n{LATE}'
    for points, day in (4, 1), (10, 2):
        write(teacher.folder, {"t.csv": f"student,submitted\na,2026-03-0{day} 12:00"})
        assert teacher.grade("in", {"a.zip": work(points)}, config) == {"a": "4"}
    assert teacher.grade("in", None, config + "[extensions]\na = 1") == {"a": "10"}


def test_an_attempt_of_unknown_time_is_not_taken_to_be_on_time(teacher):
    teacher.grade("in", {"a.zip": work(10)}, ONE)
    write(teacher.folder, {"t.csv": "student,submitted\na,2026-03-02 12:00"})
    config = f'{ONE}attempt = "best"\ndue = 2026-03-01\ntimestamps = "t.csv"\n{LATE}'
    assert teacher.grade("in", {"a.zip": work(2)}, config) == {"a": "5"}
    assert "Nothing says when this attempt came" in teacher.rows["a"]["notes"]


def test_the_best_is_not_guessed_when_an_attempt_cannot_be_checked(teacher):
    files = {"a_1_1_g.zip": work("trouble"), "a_1_2_g.zip": work(3)}
    assert teacher.grade("in", files, ONE + 'attempt = "best"') == {"a_1": ""}
    assert teacher.rows["a_1"]["status"] == "error"


@pytest.mark.parametrize(
    ("override", "score"),
    [
        ("add = 1.5", "4.5"),
        ("add = -1", "2"),
        ("add = -9", "0"),
        ("add = 9", "10"),
        ("1 = 8, add = 1", "5"),
    ],
)
def test_points_are_added_after_the_penalty_and_within_the_scale(teacher, override, score):
    config = f"{ONE}{LATE}[overrides]\na = {{ {override} }}"
    assert teacher.grade("in", {"a_LATE_1_1_g.zip": work(6)}, config) == {"a_1": score}


def test_a_skipped_objective_can_be_worth_nothing(teacher):
    skipping = work(10, **{"submission.json": '{"skipped": ["1"]}'})
    config = "objectives = [1, 2]\ncount_skipped = false\n[overrides]\nb = { 1 = 4 }"
    files = {"a.zip": skipping, "b.zip": skipping, "c.zip": work(10)}
    assert teacher.grade("in", files, config) == {"a": "10", "b": "14", "c": "20"}


def test_an_override_is_flagged_until_it_is_confirmed_on_the_new_work(teacher):
    config = ONE + '[overrides]\na = { score = 0, reason = "Nothing yet." }\nb = 5'
    teacher.grade("in", {"a/.keep": "", "b.zip": work(1)}, config)
    resent = work(1, **{"submission.json": "{}"})
    for _ in range(2):
        assert teacher.grade("in", {"a.zip": work(9), "b.zip": resent}) == {"a": "0", "b": "5"}
        assert [row["flags"] for row in teacher.rows.values()] == ["stale-override", ""]
    assert "stale-override" in json.loads(teacher.read("results.json"))["students"][0]["flags"]
    assert not re.search("stale|has changed", teacher.read("feedback/a.html"))
    teacher.grade("in", None, config.replace("Nothing yet", "Too late"))
    assert not teacher.rows["a"]["flags"]


RUBRIC = ONE + "[rubric]\nstyle = 5\n'Level design' = 5\n"
CLASS = {"a.zip": work(6), "b.zip": work(8)}


def test_the_blank_sheet_is_filled_in_and_reaches_pages_and_gradebook(teacher):
    teacher.grade("in", CLASS, RUBRIC, gradebook="Login,Grade\na,\nb,\n")
    assert teacher.read("gradebook-filled.csv").startswith("Login,Grade\na,\nb,\n")
    filled = teacher.read("marks.csv").replace("a,a,,,", 'a,a,4,2.5,"=<b>Neat</b>\nwork"')
    write(teacher.out, {"marks.csv": filled.replace("b,b,,", "b,b,1,")})
    teacher.grade("in")
    assert "marks.csv was not used" in teacher.said
    request = Request(
        teacher.folder / "in", teacher.out, guard="none", marks=teacher.out / "marks.csv"
    )
    grade_class(request)
    assert teacher.grade("in") == {"a": "12.5", "b": "9"}
    assert (teacher.rows["a"]["max_score"], teacher.rows["a"]["rubric: style"]) == ("20", "4")
    assert teacher.rows["a"]["comment"] == "'=<b>Neat</b>\nwork"
    assert "=&lt;b&gt;Neat&lt;/b&gt;\nwork" in teacher.read("feedback/a.html")
    assert "Neat" not in teacher.read("feedback/b.html")
    assert re.search(r"\na,12.5\b(?s:.*)\nb,,?\n", teacher.read("gradebook-filled.csv"))
    teacher.grade("in", CLASS | {"a.zip": work(7)})
    assert teacher.rows["a"]["flags"] == "stale-marks"


@pytest.mark.parametrize(
    "sheet",
    [
        "Student;STYLE /5;level_design (0-5);Comments\na;4,5;3;Good",
        "Marks for my class\n\nComment,Level design [5],Style,Name\nGood,3/5,4.50, A ",
        "student,style,level design,comment,assignment\na,1,1,Old,W0\na,4.5,3,Good,W1",
    ],
)
def test_a_marks_sheet_may_be_laid_out_in_many_ways(teacher, sheet):
    assert teacher.grade("in", CLASS, RUBRIC, marks=sheet, assignment="w1")["a"] == "13.5"
    assert teacher.rows["a"]["comment"] == "Good"
    assert teacher.read("term.csv").endswith("a,13.5,13.5\nb,,\n")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("student,style,level design\na,6,1", "line 2: the mark for style is '6'"),
        ("student,style,level design\na,4/10,1", "from 0 to 5"),
        ("student,style,level design\na,04-May,1", "from 0 to 5"),
        ("student,style /10,level design\na,4,1", "style is out of 5"),
        ("student,stile,level design\na,4,1", "the one headed 'stile'"),
        ("student,style,style,level design\na,4,3,1", "two columns for style"),
        ("student,style,level design\nz,4,1", "line 2: there is no student 'z'"),
        ("student,style,level design\n,4,1", "line 2 names no student"),
        ("student,style,level design\na,4,1\nA,3,1", "is on line 2 too"),
        ("student,name,style,level design\na,b,4,1", "are different students"),
    ],
)
def test_a_doubtful_marks_sheet_is_refused(teacher, sheet, message):
    assert message in teacher.refusal("in", CLASS, RUBRIC, marks=sheet)


def test_a_students_table_fits_a_phone_and_a_desktop(teacher, browser):
    config = f"[rubric]\n{'x' * 60} = 12.25\n{LATE}[overrides]\na = {{ add = -1 }}"
    marks = f"student,{'x' * 60},comment\na,11.75,{'long' * 80}"
    teacher.grade("in", {"a_LATE_1_1_g.zip": work(5)}, config, marks=marks)
    for width in 320, 1280:
        with browser.new_context(viewport={"width": width, "height": 700}) as context:
            page = context.new_page()
            page.goto((teacher.out / "feedback/a_1.html").as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            table = page.locator("table.grade")
            card, last = table.locator("..").bounding_box(), table.locator("th").last.bounding_box()
            assert last["x"] + last["width"] <= card["x"] + card["width"]
            assert table.evaluate("it => it.scrollWidth <= it.clientWidth + 1")


def test_another_weeks_download_or_marks_are_refused(teacher):
    marks = "student,comment\na,Good\n"
    teacher.grade("week1", {"a.zip": work(7)}, WEEKS, assignment="week1", marks=marks)
    assert "seems to be the work for week1" in teacher.refusal("week1", assignment="week2")
    said = teacher.refusal("in", {"a.zip": work(8)}, assignment="week2", marks=marks)
    assert "has the marks for week1" in said


def test_a_config_that_was_edited_for_a_later_week_does_not_regrade_the_first(teacher):
    teacher.grade("a", {"a.zip": work(7)}, ONE, assignment="first")
    teacher.grade("b", {"a.zip": work(8)}, "objectives = [2]\n", assignment="second")
    assert "objectives and due date of second" in teacher.refusal("a", assignment="first")


def test_last_weeks_files_are_pointed_out(teacher):
    first = {f"{name}.zip": work(0, name) for name in "adefgh"} | {"b.zip": work(9)}
    teacher.grade("in", first, WEEKS, assignment="week1")
    teacher.grade("in", first, assignment="week2")
    assert "All of this work was graded for week1 too" in teacher.said
    teacher.grade("in", first | {"c.zip": work(0, "c")}, assignment="week2")
    assert "graded for week1 earn 0 here, for a, d, e, f, g and h. " in teacher.said


def test_an_ending_that_notepad_added_is_named(teacher):
    write(teacher.folder, {"term.toml.txt": ONE, "in/a.zip": work(1)})
    with pytest.raises(UserError, match=r"There is a term\.toml\.txt"):
        grade_class(Request(teacher.folder / "in", teacher.out, teacher.folder / "term.toml"))
