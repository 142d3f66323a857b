"""Objective 2: the renderer loop.

What the game did counts even if it then stopped at a later step's todo line or slip.
"""

from itertools import pairwise

from evidence.pictures import screenshots
from evidence.rehearsal import expect_no_mishap
from evidence.worlds import MEADOW
from jumpstart.grading.checks import check, expect, fail, recognise
from jumpstart.grading.game import Game, Play
from jumpstart.grading.observations import Run
from jumpstart.grading.plans import planned
from plans import loop

CLOSED = Play(seconds=1.0, frame=0.05, keys=[(0.4, "close")], quits=True)
Q_PRESSED = Play(seconds=1.0, frame=0.05, keys=[(0.4, "+Q")], quits=True)
GLIMPSE = Play(seconds=0.15, frame=0.05)


def expect_quits(game: Game, play: Play, what: str) -> None:
    run = game.on(MEADOW, wired=[]).run(play)
    run.expect_finished()
    if run.unread_keys and run.ended:
        with planned(loop.goes_on, game):
            fail("The game ends by itself, though nobody has asked to quit.", "quits-at-once")
    expect(not run.unread_keys, "The loop never looks at the keys.", "input-not-handled")
    expect(run.ended, f"After {what}, the loop goes on.", "never-quits")


def frame_mistake(run: Run) -> str | None:
    order = [call.name for call in run.calls if call.name in ("clear", "present")]
    clears, presents = order.count("clear"), order.count("present")
    mistakes = {
        "nothing-drawn": not order,
        "never-presented": not presents,
        "never-cleared": not clears,
        "outside-loop": min(clears, presents) <= 2,
        "presented-twice": ("present", "present") in pairwise(order),
    }
    return recognise(mistakes)


def tally(run: Run, name: str) -> str:
    """Such as "never cleared", "cleared once" or "cleared 8 times"."""
    if not (made := run.count(name)):
        return f"never {name}ed"
    return f"{name}ed {'once' if made == 1 else f'{made} times'}"


@check(0, at="main", plan=loop.started)
def test_loads(game: Game) -> None:
    """Python can read game.py, and running it starts main()"""
    run = game.on(MEADOW, wired=[]).run(CLOSED)
    if not run.windows:
        run.expect_finished()
        fail("Running game.py opens no window.", "main-not-called")


@check(1, 2, needs=[test_loads], at="main", plan=loop.renderer_made)
def test_renderer(game: Game) -> None:
    """The window has a renderer"""
    run = game.on(MEADOW, wired=[]).run(CLOSED)
    if not run.renderers:
        run.expect_finished()
        fail("main() makes no renderer.", "no-renderer")


@check(2, 2, needs=[test_loads], after=[test_renderer], at="main", plan=loop.sky_coloured)
def test_colour(game: Game) -> None:
    """The sky has a colour"""
    meadow = game.on(MEADOW, wired=[])
    run = meadow.run(CLOSED)
    clears = run.named("clear")
    if not (clears[-1].colour if clears else run.colour):
        if run.stopped and run.stopped.fault.kind != "todo":
            raise run.stopped
        seen = "The renderer has no colour, so the sky is black."
        fail(seen, "no-colour", screenshots(meadow, GLIMPSE))


@check(3, 2, needs=[test_loads], after=[test_renderer], at="main", plan=loop.closes)
def test_close(game: Game) -> None:
    """The game runs until its window is closed"""
    expect_quits(game, CLOSED, "the window is closed")


@check(3, 1, needs=[test_loads], after=[test_close], at="main", plan=loop.quits)
def test_quit_key(game: Game) -> None:
    """Pressing Q ends the game too"""
    expect_quits(game, Q_PRESSED, "Q is pressed")


@check(
    4, 3, needs=[test_loads], after=[test_renderer, test_close], at="main", plan=loop.frame_shown
)
def test_frames(game: Game) -> None:
    """Every frame is cleared and presented"""
    meadow = game.on(MEADOW, wired=[])
    run = meadow.run(CLOSED)
    run.expect_finished()
    # A stray present in another module is for that module's checks to find.
    if frame_mistake(run) and frame_mistake(meadow.alone().run(CLOSED)):
        seen = f"In a short run, the picture is {tally(run, 'clear')} and {tally(run, 'present')}."
        fail(seen, frame_mistake(run), screenshots(meadow, GLIMPSE))


@check(4, needs=[test_close, test_frames])
def test_rehearsal(game: Game) -> None:
    """game.py opens one window, finds its files and never freezes"""
    expect_no_mishap(game, "game.py", "second-window", "no-resource", "sleeps")
