"""Naming commands the way that the user would type them."""

import os
import re
import shutil
import sys
from pathlib import Path


def start_script() -> Path | None:
    """The start.py whose .venv this Python belongs to."""
    prefix = Path(sys.prefix)
    script = prefix.parent / "start.py"
    return script if prefix.name == ".venv" and script.is_file() else None


def program() -> str:
    script = start_script()
    if script is None:
        return "jumpstart"
    names = ("py", "python") if sys.platform == "win32" else ("python", "python3")
    python = next(filter(shutil.which, names), "python")
    return f"{python} {_quote(short_path(script))}"


def command(*words: str) -> str:
    return " ".join([program(), *map(_quote, words)])


def respell(markdown: str) -> str:
    """A lesson with its commands as this user types them."""
    return markdown.replace("`python start.py", f"`{program()}")


def short_path(path: Path) -> str:
    """`path` from the working directory if it is inside it, or else in full."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def _quote(word: str) -> str:
    # Double quotes are the only kind that cmd, PowerShell and sh all understand.
    return word if re.fullmatch(rf"[\w./:{re.escape(os.sep)}-]+", word) else f'"{word}"'
