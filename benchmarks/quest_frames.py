"""Each side quest's frame, against the core game's and on a level ten times the size.

python benchmarks/quest_frames.py
"""

import os
import sys
import tempfile
from collections.abc import Callable
from itertools import chain, repeat
from pathlib import Path
from unittest import mock

from measuring import Targets, side_by_side
from PIL import Image

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, separate_quests
from quest_player import ROUTES, QuestPlayer, read_route, write_everything

FRAMES = 400
TIMES = 10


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
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
