"""Gradescope: the autograder zip, and grading the one submission inside it."""

import json
import os
import sys
import tempfile
import textwrap
import traceback
from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from jumpstart.classroom.hand_in import grade_hand_in, kept_remarks
from jumpstart.classroom.release import building, edition_files
from jumpstart.classroom.release.wheels import project_settings
from jumpstart.classroom.roster import file_names
from jumpstart.classroom.submission import skipped_objectives, unpack_game
from jumpstart.course.points import show, to_json
from jumpstart.course.schedule import NO_SCHEDULE, Assignment, Schedule, read_schedule, whole_course
from jumpstart.course.stages import write_game
from jumpstart.display.text import listed, without_controls
from jumpstart.files import write_atomically
from jumpstart.files.tree import Unreadable
from jumpstart.files.writing import write_zip
from jumpstart.grading.result import Check, ObjectiveResult, Result
from jumpstart.grading.sandbox import Guard, grade_confined, sandbox_problem
from jumpstart.race.board.gathering import gather_games
from jumpstart.race.board.standings import judge
from jumpstart.rules.simulation import TICK_RATE

_SCRIPTS = ("setup.sh", "run_autograder")
_NAME = "autograder.zip"
_NO_KEPT_PASSES = "no-kept-passes"
"""A file beside the scripts that turns them off."""

_ASSIGNMENT = "assignment.json"
"""Beside them too: a schedule of the one assignment to grade. Without it, that is the course."""

_ATTEMPTS = 2


# Unless it is told otherwise, Gradescope reads `output` as HTML.
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
_MARKS = {"passed": "✓", "failed": "✗", "blocked": "○"}


def write_autograder(folder: Path, kept_passes: bool = True) -> Path:
    """Put the whole course's autograder zip in a new or empty folder, and return its path."""
    [path] = write_autograders(folder, Schedule((whole_course(kept_passes),))).values()
    return path


def write_autograders(folder: Path, schedule: Schedule = NO_SCHEDULE) -> dict[Assignment, Path]:
    """Put a zip for each assignment in a new or empty folder."""
    assignments = schedule.assignments or (whole_course(),)
    safe = file_names(each.name for each in assignments if each.name)
    names = {it: f"autograder-{safe[it.name]}.zip" if it.name else _NAME for it in assignments}
    course = {f"course/{name}": content for name, content in edition_files().items()}
    with building(folder) as draft:
        for assignment, name in names.items():
            files = _own_files(assignment) | course
            write_zip(draft / name, files.items(), executable=_SCRIPTS, dated=True)
    return {each: folder.expanduser().resolve() / name for each, name in names.items()}


def _own_files(assignment: Assignment) -> dict[str, bytes]:
    # Read as text, so that a checkout on Windows cannot hand bash its line ends.
    texts = {name: Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _SCRIPTS}
    texts["requirements.txt"] = "\n".join([*project_settings()["project"]["dependencies"], ""])
    texts[_ASSIGNMENT] = Schedule((assignment,)).to_text()
    if not assignment.kept_passes:
        texts[_NO_KEPT_PASSES] = "While this file is here, kept passes earn nothing.\n"
    return {name: text.encode("utf-8") for name, text in texts.items()}


def run(root: Path) -> int:
    """Write results/results.json, and return an exit code.

    Gradescope has no way to say "not graded" in that file. So after a fault of the tool there is
    no file, and it shows that the autograder failed instead of a score that nobody earned.
    """
    for _ in range(_ATTEMPTS):
        try:
            record = _grade(root / "submission", _assignment(root / "source"))
        except Exception:
            traceback.print_exc()
        else:
            write_atomically(root / "results" / "results.json", json.dumps(record, indent=2))
            return 0
    print("Jumpstart itself failed, so there is no score. Run the autograder again.")
    return 3


def trial() -> int:
    """Raises if this machine cannot grade."""
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as name:
        write_game(Path(name), 0)
        result = grade_confined(Path(name), guard=_guard())
    print(f"The autograder works. A blank game scores {result.score}/{result.max_score}.")
    return 0


def _assignment(source: Path) -> Assignment:
    [assignment] = read_schedule(source / _ASSIGNMENT).assignments or [whole_course()]
    return replace(assignment, kept_passes=not (source / _NO_KEPT_PASSES).exists())


def _grade(submission: Path, assignment: Assignment) -> dict[str, Any]:
    if not submission.is_dir():
        raise FileNotFoundError(f"There is no folder {submission}")
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as name:
        game = Path(name) / "game"
        try:
            remarks = unpack_game([submission], game)
        except Unreadable as reason:
            return unreadable(str(reason))
        result = grade_hand_in(game, list(assignment.weights), _guard(), assignment.kept_passes)
        remarks += kept_remarks(result)
        return graded(result, remarks, _leaderboard(game), assignment, skipped_objectives(game))


def _leaderboard(game: Path) -> list[dict[str, Any]]:
    """The best verified time on each of the course's maps. A fault here must not lose the score."""
    try:
        return [
            {"name": each.title, "value": each.places[0].run.ticks / TICK_RATE, "order": "asc"}
            for each in judge(gather_games([game])).contests
            if each.counts and each.places
        ]
    except Exception:
        traceback.print_exc()
        return []


def _guard() -> Guard:
    """Gradescope runs as root. Anyone else is trying the autograder on a computer of their own."""
    if sys.platform == "linux" and os.geteuid() == 0:
        return "user"
    if sandbox_problem() is None:
        return "sandbox"
    print("Not root, and no sandbox: the submission runs with your own rights.")
    return "none"


def graded(
    result: Result,
    remarks: Sequence[str] = (),
    leaderboard: Sequence[dict[str, Any]] = (),
    assignment: Assignment | None = None,
    skipped: Collection[str] = (),
) -> dict[str, Any]:
    """Without an `assignment`, each objective is worth its own points."""
    own = {each.objective: Decimal(each.max_score) for each in result.objectives}
    assignment = assignment or Assignment(None, own)
    points = [assignment.points(it.objective, it.kept_score, skipped) for it in result.objectives]
    score = sum(points, Decimal(0))
    lines = [f"Score: {show(score)}/{show(assignment.max_points)}", *remarks, *result.notes]
    unpaid = [it.key for it in own if it.key in skipped and not assignment.count_skipped]
    if unpaid:
        lines.append(f"This assignment gives no points for what was skipped: {listed(unpaid)}.")
    if not result.is_done:
        lines.append("For hints and pictures, on your own computer run: python start.py")
    tests = [
        _test(each, earned, assignment.weights[each.objective])
        for each, earned in zip(result.objectives, points, strict=True)
    ]
    return _record(to_json(score), lines) | {"tests": tests, "leaderboard": list(leaderboard)}


def unreadable(reason: str) -> dict[str, Any]:
    """Gradescope shows a message only beside a score, and the student can upload again at once."""
    lines = [
        f"Your upload could not be graded. {reason}",
        "Upload again, with the zip that you get when you run: python start.py submit",
    ]
    return _record(0, lines) | {"extra_data": {"status": "unreadable"}}


def _record(score: float, lines: Sequence[str]) -> dict[str, Any]:
    return {"score": score, "output": _text(lines), "stdout_visibility": "hidden", **_AS_TEXT}


def _test(result: ObjectiveResult, points: Decimal, most: Decimal) -> dict[str, Any]:
    lines = [_describe(each, each is result.first_problem) for each in result.checks]
    if result.kept:
        now = "It has changed since." if result.changed else "Your latest code does not pass:"
        said = f"These points are from your kept pass of {result.kept.record.date}. {now}"
        lines = [said] if result.changed else [said, *lines]
    return {
        "name": result.objective.label,
        "number": result.objective.key,
        "score": to_json(points),
        "max_score": to_json(most),
        "status": "passed" if (result.passed or result.kept) and (points or not most) else "failed",
        "output": _text(lines),
        "visibility": "visible",
    }


def _describe(check: Check, first_problem: bool) -> str:
    place = f"  ({check.place})" if check.place else ""
    line = f"{_MARKS[check.status]} {check.claim}{place}"
    if check.message and (first_problem or check.status != "blocked"):
        told = f"{check.message}\n{check.trace or ''}".rstrip()
        return f"{line}\n{textwrap.indent(told, '    ')}"
    return line


def _text(lines: Sequence[str]) -> str:
    return without_controls("\n".join(lines))
