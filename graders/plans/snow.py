"""Side quest: snow. A slip may show some updates after it is made."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from jumpstart.grading.checks import near
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import Plan, Task, calls, one_of, stores, works_out
from plans.quests import Again, chooses, does, gives, keeps, leaves, skips

_LAST_AGE = 89
_START, _HEIGHT, _TILE = 224, 100, 64
_WALKING = "age FRAME_TIME WALK_FRAMES"


def posed(again: Again, time: int, count: int, move: Sequence[Any], found: object) -> list[Plan]:
    """`found` is the last frame that was chosen for this (vx, vy, grounded)."""
    vx, vy, grounded = move
    turns = _LAST_AGE // time
    frames = {"JUMP_FRAME": count + 1, "STAND_FRAME": count, _WALKING: turns % count}
    due = "JUMP_FRAME" if not grounded else _WALKING if vx else "STAND_FRAME"
    via = [vx, vy, abs(vx), _LAST_AGE, turns]
    tasks = [*chooses(frames, due, found), *[skips("JUMP_FRAME")] * grounded]
    return gives("choose_frame", again, frames[due], *tasks, via=via)


def patrolled(
    learner: Learner, speed: float, reach: int, rows: list[str], path: list[float]
) -> list[Plan]:
    """Where the `path` of a snowman that sets off to the right first strays, and a turn before."""
    way, turned = 1, list[Plan]()
    for done, (x, after) in enumerate(zip([_START, *path], path, strict=False), 1):
        plans = _stepping(learner, speed, reach, rows, done, x, way)
        wall, floor = _felt(rows, x + way * reach)
        turns = wall or not floor
        if not any(near(after, x + way * speed * it) for it in ((0, -1) if turns else (1,))):
            return turned + plans
        way, turned = (-way, plans) if turns else (way, [])
    # The experiment ends with that snowman, so it takes a wall to see a step to the left.
    return _stepping(learner, speed, 40, [rows[0], "0000#000", "#" * 8], 2, _START, -1)


def _felt(rows: list[str], nose: float) -> list[bool]:
    """Whether there is a wall, and a floor."""
    return [row[int(nose // _TILE) % len(row)] == "#" for row in rows[1:3]]


def _stepping(
    learner: Learner, speed: float, reach: int, rows: list[str], update: int, x: float, way: int
) -> list[Plan]:
    nose, step = x + way * reach, way * speed
    wall, floor = _felt(rows, nose)
    feelers = one_of((nose, _HEIGHT), (nose, _HEIGHT + _TILE))
    turn = [stores("snowman.direction", -way)]
    walk = [leaves("snowman.direction"), stores("snowman.pos.x", x + step, "SNOWMAN_SPEED")]
    tasks = [
        calls("is_solid", place=feelers).however_often(),
        *(turn if wall or not floor else walk),
    ]
    via = [x, _HEIGHT, _HEIGHT + _TILE, nose, way, way * reach, step, feelers]
    names = {"wall wall_ahead is_wall": wall, "floor floor_ahead is_floor ground_ahead": floor}
    pins = {"SNOWMAN_SPEED": speed, "REACH": reach}
    again = partial(learner.run, "quests.snow.patrolling", pins, rows, 3, update)
    return does("patrol", again, *tasks, via=via, names=names)


def bumped(learner: Learner, meeting: Sequence[Any], outcome: str, bounce: float = 9) -> list[Plan]:
    """The `outcome` that is due is "stomp", "hurt" or "nothing"."""
    vy = meeting[0]
    stomp = [stores("penguin.vel.y", -bounce, "BOUNCE_SPEED"), works_out(True, "flat")]
    no_stomp = [skips("BOUNCE_SPEED snowman.flat True")]
    tasks = [*(stomp if outcome == "stomp" else no_stomp), calls("hurt").when(outcome == "hurt")]
    again = partial(learner.run, "quests.snow.bumping", bounce, [meeting])
    names = {"falling is_falling was_falling": vy > 0}
    return does("bump", again, *tasks, via=[vy, bounce], names=names)


def melted(
    learner: Learner, time: int, flattened_on: list[int | None], updates: int, kept: int
) -> list[Plan]:
    """One update of the first snowman's timer, and then the update that should keep so many."""
    again = partial(learner.run, "quests.snow.melting", time)
    is_flat = flattened_on[0] is not None
    timer = works_out(1, "flat_for") if is_flat else skips("+")
    tasks = keeps(kept, skips_some=is_flat and len(flattened_on) > 1)
    first = does("melt", partial(again, flattened_on[:1], 1), timer)
    last = does("melt", partial(again, flattened_on, updates), *tasks, via=[updates])
    return first + last


def timed(learner: Learner, *scripts: str, safe: int = 100) -> list[Plan]:
    """The last letter of each script, where h is a call of hurt and r is one of recover."""
    plans = []
    for script in scripts:
        before, after = timer(script[:-1], safe), timer(script, safe)
        tasks: list[Task] = [stores("penguin.safe_for", after)]
        if script[-1] == "h":
            hit = [
                stores("penguin.lives", 4, "lives"),
                stores("penguin.safe_for", safe, "SAFE_TIME"),
            ]
            tasks = [leaves("penguin.lives"), leaves("penguin.safe_for")] if before else hit
        again = partial(learner.run, "quests.snow.hurting", {"SAFE_TIME": safe}, script)
        plans += does("hurt" if script[-1] == "h" else "recover", again, *tasks, via=[before])
    return plans


def flashed(learner: Learner, script: str, safe: int, flash: int, seen: list[bool]) -> list[Plan]:
    """The first update on which the penguin is not `seen` as it is in the lesson."""
    for done, visible in enumerate(seen, 1):
        left = timer(script[:done], safe)
        turns = left // flash
        if script[done - 1] == "r" and visible == turns % 2:
            pins = {"SAFE_TIME": safe, "FLASH_TIME": flash}
            again = partial(learner.run, "quests.snow.hurting", pins, script[:done])
            shown = stores("penguin.visible", not visible, "visible FLASH_TIME")
            return does("recover", again, shown, via=[left, turns, turns % 2])
    return []


def timer(script: str, safe: int) -> int:
    left = 0
    for letter in script:
        left = left or safe if letter == "h" else max(left - 1, 0)
    return left
