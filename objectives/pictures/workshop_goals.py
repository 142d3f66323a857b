"""The workshops' pictures: each is a real frame of the finished game with that workshop in it."""

from PIL import Image
from screenshots import screenshot

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, read_toml, workshops

TRAIL = paths.RESOURCES / "workshops" / "trail.map"


def workshop_frames() -> dict[Objective, Image.Image]:
    frames = {}
    for workshop in workshops():
        route = read_toml(workshop.folder / "objective.toml")["picture"]
        keys = [held for updates, held in route for _ in range(updates)]
        frames[workshop] = screenshot(8, keys, [workshop], TRAIL)
    return frames
