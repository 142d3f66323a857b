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

# Step 1: Begin here.
