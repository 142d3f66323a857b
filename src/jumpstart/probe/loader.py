"""Imports the learner's modules, with constants pinned and broken neighbours stood in for."""

import ast
import builtins
import importlib.machinery
import io
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from jumpstart.probe.compiled import Compiled
from jumpstart.probe.faults import learner_file

_PLACE = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_HOOK = "__jumpstart_pin__"
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *=", re.MULTILINE)


class Inert(float):
    """Does nothing, whatever is asked of it. As a number it is 0, and as a pair it is (0, 0)."""

    def __call__(self, *args: object, **kwargs: object) -> "Inert":
        return Inert()

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert()

    def __getitem__(self, index: object) -> "Inert":
        return Inert()

    def __iter__(self) -> Iterator["Inert"]:
        return iter((Inert(), Inert()))

    def __or__(self, other: object) -> "Inert":
        return self

    __ror__ = __or__


class Loader:
    """A finder too. It has no base class, because importlib.abc is slow to import."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stand_ins: dict[str, dict[str, Any]] = {}
        """The modules to replace, each with the names that it should really have."""
        self.pins: dict[str, dict[str, Callable[[Any], Any]]] = {}
        """By module and name: a function from the learner's value to the one to use."""
        self.rewrite: Callable[[ast.Module, str], None] | None = None
        """Changes each module's tree before it is compiled."""
        self.compiled = Compiled(_compile)
        self._loaded: list[str] = []

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        loader: Any = self
        if name in self.stand_ins:
            return importlib.machinery.ModuleSpec(name, loader)
        spec = importlib.machinery.PathFinder.find_spec(name, path or [str(self.folder)])
        origin = spec.origin if spec else None
        if not spec or not origin or not learner_file(origin, self.folder):
            return None
        spec.loader = loader
        return spec if origin.endswith(".py") and name not in sys.builtin_module_names else None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        """Leave that to Python."""

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.append(module.__name__)
        if module.__name__ in self.stand_ins:
            self._stand_in(module)
        else:
            self.execute(module.__name__, str(module.__file__), vars(module))

    def execute(self, name: str, filename: str, scope: dict[str, Any]) -> None:
        pinned: dict[str, Any] = {}

        def pin() -> None:
            for it, replace in self.pins.get(name, {}).items():
                if it in scope and (it not in pinned or scope[it] is not pinned[it]):
                    scope[it] = pinned[it] = replace(scope[it])

        with io.FileIO(filename) as file:
            key = file.readall(), filename, name in self.pins
        code = _compile(*key, self.rewrite) if self.rewrite else self.compiled(*key)
        scope.update({_HOOK: pin, "__builtins__": builtins})
        exec(code, scope)

    def forget(self) -> None:
        """Drop the learner's modules, so that the next experiment starts afresh."""
        for name in self._loaded:
            sys.modules.pop(name, None)
            package, _, inner = name.rpartition(".")  # or `from package import inner` would find it
            getattr(sys.modules.get(package), "__dict__", {}).pop(inner, None)
        self._loaded, self.pins, self.stand_ins, self.rewrite = [], {}, {}, None

    def _stand_in(self, module: ModuleType) -> None:
        name = module.__name__
        pins = {key: replace(Inert()) for key, replace in self.pins.get(name, {}).items()}
        vars(module).update(pins | self.stand_ins[name], __getattr__=Inert().__getattr__)
        # For `import *`. The file may not parse, so look for what it seems to define.
        path = self.folder / f"{name}.py"
        text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
        vars(module)["__all__"] = [a or b for a, b in _DEFINITION.findall(text)]


def _compile(
    source: bytes,
    filename: str,
    pinned: bool,
    rewrite: Callable[[ast.Module, str], None] | None = None,
) -> CodeType:
    """Compile a module so that any pins are applied after each of its top-level statements.

    Values derived from a pinned constant, and `from … import`, then follow the pin.
    """
    try:
        if not pinned and not rewrite:
            return compile(source, filename, "exec", dont_inherit=True)
        tree = ast.parse(source, filename)
    except (SyntaxError, ValueError) as error:
        if isinstance(error, SyntaxError) and error.filename == filename:
            raise
        raise SyntaxError(str(error), (filename, 1, 1, "")) from None
    body: list[ast.stmt] = []
    for statement in tree.body:
        body.append(statement)
        if not must_lead(statement):
            place = {name: getattr(statement, name) for name in _PLACE}
            call = ast.Call(ast.Name(_HOOK, ast.Load(), **place), [], [], **place)
            body.append(ast.Expr(call, **place))
    tree.body = body
    if rewrite:
        rewrite(tree, filename)
    return compile(tree, filename, "exec", dont_inherit=True)


def must_lead(statement: ast.stmt) -> bool:
    """Whether it is a docstring or an import from __future__, before which nothing may go."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
