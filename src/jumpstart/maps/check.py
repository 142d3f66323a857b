"""`map check`: what is wrong with a map, whether it can be finished, and the run that shows it."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Any

from jumpstart.files import write_atomically
from jumpstart.maps.proof import why_impossible
from jumpstart.race.runs import FROM_MAP_CHECK, MAX_UPDATES, Run, RunError, read_run, tidy_name
from jumpstart.race.search import ROUGH, Route, Search, find_route
from jumpstart.race.times import format_ticks, medal_times
from jumpstart.race.tracks import author_file, author_run_of
from jumpstart.rules.cells import Cell, cell_at, cells_of, is_open
from jumpstart.rules.mapfile import place_in, read_map, read_map_text
from jumpstart.rules.simulation import HALF, Simulation
from jumpstart.rules.tilemap import FINISH, SPAWN, START, TILE, Thing, TileMap

FORMAT = 1
PLAYER = "Route finder"

_ADVICE = {
    START: "There is no start. Put a column of 78 (S in a sketch) where the race begins.",
    FINISH: "There is no finish. Put a column of 110 (F in a sketch) where the race ends.",
}

HOLDS = {
    "": "no keys at all",
    "R": "right",
    "L": "left",
    "J": "jump",
    "RJ": "right and jump",
    "LJ": "left and jump",
}


class AuthorFile:
    """NAME.run.json, the run beside a map that sets its medals."""

    def __init__(self, map_path: Path, tilemap: TileMap) -> None:
        self.path = author_file(map_path)
        self._name, self._sha256 = tidy_name(map_path.stem), tilemap.sha256
        self.run = author_run_of(map_path, tilemap)
        """What the file holds, if that is valid on the map as it is now."""
        self._replaceable = not self.path.exists()
        with suppress(RunError):
            self._replaceable |= read_run(self.path).is_from_map_check

    def run_for(self, route: Route) -> Run:
        if self.run and self.run.inputs == route.inputs:
            return self.run
        return Run(
            PLAYER, self._name, self._sha256, route.ticks, route.inputs, extras=FROM_MAP_CHECK
        )

    def offer(self, route: Route) -> None:
        """Save the route, unless the file is somebody else's or is at least as fast."""
        if self._replaceable and (self.run is None or route.ticks < self.run.ticks):
            run = self.run_for(route)
            write_atomically(self.path, run.to_text())
            self.run = run


@dataclass(frozen=True)
class Progress:
    """How far a search got without finishing."""

    started: bool
    nearest: Cell
    place: str
    """`nearest` as a line and a column of the file."""
    visited: set[Cell]


@dataclass
class Findings:
    tilemap: TileMap
    finishable: bool | None = None
    """False only with a proof, and None where the search gave up."""
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    route: Route | None = None
    progress: Progress | None = None


def examine(tilemap: TileMap, text: str, known: Run | None = None) -> Findings:
    """`text` is the map as it was saved. `known` is a valid run, which the search need not beat."""
    gates = missing_gates(tilemap)
    found = Findings(
        tilemap,
        finishable=False if gates else None,
        problems=gates + spawn_problems(tilemap, text),
        warnings=spawn_warnings(tilemap, text) + thing_warnings(tilemap),
    )
    if gates or wall_at_spawn(tilemap):
        return found

    reason = why_impossible(tilemap)
    search = Search(tilemap)
    searched = search.run(ROUGH) if reason else find_route(search)
    if held := win_by_holding(tilemap):
        found.warnings.append(
            f"Holding {HOLDS[held.inputs[0][1]]} wins this map. Add a gap or a turn."
        )
    recorded = Route(known.inputs, known.ticks) if known else None
    routes = [route for route in (searched, held, recorded) if route]
    found.route = min(routes, key=lambda route: route.ticks, default=None)
    if found.route:
        found.finishable = True
        return found

    if reason:
        found.finishable = False
        found.problems = found.problems or [reason]
    place = place_in(text, *search.nearest)
    found.progress = Progress(search.started, search.nearest, place, search.visited)
    return found


@dataclass
class Report:
    path: Path
    found: Findings
    author: AuthorFile
    picture: Path | None = None

    @property
    def passed(self) -> bool:
        return bool(self.found.finishable) and not self.found.problems

    @property
    def medals(self) -> dict[str, int] | None:
        """As a race awards them: from the run beside the map."""
        best = self.author.run or self.found.route
        return medal_times(best.ticks) if best else None

    def to_json(self) -> str:
        found, route, progress = self.found, self.found.route, self.found.progress
        record: dict[str, Any] = {
            "format": FORMAT,
            "width": found.tilemap.width,
            "height": found.tilemap.height,
            "sha256": found.tilemap.sha256,
            "things": Counter(thing.letter for thing in found.tilemap.things),
            "finishable": found.finishable,
            "ticks": route and route.ticks,
            "medals": self.medals,
            "problems": found.problems,
            "warnings": found.warnings,
            "run": route and json.loads(self.author.run_for(route).to_text()),
            "run_file": self.author.run and str(self.author.path),
            "nearest": progress and {"column": progress.nearest[0], "row": progress.nearest[1]},
            "picture": self.picture and str(self.picture),
        }
        return json.dumps(record)

    def to_text(self) -> str:
        found = self.found
        size = f"{found.tilemap.width} tiles wide and {found.tilemap.height} high"
        lines = [f"{self.path} is {size}.", *describe_things(found.tilemap)]
        lines += [f"Problem: {text}" for text in found.problems]
        if found.route:
            lines += self._success(found.route.ticks)
        elif found.progress:
            lines += self._failure(found.progress)
        return "\n".join([*lines, *(f"Warning: {text}" for text in found.warnings)])

    def _success(self, ticks: int) -> list[str]:
        medals = ", ".join(f"{name} {format_ticks(n)}" for name, n in (self.medals or {}).items())
        lines = [f"It can be finished in {format_ticks(ticks)}.", f"Medals: {medals}."]
        if run := self.author.run:
            whose = f"{run.player}'s run of {format_ticks(run.ticks)}"
            lines.append(f"They come from {whose}, in {self.author.path}")
        return lines

    def _failure(self, progress: Progress) -> list[str]:
        lines = []
        if self.found.finishable is None:
            lines.append("The search gave up. There may still be a route, but it is a hard one.")
        goal = "finish" if progress.started else "start"
        place = f"{progress.place} (tile {progress.nearest[0] + 1} of that row)"
        lines.append(f"The nearest that the search got to the {goal} was {place}.")
        if self.picture:
            lines.append(f"{self.picture} shows where it went, with a red ring at that place.")
        return lines


def unreadable_record(problem: str) -> dict[str, Any]:
    """The JSON for a file that is no map: the usual keys, most of them null."""
    unknown = "width height sha256 things finishable ticks medals run run_file nearest picture"
    return {
        "format": FORMAT,
        **dict.fromkeys(unknown.split()),
        "problems": [problem],
        "warnings": [],
    }


def check_map(path: Path) -> Report:
    """Check a map, and leave a run or a picture of how far the search got beside it."""
    text = read_map_text(path)
    tilemap = read_map(path)
    author = AuthorFile(path, tilemap)
    report = Report(path, examine(tilemap, text, author.run), author)
    try:
        _save_run(report)
        _save_picture(report)
    except OSError as error:
        report.found.warnings.append(
            f"Nothing could be saved beside the map: {error.strerror}. Copy it to your own folder."
        )
    return report


def _save_run(report: Report) -> None:
    if route := report.found.route:
        report.author.offer(route)
        if report.author.run is None:
            report.found.warnings.append(_in_the_way("run", report.author.path))


def _save_picture(report: Report) -> None:
    if progress := report.found.progress:
        from jumpstart.maps import preview

        path = report.path.with_suffix(".check.png")
        if path.exists() and not preview.is_ours(path):
            report.found.warnings.append(_in_the_way("picture", path))
            return
        picture = preview.draw_map(report.found.tilemap, (), progress.visited, progress.nearest)
        preview.save_picture(picture, path)
        report.picture = path


def _in_the_way(what: str, path: Path) -> str:
    return (
        f"The {what} was not saved, because {path} is in the way and map check did not make it. "
        "Rename that file, then check again."
    )


def missing_gates(tilemap: TileMap) -> list[str]:
    return [text for tile, text in _ADVICE.items() if not any(cells_of(tilemap, tile))]


def describe_things(tilemap: TileMap) -> list[str]:
    """A count of each letter. One that stands alone may be a slip, so its place is given."""
    counts = Counter(thing.letter for thing in tilemap.things)
    places = {thing.letter: f" ({_place_of(thing)})" for thing in tilemap.things}
    parts = [f"{n} {letter}{places[letter] * (n == 1)}" for letter, n in sorted(counts.items())]
    return [f"Things: {', '.join(parts)}."] if parts else []


def thing_warnings(tilemap: TileMap) -> list[str]:
    """A list can fall out of step with its map, when either is edited by hand."""
    lost = [
        thing
        for thing in tilemap.things
        if thing.column >= tilemap.width
        or thing.row >= tilemap.height
        or not is_open(tilemap, thing.column, thing.row)
    ]
    if not lost:
        return []
    more = f", like {len(lost) - 1} more" * (len(lost) > 1)
    return [
        f"The thing {' '.join(map(str, lost[0]))} is inside the ground or outside the map{more}. "
        "Convert the sketch again, or mend the .things file."
    ]


def _place_of(thing: Thing) -> str:
    return f"tile {thing.column + 1} of row {thing.row + 1}"


def spawn_problems(tilemap: TileMap, text: str) -> list[str]:
    """`text` is the map as it was saved, for naming places."""
    if spawn := next(cells_of(tilemap, SPAWN), None):
        x, y = spawn
        if any(is_open(tilemap, *at) for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))):
            return []
        return [
            f"The spawn at {place_in(text, x, y)} is inside a wall. Move the 255 into the open."
        ]
    if wall := wall_at_spawn(tilemap):
        return [
            f"With no spawn tile, the player begins inside the wall at {place_in(text, *wall)}. "
            "Put 255 (P in a sketch) where the player should begin."
        ]
    return []


def wall_at_spawn(tilemap: TileMap) -> Cell | None:
    """A solid tile that the player's box overlaps as the game begins."""
    xs, ys = ((at - HALF, (ceil((at + HALF) / TILE) - 1) * TILE) for at in tilemap.spawn)
    covered = (cell_at(tilemap, x, y) for y in ys for x in xs)
    return next((cell for cell in covered if not is_open(tilemap, *cell)), None)


def spawn_warnings(tilemap: TileMap, text: str) -> list[str]:
    places = [place_in(text, *cell) for cell in islice(cells_of(tilemap, SPAWN), 2)]
    if len(places) < 2:
        return []
    return [
        f"There is a spawn at {places[0]}, and another at {places[1]}. "
        "Only the first counts, so change the others to 0."
    ]


def win_by_holding(tilemap: TileMap) -> Route | None:
    """The fastest of the routes that never change keys."""
    routes = filter(None, (_hold(tilemap, keys) for keys in HOLDS))
    return min(routes, key=lambda route: route.ticks, default=None)


def _hold(tilemap: TileMap, keys: str) -> Route | None:
    game = Simulation(tilemap)
    seen = set()
    for updates in range(1, min(60 * (tilemap.width + tilemap.height), MAX_UPDATES) + 1):
        game.step(keys)
        if game.last is not None:
            return Route(((updates, keys),), game.last)
        state = game.body, game.running is None
        if state in seen:
            break
        seen.add(state)
    return None
