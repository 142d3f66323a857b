"""Re-simulating each run, and who stands where: on each map, and overall."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jumpstart.race.board import copies
from jumpstart.race.board.gathering import Haul
from jumpstart.race.runs import MAX_UPDATES, Run
from jumpstart.race.times import medal_for, medal_times
from jumpstart.race.tracks import Track, author_file, shipped_tracks
from jumpstart.race.verification import verify
from jumpstart.rules.tilemap import TileMap

RECORD_POINTS = 1000

_REASONS = {
    "custom": "custom physics",
    "slow": "slow motion",
    "other-map": "older version of the map",
    "other-rules": "other version of the rules",
}
AUTHORS_RUN = "the author's run"
FOUND_ROUTE = "made by map check"


@dataclass(frozen=True)
class Place:
    rank: int
    player: str
    run: Run
    gap: int
    """Ticks behind the record."""
    points: int
    medal: str | None
    next_medal: tuple[str, int] | None
    """The next one up, and the ticks to save for it."""
    twins: tuple[str, ...] = ()
    """The other players who have this same run. Nothing tells whose it was first."""


@dataclass(eq=False)
class Contest:
    """One map and each player's best on it. No two players on a board have the same name."""

    key: str
    """Safe as a file's name."""
    title: str
    tilemap: TileMap
    idea: str = ""
    author_run: Run | None = None
    counts: bool = False
    """Towards the overall table."""
    bests: dict[str, Run] = field(default_factory=dict)
    unranked: dict[tuple[str, str], int] = field(default_factory=dict)
    """The best time claimed, by the reason and the player."""
    name: str = ""
    """What a run calls the map."""
    _owners: defaultdict[int, dict[copies.Style, set[str]]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """Who entered each run, by its time."""
    _best_styles: dict[str, copies.Style] = field(default_factory=dict)

    def enter(self, player: str, run: Run) -> None:
        """Rank a valid run, unless it is known to be no player's own."""
        style = copies.style_of(run, self.tilemap)
        if self._is_authors(run, style):
            self.set_aside(player, run, AUTHORS_RUN)
        elif copies.is_found_route(run, style, self.tilemap):
            self.set_aside(player, run, FOUND_ROUTE)
        else:
            self._owners[run.ticks].setdefault(style, set()).add(player)
            if player not in self.bests or run.ticks < self.bests[player].ticks:
                self.bests[player], self._best_styles[player] = run, style

    def _is_authors(self, run: Run, style: copies.Style) -> bool:
        author = self.author_run
        if not author or author.ticks != run.ticks or author.is_from_map_check:
            return False
        # Whoever set the medals of a map of their own may race with that run.
        is_shipped = any(author == track.author_run for track in shipped_tracks())
        if not is_shipped and author.player.casefold() == run.player.casefold():
            return False
        return style.is_like(copies.style_of(author, self.tilemap))

    def _twins(self, player: str) -> tuple[str, ...]:
        own = self._best_styles[player]
        alike = (owners for style, owners in self._owners[own.ticks].items() if own.is_like(style))
        return tuple(sorted(set().union(*alike) - {player}))

    def set_aside(self, player: str, run: Run, reason: str) -> None:
        key = reason, player
        self.unranked[key] = min(run.ticks, self.unranked.get(key, run.ticks))

    @property
    def medals(self) -> dict[str, int]:
        return medal_times(self.author_run.ticks) if self.author_run else {}

    @cached_property
    def places(self) -> list[Place]:
        """Read this only once every run is entered."""
        order = sorted(self.bests.items(), key=lambda each: (each[1].ticks, each[0].casefold()))
        ranks = _ranks(run.ticks for _, run in order)
        return [
            self._place(rank, player, run, record=order[0][1].ticks)
            for rank, (player, run) in zip(ranks, order, strict=True)
        ]

    def _place(self, rank: int, player: str, run: Run, record: int) -> Place:
        ticks = run.ticks
        missed = [(medal, ticks - most) for medal, most in self.medals.items() if ticks > most]
        return Place(
            rank,
            player,
            run,
            gap=ticks - record,
            points=max(RECORD_POINTS * record // ticks, 1) if ticks > record else RECORD_POINTS,
            medal=medal_for(ticks, self.author_run.ticks) if self.author_run else None,
            next_medal=missed[-1] if missed else None,
            twins=self._twins(player),
        )


@dataclass(frozen=True)
class Total:
    rank: int
    player: str
    points: int
    places: dict[Contest, Place]

    @property
    def medals(self) -> Counter[str | None]:
        return Counter(place.medal for place in self.places.values())


def overall(contests: Sequence[Contest]) -> list[Total]:
    places: defaultdict[str, dict[Contest, Place]] = defaultdict(dict)
    for contest in contests:
        for place in contest.places if contest.counts else ():
            places[place.player][contest] = place
    points = {player: sum(each.points for each in own.values()) for player, own in places.items()}
    order = sorted(points, key=lambda player: (-points[player], player.casefold()))
    ranks = _ranks(points[player] for player in order)
    return [
        Total(rank, player, points[player], places[player])
        for rank, player in zip(ranks, order, strict=True)
    ]


def _ranks(scores: Iterable[int]) -> Iterator[int]:
    """For scores in order, with ties sharing a rank: 1, 2, 2, 4."""
    first: dict[int, int] = {}
    return (first.setdefault(score, rank) for rank, score in enumerate(scores, 1))


@dataclass(frozen=True)
class Board:
    contests: list[Contest]
    notes: list[str]
    """Why files were skipped. These name the files, so they are not for the pages."""

    @property
    def players(self) -> set[str]:
        ranked = {player for each in self.contests for player in each.bests}
        return ranked | {player for each in self.contests for _, player in each.unranked}

    @property
    def times(self) -> int:
        return sum(len(each.bests) for each in self.contests)


def judge(haul: Haul, extra_tracks: Sequence[Track] = ()) -> Board:
    """The course's maps and `extra_tracks` count overall. Maps that came with a run do not."""
    by_hash: dict[str, Contest] = {}
    by_name: dict[str, Contest] = {}
    for track in *shipped_tracks(), *extra_tracks:
        by_name[track.name] = by_hash.setdefault(track.tilemap.sha256, _official(track))

    notes = list(haul.notes)
    notes += [
        f"{author_file(track.path)} is not a valid run of its map, so it sets no medals."
        for track in extra_tracks
        if author_file(track.path).exists() and not track.author_run
    ]
    accepted = []
    for _, found in sorted(haul.runs.items()):
        run = found.run
        contest = by_hash.get(run.map_sha256) or by_name.get(run.map_name)
        if not contest and (tilemap := haul.maps.get(run.map_sha256)):
            title = run.map_name or "untitled"
            contest = Contest(_key(tilemap.sha256), title, tilemap, name=run.map_name)
        if not contest:
            notes.append(f"{found.path} needs the map {run.map_name!r}. Give it with --map FILE.")
            continue
        standing, problem = _examine(run, contest)
        if problem:
            notes.append(f"{found.path}: {problem}")
        else:
            by_hash[contest.tilemap.sha256] = contest
            accepted.append((found, contest, standing))

    names = haul.names()
    for found, contest, standing in accepted:
        player = names[found.who]
        if standing == "valid":
            contest.enter(player, found.run)
        else:
            contest.set_aside(player, found.run, _REASONS[standing])
    official = [each for each in by_hash.values() if each.counts]
    home_made = [each for each in by_hash.values() if not each.counts]
    home_made.sort(key=lambda each: (-len(each.bests), each.title, each.key))
    return Board(official + home_made, notes)


def _examine(run: Run, contest: Contest) -> tuple[str, str]:
    """Its standing, and the reason to skip it if there is one."""
    verdict = verify(run, contest.tilemap)
    if verdict.standing == "wrong-time":
        return verdict.standing, verdict.reason
    if not 0 <= run.ticks <= MAX_UPDATES:
        return "wrong-time", "It claims a time that no run can take."
    if run.is_slow:
        return "slow", ""
    return "custom" if run.is_custom else verdict.standing, ""


def _official(track: Track) -> Contest:
    key = track.name if track in shipped_tracks() else _key(track.tilemap.sha256)
    return Contest(
        key, track.title, track.tilemap, track.idea, track.author_run, counts=True, name=track.name
    )


def _key(sha256: str) -> str:
    return f"map-{sha256[:16]}"
