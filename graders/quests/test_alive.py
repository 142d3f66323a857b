"""Workshop: a fox that is alive."""

import math
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from jumpstart.grading.checks import check, near
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import sketch
from jumpstart.grading.learner import Learner
from support.watching import Clip, Shot, Watched, hold, wait
from support.workshops import (
    expect_loads,
    expect_one_frame,
    expect_sound,
    first_step,
    fox,
    parts,
    reversals,
    spread,
)

DUST = "dust.png"
FLAT = sketch("""
    ..........
    ..P.......
    ##########
""")
LEDGE = sketch("""
    ..........
    .P........
    ####......
    ##########
""")


def idling(learner: Learner) -> Clip:
    return Watched(learner, FLAT).play(wait(220))[0]


def pacing(learner: Learner) -> list[Clip]:
    """Stand, run right, stand, run left, stand, and turn right again."""
    game = Watched(learner, FLAT)
    return game.play(
        wait(30), hold("Right", 45), wait(25), hold("Left", 20), wait(25), hold("Right", 20)
    )


def hopping(learner: Learner) -> list[Clip]:
    """Stand, jump, come down, step aside, stand, and run off the ledge."""
    jump, aside, drop = hold("Space", 4) + wait(46), hold("Right", 10), hold("Right", 38)
    return Watched(learner, LEDGE).play(wait(30), jump, wait(12), aside, wait(45), drop)


def eyes(clip: Clip) -> list[tuple[float, bool]]:
    """From the left, when they were last drawn: how far across the body, and whether mirrored."""
    shot = next((it for it in reversed(clip.shots) if parts(it, "left eye")), clip.last)
    return sorted((it.pos[0] - fox(shot).pos[0], it.mirrored) for it in parts(shot, "left eye"))


def eye_height(shot: Shot) -> float:
    """Eyes that are left out are shut, as long as there is a fox."""
    fox(shot)
    return max((it.size[1] for it in parts(shot, "left eye")), default=0)


def foot_moves(moments: Sequence[Shot]) -> list[list[float]]:
    """Over time, each foot's place across the body, its height, and its tilt."""
    poses = []
    for shot in moments:
        feet, body = parts(shot, "front foot"), fox(shot)
        shot.expect(feet, "The fox's feet are not drawn.")
        poses.append([n for it in feet for n in (it.pos[0] - body.pos[0], it.pos[1], it.angle / 2)])
    return [list(series) for series in zip(*poses, strict=False)]


def flatness(shot: Shot) -> float:
    width, height = fox(shot).size
    return width / height


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read alive.py, and the game runs"""
    expect_loads(learner)
    fox(pacing(learner)[0].last)


@check(1, 2, needs=[test_loads])
@first_step
def test_facing(learner: Learner) -> None:
    """The fox faces the way that it last moved"""
    _, right, rested, left, stopped, back = pacing(learner)
    faces_left = [fox(clip.last).mirrored for clip in (right, rested, left, stopped, back)]
    right.last.expect(
        not faces_left[0],
        "The fox runs right, but its body is mirrored.",
        None if faces_left[2] else "wrong-way-round",
    )
    left.last.expect(faces_left[2], "The fox runs left, but its body is not mirrored.")
    for clip, is_wrong in (rested, faces_left[1]), (stopped, not faces_left[3]):
        clip.last.expect(not is_wrong, "The fox turns round when it stops.", "facing-forgotten")
    back.last.expect(not faces_left[4], "The fox runs right again, but still faces left.")


@check(1, 1, needs=[test_facing])
def test_face(learner: Learner) -> None:
    """Its eyes turn with it"""
    _, _, rested, _, stopped, _ = pacing(learner)
    usual, turned = eyes(rested), eyes(stopped)
    wanted = sorted((-across, not mirrored) for across, mirrored in usual)
    seen = "When the fox faces left, its eyes are not a mirror image of how they were."
    across, before, goal = ([x for x, _ in each] for each in (turned, usual, wanted))
    stopped.last.expect(
        near(across, goal, 4), seen, "places-kept" if near(across, before, 2) else None
    )
    stopped.last.expect(
        [mirrored for _, mirrored in turned] == [mirrored for _, mirrored in wanted],
        seen,
        "flip-not-swapped",
    )


@check(2, 2, needs=[test_loads])
def test_walk(learner: Learner) -> None:
    """The feet step while it runs, and rest while it stands"""
    _, right, rested, *_ = pacing(learner)
    moves = max(foot_moves(right.shots[5:]), key=spread)
    right.last.expect(
        round(spread(moves)) >= 4,
        f"In 40 updates of running, the widest swing of a foot is {spread(moves):.0f} pixels "
        "from end to end. It should be 4 or more.",
    )
    turns = reversals(moves)
    right.last.expect(turns, "The feet move away, and never come back.", "never-swings-back")
    right.last.expect(
        turns <= 20, f"In 40 updates a foot turns back {turns} times: a blur.", "steps-too-fast"
    )
    still = max(map(spread, foot_moves(rested.shots[-10:]))) < 3
    rested.last.expect(still, "The feet go on stepping when the fox has stopped.", "always-walks")


@check(3, 1, needs=[test_loads])
def test_blink(learner: Learner) -> None:
    """The fox blinks"""
    idle = idling(learner)
    heights = list(map(eye_height, idle))
    shut = [height <= 0.55 * max(heights) for height in heights]
    idle.last.expect(any(shut), "In over 4 seconds of standing, the eyes never shut.")
    longest = max(len(list(run)) for is_shut, run in groupby(shut) if is_shut)
    moment = idle.shots[shut.index(True)]
    moment.expect(
        longest <= 25,
        f"The eyes stay shut for {longest} updates. A blink should take 25 at most.",
        "never-opens" if all(shut[shut.index(True) :]) else None,
    )
    moment.expect(sum(shut) < len(shut) / 3, "The eyes are shut for much of the time.")


@check(4, 2, needs=[test_loads])
def test_squash(learner: Learner) -> None:
    """It squashes as it lands, and springs back"""
    standing, _, landing, _, settled, _ = hopping(learner)
    usual = median(map(flatness, standing.shots[-10:]))
    flattest = max(landing.shots[3:], key=flatness)
    flattest.expect(
        flatness(flattest) >= 1.1 * usual,
        "As the fox lands, its body is {:.0f} by {:.0f} pixels. That is hardly any flatter than "
        "when it stands.".format(*fox(flattest).size),
        "always-landing" if usual >= 1.1 else None,
    )
    later = median(map(flatness, settled.shots[-10:])) / usual
    settled.last.expect(
        0.92 < later < 1.08,
        "A second after landing, the fox is not back in its usual shape.",
        "never-recovers" if later > 1 else "recovers-too-far",
    )


@check(5, 1, needs=[test_loads])
def test_dust(learner: Learner) -> None:
    """A landing leaves a puff of dust"""
    standing, _, landing, aside, settled, drop = hopping(learner)
    shots = [shot for shot in landing.shots[3:] if shot.pictures(DUST)]
    landing.last.expect(shots, f"As the fox lands, {DUST} is not drawn.")
    expect_one_frame(shots[0], DUST, 5)
    x, y = fox(landing.last).pos
    gap = min(math.dist(it.pos, (x, y + 24)) for it in shots[0].pictures(DUST))
    is_unmoved = any(math.dist(it.on_screen, (x, y + 24)) < 64 for it in shots[0].pictures(DUST))
    shots[0].expect(
        gap <= 64,
        f"The dust is drawn {gap:.0f} pixels from the fox's feet.",
        "camera-left-out" if is_unmoved else None,
    )
    at_a_run = [shot for shot in drop if shot.pictures(DUST)][:6]
    for moments in [landing.last, aside.shots[4]], at_a_run:
        drifts = [[it.pos[0] - fox(at).pos[0] for it in at.pictures(DUST)] for at in moments]
        if len(drifts) > 1 and drifts[0] and all(near(it, drifts[0], 3) for it in drifts):
            moments[-1].fail("The dust goes along with the fox.", "dust-follows")
    lowest = max(it.pos[1] for shot in shots for it in shot.pictures(DUST))
    shots[0].expect(
        lowest >= fox(standing.last).pos[1] + 10,
        "The dust is drawn at the fox's body, and not at its feet.",
        "dust-too-high",
    )
    lingers = settled.last.pictures(DUST)
    settled.last.expect(not lingers, "Over a second after the landing, the dust is still there.")


@check(5, 1, needs=[test_loads])
def test_sounds(learner: Learner) -> None:
    """A jump makes the sound "jump", and a landing "land", once each"""
    standing, jump, landing, _, settled, drop = hopping(learner)
    expect_sound(jump, "jump", 1, "In one jump")
    expect_sound(landing, "land", 1, "In one landing")
    expect_sound(jump, "land", 0, "While the fox is in the air")
    expect_sound(settled, "land", 0, "While the fox stands still")
    expect_sound(standing, "jump", 0, "While the fox stands still")
    drop.last.expect(
        "jump" not in drop.sounds,
        'The sound "jump" plays when the fox only walks off a ledge.',
        "fall-is-no-jump",
    )


@afresh(test_facing, draw=lambda dice: dice.randint(26, 40), cases=3)
def fresh_facing(learner: Learner, pauses: list[int]) -> None:
    """It turns left while the check's own keys would still have it running right."""
    for pause in pauses:
        _, left = Watched(learner, FLAT).play(wait(pause), hold("Left", 20))
        seen = f"After {pause} updates the fox runs left, but its body is not mirrored."
        left.last.expect(fox(left.last).mirrored, seen)
