"""Workshop: coins."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from jumpstart.display.text import counted
from jumpstart.grading.checks import check, recognise
from jumpstart.grading.game import sketch
from jumpstart.grading.learner import Learner
from support.watching import Clip, Shot, Watched, hold, wait
from support.workshops import (
    expect_loads,
    expect_one_frame,
    expect_placed,
    expect_sound,
    first_step,
    found_at,
    places,
)

COIN = "coin.png"
LANE = sketch("""
    ............
    ......C.....
    ............
    .P..C..CC..#
    ############
""")
FIRST, HIGH, SECOND, THIRD = places(LANE, "C")


class Stroll(NamedTuple):
    standing: Clip
    short: Clip
    """The fox stops 88 pixels from the first coin's centre."""
    touching: Clip
    """It stops 40 pixels from it: the boxes overlap, but neither holds the other's centre."""
    onwards: Clip
    """It runs under the high coin and through two more, to the wall."""
    restarted: Clip
    again: Clip


def stroll(learner: Learner) -> Stroll:
    clips = Watched(learner, LANE).play(
        wait(40),
        hold("Right", 13) + wait(10),
        hold("Right", 6) + wait(30),
        hold("Right", 50) + wait(30),
        hold("R", 2) + wait(40),
        hold("Right", 19) + wait(30),
    )
    return Stroll(*clips)


def left_in(shot: Shot) -> list[bool]:
    """Whether each coin is there: the first, the high one, the second and the third."""
    return [bool(found_at(shot, COIN, place)) for place in (FIRST, HIGH, SECOND, THIRD)]


def scores(*shots: Shot) -> list[set[int]]:
    """The numbers on each screen, apart from those that are on all of them."""
    numbers = [Counter(shot.numbers) for shot in shots]
    fixed = numbers[0]
    for each in numbers:
        fixed = fixed & each
    return [set(each - fixed) for each in numbers]


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read coins.py, and the game runs"""
    expect_loads(learner)
    stroll(learner)


@check(1, 2, needs=[test_loads])
@first_step
def test_placed(learner: Learner) -> None:
    """There is a coin on every C of the map"""
    seen = stroll(learner)
    expect_placed([seen.standing.last, seen.short.shots[8]], COIN, LANE, "C")
    expect_one_frame(seen.standing.last, COIN, 6)


@check(2, 1, needs=[test_placed])
def test_spin(learner: Learner) -> None:
    """The coins spin"""
    standing = stroll(learner).standing
    for place in FIRST, THIRD:
        looks = [(it.part, it.size) for shot in standing if (it := found_at(shot, COIN, place))]
        changes = sum(before != after for before, after in pairwise(looks))
        standing.last.expect(changes, "In 40 updates, a coin shows the same frame all the time.")
        standing.last.expect(
            len(set(looks)) >= 3,
            f"In 40 updates, a coin shows only {len(set(looks))} frames. It should show 3 or more.",
        )
        standing.last.expect(
            len({part for part, _ in looks}) == 1 or changes < 30,
            f"In 40 updates a coin changes its frame {changes} times, which is just a flicker.",
            "flickers",
        )


@check(3, 3, needs=[test_placed])
def test_collected(learner: Learner) -> None:
    """A coin goes when the fox touches it, and the others stay"""
    seen = stroll(learner)
    short, touching, end = seen.short.last, seen.touching.last, seen.onwards.last
    short.expect(all(left_in(short)), "A coin goes before the fox has touched any.")
    if left_in(touching)[0]:
        is_late = not left_in(end)[0]
        touching.fail(
            "The fox's box overlaps a coin's by 8 pixels, but the coin is still there.",
            "box-too-small" if is_late else None,
        )
    touching.expect(
        all(left_in(touching)[1:]),
        "When the fox takes one coin, others go too.",
        None if any(left_in(touching)) else "all-at-once",
    )
    first, high, *others = left_in(end)
    end.expect(not first, "A coin comes back when the fox has walked on.", "not-remembered")
    end.expect(high, "A coin goes when the fox runs along far below it.", "height-ignored")
    end.expect(not any(others), "The fox has run through three coins, but not all have gone.")


@check(3, 1, needs=[test_collected])
def test_sound(learner: Learner) -> None:
    """Each coin makes the sound "pickup", once"""
    seen = stroll(learner)
    expect_sound(seen.short, "pickup", 0, "Before the fox has touched a coin")
    expect_sound(seen.touching, "pickup", 1, "When the fox takes a coin and stays there")
    expect_sound(seen.onwards, "pickup", 2, "When the fox runs through two more coins")


@check(4, 2, needs=[test_collected], after=[test_sound])
def test_score(learner: Learner) -> None:
    """The screen shows how many coins the fox has"""
    seen = stroll(learner)
    shots = seen.short.last, seen.touching.last, seen.onwards.last
    shown = scores(*shots)
    for count, shot, numbers in reversed([*zip((0, 1, 3), shots, shown, strict=True)]):
        rising = [max(each.numbers, default=0) for each in seen.touching.shots[-3:]]
        mistakes = {
            "counts-every-update": rising[0] < rising[1] < rising[2],
            "no-f": any("{" in text for text in shot.texts),
            "stuck-at-one": shown[1] == shown[2] == {1},
        }
        shot.expect(
            count in numbers,
            f"With {counted(count, 'coin')} taken, {shot.reading}.",
            recognise(mistakes),
        )


@check(5, 1, needs=[test_collected], after=[test_score])
def test_restart(learner: Learner) -> None:
    """R puts the coins back, and the score starts from 0"""
    seen = stroll(learner)
    fresh, again = seen.restarted.last, seen.again.last
    fresh.expect(all(left_in(fresh)), "After R, the coins that were taken are not back.")
    piled = len(fresh.pictures(COIN)) > len(seen.standing.last.pictures(COIN))
    fresh.expect(not piled, "After R, there are more coins than at the start.", "coins-pile-up")
    again.expect(not left_in(again)[0], "After R, the fox cannot take the first coin again.")
    after_r, after_one, _, before_r = scores(fresh, again, seen.short.last, seen.onwards.last)
    fresh.expect(
        0 in after_r, f"After R, {fresh.reading}.", "score-kept" if after_r == before_r else None
    )
    again.expect(1 in after_one, f"After R and one more coin, {again.reading}.")
