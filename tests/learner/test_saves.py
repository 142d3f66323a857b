"""Noticing saves, however an editor makes them."""

import os

import pytest

from jumpstart.learner.watch.background import Changes


class Folder:
    def __init__(self, path):
        self.path, self.module, self.now = path, path / "game.py", 0.0
        self.module.write_bytes(b"x = 1\n")
        self.changes = Changes(path, ["game.py", "absent.py"], lambda: self.now)

    def poll(self, later=0.02):
        self.now += later
        return self.changes.poll()


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def test_a_save_is_reported_once(folder):
    assert not folder.poll()
    folder.module.write_bytes(b"x = 22\n")
    assert [folder.poll(), folder.poll(), folder.poll(5)] == [True, False, False]


@pytest.mark.parametrize("later", [0.02, 60])
def test_an_edit_with_the_same_size_and_time(folder, later):
    before = folder.module.stat()
    folder.module.write_bytes(b"x = 2\n")
    os.utime(folder.module, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert folder.poll(later)


def test_the_gap_in_a_save_by_rename_is_not_reported(folder):
    folder.module.rename(folder.path / "game.py~")
    assert not folder.poll()
    folder.module.write_bytes(b"")
    assert not folder.poll()
    folder.module.write_bytes(b"x = 2\n")
    assert [folder.poll(), folder.poll(5)] == [True, False]


def test_a_file_that_stays_gone_is_reported_and_so_is_its_return(folder):
    folder.module.unlink()
    assert [folder.poll(), folder.poll(0.5), folder.poll(5)] == [False, True, False]
    folder.module.write_bytes(b"x = 1\n")
    assert folder.poll()


def test_a_helper_module_counts_but_clutter_does_not(folder):
    for name in ".game.py.swp", "scores.txt", "__pycache__/game.py", ".jumpstart/backups/game.py":
        (folder.path / name).parent.mkdir(parents=True, exist_ok=True)
        (folder.path / name).write_bytes(b"clutter")
    assert not folder.poll(5)
    (folder.path / "helpers.py").write_bytes(b"y = 1\n")
    assert folder.poll(5)
