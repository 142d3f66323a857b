"""What goes on behind the watch screen: noticing saves, grading them, and a running game."""

from __future__ import annotations

import gc
import os
import queue
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jumpstart.course.objectives import Objective
from jumpstart.files.folders import files_in
from jumpstart.grading.result import Result
from jumpstart.learner.keeping import Sitting
from jumpstart.workspace import Workspace
from jumpstart.workspace.launch import Game
from jumpstart.workspace.snapshot import COARSEST_CLOCK, Mirror

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader

_RESCAN = 1.0
"""Seconds between looks at the whole folder. Only the learner's modules are looked at each time."""
_GRACE = 0.4
"""Seconds for which a file may be gone or empty in the middle of a save."""
_DRAWING = 0.05
"""Seconds for which grading stands back, at most, while the screen shows a verdict."""
_LARGEST_READ = 256 * 1024
_MOST_FILES = 500

_KEPT_CHARACTERS = 8000


class _Seen(NamedTuple):
    stat: tuple[int, int, int]
    checksum: int


class Changes:
    def __init__(
        self, folder: Path, modules: list[str], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._folder, self._clock = folder, clock
        self._modules = [str(folder / name) for name in modules]
        self._scanned = clock()
        self._seen = {path: _look(path) for path in self._scan()}
        self._changed_at = dict.fromkeys(self._modules, clock())
        self._hollow_since: dict[str, float] = {}

    def poll(self) -> bool:
        """Whether anything has been saved since the last call."""
        now = self._clock()
        rescan = now - self._scanned >= _RESCAN
        if rescan:
            self._scanned = now
        paths = {*self._scan(), *self._seen} if rescan else {*self._modules, *self._hollow_since}
        return sum(self._changed(path, now, rescan) for path in paths) > 0

    def _changed(self, path: str, now: float, rescan: bool) -> bool:
        before = self._seen.get(path)
        recent = now - self._changed_at.get(path, -COARSEST_CLOCK) < COARSEST_CLOCK
        after = _look(path, None if rescan or recent else before)
        hollow = after != before and (after is None or after.stat[0] == 0)
        if hollow and now - self._hollow_since.setdefault(path, now) < _GRACE:
            return False
        self._hollow_since.pop(path, None)
        if after == before:
            return False
        if after is None:
            del self._seen[path]
        else:
            self._seen[path] = after
        if path in self._changed_at:
            self._changed_at[path] = now
        return True

    def _scan(self) -> list[str]:
        """All code, and the resources: not an editor's backups, nor a log that the game writes."""
        names = files_in(self._folder).items()
        wanted = [str(p) for n, p in names if n.endswith(".py") or n.startswith("resources/")]
        return [*self._modules, *wanted[:_MOST_FILES]]


def _look(path: str, trusted: _Seen | None = None) -> _Seen | None:
    """A file's state, or None if it cannot be read. `trusted` stands while its stat is the same."""
    try:
        status = os.stat(path)
        stat = (status.st_size, status.st_mtime_ns, status.st_ino)
        if trusted and trusted.stat == stat:
            return trusted
        if not path.endswith(".py") or not status.st_size:
            return _Seen(stat, 0)
        with open(path, "rb") as file:
            return _Seen(stat, zlib.crc32(file.read(_LARGEST_READ)))
    except OSError:
        return None


class Checker:
    """Grades in one thread, and keeps what has passed in another, so no verdict waits for that."""

    def __init__(self, grader: Grader, folder: Path) -> None:
        self._grader, self._workspace = grader, Workspace(folder)
        self._mirror = Mirror(folder)
        self._keeper = ThreadPoolExecutor(max_workers=1)
        self._keeping: deque[Future[str]] = deque()
        self._warned = ""
        self._latest = 0
        self._requests: queue.SimpleQueue[tuple[int, Sequence[Objective]]] = queue.SimpleQueue()
        self._results: queue.SimpleQueue[tuple[int, Result | Exception]] = queue.SimpleQueue()
        self._waited_for = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def request(self, objectives: Sequence[Objective]) -> None:
        """Drop the grading in hand, and grade these in this order."""
        self._latest += 1
        self._requests.put((self._latest, objectives))

    def wait(self, seconds: float) -> Result | None:
        """The next growing Result of the latest request, if one comes in time."""
        if self._results.empty():
            self._waited_for.set()
        try:
            number, result = self._results.get(timeout=seconds)
        except queue.Empty:
            return None
        if number != self._latest:  # even a failure: a save may have moved the files from under it
            return None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self.request(())
        self._thread.join(timeout=5)
        self._keeper.shutdown()
        self._mirror.close()

    def warning(self) -> str:
        """Why a pass could not be kept, the first time that it happens."""
        if not self._keeping or not self._keeping[0].done():
            return ""
        before, self._warned = self._warned, self._keeping.popleft().result()
        return "" if self._warned == before else self._warned

    def _work(self) -> None:
        while (request := self._requests.get())[1]:
            self._grade(*request)

    def _grade(self, number: int, objectives: Sequence[Objective]) -> None:
        def stale() -> bool:
            return number != self._latest

        if stale():
            return
        try:
            now = Sitting(self._workspace, self._grader, self._mirror.update(), self._mirror.folder)
            self._follow(now, number, now.stream(objectives, stale))
        except Exception as error:
            self._results.put((number, error))
        if not stale():
            gc.collect()  # now, and not in the middle of the next verdict

    def _follow(self, now: Sitting, number: int, results: Iterator[Result]) -> None:
        """A first pass is kept at once. The rest only bring a copy up to date, so they can wait."""
        passing: list[Objective] = []
        secure = set(now.claimed)
        try:
            for result in results:
                passing = result.passing
                if number != self._latest:
                    return
                self._waited_for.clear()
                self._results.put((number, result))
                if not secure.issuperset(passing):
                    secure.update(passing)
                    self._keeping.append(self._keeper.submit(now.keep, passing))
                self._waited_for.wait(_DRAWING)
        finally:
            if passing:
                self._keeping.append(self._keeper.submit(now.keep, passing))


class Playing:
    def __init__(self, game: Game) -> None:
        self.script = game.script
        self._game = game
        self._unread = ""
        self._lock = threading.Lock()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def running(self) -> bool:
        return self._listener.is_alive()

    def take_lines(self) -> list[str]:
        """The whole lines printed since the last call; of a flood, only the end."""
        running = self.running
        with self._lock:
            *lines, rest = self._unread.split("\n")
            self._unread = rest if running else ""
        return [*lines, rest] if rest and not running else lines

    def close(self) -> int:
        return self._game.close()

    def _listen(self) -> None:
        for text in self._game.output():
            with self._lock:
                self._unread = (self._unread + text)[-_KEPT_CHARACTERS:]
