"""Starts a worker: python -m jumpstart.probe SCRATCH GIVEN EXPERIMENTS fork|once

Requests and replies are lines of JSON. A worker serves one objective. With `once` it is this
process. With `fork` this process loads SDL, then forks one worker after another.
"""

import ctypes.util
import gc
import importlib
import importlib.util
import os
import shutil
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from jumpstart.probe.channel import Channel
from jumpstart.probe.faults import home_beside
from jumpstart.probe.limits import hide_installed_packages


def main() -> None:
    scratch, given, experiments, mode = sys.argv[1:]
    folder = Path(scratch).resolve() / "game"
    channel = Channel()
    gc.disable()  # all that is loaded here is kept
    serve = prime(folder, Path(given), Path(experiments))
    gc.freeze()
    gc.enable()
    if sys.platform == "win32" or mode != "fork":
        serve(channel)
    else:
        while True:
            if os.fork() == 0:
                serve(channel)
            status = os.waitstatus_to_exitcode(os.wait()[1])
            try:
                channel.send({"ended": status})
            except OSError:
                return
            for used in folder, home_beside(folder).parent:
                shutil.rmtree(used, ignore_errors=True)


def prime(folder: Path, given: Path, experiments: Path) -> Callable[[Channel], NoReturn]:
    """Load SDL and the givens, and return the function that serves requests in `folder`."""
    warnings.simplefilter("ignore")
    _load_sdl()

    from jumpstart.probe import lab

    lab.install()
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
    return partial(serving.serve, folder=folder)


def _load_sdl() -> None:
    """Import PySDL2 without its search of the system, or the imports that a game never needs."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_RENDER_DRIVER="software")
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1", JUMPSTART_SILENT="1")
    modules: dict[str, Any] = sys.modules
    unused: dict[str, Any] = dict.fromkeys(["numpy", "PIL", "multiprocessing"])
    unused["urllib.request"] = ModuleType("urllib.request")
    modules.update(unused)
    find_library = ctypes.util.find_library
    if importlib.util.find_spec("sdl2dll") and _has_bundled_sdl():
        ctypes.util.find_library = lambda name: None
    importlib.import_module("sdl2.ext")
    with suppress(ImportError, RuntimeError):  # a game can do without sound
        importlib.import_module("sdl2.sdlmixer")
    ctypes.util.find_library = find_library
    for name in unused:
        del modules[name]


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
