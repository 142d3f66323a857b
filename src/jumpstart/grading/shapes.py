"""What an experiment's reply has to look like, whatever the learner's code does in it.

That code shares a process with the experiment, so it can send anything back. A grader that loops
over a reply would find nothing wrong with an empty one.

A shape is one of these:

    object              anything: the learner's own value, which is the grader's to judge
    bool, str | None    a value of such a type
    [a, b]              a list of just so many items, with these shapes
    {"key": a}          a dict with at least these keys
    a function          a value for which it is true
"""

from collections.abc import Callable, Mapping, Sequence, Sized
from types import UnionType
from typing import Any

from jumpstart.grading.values import Pair, is_number

Test = Callable[[Any], object]
Shape = type | UnionType | Sequence["Shape"] | Mapping[str, "Shape"] | Test

NUMBER = int | float
_TYPES = (type, UnionType)


def fits(value: object, shape: Shape) -> bool:
    if isinstance(shape, _TYPES):
        return isinstance(value, shape)
    if callable(shape):
        return bool(shape(value))
    if isinstance(shape, Mapping):
        return isinstance(value, dict) and all(
            key in value and (part is object or fits(value[key], part))
            for key, part in shape.items()
        )
    return isinstance(value, list) and len(value) == len(shape) and all(map(fits, value, shape))


def each_of(cases: Sized, item: Shape = object) -> list[Shape]:
    """A list with one item for each case."""
    return [item] * len(cases)


def anything(*keys: str) -> dict[str, Shape]:
    """A dict with the learner's own values under these keys."""
    return dict.fromkeys(keys, object)


def many(item: Shape) -> Test:
    """A list of any length."""
    return lambda value: isinstance(value, list) and all(fits(each, item) for each in value)


def either(*shapes: Shape) -> Test:
    return lambda value: any(fits(value, shape) for shape in shapes)


def series(length: int, item: Shape, sound: Test) -> Test:
    """A list that may end early, but only with an item that is not `sound`, and so will fail."""

    def test(value: Any) -> bool:
        if not fits(value, many(item)):
            return False
        return len(value) == length or (0 < len(value) < length and not sound(value[-1]))

    return test


def _is_pair(value: object) -> bool:
    return isinstance(value, Pair) and is_number(value.x) and is_number(value.y)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 10_000


def _is_call(call: object) -> bool:
    match call:
        case ["copy", str(), *details]:
            return not details or fits(details, [_RECTANGLE, _RECTANGLE, NUMBER, NUMBER])
        case ["clear", list()] | ["present", int() | float()]:
            return True
        case [str(name), *kinds]:
            return name not in ("copy", "clear", "present") and fits(kinds, many(str))
    return False


def _frame(pixels: bool, **members: Shape) -> Test:
    def test(frame: Any) -> bool:
        if not fits(frame, {"size": [int, int], **members}):
            return False
        (width, height), rgb = frame["size"], frame.get("pixels")
        return not pixels or (isinstance(rgb, bytes) and len(rgb) == 3 * width * height)

    return test


def _are_kinds(kinds: object) -> bool:
    return isinstance(kinds, dict) and all(it and fits(it, many(str)) for it in kinds.values())


_RECTANGLE = either(type(None), [NUMBER] * 4)
_CALLS = many(_is_call)
_WINDOW: Shape = {"title": str, "size": [object, object], "shown": bool}
_CATCH_UP: Shape = {"updates": int, "runaway": bool, "left": object, "with_controller": bool}

REPLIES: dict[str, Callable[..., Shape]] = {
    "common.names": lambda module, names: each_of(names),
    "common.calls": lambda module, function, cases, *_: each_of(cases),
    "window.opening": lambda *_: {
        "windows": many(_WINDOW),
        "returned": object,
        "is_window": bool,
        "is_open": bool,
    },
    "loop.running": lambda *_: {
        "calls": _CALLS,
        "ended": bool,
        "windows": int,
        "renderers": int,
        "colour": list,
        "unsent": int,
    },
    "loop.rehearsing": lambda *_: lambda notes: isinstance(notes, list) and len(notes) <= 100,
    "loop.screenshots": lambda *_: [_frame(pixels=True)] * 2,
    "opening.finding": lambda *_: {"beats": _is_count, "is_there": bool},
    "timestep.catching_up": lambda rate, lags: each_of(lags, _CATCH_UP),
    "player.restarting": lambda *_: {**anything("pos", "vel"), "shares_spawn": bool},
    "player.drawing": lambda parts, views: each_of(
        views, _frame(True, calls=_CALLS, pos=list, camera=list)
    ),
    "tilemap.reading": lambda texts: each_of(texts),
    "tilemap.looking_up": lambda cases: [
        {"tiles": each_of(places), "solid": many(bool), "spawn": object} for _, places in cases
    ],
    "tilemap.drawing": lambda text, view, pixels: _frame(pixels, calls=_CALLS),
    "physics.velocities": lambda constants, trials: [
        series(trial["updates"], object, _is_pair) for trial in trials
    ],
    "physics.standing": lambda world, boxes: each_of(boxes),
    "physics.moving": lambda world, body, keys, *_: series(
        len(keys), anything("pos", "vel"), lambda it: _is_pair(it["pos"]) and _is_pair(it["vel"])
    ),
    "camera.following": lambda constants, mode, trials: [
        series(len(focuses), object, is_number) for _, focuses, _ in trials
    ],
    "camera.moving": lambda constants, trials: [
        {"cameras": [object] * trial["updates"], "focus": object} for trial in trials
    ],
    "stopwatch.timing": lambda *_: anything("running", "ticks", "last", "best"),
    "game.members": lambda *_: {"kinds": _are_kinds, "pos": object},
    "game.frame": lambda world, view, pixels: _frame(pixels, calls=_CALLS),
    "game.play": lambda world, moves, also=(): {
        "states": each_of(moves, anything("pos", "camera", "running", "last", "best", *also)),
        "view": object,
    },
}
"""For each of the core's experiments, from its arguments to the shape of its reply."""
