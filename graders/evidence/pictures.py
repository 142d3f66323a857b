"""What the player and a map should look like, worked out from data, and pictures of both."""

from collections.abc import Callable, Sequence

from jumpstart.course import paths
from jumpstart.grading.checks import Figures, near
from jumpstart.grading.figures import Sprite, compare, compose, looks_alike
from jumpstart.grading.game import Play, Scene, View
from jumpstart.grading.learner import Stopped
from jumpstart.grading.observations import Call, Frame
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


def player_sprites(x: float, y: float) -> list[Sprite]:
    return [
        (SHEET, cut, (x + dx, y + dy, w, h), flip) for cut, (dx, dy, w, h), flip in PARTS.values()
    ]


def map_sprites(tilemap: TileMap, view: View) -> list[Sprite]:
    (left, top), (width, height) = map(int, view.camera), view.size
    return [
        (ATLAS, _square(tile % 16 * TILE, tile // 16 * TILE), _square(x - left, y - top), 0)
        for y in range(top // TILE * TILE, top + height, TILE)
        for x in range(left // TILE * TILE, left + width, TILE)
        if (tile := tilemap.tile_at(x, y)) not in (AIR, SPAWN)
    ]


def copies(frame: Frame) -> list[Call]:
    """Every copy but those of text. The names of the pictures are the learner's to choose."""
    return [copy for copy in frame.named("copy") if not copy.picture.startswith("text:")]


def draws(copy: Call, sprite: Sprite) -> bool:
    _, source, place, flip = sprite
    fits = near(copy.source, source) and near(copy.place, place, 1)
    return fits and (copy.flip, copy.angle) == (flip, 0)


def has_calls(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    """Whether the sprites are drawn in this order. Extras, such as a hat, do no harm."""
    made = iter(copies(frame))
    return all(any(draws(copy, sprite) for copy in made) for sprite in sprites)


def has_pixels(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    return looks_alike(compose(frame.size, sprites), frame.image)


def shows(frame: Frame, sprites: Sequence[Sprite]) -> bool:
    """Whether the frame is right by its calls or, drawn some other way, by its pixels."""
    return has_calls(frame, sprites) or (bool(copies(frame)) and has_pixels(frame, sprites))


def side_by_side(frame: Frame, sprites: Sequence[Sprite]) -> list[Figure]:
    return compare(frame.image, compose(frame.size, sprites))


def game_pictures(scene: Scene, view: View, sprites: Sequence[Sprite]) -> Figures:
    """What Game.render draws of the modules that are wired in, beside these sprites."""
    return unless_stopped(lambda: side_by_side(scene.alone().draw(view, pixels=True), sprites))


def screenshots(scene: Scene, play: Play, layers: Sequence[str] = (), time: str = "") -> Figures:
    """The window beside what it should show: the sky, the game's `layers` and a `time`."""

    def figures() -> list[Figure]:
        shown, ideal = scene.screenshots(play, layers, time)
        return compare(shown.image, ideal.image)

    return unless_stopped(figures)


def unless_stopped(draw: Callable[[], list[Figure]]) -> Figures:
    """Code that stops while it is being pictured has no pictures."""

    def figures() -> list[Figure]:
        try:
            return draw()
        except Stopped:
            return []

    return figures


def _square(x: int, y: int) -> tuple[int, int, int, int]:
    return x, y, TILE, TILE
