"""Side quest: a whole game of your own making. Run this file to play."""

import sys
from pathlib import Path

# Keep this line. It lets you import from the rest of your game, two folders up from this file.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

# >>> catch.1 The rest is up to you. The lesson describes the game.
from given.basic2d import Point2d, clamp
from given.boxes import boxes_overlap
from given.controller import Controller, Input
from given.pacing import FrameClock
from given.resources import load_resources
from given.screen import start_sdl
from given.sound import Sounds
from given.sprites import Animation, Sprite
from given.textbox import Textbox

import random

import sdl2.ext

FIELD_WIDTH, FIELD_HEIGHT = 800, 600
NIGHT_SKY = (34, 40, 86)
SECONDS_PER_STEP = 1 / 50

BASKET_SIZE = (96, 48)
BASKET_SPEED = 8
STAR_SIZE = (48, 48)
STAR_SPEED = 4
STEPS_PER_STAR = 50
FIRST_LIVES = 3


class Catch:
    def __init__(self, resources: sdl2.ext.Resources) -> None:
        self.basket_sprite = Sprite(resources, "basket.png")
        self.star_sprite = Sprite(resources, "star.png", frames=6)
        self.turning = Animation(frames=6, updates_per_frame=6)
        self.small_text = Textbox(resources, 28)
        self.large_text = Textbox(resources, 64)
        self.jingles = Sounds(resources)
        self.new_round()

    def new_round(self) -> None:
        self.basket = Point2d(FIELD_WIDTH / 2, 540)
        self.falling: list[Point2d] = []
        self.until_next_star = 0
        self.caught = 0
        self.lives_left = FIRST_LIVES

    def update(self, controller: Controller) -> None:
        if self.lives_left > 0:
            self.turning.update()
            self.move_basket(controller.direction)  # >>> catch.2 Move the basket.
            self.move_stars()  # >>> catch.3 Move the stars.
            self.catch_stars()  # >>> catch.4 Catch them.
            self.miss_stars()  # >>> catch.5 Miss them.
        elif controller.has_input(Input.JUMP):
            self.new_round()

    def move_basket(self, direction: int) -> None:
        margin = BASKET_SIZE[0] / 2
        wanted_x = self.basket.x + direction * BASKET_SPEED
        self.basket.x = clamp(wanted_x, margin, FIELD_WIDTH - margin)

    def move_stars(self) -> None:
        self.until_next_star -= 1
        if self.until_next_star <= 0:
            self.until_next_star = STEPS_PER_STAR
            self.falling.append(Point2d(random.randint(24, FIELD_WIDTH - 24), -24))
        for star in self.falling:
            star.y += STAR_SPEED

    def catch_stars(self) -> None:
        # The loop goes over a copy, so that the list itself can lose a star.
        for star in self.falling.copy():
            if boxes_overlap(star, STAR_SIZE, self.basket, BASKET_SIZE):
                self.falling.remove(star)
                self.caught += 1
                self.jingles.play("pickup")

    def miss_stars(self) -> None:
        for missed in self.falling.copy():
            if missed.y > FIELD_HEIGHT:
                self.falling.remove(missed)
                self.lives_left -= 1
                self.jingles.play("hurt" if self.lives_left > 0 else "lose")

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        for star in self.falling:
            self.star_sprite.render(renderer, star, frame=self.turning.frame)
        self.basket_sprite.render(renderer, self.basket)
        self.small_text.render(renderer, f"Score: {self.caught}", 20, 16)
        self.small_text.render(renderer, f"Lives: {self.lives_left}", FIELD_WIDTH - 20, 16, "right")
        if self.lives_left <= 0:
            middle_x = FIELD_WIDTH / 2
            self.large_text.render(renderer, "Game over", middle_x, 220, "centre")
            self.small_text.render(renderer, "Press Space to play again", middle_x, 310, "centre")


def play_catch() -> None:
    start_sdl()
    own_window = sdl2.ext.Window("Catch", size=(FIELD_WIDTH, FIELD_HEIGHT))
    own_window.show()
    painter = sdl2.ext.Renderer(own_window)
    catch = Catch(load_resources())
    keyboard = Controller()
    frame_clock = FrameClock()
    seconds_owed = 0.0

    while not keyboard.has_input(Input.QUIT):
        seconds_owed += frame_clock.tick()
        keyboard.handle_input()
        while seconds_owed >= SECONDS_PER_STEP:
            catch.update(keyboard)
            seconds_owed -= SECONDS_PER_STEP
        painter.clear(NIGHT_SKY)
        catch.render(painter)
        painter.present()


if __name__ == "__main__":
    play_catch()
# <<<
