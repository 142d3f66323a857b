"""What stays earned: a kept pass stands in for an objective whose present code falls short."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from jumpstart.course.objectives import Objective, every_objective
from jumpstart.errors import ToolError
from jumpstart.grading.result import Kept, ObjectiveResult, Result
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.changes import changes
from jumpstart.workspace.snapshot import Snapshot

Grade = Callable[[Path, Sequence[Objective]], Result]


class Claims:
    """The kept passes in a game's folder, held against `present`, which is what gets graded."""

    def __init__(self, game: Path, present: Callable[[], Snapshot]) -> None:
        self._game, self._passes = game, kept.passes(game)
        self._own = cache(lambda: kept.own_part(Workspace(game), present()))
        self._believed = cache(self._believe)

    @property
    def objectives(self) -> list[Objective]:
        keys = {each.objective for each in self._passes}
        return [each for each in every_objective() if each.key in keys]

    def believed(self, result: Result) -> Result:
        """With every whole copy taken on trust. That is quick, and only for the learner's eyes."""
        return _credited(result, self._believed)

    def proven(self, result: Result, grade: Grade) -> Result:
        """With the copies that pass when `grade` checks them. No others are run than are needed."""
        short = [each.objective for each in result.objectives if not each.passed]
        claimed = [each for each in short if each in self.objectives]
        proven: dict[Objective, Kept | None] = {}
        for attempt in range(2):  # the latest, and then the first
            by_copy: dict[str, dict[Objective, kept.KeptPass]] = {}
            for objective in (each for each in claimed if not proven.get(each)):
                for each in self._of(objective)[attempt : attempt + 1]:
                    by_copy.setdefault(each.copy, {})[objective] = each
            for group in by_copy.values():
                with suppress(kept.Damaged):
                    proven |= {it: self._kept(it, group[it]) for it in self._passing(group, grade)}
        refused = tuple(each.key for each in claimed if not proven.get(each))
        return replace(_credited(result, proven.get), refused=refused)

    def _passing(self, group: dict[Objective, kept.KeptPass], grade: Grade) -> list[Objective]:
        objectives = list(group)
        with kept.laid_out(self._game, group[objectives[0]]) as folder:
            try:
                result = grade(folder, objectives)
            except ToolError:
                grade(self._game, objectives)  # if this fails too, the copy is not to blame
                try:
                    result = grade(folder, objectives)
                except ToolError as error:
                    raise kept.Damaged(error) from error
        return [each.objective for each in result.objectives if each.passed]

    def _believe(self, objective: Objective) -> Kept | None:
        for each in self._of(objective):
            with suppress(kept.Damaged):
                # The very same files have just fallen short, so that copy would too.
                if (found := self._kept(objective, each)).changes:
                    return found
        return None

    def _of(self, objective: Objective) -> list[kept.KeptPass]:
        return [each for each in self._passes if each.objective == objective.key]

    def _kept(self, objective: Objective, record: kept.KeptPass) -> Kept:
        then = kept.read(self._game, record).files
        return Kept(record, changes(then, self._own().files, objective))


def _credited(result: Result, find: Callable[[Objective], Kept | None]) -> Result:
    def credited(own: ObjectiveResult) -> ObjectiveResult:
        return own if own.passed else own.with_kept(find(own.objective))

    return replace(result, objectives=tuple(map(credited, result.objectives)))
