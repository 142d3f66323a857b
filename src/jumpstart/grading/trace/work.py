"""A learner's module as statements, lined up with the starter to tell which are their own."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher, get_close_matches
from functools import cache, cached_property
from pathlib import Path

from jumpstart.course import paths
from jumpstart.probe.faults import place_of
from jumpstart.workspace.source import Source, source_in

TOP = "<module>"
TESTS = ast.If | ast.While
LOOPS = ast.For | ast.While

_STEP = re.compile(r"\s*# (?:Objective (\d+), s|S)tep (\d+):")
_FILLS = ("append", "extend", "insert", "remove", "pop", "sort", "reverse")
_MOST_STATEMENTS = 2000


@dataclass(eq=False)
class Statement:
    """One statement. Of an `if`, a loop or a `def`, only the first line counts."""

    node: ast.stmt
    file: str
    function: str
    parent: Statement | None
    earlier: tuple[Statement, ...]
    """Those before it in its block, but for prints."""
    in_else: bool = False
    is_own: bool = False
    is_placeholder: bool = False
    is_changed_given: bool = False
    may_go: bool = False
    """Whether the step above it may ask for this line of the starter to be replaced."""
    steps: set[str] = field(default_factory=set)
    """The lessons' steps in whose gap it stands: such as "6.2", or ".2" in a side quest."""

    @property
    def line(self) -> int:
        return self.node.lineno

    @property
    def last_line(self) -> int:
        """Of a block, that of its header."""
        return max((it.end_lineno or 0 for it in self.expressions), default=self.line)

    @property
    def keyword(self) -> str:
        """Such as "if", "for" or "return"."""
        return type(self.node).__name__.lower()

    @property
    def is_exit(self) -> bool:
        return self.keyword in ("return", "break", "continue")

    @property
    def is_print(self) -> bool:
        """A learner's own look at a value, which plays no part in the work."""
        return self.keyword == "expr" and self.code.startswith("print(")

    @property
    def follows_a_loop(self) -> bool:
        return any(isinstance(it.node, LOOPS) for it in self.earlier[-1:])

    @property
    def is_top(self) -> bool:
        return self.function == TOP

    @property
    def is_loose(self) -> bool:
        """Whether it is in no function."""
        outer = ([self, *self.ancestors][-1]).parent
        return not outer or isinstance(outer.node, ast.ClassDef)

    @property
    def is_elif(self) -> bool:
        parent = self.parent
        return bool(parent and self.in_else and parent.node.col_offset == self.node.col_offset)

    @property
    def is_suspect(self) -> bool:
        return self.is_own or self.is_placeholder

    @property
    def ancestors(self) -> list[Statement]:
        """The blocks around it in its function, the innermost first."""
        parent = self.parent
        return [parent, *parent.ancestors] if parent and parent.function == self.function else []

    @cached_property
    def expressions(self) -> list[ast.expr]:
        """All that it holds, the outermost first."""
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return []
        parts = (it for it in ast.iter_child_nodes(self.node) if not isinstance(it, ast.stmt))
        found = (each for part in parts if not _is_clause(part) for each in ast.walk(part))
        return [each for each in found if isinstance(each, ast.expr)]

    @property
    def formula(self) -> ast.expr | None:
        """What it works out, tests or loops over."""
        match self.node:
            case ast.With([first, *_]):
                return first.context_expr
            case ast.For(iter=found) | ast.If(found) | ast.While(found):
                return found
        return getattr(self.node, "value", None)

    @cached_property
    def targets(self) -> dict[str, ast.expr]:
        """What it stores in or adds to, by name: such as `vy`, `camera.x` or `tiles`."""
        found = [it for it in self.expressions if isinstance(getattr(it, "ctx", 0), ast.Store)]
        found = [it.value if isinstance(it, ast.Subscript) else it for it in found]
        match self.node:
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in _FILLS:
                found.append(owner)
        return {name: it for it in found if (name := dotted(it))}

    @property
    def binds(self) -> set[str]:
        """Its targets, and the names that it imports or defines."""
        match self.node:
            case ast.Import(names) | ast.ImportFrom(names=names):
                return {it.asname or it.name.partition(".")[0] for it in names}
            case ast.FunctionDef(name) | ast.ClassDef(name):
                return {name}
        return set(self.targets)

    @cached_property
    def code(self) -> str:
        """Its first line, as Python itself would write it."""
        return ast.unparse(self.node).partition("\n")[0]

    @cached_property
    def words(self) -> set[str]:
        """Its names, whole and in their parts, its numbers and its signs."""
        found = set(re.findall(r"\w+|[-+*/%<>]+", self.code))
        found |= {part for word in found if word.islower() for part in word.split("_")}
        return found | {name for it in self.expressions if (name := dotted(it))}


Outline = list[Statement | str]
"""Statements, and the steps whose comments stand among them."""


class Work:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.statements = _statements(source)
        self.by_place = {place_of(each.node): each for each in self.statements}
        self.deleted: list[tuple[Statement, Statement | int]] = []
        """The starter's statements that are gone, each with its successor or the line above."""
        self._line_up(*_starter(source.name))
        for line in self.statements:
            if line.is_placeholder and line.keyword == "return":
                # One that hands back what other lines have stored is in use.
                stored = (it.targets for it in self.within(line.function))
                line.is_placeholder = not any(map(line.words.intersection, stored))

    def within(self, name: str) -> list[Statement]:
        """The statements of a function, or of all the methods of a class."""
        return [it for it in self.statements if f"{it.function}.".startswith(f"{name}.")]

    @property
    def is_begun(self) -> bool:
        """Whether it differs from the starter in more than layout and deleted comments."""
        added = {*map(str.strip, self.source.lines)} - {
            *map(str.strip, self.starter_text.split("\n"))
        }
        return bool(added or self.deleted or any(it.is_own for it in self.statements))

    def is_own_function(self, name: str) -> bool:
        """Whether the learner has added it."""
        definition = self.source.find(name)
        return any(it.is_own and it.node is definition for it in self.statements)

    def on_line(self, line: int) -> Statement | None:
        return next((it for it in self.statements if it.line <= line <= it.last_line), None)

    def defines(self, name: str, before: Statement) -> bool:
        """Whether the top of the module has this name, other than by that statement."""
        return any(name in it.binds and it is not before for it in self.within(TOP))

    @property
    def starter_text(self) -> str:
        return _starter(self.source.name)[0].text

    @cached_property
    def starter_words(self) -> set[str]:
        """Those of its code and its comments, as they stand and in small letters."""
        return set(re.findall(r"\w+", f"{self.starter_text} {self.starter_text.lower()}"))

    def commented_out(self, function: str) -> Iterator[Statement]:
        """Statements of the learner's that stand behind a #."""
        definition = None if function == TOP else self.source.find(function)
        lines, starter = self.source.lines, self.starter_text
        for number in range(definition.lineno if definition else 0, len(lines)):
            if re.match(r"\s*(def|class|if __name__)\b", lines[number]):
                return
            before, _, text = lines[number].partition("#")
            text = re.sub(r"^ *(Objective \d+, s|S)tep \d+:.*?\. ", "", text).strip()
            if before.strip() or not re.search(r"[(=]|^(return|break|from|import)\b", text):
                continue
            code = f"{text} pass" if text.endswith(":") else text
            for node in Source("", code.encode()).tree.body if f"# {text}" not in starter else ():
                ast.increment_lineno(node, number)
                yield Statement(node, self.source.name, function, None, (), is_own=True)

    def _line_up(self, starter: Source, given: list[Statement]) -> None:
        theirs, ours = _outline(self.source, self.statements), _outline(starter, given)
        matcher = SequenceMatcher(None, [*map(_key, ours)], [*map(_key, theirs)], autojunk=False)
        for change, start, end, first, last in matcher.get_opcodes():
            if change == "equal":
                for old, new in zip(ours[start:end], theirs[first:last], strict=True):
                    if isinstance(old, Statement) and isinstance(new, Statement):
                        new.is_placeholder, new.steps = old.is_placeholder, old.steps
                continue
            steps = {it for it in ours[max(start - 1, 0) : end] if isinstance(it, str)}
            steps |= getattr(ours[start - 1], "steps", set()) if start else set()
            for new in theirs[first:last]:
                if isinstance(new, Statement):
                    new.is_own, new.steps = True, steps
            self._note_deleted(ours[start:end], theirs[:first], theirs[first:last])

    def _note_deleted(self, gone: Outline, before: Outline, instead: Outline) -> None:
        above = max((it.line for it in before if isinstance(it, Statement)), default=1)
        codes = {it.code: it for it in instead if isinstance(it, Statement)}
        moved = {each.code for each in self.statements}
        for old in gone:
            if isinstance(old, Statement) and old.code not in moved:
                if old.is_placeholder or old.may_go:
                    continue
                alike = get_close_matches(old.code, codes, 1, 0.7 * (len(gone) + len(instead) > 2))
                if alike:
                    codes[alike[0]].is_changed_given = True
                self.deleted.append((old, codes[alike[0]] if alike else above))


class Works:
    """The modules of one game, each read when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[str, Work] = {}

    def __getitem__(self, file: str) -> Work:
        if file not in self._read:
            self._read[file] = Work(source_in(self.folder, file))
        return self._read[file]


def dotted(node: ast.AST | None) -> str:
    """`self.pos.x` for that expression, and nothing for one that is more than names and dots."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(owner, member) if start := dotted(owner):
            return f"{start}.{member}"
    return ""


def names_in(node: ast.AST | None) -> Iterator[ast.expr]:
    """The variables that an expression reads, each with all of its dots."""
    if isinstance(node, ast.expr) and dotted(node):
        yield node
    elif node:
        for child in ast.iter_child_nodes(node):
            yield from names_in(child)


def overlap(one: str, other: str) -> bool:
    """Whether two dotted names are the same thing, or one is a part of the other."""
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


@cache
def _starter(file: str) -> tuple[Source, list[Statement]]:
    source = source_in(paths.STARTER, file)
    statements = _statements(source)
    gap: set[str] = set()
    for each in _outline(source, statements):
        if isinstance(each, str):
            gap = {each}
        elif gap and source.lines[each.line - 2].strip() and _only_stands_in(each):
            each.is_placeholder, each.steps = True, gap
        elif gap and source.lines[each.line - 2].strip() and each.keyword == "expr":
            each.may_go, gap = True, set()
        else:
            gap = set()
    return source, statements


def _only_stands_in(statement: Statement) -> bool:
    match statement.node:
        case ast.Assign(value=value):
            return not any(names_in(value))
    return isinstance(statement.node, ast.Return | ast.Pass) or "todo" in statement.words


def _statements(source: Source) -> list[Statement]:
    def walk(body: list[ast.stmt], parent: Statement | None, in_else: bool) -> Iterator[Statement]:
        function = parent.function if parent else TOP
        if parent and isinstance(parent.node, ast.FunctionDef | ast.ClassDef):
            function = f"{function}.{parent.node.name}".removeprefix(f"{TOP}.")
        block: list[Statement] = []
        for node in body:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue
            earlier = tuple(it for it in block if not it.is_print)
            block.append(Statement(node, source.name, function, parent, earlier, in_else))
            yield block[-1]
            for name, part in ast.iter_fields(node):
                for each in part if isinstance(part, list) else ():
                    if _is_clause(each):
                        yield from walk(each.body, block[-1], False)
                if isinstance(part, list) and part and isinstance(part[0], ast.stmt):
                    yield from walk(part, block[-1], name == "orelse")

    is_huge = len(source.lines) > _MOST_STATEMENTS
    return [] if is_huge else list(walk(source.tree.body, None, False))


def _is_clause(node: object) -> bool:
    return isinstance(node, ast.ExceptHandler | ast.match_case)


def _outline(source: Source, statements: list[Statement]) -> Outline:
    found: list[tuple[int, Statement | str]] = [(each.line, each) for each in statements]
    for number, line in enumerate(source.lines if statements else (), 1):
        if step := _STEP.match(line):
            found.append((number, ".".join(step.groups(""))))
    return [each for _, each in sorted(found, key=lambda pair: pair[0])]


def _key(item: Statement | str) -> object:
    return item if isinstance(item, str) else (item.function, len(item.ancestors), item.code)
