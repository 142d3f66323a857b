"""What would spoil the real game although every answer is right."""

from jumpstart.grading.checks import fail
from jumpstart.grading.game import Game
from jumpstart.workspace.mishaps import NOT_IN_CLASS


def expect_no_mishap(game: Game, module: str, *advised: str) -> None:
    """Each objective answers for its own `module`. It has advice on the `advised` kinds."""
    rehearsal = game.rehearse(seconds=0.1) if module == "window.py" else game.rehearse()
    for mishap in rehearsal.mishaps:
        if mishap.module == module:
            advice = mishap.kind if mishap.kind in (*advised, NOT_IN_CLASS) else None
            fail(mishap.seen, advice, at=str(mishap.place))
