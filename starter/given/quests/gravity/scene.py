"""The whole game: its levels one after another, with their sounds and signs."""

from pathlib import Path

import sdl2.ext

from given.basic2d import Vector2d
from given.controller import Controller, Input
from given.messages import give_up
from given.quests.gravity.artwork import PALETTES, Artwork, read_artwork
from given.quests.gravity.drawing import draw_world
from given.quests.gravity.keys import KEYS, LETTERS, PULLS, Action, held_arrows
from given.quests.gravity.levels import read_level
from given.quests.gravity.painter import Painter
from given.quests.gravity.panel import CONTROLS, Panel
from given.quests.gravity.pose import Pose
from given.quests.gravity.rules import DIRECTIONS, TOKENS, Rules
from given.quests.gravity.world import World
from given.quests.level_files import LevelError, load_levels
from given.quests.presses import Presses
from given.quests.signs import Sign
from given.sound import Sounds
from given.view import view_size

BURST_UPDATES = 35
NEWS_UPDATES = 250
GOAL = "Find the coin!"
WON = "You win!", "Enter plays again. Escape quits."
CLEARED = "Got the coin!", "Enter for the next level"


class Spacewalk:
    sky = (16, 16, 40)
    keys = KEYS

    def __init__(self, resources: sdl2.ext.Resources, rules: Rules) -> None:
        self.rules = rules
        self.levels = load_levels(resources, ".png", read_level)
        self.updates = 0
        self.burst = 0
        """For how many updates a lost astronaut has been flying apart."""
        self._artwork = _own_artwork(resources)
        self._sounds = Sounds(resources)
        self._sign = Sign(resources)
        self._panel = Panel(resources)
        self._presses = Presses(Action.GO_ON, Input.RESTART)
        self._painter: Painter | None = None
        self._begin(0)

    @property
    def won(self) -> bool:
        return self.finished and self.number == len(self.levels) - 1

    def update(self, controller: Controller) -> None:
        if self.updates == 0:
            self._sounds.music()
        self.updates += 1
        pressed = self._presses.fresh(controller)
        if self.finished:
            if Action.GO_ON in pressed:
                self._begin((self.number + 1) % len(self.levels))
        elif Input.RESTART in pressed or self.burst == BURST_UPDATES:
            self.world.start_over()
            self.burst, self._pose = 0, Pose()
            self._tell("Back to the start. The tokens are back in their places.")
        elif self.burst:
            self.burst += 1
        else:
            self._move(controller)
            self._meet_things()

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        if self._painter is None or self._painter.renderer is not renderer:
            artwork = {**self._artwork, **self.world.level.artwork}
            self._painter = Painter(renderer, artwork, self.rules)
        burst = self.burst / BURST_UPDATES
        draw_world(self._painter, self.world, self._pose, self.updates, burst, self._panel)
        title = f"Level {self.number + 1} of {len(self.levels)}"
        usual = f"{CONTROLS[self._pose.quarter]} R starts over."
        message = self._news if self.updates < self._news_ends else usual
        self._panel.render(renderer, self.world.astronaut, title, "" if self.finished else message)
        if self.finished:
            words = WON if self.won else CLEARED
            self._sign.render(renderer, *words, low=True, heroes=[view_size(renderer)[1] / 2])

    def _begin(self, number: int) -> None:
        self.number = number
        self.world = World(self.levels[number], self.rules)
        self.finished = False
        self.burst = 0
        self._pose = Pose()
        self._painter = None
        self._tell(f"{GOAL} {CONTROLS[0]} A token unlocks a key that turns gravity.")

    def _tell(self, news: str) -> None:
        self._news, self._news_ends = news, self.updates + NEWS_UPDATES

    def _move(self, controller: Controller) -> None:
        world, astronaut = self.world, self.world.astronaut
        for action, way in PULLS.items():
            if controller.has_input(action) and world.turn(way):
                self._sounds.play("shift")
                self._tell(CONTROLS[DIRECTIONS.index(way)])
                break
        stood, arrows = world.standing, held_arrows(controller)
        if arrows == Vector2d(0, 0) and self._news.startswith(GOAL):
            self._news_ends += 1  # the first help waits for a slow reader
        world.move(arrows)
        stands = world.standing
        if stands and not stood:
            self._sounds.play("land")
        elif stood and not stands and -astronaut.down in _parts(arrows):
            self._sounds.play("jump")
        self._pose.update(astronaut.down, astronaut.vel, stands, self.updates)

    def _meet_things(self) -> None:
        for name in self.world.pick_up():
            self._sounds.play("pickup")
            letter = LETTERS[DIRECTIONS.index(TOKENS[name])]
            self._tell(f"Stand on something and press {letter} to fall {name}!")
        if self.world.touches("coin"):
            self.finished = True
            self._sounds.play("win")
        elif self.world.is_lost:
            self.burst = 1
            self._sounds.play("explode")


def _parts(arrows: Vector2d) -> list[Vector2d]:
    return [Vector2d(arrows.x, 0), Vector2d(0, arrows.y)]


def _own_artwork(resources: sdl2.ext.Resources) -> Artwork:
    folder = Path(resources.get_path("astronaut.png")).parent
    for name in *PALETTES, *PALETTES.values():
        if not (folder / name).is_file():
            give_up(f"There is no {name} in {folder}. To get it back, run: python start.py doctor")
    try:
        return read_artwork(folder)
    except LevelError as error:
        give_up(str(error))
