"""Version 1 of the standard rules, written for speed. A property test pins it to the solutions."""

from dataclasses import dataclass
from math import ceil, floor

from jumpstart.rules.tilemap import FINISH, OPEN_TILES, START, TILE, TileMap

RULES_VERSION = 1
TICK_RATE = 50
HALF = 32

_SOLID = bytes(tile not in OPEN_TILES for tile in range(256))

Body = tuple[float, float, float, float]
"""x, y, vx, vy"""


@dataclass(frozen=True)
class Physics:
    """The constants of physics.py, in lower case."""

    gravity: float = 0.75
    jump_speed: float = 21
    ground_friction: float = 0.5
    air_friction: float = 0.95
    ground_acceleration: float = 4
    air_acceleration: float = 2
    max_speed: float = 8

    def constants(self) -> dict[str, float]:
        """The values under the names that the learner's module gives them."""
        return {name.upper(): value for name, value in vars(self).items()}

    def steer(self, vx: float, vy: float, d: int, jump: bool, ground: bool) -> tuple[float, float]:
        """The velocity after one update's keys and gravity."""
        if ground:
            vx = self.ground_friction * vx + self.ground_acceleration * d
        else:
            vx = self.air_friction * vx + self.air_acceleration * d
        top = self.max_speed
        return (
            top if vx > top else -top if vx < -top else vx,
            (-self.jump_speed if jump and ground else vy) + self.gravity,
        )


STANDARD = Physics()


class World:
    """Moves a body through one map. It keeps no state, so a search can branch freely."""

    def __init__(self, tilemap: TileMap, physics: Physics = STANDARD) -> None:
        self.tilemap = tilemap
        self.physics = physics
        self.void = (tilemap.height + 2) * TILE
        self._solid = [row.translate(_SOLID) for row in tilemap.rows]
        self._last_column = tilemap.width - 1
        self._last_row = tilemap.height - 1

    def solid(self, column: int, row: int) -> int:
        cells = self._solid[0 if row < 0 else row if row < self._last_row else -1]
        return cells[0 if column < 0 else column if column < self._last_column else -1]

    def grounded(self, x: float, y: float) -> bool:
        row = floor((y + HALF + 1) / TILE)
        return bool(
            self.solid(floor((x - HALF) / TILE), row)
            or self.solid(ceil((x + HALF) / TILE) - 1, row)
        )

    def advance(self, body: Body, direction: int, jump: bool) -> Body:
        """Steps 2 to 6 of an update."""
        x, y, vx, vy = body
        solid = self.solid
        vx, vy = self.physics.steer(vx, vy, direction, jump, self.grounded(x, y))

        top, bottom = floor((y - HALF) / TILE), ceil((y + HALF) / TILE) - 1
        for column in _entered(x, vx):
            if solid(column, top) or solid(column, bottom):
                x, vx = _flush(column, vx), 0.0
                break
        x += vx

        left, right = floor((x - HALF) / TILE), ceil((x + HALF) / TILE) - 1
        for row in _entered(y, vy):
            if solid(left, row) or solid(right, row):
                y, vy = _flush(row, vy), 0.0
                break
        return x, y + vy, vx, vy


def _entered(at: float, by: float) -> range:
    if by > 0:
        return range(ceil((at + HALF) / TILE), ceil((at + by + HALF) / TILE))
    return range(floor((at - HALF) / TILE) - 1, floor((at + by - HALF) / TILE) - 1, -1)


def _flush(cell: int, by: float) -> float:
    return float(cell * TILE - HALF if by > 0 else (cell + 1) * TILE + HALF)


def stopwatch_after(ticks: int | None, tile: int) -> tuple[int | None, bool]:
    """Step 7 of an update: the time on `tile`, and whether it is final. None is not started."""
    if tile == START:
        return 0, False
    if ticks is None:
        return None, False
    return (ticks, True) if tile == FINISH else (ticks + 1, False)


class Simulation:
    """A whole game without a window: the player, the restart rule and the stopwatch."""

    def __init__(self, tilemap: TileMap, physics: Physics = STANDARD) -> None:
        self.world = World(tilemap, physics)
        self.body: Body = (*tilemap.spawn, 0.0, 0.0)
        self.running: int | None = None
        self.last: int | None = None
        self.best: int | None = None

    @property
    def position(self) -> tuple[float, float]:
        return self.body[:2]

    def step(self, keys: str, restart: bool = False) -> None:
        """One update. `keys` holds L, R and J for left, right and jump."""
        world = self.world
        if restart or self.body[1] > world.void:
            self.body = (*world.tilemap.spawn, 0.0, 0.0)
            self.running = self.last = None
        self.body = body = world.advance(self.body, ("R" in keys) - ("L" in keys), "J" in keys)

        tile = world.tilemap.tile_at(body[0], body[1])
        self.running, finished = stopwatch_after(self.running, tile)
        if finished and (ticks := self.running) is not None:
            self.running, self.last = None, ticks
            self.best = ticks if self.best is None else min(self.best, ticks)
