"""Everything that you see: rectangles copied from sprites.png and from the atlas, glyphs.png."""

import sdl2
import sdl2.ext

from given.images import Picture
from given.quests.invaders.battle import BLAST_TIME, SAUCER_POINTS, Battle, Phase
from given.quests.invaders.horde import ROWS
from given.quests.invaders.menu import Menu, button_area
from given.quests.invaders.rules import GlyphRect, answered
from given.quests.invaders.screens import Screen
from given.quests.invaders.things import HEIGHT, WIDTH, Look, Thing

CELL_WIDTH, CELL_HEIGHT, FRAMES = 16, 12, 4
ADVANCE = 6  # from one letter to the next
MIDDLE = WIDTH // 2

Colour = tuple[int, int, int]
WHITE, DIM, NIGHT, PANEL = (240, 244, 255), (150, 146, 204), (18, 14, 48), (52, 42, 108)
GOLD, MINT, PINK = (255, 214, 92), (104, 240, 190), (255, 110, 170)

NOTICES = {
    Screen.PAUSED: ("PAUSED", WHITE),
    Screen.GAME_OVER: ("GAME OVER", PINK),
    Screen.WINNER: ("YOU WIN!", MINT),
}


class Painter:
    def __init__(self, resources: sdl2.ext.Resources, glyph_rect: GlyphRect) -> None:
        self._glyph_rect = glyph_rect
        self._pictures = [Picture(resources, f"{it}.png") for it in ("moon", "sprites", "glyphs")]

    def begin(self, renderer: sdl2.ext.Renderer) -> None:
        """Start a frame. SDL stretches the field to fit, and shrinks the mouse's place to match."""
        self._renderer = renderer
        if tuple(renderer.logical_size) != (WIDTH, HEIGHT):
            renderer.logical_size = WIDTH, HEIGHT
        moon, self._sprites, self._glyphs = (each.texture(renderer) for each in self._pictures)
        sdl2.render.SDL_SetTextureBlendMode(moon.tx, sdl2.SDL_BLENDMODE_NONE)
        renderer.copy(moon, dstrect=(0, 0, WIDTH, HEIGHT))

    def text(self, words: str, centre: int, top: int, colour: Colour, size: int = 1) -> None:
        sdl2.render.SDL_SetTextureColorMod(self._glyphs.tx, *colour)
        left = centre - (len(words) * ADVANCE - 1) * size // 2
        for number, character in enumerate(words):
            if character != " ":
                area = answered(self._glyph_rect(character), "glyph_rect")
                x, y, width, height = map(int, area)
                place = (left + number * ADVANCE * size, top, width * size, height * size)
                self._copy(self._glyphs, (x, y, width, height), place)

    def sprite(self, look: Look, x: float, y: float, frame: int = 0) -> None:
        cell = (frame % FRAMES * CELL_WIDTH, look * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT)
        left, top = int(x) - CELL_WIDTH // 2, int(y) - CELL_HEIGHT // 2
        self._copy(self._sprites, cell, (left, top, CELL_WIDTH, CELL_HEIGHT))

    def title_page(self, steps: int) -> None:
        self.text("INVADERS", MIDDLE + 2, 28, PANEL, 4)
        self.text("INVADERS", MIDDLE, 26, GOLD, 4)
        prizes = [*dict(reversed(ROWS)).items(), (Look.SAUCER, SAUCER_POINTS)]
        for number, (look, points) in enumerate(prizes):
            self.sprite(look, MIDDLE - 60 + 40 * number, 73, steps // 15)
            self.text(str(points), MIDDLE - 60 + 40 * number, 83, WHITE)
        self.text("ARROWS MOVE   SPACE FIRES   P PAUSES", MIDDLE, 148, WHITE)

    def battle(self, battle: Battle) -> None:
        for brick in battle.bricks:
            self._brick(brick)
        for invader in battle.horde.invaders:
            self.sprite(invader.look, invader.x, invader.y, battle.horde.marches)
        for thing in battle.saucers + battle.shots + battle.bombs:
            self.sprite(thing.look, thing.x, thing.y, battle.timer // 5 * thing.alive)
        for blast in battle.blasts:
            frame = min(blast.age * FRAMES // BLAST_TIME, FRAMES - 1)
            self.sprite(blast.look, blast.x, blast.y, frame)
        if battle.phase is not Phase.LOST:
            look = Look.SHIP if battle.ship.alive else Look.BLAST
            self.sprite(look, battle.ship.x, battle.ship.y, battle.timer // 4)
        for life in range(battle.lives):
            self.sprite(Look.SHIP, 12 + 15 * life, HEIGHT - 5)
        self.text(f"WAVE {battle.wave_number}/{len(battle.waves)}", MIDDLE, 3, DIM)

    def notice(self, screen: Screen, battle: Battle) -> None:
        if screen in NOTICES:
            title, colour = NOTICES[screen]
            self._renderer.fill((MIDDLE - 71, 55, 142, 88), colour)
            self._renderer.fill((MIDDLE - 70, 56, 140, 86), NIGHT)
            self.text(title, MIDDLE, 65, colour, 2)
            self.text(f"{battle.score} POINTS", MIDDLE, 88, GOLD)
        elif battle.phase is Phase.READY:
            self.text(battle.wave.name, MIDDLE, 110, GOLD, 2)

    def scores(self, score: int, best: int) -> None:
        self.text(f"SCORE {score:05}", 38, 3, WHITE)
        self.text(f"BEST {best:05}", WIDTH - 35, 3, GOLD)

    def menu(self, menu: Menu) -> None:
        for number, button in enumerate(menu.buttons):
            area, selected = button_area(number), number == menu.selected
            self._renderer.fill(area, MINT if selected else PANEL)
            self.text(button.label, MIDDLE, area[1] + 3, NIGHT if selected else WHITE)

    def speed(self, percent: int) -> None:
        words = f"GAME SPEED {percent}%"
        centre = WIDTH - 4 - len(words) * ADVANCE // 2
        self.text(words, centre, 171, DIM if 98 <= percent <= 102 else PINK)

    def _brick(self, brick: Thing) -> None:
        width, height = brick.width, brick.height
        place = (int(brick.x) - width // 2, int(brick.y) - height // 2, width, height)
        self._copy(self._sprites, (0, Look.BRICK * CELL_HEIGHT, width, height), place)

    def _copy(
        self, texture: sdl2.ext.Texture, source: tuple[int, ...], place: tuple[int, ...]
    ) -> None:
        """What renderer.copy does, but quicker: a frame has hundreds of these."""
        rectangles = sdl2.SDL_Rect(*source), sdl2.SDL_Rect(*place)
        sdl2.render.SDL_RenderCopy(self._renderer.sdlrenderer, texture.tx, *rectangles)
