"""Side quest: saws."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

from jumpstart.grading.checks import near
from jumpstart.grading.figures import Point
from jumpstart.grading.plans import Like, Plan, a, calls, one_of, returns, works_out
from plans.quests import Again, does, gives


def steering(again: Again, constants: dict[str, Any], case: Sequence[Any]) -> list[Plan]:
    vx, way, sprinting, below = case
    boost, drag = constants["SPRINT_BOOST"] if sprinting else 1, constants["DRAG"][below]
    push, top = constants["RUN_PUSH"], constants["RUN_SPEED"]
    pushed, kept = way * push * boost, 1 - drag
    free = [vx * kept + pushed, (vx + pushed) * kept]
    held = [max(-top * boost, min(speed, top * boost)) for speed in free]
    via = [boost, drag, kept, vx * drag, vx * kept, vx + pushed, pushed, *free]
    via += [each * times for each in (push, way * push, top, -top) for times in (1, boost)]
    speed = works_out(one_of(*free), "RUN_PUSH DRAG push drag vx").if_written()
    return gives("steer", again, one_of(*held), speed, via=via)


def falling(again: Again, constants: dict[str, Any], vy: float, is_heavy: bool) -> list[Plan]:
    """The answer is not planned, because the starter's last line has to stay."""
    light, heavy = constants["GRAVITY"], constants["HEAVY_GRAVITY"]
    tasks = [works_out(one_of(heavy, vy + heavy), "HEAVY_GRAVITY").when(is_heavy)]
    tasks += [] if is_heavy else [works_out(one_of(light, vy + light), "GRAVITY").if_written()]
    return does("fall", again, *tasks, via=[light, heavy])


def jumping(
    again: Again, constants: dict[str, Any], case: Sequence[Any], wanted: Point, found: Point
) -> list[Plan]:
    """The two leaps have the same words. As in the lesson, the first is taken for the left one."""
    _, below, left, right = case
    out, up = constants["WALL_JUMP_OUT"], constants["WALL_JUMP_UP"]
    if below != "AIR":
        return does("jump", again)
    leap = works_out(wanted, "WALL_JUMP_OUT WALL_JUMP_UP")
    off_ice = near(found, (out if left == "ICE" else -out, -up)) and "ICE" in (left, right)
    if off_ice or "ROCK" not in (left, right):
        tasks = [leap.when(False)]
    else:
        tasks = [leap] if left == "ROCK" else []
    return gives("jump", again, wanted, *tasks, via=[1, -1, out, up])


def reading(again: Again, blocks: Sequence[Sequence[float]]) -> list[Plan]:
    """The list of numbers is only judged where it is used, so that any way to fill it will do."""
    members = ["x", "y", "diameter", "speed_x", "speed_y"]
    wanted = (dict(zip(members, (*it[1:4], *it[5:]), strict=True)) for it in blocks)
    tasks = [
        *(works_out(block[1], "float append").if_written() for block in blocks[:1]),
        *(calls("Saw", **each) for each in wanted),
        *[calls("saws.append", saw=a("Saw")).if_written()] * len(blocks),
    ]
    parts = Like("a list or text", lambda value: value.family in ("sequence", "text"))
    return does("read_saws", again, *tasks, via=[parts, *chain(*blocks)])


def touching(again: Again, centre: Point, radius: float, pos: Point, size: Point) -> list[Plan]:
    via: list[object] = [radius, radius**2]
    nearest, gaps = [], []
    for point, middle, side in zip(centre, pos, size, strict=True):
        low, high = middle - side / 2, middle + side / 2
        nearest.append(max(low, min(point, high)))
        gaps.append(gap := point - nearest[-1])
        via += [side, side / 2, low, high, nearest[-1], gap, -gap, gap**2]
    distance = math.hypot(*gaps)
    via += [nearest, gaps, [-gap for gap in gaps], distance, distance**2]
    names: dict[str, object] = {"width": size[0], "height": size[1]}
    for axis, place, gap in zip("xy", nearest, gaps, strict=True):
        names |= {f"nearest_{axis} closest_{axis}": place, f"gap_{axis}": one_of(gap, -gap)}
    return does("touches", again, returns(distance < radius), via=via, names=names)
