"""What holds for every side quest. Each has tests of its own game too."""

import json
import re
import shutil

import pytest

from jumpstart.course import paths
from jumpstart.course.objectives import separate_quests, side_quests
from jumpstart.course.stages import partly_solved, solution_source, starter_source, write_quest
from kits.learner import append, run
from quest_player import QuestPlayer, read_route

each_quest = pytest.mark.parametrize("quest", side_quests(), ids=lambda quest: quest.name)


@each_quest
def test_the_starter_scores_nothing_and_the_solution_everything(grader, game_at, quest):
    folder = game_at(8)
    write_quest(folder, quest)
    assert grader.grade(folder, [quest]).score == 0
    write_quest(folder, quest, solved=True)
    result = grader.grade(folder, [quest])
    assert result.passed
    assert result.score == quest.points


@pytest.mark.parametrize("quest", separate_quests(), ids=lambda quest: quest.name)
def test_a_quest_s_own_checks_need_no_other_module(grader, game_at, quest):
    folder = game_at(8)
    write_quest(folder, quest, solved=True)
    (folder / "window.py").write_text("def broken(:\n", encoding="utf-8")
    assert 5 * grader.grade(folder, [quest]).score >= 4 * quest.points


@each_quest
def test_steps_are_ticked_off_one_by_one(grader, game_at, quest):
    folder = game_at(8)
    write_quest(folder, quest, solved=True)
    steps = range(1, len(quest.steps) + 1)
    for step in steps:
        (folder / quest.module).write_text(partly_solved(quest, step), encoding="utf-8")
        [result] = grader.grade(folder, [quest]).objectives
        assert [result.step_done(n) for n in steps] == [n <= step for n in steps]


@pytest.mark.parametrize(
    ("quest", "level"),
    [
        pytest.param(quest, level, id=f"{quest.name}-{level.stem}")
        for quest in side_quests()
        for level in sorted((paths.RESOURCES / "quests" / quest.name).glob("level*"))
        if re.fullmatch(r"level\d+(\.map|\.txt|\.png)", level.name)
    ],
)
def test_every_level_has_a_run_that_finishes_it(solved, quest, level):
    player = QuestPlayer(solved.folder, quest, level)
    assert not player.game.won
    player.play(read_route(quest, level.stem))
    assert player.game.won


def test_a_quest_from_adding_it_to_skipping_and_resetting_it(grader, game_at):
    quest, folder = side_quests()[0], game_at(8)
    module = folder / quest.module

    def jumpstart(*args):
        return run(*args, "--dir", folder, grader=grader)

    assert all(each.name in jumpstart("quest").out for each in side_quests())
    for command in "reset", "skip", "play", "watch":
        refusal = jumpstart(command, quest.name)
        assert refusal.code == 2
        assert f"quest {quest.name}" in refusal.err
    assert jumpstart("check", quest.name).code == 1

    assert jumpstart("quest", quest.name).code == 0
    mine = append(module, "# mine\n")
    assert jumpstart("quest", quest.name).code == 0
    assert module.read_bytes() == mine
    assert all((folder / name).is_file() for name in quest.supplied_files)

    assert json.loads(jumpstart("check", "--json").out)["score"] == 100
    assert quest.title in jumpstart("lesson").out
    assert "Hint 1 of 3" in jumpstart("hint").out
    assert jumpstart("solution", quest.name).code == 2

    assert jumpstart("skip", quest.name).code == 0
    assert module.read_text(encoding="utf-8") == solution_source(quest)
    assert [path.read_bytes() for path in (folder / ".jumpstart").rglob(module.name)] == [mine]
    assert jumpstart("check", quest.name).code == jumpstart("solution", quest.name).code == 0

    assert jumpstart("reset", quest.name).code == 0
    assert module.read_text(encoding="utf-8") == starter_source(quest.module)


def test_solved_all_has_every_quest_and_still_totals_100(grader, tmp_path):
    folder = tmp_path / "everything"
    assert run("new", folder, "--solved", "all").code == 0
    result = grader.grade(folder)
    assert (result.score, result.max_score, result.notes) == (100, 100, ())
    assert grader.grade(folder, side_quests()).passed


def test_a_quest_is_graded_with_the_course_s_givens_and_resources(grader, game_at):
    quest, folder = side_quests()[-1], game_at(8)
    write_quest(folder, quest, solved=True)
    for supplied in "given", "resources":
        shutil.rmtree(folder / supplied)
    assert grader.grade(folder, [quest]).passed


def test_the_tool_names_no_quest():
    names = {f'"{quest.name}"' for quest in side_quests()} - {'"gravity"'}
    sources = (path.read_text(encoding="utf-8") for path in paths.PACKAGE.rglob("*.py"))
    assert names
    assert not any(name in source for source in sources for name in names)


def test_submit_shows_a_quest_apart_from_the_hundred_points(grader, game_at):
    quest, folder = side_quests()[0], game_at(8)
    write_quest(folder, quest)
    said = run("submit", "--dir", folder, grader=grader).out
    assert "Score: 100/100" in said
    assert quest.title in said
    assert f"check {quest.name}" in said


@each_quest
def test_map_check_reads_a_quest_s_own_format(quest, tmp_path):
    [level, *_] = [*(paths.RESOURCES / "quests" / quest.name).glob("level1.*"), None]
    level = level or paths.RESOURCES / "default.map"
    checked = run("map", "check", "--quest", quest.name, level, "--json")
    if not (quest.levels or quest.plays_core_maps):
        assert (checked.code, "has no maps" in checked.err) == (2, True)
        return
    assert json.loads(checked.out)["width"] > 10
    broken = tmp_path / level.name
    broken.write_text("what?\n", encoding="utf-8")
    refusal = run("map", "check", "--quest", quest.name, broken)
    assert (refusal.code, str(broken) in refusal.err) == (2, True)
