"""Frame pacing: how long a frame took, and a rest when it was quick."""

import time
from typing import Protocol

import sdl2

from given.controller import Controller

MAX_LAG = 0.25


class Updatable(Protocol):
    """Anything with an update method, such as your Game."""

    def update(self, controller: Controller) -> None: ...


class FrameClock:
    """Holds the loop to the monitor's speed, so that it does not use all of the computer."""

    def __init__(self) -> None:
        mode = sdl2.SDL_DisplayMode()
        sdl2.video.SDL_GetCurrentDisplayMode(0, mode)
        self.frames_per_second = max(mode.refresh_rate, 60)
        self._last = time.perf_counter()

    def tick(self) -> float:
        """Wait for the next frame, and return the seconds that have passed since the last one.

        It never returns more than MAX_LAG. After a long pause, such as a laptop's sleep,
        the game carries on instead of racing to catch up.
        """
        rest = self._last + 1 / self.frames_per_second - time.perf_counter()
        if rest > 0:
            time.sleep(rest)
        now = time.perf_counter()
        passed, self._last = now - self._last, now
        return min(passed, MAX_LAG)
