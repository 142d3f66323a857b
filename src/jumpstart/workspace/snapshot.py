"""A game's files at one moment, so that what is checked and what is kept are the same."""

import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from jumpstart.files.folders import SUBMISSION_BYTES, SUBMISSION_FILES, files_in, folders_in

COARSEST_CLOCK = 2.5
"""Seconds for which a file's time may stay the same through a second save, as on a USB stick."""

_Settled = dict[str, tuple[tuple[int, ...], bytes]]
"""Files that need not be read again while their size and times stay the same."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    files: Mapping[str, bytes]
    folders: frozenset[str] = frozenset()
    """Empty ones too, which a game may expect to save in."""

    def write(self, into: Path, before: "Snapshot | None" = None) -> None:
        """Into a scratch folder that is empty, or holds just what `before` wrote."""
        old = before or Snapshot({})
        for name in old.files.keys() - self.files.keys():
            (into / name).unlink()
        for name in old.folders - self.folders:
            shutil.rmtree(into / name, ignore_errors=True)
        for name in self.folders - old.folders:
            (into / name).mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            if old.files.get(name) != content:
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                (into / name).write_bytes(content)


class Mirror:
    """A copy of a game that changes only when it is told to. Close it after use."""

    def __init__(self, game: Path) -> None:
        self._game = game
        self._scratch = tempfile.TemporaryDirectory(prefix="jumpstart-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name).resolve() / "copy"
        self._written: Snapshot | None = None
        self._settled: _Settled = {}

    def update(self) -> Snapshot:
        """Catch up with the game. Only what has changed is copied."""
        snapshot = snapshot_of(self._game, self._settled)
        before, self._written = self._written, None
        # A system that tidies its temporary files may have been here since.
        if before is None or _count_files(self.folder) != len(before.files):
            before = None
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir(parents=True)
        snapshot.write(self.folder, before)
        self._written = snapshot
        return snapshot

    def close(self) -> None:
        self._scratch.cleanup()


def _count_files(folder: Path) -> int:
    return sum(len(names) for _, _, names in os.walk(folder))


def snapshot_of(game: Path, settled: _Settled | None = None) -> Snapshot:
    """Past a submission's limits, the largest files that are not code are left out."""
    settled = {} if settled is None else settled
    known = settled.copy()
    settled.clear()
    found = []
    for name, path in files_in(game).items():
        with suppress(OSError):
            found.append((name, path, os.stat(path)))
    found.sort(key=lambda each: (not each[0].endswith(".py"), each[2].st_size))
    files, room = {}, SUBMISSION_BYTES
    for name, path, status in found[:SUBMISSION_FILES]:
        if (room := room - status.st_size) < 0:
            room += status.st_size
            continue
        stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
        is_settled = abs(time.time() - status.st_mtime) > COARSEST_CLOCK
        old_stamp, content = known.get(name, ((), b""))
        with suppress(FileNotFoundError, PermissionError):  # as in the middle of a save
            files[name] = content if stamp == old_stamp else path.read_bytes()
            if is_settled:
                settled[name] = stamp, files[name]
    holders = {name.rpartition("/")[0] for name in files} - {""}
    return Snapshot(files, frozenset({*folders_in(game), *holders}))
