"""The hazards workshop. This file is all yours. To play, run game.py."""

from given.basic2d import Point2d
from given.boxes import boxes_overlap
from given.controller import Controller, Input
from given.sound import Sounds
from given.sprites import Animation, Sprite
from given.things import find_things

import sdl2.ext

from player import PLAYER_SIZE, Player
from tilemap import Tilemap

# >>> hazards.1 Begin here.
DANGER_SIZE = (32, 32)  # smaller than the pictures, so that a near miss is a miss
FLAG_SIZE = (32, 64)
BEETLE_SPEED = 2
BEETLE_NOSE = 30  # from its centre to its front
BEETLE_FEELER = 40  # from its centre down into the ground


class Beetle:
    """Walks until it meets a wall or an edge, and then walks back."""

    def __init__(self, start: Point2d) -> None:
        self.spot = start
        self.heading = 1

    def patrol(self, tilemap: Tilemap) -> None:
        nose_x = self.spot.x + BEETLE_NOSE * self.heading
        wall_ahead = tilemap.is_solid(Point2d(nose_x, self.spot.y))
        floor_ahead = tilemap.is_solid(Point2d(nose_x, self.spot.y + BEETLE_FEELER))
        if wall_ahead or not floor_ahead:
            self.heading = -self.heading
        self.spot.x += BEETLE_SPEED * self.heading


class Hazards:
    """A map's spikes, beetles and flags."""

    def __init__(self, resources: sdl2.ext.Resources, map_name: str) -> None:
        self.spike_places = find_things(resources, map_name, "X")
        self.beetles = [Beetle(start) for start in find_things(resources, map_name, "E")]
        self.flag_places = find_things(resources, map_name, "K")
        self.checkpoint: Point2d | None = None
        self.spike_sprite = Sprite(resources, "spikes.png")
        self.beetle_sprite = Sprite(resources, "beetle.png", 2)
        self.flag_sprite = Sprite(resources, "flag.png", 2)
        self.scuttle = Animation(2, 8)
        self.hazard_sounds = Sounds(resources)

    def update(self, player: Player, controller: Controller, tilemap: Tilemap) -> None:
        """Call this once in every update, after the player has moved."""
        dangers = list(self.spike_places)
        # >>> hazards.2 Patrol.
        self.scuttle.update()
        for beetle in self.beetles:
            beetle.patrol(tilemap)
            dangers.append(beetle.spot)  # >>> hazards.3 Bite.
        # <<<
        for danger in dangers:
            if boxes_overlap(danger, DANGER_SIZE, player.pos, PLAYER_SIZE):
                self.send_back(player, tilemap)
        # >>> hazards.4 Raise a flag.
        for place in self.flag_places:
            if place != self.checkpoint and boxes_overlap(
                place, FLAG_SIZE, player.pos, PLAYER_SIZE
            ):
                self.checkpoint = place
                self.hazard_sounds.play("select")
        # <<<
        # >>> hazards.5 Catch a fall before the game's own restart does, and forget on R.
        if self.checkpoint is not None and player.pos.y > tilemap.size[1]:
            self.send_back(player, tilemap)
        if controller.has_input(Input.RESTART):
            self.checkpoint = None
        # <<<

    def send_back(self, player: Player, tilemap: Tilemap) -> None:
        self.hazard_sounds.play("hurt")
        if self.checkpoint is None:
            safe_place = tilemap.spawn
        else:
            safe_place = self.checkpoint
        player.restart(safe_place)

    def render(self, renderer: sdl2.ext.Renderer, camera: Point2d) -> None:
        for place in self.spike_places:
            self.spike_sprite.render(renderer, place, camera)
        for place in self.flag_places:
            self.flag_sprite.render(renderer, place, camera, int(place == self.checkpoint))
        for beetle in self.beetles:
            goes_left = beetle.heading < 0
            self.beetle_sprite.render(renderer, beetle.spot, camera, self.scuttle.frame, goes_left)


# <<<
