"""A game's opening: whatever comes before play, such as a title screen, a menu or a countdown.

The way through is one fixed series of keys, clicks and waits, a beat at a time. A beat is a look at
the keyboard, at most twenty a second. `lab.opening` is the number of beats that this game needs.
"""

from collections.abc import Callable, Iterator
from typing import Any

import given.collision
from given.atlas import Atlas
from given.controller import KEYS, Controller, Input
from given.scenery import Scenery
from given.scoreboard import Scoreboard
from given.textbox import Textbox
from jumpstart.probe.lab import Lab
from jumpstart.probe.loader import Inert

from .common import after, prepare

COSTLY = (Scenery, "render"), (Scenery, "render_dial"), (Atlas, "draw_map"), (Textbox, "render")

PATIENCE = 600
"""The seconds that an opening may last."""

_BEAT = 0.05
_MOVERS = {"physics": "update_player", "camera": "move_camera", "stopwatch": "time_tile"}
_EVERY_SIGN = len(_MOVERS) + 5
"""The calls of a finished game's frame: those, three renders, and the two methods of Game."""


def _beats() -> Iterator[str]:
    """The likeliest come first. Q, R and Escape are left out, and P for pause comes last."""

    def taps(keys: list[str], then_wait: float = 0) -> Iterator[str]:
        for key in keys:
            yield from (f"+{key}", f"-{key}", "")
        yield from [""] * round(then_wait / _BEAT)

    yield from ("", "")
    yield from taps(["Space", "Return"], then_wait=6)
    # Down the middle, so that a button to play is met before one to quit.
    yield from taps([f"@{row / 24}" for row in (12, *range(4, 23))], then_wait=4)
    others = ["Right", "Left", "Up", *"1SXZYEABCDFGHIJKLMOTUVW", "Tab", "Left Shift", "F1"]
    yield from taps([*others, "Return", "Space"] + ["Return", "Space"] * 2, then_wait=4)
    yield from taps(["P"], then_wait=4)


BEATS = list(_beats())


class Opening:
    """Takes game.py through `beats` of them. Meanwhile its world stands still, and is not drawn."""

    def __init__(self, lab: Lab, beats: int, then: Callable[[], object]) -> None:
        self.lab, self.beats, self.then = lab, beats, then
        self.is_over = False
        self.signs: list[set[str]] = [set()]
        """The lessons' calls that were made before the first beat, and after each."""
        self.controller: Controller | None = None
        self._beaten = -_BEAT
        lab.keyboard.on_poll = self._poll
        lab.screen.frame_seconds = _BEAT
        for module, name in _MOVERS.items():
            lab.wrap(module, name, lambda real, name=name: self._held_back(real, name))  # type: ignore[misc]
        lab.patch(given.collision, "must_restart", self._held_back(given.collision.must_restart))
        for kind, name in COSTLY:
            lab.patch(kind, name, self._held_back(getattr(kind, name)))
        after(lab, Controller, "handle_input", self._meet)

    def run(self) -> None:
        self.lab.run_as_script("game", PATIENCE)

    def stop(self) -> None:
        self.lab.clock.limit = -1

    def spy_on(self, kind: Any, *names: str, met: Callable[[Any], object] = id) -> Any:
        """Count calls of these methods among the signs, and hand their object to `met`."""

        def spied(sign: str, method: Callable[..., Any]) -> Callable[..., Any]:
            def spy(owner: object, *args: Any, **named: Any) -> Any:
                self.signs[-1].add(sign)
                met(owner)
                return method(owner, *args, **named)

            return spy

        for name in names:
            if isinstance(kind, type) and hasattr(kind, name):
                self.lab.patch(kind, name, spied(f"{kind.__name__}.{name}", getattr(kind, name)))
        return kind

    def _held_back(self, real: Any, sign: str = "") -> Callable[..., Any]:
        def held_back(*args: Any, **named: Any) -> Any:
            if self.is_over:
                return real(*args, **named)
            self.signs[-1].update([sign] if sign else [])
            return Inert()

        return held_back

    def _meet(self, controller: Controller) -> None:
        self.controller = controller
        if not self.is_over:
            controller.has_input(Input.JUMP)  # or a tap that nothing asks about is kept for play

    def _poll(self) -> None:
        clock, done = self.lab.clock, len(self.signs) - 1
        if self.is_over or clock.now - self._beaten < _BEAT:
            return
        if done >= self.beats:
            self.is_over = True
            self.then()
            return
        self._beaten = clock.now
        self.signs.append(set())
        if action := BEATS[done]:
            self._send(action)

    def _send(self, action: str) -> None:
        keyboard, windows = self.lab.keyboard, self.lab.screen.windows
        if action[1] == "@":
            width, height = windows[-1]["size"] if windows else (0, 0)
            keyboard.click(width // 2, int(height * float(action[2:])), action[0] == "+")
            return
        keyboard.send(action)
        if len(action) == 2 and action[0] == "+":
            keyboard.type(action[1].lower())


def _keep_up(game: Any, keys: Controller, lag: float) -> float:
    """A Game has to be updated to leave its title, even while timestep.py is stood in for."""
    updates, left = divmod(lag, 0.02)
    for _ in range(int(updates)):
        game.update(keys)
    return left


def finding(lab: Lab, world: dict[str, Any]) -> dict[str, int]:
    """The fewest `beats` after which a frame makes as many of the lessons' calls as it ever does.

    Only a frame with no key held counts, so nothing that needs one can pass for play.
    `is_there` is false if the game was as far on from the start.
    """
    prepare(lab, world)
    lab.furnish("timestep", catch_up=_keep_up)
    lab.screen.each_copy = False
    opening = Opening(lab, len(BEATS), lambda: opening.stop())
    lab.wrap("game", "Game", lambda kind: opening.spy_on(kind, "update", "render"))
    lab.wrap("player", "Player", lambda kind: opening.spy_on(kind, "render"))
    lab.wrap("tilemap", "Tilemap", lambda kind: opening.spy_on(kind, "render"))
    opening.spy_on(Scoreboard, "render")
    found = lab.so_far = {"beats": 0, "is_there": False}
    best: set[str] = set()
    shown_first, poll = 0, lab.keyboard.on_poll

    def look() -> None:
        nonlocal best, shown_first
        done = len(opening.signs) - 1
        poll()
        if not done:
            shown_first = sum(call[0] == "present" for call in lab.screen.calls)
        has_ended, signs = len(opening.signs) - 1 > done >= 2, opening.signs[done]
        if has_ended and not BEATS[done - 1] and (len(signs) > len(best) or done == 2):
            best = signs
            found.update(beats=done, is_there=done > 2 or shown_first > 1)
            if len(best) >= _EVERY_SIGN:
                opening.stop()

    lab.keyboard.on_poll = look
    try:
        opening.run()
    except Exception:
        # An error as play begins is the truth about this game, so let the checks meet it too.
        done = len(opening.signs) - 1
        if done > 2 and (
            best.isdisjoint(["Player.render", "Tilemap.render"]) or opening.signs[-1] - best
        ):
            found.update(beats=min(done + 2, len(BEATS)), is_there=True)
    return found


def game_in_play(lab: Lab) -> tuple[Any, Controller | None]:
    """The Game that main() has once its opening is over, if there is one, and its controller."""
    met: dict[str, Any] = {}
    lab.furnish("timestep", catch_up=_keep_up)
    opening = Opening(lab, lab.opening, lambda: opening.stop())

    def meet(game: object) -> None:
        met["game"] = game

    lab.wrap("game", "Game", lambda kind: opening.spy_on(kind, "update", "render", met=meet))
    lab.screen.each_copy = False
    opening.run()
    lab.screen.each_copy, opening.is_over, lab.clock.limit = True, True, float("inf")
    if opening.controller:
        opening.controller.keys.update(KEYS)
    return met.get("game"), opening.controller
