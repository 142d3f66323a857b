"""Files that Python cannot read."""

import re

from jumpstart.grading.explain.indentation import earlier_slip
from jumpstart.grading.fault import Fault, Finding
from jumpstart.workspace.source import Source

_CURLY = "\u2018\u2019\u201c\u201d"

# What is on the line, our wording, and the advice. Python's own wording would mislead.
_HABITS = (
    (r"^\s*else\s+[^\s:]", "This else has a test after it.", "else-if"),
    (r"=>|=<", "Python has no {0} sign.", "comparison"),
    (r"&&|\|\||\+\+\s*$", "Python has no {0} sign.", "other-language"),
)
# Python's wording, ours, and the advice.
_PHRASES = (
    (
        "expected an indented block",
        "The line above opens a block, but this one is not indented.",
        "indentation",
    ),
    ("unexpected indent", "This line starts further in than the code above it.", "indentation"),
    (
        "unindent does not match",
        "This line does not line up with any line above it.",
        "indentation",
    ),
    (
        "outside loop|not properly in loop",
        "This line only works inside a loop, and it is not inside one.",
        "indentation",
    ),
    ("'return' outside function", "This return is not inside a function.", "indentation"),
    ("expected ':'", "A colon is missing at the end of this line.", "colon"),
    ("was never closed", "A bracket opens on this line and is never closed.", "brackets"),
    (
        "unmatched|does not match opening",
        "This line has a closing bracket with no partner.",
        "brackets",
    ),
    ("unterminated", "Some text starts on this line and has no closing quote.", "quotes"),
    (f"invalid character '[{_CURLY}]'", "This line has curly quotes.", "quotes"),
    (
        "invalid (non-printable )?character",
        "This line has a character that is not Python.",
        "retype",
    ),
    ("meant '=='", "This line has an = where nothing can be stored.", "equals"),
    ("forgot a comma", "Two things stand side by side here, with nothing between them.", "comma"),
    (
        "positional argument follows keyword",
        "A plain argument follows a named one.",
        "argument-order",
    ),
)


def explain_syntax(fault: Fault, source: Source) -> Finding:
    if line := source.first_line(r"(<{7}|>{7})( |$)|={7}$"):
        return Finding("This line is a marker that Git left in the file.", "conflict", None, line)
    if not source.is_cut and (line := _first_unreadable_line(source.data)):
        return Finding("This file is not saved as UTF-8 text.", "encoding", None, line)
    if fault.type in ("TabError", "IndentationError") and (line := _odd_one_out(source)):
        return Finding("This file is indented with both tabs and spaces.", "tabs", None, line)
    is_misaligned = fault.type == "IndentationError" or "invalid syntax" in fault.message
    if is_misaligned and fault.place and (found := earlier_slip(source, fault.place.line)):
        return found
    code = source.code_on(fault.place.line) if fault.place else ""
    for pattern, seen, mistake in _HABITS:
        if fault.type == "SyntaxError" and (match := re.search(pattern, code)):
            return Finding(seen.format(match[0]), mistake)
    if _is_lone_else(code, fault):
        return Finding(f"This {code.split()[0].rstrip(':')} has no if to belong to.", "lone-else")
    for pattern, seen, mistake in _PHRASES:
        if re.search(pattern, fault.message):
            return Finding(seen, mistake)
    says = "" if fault.message == "invalid syntax" else f" It says: {fault.message}"
    return Finding(f"Python cannot read this line.{says}", "syntax")


def _is_lone_else(code: str, fault: Fault) -> bool:
    """Whether the line would be fine after an if."""
    is_refused = re.match(r"invalid syntax|'el(se|if)' ", fault.message)
    after_an_if = Source("", f"if 1: pass\n{code.strip()} pass".encode())
    return bool(is_refused and re.match(r"\s*el(se|if)\b", code) and after_an_if.tree.body)


def _first_unreadable_line(data: bytes) -> int | None:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        return data.count(b"\n", 0, error.start) + 1
    return 1 if b"\0" in data else None


def _odd_one_out(source: Source) -> int | None:
    """The first line indented in the rarer way, in a file that has both."""
    tabs = [n for n, line in enumerate(source.lines, 1) if re.match(r" *\t\s*[^\s#]", line)]
    spaces = [n for n, line in enumerate(source.lines, 1) if re.match(r" +[^\s#]", line)]
    return min(tabs, spaces, key=len)[0] if tabs and spaces else None
