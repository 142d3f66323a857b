"""One run as a page of its own."""

import base64
import io
from dataclasses import replace

import pytest
from PIL import Image

from kits.board import KEPT_STRIP, STRIP, dash, save, scene_of, strip
from kits.learner import run


@pytest.fixture
def game(game_at, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"runs/best.json": dash("ace"), KEPT_STRIP: STRIP.text}
    return save(game_at(8), files)


def skin_of(page):
    encoded = scene_of(page)["art"]["player.png"].partition(",")[2]
    return Image.open(io.BytesIO(base64.b64decode(encoded)))


def test_the_page_wears_the_games_skin_or_the_one_given(game, tmp_path):
    Image.new("RGB", (256, 128), "red").save(game / "resources/player.png")
    assert run("share", "runs/best.json").code == 0
    assert skin_of(tmp_path / "best.html").getpixel((9, 9)) == (255, 0, 0, 255)

    Image.new("RGBA", (2048, 1024), "blue").save("big.png")
    assert run("share", game / "runs/best.json", "--skin", "big.png").code == 0
    skin = skin_of(tmp_path / "best.html")
    assert (skin.size, skin.getpixel((9, 9))) == ((512, 256), (0, 0, 255, 255))


def test_custom_physics_is_replayed_from_its_path_and_labelled(game, tmp_path):
    extras = {"physics": {"GRAVITY": 0.1}, "path": [[x, 50.5 - x] for x in range(10)]}
    save(game, {"runs/moon.json": replace(dash("ace"), ticks=2, extras=extras)})
    assert run("share", "runs/moon.json", "--out", "page.html").code == 0
    assert scene_of(tmp_path / "page.html")["racers"][0]["steps"][::2] == [6, 1, 1, 1]
    assert "custom physics" in (tmp_path / "page.html").read_text(encoding="utf-8")


def custom(path):
    return replace(dash("ace"), ticks=0, extras={"physics": {}, "path": path})


@pytest.mark.parametrize(
    ("bad", "options", "cause"),
    [
        (replace(dash("ace"), ticks=5), [], "It claims"),
        (dash("ace", tilemap=strip(3)), [], "--map"),
        (custom(None), [], "recorded path"),
        (custom([[0, 0], [float("nan"), 0]]), [], "recorded path"),
        (custom([[0, 0], ["1", 0]]), [], "recorded path"),
        (dash("ace"), ["--map", "my-game/resources/default.map"], "another map"),
        (dash("ace"), ["--skin", "my-game/resources/grass.png"], "shape of a skin"),
        (dash("ace"), ["--skin", "my-game/game.py"], "not a picture"),
        (dash("ace"), ["--out", "my-game/game.py"], "did not make it"),
    ],
)
def test_a_refusal_names_its_cause(game, tmp_path, bad, options, cause):
    ran = run("share", save(game, {"runs/bad.json": bad}) / "runs/bad.json", *options)
    assert ran.code == 2
    assert cause in ran.err
    assert not list(tmp_path.glob("*.html"))


def test_the_page_wears_a_skin_that_the_code_names(game, tmp_path):
    Image.new("RGB", (256, 128), "blue").save(game / "resources/hero.png")
    player = game / "player.py"
    player.write_bytes(player.read_bytes().replace(b"player.png", b"hero.png"))
    assert run("share", "runs/best.json").code == 0
    assert skin_of(tmp_path / "best.html").getpixel((9, 9)) == (0, 0, 255, 255)
