"""Maps and skins as pictures, and code as HTML."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from jumpstart.display.pages import highlight
from jumpstart.display.pictures import map_picture, read_skin
from jumpstart.errors import UserError
from kits.race import sketched


def test_a_part_of_a_map_is_cut_from_the_whole_and_its_edges_go_on():
    tilemap = sketched("P..", ".##")
    whole, part = map_picture(tilemap, 8), map_picture(tilemap, 8, range(1, 4), range(1, 2))
    assert whole.crop((0, 0, 24, 8)).getbbox() is None
    assert part.crop((0, 0, 16, 8)).tobytes() == whole.crop((8, 8, 24, 16)).tobytes()
    assert part.crop((16, 0, 24, 8)).tobytes() == part.crop((8, 0, 16, 8)).tobytes()
    assert part.getbbox() == (0, 0, 24, 8)


@pytest.mark.parametrize("size", [(100, 100), (256, 129), None])
def test_the_tool_and_the_game_refuse_a_skin_in_the_same_words(
    solved, sdl, tmp_path, monkeypatch, size
):
    path = tmp_path / "skin.png"
    Image.new("RGBA", size).save(path) if size else path.write_bytes(b"no picture")
    monkeypatch.setenv("JUMPSTART_SKIN", str(path))
    with pytest.raises(UserError) as tool:
        read_skin(path)
    with pytest.raises(SystemExit) as game:
        solved.images.Skin(None, "player.png").texture(None)
    assert game.value.message.startswith(str(tool.value))


@given(st.lists(st.sampled_from(["if", " ", "x", "'", '"""', "#", "<b>", "&", "1.5", "\n", "f'{"])))
def test_highlighting_changes_no_character_and_lets_no_markup_through(pieces):
    code = "".join(pieces)
    bare = re.sub(r'<span class="\w+">|</span>', "", highlight(code))
    assert "<" not in bare
    assert html.unescape(bare) == code


def test_each_kind_of_word_gets_its_colour():
    found = re.findall(r'class="(\w+)">(.*?)<', highlight("if a and 1: b = 'c'  # d"))
    assert [(style, html.unescape(text)) for style, text in found] == [
        *[("keyword", "if"), ("keyword", "and"), ("number", "1")],
        *[("string", "'c'"), ("comment", "# d")],
    ]
