"""Running the game's script in the page, as `python game.py` would."""

import atexit
import gc
import importlib
import io
import os
import sys
import time
from contextlib import suppress
from types import ModuleType

from . import endings, host, own_code, pacing


async def play(page: host.Page, entry: str) -> endings.Ending:
    """With JSPI, Python can wait for the browser anywhere. Without it, the game is driven."""
    ffi = importlib.import_module("pyodide.ffi")
    host.page = page
    vars(time)["sleep"] = pacing.sleep
    try:
        if ffi.can_run_sync():
            pacing.wait = lambda seconds: ffi.run_sync(pacing.pause(seconds))
            _run_script(entry)
            return endings.Ending("ended")
        from . import driving

        return await driving.drive(lambda: _run_script(entry))
    except BaseException as error:
        return endings.describe(error)
    finally:
        _tidy_up()


def _tidy_up() -> None:
    """As Python does when it exits, so that nothing that the game saved is left unwritten."""
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(ValueError, OSError):
                thing.flush()


def _run_script(entry: str) -> None:
    path = own_code.FOLDER + entry
    os.chdir(own_code.FOLDER)
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = path
    with open(path, "rb") as script:
        code = compile(script.read(), path, "exec")
    exec(code, vars(main))
