# ruff: noqa: F401
from collections.abc import Sequence
from typing import Any

from evidence import pictures
from evidence.worlds import MEADOW
from jumpstart.grading.checks import Figures
from jumpstart.grading.figures import Sprite
from jumpstart.grading.game import Game
from jumpstart.grading.learner import Learner
from jumpstart.grading.observations import INIT, MAIN, RENDER, UPDATE, still_a
from jumpstart.rules.tilemap import TileMap
from support.drawing import as_view
from support.worlds import world

Move = dict[str, Any]


def expect_member(learner: Learner, member: str, kind: str, wired: Sequence[str]) -> dict[str, Any]:
    Game(learner).on(MEADOW, wired).expect_member(member, kind)
    return dict(learner.run("game.members", world(), True, wired=wired))


def places(states: list[dict[str, Any]], what: str) -> list[tuple[float, float]]:
    name = "self.player.pos" if what == "pos" else "self.camera"
    return [still_a("point", name, state[what]) for state in states]


def game_pictures(
    learner: Learner,
    tilemap: TileMap,
    view: dict[str, Any],
    sprites: Sequence[Sprite],
    wired: Sequence[str],
) -> Figures:
    return pictures.game_pictures(Game(learner).on(tilemap, wired), as_view(view), sprites)
