"""Finding the runs among many files, and telling whose they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from jumpstart.errors import UserError
from jumpstart.files.tree import LARGEST_ZIP, Item, Unreadable, list_path, list_zip
from jumpstart.grading.limits import SUBMISSION_BYTES, SUBMISSION_FILES
from jumpstart.race import runs
from jumpstart.race.runs import Run, parse_run, tidy_name
from jumpstart.rules import mapfile
from jumpstart.rules.tilemap import TileMap

SUFFIXES = (".json", ".map", ".zip")
"""No other file is ever opened."""

_MOST_HOURS = 50

_DEEPEST_ZIP = 5


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    """A zip counts as a folder. This may hold a real name, so it never reaches a page."""
    size: int
    read: Callable[[int], bytes]
    """Takes the most bytes to read, and may raise UserError."""
    zipped: bool = False


@dataclass(frozen=True)
class Found:
    run: Run
    path: PurePosixPath
    submission: PurePosixPath
    """The game that it is part of, or else its folder."""


@dataclass
class Haul:
    runs: dict[PurePosixPath, Found] = field(default_factory=dict)
    maps: dict[str, TileMap] = field(default_factory=dict)
    """Those that came with the runs, by hash."""
    notes: list[str] = field(default_factory=list)

    def add(self, files: Sequence[File]) -> list[File]:
        """Take in what one folder or zip holds. Returns the zips in it that are worth opening."""
        games = _games(files)
        # A copy of the course holds its authors' runs, and they are nobody's entry.
        courses = {file.path.parent for file in files if file.path.name == "start.py"}
        submissions = defaultdict(list)
        zips = []
        for file in files:
            suffix = file.path.suffix.lower()
            if suffix not in SUFFIXES:
                continue
            game = next((folder for folder in file.path.parents if folder in games), None)
            if suffix == ".zip":
                if game is None:  # or else it is an earlier submission of that game
                    zips.append(file)
            elif game is None:
                if not any(file.path.is_relative_to(each / "resources") for each in courses):
                    submissions[_home(file.path)].append(file)
            elif file.path.is_relative_to(game / "runs"):
                submissions[game].append(file)
        for submission, inside in submissions.items():
            self.add_submission(submission, inside, submission in games or inside[0].zipped)
        return zips

    def add_submission(
        self, name: PurePosixPath, files: Sequence[File], limited: bool = True
    ) -> None:
        if limited and (excess := _excess(files)):
            self.notes.append(f"{name} holds {excess}, the limit for a submission.")
            return
        found = [
            Found(run, file.path, name)
            for file in files
            if _may_be_run(file.path) and (run := self._read(file))
        ]
        updates = sum(count for each in found for count, _ in each.run.inputs)
        if limited and updates > _MOST_HOURS * runs.MAX_UPDATES:
            self.notes.append(f"{name} holds over {_MOST_HOURS} hours of play, the limit.")
            return
        self.runs |= {each.path: each for each in found}
        self._take_maps(files, (each.run for each in found))

    def _read(self, file: File) -> Run | None:
        try:
            run = parse_run(file.read(runs.MAX_BYTES + 1), str(file.path))
        except UserError as error:
            self.notes.append(str(error))
            return None
        # A recorded path is large, and a board has no use for it.
        return replace(run, extras=run.extras | {"path": None})

    def _take_maps(self, files: Sequence[File], played: Iterable[Run]) -> None:
        wanted = {run.map_name for run in played if run.map_sha256 not in self.maps}
        for file in files:
            named = file.path.suffix.lower() == ".map" and tidy_name(file.path.stem) in wanted
            if named and file.size <= mapfile.MAX_BYTES:
                with suppress(UserError):  # the runs that needed it get the note
                    text = file.read(mapfile.MAX_BYTES).decode("utf-8-sig", "replace")
                    tilemap = mapfile.parse_map(text)
                    self.maps[tilemap.sha256] = tilemap


def _games(files: Sequence[File]) -> set[PurePosixPath]:
    """The folders that hold one learner's work. A stray game.py in a class's heap is not enough."""
    paths = {file.path for file in files}
    return {
        path.parent
        for path in paths
        if path.name == "submission.json"
        or (path.name == "game.py" and path.with_name("stopwatch.py") in paths)
    }


def _is_map_copy(path: PurePosixPath) -> bool:
    """Whether it is in runs/maps/NAME-HASH/, where a race keeps the map of a run."""
    return path.parts[-4:-2] == ("runs", "maps")


def _may_be_run(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".json" and not _is_map_copy(path)


def _home(path: PurePosixPath) -> PurePosixPath:
    folder = path.parents[2] if _is_map_copy(path) else path.parent
    return folder.parent if folder.name == "runs" else folder


def _excess(files: Sequence[File]) -> str:
    if len(files) > SUBMISSION_FILES:
        return f"over {SUBMISSION_FILES:,} files"
    if sum(file.size for file in files) > SUBMISSION_BYTES:
        return f"over {SUBMISSION_BYTES // 1024**2} MB"
    return ""


@dataclass
class _Allowance:
    """What a zip inside a zip may unpack to, with all the zips inside it."""

    size: int = LARGEST_ZIP
    files: int = 20 * SUBMISSION_FILES

    def spend(self, items: list[Item]) -> bool:
        self.size -= sum(item.size for item in items if item.name.lower().endswith(SUFFIXES))
        self.files -= len(items) + 1
        return self.size >= 0 and self.files >= 0


def gather(paths: Iterable[Path]) -> Haul:
    """The runs in some files, folders and zips."""
    haul = Haul()
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no {path}. Name run files, folders or submitted zips.")
        path = path.resolve()
        items = list_path(path)
        if path.is_file() and path.suffix.lower() not in (".json", ".zip"):
            haul.notes.append(f"{path} is not a run (.json), a folder or a zip.")
        _take(haul, PurePosixPath(path.parent.as_posix()), items)
    return haul


def gather_games(games: Iterable[Path]) -> Haul:
    """The runs of unpacked submissions, whatever else is in them or missing from them."""
    haul = Haul()
    for game in games:
        top = PurePosixPath(game.name)
        haul.add_submission(top, [_file(top, item, False) for item in list_path(game / "runs")])
    return haul


def _take(
    haul: Haul,
    top: PurePosixPath,
    items: list[Item],
    depth: int = 0,
    allowance: _Allowance | None = None,
) -> None:
    """`depth` is how many zips the items are inside."""
    files = {_file(top, item, depth > 0): item for item in items if not item.link}
    for file in haul.add(list(files)):
        left = allowance or (_Allowance() if depth else None)
        with ExitStack() as stack:
            try:
                inside = _open_zip(files[file], stack, depth, left)
            except Unreadable as problem:
                haul.notes.append(str(problem))
            else:
                _take(haul, top, inside, depth + 1, left)


def _open_zip(item: Item, stack: ExitStack, depth: int, left: _Allowance | None) -> list[Item]:
    if item.danger:
        raise Unreadable(f"{item.name} {item.danger}.")
    if depth >= _DEEPEST_ZIP:
        raise Unreadable(f"{item.name} is inside {_DEEPEST_ZIP} zips, the limit.")
    inside = list_zip(item, stack, limited=depth > 0)
    if left and not left.spend(inside):
        raise Unreadable(
            f"{item.name} unpacks to more than the limit for a zip in a zip: "
            f"{_Allowance.size // 1024**2} MB and {_Allowance.files:,} files."
        )
    return inside


def _file(top: PurePosixPath, item: Item, zipped: bool) -> File:
    return File(top.joinpath(*item.parts), item.size, partial(_read, item), zipped)


def _read(item: Item, most: int) -> bytes:
    if item.danger or item.link:
        raise UserError(f"{item.name} {item.danger or 'is a link, and links are not followed'}.")
    try:
        with item.open() as file:
            return file.read(min(most, item.size))
    except Unreadable as problem:
        raise UserError(str(problem)) from problem
