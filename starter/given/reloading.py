"""While `play` runs your game, saving the map changes the world around the player.

Only `play` uses this file. Your game, and the other givens, never call it.
"""

import os
from typing import Any

from given.basic2d import Point2d
from given.resources import load_resources

_REACH = 31.9  # from the player's centre to just inside a corner


class MapFollower:
    def __init__(self) -> None:
        self._game: Any = None
        self._version: tuple[int, int] | None = None

    def follow(self, game: object) -> None:
        if "JUMPSTART_RELOAD" in os.environ and hasattr(game, "tilemap"):
            self._game, self._version = game, _map_version()

    def catch_up(self) -> None:
        """Load the map again if it has changed. The player stays put, if there is still room."""
        if self._game is None or (version := _map_version()) in (None, self._version):
            return
        self._version = version
        tilemap, player = self._game.tilemap, self._game.player
        # The same Tilemap gets the new contents, because other objects may hold on to it.
        vars(tilemap).update(vars(type(tilemap)(load_resources())))
        x, y = player.pos
        corners = [Point2d(x + dx, y + dy) for dx in (-_REACH, _REACH) for dy in (-_REACH, _REACH)]
        if any(tilemap.is_solid(corner) for corner in corners):
            player.restart(tilemap.spawn)
        if stopwatch := getattr(self._game, "stopwatch", None):
            stopwatch.reset()
            stopwatch.best = None  # it was set on another map


def _map_version() -> tuple[int, int] | None:
    try:
        status = os.stat(os.environ["JUMPSTART_MAP"])
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ino


follower = MapFollower()
