"""The race's colours and pictures, on the learner's renderer.

Screens are laid out at 1280 by 720, and fit any window.
"""

import ctypes
import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple

import sdl2
from PIL import Image, ImageDraw, ImageFont, ImageOps

from jumpstart.course import paths
from jumpstart.display.pictures import SKY, map_picture, on_sky
from jumpstart.rules.tilemap import AIR, FINISH, SPAWN, START, TileMap

Colour = tuple[int, int, int]

WHITE, MUTED = (255, 255, 255), (166, 177, 208)
NIGHT, PANEL, RAISED = (22, 26, 44), (34, 40, 66), (62, 76, 126)
AHEAD, BEHIND, WARNING = (112, 232, 146), (255, 128, 120), (255, 184, 108)
ICE, PINK = (150, 226, 255), (255, 160, 224)
GOLD, VIOLET = (255, 208, 72), (196, 168, 255)
MEDALS = {"gold": GOLD, "silver": (208, 218, 232), "bronze": (216, 142, 86)}

_SMOOTH = 3  # shapes are drawn this many times too large, then shrunk
_MOST_TILES_DRAWN = 60_000


WIDTH, HEIGHT = 1280, 720
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_REMEMBERED = 300


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(paths.RESOURCES / "font.ttf", max(size, 1))


def lettering(text: str, size: int, colour: Colour) -> Image.Image:
    """With a dark edge, to be readable on any sky."""
    edge = max(size // 14, 1)
    width = math.ceil(font(size).getlength(text))
    image = Image.new("RGBA", (width + 2 * edge, round(size * 1.3) + 2 * edge), (*NIGHT, 0))
    pen = ImageDraw.Draw(image)
    pen.text((edge, edge), text, colour, font(size), stroke_width=edge, stroke_fill=NIGHT)
    return image


def panel(width: int, height: int, radius: int, colour: Colour, alpha: int) -> Image.Image:
    mask = Image.new("L", (width * _SMOOTH, height * _SMOOTH))
    corners = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(corners, radius * _SMOOTH, alpha)
    image = Image.new("RGBA", (width, height), colour)
    image.putalpha(mask.reduce(_SMOOTH))
    return image


def medal(name: str | None, size: int) -> Image.Image:
    """A coin with a star on it, or the empty place for one."""
    colour = MEDALS[name] if name else (74, 84, 122)
    shade = tuple(part * 7 // 10 for part in colour)
    middle = size * _SMOOTH / 2
    image = Image.new("RGBA", (size * _SMOOTH, size * _SMOOTH), (*shade, 0))
    pen = ImageDraw.Draw(image)
    for radius, fill in (1, colour), (0.84, shade), (0.77, colour if name else shade):
        pen.ellipse([middle * (1 - radius)] * 2 + [middle * (1 + radius) - 1] * 2, fill)
    points = [(middle * (0.28 if n % 2 else 0.62), n * math.tau / 10) for n in range(10)]
    star = [(middle + r * math.sin(angle), middle - r * math.cos(angle)) for r, angle in points]
    pen.polygon(star, (255, 252, 236) if name else colour)
    return image.reduce(_SMOOTH)


def spectre(player: Image.Image, colour: Colour) -> Image.Image:
    """The player in one colour, see-through."""
    image = ImageOps.colorize(player.convert("L"), NIGHT, WHITE, colour, midpoint=110)
    image.putalpha(player.getchannel("A").point(lambda alpha: alpha * 55 // 100))
    return image


def preview(tilemap: TileMap, width: int, height: int) -> Image.Image:
    """The whole map, in a picture of this size."""
    size = tilemap.width, tilemap.height
    if tilemap.width * tilemap.height > _MOST_TILES_DRAWN:
        colours = {AIR: SKY, SPAWN: SKY, START: AHEAD, FINISH: WHITE}
        image = Image.frombytes("P", size, b"".join(tilemap.rows))
        image.putpalette([part for n in range(256) for part in colours.get(n, (122, 88, 62))])
        return image.resize((width, height)).convert("RGBA")
    image = on_sky(map_picture(tilemap, math.ceil(width / tilemap.width)))
    return image.resize((width, height), Image.Resampling.LANCZOS).convert("RGBA")


class Sprite(NamedTuple):
    texture: Any
    width: int
    height: int


class Canvas:
    def __init__(self, renderer: Any) -> None:
        self.renderer = renderer
        self._sdl = renderer.sdlrenderer
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self.measure()

    def measure(self) -> None:
        """Follow the window's size."""
        view = sdl2.SDL_Rect()
        sdl2.render.SDL_RenderGetViewport(self._sdl, view)
        self.size: tuple[int, int] = view.w, view.h
        self.scale: float = max(min(view.w / WIDTH, view.h / HEIGHT), 0.1)
        self._left: float = (view.w - WIDTH * self.scale) / 2
        self._top: float = (view.h - HEIGHT * self.scale) / 2

    def pixels(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def sprite(self, key: Hashable, draw: Callable[[], Image.Image]) -> Sprite:
        """`draw` is called only when nothing is remembered under `key`."""
        if key not in self._sprites:
            self._sprites[key] = self._upload(draw())
            if len(self._sprites) > _REMEMBERED:
                sdl2.render.SDL_DestroyTexture(self._sprites.popitem(last=False)[1].texture)
        self._sprites.move_to_end(key)
        return self._sprites[key]

    def blit(self, sprite: Sprite, x: float, y: float) -> None:
        """In the window's own pixels, unlike the methods below."""
        place = sdl2.SDL_Rect(round(x), round(y), sprite.width, sprite.height)
        sdl2.render.SDL_RenderCopy(self._sdl, sprite.texture, None, place)

    def put(self, sprite: Sprite, x: float, y: float, align: float = LEFT) -> None:
        """`y` is its middle."""
        left = self._left + x * self.scale - sprite.width * align
        self.blit(sprite, left, self._top + y * self.scale - sprite.height / 2)

    def lettering(self, text: str, size: int, colour: Colour) -> Sprite:
        size = self.pixels(size)
        return self.sprite((text, size, colour), lambda: lettering(text, size, colour))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int = 24,
        colour: Colour = WHITE,
        align: float = LEFT,
        room: float = WIDTH,
    ) -> float:
        """Cut short if it is wider than `room`. Returns its width."""
        sprite = self.lettering(text, size, colour)
        if sprite.width > room * self.scale:
            while len(text) > 3 and font(size).getlength(f"{text}...") > room:
                text = text[:-1]
            sprite = self.lettering(f"{text}...", size, colour)
        self.put(sprite, x, y, align)
        return sprite.width / self.scale

    def paragraph(self, text: str, x: float, y: float, room: float, colour: Colour) -> None:
        lines = [""]
        for word in text.split():
            if font(20).getlength(f"{lines[-1]} {word}") > room - 10:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        for number, line in enumerate(lines):
            self.text(line, x, y + 27 * number, 20, colour, room=room)

    def panel(
        self, x: float, y: float, width: float, height: float, colour: Colour, alpha: int = 255
    ) -> None:
        """`x` and `y` are its top left corner."""
        look = self.pixels(width), self.pixels(height), self.pixels(min(14, height / 2))
        sprite = self.sprite((look, colour, alpha), lambda: panel(*look, colour, alpha))
        self.put(sprite, x, y + height / 2)

    def medal(self, name: str | None, x: float, y: float, size: float) -> None:
        pixels = self.pixels(size)
        self.put(self.sprite((name, pixels), lambda: medal(name, pixels)), x, y, CENTRE)

    def hints(self, hints: dict[str, str], y: float = 690) -> None:
        """A centred line of keys and what they do."""
        words = [word for key, does in hints.items() for word in ((key, GOLD), (does, WHITE))]
        sprites = [self.lettering(word, 20, colour) for word, colour in words]
        widths = [each.width / self.scale + (30 if n % 2 else 8) for n, each in enumerate(sprites)]
        x = (WIDTH - sum(widths) + 30) / 2
        for sprite, width in zip(sprites, widths, strict=True):
            self.put(sprite, x, y)
            x += width

    def clear(self, colour: Colour, alpha: int = 255) -> None:
        own = self.renderer.color
        sdl2.render.SDL_SetRenderDrawColor(self._sdl, *colour, alpha)
        sdl2.render.SDL_RenderClear(self._sdl)
        self.renderer.color = own

    def photograph(self, draw: Callable[[], None], size: int) -> Image.Image:
        """What `draw` puts in the top left corner, on nothing."""
        layout = sdl2.SDL_PIXELFORMAT_ARGB8888
        film = sdl2.render.SDL_CreateTexture(
            self._sdl, layout, sdl2.SDL_TEXTUREACCESS_TARGET, size, size
        )
        data = ctypes.create_string_buffer(size * size * 4)
        if sdl2.render.SDL_SetRenderTarget(self._sdl, film) == 0:
            self.clear((0, 0, 0), 0)
            draw()
            sdl2.render.SDL_RenderReadPixels(self._sdl, None, layout, data, size * 4)
            sdl2.render.SDL_SetRenderTarget(self._sdl, None)
        sdl2.render.SDL_DestroyTexture(film)
        return Image.frombytes("RGBA", (size, size), data.raw, "raw", "BGRA")

    def _upload(self, image: Image.Image) -> Sprite:
        texture = sdl2.render.SDL_CreateTexture(
            self._sdl, sdl2.SDL_PIXELFORMAT_ARGB8888, sdl2.SDL_TEXTUREACCESS_STATIC, *image.size
        )
        sdl2.render.SDL_UpdateTexture(texture, None, image.tobytes("raw", "BGRA"), image.width * 4)
        sdl2.render.SDL_SetTextureBlendMode(texture, sdl2.SDL_BLENDMODE_BLEND)
        return Sprite(texture, *image.size)
