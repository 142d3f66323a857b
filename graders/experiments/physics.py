"""Objective 6."""

from typing import Any

from given.basic2d import Point2d, Vector2d
from given.resources import load_resources
from given.tiles import OPEN_TILES, TILE_SIZE
from jumpstart.probe.lab import Lab

from .common import Hands, on_plain_ground, prepare, snapshot


def velocities(lab: Lab, constants: dict[str, float], trials: list[dict[str, Any]]) -> list[Any]:
    """For each trial, the velocity after every update, each fed back in for the next."""
    lab.pin("physics", **constants)
    next_velocity = lab.load("physics").next_velocity
    series = []
    for trial in trials:
        vel, seen = Vector2d(*trial["vel"]), []
        for _ in range(trial["updates"]):
            vel = next_velocity(vel, trial["direction"], trial["jump"], trial["grounded"])
            if not isinstance(vel, Vector2d | Point2d) or not all(map(_is_number, vel)):
                seen.append(vel)
                break
            seen.append(Vector2d(*vel))
        series.append(seen)
    return series


def standing(lab: Lab, world: dict[str, Any], boxes: list[list[list[float]]]) -> list[Any]:
    tilemap = _ground(lab, world)
    on_ground = lab.load("physics").on_ground
    return [on_ground(tilemap, Point2d(*centre), tuple(size)) for centre, size in boxes]


def moving(
    lab: Lab, world: dict[str, Any], body: list[float], keys: list[str], seconds: float = 0
) -> list[dict[str, Any]]:
    """`seconds` go by before each update, for code that looks at the time."""
    tilemap = _ground(lab, on_plain_ground(lab, world))
    update_player = lab.load("physics").update_player
    player = lab.load("player").Player(load_resources())
    player.pos, player.vel = Point2d(*body[:2]), Vector2d(*body[2:])
    hands = Hands(lab)
    states = []
    for held in keys:
        lab.clock.sleep(seconds)
        update_player(player, hands.hold(held), tilemap)
        states.append({"pos": snapshot(player.pos), "vel": snapshot(player.vel)})
        if not all(isinstance(each, Point2d | Vector2d) for each in (player.pos, player.vel)):
            break
    return states


def _ground(lab: Lab, world: dict[str, Any]) -> Any:
    """The learner's Tilemap, with any extras of theirs, but with look-ups that are sure to work."""
    prepare(lab, world)
    rows = [[int(word) for word in line.split()] for line in world["map"].splitlines()]

    def nearest(items: list[Any], coordinate: float) -> Any:
        index = int(coordinate // TILE_SIZE)
        return items[0 if index < 0 else index if index < len(items) else -1]

    class Tilemap(_base(lab.load("tilemap").Tilemap)):  # type: ignore[misc]
        def get_tile(self, pos: Point2d) -> Any:
            return nearest(nearest(rows, pos.y), pos.x)

        def is_solid(self, pos: Point2d) -> bool:
            return self.get_tile(pos) not in OPEN_TILES

    tilemap = Tilemap(load_resources())
    tilemap.size = (len(rows[0]) * TILE_SIZE, len(rows) * TILE_SIZE)
    return tilemap


class _Bare:
    def __init__(self, resources: object) -> None:
        pass


def _base(tilemap: Any) -> Any:
    return tilemap if isinstance(tilemap, type) else _Bare


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)
