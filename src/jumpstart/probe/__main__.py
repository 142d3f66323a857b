"""Starts a worker: python -m jumpstart.probe SCRATCH GIVEN EXPERIMENTS fork|once

Requests and replies are lines of JSON. A worker serves one objective. With `once` it is this
process. With `fork` this process loads SDL, then forks one worker after another.
"""

import gc
import importlib
import importlib.util
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from jumpstart.probe.channel import Channel
from jumpstart.probe.limits import hide_installed_packages
from jumpstart.probe.loader import Loader

_PICTURE_FORMATS = 0b1111
"""JPEG, PNG, TIFF and WebP, whose libraries PySDL2 loads before a game's first picture."""


def main() -> None:
    scratch, given, experiments, mode = sys.argv[1:]
    folder = Path(scratch).resolve() / "game"
    channel = Channel()
    gc.disable()  # all that is loaded here is kept
    serve = prime(folder, Path(given), Path(experiments))

    from jumpstart.probe.scratch import Scratch

    place = Scratch(folder, (channel.receive() or {}).get("resources", {}))
    gc.freeze()
    gc.enable()
    if sys.platform == "win32" or mode != "fork":
        serve(channel, place)
    else:
        for _ in place.reusing():
            if os.fork() == 0:
                serve(channel, place)
            status = os.waitstatus_to_exitcode(os.wait()[1])
            try:
                channel.send({"ended": status})
            except OSError:
                return


def prime(folder: Path, given: Path, experiments: Path) -> Callable[..., NoReturn]:
    """Load SDL and the givens, and return the function that serves requests in `folder`."""
    warnings.simplefilter("ignore")
    _load_sdl()

    from jumpstart.probe import home, lab

    lab.install()
    home.move_in(folder)
    _load_package("given", given)
    launch: Any = sys.modules["given.launch"]
    launch.GAME_FOLDER = folder
    for path in sorted(given.glob("[!_]*.py")):
        importlib.import_module(f"given.{path.stem}")

    from jumpstart.probe import serving

    # What the givens say as they stop the game is reported as a fault, not as printed output.
    vars(sys.modules["given.messages"])["print"] = lambda *args, **kwargs: None
    _load_package(serving.EXPERIMENTS, experiments)
    for path in sorted(experiments.glob("[!_]*.py")):
        importlib.import_module(f"{serving.EXPERIMENTS}.{path.stem}")

    # The learner's game must run without Jumpstart, so here it cannot import it either.
    modules: dict[str, Any] = sys.modules
    modules["jumpstart"] = None
    hide_installed_packages()
    sys.dont_write_bytecode = True
    # Until now, a failure was the tool's own, and its traceback was worth reading.
    os.dup2(1, 2)
    return partial(serving.serve, loader=Loader(folder))


def _load_sdl() -> None:
    """Import PySDL2 without its search of the system, or the imports that a game never needs."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_RENDER_DRIVER="software")
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1", JUMPSTART_SILENT="1")
    modules: dict[str, Any] = sys.modules
    unused: dict[str, Any] = dict.fromkeys(["numpy", "PIL", "multiprocessing"])
    unused |= {name: _Later(name) for name in ("urllib.request", "tarfile", "uuid", "zipfile")}
    if importlib.util.find_spec("sdl2dll") and _has_bundled_sdl():
        unused["ctypes.util"] = SimpleNamespace(find_library=lambda name: None)
    modules.update(unused)
    sdl2 = importlib.import_module("sdl2")
    importlib.import_module("sdl2.ext")
    # SDL's first start looks round the system, which no worker need do again.
    sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO)
    sdl2.SDL_Quit()
    with suppress(ImportError, RuntimeError):  # a game can do without sound
        importlib.import_module("sdl2.sdlmixer")
    importlib.import_module("sdl2.sdlimage").IMG_Init(_PICTURE_FORMATS)
    for name in unused:
        modules.pop(name, None)


class _Later(ModuleType):
    """A module that is imported only if it is used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


def _has_bundled_sdl() -> bool:
    bundled = Path(importlib.import_module("sdl2dll").get_dllpath())
    return any(bundled.glob("*SDL2*"))


def _load_package(name: str, folder: Path) -> None:
    spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
    if spec is None or spec.loader is None:
        raise ImportError(f"{folder} is not a package")
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


main()
