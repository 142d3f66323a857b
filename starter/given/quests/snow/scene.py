"""The whole game: its screens, and the way from one level to the next."""

from enum import Enum, auto

import sdl2
import sdl2.ext

from given.controller import KEYS, Controller, Input
from given.quests.level_files import load_levels
from given.quests.presses import Presses
from given.quests.signs import Sign
from given.quests.snow.creatures import standing_in
from given.quests.snow.levels import read_level
from given.quests.snow.painter import FRAME, NIGHT, Painter, bonus
from given.quests.snow.world import Rules, World
from given.sound import Sounds
from given.view import view_size

READING_TIME = 25  # updates, so that a last desperate jump does not skip a sign


class Screen(Enum):
    START = auto()
    PLAYING = auto()
    CLEARED = auto()
    GAME_OVER = auto()
    WINNER = auto()


class SnowGame:
    def __init__(self, resources: sdl2.ext.Resources, rules: Rules) -> None:
        self.sky = NIGHT
        self.keys = {**KEYS, sdl2.SDLK_RETURN: Input.JUMP}
        self.rules = rules
        self.levels = load_levels(resources, ".txt", read_level)
        self.number = 0
        self.view = (1280, 720)
        self.world = World(self.levels[0], rules, self.view)
        self.screen = Screen.START
        self.clock = self.sign_until = 0
        self.presses = Presses(Input.JUMP, Input.RESTART)
        self.sounds = Sounds(resources)
        self.painter = Painter(resources)
        self.sign = Sign(resources)

    @property
    def won(self) -> bool:
        return self.screen is Screen.WINNER

    def update(self, controller: Controller) -> None:
        self.clock += 1
        fresh = self.presses.fresh(controller)
        if self.screen is not Screen.PLAYING:
            if fresh and self.clock > self.sign_until:
                onwards = self.screen in (Screen.CLEARED, Screen.WINNER) and Input.JUMP in fresh
                self._begin((self.number + onwards) % len(self.levels))
        elif Input.RESTART in fresh:
            self._begin(self.number)
        else:
            self._play(controller.direction, Input.JUMP in fresh)
        self.world.look(self.view)

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        self.view = view_size(renderer)
        label = f"Level {self.number + 1} of {len(self.levels)}"
        self.painter.render(renderer, self.world, self.clock, label, self.screen is Screen.PLAYING)
        if self.screen is not Screen.PLAYING:
            self.sign.render(renderer, *self._words(), heroes=self._heroes())

    def _begin(self, number: int) -> None:
        self.number, self.screen = number, Screen.PLAYING
        self.world = World(self.levels[number], self.rules, self.view)
        self.sounds.play("select")
        self.sounds.music()

    def _play(self, direction: int, jump: bool) -> None:
        for sound in self.world.update(direction, jump):
            self.sounds.play(sound)
        if self.world.fell or self.world.penguin.lives <= 0:
            self._end(Screen.GAME_OVER, "lose")
        elif self.world.at_flag:
            last = self.number == len(self.levels) - 1
            self._end(Screen.WINNER if last else Screen.CLEARED, "win")

    def _end(self, screen: Screen, sound: str) -> None:
        self.screen, self.sign_until = screen, self.clock + READING_TIME
        self.world.penguin.visible = True
        self.sounds.music(None)
        self.sounds.play(sound)

    def _heroes(self) -> list[float]:
        """The y on the screen of the penguin and, once it has been reached, of the flag."""
        places = [self.world.penguin.pos.y]
        if self.world.at_flag:
            places.append(standing_in(self.world.level.flag).y - FRAME)
        return [y - self.world.camera.y for y in places]

    def _words(self) -> tuple[str, ...]:
        if self.screen is Screen.START:
            keys = "Arrows walk, Space jumps, R restarts."
            return (
                "Snow",
                "Reach the flag. Stomp or dodge the snowmen.",
                keys,
                "Press Space to start",
            )
        if self.screen is Screen.GAME_OVER:
            cause = "You fell down a pit." if self.world.fell else "The snowmen got you."
            return "Game over", cause, "Press Space to try again"
        score = bonus(self.world)
        if self.won:
            return "You win!", score, "Press Space to play again"
        return "Level cleared!", score, "Press Space for the next one"
