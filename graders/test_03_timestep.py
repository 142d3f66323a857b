"""Objective 3: the lag-based update."""

from evidence.pictures import screenshots
from evidence.rehearsal import expect_no_mishap
from evidence.worlds import MEADOW
from jumpstart.display.text import counted
from jumpstart.grading.checks import as_number, check, expect, fail, near, recognise
from jumpstart.grading.game import Game, Play
from jumpstart.grading.learner import Stopped
from jumpstart.grading.observations import MAIN, CatchUp, Run
from jumpstart.grading.plans import planned
from jumpstart.grading.values import is_number, show
from plans.loop import caught_up, game_drawn
from plans.timestep import spent

WIRED = ["game"]
FAST, SLOW = Play(seconds=0.5, frame=0.017), Play(seconds=0.9, frame=0.09)
# None is a whole number of steps: there, rounding could rightly tip the count either way.
# None is above the frame clock's MAX_LAG, so a learner's own limit of that size does no harm.
LAGS = [0.071, 0.013, 0.0, 0.0201, 0.0399, *(n / 10_000 for n in range(33, 2500, 42))]


def catch_ups(game: Game, rate: int = 50) -> list[CatchUp]:
    """What catch_up does with each of the LAGS, with advice if it never ends."""
    try:
        return game.timestep.catch_up(LAGS, rate)
    except Stopped as stopped:
        place = stopped.fault.place
        if stopped.fault.kind == "timeout" and place and place.function != "<module>":
            stopped.mistake = "lag-never-spent"
        raise


def due(lag: float, rate: int = 50) -> int:
    return int(lag * rate)


def expect_right_arguments(run: Run) -> None:
    """A wrong one would only do harm much later, and far from its cause."""
    for call in run.calls:
        if call.name == "__init__" and call.kinds and "Resources" not in call.kinds:
            fail("The Game is not made from the resources.", "no-game")
        if call.name == "update" and call.kinds and "Controller" not in call.kinds:
            fail("The game's update is not handed the controller.", "not-caught-up")


def expect_right_speed(run: Run) -> None:
    # The first frames are left out, because the loop may draw before it updates.
    presents = run.when("present")[1:]
    expect(len(presents) > 2, "The loop draws too few frames to be timed.", "too-few-frames")
    first, last = presents[0], presents[-1]
    seconds, drawn = run.calls[last].time - run.calls[first].time, len(presents) - 1
    done, owed = sum(first < index < last for index in run.when("update")), seconds * 50
    if near(done, owed, 2):
        return
    mistakes = {
        "not-caught-up": not done,
        "update-per-frame": done == drawn,
        "extra-update-per-frame": near(done - drawn, owed, 1),
        "lag-not-kept": done > 2 * owed + drawn,
    }
    rate = f"about {round(done / seconds)}" if done else "none"
    fail(
        f"On a computer that draws {round(drawn / seconds)} frames a second, "
        f"the game should do 50 updates a second, but it does {rate}.",
        recognise(mistakes),
    )


@check(0)
def test_loads(game: Game) -> None:
    """Python can read timestep.py"""
    names = ["UPDATES_PER_SECOND", "SECONDS_PER_UPDATE", "catch_up"]
    for name, value in zip(names[:2], game.timestep.read(*names), strict=False):
        seen = f"{name} should be a number above 0, but it is {show(value)}."
        expect(is_number(value) and value > 0, seen, "no-step", name)


@check(1, 4, needs=[test_loads], at="catch_up", plan=spent)
def test_updates(game: Game) -> None:
    """There is one update for each whole step of lag"""
    trials = catch_ups(game)
    counts = [trial.updates for trial in trials]
    untouched = all(near(trial.left, trial.lag) for trial in trials)
    mistakes = {
        "no-loop": not any(counts) and untouched,
        "never-updates": not any(counts),
        "overpays": any(near(trial.left, trial.lag - 50) for trial in trials),
        "only-one-update": counts == [min(due(lag), 1) for lag in LAGS],
        "update-outside-loop": set(counts) == {1},
        "overspends": counts == [due(lag) + (lag > 0) for lag in LAGS],
        "extra-update": counts == [due(lag) + 1 for lag in LAGS],
    }
    for trial in trials:
        updates = due(trial.lag)
        seen = f"At 0.02 seconds each, a lag of {trial.lag} pays for {counted(updates, 'update')}"
        with planned(spent, game, trial.lag):
            expect(not trial.runaway, f"{seen}, but yours never stop.", "lag-never-spent")
            if trial.updates != updates:
                fail(f"{seen}, but your code does {trial.updates or 'none'}.", recognise(mistakes))
    if not all(trial.with_controller for trial in trials):
        fail("The game's update is not handed the controller.", "no-controller")


@check(1, 3, needs=[test_loads], after=[test_updates], at="catch_up", plan=spent)
def test_lag_left(game: Game) -> None:
    """The lag that is left over is handed back"""
    lefts = [as_number(trial.left, "catch_up(...)") for trial in catch_ups(game)]
    mistakes = {"leftover-dropped": not any(lefts), "lag-unchanged": near(lefts, LAGS)}
    for lag, left in zip(LAGS, lefts, strict=True):
        expected = lag - due(lag) / 50
        if not near(left, expected):
            with planned(spent, game, lag):
                fail(
                    f"After {counted(due(lag), 'update')}, a lag of {lag} should be down to "
                    f"{show(expected)}, but catch_up returns {show(left)}.",
                    recognise(mistakes),
                )


@check(1, 1, needs=[test_loads], after=[test_updates, test_lag_left], at="catch_up")
def test_other_rates(game: Game) -> None:
    """It works at other update rates"""
    for trial in catch_ups(game, rate=144):
        lag, updates = trial.lag, due(trial.lag, 144)
        if trial.updates != updates or not near(trial.left, lag - updates / 144):
            with planned(spent, game, lag, 144):
                fail(
                    f"At 144 updates a second, a lag of {lag} should pay for "
                    f"{counted(updates, 'update')} and leave {show(lag - updates / 144)}. "
                    f"Your code does {trial.updates} and leaves {show(trial.left)}.",
                    "step-typed-in",
                )


@check(
    2,
    1,
    needs=[test_loads],
    after=[test_updates, test_lag_left],
    at=MAIN,
    wiring=True,
    plan=caught_up,
)
def test_speed(game: Game) -> None:
    """The game runs at the same speed on a fast and a slow computer"""
    for computer in SLOW, FAST:
        run = game.on(MEADOW, WIRED).run(computer)
        expect_right_arguments(run)
        run.expect_finished()
        expect(run.count("__init__"), "main() never makes a Game.", "no-game")
        expect(run.count("__init__") == 1, "main() makes one Game after another.", "game-in-loop")
        expect_right_speed(run)


@check(
    3,
    1,
    needs=[test_loads],
    after=[test_updates, test_speed],
    at=MAIN,
    wiring=True,
    plan=game_drawn,
)
def test_drawn(game: Game) -> None:
    """The game is drawn between clear and present"""
    meadow = game.on(MEADOW, WIRED)
    run = meadow.run(SLOW)
    run.expect_finished()
    pictures = screenshots(meadow, Play(seconds=0.15, frame=0.05), ["scenery"])
    if not run.count("render"):
        fail("main() never draws the game.", "never-rendered", pictures)
    # The first frame may be shown before the loop starts.
    drawn = [frame.count("copy") + frame.count("rendered") for frame in run.frames[1:]]
    if not drawn or not all(drawn):
        fail("The frames that reach the window have no game on them.", "render-order", pictures)


@check(3, needs=[test_updates, test_speed], wiring=True)
def test_rehearsal(game: Game) -> None:
    """timestep.py never freezes the game"""
    expect_no_mishap(game, "timestep.py", "sleeps")
