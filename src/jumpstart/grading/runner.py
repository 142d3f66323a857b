"""Grades a workspace. Watch mode, `check` and class grading all come through here."""

import importlib
import os
import queue
import sys
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.grading.alarm import game_runs, judged, needs_a_run
from jumpstart.grading.result import ObjectiveResult, Result, earlier_suspects, settle
from jumpstart.grading.workers import Confinement, Outcome, Stale, Workers
from jumpstart.workspace.contents import edited_givens

_MOST_LANES = 4

Afterwards = Callable[[Path, ObjectiveResult, Workers], object]
"""Is called with each objective's final result, while its worker is still open."""


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Grader:
    """Keeps a worker primed from one grading to the next. Use it in a `with`.

    `fork` is normally left to the system, and so is `lanes`: how many objectives `grade` checks
    side by side.
    """

    def __init__(
        self,
        fork: bool | None = None,
        confinement: Confinement | None = None,
        lanes: int | None = None,
        afterwards: Afterwards | None = None,
    ) -> None:
        self._afterwards = afterwards
        self._shared: dict[str, Outcome] = {}
        self._workers = Workers(fork, confinement, self._shared)
        self._lanes = [self._workers]
        self._most_lanes = lanes or min(cores(), _MOST_LANES)

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *exception: object) -> None:
        for workers in self._lanes:
            workers.stale = lambda: True
            workers.close()

    def grade(
        self,
        folder: Path,
        objectives: Sequence[Objective] | None = None,
        earned: Collection[Objective] = (),
    ) -> Result:
        """Grade the eight objectives, or just those named. The `earned` have passed before."""
        wanted = core_objectives() if objectives is None else objectives
        self._shared.clear()
        results = self._finished(folder, wanted)
        # A fault in the running game may be an earlier objective's, even if that was not asked for.
        suspects = self._finished(folder, earlier_suspects(results))
        every, runs = [*results, *suspects], None
        if any(needs_a_run(each, earned) for each in every):
            self._workers.stale = lambda: False
            runs = game_runs(folder.resolve(), self._workers)
        every = judged(every, earned, runs)
        return Result(settle(every[: len(results)], every[len(results) :]), _notes(folder))

    def stream(
        self,
        folder: Path,
        objectives: Sequence[Objective],
        stale: Callable[[], bool] = lambda: False,
        earned: Collection[Objective] = (),
    ) -> Iterator[Result]:
        """A growing Result after each objective, in the order given. It ends early once stale.

        A failing objective comes twice: as a bare verdict, and then followed up.
        """
        results: dict[Objective, ObjectiveResult] = {}
        notes, runs = _notes(folder), None
        self._shared.clear()

        def so_far() -> Result:
            return Result(settle(judged(list(results.values()), earned, runs)), notes)

        try:
            for result in self._each(self._workers, folder, objectives, stale):
                results[result.objective] = result
                yield so_far()
                if runs is None and not result.is_bare and needs_a_run(result, earned):
                    runs = game_runs(folder.resolve(), self._workers)
                    yield so_far()
            modules = (each.module for each in objectives)
            self._workers.warm_up({name: str(folder.resolve() / name) for name in modules})
        except Stale:
            self._workers.prime()

    def _finished(self, folder: Path, objectives: Sequence[Objective]) -> list[ObjectiveResult]:
        """In the order given, however many lanes shared them out."""
        count = min(self._most_lanes, len(objectives))
        if count < 2:
            results = self._each(self._workers, folder, objectives, lambda: False)
            return [it for it in results if not it.is_bare]

        if self._workers.fork:
            # Nothing begins without it, and on two cores more lanes starting up would slow it down.
            importlib.import_module("pytest")
        while len(self._lanes) < count:
            self._lanes.append(Workers(self._workers.fork, self._workers.confinement, self._shared))
        free: queue.SimpleQueue[Workers] = queue.SimpleQueue()
        for workers in self._lanes:
            free.put(workers)
        over = threading.Event()

        def finish(objective: Objective) -> ObjectiveResult:
            workers = free.get()
            try:
                return [*self._each(workers, folder, [objective], over.is_set)][-1]
            finally:
                free.put(workers)

        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(count) as pool:
            try:
                # The later ones take longer, so beginning with them lets the lanes end together.
                return list(pool.map(finish, objectives[::-1]))[::-1]
            finally:
                over.set()  # after an error or Ctrl+C, the other lanes need not go on

    def _each(
        self,
        workers: Workers,
        folder: Path,
        objectives: Sequence[Objective],
        stale: Callable[[], bool],
    ) -> Iterator[ObjectiveResult]:
        workers.stale = stale
        for objective in objectives:
            try:
                result = _checked(folder.resolve(), objective, workers)
                if result.is_bare:
                    yield result
                    result = _followed_up(result)
                if self._afterwards:
                    self._afterwards(folder.resolve(), result, workers)
            finally:
                workers.end()
            yield result
            workers.prime()


def _checked(folder: Path, objective: Objective, workers: Workers) -> ObjectiveResult:
    from jumpstart.grading.session import in_session

    return in_session(lambda session: session.run(folder, objective, workers))


def _followed_up(result: ObjectiveResult) -> ObjectiveResult:
    from jumpstart.grading.session import in_session

    return in_session(lambda session: result.followed_up())


def _notes(folder: Path) -> tuple[str, ...]:
    edited = edited_givens(folder)
    if not edited:
        return ()
    return (
        f"Your copy of {', '.join(edited)} differs from the course's. "
        "The checks always use the course's copy.",
    )
