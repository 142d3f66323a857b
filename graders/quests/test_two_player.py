"""Side quest: two players."""

from functools import partial
from itertools import chain, product
from random import Random
from typing import Any

from jumpstart.grading.checks import check, expect, fail, recognise, wrong_kind
from jumpstart.grading.fresh import afresh
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import Plan, one_of, planned, whole, works_out
from jumpstart.grading.shapes import each_of, either, many
from jumpstart.grading.values import is_number, show
from plans.quests import chooses, gives
from support.quests import as_answers, expect_plays

MODULE = "quests.two-player.two_player"
WINDOWS = [(1280, 720), (801, 601), (500, 900)]
RESULTS = ["NOBODY_YET", "PLAYER_ONE", "PLAYER_TWO", "DRAW"]

Watch = dict[str, Any]
Races = list[tuple[Watch, Watch]]

WAITING: Watch = {"running": False, "ticks": 0, "last": None, "best": 3}
WATCHES = [
    WAITING,
    *(WAITING | {"running": True, "ticks": ticks} for ticks in (150, 200, 201, 950)),
    *(WAITING | {"ticks": ticks, "last": ticks} for ticks in (200, 199, 700)),
]
RACES = list(product(WATCHES, WATCHES))


def told(watch: Watch) -> str:
    if watch["last"] is not None:
        return f"finished in {watch['last']}"
    return f"running at {watch['ticks']}" if watch["running"] else "not started"


def times(*watches: Watch) -> list[object]:
    return [watch[key] for watch in watches for key in ("last", "ticks")]


def cuts(width: int, height: int) -> list[list[list[int]]]:
    """Every right way to cut a window in two."""
    across, down = ((side // 2, -(-side // 2)) for side in (width, height))
    return [
        *([[0, 0, x, height], [x, 0, width - x, height]] for x in across),
        *([[0, 0, width, y], [0, y, width, height - y]] for y in down),
    ]


def halving(learner: Learner, window: tuple[int, int]) -> list[Plan]:
    ways = [[[*map(whole, half)] for half in way] for way in cuts(*window)]
    halves = [*chain(*ways)]
    again = partial(learner.run, "common.calls", MODULE, "split_screen", [window])
    return gives("split_screen", again, one_of(*ways), via=[*halves, *chain(*halves)])


def beats(a: Watch, b: Watch) -> bool:
    return a["last"] is not None and a["last"] < b["ticks"]


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read two_player.py"""
    learner.run("common.names", MODULE, ["SECOND_KEYS", "split_screen", "has_beaten", "winner"])


@check(1, 2, needs=[test_loads], at="SECOND_KEYS")
def test_keys(learner: Learner) -> None:
    """The second player has keys of their own"""
    table = either(type(None), many([str | None, object]))
    shape = {"first": table, "second": table, "shared": lambda it: it and table(it)}
    tables = learner.run("quests.two_player.bindings", shape=shape)
    expect(tables["second"] is not None, "SECOND_KEYS is not a dictionary.", "not-pairs")
    proper = all(key and action for key, action in tables["second"])
    expect(proper, "Each entry should lead from one of SDL's keys to an Input.", "not-pairs")
    for wanted in "LEFT", "RIGHT", "JUMP":
        bound = any(action == wanted for _, action in tables["second"])
        expect(bound, f"The second player has no key for {wanted}.", "key-missing")
    if ["Left", "RIGHT"] in tables["second"] or ["Right", "LEFT"] in tables["second"]:
        learner.warn("An arrow key moves the second player the opposite way.")
    taken = {key for key, _ in [*(tables["first"] or ()), *tables["shared"]]}
    for key, action in tables["second"]:
        shared = [key, action] in tables["shared"]
        expect(shared or key not in taken, f"The key {key} already has another job.", "key-taken")


@check(2, 3, needs=[test_loads], at="split_screen")
def test_halves(learner: Learner) -> None:
    """Each player gets half of the window"""
    answers = learner.run("common.calls", MODULE, "split_screen", WINDOWS)
    for (width, height), halves in zip(WINDOWS, answers, strict=True):
        match halves:
            case [[_, _, _, _] as a, [_, _, _, _] as b] if all(map(is_number, [*a, *b])):
                pass
            case _:
                wrong_kind("split_screen(...)", "two rectangles of four numbers", halves)
        shown = show((tuple(a), tuple(b)), exact=True)
        seen = f"For a window of {width} by {height}, the halves are {shown}."
        with planned(halving, learner, WINDOWS[1]):
            same = f"{seen} They are the same for one of {WINDOWS[1][0]} by {WINDOWS[1][1]}."
            expect(answers[0] != answers[1], same, "halves-fixed")
        with planned(halving, learner, (width, height)):
            expect(all(type(number) is int for number in [*a, *b]), seen, "half-a-pixel")
            if sorted(halves) not in cuts(width, height):
                mistakes = {
                    "same-corner": a[:2] == b[:2],
                    "edge-for-size": b[0] + b[2] > width or b[1] + b[3] > height,
                    "odd-pixel": a[2:] == b[2:] and width % 2,
                }
                fail(seen, recognise(mistakes))


@check(3, 3, needs=[test_loads], at="has_beaten")
def test_beaten(learner: Learner) -> None:
    """You have beaten someone once they cannot match your time"""
    expect_beaten(learner, RACES)


def expect_beaten(learner: Learner, races: Races) -> None:
    said = learner.run("quests.two_player.judging", "has_beaten", races, shape=each_of(races))
    answers = as_answers(said, "has_beaten(...)")
    for (mine, theirs), answer in zip(races, answers, strict=True):
        if answer != beats(mine, theirs):
            mistakes = {
                "never-beaten": not any(answers),
                "beaten-too-soon": answer and theirs["last"] is None,
                "waits-for-finish": theirs["running"],
                "equal-times": mine["last"] == theirs["last"],
                "higher-wins": None not in (mine["last"], theirs["last"])
                and answer == (mine["last"] > theirs["last"]),
            }
            seen = f"With mine {told(mine)} and theirs {told(theirs)}, it should be {not answer}."
            again = partial(
                learner.run, "quests.two_player.judging", "has_beaten", [(mine, theirs)]
            )
            tasks = [works_out(True, "return").if_written()] * (not any(answers))
            with planned(gives, "has_beaten", again, not answer, *tasks, via=times(mine, theirs)):
                fail(seen, recognise(mistakes))


@check(4, 2, needs=[test_loads], after=[test_beaten], at="winner")
def test_winner(learner: Learner) -> None:
    """The right player wins, and equal times are a draw"""
    expect_winners(learner, RACES)


def expect_winners(learner: Learner, races: Races) -> None:
    answers = learner.run("quests.two_player.judging", "winner", races, shape=each_of(races))
    for (a, b), answer in zip(races, answers, strict=True):
        if type(answer) is not int or answer not in range(4):
            wrong_kind("winner(...)", "one of the four results", answer)
        level = a["last"] == b["last"] is not None
        right = 1 if beats(a, b) else 2 if beats(b, a) else 3 if level else 0
        if answer != right:
            mistakes = {
                "no-winner": not any(answers),
                "draw-at-the-start": answer == 3 and a["last"] is b["last"] is None,
                "no-draw": right == 3,
                "one-way-round": 2 in (answer, right),
            }
            again = partial(learner.run, "quests.two_player.judging", "winner", [(a, b)])
            tasks = chooses({it: n for n, it in enumerate(RESULTS) if n}, RESULTS[right], answer)
            with planned(gives, "winner", again, right, *tasks, via=times(a, b)):
                fail(
                    f"With player 1 {told(a)} and player 2 {told(b)}, the result should be "
                    f"{RESULTS[right]}, not {RESULTS[answer]}.",
                    recognise(mistakes),
                )


@check(4, needs=[test_keys, test_halves, test_winner], at="main")
def test_plays(learner: Learner) -> None:
    """The game runs"""
    expect_plays(learner, MODULE)


@afresh(test_halves, draw=lambda dice: (2 * dice.randint(451, 640), 2 * dice.randint(300, 360)))
def fresh_halves(learner: Learner, windows: list[tuple[int, int]]) -> None:
    answers = learner.run("common.calls", MODULE, "split_screen", windows)
    for window, halves in zip(windows, answers, strict=True):
        is_right = any(halves in (way, way[::-1]) for way in cuts(*window))
        expect(is_right, f"For a window of {show(window)}, the halves are {show(halves)}.")


def a_race_both_ways(dice: Random) -> Races:
    first, second = (WAITING | {"ticks": it, "last": it} for it in dice.sample(range(202, 700), 2))
    return [(first, second), (second, first)]


@afresh(test_beaten, draw=a_race_both_ways)
def fresh_beaten(learner: Learner, races: list[Races]) -> None:
    expect_beaten(learner, [*chain(*races)])


@afresh(test_winner, draw=a_race_both_ways)
def fresh_winner(learner: Learner, races: list[Races]) -> None:
    expect_winners(learner, [*chain(*races)])
