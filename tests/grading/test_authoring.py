"""The examples in docs/authoring.md work when they are pasted."""

import re

import pytest

from jumpstart.course import paths
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.files import write_atomically
from kits.course import check_in, copy_course, python_in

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
