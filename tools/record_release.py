"""Keeps what this version's commands write, for later versions to be tested on.

    python tools/record_release.py FOLDER

It makes VERSION.zip, a learner's files, VERSION-class.zip and VERSION-term.zip, a teacher's, and
VERSION-names.json, the names that programs may rely on.
"""

import ast
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from jumpstart.course import paths

CONFIG = 'objectives = [1, 2]\n\n[overrides]\nblank = { score = 5, reason = "Shown in class." }\n'
GRADEBOOK = "Login,Grade\nblank,\nbegun,\nabsent,\n"
TERM = """\
[assignments.week1]
objectives = [1]
due = 2026-03-01 23:59:00
overrides.blank = { add = 2 }

[assignments.week2]
objectives = [1, 2]
rubric.style = 5
"""
MARKS = "student,style,comment\nblank,1,\nbegun,4,Tidy.\n"


def jumpstart(top: Path, *words: str) -> str:
    command = [sys.executable, "-m", "jumpstart", *words]
    return subprocess.check_output(command, cwd=top, encoding="utf-8")


def learners_files(top: Path) -> dict[str, bytes]:
    """A finished game with its quests and kept passes, one skip, two hints, a map and a run."""
    game = top / "my-game"
    jumpstart(top, "new", "blank")
    jumpstart(top, "new", "my-game", "--solved", "all")
    physics = (game / "physics.py").read_bytes()
    shutil.copy(top / "blank/timestep.py", game)
    jumpstart(game, "skip", "3")
    (game / "physics.py").write_bytes(physics.replace(b"jump and grounded", b"False"))
    for _ in range(2):
        jumpstart(game, "hint", "6")
    (game / "physics.py").write_bytes(physics)
    jumpstart(game, "map", "new", "mine")
    jumpstart(game, "map", "convert", "maps/mine.txt")
    run = json.loads(jumpstart(game, "map", "check", "maps/mine.map", "--json"))["run"]
    (game / "runs").mkdir()
    (game / "runs/mine.json").write_text(json.dumps(run), encoding="utf-8")
    jumpstart(game, "submit")
    with zipfile.ZipFile(game / "submission.zip") as archive:
        own = (name for name in archive.namelist() if not name.startswith(("given/", "resources/")))
        files = {name: archive.read(name) for name in own}
    return files | read(game, [game / ".jumpstart/state.json"])


def teachers_files(top: Path) -> dict[str, bytes]:
    """A graded class of two, an nbgrader course's config and notebook, and Gradescope's scripts."""
    write_class(top)
    (top / "grading.toml").write_text(CONFIG, encoding="utf-8")
    (top / "gradebook.csv").write_text(GRADEBOOK, encoding="utf-8")
    sheets = ("--config", "grading.toml", "--gradebook", "gradebook.csv")
    jumpstart(top, "grade", "class", "--out", "out", "--no-sandbox", *sheets)
    jumpstart(top, "release", "nbgrader", "--for", "nbgrader")
    jumpstart(top, "release", "gradescope", "--for", "gradescope")
    with zipfile.ZipFile(top / "gradescope/autograder.zip") as archive:
        archive.extractall(top / "gradescope", ["setup.sh", "run_autograder"])
    kept = ("class/**/*", "out/**/*", "*.toml", "*.csv", "nbgrader/*.py", "**/*.ipynb")
    patterns = (*kept, "gradescope/setup.sh", "gradescope/run_autograder")
    return read(top, (path for each in patterns for path in sorted(top.glob(each))))


def terms_files(top: Path) -> dict[str, bytes]:
    """Two graded weeks without their downloads, an edition's schedule and a catch-up file."""
    write_class(top)
    (top / "term.toml").write_text(TERM, encoding="utf-8")
    (top / "marks.csv").write_text(MARKS, encoding="utf-8")
    grade = ("grade", "class", "--out", "out", "--no-sandbox", "--config", "term.toml")
    jumpstart(top, *grade, "--assignment", "week1")
    jumpstart(top, *grade, "--assignment", "week2", "--marks", "marks.csv")
    jumpstart(top, "release", "edition", "--config", "term.toml")
    jumpstart(top, "release", "catch-up.json", "--catch-up", "1")
    patterns = ("out/**/*", "*.toml", "*.csv", "*.json", "edition/objectives/schedule.json")
    return read(top, (path for each in patterns for path in sorted(top.glob(each))))


def write_class(top: Path) -> None:
    for student, solved in ("blank", "0"), ("begun", "1"):
        jumpstart(top, "new", f"games/{student}", "--solved", solved)
        (top / "class" / student).mkdir(parents=True)
        for module in (top / "games" / student).glob("*.py"):
            shutil.copy(module, top / "class" / student)


def public_names() -> dict[str, str]:
    """By module: all that a given defines, and what the manual lists of the tool."""
    modules: dict[str, list[str]] = {}
    for path in sorted(paths.GIVEN.rglob("*.py")):
        names = modules.setdefault(".".join(path.relative_to(paths.STARTER).parts)[:-3], [])
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.append(node.name)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                stored = (it for target in targets for it in ast.walk(target))
                names += (it.id for it in stored if isinstance(it, ast.Name))
    manual = (paths.ROOT / "docs/api.md").read_text(encoding="utf-8")
    for module, row in re.findall(r"^\| `(jumpstart[\w.]*)` \| (.*?) \|", manual, re.MULTILINE):
        if "probe" not in module and "nbgrader" not in module:  # they cannot always be imported
            modules[module] = re.findall(r"`(\w+)`", row)
    public = {name: [it for it in each if it[0] != "_"] for name, each in modules.items()}
    return {name: " ".join(sorted(set(each))) for name, each in public.items() if each}


def flags_of(*command: str) -> dict[str, str]:
    """Those of this command, and of each below it."""
    text = jumpstart(paths.ROOT, *command, "--help")
    options = " ".join(re.findall(r"^  (-.*?)(?:  |$)", text, re.MULTILINE))
    flags = {" ".join(command): " ".join(sorted(set(re.findall(r"(?<!\S)--?[\w-]+", options))))}
    for below in re.findall(r"^    ([a-z][\w-]*)(?:  |$)", text, re.MULTILINE):
        flags |= flags_of(*command, below)
    return flags


def read(top: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    return {it.relative_to(top).as_posix(): it.read_bytes() for it in paths if it.is_file()}


def main(folder: Path) -> None:
    version = jumpstart(folder, "--version").split()[-1]
    names = json.dumps({"modules": public_names(), "commands": flags_of()}, indent=1)
    (folder / f"{version}-names.json").write_text(f"{names}\n", encoding="utf-8")
    for kind, record in ("", learners_files), ("-class", teachers_files), ("-term", terms_files):
        with tempfile.TemporaryDirectory() as top:
            files = record(Path(top))
        with zipfile.ZipFile(folder / f"{version}{kind}.zip", "w") as archive:
            for file, content in files.items():
                archive.writestr(zipfile.ZipInfo(file), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
