"""The alive workshop. This file is all yours. To play, run game.py."""

import math

from given.basic2d import Point2d
from given.sound import Sounds
from given.sprites import Animation, Sprite

import sdl2.ext

# Step 1: Begin here, with a function of your own.
