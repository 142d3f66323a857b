"""Records what the learner's lines do, by compiling them with a note after every value.

Only a rerun of a failed experiment is compiled this way, so no verdict depends on it.
"""

import ast
import copy
import enum
import os
from collections import Counter, deque
from collections.abc import Collection
from pathlib import Path
from types import ModuleType
from typing import Any

from given.basic2d import Point2d, Vector2d
from jumpstart.probe.faults import Interruption, learner_file, place_of
from jumpstart.probe.loader import must_lead

ENTER, _CALL = "__jumpstart_enter__", "__jumpstart_call__"
_FIRST_STEPS, _LAST_STEPS = 150, 30
_MOST_ITEMS = 30
_MOST_CALLS = 200
_LAB = f".lab{os.sep}"


class Tracer:
    """It keeps each function's first call, and the last two calls of those that are `watched`.

    A watched call is interrupted once it has taken `patience` steps.
    """

    def __init__(self, folder: Path, watched: Collection[str], patience: int) -> None:
        self.folder, self.watched, self.patience = folder, watched, patience
        self.time = 0
        self.stack: list[_Call] = []
        self._first: dict[str, _Call] = {}
        self._last: dict[str, deque[_Call]] = {}
        self._objects: dict[int, tuple[int, object]] = {}

    def rewrite(self, tree: ast.Module, filename: str) -> None:
        _Instrument(learner_file(filename, self.folder) or "").visit(tree)

    def enter(self, file: str, function: str, arguments: dict[str, Any]) -> "_Call":
        name = f"{file}:{function}"
        caller = self.stack[-1] if self.stack else None
        call = _Call(self, file, function, caller, f"{file}:{function.split('.')[-1]}")
        if call.is_watched:
            self._last.setdefault(name, deque(maxlen=2)).append(call)
        elif caller and caller.is_watched and caller.tally[name] < _MOST_ITEMS:
            caller.tally[name] += 1
            caller.children.append(call)
        else:
            call.is_kept = name not in self._first and len(self._first) < _MOST_CALLS
        if call.is_kept:
            self._first.setdefault(name, call)
            call.arguments = {key: self.describe(value) for key, value in arguments.items()}
        return call

    def report(self) -> list[dict[str, Any]]:
        calls = [*self._first.values(), *(it for each in self._last.values() for it in each)]
        calls += [child for call in calls for child in call.children]
        return [call.report() for call in sorted(set(calls), key=lambda call: call.began)]

    def describe(self, value: Any, depth: int = 3) -> dict[str, Any]:
        """Its classes, and its `data`, `items` or `name`. None of the learner's code is run."""
        kind = type(value)
        found: dict[str, Any] = {"kinds": [each.__name__ for each in kind.__mro__[:-1]]}
        if issubclass(kind, enum.Enum):
            found["name"] = f"{kind.__name__}.{value._name_}"
        if value is None or kind in (bool, float):
            found["data"] = value
        elif issubclass(kind, int):
            found["data"] = int.__int__(value) if int.bit_length(value) < 200 else float("inf")
        elif kind is str:
            found["data"] = value.replace(f"{self.folder}{os.sep}", "").removeprefix(_LAB)[:200]
        elif kind in (list, tuple, range, Point2d, Vector2d) and depth:
            items = list(value if kind in (Point2d, Vector2d) else value[: _MOST_ITEMS + 1])
            found["items"] = [self.describe(item, depth - 1) for item in items]
        elif issubclass(kind, type | ModuleType) or kind.__name__.endswith(("function", "method")):
            found["name"] = str(getattr(value, "__name__", ""))
        if "data" not in found and kind is not tuple:
            found["id"] = self._objects.setdefault(id(value), (len(self._objects) + 1, value))[0]
        return found


class _Call:
    """One call of one of the learner's functions, or the top level of a module."""

    def __init__(
        self, tracer: Tracer, file: str, function: str, caller: "_Call | None", short_name: str
    ) -> None:
        self.tracer, self.file, self.function = tracer, file, function
        self.is_watched, self.is_kept = short_name in tracer.watched, True
        self.began = tracer.time = tracer.time + 1
        self.now = 0
        self.called_at: int = caller.now if caller else 0
        self.arguments: dict[str, Any] = {}
        self.children: list[_Call] = []
        self.tally: Counter[str] = Counter()
        self._failed = False
        self._runs: Counter[str] = Counter()
        self._steps: list[Any] = []
        self._latest: deque[Any] = deque(maxlen=_LAST_STEPS)
        self._values: dict[str, Any] = {}

    def __enter__(self) -> "_Call":
        self.tracer.stack.append(self)
        return self

    def __exit__(self, error: object, *details: object) -> None:
        self._failed = error is not None
        self.tracer.stack.remove(self)

    def step(self, place: str) -> None:
        if self.is_kept:
            self.now = self.tracer.time = self.tracer.time + 1
            self._runs[place] += 1
            self._values = {}
            steps = self._steps if len(self._steps) < _FIRST_STEPS else self._latest
            steps.append([self.now, place, self._values])
            if self.is_watched and self._runs[place] > self.tracer.patience:
                raise Interruption("timeout")

    def saw(self, place: str, value: Any) -> Any:
        if self.is_kept and place not in self._values:
            self._values[place] = self.tracer.describe(value)
        return value

    def report(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "function": self.function,
            "called_at": self.called_at,
            "arguments": self.arguments,
            "failed": self._failed,
            "runs": self._runs,
            "steps": [*self._steps, *self._latest],
        }


class _Instrument(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self.file = file
        self.scope: list[str] = []

    def visit_Module(self, node: ast.Module) -> ast.Module:
        node.body = self._entered(node.body, "<module>", [])
        return ast.fix_missing_locations(node)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.stmt):
            return self._statement(node)
        if isinstance(node, ast.pattern | ast.Lambda | ast.Constant):
            return node
        visited = super().visit(node)
        is_value = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if (
            isinstance(node, ast.expr)
            and is_value
            and not isinstance(node, ast.Starred | ast.Slice)
        ):
            return _note("saw", node, visited)
        return visited

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.JoinedStr:
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                part.value = self.visit(part.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.Subscript:
        node.value = self.visit(node.value)
        if not isinstance(node.slice, ast.Tuple):
            node.slice = self.visit(node.slice)
        return node

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        step = ast.copy_location(ast.Expr(_note("step", node)), node)
        after: list[ast.stmt] = []
        match node:
            case ast.Expr(ast.Call(ast.Name(name))) if name.startswith("__jumpstart"):
                return [node]
            case ast.FunctionDef() | ast.ClassDef():
                self._definition(node)
            case ast.AnnAssign(target, value=value) if value:
                node.value, after = self.visit(value), _stores([target])
            case ast.AnnAssign() | ast.AsyncFunctionDef():
                pass
            case ast.Assign(targets):
                after = _stores(targets)
                self.generic_visit(node)
            case ast.AugAssign(target):
                before, after = _stores([target], node), _stores([target])
                self.generic_visit(node)
                return [step, *before, node, *after]
            case ast.While():
                self.generic_visit(node)
                node.test = ast.BoolOp(ast.Or(), [step.value, node.test])
                return [node]
            case ast.For(target):
                turn = [copy.deepcopy(step), *_stores([target])]
                self.generic_visit(node)
                node.body[:0] = turn
            case ast.With(items):
                opened = _stores([item.optional_vars for item in items if item.optional_vars])
                self.generic_visit(node)
                node.body[:0] = opened
            case _:
                self.generic_visit(node)
        return [step, node, *after]

    def _definition(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        self.scope.append(node.name)
        if isinstance(node, ast.FunctionDef):
            names = [each.arg for each in (*node.args.args, *node.args.kwonlyargs)]
            node.body = self._entered(node.body, ".".join(self.scope), names)
        else:
            node.body = [new for each in node.body for new in self.visit(each)]
        self.scope.pop()

    def _entered(self, body: list[ast.stmt], function: str, names: list[str]) -> list[ast.stmt]:
        leading = [each for each in body if must_lead(each)]
        rest = [new for each in body if not must_lead(each) for new in self.visit(each)]
        arguments = ", ".join(f"{name!r}: {name}" for name in names)
        code = f"with {ENTER}({self.file!r}, {function!r}, {{{arguments}}}) as {_CALL}: pass"
        [block] = ast.parse(code).body
        assert isinstance(block, ast.With)
        block.body = rest or block.body
        return [*leading, block]


def _note(method: str, node: ast.stmt | ast.expr, *values: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(_CALL, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, [ast.Constant(place_of(node)), *values], []), node)


def _stores(targets: list[ast.expr], under: ast.stmt | None = None) -> list[ast.stmt]:
    """Statements that note what these names hold, each under its own place or `under` another."""
    notes: list[ast.stmt] = []
    for target in targets:
        if isinstance(target, ast.Tuple | ast.List):
            notes += _stores(target.elts)
        elif all(part.isidentifier() for part in ast.unparse(target).split(".")):
            read = ast.parse(ast.unparse(target), mode="eval").body
            for part in ast.walk(read):
                ast.copy_location(part, target)
            notes.append(ast.copy_location(ast.Expr(_note("saw", under or target, read)), target))
    return notes
