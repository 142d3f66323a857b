"""Turning a Tiled map into one of ours.

A tile of the course's atlas keeps its id. A tile whose class is start, finish or spawn becomes
that. Any other tile becomes ground, with the right grass edges.

Only tile layers and tilesets are read. Whatever else Tiled saves, such as objects, pictures and
properties, is never looked at, so it cannot get in the way.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, cast
from xml.etree import ElementTree

from pytiled_parser.layer import TileLayer
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.tmx import layer as tmx_layer

from jumpstart.rules.cells import Cell
from jumpstart.rules.mapfile import MapError, read_map_text, require_size
from jumpstart.rules.sketch import sketch_to_rows
from jumpstart.rules.tilemap import AIR, FINISH, OPEN_TILES, SPAWN, START, TILE, TileMap

_WITHOUT_FLIPS = 0x0FFFFFFF

_GROUND, _FOREIGN = -1, -2
_CLASSES = {"ground": _GROUND, "start": START, "finish": FINISH, "spawn": SPAWN}

_SAVE_AGAIN = "Open it in Tiled 1.2 or newer, and save it again."
_CHOOSE_CSV = "In Tiled, open Map > Map Properties, set Tile Layer Format to CSV, and save."
# The library checks little, so a damaged file can fail in any of these ways.
_DAMAGE = (
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
    *(RuntimeError, AssertionError, EOFError, OSError, zlib.error),
)
_ABOUT_TILES = ("type", "name", "width", "height", "data", "chunks", "encoding", "compression")

_Part: TypeAlias = "ElementTree.Element | dict[str, Any]"
"""A piece of a file in either of Tiled's formats."""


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


@dataclass(frozen=True)
class Tileset:
    is_atlas: bool
    """Whether it is the course's own picture, whose tiles keep their ids."""
    classes: dict[int, str]


@dataclass(frozen=True)
class TiledMap:
    size: tuple[int, int] | None
    """None for an infinite map."""
    tilesets: dict[int, Tileset]
    """By the number of each one's first tile."""
    layers: list[FlatLayer]


def read_tiled(path: Path, text: str, solid_layers: Sequence[str] = ()) -> TileMap:
    """Starts, finishes and spawns count on every visible layer, and ground on the solid ones."""
    tiled = open_tiled(path, text)
    layers = tiled.layers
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
    if tileset is None or (tileset.is_atlas and number > 255):
        raise MapError(f"{path} uses tile {gid}, which is in no tileset. Rub it out in Tiled.")
    if tileset.is_atlas:
        return number
    return _CLASSES.get(tileset.classes.get(number, "").lower(), _FOREIGN)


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
    if tiled.size:
        return range(tiled.size[0]), range(tiled.size[1])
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
        document = _document(path, text)
        header = _facts(document)
        _require_usable(header, path)
        size = int(header["width"]), int(header["height"])
        require_size(*size, str(path))
        tilesets = _children(document, "tilesets", "tileset")
        return TiledMap(
            None if _is_set(header.get("infinite")) else size,
            {int(_facts(each)["firstgid"]): _tileset(each, path) for each in tilesets},
            list(_flatten(document, path)),
        )
    except _DAMAGE as error:
        raise MapError(_explain(error, path, text)) from None


def _document(path: Path, text: str) -> _Part:
    try:
        if text.lstrip().startswith("<"):
            return ElementTree.fromstring(text)
        record = json.loads(text)
    except ElementTree.ParseError as error:
        line, column = error.position[0], error.position[1] + 1
    except json.JSONDecodeError as error:
        line, column = error.lineno, error.colno
    else:
        return record if isinstance(record, dict) else {}
    raise MapError(f"{path}, line {line}, column {column}: the file is damaged. {_SAVE_AGAIN}")


def _facts(part: _Part) -> dict[str, Any]:
    return part if isinstance(part, dict) else part.attrib


def _children(part: _Part, key: str, *tags: str) -> list[_Part]:
    """Those under `key` in JSON, or with one of these `tags` in XML."""
    if isinstance(part, dict):
        return list(part.get(key, ()))
    return [each for each in part if each.tag in tags]


def _is_set(flag: object) -> bool:
    return flag in (True, "1")


def _tileset(part: _Part, path: Path) -> Tileset:
    if source := _facts(part).get("source"):
        file = path.parent / source
        if not file.is_file():
            raise MapError(
                f"{path} needs {file}, which is missing. Put that file back, or embed the "
                "tileset in the map with Tiled."
            )
        part = _document(file, read_map_text(file))
    facts = _facts(part)
    images = [
        facts.get("image"),
        *(_facts(it).get("source") for it in _children(part, "", "image")),
    ]
    named = facts["name"] == "jumpstart" or "grass.png" in (Path(str(it)).name for it in images)
    tiles = map(_facts, _children(part, "tiles", "tile"))
    return Tileset(
        is_atlas=named and (int(facts["tilewidth"]), int(facts["tilecount"])) == (TILE, 256),
        classes={int(it["id"]): str(it.get("class", it.get("type"))) for it in tiles},
    )


def _flatten(part: _Part, path: Path, groups: tuple[_Part, ...] = ()) -> Iterator[FlatLayer]:
    """From the back to the front."""
    for layer in _children(part, "layers", "layer", "group"):
        kind = layer["type"] if isinstance(layer, dict) else layer.tag
        family = [_facts(each) for each in (*groups, layer)]
        if kind == "group":
            yield from _flatten(layer, path, (*groups, layer))
        elif kind in ("layer", "tilelayer"):
            yield FlatLayer(
                names=tuple(str(each.get("name", "")) for each in family),
                visible=all(_is_set(each.get("visible", True)) for each in family),
                shifted=any(float(each.get(f"offset{xy}", 0)) for each in family for xy in "xy"),
                gids=dict(_gids(_unpacked(layer), path)),
            )


def _unpacked(layer: _Part) -> TileLayer:
    """The library knows every way in which tiles are packed. It is shown nothing but those."""
    facts = {key: value for key, value in _facts(layer).items() if key in _ABOUT_TILES}
    if isinstance(layer, dict):
        usual = {"opacity": 1, "visible": True, "compression": ""}
        unpacked = json_layer.parse(cast(json_layer.RawLayer, usual | facts), "utf-8")
    else:
        bare = ElementTree.Element("layer", facts)
        bare.extend([it for it in layer.findall("data") if len(it) or (it.text or "").strip()])
        unpacked = tmx_layer.parse(bare, "utf-8")
    return cast(TileLayer, unpacked)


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


def _require_usable(header: dict[str, Any], path: Path) -> None:
    if "tilecount" in header:
        raise MapError(f"{path} is a tileset, not a map. Convert the map that uses it.")
    if "orientation" not in header:
        raise MapError(f"{path} is not a Tiled map. Save one from Tiled as .tmx or .tmj.")
    if header["orientation"] != "orthogonal":
        raise MapError(
            f"{path} is {header['orientation']}, but the game needs a plain square grid. "
            "In Tiled, open Map > Map Properties and set Orientation to Orthogonal."
        )


def _explain(error: Exception, path: Path, text: str) -> str:
    if "zstd" in str(error):
        return f"{path} is packed with Zstandard, which cannot be read here. {_CHOOSE_CSV}"
    if "<data>" in text:
        return f"{path} keeps its tiles in the old XML format. {_CHOOSE_CSV}"
    detail = f"it has no {error}" if isinstance(error, KeyError) else str(error)
    return f"{path} or its tileset is damaged or too old: {detail}. {_SAVE_AGAIN}"
