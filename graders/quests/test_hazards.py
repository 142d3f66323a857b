"""Workshop: hazards."""

import math
from itertools import pairwise

from jumpstart.grading.checks import check, recognise
from jumpstart.grading.figures import Point
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import sketch
from jumpstart.grading.learner import Learner
from jumpstart.rules.tilemap import TILE
from support.watching import Clip, Picture, Shot, Watched, hold, wait
from support.workshops import (
    expect_loads,
    expect_one_frame,
    expect_placed,
    expect_placed_at,
    expect_sound,
    first_step,
    found_at,
    fox,
    parts,
    places,
    reversals,
    spread,
)

SPIKES, BEETLE, FLAG = "spikes.png", "beetle.png", "flag.png"
SPIKY = sketch("""
    ..............
    .P...X......X#
    ##############
""")
PENS = sketch("""
    ....E.....
    ...###....
    ..........
    P.#.E.#...
    ##########
""")
ALLEY = sketch("""
    .P...............
    ###............E#
    #################
""")
FLAGS = sketch("""
    ...................
    #X..P..K..K..X.....
    ###############....
""")
PEN = (3 * TILE, 6 * TILE)
"""The left and right ends of both the ledge and the pen."""

A_SECOND = wait(55)
"""The fox may take this long to come back."""


def spiking(learner: Learner) -> list[Clip]:
    """Stop 56 pixels from the middle of the spikes, step onto them, and then jump over them."""
    game = Watched(learner, SPIKY)
    short, onto = hold("Right", 25) + wait(10), hold("Right", 5) + A_SECOND
    return game.play(wait(3), short, onto, hold("Right Space", 4) + hold("Right", 52) + wait(10))


def flagging(learner: Learner) -> list[Clip]:
    """Pass both flags to the spikes, jump into the pit, press R, and run to the other spikes."""
    return Watched(learner, FLAGS).play(
        wait(3),
        hold("Right", 48) + wait(25),
        hold("Right", 22) + A_SECOND,
        hold("Right Space", 4) + hold("Right", 46) + wait(20) + A_SECOND,
        hold("R", 2) + wait(25),
        hold("Left", 22) + A_SECOND,
    )


def ends_at(clip: Clip, place: Point) -> bool:
    """The keys may carry the fox on for a few steps, and it may flash."""
    shot = next((it for it in clip.shots[:-15:-1] if parts(it, "body")), clip.last)
    return math.dist(fox(shot).pos, place) <= TILE


def beetle_on(shot: Shot, y: float) -> Picture | None:
    return next((it for it in shot.pictures(BEETLE) if abs(it.pos[1] - y) < TILE / 2), None)


def is_up(shot: Shot, place: Point) -> bool:
    """Whether the flag there shows a frame other than the first."""
    flag = found_at(shot, FLAG, place)
    return bool(flag and flag.part and flag.part[0])


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read hazards.py, and the game runs"""
    expect_loads(learner)
    fox(spiking(learner)[0].last)


@check(1, 1, needs=[test_loads])
@first_step
def test_spikes_drawn(learner: Learner) -> None:
    """There are spikes on every X of the map"""
    _, short, *_ = spiking(learner)
    expect_placed([short.shots[-10], short.last], SPIKES, SPIKY, "X")


@check(1, 2, needs=[test_spikes_drawn])
def test_spikes_hurt(learner: Learner) -> None:
    """Spikes send the fox back to the spawn, with the sound "hurt", once"""
    _, short, onto, over = spiking(learner)
    seen = [shot for shot in short if parts(shot, "body")] or [short.last]
    nearest = max(seen, key=lambda shot: fox(shot).pos[0])
    gap = places(SPIKY, "X")[0][0] - fox(nearest).pos[0]
    nearest.expect(
        not ends_at(short, SPIKY.spawn) and short.sounds.count("hurt") != 1,
        "The fox is hurt before it has reached the spikes. A near miss should be a miss.",
        "box-too-big" if gap < 1.25 * TILE else None,
    )
    onto.last.expect(
        ends_at(onto, SPIKY.spawn),
        "A second after it steps on spikes, the fox is not at the spawn.",
    )
    expect_sound(short, "hurt", 0, "Before the fox has touched the spikes")
    expect_sound(onto, "hurt", 1, "When the fox steps on spikes")
    over.last.expect(
        "hurt" not in over.sounds, "The fox is hurt as it jumps high over spikes.", "height-ignored"
    )


@check(2, 2, needs=[test_loads])
def test_patrol(learner: Learner) -> None:
    """A beetle walks to and fro from every E, and turns at walls and edges"""
    [clip] = Watched(learner, PENS).play(wait(330))
    first = clip.shots[0]
    first.expect(
        first.pictures(BEETLE), f"The check's map has the letter E, but no {BEETLE} shows."
    )
    expect_one_frame(first, BEETLE, 2)
    on_ledge, in_pen = places(PENS, "E")
    for (_, y), end, mistake in (
        (in_pen, "wall", "no-wall-test"),
        (on_ledge, "edge", "no-edge-test"),
    ):
        path = []
        for shot in clip:
            beetle = beetle_on(shot, y)
            if not beetle:
                shot.fail("One E of the check's map has no beetle on its row.")
            inside = PEN[0] - 8 <= beetle.pos[0] <= PEN[1] + 8
            shot.expect(inside, f"A beetle walks on past the {end}.", mistake)
            path.append(beetle.pos[0])
        clip.last.expect(spread(path) > 0, "The beetles do not move.")
        mistakes = {"jitters": spread(path) <= 8 and reversals(path, by=0.9) > 20}
        clip.last.expect(
            reversals(path, by=TILE / 2) >= 2,
            f"In over 6 seconds, a beetle does not walk from one {end} to the other and back.",
            recognise(mistakes),
        )


@check(2, 1, needs=[test_patrol])
def test_facing(learner: Learner) -> None:
    """A beetle faces the way that it walks"""
    [clip] = Watched(learner, PENS).play(wait(330))
    _, y = places(PENS, "E")[1]
    track = [(shot, it) for shot in clip if (it := beetle_on(shot, y))]
    steps = [
        (shot, after.mirrored == (after.pos[0] < before.pos[0]))
        for (_, before), (shot, after) in pairwise(track)
        if abs(after.pos[0] - before.pos[0]) > 0.5
    ]
    backwards = [shot for shot, is_forwards in steps if not is_forwards]
    if len(backwards) > len(steps) / 5:
        always = len(backwards) > 0.8 * len(steps)
        backwards[len(backwards) // 2].fail(
            "A beetle walks backwards.", "wrong-way-round" if always else None
        )


@check(3, 1, needs=[test_spikes_hurt, test_patrol])
def test_beetle_hurts(learner: Learner) -> None:
    """A beetle hurts the fox, as spikes do"""
    [run] = Watched(learner, ALLEY).play(hold("Right", 110) + A_SECOND)
    hurt = next((n for n, shot in enumerate(run) if "hurt" in shot.sounds), None)
    if not hurt:
        run.last.fail('The fox runs into a beetle, but the sound "hurt" does not play.')
    before = run.shots[hurt - 1]
    gap = min(math.dist(it.pos, fox(before).pos) for it in before.pictures(BEETLE) or [fox(before)])
    at_home = math.dist(fox(before).pos, places(ALLEY, "E")[0]) <= 1.25 * TILE
    before.expect(
        gap <= 1.5 * TILE,
        f"The fox is hurt when the beetle is {gap:.0f} pixels away.",
        "start-place-hurts" if at_home else None,
    )
    after = (fox(shot).pos for shot in run.shots[hurt:] if parts(shot, "body"))
    is_back = any(math.dist(pos, ALLEY.spawn) <= TILE for pos in after)
    run.last.expect(is_back, "The fox runs into a beetle, but is not sent back to the spawn.")


@check(4, 2, needs=[test_spikes_hurt])
def test_checkpoints(learner: Learner) -> None:
    """A flag goes up when the fox reaches it, and a hurt fox comes back to the latest"""
    start, passed, spiked, *_ = flagging(learner)
    first, second = places(FLAGS, "K")
    expect_placed([start.last, passed.last], FLAG, FLAGS, "K")
    expect_one_frame(start.last, FLAG, 2)
    start.last.expect(not is_up(start.last, second), "A flag is up before the fox has reached it.")
    for shot in passed:
        if parts(shot, "body") and fox(shot).pos[0] < second[0] - 2 * TILE:
            shot.expect(
                not is_up(shot, second),
                "The second flag goes up before the fox has reached it.",
                "all-flags-up" if is_up(shot, first) else None,
            )
    passed.last.expect(is_up(passed.last, second), "The fox is at a flag, but it has not gone up.")
    if not ends_at(spiked, second):
        where = {"the first flag": first, "the spawn": FLAGS.spawn}
        found = next((name for name, place in where.items() if ends_at(spiked, place)), None)
        spiked.last.fail(
            f"Hurt after two flags, the fox comes back to {found}, and not to the second flag."
            if found
            else "Hurt after two flags, the fox does not come back to the second.",
            {"the first flag": "first-flag-kept", "the spawn": "checkpoint-unused"}.get(
                found or ""
            ),
        )


@check(5, 1, needs=[test_checkpoints])
def test_falls_and_restart(learner: Learner) -> None:
    """A fall leads to the checkpoint too, but R starts from the beginning"""
    _, _, _, fallen, restarted, spiked = flagging(learner)
    second = places(FLAGS, "K")[1]
    fallen.last.expect(
        ends_at(fallen, second),
        "After a fall off the map, the fox does not come back to its checkpoint.",
        "fall-restarts" if ends_at(fallen, FLAGS.spawn) else None,
    )
    for clip, story in (restarted, "After R"), (spiked, "Hurt after R"):
        clip.last.expect(
            ends_at(clip, FLAGS.spawn),
            f"{story}, the fox does not come back to the spawn.",
            "checkpoint-kept" if ends_at(clip, second) else None,
        )
    restarted.last.expect(not is_up(restarted.last, second), "After R, a flag is still up.")


@afresh(test_spikes_drawn, draw=lambda dice: dice.choice([4, 6, 7, 8]), cases=3)
def fresh_spikes_drawn(learner: Learner, columns: list[int]) -> None:
    for column in columns:
        expect_placed_at(learner, SPIKES, "X", 1, column)
