"""The pages: a leaderboard with a page for each map, and one run as a page to share."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from jumpstart.course import paths
from jumpstart.display.pages import data_uri, environment
from jumpstart.display.pictures import course_picture, map_picture, png, read_skin
from jumpstart.display.text import counted
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.race.board.gathering import gather_games
from jumpstart.race.board.standings import RECORD_POINTS, Board, Contest, judge, overall
from jumpstart.race.runs import LONGEST_NAME, MAX_UPDATES, Run
from jumpstart.race.times import format_gap, format_ticks, medal_for, medal_times
from jumpstart.race.tracks import Track
from jumpstart.race.verification import ghost_of, replay, verify
from jumpstart.rules.simulation import HALF, STANDARD, TICK_RATE, World
from jumpstart.rules.tilemap import AIR, FINISH, OPEN_TILES, SPAWN, START, TILE, TileMap

if TYPE_CHECKING:
    from PIL.Image import Image

_SHOWN_AT_FIRST = 6
_MOST_RACERS = 50
_MOST_TICKS = 200_000
"""Of all the racers on one page, to keep it light enough for a phone."""
_GOLDEN_ANGLE = 137.5
_FIRST_HUE = 28

_SIGNATURE = b'<main class="shared-run">'

_TEMPLATES = Path(__file__).with_name("templates")

_LIST = ".jumpstart-board"
_PLAIN_NAME = re.compile(r"[\w-]+\.(html|png|ttf)")


ART = ("grass.png", "hills.png", "clouds.png", "player.png")
FONT = "font.ttf"
_SHARPEST_SKIN = (512, 256)
_POSTCARD_TILES = (48, 24)
_POSTCARD_CELL = 12
_POSTCARD_HILLS = (0, 280, 880, 720)


class Racer(TypedDict):
    name: str
    ticks: int
    steps: list[int]
    """dx, dy for each update, in whole pixels. The first pair is the place on the start line."""
    hue: int | None
    """The colour to dye the skin, if any."""
    shown: bool
    rank: int | None
    """None for a run that has no place in the ranking."""


def racer(
    name: str,
    ticks: int,
    path: Sequence[tuple[float, float]],
    hue: int | None = None,
    shown: bool = True,
    rank: int | None = None,
) -> Racer:
    """`path` ends on the finish. What comes before the stopwatch starts is cut off."""
    points = [(0, 0), *((round(x), round(y)) for x, y in path[-(ticks + 2) :])]
    steps = [step for (x, y), (u, v) in pairwise(points) for step in (u - x, v - y)]
    return Racer(name=name, ticks=ticks, steps=steps, hue=hue, shown=shown, rank=rank)


def scene(
    tilemap: TileMap,
    racers: Sequence[Racer],
    art: Mapping[str, str],
    map_name: str = "",
    author: Run | None = None,
) -> dict[str, Any]:
    """All that a page's scripts know. They have no number of the rules but those in here."""
    tiles = b"".join(tilemap.rows).replace(bytes([SPAWN]), bytes([AIR]))
    stretches = ((tile, sum(1 for _ in same)) for tile, same in groupby(tiles))
    return {
        "rate": TICK_RATE,
        "width": tilemap.width,
        "height": tilemap.height,
        "tiles": list(chain.from_iterable(stretches)),
        "racers": racers,
        "art": art,
        "rules": {
            "tile": TILE,
            "half": HALF,
            "open": sorted(OPEN_TILES),
            "start": START,
            "finish": FINISH,
            "spawn": tilemap.spawn,
            "void": World(tilemap).void,
            "physics": asdict(STANDARD),
        },
        "medals": list(medal_times(author.ticks).items()) if author else [],
        "blank_run": json.loads(Run("", map_name, tilemap.sha256, 0, ()).to_text()),
        "most_updates": MAX_UPDATES,
    }


def write_site(board: Board, folder: Path) -> Path:
    """The same runs always give the same bytes. Returns the front page."""
    files: dict[str, str | bytes] = {**course_art(*ART, FONT)}
    for contest in board.contests:
        files[f"{contest.key}-view.png"] = _postcard(contest.tilemap, _landmark(contest))
        files[f"{contest.key}.html"] = _map_page(contest, board)
    totals = overall(board.contests)
    files["index.html"] = render(
        "index.html", board=board, totals=totals, most=RECORD_POINTS, font=FONT
    )
    replace_board(folder, files)
    return folder / "index.html"


def class_board(games: Sequence[Path], folder: Path) -> list[str]:
    """Write a graded class's board, or none if nobody raced. Returns notes for the instructor."""
    haul = gather_games(games)
    judged = judge(haul) if haul.runs else Board([], haul.notes)
    if judged.players:
        write_site(judged, folder)
    else:
        remove_board(folder)
    return [f"Not on the leaderboard: {note}" for note in judged.notes]


def _map_page(contest: Contest, board: Board) -> str:
    racers = _racers(contest)
    watchable = len(racers)
    if author := contest.author_run:
        path = replay(author, contest.tilemap).path
        racers.append(racer("the map's author", author.ticks, path, shown=len(racers) < 2))
    return render(
        "map.html",
        board=board,
        contest=contest,
        others=[each for each in board.contests if each.counts or each is contest],
        watchable=watchable,
        scene=scene(contest.tilemap, racers, {name: name for name in ART}, contest.name, author),
        font=FONT,
    )


def _racers(contest: Contest) -> list[Racer]:
    racers, ticks = [], 0
    for number, place in enumerate(contest.places[:_MOST_RACERS]):
        ticks += place.run.ticks
        if ticks > _MOST_TICKS:
            break
        path = replay(place.run, contest.tilemap).path
        hue = round(_FIRST_HUE + number * _GOLDEN_ANGLE) % 360
        shown = number < _SHOWN_AT_FIRST
        racers.append(racer(place.player, place.run.ticks, path, hue, shown, place.rank))
    return racers


def _landmark(contest: Contest) -> tuple[float, float]:
    """Half way along a run, where a map looks most like itself."""
    run = contest.author_run or next((place.run for place in contest.places), None)
    path = replay(run, contest.tilemap).path if run else [contest.tilemap.spawn]
    return path[len(path) // 2]


def shared_page(run: Run, track: Track, skin: Path | None) -> str:
    verdict = verify(run, track.tilemap)
    if verdict.standing not in ("valid", "custom"):
        fix = "Give its own map with --map." if verdict.standing == "other-map" else "Race again."
        raise UserError(f"This run cannot be replayed. {verdict.reason} {fix}")
    ghost = ghost_of(run, track.tilemap)
    if not ghost:
        raise UserError(
            "This run is not ranked, and its recorded path is missing or damaged. Race again."
        )
    art = course_art(*ART) | ({"player.png": _shared_skin(skin)} if skin else {})
    uris = {name: data_uri(content) for name, content in art.items()}
    author = track.author_run if verdict.valid and not run.is_custom else None
    racers = [racer(run.player, run.ticks, ghost.path, rank=1 if ghost.ranked else None)]
    return render(
        "share.html",
        run=run,
        track=track,
        medal=author and medal_for(run.ticks, author.ticks),
        scene=scene(track.tilemap, racers, uris, track.name, track.author_run),
        font=data_uri(course_art(FONT)[FONT], "font/ttf"),
    )


def write_shared_page(path: Path, page: str) -> None:
    if path.is_file() and path.stat().st_size and _SIGNATURE not in path.read_bytes():
        raise UserError(
            f"{path} is there already, and `share` did not make it, so nothing was changed. "
            "Choose another name with --out."
        )
    write_atomically(path, page)


def render(template: str, **values: Any) -> str:
    page = environment(_TEMPLATES).get_template(template)
    return page.render(
        values, time=format_ticks, gap=format_gap, counted=counted, longest_name=LONGEST_NAME
    )


def replace_board(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Only files that an earlier board listed as its own are replaced or removed."""
    earlier = _listed(folder)
    for name in sorted(files.keys() - earlier):
        if os.path.lexists(folder / name):
            raise UserError(
                f"The board would replace {folder / name}, which it did not write. "
                "Move that file, or choose another folder for --out."
            )
    _list(folder, earlier | files.keys())  # first, so that an interrupted board can be redone
    for name, content in files.items():
        write_atomically(folder / name, content)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    _list(folder, files)


def remove_board(folder: Path) -> None:
    """Whatever else is in the folder stays."""
    if (folder / _LIST).is_file():
        replace_board(folder, {})
        (folder / _LIST).unlink()
        with suppress(OSError):
            folder.rmdir()


def _listed(folder: Path) -> set[str]:
    if not (folder / _LIST).is_file():
        return set()
    return set(
        filter(_PLAIN_NAME.fullmatch, (folder / _LIST).read_text("utf-8", "replace").split())
    )


def _list(folder: Path, names: Iterable[str]) -> None:
    write_atomically(folder / _LIST, "".join(f"{name}\n" for name in sorted(names)))


def course_art(*names: str) -> dict[str, bytes]:
    return {name: (paths.RESOURCES / name).read_bytes() for name in names}


def _shared_skin(path: Path) -> bytes:
    """Small, and its pixels alone: what an editor noted in the file is left out."""
    skin = read_skin(path)
    skin.thumbnail(_SHARPEST_SKIN)
    skin.info.clear()
    return png(skin)


def _postcard(tilemap: TileMap, centre: tuple[float, float]) -> bytes:
    """The part of a map round a place, in front of the hills."""
    columns, rows = _POSTCARD_TILES
    left = max(min(int(centre[0] // TILE) - columns // 2, tilemap.width - columns), 0)
    top = min(max(int(centre[1] // TILE) - rows // 2, 0), tilemap.height - rows)
    tiles = map_picture(
        tilemap, _POSTCARD_CELL, range(left, left + columns), range(top, top + rows)
    )
    picture = _hills(tiles.size).copy()
    picture.alpha_composite(tiles)
    return png(picture, compress_level=3)


@cache
def _hills(size: tuple[int, int]) -> "Image":
    return course_picture("hills.png").resize(size, box=_POSTCARD_HILLS)
