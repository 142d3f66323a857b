"""A folder and a zip of it are the same tree."""

from contextlib import ExitStack

import pytest

from jumpstart.files.folders import files_in, fingerprint
from jumpstart.files.tree import DEEPEST, Unreadable, descend, list_path, list_zip
from kits.classroom import write, zipped
from kits.systems import link_or_skip

KEPT = ["game.py", "a/b.png", "lib/helper.py", "notes.bak/read.txt", "env/mine.py"]
LITTER = [
    *(".DS_Store", "a/Thumbs.db", "desktop.ini", "game.py~", "#game.py#", "game.py.bak"),
    *("game.pyc", "a/__pycache__/x", ".git/HEAD", "__MACOSX/game.py", "node_modules/x"),
    *("venv/x", "env/pyvenv.cfg", "env/Lib/x.py", "env/bin/python", ".jumpstart/backups/game.py"),
]
STATE = ".jumpstart/state.json"


def test_the_same_litter_is_left_out_at_home_in_a_folder_and_in_a_zip(tmp_path):
    files = dict.fromkeys([*KEPT, *LITTER, STATE], b"x")
    write(write(tmp_path, {"g.zip": zipped(files)}) / "g", files)
    with ExitStack() as stack:
        in_zip = list_zip(list_path(tmp_path / "g.zip")[0], stack)
    for items in in_zip, list_path(tmp_path / "g"):
        assert {"/".join(item.parts[1:]) for item in items} == {*KEPT, STATE}
    assert set(files_in(tmp_path / "g")) == set(KEPT)


@pytest.mark.parametrize(("zips", "reached"), [(DEEPEST, True), (DEEPEST + 1, False)])
def test_zips_nest_only_so_deep(tmp_path, zips, reached):
    files, seen, problems = {"prize.txt": b"x"}, [], {}
    for _ in range(zips):
        files = {"again.zip": zipped(files)}

    def visit(items):
        seen.extend(item.parts[-1] for item in items)
        return [item for item in items if item.is_zip]

    descend(list_path(write(tmp_path, files)), visit, problems.__setitem__)
    assert ("prize.txt" in seen, not problems) == (reached, reached)


def test_a_link_is_listed_and_never_read(tmp_path):
    write(tmp_path, {"outside/secret.py": b"x", "g/game.py": b""})
    link_or_skip(tmp_path / "g/door", tmp_path / "outside")
    link, _ = list_path(tmp_path / "g")
    with pytest.raises(Unreadable, match="g/door is a link"):
        link.read(10)
    assert list(files_in(tmp_path / "g")) == ["game.py"]


def test_a_fingerprint_follows_names_and_contents(tmp_path):
    folders = [{"a": b"1"}, {"a": b"1"}, {"b": b"1"}, {"a": b"2"}, {"a": b"1", "b": b""}]
    prints = [fingerprint(files_in(write(tmp_path / str(n), it))) for n, it in enumerate(folders)]
    assert prints[0] == prints[1]
    assert len(set(prints)) == len(folders) - 1
