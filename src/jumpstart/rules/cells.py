"""A map as a grid of cells, with no pixels and no speeds."""

from collections.abc import Iterator

from jumpstart.rules.tilemap import OPEN_TILES, TILE, TileMap

Cell = tuple[int, int]
"""Column and row, from 0."""

JUMP_ROWS = 4
"""How many rows the player's centre can rise in one jump."""


def cells_of(tilemap: TileMap, tile: int) -> Iterator[Cell]:
    """Where a tile stands, in reading order."""
    for row, tiles in enumerate(tilemap.rows):
        column = -1
        while (column := tiles.find(tile, column + 1)) >= 0:
            yield column, row


def cell_at(tilemap: TileMap, x: float, y: float) -> Cell:
    """Edge tiles go on for ever, so every point belongs to a cell of the map."""
    return (
        min(max(int(x // TILE), 0), tilemap.width - 1),
        min(max(int(y // TILE), 0), tilemap.height - 1),
    )


def is_open(tilemap: TileMap, column: int, row: int) -> bool:
    return tilemap.cell(column, row) in OPEN_TILES


def has_footing(tilemap: TileMap, column: int, row: int) -> bool:
    """Whether a player centred in this cell might stand, if only on the lip of a ledge."""
    return any(
        is_open(tilemap, under, row) and not is_open(tilemap, under, row + 1)
        for under in (column, column - 1, column + 1)
    )
