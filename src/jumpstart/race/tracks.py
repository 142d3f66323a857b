"""The maps that can be raced on, and finding the one that a name or a run means."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import read_toml
from jumpstart.errors import UserError
from jumpstart.files.folders import is_litter
from jumpstart.race.runs import Run, RunError, read_run, tidy_name
from jumpstart.race.verification import verify
from jumpstart.rules.mapfile import MapError, read_map
from jumpstart.rules.tilemap import FINISH, START, TileMap

MAPS = paths.RESOURCES / "maps"


@dataclass(frozen=True)
class Track:
    path: Path
    title: str
    idea: str = ""
    """One sentence on what makes the map its own."""

    @property
    def name(self) -> str:
        """What a run calls it."""
        return tidy_name(self.path.stem)

    @cached_property
    def tilemap(self) -> TileMap:
        return read_map(self.path)

    @cached_property
    def author_run(self) -> Run | None:
        return author_run_of(self.path, self.tilemap)


def author_file(map_path: Path) -> Path:
    return map_path.with_suffix(".run.json")


def author_run_of(map_path: Path, tilemap: TileMap) -> Run | None:
    """The run that sets a map's medals. One that does not verify costs the medals, and no more."""
    try:
        run = read_run(author_file(map_path))
    except RunError:
        return None
    return run if verify(run, tilemap).valid else None


@cache
def shipped_tracks() -> tuple[Track, ...]:
    """From the easiest to the hardest."""
    entries = read_toml(MAPS / "maps.toml").items()
    return tuple(Track(MAPS / f"{name}.map", it["title"], it["idea"]) for name, it in entries)


def track_at(path: Path) -> Track:
    return Track(path, tidy_name(path.stem))


def tracks_of(workspace: Path | None) -> list[Track]:
    """The course's maps, then the learner's own. Some of those may be broken."""
    tracks = list(shipped_tracks())
    if workspace:
        shipped = {track.tilemap.sha256 for track in filter(_is_readable, tracks)}
        tracks += _tracks_in(workspace / "maps", "*.map")
        for track in _tracks_in(workspace / "resources", "*.map"):
            if not _is_readable(track) or track.tilemap.sha256 not in shipped:
                tracks.append(track)
    return tracks


def track_named(name: str, workspace: Path | None) -> Track:
    """By its file, its name or its title."""
    tracks, path = tracks_of(workspace), Path(name).expanduser()
    if path.is_file():
        same = (track for track in tracks if track.path.resolve() == path.resolve())
        return next(same, None) or track_at(path.resolve())
    for track in tracks:
        if name.casefold().removesuffix(".map") in (track.name.casefold(), track.title.casefold()):
            return track
    names = ", ".join(track.name for track in tracks)
    raise UserError(f"There is no map called {name}. Name a .map file, or one of: {names}.")


def track_of_run(run: Run, run_file: Path, workspace: Path | None) -> Track | None:
    """The map that a run was made on or, failing that, another version of it.

    It looks beside the run too, and among the copies that racing keeps. A map of another name is
    read only if none of the run's own name is the one.
    """
    folders = [run_file.parent, *([workspace / "runs"] if workspace else [])]
    own = [workspace / "maps", workspace / "resources"] if workspace else []
    kept = f"maps/*-{run.map_sha256[:8]}/*.map"
    others = [
        *(track for folder in own for track in _tracks_in(folder, "*.map")),
        *(track for folder in folders for track in _tracks_in(folder, kept)),
        *_tracks_in(run_file.parent, "*.map"),
    ]
    tracks = [*shipped_tracks(), *sorted(others, key=lambda track: track.name != run.map_name)]
    same = (each for each in tracks if _is_readable(each) and each.tilemap.sha256 == run.map_sha256)
    namesakes = (each for each in tracks if each.name == run.map_name and _is_readable(each))
    return next(same, None) or next(namesakes, None)


def problem_with(track: Track) -> str | None:
    """Why nobody can race on it."""
    try:
        rows = track.tilemap.rows
    except MapError as error:
        return str(error).replace(str(track.path), track.path.name)
    for tile, line in (START, "start"), (FINISH, "finish"):
        if not any(tile in row for row in rows):
            return f"{track.path.name} has no {line} line. Put tile {tile} where it should be."
    return None


def _tracks_in(folder: Path, pattern: str) -> Iterator[Track]:
    paths: Iterable[Path] = sorted(folder.glob(pattern))
    return (track_at(path.resolve()) for path in paths if not is_litter(path.name, is_folder=False))


def _is_readable(track: Track) -> bool:
    try:
        return bool(track.tilemap)
    except MapError:
        return False
