"""The code that a game can reach from its script, found by reading it.

An imported module is reached, and so is a function once any reached code mentions its name. That
takes in more than ever runs, but nothing that was only left lying about.
"""

import ast
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from jumpstart.workspace.naming import Place
from jumpstart.workspace.source import Source, read_source

Function = ast.FunctionDef | ast.AsyncFunctionDef

# How a game asks which system it is on, and what a browser answers.
_SYSTEM = {
    "sys.platform": "emscripten",
    "os.name": "posix",
    "platform.system()": "Emscripten",
    "platform.system().lower()": "emscripten",
}
_ENDINGS = ("exit", "quit", "give_up")


@dataclass(eq=False)
class Scope:
    """A module, a class or a function."""

    source: Source
    node: ast.Module | ast.ClassDef | Function
    outer: "Scope | None" = None
    sites: list["Site"] = field(default_factory=list)

    @property
    def is_given(self) -> bool:
        return self.source.name.startswith("given/")


@dataclass(frozen=True, eq=False)
class Site:
    """A reached piece of code, and its surroundings."""

    node: ast.AST
    scope: Scope
    parent: ast.AST | None = None
    survives: frozenset[str] = frozenset()
    """The names of the errors that the game carries on after, if they are raised here."""

    @property
    def place(self) -> Place:
        return Place(self.scope.source.name, getattr(self.node, "lineno", 1))

    def copes_with(self, *errors: type[Exception]) -> bool:
        return all(any(it.__name__ in self.survives for it in each.__mro__) for each in errors)


class Program:
    def __init__(self, files: Mapping[str, Path], script: str) -> None:
        """`files` are all that there are, by their names in the game's folder."""
        self.script = script
        self.modules: dict[str, Scope] = {}
        self.scopes: dict[ast.AST, Scope] = {}
        self._files = files
        self._search_path = ["", posixpath.dirname(script)]
        self._mentioned: set[str] = set()
        self._waiting: defaultdict[str, list[Scope]] = defaultdict(list)
        self._due: list[Scope] = []
        self.add([script])

    def add(self, modules: Iterable[str] = (), names: Iterable[str] = ()) -> None:
        """Also reach these files, and the definitions with these names."""
        for file in modules:
            self._load(file)
        for name in names:
            self._mention(name)
        while self._due:
            self._enter(self._due.pop())

    @property
    def sites(self) -> Iterator[Site]:
        return (site for scope in self.scopes.values() for site in scope.sites)

    @property
    def unreached(self) -> list[str]:
        """The names of the definitions that nothing mentions."""
        return list(self._waiting)

    def locate(self, dotted: str, importer: str, level: int = 0) -> str | None:
        """The game's file for a module, or its folder if that has no __init__.py."""
        inner = dotted.replace(".", "/")
        if level:
            return self._at(posixpath.join(importer, *[".."] * level, inner))
        found = (self._at(posixpath.join(top, inner)) for top in self._search_path)
        return next(filter(None, found), None)

    def files_for(self, dotted: str, importer: str, level: int = 0) -> list[str]:
        """What importing it runs: the packages above it, and then the module."""
        parts = dotted.split(".")
        names = (".".join(parts[: n + 1]) for n in range(len(parts)))
        found = (self.locate(name, importer, level) for name in names)
        return [file for file in found if file and file in self._files]

    def _at(self, path: str) -> str | None:
        path = posixpath.normpath(path)
        for file in f"{path}/__init__.py", f"{path}.py":
            if file in self._files:
                return file
        holds_code = any(it.startswith(f"{path}/") and it.endswith(".py") for it in self._files)
        return f"{path}/" if holds_code else None

    def _folders_named(self, source: Source) -> list[str]:
        folders = {posixpath.dirname(name) for name in self._files if name.endswith(".py")}
        texts = (text.replace("\\", "/") for text in source.strings)
        words = {word for text in texts for word in text.split("/")}
        return sorted(it for it in folders if it and posixpath.basename(it) in words)

    def _load(self, file: str) -> None:
        if file not in self.modules and file in self._files:
            source = read_source(self._files[file], file)
            if "sys.path" in source.text:
                self._search_path += self._folders_named(source)
            self.modules[file] = Scope(source, source.tree)
            self._due.append(self.modules[file])

    def _mention(self, name: str) -> None:
        self._mentioned.add(name)
        self._due += self._waiting.pop(name, ())

    def _enter(self, scope: Scope) -> None:
        self.scopes[scope.node] = scope
        stack = [Site(each, scope, scope.node) for each in reversed(scope.node.body)]
        while stack:
            site = stack.pop()
            scope.sites.append(site)
            self._follow(site)
            stack += reversed(list(self._inside(site)))

    def _follow(self, site: Site) -> None:
        file = site.scope.source.name
        match site.node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name):
                self._mention(name)
            case ast.Constant(value=str(name)) if name.isidentifier():
                self._mention(name)
            case ast.Import(names=aliases):
                for module in (it for each in aliases for it in self.files_for(each.name, file)):
                    self._load(module)
            case ast.ImportFrom(module=package, names=aliases, level=level):
                for each in aliases:
                    if each.asname:
                        self._mention(each.name)
                    dotted = f"{package}.{each.name}" if package else each.name
                    for module in self.files_for(dotted, file, level):
                        self._load(module)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() as node:
                inner = Scope(site.scope.source, node, site.scope)
                if node.name in self._mentioned or _is_called_unnamed(node, site.scope):
                    self._due.append(inner)
                else:
                    self._waiting[node.name].append(inner)

    def _inside(self, site: Site) -> Iterator[Site]:
        """The parts that run when it does. Annotations and docstrings do nothing."""
        node = site.node
        guarded: Sequence[ast.AST | None] = []
        parts: Sequence[ast.AST | None]
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                parts = [*node.decorator_list, *node.args.defaults, *node.args.kw_defaults]
            case ast.ClassDef():
                parts = [*node.decorator_list, *node.bases, *node.keywords]
            case ast.AnnAssign():
                parts = [node.target, node.value]
            case ast.Expr(value=ast.Constant()):
                parts = []
            case ast.If() | ast.IfExp():
                verdict = self._verdict(node.test, site.scope)
                arms = {True: [node.body], False: [node.orelse], None: [node.body, node.orelse]}
                taken = (arm if isinstance(arm, list) else [arm] for arm in arms[verdict])
                parts = [node.test, *(each for arm in taken for each in arm)]
                if isinstance(node.test, ast.Call) and called(node.test) == "hasattr":
                    guarded, parts = parts[1:], parts[:1]
            case ast.Try():
                guarded, parts = node.body, [*node.handlers, *node.orelse, *node.finalbody]
            case ast.With():
                guarded, parts = node.body, [*node.items]
            case _:
                parts = list(ast.iter_child_nodes(node))
        survives = site.survives | _survived(node) if guarded else site.survives
        yield from (replace(site, node=it, parent=node, survives=survives) for it in guarded if it)
        yield from (replace(site, node=it, parent=node) for it in parts if it)

    def _verdict(self, test: ast.expr, scope: Scope) -> bool | None:
        """Whether a condition holds in a browser, if that is plain to see."""
        match test:
            case ast.UnaryOp(op=ast.Not()):
                inner = self._verdict(test.operand, scope)
                return None if inner is None else not inner
            case ast.BoolOp():
                decisive = isinstance(test.op, ast.Or)
                verdicts = {self._verdict(each, scope) for each in test.values}
                return (
                    decisive if decisive in verdicts else None if None in verdicts else not decisive
                )
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                one, other = self._known(left, scope), self._known(right, scope)
                if isinstance(one, str) and isinstance(other, str | tuple):
                    if isinstance(op, ast.Eq | ast.NotEq):
                        return (one == other) == isinstance(op, ast.Eq)
                    if isinstance(op, ast.In | ast.NotIn):
                        return (one in other) == isinstance(op, ast.In)
            case ast.Call(func=ast.Attribute(attr="startswith", value=whole), args=[start]):
                one, other = self._known(whole, scope), self._known(start, scope)
                if isinstance(one, str) and isinstance(other, str | tuple):
                    return one.startswith(other)
            case ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
                return False
            case ast.Constant():
                return bool(test.value)
            case ast.Name() if setting := _only_setting(test.id, scope.source):
                return None if isinstance(setting, ast.Name) else self._verdict(setting, scope)
        return None

    def _known(self, node: ast.expr, scope: Scope) -> str | tuple[str, ...] | None:
        match node:
            case ast.Constant(value=str(text)):
                return text
            case ast.Tuple() | ast.List() | ast.Set():
                items = [self._known(each, scope) for each in node.elts]
                texts = tuple(each for each in items if isinstance(each, str))
                return texts if len(texts) == len(items) else None
            case ast.Name(id="__name__"):
                return "__main__" if scope.source.name == self.script else "imported"
        return _SYSTEM.get(ast.unparse(node))


def _is_called_unnamed(node: Function | ast.ClassDef, outer: Scope) -> bool:
    """Python, a decorator or a library's base class may call it without saying its name."""
    owner = outer.node
    is_inherited = isinstance(owner, ast.ClassDef) and bool(owner.bases)
    plain = ("staticmethod", "classmethod", "property", "dataclass", "cache")
    is_registered = any(not ast.unparse(it).startswith(plain) for it in node.decorator_list)
    return node.name.startswith("__") or is_inherited or is_registered


def _only_setting(name: str, source: Source) -> ast.expr | None:
    """What a constant such as DEBUG is, if its module sets it once and for all."""
    setting = source.find(name) if name.isupper() else None
    if not isinstance(setting, ast.Assign | ast.AnnAssign) or not setting.value:
        return None
    uses = [it for it in ast.walk(source.tree) if isinstance(it, ast.Name) and it.id == name]
    is_circular = any(
        isinstance(it, ast.Name) and it.id.isupper() for it in ast.walk(setting.value)
    )
    is_once = sum(isinstance(it.ctx, ast.Store) for it in uses) == 1
    return setting.value if is_once and not is_circular else None


def _survived(node: ast.AST) -> frozenset[str]:
    """A `try` round the game's loop, or one that then stops the game, is no way to carry on."""
    if isinstance(node, ast.If | ast.IfExp):
        return frozenset({"AttributeError"})
    caught: list[ast.expr | None] = []
    if isinstance(node, ast.Try):
        caught = [each.type for each in node.handlers if not any(map(_stops, each.body))]
    elif isinstance(node, ast.With):
        calls = (it.context_expr for it in node.items if isinstance(it.context_expr, ast.Call))
        caught = [it for call in calls if called(call) == "suppress" for it in call.args]
    if not caught or any(isinstance(each, ast.While) for each in ast.walk(node)):
        return frozenset()
    kinds = (it for each in caught for it in (each.elts if isinstance(each, ast.Tuple) else [each]))
    names = (ast.unparse(it).rpartition(".")[2] if it else "BaseException" for it in kinds)
    return frozenset("OSError" if name in ("IOError", "error") else name for name in names)


def _stops(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Call() as call):
            return called(call) in _ENDINGS
    return isinstance(statement, ast.Raise)


def called(call: ast.Call) -> str:
    """The last word of what is called: `play` in `self.sounds.play(name)`."""
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))
