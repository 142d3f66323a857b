"""Objective 1."""

from jumpstart.grading.game import Game
from jumpstart.grading.plans import Like, Plan, Task, a, calls, never, returns

OUR_TITLE, OUR_SIZE = "Lava Land", (733, 411)


def made(game: Game) -> list[Plan]:
    title = Like("your WINDOW_TITLE", lambda it: OUR_TITLE.lower() in str(it.data).lower())
    size = Like("your WINDOW_SIZE", lambda it: str(it).strip("[]()") == "{}, {}".format(*OUR_SIZE))
    return _opening(game, calls("Window", title=title, size=size))


def shown(game: Game) -> list[Plan]:
    return _opening(game, never("hide"), calls("Window"), calls("show"))


def returned(game: Game) -> list[Plan]:
    return _opening(game, never("close"), calls("Window"), returns(a("Window")))


def _opening(game: Game, *tasks: Task) -> list[Plan]:
    return [Plan("open_window", lambda: game.window.open(OUR_TITLE, OUR_SIZE), tasks)]
