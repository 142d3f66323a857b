"""Objective 6: physics."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from evidence.ground import (
    COURSE,
    ROUTE,
    START,
    Box,
    expect_no_late_jump,
    expect_path,
    expect_standing,
    own_physics,
    parting,
    path_from,
    right_path,
    scattered_box,
    scattered_boxes,
)
from evidence.rehearsal import expect_no_mishap
from evidence.speeds import (
    NO_LIMIT,
    WRONG_FALLS,
    WRONG_JUMPS,
    WRONG_LIMITS,
    WRONG_RUNS,
    expect_speeds,
)
from jumpstart.grading.checks import Wrong, advised, check, expect, fail, near, recognise
from jumpstart.grading.figures import Point
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import RESTART, RIGHT, Game, Scene, Trial
from jumpstart.grading.observations import UPDATE
from jumpstart.grading.plans import planned
from jumpstart.grading.values import is_number, show
from jumpstart.rules.simulation import STANDARD, Body, Physics
from plans.physics import moved
from plans.wiring import player_moved

WIRED = ["game", "player", "tilemap"]
MOON = Physics(0.3, 13, 0.7, 0.9, 3, 1.25, 6)
SMALL = (30, 44)
FIRST_JUMP = 45
"""By this update of the ROUTE, the player has landed, run and jumped."""
TAKE_OFFS = [
    Trial("of a jump from the ground", jump=True, grounded=True, updates=1),
    Trial("of a jump that begins with a vy of 6", (0, 6), jump=True, grounded=True, updates=1),
]


def runs(grounded: bool) -> list[Trial]:
    where = "on the ground" if grounded else "in the air"
    short = 8 if grounded else 3  # stays under the top speed, even if that was typed in
    return [
        Trial(f"of holding right {where}", (0, 0), 1, False, grounded, short),
        Trial(f"{where} with no key held, starting with a vx of 7", (7, 0), 0, False, grounded, 6),
        Trial(
            f"of holding left {where}, starting with a vx of 3", (3, 0), -1, True, grounded, short
        ),
    ]


def path_in(scene: Scene, is_right: Callable[[list[Point]], bool]) -> list[Point]:
    """The player at the spawn, and after each update.

    A wrong path is tried again without the later modules, in case a camera pushed the player.
    """
    for each in scene, scene.alone():
        path = [COURSE.spawn, *(moment.player.pos for moment in each.history)]
        if is_right(path):
            break
    return path


def expect_restarted(scene: Scene, when: str) -> None:
    """Its last update must leave the player where its first one did."""
    *away, last = path_in(scene, lambda path: near(path[-1], path[1]))
    mistakes = {
        "restart-order": near(last, COURSE.spawn),
        "speed-kept": near(last, COURSE.spawn, 10),
        "no-restart": not near(last, COURSE.spawn, 100),
    }
    with planned(player_moved, scene, COURSE.spawn, restarts=True):
        expect_path([away[-1], last], [away[-1], away[1]], recognise(mistakes), when)


@check(0)
def test_loads(game: Game) -> None:
    """Python can read physics.py"""
    constants = list(STANDARD.constants())
    names = [*constants, "next_velocity", "on_ground", "update_player"]
    for name, value in zip(constants, game.physics.read(*names), strict=False):
        if isinstance(value, list):
            fail(f"{name} should be a number, but it is a tuple.", "decimal-comma", at=name)
        mistake = "text-not-number" if isinstance(value, str) else None
        expect(
            is_number(value), f"{name} should be a number, but it is {show(value)}.", mistake, name
        )


@check(1, 3, needs=[test_loads], at="next_velocity")
def test_gravity(game: Game) -> None:
    """The player falls faster on every update"""
    trials = [
        Trial("in the air"),
        Trial("in the air, starting with a vy of -9", (3, -9), direction=1, updates=20),
        Trial("on the ground", grounded=True, updates=1),
    ]
    expect_speeds(game, "vy", trials, WRONG_FALLS)


@check(2, 2, needs=[test_loads], after=[test_gravity], at="next_velocity")
def test_jump(game: Game) -> None:
    """Jumping sends the player upwards"""
    # Gravity's share in the take-off is for the next check, so a slip in it costs nothing here.
    speeds = [vy for _, (_, vy) in game.physics.velocities(TAKE_OFFS)]
    if not all(near(vy, -STANDARD.jump_speed, within=STANDARD.gravity) for vy in speeds):
        expect_speeds(game, "vy", TAKE_OFFS, WRONG_JUMPS)


@check(2, 1, needs=[test_jump], after=[test_gravity], at="next_velocity")
def test_jump_rules(game: Game) -> None:
    """A jump needs ground, and gravity pulls on it at once"""
    expect_speeds(game, "vy", TAKE_OFFS, WRONG_JUMPS)
    mid_air = Trial("of holding jump in mid-air", jump=True, updates=5)
    expect_speeds(game, "vy", [mid_air], WRONG_JUMPS)


@check(3, 2, needs=[test_loads], at="next_velocity")
def test_running(game: Game) -> None:
    """The player speeds up and slows down on the ground"""
    trials = runs(grounded=True)
    try:
        expect_speeds(game, "vx", trials, WRONG_RUNS, NO_LIMIT)
    except Wrong as wrong:
        # Half of the ground's push happens to equal the air's, so see if the air plays a part.
        calm = replace(NO_LIMIT, air_acceleration=0)
        if wrong.mistake == "wrong-acceleration" and game.physics.velocities(trials, calm)[0][1][0]:
            wrong.mistake = "friction-after-push"
        raise


@check(3, 1, needs=[test_loads], after=[test_running], at="next_velocity")
def test_steering(game: Game) -> None:
    """The player steers more gently in the air"""
    expect_speeds(game, "vx", runs(grounded=False), WRONG_RUNS, NO_LIMIT)


@check(3, 1, needs=[test_loads], after=[test_running, test_steering], at="next_velocity")
def test_top_speed(game: Game) -> None:
    """There is a top speed in both directions"""
    trials = [
        Trial("of holding right in the air", direction=1),
        Trial("of holding left in the air", direction=-1),
        Trial("on the ground, starting with a vx of 30", (30, 0), 1, grounded=True, updates=4),
        Trial("on the ground, starting with a vx of -30", (-30, 0), grounded=True, updates=4),
    ]
    expect_speeds(game, "vx", trials, WRONG_LIMITS)


VELOCITY = [test_gravity, test_jump, test_jump_rules, test_running, test_steering, test_top_speed]


@check(3, 1, needs=[test_loads], after=VELOCITY, at="next_velocity")
def test_constants(game: Game) -> None:
    """Changing a constant changes how the player moves"""
    story = "with other numbers in the seven constants"
    trials = [Trial(story, (0, 0), d, ground, ground) for d in (1, -1) for ground in (True, False)]
    with advised("constant-typed-in"):
        expect_speeds(game, "vx", trials, {}, MOON)
        expect_speeds(game, "vy", trials, {}, MOON)


@check(4, 2, needs=[test_loads], at="on_ground")
def test_ground(game: Game) -> None:
    """on_ground tells standing from falling"""
    boxes = [
        Box("that stands on the ground", (256, 96), "ground-not-found"),
        Box("high in the air", (256, 40), "ground-too-far"),
        Box("that is more than a pixel above the ground", (256, 94.75), "ground-too-far"),
        Box("that is less than a pixel above the ground", (256, 95.25), "no-pixel-below"),
        Box("that stands on the ground", (256, 106), "ground-size", SMALL),
        Box("that is two pixels above the ground", (256, 104), "ground-size", SMALL),
    ]
    expect_standing(game, boxes)


@check(4, 1, needs=[test_ground], at="on_ground")
def test_ledges(game: Game) -> None:
    """One foot on a ledge is enough, but touching a wall is not"""
    boxes = [
        Box("with only its right foot on a ledge", (170, 96), "one-foot"),
        Box("with only its left foot on a ledge", (342, 96), "one-foot"),
        Box("in the air, touching a wall on its right", (160, 150), "wall-counts"),
        Box("in the air, touching a wall on its left", (96, 150), "wall-counts"),
        Box("with just the tip of its right foot on a ledge", (160.25, 96), "feet-too-close"),
        Box("with just the tip of its left foot on a ledge", (351.75, 96), "feet-too-close"),
        Box("just past the end of a ledge", (177, 106), "ground-size", SMALL),
        Box("just past the end of a ledge", (335, 106), "ground-size", SMALL),
        Box("with only its right foot on a ledge", (177.5, 106), "ground-size", SMALL),
        Box("with only its left foot on a ledge", (334.5, 106), "ground-size", SMALL),
    ]
    expect_standing(game, boxes + scattered_boxes(100))


@check(5, 2, needs=[test_loads], after=[*VELOCITY, test_ground, test_ledges], at="update_player")
def test_moves(game: Game) -> None:
    """The player runs, jumps, lands and stops at walls"""
    with planned(moved, game, COURSE, START, ROUTE[0]):
        yours, expected = game.physics.path(COURSE, START, ROUTE), right_path()
    if parting(yours, expected):
        expected = right_path(own_physics(game))
    parts = parting(yours, expected)
    (x, y, vx, vy), after, right = yours[parts - 1], yours[parts], expected[parts]
    mistakes = {
        "never-moves": all(body[:2] == START[:2] for body in yours),
        "results-swapped": near([*after[2:], *after[:2]], right),
        "position-cut": all(value == int(value) for body in yours for value in body[:2]),
        "velocity-not-kept": all(body[2:] == (0, 0) for body in yours),
        "old-velocity": parts == 1 and near(after[:2], [x + vx, y + vy]),
        "through-the-ground": right[3] == 0 and after[1] > right[1],
        "stop-not-kept": near(after[:2], right[:2]) and 0 in right[2:],
        "keys-not-passed": all(body[0] == START[0] for body in yours)
        or all(body[1] >= START[1] for body in yours),
    }
    with planned(moved, game, COURSE, expected[parts - 1], ROUTE[parts - 1]):
        expect_path(yours, expected, recognise(mistakes))


@check(5, needs=[test_moves], at="update_player")
def test_walking_off(game: Game) -> None:
    """After walking off a ledge, the player cannot jump in mid-air"""
    expect_no_late_jump(game)


@check(6, 2, needs=[test_loads], after=[test_moves], at=UPDATE, wiring=True)
def test_in_game(game: Game) -> None:
    """The game moves the player once on every update"""
    # Measured against the learner's own physics, so that a slip there is not paid for twice.
    own = [body[:2] for body in game.physics.path(COURSE, START, ROUTE)]
    expect(len(set(own)) > 1, "update_player does not move the player yet.")
    falls_out = next((n for n, (_, y) in enumerate(own[:FIRST_JUMP]) if y > 600), FIRST_JUMP)
    played = game.on(COURSE, WIRED).follow(ROUTE[: falls_out - 1])
    yours = path_in(played, lambda path: not parting(path, own))
    mistakes = {
        "physics-not-called": len(set(yours)) == 1,
        "always-restarts": len({y for _, y in yours}) == 2,
        "physics-twice": near(yours[1:5], own[2:10:2]),
    }
    with planned(player_moved, game.on(COURSE, WIRED).wait(), COURSE.spawn, restarts=False):
        expect_path(yours, own, recognise(mistakes))


@check(6, 1, needs=[test_in_game], at=UPDATE, wiring=True)
def test_restart_key(game: Game) -> None:
    """Pressing R goes back to the spawn"""
    away = game.on(COURSE, WIRED).wait().put((700, 200)).hold(RIGHT)
    expect_restarted(away.hold(RESTART), "After an update in which R is pressed")


@check(6, 1, needs=[test_in_game], after=[test_restart_key], at=UPDATE, wiring=True)
def test_falling_off(game: Game) -> None:
    """Falling off the map goes back to the spawn"""
    away = game.on(COURSE, WIRED).wait().put((700, 200)).hold(RIGHT)
    expect_restarted(away.put((400, 700)), "One update after a fall off the map")


@check(6, needs=[test_moves, test_in_game], wiring=True)
def test_rehearsal(game: Game) -> None:
    """physics.py never freezes the game"""
    expect_no_mishap(game, "physics.py", "sleeps")


def a_step(dice: Random, grounded: bool = False) -> Trial:
    """It stays within the speeds that the checks have seen, where no design has a limit."""
    vel = round(dice.uniform(2, 6), 2), 0 if grounded else round(dice.uniform(-9, 6), 2)
    story = f"{'on the ground' if grounded else 'in the air'}, starting at {show(vel)}"
    return Trial(story, vel, dice.randint(0, 1), False, grounded, updates=1)


@afresh(test_gravity, draw=a_step)
def fresh_gravity(game: Game, trials: list[Trial]) -> None:
    expect_speeds(game, "vy", trials, {})


@afresh(test_top_speed, test_steering, draw=a_step)
def fresh_steering(game: Game, trials: list[Trial]) -> None:
    expect_speeds(game, "vx", trials, {})


@afresh(test_running, draw=partial(a_step, grounded=True))
def fresh_running(game: Game, trials: list[Trial]) -> None:
    expect_speeds(game, "vx", trials, {}, NO_LIMIT)


def six_boxes(dice: Random) -> list[Box]:
    """Half of them stand, so that a guess is seldom right for all."""
    boxes = iter(partial(scattered_box, dice), None)
    return [next(it for it in boxes if it.stands == stands) for stands in (True, False) * 3]


@afresh(test_ledges, draw=six_boxes)
def fresh_ground(game: Game, sixes: list[list[Box]]) -> None:
    expect_standing(game, [box for six in sixes for box in six])


def a_start(dice: Random) -> Body:
    """Beside the START, and lower, so that the fall is too short for any limit on its speed."""
    return START[0] + dice.randint(-240, 160) / 4, START[1] + dice.randint(100, 200) / 4, 0, 0


@afresh(*VELOCITY, test_ledges, test_moves, draw=a_start, cases=3)
def fresh_moves(game: Game, starts: list[Body]) -> None:
    route = ROUTE[:22]  # a fall, a landing and a few steps
    for start in starts:
        expect_path(game.physics.path(COURSE, start, route), path_from(start, route), None)
