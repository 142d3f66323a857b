"""Draws the lessons' pictures and the README's. Run `python objectives/pictures/draw.py`.

Run it again after changing the art, the first map or the look of any stage.
"""

import runpy
from pathlib import Path

from diagrams import dead_zone, flat_list, ground, sheet, world
from PIL import Image
from screenshots import goal_keys, screenshot, showcase_keys
from side_quests import gallery, quest_frames
from window_frame import framed
from workshop_goals import workshop_frames

from jumpstart.course import paths
from jumpstart.course.objectives import core_objectives, find_objective

GOAL_WIDTH = 640
README_WIDTH = 900
README_PICTURE = paths.ROOT / "docs" / "images" / "game.png"

DIAGRAMS = [
    ("player", "sheet.png", sheet.draw),
    ("player", "world.png", world.draw),
    ("tilemap", "flat_list.png", flat_list.draw),
    ("physics", "ground_test.png", ground.draw),
    ("camera", "dead_zone.png", dead_zone.draw),
]


def save(picture: Image.Image, path: Path) -> None:
    """Save with a palette, which keeps the file small."""
    small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
    small.save(path, optimize=True)


def main() -> None:
    objectives = core_objectives()
    for objective in objectives:
        frame = screenshot(objective.number, goal_keys(objective.number))
        save(framed(frame, GOAL_WIDTH), objective.picture)
    for name, file_name, draw in DIAGRAMS:
        save(draw(), find_objective(name).folder / file_name)
    frame = screenshot(len(objectives), showcase_keys())
    README_PICTURE.parent.mkdir(parents=True, exist_ok=True)
    # In full colour, because a palette leaves bands in the mountains' haze.
    framed(frame, README_WIDTH).save(README_PICTURE, optimize=True)

    frames = quest_frames()
    for quest, frame in (frames | workshop_frames()).items():
        save(framed(frame, GOAL_WIDTH), quest.picture)
    gallery([*frames.values()]).save(README_PICTURE.with_name("quests.png"), optimize=True)
    for diagrams in sorted(Path(__file__).parent.glob("quest_*.py")):
        runpy.run_path(str(diagrams), run_name="__main__")


if __name__ == "__main__":
    main()
