"""From what the checks found to a grade: attempts, weights, the rubric, lateness and overrides."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Literal

from jumpstart.classroom.config import Config, Override
from jumpstart.classroom.hand_in import kept_remarks
from jumpstart.classroom.ledger import HandIn
from jumpstart.classroom.roster import Directory, Student
from jumpstart.classroom.timestamps import read_all_times
from jumpstart.course.objectives import Objective
from jumpstart.course.points import rounded as rounded
from jumpstart.course.points import show as show
from jumpstart.course.points import to_json as to_json
from jumpstart.display.text import listed
from jumpstart.grading.result import Result

Status = Literal["graded", "missing", "unreadable", "error"]

_CHOSEN = {"latest": "the latest", "best": "the best", "on-time": "the last that was on time"}
_STALE = {
    "override": "The work has changed since the override was set, and the override still counts. "
    "Remove it, or change its reason to confirm it.",
    "marks": "The work has changed since the rubric was marked, and those marks still count. "
    "Change a mark or the comment to confirm them.",
}


@dataclass(frozen=True)
class Judgement:
    """What the instructor made of one student's work."""

    rubric: dict[str, Decimal] = field(default_factory=dict)
    comment: str = ""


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
    rubric: dict[str, Decimal] = field(default_factory=dict)
    unmarked: list[str] = field(default_factory=list)
    """The criteria that the score still lacks."""
    added: Decimal = Decimal(0)
    """What an override's `add` came to, between 0 and the maximum."""
    hand_ins: list[HandIn] = field(default_factory=list)
    hand_in: HandIn | None = None
    """The one that counts."""

    @property
    def notes(self) -> list[str]:
        return [self.problem, *self.remarks] if self.problem else self.remarks

    @property
    def grade(self) -> Decimal | None:
        """The score, once it is whole. This is what goes into the gradebook and the term."""
        return None if self.unmarked else self.score


class Policy:
    """The config, applied to a class. Making one finds every error in it before any grading."""

    def __init__(
        self,
        config: Config,
        directory: Directory,
        judgements: Mapping[Student, Judgement] | None = None,
    ) -> None:
        self._config = config
        self._extensions = config.extensions(directory)
        self._overrides = config.overrides(directory)
        self._judgements = judgements or {}
        self._times: dict[Student, list[datetime]] = {}
        if config.timestamps and config.due:
            self._times = read_all_times(config.timestamps, directory, config.due, config.name)

    def date(self, mark: Mark, has_worksheet: bool) -> None:
        """Note in the hand-ins when the sheets say they came. Later sheets may not say."""
        student = mark.student
        if not mark.hand_ins:
            return
        newest, late_by = mark.hand_ins[-1], student.late_by
        if late_by is None and has_worksheet and not student.marked_late:
            late_by = timedelta() if student.attempts else newest.late_by
        times = self._times.get(student, [])
        if student.order_known and len(times) == len(mark.hand_ins):
            pairs = zip(mark.hand_ins, times, strict=True)
            mark.hand_ins = [replace(each, stamp=time) for each, time in pairs]
        stamp = max(times, default=None if student.attempts else newest.stamp)
        mark.hand_ins[-1] = replace(newest, stamp=stamp, late_by=late_by)

    def candidates(self, mark: Mark) -> list[HandIn]:
        """The hand-ins that could count. Of more than one, the highest score does."""
        readable = [each for each in mark.hand_ins if not each.problem]
        if self._config.attempt == "best" and readable:
            return readable
        if self._config.attempt == "on-time":
            on_time = [each for each in readable if not self._lateness(mark, each)[0]]
            return on_time[-1:] or mark.hand_ins[-1:]
        return mark.hand_ins[-1:]

    def apply(self, mark: Mark, result: Result | None) -> None:
        override = self._overrides.get(mark.student)
        judgement = self._judgements.get(mark.student, Judgement())
        mark.comment, mark.rubric = judgement.comment, judgement.rubric
        mark.remarks += self._attempt_remarks(mark)
        if result is not None:
            mark.status, mark.override = "graded", override
            self._score(mark, result)
        if override and override.score is not None:
            mark.status, mark.override, mark.unmarked = "graded", override, []
            mark.score, mark.penalty = override.score, Decimal(0)
        if mark.override:
            mark.remarks.append(_describe(mark.override, mark.added))
        elif override:
            mark.remarks.append("The override needs a whole score, as no work was checked.")
        if mark.rubric and mark.score is None:
            mark.remarks.append("The rubric's marks make no score, as no work was checked.")
        if mark.unmarked:
            mark.remarks.append(f"Not marked yet: {listed(mark.unmarked)}.")

    def _score(self, mark: Mark, result: Result) -> None:
        config, override = self._config, mark.override
        mark.kept = [each.objective.key for each in result.objectives if each.kept]
        mark.remarks += kept_remarks(result)
        fixed = override.points if override else {}
        mark.points = {
            it.objective: rounded(config.weights[it.objective] * it.kept_score / it.max_score)
            for it in result.objectives
        }
        skipped = [it for it in mark.points if it.key in mark.skipped and it not in fixed]
        if skipped and not config.count_skipped:
            mark.points |= dict.fromkeys(skipped, Decimal(0))
            keys = listed([each.key for each in skipped])
            mark.remarks.append(f"A skipped objective earns nothing in this class: {keys}.")
        mark.points |= fixed
        mark.unmarked = [name for name in config.rubric if name not in mark.rubric]
        total = sum((*mark.points.values(), *mark.rubric.values()), Decimal(0))
        mark.days_late, doubts = self._lateness(mark, mark.hand_in)
        mark.remarks += doubts
        percent = min(config.late.percent_per_day * mark.days_late, config.late.most_percent)
        mark.penalty = rounded(total * percent / 100)
        earned = total - mark.penalty
        mark.score = min(
            max(earned + (override.add if override else 0), Decimal(0)), config.max_score
        )
        mark.added = mark.score - earned

    def _attempt_remarks(self, mark: Mark) -> list[str]:
        rule, hand_ins = self._config.attempt, mark.hand_ins
        if rule == "latest":  # that a file counts as it is now is no news
            hand_ins = [each for each in hand_ins if not each.replaced or each is mark.hand_in]
        if len(hand_ins) < 2 or not mark.hand_in:
            return []
        number = next(n for n, each in enumerate(hand_ins, 1) if each is mark.hand_in)
        why = _CHOSEN[rule]
        if rule == "on-time" and self._lateness(mark, mark.hand_in)[0]:
            why = "the latest, as none is known to be on time"
        return [f"Attempt {number} of {len(hand_ins)} counts: {why}."]

    def _lateness(self, mark: Mark, hand_in: HandIn | None) -> tuple[int, list[str]]:
        """The days that have begun since it was due, and any doubts about that."""
        student, config = mark.student, self._config
        stamp = max(self._times.get(student, []), default=None)
        known = hand_in or HandIn("", stamp=stamp, late_by=student.late_by)
        is_newest = not hand_in or hand_in is mark.hand_ins[-1]
        moment = (known.stamp if config.timestamps else None) or known.time
        late_by, late = known.late_by, known.late
        if config.due and moment:
            late_by = _since(config.due, moment)
        if not is_newest and late_by is None and late is None:
            days, doubts = self._lateness(mark, mark.hand_ins[-1])
            unknown = "Nothing says when this attempt came, so it is as late as the last one."
            return days, [unknown] if days else doubts
        doubts = []
        if config.timestamps and not moment:
            doubts.append(f"There is no time for this work in {config.timestamps.name}.")
        elif config.timestamps and known.stamp and is_newest and _has_twin(known, mark.hand_ins):
            doubts.append(f"This is new work, but its time in {config.timestamps.name} is not.")
        extension = self._extensions.get(student, timedelta())
        if late_by is not None and (late_by or moment or not late):
            over = late_by - extension
            return math.ceil(over / timedelta(days=1)) if over > config.late.grace else 0, doubts
        if not (student.marked_late if late is None else late):
            return 0, doubts
        if config.late.percent_per_day:
            verdict = "the extension covers it" if extension else "it counts as one day"
            doubts.append(f"Marked late, but not by how much, so {verdict}.")
        return 0 if extension else 1, doubts

    def review(self, mark: Mark, earlier: Mapping[str, list[str]]) -> dict[str, list[str]]:
        """Flag each of the instructor's rulings that was made on other work than now counts.

        Returns the rulings to remember. Changing one in any way makes it a ruling on this work.
        """
        override = self._overrides.get(mark.student)
        said = {
            "override": override and _describe(override, override.add),
            "marks": mark.rubric and repr(([*map(show, mark.rubric.values())], mark.comment)),
        }
        work, rulings = mark.hand_in.work if mark.hand_in else "", {}
        for kind, words in said.items():
            if not words:
                continue
            was, made_on = earlier.get(kind, ["", work])
            rulings[kind] = [words, made_on if was in ("", words) else work]
            if rulings[kind][1] != work:
                mark.flags[f"stale-{kind}"] = _STALE[kind]
        return rulings


def _has_twin(newest: HandIn, hand_ins: list[HandIn]) -> bool:
    return any(each.stamp == newest.stamp and each.work != newest.work for each in hand_ins)


def _since(due: datetime, moment: datetime) -> timedelta:
    """To the minute. A time with no zone is by the same clock as the other."""
    zone = due.tzinfo or moment.tzinfo
    moment = moment.replace(second=0, microsecond=0, tzinfo=moment.tzinfo or zone)
    return moment - due.replace(tzinfo=zone)


def _describe(override: Override, added: Decimal) -> str:
    parts = [f"{each.name} to {show(points)}" for each, points in override.points.items()]
    what = ", ".join(parts) if override.score is None else f"the score to {show(override.score)}"
    deeds = [f"set {what}"] if what else []
    if override.add or not what:
        size = abs(override.add)
        deed = (
            f"{'took off' if override.add < 0 else 'added'} {show(size)} point{'s' * (size != 1)}"
        )
        limit = "0" if override.add < 0 else "the maximum"
        deeds.append(deed if added == override.add else f"{deed}, as far as {limit}")
    return f"The instructor {listed(deeds)}. {override.reason}".strip()
