"""The picture of the catch quest: a real frame of its solution."""

import ctypes
import random
import runpy
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import sdl2.ext
from draw import save
from PIL import Image
from window_frame import framed

from jumpstart.course.objectives import find_quest
from jumpstart.course.stages import write_game, write_quest

QUEST = find_quest("catch")
SIZE = (800, 600)


def frame(folder: Path) -> Image.Image:
    write_game(folder, 8)
    write_quest(folder, QUEST, solved=True)
    for name in [name for name in sys.modules if name.split(".")[0] == "given"]:
        del sys.modules[name]  # they may belong to a game that has been deleted since
    names = runpy.run_path(str(folder / QUEST.module))
    random.seed(4)
    game = names["Catch"](names["load_resources"]())
    game.jingles.play = lambda name: None
    for _ in range(325):
        gap = game.falling[0].x - game.basket.x if game.falling else 0
        game.update(SimpleNamespace(direction=(gap > 8) - (gap < -8)))
    surface = sdl2.surface.SDL_CreateRGBSurfaceWithFormat(
        0, *SIZE, 32, sdl2.SDL_PIXELFORMAT_RGB888
    ).contents
    renderer = sdl2.ext.Renderer(surface)
    renderer.clear(names["NIGHT_SKY"])
    game.render(renderer)
    renderer.present()
    pixels = ctypes.string_at(surface.pixels, SIZE[0] * SIZE[1] * 4)
    return Image.frombytes("RGB", SIZE, pixels, "raw", "BGRX")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save(framed(frame(Path(scratch)), 480), QUEST.picture)
