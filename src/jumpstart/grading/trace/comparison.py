"""One traced call beside a grader's plan: which lines serve which task, and what they made."""

import ast
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jumpstart.grading.fault import Finding
from jumpstart.grading.plans import ANYTHING, Plan, Task, fits
from jumpstart.grading.trace.matching import calls_in, lines_by_task
from jumpstart.grading.trace.record import Call, Record, Step, Value
from jumpstart.grading.trace.sources import Sources
from jumpstart.grading.trace.work import TESTS, Statement


class Comparison:
    def __init__(self, plan: Plan, record: Record, call: Call, lesson_step: str) -> None:
        """`lesson_step` is such as "6.2"."""
        self.plan, self.record, self.call, self.lesson_step = plan, record, call, lesson_step
        self.tasks = [replace(task) for task in plan.tasks]  # so that repeats can be told apart
        self.due = [task for task in self.tasks if task.is_due]
        self.work = record.works[call.file]
        self.own_steps = _one_frame(call.steps) if plan.each_frame else call.steps
        """Without those of the helpers that the learner has added, which `steps` takes in."""
        called = (it for it in record.calls if it.caller in self.own_steps and it.file == call.file)
        helpers = [it for it in called if self.work.is_own_function(it.function)]
        functions = dict.fromkeys(it.function for it in (call, *helpers))
        self.statements = [line for name in functions for line in self.work.within(name)]
        inner = (step for helper in helpers for step in helper.steps)
        self.steps = sorted([*self.own_steps, *inner], key=lambda step: step.time)
        self.ran = {step.statement for step in self.steps}
        self._lines = lines_by_task(self.tasks, self.statements, self.ran)

    def lines(self, task: Task) -> list[Statement]:
        return self._lines[task.kind, task.name, task.words]

    def runs(self, lines: Sequence[Statement]) -> list[Step]:
        return [step for step in self.steps if step.statement in lines]

    def calls(self, name: str) -> list[tuple[Step, ast.AST]]:
        """Each time that it was called."""
        return [
            (step, node)
            for step in self.steps
            for node in calls_in(step.statement, name)
            if not isinstance(node, ast.Call) or step.value(node.func)
        ]

    def makers(self, value: object) -> list[Step]:
        """The learner's steps that worked this value out, as a whole or on their way."""
        steps = [it for it in self.steps if not it.statement.is_print or it is self.steps[-1]]
        return [
            step
            for step in steps
            if step.statement.is_own and not isinstance(step.statement.node, TESTS)
            if value is not ANYTHING and any(fits(it, value) for it in _made_by(step))
        ]

    def sources(self, task: Task | None = None) -> Sources:
        return Sources(self.record, self.plan, task)

    def guard_of(self, line: Statement, before: float = math.inf) -> Step | None:
        """The last run, `before` a time, of the learner's `if` or `while` around a line."""
        tests = [it for it in line.ancestors[:1] if it.is_own and isinstance(it.node, TESTS)]
        return next((it for it in reversed(self.runs(tests)) if it.time < before), None)

    def faulty_test(self, guard: Step, seen: str) -> Finding:
        return self.sources().faulty_test(guard, seen)


def _one_frame(steps: list[Step]) -> list[Step]:
    """The second turn of the function's loop, or the first if the second was never finished."""
    turns = [
        number
        for number, step in enumerate(steps)
        if isinstance(step.statement.node, ast.While) and not step.statement.ancestors
    ]
    if not turns:
        return steps
    start, end = turns[1:3] if len(turns) > 2 else [*turns, len(steps)][:2]
    return steps[start:end]


def _made_by(step: Step) -> Iterator[Value | None]:
    yield from step.stored.values()
    line = step.statement
    for node in line.expressions:
        if line.is_print or not isinstance(node, ast.Name | ast.Attribute | ast.Constant):
            yield step.value(node)
