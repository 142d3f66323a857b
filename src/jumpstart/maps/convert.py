"""The files that a map is drawn in: beginning one, and reading it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from jumpstart.course import paths
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.rules.mapfile import MapError, read_map, read_map_text
from jumpstart.rules.sketch import is_sketch, parse_sketch
from jumpstart.rules.tilemap import TileMap

Kind = Literal["Tiled map", "sketch", "map"]

TILED = paths.RESOURCES / "tiled"

_TILESETS = (
    TILED / "brushes.tsx",
    TILED / "brushes.png",
    TILED / "jumpstart.tsx",
    paths.RESOURCES / "grass.png",
)


def kind_of(path: Path, text: str) -> Kind:
    if path.suffix.lower() in (".tmx", ".tmj", ".json") or text.lstrip().startswith(("<", "{")):
        return "Tiled map"
    return "sketch" if is_sketch(text) else "map"


def read_drawing(path: Path, solid_layers: Sequence[str] = ()) -> TileMap:
    """A Tiled map, a sketch, or rows of numbers."""
    text = read_map_text(path)
    kind = kind_of(path, text)
    if kind == "Tiled map":
        from jumpstart.maps.tiled import read_tiled

        return read_tiled(path, text, solid_layers)
    if solid_layers:
        raise MapError(f"{path} is a {kind}, and only Tiled maps have layers. Leave out --layer.")
    is_map = kind == "map" and re.search(r"[0-9]", text)
    return read_map(path) if is_map else parse_sketch(text, str(path))


def begin_map(folder: Path, name: str, tiled: bool) -> Path:
    """Put a sketch, or a Tiled map and its tilesets, into `folder`. Nothing is replaced."""
    if not re.fullmatch(r"\w[\w -]{0,39}", name):
        raise UserError(f"{name!r} will not do as a name. Use up to 40 letters, digits and dashes.")
    template = TILED / ("template.tmx" if tiled else "template.txt")
    path = folder / f"{name}{template.suffix}"
    for taken in path, path.with_suffix(".map"):
        if taken.exists():
            raise UserError(f"You already have {taken}. Choose another name.")
    for source in _TILESETS if tiled else ():
        if not (folder / source.name).exists():
            write_atomically(folder / source.name, source.read_bytes())
    write_atomically(path, template.read_bytes())
    return path
