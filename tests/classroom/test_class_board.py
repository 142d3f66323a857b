"""Race times in class grading and on Gradescope."""

import json
import re
import runpy
import shutil
import sys
from dataclasses import replace

import pytest

from jumpstart.classroom import gradescope
from jumpstart.grading.result import Result
from jumpstart.race.board.site import class_board
from jumpstart.race.tracks import shipped_tracks
from kits.board import KEPT_STRIP, STRIP, by_a_person, dash, save, scene_of, zipped
from kits.classroom import rows_of
from kits.learner import contents, run

TRACK = shipped_tracks()[0]
GOLD = by_a_person(TRACK, "ace")
FALSE = replace(GOLD, ticks=3)


def test_grade_writes_the_same_board_from_saved_results(game_at, tmp_path):
    for name in "realname1", "realname2":
        save(game_at(0, f"class/{name}"), {"runs/best.json": GOLD, "runs/false.json": FALSE})
    config = save(tmp_path, {"class.toml": "objectives = [1]\n"}) / "class.toml"
    out = tmp_path / "out"
    command = ("grade", tmp_path / "class", "--out", out, "--config", config, "--no-sandbox")

    def racers():
        scene = scene_of(out / "board" / f"{TRACK.name}.html")
        return [each["name"] for each in scene["racers"][:-1]]

    assert run(*command, "--jobs", 1).code == 0
    first = contents(out)
    assert racers() == ["ace", "ace (2)"]
    assert b'href="board/index.html"' in first["report.html"]
    assert b"realname2/runs/false.json" in first["report.html"]
    assert not any(b"realname" in page for page in contents(out / "board").values())

    assert "Games run: 0" in run(*command).out
    assert contents(out) == first
    shutil.rmtree(tmp_path / "class/realname1")
    assert run(*command, "--fresh").code == 0
    assert racers() == ["ace"]


def test_a_run_handed_in_beside_a_game_or_alone_joins_the_board(game_at, tmp_path):
    game = contents(game_at(0))
    uploads = {
        "beside_1_11_game.zip": zipped(game | {"ghost.json": by_a_person(TRACK, "friend")}),
        "beside_1_12_meadow.json": by_a_person(TRACK, "ace", 30),
        "alone_2_21_meadow.json": by_a_person(TRACK, "ace", 40),
        "zipped_3_31_runs.zip": zipped({"meadow.json": by_a_person(TRACK, "zip", 50)}),
    }
    config = save(tmp_path, {"class.toml": "objectives = [1]\n"}) / "class.toml"
    out = tmp_path / "out"
    command = ("--out", out, "--config", config, "--no-sandbox", "--jobs", 1)
    assert run("grade", save(tmp_path / "class", uploads), *command).code == 0
    racers = scene_of(out / "board" / f"{TRACK.name}.html")["racers"]
    assert [each["name"] for each in racers[:-1]] == ["ace (2)", "ace", "zip"]
    report = re.sub("<.*?>", "", (out / "report.html").read_text(encoding="utf-8"))
    assert "ace is alone" in report and "ace (2) is beside" in report
    assert rows_of(out / "grades.csv")["alone_2"]["status"] == "unreadable"

    latecomer = save(tmp_path / "later", {"late_4_41_game.zip": zipped(game)})
    assert run("grade", latecomer, *command).code == 0
    assert scene_of(out / "board" / f"{TRACK.name}.html")["racers"] == racers


def test_a_class_that_did_not_race_has_no_board(tmp_path):
    game, board = save(tmp_path / "game", {"runs/best.json": GOLD}), tmp_path / "board"
    class_board([game], board)
    assert (board / "index.html").is_file()
    assert class_board([], board) == []
    assert not board.exists()

    class_board([game], save(board, {"notes.html": "mine"}))
    for _ in range(2):
        class_board([], board)
        assert contents(board) == {"notes.html": b"mine"}


@pytest.fixture
def uploaded(game_at, tmp_path, monkeypatch):
    monkeypatch.setattr(gradescope, "grade_confined", lambda game, guard: Result((), ()))
    return game_at(0, "submission")


def leaderboard(root):
    return json.loads((root / "results/results.json").read_bytes())["leaderboard"]


def test_gradescope_carries_only_verified_times_on_the_courses_maps(uploaded, monkeypatch):
    files = {
        "runs/best.json": GOLD,
        "runs/false.json": FALSE,
        "runs/custom.json": replace(FALSE, extras={"physics": {}}),
        "runs/damaged.json": "{",
        "runs/copied.json": replace(TRACK.author_run, player="ace"),
        "runs/own.json": dash("ace"),
        KEPT_STRIP: STRIP.text,
    }
    root = save(uploaded, files).parent
    monkeypatch.setattr(sys, "argv", ["gradescope", str(root)])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_module("jumpstart.cli.gradescope", run_name="__main__")
    assert leaderboard(root) == [{"name": TRACK.title, "value": GOLD.ticks / 50, "order": "asc"}]


def test_a_fault_in_the_times_does_not_lose_the_score(uploaded, monkeypatch):
    monkeypatch.setattr(gradescope, "judge", lambda haul: 1 / 0)
    assert gradescope.run(uploaded.parent) == 0
    assert leaderboard(uploaded.parent) == []
