"""Two things that answer the keys until your game has physics of its own.

game.py calls each on a line marked "For practice", which a later step replaces. Neither does
anything once physics.py has been imported, and the checks look at your game without them.
"""

import sys
from typing import Any

import sdl2
import sdl2.ext

from given.basic2d import Point2d, clamp
from given.controller import Controller, Input

FLYING_SPEED = 10  # pixels an update
DOWN_PLACES = (sdl2.SDL_SCANCODE_DOWN, sdl2.SDL_SCANCODE_S)

TINTS = {
    Input.LEFT: (16, 20, 62),  # night
    Input.RIGHT: (250, 150, 110),  # sunset
    Input.JUMP: (150, 240, 200),  # the northern lights
}
FADE = 0.06  # how much of a tint comes or goes in one frame


def has_physics() -> bool:
    """Has the game imported physics.py? From then on, only your own code answers the keys."""
    return "physics" in sys.modules


def fly(game: Any, controller: Controller, view: tuple[int, int]) -> None:
    """Steer the game's player, straight through any ground. With no key held, nothing changes.

    Without a map the player stays in the window, whose size is `view`. With one, the view follows.
    """
    pos = getattr(getattr(game, "player", None), "pos", None)
    if has_physics() or not isinstance(pos, Point2d):
        return
    across, down = controller.direction, _is_down_held() - controller.has_input(Input.JUMP)
    if not across and not down:
        return

    camera, world = game.camera, getattr(getattr(game, "tilemap", None), "size", None)
    left, top = (0, 0) if world else camera
    width, height = world or view
    pos.x = _nudged(pos.x, across, left, left + width)
    pos.y = _nudged(pos.y, down, top, top + height)
    if world:
        camera.x = pos.x - view[0] / 2
        if height > view[1]:
            camera.y = pos.y - view[1] / 2


def _nudged(place: float, way: int, low: float, high: float) -> float:
    """One step along an axis, up to a limit. What is already past a limit may only come back."""
    return clamp(place + way * FLYING_SPEED, min(low, place), max(high, place))


def _is_down_held() -> bool:
    """The finished game has no use for down, so a Controller does not know those keys."""
    held = sdl2.keyboard.SDL_GetKeyboardState(None)
    return any(held[place] for place in DOWN_PLACES)


class _Sky:
    """Remembers the colour that you chose, so that it can come back."""

    def __init__(self) -> None:
        self.chosen = self.shown = (0, 0, 0)
        self.shares = dict.fromkeys(TINTS, 0.0)

    def tinted(self, colour: tuple[int, int, int], controller: Controller) -> tuple[int, int, int]:
        """The next frame's colour, when the renderer has `colour` now."""
        if colour != self.shown:  # your own code has set it
            self.chosen = colour
        mix = [float(amount) for amount in self.chosen]
        for key, tint in TINTS.items():
            change = FADE if controller.has_input(key) else -FADE
            share = self.shares[key] = clamp(self.shares[key] + change, 0, 1)
            mix = [old + (new - old) * share for old, new in zip(mix, tint, strict=True)]
        self.shown = round(mix[0]), round(mix[1]), round(mix[2])
        return self.shown


_sky = _Sky()


def tint_sky(window: sdl2.ext.Window, controller: Controller) -> None:
    """Fade the colour of the window's renderer while left, right or jump is held."""
    renderer = sdl2.render.SDL_GetRenderer(getattr(window, "window", None))
    if has_physics() or not renderer:
        return
    red, green, blue, alpha = (sdl2.Uint8() for _ in range(4))
    sdl2.render.SDL_GetRenderDrawColor(renderer, red, green, blue, alpha)
    colour = _sky.tinted((red.value, green.value, blue.value), controller)
    sdl2.render.SDL_SetRenderDrawColor(renderer, *colour, alpha)
