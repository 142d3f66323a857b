"""Gradescope: the autograder zip, and grading the one submission inside it."""

import json
import os
import re
import sys
import tempfile
import textwrap
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from jumpstart.classroom.release import building, edition_files, project_settings, write_zip
from jumpstart.classroom.submission import unpack_game
from jumpstart.course.stages import write_game
from jumpstart.files import write_atomically
from jumpstart.files.tree import Unreadable
from jumpstart.grading.result import Check, ObjectiveResult, Result
from jumpstart.grading.sandbox import Guard, grade_confined, sandbox_problem

_SCRIPTS = ("setup.sh", "run_autograder")
_NAME = "autograder.zip"

_ATTEMPTS = 2

RaceTimes = Callable[[Path], list[dict[str, Any]]]
"""From a game to entries of {"name": the map, "value": seconds, "order": "asc"}."""

# Unless it is told otherwise, Gradescope reads `output` as HTML.
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
_UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKS = {"passed": "✓", "failed": "✗", "blocked": "○"}


def write_autograder(folder: Path) -> Path:
    """Put the autograder zip in a new or empty folder, and return its path."""
    # Read as text, so that a checkout on Windows cannot hand bash its line ends.
    texts = {name: Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _SCRIPTS}
    texts["requirements.txt"] = "\n".join([*project_settings()["project"]["dependencies"], ""])
    files = {name: text.encode("utf-8") for name, text in texts.items()}
    files |= {f"course/{name}": content for name, content in edition_files().items()}
    with building(folder) as draft:
        write_zip(draft / _NAME, files.items(), executable=_SCRIPTS)
    return folder.expanduser().resolve() / _NAME


def run(root: Path, times: RaceTimes = lambda game: []) -> int:
    """Write results/results.json, and return an exit code.

    Gradescope has no way to say "not graded" in that file. So after a fault of the tool there is
    no file, and it shows that the autograder failed instead of a score that nobody earned.
    """
    for _ in range(_ATTEMPTS):
        try:
            record = _grade(root / "submission", times)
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


def _grade(submission: Path, times: RaceTimes) -> dict[str, Any]:
    if not submission.is_dir():
        raise FileNotFoundError(f"There is no folder {submission}")
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as name:
        game = Path(name) / "game"
        try:
            remarks = unpack_game([submission], game)
        except Unreadable as reason:
            return unreadable(str(reason))
        return graded(grade_confined(game, guard=_guard()), remarks, _leaderboard(game, times))


def _leaderboard(game: Path, times: RaceTimes) -> list[dict[str, Any]]:
    """The score does not depend on race times, so a fault here must not lose it."""
    try:
        return times(game)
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
    result: Result, remarks: Sequence[str] = (), leaderboard: Sequence[dict[str, Any]] = ()
) -> dict[str, Any]:
    lines = [f"Score: {result.score}/{result.max_score}", *remarks, *result.notes]
    if not result.passed:
        lines.append("For hints and pictures, on your own computer run: python start.py")
    tests = [_test(each) for each in result.objectives]
    return _record(result.score, lines) | {"tests": tests, "leaderboard": list(leaderboard)}


def unreadable(reason: str) -> dict[str, Any]:
    """Gradescope shows a message only beside a score, and the student can upload again at once."""
    lines = [
        f"Your upload could not be graded. {reason}",
        "Upload again, with the zip that you get when you run: python start.py submit",
    ]
    return _record(0, lines) | {"extra_data": {"status": "unreadable"}}


def _record(score: int, lines: Sequence[str]) -> dict[str, Any]:
    return {"score": score, "output": _text(lines), "stdout_visibility": "hidden", **_AS_TEXT}


def _test(result: ObjectiveResult) -> dict[str, Any]:
    return {
        "name": result.objective.label,
        "number": result.objective.key,
        "score": result.score,
        "max_score": result.max_score,
        "status": "passed" if result.passed else "failed",
        "output": _text([_describe(each, each is result.first_problem) for each in result.checks]),
        "visibility": "visible",
    }


def _describe(check: Check, first_problem: bool) -> str:
    place = f"  ({check.place})" if check.place else ""
    line = f"{_MARKS[check.status]} {check.claim}{place}"
    if check.message and (first_problem or check.status != "blocked"):
        return f"{line}\n{textwrap.indent(check.message, '    ')}"
    return line


def _text(lines: Sequence[str]) -> str:
    return _UNSHOWABLE.sub("?", "\n".join(lines))
