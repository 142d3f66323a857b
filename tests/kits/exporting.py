"""What the tests of `export` share: small games to read, and the games to export."""

import textwrap
from types import SimpleNamespace

from jumpstart.course import paths
from jumpstart.course.objectives import find_quest, side_quests, workshops
from jumpstart.course.stages import write_game, write_quest
from jumpstart.files.folders import files_in, folders_in
from jumpstart.files.writing import write_files
from jumpstart.web.cargo import choose
from jumpstart.web.obstacles import obstacles_in
from jumpstart.web.program import Program
from jumpstart.web.uses import file_uses
from jumpstart.web.values import read_game
from kits import browser, improvements, own_games
from kits.learner import run

OWN_GAMES = {f"own-{name}": game for name, game in own_games.GAMES.items()}
OWN_GAMES |= {f"more-{name}": game for name, game in improvements.MORE.items()}
EVERY_GAME = ["finished", "all-workshops", *(it.name for it in side_quests()), *OWN_GAMES]


def read(folder, code, files=None, script="game.py"):
    """What is found in a game of this `code` without running it. It has the course's givens."""
    write_files(folder, {script: textwrap.dedent(code), **(files or {})})
    givens = {name: it for name, it in paths.supplied_files().items() if name.startswith("given/")}
    found = givens | files_in(folder)
    program = Program(found, script)
    values = read_game(program, found)
    uses = file_uses(program, values)
    return SimpleNamespace(
        obstacles=obstacles_in(found, program, values, uses),
        cargo=choose(found, folders_in(folder), program, values, uses),
    )


def write(folder, name):
    """One of EVERY_GAME. Returns what to put after `export`."""
    if name in OWN_GAMES:
        own_games.write_own_game(folder, OWN_GAMES[name])
        return []
    write_game(folder, 8)
    if name in ("finished", "all-workshops"):
        for each in workshops() * (name != "finished"):
            write_quest(folder, each, solved=True)
        return []
    write_quest(folder, find_quest(name), solved=True)
    return [name]


def export(folder, *args):
    return run("export", *args, "--dir", folder, "--runtime", browser.runtime())
