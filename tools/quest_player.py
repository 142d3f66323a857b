"""Plays a finished side quest without a window: for the tests, the benchmark and the pictures."""

import ctypes
import importlib
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

from PIL import Image

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, side_quests
from jumpstart.course.stages import write_game, write_quest

ROUTES = paths.ROOT / "tests" / "data" / "quests"
VIEW = (1280, 720)

Route = Sequence[tuple[int, Sequence[str]]]
"""From the start of the program: (updates, SDL's names of the keys held)."""


def write_everything(folder: Path) -> None:
    """The finished game and every finished quest, ready to import. Workshops are only begun."""
    write_game(folder, 8)
    for quest in side_quests():
        write_quest(folder, quest, solved=not quest.grows_game)


def read_route(quest: Objective, name: str) -> Route:
    route: Route = json.loads((ROUTES / quest.name / f"{name}.json").read_text(encoding="utf-8"))
    return route


def level_of(quest: Objective, route: str) -> list[Path]:
    """The level that a route is for, if it is for one in the quest's own format."""
    files = sorted((paths.RESOURCES / "quests" / quest.name).glob(f"{route}.*"))
    return files[:1] if quest.levels else []


class QuestPlayer:
    """`folder` has been filled by `write_everything`. With no `levels`, it plays its own."""

    def __init__(self, folder: Path, quest: Objective, *levels: Path) -> None:
        silent = {"SDL_VIDEODRIVER": "dummy", "JUMPSTART_SILENT": "1"}
        self._environment = mock.patch.dict(os.environ, silent)
        self._held: set[str] = set()
        self._renderer: Any = None
        with (
            self._environment,
            mock.patch.object(sys, "path", [str(folder), *sys.path]),
            mock.patch.object(sys, "argv", [quest.module, *map(str, levels)]),
        ):
            self.module = importlib.import_module(quest.module[:-3].replace("/", "."))
            self.sdl: Any = importlib.import_module("sdl2")
            self.sdl.ext.init()
            self.sdl.ext.get_events()
            self.game = self.module.new_game()
        self.controller = sys.modules["given.controller"].Controller(self.game.keys, None)

    def hold(self, keys: Iterable[str], updates: int = 1) -> None:
        before, self._held = self._held, set(keys)
        for name in sorted(before ^ self._held):
            kind = self.sdl.SDL_KEYDOWN if name in self._held else self.sdl.SDL_KEYUP
            event = self.sdl.SDL_Event(type=kind)
            event.key.keysym.sym = self.sdl.SDL_GetKeyFromName(name.encode("ascii"))
            self.sdl.SDL_PushEvent(event)
        with self._environment:
            for _ in range(updates):
                self.controller.handle_input()
                self.game.update(self.controller)

    def play(self, route: Route, most_updates: int = 10**9) -> None:
        for updates, keys in route:
            if most_updates > 0:
                self.hold(keys, min(updates, most_updates))
            most_updates -= updates

    def draw(self) -> None:
        if self._renderer is None:
            rgba = self.sdl.SDL_PIXELFORMAT_RGB888
            self._surface = self.sdl.SDL_CreateRGBSurfaceWithFormat(0, *VIEW, 32, rgba).contents
            self._renderer = self.sdl.ext.Renderer(self._surface)
        self._renderer.clear(self.game.sky)
        self.game.render(self._renderer)
        self._renderer.present()

    def picture(self) -> Image.Image:
        self.draw()
        pixels = ctypes.string_at(self._surface.pixels, VIEW[0] * VIEW[1] * 4)
        return Image.frombytes("RGB", VIEW, pixels, "raw", "BGRX")
