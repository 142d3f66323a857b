"""Finding and reading the files of a side quest's levels."""

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import sdl2.ext

from given.messages import give_up

MAX_BYTES = 32 * 1024 * 1024
MAX_TILES = 4_000_000

Level = TypeVar("Level")


class LevelError(Exception):
    """A level that cannot be played. `problem` gives the cause and the fix."""

    def __init__(self, path: Path, problem: str, line: int = 0, column: int = 0) -> None:
        place = f", line {line}" * bool(line) + f", column {column}" * bool(column)
        super().__init__(f"{path}{place}: {problem}")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(65536)  # Windows is slow to make room for a large read
            if file.peek():
                data += file.read(MAX_BYTES)
    except OSError as error:
        raise LevelError(path, f"{error.strerror}. Check the name.") from None
    if len(data) > MAX_BYTES:
        raise LevelError(path, "it is larger than 32 MB, the limit for a map. Make it smaller.")
    return data


def read_lines(path: Path) -> list[str]:
    """The lines of a text file, whichever editor saved it."""
    data = read_bytes(path)
    text = data.decode(json.detect_encoding(data), "replace")  # UTF-8, UTF-16 or UTF-32
    if "\0" in text:
        raise LevelError(path, "it is not a text file. Save the level as plain text.")
    return re.split(r"\r\n|\r|\n", text)


def check_size(path: Path, width: int, height: int) -> None:
    if width * height > MAX_TILES:
        raise LevelError(path, "it has more than 4 million tiles, the limit. Make it smaller.")


def load_levels(
    resources: sdl2.ext.Resources, suffix: str, read: Callable[[Path], Level]
) -> list[Level]:
    """The files named after the command, as by `play --map`, or else level1, level2 and so on."""
    numbered = re.compile(rf"level\d+{re.escape(suffix)}")
    names = sorted(filter(numbered.fullmatch, resources.files), key=lambda name: (len(name), name))
    paths = sys.argv[1:] or [resources.get_path(name) for name in names or [f"level1{suffix}"]]
    try:
        return [read(Path(path)) for path in paths]
    except LevelError as error:
        give_up(str(error))
