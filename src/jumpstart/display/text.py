"""Text for people to read: put into words, and made safe to print on any console."""

import codecs
import io
import os
import re
import sys
import unicodedata

_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LOOKALIKES = {
    **dict.fromkeys("–—−─━", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("•·★", "*"),
    **dict.fromkeys("│┃▌", "|"),
    **{"×": "x", "÷": "/", "→": "->", "←": "<-", "≤": "<=", "≥": ">=", "±": "+/-", "…": "..."},
}
_ASCII = str.maketrans(_LOOKALIKES)


_KINDS = {
    "int": "a number",
    "float": "a number",
    "str": "text",
    "bool": "True or False",
    "NoneType": "None",
    "type": "a class",
}


def a_value(type_name: str) -> str:
    """Such as "a number", "text", "a tuple" or "a Point2d"."""
    return _KINDS.get(type_name) or f"{'an' if type_name[:1] in 'AEIOUaeiou' else 'a'} {type_name}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "nothing"


def in_brief(names: list[str]) -> str:
    """Files by name, or the first few of many."""
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more files"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def how_often(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or counted(count, "time")


def printable(text: str) -> str:
    """`text` with nothing in it that a terminal would obey."""
    return without_controls(_ESCAPES.sub("", text.replace("\r\n", "\n"))).expandtabs(4)


def without_controls(text: str) -> str:
    return _CONTROLS.sub("?", text)


def say(*lines: str) -> None:
    print(printable("\n".join(lines)), flush=True)


def plain_symbols(text: str) -> str:
    return text.translate(_ASCII)


def shows_symbols(encoding: str | None) -> bool:
    """Whether ticks and bars will come out as ticks and bars."""
    if not (encoding or "").lower().startswith("utf"):
        return False
    if sys.platform == "win32":  # the old console takes any character, but its fonts have few
        return "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    # Python writes UTF-8 in the C locale, whatever the terminal expects.
    return (os.environ.get("LC_ALL") or os.environ.get("LANG")) not in ("C", "POSIX")


def forgive_encodings() -> None:
    """Make stdout and stderr write a lookalike for any character that they cannot encode."""
    codecs.register_error("jumpstart-lookalike", _lookalike)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="jumpstart-lookalike")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = unicodedata.normalize("NFKD", plain_symbols(error.object[error.start]))
    return letter.encode("ascii", "ignore").decode("ascii") or "?", error.start + 1
