"""Follows a wrong value back through variables, to the first line that made one out of place."""

import ast
from collections.abc import Iterator

from jumpstart.grading.fault import Finding
from jumpstart.grading.plans import ANYTHING, Like, Plan, Task, fits, one_of
from jumpstart.grading.trace import causes
from jumpstart.grading.trace.causes import at
from jumpstart.grading.trace.record import Record, Step, Value, callee
from jumpstart.grading.trace.work import dotted, names_in, overlap
from jumpstart.grading.values import show


class Sources:
    def __init__(self, record: Record, plan: Plan, task: Task | None = None) -> None:
        self.trusts_strangers = False
        """Whether a variable that the plan does not know by name counts as right."""
        self.record, self.task = record, task
        tables = [plan.values, *(it.values for it in ([task] if task else plan.tasks))]
        self.named = [pair for table in tables for pair in table.items()]
        due = [it for it in plan.tasks if it.is_due]
        planned = [*(it.value for it in due), *(v for it in due for v in it.arguments.values())]
        self.right = [
            it
            for it in (*(value for _, value in self.named), *_with_parts(planned))
            if it is not ANYTHING
        ]

    def blame(self, step: Step, wanted: object, name: str = "") -> Finding:
        """`step` did not make the `wanted` value. The fault is its own, or that of an input."""
        line = step.statement
        if line.is_placeholder:
            earlier = step.writer_of(next(iter(line.targets), ""))
            return causes.placeholder(line, earlier.statement if earlier else None)
        if found := _started_afresh(step) or self._let_through(step, wanted, name):
            return found
        whole = len(line.targets) < 2 and not isinstance(line.node, ast.AugAssign | ast.For)
        found = self.behind(step, line.formula, wanted if whole else ANYTHING) or self._in_helper(
            step
        )
        if isinstance(line.node, ast.AugAssign):
            found = found or self.behind(step, line.node.target)
        name = name or (next(iter(step.stored)) if len(step.stored) == 1 else "")
        made = self.held(step, name)
        if made and len(made.items or ()) != len(
            wanted if isinstance(wanted, tuple | list) else ()
        ):
            wanted = next(iter(self._expected(name)), wanted if "." in name else one_of())
        seen = f"This line makes {name} {made}, where {show(wanted)} is needed."
        seen = seen if show(wanted) else f"After this line, {name} is {made}."
        is_told = made and wanted is not ANYTHING and not isinstance(line.node, ast.For)
        return found or causes.on_line(step, self.task) or at(line, seen if is_told else "")

    def behind(
        self, step: Step, node: ast.expr | None, wanted: object = ANYTHING
    ) -> Finding | None:
        """The earlier line that put a wrong value into this expression, if one did."""
        node, wanted = wrong_part(step, node, wanted)
        for name in map(dotted, names_in(node)):
            writer = step.writer_of(name)
            if writer and (afresh := _started_afresh(writer)):
                return afresh
            if not writer or not writer.stored:
                continue
            is_right = self._holds_right(writer, name)
            if name == dotted(node) and wanted is not ANYTHING:
                if is_right and not _is_meant(name, wanted, writer, step):
                    continue
                expected = wanted
            elif is_right:
                continue
            else:
                expected = next(iter(self._expected(name)), ANYTHING)
            if writer.statement.is_suspect:
                return self.blame(writer, expected, name if name in writer.stored else "")
            if found := self.behind(writer, writer.statement.formula):
                return found
        return None

    def held(self, step: Step, name: str) -> Value | None:
        """What a step left in a variable, or in the x or y of it."""
        owner, _, member = name.rpartition(".")
        point = step.stored.get(owner)
        if point and point.items and point.family == "point" and member in ("x", "y"):
            return point.items[member == "y"]
        return step.stored.get(name)

    def sets(self, step: Step, name: str) -> bool:
        """Whether it stores in the variable or in a part of it. Making its owner does not count."""
        is_owner = all(name.startswith(f"{it}.") for it in step.statement.targets)
        return step.writes(name) and (not is_owner or self.held(step, name) is not None)

    def is_on_the_way(self, step: Step) -> bool:
        """Whether all that it made is something that a right answer makes too."""
        if not step.stored:
            return self.is_right("", step.result)
        changed = (it for it in step.stored.items() if it[1] != step.call.arguments.get(it[0]))
        return all(self.is_right(*each) for each in changed)

    def _holds_right(self, writer: Step, name: str) -> bool:
        stored = [(it, value) for it, value in writer.stored.items() if overlap(it, name)]
        return bool(stored) and all(self.is_right(*each) for each in stored)

    def is_right(self, name: str, value: Value | None) -> bool:
        if expected := self._expected(name):
            return any(fits(value, it) for it in expected)
        if self.trusts_strangers or (value and value.family in ("object", "module")):
            return True
        return any(fits(value, it) for it in self.right)

    def _expected(self, name: str) -> list[object]:
        return [value for names, value in self.named if name in names.split()]

    def _let_through(self, step: Step, wanted: object, name: str) -> Finding | None:
        """The test above a line that spoils a value which was already right."""
        line = step.statement
        name = name or next(iter(step.stored), "")
        tests = [
            it for it in step.call.steps if it.statement is line.parent and it.time < step.time
        ]
        if not tests or line.earlier or wanted is ANYTHING or tests[-1].statement.keyword != "if":
            return None
        is_fixed = "." not in name and not any(
            overlap(name, dotted(it)) for it in names_in(line.formula)
        )
        before = [step.before(name)] if name else list(step.call.arguments.values())
        if (
            line.keyword == "augassign"
            or not is_fixed
            or not any(fits(it, wanted) for it in before)
        ):
            return None
        seen = f"Line {line.line} should not run this time, but this test lets it."
        return self.faulty_test(tests[-1], seen) if self.is_right("", step.result) else None

    def faulty_test(self, test: Step, seen: str) -> Finding:
        """The test went the wrong way. The fault is its own, or that of a value in it."""
        found = self.behind(test, test.statement.formula)
        return found or causes.on_line(test) or at(test.statement, seen)

    def _in_helper(self, step: Step) -> Finding | None:
        """The fault inside a function of the learner's own making that this step called."""
        for call in self.record.called_by(step):
            is_own = self.record.works[call.file].is_own_function(call.function)
            handed = all(
                self.is_right("", it) or it in step.call.arguments.values()
                for it in call.arguments.values()
            )
            if is_own and handed and call.steps and not self.is_right("", call.returned):
                return self.blame(call.steps[-1], ANYTHING)
        return None


def _is_meant(name: str, wanted: object, writer: Step, reader: Step) -> bool:
    """Whether this variable is the one to hold the wanted value, and has no other use."""
    between = [it for it in reader.call.steps if writer.time < it.time < reader.time]
    is_shared = any(name in it.statement.words for it in between)
    is_named = name in getattr(wanted, "names", "").split() and not is_shared
    return is_named or not reader.statement.is_own


def _started_afresh(step: Step) -> Finding | None:
    """A line that empties what this step had been gathering."""
    if isinstance(step.statement.node, ast.Assign | ast.For):
        return None
    name = next(iter(step.statement.targets), "")
    first = next(it for it in step.call.steps if it.statement is step.statement)
    for other in step.call.steps:
        line = other.statement
        is_fresh = line.is_own and line.keyword == "assign" and not any(names_in(line.formula))
        if is_fresh and first.time < other.time < step.time and name in other.stored:
            return at(line, f"On every turn of the loop, this line starts {name} afresh.")
    return None


def wrong_part(step: Step, node: ast.expr | None, wanted: object) -> tuple[ast.expr | None, object]:
    """Of a tuple, a point or a text that is put together here, the first part that is wrong."""
    parts = node.elts if isinstance(node, ast.Tuple) else None
    if isinstance(node, ast.Call) and callee(node) in ("Point2d", "Vector2d"):
        parts = node.args
    if isinstance(node, ast.JoinedStr):
        parts = [it.value for it in node.values if isinstance(it, ast.FormattedValue)]
    wanted_parts = wanted if isinstance(wanted, tuple) else getattr(wanted, "parts", ())
    if parts and len(wanted_parts) == len(parts):
        for part, right in zip(parts, wanted_parts, strict=True):
            if not fits(step.value(part), right):
                return wrong_part(step, part, right)
    return node, wanted


def _with_parts(values: list[object]) -> Iterator[object]:
    for value in values:
        yield value
        if isinstance(value, tuple | list) and not isinstance(value, Like):
            yield from _with_parts(list(value))
