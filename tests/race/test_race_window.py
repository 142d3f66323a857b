"""The race command, with the learner's game in its own process."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import ImageGrab

from jumpstart.race.runs import read_run
from jumpstart.race.verification import ghost_of, verify
from jumpstart.race.window.canvas import ICE
from jumpstart.workspace import Workspace
from kits.learner import append, contents, run, wait_until
from kits.race import SPRINT, honest, track_in

# Appended to timestep.py, which is imported first. It presses keys as the game's frames go by.
ROBOT = """
import ctypes, pathlib, sdl2, sys
from given.controller import Controller as Real

def press(key, kind=sdl2.SDL_KEYDOWN):
    event = sdl2.SDL_Event(kind)
    event.key.keysym.sym = key
    sdl2.SDL_PushEvent(ctypes.byref(event))

def robot(handle_input=Real.handle_input, script=iter({script})):
    def pressing(self):
        if key := next(script, None):
            press(key)
        elif key is None and list(pathlib.Path("runs").glob("*.json")):
            press(0, sdl2.SDL_QUIT)
        handle_input(self)
    Real.handle_input = pressing

if "jumpstart.race" in sys.modules:  # and not in the test run before the window opens
    robot()
"""


@pytest.fixture
def game(game_at, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    folder = game_at(8)
    track_in(folder / "maps")
    with Workspace(folder).edit_state() as state:
        state.passed = ["8"]
    return folder


def race(game, *options, script=b"d"):
    append(game / "timestep.py", ROBOT.format(script=list(script)))
    before = contents(game)
    ran = run("race", "--dir", game, "--name", "speedy", *options)
    assert before.items() <= contents(game).items()
    return ran, [read_run(path) for path in (game / "runs").glob("*.json")]


def edit(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert old in source
    path.write_text(source.replace(old, new), encoding="utf-8")


def test_the_chooser_starts_a_ranked_race_at_any_update_rate(game):
    edit(game / "timestep.py", "SECOND = 50", "SECOND = 5")
    (game / "resources" / "default.map").unlink()
    # Up wraps round to the learner's own map; G watches nothing there, and Enter races.
    ran, (saved,) = race(game, script=[*b"w\0g\0\r\0d"])
    assert (ran.code, saved.ticks, saved.extras) == (0, honest().ticks, {})
    assert (game / ".jumpstart" / "nickname.txt").read_text(encoding="utf-8") == "speedy\n"


def test_a_race_has_its_map_s_things_and_keeps_them_with_the_run(game):
    (game / "maps/sprint.things").write_bytes(b"C 5 1")
    (game / "resources/default.things").write_bytes(b"C 9 9")
    finding = "print(__import__('given.things').things.find_things(resources, 'default.map', 'C'))"
    edit(game / "game.py", "self.scenery = ", f"{finding}; self.scenery = ")
    ran, _ = race(game, "sprint")
    assert set(ran.out.split("\n")) >= {"[Point2d(x=352.0, y=96.0)]"}
    assert "608" not in ran.out
    assert len(list(game.glob("runs/maps/*/sprint.things"))) == 1


GAMEPAD = """
import pathlib, sdl2, sys
from given.controller import Controller as Real

def robot(handle_input=Real.handle_input):
    def thumbs():
        number = sdl2.SDL_JoystickAttachVirtual(sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        pad = sdl2.SDL_JoystickOpen(number)
        for name in "A", "DPAD_UP", "A", "DPAD_RIGHT":
            button = getattr(sdl2, f"SDL_CONTROLLER_BUTTON_{name}")
            for down in 0, 1, name == "DPAD_RIGHT":
                sdl2.SDL_JoystickSetVirtualButton(pad, button, down)
                yield from range(3)
        while not list(pathlib.Path("runs").glob("*.json")):
            yield
        raise SystemExit

    def pressing(self, script=thumbs()):
        handle_input(self)
        next(script)
    Real.handle_input = pressing

if "jumpstart.race" in sys.modules:
    robot()
"""


def test_a_gamepad_alone_takes_a_nickname_chooses_a_map_and_races(game, monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    (game / "resources" / "default.map").unlink()
    append(game / "timestep.py", GAMEPAD)
    assert run("race", "--dir", game).code == 0
    (saved,) = map(read_run, game.glob("runs/*.json"))
    nickname = (game / ".jumpstart" / "nickname.txt").read_text(encoding="utf-8")
    assert (saved.map_name, saved.player) == ("sprint", nickname.strip())


def test_own_physics_are_kept_but_not_ranked(game):
    append(game / "physics.py", "MAX_SPEED = 6.0\n")
    _, (saved,) = race(game, "sprint")
    assert verify(saved, SPRINT).standing == "custom"
    assert saved.extras["physics"]["MAX_SPEED"] == 6
    assert ghost_of(saved, SPRINT).ticks == saved.ticks > honest().ticks


def test_standard_rules_override_changed_code(game):
    append(game / "physics.py", "def update_player(player, *_):\n    player.pos.x -= 3\n")
    _, (saved,) = race(game, "sprint", "--standard")
    assert verify(saved, SPRINT).valid


def test_a_sleep_in_the_update_is_not_ranked(game):
    edit(game / "game.py", "self.scenery.update()", "__import__('time').sleep(0.05)")
    _, (saved,) = race(game, "sprint", "--as-is")
    assert "slow motion" in verify(saved, SPRINT).reason
    assert saved.is_custom


def test_a_crash_on_the_finish_line_is_explained_and_loses_nothing(game):
    crash = "def move_camera(camera, focus, *_):\n    1 / (focus.x < 512)\n"
    append(game / "camera.py", crash)
    ran, (saved,) = race(game, "sprint", "--as-is")
    assert (ran.code, verify(saved, SPRINT).valid) == (1, True)
    assert "camera.py, line" in ran.out
    assert "ZeroDivisionError" in ran.out
    assert "Traceback" not in ran.out


def test_a_replay_saves_nothing(game, tmp_path):
    (tmp_path / "run.json").write_text(honest().to_text(), encoding="utf-8")
    ran, saved = race(game, "--replay", "run.json", script=[*b"d", *bytes(25), *b"\x1b"])
    assert (ran.code, ran.out, saved) == (0, "", [])


def test_a_ghost_from_another_map_is_refused(game, tmp_path):
    (tmp_path / "run.json").write_text(honest().to_text(), encoding="utf-8")
    ran = run("race", "--dir", game, "--ghost", "best", "run.json", "meadow")
    assert ran.code == 2
    assert "another map" in ran.err


def test_an_unfinished_game_is_told_what_is_missing(game_at, grader):
    ran = run("race", "--dir", game_at(7), grader=grader)
    assert ran.code == 1
    assert "8. stopwatch.py" in ran.out
    assert "camera.py" not in ran.out


@pytest.mark.skipif(not shutil.which("xdotool"), reason="needs xdotool")
def test_real_keys_save_a_valid_run_whose_ghost_joins_the_next_race(game, display):
    env = {k: v for k, v in os.environ.items() if not k.startswith("SDL_")} | {"DISPLAY": display}

    def xdotool(*args):
        return subprocess.run(["xdotool", *args], env=env, capture_output=True, text=True).stdout

    def shows_own_ghost():
        around_the_start = ImageGrab.grab((640, 300, 1000, 720), xdisplay=display)
        return ICE in dict(map(reversed, around_the_start.getcolors(1 << 24)))

    command = [sys.executable, "-m", "jumpstart", "race", "sprint", "--dir", game, "--name", "x"]
    with subprocess.Popen(command, env=env) as process:
        try:
            window = wait_until(lambda: xdotool("search", "--onlyvisible", "--class", "."))
            xdotool("windowfocus", "--sync", window.split()[0])
            assert not shows_own_ghost()
            xdotool("keydown", "d")
            (saved,) = wait_until(lambda: list(game.glob("runs/*.json")))
            xdotool("keyup", "d", "key", "r")
            wait_until(shows_own_ghost)
            wait_until(lambda: xdotool("key", "Escape") or process.poll() is not None)
        finally:
            process.kill()  # the window goes with its display
    assert process.returncode == 0
    assert run("verify", saved).out == "Valid: 00:00.64 on sprint by x.\n"
