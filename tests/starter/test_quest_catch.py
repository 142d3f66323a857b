"""Catch is graded by what it draws, so any design passes, wherever its stars fall."""

import pytest

from jumpstart.course import paths
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_quest, read_toml
from jumpstart.course.stages import write_quest
from kits.learner import append

QUEST = find_quest("catch")
ANSWERS = read_toml(paths.ROOT / "tests/data/workshops/catch.toml")


@pytest.mark.parametrize("name", ANSWERS)
def test_another_design_passes(grader, game_at, name):
    folder = game_at(8)
    write_quest(folder, QUEST)
    append(folder / QUEST.module, ANSWERS[name])
    [result] = grader.grade(folder, [QUEST]).objectives
    assert [each.message for each in result.checks if each.status == "failed"] == []
    assert result.score == QUEST.points


def test_a_background_does_as_well_as_clearing(grader, game_at):
    write_quest(folder := game_at(8), QUEST, solved=True)
    fill = "painter.fill((0, 0, 800, 600), NIGHT_SKY)"
    apply_edits(folder, [Edit(QUEST.module, "painter.clear(NIGHT_SKY)", fill)])
    assert grader.grade(folder, [QUEST]).passed
