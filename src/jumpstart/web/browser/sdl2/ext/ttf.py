"""Text, drawn by the browser in the game's own font."""

import os

from .._page import host
from .._page.display import Picture
from ..surface import SDL_Surface
from .color import _rgba
from .err import SDLError


class FontTTF:
    __slots__ = ("_color", "_family", "_size")

    def __init__(self, font: str, size: int | str, color: object) -> None:
        if not os.path.isfile(font):
            raise OSError(f"There is no font at {font}.")
        if isinstance(size, str) and not size.endswith("pt"):
            raise host.NotCarried(f'a font size of "{size}"')
        self._size = int(size.removesuffix("pt") if isinstance(size, str) else size)
        if self._size < 1:
            raise ValueError(f"A font's size has to be at least 1, but it is {size}.")
        self._color = _rgba(color)
        self._family = host.page.fontFamily(os.path.realpath(font))
        if not self._family:
            raise SDLError(f"This browser cannot read the font {os.path.basename(font)}.")

    def render_text(self, text: str) -> SDL_Surface:
        if not text:
            raise ValueError("There is no text to draw.")
        red, green, blue, alpha = self._color
        made = host.page.lettering(self._family, self._size, text, red, green, blue, alpha or 255)
        return SDL_Surface(Picture(made))

    def close(self) -> None:
        """The page keeps its fonts."""
