"""Trying out the map reader and get_tile, and telling what is wrong with their answers."""

import random
from collections.abc import Callable, Sequence

import plans.tilemap
from jumpstart.grading.checks import recognise
from jumpstart.grading.fault import Fault
from jumpstart.grading.game import Game
from jumpstart.grading.learner import Stopped
from jumpstart.grading.observations import OUTSIDE, Call, Drawing, MapReading
from jumpstart.grading.plans import planned
from jumpstart.rules.mapfile import parse_map
from jumpstart.rules.tilemap import TILE, TileMap


def jumbled(width: int, height: int) -> TileMap:
    """A map in which no two tiles are alike."""
    tiles = bytes(random.Random(width).sample(range(256), width * height))
    return TileMap(tuple(tiles[n : n + width] for n in range(0, len(tiles), width)))


SMALL = parse_map("0 78 255\n16 1 110")
JUMBLED = [jumbled(7, 4), jumbled(3, 9), jumbled(1, 2), jumbled(5, 1)]

# The index that each mistake gives for column x and row y, in a map w wide and h high.
_WRONG_INDEXES: dict[str, Callable[[int, int, int, int], int]] = {
    "index-placeholder": lambda x, y, w, h: 0,
    "index-swapped": lambda x, y, w, h: x * w + y,
    "index-by-height": lambda x, y, w, h: y * h + x,
    "index-by-columns": lambda x, y, w, h: x * h + y,
    "index-added": lambda x, y, w, h: x + y,
    "index-from-one": lambda x, y, w, h: y * w + x + 1,
}


def flat(tilemap: TileMap) -> list[int]:
    return list(b"".join(tilemap.rows))


def cells(tilemap: TileMap) -> list[tuple[int, int]]:
    return [(x, y) for y in range(tilemap.height) for x in range(tilemap.width)]


def centres(tilemap: TileMap) -> list[tuple[float, float]]:
    return [((x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in cells(tilemap)]


def read(game: Game, texts: Sequence[str], untidy: bool = False) -> list[MapReading]:
    """What the learner's reader makes of each text, with advice if it stops."""
    try:
        with planned(plans.tilemap.read, game, texts[-2 if untidy else 0]):
            return game.tilemap.load(texts)
    except Stopped as stopped:
        stopped.mistake = _reader_mistake(stopped.fault, untidy)
        raise


def _reader_mistake(fault: Fault, untidy: bool) -> str | None:
    """Told by the word that int() refused."""
    word = fault.message.partition("int() with base 10: ")[2]
    mistakes = {
        "split-on-space": untidy and word in ("''", r"'\n'"),
        "digit-by-digit": word == "' '",
        "not-split": word.startswith("'0 78 255"),
        "path-not-opened": word in ("'/'", "'C'") or word.endswith(".map'"),
        "blank-line-refused": untidy and fault.type == "ValueError" and not word,
    }
    return recognise(mistakes)


def tiles_mistake(tiles: list[object], tilemap: TileMap) -> str | None:
    right, digits = flat(tilemap), [int(digit) for digit in tilemap.text if digit.isdigit()]
    mistakes = {
        "nothing-read": not tiles,
        "rows-nested": any(isinstance(tile, list) for tile in tiles),
        "tiles-as-text": any(isinstance(tile, str) for tile in tiles),
        "tiles-as-decimals": tiles == right,
        "only-first-row": tiles == list(tilemap.rows[0]),
        "only-last-row": tiles == list(tilemap.rows[-1]),
        "append-outside-loop": tiles in ([row[-1] for row in tilemap.rows], right[-1:]),
        "digit-by-digit": tiles == digits,
        "air-left-out": tiles == [tile for tile in right if tile],
        "tiles-shared": len(tiles) > len(right) and tiles[:6] == flat(SMALL),
        "path-not-opened": len(tiles) > 1000,
    }
    return recognise(mistakes)


def size_mistake(width: object, height: object, tilemap: TileMap) -> str | None:
    letters = tilemap.text.index("\n")
    mistakes = {
        "size-not-whole": isinstance(width, float) or isinstance(height, float),
        "size-swapped": [height, width] == [tilemap.width, tilemap.height],
        "every-tile-counted": len(flat(tilemap)) in (width, height),
        "letters-counted": width in (letters, letters + 1),
        "not-counted": 0 in (width, height),
    }
    return recognise(mistakes)


def index_mistake(found: Sequence[Sequence[object]]) -> str | None:
    """`found` holds the learner's tile at each of the centres, for each of the JUMBLED maps."""

    def tiles_by(index: Callable[[int, int, int, int], int], tilemap: TileMap) -> list[object]:
        tiles = dict(enumerate(flat(tilemap)))
        size = tilemap.width, tilemap.height
        return [tiles.get(index(*cell, *size), OUTSIDE) for cell in cells(tilemap)]

    return recognise(
        {
            mistake: list(found) == [tiles_by(index, tilemap) for tilemap in JUMBLED]
            for mistake, index in _WRONG_INDEXES.items()
        }
    )


def scrolls(before: Drawing, after: Drawing) -> bool:
    """Whether anything went left and up, after the camera went a little way right and down.

    One picture is enough, because a learner's map may have a zoom, or a panel that stays still.
    """
    was, now = ({_corner(call) for call in it.named("copy")} for it in (before, after))
    return any(
        picture == same and 0 < x - new_x < TILE / 2 and 0 < y - new_y < TILE / 2
        for picture, x, y in was
        for same, new_x, new_y in now
    )


def _corner(copy: Call) -> tuple[str, float, float]:
    """Where the whole picture's corner would be: a map can also scroll by what is cut from it."""
    source, place = copy.source or (0, 0), copy.place or (0, 0)
    return copy.picture, place[0] - source[0], place[1] - source[1]
