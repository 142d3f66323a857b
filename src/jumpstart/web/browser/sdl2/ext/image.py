"""Loading pictures. The page has decoded the game's own before it starts."""

import os

from .._page import host
from .._page.display import Picture
from ..surface import SDL_Surface
from .err import SDLError


def load_img(path: str) -> SDL_Surface:
    if not os.path.isfile(path):
        raise OSError(f"There is no picture at {path}.")
    made = host.page.loadPicture(os.path.realpath(path))
    if not made:
        raise SDLError(f"This browser cannot read the picture {os.path.basename(path)}.")
    return SDL_Surface(Picture(made))
