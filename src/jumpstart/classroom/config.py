"""The instructor's one file of settings, checked as it is read, with errors that name the line."""

import difflib
import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from jumpstart.classroom.roster import Directory, Student
from jumpstart.classroom.sheets import read_text
from jumpstart.course.objectives import Objective, core_objectives, find_objective
from jumpstart.errors import UserError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_LARGEST = Decimal(100_000)

_KEYS = (
    "objectives",
    "due",
    "timestamps",
    "kept_passes",
    "weights",
    "late",
    "extensions",
    "overrides",
)
_LATE_KEYS = ("percent_per_day", "most_percent", "grace_minutes")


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

    def wrong(self, problem: str) -> UserError:
        return UserError(f"{self.place}: {'.'.join(self.keys)} {problem}")

    def entries(self, allowed: Collection[str] | None = None) -> Iterator[tuple[str, "Setting"]]:
        if not isinstance(self.value, dict | None):
            raise self.wrong(f"should be a table. Write [{self.keys[-1]}], and its lines below.")
        for key in self.value or {}:
            if allowed is not None and key not in allowed:
                guess = difflib.get_close_matches(key.lower(), allowed, 1)
                fix = f"Did you mean {guess[0]}?" if guess else f"Use: {', '.join(allowed)}."
                if not guess and self.keys:
                    fix += " Other settings go above the first [table]."
                raise self[key].wrong(f"is not a setting. {fix}")
            yield key, self[key]

    def number(self, most: Decimal = _LARGEST) -> Decimal:
        if type(self.value) not in (int, float) or not 0 <= self.value <= most:
            raise self.wrong(f"should be a number from 0 to {most}, without quotation marks.")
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

    def objective(self, key: object) -> Objective:
        try:
            return find_objective(str(key))
        except UserError as error:
            raise UserError(f"{self.place}: {error}") from error


def load_settings(path: Path) -> Setting:
    text = re.sub(r"\r\n?", "\n", read_text(path)[0].lstrip("\ufeff"))
    if not text.strip():
        raise UserError(f"{path} is empty. Save it again, or put a # in it to have no settings.")
    try:
        return Setting(tomllib.loads(text), path, text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(
            f"{path} is not valid TOML: {error}. Put names and text in straight quotation marks, "
            "and write decimals with a point."
        ) from error


@dataclass(frozen=True)
class LatePolicy:
    percent_per_day: Decimal = Decimal(0)
    most_percent: Decimal = Decimal(100)
    grace: timedelta = timedelta()


@dataclass(frozen=True)
class Override:
    score: Decimal | None
    """The final score, which no penalty touches."""
    points: dict[Objective, Decimal]
    reason: str


@dataclass(frozen=True)
class Config:
    weights: dict[Objective, Decimal]
    """The objectives that are due, and what each is worth."""
    due: datetime | None
    timestamps: Path | None
    late: LatePolicy
    file: Setting = field(repr=False)
    kept_passes: bool = True

    @property
    def max_score(self) -> Decimal:
        return sum(self.weights.values(), Decimal(0))

    def extensions(self, directory: Directory) -> dict[Student, timedelta]:
        entries = _by_student(self.file["extensions"], directory)
        return {student: _extension(entry, self.due) for student, entry in entries.items()}

    def overrides(self, directory: Directory) -> dict[Student, Override]:
        entries = _by_student(self.file["overrides"], directory)
        return {student: _override(entry, self) for student, entry in entries.items()}


def read_config(path: Path | None) -> Config:
    """With no file, all eight objectives are due, at their own points and with no penalty."""
    file = load_settings(path) if path else Setting({})
    given = dict(file.entries(_KEYS))
    due = file["due"].moment() if "due" in given else None
    timestamps = None
    if "timestamps" in given:
        timestamps = file.path.parent / file["timestamps"].string()
        if due is None:
            raise file["timestamps"].wrong("needs a due date. Add one: due = 2026-03-01 23:59:00")
    kept_passes = file["kept_passes"].flag() if "kept_passes" in given else True
    return Config(_weights(file), due, timestamps, _late_policy(file["late"]), file, kept_passes)


def _weights(file: Setting) -> dict[Objective, Decimal]:
    listed, due = file["objectives"], list(core_objectives())
    if listed.value is not None:
        if not isinstance(listed.value, list) or not listed.value:
            raise listed.wrong("should be a list, such as [1, 2, 3].")
        due = [listed.objective(key) for key in listed.value]
    ordered = sorted(dict.fromkeys(due), key=lambda objective: objective.number)
    weights = {objective: Decimal(objective.points) for objective in ordered}
    for objective, entry in _by_objective(file["weights"], weights).items():
        weights[objective] = entry.number()
    if not any(weights.values()):
        raise file["weights"].wrong("are all 0. Give some objective a weight.")
    return weights


def _late_policy(table: Setting) -> LatePolicy:
    given = dict(table.entries(_LATE_KEYS))
    if table.value is None:
        return LatePolicy()
    if "percent_per_day" not in given:
        raise table.wrong("needs a line such as: percent_per_day = 10")
    whole = Decimal(100)
    return LatePolicy(
        given["percent_per_day"].number(whole),
        given.get("most_percent", Setting(100)).number(whole),
        timedelta(minutes=float(given.get("grace_minutes", Setting(0)).number())),
    )


def _by_objective(
    table: Setting, due: Collection[Objective], but: Collection[str] = ()
) -> dict[Objective, Setting]:
    found: dict[Objective, Setting] = {}
    for key, entry in table.entries():
        if key in but:
            continue
        objective = entry.objective(key)
        if objective not in due:
            raise entry.wrong("is not due. Add it to objectives, or remove this line.")
        if found.setdefault(objective, entry) is not entry:
            raise entry.wrong("names an objective a second time. Remove one.")
    return found


def _by_student(table: Setting, directory: Directory) -> dict[Student, Setting]:
    found: dict[Student, Setting] = {}
    for name, entry in table.entries():
        if found.setdefault(directory.find(name, entry.place), entry) is not entry:
            raise entry.wrong("names a student a second time. Remove one.")
    return found


def _extension(entry: Setting, due: datetime | None) -> timedelta:
    if type(entry.value) in (int, float):
        return timedelta(days=float(entry.number()))
    if not isinstance(entry.value, date):
        raise entry.wrong("should be a number of days or a date, without quotation marks.")
    until = entry.moment()
    if due is None or (until.tzinfo and not due.tzinfo):
        raise entry.wrong("needs a due date in the same form. Add one, or give a number of days.")
    extra = until.replace(tzinfo=until.tzinfo or due.tzinfo) - due
    if extra < timedelta():
        raise entry.wrong("is before the due date. Check the year and month.")
    return extra


def _override(entry: Setting, config: Config) -> Override:
    if not isinstance(entry.value, dict):
        return Override(entry.number(config.max_score), {}, "")
    parts = _by_objective(entry, config.weights, but=("score", "reason"))
    points = {each: part.number(config.weights[each]) for each, part in parts.items()}
    score = entry["score"].number(config.max_score) if "score" in entry.value else None
    if (score is None) == (not points):
        raise entry.wrong("needs either a score or an objective's points, as in { score = 80 }.")
    return Override(score, points, entry["reason"].string() if "reason" in entry.value else "")
