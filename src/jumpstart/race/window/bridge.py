"""Everything that touches the learner's code. Its objects are only known by their public names."""

import importlib
import math
import os
import sys
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import Any

import sdl2.ext

from jumpstart.errors import UserError
from jumpstart.race.verification import Position
from jumpstart.rules.mapfile import write_clean_copy
from jumpstart.rules.simulation import STANDARD, TICK_RATE, Body
from jumpstart.rules.tilemap import TileMap

_LETTERS = {"LEFT": "L", "RIGHT": "R", "JUMP": "J"}


class LearnerCode:
    """The learner's modules, imported with the update rate of a race."""

    def __init__(self, workspace: Path, scratch: Path) -> None:
        sys.path.insert(0, str(workspace))
        self._map_file = scratch / "race.map"
        self._given = importlib.import_module("given.controller")
        self._basic2d = importlib.import_module("given.basic2d")
        self.guide: Body | None = None
        """Where the player has to end up on this update, whatever the learner's physics say."""
        timestep = importlib.import_module("timestep")
        vars(timestep).update(UPDATES_PER_SECOND=TICK_RATE, SECONDS_PER_UPDATE=1 / TICK_RATE)
        self._physics = vars(importlib.import_module("physics"))
        self._physics["update_player"] = self._guided(self._physics["update_player"])
        self._game = importlib.import_module("game")

    @property
    def constants(self) -> dict[str, object]:
        values = {name: self._physics.get(name) for name in STANDARD.constants()}
        return {
            name: value if isinstance(value, int | float) and math.isfinite(value) else None
            for name, value in values.items()
        }

    def take_over(self, loop: Callable[[Any, Any], None]) -> None:
        """Run their main() as far as its loop, and call `loop(renderer, controller)` from there.

        That way the race has their window, their sky and their key bindings.
        """
        renderers: list[Any] = []
        renderer_class: Any = sdl2.ext.Renderer
        controller_class = self._given.Controller
        make_renderer, handle_input = renderer_class.__init__, controller_class.handle_input

        def noting(renderer: Any, *args: Any, **kwargs: Any) -> None:
            make_renderer(renderer, *args, **kwargs)
            renderers[:] = [renderer]

        def diverted(controller: Any) -> None:
            renderer_class.__init__, controller_class.handle_input = make_renderer, handle_input
            loop(renderers[0], controller)
            sys.exit(0)

        renderer_class.__init__, controller_class.handle_input = noting, diverted
        self._game.main()
        raise UserError(
            "Your main() ended before its loop began, so the race could not start.\n"
            "For clues, run: jumpstart check"
        )

    def use_map(self, tilemap: TileMap) -> None:
        """The learner's reader gets a clean copy, whichever map it asks for."""
        write_clean_copy(self._map_file, tilemap)
        os.environ["JUMPSTART_MAP"] = str(self._map_file)

    def new_game(self, tilemap: TileMap) -> Any:
        self.use_map(tilemap)
        return self._game.Game(importlib.import_module("given.resources").load_resources())

    def keys_held(self, controller: Any) -> str:
        inputs = self._given.Input
        return "".join(key for name, key in _LETTERS.items() if controller.has_input(inputs[name]))

    def wants_restart(self, controller: Any) -> bool:
        return bool(controller.has_input(self._given.Input.RESTART))

    def point(self, x: float, y: float) -> Any:
        return self._basic2d.Point2d(x, y)

    def follow_guide(self, player: Any) -> None:
        if self.guide:
            player.pos = self.point(*self.guide[:2])
            player.vel = self._basic2d.Vector2d(*self.guide[2:])

    def _guided(self, update_player: Callable[..., object]) -> Callable[..., object]:
        def guided(player: Any, *args: Any, **kwargs: Any) -> object:
            result = update_player(player, *args, **kwargs)
            self.follow_guide(player)
            return result

        return guided


class HeldKeys:
    """The controller that the game is shown: exactly the keys that go into the run."""

    def __init__(self, keys: str, restart: bool, real: Any) -> None:
        self._held = {name: key in keys for name, key in _LETTERS.items()}
        self._held |= {"RESTART": restart, "QUIT": False}
        self._real = real
        self.direction = ("R" in keys) - ("L" in keys)

    def has_input(self, input: Enum) -> bool:
        held = self._held.get(input.name)
        return bool(self._real.has_input(input)) if held is None else held

    def handle_input(self) -> None:
        """The race has done that already."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


class OwnGame:
    """The learner's Game on one map."""

    def __init__(self, code: LearnerCode, controller: Any, tilemap: TileMap) -> None:
        self._code = code
        self._controller = controller
        self._game = code.new_game(tilemap)
        self._spawn = tilemap.spawn
        self._first_view = self.camera
        self._restarting = False

    @property
    def position(self) -> Position:
        return float(self._game.player.pos.x), float(self._game.player.pos.y)

    @property
    def camera(self) -> Position:
        return float(self._game.camera.x), float(self._game.camera.y)

    def restart(self) -> None:
        """At once, camera and all. The next update is told too, for state of the learner's own."""
        self._game.player.restart(self._code.point(*self._spawn))
        self._game.camera.x, self._game.camera.y = self._first_view
        self._restarting = True

    def update(self, keys: str, guide: Body | None = None) -> None:
        restart, self._restarting = self._restarting, False
        self._code.guide = guide
        self._game.update(HeldKeys(keys, restart, self._controller))
        self._code.follow_guide(self._game.player)

    def show_times(self, running: int | None, best: int | None) -> None:
        """Make their scoreboard agree with the race."""
        shown = {"running": running is not None, "ticks": running or 0, "last": None, "best": best}
        vars(self._game.stopwatch).update(shown)

    def render(self, renderer: Any) -> None:
        sdl2.render.SDL_RenderClear(renderer.sdlrenderer)
        self._game.render(renderer)

    def render_player(self, renderer: Any, at: Position) -> None:
        x, y = self.position
        self._game.player.render(renderer, self._code.point(x - at[0], y - at[1]))
