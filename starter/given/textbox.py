"""Drawing text."""

from typing import Literal

import sdl2
import sdl2.ext

from given.messages import give_up

WHITE = (255, 255, 255)
SHADOW = (28, 32, 52)
_REMEMBERED = 32


class Textbox:
    """Draws lines of text in one size, with a shadow that makes them readable on any sky."""

    def __init__(self, resources: sdl2.ext.Resources, size: int = 28) -> None:
        self.resources = resources
        self.size = size
        self._font: sdl2.ext.FontTTF | None = None
        self._renderer: sdl2.ext.Renderer | None = None
        self._textures: dict[str, sdl2.ext.Texture] = {}

    def render(
        self,
        renderer: sdl2.ext.Renderer,
        text: str,
        x: float,
        y: float,
        align: Literal["left", "centre", "center", "right"] = "left",
        color: tuple[int, int, int] = WHITE,
    ) -> None:
        """Draw `text` with its top at `y`, and its left, centre or right at `x`."""
        text = str(text)  # so that a number can be drawn too
        if not text.strip():
            return
        texture = self._texture(renderer, text)
        left = round(
            x - texture.size[0] * {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}[align]
        )
        for tint, offset in (SHADOW, max(1, self.size // 12)), (color, 0):
            sdl2.render.SDL_SetTextureColorMod(texture.tx, *tint)
            renderer.copy(texture, dstrect=(left + offset, round(y) + offset))

    def width(self, renderer: sdl2.ext.Renderer, text: str) -> int:
        """How many pixels wide `text` is."""
        return int(self._texture(renderer, text).size[0]) if text else 0

    def _texture(self, renderer: sdl2.ext.Renderer, text: str) -> sdl2.ext.Texture:
        if renderer is not self._renderer or len(self._textures) > _REMEMBERED:
            self._renderer, self._textures = renderer, {}
        if text not in self._textures:
            self._font = self._font or self._load_font()
            surface = self._font.render_text(text)
            self._textures[text] = sdl2.ext.Texture(renderer, surface)
            sdl2.surface.SDL_FreeSurface(surface)
        return self._textures[text]

    def _load_font(self) -> sdl2.ext.FontTTF:
        path = self.resources.get_path("font.ttf")
        try:
            return sdl2.ext.FontTTF(path, self.size, WHITE)
        except (sdl2.ext.SDLError, RuntimeError):
            give_up(f"{path} is damaged. Delete it and run: python start.py doctor")


def darken(renderer: sdl2.ext.Renderer, rectangle: tuple[int, int, int, int]) -> None:
    """Shade part of the screen, so that text on it stands out."""
    blending = renderer.blendmode
    renderer.blendmode = sdl2.SDL_BLENDMODE_BLEND
    renderer.fill(rectangle, sdl2.ext.Color(*SHADOW, 190))
    renderer.blendmode = blending
