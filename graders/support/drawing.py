"""What the player and a map should look like, worked out from data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jumpstart.course import paths
from jumpstart.grading.checks import near
from jumpstart.grading.figures import Sprite, compare, compose, learners_frame, looks_alike
from jumpstart.grading.result import Figure
from jumpstart.rules.tilemap import AIR, SPAWN, TILE, TileMap

SHEET, ATLAS = paths.RESOURCES / "player.png", paths.RESOURCES / "grass.png"

_FOOT, _FOOT_SHADOW, _EYE = (192, 32, 64, 32), (192, 64, 64, 32), (64, 96, 32, 32)
_BACK, _FRONT, _BODY = (-60, 0, 96, 48), (-36, 0, 96, 48), (-48, -48, 96, 96)
PARTS = {
    "back foot's shadow": (_FOOT_SHADOW, _BACK, 0),
    "back foot": (_FOOT, _BACK, 0),
    "body's shadow": ((96, 0, 96, 96), _BODY, 0),
    "body": ((0, 0, 96, 96), _BODY, 0),
    "front foot's shadow": (_FOOT_SHADOW, _FRONT, 0),
    "front foot": (_FOOT, _FRONT, 0),
    "left eye": (_EYE, (-18, -21, 36, 36), 0),
    "right eye": (_EYE, (-6, -21, 36, 36), 1),
}

Frame = dict[str, Any]


class Copy(NamedTuple):
    """One call of the renderer's copy. A rectangle that was left out is None."""

    source: list[float] | None
    place: list[float] | None
    flip: int = 0
    angle: float = 0

    def draws(self, sprite: Sprite) -> bool:
        _, source, place, flip = sprite
        fits = near(self.source, source) and near(self.place, place, 1)
        return fits and (self.flip, self.angle) == (flip, 0)


def on_screen(view: dict[str, Any]) -> tuple[float, float]:
    return view["pos"][0] - view["camera"][0], view["pos"][1] - view["camera"][1]


def player_sprites(x: float, y: float) -> list[Sprite]:
    return [
        (SHEET, cut, (x + dx, y + dy, w, h), flip) for cut, (dx, dy, w, h), flip in PARTS.values()
    ]


def map_sprites(tilemap: TileMap, view: dict[str, Any]) -> list[Sprite]:
    (left, top), (width, height) = view["camera"], view["size"]
    return [
        (ATLAS, _square(tile % 16 * TILE, tile // 16 * TILE), _square(x - left, y - top), 0)
        for y in range(top // TILE * TILE, top + height, TILE)
        for x in range(left // TILE * TILE, left + width, TILE)
        if (tile := tilemap.tile_at(x, y)) not in (AIR, SPAWN)
    ]


def copies(frame: Frame) -> list[Copy]:
    """Every copy but those of text. The names of the pictures are the learner's to choose."""
    made = (call for call in frame["calls"] if call[0] == "copy")
    return [Copy(*call[2:]) for call in made if not call[1].startswith("text:")]


def layer(frame: Frame, *call: str) -> list[int]:
    """When, among a frame's calls, the ones that start this way were made."""
    return [n for n, each in enumerate(frame["calls"]) if each[: len(call)] == list(call)]


def has_calls(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    """Whether the sprites are drawn in this order. Extras, such as a hat, do no harm."""
    made = iter(copies(frame))
    return all(any(copy.draws(sprite) for copy in made) for sprite in sprites)


def has_pixels(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    return looks_alike(compose(tuple(frame["size"]), sprites), learners_frame(frame))


def shows(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    """Whether the frame is right by its calls or, drawn some other way, by its pixels."""
    return has_calls(frame, sprites) or (bool(copies(frame)) and has_pixels(frame, sprites))


def side_by_side(frame: Frame, sprites: Sequence[Sprite]) -> list[Figure]:
    return compare(learners_frame(frame), compose(tuple(frame["size"]), sprites))


def _square(x: int, y: int) -> tuple[int, int, int, int]:
    return x, y, TILE, TILE
