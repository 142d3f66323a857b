"""Letters in a sketch, and their way to the game that plays the map."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from jumpstart.files.writing import write_files
from jumpstart.rules.mapfile import MapError, read_map, read_things
from jumpstart.rules.sketch import parse_sketch
from jumpstart.workspace.launch import LiveMap
from kits.learner import run

CAVE = "#..S.C.C..F\n#P.S...E..F\n###########\n"
BARE = CAVE.replace("C", ".").replace("E", ".")
THINGS = (("C", 5, 0), ("C", 7, 0), ("E", 7, 1))


@pytest.fixture
def cave(tmp_path):
    write_files(tmp_path, {"cave.txt": CAVE})
    assert run("map", "convert", tmp_path / "cave.txt").code == 0
    return tmp_path / "cave.map"


def found_by_the_game(path, letter):
    resources = SimpleNamespace(get_path=lambda name: str(path))
    places = import_module("given.things").find_things(resources, "any.map", letter)
    return [tuple(pos) for pos in places]


def test_things_are_air_and_change_neither_the_file_nor_the_hash(cave, tmp_path):
    write_files(tmp_path, {"bare.txt": BARE})
    run("map", "convert", tmp_path / "bare.txt")
    assert cave.read_bytes() == (tmp_path / "bare.map").read_bytes()
    assert read_map(cave).sha256 == parse_sketch(BARE).sha256
    assert read_map(cave).things == THINGS
    assert found_by_the_game(cave, "C") == [(352, 32), (480, 32)]
    assert found_by_the_game(tmp_path / "bare.map", "C") == []
    assert not (tmp_path / "bare.things").exists()


def test_things_keep_their_places_in_an_indented_sketch():
    indented = "\r\n\r\n" + "".join(f"    {line} \r\n" for line in CAVE.split())
    assert parse_sketch(indented).things == THINGS
    assert parse_sketch("\u2026C\n####").things == (("C", 3, 0),)


def test_a_letter_that_stands_alone_is_pointed_out(cave):
    expected = "Things: 2 C, 1 E (tile 8 of row 2)."
    assert expected in run("map", "convert", cave.with_suffix(".txt"), "--force").out
    assert expected in run("map", "check", cave).out
    assert json.loads(run("map", "check", cave, "--json").out)["things"] == {"C": 2, "E": 1}


def test_converting_carries_replaces_and_protects_the_list(cave, tmp_path):
    assert run("map", "convert", cave, "--out", tmp_path / "copy.map").code == 0
    assert read_things(tmp_path / "copy.map") == THINGS
    write_files(tmp_path, {"cave.things": "c 1 0 # mine", "cave.txt": BARE})
    assert run("map", "convert", cave, "--force").code == 0
    cave.unlink()
    assert "cave.things already exists" in run("map", "convert", tmp_path / "cave.txt").err
    assert (tmp_path / "cave.things").read_bytes() == b"c 1 0 # mine"
    assert "cave.things is gone" in run("map", "convert", tmp_path / "cave.txt", "--force").out
    assert read_map(cave).things == ()


def test_check_warns_of_a_list_that_is_out_of_step(cave):
    write_files(cave.parent, {"cave.things": "C 5 0\nC 0 0\nC 11 0\n"})
    said = run("map", "check", cave).out
    assert "C 0 0 is inside the ground or outside the map, like 1 more" in said


def test_the_preview_shows_them(cave, tmp_path):
    write_files(tmp_path, {"bare.txt": BARE})
    for name in "cave.map", "bare.txt":
        run("map", "preview", tmp_path / name)
    with Image.open(tmp_path / "cave.png") as one, Image.open(tmp_path / "bare.png") as other:
        box = ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getbbox()
    assert [edge // 32 for edge in box] == [5, 0, 7, 1]


@pytest.mark.parametrize(("suffix", "emptied"), [(".map", "cave.things"), (".txt", "cave.txt")])
def test_play_hands_the_game_the_map_s_own_things(cave, tmp_path, suffix, emptied):
    live = LiveMap(cave.with_suffix(suffix))
    copy = live.copy_into(tmp_path / "live")
    assert found_by_the_game(copy, "E") == [(480, 96)]
    write_files(tmp_path, {emptied: BARE if suffix == ".txt" else ""})
    assert "start the game again" in live.poll() + live.poll()
    assert found_by_the_game(copy, "E") == []


WORDS = st.sampled_from([*"CcEP7#,;\t", " ", " ", "12", "-1", "\n", "\r\n", "C 3 4\n", "e,0,1\r"])


@given(st.lists(WORDS).map("".join), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_the_tool_and_the_game_read_a_list_alike(tmp_path_factory, text, encoding):
    path = tmp_path_factory.getbasetemp() / "either.map"
    path.with_suffix(".things").write_bytes(text.encode(encoding))
    try:
        things = read_things(path)
    except MapError as error:
        with pytest.raises(SystemExit) as stopped:
            found_by_the_game(path, "C")
        assert stopped.value.message == str(error)
    else:
        middles = [(64 * x + 32, 64 * y + 32) for letter, x, y in things if letter == "C"]
        assert found_by_the_game(path, "C") == middles


@pytest.mark.parametrize("letter", ["c", "P", "coin", "cave.map"])
def test_asking_for_what_cannot_be_a_thing_is_an_error(cave, letter):
    with pytest.raises(ValueError, match="one capital letter"):
        found_by_the_game(cave, letter)
