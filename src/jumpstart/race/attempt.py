"""One go at a map, from the spawn: the keys, where they led, the time and the splits.

A split's gate is the open space around a spot on the rival's route. It spreads through air and
never through a wall, so the next corridor of a winding map is not part of it. The rival and the
player are both timed as they first enter it. A shortcut simply misses a gate.
"""

from dataclasses import dataclass, replace

from jumpstart.race.runs import MAX_UPDATES, Run, pack
from jumpstart.race.store import Constants
from jumpstart.race.tracks import Track
from jumpstart.race.verification import Ghost, Position, verify
from jumpstart.rules.simulation import TICK_RATE, Simulation, stopwatch_after
from jumpstart.rules.tilemap import OPEN_TILES, START, TILE, TileMap

Cell = tuple[int, int]

REACH = 5  # tiles: more than a jump is high, so that nobody hops over a gate
SPACING = 4 * TICK_RATE
FEWEST, MOST = 3, 8


@dataclass(frozen=True)
class Gate:
    cells: frozenset[Cell]
    ticks: int
    """The rival's time here."""


class Splits:
    """One attempt's way through the gates."""

    def __init__(self, gates: list[Gate]) -> None:
        self.gates = gates
        self.gaps: dict[int, int] = {}
        """By gate: the ticks behind the rival, or ahead if negative."""

    def visit(self, position: Position, ticks: int) -> None:
        cell = _cell(position)
        for number in range(max(self.gaps, default=-1) + 1, len(self.gates)):
            if cell in self.gates[number].cells:
                self.gaps[number] = ticks - self.gates[number].ticks
                return

    def latest(self) -> tuple[int, int] | None:
        """The newest gap, and the player's time when it was taken."""
        if not self.gaps:
            return None
        number = max(self.gaps)
        return self.gaps[number], self.gates[number].ticks + self.gaps[number]


def gates_along(rival: Ghost, tilemap: TileMap) -> list[Gate]:
    route = [_cell(rival.at(ticks)) for ticks in range(rival.ticks + 1)]
    first_visits: dict[Cell, int] = {}
    for ticks, cell in enumerate(route):
        first_visits.setdefault(cell, ticks)
    count = min(max(rival.ticks // SPACING, FEWEST), MOST)
    stretch = max(rival.ticks // (count + 1), 1)
    gates: list[Gate] = []
    for due in range(stretch, stretch * count + 1, stretch):
        # Where the route doubles back, look further on for ground that is new.
        for spot in route[due :: max(stretch // 20, 1)][:30]:
            cells = _space_around(spot, tilemap)
            entered = min(first_visits[cell] for cell in cells if cell in first_visits)
            if entered >= due and (not gates or entered > gates[-1].ticks + stretch // 2):
                gates.append(Gate(cells, entered))
                break
    return gates


def _cell(position: Position) -> Cell:
    return int(position[0] // TILE), int(position[1] // TILE)


def _space_around(centre: Cell, tilemap: TileMap) -> frozenset[Cell]:
    found = {centre}
    for dx, dy in [(0, 1), (1, 0)] * REACH:  # by turns, which makes a square where there is room
        near = {(x + dx * way, y + dy * way) for x, y in found for way in (-1, 1)}
        found |= {cell for cell in near - found if tilemap.cell(*cell) in OPEN_TILES}
    return frozenset(found)


class Attempt:
    """Timed from the player's positions, so a learner's own stopwatch has no say in it."""

    def __init__(self, track: Track, gates: list[Gate]) -> None:
        self.track = track
        self.rules = Simulation(track.tilemap)
        """Where the standard rules take the same keys. Step it before calling `record`."""
        self.keys: list[str] = []
        self.path: list[Position] = [track.tilemap.spawn]
        self.splits = Splits(gates)
        self.ticks: int | None = None
        """None until the start line."""
        self.finished = False
        self.strayed = False
        """Whether the player has left the standard rules' path."""
        self.slow = False
        self._has_moved = False

    @property
    def is_lost(self) -> bool:
        """Fallen off the map, or too long to be a run."""
        return self.path[-1][1] > self.rules.world.void or len(self.keys) >= MAX_UPDATES

    def record(self, keys: str, position: Position) -> None:
        x, y = self.rules.position
        self.strayed |= abs(x - position[0]) + abs(y - position[1]) > 1
        self._has_moved |= bool(keys)
        if self.keys and not self._has_moved and self.path[-1] == position == (x, y):
            return  # waiting at the spawn, for however long, is not part of the run
        self.keys.append(keys)
        self.path.append(position)
        tile = self.track.tilemap.tile_at(*position)
        self.ticks, self.finished = stopwatch_after(self.ticks, tile)
        if tile == START:
            self.slow, self.splits = False, Splits(self.splits.gates)
        elif self.ticks is not None and not self.finished:
            self.splits.visit(position, self.ticks)

    def to_run(self, player: str, physics: Constants) -> Run:
        """With `physics` and the path in it exactly when `verify` refuses it."""
        assert self.finished and self.ticks is not None
        tilemap = self.track.tilemap
        slow = {"slow_motion": True} if self.slow else {}
        run = Run(player, self.track.name, tilemap.sha256, self.ticks, pack(self.keys), extras=slow)
        if verify(run, tilemap).valid:
            return run
        path = [[round(x, 1), round(y, 1)] for x, y in self.path]
        return replace(run, extras={**slow, "physics": dict(physics), "path": path})
