"""What a learner wrote and stored with each version of the course still works."""

import json
import shutil
from pathlib import Path

import pytest

from jumpstart.classroom.submission import skipped_objectives, unpack_game
from jumpstart.workspace import Workspace
from kits.learner import run

each_version = pytest.mark.parametrize(
    "saved",
    sorted(Path(__file__).parent.glob("data/released/*[0-9].zip")),
    ids=lambda path: path.stem,
)


@each_version
def test_the_game_and_its_quests_still_pass(grader, tmp_path, saved):
    unpack_game([saved], tmp_path)
    workspace = Workspace(tmp_path)
    assert skipped_objectives(tmp_path) == ["3"]
    assert workspace.quests
    assert grader.grade(tmp_path, workspace.objectives).passed


@each_version
def test_the_state_the_map_and_the_run_still_open(tmp_path, saved):
    shutil.unpack_archive(saved, tmp_path)
    assert Workspace(tmp_path).read_state().hints == {"6.2": 2}
    verified = run(
        "verify", tmp_path / "runs/mine.json", "--map", tmp_path / "maps/mine.map", "--json"
    )
    assert json.loads(verified.out)["valid"]
