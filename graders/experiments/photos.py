"""Screenshots for the class's gallery, of a game with its own maps, pictures and constants."""

import ctypes
import os
from typing import Any

import sdl2.ext

from jumpstart.probe.lab import Lab

from .common import after
from .opening import PATIENCE, Opening
from .watching import add_usual_keys

_FRAME = 0.04


def taken(lab: Lab, script: str, keys: list[list[Any]], times: list[float]) -> dict[str, Any]:
    """The window's title, and the first whole frame after each of the `times`.

    Those and the `keys` are counted from the end of any opening.
    """
    os.environ.pop("JUMPSTART_SKIN")
    seen: dict[str, Any] = {"title": "", "frames": []}
    lab.so_far, renderers = seen, list[sdl2.ext.Renderer]()
    due: list[float] = []

    def begin() -> None:
        now, lab.screen.frame_seconds = lab.clock.now, _FRAME
        lab.keyboard.script = [(now + seconds, action) for seconds, action in keys]
        due.extend(now + seconds for seconds in times)
        lab.clock.limit = due[-1] + 5

    def note(name: str, *_: object) -> None:
        if name != "present":
            return
        if lab.screen.rasterise and due and lab.clock.now >= due[0] and renderers:
            seen["frames"].append(_pixels(renderers[-1]))
            seen["title"] = lab.screen.windows[-1]["title"]
            del due[0]
            if not due:
                lab.clock.limit = -1
        lab.screen.rasterise = bool(due) and lab.clock.now + _FRAME >= due[0]

    add_usual_keys(lab)
    after(lab, sdl2.ext.Renderer, "__init__", renderers.append)
    lab.patch(lab.screen, "note", note)
    lab.screen.rasterise = True  # a game may draw a picture once, and keep it
    if lab.opening:
        Opening(lab, lab.opening, begin)
    else:
        begin()
    lab.run_as_script(script, PATIENCE if lab.opening else times[-1] + 5)
    return seen


def _pixels(renderer: sdl2.ext.Renderer) -> dict[str, Any]:
    """As many as the window has, whatever logical size the game draws at."""
    width, height, real = ctypes.c_int(), ctypes.c_int(), renderer.sdlrenderer
    sdl2.render.SDL_GetRendererOutputSize(real, width, height)
    rgb = ctypes.create_string_buffer(3 * width.value * height.value)
    sdl2.render.SDL_RenderReadPixels(real, None, sdl2.SDL_PIXELFORMAT_RGB24, rgb, 3 * width.value)
    return {"size": (width.value, height.value), "pixels": rgb.raw}
