"""Lines that look right to a beginner and mean something else. They only reword a failure."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from jumpstart.course.objectives import GAME, course_words
from jumpstart.grading.fault import Finding
from jumpstart.workspace.source import Source, source_in

_NEGATED, _LISTS = (
    "|".join(map(re.escape, course_words(kind))) or "(?!)" for kind in ("negated", "lists")
)

# What is on the line, our wording, and the advice.
_LOOKALIKES = (
    (
        rf"\b(\w+) =([-+]) (?!\w*(?:{_NEGATED}))",
        "This line has ={1} where it may need {1}=.",
        "sign-order",
    ),
    (r"\bis (?:not )?([A-Z]\w+\.[A-Z]+|\d+)\b", "This line compares with is.", "is-for-equals"),
    (r"\bis_\w+\(\w+ (or|and) \w+\)", "This line has {0} inside a call's brackets.", "or-inside"),
    (r"\w+ = \w+\.(split|strip)\s*$", "This line names {0}, but does not call it.", "not-called"),
    (r"^\s*[\w.]+ == [\w.]+\s*$", "This line asks a question, and stores nothing.", "equals"),
    (r"([\w.]+) = \1\.append\(", "This line stores what append hands back.", "none-stored"),
    (r"= self\.(is_\w+)\s*$", "This line names {0}, but does not call it.", "not-called"),
)
# The same, for a line on which Python stopped, with the advice that it would otherwise get.
_WHERE_IT_STOPPED = (
    ("unknown-name", r"^\s*\w+ = \w+(?:, \w+)+\s*$", "This line unpacks backwards.", "unpack-left"),
    (
        "wrong-value",
        rf"\b({_LISTS}) [<>]=? \d",
        "This line compares a list with a number.",
        "len",
    ),
    ("wrong-value", r"\w ?\^ ?\d", "This line uses ^ for a power.", "power"),
    ("not-callable", r"\b([A-Z_]{3,})\(", "This line has round brackets after {0}.", "look-up"),
    ("syntax", r"^\w+ = \w+ \w", "This line has words with no quotes around them.", "quotes"),
    ("syntax", r"\d ?[xX] ?\d", "This line has an x between two numbers.", "comma"),
    (
        "arguments",
        r"^\s*([A-Z]\w+)\.\w+\(",
        "This line uses the class {0}, where one of its objects is needed.",
        "class-not-object",
    ),
    (
        "arguments",
        r"\w\(.*[ (](\w+)\(\),",
        "This line calls {0}, where it should only be handed over.",
        "called-too-soon",
    ),
)

# What the lessons have learners call for its effect alone. Each hands back None.
_ACTIONS = course_words("actions")
_CLASSES = course_words("classes")


def lookalike_within(found: Finding, source: Source, lines: Iterable[int]) -> Finding | None:
    """A slip on one of these lines that would account for a failure."""
    for line in lines:
        for pattern, seen, mistake in _LOOKALIKES:
            if match := re.search(pattern, source.code_on(line)):
                before = "" if found.mistake == mistake else f"{found.seen}\n"
                return Finding(before + seen.format(*match.groups()), mistake, source.name, line)
    return None


def lookalike_on(found: Finding, source: Source, line: int) -> Finding | None:
    """A better explanation of why Python stopped on this line."""
    for vague, pattern, seen, mistake in _WHERE_IT_STOPPED:
        if found.mistake == vague and (match := re.search(pattern, source.code_on(line))):
            return Finding(seen.format(*match.groups()), mistake)
    if found.mistake == "not-called":
        return lookalike_within(found, source, range(line - 1, max(line - 6, 0), -1))
    return None


def uncalled_action(found: Finding, advice: str, within: ast.AST, file: str) -> Finding | None:
    """A method without its brackets is the cause only of a failure that is about that method."""
    topic = f"{found.seen} {advice}".lower()
    for node in ast.walk(within):
        if isinstance(node, ast.Expr) and (name := _name(node.value)) in _ACTIONS and name in topic:
            seen = f"{found.seen}\nThis line names {name}, but does not call it."
            return Finding(seen, "not-called", file, node.lineno)
    return None


def wrongly_stored(found: Finding, folder: Path, file: str) -> Finding | None:
    """The assignment that left a None, or a bare class, where an object was needed."""
    needs_object = found.mistake in ("arguments", "class-not-object")
    needs_value = found.mistake in ("missing-return", "none-stored")
    for name in dict.fromkeys([file, GAME]) if needs_object or needs_value else ():
        for node in ast.walk(source_in(folder, name).tree):
            match node:
                case ast.Assign(value=ast.Call(call)) if needs_value and _name(call) in _ACTIONS:
                    seen = f"This line stores what {_name(call)} hands back, and that is None."
                    return Finding(seen, "none-stored", name, node.lineno)
                case ast.Assign(value=value) if needs_object and _name(value) in _CLASSES:
                    seen = f"This line stores the class {_name(value)} itself."
                    return Finding(seen, "class-not-object", name, node.lineno)
    return None


def _name(node: ast.expr) -> str:
    """The last word of `show` or `window.show`."""
    match node:
        case ast.Attribute(attr=name) | ast.Name(id=name):
            return name
    return ""
