"""Drawing the snowy world, and the lives and the count on top of it."""

import math
import random

import sdl2
import sdl2.ext

from given.basic2d import Point2d, Vector2d
from given.images import Picture
from given.quests.grid import cells_in_view
from given.quests.snow.creatures import HEIGHT, standing_in
from given.quests.snow.world import World
from given.scenery import draw_band
from given.textbox import Textbox
from given.tiles import TILE_SIZE
from given.view import view_size

NIGHT = (22, 26, 66)
SKY_PART = (0, 0, 1536, 720)
PINES_PART = (0, 0, 1536, 330)

# sprites.png has square frames, in rows. Each creature's second row faces left.
FRAME = 96
PENGUIN_ROW, SNOWMAN_ROW, FLAG_ROW = 0, 2, 4
PORTRAIT_FRAME = FLAT_FRAME = 4
POLE_OFFSET = 40  # the flag's pole is this far left of its frame's middle
FLAKES = 70


def bonus(world: World) -> str:
    """Only the flag ends a level, so the count must not read like a job to be done."""
    total = len(world.level.snowmen)
    return f"Bonus: {total - world.snowmen_left} of {total} snowmen flattened"


class Painter:
    def __init__(self, resources: sdl2.ext.Resources) -> None:
        self.sky = Picture(resources, "night.png")
        self.pines = Picture(resources, "pines.png")
        self.tiles = Picture(resources, "snow.png")
        self.sprites = Picture(resources, "sprites.png")
        self.text = Textbox(resources, 28)
        dice = random.Random(0)
        self.flakes = [(dice.random(), dice.random(), dice.uniform(2, 5)) for _ in range(FLAKES)]

    def render(
        self,
        renderer: sdl2.ext.Renderer,
        world: World,
        clock: int,
        label: str,
        counting: bool = True,
    ) -> None:
        self._backdrop(renderer, world.camera)
        self._ground(renderer, world)
        self._creatures(renderer, world, clock)
        self._snowfall(renderer, world.camera, clock)
        portrait = (PORTRAIT_FRAME * FRAME, PENGUIN_ROW * FRAME, FRAME, FRAME)
        for life in range(world.penguin.lives):
            renderer.copy(self.sprites.texture(renderer), portrait, (12 + 42 * life, 6, 56, 56))
        if counting:
            self.text.render(renderer, bonus(world), 22, 68)
        self.text.render(renderer, label, view_size(renderer)[0] - 22, 18, "right")

    def _backdrop(self, renderer: sdl2.ext.Renderer, camera: Point2d) -> None:
        height = view_size(renderer)[1]
        sky, pines = self.sky.texture(renderer), self.pines.texture(renderer)
        # Nothing shows through the sky, and it is much quicker to draw if SDL knows that.
        sdl2.render.SDL_SetTextureBlendMode(sky.tx, sdl2.SDL_BLENDMODE_NONE)
        for texture, part, depth in (sky, SKY_PART, 0.08), (pines, PINES_PART, 0.3):
            draw_band(renderer, texture, part, Point2d(-camera.x * depth, height - part[3]), 1)

    def _ground(self, renderer: sdl2.ext.Renderer, world: World) -> None:
        """snow.png has a column for each mix of open sides, and two rows for variety."""
        texture, snow = self.tiles.texture(renderer), world.level.has_snow
        for column, row, x, y in cells_in_view(world.camera, view_size(renderer), TILE_SIZE):
            if snow(column, row):
                sides = snow(column, row - 1), snow(column - 1, row), snow(column + 1, row)
                kind = sum(2**bit for bit, covered in enumerate(sides) if not covered)
                source = (kind * TILE_SIZE, (column + row) % 2 * TILE_SIZE, TILE_SIZE, TILE_SIZE)
                renderer.copy(texture, source, (x, y))

    def _creatures(self, renderer: sdl2.ext.Renderer, world: World, clock: int) -> None:
        def draw(frame: int, row: int, pos: Point2d, frames_high: int = 1) -> None:
            height = FRAME * frames_high
            x = round(pos.x - math.ceil(world.camera.x) - FRAME / 2)
            y = round(pos.y - math.ceil(world.camera.y) + HEIGHT / 2 - height + 4)
            source = (frame * FRAME, row * FRAME, FRAME, height)
            renderer.copy(self.sprites.texture(renderer), source, (x, y))

        beat, penguin = clock // 8 % 4, world.penguin
        draw(beat, FLAG_ROW, standing_in(world.level.flag) + Vector2d(POLE_OFFSET, 0), 2)
        for snowman in world.nearby:
            frame = FLAT_FRAME if snowman.flat else beat
            draw(frame, SNOWMAN_ROW + (snowman.direction < 0), snowman.pos)
        if penguin.visible:
            draw(world.rules.choose_frame(penguin), PENGUIN_ROW + (penguin.facing < 0), penguin.pos)

    def _snowfall(self, renderer: sdl2.ext.Renderer, camera: Point2d, clock: int) -> None:
        width, height = view_size(renderer)
        flakes = []
        for across, down, size in self.flakes:
            x = across * width - camera.x * size / 5 + 14 * math.sin(clock / 40 + down * 50)
            y = down * height + clock * size / 4
            flakes.append((int(x % width), int(y % height), round(size), round(size)))
        renderer.fill(flakes, sdl2.ext.Color(236, 244, 255))
