"""A TOML file as teachers save and paste it, and its values, with errors that name the line."""

import difflib
import json
import re
import sys
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from jumpstart.classroom.sheets import read_text
from jumpstart.course.objectives import Objective, find_objective
from jumpstart.display.text import plain_symbols
from jumpstart.errors import UserError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Word = TypeVar("Word", bound=str)

_LARGEST = Decimal(100_000)

_STRING = r"""\"{3}[\s\S]*?\"{3,5}|'{3}[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"""
_PIECE = re.compile(
    rf"""(?P<fence>^[^\S\n]*(?:```|~~~)[`~]*[^\S\n]*\w*[^\S\n]*$)
    |(?<![\w-])timestamps[^\S\n]*=[^\S\n]*"(?P<path>[^"\n]+)"
    |(?P<verbatim>{_STRING}|\#.*)
    |[\u201c-\u201e\u00ab](?P<double>.*?)[\u201c\u201d\u00bb"](?=\s*(?:[=.,\]}}\#]|$))
    |[\u2018-\u201a](?P<single>.*?)[\u2018\u2019'](?=\s*(?:[=.,\]}}\#]|$))
    |(?P<minute>\d{{4}}-\d\d-\d\d[T\s]\d\d:\d\d)(?!:)
    |[^\x00-\x7f]""",
    re.VERBOSE | re.MULTILINE,
)
_CAUSES = (
    (r"^\{\\rtf", "It was saved as rich text. Save it as plain text."),
    (r"[\u2018-\u201e]", "It has a curly quotation mark. Type a straight one in its place."),
    (r"\\", "A backslash needs 'single' quotation marks round its text, or write / for it."),
    (r"^[^\"]*\"[^\"]*$", "A quotation mark has no partner."),
    (r"^\[[^\]]*$|=\s*\[[^\]]*$", "A [ has no ] to close it."),
    (r"\{[^}]*$", "A { has to be closed by } on the same line."),
    (r"^\[", 'Put quotation marks round a name with spaces or accents: [assignments."Week 1"]'),
    (r"^[^=]*$", "A setting is written as name = value. Put # before any other text."),
    (r"=\s*$", "The value is missing after the =."),
    (r"=\s*-?\d+,\d", "Write a decimal with a point, as in 2.5, and a list as [1, 2]."),
    (r"\d\s*%", "Write the number without the % sign."),
    (r"=\s*\d+[-/.]\w+[-/.]\d", "Write a real date, year first: 2026-03-01 or 2026-03-01 23:59"),
    (r"=\s*\[", 'Write a list with commas, and each name in quotation marks: [1, "physics"]'),
    (r"(?i)=\s*(true|false|yes|no)\b", "Write true or false, in small letters."),
    (r"^[\w\"-]+\s*=\s*[-+]?\d", "Write a plain number, with no unit and no 0 in front."),
    (r"", "Put names and text in quotation marks."),
)


@dataclass(frozen=True)
class Setting:
    value: Any
    path: Path = Path()
    text: str = ""
    keys: tuple[str, ...] = ()

    def __getitem__(self, key: str) -> "Setting":
        return Setting((self.value or {}).get(key), self.path, self.text, (*self.keys, key))

    @property
    def place(self) -> str:
        position = 0
        for key in self.keys:
            written = re.compile(rf"^[^#\n]*?(?<![\w-])({re.escape(key)})[\"']?\s*[=.\]]", re.M)
            if found := written.search(self.text, self.text.rfind("\n", 0, position) + 1):
                position = found.start(1)
        line = self.text.count("\n", 0, position) + 1
        return f"{self.path}, line {line}"

    @property
    def name(self) -> str:
        return dotted(*self.keys)

    def wrong(self, problem: str) -> UserError:
        return UserError(f"{self.place}: {self.name} {problem}")

    def entries(self, allowed: Collection[str] | None = None) -> Iterator[tuple[str, "Setting"]]:
        if not isinstance(self.value, dict | None):
            raise self.wrong(f"should be a table. Write [{self.name}], and its lines below.")
        for key in self.value or {}:
            if allowed is not None and key not in allowed:
                guess = difflib.get_close_matches(key.lower(), allowed, 1)
                fix = f"Did you mean {guess[0]}?" if guess else f"Use: {', '.join(allowed)}."
                if not guess and self.keys:
                    fix += " Other settings go above the first [table]."
                raise self[key].wrong(f"is not a setting. {fix}")
            yield key, self[key]

    def number(self, most: Decimal = _LARGEST, least: Decimal = Decimal(0)) -> Decimal:
        if type(self.value) not in (int, float) or not float(least) <= self.value <= float(most):
            quoted = ", without quotation marks" * isinstance(self.value, str)
            raise self.wrong(f"should be a number from {least} to {most}{quoted}.")
        return Decimal(str(self.value))

    def moment(self) -> datetime:
        """A date alone lasts until its end."""
        if isinstance(self.value, datetime):
            return self.value
        if isinstance(self.value, date):
            return datetime.combine(self.value, time(23, 59))
        raise self.wrong("should be a date such as 2026-03-01 23:59:00, without quotation marks.")

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.wrong("should be true or false, without quotation marks.")
        return self.value

    def string(self) -> str:
        if not isinstance(self.value, str):
            raise self.wrong("should be text in quotation marks.")
        return self.value

    def choice(self, words: Sequence[Word]) -> Word:
        typed = str(self.value).lower().replace(" ", "-").replace("_", "-")
        if found := [word for word in words if word == typed]:
            return found[0]
        raise self.wrong(f"should be one of: {', '.join(map(json.dumps, words))}.")

    def file(self) -> Path:
        """A path from the config's own folder, with either kind of slash."""
        return self.path.parent / self.string().replace("\\", "/")

    def objective(self, key: object) -> Objective:
        try:
            return find_objective(str(key))
        except UserError as error:
            raise UserError(f"{self.place}: {error}") from error


def dotted(*keys: str) -> str:
    """Keys as TOML writes them, such as assignments."Week 1"."""
    return ".".join(key if re.fullmatch(r"[\w-]+", key, re.A) else _quoted(key) for key in keys)


def load_settings(path: Path) -> Setting:
    saved = re.sub(r"\r\n?", "\n", read_text(path)[0].lstrip("\ufeff"))
    if not saved.strip():
        raise UserError(f"{path} is empty. Save it again, or put a # in it to have no settings.")
    text = _PIECE.sub(_as_meant, saved)
    try:
        return Setting(tomllib.loads(text), path, text)
    except tomllib.TOMLDecodeError as error:
        raise _invalid(path, text, str(error)) from error


def _as_meant(piece: re.Match[str]) -> str:
    """Undo what a word processor, a web page or a chat does to TOML. Every line stays in place."""
    if piece["fence"]:
        return ""
    if piece["verbatim"]:
        return piece[0]
    if path := piece["path"]:  # to TOML, the \t in "data\times.csv" is a tab
        escaped = "\\" not in re.sub(r"\\\\|\\u[0-9a-fA-F]{4}", "", path)
        return f'timestamps = "{path}"' if escaped else f"timestamps = {_quoted(path)}"
    if piece.lastgroup in ("double", "single"):
        return _quoted(piece[piece.lastgroup])
    if piece["minute"]:
        return unicodedata.normalize("NFKC", piece["minute"]) + ":00"
    kind = unicodedata.category(piece[0])
    if kind in ("Pd", "Sm", "Zs"):  # dashes, signs and spaces
        return plain_symbols(unicodedata.normalize("NFKC", piece[0])).replace("\u2010", "-")
    return "" if kind == "Cf" else piece[0]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _invalid(path: Path, text: str, complaint: str) -> UserError:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if complaint.startswith("Unclosed array"):  # it is noticed only at the next setting
        begun = (n for n in range(number, 0, -1) if re.search(r"=\s*\[", lines[n - 1]))
        number = next(begun, number)
    line = lines[number - 1].strip()
    if re.match("Cannot (overwrite|declare|mutate|redefine)|Duplicate", complaint):
        cause = "That is set a second time. Keep one, or put each under its own [assignments.NAME]."
    else:
        code = re.sub(r"\s+#[^\"]*$", "", line)
        cause = next(advice for sign, advice in _CAUSES if re.search(sign, code))
    return UserError(f"{path}, line {number} is not valid TOML: {line[:100]}\n{cause}")
