"""Painting a surface."""

from .._page import host
from .._page.display import Picture
from ..surface import SDL_Surface
from .color import _rgba


def fill(target: SDL_Surface, color: object) -> None:
    target._become(Picture(host.page.plain(target.w, target.h, *_rgba(color))))
