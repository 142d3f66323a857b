"""Finding the runs among many files, and telling whose they are."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from jumpstart.errors import UserError
from jumpstart.files.folders import STATE, SUBMISSION_BYTES, SUBMISSION_FILES, Parts
from jumpstart.files.tree import Item, Unreadable, descend, list_path, names_by_folder
from jumpstart.files.writing import write_files
from jumpstart.race import runs
from jumpstart.race.runs import Run, parse_run, tidy_name
from jumpstart.rules import mapfile
from jumpstart.rules.tilemap import TileMap
from jumpstart.workspace.contents import MANIFEST, has_signs, is_game

SUFFIXES = (".json", ".map", ".zip")
"""No other file is ever opened."""

_MOST_HOURS = 50

Who = tuple[PurePosixPath, str]
"""A player: a nickname, whatever its capitals, within one submission."""


@dataclass(frozen=True)
class Found:
    run: Run
    path: PurePosixPath
    """A zip counts as a folder. This may hold a real name, so it never reaches a page."""
    submission: PurePosixPath
    """The game that it is part of, or else its folder."""

    @property
    def who(self) -> Who:
        return self.submission, self.run.player.casefold()


@dataclass
class Haul:
    runs: dict[PurePosixPath, Found] = field(default_factory=dict)
    maps: dict[str, TileMap] = field(default_factory=dict)
    """Those that came with the runs, by hash."""
    notes: list[str] = field(default_factory=list)

    def add(self, items: Sequence[Item]) -> list[Item]:
        """Take in what one folder or zip holds. Returns the zips in it that are worth opening."""
        files = [item for item in items if not item.link]
        folders = names_by_folder(files).items()
        games = {_path(folder) for folder, names in folders if MANIFEST in names or is_game(names)}
        # A copy of the course holds its authors' runs, and they are nobody's entry.
        courses = [_path(file.parts[:-1]) for file in files if file.parts[-1] == "start.py"]
        submissions = defaultdict(list)
        zips = []
        for file in files:
            if not file.name.lower().endswith(SUFFIXES) or file.parts[-2:] == STATE:
                continue
            path = _path(file.parts)
            game = next((folder for folder in path.parents if folder in games), None)
            if path.suffix.lower() == ".zip":
                if game is None:  # or else it is an earlier submission of that game
                    zips.append(file)
            elif game is None:
                if not any(path.is_relative_to(each / "resources") for each in courses):
                    submissions[_home(path)].append(file)
            elif path.is_relative_to(game / "runs"):
                submissions[game].append(file)
        for submission, inside in submissions.items():
            self.add_submission(submission, inside, submission in games or inside[0].depth > 0)
        return zips

    def add_submission(
        self, name: PurePosixPath, files: Sequence[Item], limited: bool = True
    ) -> None:
        if limited and (excess := _excess(files)):
            self.notes.append(f"{name} holds {excess}, the limit for a submission.")
            return
        found = [
            Found(run, path, name)
            for file in files
            if _may_be_run(path := _path(file.parts)) and (run := self._read(file))
        ]
        updates = sum(count for each in found for count, _ in each.run.inputs)
        if limited and updates > _MOST_HOURS * runs.MAX_UPDATES:
            self.notes.append(f"{name} holds over {_MOST_HOURS} hours of play, the limit.")
            return
        self.runs |= {each.path: each for each in found}
        self._take_maps(files, (each.run for each in found))

    def names(self) -> dict[Who, str]:
        """What the board calls each player. Namesakes are numbered: ace, ace (2)."""
        names = {each.who: each.run.player for _, each in sorted(self.runs.items())}
        chosen = {nickname for _, nickname in names}
        seen: Counter[str] = Counter()
        for submission, nickname in sorted(names):
            seen[nickname] += 1
            if seen[nickname] > 1:
                while f"{nickname} ({seen[nickname]})" in chosen:
                    seen[nickname] += 1
                names[submission, nickname] += f" ({seen[nickname]})"
        return names

    def skip(self, item: Item, problem: Unreadable) -> None:
        self.notes.append(str(problem))

    def _read(self, file: Item) -> Run | None:
        try:
            run = parse_run(file.read(runs.MAX_BYTES + 1), file.name)
        except (UserError, Unreadable) as error:
            self.notes.append(str(error))
            return None
        # A recorded path is large, and a board has no use for it.
        return replace(run, extras=run.extras | {"path": None})

    def _take_maps(self, files: Sequence[Item], played: Iterable[Run]) -> None:
        wanted = {run.map_name for run in played if run.map_sha256 not in self.maps}
        for file in files:
            path = _path(file.parts)
            if path.suffix.lower() == ".map" and tidy_name(path.stem) in wanted:
                with suppress(UserError, Unreadable):  # the runs that needed it get the note
                    text = mapfile.map_text(file.read(mapfile.MAX_BYTES + 1), file.name)
                    tilemap = mapfile.parse_map(text)
                    self.maps[tilemap.sha256] = tilemap


def _path(parts: Parts) -> PurePosixPath:
    return PurePosixPath("/".join(parts))


def _is_map_copy(path: PurePosixPath) -> bool:
    """Whether it is in runs/maps/NAME-HASH/, where a race keeps the map of a run."""
    return path.parts[-4:-2] == ("runs", "maps")


def _may_be_run(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".json" and not _is_map_copy(path)


def _home(path: PurePosixPath) -> PurePosixPath:
    folder = path.parents[2] if _is_map_copy(path) else path.parent
    return folder.parent if folder.name == "runs" else folder


def _excess(files: Sequence[Item]) -> str:
    if len(files) > SUBMISSION_FILES:
        return f"over {SUBMISSION_FILES:,} files"
    if sum(file.size for file in files) > SUBMISSION_BYTES:
        return f"over {SUBMISSION_BYTES // 1024**2} MB"
    return ""


def gather(paths: Iterable[Path]) -> Haul:
    """The runs in some files, folders and zips."""
    haul = Haul()
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no {path}. Name run files, folders or submitted zips.")
        path = path.resolve()
        if path.is_file() and path.suffix.lower() not in (".json", ".zip"):
            haul.notes.append(f"{path} is not a run (.json), a folder or a zip.")
        above = path.parent.as_posix().rstrip("/")
        items = [replace(each, parts=(above, *each.parts)) for each in list_path(path)]
        descend(items, haul.add, haul.skip, reads=SUFFIXES, downloads=True)
    return haul


def gather_games(games: Iterable[Path]) -> Haul:
    """The runs of unpacked submissions, whatever else is in them or missing from them."""
    haul = Haul()
    for game in games:
        files = [replace(each, parts=(game.name, *each.parts)) for each in list_path(game / "runs")]
        haul.add_submission(PurePosixPath(game.name), files)
    return haul


def nicknames_in(game: Path) -> list[str]:
    """Those on a game's runs, each once whatever its capitals. For a teacher, not for a board."""
    return names_on_board([game]).get(game.name, [])


def names_on_board(games: Iterable[Path]) -> dict[str, list[str]]:
    """By each game's folder name, what the board of these games calls its players."""
    names = defaultdict(list)
    for (submission, _), name in sorted(gather_games(games).names().items()):
        names[submission.name].append(name)
    return dict(names)


def keep_loose_runs(items: Sequence[Item], game: Path) -> int:
    """Add to a game's runs those that were handed in beside it or, with no `game`, in its stead.

    That is how a run from a browser arrives. Returns how many there were.
    """
    if game.exists():
        level = min(len(item.parts) for item in items)
        # A file at the top of a copy of the whole folder is a friend's ghost, not an upload.
        is_copy = has_signs(item.parts[level - 1] for item in items)
        items = [it for it in items if len(it.parts) == level and _may_be_run(_path(it.parts))]
        items = [] if is_copy else items
    haul = Haul()
    descend(list(items), haul.add, haul.skip, reads=SUFFIXES)
    texts = {each.run.to_text() for each in haul.runs.values()}
    files = {f"loose-{hashlib.sha256(it.encode()).hexdigest()[:12]}.json": it for it in texts}
    write_files(game / "runs", files)
    return len(files)
