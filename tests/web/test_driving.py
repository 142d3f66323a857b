"""The page's Python without a browser: driving a game where there is no JSPI, and its endings."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from jumpstart.course.objectives import side_quests
from jumpstart.course.stages import write_quest
from kits import improvements as edits
from kits import own_games

NO_BROWSER = Path(__file__).parents[1] / "data" / "browser" / "no_browser.py"
QUESTS = {quest.name: quest for quest in side_quests()}
USUAL = ["LEFT", "RIGHT", "JUMP", "RESTART"]


def drive(folder, entry="game.py"):
    command = [sys.executable, NO_BROWSER, folder, entry]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def drive_own(tmp_path, game):
    return drive(own_games.write_own_game(tmp_path / "game", game))


def test_the_game_keeps_its_own_rate_and_sky(game_at):
    folder = game_at(8)
    for file, old, new in ("timestep.py", "= 50", "= 100"), ("game.py", "r=110", "r=7"):
        edit = {"file": file, "old": old, "new": new}
        own_games.improve(folder, {"edits": [edit]})
    seen = drive(folder)
    assert (seen["updates"], seen["drawn"], seen["notices"]) == ([100], [7, 132, 174], [])


@pytest.mark.parametrize(
    ("name", "buttons"),
    [
        ("two-player", [["RESTART", "LEFT", "RIGHT", "JUMP"], ["LEFT", "RIGHT", "JUMP"]]),
        ("saws", [[*USUAL, "SPRINT", "PAUSE", "NEXT"]]),
        (
            "invaders",
            [["LEFT", "RIGHT", "FIRE", "UP", "RESTART", "BACK", "DOWN", "CHOOSE", "PAUSE"]],
        ),
        ("catch", [USUAL]),
        ("levels", [USUAL]),
    ],
)
def test_quests_are_driven_and_get_their_own_buttons(game_at, name, buttons):
    folder, quest = game_at(8), QUESTS[name]
    write_quest(folder, quest, solved=True)
    seen = drive(folder, "game.py" if quest.grows_game else quest.module)
    assert (seen["kind"], seen["frames"], seen["buttons"]) == ("ended", 51, buttons), seen
    assert any(seen["drawn"])


@pytest.mark.parametrize("name", ["events-in-main", "countdown-by-sleeping", "started-by-main"])
def test_what_only_main_does_is_left_out_with_a_word(tmp_path, name):
    seen = drive_own(tmp_path, edits.OPENINGS[name])
    assert seen["updates"] == [50]
    assert "leaves out a part" in seen["notices"][0]


def test_a_key_that_is_read_directly_gets_a_button(tmp_path):
    assert drive_own(tmp_path, edits.OPENINGS["key-by-state"])["buttons"] == [[*USUAL, "S"]]


def test_a_game_that_cannot_be_driven_says_so(tmp_path):
    seen = drive_own(tmp_path, edits.OPENINGS["title-as-the-game-is-made"])
    assert seen["kind"] == "unplayable" and "Chrome" in seen["message"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("renderer.draw_line([0, 0, 9, 9])", "Renderer.draw_line is not in the part of PySDL2"),
        ("sdl2.SDL_ShowCursor(0)", "sdl2.SDL_ShowCursor is not in the part of PySDL2"),
        ("import sdl2.sdlgfx as gfx", "sdl2.sdlgfx is not in the part of PySDL2"),
        ("renderer.scale = (2, 2)", "scale"),
        ("renderer.blendmode = 2", "cannot carry the blend mode 2"),
        ("sdl2.ext.load_img('a.png', as_argb=False)", "as_argb"),
        ("resources.get_path('fox.png')", "There is no fox.png in resources."),
    ],
)
def test_what_is_not_carried_stops_at_the_learners_line(tmp_path, line, words):
    seen = drive_own(tmp_path, {"edits": [edits.below(edits.LOADED, line)]})
    lines = (tmp_path / "game" / "game.py").read_text(encoding="utf-8").splitlines()
    assert (seen["kind"], seen["code"]) == ("crashed", line)
    assert line in lines[int(seen["place"].removeprefix("game.py, line ")) - 1]
    assert words in seen["message"]
