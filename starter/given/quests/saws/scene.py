"""The whole game: its keys, its pause, and going from level to level."""

from collections.abc import Mapping
from enum import Enum, auto

import sdl2
import sdl2.ext

from given.basic2d import Point2d, clamp
from given.controller import BUTTONS, KEYS, Controller, Input
from given.quests.level_files import load_levels
from given.quests.loop import STEPS_PER_SECOND
from given.quests.presses import Presses
from given.quests.saws.levels import read_level
from given.quests.saws.painter import Painter
from given.quests.saws.rules import Rules
from given.quests.saws.stage import Stage
from given.quests.signs import SCORES, Help, Sign
from given.sound import Sounds
from given.textbox import Textbox, darken
from given.view import view_size

BORDER = 40
"""How far the camera may look past the edges of the map."""
HELP = (
    "Arrows: run    Shift: sprint    Space: jump (hold it to go higher)    P: pause    R: restart"
    "    Wall jump: press Space again against a wall"
)
HELP_UPDATES = 300
"""The help stays until the player has steered for this long in a level."""


class Extra(Enum):
    SPRINT = auto()
    PAUSE = auto()
    NEXT = auto()


class Sawmill:
    sky = (22, 18, 38)
    keys: Mapping[int, Enum] = {
        **KEYS,
        sdl2.SDLK_LSHIFT: Extra.SPRINT,
        sdl2.SDLK_RSHIFT: Extra.SPRINT,
        sdl2.SDLK_p: Extra.PAUSE,
        sdl2.SDLK_RETURN: Extra.NEXT,
        sdl2.SDLK_KP_ENTER: Extra.NEXT,
    }
    buttons: Mapping[int, Enum] = {
        **BUTTONS,
        sdl2.SDL_CONTROLLER_BUTTON_X: Extra.SPRINT,
        sdl2.SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: Extra.SPRINT,
        sdl2.SDL_CONTROLLER_BUTTON_START: Extra.PAUSE,
        sdl2.SDL_CONTROLLER_BUTTON_B: Extra.NEXT,
    }

    def __init__(self, resources: sdl2.ext.Resources, rules: Rules) -> None:
        self.rules = rules
        self.levels = load_levels(resources, ".txt", read_level)
        self.sounds = Sounds(resources)
        self.paused = False
        self.splats = 0
        self._painter = Painter(resources)
        self._sign, self._text = Sign(resources), Textbox(resources, 24)
        self._help = Help(resources, high=True)  # the dangers are mostly below
        self._presses = Presses(Input.JUMP, Input.RESTART, Extra.PAUSE, Extra.NEXT)
        self._view = (1280, 720)
        self._music_on = False
        self._enter(0)

    @property
    def won(self) -> bool:
        return self.stage.finished and self.number == len(self.levels) - 1

    def update(self, controller: Controller) -> None:
        pressed = self._presses.fresh(controller)
        if Input.RESTART in pressed:
            self.paused = False
            self.stage.restart()
            self._look_at_hero()
        elif self.stage.finished:
            if Extra.NEXT in pressed:
                self.splats = 0 if self.won else self.splats
                self._enter((self.number + 1) % len(self.levels))
        else:
            if Extra.PAUSE in pressed:
                self.paused = not self.paused
                self.sounds.play("pause")
            if Input.JUMP in pressed:
                self.stage.hero.press_jump()  # it waits for the hero's next update
            if not self.paused:
                self._play(controller)
        self._tend_music()

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        if view_size(renderer) != self._view:
            self._view = view_size(renderer)
            self._look_at_hero()
        self._painter.paint(renderer, self.stage, self.camera)
        heroes = [self.stage.hero.pos.y - self.camera.y]
        self._render_scores(renderer, shaded=heroes[0] > SCORES)
        if self.stage.finished:
            title, then = ("You win!", "play again") if self.won else ("On toast!", "next level")
            time = f"{self.stage.updates / STEPS_PER_SECOND:.2f} seconds"
            self._sign.render(renderer, title, time, f"Enter: {then}", heroes=heroes)
        elif self.paused:
            self._sign.render(renderer, "Paused", "P: carry on    Esc: quit", heroes=heroes)
        elif self._steered < HELP_UPDATES:
            self._help.render(renderer, *HELP.split("    "), heroes=heroes)

    def _render_scores(self, renderer: sdl2.ext.Renderer, shaded: bool) -> None:
        """The shade keeps white words readable when a saw passes behind them."""
        level, splats = f"Level {self.number + 1} of {len(self.levels)}", f"Splats: {self.splats}"
        right = self._view[0] - 56 - self._text.width(renderer, splats)
        for words, left in (level, 56), (splats, right):
            if shaded:
                darken(renderer, (left - 10, 39, self._text.width(renderer, words) + 20, 40))
            self._text.render(renderer, words, left, 44)

    def _enter(self, number: int) -> None:
        self.number = number
        self._steered = 0
        self.stage = Stage(self.rules, self.levels[number])
        self._look_at_hero()

    def _play(self, controller: Controller) -> None:
        stage = self.stage
        held = controller.has_input
        self._steered += controller.direction != 0
        if sound := stage.update(controller.direction, held(Extra.SPRINT), held(Input.JUMP)):
            self.sounds.play(sound)
        self.splats += stage.splat == 1
        if stage.updates == 0:
            self._look_at_hero()
        focus = Point2d(*stage.hero.pos)
        self.rules.move_camera(self.camera, focus, self._view, stage.level.terrain.size)
        self._rein_in_camera()

    def _tend_music(self) -> None:
        wanted = not (self.paused or self.stage.finished)
        if wanted != self._music_on:
            self._music_on = wanted
            self.sounds.music("theme" if wanted else None)

    def _look_at_hero(self) -> None:
        pos = self.stage.hero.pos
        self.camera = Point2d(pos.x - self._view[0] / 2, pos.y - self._view[1] / 2)
        self._rein_in_camera()

    def _rein_in_camera(self) -> None:
        pos, (width, height) = self.stage.hero.pos, self.stage.level.terrain.size
        self.camera.x = _rein_in(self.camera.x, pos.x, self._view[0], width, BORDER)
        self.camera.y = _rein_in(self.camera.y, pos.y, self._view[1], height, 0)


def _rein_in(camera: float, focus: float, view: int, world: int, beyond: int) -> float:
    """Along one axis: keep the hero well in view, and the view on the map."""
    low, high = -BORDER, world + beyond - view
    if high < low:
        return (world - view) / 2 if beyond else high
    return clamp(clamp(camera, focus - 0.65 * view, focus - 0.35 * view), low, high)
