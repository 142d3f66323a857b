"""The instructor's one file of settings: a term, and the rules of each assignment in it."""

import difflib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Literal, get_args

from jumpstart.classroom.config_file import Setting, dotted, load_settings
from jumpstart.classroom.names import squash
from jumpstart.classroom.roster import Directory, Student, fold
from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.errors import UserError

AttemptRule = Literal["latest", "best", "on-time"]

_KEYS = (
    "objectives",
    "due",
    "column",
    "timestamps",
    "attempt",
    "kept_passes",
    "count_skipped",
    "weights",
    "rubric",
    "late",
    "extensions",
    "overrides",
)
_LATE_KEYS = ("percent_per_day", "most_percent", "grace_minutes")
_OVERRIDE_KEYS = ("score", "add", "reason")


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
    add: Decimal = Decimal(0)
    """Points given, or taken if it is negative, after any penalty."""


@dataclass(frozen=True)
class Config:
    """The rules of one assignment."""

    weights: dict[Objective, Decimal]
    """The objectives that are due, and what each is worth."""
    due: datetime | None
    timestamps: Path | None
    late: LatePolicy
    tables: tuple[Setting, ...] = field(repr=False)
    """The top of the file, and then the assignment's own table if it has one."""
    kept_passes: bool = True
    name: str | None = None
    column: str | None = None
    attempt: AttemptRule = "latest"
    count_skipped: bool = True
    rubric: dict[str, Decimal] = field(default_factory=dict)
    """The criteria that the instructor marks by hand, and the most for each."""

    @property
    def max_points(self) -> Decimal:
        """The most that the checks can give."""
        return sum(self.weights.values(), Decimal(0))

    @property
    def max_score(self) -> Decimal:
        return self.max_points + sum(self.rubric.values())

    def extensions(self, directory: Directory) -> dict[Student, timedelta]:
        entries = self._by_student("extensions", directory)
        return {student: _extension(entry, self.due) for student, entry in entries.items()}

    def overrides(self, directory: Directory) -> dict[Student, Override]:
        entries = self._by_student("overrides", directory)
        return {student: _override(entry, self) for student, entry in entries.items()}

    @property
    def students_named(self) -> list[str]:
        parts = (table[key] for table in self.tables for key in ("extensions", "overrides"))
        return [name for part in parts for name, _ in part.entries()]

    def _by_student(self, key: str, directory: Directory) -> dict[Student, Setting]:
        layers = (_by_student(table[key], directory) for table in self.tables)
        return {student: entry for layer in layers for student, entry in layer.items()}


@dataclass(frozen=True)
class Term:
    assignments: dict[str, Config]
    """Each [assignments.NAME], in the file's order. A config for one assignment has none."""
    file: Setting = field(repr=False)

    def config(self, assignment: str | None = None) -> Config:
        """One assignment's rules. A name that has no table gets those at the top of the file."""
        if not self.assignments:
            return _config(assignment, (self.file,))
        names = {squash(name): name for name in self.assignments}
        choices = ", ".join(map(repr, self.assignments))
        if assignment is None:
            raise UserError(
                f"{self.file.path} has assignments. Which one is this? "
                f"Add --assignment with one of: {choices}."
            )
        if squash(assignment) in names:
            return self.assignments[names[squash(assignment)]]
        guess = difflib.get_close_matches(squash(assignment), names, 1)
        if guess or self.file["objectives"].value is None:
            raise UserError(
                f"{self.file.path} has no assignment {assignment!r}, only: {choices}. "
                + (f"Did you mean {names[guess[0]]!r}? " if guess else "")
                + f"If it is a new one, add [{dotted('assignments', assignment)}] "
                "with its objectives."
            )
        own = [config.tables[-1] for config in self.assignments.values()]
        _refuse_shared(self.file, [*own, self.file["assignments"][assignment]])
        return _config(assignment, (self.file, self.file["assignments"][assignment]))


def read_term(path: Path | None) -> Term:
    """The whole file. A fault in any assignment's rules is found now, but not a student's name."""
    file = load_settings(path) if path else Setting({})
    dict(file.entries((*_KEYS, "assignments")))
    tables = dict(file["assignments"].entries())
    seen = set()
    for name, table in tables.items():
        if name in _KEYS and not isinstance(table.value, dict):
            raise table.wrong("needs its assignment's name above it, as in [assignments.week1].")
        dict(table.entries(_KEYS))
        if not fold(name) or squash(name) in seen:
            raise table.wrong("needs a name that no other assignment has.")
        seen.add(squash(name))
    _refuse_shared(file, list(tables.values()))
    assignments = {name: _config(name, (file, table)) for name, table in tables.items()}
    if assignments:
        due = {objective for config in assignments.values() for objective in config.weights}
        listed = _listed(file["objectives"]) if file["objectives"].value else []
        _by_objective(file["weights"], due.union(listed))
    else:
        _config(None, (file,))
    columns: dict[str, str] = {}
    for name, config in assignments.items():
        if config.column and (other := columns.setdefault(fold(config.column), name)) != name:
            raise tables[name]["column"].wrong(f"is the column of {other} too. Give each its own.")
    return Term(assignments, file)


def read_config(path: Path | None, assignment: str | None = None) -> Config:
    """With no file, all eight objectives are due, at their own points and with no penalty."""
    return read_term(path).config(assignment)


def _refuse_shared(file: Setting, tables: Sequence[Setting]) -> None:
    """What can be true of only one assignment is no default for several."""
    if len(tables) < 2:
        return
    for key in "due", "timestamps", "column":
        if file[key].value is not None and sum(table[key].value is None for table in tables) > 1:
            raise file[key].wrong(
                f"can be only one assignment's. Move it under [{tables[0].name}]"
                ", or whichever it is for."
            )
    dated = [entry for _, entry in file["extensions"].entries() if isinstance(entry.value, date)]
    for entry in *dated, *(entry for _, entry in file["overrides"].entries()):
        home = tables[0][entry.keys[0]].name
        raise entry.wrong(
            f"would count in every assignment. Move it under [{home}], or whichever it is for."
        )


def _config(name: str | None, tables: tuple[Setting, ...]) -> Config:
    given = {key: entry for table in tables for key, entry in table.entries()}
    due = given["due"].moment() if "due" in given else None
    timestamps = None
    if "timestamps" in given:
        timestamps = given["timestamps"].file()
        if due is None:
            raise given["timestamps"].wrong("needs a due date. Add one: due = 2026-03-01 23:59:00")
    return Config(
        weights=_weights(given.get("objectives", Setting(None)), tables),
        due=due,
        timestamps=timestamps,
        late=_late_policy([table["late"] for table in tables]),
        tables=tables,
        kept_passes=given.get("kept_passes", Setting(True)).flag(),
        name=name,
        column=given["column"].string() if "column" in given else None,
        attempt=given.get("attempt", Setting("latest")).choice(get_args(AttemptRule)),
        count_skipped=given.get("count_skipped", Setting(True)).flag(),
        rubric=_rubric(given.get("rubric", Setting(None))),
    )


def _listed(objectives: Setting) -> list[Objective]:
    if objectives.value is None:
        return list(core_objectives())
    if not isinstance(objectives.value, list) or not objectives.value:
        raise objectives.wrong("should be a list, such as [1, 2, 3].")
    return [objectives.objective(key) for key in objectives.value]


def _weights(objectives: Setting, tables: Sequence[Setting]) -> dict[Objective, Decimal]:
    ordered = sorted(dict.fromkeys(_listed(objectives)), key=lambda objective: objective.number)
    weights = {objective: Decimal(objective.points) for objective in ordered}
    for table in tables:
        # The term's weights may be for objectives that are due in other weeks.
        allowed = weights if table is tables[-1] else None
        for objective, entry in _by_objective(table["weights"], allowed).items():
            if objective in weights:
                weights[objective] = entry.number()
    if not any(weights.values()):
        raise tables[-1]["weights"].wrong("are all 0. Give some objective a weight.")
    return weights


def _rubric(table: Setting) -> dict[str, Decimal]:
    rubric: dict[str, Decimal] = {}
    for name, entry in table.entries():
        if name in _KEYS:
            raise entry.wrong(f"is a setting, not a criterion. Move it above [{table.name}].")
        if not fold(name) or fold(name) in map(fold, rubric):
            raise entry.wrong("needs a name that no other criterion has.")
        rubric[name] = entry.number()
    return rubric


def _late_policy(tables: Sequence[Setting]) -> LatePolicy:
    given = {key: entry for table in tables for key, entry in table.entries(_LATE_KEYS)}
    written = [table for table in tables if table.value is not None]
    if not written:
        return LatePolicy()
    if "percent_per_day" not in given:
        raise written[-1].wrong("needs a line such as: percent_per_day = 10")
    whole = Decimal(100)
    return LatePolicy(
        given["percent_per_day"].number(whole),
        given.get("most_percent", Setting(100)).number(whole),
        timedelta(minutes=float(given.get("grace_minutes", Setting(0)).number())),
    )


def _by_objective(
    table: Setting, due: Collection[Objective] | None, but: Collection[str] = ()
) -> dict[Objective, Setting]:
    found: dict[Objective, Setting] = {}
    for key, entry in table.entries():
        if key in but:
            continue
        if guess := difflib.get_close_matches(key.lower(), but, 1, 0.75):
            raise entry.wrong(f"is not a setting. Did you mean {guess[0]}?")
        objective = entry.objective(key)
        if due is not None and objective not in due:
            raise entry.wrong("is not due. Add it to objectives, or remove this line.")
        if found.setdefault(objective, entry) is not entry:
            raise entry.wrong("names an objective a second time. Remove one.")
    return found


def _by_student(table: Setting, directory: Directory) -> dict[Student, Setting]:
    found: dict[Student, Setting] = {}
    for name, entry in table.entries():
        matches = directory.matches(name)
        student = matches[0] if len(matches) == 1 else directory.find(name, entry.place)
        if found.setdefault(student, entry) is not entry:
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
    most = config.max_score
    if not isinstance(entry.value, dict):
        if type(entry.value) in (int, float) and entry.value < 0:
            raise entry.wrong(f"is a score. To take points, write {{ add = {entry.value} }}.")
        return Override(entry.number(most), {}, "")
    parts = _by_objective(entry, config.weights, but=_OVERRIDE_KEYS)
    points = {each: part.number(config.weights[each]) for each, part in parts.items()}
    score = entry["score"].number(most) if "score" in entry.value else None
    add = entry["add"].number(most, -most) if "add" in entry.value else Decimal(0)
    if (score is None) != bool(points or "add" in entry.value):
        raise entry.wrong(
            "needs either a score, as in { score = 80 }, or else an objective's points or "
            "points to add, as in { add = -5 }."
        )
    reason = entry["reason"].string() if "reason" in entry.value else ""
    return Override(score, points, reason, add)
