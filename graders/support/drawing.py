# ruff: noqa: F401
from collections.abc import Sequence
from typing import Any, NamedTuple

from evidence import pictures
from evidence.pictures import ATLAS, PARTS, SHEET, player_sprites
from jumpstart.grading.figures import Sprite
from jumpstart.grading.game import View, read_frame
from jumpstart.grading.observations import Call
from jumpstart.grading.result import Figure
from jumpstart.rules.tilemap import TileMap

Frame = dict[str, Any]


class Copy(NamedTuple):
    source: Sequence[float] | None
    place: Sequence[float] | None
    flip: int = 0
    angle: float = 0

    @classmethod
    def of(cls, call: Call) -> "Copy":
        return cls(call.source, call.place, call.flip, call.angle)

    def draws(self, sprite: Sprite) -> bool:
        return pictures.draws(Call("copy", "", *self), sprite)


def as_view(view: dict[str, Any]) -> View:
    return View(view.get("size", (0, 0)), view.get("pos", (0, 0)), view["camera"])


def on_screen(view: dict[str, Any]) -> tuple[float, float]:
    return as_view(view).on_screen


def map_sprites(tilemap: TileMap, view: dict[str, Any]) -> list[Sprite]:
    return pictures.map_sprites(tilemap, as_view(view))


def copies(frame: Frame) -> list[Copy]:
    return list(map(Copy.of, pictures.copies(read_frame(frame))))


def layer(frame: Frame, *call: str) -> list[int]:
    return [n for n, each in enumerate(frame["calls"]) if each[: len(call)] == list(call)]


def has_calls(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    return pictures.has_calls(read_frame(frame), sprites)


def has_pixels(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    return pictures.has_pixels(read_frame(frame), sprites)


def shows(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    return pictures.shows(read_frame(frame), sprites)


def side_by_side(frame: Frame, sprites: Sequence[Sprite]) -> list[Figure]:
    return pictures.side_by_side(read_frame(frame), sprites)
