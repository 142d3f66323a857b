"""A map as the rules see it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

TILE = 64
AIR, START, FINISH, SPAWN = 0, 78, 110, 255
OPEN_TILES = frozenset({AIR, START, FINISH, SPAWN})
DEFAULT_SPAWN = (170.0, 500.0)


class Thing(NamedTuple):
    """A letter of a sketch. What it stands for is up to the game."""

    letter: str
    column: int
    row: int


@dataclass(frozen=True)
class TileMap:
    """Rows of tile ids, all of one length."""

    rows: tuple[bytes, ...]
    things: tuple[Thing, ...] = ()
    """No rule looks at these, and they are no part of `text` or `sha256`."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def spawn(self) -> tuple[float, float]:
        """The middle of the first spawn tile in reading order."""
        for y, row in enumerate(self.rows):
            if SPAWN in row:
                return (row.index(SPAWN) + 0.5) * TILE, (y + 0.5) * TILE
        return DEFAULT_SPAWN

    @cached_property
    def text(self) -> str:
        """The canonical form: numbers joined by one space, each row ended by a newline."""
        return "".join(" ".join(map(str, row)) + "\n" for row in self.rows)

    @cached_property
    def things_text(self) -> str:
        """The file that lists the things, as given/things.py reads it. Empty if there are none."""
        lines = "".join(f"{letter} {column} {row}\n" for letter, column, row in self.things)
        return lines and f"# A letter, its column and its row. The top left tile is 0 0.\n{lines}"

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode("ascii")).hexdigest()

    def cell(self, column: int, row: int) -> int:
        """The tile in a cell. Edge tiles go on for ever."""
        rows = self.rows
        tiles = rows[0 if row < 0 else row if row < len(rows) else -1]
        return tiles[0 if column < 0 else column if column < len(tiles) else -1]

    def tile_at(self, x: float, y: float) -> int:
        return self.cell(int(x // TILE), int(y // TILE))
