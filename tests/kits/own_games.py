"""Finished games with one natural improvement each, as edits of a game that a learner typed."""

import json
import shutil
from pathlib import Path

from kits import slips

DATA = Path(__file__).parents[1] / "data"


def read(name):
    games = json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))
    return {game["name"]: game for game in games}


GAMES = read("own_games")


def write_base(folder):
    """The finished game that every improvement starts from."""
    slips.write_typed(folder, 8)


def improve(folder, game):
    """Makes the improvement to the finished game that is in `folder`."""
    for edit in game["edits"]:
        text = (folder / edit["file"]).read_text(encoding="utf-8")
        assert edit["old"] in text, edit
        text = text.replace(edit["old"], edit["new"], 1)
        (folder / edit["file"]).write_text(text, encoding="utf-8")
    for name in game.get("folders", ()):
        (folder / name).mkdir()
    for name, source in game.get("copies", {}).items():
        shutil.copy(folder / source, folder / name)
    for name, text in game.get("files", {}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def write_own_game(folder, game):
    write_base(folder)
    improve(folder, game)
    return folder
