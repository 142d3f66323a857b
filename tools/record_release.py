"""Keeps what this version's commands write, for later versions to be tested on.

    python tools/record_release.py FOLDER

It makes VERSION.zip, a learner's files, and VERSION-class.zip, a teacher's. It goes through the
commands alone, so it works with whichever version this Python has.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

CONFIG = 'objectives = [1, 2]\n\n[overrides]\nblank = { score = 5, reason = "Shown in class." }\n'
GRADEBOOK = "Login,Grade\nblank,\nbegun,\nabsent,\n"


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
    for student, solved in ("blank", "0"), ("begun", "1"):
        jumpstart(top, "new", f"games/{student}", "--solved", solved)
        (top / "class" / student).mkdir(parents=True)
        for module in (top / "games" / student).glob("*.py"):
            shutil.copy(module, top / "class" / student)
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


def read(top: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    return {it.relative_to(top).as_posix(): it.read_bytes() for it in paths if it.is_file()}


def main(folder: Path) -> None:
    version = jumpstart(folder, "--version").split()[-1]
    for name, record in (version, learners_files), (f"{version}-class", teachers_files):
        with tempfile.TemporaryDirectory() as top:
            files = record(Path(top))
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            for file, content in files.items():
                archive.writestr(zipfile.ZipInfo(file), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
