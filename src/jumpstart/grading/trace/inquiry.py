"""Runs a failed check's experiment again under a trace, and asks the record where it went wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from jumpstart.grading.fault import Fault, Finding
from jumpstart.grading.learner import Learner, Request
from jumpstart.grading.plans import Plan
from jumpstart.grading.result import Trace
from jumpstart.grading.trace import causes
from jumpstart.grading.trace.blame import blame
from jumpstart.grading.trace.comparison import Comparison
from jumpstart.grading.trace.listing import listing
from jumpstart.grading.trace.origins import Origins, failing_calls
from jumpstart.grading.trace.record import Call, Record, Step, read_record
from jumpstart.grading.trace.work import Works

_ENDLESS, _PATIENT = 300, 20_000
"""How often one line may run, on a plan's small input and on any other."""


@dataclass(frozen=True)
class Lead:
    finding: Finding | None
    """None if the record shows no line to be at fault."""
    trace: Trace | None = None


class Inquiry:
    def __init__(self, learner: Learner, works: Works, failed: Request, step: str) -> None:
        """`failed` is the experiment of the check, and `step` the lesson's, such as "6.2"."""
        self.learner, self.works, self.failed, self.step = learner, works, failed, step
        self._records: dict[str, Record] = {}

    def wrong_result(self, plans: Sequence[Plan], file: str, function: str) -> Lead:
        """`function` is the one that the check is about, which is shown if no plan finds more."""
        shown = None
        for seen in filter(None, map(self._compare, plans)):
            if found := blame(seen):
                return _lead(found, seen.record, seen.call, seen.own_steps)
            if (seen.call.file, seen.call.function) == (file, function):
                shown = shown or (seen.record, seen.call, seen.own_steps)
        if not shown:
            record = self._record(self.failed, [(file, function)], _PATIENT)
            call = record.last_call(file, function)
            if not call:
                return Lead(None)
            shown = record, call, call.steps
        return _lead(self._plainly_amiss(*shown), *shown)

    def error(self, fault: Fault, plans: Sequence[Plan]) -> Lead:
        """`plans` are for an error that an earlier line's wrong value could account for."""
        places = [(frame.file, frame.function) for frame in fault.frames]
        record = self._record(self.failed, places, _ENDLESS if fault.is_slow else _PATIENT)
        chain = failing_calls(record, fault)
        if not chain:
            return Lead(None)
        origins = Origins(record, fault, chain)
        found = origins.find()
        for seen in filter(None, map(self._compare, () if found else plans)):
            if (fed := _fed_wrongly(seen, fault)) and fed.file:
                return _lead(fed, seen.record, seen.call, seen.own_steps)
        found = found or origins.last_own_hand()
        call = _call_with(record, found) or chain[-1]
        return _lead(found, record, call, call.steps, chain[-1].steps[-1].statement.line)

    def _plainly_amiss(self, record: Record, call: Call, steps: Sequence[Step]) -> Finding | None:
        """What is wrong whatever the function is for."""
        work = self.works[call.file]
        own = [it for it in work.within(call.function) if it.is_own]
        mine = [it for it in steps if it.statement.is_own and self.step in it.statement.steps]
        gone = [it for it in work.deleted if f"{it[0].function}.".startswith(f"{call.function}.")]
        findings = [
            *(causes.unreachable(it) for it in own if it not in call.runs),
            *map(causes.on_line, mine),
            *(replace(causes.deleted(*it), mistake=None) for it in gone),
            *map(causes.commented, work.commented_out(call.function) if not mine else ()),
        ]
        return next(filter(None, findings), None)

    def _compare(self, plan: Plan) -> Comparison | None:
        request = self.learner.request_in(plan.again, self.failed.stand_ins)
        record = self._record(request, [self._place(plan)], _ENDLESS)
        call = record.last_call(*self._place(plan))
        return Comparison(plan, record, call, self.step) if call else None

    def _place(self, plan: Plan) -> tuple[str, str]:
        file, _, function = plan.at.rpartition(":")
        return file or self.learner.objective.module, function

    def _record(self, request: Request, places: Iterable[tuple[str, str]], patience: int) -> Record:
        watched = [f"{file}:{function.rpartition('.')[2]}" for file, function in places]
        key = repr((request, watched))
        if key not in self._records:
            outcome = self.learner.trace(request, {"watched": watched, "patience": patience})
            self._records[key] = read_record(outcome.value, self.works)
        return self._records[key]


def _fed_wrongly(seen: Comparison, fault: Fault) -> Finding | None:
    """An earlier line that made a value which the plan does not know, for the line that stopped."""
    if not seen.call.failed or not seen.call.steps:
        return blame(seen) if fault.inside else None  # a given kept it, and used it later
    last = seen.call.steps[-1]
    if fault.is_slow:
        tests = [it for it in seen.call.steps if it.statement.keyword == "while"]
        last = tests[min(len(tests), 2) - 1] if tests else last
    sources = seen.sources()
    sources.trusts_strangers = fault.type == "TypeError"
    return sources.behind(last, last.statement.formula)


def _call_with(record: Record, found: Finding | None) -> Call | None:
    """The last call in which the faulty line ran."""
    for call in reversed(record.calls) if found else ():
        if found and call.file == found.file and any(it.line == found.line for it in call.runs):
            return call
    return None


def _lead(
    found: Finding | None,
    record: Record,
    call: Call,
    steps: Sequence[Step],
    stop: int | None = None,
) -> Lead:
    if found and found.file:
        line = record.works[found.file].on_line(found.line or 0)
        if line and line.function != call.function and (other := _call_with(record, found)):
            call, steps = other, other.steps
        stop = found.line if found.file == call.file else None
        found = replace(found, seen=found.seen.strip())
    return Lead(found, listing(record, call, steps, stop))
