import os
import subprocess
import sys

import pytest

from jumpstart.course import paths
from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.course.stages import fill, generate_starters, keep_marks, modules_at
from jumpstart.errors import UserError

MARKED = """\
a = 1  # >>> 1.1 Set a.
if a:
    # >>> 2.1 Set b.
    # | b = 0
    b = 2
    c = 3  # >>> 3.1 Set c.
    # <<<
"""


def test_starters_match_the_solutions():
    committed = {
        name: (paths.STARTER / name).read_text(encoding="utf-8") for name in generate_starters()
    }
    assert committed == generate_starters(), "run: python -m jumpstart.course.stages"


def test_gaps_fill_by_objective():
    assert fill(MARKED, []) == (
        "# Objective 1, step 1: Set a.\nif a:\n    # Objective 2, step 1: Set b.\n    b = 0\n"
    )
    assert fill(MARKED, ["1", "2"]) == (
        "a = 1\nif a:\n    b = 2\n    # Objective 3, step 1: Set c.\n"
    )
    assert fill(MARKED, ["1", "2", "3"]) == "a = 1\nif a:\n    b = 2\n    c = 3\n"


@pytest.mark.parametrize("revealed", [[], ["1"], ["1", "2"]])
def test_a_partly_revealed_source_gives_the_same_stages_and_no_later_answers(revealed):
    kept = keep_marks(MARKED, revealed)
    assert "c = 3" not in kept
    for count in range(len(revealed) + 1):
        assert fill(kept, revealed[:count]) == fill(MARKED, revealed[:count])


def test_a_stage_shows_nothing_later():
    game = modules_at(5)["game.py"]
    assert "self.tilemap.render" in game
    assert "update_player(" not in game
    assert ">>>" not in game


@pytest.mark.parametrize("stage", range(9))
def test_stage_passes_exactly_its_objectives(grader, game_at, stage):
    result = grader.grade(game_at(stage))
    assert [each.passed for each in result.objectives] == [n < stage for n in range(8)]
    assert result.score == sum(each.points for each in core_objectives()[:stage])
    assert result.max_score == 100


def test_points_add_up_and_wiring_is_at_most_a_fifth(grader, game_at):
    for result in grader.grade(game_at(8)).objectives:
        assert sum(check.points for check in result.checks) == result.objective.points
        assert 5 * sum(check.points for check in result.checks if check.wiring) <= result.score
        steps = {check.step for check in result.checks if check.points}
        assert steps == set(range(1, len(result.objective.steps) + 1))


@pytest.mark.parametrize("objective", core_objectives(), ids=lambda each: each.name)
def test_steps_are_ticked_off_one_by_one(grader, game_at, objective):
    folder = game_at(objective.number - 1)
    done = [each.key for each in core_objectives()[: objective.number - 1]]
    steps = range(1, len(objective.steps) + 1)
    for step in steps:
        done.append(f"{objective.key}.{step}")
        for module in objective.module, "game.py":
            marked = (paths.SOLUTIONS / module).read_text(encoding="utf-8")
            (folder / module).write_text(fill(marked, done), encoding="utf-8")
        [result] = grader.grade(folder, [objective]).objectives
        assert [result.step_done(n) for n in steps] == [n <= step for n in steps]


def test_pytest_runs_the_graders_by_itself(game_at):
    command = [sys.executable, "-m", "pytest", str(paths.GRADERS), "-q", "-pno:cacheprovider"]
    folder = game_at(5)
    run = subprocess.run([*command, "--workspace", folder], capture_output=True, text=True)
    failed = {line.split("::")[0][-13:] for line in run.stdout.splitlines() if "FAILED" in line}
    assert run.returncode == 1
    assert failed == {"06_physics.py", "_07_camera.py", "_stopwatch.py"}


@pytest.mark.parametrize(
    ("stage", "step"), [(0, "objective 1, step 2"), (1, "objective 2, step 1")]
)
def test_an_unfinished_game_points_to_the_next_step(game_at, stage, step):
    env = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, game_at(stage) / "game.py"]
    run = subprocess.run(command, capture_output=True, text=True, env=env, timeout=60)
    assert (run.returncode, run.stdout) == (1, "")
    assert step in run.stderr
    assert "Traceback" not in run.stderr
    assert "Warning" not in run.stderr


def test_objectives_are_found_by_number_name_or_file():
    assert {find_objective(key).number for key in ("6", "06", "Physics", "physics.py")} == {6}
    with pytest.raises(UserError, match=r"8 \(stopwatch\)"):
        find_objective("9")
