"""Where one student stands, as a teacher would put it. No score depends on this.

An untouched starter fails its checks as surely as a wrong answer does. Only the source can tell
the two apart.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from jumpstart.course.objectives import GAME, Objective
from jumpstart.files.folders import STATE
from jumpstart.grading.hints import hints_for
from jumpstart.grading.result import Check, ObjectiveResult, Result
from jumpstart.grading.trace.work import Work, Works
from jumpstart.workspace import state

Kind = Literal["not started", "crashes", "stuck", "between steps", "finished"]

_LONGEST_SEEN = 200


@dataclass(frozen=True)
class Mistake:
    title: str
    advice: str = field(compare=False)


@dataclass(frozen=True)
class Problem:
    """The check that an objective waits on. It is small, so the whole class's can be kept."""

    objective: Objective
    claim: str
    step: int
    is_begun: bool
    """Whether the student has written anything for it."""
    is_crash: bool
    place: str
    seen: str
    mistake: Mistake | None
    hints: int
    """How many the student has read: the check's own, if it has any, and its step's."""
    most_hints: int

    @property
    def hides_the_rest(self) -> bool:
        """Whether later checks cannot tell how far the work has got."""
        return self.is_crash or not self.step

    @property
    def task(self) -> str:
        """The lesson's step, which says more than a claim does of work that is not begun."""
        if not self.step:
            return self.objective.label
        return f"Step {self.step}: {self.objective.steps[self.step - 1]}"


@dataclass(frozen=True)
class Standing:
    problems: tuple[Problem, ...]
    """One for each objective that is left, in course order."""
    is_started: bool

    @property
    def next(self) -> Problem | None:
        return self.problems[0] if self.problems else None

    @property
    def crash(self) -> Problem | None:
        return next((each for each in self.problems if each.is_crash), None)

    @property
    def mistakes(self) -> list[Mistake]:
        return list(dict.fromkeys(each.mistake for each in self.problems if each.mistake))

    @property
    def kind(self) -> Kind:
        if not self.next:
            return "finished"
        if not self.is_started:
            return "not started"
        if self.crash:
            return "crashes"
        return "stuck" if self.next.is_begun else "between steps"


def standing_of(result: Result, game: Path, at_home: bool = False) -> Standing:
    """A kept pass settles an objective. `at_home`, as on the pupil's screen, a break does not."""
    works, hints = Works(game), state.load(game.joinpath(*STATE)).hints
    left = [it for it in result.objectives if not (it.is_done or (it.kept and not at_home))]
    failing = [(each, check) for each in left if (check := each.first_problem)]
    try:
        begun = [_is_begun(each.objective, check, works) for each, check in failing]
        is_written = any(begun) or any(_steps_written(each.objective, works) for each in left)
    except RecursionError:  # no starter is nested too deeply to be read
        begun, is_written = [check.is_stop for _, check in failing], True
    problems = (_problem(*pair, it, hints) for pair, it in zip(failing, begun, strict=True))
    return Standing(tuple(problems), is_written or bool(result.kept_score))


def _problem(own: ObjectiveResult, check: Check, is_begun: bool, hints: dict[str, int]) -> Problem:
    objective, (key, texts) = own.objective, hints_for(own)
    mistake = None
    keys = {key, f"{objective.key}.{check.step}"} if key else set()
    read = {each: max(min(hints.get(each, 0), len(texts)), 0) for each in keys}
    if is_begun and check.mistake:
        advice = objective.advice.get(check.mistake, "")
        mistake = Mistake(objective.mistake_title(check.mistake), advice)
    return Problem(
        objective=objective,
        claim=check.claim,
        step=check.step,
        is_begun=is_begun,
        is_crash=is_begun and check.is_stop and check.mistake != "todo",
        place=check.place,
        seen=check.message.partition("\n")[0][:_LONGEST_SEEN],
        mistake=mistake,
        hints=sum(read.values()),
        most_hints=sum(read.values()) + len(texts) - read.get(key, 0),
    )


def _is_begun(objective: Objective, check: Check, works: Works) -> bool:
    """Whether the student's own lines, and not the starter's gaps, can be why it fails."""
    if check.status == "blocked":
        return False
    work = works[check.file or objective.module]
    if not work.source.text.strip():
        return not work.source.name.endswith(".py")  # such as a map of their own
    if not work.source.tree.body or not check.step:
        return work.is_begun
    if check.step in _steps_written(objective, works):
        return True
    if not work.starter_text or objective.grows_game or objective.from_scratch:
        return works[objective.module].is_begun  # its steps have no gaps of their own
    return _is_own_at(work, check.line or 0)


def _steps_written(objective: Objective, works: Works) -> set[int]:
    """The steps in whose gaps the student has written something.

    Where comments have been deleted, a line may be in several gaps. It counts for the earliest.
    """
    files = {objective.module} if objective.is_quest else {objective.module, GAME}
    own = (it for file in files for it in works[file].statements if it.is_own and not it.is_print)
    steps = {min(map(_numbers, each.steps)) for each in own if each.steps}
    return {step for number, step in steps if number in (0, objective.number)}


def _numbers(step: str) -> tuple[int, int]:
    """Those of "6.2", or of a side quest's ".2"."""
    objective, _, number = step.partition(".")
    return int(objective or 0), int(number)


def _is_own_at(work: Work, line: int) -> bool:
    """Whether the student wrote that line, or changed its function away from any gap."""
    text = "".join(work.source.lines[line - 1 : line]).strip()
    if text not in {"", *map(str.strip, work.starter_text.split("\n"))}:
        return True
    below = next((each for each in work.statements if each.last_line >= line), None)
    above = next((each for each in reversed(work.statements) if each.line <= line), None)
    functions = {each.function for each in (above, below) if each and not each.is_top}
    changed = [it for it in work.statements if it.is_own and not (it.steps or it.is_print)]
    return bool(work.deleted) or any(each.function in functions for each in changed)
