"""The tools of docs/toolkit.md, and that page's examples."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from jumpstart.course import paths
from jumpstart.files.writing import write_files
from jumpstart.workspace import Workspace, supplies
from kits.course import released
from kits.learner import run

PAGE = (paths.ROOT / "docs/toolkit.md").read_text(encoding="utf-8")
SECTIONS = {part.split("\n")[0]: part for part in PAGE.split("\n## ")[1:]}
SKY, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)

# Runs a file without its waits, for three frames, and says how much was drawn.
BRIEFLY = """
import given, runpy, sdl2.ext, time
time.sleep = lambda seconds: None
copy, present, frames = sdl2.ext.Renderer.copy, sdl2.ext.Renderer.present, [0]
def counting(*args, **kwargs):
    frames[-1] += 1
    copy(*args, **kwargs)
def ending(renderer):
    present(renderer)
    if len(frames) == 3:
        print("copies:", frames[-1])
        sdl2.SDL_PushEvent(sdl2.SDL_Event(type=sdl2.SDL_QUIT))
    frames.append(0)
sdl2.ext.Renderer.copy, sdl2.ext.Renderer.present = counting, ending
runpy.run_path("example.py")
"""
PRINTED = {
    "Text": "copies: 4",
    "Pictures and animation": "copies: 3",
    "Sounds and music": "bounce hurt jump land lose pickup select win",
    "Boxes": "True False",
    "Things in a map": "608.0 32.0 736.0 32.0 1 []",
}


def python(folder, code, **env):
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    env = os.environ | drivers | {"SDL_RENDER_DRIVER": "software"} | env
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("title", SECTIONS)
def test_each_example_runs_after_objective_3(game_at, monkeypatch, title):
    folder, blocks = game_at(3), dict(re.findall(r"```(\w*)\n(.*?)```", SECTIONS[title], re.S))
    monkeypatch.chdir(folder.parent)
    write_files(folder, {"example.py": blocks["python"], "cave.txt": blocks.get("text", "")})
    if "" in blocks:
        assert run(*blocks[""].split()[2:]).code == 0
    ran = python(folder, BRIEFLY)
    assert (ran.returncode, ran.stderr, ran.stdout.split()) == (0, "", PRINTED[title].split())


@pytest.mark.parametrize("saved", released("1.0.0.zip"))
def test_an_older_workspace_is_given_the_toolkit(tmp_path, saved):
    shutil.unpack_archive(saved, tmp_path)
    supplies.refresh(Workspace(tmp_path))
    for name in "given/sprites.py", "given/sound.py", "resources/toolkit/jump.wav":
        assert (tmp_path / name).is_file()


@pytest.fixture
def drawn(sdl, tmp_path):
    """Draws a strip whose first frame is red then green, and whose second is blue."""
    strip = Image.new("RGBA", (8, 2), BLUE)
    strip.paste(RED, (0, 0, 2, 2))
    strip.paste(GREEN, (2, 0, 4, 2))
    strip.save(tmp_path / "strip.png")
    sprite = import_module("given.sprites").Sprite(sdl.ext.Resources(str(tmp_path)), "strip.png", 2)
    surface = sdl.SDL_CreateRGBSurfaceWithFormat(0, 20, 20, 32, sdl.SDL_PIXELFORMAT_RGB888).contents
    renderer = sdl.ext.Renderer(surface)

    def draw(*args, **kwargs):
        renderer.clear(SKY)
        sprite.render(renderer, *args, **kwargs)
        renderer.present()
        pixels = ctypes.string_at(surface.pixels, 20 * 20 * 4)
        picture = Image.frombytes("RGB", (20, 20), pixels, "raw", "BGRX")
        box = picture.getbbox()
        return box and (box, picture.getpixel(box[:2]))

    return draw


def test_a_sprite_is_drawn_about_its_centre_as_asked(solved, drawn):
    point = solved.basic2d.Point2d
    middle, box = point(10, 10), (8, 9, 12, 11)
    assert drawn(middle) == drawn(point(110, -40), point(100, -50)) == (box, RED)
    assert drawn(middle, frame=1) == drawn(middle, frame=3) == (box, BLUE)
    assert drawn(middle, mirrored=True) == (box, GREEN)
    assert drawn(middle, scale=2) == ((6, 8, 14, 12), RED)
    assert drawn(middle, scale=(1, 3)) == ((8, 7, 12, 13), RED)
    assert drawn(middle, angle=90) == ((9, 8, 11, 12), RED)
    assert drawn(middle, opacity=0.5)[1] == pytest.approx((128, 0, 0), abs=2)
    assert drawn(middle) == drawn(middle, opacity=1.5) == (box, RED)
    assert drawn(middle, opacity=-0.1) is drawn(middle, scale=0) is None


@pytest.mark.parametrize(("loop", "frames"), [(True, "0011220011"), (False, "0011222222")])
def test_an_animation_counts_updates(loop, frames):
    animation, seen = import_module("given.sprites").Animation(3, 2, loop), ""
    for update in range(10):
        seen += str(animation.frame)
        assert animation.finished == (not loop and update >= 6)
        animation.update()
    assert seen == frames
    animation.restart()
    assert (animation.frame, animation.finished) == (0, False)


@given(*[st.tuples(*[st.integers(0, 5)] * 2, *[st.integers(1, 4)] * 2)] * 2)
def test_boxes_overlap_when_they_share_a_pixel(solved, first, second):
    def pixels(x, y, width, height):
        return {(x + dx, y + dy) for dx in range(width) for dy in range(height)}

    def box(x, y, width, height):
        return solved.basic2d.Point2d(x + width / 2, y + height / 2), (width, height)

    overlap = import_module("given.boxes").boxes_overlap(*box(*first), *box(*second))
    assert overlap == bool(pixels(*first) & pixels(*second))


SOUNDS = """
import time
from given.resources import load_resources
from given.sound import Sounds
resources = load_resources()
"""


def test_the_core_game_s_jump_is_heard(game_at, tmp_path):
    heard = tmp_path / "heard.raw"
    code = f"""{SOUNDS}
Sounds(resources).play("jump")
for _ in range(500):
    if len(set(open({str(heard)!r}, "rb").read())) < 20:
        time.sleep(0.02)
"""
    python(game_at(8), code, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard))
    assert len(set(heard.read_bytes())) >= 20


@pytest.mark.parametrize("env", [{}, {"JUMPSTART_SILENT": "1"}, {"SDL_AUDIODRIVER": "none"}])
def test_a_missing_or_damaged_sound_is_mentioned_once(game_at, env):
    folder = game_at(8)
    jump = (folder / "resources/toolkit/jump.wav").read_bytes()
    write_files(folder / "resources", {"cut.wav": jump[:20], "page.mp3": "<p>", "ok.WAV": jump})
    code = f"""{SOUNDS}
for name in ["jmup", "cut", "page", "ok", "jump.wav", "player.png"] * 2:
    Sounds(resources).play(name)
    Sounds(resources).music(name)
"""
    ran = python(folder, code, **env)
    problems = re.findall(r'called "(.*)"|([\w.]+) is damaged', ran.stderr)
    assert ["".join(each) for each in problems] == ["jmup", "cut.wav", "page.mp3", "player.png"]
    assert "The sounds are: bounce, cut, hurt, jump, " in ran.stderr
    assert ran.returncode == 0


@pytest.mark.parametrize("own", ["jump.wav", "audio/jump.wav", "wavs/jump.wav", "jump.ogg"])
def test_a_file_of_the_learner_s_replaces_the_toolkit_s(game_at, own):
    folder = game_at(8)
    write_files(folder / "resources", {own: "damaged, so that its name is said"})
    said = python(folder, f"{SOUNDS}Sounds(resources).play('jump')").stderr
    assert said.startswith(str(folder / "resources" / own))
