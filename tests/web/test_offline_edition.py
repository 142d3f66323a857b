"""A class edition that carries Pyodide."""

import zipfile

import pytest

from jumpstart.web import runtime
from kits import browser
from kits.learner import run
from kits.release import run_copy

pytestmark = pytest.mark.slow

# If the edition's own copy were overlooked, this is where a download would end.
NO_DOWNLOADS = "def retrieve(*_):\n    raise SystemExit('It tried to download.')\n"


def test_its_export_finds_the_runtime(tmp_path, game_at, monkeypatch):
    assert run("release", tmp_path / "class", "--runtime", browser.runtime()).code == 0
    with zipfile.ZipFile(tmp_path / "class.zip") as archive:
        archive.extractall(tmp_path / "pupil")
    assert "Mozilla" in (tmp_path / "pupil" / runtime.IN_AN_EDITION / "NOTICE.txt").read_text(
        "ascii"
    )
    (tmp_path / "pupil" / "src" / "pooch.py").write_text(NO_DOWNLOADS, encoding="utf-8")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    ran = run_copy(tmp_path / "pupil" / "src", "export", "--dir", game_at(8), cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert (tmp_path / "my-game" / "game.html").stat().st_size > 5 * 1024**2


def test_a_wrong_runtime_makes_no_edition(tmp_path):
    ran = run("release", tmp_path / "class", "--runtime", tmp_path)
    assert (ran.code, list(tmp_path.iterdir())) == (2, [])
    assert "does not hold Pyodide" in ran.err
