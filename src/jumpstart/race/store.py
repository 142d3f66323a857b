"""A workspace's runs and nickname. Runs are only ever added, so no best can be overwritten."""

import hashlib
import os
import random
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from jumpstart.files import write_atomically
from jumpstart.files.text import decode
from jumpstart.race.runs import Run, RunError, read_run, tidy_name
from jumpstart.race.tracks import Track, shipped_tracks
from jumpstart.race.verification import verify
from jumpstart.rules.mapfile import write_things

Constants = Mapping[str, object]

_MANNERS = ("Swift", "Bouncy", "Turbo", "Sneaky", "Mighty", "Cosmic", "Zippy", "Lucky")
_ANIMALS = ("Fox", "Otter", "Gecko", "Hare", "Puffin", "Lynx", "Newt", "Yak")


class RunStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.runs: list[Run] = []
        self.damaged: list[str] = []
        """What is wrong with each file that could not be read."""
        self._valid: dict[tuple[Run, bool], bool] = {}
        for path in sorted(folder.glob("*.json")):
            try:
                self.runs.append(read_run(path))
            except RunError as error:
                self.damaged.append(str(error))

    def best(self, track: Track, player: str) -> Run | None:
        """The fastest run of this player's that `verify` accepts."""
        own = (run for run in self._on(track) if _is_by(run, player))
        return next((run for run in own if self._is_ranked(run, track)), None)

    def best_unranked(
        self, track: Track, player: str, physics: Constants | None = None, slow: bool = False
    ) -> Run | None:
        """The fastest with these constants, or with any. Slow motion is a class of its own."""
        for run in self._on(track):
            alike = run.is_slow == slow and physics in (None, run.extras.get("physics"))
            if run.is_custom and alike and _is_by(run, player):
                return run
        return None

    def best_on_older_map(self, track: Track, player: str) -> Run | None:
        namesakes = (run for run in self.runs if run.map_name == track.name and _is_by(run, player))
        older = (run for run in namesakes if run.map_sha256 != track.tilemap.sha256)
        return min(older, key=lambda run: (run.is_custom, run.ticks), default=None)

    def best_of_others(self, track: Track, player: str) -> Run | None:
        others = (run for run in self._on(track) if not _is_by(run, player))
        return next((run for run in others if self._is_ranked(run, track)), None)

    def to_beat(self, run: Run, track: Track) -> Run | None:
        """The best so far of the same kind as `run`."""
        if run.is_custom:
            return self.best_unranked(track, run.player, run.extras["physics"], run.is_slow)
        return self.best(track, run.player)

    def save(self, run: Run, track: Track) -> Path:
        """Keep the run, and its map unless the course ships that. May raise OSError."""
        self.runs.append(run)
        text = run.to_text()
        stem = re.sub(r"[^\w-]+", "-", track.name).strip("-") or "map"
        kind = "-unranked" if run.is_custom else ""
        digest = hashlib.sha256(text.encode("utf-8")).hexdigest()[:8]
        path = self.folder / f"{stem}-{run.ticks:05}{kind}-{digest}.json"
        _write_durably(path, text)
        if track.path not in (each.path for each in shipped_tracks()):
            copy = self.folder / "maps" / f"{track.name}-{run.map_sha256[:8]}" / f"{track.name}.map"
            _write_durably(copy, track.tilemap.text)
            write_things(copy, track.tilemap)
        return path

    def _on(self, track: Track) -> list[Run]:
        """Fastest first."""
        here = (run for run in self.runs if run.map_sha256 == track.tilemap.sha256)
        return sorted(here, key=lambda run: run.ticks)

    def _is_ranked(self, run: Run, track: Track) -> bool:
        key = run, run.is_slow
        if key not in self._valid:
            self._valid[key] = verify(run, track.tilemap).valid
        return self._valid[key]


def _is_by(run: Run, player: str) -> bool:
    return run.player.casefold() == player.casefold()


def _write_durably(path: Path, text: str) -> None:
    write_atomically(path, text)
    with suppress(OSError), path.open("rb+") as file:  # some network drives cannot sync
        os.fsync(file.fileno())


def read_nickname(path: Path) -> str:
    """Empty if there is none yet. The player chooses it: it never comes from the computer."""
    try:
        return tidy_name(decode(path.read_bytes())[0])
    except OSError:
        return ""


def keep_nickname(path: Path, name: str) -> None:
    with suppress(OSError):  # the game then asks again next time
        write_atomically(path, f"{name}\n")


def suggest_nickname() -> str:
    return f"{random.choice(_MANNERS)} {random.choice(_ANIMALS)} {random.randint(10, 99)}"
