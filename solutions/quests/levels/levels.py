"""The levels workshop. This file is all yours. To play, run game.py."""

from given.controller import Controller, Input
from given.launch import GAME_FOLDER
from given.levels import with_map
from given.sound import Sounds
from given.textbox import Textbox, darken

import sdl2.ext

from stopwatch import format_time
from timestep import UPDATES_PER_SECOND
from window import WINDOW_SIZE, WINDOW_TITLE

# >>> levels.1 Begin here.
from typing import Any

MAP_NAMES = ["trail.map", "ridge.map", "summit.map"]
BEST_FILE = GAME_FOLDER / "best.txt"
CHEER_UPDATES = 75  # how long a finished level stays on the screen
HEADLINE_COLOUR = (255, 214, 92)


def load_best() -> int | None:
    """The best total in ticks, or None if none has been saved that makes sense."""
    try:
        return int(BEST_FILE.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return None


def save_best(ticks: int) -> None:
    try:
        BEST_FILE.write_text(str(ticks), encoding="utf-8")
    except OSError:
        print("Your best time could not be saved in", BEST_FILE)


class Adventure:
    """Stands in for the Game in main(). Its screen is "title", "level" or "ending"."""

    def __init__(self, game_class: Any, resources: sdl2.ext.Resources) -> None:
        self.game_class = game_class
        self.all_resources = resources
        self.headline = Textbox(resources, 84)
        self.small_print = Textbox(resources, 32)
        self.fanfare = Sounds(resources)
        self.best_total = load_best()
        self.jump_was_down = False
        self.go_to_title()

    def go_to_title(self) -> None:
        self.showing = "title"
        self.total_ticks = 0
        self.load_level(0)

    def load_level(self, number: int) -> None:
        self.level_number = number
        self.level = self.game_class(with_map(self.all_resources, MAP_NAMES[number]))
        self.cheered_for = 0

    def update(self, controller: Controller) -> None:
        jump_is_down = controller.has_input(Input.JUMP)
        go_on = jump_is_down and not self.jump_was_down
        self.jump_was_down = jump_is_down
        if self.showing == "level":
            self.level.update(controller)
            self.watch_for_finish()  # >>> levels.2 Move on.
        elif go_on and self.showing == "title":
            self.showing = "level"
        elif go_on and self.showing == "ending":
            self.go_to_title()

    def watch_for_finish(self) -> None:
        """R clears the stopwatch's last time, so until the next level comes you can try again."""
        level_ticks = self.level.stopwatch.last
        if level_ticks is None:
            self.cheered_for = 0
            return
        self.cheered_for += 1
        if self.cheered_for == 1:
            self.fanfare.play("win")
        if self.cheered_for == CHEER_UPDATES:
            self.total_ticks += level_ticks
            if self.level_number + 1 < len(MAP_NAMES):
                self.load_level(self.level_number + 1)
            else:
                self.go_to_ending()

    def go_to_ending(self) -> None:
        """The last level is done."""
        self.showing = "ending"  # >>> levels.3 End.
        # >>> levels.4 Keep the best.
        if self.best_total is None or self.total_ticks < self.best_total:
            self.best_total = self.total_ticks
            save_best(self.total_ticks)
        # <<<

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        if self.showing == "level":
            self.level.render(renderer)
        elif self.showing == "title":
            self.level.render(renderer)
            self.render_card(renderer, WINDOW_TITLE, "Press Space to start")
        else:
            self.level.scenery.render(renderer, self.level.camera)
            total = format_time(self.total_ticks, UPDATES_PER_SECOND)
            self.render_card(renderer, "You made it!", f"Your time is {total}. Press Space.")

    def render_card(self, renderer: sdl2.ext.Renderer, headline: str, words: str) -> None:
        middle, top = WINDOW_SIZE[0] // 2, WINDOW_SIZE[1] // 6
        darken(renderer, (middle - 320, top, 640, 250))
        self.headline.render(renderer, headline, middle, top + 20, "centre", HEADLINE_COLOUR)
        self.small_print.render(renderer, words, middle, top + 135, "centre")
        if self.best_total is not None:
            record = format_time(self.best_total, UPDATES_PER_SECOND)
            self.small_print.render(renderer, f"Best {record}", middle, top + 185, "centre")


# <<<
