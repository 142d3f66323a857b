"""Your game. Run this file to play.

Objective 2 is in main(), at the bottom. Each later objective adds a few lines to this file.
"""

import given  # This comes first, so that your editor's Run button works.
from given.collision import must_restart
from given.controller import Controller, Input
from given.pacing import FrameClock
from given.resources import load_resources
from given.scenery import Scenery
from given.scoreboard import Scoreboard
from given.view import first_view

import sdl2.ext

from window import WINDOW_SIZE, open_window
from timestep import UPDATES_PER_SECOND, catch_up
# Objective 4, step 3: Import Player.
# Objective 5, step 3: Import Tilemap.
# Objective 6, step 6: Import update_player.
# Objective 7, step 5: Import move_camera.
# Objective 8, step 3: Import from stopwatch.


class Game:
    """Everything in the game's world."""

    def __init__(self, resources: sdl2.ext.Resources) -> None:
        """Set the world up. This runs once."""
        self.scenery = Scenery(resources)
        # Objective 4, step 3: Make the player.
        # Objective 5, step 3: Make the tilemap, and put the player at its spawn.
        # Objective 8, step 3: Make the stopwatch and the scoreboard.
        self.camera = first_view(self, WINDOW_SIZE)

    def update(self, controller: Controller) -> None:
        """Move the world on by one step."""
        self.scenery.update()
        # Objective 6, step 6: Restart the player if need be. Then update the player.
        given.fly(self, controller, WINDOW_SIZE)  # For practice, until physics is imported.
        # Objective 7, step 5: Move the camera.
        # Objective 8, step 3: Time the player's tile. On a restart, above, reset too.

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        """Draw the world, from the back to the front."""
        self.scenery.render(renderer, self.camera)
        # Objective 5, step 3: Draw the tilemap.
        # Objective 4, step 3: Draw the player instead of the dial.
        self.scenery.render_dial(renderer, UPDATES_PER_SECOND)
        # Objective 8, step 3: Draw the scoreboard.


def main() -> None:
    """Open the window and run the game until the player quits."""
    window = open_window()

    # Objective 2, step 1: Make a Renderer for the window, and call it renderer.
    given.todo("objective 2, step 1")

    # Objective 2, step 2: Choose the colour of the sky, and give it to the renderer.

    resources = load_resources()
    # Objective 3, step 2: Make a Game.
    controller = Controller()
    clock = FrameClock()
    lag = 0.0

    while True:
        lag += clock.tick()
        controller.handle_input()

        # Objective 2, step 3: Leave the loop if the player wants to quit.
        given.todo("objective 2, step 3")

        # Objective 3, step 2: Catch up, and keep the lag that is left.
        given.tint_sky(window, controller)  # For practice, until objective 3.

        # Objective 2, step 4: Clear the picture.
        # Objective 3, step 3: Draw the game.
        # Objective 2, step 4: Present the picture.


if __name__ == "__main__":
    main()
