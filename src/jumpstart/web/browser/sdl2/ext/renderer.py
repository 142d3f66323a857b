"""The Renderer and its textures."""

import ctypes
from typing import Any

from .._page import display
from .._page.host import NotCarried
from ..blendmode import SDL_BLENDMODE_BLEND, SDL_BLENDMODE_NONE
from ..pixels import SDL_PIXELFORMAT_RGB888
from ..render import (
    SDL_FLIP_NONE,
    SDL_RENDERER_ACCELERATED,
    SDL_Renderer,
    SDL_Texture,
    _blend_mode,
)
from ..surface import SDL_Surface
from .color import Color, _rgba
from .window import Window


class Renderer:
    __slots__ = ("sdlrenderer",)

    def __init__(
        self,
        target: Window,
        backend: int | str = -1,
        logical_size: tuple[int, int] | None = None,
        flags: int = SDL_RENDERER_ACCELERATED,
    ) -> None:
        if not isinstance(target, Window):
            raise NotCarried("a Renderer for anything but a Window")
        self.sdlrenderer = target.window._renderer = SDL_Renderer(target.window)
        if logical_size is not None:
            self.logical_size = logical_size

    @property
    def logical_size(self) -> tuple[int, int]:
        return self.sdlrenderer._logical_size

    @logical_size.setter
    def logical_size(self, size: tuple[int, int]) -> None:
        self.sdlrenderer._set_logical_size(*size)

    @property
    def color(self) -> Color:
        return Color(*self.sdlrenderer._color)

    @color.setter
    def color(self, value: object) -> None:
        self.sdlrenderer._color = _rgba(value)

    @property
    def blendmode(self) -> ctypes.c_int:
        return ctypes.c_int(self.sdlrenderer._blend)

    @blendmode.setter
    def blendmode(self, value: int | ctypes.c_int) -> None:
        self.sdlrenderer._blend = _blend_mode(value)

    def clear(self, color: object = None) -> None:
        renderer = self.sdlrenderer
        renderer._clear(renderer._color if color is None else _rgba(color))

    def copy(
        self,
        src: "Texture",
        srcrect: Any = None,
        dstrect: Any = None,
        angle: float = 0,
        center: Any = None,
        flip: int = SDL_FLIP_NONE,
    ) -> None:
        if not isinstance(src, Texture):
            raise TypeError(f"copy needs a Texture, but was given a {type(src).__name__}.")
        source = _rectangle(srcrect) if srcrect else None
        place = tuple(dstrect) if dstrect else None
        if place and len(place) == 2:
            place += tuple(map(int, source[2:])) if source else src.size
        pivot_x, pivot_y = center or display.MIDDLE
        turn = angle, pivot_x, pivot_y, flip
        self.sdlrenderer._copy(src.tx, source, place and _rectangle(place), turn)

    def fill(self, rects: Any, color: object = None) -> None:
        renderer = self.sdlrenderer
        paint = renderer._color if color is None else _rgba(color)
        for rect in rects if hasattr(rects[0], "__getitem__") else [rects]:
            renderer._frame.fromlist([display.FILL, *_rectangle(rect), *paint, renderer._blend])

    def present(self) -> None:
        self.sdlrenderer._present()

    def destroy(self) -> None:
        self.sdlrenderer._window._renderer = None


class Texture:
    __slots__ = ("size", "tx")

    def __init__(self, renderer: Renderer, surface: SDL_Surface) -> None:
        solid = surface._layout == SDL_PIXELFORMAT_RGB888
        blend = SDL_BLENDMODE_NONE if solid else SDL_BLENDMODE_BLEND
        self.tx = SDL_Texture(surface._as_now(), blend)
        self.size = surface.w, surface.h

    def destroy(self) -> None:
        """A picture goes when nothing uses it any more."""


def _rectangle(rect: Any) -> tuple[float, ...]:
    sides = tuple(rect)
    if len(sides) != 4:
        raise ValueError(f"A rectangle is (x, y, width, height), but this is {rect}.")
    return sides
