"""Proofs that a map cannot be finished.

Each follows a player who can do all that a real one can, and more. If even that player fails, so
does every run. If it succeeds, or the map is too large to tell, nothing is proved.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache

from jumpstart.rules.cells import cell_at, has_footing, is_open
from jumpstart.rules.simulation import HALF, STANDARD
from jumpstart.rules.tilemap import FINISH, START, TILE, TileMap

MOST_PLACES = 300_000

_Place = tuple[int, int, int]
"""Column, row, and the row from which the player last took off."""
_Moves = Callable[[_Place, int], Iterator[tuple[_Place, int]]]
"""From a place and the columns crossed since taking off, to the next such pairs."""

_GOALS = {
    START: "the start from the spawn",
    FINISH: "the finish from the start",
}


def why_impossible(tilemap: TileMap) -> str | None:
    """The reason, if there is a proof. The spawn must not overlap a wall."""
    if missed := _missed(tilemap, _flying(tilemap)):
        return f"No open path of tiles leads to {_GOALS[missed]}. Make a hole in the wall."
    if missed := _missed(tilemap, _jumping(tilemap)):
        return (
            f"No jumps can reach {_GOALS[missed]}. "
            "A step can be 4 tiles high at most, and a level gap 7 tiles wide."
        )
    return None


def _missed(tilemap: TileMap, moves: _Moves) -> int | None:
    """The first of the start and the finish that is certainly out of reach."""
    column, row = cell_at(tilemap, *tilemap.spawn)
    sources = {(column, row, row): 0}
    for goal in _GOALS:
        reached = _flood(sources, moves)
        if reached is None:
            return None
        sources = {at: n for at, n in reached.items() if tilemap.cell(at[0], at[1]) == goal}
        if not sources:
            return goal
    return None


def _flood(sources: dict[_Place, int], moves: _Moves) -> dict[_Place, int] | None:
    reached = dict(sources)
    queue = deque(sources)
    while queue:
        if len(reached) > MOST_PLACES:
            return None
        place = queue.popleft()
        for near, crossed in moves(place, reached[place]):
            if near not in reached or crossed < reached[near]:
                reached[near] = crossed
                queue.append(near)
    return reached


def _neighbours(tilemap: TileMap, column: int, row: int) -> Iterator[tuple[int, int]]:
    """The centre moves along one axis at a time. Two rows below the map, it has yet to restart."""
    for x, y in (column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1):
        if 0 <= x < tilemap.width and 0 <= y <= tilemap.height + 2 and is_open(tilemap, x, y):
            yield x, y


def _flying(tilemap: TileMap) -> _Moves:
    def moves(place: _Place, _: int) -> Iterator[tuple[_Place, int]]:
        return (((x, y, 0), 0) for x, y in _neighbours(tilemap, place[0], place[1]))

    return moves


def _jumping(tilemap: TileMap) -> _Moves:
    """A player who flies too, but only below the arc of the best jump from its last footing."""

    def moves(place: _Place, crossed: int) -> Iterator[tuple[_Place, int]]:
        column, row, take_off = place
        if has_footing(tilemap, column, row) and (take_off, crossed) != (row, 0):
            yield (column, row, row), 0
            if row <= take_off:  # the new jump's arc covers the old one
                return
        for x, y in _neighbours(tilemap, column, row):
            now_crossed = crossed + (x != column)
            if y >= take_off + _least_drop(now_crossed):
                yield (x, y, take_off), now_crossed

    return moves


@cache
def _least_drop(crossed: int) -> int:
    """The rows by which a player is below its take-off, at best, once it has crossed columns."""
    peak = STANDARD.jump_speed // STANDARD.gravity
    updates = max((crossed - 1) * TILE // STANDARD.max_speed, peak)
    fallen = STANDARD.gravity * updates * (updates + 1) / 2 - STANDARD.jump_speed * updates
    return int((HALF - 1 + fallen) // TILE)  # it may jump from one pixel above the ground
