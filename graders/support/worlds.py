# ruff: noqa: F401
from typing import Any

from evidence.worlds import MEADOW
from jumpstart.grading import game
from jumpstart.grading.game import CAMERA, sketch
from jumpstart.rules.simulation import STANDARD, Physics
from jumpstart.rules.tilemap import TileMap


def world(tilemap: TileMap = MEADOW, physics: Physics = STANDARD) -> dict[str, Any]:
    return game.world(tilemap, physics)
