"""lesson, hint, solution, reset and skip, against the real graders."""

import json
import re
from pathlib import Path

import pytest

from jumpstart.course import paths, stages
from jumpstart.course.objectives import core_objectives, find_objective
from kits.learner import append, contents, run


@pytest.fixture
def jumpstart(grader):
    return lambda folder, *args: run(*args, "--dir", folder, grader=grader)


def text(path):
    return path.read_text(encoding="utf-8")


def backups(ran):
    return {Path(p).name: Path(p).read_bytes() for p in re.findall(r"is saved as (.+)", ran.out)}


def changed(folder, before):
    return {name for name, data in contents(folder).items() if data != before.get(name)}


def squeezed(words):
    return " ".join(words.split())


@pytest.mark.parametrize("objective", core_objectives(), ids=lambda each: each.name)
def test_every_lesson_can_be_read(tmp_path, jumpstart, game_at, objective):
    ran = jumpstart(game_at(0), "lesson", objective.name)
    assert ran.code == 0
    assert ran.out.startswith(objective.label)
    assert "![" not in ran.out
    assert "```" not in ran.out


def test_no_number_means_the_first_that_does_not_pass(jumpstart, game_at):
    assert jumpstart(game_at(2), "lesson").out.startswith("Objective 3")


def test_hints_grow_and_follow_the_failing_step(jumpstart, game_at):
    folder, window = game_at(0), find_objective("1")
    hints = [window.check_hints["test_title"], window.hints[1]]
    for asked in 1, 2, 3, 3:
        out = squeezed(jumpstart(folder, "hint").out)
        assert [squeezed(hint) in out for hint in hints[0]] == [n < asked for n in range(3)]
    source = text(folder / "window.py").replace('= ""', '= "Mine"').replace("(0, 0)", "(800, 600)")
    (folder / "window.py").write_text(source, encoding="utf-8")
    out = squeezed(jumpstart(folder, "hint").out)
    assert [squeezed(hint) in out for hint in hints[1]] == [True, False, False]


def test_a_file_that_does_not_load_is_explained_first(jumpstart, game_at):
    folder = game_at(0)
    append(folder / "window.py", "if True\n")
    out = jumpstart(folder, "hint").out
    assert out.startswith("First, Python has to be able to run window.py")
    assert "if True" in out


def test_a_solution_has_to_be_earned_and_shows_nothing_later(jumpstart, game_at):
    folder = game_at(4)
    locked = jumpstart(folder, "solution")
    assert (locked.code, locked.out) == (2, "")
    assert "skip 5" in locked.err
    shown = jumpstart(folder, "solution", 4).out
    assert stages.modules_at(4)["player.py"] in shown
    assert stages.modules_at(4)["game.py"] in shown
    assert "Tilemap(resources)" not in shown


def test_a_class_edition_says_that_it_has_no_solution(jumpstart, game_at, tmp_path, monkeypatch):
    folder = game_at(1)
    before = contents(folder)
    monkeypatch.setattr(paths, "SOLUTIONS", tmp_path / "absent")
    for args in ("solution", 1), ("skip", 2):
        ran = jumpstart(folder, *args)
        assert ran.code == 2
        assert "ask your teacher" in ran.err
    assert contents(folder) == before


def test_reset_saves_the_old_file_and_touches_no_other(jumpstart, game_at):
    folder = game_at(8)
    mine, before = append(folder / "physics.py", "# café\r\n"), contents(folder)
    assert backups(jumpstart(folder, "reset", "physics")) == {"physics.py": mine}
    assert changed(folder, before) == {"physics.py"}
    assert text(folder / "physics.py") == stages.starter_source("physics.py")


def test_reset_brings_back_a_missing_module(jumpstart, game_at):
    folder = game_at(3)
    (folder / "camera.py").unlink()
    assert jumpstart(folder, "reset", 7).code == 0
    assert text(folder / "camera.py") == stages.starter_source("camera.py")


@pytest.mark.parametrize("verb", ["reset", "skip"])
def test_a_slip_in_game_py_does_not_cost_the_whole_file(jumpstart, game_at, verb):
    folder = game_at(6)
    append(folder / "game.py", "oops(\n")
    before = contents(folder)
    ran = jumpstart(folder, verb)
    assert ran.code == 2
    assert f"{verb} 2" in ran.err
    assert contents(folder) == before


def test_a_slip_in_later_wiring_does_not_cost_an_earlier_module(jumpstart, game_at):
    folder = game_at(6)
    slip = text(folder / "game.py").replace("update_player(self.player", "update_player(self.playr")
    (folder / "game.py").write_text(slip, encoding="utf-8")
    before = contents(folder)
    assert "one small slip" in jumpstart(folder, "reset").err
    assert contents(folder) == before


def test_reset_2_says_where_the_later_wiring_went(jumpstart, game_at):
    ran = jumpstart(game_at(5), "reset", 2)
    assert "objectives 3, 4, 5" in ran.out
    assert set(backups(ran)) == {"game.py"}


def test_skip_takes_game_py_when_the_wiring_is_missing(jumpstart, game_at):
    folder = game_at(3)
    mine = append(folder / "game.py", "# mine\n")
    assert backups(jumpstart(folder, "skip"))["game.py"] == mine
    assert {name: text(folder / name) for name in stages.modules_at(4)} == stages.modules_at(4)
    assert json.loads(text(folder / ".jumpstart/state.json"))["skipped"] == ["4"]


def test_skip_keeps_a_game_py_that_is_wired(jumpstart, game_at):
    folder = game_at(4)
    append(folder / "game.py", "# mine\n")
    jumpstart(folder, "reset", 4)
    before = contents(folder)
    jumpstart(folder, "skip", 4)
    assert changed(folder, before) == {"player.py"}


@pytest.mark.parametrize(("stage", "skipped"), [(0, "7"), (1, "3")])
def test_skipping_ahead_gives_nothing_else_away(jumpstart, game_at, stage, skipped):
    folder = game_at(stage)
    before = contents(folder)
    assert "game.py was left as it is" in jumpstart(folder, "skip", skipped).out
    assert changed(folder, before) == {find_objective(skipped).module}
    shown = jumpstart(folder, "solution", skipped)
    assert shown.code == 0
    assert "renderer.present()" not in shown.out


def test_skip_mends_a_game_py_that_does_not_load(jumpstart, game_at):
    folder = game_at(4)
    append(folder / "game.py", "oops(\n")
    jumpstart(folder, "skip", 5)
    assert text(folder / "game.py") == stages.modules_at(5)["game.py"]


def test_skip_2_keeps_the_wiring_that_was_earned(jumpstart, tmp_path):
    run("new", tmp_path, "--solved", 5)
    append(tmp_path / "game.py", "oops(\n")
    jumpstart(tmp_path, "skip", 2)
    assert text(tmp_path / "game.py") == stages.modules_at(5)["game.py"]


def test_skip_leaves_passing_code_alone(jumpstart, game_at):
    folder = game_at(1)
    mine = append(folder / "window.py", "# mine\n")
    assert "already passes" in jumpstart(folder, "skip", 1).out
    assert (folder / "window.py").read_bytes() == mine
