"""Each side quest's frame, against the core game's and on a level ten times the size.

Then the game with every workshop in it, against the core game on the same map.

python benchmarks/quest_frames.py
"""

import importlib
import json
import os
import sys
import tempfile
from collections.abc import Callable
from itertools import chain, repeat
from pathlib import Path
from typing import Any
from unittest import mock

from measuring import Targets, side_by_side
from PIL import Image

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, Objective, separate_quests, workshops
from jumpstart.course.stages import write_quest
from quest_player import ROUTES, QuestPlayer, read_route, write_everything

FRAMES = 400
TIMES = 10
KEY_NAMES = {"L": "Left", "R": "Right", "J": "Space"}


def widen_rows(source: Path, target: Path) -> None:
    """For a core map or a snow level: each row ten times over."""
    lines = source.read_text(encoding="utf-8").splitlines()
    gap = " " * (source.suffix == ".map")
    rows = (gap.join([line] * TIMES) for line in lines if line and line[0] != ";")
    target.write_text("\n".join(rows), encoding="utf-8")


def widen_saws(source: Path, target: Path) -> None:
    look, width, height, x, y, *rest = source.read_text(encoding="utf-8").splitlines()
    rows, saws = rest[: int(height)], rest[int(height) + 1 :]
    lines = [look, int(width) * TIMES, height, x, y, *(row * TIMES for row in rows)]
    lines.append(len(saws) // 9 * TIMES)
    for shift in range(0, int(width) * TIMES, int(width)):
        lines += [float(line) + shift if n % 9 == 2 else line for n, line in enumerate(saws)]
    target.write_text("\n".join(map(str, lines)), encoding="utf-8")


def widen_picture(source: Path, target: Path) -> None:
    """Nine more copies of the ground, without the objects."""
    with Image.open(source) as opened:
        level = opened.convert("RGB")
    ground = level.convert("L").point([0] + [255] * 255)
    wide = Image.new("RGB", (level.width * TIMES, level.height))
    for copy in range(TIMES):
        wide.paste(ground if copy else level, (copy * level.width, 0))
    wide.save(target)


WIDEN = {"saws": widen_saws, "gravity": widen_picture}


def frames(folder: Path, quest: Objective, level: Path | None) -> Callable[[], None]:
    """One update and one picture at each call, along the quest's first recorded route."""
    with mock.patch.dict(os.environ, {} if quest.levels else {"JUMPSTART_MAP": str(level)}):
        player = QuestPlayer(folder, quest, *filter(None, [level]))
    route = read_route(quest, min((ROUTES / quest.name).iterdir()).stem)
    keys = chain(*(repeat(held, updates) for updates, held in route), repeat(()))

    def frame() -> None:
        player.hold(next(keys))
        player.draw()

    return frame


def core_frames(folder: Path) -> Callable[[], None]:
    """The finished game by itself, in a quest's harness."""
    player = QuestPlayer(folder, separate_quests()[0])
    game = sys.modules["game"].Game(sys.modules["given.resources"].load_resources())
    game.sky, player.game = player.game.sky, game

    def frame() -> None:
        player.hold(["Right", "Space"])
        player.draw()

    return frame


def grown_and_core_frames(folder: Path) -> list[Callable[[], None]]:
    """The game with every workshop, and without any, along one route through the first level."""
    core = QuestPlayer(folder, separate_quests()[0])
    grown = QuestPlayer(folder, separate_quests()[0])
    for workshop in workshops():
        write_quest(folder, workshop, solved=True)
    (folder / GAME).rename(folder / "grown.py")
    with mock.patch.object(sys, "path", [str(folder), *sys.path]):
        importlib.invalidate_caches()
        module = importlib.import_module("grown")
    resources = module.load_resources()
    level = sys.modules["given.levels"].with_map(resources, "trail.map")
    games = module.Adventure(module.Game, resources), sys.modules["game"].Game(level)
    games[0].showing = "level"
    route = json.loads((ROUTES.parent / "workshops" / "routes.json").read_bytes())["trail.map"]

    def playing(player: QuestPlayer, game: Any) -> Callable[[], None]:
        game.sky, player.game = player.game.sky, game
        keys = chain(*(repeat(held, updates) for updates, held in route), repeat(""))

        def frame() -> None:
            player.hold(KEY_NAMES[letter] for letter in next(keys))
            player.draw()

        return frame

    return [playing(grown, games[0]), playing(core, games[1])]


def report_workshops(folder: Path, targets: Targets) -> None:
    grown, core = side_by_side(FRAMES, *grown_and_core_frames(folder))
    detail = f"{grown * 1000:.1f} ms against {core * 1000:.1f} ms"
    targets.report("all workshops: a frame / the core game's", grown / core, 1.5, detail)


def main(folder: Path) -> bool:
    write_everything(folder)
    targets = Targets()
    for quest in separate_quests():
        own = sorted((paths.RESOURCES / "quests" / quest.name).glob("level1.*"))
        levels: list[Path | None] = [None]
        if own or quest.name == "two-player":
            small = own[0] if own else paths.RESOURCES / "default.map"
            large = folder / f"large-{quest.name}{small.suffix}"
            WIDEN.get(quest.name, widen_rows)(small, large)
            levels = [small, large]
        games = [frames(folder, quest, level) for level in levels]
        core, usual, *wide = side_by_side(FRAMES, core_frames(folder), *games)
        detail = f"{usual * 1000:.1f} ms against {core * 1000:.1f} ms"
        targets.report(f"{quest.name}: a frame / the core game's", usual / core, 3, detail)
        for each in wide:
            targets.report(f"{quest.name}: on a level ten times the size", each / usual, 1.1)
    report_workshops(folder, targets)
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
