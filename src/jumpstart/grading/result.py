"""The one record of a grading, from which the terminal, JSON and every page are drawn.

One cause gives one failure: `settle` shows what merely follows from it as blocked.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from jumpstart.course.objectives import GAME, Objective, core_objectives, general_advice
from jumpstart.display.text import listed
from jumpstart.workspace.changes import Change
from jumpstart.workspace.kept import KeptPass
from jumpstart.workspace.mishaps import NOT_IN_CLASS

FORMAT = 1

Status = Literal["passed", "failed", "blocked"]


@dataclass(frozen=True)
class Figure:
    caption: str
    uri: str
    """A data: URI for an <img>."""


@dataclass(frozen=True)
class TracedLine:
    number: int
    code: str
    note: str
    """What it did: such as "vy = 0.75" or "never ran"."""
    is_marked: bool

    @property
    def depth(self) -> int:
        return len(self.code) - len(self.code.lstrip())

    def __str__(self) -> str:
        """As plain text, with its note where a comment would be."""
        note = f"  # {self.note}" if self.note else ""
        return f"{'>' if self.is_marked else ' '}{self.number:>4} | {self.code}{note}"


@dataclass(frozen=True)
class Trace:
    """The learner's own lines, running on an input that fails."""

    heading: str
    lines: tuple[TracedLine, ...]

    def around_the_mark(self, most: int | None) -> tuple[TracedLine, ...]:
        mark = next((n for n, line in enumerate(self.lines) if line.is_marked), 0)
        most = most or len(self.lines)
        start = max(min(mark - most // 2, len(self.lines) - most), 0)
        return self.lines[start : start + most]

    def __str__(self) -> str:
        return "\n".join([f"{self.heading}:", *map(str, self.lines)])


@dataclass(frozen=True)
class Check:
    claim: str
    status: Status
    step: int = 0
    """The lesson's step, from 1. A check that belongs to no step has 0."""
    points: int = 0
    """What passing is worth. A gate is worth nothing."""
    wiring: bool = False
    """Whether it looks at the running game, beyond the objective's own module."""
    message: str = ""
    """Why it failed, what it waits for, or a friendly warning on a pass. Plain text in lines."""
    file: str | None = None
    line: int | None = None
    mistake: str | None = None
    figures: tuple[Figure, ...] = ()
    output: str = ""
    """What the learner's code printed during a failed check. It may vary, so JSON leaves it out."""
    name: str = ""
    """The name of its test, by which it may have hints of its own."""
    trace: Trace | None = None
    is_stop: bool = False
    """Whether it failed because the learner's code stopped, and not on a wrong answer."""
    follow_up: "Callable[[], Check] | None" = field(default=None, compare=False, repr=False)
    """Set on a bare verdict. It runs the code again, and gives this check with line and advice."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file or ""

    @property
    def is_traced(self) -> bool:
        """Whether the trace shows its line."""
        return bool(self.trace and any(line.is_marked for line in self.trace.lines))

    def to_json(self) -> dict[str, Any]:
        fields = ("claim", "status", "message", "file", "line", "mistake", "step", "points")
        return {name: getattr(self, name) for name in fields}


@dataclass(frozen=True)
class Kept:
    """A kept pass that earns what the present code does not."""

    record: KeptPass
    changes: tuple[Change, ...]
    """How the game differs from it now."""


@dataclass(frozen=True)
class ObjectiveResult:
    objective: Objective
    checks: tuple[Check, ...]
    kept: Kept | None = None
    changed: bool = False
    """It passed before and falls short now, but the game still runs. Nothing needs mending."""
    is_provisional: bool = False
    """Whether `changed` is still a guess."""

    @property
    def status(self) -> Status:
        statuses = {check.status for check in self.checks}
        if statuses == {"passed"}:
            return "passed"
        return "failed" if "failed" in statuses else "blocked"

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def is_done(self) -> bool:
        """Whether the learner can leave it be."""
        return self.passed or self.changed

    @property
    def kept_score(self) -> int:
        """What a hand-in earns."""
        return self.max_score if self.kept else self.score

    @property
    def not_in_class(self) -> list[Check]:
        """The failures for what only the learner's computer has. They hold of any design."""
        return [check for check in self.checks if check.mistake == NOT_IN_CLASS]

    def with_kept(self, kept: Kept | None) -> "ObjectiveResult":
        """Advice is for code that tries to do as the lesson says, so changed code gets none."""
        if not (kept and kept.changes and self.changed):
            return replace(self, kept=kept, changed=False)
        checks = (
            _only_seen(it) if it.status == "failed" and it not in self.not_in_class else it
            for it in self.checks
        )
        return replace(self, checks=tuple(checks), kept=kept)

    @property
    def difference(self) -> str:
        """For changed code: what the first check that fails now sees."""
        failed = (it for it in self.checks if it.status == "failed" and it not in self.not_in_class)
        return next((f'Now, the check "{it.claim}" says: {it.message}' for it in failed), "")

    @property
    def score(self) -> int:
        """The checks share out the manifest's points, whatever their own add up to."""
        earned = sum(check.points for check in self.checks if check.status == "passed")
        if self.passed:
            return self.max_score
        share = earned * self.max_score // (sum(check.points for check in self.checks) or 1)
        return min(share, max(self.max_score - 1, 0))  # a failed gate costs a point too

    @property
    def max_score(self) -> int:
        return self.objective.points

    @property
    def first_problem(self) -> Check | None:
        """The check to work on next."""
        failed = (check for check in self.checks if check.status == "failed")
        blocked = (check for check in self.checks if check.status == "blocked")
        return next(failed, None) or next(blocked, None)

    @property
    def is_bare(self) -> bool:
        """Whether a failure has yet to be followed up."""
        return self.is_provisional or any(check.follow_up for check in self.checks)

    def followed_up(self) -> "ObjectiveResult":
        """With each failure's line, advice and trace. The objective's worker must still be open."""
        checks = _settle(self, ()).checks
        return replace(self, checks=tuple(it.follow_up() if it.follow_up else it for it in checks))

    def step_done(self, step: int) -> bool:
        return all(check.status == "passed" for check in self.checks if check.step == step)

    def to_json(self) -> dict[str, Any]:
        return {
            "number": None if self.objective.is_quest else self.objective.number,
            "name": self.objective.name,
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "kept_score": self.kept_score,
            "kept": self.kept
            and {"when": self.kept.record.when, "origin": self.kept.record.origin},
            "checks": [check.to_json() for check in self.checks],
        }


@dataclass(frozen=True)
class Result:
    objectives: tuple[ObjectiveResult, ...]
    """In course order."""
    notes: tuple[str, ...] = ()
    """Remarks on the workspace as a whole, such as an edited given."""
    refused: tuple[str, ...] = ()
    """The keys of the objectives whose kept passes were checked again in vain."""
    memorised: tuple[str, ...] = ()
    """What failed on fresh inputs in class. For the instructor alone, so not in `to_json`."""

    @property
    def refusal(self) -> str:
        said = "The kept copy is damaged or does not pass here, and so earns nothing, for"
        return f"{said}: {listed(list(self.refused))}." if self.refused else ""

    @property
    def score(self) -> int:
        return sum(each.score for each in self.objectives)

    @property
    def max_score(self) -> int:
        return sum(each.max_score for each in self.objectives)

    @property
    def passed(self) -> bool:
        return all(each.passed for each in self.objectives)

    @property
    def kept_score(self) -> int:
        return sum(each.kept_score for each in self.objectives)

    @property
    def is_done(self) -> bool:
        return all(each.is_done for each in self.objectives)

    @property
    def passing(self) -> list[Objective]:
        return [each.objective for each in self.objectives if each.passed]

    @property
    def changed(self) -> list[ObjectiveResult]:
        return [each for each in self.objectives if each.changed]

    def with_note(self, note: str) -> "Result":
        return replace(self, notes=(*self.notes, note)) if note else self

    @property
    def core(self) -> "Result":
        """Without the side quests, which never count towards the 100 points."""
        return Result(tuple(it for it in self.objectives if not it.objective.is_quest), self.notes)

    def of(self, objective: Objective) -> ObjectiveResult | None:
        return next((each for each in self.objectives if each.objective == objective), None)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "score": self.score,
            "max_score": self.max_score,
            "kept_score": self.kept_score,
            "objectives": [each.to_json() for each in self.objectives],
            "notes": list(self.notes),
        }


def earlier_suspects(results: Sequence[ObjectiveResult]) -> list[Objective]:
    """Objectives not yet graded that could be the cause of a failure in the running game."""
    graded = {result.objective for result in results}
    used = {
        name
        for result in results
        if any(check.wiring and check.status == "failed" for check in result.checks)
        for name in result.objective.uses
    }
    return [each for each in core_objectives() if each.name in used and each not in graded]


def settle(
    results: Sequence[ObjectiveResult], unshown: Sequence[ObjectiveResult] = ()
) -> tuple[ObjectiveResult, ...]:
    """The results in course order, with each failure's echoes turned into blocked checks.

    `unshown` results can hold a check up too, but not with a slip in game.py: every objective
    writes in that file, so the slip is better told than waited for.
    """
    causes = [*results, *(each for each in unshown if not _only_slips_in_game(each))]
    causes.sort(key=lambda result: result.objective.number)
    return tuple(_settle(result, causes) for result in causes if result in results)


def _only_slips_in_game(result: ObjectiveResult) -> bool:
    slips = general_advice().keys() - {"todo", "not-called"}
    failures = [check for check in result.checks if check.status == "failed"]
    return all(check.file == GAME and check.mistake in slips for check in failures)


def _settle(result: ObjectiveResult, everything: Sequence[ObjectiveResult]) -> ObjectiveResult:
    unfinished = [
        other.objective
        for other in everything
        if other.objective.name in result.objective.uses and not other.is_done
    ]
    first: dict[tuple[str, str], Check] = {}
    checks = []
    for check in result.checks:
        if check.status == "failed":
            earlier = first.setdefault((check.place, check.message), check)
            if earlier is not check:
                check = blocked(check, waiting_for(earlier))
            elif check.wiring and unfinished:
                check = blocked(check, f"Waits for {unfinished[0].label}")
        checks.append(check)
    return replace(result, checks=tuple(checks))


def _only_seen(check: Check) -> Check:
    """Without its advice and its guess at a line. Where Python stopped is no guess."""
    where = f" ({check.place})" if check.is_stop and check.line else ""
    return replace(blocked(check, check.message.partition("\n")[0] + where), status="failed")


def blocked(check: Check, reason: str) -> Check:
    return Check(check.claim, "blocked", check.step, check.points, check.wiring, reason)


def waiting_for(check: Check) -> str:
    """Why a check that needs this one is blocked."""
    return check.message if check.status == "blocked" else f"Waits for: {check.claim}"
