"""Where the learner stands: the latest verdicts, and the objective on the screen."""

from dataclasses import dataclass, field
from datetime import datetime

from jumpstart.course.objectives import GAME, Objective, core_objectives
from jumpstart.grading.result import ObjectiveResult, Result
from jumpstart.learner.progress import broken_before


@dataclass
class Standing:
    course: tuple[Objective, ...] = field(default_factory=core_objectives)
    current: Objective | None = None
    """None while the first objective that does not pass is still being looked for."""
    results: dict[Objective, ObjectiveResult] = field(default_factory=dict)
    fresh: set[Objective] = field(default_factory=set)
    """Those graded since the last save. The other results are older."""
    notes: tuple[str, ...] = ()
    checked_at: datetime | None = None
    """When the first verdict on the latest save came."""
    _last_broken: ObjectiveResult | None = None

    def begin(self) -> list[Objective]:
        """Start over after a save. Returns the order to grade in: the current objective first."""
        self.fresh = set()
        return sorted(self.course, key=lambda objective: objective != self.current)

    def take(self, result: Result) -> None:
        """A bare verdict counts only for the objective on the screen. The others can wait."""
        self._last_broken = self.broken
        if not self.fresh:
            self.checked_at = datetime.now()
        taken = {
            each.objective: each
            for each in result.objectives
            if not each.is_bare or self.current in (None, each.objective)
        }
        self.results |= taken
        self.fresh = set(taken)
        self.notes = result.notes
        if self.current is None:
            self.advance()

    def advance(self) -> None:
        """Move to the first objective that is not done, or else the last."""
        self._last_broken = None
        for objective in self.course:
            is_known = objective in self.fresh and not self.results[objective].is_provisional
            self.current = objective if is_known else None
            if self.current is None or not self.results[objective].is_done:
                return

    @property
    def own(self) -> ObjectiveResult | None:
        return self.results.get(self.current) if self.current else None

    @property
    def has_verdict(self) -> bool:
        return self.current in self.fresh

    def is_final(self, result: ObjectiveResult | None) -> bool:
        """Whether it is about the latest save, and has been followed up."""
        return result is not None and result.objective in self.fresh and not result.is_bare

    @property
    def can_hint(self) -> bool:
        return self.is_final(self.own) and self.is_final(self.focus)

    @property
    def settled(self) -> bool:
        return all(self.is_final(self.results.get(each)) for each in self.course)

    @property
    def result(self) -> Result:
        known = (self.results[each] for each in self.course if each in self.results)
        return Result(tuple(known), self.notes)

    @property
    def all_pass(self) -> bool:
        return len(self.results) == len(self.course) and self.result.is_done

    @property
    def quest(self) -> Objective | None:
        return self.current if self.current and self.current.is_quest else None

    @property
    def finished(self) -> bool:
        """Whether it is time to celebrate the whole game."""
        return self.all_pass and not self.quest

    @property
    def broken(self) -> ObjectiveResult | None:
        """An earlier objective that has stopped passing."""
        if self.own and self.own.is_bare:  # with no line yet, it cannot be told from the same slip
            return self._last_broken
        return broken_before(self.result, self.current) if self.current else None

    @property
    def changed(self) -> list[ObjectiveResult]:
        """Those that have changed since they passed, with the one on the screen first."""
        return sorted(self.result.changed, key=lambda each: each.objective != self.current)

    @property
    def focus(self) -> ObjectiveResult | None:
        """What to mend next. A file that does not load comes before any unfinished step."""
        candidates = [each for each in (self.own, self.broken) if each and not each.changed]
        unloadable = (each for each in candidates if not each.step_done(0))
        failing = (each for each in candidates if each.status == "failed")
        problem = self.broken and self.broken.first_problem
        in_game = self.broken if problem and problem.file == GAME else None
        return next(unloadable, None) or in_game or next(failing, None) or self.broken or self.own
