"""Goes through a plan's tasks, to find the first line at which the learner's code parts from it."""

import ast
from dataclasses import replace

from jumpstart.display.text import how_often
from jumpstart.grading.fault import Finding
from jumpstart.grading.plans import ANYTHING, Task, fits
from jumpstart.grading.trace import causes
from jumpstart.grading.trace.absence import absent, why_not
from jumpstart.grading.trace.causes import at
from jumpstart.grading.trace.comparison import Comparison
from jumpstart.grading.trace.matching import calls_in, mentions
from jumpstart.grading.trace.record import Step, arguments_of, callee
from jumpstart.grading.trace.sources import Sources, wrong_part
from jumpstart.grading.trace.work import dotted
from jumpstart.grading.values import show


def blame(seen: Comparison) -> Finding | None:
    """None if every task was done as planned."""
    due = [task for task in seen.due if seen.lines(task) or not task.is_optional]
    undue = [task for task in seen.tasks if not task.is_due]
    # A line may only have run because an earlier test, which guards a due line, went wrong.
    skipped = [it.line for task in due for it in seen.lines(task) if it not in seen.ran]
    late = [it for it in undue if any(min(skipped, default=n) < n for n in _numbers(seen, it))]
    late = [task for task in late if not task.is_harmful]
    looks = (
        *((_unwanted, task) for task in undue if task not in late),
        *((_UNDONE[task.kind], task) for task in due if task.kind != "return"),
        *((_unwanted, task) for task in late),
        *((_overdone, task) for task in due if task.kind == "call"),
        *((_not_returned, task) for task in due if task.kind == "return"),
    )
    for number, (look, task) in enumerate(looks):
        found = look(seen, task)
        if found and found.is_lacking and task.kind == "call" and task in due:
            # What stands in for a missing call shows in the next task that goes wrong.
            later = (look(seen, it) for look, it in looks[number + 1 :] if it.name != task.name)
            instead = next(filter(None, later), None) if not found.file else None
            return replace(instead, is_lacking=True) if instead and instead.file else found
        if found:
            return found
    return None


def _numbers(seen: Comparison, task: Task) -> list[int]:
    return [line.line for line in seen.lines(task)]


def _unwanted(seen: Comparison, task: Task) -> Finding | None:
    step = next((it for it in seen.runs(seen.lines(task)) if it.statement.is_own), None)
    if not step:
        return None
    line = step.statement
    if task.is_harmful:
        called = [callee(it) for it in calls_in(line, task.name) if isinstance(it, ast.Call)]
        said = f"This line calls {called[0]}, and it should not." if called else ""
        return at(line, "" if task.mistake else said, task.mistake)
    guard = seen.guard_of(line)
    if task.kind == "store" and line.targets and not (guard and task.words):
        name = next(iter(line.targets))
        return causes.on_line(step) or at(line, f"This line changes {name}, and it should not.")
    lacking = [it for it in seen.due if it.kind == task.kind and not seen.lines(it)]
    if any(not it.is_optional for it in lacking):
        is_catch_all = line.in_else or not line.ancestors
        return None if is_catch_all else at(line, "This is not the line that is needed here.")
    if guard and not line.earlier:
        said = f"Line {line.line} should not run this time, but this test lets it."
        return seen.faulty_test(guard, said)
    return at(line, "This line runs, and this time it should not.")


def _not_called(seen: Comparison, task: Task) -> Finding | None:
    alike = [it for it in seen.due if (it.kind, it.name) == (task.kind, task.name)]
    number = next(n for n, it in enumerate(alike) if it is task)
    made = seen.calls(task.name)
    lines = [line for line in seen.lines(task) if calls_in(line, task.name)]
    for line in (lines[0], *lines[0].ancestors) if 0 < len(made) < len(alike) else ():
        if line.follows_a_loop:
            return causes.outside_loop(line)
    if number >= len(made):
        named = seen.runs([it for it in seen.lines(task) if it not in lines])
        if named and not made:
            return causes.on_line(named[0])
        if unrun := [line for line in lines if line not in seen.ran]:
            return why_not(seen, unrun[0])
        if made and not made[-1][0].statement.ancestors and number == 1:
            return absent(seen, task)
        return why_not(seen, lines[0], made[-1][0].time) if made else absent(seen, task)

    step, sources = made[number][0], seen.sources(task)
    tries = made if len(alike) == 1 else [made[number]]
    findings = [_wrong_argument(task, *each, sources) for each in tries]
    if all(findings):
        lost = (it for wanted in task.arguments.values() for it in seen.makers(wanted))
        idle = (causes.thrown_away(it) for it in lost if it.time < step.time)
        return next(filter(None, idle), findings[0])
    for other, word, sign in (task.follows, "before", 1), (task.precedes, "after", -1):
        for then, _ in seen.calls(other) if other else ():
            if sign * then.time > sign * step.time:
                said = f"This line runs {word} line {then.statement.line}, and it should not."
                return at(step.statement, said)
    return None


def _wrong_argument(task: Task, step: Step, call: ast.AST, sources: Sources) -> Finding | None:
    if not isinstance(call, ast.Call):
        return None
    handed = arguments_of(call, list(task.arguments))
    for name, wanted in task.arguments.items() if handed or not call.args else ():
        value = step.value(handed.get(name))
        if name not in handed and wanted not in (0, None, ANYTHING):
            said = f"This line does not hand {callee(call)} its {name}."
        elif value and not fits(value, wanted):
            needs = show(wanted) or "something else"
            said = f"As its {name}, {callee(call)} needs {needs} here, but it gets {value}."
        else:
            continue
        found = causes.lookalike(step) or sources.behind(step, handed.get(name), wanted)
        return found or causes.on_line(step, task) or at(step.statement, said)
    return None


def _overdone(seen: Comparison, task: Task) -> Finding | None:
    wanted = sum((it.kind, it.name) == (task.kind, task.name) for it in seen.due)
    steps = [step for step, _ in seen.calls(task.name)]
    lines = [step.statement for step in steps]
    if len(lines) <= wanted or task.may_repeat:
        return None
    extra = min(reversed(lines), key=lines.count)
    if other := next((it for it in lines if it is not extra), None):
        said = f"Line {other.line} makes this call too, and that is one too many."
        return at(extra, said) if extra.is_own else at(other, "This call is one too many.")
    times = how_often(wanted)
    if guard := seen.guard_of(extra, steps[wanted].time):
        said = f"Line {extra.line} should run {times}, but this test lets it run more often."
        return seen.faulty_test(guard, said)
    return at(extra, f"This line should run {times}, but it runs {len(lines)} times.")


def _not_worked_out(seen: Comparison, task: Task) -> Finding | None:
    if made := seen.makers(task.value):
        return (
            None if len(made) > 1 else causes.thrown_away(made[0]) or _unused(seen, made[0], task)
        )
    if idle := _idle(seen, task):
        return idle
    sources, lines = seen.sources(task), seen.lines(task)
    runs = seen.runs(lines)
    near = [it for it in seen.steps if it.statement.is_own and task.name in it.statement.targets]
    near = [it for it in near if all(mentions(it.statement, each) < 2 for each in seen.tasks)]
    if wrong := next(
        (it for it in (runs if lines else near) if not sources.is_on_the_way(it)), None
    ):
        return sources.blame(wrong, task.value)
    if unrun := [line for line in lines if line not in seen.ran]:
        return why_not(seen, unrun[0])
    if not runs:
        return absent(seen, task)
    if next(it for it in seen.tasks if it.words == task.words) is not task:
        return why_not(seen, runs[-1].statement, runs[-1].time)
    return sources.blame(runs[-1], task.value)


def _unused(seen: Comparison, maker: Step, task: Task) -> Finding | None:
    """The value is kept in another variable than the usual one, and nothing reads that."""
    names = set(maker.stored)
    later = (it.words for it in seen.statements if it.line > maker.statement.line)
    if not task.name or not names or task.name in names or any(names & it for it in later):
        return None
    return causes.astray(maker, task.name)


def _not_stored(seen: Comparison, task: Task) -> Finding | None:
    sources, (owner, dot, _) = seen.sources(task), task.name.partition(".")
    for step in seen.steps if dot and owner in seen.call.arguments else ():
        if owner in step.stored and step.stored[owner] != seen.call.arguments[owner]:
            return causes.rebound(step.statement, owner)
    writer = next((it for it in reversed(seen.steps) if sources.sets(it, task.name)), None)
    if writer and fits(sources.held(writer, task.name), task.value):
        return None
    if writer and task.times and len(seen.runs([writer.statement])) > task.times:
        line, guard = writer.statement, seen.guard_of(writer.statement)
        said = f"should run {how_often(task.times)}, but it runs more often."
        if guard:
            return seen.faulty_test(guard, f"Line {line.line} {said}")
        return at(line, f"This line {said}")
    if writer and writer.statement.is_suspect:
        return sources.blame(writer, task.value, task.name)
    lines = seen.lines(task)
    if unrun := [it for it in lines if it not in seen.ran]:
        return why_not(seen, unrun[0])
    if idle := _idle(seen, task):
        return idle
    others = {it.name for it in seen.due if it.kind == "store"}
    astray = seen.makers(task.value) or seen.runs(lines)
    if astray := [it for it in astray if not others.intersection(it.stored)]:
        return causes.astray(astray[-1], task.name)
    return absent(seen, task)


def _not_returned(seen: Comparison, task: Task) -> Finding | None:
    if seen.call.failed or fits(seen.call.returned, task.value):
        return None
    last = seen.own_steps[-1] if seen.own_steps else None
    if not last or not isinstance(last.statement.node, ast.Return):
        return _ran_off_the_end(seen, task)
    line, sources = last.statement, seen.sources(task)
    part, wanted = wrong_part(last, line.formula, task.value)
    made = seen.makers(task.value) or seen.makers(wanted)
    if skipped := next((it for it in seen.statements if it.is_own and line in it.earlier), None):
        return why_not(seen, skipped)
    if made and (lost := causes.thrown_away(made[-1])):
        return lost
    if line.is_own and not line.formula:
        return at(line, "This return has nothing after it, so it hands back None.", "bare-return")
    if line.is_placeholder:
        return _idle(seen, task) or _left_standing(seen, last, made)
    if found := sources.behind(last, line.formula, task.value):
        return found
    if not line.is_own:
        astray = causes.astray(made[-1], dotted(part)) if made else None
        return astray or _idle(seen, task) or absent(seen, task)
    tests = [it for it in seen.steps if it.statement.is_own and it.statement.keyword == "if"]
    is_picked = isinstance(line.formula, ast.Constant) and type(line.formula.value) is type(wanted)
    if tests and is_picked:
        return seen.faulty_test(tests[-1], "")
    return sources.blame(last, task.value)


def _left_standing(seen: Comparison, last: Step, made: list[Step]) -> Finding:
    """The starter's own return was reached. The learner's may be behind a test."""
    theirs = [it for it in seen.work.within(seen.call.function) if it.is_own and it.is_exit]
    if theirs:
        return why_not(seen, theirs[-1])
    return causes.placeholder(last.statement, made[-1].statement if made else None)


def _ran_off_the_end(seen: Comparison, task: Task) -> Finding | None:
    made = seen.makers(task.value)
    made += [
        it for it in seen.own_steps[-1:] if causes.thrown_away(it) and fits(it.result, task.value)
    ]
    if made and (made[-1] is seen.steps[-1] or causes.thrown_away(made[-1])):
        return causes.not_returned(made[-1])
    ending = next(
        (it for it in seen.work.within(seen.call.function) if it.keyword == "return"), None
    )
    if not ending:
        return absent(seen, replace(task, kind="call", name="return"))
    if not ending.ancestors:
        return why_not(seen, ending)
    said = "This time no return is reached, so the function hands back None."
    is_stray = bool(ending.earlier) or ending.ancestors[0].keyword != "if"
    return at(ending if is_stray else ending.ancestors[-1], said, "missing-return")


def _idle(seen: Comparison, task: Task) -> Finding | None:
    """A line about this task whose result goes nowhere."""
    about = (it for it in seen.steps if it.statement.is_own and mentions(it.statement, task))
    return next(filter(None, map(causes.thrown_away, about)), None)


_UNDONE = {"call": _not_called, "value": _not_worked_out, "store": _not_stored}
