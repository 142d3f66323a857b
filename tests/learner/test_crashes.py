"""play and doctor say what check says."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.learner import doctor
from kits.learner import run, sound_sdl, wait_until

UPDATE, INIT = "self.scenery.update()", "self.scenery = Scenery(resources)"
ON_JUMP = Edit("physics.py", "vy = -JUMP_SPEED", "vy = -JUMP_SPED")
STRAYS = {
    name: Edit(name, None, "LUCKY = 7\n")
    for name in ("random.py", "enum.py", "sdl2.py", "sdl2/__init__.py")
}
MISNAMED = {
    "picture in another case": Edit("player.py", '"player.png"', '"Player.png"'),
    "missing map": Edit("tilemap.py", '"default.map"', '"def.map"'),
    "missing path": Edit("game.py", INIT, f'{INIT}; open("story.txt")'),
    "missing module": Edit("camera.py", "EASING = ", "import smoothing\nEASING = "),
    "syntax in a module": Edit("camera.py", "EASING = ", "EASING = ("),
}
CRASHES = {
    "syntax in the script": Edit("game.py", "def main() -> None:", "def main() -> None"),
    "at import": Edit("physics.py", "GRAVITY = 0.75", "GRAVITY = gravity"),
    "on the first frame": Edit("game.py", "self.scenery.render(", "self.scenery.rendr("),
    "inside a given": Edit(
        "game.py", "scenery.render(renderer, self.camera)", "scenery.render(renderer, (0, 0))"
    ),
    "of Python itself": Edit("game.py", UPDATE, "__import__('faulthandler')._sigsegv()"),
}


@pytest.fixture(autouse=True)
def headless(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")


@pytest.fixture
def spoil(game_at, grader):
    """A finished game with an edit, and the first failure that a check finds in it."""

    def make(edit):
        folder = game_at(8)
        apply_edits(folder, [edit])
        checks = (check for each in grader.grade(folder).objectives for check in each.checks)
        return folder, next(check for check in checks if check.status == "failed")

    return make


def says(output, problem):
    return " ".join(f"{problem.place} {problem.message}".split()) in " ".join(output.split())


@pytest.mark.slow
@pytest.mark.parametrize("name", STRAYS | MISNAMED)
def test_doctor_says_what_check_says(name, spoil, monkeypatch):
    monkeypatch.setattr(doctor, "_run_trial", sound_sdl())
    folder, problem = spoil((STRAYS | MISNAMED)[name])
    ran = run("doctor", "--dir", folder)
    assert ran.code == 2
    assert says(ran.out, problem)


@pytest.mark.slow
@pytest.mark.parametrize("stage", range(9))
def test_doctor_approves_every_stage(stage, game_at, monkeypatch):
    monkeypatch.setattr(doctor, "_run_trial", sound_sdl())
    assert run("doctor", "--dir", game_at(stage)).code == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CRASHES, *MISNAMED, "random.py", "sdl2.py"])
def test_play_says_what_check_says(name, spoil):
    folder, problem = spoil((STRAYS | MISNAMED | CRASHES)[name])
    ran = run("play", "--dir", folder)
    assert ran.code
    assert says(ran.out, problem)
    assert "following.py" not in ran.out


@pytest.mark.parametrize("ending", ["", "raise SystemExit(1)", "import given; given.todo('it')"])
def test_play_adds_nothing_to_a_game_that_ends_itself(ending, game_at):
    folder = game_at(8)
    apply_edits(folder, [Edit("game.py", None, ending)])
    assert "The game stopped" not in run("play", "--dir", folder).out


def test_a_harmless_stray_does_not_spoil_the_explanation(game_at):
    folder = game_at(8)
    apply_edits(folder, [Edit("json.py", None, "1 / 0"), CRASHES["at import"]])
    assert re.search(r"The game stopped: physics.py:\d+", run("play", "--dir", folder).out)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("xdotool"), reason="needs xdotool")
@pytest.mark.parametrize("name", ["at import", "on the first frame", "after a key press"])
def test_a_crash_in_a_real_window(name, spoil, display):
    folder, problem = spoil({**CRASHES, "after a key press": ON_JUMP}[name])
    env = {k: v for k, v in os.environ.items() if not k.startswith("SDL_")} | {"DISPLAY": display}

    def jump():
        for words in "search --onlyvisible --class . windowfocus", "key --delay 200 space":
            subprocess.run(["xdotool", *words.split()], env=env, capture_output=True)
        return play.poll() is not None

    command = [sys.executable, "-m", "jumpstart", "play", "--dir", folder]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as play:
        try:
            wait_until(jump)
        finally:
            play.kill()
        assert says(play.stdout.read(), problem)
