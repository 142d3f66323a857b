"""Graders that were written for a released version give today's verdicts with today's tool."""

import json
import shutil
from pathlib import Path

import pytest

from jumpstart.course import paths
from jumpstart.course.mistakes import known_mistakes
from kits.course import copy_course, python_in

RELEASED = sorted((Path(__file__).parents[1] / "data/released").glob("*-graders.zip"))
# Wrong games for every objective, chosen to go through the helpers in graders/support.
MISTAKES = """
    01_window/never-shown 02_renderer/no-colour 03_timestep/render-order 04_player/place-order
    04_player/camera-added 04_player/wrong-camera 05_tilemap/split-on-space 05_tilemap/size-swapped
    05_tilemap/tiles-as-text 05_tilemap/index-swapped 05_tilemap/map-order 06_physics/one-foot
    06_physics/friction-after-push 06_physics/speed-kept 07_camera/zone-snaps
    07_camera/camera-not-called 08_stopwatch/no-padding 08_stopwatch/no-stopwatch
    08_stopwatch/wrong-rate
"""
OWN_MAP = "Your own map can be read"
GRADE = """
import dataclasses, json, pathlib, sys
from jumpstart.course.objectives import find_objective
from jumpstart.grading.runner import Grader
with Grader() as grader:
    for folder, keys in json.loads(sys.argv[1]):
        result = grader.grade(pathlib.Path(folder), list(map(find_objective, keys)))
        checks = [check for each in result.objectives for check in each.checks]
        print(json.dumps(list(map(dataclasses.asdict, checks))))
"""


def verdicts(course, games):
    """For each game, every check with its message and pictures."""
    ran = python_in(course, "-c", GRADE, json.dumps(games))
    assert ran.returncode == 0, ran.stderr
    return list(map(json.loads, ran.stdout.splitlines()))


def among(claims, games):
    """Graders with no plans agree on all but the line, the trace and the advice that needs one."""
    kept = ("claim", "status", "step", "points", "figures")
    return [
        [
            [it[key] for key in kept] + it["message"].split("\n")[:1]
            for it in checks
            if it["claim"] in claims
        ]
        for checks in games
    ]


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
def test_released_graders_agree_with_today_s(released, tmp_path, game_at):
    course = copy_course(tmp_path / "course")
    for grader in course.glob("graders/test_*.py"):
        grader.unlink()
    shutil.unpack_archive(released, course / "graders")

    games = [(str(game_at(stage, f"stage {stage}")), "12345678") for stage in (8, 0)]
    by_name = {each.name: each for each in known_mistakes()}
    for mistake in map(by_name.__getitem__, MISTAKES.split()):
        folder = game_at(mistake.objective.number, mistake.name)
        mistake.apply(folder)
        games.append((str(folder), mistake.objective.key))

    theirs = verdicts(course, games)
    passed = [all(check["status"] == "passed" for check in checks) for checks in theirs]
    assert passed == [True] + [False] * (len(games) - 1)
    advice = [{check["mistake"] for check in checks} - {None} for checks in theirs[2:]]
    assert advice == [{name.partition("/")[2]} for name in MISTAKES.split()]
    # Today's graders have more checks, and try the learner's own map later.
    shared = {check["claim"] for checks in theirs for check in checks} - {OWN_MAP}
    assert among(shared, theirs) == among(shared, verdicts(paths.ROOT, games))
