"""What `play` starts in place of the game, to follow its map and to record a crash.

    python following.py NOTES SCRIPT [ARGUMENT ...]

It runs SCRIPT as Python would. With a live map, two givens are wrapped first: `first_view`, to
meet the Game, and `FrameClock.tick`, to look at the map between frames. An error is described in
NOTES/fault.json, and a crash of Python itself in NOTES/dump.txt. No Jumpstart is imported while
the game runs.
"""

import faulthandler
import importlib
import os
import sys
from contextlib import suppress
from types import ModuleType, TracebackType
from typing import Any

_LIBRARIES = sys.path[1:]
_TOOL = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


def follow_map() -> None:
    modules: list[Any] = [
        importlib.import_module(f"given.{name}") for name in ("view", "pacing", "reloading")
    ]
    view, pacing, reloading = modules
    first_view, tick = view.first_view, pacing.FrameClock.tick

    def meet(game: object, view: tuple[int, int]) -> object:
        reloading.follower.follow(game)
        return first_view(game, view)

    def look(clock: object) -> object:
        reloading.follower.catch_up()
        return tick(clock)

    view.first_view, pacing.FrameClock.tick = meet, look


def record(error: BaseException, folder: str, notes: str) -> None:
    """Describe it as a check's worker would, for which the givens are a library like any other."""
    # The game's folder goes last, so that none of its files is loaded in place of Python's.
    sys.path[:] = [_TOOL, *_LIBRARIES, folder]
    import json
    import traceback
    from pathlib import Path

    from jumpstart.probe.faults import describe

    importlib.import_module("given.messages")
    calls = list(traceback.walk_tb(error.__traceback__))
    kept = None
    for frame, line in reversed(calls):
        if not frame.f_code.co_filename.startswith(os.path.join(folder, "given", "")):
            kept = TracebackType(kept, frame, frame.f_lasti, line)
    fault = describe(error.with_traceback(kept), Path(folder))
    if Path(folder, "given") in Path(calls[-1][0].f_code.co_filename).parents:
        fault["inside"] = calls[-1][0].f_code.co_name
    Path(notes, "fault.json").write_text(json.dumps(fault), encoding="utf-8")


def main() -> None:
    folder, notes = os.getcwd(), sys.argv[1]
    del sys.argv[:2]
    dump = os.open(os.path.join(notes, "dump.txt"), os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(dump, all_threads=False)
    script = ModuleType("__main__")
    script.__file__ = path = os.path.abspath(sys.argv[0])
    try:
        sys.path[0] = folder
        if "JUMPSTART_RELOAD" in os.environ:
            follow_map()
        sys.path[0], sys.modules["__main__"] = os.path.dirname(path), script
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        exec(code, vars(script))
    except SystemExit as leaving:
        if leaving.code:
            with suppress(Exception):
                record(leaving, folder, notes)
        raise
    except Exception as error:
        # The traceback begins at the learner's own code, as it would without this file.
        whole = calls = error.__traceback__
        while calls and not calls.tb_frame.f_code.co_filename.startswith(folder + os.sep):
            calls = calls.tb_next
        sys.excepthook(type(error), error.with_traceback(calls), calls)
        with suppress(Exception):  # the traceback will have to do
            record(error.with_traceback(whole), folder, notes)
        sys.exit(1)


if __name__ == "__main__":
    main()
