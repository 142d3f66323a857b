"""The coins workshop. This file is all yours. To play, run game.py."""

from given.basic2d import Point2d
from given.boxes import boxes_overlap
from given.controller import Controller, Input
from given.sound import Sounds
from given.sprites import Animation, Sprite
from given.textbox import Textbox
from given.things import find_things

import sdl2.ext

from player import PLAYER_SIZE, Player

# >>> coins.1 Begin here, with a class of your own.
COIN_SIZE = (32, 32)
COIN_FRAMES = 6


class Coin:
    """One coin: where it is, and whether it has been taken."""

    def __init__(self, pos: Point2d) -> None:
        self.pos = pos
        self.taken = False

    def touches(self, player: Player) -> bool:
        return boxes_overlap(self.pos, COIN_SIZE, player.pos, PLAYER_SIZE)


class Treasure:
    """All of a map's coins, and the score."""

    def __init__(self, resources: sdl2.ext.Resources, map_name: str) -> None:
        self.coins: list[Coin] = []
        for pos in find_things(resources, map_name, "C"):
            self.coins.append(Coin(pos))
        self.score = 0
        self.coin_sprite = Sprite(resources, "coin.png", COIN_FRAMES)
        self.spin = Animation(COIN_FRAMES, 5)
        self.coin_sounds = Sounds(resources)
        self.score_text = Textbox(resources, 32)

    def update(self, player: Player, controller: Controller) -> None:
        """Call this once in every update, after the player has moved."""
        self.spin.update()  # >>> coins.2 Spin.
        # >>> coins.3 Collect.
        for coin in self.coins:
            if not coin.taken and coin.touches(player):
                coin.taken = True
                self.score += 1
                self.coin_sounds.play("pickup")
        # <<<
        # >>> coins.5 Start again.
        if controller.has_input(Input.RESTART):
            self.put_back()
        # <<<

    def put_back(self) -> None:
        self.score = 0
        for coin in self.coins:
            coin.taken = False

    def render(self, renderer: sdl2.ext.Renderer, camera: Point2d) -> None:
        for coin in self.coins:
            if not coin.taken:
                self.coin_sprite.render(renderer, coin.pos, camera, self.spin.frame)

    def render_score(self, renderer: sdl2.ext.Renderer) -> None:
        """A map without coins needs no score."""
        # >>> coins.4 Show the score.
        if self.coins:
            self.score_text.render(renderer, f"Coins {self.score} of {len(self.coins)}", 24, 20)
        # <<<


# <<<
