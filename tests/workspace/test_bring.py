"""Bringing a game into a newer release that was unpacked beside the old one."""

import shutil

import pytest

from jumpstart.workspace import lifecycle
from kits.learner import append, contents, run
from kits.release import files_in


def course_with_game(folder, solved):
    game = lifecycle.create(folder / "my-game", solved)
    (folder / "start.py").touch()
    return game


@pytest.fixture
def old(tmp_path):
    game = course_with_game(tmp_path / "week-1", 3)
    with game.edit_state() as state:
        state.skipped = ["2"]
    return game


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "week-4").mkdir()
    monkeypatch.chdir(tmp_path / "week-4")
    monkeypatch.setattr("jumpstart.display.invocation.start_script", lambda: None)
    return tmp_path / "week-4/my-game"


def test_the_old_game_is_found_and_copied_whole(old, home):
    before = files_in(old.folder)
    ran = run("bring")
    assert ran.code == 0
    assert str(old.folder) in ran.out
    assert files_in(home) == files_in(old.folder) == before


def test_a_blank_game_makes_way_and_is_kept(old, home):
    blank = course_with_game(home.parent, 0)
    (home / "resources/mine.png").write_bytes(b"art")
    assert str(old.folder) in lifecycle.reminders(blank)[0]
    assert run("bring", old.folder.parent).code == 0
    assert contents(home) == contents(old.folder)
    assert [path.read_bytes() for path in home.rglob("mine.png")] == [b"art"]
    assert not lifecycle.reminders(blank)


def test_newer_work_is_never_replaced(old, home):
    course_with_game(home.parent, 0)
    append(home / "window.py", "# begun\n")
    before = files_in(home)
    ran = run("bring")
    assert ran.code == 2
    assert "already has work" in ran.err
    assert files_in(home) == before


def test_a_copy_that_fails_changes_nothing(old, home, monkeypatch):
    def fill_the_disk(source, draft, **options):
        (draft / "half.py").touch()
        raise OSError("No space left")

    course_with_game(home.parent, 0)
    before = sorted(home.parent.rglob("*"))
    monkeypatch.setattr(shutil, "copytree", fill_the_disk)
    assert run("bring").code == 2
    assert sorted(home.parent.rglob("*")) == before


def test_several_games_are_listed_and_none_is_guessed(old, home, tmp_path):
    other = course_with_game(tmp_path / "week-2/week-2", 4)
    course_with_game(tmp_path / "blank", 0)
    ran = run("bring")
    assert ran.code == 2
    assert [str(each.folder) in ran.err for each in (old, other)] == [True, True]
    assert ran.err.count("my-game") == 2
    assert not home.exists()


def test_with_no_old_game_it_asks_where(home):
    ran = run("bring")
    assert ran.code == 2
    assert "Say where it is" in ran.err
