"""What the tests of the class edition share."""

import keyword
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.stages import fill

_CODE = (".py", ".pyi")
_OWN_WORDS = [*keyword.kwlist, "OSError", "ValueError", "random", "typing", "Any"]
_ONLY_KEYWORDS = re.compile(rf"(?:{'|'.join(_OWN_WORDS)}|\W)*")


def files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def run_copy(source: Path, *args: object, cwd: Path) -> subprocess.CompletedProcess[str]:
    """Run a command with the copy of the code that is in `source`."""
    return subprocess.run(
        [sys.executable, "-m", "jumpstart", *map(str, args)],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(source), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


def secret_lines(reveal: int) -> set[str]:
    """The lines that only the solutions after the first `reveal` have, side quests included.

    A line of nothing but Python's own words, such as `else:` or `return True`, tells nothing.
    """
    marked = [path.read_text(encoding="utf-8") for path in paths.SOLUTIONS.rglob("*.py")]
    keys = {key for text in marked for key in re.findall(r"# >>> ([\w-]+)\.\d", text)}

    def lines(solved: set[str]) -> set[str]:
        return {line for text in marked for line in _lines(fill(text, solved))}

    secrets = lines(keys) - lines({str(number) for number in range(1, reveal + 1)})
    return {line for line in secrets if not _ONLY_KEYWORDS.fullmatch(line)}


def leaks(files: Mapping[str, bytes], secrets: set[str]) -> set[tuple[str, str]]:
    """In code, a secret that is a whole line. In anything else, one that is anywhere."""
    found = set()
    for name, content in files.items():
        text = content.decode("utf-8", "replace")
        haystack = _lines(text) if name.endswith(_CODE) else _squeeze(text)
        found |= {(name, secret) for secret in secrets if secret in haystack}
    return found


def _lines(source: str) -> set[str]:
    """Without spaces or comments, but with any code that has been commented out."""
    return {_squeeze(part) for line in source.splitlines() for part in line.split("#")} - {""}


def _squeeze(text: str) -> str:
    return "".join(text.split())
