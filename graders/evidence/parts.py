"""Drawing the learner's player, and finding its eight parts in what was drawn."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from evidence.pictures import PARTS, copies, has_calls, player_sprites, shows, side_by_side
from jumpstart.grading.checks import fail, near, recognise
from jumpstart.grading.figures import Sprite
from jumpstart.grading.game import Game, View
from jumpstart.grading.learner import Stopped
from jumpstart.grading.observations import Call, PlayerFrame
from jumpstart.grading.plans import planned
from plans import player

SIZE = (320, 240)
# The first puts the player where the starter's placeholders do, so that step 1 can be seen alone.
VIEWS = [
    View(SIZE, pos=(160, 120), camera=(0, 0)),
    View(SIZE, pos=(190, 150), camera=(90, 40)),
    View(SIZE, pos=(3000.5, 801.25), camera=(2790.25, 730.5)),
    View(SIZE, pos=(20, -35), camera=(-51, -200)),
]
CUTS = [list(cut) for cut, _, _ in PARTS.values()]
PLACES = [list(place) for _, place, _ in PARTS.values()]
FLIPS = [flip for _, _, flip in PARTS.values()]
_CUT_SIZES = [cut[2:] for cut in CUTS]
_STANDARD_TABLE = list(PARTS.values())
_POSE = 20
"""Pixels."""
_BODY = list(PARTS).index("body")


def ideal(view: int = 0) -> list[Sprite]:
    return player_sprites(*VIEWS[view].on_screen)


def table_for(game: Game) -> Sequence[object] | None:
    """Moving the parts is a bonus, so the standard table is put back if that is what it takes."""
    if not has_calls(game.player.draw(VIEWS)[0], ideal()):
        with suppress(Stopped):
            game.player.draw(VIEWS, _STANDARD_TABLE)
            return _STANDARD_TABLE
    return None


def frames(game: Game) -> list[PlayerFrame]:
    with planned(player.drawn, game, VIEWS[0]):
        return game.player.draw(VIEWS, table_for(game))


def misdrawn(game: Game, seen: str, mistake: str | None, view: int = 0) -> NoReturn:
    with planned(player.drawn, game, VIEWS[view]):
        fail(seen, mistake, lambda: side_by_side(frames(game)[view], ideal(view)))


def parts(game: Game, view: int = 0) -> list[Call]:
    """The copy of each of the eight parts, however they were drawn."""
    frame = frames(game)[view]
    if shows(frame, ideal(view)):
        return [Call("copy", "", [*cut], [*place], flip) for _, cut, place, flip in ideal(view)]
    made = copies(frame)
    remaining = iter(made)
    found = [next((copy for copy in remaining if copy.source == cut), None) for cut in CUTS]
    if all(found):
        return [copy for copy in found if copy]

    sources = [copy.source for copy in made]
    mistakes = {
        "nothing-copied": not made,
        "only-first-part": sources == CUTS[:1],
        "only-last-part": sources == CUTS[-1:],
        "whole-sheet": not any(sources),
        "rectangles-swapped": [rect[2:] for rect in rectangles(made)] == _CUT_SIZES,
        "wrong-source": not any(source in CUTS for source in sources),
        "wrong-order": sorted(map(str, sources)) == sorted(map(str, CUTS)),
        "parts-skipped": all(source in CUTS for source in sources),
    }
    if len(made) < len(PARTS):
        seen = f"The player has 8 parts, but your code copies {len(made) or 'none'}."
    else:
        seen = "The pieces that your code copies are not those of PARTS, in that order."
    misdrawn(game, seen, recognise(mistakes), view)


def rectangles(drawn: Sequence[Call]) -> list[Sequence[float]]:
    """Where each part is on the screen."""
    return [copy.place or [0, 0, *SIZE] for copy in drawn]


def centre(drawn: Sequence[Call]) -> tuple[float, float]:
    """Where the body says that the centre is."""
    left, top, _, _ = rectangles(drawn)[_BODY]
    return left - PLACES[_BODY][0], top - PLACES[_BODY][1]


def is_a_pose(drawn: Sequence[Call]) -> bool:
    """Whether the feet or the eyes have been moved a little on purpose, as in a step or a glance.

    A slip in the loop moves both, because it does the same wrong sum for every part.
    """
    x, y = centre(drawn)
    offsets = [(left - x, top - y) for left, top, *_ in rectangles(drawn)]

    def lie_within(pixels: float, word: str) -> bool:
        every = zip(PARTS, offsets, PLACES, strict=True)
        return all(near(it, place[:2], pixels) for name, it, place in every if word in name)

    is_one_kind = lie_within(1, "foot") or lie_within(1, "eye")
    return is_one_kind and lie_within(1, "body") and lie_within(_POSE, "")


def layout_mistake(drawn: Sequence[Call]) -> str | None:
    """Why the parts are not where they belong around the body."""
    rects = rectangles(drawn)

    def spread(axis: int, sign: int) -> bool:
        """Whether the parts lie along one axis at `sign` times their proper offsets."""
        offsets = [sign * (place[axis] - PLACES[_BODY][axis]) for place in PLACES]
        return near([rect[axis] - rects[_BODY][axis] for rect in rects], offsets, 1)

    sizes = [rect[2:] for rect in rects]
    mistakes = {
        "no-destination": not any(copy.place for copy in drawn),
        "size-from-source": near(sizes, _CUT_SIZES),
        "offset-ignored": spread(0, 0) or spread(1, 0),
        "offset-subtracted": spread(0, -1) or spread(1, -1),
        "place-order": near(sizes, [place[:1:-1] for place in PLACES]),
    }
    return recognise(mistakes)


def position_mistake(centres: list[tuple[float, float]]) -> str | None:
    """Why the player is not where the camera sees it, from its centre in each of the VIEWS."""

    def either_axis_is(pos: int, camera: int) -> bool:
        return any(
            all(
                near(seen[axis], pos * view.pos[axis] + camera * view.camera[axis], 1)
                for seen, view in zip(centres, VIEWS, strict=True)
            )
            for axis in (0, 1)
        )

    mistakes = {
        "placeholder-kept": any(len({seen[axis] for seen in centres}) == 1 for axis in (0, 1)),
        "camera-ignored": either_axis_is(1, 0),
        "camera-added": either_axis_is(1, 1),
        "subtracted-backwards": either_axis_is(-1, 1),
        "axes-mixed": either_axis_is(1, -1)
        or near([seen[::-1] for seen in centres], [view.on_screen for view in VIEWS], 1),
    }
    return recognise(mistakes)
