"""The folder that a game runs in, which each worker must find as new."""

import io
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from jumpstart.probe.home import make_home

_LONG_AGO = 1_000_000_000
"""The time of the course's files, so that the coarsest clock shows when one has been written to."""


class Scratch:
    """The code runs on a copy, so whatever it writes cannot harm the learner's own files."""

    def __init__(self, folder: Path, resources: dict[str, str]) -> None:
        self.folder, self._resources = folder, resources
        os.umask(0)  # the copy may be for another user
        self._make()

    def add(self, files: dict[str, str]) -> None:
        """Copy files by their names in the game. A name that ends in a slash is a folder's."""
        self._copy({name: it for name, it in files.items() if self._resources.get(name) != it})

    def reusing(self) -> Iterator[None]:
        """Yields whenever it is as new. Looking the course's files over is quicker than copying."""
        while True:
            for name in self._resources:
                os.utime(self.folder / name, (time.time(), _LONG_AGO))
            new = {path: _signature(status) for path, status, _ in self._entries()}
            yield
            while self._cleared_to(new):
                yield
            for each in self.folder.parent.iterdir():
                shutil.rmtree(each, ignore_errors=True)
            self._make()

    def _make(self) -> None:
        self.folder.mkdir(exist_ok=True)
        make_home(self.folder)
        self._copy(self._resources)

    def _copy(self, files: dict[str, str]) -> None:
        for folder in {name.rpartition("/")[0] for name in files}:
            with suppress(FileExistsError, NotADirectoryError):
                os.makedirs(f"{self.folder}/{folder}", exist_ok=True)
        for name, source in files.items():
            try:
                if not name.endswith("/"):
                    with io.FileIO(source) as old, open(f"{self.folder}/{name}", "wb") as copy:
                        copy.write(old.readall())
            except (FileNotFoundError, PermissionError):
                if os.access(source, os.R_OK):
                    raise

    def _cleared_to(self, new: dict[str, tuple[int, ...]]) -> bool:
        """Remove all that is not in `new`, and return whether the rest is untouched."""
        left = {}
        with suppress(OSError):
            for path, status, parent in self._entries():
                if new.get(path) == _signature(status):
                    left[path] = new[path]
                else:
                    remove = os.rmdir if stat.S_ISDIR(status.st_mode) else os.unlink
                    remove(os.path.basename(path), dir_fd=parent)
            return left == new
        return False

    def _entries(self) -> Iterator[tuple[str, os.stat_result, int]]:
        """Innermost first, each with its open folder, so that no link can lead elsewhere."""
        for path, folders, files, parent in os.fwalk(self.folder.parent, topdown=False):
            for name in *folders, *files:
                yield f"{path}/{name}", os.lstat(name, dir_fd=parent), parent


def _signature(status: os.stat_result) -> tuple[int, ...]:
    if stat.S_ISDIR(status.st_mode):
        return status.st_mode, status.st_uid
    return status.st_mode, status.st_ino, status.st_mtime_ns, status.st_ctime_ns
