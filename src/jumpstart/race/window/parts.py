"""A game to race in when game.py is of no use: the learner's modules that draw, and no rules."""

import importlib
from collections.abc import Callable
from typing import Any

import sdl2.ext

from jumpstart.rules.simulation import TICK_RATE

_SKY = (110, 132, 174)


def _name(module: str, name: str) -> Any:
    return getattr(importlib.import_module(module), name)


class Game:
    def __init__(self, resources: Any) -> None:
        self._view = _name("window", "WINDOW_SIZE")
        self._follow = _name("camera", "move_camera")
        self._scenery = _name("given.scenery", "Scenery")(resources)
        self.tilemap = _name("tilemap", "Tilemap")(resources)
        self.player = _name("player", "Player")(resources)
        self.stopwatch = _name("stopwatch", "Stopwatch")()
        scoreboard = _name("given.scoreboard", "Scoreboard")
        self._scoreboard = scoreboard(resources, _name("stopwatch", "format_time"), TICK_RATE)
        self.camera = _name("given.view", "first_view")(self, self._view)
        self.move: Callable[[Any], object] = id
        """Puts the player where the race's own rules have it."""

    def update(self, controller: Any) -> None:
        self._scenery.update()
        self.move(self.player)
        self._follow(self.camera, self.player.pos, self._view, self.tilemap.size)

    def render(self, renderer: Any) -> None:
        for layer in self._scenery, self.tilemap, self.player:
            layer.render(renderer, self.camera)
        self._scoreboard.render(renderer, self.stopwatch)


def run(loop: Callable[[Any, Any], None]) -> None:
    """Open their window, and call `loop(renderer, controller)`."""
    window = _name("window", "open_window")()
    drawing = sdl2.ext.Renderer(window)
    drawing.color = sdl2.ext.Color(*_SKY)
    loop(drawing, _name("given.controller", "Controller")())
