"""Objective 8: the stopwatch."""

from itertools import pairwise

from evidence.pictures import screenshots
from evidence.rehearsal import expect_no_mishap
from evidence.times import clock_face, expect_formats
from evidence.worlds import MEADOW
from jumpstart.grading.checks import check, expect, fail, recognise
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import RESTART, RIGHT, Game, Play
from jumpstart.grading.observations import INIT, RENDER, UPDATE, Stopwatch
from jumpstart.grading.plans import planned
from jumpstart.grading.values import show
from jumpstart.rules.simulation import Simulation
from jumpstart.rules.tilemap import AIR, FINISH, SPAWN, START
from plans.stopwatch import stepped, stopped, timed
from plans.wiring import run_timed, stopwatch_made, time_shown

WIRED = ["game", "player", "tilemap", "physics"]
AT_START, BETWEEN, AT_FINISH, BELOW_THE_MAP = (224, 160), (330, 160), (416, 160), (9, 900)
SPRINT = Play(seconds=1.5, frame=0.2, keys=[(0, "+Right")])


def reading(watch: Stopwatch) -> str:
    return f"running at {show(watch.ticks)}" if watch.running else "not running"


@check(0, at="Stopwatch")
def test_loads(game: Game) -> None:
    """Python can read stopwatch.py, and the Stopwatch class works"""
    game.stopwatch.read("time_tile", "format_time")
    laps = [call for ticks in (4, 2, 3) for call in ("start", *["step"] * ticks, "stop")]
    done = game.stopwatch.after(*laps, "step")
    reset = game.stopwatch.after(*laps, "start", "reset")
    works = [done.running, done.last, done.best] == [False, 3, 2]
    works &= [reset.running, reset.best] == [False, 2]
    expect(works, "The Stopwatch class no longer keeps its times.", "given-changed")


@check(1, 1, needs=[test_loads], at="time_tile")
def test_start(game: Game) -> None:
    """The start tile starts the stopwatch from zero"""
    for tiles in [START], [START] * 3, ["start", "step", "step", START]:
        watch = game.stopwatch.after(*tiles)
        if not watch.running or watch.ticks != 0:
            mistakes = {
                "gates-swapped": game.stopwatch.after(FINISH).running,
                "always-true": watch.last == 0,
                "never-starts": not watch.running,
                "steps-on-start": watch.ticks == 1,
                "no-second-start": len(tiles) > 1,
            }
            seen = "On the start tile, the stopwatch should be running at 0"
            with planned(timed, game, *tiles):
                fail(f"{seen}, but it is {reading(watch)}.", recognise(mistakes))


@check(1, 1, needs=[test_loads], after=[test_start], at="time_tile", plan=stepped)
def test_step(game: Game) -> None:
    """Every other tile adds one tick"""
    early = game.stopwatch.after(AIR, SPAWN, AIR).running
    expect(not early, "The stopwatch starts before the start tile.", "always-true")
    watch = game.stopwatch.after("start", AIR, AIR, SPAWN, 16, AIR, 200)
    if not watch.running or watch.ticks != 6:
        mistakes = {
            "always-true": not watch.running,
            "never-steps": watch.ticks == 0,
            "only-air-counts": watch.ticks == 3,
        }
        seen = "After 6 ordinary tiles, the stopwatch should be running at 6"
        fail(f"{seen}, but it is {reading(watch)}.", recognise(mistakes))


@check(1, 2, needs=[test_loads], after=[test_start, test_step], at="time_tile", plan=stopped)
def test_finish(game: Game) -> None:
    """The finish tile stops it, and the time is kept"""
    watch = game.stopwatch.after("start", *["step"] * 4, FINISH, FINISH)
    expect(not watch.running, "On the finish tile, the stopwatch goes on running.", "never-stops")
    mistakes = {"resets-at-finish": watch.last is None, "steps-on-finish": watch.last == 5}
    seen = f"After 4 ticks and the finish, the last time should be 4, but it is {show(watch.last)}."
    expect(watch.last == 4, seen, recognise(mistakes))
    slower = game.stopwatch.after("start", "step", FINISH, "start", "step", "step", FINISH)
    expect(slower.best == 1, "A slower run changes the best time.", "stop-by-hand")
    unstarted = game.stopwatch.after(FINISH)
    expect(unstarted.best is None, "A finish with no start gives a time.", "stop-by-hand")


@check(2, 2, needs=[test_loads], at="format_time")
def test_format(game: Game) -> None:
    """A time reads like 00:04.32"""
    expect_formats(game, [(ticks, 50) for ticks in (216, 0, 1, 2999, *range(25, 700, 2))])


@check(2, 1, needs=[test_loads], after=[test_format], at="format_time")
def test_minutes(game: Game) -> None:
    """Sixty seconds become a minute"""
    expect_formats(game, [(ticks, 50) for ticks in (3375, 3000, *range(6050, 180_000, 1777))])


@check(2, 1, needs=[test_loads], after=[test_format, test_minutes], at="format_time")
def test_other_rates(game: Game) -> None:
    """The time is right at any update rate"""
    rates = (60, 100, 144, 30, 25)
    expect_formats(game, [(ticks, rate) for ticks in range(90, 9000, 431) for rate in rates])


TIMING = [test_start, test_step, test_finish]


@check(3, 1, needs=[test_loads], after=TIMING, at=UPDATE, wiring=True)
def test_in_game(game: Game) -> None:
    """The game times a run, and a restart clears it"""
    meadow = game.on(MEADOW, WIRED)
    with planned(stopwatch_made, game):
        meadow.expect_member("stopwatch", "Stopwatch")
    started = meadow.put(AT_START)
    underway = started.put(BETWEEN, updates=5)
    finished = underway.put(AT_FINISH)
    pressed = finished.put(AT_START).put(BETWEEN).hold(RESTART)
    fallen = pressed.put(AT_START).put(BELOW_THE_MAP)

    with planned(run_timed, started, START):
        if not fallen.as_of(started).stopwatch.running:
            fail("On the start tile, the game's stopwatch is not running.", "not-timed")
        if not fallen.as_of(underway).stopwatch.running:
            fail("The stopwatch stops in the middle of a run.", "always-reset")
        watch = fallen.as_of(finished).stopwatch
        # A game that goes on to another level may have reset it already.
        if (time := watch.best if watch.last is None else watch.last) != 5:
            seen = f"A run of 5 updates should be timed at 5 ticks, but it is {show(time)}."
            fail(seen, "timed-twice" if time in (10, 11) else None)
    for restart, story in (pressed, "R is pressed"), (fallen, "a fall off the map"):
        watch = fallen.as_of(restart).stopwatch
        with planned(run_timed, restart, None):
            expect(not watch.running, f"After {story}, the stopwatch goes on running.", "not-reset")
            expect(
                watch.best is not None, f"After {story}, the best time is gone.", "best-forgotten"
            )
            expect(watch.best == 5, f"After {story}, the unfinished run is the best.", "not-reset")


@check(
    3,
    1,
    needs=[test_loads],
    after=[*TIMING, test_format, test_in_game],
    at=RENDER,
    wiring=True,
    plan=time_shown,
)
def test_whole_game(game: Game) -> None:
    """Running from start to finish shows the time"""
    rules = Simulation(MEADOW)
    while rules.last is None:
        rules.step(RIGHT)
    time = clock_face(2 * rules.last)
    meadow = game.on(MEADOW)
    pictures = screenshots(meadow, SPRINT, ["scenery", "tilemap", "player"], time)

    run = meadow.run(SPRINT)
    run.expect_finished()
    frames = [[copy.picture for copy in frame.named("copy")] for frame in run.frames]
    # An ending may have taken its place by the last frame. A running time never stays for two.
    stays = [two[1] for two in pairwise(frames) if all(time in " ".join(each) for each in two)]
    drawn = (stays or frames or [[]])[-1]
    if not any(name.startswith("text:") and name.count(":") > 1 for name in drawn):
        fail("After a run, no time is drawn.", "scoreboard-not-drawn", pictures)
    if not any(time in name for name in drawn):
        seen = f"The run takes {time}, but the screen shows another time."
        is_final = frames[-2:] == [drawn] * 2  # and not the running time of a next level
        fail(seen, "wrong-rate" if is_final else None, pictures, INIT)
    last_time = max(n for n, name in enumerate(drawn) if time in name)
    if "grass.png" in drawn[last_time:] and "grass.png" not in drawn[:last_time]:
        fail("The map is drawn over the time.", "scoreboard-behind", pictures)


@check(3, needs=[test_in_game], wiring=True)
def test_rehearsal(game: Game) -> None:
    """stopwatch.py never freezes the game"""
    expect_no_mishap(game, "stopwatch.py", "sleeps")


@afresh(test_step, draw=lambda dice: dice.choice([*range(1, START), *range(FINISH + 1, SPAWN)]))
def fresh_step(game: Game, tiles: list[int]) -> None:
    watch = game.stopwatch.after("start", *tiles)
    seen = f"After tile {show(tiles[-1])}, the stopwatch is {reading(watch)}."
    expect(watch.running and watch.ticks == len(tiles), seen)


@afresh(test_format, draw=lambda dice: (dice.randrange(700, 2999), 50))
def fresh_format(game: Game, cases: list[tuple[int, int]]) -> None:
    expect_formats(game, cases)


@afresh(test_minutes, draw=lambda dice: (dice.randrange(3000, 180_000), 50))
def fresh_minutes(game: Game, cases: list[tuple[int, int]]) -> None:
    expect_formats(game, cases)
