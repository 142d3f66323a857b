"""Python names the first line that does not fit, but the one that was moved may be above it.

An earlier line is blamed only if it looks out of place, and putting it right mends the file.
"""

import re
from collections.abc import Iterator

from jumpstart.grading.fault import Finding
from jumpstart.workspace.source import Source

_LOOKS_BACK = 25
_LEVEL = 4


def earlier_slip(source: Source, named: int) -> Finding | None:
    for number, mended, found in _suspects(source, named):
        lines = [*source.lines[: number - 1], mended, *source.lines[number:]]
        if Source(source.name, "\n".join(lines).encode("utf-8")).tree.body:
            return Finding(found.seen, found.mistake, source.name, number)
    return None


def _suspects(source: Source, named: int) -> Iterator[tuple[int, str, Finding]]:
    """Each with its number, how it would read if it were right, and what is said about it."""
    code, comment = "", ""
    above = (it for it in reversed(source.lines[:named]) if re.match(r"\s*def ", it))
    margin = _depth(next(above, ""))
    for number in range(max(named - _LOOKS_BACK, 1), min(named, len(source.lines) + 1)):
        line = source.lines[number - 1]
        text = line.strip()
        if re.match(r"# (Objective \d+, s|S)tep \d+:", text):
            comment = line
        elif re.match(r"# ?[a-z][\w.]*(\(| [-+]?= )|# ?(return|break)\b", text):
            seen = "This line has a # in front of it, so the block above has nothing in it."
            yield number, re.sub("# ?", "", line, count=1), Finding(seen, "commented-out")
        elif source.code_on(number).strip():
            depth = _depth_due(line, code, comment, margin)
            if depth != _depth(line):
                where = "in" if _depth(line) > depth else "out"
                seen = f"This line starts too far {where}, so line {named} does not fit after it."
                yield number, " " * depth + text, Finding(seen, "indentation")
            code, comment = source.code_on(number).rstrip(), ""


def _depth_due(line: str, code: str, comment: str, margin: int) -> int:
    """By the `code` before it, any step's `comment` between them, and the `margin` of the def."""
    if comment:
        return _depth(comment)
    if code.endswith(":"):
        return _depth(code) + _LEVEL
    has_left = _depth(line) <= margin and not re.match(r"\s*(def|class|if __name__)\b|\s*@", line)
    return _depth(code) if has_left else _depth(line)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
