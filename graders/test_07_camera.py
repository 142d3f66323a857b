"""Objective 7: the camera."""

from dataclasses import replace
from functools import partial
from random import Random

from evidence.cameras import (
    TRIALS,
    WRONG_CENTRES,
    WRONG_GLIDES,
    WRONG_ZONES,
    Pursuit,
    cameras_of,
    eased,
    expect_arrives,
    expect_follows,
    expect_level,
    middle,
    within,
)
from evidence.rehearsal import expect_no_mishap
from evidence.worlds import OPEN_SKY
from jumpstart.grading.checks import advised, as_pair, check, fail, near
from jumpstart.grading.figures import Point, chart
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import Game, Journey
from jumpstart.grading.observations import UPDATE
from jumpstart.grading.plans import planned
from jumpstart.grading.values import show
from jumpstart.rules.tilemap import TILE
from plans.camera import moved
from plans.wiring import camera_moved

WIRED = ["game", "player", "tilemap"]
JOURNEYS = [
    Journey(camera=(900, 800), focus=(3500, 2500), view=(1600, 500), world=(9000, 6000)),
    Journey(camera=(7000, 4000), focus=(2000, 3000), view=(400, 1500), world=(9000, 6000)),
    Journey(camera=(900, 500), focus=(3000, 360), view=(2000, 600), world=(9000, 1200)),
    Journey(camera=(900, -40), focus=(3000, 100), view=(1280, 720), world=(9000, 640)),
    Journey(camera=(900, 0), focus=(3000, 100), view=(600, 720), world=(9000, 720)),
]


def paths(game: Game) -> list[tuple[list[Point], Journey]]:
    """For each of the JOURNEYS, the camera to begin with and after every update."""
    found = []
    with planned(moved, game, JOURNEYS[0], "x"):
        for trip, journey in zip(game.camera.move(JOURNEYS), JOURNEYS, strict=True):
            expect_in_place(as_pair(trip.focus, "focus", "Point2d"), journey.focus)
            path = [as_pair(camera, "camera", "Point2d") for camera in trip.cameras]
            found.append(([journey.camera, *path], journey))
    return found


def expect_in_place(focus: Point, start: Point) -> None:
    if not near(focus, start):
        n = 1 if near(focus[0], start[0]) else 0
        fail(
            f"move_camera moves the player from {show(start)} to {show(focus)}.",
            "focus-moved",
            lambda: [chart(f"The player's {'xy'[n]}", [start[n], focus[n]], [start[n]] * 2, 1)],
        )


@check(0)
def test_loads(game: Game) -> None:
    """Python can read camera.py"""
    game.camera.read("centred", "dead_zone", "fluid", "move_camera")


@check(1, 2, needs=[test_loads], at="centred")
def test_centred(game: Game) -> None:
    """centred keeps the player in the middle"""
    typed = TRIALS[0][1][0] - cameras_of(game, "centred")[0][0]
    suspects = WRONG_CENTRES | {"half-view-typed": lambda c, f, v: f - typed}
    expect_follows(game, "centred", lambda c, f, v: middle(f, v), suspects)


@check(2, 2, needs=[test_loads], after=[test_centred], at="dead_zone")
def test_dead_zone(game: Game) -> None:
    """dead_zone moves only as far as it must"""
    expect_follows(game, "dead_zone", within, WRONG_ZONES)
    with advised("constant-typed-in"):
        expect_follows(game, "dead_zone", partial(within, reach=35), {}, DEAD_ZONE=35)


@check(3, 2, needs=[test_loads], after=[test_centred], at="fluid")
def test_fluid(game: Game) -> None:
    """fluid glides towards the player"""
    expect_follows(game, "fluid", eased, WRONG_GLIDES)
    with advised("constant-typed-in"):
        expect_follows(game, "fluid", partial(eased, share=0.2), {}, EASING=0.2)


MODES = [test_centred, test_dead_zone, test_fluid]


@check(4, 1, needs=[test_loads], after=MODES, at="move_camera")
def test_sideways(game: Game) -> None:
    """move_camera follows the player sideways"""
    for path, journey in paths(game):
        with planned(moved, game, journey, "x"):
            expect_arrives(path, journey, "x", if_still="result-not-kept")


@check(4, 1, needs=[test_loads], after=[*MODES, test_sideways], at="move_camera")
def test_up_and_down(game: Game) -> None:
    """It follows up and down, but only in a tall world"""
    for path, journey in paths(game):
        with planned(moved, game, journey, "y"):
            if journey.is_tall:
                expect_arrives(path, journey, "y", if_still="not-followed-vertically")
            else:
                expect_level(path, journey)


@check(5, 2, needs=[test_loads], after=[test_sideways, test_up_and_down], at=UPDATE, wiring=True)
def test_in_game(game: Game) -> None:
    """The game's camera follows the player"""
    focus, size = (4000, 3000), (OPEN_SKY.width * TILE, OPEN_SKY.height * TILE)
    floating = game.on(OPEN_SKY, WIRED).put(focus, updates=200)
    path = [moment.camera for moment in floating.history]
    journey = Journey(path[0], focus, floating.window_size, size)
    plan = planned(camera_moved, game.on(OPEN_SKY, WIRED).put(focus), OPEN_SKY, focus, journey.view)
    with plan, advised("view-not-window", instead_of="axes-mixed"):
        expect_arrives(path, journey, "x", if_still="camera-not-called")
        if journey.is_tall:
            expect_arrives(path, journey, "y", if_still="world-not-passed")


@check(5, needs=[test_in_game], wiring=True)
def test_rehearsal(game: Game) -> None:
    """camera.py never freezes the game"""
    expect_no_mishap(game, "camera.py", "sleeps")


def a_pursuit(dice: Random) -> Pursuit:
    """The player steps out of the dead zone on one side, and then on the other."""
    camera, view = dice.randint(1000, 5000), 2 * dice.randint(250, 640)
    ahead = camera + view // 2 + dice.randint(110, 250)
    return camera, [ahead, ahead - dice.randint(270, 400)], view


@afresh(test_centred, draw=a_pursuit)
def fresh_centred(game: Game, trials: list[Pursuit]) -> None:
    expect_follows(game, "centred", lambda c, f, v: middle(f, v), {}, trials)


@afresh(test_dead_zone, draw=a_pursuit)
def fresh_dead_zone(game: Game, trials: list[Pursuit]) -> None:
    expect_follows(game, "dead_zone", within, {}, trials)


@afresh(test_fluid, draw=a_pursuit)
def fresh_fluid(game: Game, trials: list[Pursuit]) -> None:
    expect_follows(game, "fluid", eased, {}, trials)


def a_journey(dice: Random) -> Journey:
    """The first of the JOURNEYS, further along the same world."""
    first, by = JOURNEYS[0], dice.randint(400, 2400)
    camera, focus = ((x + by, y) for x, y in (first.camera, first.focus))
    return replace(first, camera=camera, focus=focus)


@afresh(test_sideways, draw=a_journey, cases=3)
def fresh_sideways(game: Game, journeys: list[Journey]) -> None:
    for trip, journey in zip(game.camera.move(journeys), journeys, strict=True):
        path = [journey.camera, *(as_pair(it, "camera", "Point2d") for it in trip.cameras)]
        expect_arrives(path, journey, "x", if_still="result-not-kept")
