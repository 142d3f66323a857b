"""Offline HTML. Every page extends templates/base.html."""

from __future__ import annotations

import base64
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

TEMPLATES = Path(__file__).with_name("templates")
_IMAGE_TYPES = {".png": "image/png", ".gif": "image/gif", ".svg": "image/svg+xml"}


_STYLES = {
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "String": "string",
    "Number": "number",
    "Comment": "comment",
}
_LONGEST_HIGHLIGHTED = 20_000
"""Pygments' time can grow with the square of the length, for a text that was written to."""


@cache
def environment(*folders: Path) -> Environment:
    """The shared templates, and those in `folders`. Everything is escaped."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    made = Environment(
        loader=FileSystemLoader([TEMPLATES, *folders]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["highlight"] = highlight
    return made


@lru_cache(maxsize=64)  # a class has many modules in common
def highlight(code: str) -> Markup:
    """Python as HTML. Broken code and single lines work too."""
    from markupsafe import Markup, escape
    from pygments.lexers.python import PythonLexer

    if len(code) > _LONGEST_HIGHLIGHTED:
        return escape(code)
    tokens = PythonLexer(stripnl=False, ensurenl=False).get_tokens(code)
    parts = []
    for style, run in groupby(tokens, lambda token: _style(token[0])):
        text = escape("".join(text for _, text in run))
        parts.append(f'<span class="{style}">{text}</span>' if style else text)
    return Markup("".join(parts))


@cache
def _style(kind: object) -> str:
    """The class in page.css for a kind of token, such as Token.Literal.String.Doc."""
    return next((style for name, style in _STYLES.items() if name in str(kind)), "")


@lru_cache(maxsize=2)
def markdown(source: str, folder: Path) -> Markup:
    """Markdown as HTML, with raw HTML off and the pictures from `folder` inside it."""
    from markdown_it import MarkdownIt
    from markupsafe import Markup

    def colour(code: str, language: str, _: str) -> str:
        return str(highlight(code)) if language == "python" else ""

    parser = MarkdownIt("commonmark", {"html": False, "highlight": colour}).enable("table")
    tokens = parser.parse(source)
    for child in (child for token in tokens for child in token.children or ()):
        if child.type == "image":
            child.attrSet("src", _picture_uri(folder / str(child.attrGet("src"))))
        elif child.type == "link_open":
            child.attrs |= {"target": "_blank", "rel": "noopener"}
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def data_uri(content: bytes, kind: str = "image/png") -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode('ascii')}"


def _picture_uri(path: Path) -> str:
    if path.suffix not in _IMAGE_TYPES or not path.is_file():
        return "data:,"
    return data_uri(path.read_bytes(), _IMAGE_TYPES[path.suffix])
