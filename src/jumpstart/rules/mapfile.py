"""Reading map files as editors and spreadsheets save them."""

import re
from collections.abc import Iterator
from pathlib import Path

from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.files.text import decode
from jumpstart.rules.tilemap import Thing, TileMap

MAX_TILES = 4_000_000
MAX_BYTES = 32 * 1024 * 1024

_WORD = re.compile(r"[^\s,;]+")
# A spreadsheet leaves this where a cell is empty. Skipping it would shift the row.
_EMPTY_CELL = re.compile(r"(?:^|[,;])\s*[,;]")
_THING = re.compile(r"(?![SFP])([A-Z]) ([0-9]{1,7}) ([0-9]{1,7})")
_IDS = {str(number): number for number in range(256)}


class MapError(UserError):
    """A map that cannot be used."""


def read_map(path: Path) -> TileMap:
    """A map, with the things that are listed beside it."""
    return TileMap(parse_map(read_map_text(path), str(path)).rows, read_things(path))


def things_file(map_path: Path) -> Path:
    return map_path.with_suffix(".things")


def read_things(map_path: Path) -> tuple[Thing, ...]:
    """given/things.py reads the same file, and a property test holds the two equal."""
    path = things_file(map_path)
    if not path.is_file():
        return ()
    things = []
    for number, line in numbered_lines(read_map_text(path)):
        words = " ".join(re.findall(r'[^\s,;"\x1a]+', line.partition("#")[0])).upper()
        if thing := _THING.fullmatch(words):
            things.append(Thing(thing[1], int(thing[2]), int(thing[3])))
        elif words:
            raise MapError(
                f"{path}, line {number}: a thing is a letter other than S, F and P, "
                "then its column and its row, such as: C 12 7"
            )
    return tuple(things)


def write_things(map_path: Path, tilemap: TileMap) -> None:
    """Make the list beside a map's file hold just these things. With none, there is no list."""
    if tilemap.things:
        write_atomically(things_file(map_path), tilemap.things_text)
    else:
        things_file(map_path).unlink(missing_ok=True)


def write_clean_copy(path: Path, tilemap: TileMap) -> None:
    """A map and its things, in the form that any learner's reader can read."""
    write_things(path, tilemap)
    write_atomically(path, tilemap.text)


def read_map_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return map_text(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise MapError(f"Cannot read the map {path}: {error.strerror}. Check the name.") from None


def map_text(data: bytes, name: str) -> str:
    """The text of a map's file, wherever that is kept. `name` is what an error calls it."""
    if len(data) > MAX_BYTES:
        raise MapError(f"{name} is larger than 32 MB, the limit for a map. Make it smaller.")
    text, _ = decode(data)
    if "\0" in text:
        raise MapError(f"{name} is not a text file. A map is rows of numbers, saved as plain text.")
    return text


def is_plain(path: Path) -> bool:
    """Whether a map is saved so that a reader made of `split` and `int` can read it."""
    try:
        return all(map(str.isdecimal, path.read_text(encoding="utf-8").split()))
    except UnicodeError:
        return False


def parse_map(text: str, name: str = "the map") -> TileMap:
    rows: list[bytes] = []
    first_line = 0
    for number, line in numbered_lines(text):
        row = _parse_row(line, f"{name}, line {number}")
        if not row:
            continue
        if not rows:
            first_line = number
        elif len(row) != len(rows[0]):
            raise MapError(
                f"{name}, line {number}: this row has {len(row)} tiles, but line {first_line} has "
                f"{len(rows[0])}. Make every row the same length; 0 is air."
            )
        rows.append(row)
        require_size(len(row), len(rows), name)
    if not rows:
        raise MapError(f"{name} has no tiles. A map is rows of numbers, such as: 0 0 255 0")
    return TileMap(tuple(rows))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate(re.split(r"\r\n|\r|\n", text), 1)


def place_in(text: str, column: int, row: int) -> str:
    """Where a tile, counted from 0, stands in a map's text, as an editor counts."""
    rows = [(number, line) for number, line in numbered_lines(text) if _WORD.search(line)]
    number, line = rows[row]
    return f"line {number}, column {list(_WORD.finditer(line))[column].start() + 1}"


def format_map(tilemap: TileMap) -> str:
    """A map's text, with its numbers lined up in columns for editing by hand."""
    words = [f"{tile:3}" for tile in range(256)]
    return "".join(" ".join(words[tile] for tile in row) + "\n" for row in tilemap.rows)


def require_size(width: int, height: int, name: str) -> None:
    if width * height > MAX_TILES:
        raise MapError(f"{name} has more than 4 million tiles, the limit. Make it smaller.")


def _parse_row(line: str, place: str) -> bytes:
    last_word_ends = len(line.replace(",", " ").replace(";", " ").rstrip())
    if ("," in line or ";" in line) and (gap := _EMPTY_CELL.search(line, 0, last_word_ends)):
        raise MapError(f"{place}, column {gap.end()}: a cell is empty. Put 0 there for air.")
    try:
        return bytes(map(_IDS.__getitem__, _WORD.findall(line)))
    except KeyError:
        return bytes(_parse_tile(word, place) for word in _WORD.finditer(line))


def _parse_tile(word: re.Match[str], place: str) -> int:
    digits = word[0].strip('"')
    place = f"{place}, column {word.start() + 1}"
    if not re.fullmatch(r"-?[0-9]{1,18}", digits):
        raise MapError(
            f"{place}: {word[0][:30]!r} is not a whole number. "
            "A map holds only numbers from 0 to 255, so change it or delete it."
        )
    if not 0 <= int(digits) <= 255:
        raise MapError(f"{place}: there is no tile {digits}. Use a number from 0 to 255.")
    return int(digits)
