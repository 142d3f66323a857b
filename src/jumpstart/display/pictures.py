"""Maps and skins as pictures. Pillow is slow to import, so that waits until one is wanted."""

from __future__ import annotations

import io
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jumpstart.course import paths
from jumpstart.errors import UserError
from jumpstart.rules.tilemap import AIR, SPAWN, TileMap

if TYPE_CHECKING:
    from PIL.Image import Image

SKY = (110, 132, 174)
_TILES_PER_ROW = 16


def course_picture(name: str) -> Image:
    from PIL import Image

    with Image.open(paths.RESOURCES / name) as file:
        return file.convert("RGBA")


def read_skin(path: Path) -> Image:
    """Refuses what given/images.py would refuse once the window is open."""
    from PIL import Image

    if not path.is_file():
        raise UserError(f"There is no picture at {path}. Check the spelling.")
    try:
        with Image.open(path) as file:
            skin = file.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise UserError(
            f"{path} is damaged, or is not a picture. Save it again as a PNG."
        ) from None
    if skin.width != 2 * skin.height:
        raise UserError(
            f"{path} is {skin.width} by {skin.height} pixels, which is not the shape of a skin.\n"
            "Use a picture twice as wide as it is high, such as 256 by 128 or 512 by 256."
        )
    return skin


def map_picture(
    tilemap: TileMap, cell: int, columns: range | None = None, rows: range | None = None
) -> Image:
    """A map's tiles on nothing, each `cell` pixels wide: all of them, or these columns and rows."""
    from PIL import Image

    columns, rows = columns or range(tilemap.width), rows or range(tilemap.height)
    picture = Image.new("RGBA", (len(columns) * cell, len(rows) * cell))
    looks = _tile_looks(cell)
    for y, row in enumerate(rows):
        for x, column in enumerate(columns):
            if (tile := tilemap.cell(column, row)) not in (AIR, SPAWN):
                picture.paste(looks[tile], (x * cell, y * cell))
    return picture


def on_sky(picture: Image) -> Image:
    from PIL import Image

    sky = Image.new("RGB", picture.size, SKY)
    sky.paste(picture, mask=picture)
    return sky


def png(picture: Image, **options: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", **options)
    return file.getvalue()


@lru_cache(maxsize=2)
def _tile_looks(cell: int) -> list[Image]:
    from PIL import Image

    atlas = course_picture("grass.png")
    side = atlas.width // _TILES_PER_ROW
    corners = (divmod(tile, _TILES_PER_ROW) for tile in range(256))
    boxes = ((x * side, y * side, (x + 1) * side, (y + 1) * side) for y, x in corners)
    return [atlas.crop(box).resize((cell, cell), Image.Resampling.LANCZOS) for box in boxes]
