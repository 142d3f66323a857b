"""Things that letters in a map's sketch stand for: coins, enemies, or whatever you like.

`map convert` lists the letters of cave.txt in cave.things, beside cave.map. Each line there is a
letter, a column and a row, such as: C 12 7
"""

import json
import re
from pathlib import Path

import sdl2.ext

from given.basic2d import Point2d
from given.messages import give_up
from given.tiles import TILE_SIZE


def find_things(resources: sdl2.ext.Resources, map_name: str, letter: str) -> list[Point2d]:
    """The middle of every tile that has this letter in a map's sketch. There may be none."""
    if not re.fullmatch("[A-Z]", letter) or letter in "SFP":
        raise ValueError(f"A thing is one capital letter other than S, F and P, not {letter!r}.")
    if not map_name.endswith(".map"):
        raise ValueError(f"find_things needs a map's name, such as default.map, not {map_name!r}.")
    # `play --map` and `race` swap the map, so ask the resources where it really is.
    path = Path(resources.get_path(map_name)).with_suffix(".things")
    places = []
    for found, column, row in _read_things(path):
        if found == letter:
            places.append(Point2d((column + 0.5) * TILE_SIZE, (row + 0.5) * TILE_SIZE))
    return places


def _read_things(path: Path) -> list[tuple[str, int, int]]:
    if not path.is_file():
        return []
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), "replace")  # whichever editor saved it
    things = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        words = " ".join(re.findall(r'[^\s,;"\x1a]+', line.split("#")[0])).upper()
        if thing := re.fullmatch(r"(?![SFP])([A-Z]) ([0-9]{1,7}) ([0-9]{1,7})", words):
            things.append((thing[1], int(thing[2]), int(thing[3])))
        elif words:
            give_up(
                f"{path}, line {number}: a thing is a letter other than S, F and P, "
                "then its column and its row, such as: C 12 7"
            )
    return things
