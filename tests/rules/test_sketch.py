"""Sketches become tile ids with grass on the right sides."""

from itertools import product

import pytest

from jumpstart.rules.sketch import CORNER_TILES, EDGE_TILES, sketch_to_rows
from jumpstart.rules.tilemap import AIR, FINISH, OPEN_TILES, SPAWN, START


def test_open_characters() -> None:
    assert sketch_to_rows([". SFP"]) == [[AIR, AIR, START, FINISH, SPAWN]]


@pytest.mark.parametrize("neighbours", list(product(".#", repeat=4)), ids="".join)
def test_every_combination_of_exposed_sides(neighbours: tuple[str, ...]) -> None:
    top, right, bottom, left = neighbours
    rows = sketch_to_rows([f"#{top}#", f"{left}#{right}", f"#{bottom}#"])
    exposed = "".join(side for side, cell in zip("TRBL", neighbours, strict=True) if cell == ".")
    assert rows[1][1] in EDGE_TILES[exposed]


def test_ground_ids_are_distinct_and_solid() -> None:
    ids = [tile for looks in EDGE_TILES.values() for tile in looks] + list(CORNER_TILES.values())
    assert len(ids) == len(set(ids))
    assert set(ids) <= set(range(256)) - OPEN_TILES


def test_edge_cells_go_on_for_ever() -> None:
    assert sketch_to_rows(["#"])[0][0] in EDGE_TILES[""]
    assert sketch_to_rows([".", "#"])[1][0] in EDGE_TILES["T"]


def test_grass_grows_under_gates_and_the_spawn() -> None:
    assert set(sketch_to_rows(["SPF", "###"])[1]) <= set(EDGE_TILES["T"])


def test_grass_runs_into_the_foot_of_a_wall() -> None:
    rows = sketch_to_rows([".##.#.", "######"])
    assert [rows[1][x] for x in (1, 2, 4)] == [CORNER_TILES[sides] for sides in ("L", "R", "RL")]


def test_decorations_vary_and_survive_an_edit_elsewhere() -> None:
    meadow = sketch_to_rows(["." * 80, "#" * 80, "#" * 80])[1]
    edited = sketch_to_rows(["#" + "." * 79, "#" * 80, "#" * 80])[1]
    assert set(meadow) == set(EDGE_TILES["T"])
    assert meadow[1:] == edited[1:]


def test_edge_tiles_stay_plain_because_they_repeat_for_ever() -> None:
    assert set(sketch_to_rows(["#" * 80] * 3)[-1]) == {EDGE_TILES[""][0]}


def test_short_lines_and_line_endings() -> None:
    assert sketch_to_rows(["\n", "P\r\n", "###\n", "\n"]) == sketch_to_rows(["...", "P..", "###"])


def test_an_unknown_character_is_located() -> None:
    with pytest.raises(ValueError, match=r"Line 2, column 3 .*'x'"):
        sketch_to_rows(["...", "##x"])


@pytest.mark.parametrize("lines", [[], [""], ["\n", "\n"]])
def test_an_empty_sketch_is_refused(lines: list[str]) -> None:
    with pytest.raises(ValueError, match="empty"):
        sketch_to_rows(lines)
