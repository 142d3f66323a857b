"""Objective 8."""

from functools import partial

from jumpstart.grading.game import Game
from jumpstart.grading.plans import Plan, calls, never, one_of, returns, stores, text, whole
from jumpstart.rules.tilemap import AIR, FINISH, SPAWN, START


def timed(game: Game, *tiles: int | str) -> list[Plan]:
    """The call for the last of the `tiles`. A word before it calls that method."""
    due = "start" if tiles[-1] == START else "stop" if tiles[-1] == FINISH else "step"
    tasks = [calls(name).when(name == due) for name in ("start", "stop", "step", "reset")]
    tasks += [never("Stopwatch"), stores("stopwatch").when(False)]
    return [Plan("time_tile", partial(game.stopwatch.after, *tiles), tasks)]


def stepped(game: Game) -> list[Plan]:
    return [*timed(game, "start", AIR), *timed(game, "start", SPAWN)]


def stopped(game: Game) -> list[Plan]:
    return timed(game, "start", "step", FINISH)


def formatted(game: Game, ticks: int = 216, rate: int = 50) -> list[Plan]:
    total = 100 * ticks // rate
    all_seconds, fraction = divmod(total, 100)
    minutes, seconds = divmod(all_seconds, 60)
    names = "minutes mins m", "seconds secs s", "hundredths h"
    parts = list(map(whole, (minutes, seconds, fraction), names))
    values = {
        names[0]: parts[0],
        names[1]: one_of(parts[1], whole(all_seconds), ticks / rate),
        names[2]: one_of(parts[2], whole(total)),
        "total": one_of(whole(total), whole(all_seconds)),
        "total_hundredths": whole(total),
        "total_seconds": one_of(whole(all_seconds), ticks / rate),
    }
    face = text(f"{minutes:02}:{seconds:02}.{fraction:02}", *parts)
    again = partial(game.stopwatch.function("format_time", object), ticks, rate)
    return [Plan("format_time", again, [returns(face)], values)]
