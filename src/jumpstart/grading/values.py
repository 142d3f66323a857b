"""The plain values that come back from a worker, and how to speak of them."""

import base64
import math
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeGuard

_DEEPEST = 16
_LONGEST_NAME = 100
_NESTED = (list, dict)
_NUMBERS = (int, float)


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


class TooLarge(ValueError):
    """A reply that would take more memory than it may have."""


class Decoder:
    """Makes values of a reply's JSON, and unpacks no more bytes in all than there is `room` for."""

    def __init__(self, room: int) -> None:
        self.room = room

    def decode(self, value: Any, depth: int = _DEEPEST) -> Any:
        """A ValueError is for what no worker sends by itself."""
        if type(value) not in _NESTED:
            return value
        if not depth:
            raise ValueError("nested too deeply")
        decode, depth = self.decode, depth - 1
        if isinstance(value, list):
            return [decode(it, depth) if type(it) in _NESTED else it for it in value]
        if "$" not in value:
            return {k: decode(it, depth) if type(it) in _NESTED else it for k, it in value.items()}
        match value["$"]:
            case "Point2d" | "Vector2d" as kind if "x" in value and "y" in value:
                return Pair(kind, decode(value["x"], depth), decode(value["y"], depth))
            case "bytes" if isinstance(value.get("data"), str):
                return self._unpack(value["data"])
            case "other" if isinstance(value.get("name"), str):
                return Other(value["name"][:_LONGEST_NAME])
        raise ValueError("an unknown kind of value")

    def _unpack(self, text: str) -> bytes:
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(text), max(self.room, 0) + 1)
        except zlib.error as error:
            raise ValueError(str(error)) from None
        self.room -= len(data)
        if self.room < 0:
            raise TooLarge
        return data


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
