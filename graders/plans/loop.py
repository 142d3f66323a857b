"""main(), as objectives 2 and 3 leave it."""

from evidence.worlds import MEADOW
from jumpstart.grading.game import Game, Play
from jumpstart.grading.observations import MAIN
from jumpstart.grading.plans import Plan, Task, a, between, calls, named, never, stores

_LEAVES = "break|return|sys.exit"
_FRAME = 0.05


def started(game: Game) -> list[Plan]:
    return [_main(game, calls("main"), at="game.py:<module>"), _main(game, calls("open_window"))]


def renderer_made(game: Game) -> list[Plan]:
    return [_main(game, calls("Renderer", window=a("Window")), stores("renderer", a("Renderer")))]


def sky_coloured(game: Game) -> list[Plan]:
    return [_main(game, stores("renderer.color", a("Color"), "color colour Color"))]


def goes_on(game: Game) -> list[Plan]:
    return [_frame(game, calls(_LEAVES).when(False))]


def closes(game: Game) -> list[Plan]:
    return quits(game, "close")


def quits(game: Game, key: str = "+Q") -> list[Plan]:
    tasks = (
        never("get_events|SDL_PollEvent", "events-taken"),
        calls("handle_input"),
        calls("has_input", input=named("Input.QUIT")).however_often(),
        calls(_LEAVES).when(True).mentioning("False True pass continue quit"),
    )
    return [_frame(game, *tasks, key=key)]


def frame_shown(game: Game) -> list[Plan]:
    return [_frame(game, calls("clear"), calls("present").after("clear"))]


def caught_up(game: Game) -> list[Plan]:
    handed = {"game": a("Game"), "controller": a("Controller")}
    frame = (
        never("game.update", "updated-directly"),
        never("sleep|SDL_Delay", "too-few-frames"),
        calls("tick"),
        calls("catch_up", **handed, lag=between(_FRAME - 0.001, 9, "all of the lag")),
        stores("lag", between(0, 0.02, "what catch_up hands back"), "catch_up"),
    )
    once = calls("Game", resources=a("Resources")), stores("game", a("Game"))
    return [_main(game, *once), _frame(game, *frame)]


def game_drawn(game: Game) -> list[Plan]:
    drawn = calls("game.render", renderer=a("Renderer")).after("clear").before("present")
    return [*frame_shown(game), _frame(game, drawn)]


def _main(game: Game, *tasks: Task, at: str = MAIN) -> Plan:
    return Plan(at, lambda: game.on(MEADOW).run(Play(4 * _FRAME, _FRAME)), tasks)


def _frame(game: Game, *tasks: Task, key: str = "") -> Plan:
    play = Play(4 * _FRAME, _FRAME, [(0, key)] if key else [], quits=bool(key))
    return Plan(MAIN, lambda: game.on(MEADOW).run(play), tasks, each_frame=True)
