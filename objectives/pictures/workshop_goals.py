"""The workshops' pictures: each is a real frame of the finished game with that workshop in it."""

import json

from PIL import Image
from screenshots import screenshot

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, read_toml, workshops

TRAIL = paths.RESOURCES / "workshops" / "trail.map"
ROUTES = paths.ROOT / "tests" / "data" / "workshops" / "routes.json"
SHOWCASE_UPDATE = 277


def workshop_frames() -> dict[Objective, Image.Image]:
    frames = {}
    for workshop in workshops():
        route = read_toml(workshop.folder / "objective.toml")["picture"]
        frames[workshop] = screenshot(8, _keys(route), [workshop], TRAIL)
    return frames


def showcase() -> Image.Image:
    """For the README: the fox has just landed, among the things that the workshops add."""
    in_play = [each for each in workshops() if each.name != "levels"]
    route = json.loads(ROUTES.read_bytes())[TRAIL.name]
    return screenshot(8, _keys(route)[:SHOWCASE_UPDATE], in_play, TRAIL)


def _keys(route: list[tuple[int, str]]) -> list[str]:
    return [held for updates, held in route for _ in range(updates)]
