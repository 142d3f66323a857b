"""What in a file is its author's own, and how unlikely it is that two people wrote it apart.

All that the course shows or supplies is nobody's own. Nor is a line of its code with other names.
"""

import builtins
import hashlib
import keyword
import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from jumpstart.course import paths
from jumpstart.files.folders import files_in
from jumpstart.files.text import decode_source
from jumpstart.rules.tilemap import AIR, FINISH, SPAWN, START

PASS_TIMES, CODE = "times of passes", "code"
WORTH = {
    "comments": 4,  # for each word, in code or in a README
    "text": 2,  # for each word in quotation marks
    CODE: 1,  # for each line
    "mistakes": 3,  # for each line in a module that fails, since there are many ways to be wrong
    "maps": 5,  # for each row
    "pictures or sounds": 12,
    PASS_TIMES: 12,
}
"""By kind of piece."""

_LINES_TO_A_NAME = 3
"""What a word counts as, if it is in a name and neither the course nor Python has it."""
_TEXT = (".py", ".md", ".map", ".txt")
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".wav", ".ogg", ".mp3")
_LONGEST_TEXT = 60_000
_SHORTEST_PHRASE = 3

_PROSE = re.compile(r'''#.*|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"[^"\n]*"|'[^'\n]*\'''')
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_]+")
_NAME = re.compile(r"[^\W\d]\w*|\d[\d.]*")
_ROW = re.compile(r"[\d\s,]{8,}|[#.A-Z]{5,}")
_SKETCHED = {str(AIR): ".", str(START): "S", str(FINISH): "F", str(SPAWN): "P"}


class Piece(NamedTuple):
    kind: str
    content: str
    worth: int


class _Course(NamedTuple):
    digests: set[str]
    words: set[str]
    phrases: set[tuple[str, ...]]
    lines: set[str]


def is_compared(name: str) -> bool:
    return name.lower().endswith(_TEXT + _MEDIA) and not name.startswith(("given/", "runs/"))


def digest_of(name: str, content: bytes) -> str:
    """The same for two files that differ only in line endings, spacing or a byte order mark."""
    if name.lower().endswith(_TEXT):
        content = b" ".join(content.removeprefix(b"\xef\xbb\xbf").split())
    return hashlib.sha256(content).hexdigest()


def is_the_courses(digest: str) -> bool:
    return digest in the_course().digests


def own_pieces(name: str, content: bytes, fails: bool = False) -> frozenset[Piece]:
    digest, suffix = digest_of(name, content), PurePosixPath(name.lower()).suffix
    if is_the_courses(digest):
        return frozenset()
    if suffix in _MEDIA:
        return frozenset([Piece("pictures or sounds", digest, WORTH["pictures or sounds"])])
    text = decode_source(content[:_LONGEST_TEXT])
    return frozenset(
        _in_code(text, "mistakes" if fails else CODE) if suffix == ".py" else _in_text(text)
    )


def _in_code(text: str, kind: str) -> Iterator[Piece]:
    course = the_course()
    for prose in _PROSE.findall(text):
        is_comment = prose.startswith(("#", '"""', "'''"))
        for line in prose.splitlines():
            yield from _in_prose("comments" if is_comment else "text", line)
    code = _without_prose(text)
    for word in set(_words(code)) - course.words:
        yield Piece(kind, word, _LINES_TO_A_NAME * WORTH[kind])
    yield from (Piece(kind, it, WORTH[kind]) for it in _shapes(code) - course.lines)


def _in_text(text: str) -> Iterator[Piece]:
    for line in map(str.strip, text.splitlines()):
        if not _ROW.fullmatch(line):
            yield from _in_prose("comments", line)
            continue
        row = _as_sketch(line)
        is_varied = len(set(row)) > 1 or len(set(line.split())) > 3
        if is_varied and row not in the_course().lines:
            yield Piece("maps", " ".join(line.split()), WORTH["maps"])


def _in_prose(kind: str, line: str) -> Iterator[Piece]:
    """Words count unless they lie in a run of three that the course has too."""
    words, known = _words(line), the_course().phrases
    runs = (n for n, phrase in enumerate(_phrases(words)) if phrase in known)
    own = len(words) - len({n + each for n in runs for each in range(_SHORTEST_PHRASE)})
    if own >= _SHORTEST_PHRASE:
        yield Piece(kind, " ".join(words), own * WORTH[kind])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _phrases(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[n:] for n in range(_SHORTEST_PHRASE)), strict=False)


def _without_prose(text: str) -> str:
    return _PROSE.sub(lambda found: "" if found[0][0] == "#" else '""', text)


def _shapes(code: str) -> set[str]:
    """Its lines, without their spaces, names and numbers."""
    bare = _NAME.sub(lambda name: name[0] if keyword.iskeyword(name[0]) else "x", code)
    return set(re.sub(r"[^\S\n]", "", bare).split())


def _as_sketch(row: str) -> str:
    """So that a map which was converted from one of the course's sketches is known again."""
    tiles = re.findall(r"\d+", row)
    sketch = "".join(_SKETCHED.get(tile, "#") for tile in tiles) or row
    return re.sub(r"[^#SFP]", ".", sketch).strip(".")


@cache
def the_course() -> _Course:
    pythons = " ".join(name for each in (builtins, str, list, dict) for name in dir(each))
    course = _Course(set(), set(_words(pythons)), set(), set())
    folders = paths.STARTER, paths.SOLUTIONS, paths.OBJECTIVES, paths.RESOURCES, paths.ROOT / "docs"
    for name, path in (each for folder in folders for each in files_in(folder).items()):
        if name.startswith(("art/", "pictures/")):
            continue
        course.digests.add(digest_of(name, content := path.read_bytes()))
        if name.endswith((*_TEXT, ".toml")):
            words = _words(text := decode_source(content))
            course.words.update(words)
            course.phrases.update(_phrases(words))
            course.lines.update(map(_as_sketch, filter(_ROW.fullmatch, text.splitlines())))
            if name.endswith((".py", ".md")):
                course.lines.update(_shapes(_without_prose(text)))
    return course
