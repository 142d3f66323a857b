"""play and doctor."""

import json
import platform
import re
import struct

import pytest
from PIL import Image

from jumpstart.course import paths
from jumpstart.learner import doctor
from jumpstart.workspace import Workspace, launch
from kits.learner import append, run, sound_sdl

REPORTER = b"""
import json, os, pathlib
chosen = os.environ.get("JUMPSTART_MAP")
print(json.dumps([chosen and pathlib.Path(chosen).read_text(), os.environ.get("JUMPSTART_SKIN")]))
"""


@pytest.fixture(autouse=True)
def headless(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")


def test_window_py_runs_until_the_renderer_is_begun(game_at):
    folder = game_at(1)
    source = append(folder / "game.py", "# a Renderer() in a comment is no start\n")
    assert launch.choose_script(Workspace(folder)) == "window.py"
    for start in b"    renderer = sdl2.ext.Renderer(window)\n", b"    renderer = (\n":
        (folder / "game.py").write_bytes(source.replace(b"    lag = 0.0\n", start))
        assert launch.choose_script(Workspace(folder)) == "game.py"
    assert launch.choose_script(Workspace(game_at(2, "later"))) == "game.py"


def test_the_untouched_starter_points_at_its_gap(game_at):
    ran = run("play", "--dir", game_at(0))
    assert ran.code == 1
    assert "objective 1, step 2" in ran.out


def test_the_game_gets_a_clean_map_and_a_full_path(game_at, tmp_path):
    folder = game_at(8)
    (folder / "game.py").write_bytes(REPORTER)
    (tmp_path / "sheet.map").write_bytes("0,255\r\n\r\n1;1 \r\n".encode("utf-16"))
    Image.new("RGBA", (512, 256)).save("big.png")
    ran = run("play", "--dir", folder, "--map", "sheet.map", "--skin", "big.png")
    assert json.loads(ran.out) == ["0 255\n1 1\n", str((tmp_path / "big.png").resolve())]


def test_a_map_named_in_the_learners_code_is_the_one_played(game_at):
    folder = game_at(8)
    (folder / "game.py").write_bytes(REPORTER)
    (folder / "resources/mine.map").write_bytes(b"7,7")
    reader = folder / "tilemap.py"
    reader.write_bytes(reader.read_bytes().replace(b"default.map", b"mine.map"))
    assert json.loads(run("play", "--dir", folder).out) == ["7 7\n", None]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("camera.py", None, "reset 7"),
        ("given/tiles.py", None, "doctor"),
        ("resources/grass.png", None, "doctor"),
        ("resources/player.png", b"not a picture", "damaged"),
        ("resources/default.map", b"0 0\n0 x\n", "line 2, column 3"),
    ],
)
def test_a_missing_or_damaged_file_gets_one_message(game_at, name, content, words):
    path = game_at(8) / name
    path.write_bytes(content) if content else path.unlink()
    ran = run("play", "--dir", path.parents[name.count("/")])
    assert ran.code == 2
    assert words in ran.out + ran.err
    assert "Traceback" not in ran.out + ran.err


def test_a_bad_skin_is_refused_at_any_stage(game_at, tmp_path):
    folder = game_at(0)
    Image.new("RGBA", (100, 100)).save("square.png")
    (tmp_path / "cut.png").write_bytes((paths.RESOURCES / "player.png").read_bytes()[:300])
    for skin, words in ("square.png", "100 by 100"), ("cut.png", "damaged"), ("no.png", "spelling"):
        ran = run("play", "--dir", folder, "--skin", skin)
        assert ran.code == 2
        assert words in ran.err


def test_doctor_restores_what_is_missing_and_overwrites_nothing(game_at):
    folder = game_at(0)
    (folder / "given/view.py").unlink()
    (folder / "resources/font.ttf").unlink()
    (folder / "resources/grass.png").write_bytes(b"my drawing")
    mine = append(folder / "given/tiles.py", "# mine\n")
    ran = run("doctor", "--dir", folder)
    assert ran.code == 2
    assert "SDL can draw text" in ran.out
    assert f"Python {platform.python_version()}, {8 * struct.calcsize('P')}-bit" in ran.out
    assert re.search(r"SDL 2\.\d+\.\d+, through PySDL2 0.*\n.*sdl2dll", ran.out)
    assert "transparency" not in ran.out
    assert "Brought back given/view.py and resources/font.ttf" in ran.out
    assert "resources/grass.png cannot be used" in ran.out
    assert "different given/tiles.py" in ran.out
    assert (folder / "given/view.py").read_bytes() == (paths.GIVEN / "view.py").read_bytes()
    assert (folder / "given/tiles.py").read_bytes() == mine
    assert (folder / "resources/grass.png").read_bytes() == b"my drawing"


@pytest.mark.parametrize(("driver", "code"), [("x11", 0), ("offscreen", 2)])
def test_doctor_looks_for_a_display(game_at, monkeypatch, driver, code):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(doctor, "_run_trial", sound_sdl(driver))
    ran = run("doctor", "--dir", game_at(0))
    assert ran.code == code
    assert ("ssh -X" in ran.out) == bool(code)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_doctor_names_a_skin_without_transparency(game_at, monkeypatch, mode):
    monkeypatch.setattr(doctor, "_run_trial", sound_sdl())
    folder = game_at(4)
    Image.new(mode, (256, 128), "white").save(folder / "resources/player.png")
    ran = run("doctor", "--dir", folder)
    assert (ran.code, "resources/player.png has no transparency" in ran.out) == (0, True)


def test_doctor_survives_a_crash_of_sdl(game_at, tmp_path, monkeypatch):
    (tmp_path / "sdl2.py").write_bytes(b"import os; os._exit(11)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    ran = run("doctor", "--dir", game_at(0))
    assert ran.code == 2
    assert "exit code 11" in ran.out
    assert "To install it again" in ran.out


@pytest.mark.parametrize(
    "saved", [b"\xef\xbb\xbf0 255\n1 1\n", b"0,255\n1,1\n", "0 255\n1 1".encode("utf-16")]
)
def test_doctor_names_a_map_that_only_play_can_read_and_its_command_mends_it(
    game_at, solved, saved
):
    path = game_at(8) / "resources/default.map"
    path.write_bytes(saved)
    with pytest.raises(ValueError, match=r"invalid"):
        solved.tilemap.load_tile_map(path)
    ran = run("doctor")
    assert (ran.code, "All is well" in ran.out) == (2, False)
    assert run("map", "convert", *re.search(r"map convert (.*)", ran.out)[1].split()).code == 0
    assert solved.tilemap.load_tile_map(path) == ([0, 255, 1, 1], 2, 2)
    assert "All is well" in run("doctor").out


@pytest.mark.parametrize("display", [["-extension", "GLX"]], indirect=True)
def test_doctor_finds_a_display_that_has_no_graphics_card(display, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.delenv("SDL_RENDER_DRIVER")
    monkeypatch.setenv("DISPLAY", display)
    ran = run("doctor")
    assert (ran.code, "There is a display (x11)" in ran.out) == (0, True)


def test_a_crash_under_play_shows_only_the_learners_own_lines(game_at):
    folder = game_at(8)
    (folder / "game.py").write_bytes(b"import sys\nprint(__name__, sys.argv)\n1 / 0\n")
    ran = run("play")
    assert (ran.code, ran.out.splitlines()[0]) == (1, "__main__ ['game.py']")
    assert re.findall(r'File "(.*)"', ran.out) == [str(folder.resolve() / "game.py")]
