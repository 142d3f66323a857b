"""The keyboards of other countries, and gamepads that come and go."""

import os
import shutil
import subprocess
import sys

import pytest

from jumpstart.workspace import Workspace
from kits.learner import run, wait_until

# What each layout has on the keys in the places of Q, W, R, A, S and D.
LAYOUTS = {"us": "qwrasd", "fr": "azrqsd", "ru": "йцкфыв", "gr": ";ςρασδ"}
X11_PLACE_OF_A = "38"
SPRINT_LEFT = "1 0 0 0 0 0 0\n1 110 0 0 78 255 0\n1 1 1 1 1 1 1\n"

# Runs a program, and says so once a fox is running to the left.
LISTENER = """
import sys
sys.path[:0] = [".", sys.argv[1].rpartition("/")[0]]
from game import Game

def update(self, controller, real=Game.update):
    real(self, controller)
    if self.player.vel.x < -1:
        open("went-left", "wb").close()

Game.update = update
__import__(sys.argv[1].rpartition("/")[2].removesuffix(".py")).main()
"""


@pytest.fixture
def held(solved, sdl):
    """The names of what a controller with these keys makes of one key."""

    def press(letter, place, keys=solved.controller.KEYS):
        controller, Input = solved.controller.Controller(keys, None), solved.controller.Input
        event = sdl.SDL_Event(sdl.SDL_KEYDOWN)
        event.key.keysym.sym = ord(letter)
        event.key.keysym.scancode = sdl.SDL_GetScancodeFromName(place.encode())
        sdl.SDL_PushEvent(event)
        controller.handle_input()
        return "".join(each.name for each in Input if controller.has_input(each))

    return press


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_usual_keys_go_by_their_place(held, layout):
    did = [held(*key) for key in zip(LAYOUTS[layout], LAYOUTS["us"], strict=True)]
    assert did[1:] == ["JUMP", "RESTART", "LEFT", "", "RIGHT"]
    assert did[0] == ("LEFT" if layout == "fr" else "QUIT")  # it shows an A there


def test_a_key_that_the_learner_chose_goes_by_its_letter(held, solved, sdl):
    jump = solved.controller.Input.JUMP
    assert held("m", ";", {sdl.SDLK_m: jump}) == "JUMP"
    assert held("q", "a", {sdl.SDLK_q: jump}) == "JUMP"
    assert held("q", "a", {sdl.SDLK_a: jump}) == "JUMP"  # but W, A, S and D stay together
    assert held("ж", "j", {sdl.SDLK_j: jump}) == "JUMP"  # no key shows a J


def test_a_gamepad_keeps_its_player_when_another_is_unplugged(solved, sdl):
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    sdl.ext.init(controller=True)
    real = sum(map(sdl.SDL_IsGameController, range(sdl.SDL_NumJoysticks())))
    players = [solved.controller.Controller(gamepad=real + number) for number in (0, 1)]

    def plug_in():
        index = sdl.SDL_JoystickAttachVirtual(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        return index, sdl.SDL_JoystickOpen(index)

    def directions(stick, value):
        for _ in range(3):
            sdl.SDL_JoystickSetVirtualAxis(stick, 0, value)
            for each in players:
                each.handle_input()
            seen = [each.direction for each in players]
        return seen

    (first, _), (_, second) = plug_in(), plug_in()
    directions(second, 0)
    assert directions(second, 30000) == [0, 1]
    sdl.SDL_JoystickDetachVirtual(first)
    assert directions(second, -30000) == [0, -1]
    _, third = plug_in()
    directions(third, 0)
    assert directions(third, 30000) == [1, -1]
    for _ in range(2):
        sdl.SDL_JoystickDetachVirtual(first)


@pytest.fixture(params=["fr", "ru"])
def hold_left(request, display):
    """Runs Python in a real window, and holds the key in A's place until `done` is true."""
    if not (shutil.which("xdotool") and shutil.which("setxkbmap")):
        pytest.skip("needs xdotool and setxkbmap")
    env = {k: v for k, v in os.environ.items() if not k.startswith("SDL_")}
    env |= {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}

    def xdotool(*args):
        return subprocess.run(["xdotool", *args], env=env, capture_output=True, text=True).stdout

    def play(folder, arguments, done):
        def pressed():
            assert game.poll() is None, "The key ended the game."
            xdotool(
                "key", "Return", "keyup", X11_PLACE_OF_A, "keydown", X11_PLACE_OF_A, "sleep", "1"
            )
            return done()

        xdotool("key", "Shift_L")  # the first key makes the keyboard, with the default layout
        subprocess.run(["setxkbmap", request.param], env=env, check=True)
        with subprocess.Popen([sys.executable, *arguments], env=env, cwd=folder) as game:
            try:
                window = wait_until(lambda: xdotool("search", "--onlyvisible", "--class", "."))
                xdotool("windowfocus", "--sync", window.split()[0])
                return wait_until(pressed)
            finally:
                game.kill()  # the window goes with its display

    return play


@pytest.mark.slow
def test_real_keys_win_a_race(hold_left, game_at):
    folder = game_at(8)
    (folder / "left.map").write_text(SPRINT_LEFT, encoding="utf-8")
    with Workspace(folder).edit_state() as state:
        state.passed = ["8"]
    race = ["-m", "jumpstart", "race", "left.map", "--dir", ".", "--name", "x"]
    [saved] = hold_left(folder, race, lambda: list(folder.glob("runs/*.json")))
    assert run("verify", saved, "--map", folder / "left.map").code == 0


@pytest.mark.slow
@pytest.mark.parametrize("program", ["game.py", "quests/two-player/two_player.py"])
def test_real_keys_move_the_fox(hold_left, solved, tmp_path, program):
    folder = shutil.copytree(solved.folder, tmp_path / "game")
    assert hold_left(folder, ["-c", LISTENER, program], (folder / "went-left").exists)
