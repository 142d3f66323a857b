"""A made-up class to try `grade` on. What each game is worth comes from the lessons."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from jumpstart.classroom.policy import show
from jumpstart.classroom.roster import Lms
from jumpstart.course import paths
from jumpstart.course.objectives import core_objectives
from jumpstart.course.stages import modules_at, partly_solved, require_solution
from jumpstart.files import write_atomically
from jumpstart.files.writing import require_free, write_zip, zipped

CONFIG, GRADEBOOK, EXPECTED = "grading.toml", "gradebook.csv", "expected.csv"
_TIMESTAMPS = "timestamps.csv"
_EXTENDED, _OVERRIDDEN, _OVERRIDE = 3, 4, 50
_PERCENT_PER_DAY = 10


@dataclass(frozen=True)
class Recipe:
    kind: str
    stage: int
    """How many objectives are finished."""
    attempt: str = ""
    """Code added to the next objective's module."""
    steps: int = 0
    """How many steps of the next objective are finished."""
    earns: int = 0
    """The points for those steps."""

    @property
    def score(self) -> int:
        return sum(each.points for each in core_objectives()[: self.stage]) + self.earns

    def files(self, author: str) -> dict[str, bytes]:
        modules = modules_at(self.stage)
        if self.steps:
            following = core_objectives()[self.stage]
            modules[following.module] = partly_solved(following, self.steps)
        if self.attempt:
            modules[core_objectives()[self.stage].module] += f"\n\n{self.attempt}\n"
        modules["game.py"] += f"\n# Made by {author}.\n"
        supplied = {name: path.read_bytes() for name, path in paths.supplied_files().items()}
        return {name: text.encode("utf-8") for name, text in modules.items()} | supplied


FINISHED = Recipe("finished", 8)
LOOPING = Recipe("looping", 4, "while True:\n    pass")
HUNGRY = Recipe("memory-hungry", 3, 'EVERYTHING = b"#" * (2 * 1024**3)')
UNTOUCHED = Recipe("empty", 0)
CRASHING = (
    Recipe("crashing", 2, "def catch_up(game, controller, lag)\n    pass"),
    Recipe("crashing", 5, "SPEED = 1 / 0"),
    Recipe("crashing", 7, "import os\n\nos._exit(1)"),
)
MISTAKEN = (
    Recipe(
        "mistaken",
        5,
        "def next_velocity(vel, direction, jump, grounded):\n    return Vector2d(0, GRAVITY)",
    ),
    Recipe("mistaken", 6, "def centred(camera, focus, view):\n    return focus + view / 2"),
    Recipe("mistaken", 6, "def centred(camera, focus, view):\n    return focus"),
)
PARTIAL = (
    Recipe("partial", 6, steps=1, earns=2),
    *(Recipe("partial", stage) for stage in (7, 5, 6, 4, 3, 2, 1)),
)


def recipe_for(index: int) -> Recipe:
    """Every kind comes in the first eight. The slow ones are rare after that."""
    if index % 100 in (5, 6):
        return (LOOPING, HUNGRY)[index % 100 - 5]
    if index % 25 == 4:
        return UNTOUCHED
    kinds = ((FINISHED,), PARTIAL, MISTAKEN, CRASHING, (FINISHED,), PARTIAL, (FINISHED,), MISTAKEN)
    choices = kinds[index % len(kinds)]
    return choices[index // len(kinds) % len(choices)]


@dataclass(frozen=True)
class Sample:
    number: int
    lms: Lms

    @property
    def recipe(self) -> Recipe:
        return recipe_for(self.number - 1)

    @property
    def name(self) -> str:
        return f"Sample Student {self.number:03}"

    @property
    def login(self) -> str:
        return f"sample-{self.number:03}"

    @property
    def user(self) -> int:
        return 10_000 + self.number

    @property
    def id(self) -> str:
        canvas = f"student{self.number:03}sample_{self.user}"
        return {"plain": self.login, "canvas": canvas}.get(self.lms, f"{self.name}_{self.user}")

    @property
    def late(self) -> bool:
        return self.number % 20 in (2, _EXTENDED)

    @property
    def score(self) -> Decimal:
        if self.number == _OVERRIDDEN:
            return Decimal(_OVERRIDE)
        percent = _PERCENT_PER_DAY if self.late and self.number != _EXTENDED else 0
        return Decimal(self.recipe.score * (100 - percent)) / 100


def write_sample_class(folder: Path, size: int, lms: Lms) -> Path:
    """Returns what to grade. The gradebook has one more student, who hands nothing in."""
    for objective in core_objectives():
        require_solution(objective)
    require_free(folder)
    samples = [Sample(number, lms) for number in range(1, size + 1)]
    absent = Sample(size + 1, lms)
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / ("submissions" if lms == "plain" else "submissions.zip")
    uploads = (upload for sample in samples for upload in _uploads(sample))
    if lms == "plain":
        for name, content in uploads:
            write_atomically(source / name, content)
        times = [[s.id, "2026-03-02 09:30" if s.late else "2026-03-01 18:00"] for s in samples]
        _write_csv(folder / _TIMESTAMPS, [["student", "submitted"], *times])
    else:
        write_zip(source, uploads)
    _write_csv(folder / GRADEBOOK, _gradebook(samples, absent))
    write_atomically(folder / CONFIG, _config(samples, lms))
    expected = [[s.id, s.recipe.kind, "graded", s.recipe.score, show(s.score)] for s in samples]
    absent_id = f"{absent.name}_{absent.user}" if lms != "plain" else absent.id
    expected.append([absent_id, "absent", "missing", "", ""])
    _write_csv(
        folder / EXPECTED, [["student", "kind", "status", "check_score", "score"], *expected]
    )
    return source


def _uploads(sample: Sample) -> Iterator[tuple[str, bytes]]:
    files = sample.recipe.files(sample.name)
    if sample.lms == "plain" and sample.number % 2:
        yield from ((f"{sample.id}/{name}", content) for name, content in files.items())
        return
    top = "my-game/" if sample.number % 3 else ""
    owner = sample.id.replace("_", "_LATE_") if sample.late else sample.id
    names = {
        "plain": f"{sample.id}.zip",
        "canvas": f"{owner}_{500_000 + sample.number}_my-game.zip",
        "moodle": f"{sample.id}_assignsubmission_file/my-game.zip",
    }
    yield names[sample.lms], zipped((top + name, content) for name, content in files.items())


def _gradebook(samples: list[Sample], absent: Sample) -> list[Sequence[object]]:
    everyone = [*samples, absent]
    if absent.lms == "canvas":
        return [
            ["Student", "ID", "SIS Login ID", "Section", "Essay (701)", "Jumpstart (702)"],
            ["    Points Possible", "", "", "", "20.00", "100.00"],
            *([each.name, each.user, each.login, "Sample", "15.00", ""] for each in everyone),
        ]
    if absent.lms == "moodle":
        headings = ["Identifier", "Full name", "Status", "Grade", "Maximum Grade"]
        rows: list[Sequence[object]] = [[*headings, "Last modified (grade)"]]
        for each in everyone:
            status = "Submitted for grading" + (" - 9 hours 31 mins late" if each.late else "")
            status = "No submission" if each is absent else status
            rows.append([f"Participant {each.user}", each.name, status, "", "100.00", "-"])
        return rows
    return [["Login", "Name", "Grade"], *([each.login, each.name, ""] for each in everyone)]


def _config(samples: list[Sample], lms: Lms) -> str:
    lines = ["objectives = [1, 2, 3, 4, 5, 6, 7, 8]", "due = 2026-03-01 23:59:00"]
    lines += [f'timestamps = "{_TIMESTAMPS}"'] if lms == "plain" else []
    lines += ["", "[weights]", "# physics = 30", "", "[late]"]
    lines += [f"percent_per_day = {_PERCENT_PER_DAY}", "most_percent = 50", "", "[extensions]"]
    lines += [f'"{each.id}" = 2' for each in samples if each.number == _EXTENDED]
    lines += ["", "[overrides]"]
    override = f'{{ score = {_OVERRIDE}, reason = "Shown working in class." }}'
    lines += [f'"{each.id}" = {override}' for each in samples if each.number == _OVERRIDDEN]
    return "\n".join(lines) + "\n"


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO(newline="")
    csv.writer(text, lineterminator="\n").writerows(rows)
    write_atomically(path, text.getvalue())
