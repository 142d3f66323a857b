"""Turning a Tiled map into one of ours.

A tile of the course's atlas keeps its id. A tile whose class is start, finish or spawn becomes
that. Any other tile becomes ground, with the right grass edges.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pytiled_parser.exception import UnknownFormat
from pytiled_parser.layer import Layer, LayerGroup, TileLayer
from pytiled_parser.parser import parse_map
from pytiled_parser.tiled_map import TiledMap
from pytiled_parser.tileset import Tileset

from jumpstart.maps.cells import Cell
from jumpstart.rules.mapfile import MapError, require_size
from jumpstart.rules.sketch import sketch_to_rows
from jumpstart.rules.tilemap import AIR, FINISH, OPEN_TILES, SPAWN, START, TILE, TileMap

_WITHOUT_FLIPS = 0x0FFFFFFF

_GROUND, _FOREIGN = -1, -2
_CLASSES = {"ground": _GROUND, "start": START, "finish": FINISH, "spawn": SPAWN}

_SAVE_AGAIN = "Open it in Tiled 1.2 or newer, and save it again."
_CHOOSE_CSV = "In Tiled, open Map > Map Properties, set Tile Layer Format to CSV, and save."
# The library checks little, so a damaged file can fail in any of these ways.
_DAMAGE = (UnknownFormat, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_BAD_DATA = (RuntimeError, AssertionError, EOFError, OSError, SyntaxError, zlib.error)


@dataclass(frozen=True)
class FlatLayer:
    names: tuple[str, ...]
    """Those of the groups that it is in, then its own."""
    visible: bool
    shifted: bool
    gids: dict[Cell, int]
    """Tiled's number for the tile in each cell that has one."""

    @property
    def name(self) -> str:
        return self.names[-1]

    def is_called(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.names)


def flatten(
    layers: Sequence[Layer], path: Path, groups: tuple[Layer, ...] = ()
) -> Iterator[FlatLayer]:
    """From the back to the front. Objects and images are left out."""
    for layer in layers:
        family = (*groups, layer)
        if isinstance(layer, LayerGroup):
            yield from flatten(layer.layers or [], path, family)
        elif isinstance(layer, TileLayer):
            yield FlatLayer(
                names=tuple(str(each.name) for each in family),
                visible=all(each.visible for each in family),
                shifted=any(any(each.offset) for each in family),
                gids=dict(_gids(layer, path)),
            )


def _gids(layer: TileLayer, path: Path) -> Iterator[tuple[Cell, int]]:
    pieces = [(chunk.coordinates, chunk.size, chunk.data) for chunk in layer.chunks or []]
    whole = [((0, 0), layer.size or (0, 0), layer.data)] if layer.data else []
    for (left, top), (width, height), rows in (*pieces, *whole):
        numbers = all(type(gid) is int and gid >= 0 for row in rows for gid in row)
        if not numbers or len(rows) != height or any(len(row) != width for row in rows):
            raise MapError(
                f'{path}: the layer "{layer.name}" does not hold the {width} by {height} tiles '
                "that it should. Open the map in Tiled, and save it again."
            )
        for y, row in enumerate(rows, int(top)):
            for x, gid in enumerate(row, int(left)):
                if gid & _WITHOUT_FLIPS:
                    yield (x, y), gid & _WITHOUT_FLIPS


def read_tiled(path: Path, text: str, solid_layers: Sequence[str] = ()) -> TileMap:
    """Starts, finishes and spawns count on every visible layer, and ground on the solid ones."""
    tiled = open_tiled(path, text)
    layers = list(flatten(tiled.layers, path))
    gids = {gid for layer in layers for gid in layer.gids.values()}
    meanings = {gid: _meaning(gid, tiled, path) for gid in sorted(gids)}
    solid = _named(layers, solid_layers, path) or _obvious(layers, meanings, path)
    tiles: dict[Cell, int] = {}
    for layer in layers:
        is_solid = layer in solid
        painted = {
            cell: tile
            for cell, gid in layer.gids.items()
            if (tile := meanings[gid]) != AIR
            and (is_solid or (layer.visible and tile in OPEN_TILES))
        }
        if painted and layer.shifted:
            raise MapError(
                f'{path}: the layer "{layer.name}" is shifted off the grid. '
                "In Tiled, set its Horizontal Offset and Vertical Offset to 0."
            )
        tiles |= painted
    if not tiles:
        raise MapError(
            f"{path} has no tiles to convert. Paint on a tile layer that is not hidden: "
            "objects and images are left out."
        )
    return _assemble(tiles, *_extent(tiled, tiles, path))


def _meaning(gid: int, tiled: TiledMap, path: Path) -> int:
    first = max((first for first in tiled.tilesets if first <= gid), default=0)
    tileset, number = tiled.tilesets.get(first), gid - first
    if tileset is None or (_is_atlas(tileset) and number > 255):
        raise MapError(f"{path} uses tile {gid}, which is in no tileset. Rub it out in Tiled.")
    if _is_atlas(tileset):
        return number
    tile = (tileset.tiles or {}).get(number)
    return _CLASSES.get(str(tile and tile.class_).lower(), _FOREIGN)


def _is_atlas(tileset: Tileset) -> bool:
    named = tileset.name == "jumpstart" or (tileset.image and tileset.image.name == "grass.png")
    return bool(named) and (tileset.tile_width, tileset.tile_count) == (TILE, 256)


def _named(layers: list[FlatLayer], names: Sequence[str], path: Path) -> list[FlatLayer]:
    for name in names:
        if not any(layer.is_called(name) for layer in layers):
            raise MapError(f'{path} has no tile layer called "{name}". {_choices(layers)}')
    return [layer for layer in layers if any(map(layer.is_called, names))]


def _obvious(layers: list[FlatLayer], meanings: dict[int, int], path: Path) -> list[FlatLayer]:
    """Nothing says whether a foreign tile is a wall or a coin, so several layers need a choice."""
    kinds = [(layer, {meanings[gid] for gid in layer.gids.values()}) for layer in layers]
    kinds = [(layer, tiles) for layer, tiles in kinds if layer.visible and tiles - OPEN_TILES]
    if len(kinds) > 1 and any(_FOREIGN in tiles for _, tiles in kinds):
        raise MapError(f"{path} has several tile layers. Which are solid? {_choices(layers)}")
    return [layer for layer, _ in kinds]


def _choices(layers: list[FlatLayer]) -> str:
    options = ", ".join(f'--layer "{layer.name}"' for layer in layers)
    return f"Add one or more of: {options}" if layers else "Paint on a tile layer in Tiled."


def _extent(tiled: TiledMap, tiles: dict[Cell, int], path: Path) -> tuple[range, range]:
    if not tiled.infinite:
        return range(int(tiled.map_size.width)), range(int(tiled.map_size.height))
    # A rim of air, or the outermost tiles would go on for ever.
    columns, rows = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*tiles, strict=True))
    require_size(len(columns), len(rows), str(path))
    return columns, rows


def _assemble(tiles: dict[Cell, int], columns: range, rows: range) -> TileMap:
    grid = [[tiles.get((x, y), AIR) for x in columns] for y in rows]
    sketch = ["".join("." if tile in OPEN_TILES else "#" for tile in row) for row in grid]
    return TileMap(
        tuple(
            bytes(tile if tile >= 0 else look for tile, look in zip(row, looks, strict=True))
            for row, looks in zip(grid, sketch_to_rows(sketch), strict=True)
        )
    )


def open_tiled(path: Path, text: str) -> TiledMap:
    """`text` is what the file holds."""
    try:
        _require_usable(_header(path, text), path)
        return parse_map(path, "utf-8-sig")
    except FileNotFoundError as error:
        raise MapError(
            f"{path} needs {error.filename}, which is missing. Put that file back, or embed the "
            "tileset in the map with Tiled."
        ) from None
    except (*_DAMAGE, *_BAD_DATA) as error:
        raise MapError(_explain(error, path, text)) from None


def _header(path: Path, text: str) -> dict[str, Any]:
    try:
        if text.lstrip().startswith("<"):
            root = ElementTree.fromstring(text)
            return {**root.attrib, "type": root.tag}
        record = json.loads(text)
    except ElementTree.ParseError as error:
        line, column = error.position[0], error.position[1] + 1
    except json.JSONDecodeError as error:
        line, column = error.lineno, error.colno
    else:
        return record if isinstance(record, dict) else {}
    raise MapError(f"{path}, line {line}, column {column}: the file is damaged. {_SAVE_AGAIN}")


def _require_usable(header: dict[str, Any], path: Path) -> None:
    if header.get("type") == "tileset" or "tilecount" in header:
        raise MapError(f"{path} is a tileset, not a map. Convert the map that uses it.")
    if "orientation" not in header:
        raise MapError(f"{path} is not a Tiled map. Save one from Tiled as .tmx or .tmj.")
    if header["orientation"] != "orthogonal":
        raise MapError(
            f"{path} is {header['orientation']}, but the game needs a plain square grid. "
            "In Tiled, open Map > Map Properties and set Orientation to Orthogonal."
        )
    require_size(int(header["width"]), int(header["height"]), str(path))


def _explain(error: Exception, path: Path, text: str) -> str:
    cause = error.__context__ if isinstance(error, UnknownFormat) and error.__context__ else error
    if "zstd" in str(cause):
        return f"{path} is packed with Zstandard, which cannot be read here. {_CHOOSE_CSV}"
    if "<data>" in text:
        return f"{path} keeps its tiles in the old XML format. {_CHOOSE_CSV}"
    if isinstance(cause, UnicodeError):
        return f"{path} or its tileset is not saved as UTF-8. {_SAVE_AGAIN}"
    detail = f"it has no {cause}" if isinstance(cause, KeyError) else str(cause)
    return f"{path} or its tileset is damaged or too old: {detail}. {_SAVE_AGAIN}"
