import codecs
import os
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpstart.rules import mapfile
from jumpstart.rules.mapfile import MapError, parse_map, read_map
from jumpstart.rules.simulation import Physics, Simulation, World
from jumpstart.rules.tilemap import OPEN_TILES, TileMap

FLAT = parse_map("0 0 0 0\n" * 6 + "0 255 78 110\n1 1 1 1")


def maps(tiles):
    return st.integers(1, 9).flatmap(
        lambda width: st.lists(
            st.lists(tiles, min_size=width, max_size=width).map(bytes), min_size=1, max_size=9
        ).map(lambda rows: TileMap(tuple(rows)))
    )


any_maps = maps(st.integers(0, 255))
playable_maps = maps(st.sampled_from([0, 0, 0, 0, 0, 1, 16, 78, 110, 255]))
holds = st.lists(
    st.tuples(st.integers(1, 30), st.sampled_from(["", "L", "R", "J", "LJ", "RJ", "LR", "X"])),
    max_size=14,
)


class Held:
    def __init__(self, solved, keys):
        self.direction = ("R" in keys) - ("L" in keys)
        kinds = solved.controller.Input
        self.inputs = {kinds.JUMP: "J" in keys, kinds.RESTART: "X" in keys}

    def has_input(self, kind):
        return self.inputs[kind]


def test_a_jump_rises_283_and_a_half_pixels_by_update_27():
    rules = Simulation(FLAT)
    heights = []
    for _ in range(50):
        rules.step("J")
        heights.append(FLAT.spawn[1] - rules.position[1])
    assert (max(heights), heights.index(max(heights)) + 1) == (283.5, 27)


@given(playable_maps, holds)
def test_the_rules_and_the_solutions_agree_to_the_last_bit(solved, tilemap, inputs):
    path = solved.folder / "drawn.map"
    path.write_text(tilemap.text, encoding="utf-8")
    with patch.dict(os.environ, JUMPSTART_MAP=str(path)):
        game, rules = solved.game.Game(solved.resources.load_resources()), Simulation(tilemap)
    for keys in (keys for count, keys in inputs for _ in range(count)):
        game.update(Held(solved, keys))
        rules.step(keys, restart="X" in keys)
        watch = game.stopwatch
        assert (*game.player.pos, *game.player.vel) == rules.body
        assert (watch.ticks if watch.running else None) == rules.running
        assert (watch.last, watch.best) == (rules.last, rules.best)


speeds = st.floats(-2000, 2000)


@given(playable_maps.filter(lambda it: 255 in b"".join(it.rows)), speeds, speeds)
def test_no_speed_passes_through_a_tile(tilemap, vx, vy):
    x, y = tilemap.spawn
    free = Physics(gravity=0, ground_friction=1, air_friction=1, max_speed=1e9)
    to_x, to_y, _, _ = World(tilemap, free).advance((x, y, vx, vy), 0, False)
    for share in range(201):
        on_the_way = [(x + (to_x - x) * share / 200, y), (to_x, y + (to_y - y) * share / 200)]
        corners = [
            (a + dx, b + dy) for a, b in on_the_way for dx in (-31.9, 31.9) for dy in (-31.9, 31.9)
        ]
        assert {tilemap.tile_at(*corner) for corner in corners} <= OPEN_TILES


@given(
    any_maps,
    st.sampled_from([" ", "  ", "\t", ",", ";", ", "]),
    st.sampled_from(["\n", "\r\n", "\r", " \n", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_map_is_the_same_however_it_was_saved(tmp_path_factory, tilemap, gap, end, encoding):
    path = tmp_path_factory.getbasetemp() / "saved.map"
    path.write_bytes(
        "".join(gap.join(map(str, row)) + end for row in tilemap.rows).encode(encoding)
    )
    assert read_map(path).sha256 == tilemap.sha256


@given(st.text('0123456789 ,;\t\n-x."', max_size=40))
def test_any_text_is_a_map_or_a_map_error(text):
    try:
        tilemap = parse_map(text)
    except MapError as error:
        assert str(error).startswith("the map")
    else:
        assert parse_map(tilemap.text) == tilemap


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"0 0\n\n0 0 0", "line 3: this row has 3 tiles, but line 1 has 2"),
        (b"default.map0 0", "line 1, column 1: 'default.map0' is not a whole number"),
        (b"0 0\n0 256", "line 2, column 3: there is no tile 256"),
        (b"0,,0\n0,0", "line 1, column 3: a cell is empty"),
        (codecs.BOM_UTF8, "has no tiles"),
        (b"\x89PNG\0\0", "not a text file"),
    ],
)
def test_a_broken_map_is_explained(tmp_path, data, message):
    (tmp_path / "mine.map").write_bytes(data)
    with pytest.raises(MapError, match=f"mine.map.*{message}"):
        read_map(tmp_path / "mine.map")


def test_a_map_past_the_limits_is_refused(tmp_path, monkeypatch):
    (tmp_path / "big.map").write_text("0 0 0\n" * 4, encoding="utf-8")
    monkeypatch.setattr(mapfile, "MAX_TILES", 11)
    with pytest.raises(MapError, match="4 million tiles"):
        read_map(tmp_path / "big.map")
    monkeypatch.setattr(mapfile, "MAX_BYTES", 23)
    with pytest.raises(MapError, match="32 MB"):
        read_map(tmp_path / "big.map")
