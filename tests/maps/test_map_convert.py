import base64
import json
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from jumpstart.cli import main
from jumpstart.course import paths
from jumpstart.display.pictures import SKY
from jumpstart.maps.convert import TILED, read_drawing
from jumpstart.rules.mapfile import MapError, read_map
from jumpstart.rules.sketch import parse_sketch

SKETCH = "..S..F\n.PS..F\n###.##\n"
FOREIGN = {
    **{"firstgid": 1, "name": "rocks", "image": "missing.png", "tilecount": 9, "columns": 3},
    **{"tilewidth": 8, "tileheight": 8, "margin": 0, "spacing": 0},
    "tiles": [{"id": 8, "type": "finish"}],
}
OURS = FOREIGN | {"firstgid": 10, "name": "jumpstart", "tilecount": 256, "tilewidth": 64}


def layer(name, data=(0, 0, 1, 1), **more):
    common = {"type": "tilelayer", "width": 2, "height": 2, "opacity": 1, "visible": True}
    return common | {"name": name, "data": data} | more


def tiled_text(*layers, **more):
    record = {
        **{"type": "map", "version": "1.10", "orientation": "orthogonal", "nextobjectid": 1},
        **{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "renderorder": "right-down"},
        **{"tilesets": [FOREIGN, OURS], "layers": layers},
    }
    return json.dumps(record | more)


@pytest.fixture
def read(tmp_path):
    def read(text, *layers):
        (tmp_path / "level.tmj").write_text(text, encoding="utf-8")
        return read_drawing(tmp_path / "level.tmj", layers)

    return read


@given(
    st.lists(st.text("#.SFP", min_size=4, max_size=4).map(".{}#".format), min_size=1, max_size=5),
    st.sampled_from(["\n", "\r\n", "\r", "  \n", "\t\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from([str, str.lower, "    {}".format, lambda line: line.replace(".", " ")]),
)
def test_a_sketch_is_the_same_however_it_was_saved(tmp_path_factory, lines, end, encoding, retype):
    path = tmp_path_factory.getbasetemp() / "saved.txt"
    path.write_bytes((end + end.join(map(retype, lines)) + end * 3).encode(encoding))
    assert read_drawing(path) == parse_sketch("\n".join(lines))


def test_a_word_processors_ellipsis_is_three_dots():
    assert parse_sketch("\u2026#\n####") == parse_sketch("...#\n####")


@given(st.text("#. SFPx\t\n\r\u2026", max_size=30))
def test_any_text_is_a_sketch_or_a_map_error(text):
    try:
        tilemap = parse_sketch(text, "mine.txt")
    except MapError as error:
        assert str(error).startswith("mine.txt")
    else:
        assert {len(row) for row in tilemap.rows} == {tilemap.width}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n..\n#x", "line 3, column 2: 'x' is not a tile"),
        (".\t#", "line 1, column 2: a tab"),
        ("..\n\n##", "line 2 is blank"),
        (" \n", "is empty"),
    ],
)
def test_a_doubtful_sketch_is_refused(text, message):
    with pytest.raises(MapError, match=message):
        parse_sketch(text)


def test_foreign_tiles_become_ground_even_when_flipped_and_packed(read):
    packed = base64.b64encode(zlib.compress(struct.pack("<4I", 0, 9, 2**31 + 1, 5))).decode()
    text = tiled_text(layer("a", packed, encoding="base64", compression="zlib"))
    assert read(text) == parse_sketch(".F\n##")


def test_our_own_tiles_keep_their_ids(read):
    tilemap = read(tiled_text(layer("a", [10 + 255, 10 + 78, 10, 10 + 200])))
    assert tilemap.text == "255 78\n0 200\n"


def test_layers_choose_the_ground_and_gates_count_on_any(read):
    group = {"type": "group", "name": "Decor", "opacity": 1, "visible": True}
    text = tiled_text(layer("Floor"), group | {"layers": [layer("Coins", [2, 9, 0, 0])]})
    assert read(text, "floor") == parse_sketch(".F\n##")
    assert read(text, "Floor", "Decor") == parse_sketch("#F\n##")
    with pytest.raises(MapError, match='--layer "Floor", --layer "Coins"'):
        read(text)
    with pytest.raises(MapError, match='no tile layer called "Flor"'):
        read(text, "Flor")


def test_an_infinite_map_gets_a_rim_of_air(read):
    endless = layer("a", chunks=[{"x": -16, "y": 16, "width": 2, "height": 1, "data": [1, 1]}])
    del endless["data"]
    assert read(tiled_text(endless, infinite=True)) == parse_sketch("....\n.##.\n....")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tiled_text(layer("a"), orientation="isometric"), "is isometric"),
        (tiled_text(layer("a"), width=9000, height=9000), "4 million tiles"),
        (tiled_text(layer("a"), tilesets=[{"firstgid": 1, "source": "gone.tsx"}]), "gone.tsx"),
        (tiled_text(layer("a", [1, 1, 1])), "does not hold the 2 by 2 tiles"),
        (tiled_text(layer("a", [0, 0, 0, 999])), "tile 999, which is in no tileset"),
        (tiled_text(layer("a", offsetx=3, offsety=0)), "shifted off the grid"),
        (tiled_text(layer("a", visible=False)), "no tiles to convert"),
        (tiled_text(layer("a", "AAAA", encoding="base64", compression="zlib")), "damaged"),
        (json.dumps(FOREIGN), "is a tileset"),
        ("[1]", "not a Tiled map"),
        ('{\n"a" 1', "line 2, column 5"),
        ("<map>\n</mop>", "line 2, column 3"),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_its_cause(read, text, message):
    with pytest.raises(MapError, match=message):
        read(text)


@given(st.data())
def test_a_damaged_tiled_map_is_a_map_or_a_map_error(tmp_path_factory, data):
    text = tiled_text(layer("a"))
    at = data.draw(st.integers(0, len(text)))
    path = tmp_path_factory.getbasetemp() / "damaged.tmj"
    path.write_text(text[:at] + data.draw(st.text('09-."x', max_size=2)) + text[at + 1 :], "utf-8")
    try:
        assert read_drawing(path).width > 0
    except MapError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize(("options", "name"), [([], "cave.txt"), (["--tiled"], "cave.tmx")])
def test_a_new_map_converts_and_passes_its_check(game_at, options, name, capsys):
    maps = game_at(0) / "maps"
    new = ["map", "new", "cave", "--dir", str(maps.parent), *options]
    assert main(new) == 0
    assert main(["map", "convert", str(maps / name)]) == 0
    assert read_map(maps / "cave.map") == read_drawing(TILED / "template.txt")
    assert main(["map", "check", str(maps / "cave.map")]) == 0
    assert "Warning" not in capsys.readouterr().out
    assert main(new) == 2


@pytest.mark.parametrize(("action", "made"), [("convert", "a.map"), ("preview", "a.png")])
def test_nothing_is_replaced_without_being_told(tmp_path, monkeypatch, action, made):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(SKETCH, encoding="utf-8")
    (tmp_path / made).write_bytes(b"precious")
    assert main(["map", action, "a.txt"]) == 2
    assert (tmp_path / made).read_bytes() == b"precious"
    assert main(["map", action, "a.txt", "--force", "--out", "a.txt"]) == 2
    assert main(["map", action, "a.txt", "--force"]) == 0
    assert (tmp_path / made).read_bytes() != b"precious"


def test_a_preview_shows_the_tiles_and_can_be_drawn_again(tmp_path):
    (tmp_path / "a.txt").write_text(SKETCH, encoding="utf-8")
    assert [main(["map", "preview", str(tmp_path / "a.txt")]) for _ in range(2)] == [0, 0]
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (6 * 32, 3 * 32)
        assert picture.getpixel((3 * 32 + 16, 80)) == SKY != picture.getpixel((16, 80))


@pytest.mark.parametrize(
    ("name", "sketch"),
    [
        ("empty-image-layer", ".S.F\nPS.F\n####"),
        ("unset-colour", ".S.F\nPS.F\n####"),
        ("infinite-empty-layer", "......\n..S.F.\n.PS.F.\n.####.\n......"),
    ],
)
def test_what_tiled_itself_writes_converts(name, sketch):
    assert read_drawing(paths.ROOT / f"tests/data/tiled/{name}.tmx") == parse_sketch(sketch)


def test_nothing_but_tiles_can_get_in_the_way(read):
    unset = {"properties": [{"name": "sky", "type": "color", "value": ""}]}
    tilesets = [FOREIGN | unset | {"wangsets": [{}]}]
    others = [{"type": "imagelayer"}, {"type": "objectgroup", "objects": [{"template": "gone.tx"}]}]
    text = tiled_text(layer("a", **unset), *others, tilesets=tilesets, **unset)
    assert read(text) == parse_sketch("..\n##")
