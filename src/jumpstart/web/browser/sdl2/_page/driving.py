"""Playing a game in a browser that has no JSPI, where Python cannot wait inside a loop.

The script runs as far as its first frame. That gives the window, sky, keys and game that it chose,
and a loop of the page's own carries on with them.
"""

import inspect
import sys
import time
from collections.abc import Awaitable, Callable
from types import FrameType
from typing import Any

from ..ext import Renderer
from . import buttons, display, host, own_code, pacing
from .endings import Ending

_UPDATES_PER_SECOND = 50
_MOST_LAG = 0.25
_MOST_SLEEPS = 1000
_CANNOT = (
    "This game runs in a loop of its own, and this browser cannot pause Python inside a loop. "
    "Open the page in a recent Chrome, Edge or Firefox, on a computer or on Android.\n"
    "To play here too, a game needs a Controller, and a Game class with update(controller) "
    "and render(renderer)."
)

Names = dict[str, Any]


class _FirstFrame(BaseException):
    """Leaves the script, with the variables that it had."""

    def __init__(self, names: Names) -> None:
        self.names = names


async def drive(run_script: Callable[[], None]) -> Ending:
    names = _until_first_frame(run_script)
    if names is None:
        return Ending("ended")
    pacing.wait = lambda start: None
    renderer = next((each for each in names.values() if isinstance(each, Renderer)), None)
    controller = next((each for each in names.values() if _is_controller(each)), None)
    game = _find_game(names)
    if renderer is None or controller is None or game is None:
        return Ending("unplayable", _CANNOT)

    quit_input = sys.modules["given.controller"].Input.QUIT
    catch_up = names.get("catch_up", _catch_up)
    # A quest with physics of its own stretches time, to undo the learner's choice of rate.
    stretch = _UPDATES_PER_SECOND / names.get("updates_per_second", _UPDATES_PER_SECOND)
    # A game that is given its sky on each frame has left the renderer's own colour alone.
    sky = None if any(renderer.color) else display.sky
    lag, last = 0.0, time.perf_counter()
    while not getattr(game, "wants_to_quit", False):
        await host.page.nextFrame()
        now = time.perf_counter()
        lag, last = lag + min(now - last, _MOST_LAG) * stretch, now
        controller.handle_input()
        if controller.has_input(quit_input):
            break
        lag = catch_up(game, controller, lag)
        renderer.clear(getattr(game, "sky", sky) if "scene" in names else sky)
        game.render(renderer)
        renderer.present()
    return Ending("ended")


def _until_first_frame(run_script: Callable[[], None]) -> Names | None:
    shown, sleeps = display.frames, 0

    def leave(start: Callable[[], Awaitable[None]]) -> None:
        nonlocal sleeps
        sleeps += 1
        if display.frames > shown or sleeps > _MOST_SLEEPS:
            raise _FirstFrame(_names_in(sys._getframe()))

    pacing.wait = leave
    try:
        run_script()
    except _FirstFrame as first:
        return first.names
    return None


def _names_in(frame: FrameType | None) -> Names:
    """The variables of the game's functions that are under way. The innermost come first."""
    names: Names = {}
    while frame:
        if own_code.is_games(frame.f_code.co_filename):
            names |= {name: value for name, value in frame.f_locals.items() if name not in names}
        frame = frame.f_back
    return names


def _is_controller(thing: object) -> bool:
    return any(thing is controller for controller in buttons.controllers())


def _find_game(names: Names) -> Any:
    """A quest's scene or the Game. Or else the only thing that is played in the same way."""
    things = {id(thing): thing for thing in names.values() if _is_played(thing)}.values()
    kind = names.get("Game")
    for thing in things:
        if thing is names.get("scene") or type(thing) is kind:
            return thing
    if kind and _takes_one_argument(kind) and "load_resources" in names:
        # The script had got no further than its title screen.
        game = kind(names["load_resources"]())
        return game if _is_played(game) else None
    return next(iter(things)) if len(things) == 1 else None


def _is_played(thing: object) -> bool:
    methods = getattr(thing, "update", None), getattr(thing, "render", None)
    return all(inspect.ismethod(method) and _takes_one_argument(method) for method in methods)


def _takes_one_argument(function: Any) -> bool:
    try:
        inspect.signature(function).bind(None)
    except (TypeError, ValueError):
        return False
    return True


def _catch_up(game: Any, controller: Any, lag: float) -> float:
    while lag >= 1 / _UPDATES_PER_SECOND:
        game.update(controller)
        lag -= 1 / _UPDATES_PER_SECOND
    return lag
