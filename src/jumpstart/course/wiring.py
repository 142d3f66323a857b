"""Putting a workshop's solution into a game.py, whoever typed it, and taking it out again.

Beside the solution, wiring.toml lists its lines. Each is placed by what the game's code is, and not
by its text, so the workshops fit in any order. docs/authoring.md describes the file.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, Objective, read_toml

USUAL_MAP = "default.map"


class NoPlace(Exception):
    """A game does not have what a line has to go beside, or Python cannot read it."""


def wire(source: str, workshop: Objective, map_name: str = USUAL_MAP) -> str:
    """game.py with the solution's lines, once. `map_name` is the map that the game loads."""
    source = unwire(source, workshop)
    for entry in _entries(workshop):
        source = _place(source, entry, _mark(workshop), map_name)
    return source


def unwire(source: str, workshop: Objective) -> str:
    """game.py without the lines that `wire` put there. It need not parse."""
    mark = _mark(workshop)
    swaps = [entry for entry in _entries(workshop) if "becomes" in entry]
    kept = []
    for line in source.split("\n"):
        if not line.rstrip().endswith(mark):
            kept.append(line)
        elif swap := next((it for it in swaps if it["becomes"] in line), None):
            kept.append(
                line.rstrip().removesuffix(mark).replace(swap["becomes"], swap["call"] + "(")
            )
    return "\n".join(kept)


def lines_using(source: str, workshop: Objective) -> list[int]:
    """The lines that import from the workshop's file, or use what came from there."""
    return [statement.lineno for statement in _dependents(source, workshop)]


def switch_off(source: str, workshop: Objective) -> str:
    """The source with those lines turned into comments."""
    lines = source.split("\n")
    dependents = _dependents(source, workshop)
    emptied = {
        block[0]
        for node in ast.walk(_parse(source))
        for part in ("body", "orelse")
        if isinstance(block := getattr(node, part, None), list) and block
        if {it.lineno for it in block} <= {it.lineno for it in dependents}
    }
    for statement in reversed(dependents):
        first, indent = statement.lineno - 1, _indent(lines[statement.lineno - 1])
        for number in range(first, statement.end_lineno or 0):
            lines[number] = f"{indent}# {lines[number].removeprefix(indent)}"
        if any(each.lineno == statement.lineno for each in emptied):
            lines.insert(first, f"{indent}pass")
    return "\n".join(lines)


def _entries(workshop: Objective) -> list[dict[str, Any]]:
    """A class edition has none, because they belong to the solution."""
    path = (paths.SOLUTIONS / workshop.module).with_name("wiring.toml")
    return list(read_toml(path)["line"]) if path.is_file() else []


def _mark(workshop: Objective) -> str:
    return f"  # {workshop.name} workshop"


def _parse(source: str) -> ast.Module:
    """Empty if Python cannot read it."""
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        warnings.simplefilter("ignore")
        return ast.parse(source)
    return ast.Module([], [])


def _place(source: str, entry: Mapping[str, str], mark: str, map_name: str) -> str:
    lines, block = source.split("\n"), _block(_parse(source), entry.get("in", ""))
    if "becomes" in entry:
        number = _statement_calling(block, entry["call"]).lineno - 1
        called = rf"(?<![\w.]){re.escape(entry['call'])}\s*\("
        swapped, count = re.subn(called, entry["becomes"], lines[number], count=1)
        if not count:
            raise NoPlace(f"{GAME} calls {entry['call']} in an unusual way")
        lines[number] = swapped + mark
        return "\n".join(lines)
    if "after" in entry:
        before = _statement_calling(block, entry["after"])
    elif "in" in entry:
        before = next((it for it in reversed(block) if not isinstance(it, ast.Return)), block[-1])
    else:
        imports = [it for it in block if isinstance(it, ast.Import | ast.ImportFrom)]
        if not imports:
            raise NoPlace(f"Python cannot read {GAME}")
        code = next((it.lineno for it in block if isinstance(it, ast.ClassDef)), len(lines))
        before = [imports[0], *(it for it in imports if it.lineno < code)][-1]
    line = _indent(lines[before.lineno - 1]) + entry["add"].replace("{map}", map_name) + mark
    lines.insert(before.end_lineno or before.lineno, line)
    return "\n".join(lines)


def _block(tree: ast.Module, dotted: str) -> list[ast.stmt]:
    """The statements of the file, or of something like `Game.update`."""
    block = tree.body
    for name in filter(None, dotted.split(".")):
        definitions = (it for it in block if isinstance(it, ast.FunctionDef | ast.ClassDef))
        block = {it.name: it.body for it in definitions}.get(name, [])
        if not block:
            raise NoPlace(f"{GAME} has no {dotted}")
    return block


def _statement_calling(block: list[ast.stmt], callee: str) -> ast.stmt:
    for statement in _statements(block):
        calls = (node for node in _own_nodes(statement) if isinstance(node, ast.Call))
        if not hasattr(statement, "body") and any(ast.unparse(it.func) == callee for it in calls):
            return statement
    raise NoPlace(f"{GAME} does not call {callee} in the usual place")


def _statements(block: list[ast.stmt]) -> list[ast.stmt]:
    found = (node for each in block for node in ast.walk(each) if isinstance(node, ast.stmt))
    return sorted(found, key=lambda statement: statement.lineno)


def _own_nodes(statement: ast.AST) -> Iterator[ast.AST]:
    """What it is made of, apart from the statements inside it."""
    for child in ast.iter_child_nodes(statement):
        if not isinstance(child, ast.stmt):
            yield child
            yield from _own_nodes(child)


def _dependents(source: str, workshop: Objective) -> list[ast.stmt]:
    """The imports, what uses their names, what uses the names that those set, and so on."""
    package = workshop.module.rpartition("/")[0].replace("/", ".")
    statements = _statements(_parse(source).body)
    found, names = set(), set()
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            origin = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
            ours = [it for it in statement.names if f"{origin}{it.name}.".startswith(f"{package}.")]
            names |= {it.asname or it.name for it in ours}
            found |= {statement} if ours else set()
    mentions = {
        statement: [it for it in _own_nodes(statement) if isinstance(it, ast.Name | ast.Attribute)]
        for statement in statements
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
    }
    while more := {
        statement
        for statement, nodes in mentions.items()
        if statement not in found and not names.isdisjoint(map(ast.unparse, nodes))
    }:
        found |= more
        stored = (it for each in more for it in mentions[each] if isinstance(it.ctx, ast.Store))
        names |= {ast.unparse(node) for node in stored}
    inner = {it for each in found for it in _statements([each])[1:]}
    return [each for each in statements if each in found - inner]


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
