"""Searching for a route: weighted A* over short key presses, under the real rules.

Effort is counted in simulated updates, so the same map gives the same route on any computer.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import inf
from typing import NamedTuple

from jumpstart.race.runs import MAX_UPDATES, Inputs, pack
from jumpstart.rules.cells import JUMP_ROWS, Cell, cell_at, cells_of, has_footing, is_open
from jumpstart.rules.simulation import STANDARD, Body, Physics, World, stopwatch_after
from jumpstart.rules.tilemap import FINISH, START, TILE, TileMap

_DIRECTIONS = {"R": 1, "L": -1, "": 0}
_TOEHOLD = 16
"""How far past an edge a careful player's centre may be when it jumps."""
_MARGIN = 3 * TILE
"""Beside the map nothing changes, so the search goes no further out than this."""

MOST_PLACES = 150_000

Place = tuple[int, int, int]
"""Column, row, and the rows that the player can still rise before landing."""

# Columns, rows, and roughly the updates that the move takes.
_MOVES = (
    *((side, down, 9 if down < 0 else 8) for side in (-1, 1) for down in (-1, 0, 1)),
    (0, -1, 7),
    (0, 1, 3),
)


@dataclass(frozen=True)
class Effort:
    steps: int
    """The most updates to simulate."""
    haste: float
    """At 1 it looks hard for the best route. Higher settles for any route, and sooner."""
    press: int = 6
    """The updates for which keys stay as they are, unless the player lands."""
    grain: int = 32
    """Players this many pixels apart count as being in different places."""
    careful: bool = True
    """Leave out the jumps that need perfect timing."""
    unhurried: bool = False
    """Stay on the ground for one press after every landing."""


ROUGH = Effort(500_000, haste=3)
POLISH = Effort(350_000, haste=1, grain=24)
DARING = Effort(1_000_000, haste=3, press=3, grain=12, careful=False)


@dataclass(frozen=True)
class Route:
    inputs: Inputs
    ticks: int


class _Node(NamedTuple):
    body: Body
    clock: int | None = None
    """The stopwatch, once it has been started."""
    parent: _Node | None = None
    keys: str = ""
    updates: int = 0
    finished: bool = False

    @property
    def just_landed(self) -> bool:
        return self.body[3] == 0 and self.parent is not None and self.parent.body[3] > 0

    def inputs(self) -> Inputs:
        held: list[str] = []
        node = self
        while node.parent:
            held += [node.keys] * node.updates
            node = node.parent
        return pack(reversed(held))


class Search:
    """Looks for routes through a map with a start and a finish, and remembers where it has been."""

    def __init__(self, tilemap: TileMap, physics: Physics = STANDARD) -> None:
        self._tilemap = tilemap
        self._world = World(tilemap, physics)
        self._to_start = Compass(tilemap, START)
        self._to_finish = Compass(tilemap, FINISH)
        self._nearest = _Node((*tilemap.spawn, 0.0, 0.0))
        self._nearness = (True, inf)
        self.visited: set[Cell] = set()
        self.steps = 0

    @property
    def started(self) -> bool:
        """Whether any try has started the stopwatch."""
        return self._nearest.clock is not None

    @property
    def nearest(self) -> Cell:
        """Of all the places where it stood, the one that seemed nearest to winning."""
        return cell_at(self._tilemap, *self._nearest.body[:2])

    def run(self, effort: Effort, to_beat: float = inf) -> Route | None:
        """A route faster than `to_beat`. None proves nothing: the search skips many tries."""
        last_step = self.steps + effort.steps
        order = count()
        queue = [(0.0, next(order), _Node((*self._tilemap.spawn, 0.0, 0.0)))]
        clocks: dict[tuple[object, ...], int] = {}
        while queue and self.steps < last_step:
            node = heapq.heappop(queue)[2]
            clock = node.clock or 0
            if node.finished:
                inputs = node.inputs()
                return Route(inputs, clock) if sum(n for n, _ in inputs) <= MAX_UPDATES else None
            if clock > clocks.get(_likeness(node, effort.grain), inf):
                continue
            for child in self._children(node, effort):
                clock, likeness = child.clock or 0, _likeness(child, effort.grain)
                if clock < min(to_beat, clocks.get(likeness, inf)):
                    clocks[likeness] = clock
                    promise = clock + effort.haste * self._time_left(child)
                    heapq.heappush(queue, (promise, next(order), child))
        return None

    def _children(self, node: _Node, effort: Effort) -> Iterator[_Node]:
        x, y, _, vy = node.body
        can_jump = self._world.grounded(x, y) and not (effort.unhurried and node.just_landed)
        if can_jump and effort.careful:
            below = int(y // TILE) + 1
            feet = (int((x + side) // TILE) for side in (-_TOEHOLD, _TOEHOLD))
            can_jump = vy == 0 and any(self._world.solid(foot, below) for foot in feet)
        for jump in ("", "J") if can_jump else ("",):
            for arrow in _DIRECTIONS:
                child = self._press(node, arrow, jump, effort.press)
                x, y = child.body[:2]
                inside = -_MARGIN < x < self._tilemap.width * TILE + _MARGIN
                if child.finished or (inside and y <= self._world.void):
                    yield child

    def _press(self, node: _Node, arrow: str, jump: str, most: int) -> _Node:
        """Hold keys until the time is up, or the player lands, falls out or finishes."""
        advance, tile_at, void = self._world.advance, self._tilemap.tile_at, self._world.void
        body, clock, direction = node.body, node.clock, _DIRECTIONS[arrow]
        updates, finished, interrupted = 0, False, False
        while updates < most and not (finished or interrupted):
            updates += 1
            falling = body[3] > 0
            body = advance(body, direction, bool(jump))
            clock, finished = stopwatch_after(clock, tile_at(body[0], body[1]))
            interrupted = (falling and body[3] == 0) or body[1] > void
        self.steps += updates
        return _Node(body, clock, node, arrow + jump, updates, finished)

    def _time_left(self, node: _Node) -> float:
        if node.finished:
            return 0
        x, y, _, vy = node.body
        self.visited.add(cell_at(self._tilemap, x, y))
        waiting = node.clock is None
        left = (self._to_start if waiting else self._to_finish).time_left(node.body)
        if (waiting, left) < self._nearness and vy == 0 and self._world.grounded(x, y):
            self._nearest, self._nearness = node, (waiting, left)
        return left + self._to_finish.time_left(node.body) if waiting else left


def _likeness(node: _Node, grain: int) -> tuple[object, ...]:
    """Of the tries that are alike, only the fastest is followed."""
    x, y, vx, vy = node.body
    stage = node.clock is None, node.just_landed, node.finished
    return x // grain, y // grain, round(vx / 8), vy // 4, vy == 0, stage


def find_route(search: Search) -> Route | None:
    """A good route that a person could follow or, failing that, any route."""
    if route := search.run(ROUGH):
        return search.run(POLISH, to_beat=route.ticks) or route
    return search.run(DARING)


class Compass:
    """Points to the nearest tile of one kind, round walls and up only where there are steps."""

    def __init__(self, tilemap: TileMap, tile: int) -> None:
        self._tilemap = tilemap
        self._target = next(cells_of(tilemap, tile))
        self._times = _times_to(tilemap, tile)
        self._longest = max(self._times.values())

    def time_left(self, body: Body) -> float:
        x, y, _, vy = body
        column, row = cell_at(self._tilemap, x, y)
        peak = y - vy * vy / (2 * STANDARD.gravity) if vy < 0 else y
        lift = min(max(row - int(peak // TILE), 0), JUMP_ROWS)
        best = inf
        for near in (column - 1, column, column + 1):
            walk = abs((near + 0.5) * TILE - x) / STANDARD.max_speed
            best = min(best, self._times.get((near, row, lift), inf) + walk)
        if best < inf:
            return best
        across, down = self._target
        pixels = abs((across + 0.5) * TILE - x) + abs((down + 0.5) * TILE - y)
        return self._longest + pixels / STANDARD.max_speed


def _times_to(tilemap: TileMap, tile: int) -> dict[Place, int]:
    """Dijkstra's algorithm, backwards from the tiles."""

    @cache
    def free(column: int, row: int) -> bool:
        inside = 0 <= column < tilemap.width and 0 <= row < tilemap.height
        return inside and is_open(tilemap, column, row)

    @cache
    def lifts_before(column: int, row: int, needed: int) -> range:
        if needed > JUMP_ROWS:
            return range(0)
        return range(0 if has_footing(tilemap, column, row) else needed, JUMP_ROWS + 1)

    goals = zip(range(MOST_PLACES), cells_of(tilemap, tile), strict=False)
    queue = sorted((0, (*cell, lift)) for _, cell in goals for lift in range(JUMP_ROWS + 1))
    times = {place: time for time, place in queue}
    while queue and len(times) < MOST_PLACES:
        time, (column, row, lift) = heapq.heappop(queue)
        if time > times[column, row, lift]:
            continue
        for across, down, cost in _MOVES:
            x, y = column - across, row - down
            if (down > 0 and lift) or not (free(x, y) and (free(x, row) or free(column, y))):
                continue
            for before in lifts_before(x, y, lift + (down < 0)):
                if time + cost < times.get((x, y, before), inf):
                    times[x, y, before] = time + cost
                    heapq.heappush(queue, (time + cost, (x, y, before)))
    return times
