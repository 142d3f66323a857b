"""Runs unchanged on real SDL and in a page, and writes down what it sees in seen.json.

It is put in a finished game's folder, with routes.json beside it.
"""

import base64
import ctypes
import importlib
import json
import sys
from pathlib import Path

import sdl2
import sdl2.ext

from given.controller import Input
from given.images import Skin
from given.quests.gravity.pixels import read_png
from given.resources import load_resources
from given.view import view_size
from window import open_window

values, frames = {}, {}
window = open_window()
renderer = sdl2.ext.Renderer(window)
resources = load_resources()


def shoot(name):
    if sys.platform == "emscripten":
        renderer.present()
        address = importlib.import_module("js").document.getElementById("screen").toDataURL()
        frames[name] = address.partition(",")[2]
    else:
        renderer.present()
        sdl2.SDL_SaveBMP(window.get_surface(), b"frame.bmp")
        frames[name] = base64.b64encode(Path("frame.bmp").read_bytes()).decode("ascii")


def outcome(work):
    try:
        return work()
    except Exception as error:
        return type(error).__name__


def colour_of(value):
    renderer.color = value
    return list(renderer.color)


def viewport():
    area = sdl2.SDL_Rect()
    sdl2.SDL_RenderGetViewport(renderer.sdlrenderer, ctypes.byref(area))
    return list(area)


colours = (1, 2, 3), [1.9, 2, 3, 4], sdl2.ext.Color(g=7), "#102030", "#abc", 0x80112233, (300, 0, 0)
values["colours"] = [outcome(lambda it=it: colour_of(it)) for it in (*colours, (1, 2))]
sheet = Skin(resources, "player.png").texture(renderer)
font = sdl2.ext.FontTTF(resources.get_path("font.ttf"), 28, (255, 255, 255))
values["slips"] = [
    outcome(slip)
    for slip in (
        lambda: sdl2.SDL_Rect(1.5, 0, 1, 1),
        lambda: sdl2.ext.Color(256),
        lambda: renderer.copy("player.png"),
        lambda: renderer.copy(sheet, None, (1, 2, 3)),
        lambda: renderer.copy(sheet, None, ("1", 2, 3, 4)),
        lambda: font.render_text(""),
        lambda: sdl2.ext.load_img("missing.png"),
        lambda: sdl2.ext.load_img("damaged.png"),
        lambda: sdl2.ext.FontTTF("missing.ttf", 9, (0, 0, 0)),
        lambda: resources.files["missing.png"],
    )
]
values["window"] = window.title, window.size, sheet.size, renderer.blendmode.value
values["files"] = sorted(sdl2.ext.Resources(__file__, "resources/toolkit").files)
values["pixels"] = [read_png(path).rgba.hex() for path in sorted(Path().rglob("*palette*.png"))]
values["text heights"] = [
    sdl2.ext.FontTTF(resources.get_path("font.ttf"), size, (0, 0, 0)).render_text(text).h
    for size in (12, 22, 24, 28, 36, 56, 64)
    for text in ("00:12.50", "Two\nlines")
]

renderer.clear((30, 60, 90))
renderer.copy(sheet, dstrect=(10.7, 10.2))
renderer.copy(sheet, (0, 0, 96, 96), (300, 10))
renderer.copy(sheet, sdl2.SDL_Rect(0, 0, 96, 96), (420, 10, 192, 96), flip=sdl2.SDL_FLIP_VERTICAL)
renderer.copy(sheet, (192, 32, 128, 64), (640, 10, 128, 128))
renderer.copy(sheet, None, (900, 100, 256, 128), 30, None, sdl2.SDL_FLIP_HORIZONTAL)
renderer.copy(sheet, None, (200, 200, 256, 128), 90, (0, 0))
sdl2.SDL_SetTextureColorMod(sheet.tx, 255, 120, 0)
sdl2.SDL_SetTextureAlphaMod(sheet.tx, 128)
renderer.copy(sheet, dstrect=(300, 200))
sdl2.SDL_SetTextureColorMod(sheet.tx, 255, 255, 255)
sdl2.SDL_SetTextureAlphaMod(sheet.tx, 255)
renderer.fill([(20, 500, 200, 99.9), sdl2.SDL_Rect(240, 500, 50, 50)], (255, 0, 0))
renderer.blendmode = sdl2.SDL_BLENDMODE_BLEND
renderer.fill((100, 450, 300, 100), (0, 255, 0, 100))
renderer.blendmode = sdl2.SDL_BLENDMODE_NONE
sdl2.SDL_RenderSetViewport(renderer.sdlrenderer, sdl2.SDL_Rect(700, 400, 150, 100))
values["viewport"] = viewport()
sdl2.SDL_RenderCopyEx(
    renderer.sdlrenderer, sheet.tx, None, sdl2.SDL_Rect(-9, 9, 256, 128), 0, None, 1
)
sdl2.SDL_RenderSetViewport(renderer.sdlrenderer, None)
shoot("shapes")

renderer.logical_size = 200, 180
values["letterbox"] = viewport(), view_size(renderer), renderer.logical_size
renderer.clear((90, 60, 30))
renderer.copy(sheet)
renderer.fill((190, 170, 50, 50), (0, 0, 255))
shoot("letterbox")


class Held:
    def __init__(self, scene, names):
        pressed = [key for key in scene.keys if sdl2.SDL_GetKeyName(key).decode() in names]
        self.inputs = {scene.keys[key] for key in pressed}
        self.direction = self.has_input(Input.RIGHT) - self.has_input(Input.LEFT)

    def has_input(self, input):
        return input in self.inputs


for module, (route, hero) in json.loads(Path("routes.json").read_bytes()).items():
    renderer.logical_size = window.size
    scene = importlib.import_module(module).new_game()
    values[module] = []
    for number, (updates, names) in enumerate(route):
        for _ in range(updates):
            scene.update(Held(scene, names))
            values[module].append(repr(eval(hero, vars(scene))))
        if number == len(route) // 2:
            renderer.clear(scene.sky)
            scene.render(renderer)
            shoot(module)

Path("seen.json").write_text(json.dumps({"values": values, "frames": frames}), encoding="utf-8")
