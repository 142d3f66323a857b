"""Your game, with a puff of cloud and a sound for each jump in the air."""

from collections.abc import Callable

import sdl2.ext

from given.basic2d import Point2d, Vector2d
from given.controller import KEYS, Controller
from given.quests.signs import Help
from given.sprites import Sprite
from given.sound import Sounds
from given.quests.your_game import SKY, YourGame

PUFF_SIZE = 128
PUFF_FRAMES = 6
UPDATES_PER_FRAME = 3
HELP = "Arrows: run", "Space: jump", "Space again in the air: double jump", "R: restart"


class SkyRace:
    """`air_jump` is called before each of the game's updates, and says whether it jumped."""

    def __init__(
        self, resources: sdl2.ext.Resources, game: YourGame, air_jump: Callable[[Controller], bool]
    ) -> None:
        self.sky = SKY
        self.keys = KEYS
        self.game = game
        self.air_jump = air_jump
        self.sounds = Sounds(resources)
        self.puff = Sprite(resources, "puff.png", PUFF_FRAMES)
        self.puff_pos = Point2d(0, 0)
        self.puff_age = PUFF_FRAMES * UPDATES_PER_FRAME
        self.has_jumped = False
        self.help = Help(resources)

    @property
    def won(self) -> bool:
        return self.game.stopwatch.last is not None

    def update(self, controller: Controller) -> None:
        self.puff_age += 1
        if self.air_jump(controller):
            self.puff_pos, self.has_jumped = Point2d(*self.game.player.pos), True
            self.puff_age = 0
            self.sounds.play("bounce")
        had_won = self.won
        self.game.update(controller)
        if self.won and not had_won:
            self.sounds.play("win")

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        self.game.render(renderer)
        camera = self.game.camera
        frame = self.puff_age // UPDATES_PER_FRAME
        if frame < PUFF_FRAMES:
            under_feet = self.puff_pos + Vector2d(0, PUFF_SIZE / 2 - 24)
            self.puff.render(renderer, under_feet, camera, frame)
        if not self.has_jumped and self.game.stopwatch.best is None:
            self.help.render(renderer, *HELP, heroes=[self.game.player.pos.y - camera.y])
