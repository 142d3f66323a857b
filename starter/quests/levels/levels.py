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

# Step 1: Begin here.
