"""Keeps the feedback page in step with the watch screen, without ever holding the screen up."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from jumpstart.learner import feedback
from jumpstart.learner.feedback import View
from jumpstart.learner.watch.standing import Standing
from jumpstart.workspace import Workspace


class LivePage:
    def __init__(
        self, workspace: Workspace, standing: Standing, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._workspace, self._standing, self._clock = workspace, standing, clock
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._job: Future[None] | None = None
        self._sent: View | None = None
        self._due = clock()
        # Only the writer's thread uses these.
        self._signal = feedback.read_signal(workspace)
        self._written: tuple[View, dict[str, int]] | None = None

    def follow(self) -> None:
        """Call this on every turn of the loop. The beat stops when the loop does."""
        if self._job:
            if not self._job.done():
                return
            with suppress(OSError):  # the next beat tries again
                self._job.result()
        view = self._view()
        if view != self._sent or self._clock() >= self._due:
            self._sent, self._due = view, self._clock() + feedback.BEAT_SECONDS
            self._job = self._writer.submit(self._write, view)

    def hurry(self) -> None:
        """Something outside the standing has changed, such as the hints."""
        self._due = self._clock()

    def write_now(self) -> Path:
        """Wait for the page, with the last verdict on it even if a newer one is on its way."""
        self._writer.submit(self._write, self._view(), self._view(even_old=True)).result()
        return feedback.page_path(self._workspace)

    def close(self) -> None:
        with self._writer, suppress(OSError):
            self._writer.submit(self._write, self._view(), watching=False).result()

    def _view(self, even_old: bool = False) -> View | None:
        """None while the current objective is being checked."""
        standing = self._standing
        if standing.current is None or not (standing.has_verdict or even_old):
            return None
        earlier = frozenset(standing.results.keys() - standing.fresh)
        return View(
            standing.current, standing.result, standing.checked_at, standing.broken, earlier
        )

    def _write(self, view: View | None, old: View | None = None, watching: bool = True) -> None:
        """Without a `view` only the signal is written, which leaves the processor to the checks."""
        workspace = self._workspace
        if not workspace.folder.is_dir():  # moved or deleted: do not bring it back
            raise FileNotFoundError(2, "its folder is gone")
        if shown := view or old:
            wanted = shown, workspace.read_state().hints
            if wanted != self._written or not feedback.page_path(workspace).is_file():
                self._signal, self._written = feedback.publish(workspace, shown), wanted
        beat = time.time() if watching else 0
        feedback.send_signal(workspace, replace(self._signal, beat=beat, checking=view is None))
