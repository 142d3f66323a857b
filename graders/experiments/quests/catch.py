"""Catch, played by a robot that sees only the screen. The stars are random, so it has to look."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import sdl2

from given.pacing import FrameClock
from jumpstart.probe.lab import Lab

from ..watching import BEAT, Recorder

CHASE, DODGE = "chase", "dodge"
_BASKET_SPEED, _STAR_SPEED = 8, 4
_WHOLE_WINDOW = 800 * 600

Place = tuple[float, float]


def played(lab: Lab, plan: dict[str, Any], photo: int | None = None) -> dict[str, Any]:
    """Among the plan's keys, CHASE and DODGE hand the arrows to the robot."""
    lab.pin("timestep", UPDATES_PER_SECOND=round(1 / BEAT))
    robot = _Robot(lab, plan["keys"], photo)
    if (frames := plan["frames_per_beat"]) > 1:
        lab.patch(FrameClock, "tick", lambda _: _short_frame(lab, BEAT / frames))
    robot.begin()
    ended = lab.run_as_script(plan["script"], math.inf)
    if photo is not None:
        return robot.pixels
    windows = lab.screen.windows
    return {
        "beats": robot.beats(),
        "window": windows[-1]["size"] if windows else None,
        "shown": any(window["shown"] for window in windows),
        "presented": robot.presented,
        "wiped": robot.wiped,
        "ended_on": robot.move_number if ended else None,
    }


def _short_frame(lab: Lab, seconds: float) -> float:
    lab.clock.sleep(seconds - lab.clock.now % seconds)
    return seconds


class _Robot(Recorder):
    def __init__(self, lab: Lab, moves: list[list[str]], photo: int | None) -> None:
        keys = [[key for key in held if key not in (CHASE, DODGE)] for held in moves]
        super().__init__(lab, keys, photo)
        self.presented = 0
        self._moves = moves
        self._arrow = ""
        self.wiped = 0
        """How many frames painted over the one before."""
        self._painted = 0.0
        for fill in "SDL_RenderFillRect", "SDL_RenderFillRects":
            for name in fill, f"{fill}F":
                lab.patch(sdl2.render, name, partial(self._filled, getattr(sdl2.render, name)))

    @property
    def move_number(self) -> int:
        return max(self.beat - (self.first or 0), 0)

    def _note(self, *call: Any) -> None:
        if call[0] == "present":
            self.presented += 1
            self.wiped, self._painted = self.wiped + (self._painted >= _WHOLE_WINDOW), 0
            self._hold(self._choose())
        elif call[0] in ("clear", "scenery", "copy"):
            is_part = call[0] == "copy" and call[3]
            self._painted += call[3][2] * call[3][3] if is_part else _WHOLE_WINDOW
        super()._note(*call)

    def _filled(self, real: Callable[..., Any], *args: Any) -> Any:
        """Any rectangle is taken for a background."""
        self._painted += _WHOLE_WINDOW
        return real(*args)

    def _choose(self) -> str:
        move = self._moves[self.move_number] if self.move_number < len(self._moves) else []
        baskets, stars = self._places("basket.png"), self._places("star.png")
        if not baskets or not {CHASE, DODGE} & {*move}:
            return ""
        x, level = max(baskets, key=lambda place: place[1])
        coming = sorted((star for star in stars if star[1] < level + 48), key=lambda it: -it[1])
        if DODGE in move:
            in_the_way = coming and abs(coming[0][0] - x) < 140
            return ("Right" if coming[0][0] < 400 else "Left") if in_the_way else ""
        for star_x, star_y in coming:
            if abs(star_x - x) - 48 <= _BASKET_SPEED * (level - star_y) / _STAR_SPEED:
                return "" if abs(star_x - x) <= 24 else "Right" if star_x > x else "Left"
        return ""

    def _places(self, picture: str) -> list[Place]:
        boxes = (call[3] for call in self._drawing if call[:2] == ["copy", picture] and call[3])
        return [(x + width / 2, y + height / 2) for x, y, width, height in boxes]

    def _hold(self, arrow: str) -> None:
        if arrow != self._arrow:
            for action in f"-{self._arrow}", f"+{arrow}":
                if action[1:]:
                    self.lab.keyboard.send(action)
            self._arrow = arrow
