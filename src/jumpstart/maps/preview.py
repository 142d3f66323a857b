"""Pictures of a whole map."""

from collections.abc import Collection, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from jumpstart.course import paths
from jumpstart.display.pictures import course_picture, map_picture, on_sky, png
from jumpstart.files import write_atomically
from jumpstart.rules.cells import Cell
from jumpstart.rules.tilemap import TILE, TileMap

LONGEST_SIDE = 4096
LARGEST_TILE = 32
_GOLD, _GLOW, _RED = (255, 211, 78), (255, 240, 120, 90), (235, 40, 60)
_INK = (28, 32, 52)
_SIGNATURE = ("Software", "Jumpstart map preview")


def draw_map(
    tilemap: TileMap,
    route: Sequence[tuple[float, float]] = (),
    visited: Collection[Cell] = (),
    stuck: Cell | None = None,
) -> Image.Image:
    """The map, with a line along `route`, a glow on `visited` and a ring round `stuck`."""
    size = min(max(LONGEST_SIDE // max(tilemap.width, tilemap.height), 1), LARGEST_TILE)
    picture = on_sky(map_picture(tilemap, size))
    pen = ImageDraw.Draw(picture, "RGBA")
    for column, row in visited:
        left, top = column * size, row * size
        pen.rectangle((left, top, left + size - 1, top + size - 1), _GLOW)
    _draw_things(pen, tilemap, size)
    if len(route) > 1:
        pen.line([(x * size / TILE, y * size / TILE) for x, y in route], _GOLD, size // 12 + 1)
    if stuck:
        x, y, radius = (stuck[0] + 0.5) * size, (stuck[1] + 0.5) * size, max(size, 12)
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), outline=_RED, width=5)
    _draw_player(picture, tilemap.spawn, size)
    return picture


def save_picture(picture: Image.Image, path: Path) -> None:
    notes = PngImagePlugin.PngInfo()
    notes.add_text(*_SIGNATURE)
    write_atomically(path, png(picture, pnginfo=notes))


def is_ours(path: Path) -> bool:
    """Whether the file is a picture that `save_picture` wrote, and so may be drawn again."""
    try:
        with Image.open(path) as picture:
            return _SIGNATURE in picture.info.items()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def portrait(skin: Image.Image) -> Image.Image:
    """The player's body with its eyes."""
    body, eye = skin.crop((0, 0, 96, 96)), skin.crop((64, 96, 96, 128)).resize((36, 36))
    body.alpha_composite(eye, (30, 27))
    body.alpha_composite(eye.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (42, 27))
    return body


def _draw_things(pen: ImageDraw.ImageDraw, tilemap: TileMap, size: int) -> None:
    """Each is its letter on a disc."""
    radius = max(size * 0.45, 6)
    font = ImageFont.truetype(paths.RESOURCES / "font.ttf", round(radius * 1.5))
    for letter, column, row in tilemap.things:
        x, y = (column + 0.5) * size, (row + 0.5) * size
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), _GOLD, _INK)
        pen.text((x, y), letter, _INK, font, "mm")


def _draw_player(picture: Image.Image, centre: tuple[float, float], size: int) -> None:
    side = max(size * 3 // 2, 12)
    body = portrait(course_picture("player.png")).resize((side, side))
    left, top = (round(at * size / TILE - side / 2) for at in centre)
    picture.paste(body, (left, top), body)
