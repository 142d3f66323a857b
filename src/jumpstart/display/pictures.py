"""Maps and skins as pictures."""

import base64
import io
from functools import cache
from pathlib import Path

from PIL import Image

from jumpstart.course import paths
from jumpstart.errors import UserError
from jumpstart.rules.tilemap import AIR, SPAWN, TILE, TileMap

ART = ("grass.png", "hills.png", "clouds.png", "player.png")
FONT = "font.ttf"

_SHARPEST_SKIN = (512, 256)
_POSTCARD_TILES = (48, 24)
_POSTCARD_CELL = 12
_POSTCARD_HILLS = (0, 280, 880, 720)


def course_art(*names: str) -> dict[str, bytes]:
    return {name: (paths.RESOURCES / name).read_bytes() for name in names}


def data_uri(content: bytes, kind: str = "image/png") -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode('ascii')}"


def read_skin(path: Path) -> bytes:
    """A skin as a small PNG of its pixels alone: what an editor noted in the file is left out."""
    try:
        with Image.open(path) as picture:
            if picture.width != 2 * picture.height:
                raise UserError(
                    f"{path} is {picture.width} by {picture.height} pixels, which is not the shape "
                    "of a skin. Use a picture twice as wide as it is high, such as 256 by 128."
                )
            skin = picture.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        reason = getattr(error, "strerror", None) or "it is damaged, or is not a picture"
        raise UserError(f"Cannot read the skin {path}: {reason}. Choose one with --skin.") from None
    skin.thumbnail(_SHARPEST_SKIN, Image.Resampling.LANCZOS)
    skin.info.clear()
    return _png(skin)


def postcard(tilemap: TileMap, centre: tuple[float, float]) -> bytes:
    """The part of a map round a place, in front of the hills."""
    columns, rows = _POSTCARD_TILES
    left = max(min(int(centre[0] // TILE) - columns // 2, tilemap.width - columns), 0)
    top = min(max(int(centre[1] // TILE) - rows // 2, 0), tilemap.height - rows)
    with Image.open(paths.RESOURCES / "hills.png") as hills:
        size = (columns * _POSTCARD_CELL, rows * _POSTCARD_CELL)
        picture = hills.convert("RGBA").resize(size, box=_POSTCARD_HILLS)
    for y in range(rows):
        for x in range(columns):
            if (tile := tilemap.cell(left + x, top + y)) not in (AIR, SPAWN):
                picture.alpha_composite(
                    _small_tiles()[tile], (x * _POSTCARD_CELL, y * _POSTCARD_CELL)
                )
    return _png(picture)


@cache
def _small_tiles() -> list[Image.Image]:
    with Image.open(paths.RESOURCES / "grass.png") as file:
        atlas = file.convert("RGBA")
    cell = atlas.width // 16
    corners = ((tile % 16 * cell, tile // 16 * cell) for tile in range(256))
    size = (_POSTCARD_CELL, _POSTCARD_CELL)
    return [atlas.crop((x, y, x + cell, y + cell)).resize(size) for x, y in corners]


def _png(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    return buffer.getvalue()
