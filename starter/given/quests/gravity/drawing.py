"""Drawing the sky, the tiles and the objects."""

import math
import re

import sdl2
import sdl2.ext

from given.basic2d import Point2d
from given.quests.gravity.levels import ANTIMATTER, GRASS, GROUND, Level
from given.quests.gravity.painter import TILE, Painter
from given.quests.gravity.panel import Panel
from given.quests.gravity.pose import Pose
from given.quests.gravity.rules import DIRECTIONS, TOKENS
from given.quests.gravity.world import BODY, World
from given.quests.grid import cells_in_view
from given.view import view_size

SPRITE = BODY * TILE
SKY_CELLS = 16
LONGEST_RUN = 32
TEXTURES = {GROUND: "ground.png", GRASS: "grass.png", ANTIMATTER: "antimatter.png"}

# Equal tiles side by side are drawn in one go.
_RUN = re.compile(rb"([^\0])\1{0,%d}" % (LONGEST_RUN - 1))


def draw_world(
    painter: Painter,
    world: World,
    pose: Pose,
    updates: int,
    burst: float,
    panel: Panel | None = None,
) -> None:
    """`burst` goes from 0 to 1 as a lost astronaut flies apart. `panel` labels the tokens."""
    width, height = view_size(painter.renderer)
    x, y = world.astronaut.pos
    centred = world.rules.centred
    left, top = round(centred(0, x * TILE, width)), round(centred(0, y * TILE, height))

    def corner(centre: Point2d, lift: float = 0) -> tuple[int, int]:
        return round((centre.x - 1) * TILE) - left, round((centre.y - 1) * TILE - lift) - top

    _draw_sky(painter, Point2d(left / 6, top / 6), pose.quarter)
    wander = world.astronaut.pos - world.level.objects["start"]
    planet = round(width * 0.72 - wander.x * 5), round(height * 0.08 - wander.y * 5)
    painter.renderer.copy(painter.texture("planet.png", pose.quarter), dstrect=planet)
    _draw_tiles(painter, world.level, left, top, updates)

    bob = 4 + 4 * math.sin(updates / 10)
    for name in world.tokens_left:
        quarter = DIRECTIONS.index(TOKENS[name])
        place = corner(world.level.objects[name], bob)
        draw_sprite(painter, "token.png", place, palette=quarter, angle=90 * quarter)
        if panel:
            panel.render_key(painter.renderer, quarter, place[0] + SPRITE // 2, place[1] - 4)
    draw_sprite(painter, "coin.png", corner(world.level.objects["coin"], bob), updates // 7)
    place = corner(world.astronaut.pos)
    if burst:
        _draw_burst(painter, place, burst)
    else:
        draw_sprite(painter, "astronaut.png", place, pose.frame, 0, pose.angle, pose.flipped)


def draw_sprite(
    painter: Painter,
    name: str,
    corner: tuple[int, int],
    frame: int = 0,
    palette: int = 0,
    angle: float = 0,
    flipped: bool = False,
) -> None:
    """A sprite is 2 by 2 cells, and its frames are side by side."""
    texture = painter.texture(name, palette, (BODY, BODY))
    part = (frame % (texture.size[0] // SPRITE) * SPRITE, 0, SPRITE, SPRITE)
    flip = sdl2.SDL_FLIP_HORIZONTAL if flipped else sdl2.SDL_FLIP_NONE
    painter.renderer.copy(texture, part, (*corner, SPRITE, SPRITE), angle, flip=flip)


def _draw_sky(painter: Painter, camera: Point2d, palette: int) -> None:
    sky = painter.texture("sky1.png", palette, (SKY_CELLS, SKY_CELLS))
    side = min(sky.size)
    for _, _, x, y in cells_in_view(camera, view_size(painter.renderer), side):
        painter.renderer.copy(sky, (0, 0, side, side), (x, y, side, side))


def _draw_tiles(painter: Painter, level: Level, left: int, top: int, updates: int) -> None:
    width, height = view_size(painter.renderer)
    first, last = max(left // TILE, 0), min((left + width) // TILE + 1, level.width)
    strips = {}
    for kind, name in TEXTURES.items():
        across, downwards = painter.cells(name)
        palette = updates // 8 if kind == ANTIMATTER else 0
        strips[kind] = painter.texture(name, palette, (LONGEST_RUN + across, 1)), across, downwards
    for row in range(max(top // TILE, 0), min((top + height) // TILE + 1, level.height)):
        start = row * level.width
        for run in _RUN.finditer(level.tiles, start + first, start + last):
            strip, across, downwards = strips[run[0][0]]
            column, length = run.start() - start, len(run[0]) * TILE
            part = sdl2.SDL_Rect(column % across * TILE, row % downwards * TILE, length, TILE)
            place = sdl2.SDL_Rect(column * TILE - left, row * TILE - top, length, TILE)
            sdl2.render.SDL_RenderCopy(painter.renderer.sdlrenderer, strip.tx, part, place)


def _draw_burst(painter: Painter, corner: tuple[int, int], burst: float) -> None:
    """The astronaut's four cells, each spinning off its own way."""
    texture = painter.texture("astronaut.png", 0, (BODY, BODY))
    for x in 0, TILE:
        for y in 0, TILE:
            dx, dy = (round((2 * part - TILE) * 4 * burst) for part in (x, y))
            place = (corner[0] + x + dx, corner[1] + y + dy, TILE, TILE)
            painter.renderer.copy(texture, (x, y, TILE, TILE), place, 400 * burst)
