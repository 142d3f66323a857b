"""PySDL2's friendlier half, for a web page."""

from .color import Color
from .common import get_events, init, quit
from .draw import fill
from .err import SDLError
from .image import load_img
from .mouse import mouse_button_state
from .renderer import Renderer, Texture
from .resources import Resources
from .ttf import FontTTF
from .window import Window

__all__ = [
    "Color",
    "FontTTF",
    "Renderer",
    "Resources",
    "SDLError",
    "Texture",
    "Window",
    "fill",
    "get_events",
    "init",
    "load_img",
    "mouse_button_state",
    "quit",
]
