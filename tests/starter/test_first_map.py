"""The map that every learner starts with can be won, but not by leaning on the keyboard."""

import json
import random
from pathlib import Path

import pytest

from jumpstart.rules.mapfile import read_map
from jumpstart.rules.simulation import Simulation
from jumpstart.rules.sketch import sketch_to_rows
from jumpstart.rules.tilemap import FINISH, OPEN_TILES, START

TESTS = Path(__file__).parents[1]
RESOURCES = TESTS.parent / "resources"
FIRST_MAP = read_map(RESOURCES / "default.map")
ROUTE = json.loads((TESTS / "data" / "first_map_route.json").read_text(encoding="utf-8"))


def finishing_time(route: list[tuple[int, str]]) -> int | None:
    simulation = Simulation(FIRST_MAP)
    for updates, keys in route:
        for _ in range(updates):
            simulation.step(keys)
    return simulation.best


def test_the_map_is_built_from_its_sketch() -> None:
    sketch = (RESOURCES / "art" / "first_map.txt").read_text(encoding="utf-8")
    assert [list(row) for row in FIRST_MAP.rows] == sketch_to_rows(sketch.splitlines())


def test_an_unhurried_route_finishes_within_thirty_seconds() -> None:
    ticks = finishing_time(ROUTE)
    assert ticks is not None
    assert 15 * 50 <= ticks <= 30 * 50


@pytest.mark.parametrize("seed", range(10))
def test_the_route_forgives_sloppy_timing(seed: int) -> None:
    wobble = random.Random(seed)
    assert finishing_time([(updates + wobble.randint(-8, 8), keys) for updates, keys in ROUTE])


@pytest.mark.parametrize("keys", ["", "L", "R", "J", "LR", "LJ", "RJ", "LRJ"])
def test_holding_keys_never_wins(keys: str) -> None:
    assert finishing_time([(120 * 50, keys)]) is None


@pytest.mark.parametrize("gate", [START, FINISH])
def test_there_is_no_way_round_a_gate(gate: int) -> None:
    column = FIRST_MAP.rows[0].index(gate)
    assert {row[column] for row in FIRST_MAP.rows} & OPEN_TILES == {gate}


def test_both_ends_are_walled() -> None:
    assert not {row[end] for row in FIRST_MAP.rows[-9:] for end in (0, -1)} & OPEN_TILES
