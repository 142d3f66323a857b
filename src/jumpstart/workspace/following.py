"""What `play` starts in place of the game, so that saving the map changes the running world.

    python following.py SCRIPT [ARGUMENT ...]

It runs SCRIPT as Python would. Two givens are wrapped first: `first_view`, to meet the Game, and
`FrameClock.tick`, to look at the map between frames. The game's process imports no Jumpstart.
"""

import importlib
import os
import sys
from types import ModuleType
from typing import Any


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


def main() -> None:
    del sys.argv[0]
    script = ModuleType("__main__")
    script.__file__ = path = os.path.abspath(sys.argv[0])
    try:
        sys.path[0] = os.getcwd()
        follow_map()
        sys.path[0], sys.modules["__main__"] = os.path.dirname(path), script
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", dont_inherit=True)
        exec(code, vars(script))
    except Exception as error:
        # The traceback begins at the learner's own code, as it would without this file.
        calls = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(calls), calls)
        sys.exit(1)


if __name__ == "__main__":
    main()
