"""A result as HTML, with the learner's own lines in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jumpstart.display import pages
from jumpstart.grading.result import Check, ObjectiveResult
from jumpstart.workspace.source import source_in

if TYPE_CHECKING:
    from jinja2 import Environment


TEMPLATES = Path(__file__).with_name("templates")
_LONGEST_LINE = 300
_MOST_LINES = 30
_FUNCTION = re.compile(r"([ \t]*)def .*(?:\n(?:\1[ \t)].*|[ \t]*$))*", re.MULTILINE)
_PIXELS_PER_REM = 16


def render(template: str, **values: Any) -> str:
    return environment().get_template(template).render(values)


@cache
def environment(*folders: Path) -> Environment:
    """Templates from `folders`, which can use the macros in result.html."""
    made = pages.environment(*folders, TEMPLATES)
    made.globals["excerpt"] = excerpt
    return made


def excerpt(folder: Path | None, check: Check, around: int = 3) -> list[tuple[int, str]]:
    """The numbered lines round a failure, or the function that starts there.

    Nothing outside `folder` is ever read.
    """
    if folder is None or not check.file or not check.line:
        return []
    lines = source_in(folder, check.file).text.removesuffix("\n").split("\n")
    if lines == [""]:
        return []
    first, last = max(check.line - around, 1), min(check.line + around, len(lines))
    if around and (function := _FUNCTION.match("\n".join(lines[check.line - 1 :][:_MOST_LINES]))):
        first, last = check.line, check.line + function[0].rstrip().count("\n")
    elif around and lines[check.line - 1 :][:1] and lines[check.line - 1].lstrip().startswith("#"):
        last = min(check.line + 3 * around, len(lines))  # a step's code is below its comment
    return [(number, lines[number - 1][:_LONGEST_LINE]) for number in range(first, last + 1)]


def embedded_result(
    result: ObjectiveResult, folder: Path, notes: Sequence[str] = (), hints: Sequence[str] = ()
) -> str:
    """HTML that brings its own styles. Each hint stays folded away inside the one before."""
    html = render(
        "embedded.html", result=result, folder=folder, notes=notes, hints=hints, styles=_styles()
    )
    return html.encode("utf-8", "replace").decode("utf-8")


@cache
def _styles() -> str:
    """page.css, fit to be nested in one element of a page whose own font size may be anything."""
    css = (pages.TEMPLATES / "page.css").read_text(encoding="utf-8")
    css = re.sub(r":root|^body\b", "&", css, flags=re.MULTILINE)
    return re.sub(r"([\d.]+)rem\b", lambda size: f"{float(size[1]) * _PIXELS_PER_REM:g}px", css)
