"""Telling a copied run from one that was played, by what it does and never by what it says.

Two runs are alike if they take the same time and make the same moves on the same ticks of the
stopwatch. People cannot repeat themselves to a fiftieth of a second for long, but they can for a
move or two, so a run with very few moves is like no other.
"""

from dataclasses import dataclass
from functools import lru_cache

from jumpstart.race.runs import Run
from jumpstart.race.search import DARING, Search, find_route
from jumpstart.rules.simulation import Simulation
from jumpstart.rules.tilemap import TileMap

FEWEST_MOVES = 5
"""For two players' runs to be alike. A class has very many pairs, and any could match by luck."""
FEWEST_KNOWN_MOVES = 3
"""For a run to be like one that a program made."""
_SHARE = 0.9

Event = tuple[int, str]
"""Updates since the stopwatch started, and keys."""


@dataclass(frozen=True)
class Style:
    ticks: int
    moves: frozenset[Event]
    """The turns and jumps that took effect, and whose moment the player chose."""
    run_up: frozenset[Event]
    """The same before the start line, where a copy can add or change some at no cost."""
    presses: frozenset[Event]
    """Each change of keys, with an effect or not. They tell more, but are easily padded."""
    is_rhythmic: bool
    """Whether it mostly moves on the search's beat, which begins afresh at each landing."""

    def is_like(self, other: "Style", fewest: int = FEWEST_MOVES) -> bool:
        return self.ticks == other.ticks and (
            _agree(self.moves, other.moves, fewest)
            or _agree(self.moves | self.run_up, other.moves | other.run_up, fewest)
            or _agree(self.presses, other.presses, fewest + 1)
        )


def _agree(one: frozenset[Event], other: frozenset[Event], fewest: int) -> bool:
    """Whether nearly all of the smaller is in the larger, so that a hop more hides nothing."""
    return len(one & other) >= max(fewest, _SHARE * min(len(one), len(other)))


def style_of(run: Run, tilemap: TileMap) -> Style:
    """Of a run that finishes."""
    game = Simulation(tilemap)
    moves: list[Event] = []
    presses: list[Event] = []
    on_beat: list[bool] = []
    held, steering, start, landing = "", "", 0, None
    earlier = before = game.body
    for update, keys in enumerate(run.keys()):
        game.step(keys)
        after = game.body
        made = []
        way = "" if ("L" in keys) == ("R" in keys) else keys[0]
        if after[2] and way != steering:  # against a wall, it makes no difference
            made.append(steering := way)
        # A jump at the very moment of landing only shows that the key was down.
        if after[3] < min(before[3], 0) and game.world.grounded(*earlier[:2]):
            made.append("J")
        moves += [(update, move) for move in made]
        if landing is not None:
            on_beat += [(update - landing) % DARING.press == 0] * len(made)
        if keys != held:
            presses.append((update, held := keys))
        if before[3] > 0 == after[3]:
            landing = update + 1
        if game.running == 0:
            start, landing, on_beat = update, None, []
        if game.last is not None:
            break
        earlier, before = before, after
    # Setting off is no choice: everybody does it, and it only decides when the clock starts.
    off = presses[0][0] if presses else 0
    return Style(
        run.ticks,
        frozenset((update - start, move) for update, move in moves if update > start),
        frozenset((update - start, move) for update, move in moves if off < update <= start),
        frozenset((update - start, keys) for update, keys in presses[1:]),
        2 * sum(on_beat) >= len(on_beat),
    )


def is_found_route(run: Run, style: Style, tilemap: TileMap) -> bool:
    """Whether it is the run that `map check` makes. The search is slow, so it is asked last."""
    if run.is_from_map_check:
        return True
    if not (style.is_rhythmic and style.is_like(style, FEWEST_KNOWN_MOVES)):
        return False
    found = _found_route(tilemap)
    return found is not None and style.is_like(found, FEWEST_KNOWN_MOVES)


@lru_cache(maxsize=512)
def _found_route(tilemap: TileMap) -> Style | None:
    if not (route := find_route(Search(tilemap))):
        return None
    return style_of(Run("", "", tilemap.sha256, route.ticks, route.inputs), tilemap)
