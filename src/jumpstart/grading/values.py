"""The plain values that come back from a worker, and how to speak of them."""

import base64
import math
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeGuard

_MOST_BYTES = 64 * 1024**2
_NESTED = (list, dict)
_NUMBERS = int | float


class Point2d(NamedTuple):
    """A place, known to hold two numbers. As an argument, it becomes the givens' Point2d."""

    x: float
    y: float


class Vector2d(NamedTuple):
    """The same for a movement."""

    x: float
    y: float


@dataclass(frozen=True)
class Pair:
    """The learner's Point2d or Vector2d, whatever they have put in it."""

    kind: str
    x: Any
    y: Any


@dataclass(frozen=True)
class Other:
    """An object of which only the name of its type came back."""

    name: str


def decode(value: Any) -> Any:
    if isinstance(value, list):
        return [decode(item) if type(item) in _NESTED else item for item in value]
    if not isinstance(value, dict):
        return value
    kind = value.get("$")
    if kind is None:
        return {key: decode(it) if type(it) in _NESTED else it for key, it in value.items()}
    if kind == "bytes":
        return zlib.decompressobj().decompress(base64.b64decode(value["data"]), _MOST_BYTES)
    if kind == "other":
        return Other(str(value["name"]))
    return Pair(kind, decode(value["x"]), decode(value["y"]))


def encode(value: object) -> object:
    """An argument for one of the learner's functions."""
    if isinstance(value, Point2d | Vector2d):
        return {"$": type(value).__name__, "x": value.x, "y": value.y}
    return value


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, _NUMBERS) and type(value) is not bool and math.isfinite(value)


def show(value: object, exact: bool = False) -> str:
    """A value as a learner would write it, cut short if it is long. `exact` keeps 2.0 as 2.0."""
    if isinstance(value, float) and not exact:
        return f"{value + 0.0:.4f}".rstrip("0").rstrip(".") if abs(value) < 1e12 else f"{value:g}"
    if isinstance(value, Pair):
        return f"{value.kind}({show(value.x)}, {show(value.y)})"
    if isinstance(value, Other):
        return f"a {value.name}"
    if isinstance(value, list | tuple):
        items = ", ".join([*(show(it, exact) for it in value[:12]), *["..."] * (len(value) > 12)])
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
