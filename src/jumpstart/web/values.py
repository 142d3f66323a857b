"""What an expression of a game may stand for, found by following its names without running it.

The order of the lines is ignored, and a list or a dict stands for everything in it.
"""

import ast
import builtins
import itertools
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from jumpstart.web.program import Function, Program, Scope, Site, called

ANY = "\0"
"""In a text, any run of characters. By itself, any value at all."""


@dataclass(frozen=True)
class Foreign:
    """Something that is not the game's own, by its full name.

    Brackets stand for a call, so `sdl2.ext.Renderer().copy` is a method of some renderer.
    """

    dotted: str


Value = str | Foreign | Scope
Found = frozenset[Value]
_Source = Callable[[], Iterable[Value]]

_UNKNOWN: Found = frozenset({ANY})
_MOST_TEXTS = 400
_DEEPEST = 40
_LONGEST_NAME = 200
_PATHS = ("pathlib.Path", "pathlib.PurePath", "os.path.join")
_SAME_VALUE = (
    *("builtins.str", "builtins.list", "builtins.tuple", "builtins.sorted", "builtins.reversed"),
    *("builtins.enumerate", "builtins.set", "random.choice", "os.fspath", "os.fsencode"),
    *("os.path.abspath", "os.path.realpath", "os.path.normpath"),
)
_SAME_OBJECT = ("resolve", "absolute", "encode", "as_posix", "values", "items", "keys")
_IMPORTERS = ("import_module", "__import__")
_PERCENT = re.compile(r"%(?:\(\w+\))?[-+ #0]*\d*(?:\.\d+)?[a-z]")


class Values:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._names: defaultdict[tuple[Scope, str], list[_Source]] = defaultdict(list)
        self._members: defaultdict[str, list[tuple[Scope | None, _Source]]] = defaultdict(list)
        self._stars: defaultdict[Scope, list[Value]] = defaultdict(list)
        self._calls: defaultdict[str, list[tuple[ast.Call, Scope]]] = defaultdict(list)
        self._known: dict[ast.AST, Found] = {}
        self._depth = 0
        for scope in program.scopes.values():
            self._bind_all(scope)

    def of(self, node: ast.AST, scope: Scope) -> Found:
        if node not in self._known and self._depth < _DEEPEST:
            self._known[node] = _UNKNOWN  # what it is while it is being worked out
            self._depth += 1
            self._known[node] = frozenset(self._work_out(node, scope)) or _UNKNOWN
            self._depth -= 1
        return self._known.get(node, _UNKNOWN)

    def texts(self, node: ast.AST, scope: Scope) -> set[str]:
        return {each if isinstance(each, str) else ANY for each in self.of(node, scope)}

    def foreign(self, node: ast.AST, scope: Scope) -> list[str]:
        return sorted(each.dotted for each in self.of(node, scope) if isinstance(each, Foreign))

    def is_own_member(self, name: str) -> bool:
        """Whether any object of the game's own has a member of this name."""
        return name in self._members

    # Where each name gets its values

    def _bind_all(self, scope: Scope) -> None:
        if isinstance(scope.node, Function):
            arguments = scope.node.args
            for each in *arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs:
                self._names[scope, each.arg].append(partial(self._passed, scope, each))
        for site in scope.sites:
            for target, source in self._assignments(site):
                self._bind(target, source, scope)

    def _assignments(self, site: Site) -> Iterator[tuple[ast.expr | str, _Source]]:
        node, scope = site.node, site.scope
        match node:
            case ast.Assign():
                for target in node.targets:
                    for part, value in _paired(target, node.value):
                        yield part, partial(self.of, value, scope)
            case ast.AnnAssign(value=ast.expr() as value) | ast.NamedExpr(value=value):
                yield node.target, partial(self.of, value, scope)
            case ast.AnnAssign() | ast.AugAssign():
                yield node.target, lambda: _UNKNOWN
            case ast.For() | ast.comprehension():
                yield node.target, partial(self._items, node.iter, scope)
            case ast.withitem(optional_vars=ast.expr() as target):
                yield target, partial(self.of, node.context_expr, scope)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name, lambda: [self._program.scopes.get(node, ANY)]
            case (
                ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.arg(arg=name)
            ):
                yield name, lambda: _UNKNOWN
            case ast.Import():
                for each in node.names:
                    dotted = each.name if each.asname else each.name.partition(".")[0]
                    yield each.asname or dotted, partial(self._imported, dotted, scope)
            case ast.ImportFrom():
                for each in node.names:
                    if each.name == "*":
                        self._stars[scope] += self._imported(node.module or "", scope, node.level)
                    else:
                        yield each.asname or each.name, partial(self._taken, node, each.name, scope)
            case ast.Call():
                self._calls[called(node)].append((node, scope))
                if isinstance(node.func, ast.Attribute) and called(node) in ("append", "add"):
                    yield from ((node.func.value, partial(self.of, it, scope)) for it in node.args)

    def _bind(self, target: ast.expr | str, source: _Source, scope: Scope) -> None:
        match target:
            case str(name) | ast.Name(id=name):
                shared = (it.node.names for it in scope.sites if isinstance(it.node, ast.Global))
                is_global = scope.outer and "global " in scope.source.text
                if is_global and any(name in names for names in shared):
                    scope = self._program.modules[scope.source.name]
                self._names[scope, name].append(source)
                if isinstance(scope.node, ast.ClassDef):
                    self._members[name].append((scope, source))
            case ast.Attribute():
                self._members[target.attr].append((_class_behind(target.value, scope), source))
            case ast.Subscript() | ast.Starred():
                self._bind(target.value, source, scope)
            case ast.Tuple() | ast.List():
                for each in target.elts:
                    self._bind(each, source, scope)

    def _imported(self, dotted: str, scope: Scope, level: int = 0) -> list[Value]:
        file = self._program.locate(dotted, scope.source.name, level)
        return [self._program.modules.get(file, ANY) if file else Foreign(dotted)]

    def _taken(self, node: ast.ImportFrom, name: str, scope: Scope) -> Iterator[Value]:
        dotted = f"{node.module}.{name}" if node.module else name
        if self._program.locate(dotted, scope.source.name, node.level):
            yield from self._imported(dotted, scope, node.level)
        else:
            for module in self._imported(node.module or "", scope, node.level):
                yield from self._member(module, name)

    def _passed(self, scope: Scope, parameter: ast.arg) -> Iterator[Value]:
        """Its default, what every call of a function of that name hands it, and its type."""
        function, outer = scope.node, scope.outer
        assert isinstance(function, Function) and outer
        arguments, name = function.args, function.name
        ordered = [*arguments.posonlyargs, *arguments.args]
        defaults = dict(zip(reversed(ordered), reversed(arguments.defaults), strict=False))
        defaults |= {
            each: value
            for each, value in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
            if value
        }
        if isinstance(outer.node, ast.ClassDef):
            ordered = [each for each in ordered if each.arg not in ("self", "cls")]
            name = outer.node.name if name == "__init__" else name
        if parameter.arg in ("self", "cls"):
            return
        if parameter in defaults:
            yield from self.of(defaults[parameter], outer)
        for call, caller in self._calls[name]:
            handed = dict(zip((each.arg for each in ordered), call.args, strict=False))
            handed |= {each.arg: each.value for each in call.keywords if each.arg}
            if parameter.arg in handed:
                yield from self.of(handed[parameter.arg], caller)
        if not self._calls[name]:
            yield ANY
        if isinstance(parameter.annotation, ast.Name | ast.Attribute):
            kinds = self.foreign(parameter.annotation, outer)
            yield from (Foreign(f"{kind}()") for kind in kinds if kind.startswith("sdl2."))

    # What each kind of expression gives

    def _work_out(self, node: ast.AST, scope: Scope) -> Iterable[Value]:
        parts: Sequence[ast.AST | None]
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.Constant(value=bytes(data)):
                return [data.decode("utf-8", "replace")]
            case ast.Name():
                return self._named(node.id, scope)
            case ast.Attribute():
                return self._attribute(node, scope)
            case ast.Call():
                return self._result(node, scope)
            case ast.JoinedStr():
                return _joined([self.texts(each, scope) for each in node.values])
            case ast.BinOp(op=ast.Add() | ast.Div()):
                sides = [self.texts(each, scope) for each in (node.left, node.right)]
                if any(isinstance(each, ast.List | ast.Tuple) for each in (node.left, node.right)):
                    return sides[0] | sides[1]
                return _joined(sides, "/" if isinstance(node.op, ast.Div) else "")
            case ast.BinOp(op=ast.Mod()):
                return [_PERCENT.sub(ANY, each) for each in self.texts(node.left, scope)]
            case ast.Subscript():
                return self._items(node.value, scope)
            case ast.FormattedValue(format_spec=None) | ast.Starred() | ast.NamedExpr():
                parts = [node.value]
            case ast.List() | ast.Tuple() | ast.Set():
                parts = node.elts
            case ast.Dict():
                parts = [*node.keys, *node.values]
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                parts = [node.elt]
            case ast.DictComp():
                parts = [node.key, node.value]
            case ast.IfExp():
                parts = [node.body, node.orelse]
            case ast.BoolOp():
                parts = node.values
            case _:
                parts = []
        return [value for each in parts if each for value in self.of(each, scope)]

    def _items(self, node: ast.expr, scope: Scope) -> Iterable[Value]:
        """A text that is gone through gives its letters, which a list of texts does not."""
        return _UNKNOWN if isinstance(node, ast.Constant) else self.of(node, scope)

    def _named(self, name: str, start: Scope) -> Iterable[Value]:
        scope = start
        while (scope, name) not in self._names and scope.outer:
            scope = scope.outer
            if isinstance(scope.node, ast.ClassDef) and scope.outer:
                scope = scope.outer
        if found := self._in_scope(scope, name):
            return found
        return [Foreign(f"builtins.{name}")] if hasattr(builtins, name) else _UNKNOWN

    def _in_scope(self, scope: Scope, name: str) -> list[Value]:
        if self._depth >= _DEEPEST:  # modules may import a name from one another in a ring
            return [ANY]
        self._depth += 1
        found = [value for source in self._names.get((scope, name), ()) for value in source()]
        if (scope, name) in self._names:
            found = found or [ANY]
        elif not hasattr(builtins, name):
            modules = self._stars[scope]
            own = [it for m in modules if isinstance(m, Scope) for it in self._in_scope(m, name)]
            others = (it for m in modules if isinstance(m, Foreign) for it in self._member(m, name))
            found = own or list(others)
        self._depth -= 1
        return found

    def _attribute(self, node: ast.Attribute, scope: Scope) -> Iterator[Value]:
        if owner := _class_behind(node.value, scope):
            stored = self._members.get(node.attr, [])
            own = [source for holder, source in stored if holder in (owner, None)]
            yield from (it for source in own or [each for _, each in stored] for it in source())
            return
        for holder in {ANY if isinstance(it, str) else it for it in self.of(node.value, scope)}:
            yield from self._member(holder, node.attr)

    def _member(self, holder: Value, name: str) -> Iterable[Value]:
        if isinstance(holder, Foreign):
            dotted = f"{holder.dotted}.{name}"
            return [Foreign(dotted) if len(dotted) < _LONGEST_NAME else ANY]
        if isinstance(holder, Scope) and not holder.outer:
            return self._in_scope(holder, name)
        return [it for _, source in self._members.get(name, ()) for it in source()] or _UNKNOWN

    def _result(self, call: ast.Call, scope: Scope) -> Iterator[Value]:
        if (texts := self._text_method(call, scope)) is not None:
            yield from texts
            return
        for function in self.of(call.func, scope):
            if isinstance(function, Foreign):
                yield from self._foreign_result(function.dotted, call, scope)
            elif isinstance(function, Scope) and isinstance(function.node, Function):
                returns = (it.node for it in function.sites if isinstance(it.node, ast.Return))
                yield from (v for it in returns if it.value for v in self.of(it.value, function))
            else:
                yield ANY

    def _text_method(self, call: ast.Call, scope: Scope) -> Iterable[Value] | None:
        if not isinstance(call.func, ast.Attribute):
            return None
        name, holder = call.func.attr, call.func.value
        if name in _SAME_OBJECT:
            return self.of(holder, scope)
        if name == "get_path" and call.args:
            return self.texts(call.args[0], scope)
        if name == "joinpath":
            return _joined([self.texts(each, scope) for each in (holder, *call.args)], "/")
        if name == "with_name" and call.args:
            return _joined([{ANY}, self.texts(call.args[0], scope)], "/")
        if name == "with_suffix" and call.args:
            stems = {text.rpartition(".")[0] or text for text in self.texts(holder, scope)}
            return _joined([stems, self.texts(call.args[0], scope)])
        if name == "format":
            return map(_unfilled, self.texts(holder, scope))
        return None

    def _foreign_result(self, dotted: str, call: ast.Call, scope: Scope) -> Iterable[Value]:
        if dotted in _PATHS and call.args:
            return _joined([self.texts(each, scope) for each in call.args], "/")
        if dotted in _SAME_VALUE and call.args:
            return self.of(call.args[0], scope)
        match dotted, call.args:
            case "builtins.getattr", [holder, ast.Constant(value=str(name))]:
                return [it for each in self.of(holder, scope) for it in self._member(each, name)]
            case "importlib.import_module", [ast.Constant(value=str(name))]:
                return self._imported(name, scope)
            case "builtins.__import__", [ast.Constant(value=str(name))]:
                return self._imported(name.partition(".")[0], scope)
        return [Foreign(f"{dotted}()")]


def matcher(text: str, wild: str = ".*") -> re.Pattern[str]:
    """For `fullmatch`, with whatever the text may turn out to be."""
    return re.compile(wild.join(map(re.escape, text.split(ANY))))


def _class_behind(node: ast.expr, scope: Scope) -> Scope | None:
    """The class that `self` is one of, if that is the node."""
    owner = scope if isinstance(node, ast.Name) and node.id == "self" else None
    while owner and not isinstance(owner.node, ast.ClassDef):
        owner = owner.outer
    return owner


def _paired(target: ast.expr, value: ast.expr) -> Iterable[tuple[ast.expr, ast.expr]]:
    match target, value:
        case ast.Tuple(elts=targets), ast.Tuple(elts=parts) if len(targets) == len(parts):
            return zip(targets, parts, strict=True)
    return [(target, value)]


def _joined(parts: Sequence[set[str]], between: str = "") -> set[str]:
    count = 1
    for number, each in enumerate(parts := list(parts)):
        if count * len(each) > _MOST_TEXTS:
            parts[number] = {ANY}
        count *= len(parts[number])
    texts = map(between.join, itertools.product(*parts))
    return {re.sub(f"{ANY}+", ANY, it) if len(it) < _LONGEST_NAME else ANY for it in texts}


def _unfilled(template: str) -> str:
    with suppress(ValueError):
        pieces = string.Formatter().parse(template)
        return "".join(text + ANY * (name is not None) for text, name, _, _ in pieces)
    return ANY


def read_game(program: Program, files: Iterable[str]) -> Values:
    """Its values, once it has also reached the modules and functions whose names it computes."""
    modules = {file[:-3].replace("/", "."): file for file in files if file.endswith(".py")}
    while True:
        values, size = Values(program), len(program.scopes)
        for site in list(program.sites):
            if site.scope.is_given:
                continue
            match site.node:
                case ast.Call(args=[name, *_]) as call if called(call) in _IMPORTERS:
                    for text in values.texts(name, site.scope) - {ANY}:
                        fits = matcher(text.lstrip(".")).fullmatch
                        for dotted in (text, *filter(fits, modules)):
                            program.add(program.files_for(dotted, site.place.file))
                case (
                    ast.Call(func=ast.Name(id="getattr"), args=[_, name, *_])
                    | ast.Subscript(value=ast.Call(func=ast.Name(id="globals")), slice=name)
                ):
                    for text in values.texts(name, site.scope):
                        program.add(names=filter(matcher(text).fullmatch, program.unreached))
        if len(program.scopes) == size:
            return values
