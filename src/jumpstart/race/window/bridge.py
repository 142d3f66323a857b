"""Everything that touches the learner's code. Its objects are only known by their public names."""

import importlib
import math
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum
from pathlib import Path
from typing import Any

import sdl2.ext

from jumpstart.course import paths
from jumpstart.errors import UserError
from jumpstart.race.verification import Position
from jumpstart.race.window import opening, parts
from jumpstart.rules.mapfile import write_clean_copy
from jumpstart.rules.simulation import STANDARD, TICK_RATE, Body
from jumpstart.rules.tilemap import AIR, FINISH, TILE, TileMap

_LETTERS = {"LEFT": "L", "RIGHT": "R", "JUMP": "J"}
_UNSEEN = 3 * TICK_RATE
"""After this many updates a game is in play, in whatever way of its own it draws."""


class LearnerCode:
    """The learner's modules, imported with the update rate of a race."""

    def __init__(self, folder: Path, scratch: Path, in_parts: bool = False) -> None:
        """With `in_parts`, their game.py and their physics are left out."""
        sys.path.insert(0, str(folder))
        self._map_file = scratch / "race.map"
        # A check has all of the course's givens, and a game only those of the quests that it took.
        importlib.import_module("given").__path__.append(str(paths.GIVEN))
        self._given = importlib.import_module("given.controller")
        self._basic2d = importlib.import_module("given.basic2d")
        self.guide: Body | None = None
        """Where the player has to end up on this update, whatever the learner's physics say."""
        self.moves: list[tuple[Position, Position]] = []
        """Where their physics found the player and where they left it, since this was cleared."""
        self.hides_finish = False
        """The finish is the race's. Their game might go on to another level there, or end."""
        self._arguments: tuple[tuple[Any, ...], dict[str, Any]] | None = None
        self._past_opening: opening.Settings = {}
        self._physics: dict[str, Any] = STANDARD.constants()
        self._game: Any = None
        self._moved: object = None
        self._in_parts = in_parts

    def load(self) -> None:
        """Only after `use_map`, because a module may read its map as it is imported."""
        if not self._in_parts:
            timestep = importlib.import_module("timestep")
            vars(timestep).update(UPDATES_PER_SECOND=TICK_RATE, SECONDS_PER_UPDATE=1 / TICK_RATE)
        tilemap: Any = importlib.import_module("tilemap")
        read, get_tile = tilemap.load_tile_map, tilemap.Tilemap.get_tile

        def without_finish(*args: Any, **kwargs: Any) -> object:
            tile = get_tile(*args, **kwargs)
            return AIR if self.hides_finish and tile == FINISH else tile

        tilemap.load_tile_map = lambda path, *args, **kw: read(str(self._map_file), *args, **kw)
        tilemap.Tilemap.get_tile = without_finish
        if not self._in_parts:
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

    def take_over(self, loop: Callable[[Any, Any], None], has_opening: bool = False) -> None:
        """Run their main() as far as its loop, and call `loop(renderer, controller)` from there.

        That way the race has their window, their sky and their key bindings. A game that has an
        opening is left alone until its player has moved and its world has been drawn.
        """
        if self._in_parts:
            return parts.run(loop)
        renderers: list[Any] = []
        games: dict[int, tuple[Any, opening.Settings]] = {}
        drawn: set[object] = set()
        handle_input = self._given.Controller.handle_input

        def made(game: Any, *args: Any, **kwargs: Any) -> None:
            self._arguments = args, kwargs
            games[id(game)] = game, opening.settings_of(game)

        def divert(controller: Any) -> None:
            if has_opening and not (self.moves and drawn) and len(self.moves) < _UNSEEN:
                handle_input(controller)
                return
            undo.close()
            for game, settings in games.values():
                if has_opening and getattr(game, "player", None) is self._moved:
                    self._past_opening = opening.changes(settings, game)
            loop(renderers[-1], controller)
            sys.exit(0)

        with ExitStack() as undo:
            _after(undo, sdl2.ext.Renderer, "__init__", lambda it, *_, **__: renderers.append(it))
            _after(undo, self._game.Game, "__init__", made)
            for name in "Player", "Tilemap":
                kind = getattr(importlib.import_module(name.lower()), name)
                _after(undo, kind, "render", lambda it, *_, **__: drawn.add(type(it)))
            undo.callback(setattr, self._given.Controller, "handle_input", handle_input)
            self._given.Controller.handle_input = divert
            self._game.main()
        if has_opening:
            return None  # the player left at the title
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
        resources = importlib.import_module("given.resources").load_resources
        if self._in_parts:
            game: Any = parts.Game(resources())
            game.move = self._guided(lambda player: None)
            return game
        args, kwargs = self._arguments or ((resources(),), {})
        game = self._game.Game(*args, **kwargs)
        opening.apply(self._past_opening, game)
        return game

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
            before, self._moved = _position_of(player), player
            result = update_player(player, *args, **kwargs)
            self.follow_guide(player)
            self.moves.append((before, _position_of(player)))
            return result

        return guided


def _after(undo: ExitStack, kind: Any, name: str, then: Callable[..., object]) -> None:
    """Until `undo` closes, follow each call of a method with one of `then`."""
    method = getattr(kind, name)

    def both(*args: Any, **kwargs: Any) -> object:
        result = method(*args, **kwargs)
        then(*args, **kwargs)
        return result

    undo.callback(setattr, kind, name, method)
    setattr(kind, name, both)


def _position_of(player: Any) -> Position:
    return float(player.pos.x), float(player.pos.y)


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
        self._tilemap = tilemap
        self._spawn = tilemap.spawn
        self.has_stepped = False
        """Whether the latest update was one of play, and not of a countdown or a pause."""
        self._first_view = self.camera
        self._restarting = False

    @property
    def position(self) -> Position:
        return _position_of(self._game.player)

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
        code, before = self._code, self.position
        code.guide, code.hides_finish, self.has_stepped = guide, True, True
        code.moves.clear()
        try:
            self._game.update(HeldKeys(keys, restart, self._controller))
        finally:
            code.hides_finish = False
        self.has_stepped = bool(code.moves) or self.position != before
        if self.has_stepped:
            code.follow_guide(self._game.player)

    @property
    def reached(self) -> Position:
        """Its position or, if the game took it away from there at once, its place on the finish."""
        ends = (end for _, end in self._code.moves if self._tilemap.tile_at(*end) == FINISH)
        return next(ends, self.position)

    def was_sent_back(self, last: Position) -> bool:
        """Whether the latest update put the player on the spawn, as a hazard of theirs may."""
        places = [self.reached, *(start for start, _ in self._code.moves)]
        return self._spawn in places and math.dist(last, self._spawn) > TILE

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
