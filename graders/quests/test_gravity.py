"""Side quest: gravity."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import product
from operator import mul
from random import Random
from typing import Any, NamedTuple, NoReturn

from jumpstart.grading.checks import (
    Wrong,
    as_number,
    as_pair,
    check,
    expect,
    fail,
    near,
    recognise,
    wrong_kind,
)
from jumpstart.grading.figures import Point
from jumpstart.grading.fresh import afresh
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import Task, one_of, planned, stores
from jumpstart.grading.shapes import anything, each_of
from jumpstart.grading.values import Pair, is_number, show
from plans.gravity import dot, steering
from plans.quests import does, gives, leaves
from support.quests import expect_plays

MODULE = "quests.gravity.gravity"
DOWN, LEFT, UP, RIGHT = (0, 1), (-1, 0), (0, -1), (1, 0)
NAMES: dict[Point, str] = {DOWN: "DOWN", LEFT: "LEFT", UP: "UP", RIGHT: "RIGHT"}
USUAL = {"WALK_SPEED": 0.15, "JUMP_SPEED": 0.325, "PULL": 0.01, "TOP_FALL_SPEED": 0.5}
TUNED = {"WALK_SPEED": 0.22, "JUMP_SPEED": 0.47, "PULL": 0.03, "TOP_FALL_SPEED": 0.8}
PIXELS = [(0, 0), (255, 0), (0, 255), (255, 255), (1, 0), (0, 1), (200, 100), (7, 254), (128, 33)]


def called(
    learner: Learner, name: str, calls: Sequence[object], constants: dict[str, float] = USUAL
) -> list[dict[str, Any]]:
    shape = each_of(calls, anything("answer", "arguments"))
    return list(learner.run("quests.gravity.answers", name, calls, constants, shape=shape))


def answers(learner: Learner, name: str, calls: Sequence[object]) -> list[Any]:
    return [each["answer"] for each in called(learner, name, calls)]


def changed(learner: Learner, name: str, trials: Sequence[object]) -> list[dict[str, Any]]:
    return list(learner.run("quests.gravity.changes", name, trials, shape=each_of(trials, dict)))


def giving(
    learner: Learner, name: str, call: object, answer: object, *via: object
) -> AbstractContextManager[None]:
    return planned(gives, name, partial(called, learner, name, [call]), answer, via=via)


def changing(
    learner: Learner, name: str, trial: object, *tasks: Task
) -> AbstractContextManager[None]:
    return planned(does, name, partial(changed, learner, name, [trial]), *tasks)


def as_vector(value: object, what: str) -> Point:
    if isinstance(value, Pair) and value.kind != "Vector2d":
        wrong_kind(what, "a Vector2d of two numbers", value)
    return as_pair(value, what, "Vector2d")


class Moment(NamedTuple):
    """A call of steer, measured along the floor and along gravity."""

    down: Point
    walk: int = 0
    push: int = 0
    """The arrow along gravity: -1 is against it."""
    fall: float = 0
    slide: float = 0
    standing: bool = False

    @property
    def floor(self) -> Point:
        return abs(self.down[1]), abs(self.down[0])

    def vector(self, across: float, downwards: float) -> Point:
        x, y = (across * f + downwards * d for f, d in zip(self.floor, self.down, strict=True))
        return x, y

    @property
    def call(self) -> tuple[Point, Point, Point, bool]:
        vel, arrows = self.vector(self.slide, self.fall), self.vector(self.walk, self.push)
        return vel, self.down, arrows, self.standing

    def told(self, wanted: str, found: Point) -> str:
        vel, down, arrows, standing = self.call
        return (
            f"With vel {show(vel)}, down {show(down)} and arrows {show(arrows)},"
            f" {'standing' if standing else 'in the air'}, {wanted}. steer returns {show(found)}."
        )


def steered(
    learner: Learner, moments: list[Moment], constants: dict[str, float]
) -> list[tuple[Moment, Point]]:
    calls = [moment.call for moment in moments]
    seen = called(learner, "steer", calls, constants)
    return list(zip(moments, (as_vector(it["answer"], "steer(...)") for it in seen), strict=True))


def fail_to_steer(
    learner: Learner, moment: Moment, constants: dict[str, float], seen: str, mistake: str | None
) -> NoReturn:
    again = partial(called, learner, "steer", [moment.call], constants)
    with planned(steering, again, moment.call, constants):
        fail(seen, mistake)


def expect_walks(learner: Learner, constants: dict[str, float]) -> None:
    moments = [
        Moment(down, walk, push, slide=slide, standing=standing)
        for slide, push, standing, down, walk in product(
            (0, 0.1), (0, -1, 1), (True, False), NAMES, (1, -1, 0)
        )
    ]
    for moment, vel in steered(learner, moments, constants):
        speed, wanted = dot(vel, moment.floor), moment.walk * constants["WALK_SPEED"]
        if not near(speed, wanted):
            mistakes = {
                "walk-backwards": near(speed, -wanted),
                "walk-speed-missing": near(speed, moment.walk),
                "keeps-sliding": moment.slide,
                "only-downwards": moment.down != DOWN,
            }
            words = f"the {'x' if moment.floor[0] else 'y'} should be {show(wanted)}"
            fail_to_steer(learner, moment, constants, moment.told(words, vel), recognise(mistakes))


def expect_falls(learner: Learner, constants: dict[str, float]) -> None:
    pull, top = constants["PULL"], constants["TOP_FALL_SPEED"]
    moments = [
        Moment(down, walk, fall=fall, slide=walk / 10)
        for fall, down, walk in product((0, 0.2, -0.3, top, top - pull / 2), NAMES, (0, 1))
    ]
    for moment, vel in steered(learner, moments, constants):
        speed, wanted = dot(vel, moment.down), min(moment.fall + pull, top)
        if not near(speed, wanted):
            mistakes = {
                "only-downwards": moment.down != DOWN,
                "no-pull": near(speed, moment.fall),
                "fall-forgotten": near(speed, pull),
                "no-top-speed": speed > wanted == top,
                "always-top-speed": near(speed, top),
            }
            words = f"the speed along gravity should become {show(wanted)}"
            fail_to_steer(learner, moment, constants, moment.told(words, vel), recognise(mistakes))


def expect_jumps(learner: Learner, constants: dict[str, float]) -> None:
    pull, jump = constants["PULL"], constants["JUMP_SPEED"]
    moments = [
        Moment(down, walk, push, fall=0 if standing else 0.1, standing=standing)
        for down, standing, push, walk in product(NAMES, (True, False), (-1, 0, 1), (0, 1, -1))
    ]
    for moment, vel in steered(learner, moments, constants):
        speed = dot(vel, moment.down)
        # Whether PULL also acts while standing makes no difference to the game.
        if moment.standing and moment.push < 0:
            if not (near(speed, pull - jump) or near(speed, -jump)):
                mistakes = {
                    "only-downwards": moment.down != DOWN and not moment.walk,
                    "jump-into-floor": speed >= jump,
                    "no-jump": speed >= 0,
                }
                words = f"a jump should make the speed along gravity {show(pull - jump)}"
                fail_to_steer(
                    learner, moment, constants, moment.told(words, vel), recognise(mistakes)
                )
        elif not (near(speed, moment.fall + pull) or (moment.standing and near(speed, 0))):
            mistake = "jumps-unasked" if moment.standing else "jumps-in-air"
            words = f"the speed along gravity should become {show(moment.fall + pull)}"
            fail_to_steer(
                learner, moment, constants, moment.told(words, vel), mistake if speed < 0 else None
            )


@contextmanager
def tuned() -> Iterator[None]:
    """What passes with the usual constants and fails with others has a number typed in."""
    try:
        yield
    except Wrong as wrong:
        if type(wrong) is not Wrong:
            raise
        settings = ", ".join(f"{name} = {value}" for name, value in TUNED.items())
        wrong.seen, wrong.mistake = (
            f"This check also tries {settings}. {wrong.seen}",
            "speed-typed-in",
        )
        raise


def directions(value: object) -> set[Point]:
    if not isinstance(value, list):
        wrong_kind("astronaut.unlocked", "a list", value)
    return {as_vector(way, "Each item of astronaut.unlocked") for way in value}


def named(*ways: Point) -> str:
    return ", ".join(NAMES.get(way, show(way)) for way in ways) or "nothing"


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read gravity.py"""
    functions = ["colour_index", "palette_pixel", "along", "sideways", "steer"]
    learner.run("common.names", MODULE, [*functions, "collect", "turn", "start_over", *USUAL])


@check(1, 2, needs=[test_loads], at="colour_index")
def test_colour_index(learner: Learner) -> None:
    """A texture's pixel picks one of four colours"""
    found = [as_number(it, "colour_index(...)") for it in answers(learner, "colour_index", PIXELS)]
    wanted = [red % 2 + green % 2 * 2 for red, green in PIXELS]
    mistakes = {
        "red-green-swapped": found == [green % 2 + red % 2 * 2 for red, green in PIXELS],
        "green-counts-one": found == [red % 2 + green % 2 for red, green in PIXELS],
        "brightness-used": found[:4] == wanted[:4],
        "bits-unbracketed": found == [red & 1 + 2 * green & 1 for red, green in PIXELS],
    }
    for pixel, index, right in zip(PIXELS, found, wanted, strict=True):
        seen = f"colour_index{pixel} should return {right}, but it returns {show(index)}."
        with giving(learner, "colour_index", pixel, right, right % 2, right // 2, right // 2 * 2):
            expect(index == right, seen, recognise(mistakes))


@check(1, 2, needs=[test_loads], at="palette_pixel")
def test_palette_pixel(learner: Learner) -> None:
    """Each colour has its place in the palette"""
    for index, spot in enumerate(answers(learner, "palette_pixel", [[n] for n in range(4)])):
        if isinstance(spot, Pair):
            spot = [spot.x, spot.y]
        if not (isinstance(spot, list) and len(spot) == 2 and all(map(is_number, spot))):
            wrong_kind(f"palette_pixel({index})", "a tuple of two numbers", spot)
        y, x = divmod(index, 2)
        mistakes = {"row-column-swapped": spot == [y, x], "half-a-row": spot == [x, index / 2]}
        seen = f"palette_pixel({index}) should return {x, y}, but it returns {show(tuple(spot))}."
        with giving(learner, "palette_pixel", [index], (x, y)):
            expect(spot == [x, y], seen, recognise(mistakes))


@check(2, 2, needs=[test_loads], at="along")
def test_along(learner: Learner) -> None:
    """along measures a vector in a direction"""
    calls = list(product([(3, 5), (-0.25, 0.75), (2, -7), (0, 0)], NAMES))
    found = [as_number(each, "along(...)") for each in answers(learner, "along", calls)]
    mistakes = {
        "sign-lost": near(found, [abs(dot(*call)) for call in calls]),
        "axes-crossed": near(found, [dot(vector, way[::-1]) for vector, way in calls]),
    }
    for (vector, way), amount in zip(calls, found, strict=True):
        wanted = dot(vector, way)
        seen = f"{vector} along {named(way)} is {show(wanted)}, but along returns {show(amount)}."
        with giving(learner, "along", (vector, way), wanted, *map(mul, vector, way)):
            expect(near(amount, wanted), seen, recognise(mistakes))


@check(2, 2, needs=[test_loads], at="sideways")
def test_sideways(learner: Learner) -> None:
    """sideways is a quarter turn from down"""
    seen = called(learner, "sideways", [[way] for way in NAMES])
    for way, each in zip(NAMES, seen, strict=True):
        call = f"sideways({named(way)})"
        found = as_vector(each["answer"], call)
        kept = each["arguments"] == [Pair("Vector2d", *way)]
        with planned(
            does, "sideways", partial(called, learner, "sideways", [[way]]), leaves("down")
        ):
            expect(kept, f"{call} changes the vector that it is given.", "down-changed")
        one, other = (way[1], -way[0]), (-way[1], way[0])
        words = f"{call} should return {one} or {other}, but it returns {show(found)}."
        mistake = "half-turn" if near(found, (-way[0], -way[1])) else None
        with giving(learner, "sideways", [way], one_of(one, other), *one, *other):
            expect(near(found, one) or near(found, other), words, mistake)


MEASURING = [test_along, test_sideways]


@check(3, 3, needs=[test_loads], after=MEASURING, at="steer")
def test_walks_and_falls(learner: Learner) -> None:
    """The astronaut falls with gravity and walks across it"""
    expect_falls(learner, USUAL)
    expect_walks(learner, USUAL)
    with tuned():
        expect_falls(learner, TUNED)
        expect_walks(learner, TUNED)


@check(3, 3, needs=[test_loads], after=[*MEASURING, test_walks_and_falls], at="steer")
def test_jumps(learner: Learner) -> None:
    """The arrow against gravity jumps, but only from a floor"""
    expect_jumps(learner, USUAL)
    with tuned():
        expect_jumps(learner, TUNED)


@check(4, 2, needs=[test_loads], at="collect")
def test_collect(learner: Learner) -> None:
    """A token unlocks its direction"""
    trials = [(DOWN, [DOWN], LEFT), (LEFT, [DOWN, LEFT], UP), (UP, [DOWN, UP], RIGHT)]
    seen = changed(learner, "collect", trials)
    for trial, body in zip(trials, seen, strict=True):
        down, before, token = trial
        grows = stores("astronaut.unlocked", [*before, token], "append token")
        with changing(learner, "collect", trial, grows):
            after = directions(body.get("unlocked"))
        words = f"After the {named(token)} token, unlocked should hold {named(*before, token)}."
        words += f" It holds {named(*sorted(after))}."
        with changing(learner, "collect", trial, grows):
            expect(
                after == {*before, token}, words, "tokens-replaced" if after == {token} else None
            )
        stays = as_vector(body.get("down"), "astronaut.down") == down
        with changing(learner, "collect", trial, leaves("astronaut.down")):
            expect(stays, "Picking up a token turns gravity.", "token-turns")


@check(4, 2, needs=[test_loads], at="turn")
def test_turn(learner: Learner) -> None:
    """Gravity turns only while standing, and only to an unlocked direction"""
    kits = [[DOWN, LEFT, UP, RIGHT], [DOWN], [DOWN, UP], [DOWN, RIGHT, LEFT]]
    trials = [
        (down, kit, way, standing)
        for standing, kit, way in product((True, False), kits, NAMES)
        for down in kit
    ]
    seen = changed(learner, "turn", trials)
    for trial, body in zip(trials, seen, strict=True):
        down, kit, way, standing = trial
        after = as_vector(body.get("down"), "astronaut.down")
        allowed = standing and way in kit
        wanted = way if allowed else down
        words = f"{'Standing' if standing else 'In the air'}, with {named(*kit)} unlocked, the"
        words += f" player asks for {named(way)}. astronaut.down should be {named(wanted)},"
        mistakes = {
            "never-turns": allowed and after == down,
            "turns-when-locked": way not in kit and after == way,
            "turns-in-air": not standing,
        }
        task = stores("astronaut.down", way) if allowed else leaves("astronaut.down")
        with changing(learner, "turn", trial, task):
            expect(after == wanted, f"{words} but it is {named(after)}.", recognise(mistakes))
        with changing(learner, "turn", trial, leaves("astronaut.unlocked")):
            expect(directions(body.get("unlocked")) == set(kit), "turn changes astronaut.unlocked.")


@check(4, 2, needs=[test_loads], at="start_over")
def test_start_over(learner: Learner) -> None:
    """Starting over resets the position, gravity and tokens"""
    trials = [(UP, [DOWN, LEFT, UP], (7, 9)), (RIGHT, [DOWN, RIGHT], (120, 64))]
    seen = changed(learner, "start_over", trials)
    for life, ((_, before, start), body) in enumerate(zip(trials, seen, strict=True)):
        again = partial(changed, learner, "start_over", trials[: life + 1])
        pos = as_pair(body.get("pos"), "astronaut.pos", "Point2d")
        rests = pos == start and as_vector(body.get("vel"), "astronaut.vel") == (0, 0)
        with planned(
            does,
            "start_over",
            again,
            stores("astronaut.pos", start),
            stores("astronaut.vel", (0, 0)),
        ):
            expect(rests, "After start_over, the astronaut should be at the start, and not moving.")
        down = as_vector(body.get("down"), "astronaut.down")
        resets = stores("astronaut.down", DOWN), stores("astronaut.unlocked", [DOWN], "unlocked")
        with planned(does, "start_over", again, *resets):
            expect(down == DOWN, f"After start_over, gravity pulls {named(down)}.", "gravity-kept")
        after = directions(body.get("unlocked"))
        mistakes = {
            "down-locked": DOWN not in after,
            "list-shared": life,
            "tokens-kept": after == {*before},
        }
        words = (
            f"After start_over, unlocked should hold only DOWN. It holds {named(*sorted(after))}."
        )
        with planned(does, "start_over", again, *resets):
            expect(after == {DOWN}, words, recognise(mistakes))


EARLIER = [test_colour_index, test_palette_pixel, *MEASURING, test_walks_and_falls, test_jumps]


@check(4, needs=[test_collect, test_turn, test_start_over], after=EARLIER, at="main")
def test_plays(learner: Learner) -> None:
    """The game runs"""
    expect_plays(learner, MODULE)


def four_pixels(dice: Random) -> list[tuple[int, int]]:
    """One for each colour."""
    return [(2 * dice.randrange(128) + n % 2, 2 * dice.randrange(128) + n // 2) for n in range(4)]


@afresh(test_colour_index, draw=four_pixels)
def fresh_colour_index(learner: Learner, fours: list[list[tuple[int, int]]]) -> None:
    pixels = [pixel for four in fours for pixel in four]
    for n, index in enumerate(answers(learner, "colour_index", pixels)):
        expect(index == n % 4, f"colour_index{pixels[n]} is {n % 4}, not {show(index)}.")


@afresh(test_along, draw=lambda dice: (dice.sample(range(8, 99), 2), dice.choice([*NAMES])))
def fresh_along(learner: Learner, calls: list[tuple[Point, Point]]) -> None:
    for (vector, way), amount in zip(calls, answers(learner, "along", calls), strict=True):
        seen = f"{show(vector)} along {named(way)} is not {show(amount)}."
        expect(near(amount, dot(vector, way)), seen)


def a_fall(dice: Random) -> Moment:
    return Moment(dice.choice([*NAMES]), fall=round(dice.uniform(-0.3, 0.4), 3))


@afresh(test_walks_and_falls, draw=a_fall)
def fresh_falls(learner: Learner, moments: list[Moment]) -> None:
    for moment, vel in steered(learner, moments, USUAL):
        wanted = moment.fall + USUAL["PULL"]
        words = f"the speed along gravity should become {show(wanted)}"
        expect(near(dot(vel, moment.down), wanted), moment.told(words, vel))
