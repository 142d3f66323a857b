"""Turns a map sketched in plain characters into tile ids with the right grass edges."""

import re
import zlib
from pathlib import Path

from jumpstart.rules.mapfile import MapError, numbered_lines, read_map, read_map_text, require_size
from jumpstart.rules.tilemap import AIR, Thing, TileMap

GROUND = "#"
OPEN_TILES = {".": 0, " ": 0, "S": 78, "F": 110, "P": 255}
_THING = re.compile(r"(?![SFP])[A-Z]")

# The ids of ground tiles, by the sides that face the open: Top, Right, Bottom, Left.
# The first id is the plain look and the others are decorated. The atlas is drawn from this table.
EDGE_TILES: dict[str, tuple[int, ...]] = {
    "": (1, 2, 3, 64, 65, 66, 67),
    "T": (16, 17, 18, 19),
    "R": (21, 38),
    "B": (52, 53, 54),
    "L": (20, 22),
    "TR": (5,),
    "TB": (33, 35),
    "TL": (4,),
    "RB": (37,),
    "RL": (23,),
    "BL": (36,),
    "TRB": (34,),
    "TRL": (7,),
    "TBL": (32,),
    "RBL": (39,),
    "TRBL": (6,),
}

# Buried tiles at the foot of a wall, by the sides on which a neighbour's grass runs into them.
CORNER_TILES = {"L": 48, "R": 49, "RL": 50}

_SIDES = {"T": (0, -1), "R": (1, 0), "B": (0, 1), "L": (-1, 0)}

# Word processors swap in an ellipsis for three dots, and a hard space for a space.
_AS_TYPED = str.maketrans({"\u2026": "...", "\u00a0": " ", "s": "S", "f": "F", "p": "P"})
_KEY = (
    "Use # for ground, . for air, S for start, F for finish and P for the spawn. "
    "Any other capital letter places a thing."
)


def is_sketch(text: str) -> bool:
    """Told by what the text mostly holds, so that one slip is reported as a slip."""
    sample = text[:100_000]
    return len(re.findall(r"[#.\u2026]", sample)) > len(re.findall(r"[0-9]", sample))


def read_map_or_sketch(path: Path) -> TileMap:
    text = read_map_text(path)
    return parse_sketch(text, str(path)) if is_sketch(text) else read_map(path)


def parse_sketch(text: str, name: str = "the sketch") -> TileMap:
    """Read a sketch as people save it. Blank lines around it and spaces after a line are dropped.

    A sketch that uses dots for air may also be indented.
    """
    lines = [(number, line.rstrip()) for number, line in numbered_lines(text.rstrip("\x1a"))]
    for number, line in lines:
        _require_known(line, f"{name}, line {number}")
    lines = [(number, line.translate(_AS_TYPED)) for number, line in lines]
    drawn = [(number, line) for number, line in lines if line]
    if not drawn:
        raise MapError(f"{name} is empty. Draw some ground with #.")
    lines = lines[drawn[0][0] - 1 : drawn[-1][0]]
    grid = [line for _, line in lines]
    if any("." in line for line in grid):
        indent = min(len(line) - len(line.lstrip()) for _, line in drawn)
        grid = [line[indent:] for line in grid]
        if not any(" " in line for line in grid):
            _require_no_blank(lines, name)
    require_size(max(map(len, grid)), len(grid), name)
    return sketch_to_map(grid)


def sketch_to_map(lines: list[str]) -> TileMap:
    """The tiles and the things of a tidy sketch."""
    things = (
        Thing(found[0], found.start(), row)
        for row, line in enumerate(lines)
        for found in _THING.finditer(line)
    )
    return TileMap(tuple(map(bytes, sketch_to_rows(lines))), tuple(things))


def _require_known(line: str, place: str) -> None:
    if stray := re.search(r"[^#.A-Zsfp \u00a0\u2026]", line):
        what = "a tab has no fixed width" if stray[0] == "\t" else f"{stray[0]!r} is not a tile"
        raise MapError(f"{place}, column {stray.start() + 1}: {what}. {_KEY}")


def _require_no_blank(lines: list[tuple[int, str]], name: str) -> None:
    """Among rows of dots, a blank line could be a row of air or a slip."""
    for number, line in lines:
        if not line:
            raise MapError(
                f"{name}, line {number} is blank. Delete it, or type a dot for a row of air."
            )


def sketch_to_rows(lines: list[str]) -> list[list[int]]:
    """Return the tile ids for a sketch: `#` ground, `.` or space air, `S` start, `F` finish and
    `P` spawn. Any other capital is a thing, and its tile is air.

    Short lines are filled up with air, and empty lines at the end are dropped. Raises ValueError
    for an empty sketch or an unknown character.
    """
    grid = _rectangle(lines)
    return [[_tile(grid, x, y) for x in range(len(line))] for y, line in enumerate(grid)]


def _rectangle(lines: list[str]) -> list[str]:
    grid = [line.rstrip("\r\n") for line in lines]
    while grid and not grid[-1]:
        grid.pop()
    if not grid:
        raise ValueError("The sketch is empty. Draw some ground with #.")
    width = max(len(line) for line in grid)
    return [line.ljust(width) for line in grid]


def _tile(grid: list[str], x: int, y: int) -> int:
    character = grid[y][x]
    if character == GROUND:
        return _ground_tile(grid, x, y)
    if character not in OPEN_TILES and not _THING.match(character):
        raise ValueError(f"Line {y + 1}, column {x + 1} of the sketch has {character!r}. {_KEY}")
    return OPEN_TILES.get(character, AIR)


def _ground_tile(grid: list[str], x: int, y: int) -> int:
    exposed = "".join(side for side, (dx, dy) in _SIDES.items() if _is_open(grid, x + dx, y + dy))
    if not exposed:
        grassy = "".join(side for side in "RL" if _is_open(grid, x + _SIDES[side][0], y - 1))
        if grassy:
            return CORNER_TILES[grassy]
    if x in (0, len(grid[0]) - 1) or y in (0, len(grid) - 1):
        return EDGE_TILES[exposed][0]  # these go on for ever, and a decoration would too
    return _pick_look(EDGE_TILES[exposed], x, y, one_in=3 if "T" in exposed else 7)


def _is_open(grid: list[str], x: int, y: int) -> bool:
    line = grid[min(max(y, 0), len(grid) - 1)]
    return line[min(max(x, 0), len(line) - 1)] != GROUND


def _pick_look(looks: tuple[int, ...], x: int, y: int, one_in: int) -> int:
    """Decorate some tiles, chosen by position alone so that an edit changes nothing far away."""
    plain, *decorated = looks
    roll = zlib.crc32(f"{x},{y}".encode("ascii"))
    if decorated and roll % one_in == 0:
        return decorated[roll // one_in % len(decorated)]
    return plain
