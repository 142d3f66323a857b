"""The learner's Game, driven update by update."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import sdl2.ext

from given.basic2d import Point2d, Vector2d
from given.controller import Controller
from given.resources import load_resources
from given.scenery import Scenery
from jumpstart.probe.lab import Lab

from .common import Hands, kinds_of, leave_tiles_blank, on_plain_ground, prepare, snapshot
from .opening import game_in_play


def members(lab: Lab, world: dict[str, Any], every: bool = False) -> dict[str, Any]:
    """What kind of thing three members of a new Game are, or `every` one, and the player's pos."""
    game, _ = _new_game(lab, world)
    found = dict(getattr(game, "__dict__", {})) if every else {}
    found |= {name: getattr(game, name, None) for name in ("player", "tilemap", "stopwatch")}
    return {
        "kinds": {name: kinds_of(member) for name, member in found.items()},
        "pos": getattr(found["player"], "pos", None),
    }


def frame(lab: Lab, world: dict[str, Any], view: dict[str, Any], pixels: bool) -> dict[str, Any]:
    """One frame with the player and the camera put in place, and plain sky for scenery."""

    def plain_sky(scenery: Scenery, renderer: sdl2.ext.Renderer, camera: Point2d) -> None:
        lab.screen.note("scenery")
        renderer.fill((0, 0, *view["size"]), (110, 132, 174))

    if not pixels:
        leave_tiles_blank(lab)
    game, _ = _new_game(lab, world)
    game.player.pos, game.camera = Point2d(*view["pos"]), Point2d(*view["camera"])
    lab.patch(Scenery, "render", plain_sky)
    lab.patch(Scenery, "render_dial", lambda *_: lab.screen.note("dial"))
    renderer = lab.canvas(view["size"])
    return lab.frame(renderer, partial(game.render, renderer), pixels)


def play(
    lab: Lab, world: dict[str, Any], moves: list[dict[str, Any] | None], also: Sequence[str] = ()
) -> dict[str, Any]:
    """One update for each move: its `keys` are held, and the player is first put `at` a place.

    A move of None only looks. Each state `also` holds these members, such as "player.vel".
    """
    game, controller = _new_game(lab, on_plain_ground(lab, world))
    hands = Hands(lab, controller)
    with suppress(AttributeError):
        game.stopwatch.best = None  # the learner may keep a best time in a file
    states = []
    for move in moves:
        if move is not None:
            if "at" in move:
                game.player.pos, game.player.vel = Point2d(*move["at"]), Vector2d(0, 0)
            game.update(hands.hold(move.get("keys", "")))
        watch = getattr(game, "stopwatch", None)
        times = {name: getattr(watch, name, None) for name in ("running", "last", "best")}
        states.append({"pos": snapshot(game.player.pos), "camera": snapshot(game.camera), **times})
        states[-1] |= {name: _member(game, name) for name in also}
    return {"states": states, "view": lab.load("window").WINDOW_SIZE}


def _member(owner: Any, dotted: str) -> Any:
    """Its value, or None if there is no such member."""
    for name in dotted.split("."):
        owner = getattr(owner, name, None)
    return snapshot(owner)


def _new_game(lab: Lab, world: dict[str, Any]) -> tuple[Any, Controller | None]:
    """One with an opening comes from main(), and so does its controller."""
    prepare(lab, world)
    game, controller = game_in_play(lab) if lab.opening else (None, None)
    if game is not None:
        return game, controller

    def give_up_soon() -> None:
        """A Game that reads keys as it is made may be waiting for one."""
        lab.clock.limit = min(lab.clock.limit, lab.clock.now + 3)

    kind, lab.keyboard.on_poll = lab.load("game").Game, give_up_soon
    game = kind(load_resources())
    lab.keyboard.on_poll, lab.clock.limit = lambda: None, float("inf")
    return game, None
