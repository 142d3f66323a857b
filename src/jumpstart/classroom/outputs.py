"""What `grade` writes: each student's pages, and the tables of grades."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from jumpstart.classroom.config import Config
from jumpstart.classroom.destination import (
    CODE,
    FEEDBACK,
    GAMES,
    RESULTS,
    Destination,
)
from jumpstart.classroom.policy import Mark, show, to_json
from jumpstart.classroom.sheets import as_text
from jumpstart.files import write_atomically
from jumpstart.files.folders import files_in
from jumpstart.files.writing import drafting_file
from jumpstart.grading.pages import environment
from jumpstart.grading.result import Result
from jumpstart.workspace import kept
from jumpstart.workspace.source import Source, read_source

_TEMPLATES = Path(__file__).with_name("templates")
_LONGEST_MODULE = 100_000
_MOST_MODULES = 40

FORMAT = 1


def render(template: str, **values: Any) -> str:
    return environment(_TEMPLATES).get_template(template).render(values, number=show)


def load_templates() -> None:
    """Compile the larger ones now, for `render` to find ready."""
    for name in "student.html", "result.html", "report.html", "teacher.html":
        environment(_TEMPLATES).get_template(name)


def write_feedback(mark: Mark, result: Result | None, config: Config, out: Destination) -> None:
    game, name = out.folder / GAMES / mark.file_name, f"{mark.file_name}.html"
    page = render("student.html", mark=mark, result=result, config=config, folder=game)
    write_atomically(out.folder / FEEDBACK / name, page)


def write_code_page(mark: Mark, out: Destination, result: Result | None = None) -> None:
    """With a `result`, it also has the code of the kept passes that earned points."""
    game = out.folder / GAMES / mark.file_name
    files = {name: path for name, path in files_in(game).items() if not name.startswith("given/")}
    names = [name for name in files if name.endswith(".py")][:_MOST_MODULES]
    modules = [(name, read_source(files[name]).text) for name in names]
    if result:
        modules += islice(_kept_modules(game, result, set(modules)), _MOST_MODULES)
    page = render("code.html", mark=mark, modules=[(name, _cut(text)) for name, text in modules])
    write_atomically(out.folder / CODE / f"{mark.file_name}.html", page)


def _kept_modules(
    game: Path, result: Result, shown: set[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    for record in (each.kept.record for each in result.objectives if each.kept):
        with suppress(kept.Damaged):
            for name, content in kept.read(game, record).files.items():
                if name.endswith(".py") and (name, text := Source(name, content).text) not in shown:
                    shown.add((name, text))
                    yield f"{name} (kept pass of {record.objective})", text


def _cut(text: str) -> str:
    rest = "\n\n# The rest is too long to show." * (len(text) > _LONGEST_MODULE)
    return text[:_LONGEST_MODULE] + rest


def grades_csv(marks: Sequence[Mark], config: Config) -> bytes:
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    objectives = [objective.name for objective in config.weights]
    criteria = [f"rubric: {name}" for name in config.rubric]
    extras = ["name", "days_late", "penalty", "skipped", "notes", "flags", "comment"]
    writer.writerow(["student", "status", *objectives, *criteria, "score", "max_score", *extras])
    for mark in marks:
        points = [show(mark.points[each]) if mark.points else "" for each in config.weights]
        points += [show(mark.rubric[it]) if it in mark.rubric else "" for it in config.rubric]
        score = "" if mark.score is None else show(mark.score)
        lateness = [str(mark.days_late), show(mark.penalty)] if mark.points else ["", ""]
        row = [mark.student.id, mark.status, *points, score, show(config.max_score)]
        row += [mark.student.name, *lateness, " ".join(mark.skipped), " ".join(mark.notes)]
        row += [" ".join(mark.flags), mark.comment]
        writer.writerow(map(as_text, row))
    return text.getvalue().encode("utf-8", "replace")


def write_results(
    marks: Sequence[Mark], config: Config, unmatched: Sequence[str], out: Destination
) -> None:
    """A line for each student, so that only one Result is in memory at a time."""
    most = to_json(config.max_score)
    head = {"format": FORMAT, "assignment": config.name, "max_score": most, "unmatched": unmatched}
    with (
        drafting_file(out.folder / RESULTS) as path,
        path.open("w", encoding="utf-8", newline="") as file,
    ):
        file.write(json.dumps(head).removesuffix("}") + ', "students": [')
        for number, mark in enumerate(marks):
            result = out.load_result(mark.result_key) if mark.result_key else None
            file.write((",\n" if number else "\n") + json.dumps(_record(mark, result)))
        file.write("\n]}\n")


def _record(mark: Mark, result: Result | None) -> dict[str, Any]:
    return {
        "student": mark.student.id,
        "name": mark.student.name,
        "lms_id": mark.student.lms_id or None,
        "status": mark.status,
        "score": None if mark.score is None else to_json(mark.score),
        "points": {each.name: to_json(points) for each, points in mark.points.items()},
        "days_late": mark.days_late,
        "penalty": to_json(mark.penalty),
        "overridden": mark.override is not None,
        "skipped": mark.skipped,
        "kept": mark.kept,
        "notes": mark.notes,
        "flags": mark.flags,
        "comment": mark.comment,
        "rubric": {name: to_json(points) for name, points in mark.rubric.items()},
        "unmarked": mark.unmarked,
        "added": to_json(mark.added),
        "feedback": f"{FEEDBACK}/{mark.file_name}.html",
        "result": result and result.to_json(),
    }
