"""The part of the world that the window shows."""

import sdl2
import sdl2.ext

from given.basic2d import Point2d
from given.tiles import DEFAULT_SPAWN


def view_size(renderer: sdl2.ext.Renderer) -> tuple[int, int]:
    """The width and height that there are to draw on: the window's, or those of a part of it."""
    area = sdl2.SDL_Rect()
    sdl2.render.SDL_RenderGetViewport(renderer.sdlrenderer, area)
    return area.w, area.h


def first_view(game: object, view: tuple[int, int]) -> Point2d:
    """A camera position that shows the spawn, whether or not `game` has a tilemap yet."""
    width, height = view
    tilemap = getattr(game, "tilemap", None)
    x, y = DEFAULT_SPAWN if tilemap is None else tilemap.spawn
    if tilemap is not None and tilemap.size[1] <= height:
        return Point2d(x - width / 2, tilemap.size[1] - height)
    return Point2d(x - width / 2, y - height / 2)
