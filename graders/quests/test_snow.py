"""Side quest: snow."""

from contextlib import AbstractContextManager
from functools import partial
from itertools import groupby, pairwise
from random import Random
from typing import Any

from jumpstart.grading.checks import as_number, as_pair, check, expect, fail, near, wrong_kind
from jumpstart.grading.fresh import afresh
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import planned
from jumpstart.grading.shapes import anything, each_of, either, series
from jumpstart.grading.values import show
from plans.snow import bumped, flashed, melted, patrolled, posed, timed
from support.quests import expect_plays

MODULE = "quests.snow.snow"
FUNCTIONS = ["choose_frame", "patrol", "bump", "melt", "hurt", "recover"]
CONSTANTS = ["WALK_FRAMES", "STAND_FRAME", "JUMP_FRAME", "FRAME_TIME", "SNOWMAN_SPEED", "REACH"]
CONSTANTS += ["BOUNCE_SPEED", "MELT_TIME", "SAFE_TIME", "FLASH_TIME"]

# In both, a snowman in row 1 has room from x = 128 to x = 384.
WALLS = ["00000000", "0#0000#0", "########"]
DROPS = ["00000000", "00000000", "00####00", "00000000", "########"]
FLAT = ["00000000", "00000000", "########"]
LEFT_END, RIGHT_END = 128, 384
FAR_AWAY = (300, 0, False)


def run_lengths(values: list[Any]) -> set[int]:
    """How long each value lasts. The first and the last may be cut short, and are left out."""
    return set([len(list(run)) for _, run in groupby(values)][1:-1])


def frames(learner: Learner, time: int, count: int, *moves: Any) -> list[list[int]]:
    pins = {"FRAME_TIME": time, "WALK_FRAMES": count, "STAND_FRAME": count, "JUMP_FRAME": count + 1}
    shape = each_of(moves, [object] * 90)
    seen: list[list[int]] = learner.run("quests.snow.frames", pins, moves, shape=shape)
    for move, chosen in zip(moves, seen, strict=True):
        with posing(learner, time, count, move, chosen):
            for frame in chosen:
                is_whole = isinstance(as_number(frame, "choose_frame(...)"), int)
                words = f"A frame is a whole number, but choose_frame returns {frame}."
                expect(is_whole, words, "frame-not-whole")
    return seen


def posing(
    learner: Learner, time: int, count: int, move: Any, chosen: list[int]
) -> AbstractContextManager[None]:
    return planned(
        posed, partial(frames, learner, time, count, move), time, count, move, chosen[-1]
    )


def patrols(
    learner: Learner, speed: float, reach: int, rows: list[str], updates: int
) -> list[list[float]]:
    pins = {"SNOWMAN_SPEED": speed, "REACH": reach}
    paths = learner.run(
        "quests.snow.patrolling", pins, rows, 3, updates, shape=[[object] * updates] * 2
    )
    return [[as_number(x, "The snowman's pos.x") for x in path] for path in paths]


def expect_turns(learner: Learner, rows: list[str], place: str) -> None:
    for speed, reach in (2, 24), (3.5, 44):
        paths = patrols(learner, speed, reach, rows, 400)
        with planned(patrolled, learner, speed, reach, rows, paths[1]):
            for path in paths:
                gaps = min(path) - LEFT_END, RIGHT_END - max(path)
                seen = f"A snowman walks straight on at a {place}."
                expect(min(gaps) > -64, seen, f"no-turn-at-{place}")
                lap = path[-round(2 * (RIGHT_END - LEFT_END) / speed) :]
                seen = f"A snowman gets to a {place}, and does not walk back."
                expect(max(lap) - min(lap) > 100, seen, "stuck")
                for gap in gaps:
                    where = f"{abs(gap):.0f} pixels {'before' if gap >= 0 else 'past'} a {place}"
                    seen = f"With REACH at {reach}, a snowman turns {where}."
                    expect(near(gap, reach, 2 * speed + 1), seen, "wrong-reach")


def bumps(learner: Learner, *meetings: Any, bounce: float = 9) -> list[dict[str, Any]]:
    shape = each_of(meetings, {"vel": object, "hurt": bool, "flat": int})
    seen = learner.run("quests.snow.bumping", bounce, meetings, shape=shape)
    return [each | {"vel": as_pair(each["vel"], "The penguin's vel", "Vector2d")} for each in seen]


def hurts(learner: Learner, script: str, safe: int = 100, flash: int = 10) -> list[list[Any]]:
    pins = {"SAFE_TIME": safe, "FLASH_TIME": flash}
    seen = learner.run("quests.snow.hurting", pins, script, shape=each_of(script, [object, bool]))
    return [[as_number(lives, "The penguin's lives"), visible] for lives, visible in seen]


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read snow.py"""
    learner.run("common.names", MODULE, FUNCTIONS + CONSTANTS)


@check(1, 2, needs=[test_loads], at="choose_frame")
def test_walk_cycle(learner: Learner) -> None:
    """A walking penguin goes round its walk cycle"""
    for time, count in (6, 4), (4, 3):
        moves = {"right": (4.8, 0, True), "left": (-4.8, 0, True)}
        for way, walk in zip(moves, frames(learner, time, count, *moves.values()), strict=True):
            with posing(learner, time, count, moves[way], walk):
                shown = [frame for frame, _ in groupby(walk)]
                seen = f"Walking {way}, the penguin only ever shows frame {shown[0]}."
                expect(len(shown) > 1, seen, "no-walk" if way == "right" else "no-walk-left")
                in_turn = all(after == (before + 1) % count for before, after in pairwise(shown))
                seen = f"With WALK_FRAMES at {count}, the frames begin {show(shown[:6])}."
                expect(in_turn and 0 <= shown[0] < count, seen, "no-cycle")
                lengths = run_lengths(walk) or {len(walk)}
                seen = f"With FRAME_TIME at {time}, each frame should last for {time} updates."
                expect(
                    lengths == {time}, f"{seen} They last {show(sorted(lengths))}.", "wrong-pace"
                )


@check(1, 2, needs=[test_loads], after=[test_walk_cycle], at="choose_frame")
def test_poses(learner: Learner) -> None:
    """Jumping and standing each have a frame of their own"""
    jumps = (4.8, -9, False), (0, -3, False), (-4.8, 0, False), (0, 7, False)
    standing, *flights = frames(learner, 6, 4, (0, 0, True), *jumps)
    for (vx, vy, _), flight in zip(jumps, flights, strict=True):
        seen = f"In the air, with a velocity of {(vx, vy)}, the frame is not always JUMP_FRAME."
        with posing(learner, 6, 4, (vx, vy, False), flight):
            expect(set(flight) == {5}, seen, "no-jump-frame")
    seen = "Standing still, the frame is not always STAND_FRAME."
    with posing(learner, 6, 4, (0, 0, True), standing):
        expect(set(standing) == {4}, seen, "no-stand-frame")


@check(2, 1, needs=[test_loads], at="patrol")
def test_snowmen_walk(learner: Learner) -> None:
    """A snowman walks the way that it faces"""
    for speed in 2, 0.75:
        paths = patrols(learner, speed, 24, FLAT, 5)
        for direction, path in zip((-1, 1), paths, strict=True):
            moved, wanted = path[-1] - 224, 5 * speed * direction
            seen = f"With SNOWMAN_SPEED at {speed} and a direction of {direction}, 5 updates on"
            seen += f" flat ground should change x by {wanted:g}. It changes by {moved:g}."
            mistake = "standing-still" if abs(moved) <= speed else "wrong-step"
            with planned(patrolled, learner, speed, 24, FLAT, paths[1]):
                expect(near(moved, wanted), seen, mistake)


@check(2, 2, needs=[test_snowmen_walk], at="patrol")
def test_walls(learner: Learner) -> None:
    """A snowman turns round at a wall"""
    expect_turns(learner, WALLS, "wall")


@check(2, 2, needs=[test_snowmen_walk], after=[test_walls], at="patrol")
def test_drops(learner: Learner) -> None:
    """A snowman turns round at a drop"""
    expect_turns(learner, DROPS, "drop")


@check(3, 2, needs=[test_loads], at="bump")
def test_stomp(learner: Learner) -> None:
    """Landing on a snowman flattens it, and the penguin bounces"""
    for bounce, vy, below in (9, 8, (10, 50, False)), (6.5, 14, (-25, 44, False)):
        meetings = (vy, [below]), (vy, [FAR_AWAY, below, FAR_AWAY])
        alone, in_crowd = bumps(learner, *meetings, bounce=bounce)
        with planned(bumped, learner, meetings[0], "stomp", bounce):
            expect(
                alone["flat"], "The penguin lands on a snowman, which is not flattened.", "no-stomp"
            )
            seen = f"With BOUNCE_SPEED at {bounce}, a stomp should turn the velocity {(3, vy)} into"
            seen += f" {(3, -bounce)}. It is {show(alone['vel'])}."
            expect(near(alone["vel"], (3, -bounce)), seen, "wrong-bounce")
            expect(not alone["hurt"], "Landing on a snowman hurts the penguin.", "stomp-hurts")
        with planned(bumped, learner, meetings[1], "stomp", bounce):
            expect(in_crowd["flat"], "Only the first snowman in the list is noticed.", "first-only")
            expect(in_crowd == alone, "Snowmen that are far away join in a stomp.", "not-touching")


@check(3, 2, needs=[test_stomp], at="bump")
def test_other_touches(learner: Learner) -> None:
    """Any other touch calls hurt, unless the snowman is flat"""
    touches = {
        "walks into a snowman": (0, [FAR_AWAY, (30, 0, False)]),
        "hits a snowman on the way up": (-6, [(-30, 40, False)]),
        "falls past a snowman that is higher up": (6, [(30, -30, False)]),
    }
    for how, seen in zip(touches, bumps(learner, *touches.values()), strict=True):
        with planned(bumped, learner, touches[how], "hurt"):
            expect(not seen["flat"], f"The penguin {how}, and flattens it.", "stomp-too-easy")
            expect(seen["hurt"], f"The penguin {how}, and hurt is not called.", "never-hurt")
            bounced = near(seen["vel"][1], -9)
            expect(not bounced, f"The penguin {how}, and bounces as if it had landed on it.")
    far, flat_beside = (0, [FAR_AWAY, (0, 120, False)]), (0, [(30, 0, True)])
    flat_below, two = (8, [(0, 50, True)]), (8, [(-20, 50, False), (20, 50, False)])
    apart, beside, above, pair = bumps(learner, far, flat_beside, flat_below, two)
    with planned(bumped, learner, far, "nothing"):
        expect(not apart["hurt"], "A snowman hurts the penguin from far away.", "not-touching")
    harmless = not beside["hurt"] and not above["hurt"] and near(above["vel"], (3, 8))
    with planned(bumped, learner, flat_beside if beside["hurt"] else flat_below, "nothing"):
        expect(harmless, "A flat snowman still hurts or bounces the penguin.", "flat-counts")
    with planned(bumped, learner, two, "stomp"):
        expect(
            not pair["hurt"], "Landing on two snowmen at once hurts the penguin.", "second-hurts"
        )


@check(3, 2, needs=[test_loads], at="melt")
def test_melting(learner: Learner) -> None:
    """Flat snowmen melt away, and the others stay"""
    flattened_on = [None, 0, 0, 0, None, 17]
    update = either(
        {"left": lambda it: isinstance(it, list) and len(it) <= 20}, anything("returned")
    )
    shape = series(70, update, sound=lambda it: "returned" not in it)
    for time in 40, 12:
        updates = learner.run("quests.snow.melting", time, flattened_on, 70, shape=shape)
        if "returned" in updates[-1]:
            wrong_kind("melt(...)", "a list of snowmen", updates[-1]["returned"])
        lists = [each["left"] for each in updates]
        stays = [sum(each.count(number) for each in lists) for number in range(len(flattened_on))]
        once = all(each.count(number) == 1 for each in lists for number in each)
        with planned(melted, learner, time, [0], 1, kept=1):
            expect(once, "A snowman is in the list twice.")
        with planned(melted, learner, time, [None, None], min(stays[0], stays[4]) + 1, kept=2):
            expect(stays[0] == stays[4] == 70, "A snowman that is not flat vanishes.", "all-melt")
        with planned(melted, learner, time, [0], time + 3, kept=0):
            expect(min(stays) < 70, "A flat snowman never melts away.", "never-melts")
        seen = "Three snowmen are flattened together, but they do not vanish together."
        with planned(melted, learner, time, [0, 0, 0], min(stays[1:4]) + 1, kept=0):
            expect(stays[1] == stays[2] == stays[3], seen)
        for lasted in stays[1] + 1, stays[5] + 1 - 17:
            seen = f"With MELT_TIME at {time}, a flat snowman vanishes on update {lasted}."
            with planned(
                melted, learner, time, [0], min(lasted, time + 3), kept=int(lasted < time)
            ):
                expect(near(lasted, time, 2), seen, "melt-time")


@check(4, 1, needs=[test_loads], at="hurt")
def test_costs_a_life(learner: Learner) -> None:
    """Being hurt costs one life"""
    (first, _), (second, _) = hurts(learner, "hh")
    with planned(timed, learner, "h", "hh"):
        expect(first == 4, f"A penguin with 5 lives is hurt, and has {first}.", "no-life-lost")
        expect(second == 4, "A second touch, straight away, costs another life.", "never-safe")


@check(4, 2, needs=[test_costs_a_life], at="recover")
def test_safe_time(learner: Learner) -> None:
    """The penguin is safe for SAFE_TIME updates"""
    for time in 100, 35:
        lives = [each for each, _ in hurts(learner, "r" * 30 + "b" * (time + 110), time)]
        seen = "After 30 quiet updates, a snowman cannot hurt the penguin."
        with planned(timed, learner, "r", safe=time):
            expect(lives[29:31] == [5, 4], seen, "below-zero")
        with planned(timed, learner, "h", "hr", "hrh", "h" + "r" * time, safe=time):
            if lives[-1] == 4:
                rested = hurts(learner, "h" + "r" * (time + 110) + "h", time)[-1][0] < 4
                seen = "A penguin that keeps touching a snowman stays safe for ever."
                fail(
                    seen,
                    "timer-restarts" if rested else "safe-for-ever",
                    at="hurt" if rested else "",
                )
            seen = f"With SAFE_TIME at {time}, the next life goes on update {lives.count(4)}."
            expect(near(lives.count(4), time, 1), seen, "safe-time")


@check(4, 2, needs=[test_costs_a_life], after=[test_safe_time], at="recover")
def test_flashing(learner: Learner) -> None:
    """The penguin flashes, but only while it is safe"""
    for time, flash in (100, 10), (63, 7):
        script = "r" * 25 + "h" + "r" * (time + 25)
        visible = [each for _, each in hurts(learner, script, time, flash)]
        seen = "The penguin is hidden when it is not safe."
        with planned(flashed, learner, script, time, flash, visible):
            expect(all(visible[:25] + visible[-23:]), seen, "stays-hidden")
        lengths = run_lengths(visible[27 : 24 + time])
        with planned(flashed, learner, script, time, flash, visible):
            expect(lengths, "The penguin does not flash after it is hurt.", "no-flash")
            seen = (
                f"With FLASH_TIME at {flash}, it should be shown for {flash} updates, then hidden"
            )
            seen += f" for {flash}. It changes after {show(sorted(lengths))}."
            expect(lengths == {flash}, seen, "flash-time")


@check(4, needs=[test_walk_cycle, test_flashing], at="main")
def test_plays(learner: Learner) -> None:
    """The game runs"""
    expect_plays(learner, MODULE)


@afresh(test_walk_cycle, draw=lambda dice: (round(dice.uniform(4.9, 6), 2), 0, True))
def fresh_walk_cycle(learner: Learner, moves: list[Any]) -> None:
    for (vx, *_), walk in zip(moves, frames(learner, 6, 4, *moves), strict=True):
        seen = f"Walking at {vx}, the frames begin {show(walk)}."
        expect(set(walk) == {0, 1, 2, 3}, seen)


@afresh(test_snowmen_walk, draw=lambda dice: dice.randint(76, 199) / 100, cases=3)
def fresh_snowmen_walk(learner: Learner, speeds: list[float]) -> None:
    for speed in speeds:
        moved = patrols(learner, speed, 24, FLAT, 5)[1][-1] - 224
        seen = f"With SNOWMAN_SPEED at {speed}, 5 updates change x by {moved:g}."
        expect(near(moved, 5 * speed), seen)


def a_stomp(dice: Random) -> Any:
    """It lies between the two that the check makes."""
    return dice.randint(9, 13), [(dice.randint(-24, 9), dice.randint(45, 49), False)]


@afresh(test_stomp, draw=a_stomp)
def fresh_stomp(learner: Learner, meetings: list[Any]) -> None:
    for (vy, _), seen in zip(meetings, bumps(learner, *meetings), strict=True):
        expect(seen["flat"], f"The penguin lands at a speed of {vy}, and flattens nobody.")
