"""What the game and the lessons rely on in the committed art."""

import ctypes

import pytest
import sdl2.ext
from PIL import Image, ImageChops, ImageOps, ImageStat
from sdl2.surface import SDL_FreeSurface

from jumpstart.course import paths
from jumpstart.rules.tilemap import AIR, FINISH, OPEN_TILES, SPAWN, START, TILE

RESOURCES = paths.RESOURCES


def load(name: str) -> Image.Image:
    with Image.open(RESOURCES / name) as picture:
        return picture.convert("RGBA")


def tile_alpha(atlas: Image.Image, tile: int) -> Image.Image:
    y, x = (TILE * index for index in divmod(tile, 16))
    return atlas.crop((x, y, x + TILE, y + TILE)).getchannel("A")


def mean(channel: Image.Image) -> float:
    return ImageStat.Stat(channel).mean[0] / 255


def test_the_skin_has_every_part() -> None:
    skin = load("player.png")
    assert skin.size == (256, 128)
    for box in [(0, 0, 96, 96), (96, 0, 192, 96), (192, 32, 256, 64), (192, 64, 256, 96)]:
        assert mean(skin.crop(box).getchannel("A")) > 0.03


def test_a_forgotten_flip_shows() -> None:
    eye = load("player.png").crop((64, 96, 96, 128)).getchannel("A")
    assert mean(ImageChops.difference(eye, ImageOps.mirror(eye))) > mean(eye) > 0


def test_solid_tiles_look_solid_and_open_tiles_do_not() -> None:
    atlas = load("grass.png")
    assert atlas.size == (1024, 1024)
    cover = {tile: mean(tile_alpha(atlas, tile)) for tile in range(256)}
    assert [tile for tile in cover if cover[tile] < 0.95] == sorted(OPEN_TILES)
    assert cover[AIR] == cover[SPAWN] == 0
    assert min(cover[START], cover[FINISH]) > 0.2


@pytest.mark.parametrize("name", ["hills.png", "clouds.png"])
def test_scenery_is_translucent_and_has_no_seam(name: str) -> None:
    alpha = load(name).getchannel("A")
    left, right = (alpha.crop((x, 0, x + 1, alpha.height)) for x in (0, alpha.width - 1))
    assert mean(ImageChops.difference(left, right)) < 0.005
    assert not any(alpha.histogram()[200:])


def rendered(text: str) -> tuple[int, bytes]:
    """The width and the pixels of a line of text."""
    font = sdl2.ext.FontTTF(str(RESOURCES / "font.ttf"), 32, (255, 255, 255))
    surface = font.render_text(text)
    result = surface.w, ctypes.string_at(surface.pixels, surface.pitch * surface.h)
    SDL_FreeSurface(surface)
    font.close()
    return result


def test_every_character_has_a_look_of_its_own() -> None:
    characters = [*map(chr, range(32, 127)), *"ÀÇÉÑÖÅØßàçéïñöåø", "漢"]
    assert len({rendered(character) for character in characters}) == len(characters)


def test_a_running_time_keeps_its_width() -> None:
    assert len({rendered("00:00.00".replace("0", digit))[0] for digit in "0123456789"}) == 1
