"""When two spellings are one name: a student's, a group's or an assignment's."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_MOST_WORDS = 8


def fold(text: str) -> str:
    """`text` without the differences of case, spacing and Unicode form that people ignore."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def words(text: str) -> list[str]:
    """Its runs of letters and of digits, without case or accents."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", fold(text))).translate(_UNACCENTED)
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in plain)
    return re.findall(r"\d+|[^\d ]+", "".join(kept))


def squash(text: str) -> str:
    """The same for "Week 2" and "week2", but not for "1.2" and "12"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words(text))) or fold(text)


def spellings(name: str) -> set[str]:
    """Every squashed form of it: with the surname at either end, or an address's first half."""
    if re.fullmatch(r"\S+@\S+", name):
        return {squash(name), squash(name.partition("@")[0])}
    parts = name.replace(",", " ").split()
    turns = range(min(len(parts), _MOST_WORDS))
    return {squash(" ".join(parts[turn:] + parts[:turn])) for turn in turns}


def could_be_same(one: str, other: str) -> bool:
    """Whether they could be one person: by a part of the name, or with a slip of the hand."""
    ours, theirs = set(words(one)), set(words(other))
    if not ours or not theirs:
        return False
    return (
        ours <= theirs
        or theirs <= ours
        or bool(spellings(one) & spellings(other))
        or bool(difflib.get_close_matches(squash(one), spellings(other), 1, 0.85))
    )


def mentions(title: str, name: str) -> bool:
    """Whether the words of `name` come together in `title`: week2 in "Week 2: physics"."""
    return bool(words(name)) and f" {' '.join(words(name))} " in f" {' '.join(words(title))} "


def titles_for(name: str, titles: Iterable[str]) -> list[str]:
    """The titles that are `name` or, failing those, that mention it."""
    titles = list(titles)
    return (
        [each for each in titles if fold(each) == fold(name)]
        or [each for each in titles if squash(each) == squash(name)]
        or [each for each in titles if mentions(each, name)]
    )
