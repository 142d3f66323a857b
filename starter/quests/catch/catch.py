"""Side quest: a whole game of your own making. Run this file to play."""

import sys
from pathlib import Path

# Keep this line. It lets you import from the rest of your game, two folders up from this file.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

# Step 1: The rest is up to you. The lesson describes the game.
