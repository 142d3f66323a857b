"""The alive workshop. This file is all yours. To play, run game.py."""

import math

from given.basic2d import Point2d
from given.sound import Sounds
from given.sprites import Animation, Sprite

import sdl2.ext

# >>> alive.1 Begin here, with a function of your own.
from physics import on_ground
from player import AS_IS, MIRRORED, PARTS, PLAYER_SIZE, Player
from tilemap import Tilemap

Place = tuple[float, float, float, float]

SOLES = PLAYER_SIZE[1] / 2  # from the fox's centre down to the ground
FEET_ON_SHEET = 192  # the x of the feet's sources
EYES_ON_SHEET = 96  # the y of the eyes' sources
BLINK_EVERY = 150
BLINK_LASTS = 6
DUST_FRAMES = 5


def mirror(place: Place) -> Place:
    """The same place, on the other side of the centre."""
    dx, dy, width, height = place
    return (-dx - width, dy, width, height)


def stride(place: Place, angle: float) -> Place:
    """A foot swings to and fro, and lifts on its way forwards. The back foot is half a turn on."""
    dx, dy, width, height = place
    if dx + width / 2 < 0:
        angle += math.pi
    lift = max(0, math.cos(angle))
    return (dx + 10 * math.sin(angle), dy - 7 * lift, width, height)


def shut(place: Place) -> Place:
    """An eye, flattened to a line."""
    dx, dy, width, height = place
    return (dx, dy + height * 0.4, width, height * 0.2)


def flatten(place: Place, amount: float) -> Place:
    """Wider and lower, with the soles still on the ground."""
    dx, dy, width, height = place
    wider, lower = 1 + amount, 1 - amount
    return (dx * wider, SOLES + (dy - SOLES) * lower, width * wider, height * lower)


class Liveliness:
    """Watches what the player does, and draws it to match."""

    def __init__(self, resources: sdl2.ext.Resources) -> None:
        self.faces_left = False
        self.stride_angle = 0.0
        self.since_blink = 0
        self.squash = 0.0
        self.was_standing = True
        self.dust_sprite = Sprite(resources, "dust.png", DUST_FRAMES)
        self.dust_drift = Animation(DUST_FRAMES, 4, loop=False)
        self.dust_pos: Point2d | None = None
        self.foot_sounds = Sounds(resources)

    def update(self, player: Player, tilemap: Tilemap) -> None:
        """Call this once in every update, after the player has moved."""
        standing = on_ground(tilemap, player.pos, PLAYER_SIZE)
        moving = abs(player.vel.x) > 0.5
        if moving:
            self.faces_left = player.vel.x < 0
        # >>> alive.2 Walk.
        if moving and standing:
            self.stride_angle += 0.4
        else:
            self.stride_angle = 0.0
        # <<<
        self.since_blink = (self.since_blink + 1) % BLINK_EVERY  # >>> alive.3 Blink.
        self.squash = max(0, self.squash - 0.03)
        self.dust_drift.update()
        if standing and not self.was_standing:
            self.land(player.pos)
        # >>> alive.5 Be heard.
        if self.was_standing and not standing and player.vel.y < 0:
            self.foot_sounds.play("jump")
        # <<<
        self.was_standing = standing

    def land(self, pos: Point2d) -> None:
        """The fox has just come down."""
        self.squash = 0.3  # >>> alive.4 Squash.
        # >>> alive.5 Raise some dust.
        self.foot_sounds.play("land")
        self.dust_pos = Point2d(pos.x, pos.y + SOLES)
        self.dust_drift.restart()
        # <<<

    def pose(self, source: Place, place: Place) -> Place:
        """Where a part goes just now."""
        if source[0] == FEET_ON_SHEET and self.stride_angle > 0:
            place = stride(place, self.stride_angle)
        if source[1] == EYES_ON_SHEET and self.since_blink >= BLINK_EVERY - BLINK_LASTS:
            place = shut(place)
        if self.faces_left:
            place = mirror(place)
        return flatten(place, self.squash)

    def render(self, player: Player, renderer: sdl2.ext.Renderer, camera: Point2d) -> None:
        """Draw the dust, and the fox in front of it."""
        if self.dust_pos is not None and not self.dust_drift.finished:
            frame = self.dust_drift.frame
            self.dust_sprite.render(renderer, self.dust_pos, camera, frame, scale=2.5)
        skin = player.skin.texture(renderer)
        x, y = player.pos - camera
        for source, place, flip in PARTS:
            dx, dy, width, height = self.pose(source, place)
            if self.faces_left:
                flip = MIRRORED if flip == AS_IS else AS_IS
            renderer.copy(skin, source, (x + dx, y + dy, width, height), flip=flip)


# <<<
