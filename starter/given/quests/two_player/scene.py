"""Two copies of your game, each in its own half of the window."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any

import sdl2
import sdl2.ext

from given.basic2d import Point2d
from given.controller import Controller, Input
from given.images import Skin
from given.quests.signs import Help, Sign
from given.sound import Sounds
from given.quests.your_game import SKY, YourGame
from given.textbox import darken
from given.view import first_view, view_size

NOBODY_YET, PLAYER_ONE, PLAYER_TWO, DRAW = 0, 1, 2, 3
NEWS = {PLAYER_ONE: "Player 1 wins!", PLAYER_TWO: "Player 2 wins!", DRAW: "A dead heat!"}

Rectangle = tuple[int, int, int, int]
Size = tuple[int, int]
Keys = Mapping[int, Enum]

SHARED_KEYS: Keys = {
    sdl2.SDLK_r: Input.RESTART,
    sdl2.SDLK_q: Input.QUIT,
    sdl2.SDLK_ESCAPE: Input.QUIT,
}


class Duel:
    def __init__(
        self,
        resources: sdl2.ext.Resources,
        games: tuple[YourGame, YourGame],
        keys: tuple[Keys, Keys],
        areas: Sequence[Rectangle],
        move_camera: Callable[[Point2d, Point2d, Size, Size], None],
        winner: Callable[[Any, Any], int],
    ) -> None:
        self.sky = SKY
        self.keys = {**SHARED_KEYS, **keys[0]}
        self.second_controller = Controller({**SHARED_KEYS, **keys[1]}, gamepad=1)
        self.games = games
        self.areas = areas
        self.cameras = [first_view(game, area[2:]) for game, area in zip(games, areas, strict=True)]
        self.move_camera = move_camera
        self.winner = winner
        self.result = NOBODY_YET
        self.sign = Sign(resources)
        self.helps = [Help(resources), Help(resources)]
        self.controls = [_controls(number, own) for number, own in enumerate(keys, 1)]
        self.sounds = Sounds(resources)
        games[1].player.skin = Skin(resources, "player2.png", changeable=False)

    @property
    def won(self) -> bool:
        return self.result in NEWS

    def update(self, controller: Controller) -> None:
        self.second_controller.handle_input()
        controllers = (controller, self.second_controller)
        # A rematch from either player's keys or gamepad restarts both.
        asking = next((each for each in controllers if each.has_input(Input.RESTART)), None)
        for number, game in enumerate(self.games):
            game.update(asking or controllers[number])
            half = self.areas[number][2:]
            self.move_camera(self.cameras[number], game.player.pos, half, game.tilemap.size)
        if asking:
            self.result = NOBODY_YET
        elif not self.won:
            self.result = self.winner(self.games[0].stopwatch, self.games[1].stopwatch)
            if self.won:
                self.sounds.play("win")

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        for number, half in enumerate(self.games):
            # Until the viewport is set again, this half is the whole screen.
            _set_viewport(renderer, sdl2.SDL_Rect(*map(int, self.areas[number])))
            whole_window_camera, half.camera = half.camera, self.cameras[number]
            half.render(renderer)
            for racer in self.games[1 - number], half:  # the rival goes behind
                racer.player.render(renderer, half.camera)
            half.camera = whole_window_camera
            if not half.stopwatch.running and half.stopwatch.best is None:
                heroes = [self._height_of(number)]
                self.helps[number].render(renderer, *self.controls[number], heroes=heroes)
            width, height = view_size(renderer)
            for edge in (0, 0, 3, height), (width - 3, 0, 3, height), (0, 0, width, 3):
                darken(renderer, edge)
            _set_viewport(renderer, None)
        if self.won:
            heroes = [self.areas[number][1] + self._height_of(number) for number in (0, 1)]
            words = NEWS[self.result], "Press R for a rematch."
            self.sign.render(renderer, *words, low=True, heroes=heroes)

    def _height_of(self, number: int) -> float:
        """A player's y in their own half."""
        return float(self.games[number].player.pos.y - self.cameras[number].y)


def _controls(player: int, keys: Keys) -> list[str]:
    """The keys that a player really has, whichever ones you chose."""
    names = {
        action: sdl2.keyboard.SDL_GetKeyName(key).decode("utf-8", "replace")
        for key, action in keys.items()
        if isinstance(key, int)
    }
    if not names:
        return [f"Player {player} has no keys yet"]
    left, right, jump = (
        names.get(each, "no key") for each in (Input.LEFT, Input.RIGHT, Input.JUMP)
    )
    return [f"Player {player}", f"{left} and {right}: run", f"{jump}: jump"]


def _set_viewport(renderer: sdl2.ext.Renderer, area: sdl2.SDL_Rect | None) -> None:
    sdl2.render.SDL_RenderSetViewport(renderer.sdlrenderer, area)
