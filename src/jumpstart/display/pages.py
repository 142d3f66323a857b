"""Offline HTML. Every page extends templates/base.html."""

from __future__ import annotations

import base64
import keyword
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

TEMPLATES = Path(__file__).with_name("templates")
_IMAGE_TYPES = {".png": "image/png", ".gif": "image/gif", ".svg": "image/svg+xml"}
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)|(?P<string>"{3}[\s\S]*?"{3}|"[^"\n]*"|'[^'\n]*')"""
    rf"|\b(?P<keyword>{'|'.join(keyword.kwlist)})\b|\b(?P<number>\d[\d._]*)"
)


@cache
def environment(*folders: Path) -> Environment:
    """Templates from `folders`, and then the shared ones. Everything is escaped."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    made = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["highlight"] = highlight
    return made


def highlight(code: str) -> Markup:
    """Python as HTML. It goes by pattern alone, so broken code and single lines work too."""
    from markupsafe import Markup

    parts: list[str] = []
    done = 0
    for token in _TOKEN.finditer(code):
        span = Markup('<span class="{}">{}</span>').format(token.lastgroup, token[0])
        parts += [code[done : token.start()], span]
        done = token.end()
    return Markup().join([*parts, code[done:]])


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
            child.attrSet("src", _data_uri(folder / str(child.attrGet("src"))))
        elif child.type == "link_open":
            child.attrs |= {"target": "_blank", "rel": "noopener"}
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def _data_uri(path: Path) -> str:
    if path.suffix not in _IMAGE_TYPES or not path.is_file():
        return "data:,"
    encoded = base64.b64encode(path.read_bytes()).decode("ascii")
    return f"data:{_IMAGE_TYPES[path.suffix]};base64,{encoded}"
