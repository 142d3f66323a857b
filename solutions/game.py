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
from player import Player  # >>> 4.3 Import Player.
from tilemap import Tilemap  # >>> 5.3 Import Tilemap.
from physics import update_player  # >>> 6.6 Import update_player.
from camera import move_camera  # >>> 7.5 Import move_camera.
from stopwatch import Stopwatch, format_time, time_tile  # >>> 8.3 Import from stopwatch.


class Game:
    """Everything in the game's world."""

    def __init__(self, resources: sdl2.ext.Resources) -> None:
        """Set the world up. This runs once."""
        self.scenery = Scenery(resources)
        self.player = Player(resources)  # >>> 4.3 Make the player.
        # >>> 5.3 Make the tilemap, and put the player at its spawn.
        self.tilemap = Tilemap(resources)
        self.player.restart(self.tilemap.spawn)
        # <<<
        # >>> 8.3 Make the stopwatch and the scoreboard.
        self.stopwatch = Stopwatch()
        self.scoreboard = Scoreboard(resources, format_time, UPDATES_PER_SECOND)
        # <<<
        self.camera = first_view(self, WINDOW_SIZE)

    def update(self, controller: Controller) -> None:
        """Move the world on by one step."""
        self.scenery.update()
        # >>> 6.6 Restart the player if need be. Then update the player.
        # | given.fly(self, controller, WINDOW_SIZE)  # For practice, until physics is imported.
        if must_restart(self.tilemap, self.player.pos, controller):
            self.player.restart(self.tilemap.spawn)
            self.stopwatch.reset()  # >>> 8.3 Reset the stopwatch too.
        update_player(self.player, controller, self.tilemap)
        # <<<
        # >>> 7.5 Move the camera.
        move_camera(self.camera, self.player.pos, WINDOW_SIZE, self.tilemap.size)
        # <<<
        # >>> 8.3 Time the player's tile. On a restart, above, reset too.
        time_tile(self.stopwatch, self.tilemap.get_tile(self.player.pos))
        # <<<

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        """Draw the world, from the back to the front."""
        self.scenery.render(renderer, self.camera)
        self.tilemap.render(renderer, self.camera)  # >>> 5.3 Draw the tilemap.
        # >>> 4.3 Draw the player instead of the dial.
        # | self.scenery.render_dial(renderer, UPDATES_PER_SECOND)
        self.player.render(renderer, self.camera)
        # <<<
        self.scoreboard.render(renderer, self.stopwatch)  # >>> 8.3 Draw the scoreboard.


def main() -> None:
    """Open the window and run the game until the player quits."""
    window = open_window()

    # >>> 2.1 Make a Renderer for the window, and call it renderer.
    # | given.todo("objective 2, step 1")
    renderer = sdl2.ext.Renderer(window)
    # <<<

    # >>> 2.2 Choose the colour of the sky, and give it to the renderer.
    renderer.color = sdl2.ext.Color(r=110, g=132, b=174)
    # <<<

    resources = load_resources()
    game = Game(resources)  # >>> 3.2 Make a Game.
    controller = Controller()
    clock = FrameClock()
    lag = 0.0

    while True:
        lag += clock.tick()
        controller.handle_input()

        # >>> 2.3 Leave the loop if the player wants to quit.
        # | given.todo("objective 2, step 3")
        if controller.has_input(Input.QUIT):
            break
        # <<<

        # >>> 3.2 Catch up, and keep the lag that is left.
        # | given.tint_sky(window, controller)  # For practice, until objective 3.
        lag = catch_up(game, controller, lag)
        # <<<

        renderer.clear()  # >>> 2.4 Clear the picture.
        game.render(renderer)  # >>> 3.3 Draw the game.
        renderer.present()  # >>> 2.4 Present the picture.


if __name__ == "__main__":
    main()
