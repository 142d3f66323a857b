"""Builds an nbgrader course and its notebook. That takes no nbgrader, though running it does."""

import base64
import json
import re
from collections.abc import Sequence
from datetime import timezone
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jumpstart.classroom.release import building, edition_files
from jumpstart.course.objectives import Objective
from jumpstart.course.points import to_json
from jumpstart.course.schedule import NO_SCHEDULE, Assignment, Schedule, whole_course
from jumpstart.course.stages import write_game
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.files.writing import write_zip

ASSIGNMENT = "platformer"
GAME_FOLDER = "my-game"
COURSE_ZIP = "jumpstart-course.zip"

# nbgrader files each score under its cell's id, so these must never change.
CHECK_PREFIX = "jumpstart-"
GUIDE_PREFIX = "jumpstart_"

_PICTURE = re.compile(r"(!\[[^\]]*\])\(([\w-]+\.png)\)")

_WELCOME = f"""\
# Jumpstart: build a platformer

Your game is in the folder `{GAME_FOLDER}`, beside this notebook. **You write your code in the
files there.** Nothing that you type in this notebook is graded. For each objective:

1. Read its lesson, below.
2. Open the file that it names, make your change, and **save the file**.
3. Click the `check` cell under the lesson and press Shift+Enter. It shows your points, what to
   mend next, and hints that you can unfold one at a time.

Where a lesson speaks of the *watch screen*, the `check` cell does the same job. To have the watch
screen itself, open a terminal in this notebook's folder and type `jumpstart`.

## Playing

If Jupyter runs on your own computer, type `play()` in a new cell and run it.

A school's Jupyter server has no screen for a game, so take a copy home to play:

1. Run `!python -m zipfile -c {GAME_FOLDER}.zip {GAME_FOLDER}` in a new cell. Download that zip and
   unpack it.
2. In a terminal on your own computer, type `python -m pip install pysdl2 pysdl2-dll`. Once is
   enough.
3. Run `game.py`, or `window.py` during objective 1. Only the files on the server are handed in.

## Handing in

Save your files, and press **Submit** in the Assignments list. You can submit again later. Keep
the names of this notebook and of `{GAME_FOLDER}` as they are.

## Begin here

Run this cell each time that you open the notebook. If the course is not installed yet, the cell
installs it from `{COURSE_ZIP}`, which needs the internet. Should it then say
`No module named 'jumpstart'`, restart the kernel and run it again."""

_SET_UP = f"""\
from importlib.util import find_spec

if not find_spec("jumpstart"):
    %pip install --quiet ./{COURSE_ZIP}

from jumpstart.learner.notebook import check, play"""

_GOING_ON = f"""\
## Go on with your game

Run this cell **before you change any file**. It copies your game from the last assignment that you
worked on into `{GAME_FOLDER}` here, and leaves the old one as it is. From then on, edit the files
here. It never replaces work, so it is safe to run again."""

_CONFIG = """\
# Import nothing here. After an error in this file nbgrader carries on with its defaults,
# and those run students' notebooks as you.
c = get_config()

c.CourseDirectory.course_id = "jumpstart"

# False grades without bubblewrap. Students' code can then read and change whatever you can.
c.RunChecks.sandbox = True

# False grades only the code as it was handed in, and not the copies kept when objectives passed.
c.RunChecks.kept_passes = {kept_passes}

# The assignments that differ: in which kept passes earn nothing, and in which skips earn nothing.
c.RunChecks.without_kept_passes = {without_kept_passes}
c.RunChecks.without_skips = {without_skips}

# Jumpstart's checks take the place of the kernel. Your other assignments are graded as usual.
c.Autograde.exporter_class = "jumpstart.classroom.nbgrader_plugins.RestoreNotebook"
c.Autograde.autograde_preprocessors = [
    "jumpstart.classroom.nbgrader_plugins.RunChecks",
    "nbgrader.preprocessors.IgnorePattern",
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.OverwriteCells.add_missing_cells = True

# The usual columns, but work that could not be graded gets an empty score instead of a zero.
c.ExportApp.plugin_class = "jumpstart.classroom.nbgrader_plugins.ExportGrades"
"""


def notebook_text(assignment: Assignment | None = None, earlier: Sequence[str] = ()) -> str:
    """`earlier` are the folders of the assignments before this one."""
    assignment = assignment or whole_course()
    cells = [
        _cell("markdown", f"{GUIDE_PREFIX}welcome", _WELCOME),
        _cell("code", f"{GUIDE_PREFIX}setup", _SET_UP),
    ]
    if earlier:
        names = ", ".join(map(repr, earlier))
        bring = f"from jumpstart.learner.notebook import bring\n\nbring({names})"
        cells += [
            _cell("markdown", f"{GUIDE_PREFIX}going_on", _GOING_ON),
            _cell("code", f"{GUIDE_PREFIX}bring", bring),
        ]
    for objective in assignment.weights:
        cells += [_lesson_cell(objective), _check_cell(objective, assignment)]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1) + "\n"


def _lesson_cell(objective: Objective) -> dict[str, Any]:
    lesson = objective.lesson.read_text(encoding="utf-8").replace("`python start.py", "`jumpstart")
    pictures = {name: _attachment(objective.folder / name) for _, name in _PICTURE.findall(lesson)}
    text = _PICTURE.sub(r"\1(attachment:\2)", lesson)
    cell = _cell("markdown", f"{GUIDE_PREFIX}lesson_{objective.key}", text)
    return cell | {"attachments": pictures}


def _attachment(picture: Path) -> dict[str, str]:
    return {"image/png": base64.b64encode(picture.read_bytes()).decode("ascii")}


def _check_cell(objective: Objective, assignment: Assignment) -> dict[str, Any]:
    points, words = to_json(assignment.weights[objective]), [f'"{objective.key}"']
    words += [f"points={points}"] * (points != objective.points)
    words += ["kept_passes=False"] * (not assignment.kept_passes)
    words += ["count_skipped=False"] * (not assignment.count_skipped)
    source = f"# {objective.label}, in {GAME_FOLDER}/{objective.module}\ncheck({', '.join(words)})"
    cell = _cell("code", CHECK_PREFIX + objective.key, source)
    cell["metadata"]["nbgrader"] |= {"grade": True, "points": points}
    return cell


def _cell(kind: str, name: str, source: str) -> dict[str, Any]:
    flags = {"grade": False, "solution": False, "task": False, "locked": True}
    metadata = {"nbgrader": {"schema_version": 3, "grade_id": name, **flags}}
    cell = {"cell_type": kind, "id": name, "metadata": metadata, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def build(
    folder: Path, reveal: int = 0, kept_passes: bool = True, schedule: Schedule = NO_SCHEDULE
) -> list[str]:
    """Make the course in a new or empty folder. Returns what the instructor should be told."""
    assignments = _by_folder(schedule.assignments or [whole_course(kept_passes)])
    top, edition = Path(COURSE_ZIP).stem, edition_files(reveal, schedule).items()
    with building(folder) as draft:
        for place, (name, assignment) in enumerate(assignments.items()):
            source, earlier = draft / "source" / name, list(assignments)[:place]
            # Unzipped, start.py would put a .venv in the assignment, which `submit` would refuse.
            files = ((f"{top}/{inner}", data) for inner, data in edition)
            write_zip(source / COURSE_ZIP, files, dated=True)
            write_atomically(source / f"{name}.ipynb", notebook_text(assignment, earlier))
            write_game(source / GAME_FOLDER, 0)
        write_atomically(draft / "nbgrader_config.py", _config(assignments))
    archive = Path("source", next(iter(assignments)), COURSE_ZIP)
    what = "each assignment out when its time comes" if len(assignments) > 1 else "it out"
    lines = [
        f"The nbgrader course is in {folder}. To hand {what}, run these in that folder:",
        *(f"    {line}" for name, each in assignments.items() for line in _commands(name, each)),
        f"Where students share your Python, install only {archive.as_posix()} in it: "
        "the full edition holds the solutions. docs/nbgrader.md has the rest.",
    ]
    if not find_spec("nbgrader"):
        lines.append(
            "This Python has no nbgrader. To install the course with its extra `nbgrader`, run: "
            f'python -m pip install "{folder / archive}[nbgrader]"'
        )
    return lines


def _by_folder(assignments: Sequence[Assignment]) -> dict[str, Assignment]:
    """nbgrader takes an assignment's name for a folder, a pattern and a part of a file's name."""
    found: dict[str, Assignment] = {}
    for each in assignments:
        name = re.sub(r"\W+", "-", each.name or ASSIGNMENT).strip("-")
        if not name or name.casefold() in map(str.casefold, found):
            raise UserError(
                f"nbgrader needs a name of its own for {each.name!r}, in letters and digits. "
                "Rename that assignment in the config."
            )
        found[name] = each
    return found


def _commands(name: str, assignment: Assignment) -> list[str]:
    """nbgrader misreads any time zone but UTC."""
    commands = [f"nbgrader {verb}_assignment {name}" for verb in ("generate", "release")]
    if assignment.due:
        due = f"{assignment.due.astimezone(timezone.utc):%Y-%m-%d %H:%M:%S} UTC"
        commands.insert(0, f'nbgrader db assignment add {name} --duedate="{due}"')
    return commands


def _config(assignments: dict[str, Assignment]) -> str:
    unkept = [name for name, each in assignments.items() if not each.kept_passes]
    kept_passes = len(unkept) < len(assignments)
    return _CONFIG.format(
        kept_passes=kept_passes,
        without_kept_passes=ascii(unkept if kept_passes else []),
        without_skips=ascii([name for name, it in assignments.items() if not it.count_skipped]),
    )
