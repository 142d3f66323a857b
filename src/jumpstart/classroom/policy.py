"""From what the checks found to a grade: weights, lateness and overrides."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from jumpstart.classroom.config import Config, Override
from jumpstart.classroom.hand_in import kept_remarks
from jumpstart.classroom.roster import Directory, Student
from jumpstart.classroom.timestamps import read_timestamps
from jumpstart.course.objectives import Objective
from jumpstart.grading.result import Result

Status = Literal["graded", "missing", "unreadable", "error"]


@dataclass
class Mark:
    """One student's row. It is small, so the whole class's can be kept."""

    student: Student
    file_name: str
    status: Status = "missing"
    problem: str = ""
    """Why the work was not checked."""
    remarks: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """The keys of the objectives whose points come from a kept pass."""
    result_key: str | None = None
    points: dict[Objective, Decimal] = field(default_factory=dict)
    days_late: int = 0
    penalty: Decimal = Decimal(0)
    override: Override | None = None
    score: Decimal | None = None
    flags: dict[str, str] = field(default_factory=dict)
    """Each flag's word, and what was seen. They are for the instructor, and change no score."""
    comment: str = ""
    """The instructor's own words to the student."""

    @property
    def notes(self) -> list[str]:
        return [self.problem, *self.remarks] if self.problem else self.remarks


class Policy:
    """The config, applied to a class. Making one finds every error in it before any grading."""

    def __init__(self, config: Config, directory: Directory) -> None:
        self._config = config
        self._extensions = config.extensions(directory)
        self._overrides = config.overrides(directory)
        self._times: dict[Student, datetime] = {}
        if config.timestamps and config.due:
            self._times = read_timestamps(config.timestamps, directory, config.due)

    def apply(self, mark: Mark, result: Result | None) -> None:
        override = self._overrides.get(mark.student)
        if result is not None:
            mark.status, mark.override = "graded", override
            mark.kept = [each.objective.key for each in result.objectives if each.kept]
            mark.remarks += kept_remarks(result)
            weights = self._config.weights
            mark.points = {
                each.objective: rounded(weights[each.objective] * each.kept_score / each.max_score)
                for each in result.objectives
            } | (override.points if override else {})
            total = sum(mark.points.values(), Decimal(0))
            mark.days_late = self._days_late(mark)
            late = self._config.late
            percent = min(late.percent_per_day * mark.days_late, late.most_percent)
            mark.penalty = rounded(total * percent / 100)
            mark.score = total - mark.penalty
        if override and override.score is not None:
            mark.status, mark.override = "graded", override
            mark.score, mark.penalty = override.score, Decimal(0)
        if mark.override:
            mark.remarks.append(_describe(mark.override))
        elif override:
            mark.remarks.append("The override needs a whole score, as no work was checked.")

    def _days_late(self, mark: Mark) -> int:
        """Each day that has begun counts."""
        student, config = mark.student, self._config
        extension = self._extensions.get(student, timedelta())
        late_by = student.late_by
        if config.due and student in self._times:
            late_by = self._times[student] - config.due
        elif config.timestamps:
            mark.remarks.append(f"There is no time for this work in {config.timestamps.name}.")
        if late_by is not None:
            over = late_by - extension
            return math.ceil(over / timedelta(days=1)) if over > config.late.grace else 0
        if not student.marked_late:
            return 0
        if config.late.percent_per_day:
            verdict = "the extension covers it" if extension else "it counts as one day"
            mark.remarks.append(f"Marked late, but not by how much, so {verdict}.")
        return 0 if extension else 1


def _describe(override: Override) -> str:
    parts = [f"{each.name} to {show(points)}" for each, points in override.points.items()]
    what = ", ".join(parts) if override.score is None else f"the score to {show(override.score)}"
    return f"The instructor set {what}. {override.reason}".strip()


def rounded(number: Decimal) -> Decimal:
    return number.quantize(Decimal("0.01"), ROUND_HALF_UP)


def show(number: Decimal | int) -> str:
    """To two places at most: 85, 76.5, 33.33."""
    return f"{rounded(Decimal(number)).normalize():f}"


def to_json(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)
