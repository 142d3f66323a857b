"""The examples in docs/authoring.md work when they are pasted."""

import re
from dataclasses import replace

import pytest

from jumpstart.course import paths
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.course.stages import partly_solved
from jumpstart.files import write_atomically
from kits.course import check_in, copy_course, python_in
from kits.learner import append, run

MANUAL = (paths.ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL))
WRITE_GAME = """
import sys, pathlib, jumpstart.course.stages as stages
stages.write_game(pathlib.Path(sys.argv[1]), int(sys.argv[2]))
"""
IMPORTS = """
from pytest import approx
from evidence.worlds import OPEN_SKY
from jumpstart.grading.checks import check
from jumpstart.grading.game import JUMP
from jumpstart.rules.simulation import STANDARD
GRAVITY = STANDARD.gravity
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("course"))
    for name, text in FILES.items():
        write_atomically(course / name, text)
    python_in(course, "-m", "jumpstart.course.stages").check_returncode()
    return course


def game_of(course, folder, stage):
    python_in(course, "-c", WRITE_GAME, folder, stage).check_returncode()
    return folder


def test_the_starter_fails_and_has_a_lesson_and_a_hint(course, tmp_path):
    game = game_of(course, tmp_path, 8)
    result = check_in(course, game, 9)
    loads, opens = result["checks"]
    assert (result["score"], loads["status"], opens["status"]) == (0, "passed", "failed")
    assert (opens["file"], opens["message"]) == (
        "doors.py",
        "With 2 keys of 2, the door stays shut.",
    )
    for command, words in ("lesson", "at least"), ("hint", "When does a door open?"):
        assert words in python_in(course, "-m", "jumpstart", command, 9, "--dir", game).stdout


def test_the_solution_gets_the_manifest_s_points(course, tmp_path):
    result = check_in(course, game_of(course, tmp_path, 9), 9)
    assert (result["status"], result["score"], result["max_score"]) == ("passed", 5, 5)


def test_a_wrong_answer_gets_the_advice(course, tmp_path):
    game = game_of(course, tmp_path, 9)
    apply_edits(game, [Edit("doors.py", ">=", "==")])
    _, opens = check_in(course, game, 9)["checks"]
    assert opens["mistake"] == "exact-count"
    assert opens["message"].endswith("\nSpare keys do no harm. Ask for at least enough.")


def test_the_plan_finds_a_line_that_is_not_the_first(tmp_path):
    course = copy_course(tmp_path / "course")
    plan = re.search(r"### Plans\n.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    for name, text in FILES.items():
        write_atomically(course / name, text + plan * name.startswith("graders"))
    python_in(course, "-m", "jumpstart.course.stages").check_returncode()
    game = game_of(course, tmp_path / "game", 9)
    slip = "count = keys\n    return count != 1"
    apply_edits(game, [Edit("doors.py", "return keys >= KEYS_NEEDED", slip)])
    failure = check_in(course, game, 9)["checks"][-1]
    lines = (game / "doors.py").read_text("utf-8").splitlines()
    assert lines[failure["line"] - 1].strip() == "return count != 1"


def test_the_opening_check_passes_and_fails_as_the_manual_says(tmp_path, game_at):
    course, game = copy_course(tmp_path / "course"), game_at(6)
    example = re.search(r"## Graders\n.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    write_atomically(course / "graders/test_06_physics.py", IMPORTS + example)
    manifest = "objectives/06_physics/objective.toml"
    apply_edits(course, [Edit(manifest, "points = 20", "points = 1")])
    assert check_in(course, game, 6)["score"] == 1

    apply_edits(game, [Edit("physics.py", "jump and grounded", "jump")])
    [failure] = check_in(course, game, 6)["checks"]
    assert failure["status"] == "failed"
    assert f'"{failure["message"]}"' in MANUAL


def test_a_game_from_before_the_ninth_objective_plays_and_races(course, game_at):
    game = game_at(8)
    source = (game / "game.py").read_text("utf-8")
    # The checks see no such setting, so for them the game is whole.
    stop = "import os\nif os.environ.get('JUST_OPEN'):\n    raise SystemExit(print('open'))\n"
    write_atomically(game / "game.py", stop + source)
    for command in "play", "race":
        ran = python_in(course, "-m", "jumpstart", command, "--dir", game, JUST_OPEN="1")
        assert (ran.returncode, ran.stdout) == (0, "open\n"), ran.stderr

    write_atomically(game / "game.py", f"import doors\n{source}")
    assert "reset 9" in python_in(course, "-m", "jumpstart", "play", "--dir", game).stderr


@pytest.mark.parametrize(("points", "scores"), [(20, [20, 8]), (5, [5, 2])])
def test_a_manifests_points_are_shared_out_among_its_checks(grader, game_at, points, scores):
    window, game = replace(find_objective("window"), points=points), game_at(1)
    whole = grader.grade(game, [window])
    write_atomically(game / "window.py", partly_solved(window, 1))
    assert [whole.score, grader.grade(game, [window]).score] == scores
    assert whole.max_score == points


@pytest.mark.parametrize(
    ("new", "words"),
    [("points = 0", "needs `points`"), ('points = "10"', "needs `points`"), ("points", "line 3")],
)
def test_a_slip_in_a_manifest_is_named(tmp_path, game_at, new, words):
    course, manifest = copy_course(tmp_path / "course"), "objectives/01_window/objective.toml"
    apply_edits(course, [Edit(manifest, "points = 10", new)])
    ran = python_in(course, "-m", "jumpstart", "check", "--dir", game_at(1))
    assert ran.returncode == 2
    assert words in ran.stderr
    assert str(course / manifest) in ran.stderr


@pytest.mark.parametrize(
    "edited", ["objectives/01_window/lesson.md", "solutions/window.py", "src/jumpstart/errors.py"]
)
def test_a_command_inside_an_edited_copy_says_which_course_it_uses(tmp_path, monkeypatch, edited):
    course = copy_course(tmp_path / "clone")
    (course / "start.py").touch()
    # As when installed. Through start.py, the command would find this checkout's own my-game.
    monkeypatch.setattr("jumpstart.display.invocation.start_script", lambda: None)
    monkeypatch.chdir(course / "objectives")
    assert run("lesson").err == ""
    append(course / edited, "# One more line.")
    ran = run("lesson")
    assert f"uses the course in {paths.ROOT}" in ran.err
    assert f'"{course.resolve() / "start.py"}"' in ran.err
