"""The game in a real window, with real key presses."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import ImageGrab

from kits.learner import wait_until

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

GOLD = (255, 214, 92)


def test_the_finished_game_is_played_to_the_finish_and_quit(game_at, display, tmp_path):
    folder = game_at(8)
    sprint = "0 0 0 0 0 0 1\n0 255 78 0 0 110 1\n1 1 1 1 1 1 1\n"
    (folder / "resources" / "default.map").write_text(sprint, encoding="utf-8")
    env = {k: v for k, v in os.environ.items() if not k.startswith("SDL_")} | {"DISPLAY": display}

    def xdotool(*args):
        return subprocess.run(["xdotool", *args], env=env, capture_output=True, text=True).stdout

    def shows_a_time():
        return GOLD in dict(map(reversed, ImageGrab.grab(xdisplay=display).getcolors(1 << 24)))

    game = subprocess.Popen([sys.executable, folder / "game.py"], env=env, cwd=tmp_path)
    try:
        window = wait_until(lambda: xdotool("search", "--onlyvisible", "--pid", str(game.pid)))
        xdotool("windowfocus", "--sync", window.split()[0])
        assert not shows_a_time()
        xdotool("keydown", "d")
        wait_until(shows_a_time)
        xdotool("keyup", "d", "key", "Escape")
        assert game.wait(60) == 0
    finally:
        game.kill()
