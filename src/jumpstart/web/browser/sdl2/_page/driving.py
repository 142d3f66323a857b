"""Playing a game in a browser that has no JSPI, where Python cannot wait inside a loop.

The script runs as far as its first frame. That gives the window, sky, keys and game that it chose,
and a loop of the page's own carries on with them.
"""

import ast
import inspect
import linecache
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from ..ext import Renderer
from . import buttons, display, host, own_code, pacing
from .endings import Ending

_UPDATES_PER_SECOND = 50
_MOST_LAG = 0.25
_MOST_WAITS = 20
_PATIENCE = 2
"""A game that has waited more often than that, over this many seconds, is in a loop of its own."""
_USUAL_CALLS = Counter(
    tick=1,
    handle_input=1,
    has_input=1,
    tint_sky=1,
    catch_up=1,
    update=1,
    clear=1,
    render=1,
    present=1,
)
_ELSEWHERE = "Open the page in a recent Chrome, Edge or Firefox, on a computer or on Android."
_IN_PART = f"This browser leaves out a part of the game, such as its title screen. {_ELSEWHERE}"
_CANNOT = (
    f"This browser cannot pause Python inside a loop of the game's own. {_ELSEWHERE}\n"
    "To play here too, a game needs a Controller, and a class with update(controller) and "
    "render(renderer) that do not wait."
)

Names = dict[str, Any]


class _Stopped(BaseException):
    """Leaves the game's code, with the variables of its functions that were under way."""

    def __init__(self, frame: FrameType | None) -> None:
        self.names: Names = {}
        self.functions: list[CodeType] = []
        while frame:
            if own_code.is_games(frame.f_code.co_filename):
                self.functions.append(frame.f_code)
                for name, value in frame.f_locals.items():
                    if (frame.f_code.co_name, name) != ("__init__", "self"):  # it is half made
                        self.names.setdefault(name, value)
            frame = frame.f_back


class _Turn:
    """Takes the place of waiting, from one of the page's frames to the next."""

    def __init__(self, last_frame: float = float("inf")) -> None:
        self.last_frame = last_frame
        self.began = time.perf_counter()
        self.waits = 0
        self.sleep = 0.0
        """The seconds that the game has asked for, which it gets when its frame is over."""
        pacing.wait = self

    def __call__(self, seconds: float | None) -> None:
        self.waits += 1
        self.sleep += seconds or 0
        is_stuck = self.waits > _MOST_WAITS and time.perf_counter() - self.began > _PATIENCE
        if is_stuck or display.frames >= self.last_frame:
            raise _Stopped(sys._getframe())


async def drive(run_script: Callable[[], None]) -> Ending:
    try:
        _Turn(last_frame=display.frames + 1)
        run_script()
        return Ending("ended")
    except _Stopped as stopped:
        names, functions = stopped.names, stopped.functions
    try:
        _Turn()
        parts = _find_parts(names)
        if parts:
            if _loops_do_more(functions):
                host.page.showNotice(_IN_PART)
            await _loop(*parts, names)
            return Ending("ended")
    except _Stopped:
        pass
    return Ending("unplayable", _CANNOT)


async def _loop(game: Any, controller: Any, screen: Renderer, names: Names) -> None:
    quit_input = sys.modules["given.controller"].Input.QUIT
    catch_up = names["catch_up"] if _takes(names.get("catch_up"), 3) else _catch_up
    # A quest with physics of its own stretches time, to undo the learner's choice of rate.
    stretch = _UPDATES_PER_SECOND / names.get("updates_per_second", _UPDATES_PER_SECOND)
    # A game that names its sky as it clears has left the screen's own colour alone.
    sky = None if any(screen.color) else screen.sdlrenderer._cleared_to
    is_scene = game is names.get("scene")
    turn, owed = _Turn(), 0.0
    while not getattr(game, "wants_to_quit", False):
        await pacing.pause(turn.sleep or None)
        last, turn = turn, _Turn()
        owed += min(turn.began - last.began, _MOST_LAG) * stretch
        controller.handle_input()
        if controller.has_input(quit_input):
            return
        owed = catch_up(game, controller, owed)
        screen.clear(game.sky if is_scene else sky)
        game.render(screen)
        screen.present()


def _catch_up(game: Any, keys: Any, owed: float) -> float:
    updates, rest = divmod(owed, 1 / _UPDATES_PER_SECOND)
    for _ in range(int(updates)):
        game.update(keys)
    return rest


def _find_parts(names: Names) -> tuple[Any, Any, Renderer] | None:
    """The game, its controller and its renderer. After a title screen, some are still to make."""
    things = list({id(thing): thing for thing in names.values()}.values())
    renderer = next((thing for thing in things if isinstance(thing, Renderer)), None)
    in_use = [id(controller) for controller in buttons.controllers()]
    controller = next((thing for thing in things if id(thing) in in_use), None)
    played = [thing for thing in things if _is_played(thing)]
    game = next((thing for thing in played if _is_the_game(thing, names)), None)
    if _takes(names.get("Game"), 1) and {"load_resources", "Controller"} <= names.keys():
        game = game or names["Game"](names["load_resources"]())
        controller = controller or names["Controller"]()
    elif game is None and len(played) == 1:
        game = played[0]
    return (game, controller, renderer) if _is_played(game) and controller and renderer else None


def _is_the_game(thing: object, names: Names) -> bool:
    """A quest's scene, the Game, or something that has a Game inside it."""
    kinds = [type(each) for each in (thing, *getattr(thing, "__dict__", {}).values())]
    return thing is names.get("scene") or names.get("Game") in kinds


def _is_played(thing: object) -> bool:
    methods = getattr(thing, "update", None), getattr(thing, "render", None)
    return all(inspect.ismethod(method) and _takes(method, 1) for method in methods)


def _takes(function: Any, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * arguments)
    except (TypeError, ValueError):
        return False
    return True


def _loops_do_more(functions: list[CodeType]) -> bool:
    """Whether the learner's loops do anything that the page's does not."""
    calls: Counter[str] = Counter()
    for node in (node for code in functions for node in _in_loops_of(code)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            return True
        if isinstance(node, ast.Call):
            calls[ast.unparse(node.func).rpartition(".")[2]] += 1
    return not calls <= _USUAL_CALLS


def _in_loops_of(code: CodeType) -> Iterator[ast.AST]:
    if own_code.is_learners(code.co_filename):
        lines = {line for _, _, line in code.co_lines()}
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
        loops = [it for it in ast.walk(tree) if isinstance(it, ast.While | ast.For)]
        yield from {node for loop in loops if loop.lineno in lines for node in ast.walk(loop)}
