"""Why one line does not do what its writer meant. Each is said only when it has been seen."""

import ast
import re
from dataclasses import replace

from jumpstart.course.objectives import course_words
from jumpstart.grading.fault import Finding
from jumpstart.grading.plans import Task
from jumpstart.grading.trace.record import Step, callee
from jumpstart.grading.trace.work import Statement, dotted


def at(line: Statement, seen: str = "", mistake: str | None = None) -> Finding:
    return Finding(seen, mistake, line.file, line.line)


def on_line(step: Step, task: Task | None = None) -> Finding | None:
    """A slip on a line that is already known to be the faulty one."""
    return (
        thrown_away(step)
        or _always_true(step)
        or lookalike(step)
        or (_typed_in(step.statement, task) if task else None)
    )


def thrown_away(step: Step) -> Finding | None:
    """A line that only works something out."""
    line, value = step.statement, step.result
    if not isinstance(line.node, ast.Expr) or not value or value.is_stand_in:
        return None
    match line.node.value:
        case ast.Compare(ops=[ast.Eq()]):
            return at(line, "This line asks a question, and stores nothing.", "equals")
        case ast.Call() as call if callee(call) == "print":
            return None
        case ast.Call() as call if value.family == "None" or callee(call).startswith("SDL_"):
            return None
        case ast.Name() | ast.Attribute() if value.family in ("function", "class"):
            return _not_called(step)
    return at(line, f"This line works out {value}, and then throws it away.", "thrown-away")


def _not_called(step: Step) -> Finding:
    named = step.value(step.statement.formula)
    if named and named.family == "class":
        return at(
            step.statement, f"This line names the class {named.name} itself.", "class-not-object"
        )
    word = dotted(step.statement.formula).rpartition(".")[2]
    return at(step.statement, f"This line names {word}, but does not call it.", "not-called")


def not_returned(step: Step) -> Finding:
    if step.statement.is_print:
        return at(step.statement, "This line prints the answer, but does not return it.", "printed")
    return at(step.statement, "This line has the answer, but nothing returns it.", "missing-return")


def astray(step: Step, needed: str) -> Finding:
    """The step was meant to change the variable that is `needed`, and does something else."""
    if found := on_line(step):
        return found
    names = " and ".join(step.statement.targets)
    if not names:
        return at(step.statement, f"Nothing is stored in {needed}." if needed else "")
    if needed and needed not in step.statement.targets:
        seen = f"This line stores in {names}, but nothing is stored in {needed}."
        return at(step.statement, seen, "missing-self" if needed == f"self.{names}" else None)
    return at(step.statement, f"This line puts the right value in {names}, where it is not used.")


def unreachable(line: Statement) -> Finding | None:
    for each in line, *line.ancestors:
        stop = next((it for it in each.earlier if it.is_exit), None)
        if stop and (stop.is_placeholder or _looks_left_over(stop)):
            seen = "This return ends the function, so the lines below it never run."
            return at(stop, seen, "placeholder" if stop.is_placeholder else "unreachable")
        if stop:
            seen = f"This line never runs: it comes after the {stop.keyword} on line {stop.line}."
            return at(each, seen, "unreachable")
    return None


def placeholder(line: Statement, answer: Statement | None) -> Finding:
    if not answer or not answer.is_own or isinstance(line.formula, ast.BinOp):
        return replace(at(line, "This line is still as the starter had it."), is_lacking=True)
    seen = f"This placeholder takes the place of what line {answer.line} worked out."
    return at(line, seen, "placeholder")


def outside_loop(line: Statement) -> Finding:
    return at(line, "This line is outside the loop that should repeat it.", "outside-block")


def rebound(line: Statement, name: str) -> Finding:
    return at(line, f"This line makes a new {name}, which only this function sees.", "rebound")


def commented(line: Statement) -> Finding:
    return at(line, "This line has a # in front of it, so Python skips it.", "commented-out")


def misplaced(line: Statement, function: str) -> Finding:
    home = function.rpartition(".")[2]
    if line.is_loose:
        return at(
            line, f"This line is outside {home}, because of its indentation.", "outside-block"
        )
    seen = f"This line is in {line.function.rpartition('.')[2]}, but it is needed in {home}."
    return at(line, seen, "wrong-function")


def deleted(old: Statement, place: Statement | int) -> Finding:
    """`place` is the statement that stands in its stead, or the line above the gap."""
    if isinstance(place, Statement):
        return at(place, f"In the starter, this line was: {old.code}", "given-deleted")
    seen = f"A line that the starter had below this one is gone: {old.code}"
    return Finding(seen, "given-deleted", old.file, place)


def inside(line: Statement, how_often: str) -> Finding:
    block = "else" if line.in_else else line.ancestors[0].keyword
    seen = f"This line {how_often}, because it is inside the {block} above it."
    return at(line, seen, "inside-block")


def hides(line: Statement, name: str) -> Finding:
    seen = f"This line stores in {name}, and so hides the {name} that Python already knows."
    return at(line, seen, "hidden-name")


def _looks_left_over(stop: Statement) -> bool:
    """A return that hands back nothing of the learner's making."""
    made = {name for line in stop.earlier if line.is_own for name in line.targets}
    return (
        isinstance(stop.node, ast.Return)
        and stop.is_own
        and not made & stop.words
        and not stop.ancestors
    )


def _always_true(step: Step) -> Finding | None:
    """A part of a test that is a thing, where a question is needed."""
    line = step.statement
    tests = [line.formula] if isinstance(line.node, ast.If | ast.While) else []
    tests += [part for it in line.expressions if isinstance(it, ast.BoolOp) for part in it.values]
    for test in tests:
        value = step.value(test)
        if value and value.family == "function":
            return at(line, f"This line names {value.name}, but does not call it.", "not-called")
        if value and test and "Enum" in value.kinds and dotted(test)[:1].isupper():
            seen = f"By itself, {ast.unparse(test)} asks nothing, so it always counts as true."
            return at(line, seen, "no-question")
    return None


def lookalike(step: Step) -> Finding | None:
    """Code that looks right to a beginner, and means something else."""
    found = (_odd_part(step, node) for node in step.statement.expressions)
    return next(filter(None, found), None) or _odd_assignment(step)


def _odd_part(step: Step, node: ast.expr) -> Finding | None:
    line, value = step.statement, step.value(node)
    match node:
        case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[other]):
            compared = step.value(other)
            if compared and compared.family in ("number", "text") and "bool" not in compared.kinds:
                return at(line, "This line compares with is.", "is-for-equals")
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(int())]):
            if (compared := step.value(left)) and "list" in compared.kinds:
                return at(line, "This line compares a list with a number.", "len")
        case ast.Call(args=[ast.BoolOp(op) as both]) if (it := step.value(both)) and it.items:
            seen = f"This line has {type(op).__name__.lower()} inside a call's brackets."
            return at(line, seen, "or-inside")
        case ast.Constant(str(text)) if _is_a_name(text):
            return at(line, f"With quotes around it, {text} is only text.", "quoted-name")
        case ast.Call() if node is line.formula and line.keyword in ("assign", "return"):
            if value and value.family == "None" and callee(node) in course_words("actions"):
                verb = "stores" if line.targets else "returns"
                seen = f"This line {verb} what {callee(node)} hands back, and that is None."
                return at(line, seen, "none-stored")
    return None


def _odd_assignment(step: Step) -> Finding | None:
    match step.statement.node:
        case ast.Assign(value=formula) if dotted(formula) and step.result:
            calls = (f"{name}(" for name in step.statement.targets)
            is_alias = any(call in it.code for call in calls for it in step.call.runs)
            is_uncalled = step.result.family in ("class", "function") and not is_alias
            return _not_called(step) if is_uncalled else None
        case ast.Assign([target], ast.UnaryOp(op, operand) as formula):
            sign = "-" if isinstance(op, ast.USub) else "+"
            is_meant = sign == "-" and dotted(operand).endswith(course_words("negated"))
            # As in `x =- 1`: the sign touches the =, and has a space after it.
            columns = {operand.col_offset, formula.col_offset + 2, (target.end_col_offset or 0) + 4}
            if len(columns) == 1 and not is_meant:
                seen = f"This line has ={sign} where it may need {sign}=."
                return at(step.statement, seen, "sign-order")
    return None


def _is_a_name(text: str) -> bool:
    endings = {name.rpartition(".")[2] for name in course_words("full_names")}
    is_in_capitals = re.fullmatch(r"\w+\.[A-Z]+|[A-Z]+_[A-Z_]+", text)
    return text in ("True", "False", *endings) or bool(is_in_capitals)


def _typed_in(line: Statement, task: Task) -> Finding | None:
    """A number on a line that should use one of the module's constants, and uses too few."""
    constants = [word for word in task.words.split() if word.isupper()]
    unused = [name for name in constants if name not in line.words]
    numbers = [it.value for it in line.expressions if isinstance(it, ast.Constant)]
    numbers = [it for it in numbers if type(it) in (int, float) and it not in (0, 1, 2)]
    others = [word for word in line.words if word.isupper() and word not in constants]
    if numbers and unused and not others:
        seen = f"This line has the number {numbers[0]!r}, and does not use {unused[0]}."
        return at(line, seen, "number-for-constant")
    return None
