"""Noticing that a pupil has saved, by names, sizes and times alone. No file is opened.

File events do not cross a network mount, so this polls. A glance takes in the few files that a
lesson changes. The whole folder, which may be a copy of the course, is listed far less often.
"""

import math
import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from jumpstart.classroom.roster import Listing
from jumpstart.files.folders import RECORDS
from jumpstart.files.tree import Item, Unreadable
from jumpstart.workspace.contents import module_named

LISTING_SECONDS = 20
_SHARE_OF_TIME = 0.05

Stamp = tuple[int, int, int] | None


def pause_after(seconds: float) -> float:
    """How long to leave it before repeating a listing that took this long."""
    return max(LISTING_SECONDS, seconds / _SHARE_OF_TIME)


class Saves:
    """One pupil's."""

    def __init__(self) -> None:
        self.modified = 0.0
        """The latest time on any of their modules and records, by the file server's clock."""
        self._glance: dict[Path, Stamp] = {}
        self._whole: int | None = None
        self._due = -math.inf

    def have_changed(self, work: Sequence[Listing], now: float, class_size: int) -> bool:
        """Since the last call. It is true of the first."""
        if self._glance and now < self._due and stamps_of(self._glance) == self._glance:
            return False
        start = time.perf_counter()
        try:
            items = [item for listing in work for item in listing()]
        except (OSError, Unreadable):
            items = []
        stamps = stamps_of(item.path for item in items if item.path)
        near = [item.path for item in items if item.path and _is_often_saved(item)]
        self._glance = {path: stamps[path] for path in near} | stamps_of({it.parent for it in near})
        self.modified = max((it[0] / 1e9 for it in map(stamps.get, near) if it), default=0.0)
        self._due = now + pause_after((time.perf_counter() - start) * class_size)
        whole = hash((*((it.parts, it.size, it.danger) for it in items), *stamps.values()))
        before, self._whole = self._whole, whole
        return whole != before


def _is_often_saved(item: Item) -> bool:
    name = item.parts[-1]
    return item.is_zip or item.parts[-2:] in RECORDS or bool(module_named(name, with_quests=True))


def stamps_of(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> Stamp:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
