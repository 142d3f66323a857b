"""Grades a workspace. Watch mode, `check` and class grading all come through here."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.grading.result import ObjectiveResult, Result, earlier_suspects, settle
from jumpstart.grading.workers import Confinement, Stale, Workers
from jumpstart.workspace.contents import edited_givens

if TYPE_CHECKING:
    from jumpstart.grading.session import Session

_starting = threading.Lock()


@cache
def _start_session() -> "Session":
    from jumpstart.grading.session import Session

    return Session()


def _session() -> "Session":
    with _starting:
        return _start_session()


class Grader:
    """Keeps a worker primed from one grading to the next. Use it in a `with`.

    `fork` is normally left to the system.
    """

    def __init__(self, fork: bool | None = None, confinement: Confinement | None = None) -> None:
        self._workers = Workers(fork, confinement)

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *exception: object) -> None:
        self._workers.stale = lambda: True
        self._workers.close()

    def grade(self, folder: Path, objectives: Sequence[Objective] | None = None) -> Result:
        """Grade the eight objectives, or just those named."""
        wanted = core_objectives() if objectives is None else objectives
        results = self._finished(folder, wanted)
        # A fault in the running game may be an earlier objective's, even if that was not asked for.
        suspects = self._finished(folder, earlier_suspects(results))
        return Result(settle(results, suspects), _notes(folder))

    def stream(
        self,
        folder: Path,
        objectives: Sequence[Objective],
        stale: Callable[[], bool] = lambda: False,
    ) -> Iterator[Result]:
        """A growing Result after each objective, in the order given. It ends early once stale.

        A failing objective comes twice: as a bare verdict, and then followed up.
        """
        results: dict[Objective, ObjectiveResult] = {}
        notes = _notes(folder)
        try:
            for result in self._each(folder, objectives, stale):
                results[result.objective] = result
                yield Result(settle(list(results.values())), notes)
        except Stale:
            self._workers.prime()

    def _finished(self, folder: Path, objectives: Sequence[Objective]) -> list[ObjectiveResult]:
        return [it for it in self._each(folder, objectives, lambda: False) if not it.is_bare]

    def _each(
        self, folder: Path, objectives: Sequence[Objective], stale: Callable[[], bool]
    ) -> Iterator[ObjectiveResult]:
        self._workers.stale = stale
        for objective in objectives:
            try:
                result = _session().run(folder.resolve(), objective, self._workers)
                if result.is_bare:
                    yield result
                    result = result.followed_up()
            finally:
                self._workers.end()
            yield result
            self._workers.prime()


def _notes(folder: Path) -> tuple[str, ...]:
    edited = edited_givens(folder)
    if not edited:
        return ()
    return (
        f"Your copy of {', '.join(edited)} differs from the course's. "
        "The checks always use the course's copy.",
    )
