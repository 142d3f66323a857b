"""Side quest: invaders."""

from contextlib import AbstractContextManager
from functools import partial
from itertools import product
from random import Random

from jumpstart.grading.checks import as_number, check, expect, fail, near, recognise, wrong_kind
from jumpstart.grading.fresh import afresh
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import ANYTHING, Task, named, one_of, planned, stores, works_out
from jumpstart.grading.shapes import Shape, each_of, fits, many
from jumpstart.grading.values import is_number, show
from jumpstart.workspace.source import source_in
from plans.invaders import glyph, waiting
from plans.quests import does, gives, keeps, leaves, skips
from support.quests import expect_plays

MODULE = "quests.invaders.invaders"
FUNCTIONS = ["survivors", "shoot_down", "glyph_rect", "next_screen", "march_delay", "wait_until"]
ATLAS = {
    "FIRST_CODE": 32,
    "LAST_CODE": 95,
    "GLYPHS_PER_ROW": 16,
    "GLYPH_WIDTH": 6,
    "GLYPH_HEIGHT": 8,
}
TRIGGERS = ["START", "PAUSE", "BACK", "LOSE", "WIN"]
DIAGRAM = {
    "MENU": {"START": "PLAYING"},
    "PLAYING": {"PAUSE": "PAUSED", "LOSE": "GAME_OVER", "WIN": "WINNER"},
    "PAUSED": {"PAUSE": "PLAYING", "BACK": "MENU"},
    "GAME_OVER": {"START": "PLAYING", "BACK": "MENU"},
    "WINNER": {"START": "PLAYING", "BACK": "MENU"},
}
MARGIN = 0.0015
"""In seconds. A wait may be rounded to SDL's whole milliseconds."""

SHOT_DIES, INVADER_DIES = (stores(f"{it}.alive", False) for it in ("shot", "invader"))
NO_HIT = [leaves("shot.alive"), leaves("invader.alive"), skips("points")]

Shot = tuple[int, int, bool]
Invader = tuple[int, int, bool, int]


def volley(
    learner: Learner, shots: list[Shot], invaders: list[Invader]
) -> tuple[float, list[bool], list[bool]]:
    """The points earned, and which shots and which invaders are alive afterwards."""
    shape: Shape = [[object, each_of(shots, bool), each_of(invaders, bool)]]
    [(points, flying, marching)] = learner.run(
        "quests.invaders.shooting", [(shots, invaders)], shape=shape
    )
    return as_number(points, "shoot_down(...)"), flying, marching


def shooting(
    learner: Learner, shots: list[Shot], invaders: list[Invader], *tasks: Task
) -> AbstractContextManager[None]:
    again, worth = partial(volley, learner, shots, invaders), [it[3] for it in invaders]
    return planned(does, "shoot_down", again, *tasks, via=[0, *worth])


def glyphs(learner: Learner, characters: str) -> list[tuple[float, ...]]:
    calls = [[character] for character in characters]
    answers = learner.run("quests.invaders.calls", ATLAS, "glyph_rect", calls, shape=each_of(calls))
    for character, it in zip(characters, answers, strict=True):
        if not (isinstance(it, list) and len(it) == 4 and all(map(is_number, it))):
            wrong_kind(f"glyph_rect({character!r})", "a tuple of four numbers", it)
    return list(map(tuple, answers))


def leading(learner: Learner, screen: str, trigger: str) -> AbstractContextManager[None]:
    again = partial(learner.run, "quests.invaders.switching", [(screen, trigger)])
    wanted = named(f"Screen.{DIAGRAM[screen].get(trigger, screen)}")
    return planned(gives, "next_screen", again, wanted, via=[(ANYTHING, ANYTHING)])


def arrow_line(learner: Learner, screen: str, trigger: str) -> str:
    """The number of the last line that has these two in a key. ARROWS is all one statement."""
    lines = source_in(learner.folder, learner.objective.module).lines
    keys = enumerate((line.partition("#")[0].partition(":")[0] for line in lines), 1)
    words = f"Screen.{screen}", f"Trigger.{trigger}"
    return str(max((n for n, key in keys if all(it in key for it in words)), default=""))


def moves(learner: Learner, drawn: bool) -> list[tuple[str, str, str]]:
    """Screen, trigger and next screen, for the pairs that have an arrow or for those without."""
    pairs = [pair for pair in product(DIAGRAM, TRIGGERS) if (pair[1] in DIAGRAM[pair[0]]) == drawn]
    found = []
    answers = learner.run("quests.invaders.switching", pairs, shape=each_of(pairs, [bool, object]))
    for (screen, trigger), (is_screen, answer) in zip(pairs, answers, strict=True):
        if not is_screen:
            call = f"next_screen(Screen.{screen}, Trigger.{trigger})"
            with leading(learner, screen, trigger):
                if answer is None and not drawn:
                    fail(f"{call} returns None.", "no-default")
                wrong_kind(call, "a Screen", answer)
        found.append((screen, trigger, answer))
    return found


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read invaders.py"""
    learner.run("common.names", MODULE, FUNCTIONS)


@check(1, 2, needs=[test_loads], at="survivors")
def test_survivors(learner: Learner) -> None:
    """survivors keeps only the things that are alive"""
    trials = [[True, False, True, True, False], [False, False, True, False, False, False, True]]
    trials += [[True] * 3, [False] * 4, []]
    swept = learner.run("quests.invaders.sweeping", trials, shape=each_of(trials))
    for flags, kept in zip(trials, swept, strict=True):
        if not isinstance(kept, list):
            wrong_kind("survivors(...)", "a list", kept)
        expect(None not in kept, "The list should hold the very things that survivors was given.")
        wanted = [n for n, alive in enumerate(flags) if alive]
        mistakes = {
            "nothing-swept": len(kept) == len(flags),
            "dead-kept": kept and not set(kept) & set(wanted),
            "stops-early": kept == wanted[:1],
        }
        seen = (
            f"Of {len(flags)} things, those at {wanted} are alive. It keeps those at {show(kept)}."
        )
        again = partial(learner.run, "quests.invaders.sweeping", [flags])
        with planned(does, "survivors", again, *keeps(len(wanted), set(kept) > set(wanted))):
            expect(sorted(kept) == wanted, seen, recognise(mistakes))


@check(1, 2, needs=[test_loads], at="shoot_down")
def test_hits(learner: Learner) -> None:
    """A hit ends the shot and the invader, and earns its points"""
    hit = [(52, 43, True)], [(50, 40, True, 30)]
    points, [flying], [marching] = volley(learner, *hit)
    with shooting(learner, *hit, INVADER_DIES, SHOT_DIES):
        expect(not marching, "A shot touches an invader, but the invader lives.", "invader-lives")
    with shooting(learner, *hit, SHOT_DIES, INVADER_DIES):
        expect(not flying, "A shot hits an invader, and is still alive.", "shot-lives")
    with shooting(learner, *hit, stores("earned", 30, "points")):
        expect(points == 30, f"An invader worth 30 points earns {show(points)}.", "wrong-points")

    row = [(50, 40, True, 10), (80, 40, True, 20), (110, 40, True, 150), (140, 40, True, 7)]
    misses = [(65, 40, True), (50, 90, True)]
    points, shots, invaders = volley(learner, misses, row)
    seen = "Two shots touch nothing, yet something dies or points are earned."
    with shooting(learner, misses, row, *NO_HIT):
        expect(all(shots + invaders) and points == 0, seen, "miss-counts")
    four = [*misses, (140, 44, True), (78, 38, True)]
    points, shots, invaders = volley(learner, four, row)
    seen = (
        "Of four shots, the last two hit. Those two and their invaders should die, and no others."
    )
    with shooting(learner, four, row, works_out(one_of(7, 20), "points"), works_out(27, "points")):
        expect(
            shots + invaders == [True, True, False, False] + [True, False] * 2,
            seen,
            "not-all-tried",
        )
    seen = f"Two invaders worth 7 and 20 points earn {show(points)}."
    with shooting(learner, four, row, stores("earned", 27, "points")):
        expect(points == 27, seen, "wrong-points")
    points, _, _ = volley(learner, [], row)
    with shooting(learner, [], row, stores("earned", 0)):
        expect(points == 0, f"With no shots at all, the points earned are {show(points)}.")


@check(1, 2, needs=[test_hits], at="shoot_down")
def test_only_once(learner: Learner) -> None:
    """Nothing dies twice"""
    pair = [(50, 40, True, 10), (50, 48, True, 10)]
    once = stores("earned", 10, "points", times=1)
    points, _, invaders = volley(learner, [(50, 44, True)], pair)
    seen = "One shot that touches two invaders should end just one, and earn its points."
    with shooting(learner, [(50, 44, True)], pair, once):
        expect(invaders.count(True) == 1 and points == 10, seen, "dead-shot-hits")
    points, _, invaders = volley(learner, [(50, 40, False)], pair[:1])
    with shooting(learner, [(50, 40, False)], pair[:1], *NO_HIT):
        expect(all(invaders) and points == 0, "A dead shot still hits.", "dead-shot-hits")
    both = [(48, 40, True), (53, 40, True)]
    points, shots, _ = volley(learner, both, pair[:1])
    seen = "When two shots touch one invader, it should count once, and one shot should fly on."
    with shooting(learner, both, pair[:1], once):
        expect(shots.count(True) == 1 and points == 10, seen, "dead-invader-hit")


@check(2, 3, needs=[test_loads], at="glyph_rect")
def test_glyphs(learner: Learner) -> None:
    """Each character has its own rectangle in the atlas"""
    characters = "R" + "".join(map(chr, range(32, 96)))
    rectangles = glyphs(learner, characters)
    for character, found in zip(characters, rectangles, strict=True):
        down, across = divmod(ord(character) - 32, 16)
        wanted = (6 * across, 8 * down, 6, 8)
        mistakes = {
            "one-glyph": len(set(rectangles)) == 1,
            "ends-left-out": character in " _",
            "first-code-forgotten": found[:2] == (6 * across, 8 * down + 16),
            "cells-not-pixels": found[:2] == (across, down),
            "column-for-row": found[:2] == (6 * down, 8 * across),
            "row-fraction": found[1] == 8 * down + across / 2 != wanted[1],
        }
        seen = f"glyph_rect({character!r}) should be {wanted}, but it is {show(found)}."
        with planned(glyph, partial(glyphs, learner, character), character, found):
            expect(near(found, wanted), seen, recognise(mistakes))


@check(2, 1, needs=[test_glyphs], at="glyph_rect")
def test_missing_glyphs(learner: Learner) -> None:
    """A character that the atlas lacks is shown as a question mark"""
    characters = "~`{é\n\x1f"
    for character, found in zip(characters, glyphs(learner, characters), strict=True):
        seen = f"glyph_rect({character!r}) should be (90, 8, 6, 8), but it is {show(found)}."
        with planned(glyph, partial(glyphs, learner, character), character, found):
            expect(near(found, (90, 8, 6, 8)), seen, "off-the-atlas")


@check(3, 3, needs=[test_loads], at="next_screen")
def test_arrows(learner: Learner) -> None:
    """Every arrow of the diagram leads to its screen"""
    found = moves(learner, drawn=True)
    always_playing = all(after == "PLAYING" for _, _, after in found)
    # The first arrow is the starter's. If that is followed, it is the table that is at fault.
    looks_up = found[0][2] == "PLAYING" and not always_playing
    for screen, trigger, after in found:
        wanted = DIAGRAM[screen][trigger]
        if after == wanted:
            continue
        seen = f"On {screen}, {trigger} should lead to {wanted}, but it leads to {after}."
        if looks_up:
            line = arrow_line(learner, screen, trigger)
            mistakes = {"arrow-missing": after == screen or not line, "arrow-astray": line}
            fail(seen, recognise(mistakes), at=line or "ARROWS")
        with leading(learner, screen, trigger):
            fail(seen, "always-playing" if always_playing else None)


@check(3, 2, needs=[test_arrows], at="next_screen")
def test_no_arrow(learner: Learner) -> None:
    """With no arrow, the screen stays the same"""
    for screen, trigger, after in moves(learner, drawn=False):
        seen = f"On {screen}, {trigger} should change nothing, but it leads to {after}."
        if after != screen and (line := arrow_line(learner, screen, trigger)):
            fail(seen, at=line)
        with leading(learner, screen, trigger):
            expect(after == screen, seen, "no-default")


@check(4, 2, needs=[test_loads], at="march_delay")
def test_march(learner: Learner) -> None:
    """The horde speeds up as it thins"""
    hordes = [(22, 55), (55, 55), (1, 55), (10, 40)]
    for shortest, longest in (1.5, 20.0), (4.0, 50.0):
        pins = {"SHORTEST_DELAY": shortest, "LONGEST_DELAY": longest}
        delays = learner.run(
            "quests.invaders.calls", pins, "march_delay", hordes, shape=each_of(hordes)
        )
        for (left, full), answer in zip(hordes, delays, strict=True):
            call = f"march_delay({left}, {full})"
            delay, extra = as_number(answer, call), (longest - shortest) * left / full
            mistakes = {
                "number-typed-in": shortest == 4 or full == 40,
                "steady-march": delay == longest,
                "slows-down": near(delay, longest - extra),
                "wrong-slide": near(delay, shortest + extra, 0.999) or near(delay, shortest),
            }
            seen = f"With delays from {show(shortest)} to {show(longest)}, {call} should be"
            seen += f" {show(shortest + extra)}, but it is {show(delay)}."
            again = partial(
                learner.run, "quests.invaders.calls", pins, "march_delay", [(left, full)]
            )
            via = [longest - shortest, left / full, extra]
            with planned(gives, "march_delay", again, shortest + extra, via=via):
                expect(near(delay, shortest + extra), seen, recognise(mistakes))


@check(4, 3, needs=[test_loads], at="wait_until")
def test_waiting(learner: Learner) -> None:
    """wait_until waits for events, and ends at the deadline"""
    trials = [(0.012, []), (0.017, [0.005]), (0.06, [0.004, 0.011, 0.03, 0.052, 0.09])]
    trials += [(0.02, [0.001 * n for n in range(1, 19)]), (-0.005, [])]
    wait: Shape = {"took": is_number, "waited": is_number, "waits": int, "endless": bool}
    results = learner.run("quests.invaders.waiting", trials, shape=each_of(trials, wait))
    for (due, arrivals), result in zip(trials, results, strict=True):
        count = sum(each < due for each in arrivals)
        story = f"The deadline is {due * 1000:.0f} ms away" if due > 0 else "The deadline is past"
        story += f", with {count} event{'s' * (count > 1)} before it" if count else ""
        took, wanted = result["took"], max(due, 0)
        with planned(waiting, learner, due, arrivals, MARGIN):
            spins = result["endless"] and took < wanted + MARGIN
            expect(
                not spins, f"{story}. wait_until waits hundreds of times, briefly.", "tiny-waits"
            )
            expect(
                not result["endless"], f"{story}. wait_until does not end.", "wait-not-shortened"
            )
            seen = f"{story}. wait_until lets time pass outside events.wait."
            expect(took - result["waited"] < MARGIN, seen, "deaf-wait")
            mistakes = {
                "no-wait": took < MARGIN,
                "waits-once": count and took < wanted,
                "wait-not-shortened": took > wanted,
            }
            seen = f"{story}. wait_until takes {took * 1000:.0f} ms instead of {wanted * 1000:.0f}."
            expect(near(took, wanted, MARGIN), seen, recognise(mistakes))
            seen = f"{story}. wait_until waits {result['waits']} times."
            expect(result["waits"] <= count + 3, seen, "tiny-waits")


RULES = [test_survivors, test_only_once, test_missing_glyphs, test_no_arrow, test_march]


@check(4, needs=[*RULES, test_waiting], at="main")
def test_plays(learner: Learner) -> None:
    """The game runs"""
    expect_plays(learner, MODULE)


@afresh(test_survivors, draw=lambda dice: dice.sample([True, False] * 3, 6))
def fresh_survivors(learner: Learner, trials: list[list[bool]]) -> None:
    swept = learner.run("quests.invaders.sweeping", trials, shape=each_of(trials))
    for flags, kept in zip(trials, swept, strict=True):
        wanted = [n for n, alive in enumerate(flags) if alive]
        is_right = fits(kept, many(int)) and sorted(kept) == wanted
        expect(is_right, f"The things at {wanted} are alive. It keeps those at {show(kept)}.")


def an_invader(dice: Random) -> Invader:
    return dice.randint(51, 139), dice.randint(41, 48), True, dice.choice([7, 20, 30])


@afresh(test_hits, draw=an_invader, cases=3)
def fresh_hits(learner: Learner, invaders: list[Invader]) -> None:
    for x, y, _, worth in invaders:
        after = volley(learner, [(x + 2, y + 3, True)], [(x, y, True, worth)])
        expect(after == (worth, [False], [False]), f"A hit at {x, y} does not count as one.")


@afresh(test_march, draw=lambda dice: (dice.randint(1, 40), dice.randint(41, 54)))
def fresh_march(learner: Learner, hordes: list[tuple[int, int]]) -> None:
    pins = {"SHORTEST_DELAY": 1.5, "LONGEST_DELAY": 20.0}
    delays = learner.run(
        "quests.invaders.calls", pins, "march_delay", hordes, shape=each_of(hordes)
    )
    for (left, full), delay in zip(hordes, delays, strict=True):
        wanted = 1.5 + 18.5 * left / full
        seen = f"march_delay({left}, {full}) should be {show(wanted)}, but it is {show(delay)}."
        expect(near(delay, wanted), seen)
