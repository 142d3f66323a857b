"""Turns a failure into what the learner reads: what was seen, where, and the advice for it."""

import ast
from dataclasses import dataclass, replace

from jumpstart.grading.checks import Wrong
from jumpstart.grading.explain import explain
from jumpstart.grading.fault import Finding
from jumpstart.grading.learner import Learner, Request, Stopped
from jumpstart.grading.result import Check, Trace
from jumpstart.grading.trace.absence import MISSING
from jumpstart.grading.trace.inquiry import Inquiry, Lead
from jumpstart.grading.trace.work import Works

_NOT_BEGUN = "This part is yours to write. The lesson has its goal, and the hints show the way."
_GUESSES = ("missing-return", "not-called")
"""Advice that goes by the kind of a value alone. Where there is a line, that line must show it."""
_BROAD = ("number-for-constant", "quoted-name", "inside-block")
"""Advice from a trace that gives way to a grader's own, which knows the lesson."""
_TRUE_THERE_TOO = {"tuple-not-point", "not-whole", "text-not-number", "endless-loop"}
"""Advice on an error that also fits the earlier line from which the value came."""
_ABOUT_A_VALUE = _TRUE_THERE_TOO | {"wrong-value", "no-attribute", "not-a-number", "index"}
_ABOUT_A_VALUE |= {"unpacking", "refused", "number-not-text", ""}


def describe_failure(check: Check, wrong: Wrong, at: str, learner: Learner) -> Check:
    """The verdict, which is bare if a trace could add to it.

    `at` is a name in the objective's module, "FILE:NAME" or "FILE:LINE".
    """
    file, _, name = (wrong.at or at).rpartition(":")
    check = replace(
        check, status="failed", output=learner.output, is_stop=isinstance(wrong, Stopped)
    )
    failure = _Failure(
        check, wrong, learner, file or learner.objective.module, name, learner.latest
    )
    return failure.verdict()


@dataclass
class _Failure:
    check: Check
    wrong: Wrong
    learner: Learner
    file: str
    name: str
    request: Request | None

    def __post_init__(self) -> None:
        self.works = Works(self.learner.folder)

    def verdict(self) -> Check:
        wrong = self.wrong
        if not isinstance(wrong, Stopped):
            bare = replace(self.check, message=wrong.seen, file=self.file)
            return replace(bare, follow_up=self._wrong_result)
        found = explain(wrong.fault, self.learner.folder, self.file, wrong.flooded)
        place = wrong.fault.place
        is_on_its_line = (found.file, found.line) == (
            (place.file, place.line) if place else (None, None)
        )
        if wrong.fault.kind == "timeout" or (wrong.fault.kind == "error" and is_on_its_line):
            bare = replace(self.check, message=found.seen, file=found.file, line=found.line)
            return replace(bare, follow_up=lambda: self._error(wrong, found))
        return self._told(replace(found, mistake=wrong.mistake or found.mistake))

    def _wrong_result(self) -> Check:
        wrong, lead = self.wrong, self._lead()
        found = lead.finding
        # Without a plan or a finding, nothing is known that speaks against the grader's advice.
        is_there = not found.is_lacking if found else bool(wrong.plan and self._own_line())
        if not found and (line := self._own_line()):
            found = Finding("", None, self.file, line)
        found = found or MISSING
        is_instruction = wrong.mistake in {*self.learner.objective.instructions, *_GUESSES}
        usual = None if is_there and is_instruction else wrong.mistake
        mistake = usual or found.mistake if found.mistake in _BROAD else found.mistake or usual
        seen = f"{wrong.seen}\n{found.seen}".strip()
        return self._told(replace(found, seen=seen, mistake=mistake), lead.trace)

    def _error(self, wrong: Stopped, stop: Finding) -> Check:
        found = replace(stop, mistake=wrong.mistake or stop.mistake)
        if not stop.file:
            lead = self._lead()
            cause = lead.finding if lead.finding and lead.finding.mistake else None
            return self._told(cause or found, lead.trace)
        inquiry = self._inquiry()
        is_about_a_value = (stop.mistake or "") in _ABOUT_A_VALUE or wrong.fault.inside
        plans = wrong.plan() if wrong.plan and is_about_a_value else ()
        lead = inquiry.error(wrong.fault, plans) if inquiry else Lead(None)
        cause = lead.finding
        if cause and (cause.file, cause.line) != (stop.file, stop.line):
            there = stop.seen.replace("This l", "That l").replace(" here", " there")
            there = ", because of this line." if cause.mistake else f". {there}"
            seen = f"Python stopped at {stop.file}:{stop.line}{there}\n{cause.seen}".strip()
            usual = wrong.mistake or (stop.mistake if stop.mistake in _TRUE_THERE_TOO else None)
            found = replace(cause, seen=seen, mistake=cause.mistake or usual)
        elif cause and cause.mistake:
            found = cause
        return self._told(found, lead.trace)

    def _lead(self) -> Lead:
        inquiry, plan = self._inquiry(), self.wrong.plan
        definition = self.works[self.file].source.find(self.name) if self.name else None
        if not inquiry or not (plan or isinstance(definition, ast.FunctionDef | ast.ClassDef)):
            return Lead(None)
        return inquiry.wrong_result(plan() if plan else (), self.file, self.name)

    def _inquiry(self) -> Inquiry | None:
        work = self.works[self.file]
        is_stopped = isinstance(self.wrong, Stopped)
        if not self.request or not (is_stopped or work.is_begun):
            return None
        return Inquiry(self.learner, self.works, self.request, self._step)

    @property
    def _step(self) -> str:
        objective = self.learner.objective
        return f"{'' if objective.is_quest else objective.number}.{self.check.step}"

    def _own_line(self) -> int | None:
        """The first line that the learner has written for this step."""
        own = [it for it in self.works[self.file].within(self.name) if it.is_own]
        own = [it for it in own if not it.is_print]
        in_gap = [it for it in own if self._step in it.steps or not it.steps]
        return in_gap[0].line if in_gap else None

    def _gap(self) -> int | None:
        """Where something is missing: the step's comment, or else what the check is about."""
        source = self.works[self.file].source
        definition = source.find(self.name) if self.name else None
        if not definition:
            return int(self.name) if self.name.isdigit() else None
        lines = range(definition.lineno, (definition.end_lineno or 0) + 1)
        heading = self.learner.objective.heading
        return source.step_line(heading, self.check.step, lines) or definition.lineno

    def _told(self, found: Finding, trace: Trace | None = None) -> Check:
        objective = self.learner.objective
        advice = objective.advice[found.mistake] if found.mistake else ""
        if objective.goals_only and found.mistake in objective.instructions:
            advice = advice if self._own_line() else _NOT_BEGUN
        return replace(
            self.check,
            message=f"{found.seen}\n{advice}".strip(),
            file=found.file or self.file,
            line=found.line if found.file else self._gap(),
            mistake=found.mistake if advice else None,
            figures=tuple(self.wrong.figures()),
            trace=trace,
        )
