"""Which of the learner's lines is meant for which task of a plan, told by the words on it."""

import ast
from collections.abc import Sequence

from jumpstart.grading.plans import Task
from jumpstart.grading.trace.work import TESTS, Statement, dotted

Key = tuple[str, str, str]


def calls_in(line: Statement, name: str) -> list[ast.AST]:
    """Its calls of this name. The words break and return count as calls."""
    if line.is_exit and line.keyword in name.split("|"):
        return [line.node]
    calls = (it for it in line.expressions if isinstance(it, ast.Call))
    return [call for call in calls if _is_called(call.func, name)]


def mentions(line: Statement, task: Task) -> int:
    """How strongly a line seems to be about a task. 0 is not at all."""
    if task.kind == "call":
        named = (it for it in line.expressions if _is_called(it, task.name))
        return bool(calls_in(line, task.name)) or line.formula in [*named]
    if task.kind == "return":
        return isinstance(line.node, ast.Return | ast.Expr)
    is_target = any(f"{it}.".startswith(f"{task.name}.") for it in line.targets)
    is_read = isinstance(line.node, ast.Expr) and task.is_due and task.name in line.words
    return 2 * len(line.words.intersection(task.words.split())) + (is_target or is_read)


def lines_by_task(
    tasks: Sequence[Task], statements: Sequence[Statement], ran: set[Statement]
) -> dict[Key, list[Statement]]:
    """A line may make many calls, but it works out the one value that it seems most about."""
    unique = {(task.kind, task.name, task.words): task for task in tasks}
    statements = [it for it in statements if not it.is_print]
    found: dict[Key, list[Statement]] = {key: [] for key in unique}
    for line in statements:
        for key, task in unique.items():
            is_for = task.kind == "call" or (task.kind == "store" and line.is_own)
            if is_for and mentions(line, task):
                found[key].append(line)
    values = {key: task for key, task in unique.items() if task.kind == "value"}
    for line in statements if values else ():
        if line.is_own and not isinstance(line.node, TESTS):
            scores = {
                k: (mentions(line, it), it.is_due == (line in ran)) for k, it in values.items()
            }
            best = max(scores, key=scores.__getitem__)
            # A shared variable alone is too little to say that a line should not have run.
            if scores[best][0] > (not values[best].is_due and line in ran):
                found[best].append(line)
    for key, task in values.items():
        if task.is_due and not found[key]:
            _lend(found, key, task, ran)
    return found


def _lend(found: dict[Key, list[Statement]], key: Key, task: Task, ran: set[Statement]) -> None:
    """One line may do two tasks. Or it was copied from another task's, and not changed."""
    for other, lines in found.items():
        for line in lines if other[0] == "value" and other != key else ():
            is_copy = sum(it.code == line.code for it in lines) > 1
            if line in ran and mentions(line, task) > (not is_copy):
                found[key] = [line]
                if is_copy:
                    lines.remove(line)
                return


def _is_called(node: ast.expr, name: str) -> bool:
    *owners, last = (dotted(node) or f"?.{getattr(node, 'attr', '')}").split(".")
    for choice in name.split("|"):
        owner, _, function = choice.rpartition(".")
        if function == last and (not owner or owner.lower() in map(str.lower, owners[-1:])):
            return True
    return False
