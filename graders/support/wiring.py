"""Looking at the learner's Game."""

from collections.abc import Sequence
from typing import Any

from jumpstart.grading.checks import Figures, fail
from jumpstart.grading.figures import Sprite
from jumpstart.grading.learner import Learner
from jumpstart.grading.result import Figure
from jumpstart.grading.values import Pair, is_number, show
from jumpstart.rules.tilemap import TileMap
from support.drawing import side_by_side
from support.worlds import world

INIT, UPDATE, RENDER, MAIN = (
    f"game.py:{name}" for name in ("Game.__init__", "Game.update", "Game.render", "main")
)

Move = dict[str, Any]
"""One update: the "keys" that are held, and where the player is first put, "at"."""


def expect_member(learner: Learner, member: str, kind: str, wired: Sequence[str]) -> dict[str, Any]:
    seen: dict[str, Any] = learner.run("game.members", world(), wired=wired)
    kinds = seen["kinds"][member]
    if kinds[0] == "NoneType":
        fail(f"A new Game has no member called {member}.", f"no-{member}", at=INIT)
    if kinds[0] == "type":
        fail(f"self.{member} is the class {kind} itself.", "class-not-object", at=INIT)
    if kind not in kinds:
        seen_instead = f"self.{member} should be a {kind}, but its type is {kinds[0]}."
        fail(seen_instead, f"no-{member}", at=INIT)
    return seen


def places(states: list[dict[str, Any]], what: str) -> list[tuple[float, float]]:
    """The player's "pos" or the game's "camera" after each update."""
    for place in (state[what] for state in states):
        if not (isinstance(place, Pair) and is_number(place.x) and is_number(place.y)):
            name = "self.player.pos" if what == "pos" else "self.camera"
            seen = f"After an update, {name} should still be a point, but it is {show(place)}."
            fail(seen, "none-stored" if place is None else None, at=UPDATE)
    return [(state[what].x, state[what].y) for state in states]


def game_pictures(
    learner: Learner,
    tilemap: TileMap,
    view: dict[str, Any],
    sprites: Sequence[Sprite],
    wired: Sequence[str],
) -> Figures:
    """What Game.render draws of the `wired` modules, beside these sprites."""

    def figures() -> list[Figure]:
        drawn = learner.attempt("game.frame", world(tilemap), view, True, wired=wired, alone=True)
        return [] if drawn.fault else side_by_side(drawn.value, sprites)

    return figures
