"""One copy of the course, which pupils can only read."""

import sys

import pytest

from jumpstart import workspace
from jumpstart.workspace import lifecycle
from kits.learner import run


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Permissions do not hold for root, so all outside this folder is refused by hand."""
    home = tmp_path.resolve() / "homes" / "zoë"
    home.mkdir(parents=True)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: home / "Documents")
    monkeypatch.setattr(workspace, "_can_change", lambda it: home in it.parents and it.exists())
    return home


def set_up(course, monkeypatch):
    (course / ".venv").mkdir(parents=True)
    (course / ".venv/pyvenv.cfg").touch()
    (course / "start.py").touch()
    monkeypatch.setattr(sys, "prefix", str(course / ".venv"))
    monkeypatch.chdir(course)  # as after a double-click
    return course


@pytest.mark.parametrize("inner", ["", "Documents"])
def test_the_game_is_made_in_the_pupil_s_own_folder(home, tmp_path, monkeypatch, inner):
    course = set_up(tmp_path.resolve() / "course", monkeypatch)
    lifecycle.create(course / "my-game", solved=8)  # the teacher tried it out
    (home / inner).mkdir(exist_ok=True)
    assert workspace.search(None) is None
    assert run("new").code == 0
    (home / "Documents").mkdir(exist_ok=True)
    for place in course, home, tmp_path:
        monkeypatch.chdir(place)
        assert workspace.find(None).folder == home / inner / "my-game"


def test_a_copy_of_one_s_own_keeps_its_game_beside_it(home, monkeypatch):
    course = set_up(home / "course", monkeypatch)
    lifecycle.create(home / "Documents/my-game")
    assert workspace.default_folder() == course / "my-game"


def test_bring_offers_the_pupil_s_earlier_game_and_nobody_else_s(home):
    for owner in home, home.with_name("sam"):
        lifecycle.create(owner / "course/my-game", solved=1)
        (owner / "course/start.py").touch()
    assert lifecycle.find_old(home / "my-game").folder == home / "course/my-game"
