"""Holds one traced call against a grader's plan, to find the first line at which they part."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jumpstart.display.text import counted
from jumpstart.grading.fault import Finding
from jumpstart.grading.plans import ANYTHING, Plan, Task, fits
from jumpstart.grading.trace import causes
from jumpstart.grading.trace.causes import at
from jumpstart.grading.trace.matching import calls_in, lines_by_task, mentions
from jumpstart.grading.trace.record import Call, Record, Step, Value, arguments_of, callee
from jumpstart.grading.trace.sources import Sources
from jumpstart.grading.trace.work import EXITS, LOOPS, Statement, overlap
from jumpstart.grading.values import show

MISSING = Finding("")
"""The line that is needed has not been written."""


def steps_of(call: Call, plan: Plan | None) -> list[Step]:
    """All of them or, for a plan about each frame, those of the loop's second turn."""
    turns = [n for n, it in enumerate(call.steps) if _is_main_loop(it.statement)]
    if not plan or not plan.each_frame or not turns:
        return call.steps
    start, end = turns[1:3] if len(turns) > 2 else [*turns, len(call.steps)][:2]
    return call.steps[start:end]


def _is_main_loop(statement: Statement) -> bool:
    return isinstance(statement.node, ast.While) and not statement.ancestors


def _is_last_resort(line: Statement) -> bool:
    return any(it.in_else for it in (line, *line.ancestors))


class Blame:
    def __init__(self, plan: Plan, record: Record, call: Call, step: str) -> None:
        """`step` is the lesson's, such as "6.2"."""
        self.plan, self.record, self.call, self.lesson_step = plan, record, call, step
        self.work = record.works[call.file]
        self.statements = self.work.within(call.function)
        self.steps = steps_of(call, plan)
        self.lines = lines_by_task(plan.tasks, self.statements, self.steps)

    def find(self) -> Finding | None:
        """None if every task was done as planned."""
        due = [task for task in self.plan.tasks if task.is_due]
        undue = [task for task in self.plan.tasks if not task.is_due]
        # A line under an else may only have run because an earlier test went wrong.
        late = [task for task in undue if any(map(_is_last_resort, self._lines(task)))]
        findings = (
            *((self._unwanted, task) for task in undue if task not in late),
            *((self._undone, task) for task in due if task.kind != "return"),
            *((self._unwanted, task) for task in late),
            *((self._overdone, task) for task in due if task.kind == "call"),
            *((self._undone, task) for task in due if task.kind == "return"),
        )
        return next(filter(None, (look(task) for look, task in findings)), None)

    def _lines(self, task: Task) -> list[Statement]:
        return self.lines[task.kind, task.name, task.words]

    def _runs(self, lines: Sequence[Statement]) -> list[Step]:
        return [step for step in self.steps if step.statement in lines]

    def _calls(self, name: str) -> list[tuple[Step, ast.AST]]:
        """Each time that it was called."""
        return [
            (step, node)
            for step in self.steps
            for node in calls_in(step.statement, name)
            if not isinstance(node, ast.Call) or step.value(node.func)
        ]

    def _unwanted(self, task: Task) -> Finding | None:
        step = next((it for it in self._runs(self._lines(task)) if it.statement.is_own), None)
        if not step:
            return None
        line = step.statement
        if task.mistake:
            return at(line, "", task.mistake)
        absent = [it for it in self.plan.tasks if it.is_due and not self._lines(it)]
        if any(it.kind == task.kind and not it.is_optional for it in absent):
            return None if line.in_else else at(line, "This is not the line that is needed here.")
        guard = self._guard_of(line)
        if guard and not line.earlier:
            seen = f"Line {line.line} should not run this time, but this test lets it."
            return self._faulty_test(guard, seen)
        return at(line, "This line runs, and this time it should not.")

    def _guard_of(self, line: Statement) -> Step | None:
        """The last run of the learner's own `if` or `while` directly around a line."""
        parent = next(iter(line.ancestors), None)
        is_test = parent and parent.is_own and isinstance(parent.node, ast.If | ast.While)
        return next(reversed(self._runs([parent])), None) if parent and is_test else None

    def _faulty_test(self, guard: Step, seen: str) -> Finding:
        sources = Sources(self.record, self.plan)
        found = sources.behind(guard, guard.statement.formula)
        return found or causes.on_line(guard) or at(guard.statement, seen)

    def _undone(self, task: Task) -> Finding | None:
        if task.is_optional and not self._lines(task):
            return None
        sources = Sources(self.record, self.plan, task)
        if task.kind == "call":
            return self._call_undone(task, sources)
        if task.kind == "value":
            return self._value_undone(task, sources)
        if task.kind == "store":
            return self._store_undone(task, sources)
        return self._return_undone(task, sources)

    def _call_undone(self, task: Task, sources: Sources) -> Finding | None:
        alike = [it for it in self.plan.tasks if it.is_due and it.name == task.name]
        number = next(n for n, it in enumerate(alike) if it is task)
        made = self._calls(task.name)
        if number >= len(made):
            lines = [line for line in self._lines(task) if calls_in(line, task.name)]
            named = next(
                iter(self._runs([it for it in self._lines(task) if it not in lines])), None
            )
            if named and not made:
                return causes.not_called(named, task.name)
            return (
                self._why_not(lines[0], made[-1][0].time if made else 0)
                if lines
                else self._absent(task)
            )
        step, node = made[number]
        tries = made if len(alike) == 1 else [made[number]]
        if all(_wrong_argument(task, *each, sources) for each in tries):
            lost = (it for wanted in task.arguments.values() for it in self._makers(wanted))
            idle = (causes.thrown_away(it) for it in lost if it.time < step.time)
            return next(filter(None, idle), None) or _wrong_argument(task, step, node, sources)
        for other, word, sign in (task.follows, "before", 1), (task.precedes, "after", -1):
            for then, _ in self._calls(other) if other else ():
                if sign * then.time > sign * step.time:
                    seen = f"This line runs {word} line {then.statement.line}, and it should not."
                    return at(step.statement, seen)
        return None

    def _overdone(self, task: Task) -> Finding | None:
        wanted = sum(it.is_due and it.name == task.name for it in self.plan.tasks)
        lines = [step.statement for step, _ in self._calls(task.name)]
        if len(lines) <= wanted:
            return None
        extra = min(reversed(lines), key=lines.count)
        if other := next((it for it in lines if it is not extra), None):
            seen = f"Line {other.line} makes this call too, and that is one too many."
            return at(extra, seen) if extra.is_own else at(other, "This call is one too many.")
        seen = f"Line {extra.line} should run {_times(wanted)}, but this loop goes on for longer."
        if guard := self._guard_of(extra):
            return self._faulty_test(guard, seen)
        return at(extra, f"This line should run {_times(wanted)}, but it is inside a loop.")

    def _value_undone(self, task: Task, sources: Sources) -> Finding | None:
        if made := self._makers(task.value):
            return None if len(made) > 1 else causes.thrown_away(made[0])
        if idle := self._idle(task):
            return idle
        runs = self._runs(self._lines(task))
        wrong = next((step for step in runs if not sources.is_on_the_way(step)), None)
        if unrun := [it for it in self._lines(task) if it not in {s.statement for s in runs}]:
            if not wrong:
                return self._why_not(unrun[0])
        earlier = [it for it in self.plan.tasks if it.words == task.words]
        if runs and not wrong and earlier[0] is not task:
            return self._why_not(runs[-1].statement, runs[-1].time)
        return sources.blame(wrong or runs[-1], task.value) if runs else self._absent(task)

    def _store_undone(self, task: Task, sources: Sources) -> Finding | None:
        writer = next((it for it in reversed(self.steps) if it.writes(task.name)), None)
        if writer and (held := sources.held(writer, task.name)) and fits(held, task.value):
            return None
        again = self._runs([writer.statement]) if writer else []
        if any(fits(sources.held(it, task.name), task.value) for it in again):
            guard = self._guard_of(again[0].statement)
            if guard and isinstance(guard.statement.node, ast.If):
                seen = f"This test lets line {again[0].statement.line} run once too often."
                return self._faulty_test(guard, seen)
        if writer and writer.statement.is_suspect:
            return sources.blame(writer, task.value, task.name)
        if lines := [
            it for it in self._lines(task) if any(overlap(task.name, n) for n in it.targets)
        ]:
            return self._why_not(lines[0])
        made = self._makers(task.value) if task.value is not ANYTHING else []
        if astray := (made or self._runs(self._lines(task)))[-1:]:
            return causes.astray(astray[0], task.name)
        return self._why_not(self._lines(task)[0]) if self._lines(task) else self._absent(task)

    def _return_undone(self, task: Task, sources: Sources) -> Finding | None:
        if self.call.failed or fits(self.call.returned, task.value):
            return None
        last = self.steps[-1] if self.steps else None
        made = self._makers(task.value)
        unrun = [it for it in self.statements if it.is_own and it not in self.call.runs]
        if not last or not isinstance(last.statement.node, ast.Return):
            if made and (made[-1] is last or causes.thrown_away(made[-1])):
                return causes.not_returned(made[-1])
            ending = next((it for it in unrun if isinstance(it.node, ast.Return)), None)
            if ending and not ending.ancestors:
                return self._why_not(ending)
            if ending:
                seen = "This time no return is reached, so the function hands back None."
                return at(ending.ancestors[-1], seen, "missing-return")
            return self._absent(replace(task, kind="call", name="return"))
        if skipped := next((it for it in unrun if last.statement in it.earlier), None):
            return self._why_not(skipped)
        if made and (lost := causes.thrown_away(made[-1])):
            return lost
        if found := sources.behind(last, last.statement.formula, task.value):
            return found
        if made and not last.statement.is_own:
            return self._lost(made[-1], last)
        test = next(
            (it for it in reversed(self.steps) if isinstance(it.statement.node, ast.If)), None
        )
        if test and test.statement.is_own and isinstance(last.statement.formula, ast.Constant):
            if last.result and type(last.result.data) is type(task.value):
                return self._faulty_test(test, "")
        if last.statement.is_own:
            return sources.blame(last, task.value)
        return self._idle(task) or self._absent(task)

    def _lost(self, maker: Step, end: Step) -> Finding:
        if end.statement.is_placeholder:
            return causes.placeholder(end.statement, maker.statement)
        return causes.astray(maker, "")

    def _makers(self, value: object) -> list[Step]:
        """The learner's steps that worked this value out, as a whole or on their way."""
        return [
            step
            for step in self.steps
            if step.statement.is_own and not isinstance(step.statement.node, ast.If | ast.While)
            if any(fits(it, value) for it in _made_by(step))
        ]

    def _idle(self, task: Task) -> Finding | None:
        """A line about this task whose result goes nowhere."""
        about = (it for it in self.steps if it.statement.is_own and mentions(it.statement, task))
        return next(filter(None, map(causes.thrown_away, about)), None)

    def _why_not(self, line: Statement, since: int = 0) -> Finding:
        """Why a line did not run or, `since` a time, did not run again."""
        if found := causes.unreachable(line):
            return found
        never = "does not run often enough" if since else "never runs"
        loops = [it for it in line.ancestors if isinstance(it.node, LOOPS)]
        if self.plan.each_frame and not loops:
            return at(
                line,
                "This line is not inside the loop, so it is not done on every frame.",
                "outside-block",
            )
        for step in self.steps:
            way_out = step.statement
            if step.time > since and way_out.is_suspect and isinstance(way_out.node, EXITS):
                if way_out.line < line.line or {*loops} & {*way_out.ancestors}:
                    word = way_out.code.split()[0]
                    return at(way_out, f"This {word} comes too soon, so line {line.line} {never}.")
        for inner, outer in zip([line, *line.ancestors], line.ancestors, strict=False):
            if (
                outer.is_own
                and (runs := self._runs([outer]))
                and not isinstance(outer.node, ast.With)
            ):
                is_test = isinstance(outer.node, ast.If | ast.While)
                if is_test and (inner.earlier or inner.in_else) and not inner.is_elif:
                    return causes.inside(inner, never)
                what = "this test" if is_test else "this loop"
                return self._faulty_test(runs[-1], f"Because of {what}, line {line.line} {never}.")
        return at(line, f"This line {never}." + " It is not inside a loop." * (not loops))

    def _absent(self, task: Task) -> Finding:
        """No line of the function is about this task. Look for one that was meant to be."""
        for line in self.work.commented_out(self.call.function):
            if mentions(line, task):
                return causes.commented(line)
        for line in self.work.statements:
            if line.is_own and line not in self.statements and task.kind != "return":
                if task.kind == "call" and task.name != "return" and calls_in(line, task.name):
                    return causes.misplaced(line, self.call.function)
        others = [it for lines in self.lines.values() for it in lines]
        spare = [it for it in self._spare(others) if it.is_own]
        for old, place in self.work.deleted:
            if old.function == self.call.function and mentions(old, task):
                return causes.deleted(old, place)
        if spare:
            line = max(reversed(spare), key=lambda it: mentions(it, task))
            step = next(iter(self._runs([line])), None)
            seen = f"Nothing here does the job of {task.name.split('|')[0]}." * (
                task.kind == "call"
            )
            return (step and causes.on_line(step, task)) or at(line, seen)
        return MISSING

    def _spare(self, busy: Sequence[Statement]) -> Iterator[Statement]:
        """The lines in this step's gap that serve no other task, and no other step."""
        needed = {word for line in busy for word in line.words}
        for line in self.statements:
            if self.lesson_step in line.steps and line not in busy and "print" not in line.words:
                is_block = any(line in it.ancestors for it in self.statements)
                if not is_block and not needed.intersection(line.targets) and len(line.steps) == 1:
                    yield line


def _wrong_argument(task: Task, step: Step, call: ast.AST, sources: Sources) -> Finding | None:
    if not isinstance(call, ast.Call):
        return None
    handed = arguments_of(call, list(task.arguments))
    for name, wanted in task.arguments.items() if handed or not call.args else ():
        value = step.value(handed.get(name))
        if name not in handed and wanted not in (0, None, ANYTHING):
            seen = f"This line does not hand {callee(call)} its {name}."
        elif value and not fits(value, wanted):
            seen = f"As its {name}, {callee(call)} needs {show(wanted)} here, but it gets {value}."
        else:
            continue
        found = sources.behind(step, handed.get(name), wanted)
        return found or causes.on_line(step, task) or at(step.statement, seen)
    return None


def _made_by(step: Step) -> Iterator[Value | None]:
    yield from step.stored.values()
    for node in step.statement.expressions:
        if not isinstance(node, ast.Name | ast.Attribute | ast.Constant):
            yield step.value(node)
    if isinstance(step.statement.node, ast.Expr):
        for node in getattr(step.statement.formula, "args", ()):
            if "print" in step.statement.words:
                yield step.value(node)


def _times(count: int) -> str:
    return "once" if count == 1 else counted(count, "time")
