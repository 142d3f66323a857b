import json
import os
import sys
from importlib.metadata import version

import pytest

from jumpstart.classroom.submission import unpack_game
from jumpstart.errors import ToolError
from jumpstart.files.folders import SUBMISSION_BYTES
from jumpstart.learner import submit
from jumpstart.workspace import lifecycle
from kits.learner import append, contents, run
from kits.release import unzipped


class BrokenGrader:
    def grade(self, folder, objectives, earned):
        raise ToolError("The checker could not start its worker.")


@pytest.fixture
def game(tmp_path):
    return lifecycle.create(tmp_path / "my game", 1).folder


def add(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"{}")


def test_the_zip_holds_the_work_and_grades_to_the_score_shown(game, grader, tmp_path):
    assert run("skip", 2, "--dir", game, grader=grader).code == 0
    add(game, "runs/hill.json", "quests/mine/rules.py", "resources/renard é.png")
    os.utime(game / "game.py", (0, 0))
    wanted = contents(game)
    add(game, "__pycache__/game.pyc", ".git/HEAD", "env/pyvenv.cfg", "env/lib/big.py", ".DS_Store")
    add(game, "old.ZIP", "game.py~", "game.py.bak", "submission.json")

    ran = run("submit", "--dir", game, grader=grader)
    files = unzipped(game / "submission.zip")
    assert ran.code == 0
    manifest = json.loads(files.pop("submission.json"))
    assert [each["score"] for each in manifest.pop("objectives").values()][:3] == [10, 10, 0]
    assert manifest == {
        "format": 1,
        "skipped": ["2"],
        "solved": ["1"],
        "score": 20,
        "kept_score": 20,
        "max_score": 100,
        "course": version("jumpstart-course"),
    }
    assert files.pop(".jumpstart/kept.passes") == (game / ".jumpstart/kept.passes").read_bytes()
    assert files == wanted
    for shown in "physics.py", "runs/ (1 file)", "Score: 20/100", "skipped: 2", "solved: 1":
        assert shown in ran.out
    assert str(game / "submission.zip") in ran.out
    unpack_game([game / "submission.zip"], tmp_path / "received")
    assert grader.grade(tmp_path / "received").score == 20


def test_packing_again_replaces_the_zip_and_tells_of_a_missing_module(game, grader):
    run("submit", "--dir", game, grader=grader)
    edited = append(game / "window.py", "# newer\n")
    (game / "camera.py").unlink()
    ran = run("submit", "--dir", game, grader=grader)
    files = unzipped(game / "submission.zip")
    assert files["window.py"] == edited
    assert "submission.zip" not in files
    assert "camera.py is missing" in ran.out


def test_a_fault_of_the_tool_does_not_stop_a_hand_in_or_claim_a_zero(game, tmp_path):
    ran = run("submit", "--dir", game, "--out", tmp_path / "ada.zip", grader=BrokenGrader())
    assert ran.code == 3
    assert "good to hand in" in ran.out
    assert json.loads(unzipped(tmp_path / "ada.zip")["submission.json"])["score"] is None


@pytest.mark.parametrize("name", ["game.py", "photos.zip"])
def test_no_other_file_is_ever_replaced(game, name):
    add(game, "photos.zip")
    before = contents(game)
    assert run("submit", "--dir", game, "--out", game / name).code == 2
    assert contents(game) == before


def test_too_many_bytes_are_refused_with_the_largest_file(game):
    with (game / "resources/film.mp4").open("wb") as film:
        film.truncate(SUBMISSION_BYTES)
    ran = run("submit", "--dir", game)
    assert ran.code == 2
    assert "the limit is 50 MB" in ran.err
    assert "resources/film.mp4" in ran.err
    assert not (game / "submission.zip").exists()


def test_too_many_files_are_refused_with_their_folder(game, monkeypatch):
    add(game, *(f"frames/{number}.png" for number in range(200)))
    monkeypatch.setattr(submit, "SUBMISSION_FILES", len(contents(game)))
    ran = run("submit", "--dir", game)
    assert ran.code == 2
    assert "200 of them are in frames/" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_name_that_is_not_text_is_refused(game):
    add(game, os.fsdecode(b"caf\xe9.txt"))
    ran = run("submit", "--dir", game)
    assert ran.code == 2
    assert "Rename that file" in ran.err


def names_in(game):
    return json.loads(unzipped(game / "submission.zip")["submission.json"]).get("students")


def test_names_are_recorded_and_remembered_until_they_are_changed(game):
    def names_after(*words):
        run("submit", "--dir", game, *words, grader=BrokenGrader())
        return names_in(game)

    assert names_after("--student", " Zoë  One", "--student", "Two") == ["Zoë One", "Two"]
    assert names_after() == ["Zoë One", "Two"]
    assert names_after("--student", "Two", "--student", "two") == ["Two"]
    assert names_after("--student", "") is None


@pytest.mark.parametrize(("typed", "names"), [(["One", ""], ["One"]), ([""], None)])
def test_only_a_terminal_is_asked_for_a_name_and_only_once(game, monkeypatch, typed, names):
    answers = list(typed)
    monkeypatch.setattr("builtins.input", lambda prompt: answers.pop(0))
    run("submit", "--dir", game, grader=BrokenGrader())
    assert answers == typed
    monkeypatch.setattr(submit, "can_read_keys", lambda: True)
    for _ in range(2):
        run("submit", "--dir", game, grader=BrokenGrader())
        assert (names_in(game), answers) == (names, [])
