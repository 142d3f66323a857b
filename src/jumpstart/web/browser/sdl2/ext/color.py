"""Colours."""

from collections.abc import Iterator
from typing import Any


class Color:
    __slots__ = ("a", "b", "g", "r")
    r: int
    g: int
    b: int
    a: int

    def __init__(self, r: float = 255, g: float = 255, b: float = 255, a: float = 255) -> None:
        for name, amount in zip("rgba", (r, g, b, a), strict=True):
            setattr(self, name, amount)

    def __setattr__(self, name: str, amount: float) -> None:
        if not 0 <= amount <= 255:
            raise ValueError(f"A colour's amounts go from 0 to 255, but one is {amount}.")
        super().__setattr__(name, int(amount))

    def __iter__(self) -> Iterator[int]:
        return iter((self.r, self.g, self.b, self.a))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> int:
        return tuple(self)[index]

    def __eq__(self, color: object) -> bool:
        return isinstance(color, Color) and tuple(self) == tuple(color)

    def __repr__(self) -> str:
        return f"Color(r={self.r}, g={self.g}, b={self.b}, a={self.a})"


def _rgba(color: Any) -> tuple[int, int, int, int]:
    """From a Color, 0xAARRGGBB, "#RRGGBB" or a tuple. A tuple of three has an alpha of 0."""
    if isinstance(color, str):
        digits = color.removeprefix("#").removeprefix("0x")
        color = Color(*bytes.fromhex(digits if len(digits) > 4 else "".join(2 * d for d in digits)))
    elif isinstance(color, int):
        alpha, red, green, blue = color.to_bytes(4, "big")
        color = Color(red, green, blue, alpha)
    elif not isinstance(color, Color):
        red, green, blue, alpha = (*color, 0)[:4]
        color = Color(red, green, blue, alpha)
    return color.r, color.g, color.b, color.a
