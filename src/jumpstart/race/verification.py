"""Recomputing a run under the standard rules, to verify it or to race its ghost."""

from dataclasses import dataclass
from typing import Literal

from jumpstart.race.runs import Run
from jumpstart.race.times import format_ticks
from jumpstart.rules.simulation import RULES_VERSION, Simulation
from jumpstart.rules.tilemap import TileMap

Standing = Literal["valid", "custom", "other-map", "other-rules", "wrong-time"]

Position = tuple[float, float]
_FAR = 1e9


@dataclass(frozen=True)
class Verdict:
    standing: Standing
    ticks: int | None = None
    """The recomputed time, if the inputs reach the finish."""
    reason: str = ""

    @property
    def valid(self) -> bool:
        return self.standing == "valid"


@dataclass(frozen=True)
class Replay:
    path: list[tuple[float, float]]
    """The player's centre: at the spawn, then after each update up to the finish."""
    ticks: int | None

    @property
    def start(self) -> int:
        """The index in `path` at which the stopwatch last stood at 0."""
        return 0 if self.ticks is None else len(self.path) - 2 - self.ticks


def replay(run: Run, tilemap: TileMap) -> Replay:
    """A run ends at its first finish."""
    rules = Simulation(tilemap)
    path = [rules.position]
    for keys in run.keys():  # noqa: SIM118
        rules.step(keys)
        path.append(rules.position)
        if rules.last is not None:
            break
    return Replay(path, rules.last)


def verify(run: Run, tilemap: TileMap) -> Verdict:
    if run.rules != RULES_VERSION:
        reason = f"It follows version {run.rules} of the rules, and this is {RULES_VERSION}."
        return Verdict("other-rules", None, reason)
    if run.map_sha256 != tilemap.sha256:
        return Verdict("other-map", None, "It was made on another map, or another version of it.")
    ticks = replay(run, tilemap).ticks
    if run.is_slow:
        return Verdict("custom", ticks, "It was played in slow motion, so it is not ranked.")
    if ticks == run.ticks:
        return Verdict("valid", ticks)
    if run.is_custom:
        return Verdict("custom", ticks, "It was made with customised physics, so it is not ranked.")
    outcome = "never reach the finish" if ticks is None else f"take {format_ticks(ticks)}"
    return Verdict(
        "wrong-time", ticks, f"It claims {format_ticks(run.ticks)}, but its keys {outcome}."
    )


@dataclass(frozen=True)
class Ghost:
    run: Run
    path: list[Position]
    """At the spawn, then after each update up to the finish."""
    ticks: int
    ranked: bool

    @property
    def start(self) -> int:
        """The index in `path` at which it leaves the start line."""
        return len(self.path) - 2 - self.ticks

    def at(self, ticks: int) -> Position:
        """It waits on the start line at 0, and stays on the finish afterwards."""
        return self.path[min(self.start + ticks, len(self.path) - 1)]


def ghost_of(run: Run, tilemap: TileMap) -> Ghost | None:
    """None if the run does not belong on this map, or does not do what it claims."""
    if run.map_sha256 != tilemap.sha256:
        return None
    replayed = replay(run, tilemap)
    if replayed.ticks == run.ticks:
        return Ghost(run, replayed.path, run.ticks, ranked=not run.is_slow)
    path = run.extras.get("path")
    if not (run.is_custom and isinstance(path, list) and 0 <= run.ticks <= len(path) - 2):
        return None
    if not all(map(_is_position, path)):
        return None
    return Ghost(run, [(x, y) for x, y in path], run.ticks, ranked=False)


def _is_position(item: object) -> bool:
    match item:
        case [int() | float() as x, int() | float() as y]:
            return abs(x) < _FAR and abs(y) < _FAR
    return False
