"""Objective 1: the window."""

from evidence.rehearsal import expect_no_mishap
from jumpstart.grading.checks import check, expect, fail, recognise, wrong_kind
from jumpstart.grading.game import Game
from jumpstart.grading.observations import Opening, Window
from jumpstart.grading.values import is_number, show
from jumpstart.workspace.strays import strays_in
from plans.window import OUR_SIZE, OUR_TITLE, made, returned, shown

NAMES = "WINDOW_TITLE", "WINDOW_SIZE", "open_window"
COMMON_SCREEN = (1920, 900)
"""The room for a window on a 1080p laptop at 150%, between the title bar and the taskbar."""


def only_window(opening: Opening) -> Window:
    """It counts even if a later step's todo line or slip then stopped the code."""
    count = len(opening.windows)
    if count != 1:
        opening.expect_finished()
    expect(count, "open_window() ran, but it made no window.", "no-window")
    expect(count == 1, f"open_window() makes {count} windows.", "two-windows")
    return opening.windows[0]


@check(0)
def test_loads(game: Game) -> None:
    """Python can read window.py"""
    game.window.read(*NAMES)


@check(0)
def test_no_strays(game: Game) -> None:
    """No file of yours hides a module that the game needs"""
    for stray in strays_in(game.folder):
        fail(stray.seen, "stray-module", at=f"{stray.file}:")


@check(1, 2, needs=[test_loads], at="WINDOW_TITLE")
def test_title(game: Game) -> None:
    """Your game has a title"""
    title, _, _ = game.window.read(*NAMES)
    if not isinstance(title, str):
        what = "a tuple" if isinstance(title, list) else show(title)
        fail(f"WINDOW_TITLE should be text, but it is {what}.", "title-not-text")
    expect(title.strip(), "WINDOW_TITLE is empty.", "empty-title")


@check(1, 2, needs=[test_loads], at="WINDOW_SIZE")
def test_size(game: Game) -> None:
    """The size is a width and a height"""
    _, size, _ = game.window.read(*NAMES)
    sides: list[object] = size if isinstance(size, list) else [size]
    if len(sides) != 2 or not all(type(side) is int and side > 0 for side in sides):
        mistake = {
            "size-as-text": any(isinstance(side, str) for side in sides),
            "size-not-a-pair": len(sides) != 2 or not all(map(is_number, sides)),
            "no-size": any(is_number(side) and side <= 0 for side in sides),
            "size-not-whole": any(isinstance(side, float) for side in sides),
        }
        written = show(tuple(size) if isinstance(size, list) else size, exact=True)
        fail(f"WINDOW_SIZE is {written}, and a window cannot have that size.", recognise(mistake))
    if any(
        is_number(side) and side > most for side, most in zip(sides, COMMON_SCREEN, strict=True)
    ):
        game.warn(
            f"{sides[0]} by {sides[1]} is too large for many screens, so part of your game may be "
            "out of sight. A laptop has room for about 1280 by 720."
        )


@check(2, 3, needs=[test_loads], at="open_window", plan=made)
def test_window(game: Game) -> None:
    """open_window() makes a window with your title and size"""
    window = only_window(game.window.open(OUR_TITLE, OUR_SIZE))
    title, size, _ = game.window.read(*NAMES)
    if OUR_TITLE.lower() not in window.title.lower() and window.title != title:
        fail(
            f"The window is called {show(window.title)}, which is not the title that you chose.",
            "name-in-quotes" if window.title == "WINDOW_TITLE" else "typed-again",
        )
    sizes = OUR_SIZE, tuple(size) if isinstance(size, list) else size
    if window.size not in sizes:
        swapped = window.size[::-1] in sizes
        expect(not swapped, "The window's width and height have changed places.", "sides-swapped")
        fail("The window's size does not come from your WINDOW_SIZE.", "typed-again")


@check(3, 2, needs=[test_loads], after=[test_window], at="open_window", plan=shown)
def test_shown(game: Game) -> None:
    """The window is shown"""
    opening = game.window.open(OUR_TITLE, OUR_SIZE)
    if not only_window(opening).shown:
        opening.expect_finished()
        fail("The window is made, but it stays hidden.", "never-shown")


@check(4, 1, needs=[test_loads], after=[test_window, test_shown], at="open_window", plan=returned)
def test_returned(game: Game) -> None:
    """open_window() hands the window back"""
    opening = game.window.open(OUR_TITLE, OUR_SIZE)
    only_window(opening)
    opening.expect_finished()
    if not opening.is_window:
        wrong_kind("open_window()", "the window", opening.returned)
    expect(opening.is_open, "The window is closed again before it is handed back.", "closed-again")


@check(4, needs=[test_window, test_returned])
def test_rehearsal(game: Game) -> None:
    """window.py opens a window only when it is asked to"""
    expect_no_mishap(game, "window.py", "second-window")
