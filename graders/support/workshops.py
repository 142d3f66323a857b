"""What the workshops' graders share: finding the fox, and the things that a map's letters place."""

import ast
import math
from collections.abc import Callable, Sequence
from functools import wraps

from evidence.pictures import PARTS
from jumpstart.display.text import how_often
from jumpstart.grading.checks import Wrong, recognise
from jumpstart.grading.figures import Point
from jumpstart.grading.game import sketch
from jumpstart.grading.learner import Learner
from jumpstart.rules.tilemap import TILE, TileMap
from support.watching import Clip, Picture, Shot, Watched, wait

NEAR = TILE / 4
"""How far from its place a thing may be drawn. It may well bob up and down."""


def expect_loads(learner: Learner) -> None:
    module = learner.objective.module.removesuffix(".py").replace("/", ".")
    learner.run("common.names", module, [])


def first_step(test: Callable[[Learner], None]) -> Callable[[Learner], None]:
    """If this check fails while the workshop's code is not joined to the game, say so too."""

    @wraps(test)
    def noting(learner: Learner) -> None:
        try:
            test(learner)
        except Wrong as wrong:
            if type(wrong) is Wrong and _is_unused(learner):
                wrong.seen += (
                    f" game.py does not use {learner.objective.module} yet."
                    " Import what you have written there, and call it."
                )
            raise

    return noting


def _is_unused(learner: Learner) -> bool:
    """Whether the workshop's file has a class or a function, and no other file uses any of it."""
    own = learner.folder / learner.objective.module
    others = {*learner.folder.glob("*.py"), *learner.folder.glob("quests/*/*.py")} - {own}
    try:
        written, *trees = (ast.parse(path.read_bytes()) for path in (own, *others))
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    has_code = any(isinstance(it, ast.ClassDef | ast.FunctionDef) for it in written.body)
    return has_code and not any(_uses(tree, f"quests.{own.stem}") for tree in trees)


def _uses(tree: ast.Module, package: str) -> bool:
    imported = {
        alias.asname or alias.name.split(".")[0]
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if package in f"{getattr(node, 'module', '')}.{alias.name}"
    }
    named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return bool(imported & {"*", *named})


def parts(shot: Shot, name: str) -> list[Picture]:
    """The copies of a part of the fox, such as "body", from whichever skin."""
    left, top, *_ = PARTS[name][0]
    skin = shot.pictures("player.png")
    return [each for each in skin if each.part and each.part[:2] == (left, top)]


def fox(shot: Shot) -> Picture:
    """Its body. Of several, such as little ones that count lives, the largest."""
    bodies = parts(shot, "body")
    shot.expect(bodies, "The fox's body is not drawn.")
    return max(reversed(bodies), key=lambda body: math.prod(body.size))


def places(tilemap: TileMap, letter: str) -> list[Point]:
    things = (each for each in tilemap.things if each.letter == letter)
    return sorted(((each.column + 0.5) * TILE, (each.row + 0.5) * TILE) for each in things)


def found_at(shot: Shot, picture: str, place: Point) -> Picture | None:
    drawn = shot.pictures(picture)
    return next((each for each in drawn if math.dist(each.pos, place) <= NEAR), None)


def expect_placed(moments: Sequence[Shot], picture: str, tilemap: TileMap, letter: str) -> None:
    """There is such a picture on each such letter, at all of these moments."""
    wanted = places(tilemap, letter)
    for shot in moments:
        found = [found_at(shot, picture, place) for place in wanted]
        if all(found):
            continue
        drawn = shot.pictures(picture)
        if not drawn:
            is_covered = any(each.name == picture for each in shot.drawn)
            seen = "is drawn behind the scenery" if is_covered else "is not drawn"
            shot.fail(
                f"The check's map has the letter {letter}, but {picture} {seen}.",
                "behind-scenery" if is_covered else None,
            )
        on_screen = [each.on_screen for each in drawn]
        mistakes = {
            "camera-left-out": all(any(math.dist(a, b) < 2 for a in on_screen) for b in wanted),
            "only-one": len({each.pos for each in drawn}) == 1 < len(wanted) and any(found),
        }
        missing = wanted[found.index(None)]
        gap = min(math.dist(each.pos, missing) for each in drawn)
        shot.fail(
            f"One {letter} of the check's map has no {picture}. "
            f"The nearest is drawn {gap:.0f} pixels from the middle of its tile.",
            recognise(mistakes),
        )


def expect_one_frame(shot: Shot, picture: str, frames: int) -> None:
    """A strip that is as wide as it should be has square frames."""
    for each in shot.pictures(picture):
        width, height = each.part[2:] if each.part else each.size
        shot.expect(
            width < 1.5 * height,
            f"More than one of the {frames} frames of {picture} is drawn at once.",
            "whole-strip",
        )


def expect_sound(clip: Clip, name: str, times: int, story: str) -> None:
    """`story` begins the sentence: "While the fox takes 2 coins"."""
    beats = [n for n, shot in enumerate(clip) for sound in shot.sounds if sound == name]
    repeats = len(beats) > times + 2 and any(n + 1 in beats for n in beats)
    seen = "plays" if beats else "does not play"
    if times and beats:
        seen = f"should play {how_often(times)}, but it plays {how_often(len(beats))}"
    mistake = "sound-repeats" if repeats else None
    clip.last.expect(len(beats) == times, f'{story}, the sound "{name}" {seen}.', mistake)


def spread(values: Sequence[float]) -> float:
    return max(values) - min(values)


def reversals(values: Sequence[float], by: float = 2) -> int:
    """How often they turn from rising to falling, or back, leaving out any wobble below `by`."""
    turns, way, furthest = 0, 0.0, values[0]
    for value in values:
        if (value - furthest) * way > 0:
            furthest = value
        elif abs(value - furthest) >= by:
            turns, way, furthest = turns + bool(way), value - furthest, value
    return turns


def expect_placed_at(learner: Learner, picture: str, letter: str, row: int, column: int) -> None:
    """On a map that has only that thing, on flat ground to the right of the spawn."""
    rows = ["." * 12] * row + [f".P{letter:.>{column - 1}}".ljust(12, "."), "#" * 12]
    lane = sketch(" ".join(rows))
    expect_placed([Watched(learner, lane).play(wait(40))[0].last], picture, lane, letter)
