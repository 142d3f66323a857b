"""One of the doctor's trials of SDL. Each has a process of its own, because SDL may crash.

    python -m jumpstart.learner.sdl_trial version|pictures|text|display [FILE ...]

It prints a line of JSON with the answer: which SDL it is, the files that it refused, or the driver.
"""

import importlib
import json
import sys
from collections.abc import Callable

import sdl2.ext
from sdl2.dll import get_dll_file
from sdl2.surface import SDL_FreeSurface
from sdl2.version import SDL_GetVersion, SDL_version
from sdl2.video import SDL_GetCurrentVideoDriver

from jumpstart.course import paths


def which_sdl() -> list[str]:
    """The versions, and the library that was really loaded."""
    linked = SDL_version()
    SDL_GetVersion(linked)
    versions = (
        f"SDL {linked.major}.{linked.minor}.{linked.patch}, through PySDL2 {sdl2.__version__}"
    )
    return [versions, get_dll_file()]


def load_picture(path: str) -> None:
    SDL_FreeSurface(sdl2.ext.load_img(path))


def draw_text(path: str) -> None:
    SDL_FreeSurface(sdl2.ext.FontTTF(path, 24, (255, 255, 255)).render_text("00:04.32"))


def refused(attempt: Callable[[str], None], paths: list[str]) -> list[str]:
    failures = []
    for path in paths:
        try:
            attempt(path)
        except (sdl2.ext.SDLError, RuntimeError):
            failures.append(path)
    return failures


def video_driver() -> str:
    """Opens a window just as the game does."""
    sys.path.insert(0, str(paths.STARTER))
    try:
        importlib.import_module("given.screen").start_sdl()
        sdl2.ext.Renderer(sdl2.ext.Window("Jumpstart", size=(64, 64))).clear()
    except (sdl2.ext.SDLError, SystemExit):
        return ""
    return str(SDL_GetCurrentVideoDriver().decode("ascii"))


if __name__ == "__main__":
    trial, *files = sys.argv[1:]
    attempts = {"pictures": load_picture, "text": draw_text}
    questions = {"version": which_sdl, "display": video_driver}
    answer = refused(attempts[trial], files) if trial in attempts else questions[trial]()
    print(json.dumps({"answer": answer}))
