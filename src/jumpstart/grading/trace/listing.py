"""A traced call as the learner sees it: their lines, and beside each one what it did."""

import ast
from collections.abc import Sequence

from jumpstart.grading.result import Trace, TracedLine
from jumpstart.grading.trace.record import Call, Record, Step, callee
from jumpstart.grading.trace.work import TOP, Statement, dotted, names_in

_MOST_LINES = 12
_MOST_TURNS = 4
_MOST_LETTERS = 160


def listing(record: Record, call: Call, steps: Sequence[Step], marked: int | None) -> Trace | None:
    """`steps` are the call's, or those of one frame. The `marked` line is in the call's file."""
    work = record.works[call.file]
    statements = work.within(call.function)
    ran = {step.statement for step in steps}
    if len(steps) < len(call.steps):
        statements = [
            it for it in statements if it in ran or (it not in call.runs and it.ancestors)
        ]
    if not any(it.is_own for it in statements):
        return None
    middle = marked or next(it.line for it in statements if it.is_own)
    shown = sorted(statements, key=lambda it: abs(it.line - middle) + 6 * (not it.is_suspect))
    stop = steps[-1] if call.failed and steps and steps[-1] is call.steps[-1] else None
    notes: dict[int, str] = {}
    for statement in shown[:_MOST_LINES]:
        first, last = statement.line, statement.last_line
        notes |= dict.fromkeys(range(first, min(last, first + 3) + 1), "")
        runs = [it for it in steps if it.statement is statement]
        notes[first] = _note(statement, runs, call, stop)
        if statement.in_else and not statement.earlier and not statement.is_elif:
            notes.setdefault(_else_above(work.source.lines, first), "")
    if marked:
        notes.setdefault(marked, "")
    code = {n: "".join(work.source.lines[n - 1 : n]).expandtabs(4).rstrip() for n in sorted(notes)}
    margin = min(len(text) - len(text.lstrip()) for text in code.values())
    lines = (
        TracedLine(n, text[margin:][:_MOST_LETTERS], notes[n][:_MOST_LETTERS], n == marked)
        for n, text in code.items()
    )
    return Trace(_heading(call, len(steps) < len(call.steps)), tuple(lines))


def _heading(call: Call, is_one_frame: bool) -> str:
    if call.function == TOP:
        return f"What {call.file} did"
    what = f"What {call.function} did{' in one frame' * is_one_frame}"
    plain = [f"{name} = {it}" for name, it in call.arguments.items() if it.family != "object"]
    return (f"{what}, with {', '.join(plain)}" if plain else what)[:_MOST_LETTERS]


def _note(statement: Statement, steps: list[Step], call: Call, stop: Step | None) -> str:
    """`stop` is the step at which the code stopped, if it did."""
    if not steps:
        is_after = stop and statement.line > stop.statement.line
        return "" if is_after or (statement in call.runs and not statement.is_own) else "never ran"
    if steps[-1] is stop:
        return _stopped(steps[-1])
    turns = [words for step in steps if (words := _did(step))]
    if len({*turns}) <= 1:
        times = len(turns) or len(steps)
        return " ".join([*turns[:1], *[f"({times} times)"] * (times > 1)])
    name, equals, _ = turns[0].partition(" = ")
    if equals and ", " not in name and len(steps[-1].stored) < 2:
        turns[1:] = [each.removeprefix(name + equals) for each in turns[1:]]
    most = _MOST_TURNS if len(turns[0]) < 30 else 1
    if len(turns) > most:
        turns[max(most - 1, 1) :] = ["...", turns[-1]] if most > 1 else ["..."]
    return ", then ".join(turns).replace(", then ...", ", ...")


def _did(step: Step) -> str:
    node, result = step.statement.node, step.result
    if step.stored:
        return ", ".join(f"{name} = {value}" for name, value in step.stored.items())
    match node:
        case ast.Return():
            return f"returns {result}"
        case ast.Expr(ast.Call() as made):
            handed = [str(step.value(it) or "...") for it in made.args]
            handed += [f"{it.arg}={step.value(it.value)}" for it in made.keywords]
            return f"{callee(made)}({', '.join(handed)})" if handed else "ran"
        case ast.If() | ast.While() | ast.Expr() if result:
            return "" if isinstance(step.statement.formula, ast.Constant) else str(result)
    return "" if isinstance(node, ast.For) else "ran"


def _stopped(step: Step) -> str:
    line = step.statement
    called = [it.func for it in line.expressions if isinstance(it, ast.Call)]
    read = {dotted(it): step.value(it) for it in names_in(line.formula) if it not in called}
    held = ", ".join(
        f"{name} = {value}"
        for name, value in read.items()
        if value and not value.name.endswith(name)
    )
    return f"stopped here, with {held}" if held else "stopped here"


def _else_above(lines: Sequence[str], line: int) -> int:
    above = (n for n in range(line, 0, -1) if lines[n - 1].lstrip().startswith("else"))
    return next(above, line)
