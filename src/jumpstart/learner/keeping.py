"""Checking a learner's own game: on a copy that holds still, which is kept if it passes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.course.objectives import Objective
from jumpstart.course.schedule import NO_SCHEDULE, class_schedule
from jumpstart.grading.earned import Claims
from jumpstart.grading.result import Result
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.snapshot import Mirror, Snapshot

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader


class Sitting:
    """The game as it is at this moment, whatever is saved while it is being checked."""

    def __init__(
        self,
        workspace: Workspace,
        grader: Grader,
        snapshot: Snapshot,
        copy: Path,
        every_pass: bool = False,
    ) -> None:
        """`copy` is a folder that holds `snapshot`.

        Results have only the kept passes that the teacher counts, unless `every_pass` is wanted.
        """
        self._counts = (NO_SCHEDULE if every_pass else class_schedule()).keeps_points
        self._workspace, self._grader = workspace, grader
        self.snapshot, self._folder = snapshot, copy
        self._claims = Claims(workspace.folder, lambda: self.snapshot)
        self.claimed = self._claims.objectives
        again = workspace.read_state().again if self.claimed else []
        self._earned = [
            each for each in self.claimed if self._counts(each) and each.key not in again
        ]

    def grade(self, objectives: Sequence[Objective] | None = None, prove: bool = False) -> Result:
        """With `prove`, kept passes are checked again, as they will be in class."""
        result = self._grader.grade(self._folder, objectives, self._earned)
        if prove:
            result = self._credited(result, lambda it: self._claims.proven(it, self._grader.grade))
            return result.with_note(result.refusal)
        return self._credited(result, self._claims.believed)

    def stream(
        self, objectives: Sequence[Objective], stale: Callable[[], bool] = lambda: False
    ) -> Iterator[Result]:
        results = self._grader.stream(self._folder, objectives, stale, self._earned)
        return (self._credited(each, self._claims.believed) for each in results)

    def _credited(self, result: Result, credit: Callable[[Result], Result]) -> Result:
        counted = tuple(each for each in result.objectives if self._counts(each.objective))
        part = credit(replace(result, objectives=counted))
        whole = tuple(part.of(each.objective) or each for each in result.objectives)
        return replace(part, objectives=whole)

    def keep(self, passed: Iterable[Objective]) -> str:
        """Returns a warning if that could not be done."""
        try:
            if not self._workspace.is_course_source:
                kept.keep(self._workspace, self.snapshot, passed)
        except OSError as error:
            reason = f"{error.strerror or error}. Check that you can save files in its folder."
        except kept.TooLarge:
            reason = "it is too large. Move pictures and sounds that it does not need out of it."
        else:
            return ""
        return f"Jumpstart could not keep a copy of your game as it passed: {reason}"


@contextmanager
def sitting(workspace: Workspace, grader: Grader, every_pass: bool = False) -> Iterator[Sitting]:
    with closing(Mirror(workspace.folder)) as mirror:
        yield Sitting(workspace, grader, mirror.update(), mirror.folder, every_pass)


def check(
    workspace: Workspace, grader: Grader, objectives: Sequence[Objective] | None = None
) -> Result:
    """Grade the game, and keep what passes."""
    with sitting(workspace, grader) as now:
        result = now.grade(objectives)
        return result.with_note(now.keep(result.passing))
