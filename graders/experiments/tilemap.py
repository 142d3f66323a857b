"""Objective 5."""

from typing import Any

from given.basic2d import Point2d
from given.resources import load_resources
from jumpstart.probe.lab import Lab

from .common import leave_tiles_blank, use_map


def reading(lab: Lab, texts: list[str]) -> list[Any]:
    load_tile_map = lab.load("tilemap").load_tile_map
    return [load_tile_map(lab.write(f"{n}.map", text)) for n, text in enumerate(texts)]


def looking_up(lab: Lab, cases: list[tuple[str, list[list[float]]]]) -> list[dict[str, Any]]:
    """For each map, the tile at each of some places. "outside" stands for an IndexError."""
    answers = []
    for text, places in cases:
        use_map(lab, text)
        tilemap = lab.load("tilemap").Tilemap(load_resources())
        tiles = [_tile(tilemap, Point2d(*place)) for place in places]
        sound = "outside" not in tiles
        solid = [bool(tilemap.is_solid(Point2d(*place))) for place in places if sound]
        answers.append({"tiles": tiles, "solid": solid, "spawn": tilemap.spawn})
    return answers


def drawing(lab: Lab, text: str, view: dict[str, Any], pixels: bool) -> dict[str, Any]:
    use_map(lab, text)
    if not pixels:
        leave_tiles_blank(lab)
    tilemap = lab.load("tilemap").Tilemap(load_resources())
    renderer = lab.canvas(view["size"])

    def draw() -> None:
        try:
            tilemap.render(renderer, Point2d(*view["camera"]))
        except IndexError:
            lab.screen.note("outside")

    return lab.frame(renderer, draw, pixels)


def _tile(tilemap: Any, place: Point2d) -> Any:
    try:
        return tilemap.get_tile(place)
    except IndexError:
        return "outside"
