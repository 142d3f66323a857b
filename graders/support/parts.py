"""Drawing the learner's player, and finding its eight parts in what was drawn."""

from typing import Any, NoReturn

from jumpstart.grading.checks import fail, near, recognise
from jumpstart.grading.figures import Sprite
from jumpstart.grading.learner import Learner
from support.drawing import (
    PARTS,
    Copy,
    Frame,
    copies,
    has_calls,
    on_screen,
    player_sprites,
    shows,
    side_by_side,
)

SIZE = (320, 240)
# The first puts the player where the starter's placeholders do, so that step 1 can be seen alone.
VIEWS: list[dict[str, Any]] = [
    {"size": SIZE, "pos": pos, "camera": camera}
    for pos, camera in [
        ((160, 120), (0, 0)),
        ((190, 150), (90, 40)),
        ((3000.5, 801.25), (2790.25, 730.5)),
        ((20, -35), (-51, -200)),
    ]
]
CUTS = [list(cut) for cut, _, _ in PARTS.values()]
PLACES = [list(place) for _, place, _ in PARTS.values()]
FLIPS = [flip for _, _, flip in PARTS.values()]
_CUT_SIZES = [cut[2:] for cut in CUTS]
_BODY = list(PARTS).index("body")


def ideal(view: int = 0) -> list[Sprite]:
    return player_sprites(*on_screen(VIEWS[view]))


def own_frames(learner: Learner) -> list[Frame]:
    """A frame for each of the VIEWS, with the learner's own table of parts."""
    return list(learner.run("player.drawing", None, VIEWS))


def frames(learner: Learner) -> list[Frame]:
    """Moving the parts is a bonus, so the standard table is put back if that is what it takes."""
    drawn = own_frames(learner)
    if has_calls(drawn[0], ideal()):
        return drawn
    pinned = learner.attempt("player.drawing", list(PARTS.values()), VIEWS)
    return drawn if pinned.fault else list(pinned.value)


def misdrawn(learner: Learner, seen: str, mistake: str | None, view: int = 0) -> NoReturn:
    fail(seen, mistake, lambda: side_by_side(frames(learner)[view], ideal(view)))


def parts(learner: Learner, view: int = 0) -> list[Copy]:
    """The copy of each of the eight parts, however they were drawn."""
    frame = frames(learner)[view]
    if shows(frame, ideal(view)):
        return [Copy(list(cut), list(place), flip) for _, cut, place, flip in ideal(view)]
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
    misdrawn(learner, seen, recognise(mistakes), view)


def rectangles(drawn: list[Copy]) -> list[list[float]]:
    """Where each part is on the screen."""
    return [copy.place or [0, 0, *SIZE] for copy in drawn]


def centre(drawn: list[Copy]) -> tuple[float, float]:
    """Where the body says that the centre is."""
    left, top, _, _ = rectangles(drawn)[_BODY]
    return left - PLACES[_BODY][0], top - PLACES[_BODY][1]


def layout_mistake(drawn: list[Copy]) -> str | None:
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
        "place-order": True,
    }
    return recognise(mistakes)


def position_mistake(centres: list[tuple[float, float]]) -> str | None:
    """Why the player is not where the camera sees it, from its centre in each of the VIEWS."""

    def either_axis_is(pos: int, camera: int) -> bool:
        return any(
            all(
                near(seen[axis], pos * view["pos"][axis] + camera * view["camera"][axis], 1)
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
        or near([seen[::-1] for seen in centres], [on_screen(view) for view in VIEWS], 1),
    }
    return recognise(mistakes)
