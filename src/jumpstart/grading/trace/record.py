"""What the learner's statements did in a traced run: calls, their steps, and the values made."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from jumpstart.display.text import a_value
from jumpstart.grading.trace.work import Statement, Works, dotted, overlap
from jumpstart.grading.values import show
from jumpstart.probe.faults import place_of

_FAMILIES = {
    **dict.fromkeys(("int", "float"), "number"),
    **dict.fromkeys(("Point2d", "Vector2d"), "point"),
    **dict.fromkeys(("tuple", "list", "range"), "sequence"),
    **dict.fromkeys(("function", "method", "builtin_function_or_method"), "function"),
    **{"str": "text", "NoneType": "None", "type": "class", "module": "module"},
}
_SHOWN_ITEMS = 8


@dataclass(frozen=True)
class Value:
    kinds: tuple[str, ...]
    """Its class, and those that it is built on."""
    data: object = None
    """A number, a truth or text."""
    items: tuple[Value, ...] | None = None
    name: str = ""
    """That of a function, a class, a module or an enum's member."""
    id: int = 0
    """The same number stands for the same object."""

    @property
    def family(self) -> str:
        """Such as "number", "point", "function" or "class"; for anything else, "object"."""
        return next((_FAMILIES[kind] for kind in self.kinds if kind in _FAMILIES), "object")

    @property
    def is_stand_in(self) -> bool:
        return "Inert" in self.kinds

    @property
    def is_unusable(self) -> bool:
        """Whether it is what a forgotten return, or forgotten brackets, leave behind."""
        return self.family in ("None", "class", "function")

    def __str__(self) -> str:
        kind, data = self.kinds[0], self.data
        if self.name:
            return f"the {self.family} {self.name}" if "Enum" not in self.kinds else self.name
        if self.items is not None:
            more = ["..."] * (len(self.items) > _SHOWN_ITEMS)
            items = ", ".join([*map(str, self.items[:_SHOWN_ITEMS]), *more])
            return f"[{items}]" if kind in ("list", "range") else f"({items})"
        if self.family not in ("number", "text", "None") or self.is_stand_in:
            return a_value("stand-in" if self.is_stand_in else kind)
        # 2.0 is no index, and a hair under 288 is in another tile than 288.
        return repr(data) if isinstance(data, float) and "." not in show(data) else show(data)


@dataclass(eq=False)
class Step:
    """One statement, run once. A loop's first line takes a step for each turn."""

    statement: Statement
    call: Call
    time: int
    values: dict[str, Value]

    def value(self, node: ast.expr | ast.stmt | None) -> Value | None:
        """None if it was not worked out. An `x += 1` as a whole has what x was before."""
        if isinstance(node, ast.Constant):
            data = node.value
            return Value(tuple(it.__name__ for it in type(data).__mro__[:-1]), data)
        return self.values.get(place_of(node)) if node else None

    @property
    def stored(self) -> dict[str, Value]:
        targets = self.statement.targets.items()
        values = {name: self.value(it) for name, it in targets if _is_stored(it)}
        return {name: value for name, value in values.items() if value}

    @property
    def result(self) -> Value | None:
        """What it stored in its one target, or else what its formula came to."""
        stored = list(self.stored.values())
        return stored[0] if len(stored) == 1 else self.value(self.statement.formula)

    def writer_of(self, name: str) -> Step | None:
        """The last earlier step of the same call that stored in this variable, or added to it."""
        for step in reversed(self.call.steps):
            if step.time < self.time and step.writes(name):
                return step
        return None

    def before(self, name: str) -> Value | None:
        """What a variable of the call held when this step began."""
        earlier = (it for it in reversed(self.call.steps) if it.time < self.time)
        values = (it.stored[name] for it in earlier if name in it.stored)
        return next(values, self.call.arguments.get(name))

    def writes(self, name: str) -> bool:
        is_loop = isinstance(self.statement.node, ast.For)  # whose first step stores nothing
        return any(overlap(name, it) for it in (self.stored if is_loop else self.statement.targets))


@dataclass(eq=False)
class Call:
    file: str
    function: str
    arguments: dict[str, Value]
    failed: bool
    runs: dict[Statement, int]
    """How often each statement ran. Of a long call's steps, only the first and last are kept."""
    steps: list[Step] = field(default_factory=list)
    caller: Step | None = None

    @property
    def returned(self) -> Value | None:
        if self.failed:
            return None
        if self.steps and isinstance((last := self.steps[-1]).statement.node, ast.Return):
            return last.result or Value(("NoneType",))
        return Value(("NoneType",))


@dataclass(frozen=True)
class Record:
    works: Works
    calls: Sequence[Call] = ()
    """In the order in which they began."""

    def last_call(self, file: str, function: str) -> Call | None:
        calls = (it for it in reversed(self.calls) if (it.file, it.function) == (file, function))
        return next(calls, None)

    def called_by(self, step: Step) -> list[Call]:
        return [call for call in self.calls if call.caller is step]

    def steps_before(self, step: Step) -> Iterator[Step]:
        """Those of every call, the latest first."""
        steps = (it for call in self.calls for it in call.steps if it.time < step.time)
        return iter(sorted(steps, key=lambda it: -it.time))


def read_record(data: Any, works: Works) -> Record:
    """The learner's code shared the worker's process, so anything amiss gives an empty record."""
    try:
        calls: list[Call] = []
        steps: dict[int, Step] = {}
        for each in json.loads(data):
            known = works[each["file"]].by_place
            arguments = {str(key): _read_value(it) for key, it in each["arguments"].items()}
            runs = {known[place]: int(n) for place, n in each["runs"].items() if place in known}
            call = Call(each["file"], str(each["function"]), arguments, bool(each["failed"]), runs)
            call.caller = steps.get(each["called_at"])
            for time, place, seen in (it for it in each["steps"] if it[1] in known):
                values = {key: _read_value(it) for key, it in seen.items()}
                steps[time] = Step(known[place], call, int(time), values)
                call.steps.append(steps[time])
            calls.append(call)
        return Record(works, calls)
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
        return Record(works)


def arguments_of(call: ast.Call, parameters: Sequence[str]) -> dict[str, ast.expr]:
    """By parameter, as far as they can be told apart."""
    if any(isinstance(each, ast.Starred) for each in call.args):
        return {}
    named = {each.arg: each.value for each in call.keywords if each.arg}
    return dict(zip(parameters, call.args, strict=False)) | named


def callee(call: ast.Call) -> str:
    """The last word before the brackets."""
    return call.func.attr if isinstance(call.func, ast.Attribute) else dotted(call.func)


def _read_value(found: Any) -> Value:
    items = tuple(map(_read_value, found["items"])) if "items" in found else None
    kinds = tuple(str(kind)[:60] for kind in found["kinds"] or ["object"])
    data = found.get("data") if isinstance(found.get("data"), int | float | str) else None
    return Value(kinds, data, items, str(found.get("name", ""))[:60], int(found.get("id", 0)))


def _is_stored(target: ast.expr) -> bool:
    return isinstance(getattr(target, "ctx", None), ast.Store)
