"""Reading a learner's module, and looking things up in it. No verdict depends on this."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from jumpstart.course.objectives import workshops
from jumpstart.files.text import decode_source

_Definition = ast.FunctionDef | ast.ClassDef
_IMPORT = re.compile(r"^[ \t]*(?:from +(\w+)|import +([\w, ]+))", re.MULTILINE)
_MOST_FILES = 50
SOURCE_BYTES = 1024**2
"""A larger module is still run, but only its beginning is read here."""


class Source:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data[:SOURCE_BYTES]
        self.is_cut = len(data) > SOURCE_BYTES

    @cached_property
    def text(self) -> str:
        """With plain line ends, whichever editor saved it."""
        return decode_source(self.data)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def tree(self) -> ast.Module:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(b"" if self.is_cut else self.data)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.Module([], [])

    @property
    def strings(self) -> set[str]:
        constants = (node for node in ast.walk(self.tree) if isinstance(node, ast.Constant))
        return {node.value for node in constants if isinstance(node.value, str)}

    @property
    def calls(self) -> set[str]:
        """What is called, as it is written: such as `window.show`."""
        return {ast.unparse(it.func) for it in ast.walk(self.tree) if isinstance(it, ast.Call)}

    @cached_property
    def imports(self) -> set[str]:
        """The modules that it seems to import. It need not parse."""
        lines = _IMPORT.findall(self.text)
        return {word for one, several in lines for word in re.findall(r"\w+", one or several)}

    @property
    def definitions(self) -> set[str]:
        """The functions and classes that it seems to define. It need not parse."""
        return set(re.findall(r"^(?:def|class) +(\w+)", self.text, re.MULTILINE))

    def first_line(self, pattern: str) -> int | None:
        return next((n for n, line in enumerate(self.lines, 1) if re.match(pattern, line)), None)

    def code_on(self, line: int) -> str:
        """A line without its text and its comment."""
        return re.sub(r"\".*?\"|'.*?'|#.*", "", "".join(self.lines[line - 1 : line])[:500])

    def step_line(self, heading: str, step: int, lines: range) -> int | None:
        """The line of a step's comment, if the learner has kept it."""
        for number in lines:
            if re.match(rf"\s*# ({heading}, s|S)tep {step}:", self.lines[number - 1]):
                return number
        return None

    def find(self, dotted: str) -> ast.stmt | None:
        """The statement that defines `GRAVITY`, `main` or `Game.update`."""
        found: ast.stmt | None = None
        body = self.tree.body
        for name in dotted.split("."):
            found = next((each for each in reversed(body) if name in _defines(each)), None)
            body = found.body if isinstance(found, _Definition) else []
        return found

    def defines(self, name: str) -> bool:
        return any(name in _defines(each) for each in self.tree.body)

    def loop_around(self, lines: list[int]) -> int | None:
        """The line of the loop that holds all of `lines`: the innermost `while` if there is one."""
        loops = [
            node
            for node in ast.walk(self.tree)
            if isinstance(node, ast.While | ast.For)
            and all(node.lineno <= line <= (node.end_lineno or 0) for line in lines)
        ]
        whiles = [node.lineno for node in loops if isinstance(node, ast.While)]
        return max(whiles) if whiles else min((node.lineno for node in loops), default=None)

    def parameters(self, dotted: str) -> list[str] | None:
        """What a function or a method has to be handed."""
        function = self.find(dotted)
        if not isinstance(function, ast.FunctionDef):
            return None
        names = [argument.arg for argument in function.args.args if argument.arg != "self"]
        return names[: len(names) - len(function.args.defaults)]

    def variables_around(self, line: int) -> set[str]:
        """The parameters and local variables of the method that holds a line.

        Those of __init__ do not count: there, a local variable was probably meant to be a member.
        """
        for method in self._methods():
            if method.name != "__init__" and method.lineno <= line <= (method.end_lineno or 0):
                return {*_stored(method), *(argument.arg for argument in method.args.args)}
        return set()

    def owner_of(self, member: str) -> str | None:
        """The class in this file that has a method or a member of this name."""
        for node in self.tree.body:
            for part in ast.walk(node) if isinstance(node, ast.ClassDef) else ():
                is_method = isinstance(part, ast.FunctionDef) and part.name == member
                is_member = isinstance(part, ast.Attribute) and part.attr == member
                if is_method or (is_member and isinstance(getattr(part, "ctx", None), ast.Store)):
                    return getattr(node, "name", None)
        return None

    def method_without_self(self, name: str) -> int | None:
        for method in self._methods():
            first = [argument.arg for argument in method.args.args[:1]]
            if method.name == name and first != ["self"] and not method.decorator_list:
                return method.lineno
        return None

    def _methods(self) -> Iterator[ast.FunctionDef]:
        for node in ast.walk(self.tree):
            if isinstance(node, ast.ClassDef):
                yield from (each for each in node.body if isinstance(each, ast.FunctionDef))


def read_source(path: Path, name: str = "") -> Source:
    """Empty if the file cannot be read."""
    try:
        with path.open("rb") as file:
            return Source(name or path.name, file.read(SOURCE_BYTES + 1))
    except (OSError, ValueError):
        return Source(name or path.name, b"")


def source_in(folder: Path, name: str) -> Source:
    """For a name that may have come from a worker: nothing but a module in `folder` is read."""
    path = folder / name
    with suppress(OSError, ValueError):
        if (
            path.suffix == ".py"
            and path.resolve().is_relative_to(folder.resolve())
            and path.is_file()
        ):
            return read_source(path, name)
    return Source(name, b"")


def sources_in(folder: Path) -> Iterator[Source]:
    """The game's own modules: those in its folder, and then its workshops'."""
    names = [path.name for path in sorted(folder.glob("*.py"))[:_MOST_FILES]]
    names += [each.module for each in workshops() if (folder / each.module).is_file()]
    return (source_in(folder, name) for name in names)


def _defines(statement: ast.stmt) -> list[str]:
    if isinstance(statement, _Definition):
        return [statement.name]
    return _stored(statement) if isinstance(statement, ast.Assign | ast.AnnAssign) else []


def _stored(within: ast.AST) -> list[str]:
    names = (node for node in ast.walk(within) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]
