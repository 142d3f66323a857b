"""Why a task was not done at all: its line never ran, is somewhere else, or is not written."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from jumpstart.course.objectives import GAME, course_words
from jumpstart.grading.fault import Finding
from jumpstart.grading.plans import Task
from jumpstart.grading.trace import causes
from jumpstart.grading.trace.causes import at
from jumpstart.grading.trace.comparison import Comparison
from jumpstart.grading.trace.matching import calls_in, mentions
from jumpstart.grading.trace.record import callee
from jumpstart.grading.trace.work import LOOPS, TESTS, Statement

MISSING = Finding("", is_lacking=True)


def why_not(seen: Comparison, line: Statement, since: int = 0) -> Finding:
    """Why a line did not run or, `since` a time, did not run again."""
    never = "does not run often enough" if since else "never runs"
    loops = [it for it in line.ancestors if isinstance(it.node, LOOPS)]
    is_cut_short = since or seen.call.failed
    if found := causes.unreachable(line):
        return found
    if (seen.plan.each_frame and not loops) or (is_cut_short and line.follows_a_loop):
        return causes.outside_loop(line)
    for step in seen.steps:
        way_out = step.statement
        is_in_the_way = way_out.line < line.line or {*loops} & {*way_out.ancestors}
        if step.time > since and way_out.is_suspect and way_out.is_exit and is_in_the_way:
            said = f"This {way_out.keyword} comes too soon, so line {line.line} {never}."
            guard = seen.guard_of(way_out)
            if guard and isinstance(guard.statement.node, ast.If) and way_out.keyword == "continue":
                return seen.faulty_test(guard, f"Because of this test, line {line.line} {never}.")
            return at(way_out, said)
    return _held_back(seen, line, never, since) or at(line, f"This line {never}.")


def _held_back(seen: Comparison, line: Statement, never: str, since: int) -> Finding | None:
    """The block around a line that kept it from running, or the line's being in that block."""
    needed = {it for task in seen.due for it in seen.lines(task)}
    is_conditional = any(task.is_conditional and line in seen.lines(task) for task in seen.due)
    for inner, outer in zip([line, *line.ancestors], line.ancestors, strict=False):
        runs = seen.runs([outer])
        if not outer.is_own or not runs or isinstance(outer.node, ast.With):
            continue
        if isinstance(outer.node, TESTS):
            is_extra = (inner.earlier or inner.in_else) and not needed.intersection(inner.earlier)
            if is_extra and not (inner.is_elif or inner.is_exit or is_conditional):
                return causes.inside(inner, never)
            return seen.faulty_test(runs[-1], f"Because of this test, line {line.line} {never}.")
        turns = [it for it in runs if it.value(outer.formula)]
        is_outermost = not any(isinstance(it.node, LOOPS) for it in outer.ancestors)
        if (
            is_outermost
            or not since
            or not seen.sources().is_right("", turns[-1].value(outer.formula))
        ):
            return seen.faulty_test(turns[-1], f"Because of this loop, line {line.line} {never}.")
    return None


def absent(seen: Comparison, task: Task) -> Finding | None:
    """No line of the function is about this task. None if a helper of the learner's may be."""
    work, function = seen.work, seen.call.function
    for line in work.commented_out(function):
        if any(mentions(line, it) for it in (task, *seen.due) if it is task or not seen.lines(it)):
            return causes.commented(line)
    for line in work.statements:
        if not line.is_own or line in seen.statements or line.is_exit:
            continue
        if work.is_own_function(line.function) and mentions(line, task):
            return None
        is_shared = line.file == GAME and not task.is_also_elsewhere
        if calls_in(line, task.name) and (line.is_loose or is_shared):
            return causes.misplaced(line, function)
    for old, place in work.deleted:
        if old.function == function and mentions(old, task):
            return causes.deleted(old, place)
    if not (spare := list(_spare(seen, task))):
        waiting = [
            it for it in seen.statements if it.is_placeholder and seen.lesson_step in it.steps
        ]
        return causes.placeholder(waiting[0], None) if waiting else MISSING
    line = max(spare, key=lambda it: _affinity(it, task))
    step = next(iter(seen.runs([line])), None)
    name = task.name.split("|")[0]
    said = f"This step needs {name}, and this line does something else." * (task.kind == "call")
    return (step and causes.on_line(step, task)) or replace(at(line, said), is_lacking=True)


def _spare(seen: Comparison, task: Task) -> Iterator[Statement]:
    """The learner's lines for this step that serve no other task, and no other step."""
    busy = [it for each in seen.tasks if each.kind != "store" for it in seen.lines(each)]
    for line in seen.statements:
        if not line.is_own or seen.lesson_step not in line.steps or line in busy:
            continue
        is_block = any(line is it.parent for it in seen.statements)
        is_apart = seen.plan.each_frame and not line.ancestors
        is_ending = line.keyword == "return" and not line.ancestors
        if is_block or is_ending or is_apart or line.is_changed_given or line.is_print:
            continue
        if len(line.steps) > 1 and (not _affinity(line, task) or _serves_a_lesson(seen, line)):
            continue
        is_used = any(it.line > line.line and it.words.intersection(line.targets) for it in busy)
        is_fine = _is_a_step_on_the_way(seen, line)
        if not is_used and not is_fine:
            yield line


def _serves_a_lesson(seen: Comparison, line: Statement) -> bool:
    """Whether it calls something that some step asks for. Without the comments, any step may."""
    called = {callee(it) for it in line.expressions if isinstance(it, ast.Call)}
    taught = {*course_words("actions"), *course_words("classes")}
    return any(name in taught or seen.work.defines(name, before=line) for name in called)


def _is_a_step_on_the_way(seen: Comparison, line: Statement) -> bool:
    """Whether it keeps a right value in a variable of its own, for a line that is yet to come."""
    is_new = isinstance(line.node, ast.Assign) and not any("." in name for name in line.targets)
    sources = seen.sources()
    is_counted = any(line in seen.lines(task) for task in seen.tasks if task.times)
    return is_counted or (is_new and any(map(sources.is_on_the_way, seen.runs([line]))))


def _affinity(line: Statement, task: Task) -> int:
    words = {*task.words.split(), *task.arguments, *task.name.replace(".", "|").split("|")}
    return len({it.lower() for it in words} & {it.lower() for it in line.words})
