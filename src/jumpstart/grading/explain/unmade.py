"""Why a name has no value: what became of the line that was meant to give it one."""

import ast
import difflib
import re
from collections.abc import Iterator

from jumpstart.display.text import a_value
from jumpstart.grading.fault import Finding, Frame
from jumpstart.grading.trace import causes
from jumpstart.grading.trace.causes import at
from jumpstart.grading.trace.work import TOP, Statement, Work, dotted


def unmade_variable(name: str, place: Frame, work: Work) -> Finding | None:
    reader = work.on_line(place.line)
    if not reader:
        return None
    inside = work.within(reader.function) if reader.function != TOP else []
    makers = [it for it in inside if name in it.binds]
    if makers:
        return _made_too_late(name, reader, makers, work)
    return (
        _comma_for_dot(name, reader, work)
        or _fallen_out(name, reader, work)
        or _not_kept(name, work.within(reader.function), "thrown-away")
        or lost_line(name, (reader.function, TOP), work)
        or _named_otherwise(name, reader, work)
    )


def unmade_member(name: str, owner: str, work: Work) -> Finding | None:
    """`owner` is a class of `work`, and its objects have no member of this name."""
    member, home = f"self.{name}", f"{owner}.__init__"
    for method in getattr(work.source.find(owner), "body", ()):
        for inner in getattr(method, "body", ()):
            if isinstance(inner, ast.FunctionDef) and inner.name == name:
                seen = "This def is indented so far that it is inside the one above."
                return Finding(seen, "def-inside-def", work.source.name, inner.lineno)
    statements = [it for it in work.within(home) if it.is_own]
    if any(member in it.binds for it in statements):
        return _used_too_soon(member, statements)
    read = {dotted(it) for line in work.statements for it in line.expressions if _is_read(it)}
    if found := _not_kept(name, statements, "no-member"):
        return found
    for line in statements:
        for other in line.binds - read if member in work.starter_words or member in read else ():
            if other == name:
                seen = f"This line stores in plain {name}, which is gone when __init__ ends."
                return at(line, seen, "missing-self")
            if _likeness(other, member) > 0.55 and not _is_the_slip(member, other, work):
                return at(line, f"This line stores in {other}, not in {member}.", "two-names")
    return lost_line(member, (home,), work)


def _made_too_late(
    name: str, reader: Statement, makers: list[Statement], work: Work
) -> Finding | None:
    first = makers[0]
    if first.is_own and work.defines(name, before=first):
        return causes.hides(first, name)
    if first.line > reader.line and not reader.is_own:
        return at(first, f"This line makes {name} too late for line {reader.line}.", "too-early")
    is_shut_in = first.earlier and set(first.ancestors[:1]) - set(reader.ancestors)
    if first.line < reader.line and first.is_own and is_shut_in and len(makers) == 1:
        return causes.unreachable(first) or causes.inside(first, "never runs")
    return lost_line(name, (reader.function,), work)


def _not_kept(name: str, statements: list[Statement], mistake: str) -> Finding | None:
    """A line that makes an object of the class with this name, or has == for its =."""
    kind = name.capitalize()
    for line in (it for it in statements if it.is_own and it.keyword == "expr"):
        if re.match(rf"[\w.]*\b{re.escape(kind)}\(", line.code):
            return at(line, f"This line makes {a_value(kind)}, and then throws it away.", mistake)
        if line.code.removeprefix("self.").startswith(f"{name} == "):
            return at(line, "This line asks a question, and stores nothing.", "equals")
    return None


def _used_too_soon(member: str, statements: list[Statement]) -> Finding | None:
    maker = next(it for it in statements if member in it.binds)
    user = next((it for it in statements if it.line < maker.line and member in it.words), None)
    seen = f"{member} is used here, but it is not made until line {maker.line}."
    return at(user, seen, "too-early") if user else None


def _comma_for_dot(name: str, reader: Statement, work: Work) -> Finding | None:
    if match := re.search(rf"([A-Za-z_]\w*),{re.escape(name)}\b", work.source.code_on(reader.line)):
        is_member = f".{name}" in work.starter_text or isinstance(reader.formula, ast.Tuple)
        if is_member or name in ("x", "y"):
            return at(reader, f"This line has a comma between {match[1]} and {name}.", "dot")
    return None


def _fallen_out(name: str, reader: Statement, work: Work) -> Finding | None:
    """The reader is a line of the function above it, with too little indentation."""
    above = [it for it in work.statements if it.line < reader.line and not it.is_loose]
    if not reader.is_loose or not reader.is_own or not above:
        return None
    function = above[-1].function
    names = {each for line in work.within(function) for each in line.binds}
    definition = work.source.find(function)
    if isinstance(definition, ast.FunctionDef):
        names |= {argument.arg for argument in definition.args.args}
    first = next(it for it in work.statements if it.line > above[-1].line)
    return causes.misplaced(first if first.is_own else reader, function) if name in names else None


def lost_line(name: str, functions: tuple[str, ...], work: Work) -> Finding | None:
    for function in functions:
        for line in work.commented_out(function):
            if name in line.binds:
                return causes.commented(line)
    for old, place in work.deleted:
        if name in old.binds and old.function in functions:
            return causes.deleted(old, place)
    return None


def _named_otherwise(name: str, reader: Statement, work: Work) -> Finding | None:
    """A variable or an import that nothing uses may be the one that this name was meant for."""
    unused = [(it, other) for it, other in _unused(work) if it.is_own and it.line < reader.line]
    unused.sort(key=lambda pair: (_likeness(pair[1], name), pair[0].line), reverse=True)
    for line, other in unused:
        if line.keyword in ("import", "importfrom"):
            if other.lower() == name.lower() or other == name.rpartition("_")[2]:
                seen = f"This line imports {other}, which is not the {name} on line {reader.line}."
                return at(line, seen, "from-import")
        elif line.function == reader.function and _could_be_a_variable(name, reader, work):
            is_named = name in {word.lower() for word in line.words} or not reader.is_own
            if not is_named and _likeness(other, name) <= 0.5:
                continue
            if _is_the_slip(name, other, work):
                seen = f"This line asks for {name}, but line {line.line} stores in {other}."
                return at(reader, seen, "two-names")
            seen = f"This line stores in {other}, but line {reader.line} asks for {name}."
            return at(line, seen, "two-names")
    return None


def _could_be_a_variable(name: str, reader: Statement, work: Work) -> bool:
    """Not if it is called, or if it is much like a name that the function or the file uses."""
    used = {it for line in work.statements for it in line.words if it != name and it.isidentifier()}
    used -= {other for _, other in _unused(work)}
    is_a_typo = name not in work.starter_words and any(_likeness(it, name) > 0.75 for it in used)
    return name.islower() and f"{name}(" not in reader.code and not is_a_typo


def _is_the_slip(read: str, stored: str, work: Work) -> bool:
    """Of two names for one thing, whether the one that is read is more likely to be the stray."""
    word, other = (it.removeprefix("self.") for it in (read, stored))
    if sum(read in line.words for line in work.statements) > 1 or word in work.starter_words:
        return other in work.starter_words and word not in work.starter_words
    return other in work.starter_words or not _looks_misspelt(other, work)


def _looks_misspelt(name: str, work: Work) -> bool:
    words = name.lower().split("_")
    unknown = [it for it in words if it not in work.starter_words]
    return any(difflib.get_close_matches(it, work.starter_words, 1, 0.75) for it in unknown)


def _unused(work: Work) -> Iterator[tuple[Statement, str]]:
    from pyflakes.checker import Checker

    for scope in Checker(work.source.tree).deadScopes:
        for name, binding in scope.items():
            line = work.on_line(getattr(binding.source, "lineno", 0))
            if line and not binding.used and name in line.binds and name != "_":
                yield line, name


def _is_read(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def _likeness(one: str, other: str) -> float:
    one, other = (it.removeprefix("self.").lower() for it in (one, other))
    return difflib.SequenceMatcher(None, one, other).ratio()
