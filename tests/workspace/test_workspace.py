"""Finding and making workspaces, their state, and the course's own files in them."""

import json
import shutil
import sys

import pytest

from jumpstart import workspace
from jumpstart.course import paths
from jumpstart.display import invocation
from jumpstart.errors import UserError
from jumpstart.workspace import lifecycle, supplies
from jumpstart.workspace.supplies import replace_files
from kits.learner import append, contents, run


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "elsewhere"))
    return lifecycle.create(tmp_path / "my-game")


@pytest.fixture
def newer_course(game, tmp_path, monkeypatch):
    """A copy of the supplied files, which stands in for the course's from now on."""
    for name in "GIVEN", "RESOURCES":
        copy = shutil.copytree(getattr(paths, name), tmp_path / "course" / name.lower())
        monkeypatch.setattr(paths, name, copy)
    return tmp_path / "course"


@pytest.mark.parametrize("start", [".", "my-game", "my-game/given"])
def test_it_is_found_from_beside_it_and_inside_it(game, monkeypatch, start):
    monkeypatch.chdir(start)
    assert workspace.find(None) == game
    assert game.command("hint") == "jumpstart hint"


def test_start_py_finds_its_game_from_anywhere(game, tmp_path, tmp_path_factory, monkeypatch):
    (tmp_path / "start.py").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    monkeypatch.setattr(shutil, "which", lambda name: name == "python")
    assert invocation.command("hint") == "python start.py hint"
    monkeypatch.chdir(tmp_path_factory.mktemp("far-away"))
    assert workspace.find(None) == game
    assert str(tmp_path / "start.py") in game.command("hint")


def test_advice_never_points_at_another_workspace(game, tmp_path):
    other = lifecycle.create(tmp_path / "my other game")
    assert other.command("reset", "3") == 'jumpstart reset 3 --dir "my other game"'
    assert other.reword("Lost? run: python start.py doctor\n") == (
        'Lost? run: jumpstart doctor --dir "my other game"\n'
    )


def test_the_modules_alone_are_a_workspace(game):
    shutil.rmtree(game.private)
    shutil.rmtree(game.folder / "given")
    assert workspace.find(game.folder) == game


def test_another_projects_game_py_is_not(tmp_path):
    for name in "game.py", "player.py", "camera.py":
        (tmp_path / name).touch()
    ran = run("reset", 2, "--dir", tmp_path)
    assert (ran.code, ran.out) == (2, "")
    assert "not a Jumpstart workspace" in ran.err


@pytest.mark.parametrize("folder", [paths.STARTER, paths.SOLUTIONS])
def test_the_courses_own_folders_are_never_worked_in(folder):
    with pytest.raises(UserError, match="part of the course"):
        lifecycle.prepare(workspace.Workspace(folder))


def test_new_leaves_a_used_folder_alone(game, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / ".hidden").write_bytes(b"mine")
    before = contents(tmp_path)
    for name in "my-game", "notes", "notes/.hidden":
        ran = run("new", name, "--solved", "all")
        assert ran.code == 2
        assert "nothing was changed" in ran.err
    assert contents(tmp_path) == before


@pytest.mark.parametrize("solved", ["9", "-1", "two"])
def test_new_refuses_a_stage_that_does_not_exist(tmp_path, solved):
    assert run("new", tmp_path / "game", f"--solved={solved}").code == 2
    assert not any(tmp_path.iterdir())


def test_new_fills_an_empty_folder_and_names_its_python(tmp_path):
    assert run("new", tmp_path).code == 0
    assert (tmp_path / ".jumpstart/python.txt").read_text("utf-8").strip() == sys.executable
    assert json.loads((tmp_path / ".jumpstart/state.json").read_bytes())["format"] == 1


def test_an_interrupted_new_leaves_nothing(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(supplies, "refresh", interrupt)
    assert run("new", tmp_path / "game") == (130, "", "")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff\x00{", b"[]", b'{"format": 2}', b'{"format": 1, "hints": {"1.1": "x"}}'],
)
def test_damaged_state_is_kept_aside(game, damage):
    game.state_file.write_bytes(damage)
    assert game.read_state().hints == {}
    (note,) = lifecycle.prepare(game)
    (aside,) = game.private.glob("state-damaged-*")
    assert aside.read_bytes() == damage
    assert str(aside) in note
    assert lifecycle.prepare(game) == []


def test_state_keeps_what_it_does_not_know(game):
    game.state_file.write_bytes(b'{"format": 1, "medals": ["gold"]}')
    with game.edit_state() as state:
        state.skipped.append("3")
    assert json.loads(game.state_file.read_bytes())["medals"] == ["gold"]


def test_a_moved_python_is_noted(game):
    (game.private / "python.txt").write_bytes(b"/old/python")
    lifecycle.prepare(game)
    assert (game.private / "python.txt").read_text("utf-8").strip() == sys.executable


def test_backups_in_the_same_second_are_all_kept(game):
    backups = [replace_files(game, {"window.py": f"version {n}"}, "reset-1") for n in range(4)]
    saved = [(backup / "window.py").read_text("utf-8") for backup in backups[1:]]
    assert saved == ["version 0", "version 1", "version 2"]


def test_nothing_is_replaced_if_the_backup_fails(game):
    mine = append(game.folder / "window.py", "# mine\n")
    (game.private / "backups").touch()
    assert run("reset", 1).code == 2
    assert (game.folder / "window.py").read_bytes() == mine


def test_an_upgrade_refreshes_givens_after_a_backup(game, newer_course):
    mine = append(game.folder / "given/tiles.py", "# mine\n")
    also_mine = append(game.folder / "given/view.py", "# mine\n")
    newer = append(newer_course / "given/tiles.py", "# newer\n")
    (newer_course / "given/weather.py").write_bytes(b"# new\n")
    (note,) = lifecycle.prepare(game)
    (backup,) = (game.private / "backups").iterdir()
    assert str(backup) in note
    assert contents(backup) == {"given/tiles.py": mine}
    assert (game.folder / "given/tiles.py").read_bytes() == newer
    assert (game.folder / "given/view.py").read_bytes() == also_mine
    assert (game.folder / "given/weather.py").exists()
    assert lifecycle.prepare(game) == []


def test_an_upgrade_keeps_the_learners_own_map(game, newer_course):
    mine = append(game.folder / "resources/default.map", "0 0\n")
    append(newer_course / "resources/default.map", "1 1\n")
    grass = append(newer_course / "resources/grass.png", "newer")
    lifecycle.prepare(game)
    assert (game.folder / "resources/default.map").read_bytes() == mine
    assert (game.folder / "resources/grass.png").read_bytes() == grass
