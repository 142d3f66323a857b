"""What a class edition tells a pupil is due, and that it is the figure that the teacher gets."""

import json
import re
import shlex
import shutil
import subprocess
from datetime import datetime, timedelta, timezone

import pytest

from jumpstart.classroom.release import edition_files
from jumpstart.classroom.release.timetable import schedule_from
from jumpstart.course import paths, schedule
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import core_objectives
from jumpstart.course.stages import write_game
from jumpstart.errors import UserError
from jumpstart.grading.result import Check, Result
from jumpstart.learner import due
from jumpstart.learner.watch.screen import FullScreen, Layout
from jumpstart.learner.watch.standing import Standing
from jumpstart.workspace import Workspace
from kits.classroom import rows_of
from kits.learner import append, result_with, run, terminal
from kits.release import files_in, run_copy, unzipped

TERM = """
[assignments.week3]
objectives = [5]
due = 2090-03-15
[assignments.week1]
objectives = [1, 2]
due = 2090-03-01
[assignments.week2]
objectives = [3, 4]
due = 2090-03-08 16:00:00
"""


@pytest.fixture
def teach(tmp_path, monkeypatch):
    """Makes this process's course an edition that was released with a config."""
    read = schedule.read_schedule

    def teach(text):
        config, file = tmp_path / "term.toml", tmp_path / "schedule.json"
        config.write_text(text, encoding="utf-8")
        file.write_text(schedule_from(config).to_text(), encoding="ascii")
        monkeypatch.setattr(schedule, "read_schedule", lambda _: read(file))
        schedule.class_schedule.cache_clear()
        return config

    yield teach
    schedule.class_schedule.cache_clear()


def result_at(stage):
    failure = Check("It works", "failed", 1, 1)
    return Result(
        tuple(result_with(it, failure if it.number > stage else None) for it in core_objectives())
    )


def names(tallies):
    return " ".join(each.assignment.name[-1] for each in tallies)


@pytest.mark.parametrize(
    ("day", "stage", "judged", "listed", "watched", "is_met"),
    [
        pytest.param(1, 0, "1", "1", "1", False, id="not begun"),
        pytest.param(1, 2, "1", "1", "1 2", True, id="on the last day"),
        pytest.param(1, 3, "1", "1 2", "1 2", True, id="ahead"),
        pytest.param(2, 2, "1", "1 2", "1 2", True, id="between dates"),
        pytest.param(2, 3, "1 2", "1 2", "1 2", False, id="half of the next"),
        pytest.param(9, 1, "1 2", "1 2 3", "1 3", False, id="late"),
        pytest.param(9, 4, "1 2", "1 2 3", "2 3", True, id="caught up"),
        pytest.param(30, 5, "1 2 3", "1 2 3", "3", True, id="after the term"),
    ],
)
def test_what_is_due_follows_the_date_and_the_work(
    teach, game_at, day, stage, judged, listed, watched, is_met
):
    teach(TERM)
    found = due.tallies(Workspace(game_at(stage)), result_at(stage), datetime(2090, 3, day, 23, 0))
    assert [names(it) for it in (found.due, found.so_far, found.in_hand)] == [
        judged,
        listed,
        watched,
    ]
    assert all(each.is_finished for each in found.due) == is_met


def test_assignments_with_no_dates_are_due_as_they_are_begun(teach, game_at):
    teach("[assignments.a1]\nobjectives = [1, 2]\n[assignments.a2]\nobjectives = [1, 2, 3, 4]")
    for stage, judged in (0, "1"), (2, "1"), (3, "1 2"):
        game = Workspace(game_at(stage, str(stage)))
        assert names(due.tallies(game, result_at(stage)).due) == judged


def test_dates_are_given_by_the_pupils_clock():
    now = datetime(2090, 3, 1, 12, 0)
    assert due.when(datetime(2090, 3, 2, 9, 5), now) == "tomorrow at 09:05"
    assert due.when(datetime(2091, 1, 5, 16, 0), now) == "Friday 5 January 2091 at 16:00"
    elsewhere = now.astimezone(timezone(timedelta(hours=-11)))
    assert due.when(elsewhere, now) == "today at 12:00"


def test_a_perfect_first_week_reads_20_of_20(teach, game_at, grader):
    teach(TERM)
    game = game_at(2)
    for command, code in (["check", "--due"], 0), (["submit"], 0):
        ran = run(*command, "--dir", game, grader=grader)
        assert ran.code == code
        assert "week1: 20 of 20, due Wednesday 1 March 2090 at 23:59" in ran.out
        assert not re.search("/100|left to do|✗", ran.out)
    standing = Standing()
    standing.take(result_at(2))
    lines = Layout(terminal(), Workspace(game), standing, "Press").due()
    assert [line.plain[2:17] for line in lines[:3]] == [
        *("week1: 20 of 20", "week2: 0 of 25,", "To hand in week")
    ]


@pytest.mark.parametrize(("height", "weeks"), [(12, ["week2"]), (50, ["week1", "week2"])])
def test_the_watch_screen_gives_spare_rows_to_what_is_due(teach, game_at, height, weeks):
    teach(TERM)
    standing, screen = Standing(), terminal(80, height)
    standing.take(result_at(2))
    rows = []
    screen.draw = rows.extend
    FullScreen(Layout(screen, Workspace(game_at(2)), standing, "Press")).refresh()
    assert len(rows) == height
    assert re.findall(r"(week\d): ", "\n".join(row.plain for row in rows)) == weeks


def test_every_figure_is_the_one_that_grade_gives(teach, game_at, grader, tmp_path):
    config = teach(
        """
        [weights]
        4 = 3.33
        [assignments.kept]
        objectives = [1, 4, "double-jump"]
        [assignments.latest]
        objectives = [1, 4]
        kept_passes = false
        [assignments.own]
        objectives = [1, 2]
        count_skipped = false
        """
    )
    game = game_at(4, "class/pupil")
    run("check", 4, "--dir", game, grader=grader)
    apply_edits(game, [Edit("player.py", "- camera.x", "+ camera.x")])
    with Workspace(game).edit_state() as state:
        state.skipped = ["2"]

    ran = run("check", "--json", "--dir", game, grader=grader)
    record = json.loads(ran.out)
    assert (ran.code, record["max_score"], len(record["objectives"])) == (1, 100, 8)
    at_home = {each["name"]: each["score"] for each in record["assignments"]}
    assert at_home["own"] == 10 < at_home["latest"] < at_home["kept"] == 13.33
    for name, score in at_home.items():
        options = "--config", config, "--assignment", name, "--no-sandbox", "--jobs", 1
        assert run("grade", game.parent, "--out", tmp_path / "out", *options).code == 0
        assert float(rows_of(tmp_path / "out" / name / "grades.csv")["pupil"]["score"]) == score


def test_without_kept_passes_nothing_promises_points(teach, game_at, grader):
    teach("kept_passes = false\nobjectives = [1]")
    game = game_at(1)
    assert run("check", 1, "--dir", game, grader=grader).code == 0
    apply_edits(game, [Edit("window.py", "window.show()", "window.hide()")])
    said = "".join(run(*it, "--dir", game, grader=grader).out for it in (["check", 1], ["submit"]))
    record = json.loads(run("check", 1, "--json", "--dir", game, grader=grader).out)
    said += run("reset", 1, "--dir", game, grader=grader).out
    assert not re.search("kept|earned|10 of 10", said.replace(str(game), ""))
    assert "counts only your latest code" in said
    assert record["kept_score"] == record["score"] < 10
    assert "passes again" in run("restore", "--dir", game, grader=grader).out


def test_nothing_private_is_in_the_edition(tmp_path):
    private = """
        column = "SECRET column"
        timestamps = "SECRET/times.csv"
        rubric = { SECRET = 5 }
        extensions = { SECRET = 31337 }
        overrides = { SECRET = { score = 3.1337, reason = "SECRET" } }
        """
    (tmp_path / "SECRET.toml").write_text(f"# SECRET{TERM}{private}", encoding="utf-8")
    assert run("release", tmp_path / "class", "--config", tmp_path / "SECRET.toml").code == 0
    files = unzipped(tmp_path / "class.zip")
    told = files.pop(schedule.FILE).decode()
    assert files == edition_files()
    assert "week2" in told
    assert not re.search("SECRET|1337", told)


def test_a_wrong_config_makes_no_edition(tmp_path):
    (tmp_path / "term.toml").write_text("[assignments.a]\nobjectives = [9]", encoding="utf-8")
    ran = run("release", tmp_path / "class", "--config", tmp_path / "term.toml")
    assert (ran.code, "term.toml, line 2" in ran.err) == (2, True)
    assert [each.name for each in tmp_path.iterdir()] == ["term.toml"]


@pytest.mark.parametrize("text", ["", "[]", '{"assignments": [{"name": "a"}]}'])
def test_a_damaged_schedule_is_named(tmp_path, text):
    (tmp_path / "schedule.json").write_text(text, encoding="ascii")
    with pytest.raises(UserError, match=r"schedule\.json says what is due"):
        schedule.read_schedule(tmp_path / "schedule.json")


def test_the_ten_week_plans_config_is_the_plan(tmp_path):
    guide = (paths.ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    [config] = re.findall(r"```toml\n(.*?)```", guide.partition("## A ten-week plan")[2], re.S)
    (tmp_path / "term.toml").write_text(config, encoding="utf-8")
    points = re.findall(r"(?m)^\| (\d+) \|.*\| (\d+) \|$", guide)
    weeks = schedule_from(tmp_path / "term.toml").assignments
    assert [(it.name, it.max_points) for it in weeks] == [(f"week{n}", int(p)) for n, p in points]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_clone_holds_the_game_and_its_workflow_judges_what_is_due(tmp_path, grader):
    def git(*words):
        who = "-c", "user.name=pupil", "-c", "user.email=pupil@example.org"
        subprocess.run(["git", *who, *words], cwd=home, check=True, capture_output=True)

    home, clone = tmp_path / "class", tmp_path / "clone"
    (tmp_path / "term.toml").write_text(TERM, encoding="utf-8")
    run("release", home, "--config", tmp_path / "term.toml")
    game = home / "my-game"
    run("new", game)
    write_game(game, 2)
    wanted = {*files_in(home), "my-game/.jumpstart/kept.passes"}
    wanted -= {"my-game/.jumpstart/python.txt", "my-game/.jumpstart/.gitignore"}
    run("check", 2, "--dir", game, grader=grader)
    append(game / "game.py", "raise SystemExit\n")
    run("reset", 2, "--dir", game, grader=grader)
    for name in ".venv/bin/python", "wheels/a.whl", "catch-up-3.json", "my-game/submission.zip":
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(b"litter")
    for words in ["init"], ["add", "-A"], ["commit", "-m", "Week 1"], ["clone", ".", clone]:
        git(*words)
    held = {name for name in files_in(clone) if not name.startswith(".git/")}
    assert held == {name for name in wanted if not name.endswith(".lock")}

    workflow = (clone / ".github/workflows/check.yml").read_text(encoding="utf-8")
    [command] = re.findall(r"run: python start\.py (.*)", workflow)
    ran = run_copy(clone / "src", *shlex.split(command), cwd=clone)
    assert (ran.returncode, "week1: 20 of 20" in ran.stdout) == (0, True)
    (clone / "my-game/.jumpstart/kept.passes").unlink()
    assert run_copy(clone / "src", *shlex.split(command), cwd=clone).returncode == 1
