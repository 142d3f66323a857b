"""Real frames of the finished side quests, and the README's gallery of them."""

import sys
import tempfile
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))

from jumpstart.course.objectives import Objective, read_toml, separate_quests
from quest_player import QuestPlayer, level_of, read_route, write_everything

COLUMNS, GAP = 3, 6
THUMBNAIL = (296, 167)


def quest_frames() -> dict[Objective, Image.Image]:
    frames = {}
    with tempfile.TemporaryDirectory() as scratch:
        write_everything(Path(scratch))
        for quest in separate_quests():
            route, update = read_toml(quest.folder / "objective.toml")["picture"]
            player = QuestPlayer(Path(scratch), quest, *level_of(quest, route))
            player.play(read_route(quest, route), update)
            frames[quest] = player.picture()
    return frames


def gallery(frames: list[Image.Image]) -> Image.Image:
    width, height = (side + GAP for side in THUMBNAIL)
    sheet = Image.new(
        "RGB", (COLUMNS * width - GAP, -(-len(frames) // COLUMNS) * height - GAP), "white"
    )
    for number, frame in enumerate(frames):
        row, column = divmod(number, COLUMNS)
        sheet.paste(
            frame.resize(THUMBNAIL, Image.Resampling.LANCZOS), (column * width, row * height)
        )
    return sheet
