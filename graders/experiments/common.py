"""Experiments that any objective can use."""

import re
from collections.abc import Callable
from typing import Any

import sdl2.ext

from given import practice
from given.basic2d import Point2d, Vector2d
from given.controller import Controller
from jumpstart.probe.lab import Lab

from .files import notice_map, watch_files

SMALL_WINDOW = (640, 480)
_KEYS = {"L": "Left", "R": "Right", "J": "Space", "X": "R"}


def names(lab: Lab, module: str, wanted: list[str]) -> list[Any]:
    """Import a module, and read some of its names."""
    loaded = lab.load(module)
    return [getattr(loaded, name) for name in wanted]


def calls(
    lab: Lab, module: str, function: str, cases: list[list[Any]], pins: dict[str, Any] | None = None
) -> list[Any]:
    _pin(lab, module, pins or {})
    target = getattr(lab.load(module), function)
    return [target(*map(_revived, case)) for case in cases]


def use_map(lab: Lab, text: str, things: str = "") -> None:
    """Whichever file the learner's Tilemap names, and however it finds it, it gets this map."""
    lab.use_map(text, things)
    watch_files(lab)
    ours = lab.write("default.map", text)

    def redirected(read: Any) -> Any:
        def meant(path: Any) -> str:
            notice_map(lab, path, read)
            return ours

        return lambda path, *args, **kwargs: read(meant(path), *args, **kwargs)

    lab.wrap("tilemap", "load_tile_map", redirected)


def prepare(lab: Lab, world: dict[str, Any]) -> None:
    """`world` holds the grader's map, and the constants to pin in each module."""
    use_map(lab, world["map"], world.get("things", ""))
    lab.patch(practice, "has_physics", lambda: True)  # so only the learner's code answers the keys
    for module, constants in world["pins"].items():
        _pin(lab, module, constants)
    lab.wrap("window", "WINDOW_SIZE", lambda size: size if _is_size(size) else SMALL_WINDOW)
    lab.furnish("window", open_window=_any_window)


def leave_tiles_blank(lab: Lab) -> None:
    """Only the course's atlas, which is slow to unpack. One of the learner's may be damaged."""
    lab.screen.unseen.add(str(lab.folder / "resources" / "grass.png"))


def on_plain_ground(lab: Lab, world: dict[str, Any]) -> dict[str, Any]:
    """The same world to move in, without tiles that are spikes or the like to this game."""
    if not lab.ground:
        return world
    plain = re.sub(r"\d+", lambda tile: lab.ground.get(tile[0], tile[0]), world["map"])
    return world | {"map": plain}


def kinds_of(value: object) -> list[str]:
    """The names of a value's class, and of the classes that it is built on."""
    return [each.__name__ for each in type(value).__mro__]


def snapshot(value: Any) -> Any:
    """A copy of a point or a vector, which later updates cannot change."""
    return type(value)(*value) if isinstance(value, Point2d | Vector2d) else value


def after(lab: Lab, kind: Any, name: str, then: Callable[[Any], object]) -> None:
    """After each call of a method that returns nothing, hand its object to `then`."""
    method = getattr(kind, name)

    def both(self: object, *args: Any, **kwargs: Any) -> None:
        method(self, *args, **kwargs)
        then(self)

    lab.patch(kind, name, both)


class Hands:
    """Holds keys on a real Controller: L, R and J, and X for restart."""

    def __init__(self, lab: Lab, controller: Controller | None = None) -> None:
        sdl2.ext.init()
        self.lab = lab
        self.controller = controller or Controller(gamepad=None)
        self.held = ""

    def hold(self, keys: str) -> Controller:
        for key, name in _KEYS.items():
            if (key in keys) != (key in self.held):
                self.lab.keyboard.send(("+" if key in keys else "-") + name)
        self.held = keys
        self.controller.handle_input()
        return self.controller


def _pin(lab: Lab, module: str, constants: dict[str, Any]) -> None:
    lab.pin(module, **{k: tuple(v) if isinstance(v, list) else v for k, v in constants.items()})


def _revived(argument: Any) -> Any:
    match argument:
        case {"$": "Point2d" | "Vector2d" as kind, "x": x, "y": y}:
            return Point2d(x, y) if kind == "Point2d" else Vector2d(x, y)
    return argument


def _is_size(size: Any) -> bool:
    is_pair = isinstance(size, tuple | list) and len(size) == 2
    return is_pair and all(isinstance(side, int) and side > 0 for side in size)


def _any_window() -> sdl2.ext.Window:
    sdl2.ext.init()
    return sdl2.ext.Window("stand-in", SMALL_WINDOW, flags=sdl2.SDL_WINDOW_SHOWN)
