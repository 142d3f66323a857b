"""Games go through `export` and are then played in Chromium, from disk and offline.

A few are played every time. For them all, set JUMPSTART_EVERY_GAME=1.
"""

import os
import re

import pytest

from kits import exporting
from kits.browser import playing

pytestmark = pytest.mark.slow

GAMES = exporting.EVERY_GAME if os.environ.get("JUMPSTART_EVERY_GAME") else ["all-workshops"]
HEROES = {
    "saws": "the('Hero').pos.x",
    "snow": "the('Penguin').pos.x",
    "gravity": "the('Astronaut').pos.x",
    "invaders": "the('Arcade').battle.ship.x",
    "catch": "the('Catch').basket.x",
}


def get_past_any_opening(game):
    game.step(3)
    for key in "Enter", "Space":
        game.hold([key], 3)
        game.hold([], 3)
    game.page.mouse.click(640, 530)
    game.step(3)


@pytest.mark.parametrize("name", GAMES)
def test_it_plays_or_is_refused_with_the_line(browser, tmp_path, name):
    folder, page = tmp_path / "my-game", tmp_path / "page.html"
    ran = exporting.export(folder, *exporting.write(folder, name), "--out", page)
    lines = enumerate((folder / "game.py").read_text(encoding="utf-8").split("\n"), 1)
    if threads := [n for n, text in lines if re.search(r"threading\.(Thread|Timer)\(", text)]:
        assert (ran.code, page.exists()) == (2, False)
        assert re.findall(r"^game\.py:(\d+): ", ran.err, re.MULTILINE) == list(map(str, threads))
        return
    assert (ran.code, ran.err) == (0, "")

    with playing(browser, page) as game:
        game.stride = 3
        get_past_any_opening(game)
        across = HEROES.get(name, "the('Player').pos.x")
        before = game.python(across)
        game.stride = 10
        for _ in range(6):  # a game may begin with a banner
            game.hold(["ArrowRight", "d"], 30)
            if game.python(across) > before:
                break
        assert (game.state, game.ending) == ("playing", "")
        assert game.python(across) > before
        assert len(game.frame().getcolors(2**24)) > 3
