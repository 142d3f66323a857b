"""Objective 4."""

from functools import partial
from typing import Any

from given.basic2d import Point2d, Vector2d
from given.resources import load_resources
from jumpstart.probe.lab import Lab

from .files import watch_files


def drawing(lab: Lab, parts: list[Any] | None, views: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A frame for each view. With `parts`, they replace the learner's own table."""
    watch_files(lab)
    if parts:
        lab.pin("player", PARTS=[(tuple(a), tuple(b), flip) for a, b, flip in parts])
    player = lab.load("player").Player(load_resources())
    renderer = lab.canvas(views[0]["size"])
    frames = []
    for view in views:
        player.pos, camera = Point2d(*view["pos"]), Point2d(*view["camera"])
        frame = lab.frame(renderer, partial(player.render, renderer, camera))
        frames.append(frame | {"pos": [*player.pos], "camera": [*camera]})
    return frames


def restarting(lab: Lab, spawn: list[float]) -> dict[str, Any]:
    watch_files(lab)
    player = lab.load("player").Player(load_resources())
    player.vel = Vector2d(3, -7)
    point = Point2d(*spawn)
    player.restart(point)
    return {"pos": player.pos, "vel": player.vel, "shares_spawn": player.pos is point}


def placing(lab: Lab, views: list[dict[str, Any]]) -> list[list[list[float]]]:
    """For each view, only the corner at which each copy is drawn."""
    watch_files(lab)
    player = lab.load("player").Player(load_resources())
    renderer = lab.canvas(views[0]["size"])
    corners = []
    for view in views:
        player.pos = Point2d(*view["pos"])
        frame = lab.frame(
            renderer, partial(player.render, renderer, Point2d(*view["camera"])), False
        )
        corners.append([call[3][:2] for call in frame["calls"] if call[0] == "copy" and call[3]])
    return corners
