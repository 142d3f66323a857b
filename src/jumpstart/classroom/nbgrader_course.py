"""Builds an nbgrader course and its notebook. That takes no nbgrader, though running it does."""

import base64
import json
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jumpstart.classroom.release import building, edition_files
from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.course.stages import write_game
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

_CONFIG = """\
# Import nothing here. After an error in this file nbgrader carries on with its defaults,
# and those run students' notebooks as you.
c = get_config()

c.CourseDirectory.course_id = "jumpstart"

# False grades without bubblewrap. Students' code can then read and change whatever you can.
c.RunChecks.sandbox = True

# False grades only the code as it was handed in, and not the copies kept when objectives passed.
c.RunChecks.kept_passes = {kept_passes}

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

# Without this, autograded/ would hold the starters in place of each student's own modules.
c.Autograde.exclude_overwriting = {{
    "{assignment}": [
{modules}
    ],
}}

# The usual columns, but work that could not be graded gets an empty score instead of a zero.
c.ExportApp.plugin_class = "jumpstart.classroom.nbgrader_plugins.ExportGrades"
"""


def notebook_text() -> str:
    cells = [
        _cell("markdown", f"{GUIDE_PREFIX}welcome", _WELCOME),
        _cell("code", f"{GUIDE_PREFIX}setup", _SET_UP),
    ]
    for objective in core_objectives():
        cells += [_lesson_cell(objective), _check_cell(objective)]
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


def _check_cell(objective: Objective) -> dict[str, Any]:
    source = f'# {objective.label}, in {GAME_FOLDER}/{objective.module}\ncheck("{objective.key}")'
    cell = _cell("code", CHECK_PREFIX + objective.key, source)
    cell["metadata"]["nbgrader"] |= {"grade": True, "points": objective.points}
    return cell


def _cell(kind: str, name: str, source: str) -> dict[str, Any]:
    flags = {"grade": False, "solution": False, "task": False, "locked": True}
    metadata = {"nbgrader": {"schema_version": 3, "grade_id": name, **flags}}
    cell = {"cell_type": kind, "id": name, "metadata": metadata, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def build(folder: Path, reveal: int = 0, kept_passes: bool = True) -> list[str]:
    """Make the course in a new or empty folder. Returns what the instructor should be told."""
    with building(folder) as draft:
        source = draft / "source" / ASSIGNMENT
        # Unzipped, start.py would put a .venv in the assignment, and `submit` would refuse it all.
        top, edition = Path(COURSE_ZIP).stem, edition_files(reveal).items()
        write_zip(source / COURSE_ZIP, ((f"{top}/{n}", data) for n, data in edition), dated=True)
        write_atomically(source / f"{ASSIGNMENT}.ipynb", notebook_text())
        write_game(source / GAME_FOLDER, 0)
        write_atomically(draft / "nbgrader_config.py", _config(kept_passes))
    lines = [
        f"The nbgrader course is in {folder}. To hand it out, run these in that folder:",
        f"    nbgrader generate_assignment {ASSIGNMENT}",
        f"    nbgrader release_assignment {ASSIGNMENT}",
        f"Where students share your Python, install only source/{ASSIGNMENT}/{COURSE_ZIP} in it: "
        "the full edition holds the solutions. docs/nbgrader.md has the rest.",
    ]
    if not find_spec("nbgrader"):
        archive = folder / "source" / ASSIGNMENT / COURSE_ZIP
        lines.append(
            "This Python has no nbgrader. To install the course with its extra `nbgrader`, run: "
            f'python -m pip install "{archive}[nbgrader]"'
        )
    return lines


def _config(kept_passes: bool) -> str:
    modules = (f'        "{GAME_FOLDER}/{each.module}",' for each in core_objectives())
    return _CONFIG.format(
        assignment=ASSIGNMENT, modules="\n".join(modules), kept_passes=kept_passes
    )
