"""A test run of a game in a check's worker, to see whether it can be raced as it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from jumpstart.course.objectives import GAME, game_objectives
from jumpstart.grading.checks import Wrong, near
from jumpstart.grading.explain import explain
from jumpstart.grading.game import JUMP, LEFT, RIGHT, Game, Play, Scene, world
from jumpstart.grading.learner import Learner, Stopped, finished
from jumpstart.grading.workers import Workers
from jumpstart.race.verification import Position
from jumpstart.rules.simulation import Simulation
from jumpstart.rules.tilemap import AIR, OPEN_TILES, SPAWN, START, TILE, TileMap
from jumpstart.workspace.contents import files_to_grade
from jumpstart.workspace.mishaps import NOT_IN_CLASS, read_rehearsal

Change = Literal["start", "map", "timing", "rules"]

_WIRED = [each.module.removesuffix(".py") for each in game_objectives()]
_WARM_UP = Play(1.0, 0.2, [(0, "+Right"), (0.3, "+Space"), (0.7, "+R")])
_HEADROOM, _DROP = 7, 12
# A whole jump, then a short tap with a second one in mid-air, and a turn.
_JUMPS = [""] * 3 + [JUMP] * 50 + [""] * 10 + [JUMP] * 2 + [""] * 12 + [JUMP] * 4 + [LEFT] * 50


@dataclass(frozen=True)
class Trial:
    change: Change | None = None
    """What stands in the way of a race."""
    why: str = ""
    has_opening: bool = False


def try_out(folder: Path, maps: Iterable[TileMap], workers: Workers) -> Trial:
    """The test track has every kind of ground that these maps have.

    Other numbers in the physics constants are no obstacle: the window races those as they are.
    """
    objective, track = game_objectives()[-1], _track(maps)
    workers.begin(files_to_grade(folder, objective))
    learner = Learner(folder, objective, workers)
    has_opening = learner.pass_opening(world(track))
    try:
        change, why = _first_obstacle(learner, track)
    except Stopped as stopped:
        found = explain(stopped.fault, folder, GAME, stopped.flooded)
        place = f" at {found.file}:{found.line}" if found.line else ""
        change, why = "start", f"It stops{place}. {found.seen}"
    except Wrong as wrong:
        change, why = "start", wrong.seen
    return Trial(change, why, has_opening)


def _first_obstacle(learner: Learner, track: TileMap) -> tuple[Change | None, str]:
    notes = finished(learner.attempt("loop.rehearsing", world(track), vars(_WARM_UP), wired=_WIRED))
    for mishap in read_rehearsal(learner.folder, notes).mishaps:
        if mishap.kind == "sleeps":
            return "timing", f"It changes the timing: {mishap.place} makes the whole game wait."
        if mishap.kind not in (NOT_IN_CLASS, "second-window"):
            return "start", f"It stops at {mishap.place}. {mishap.seen}"

    scene = Game(learner).on(track, _WIRED)
    route = _JUMPS + [RIGHT] * (track.width * TILE // 8 + 60)
    yours = [
        track.spawn,
        *((it.player.pos.x, it.player.pos.y) for it in scene.follow(route).history),
    ]
    rules, right = Simulation(track), [track.spawn]
    for keys in route:
        rules.step(keys)
        right.append(rules.position)
    parts = next((n for n in range(len(right)) if not near(yours[n], right[n], 0.5)), None)
    return (None, "") if parts is None else _how_it_differs(scene, track, yours, right, parts)


def _how_it_differs(
    scene: Scene, track: TileMap, yours: Sequence[Position], right: Sequence[Position], parts: int
) -> tuple[Change, str]:
    if len(set(yours[1:])) == 1:
        return "start", "In a test run, the player never moved."
    tiles = scene.read("tilemap.tiles", object)
    if isinstance(tiles, list) and tiles != [tile for row in track.rows for tile in row]:
        return "map", "It changes the map that it is given."
    if yours[parts] == yours[parts - 1] or len(set(yours[len(yours) // 2 :])) == 1:
        return "timing", "It changes the timing: on some updates the player is held still."
    if any(near(yours[parts], later) for later in right[parts + 1 : parts + 4]):
        return "timing", "It changes the timing: the player gets ahead of the clock."
    if near(yours[parts], track.spawn, 10) and not near(right[parts], track.spawn, TILE / 2):
        return "rules", "It changes the rules: it sends the player back to the spawn."
    falls = right[parts][1] > right[parts - 1][1] and near(yours[parts][0], right[parts][0])
    how = "falls" if falls else "runs" if near(yours[parts][1], right[parts][1]) else "jumps"
    return "rules", f"It changes the rules: the player {how} in a way of its own."


def _track(maps: Iterable[TileMap]) -> TileMap:
    """A start line, a floor with one tile of each kind, and a long drop. There is no finish."""
    kinds = sorted({tile for each in maps for row in each.rows for tile in set(row)} - OPEN_TILES)
    wall = kinds[0] if kinds else 1
    floor = [wall] * 5 + kinds
    air = [wall, *[AIR] * (len(floor) + 6), wall]
    rows = [air] * _HEADROOM + [[wall, AIR, SPAWN, START, *air[4:]]]
    rows += [floor + air[len(floor) :]] + [air] * _DROP + [[wall] * len(air)]
    return TileMap(tuple(map(bytes, rows)))
