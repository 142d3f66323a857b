"""How a parser's time grows with its input: python benchmarks/parsers.py"""

import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from measuring import Targets, side_by_side

from jumpstart.classroom.sheets import read_sheet
from jumpstart.errors import UserError
from jumpstart.maps.convert import read_drawing
from jumpstart.race.runs import read_run
from jumpstart.rules.mapfile import read_map

Reader = Callable[[Path], object]

REPEATS = 10_000
CASES: dict[str, tuple[Reader, str, str, str]] = {
    "a map": (read_map, "", "0 1 16 78\n", ""),
    "a map's row that ends in commas": (read_map, "0", ",", ""),
    "a sketch": (read_drawing, "", ".#.#\n", ""),
    "a run": (read_run, '{"inputs": [', '[1, "R"], ', "0]}"),
    "a sheet": (read_sheet, "Name,Grade\n", "Zoë,1\n", ""),
}


def attempt(read: Reader, path: Path) -> None:
    with suppress(UserError):
        read(path)


def main() -> bool:
    targets = Targets()
    with tempfile.TemporaryDirectory() as folder:
        files = {Path(folder, "small.txt"): REPEATS, Path(folder, "large.txt"): 10 * REPEATS}
        for what, (read, head, motif, tail) in CASES.items():
            for path, repeats in files.items():
                path.write_bytes((head + motif * repeats + tail).encode("utf-8"))
            small, large = side_by_side(5, *(partial(attempt, read, path) for path in files))
            targets.report(f"Ten times {what}", large / small, 20, f"{large * 1000:.0f} ms")
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
