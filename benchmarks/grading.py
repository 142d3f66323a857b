"""How long grading takes, at home and in class: python benchmarks/grading.py [--no-fork]

Times are wall time on two cores, as ratios to a cold `python -m pytest` of five trivial tests.
The class needs Linux and bubblewrap, and is left out with --no-fork.
"""

import csv
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import Targets, seconds, side_by_side, trivial_pytest

from jumpstart.classroom.sample_class import FINISHED
from jumpstart.course.stages import write_game
from jumpstart.files.writing import write_files

FORK = sys.platform == "linux" and "--no-fork" not in sys.argv
STUDENTS = 30
ROUNDS = 5


def main(scratch: Path) -> bool:
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a learner's Python keeps its bytecode
    cold_pytest, targets = trivial_pytest(scratch / "trivial"), Targets()

    def jumpstart(*words: str) -> None:
        command = [sys.executable, "-m", "jumpstart", *words]
        env = os.environ | ({} if FORK else {"JUMPSTART_NO_FORK": "1"})
        subprocess.run(command, cwd=scratch, env=env, check=True, capture_output=True)

    write_game(scratch / "finished", 8)
    unit, check = side_by_side(15, cold_pytest, lambda: jumpstart("check", "--dir", "finished"))
    detail = f"{check:.2f} s against {unit:.2f} s"
    targets.report("A cold check / cold pytest", check / unit, 3 if FORK else None, detail)
    if not FORK:
        return targets.missed

    for number in range(STUDENTS):
        write_files(scratch / "class" / f"student-{number}", FINISHED.files(f"student {number}"))
    units, classes = [], []
    for _ in range(ROUNDS):
        units += [seconds(cold_pytest) for _ in range(5)]
        classes.append(seconds(lambda: jumpstart("grade", "class", "--out", "out", "--jobs", "2")))
        with (scratch / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            if [float(row["score"]) for row in csv.DictReader(file)] != [100] * STUDENTS:
                raise SystemExit("The finished games did not get full marks.")
        shutil.rmtree(scratch / "out")
    unit, each = statistics.median(units), statistics.median(classes) / STUDENTS
    detail = f"{each:.2f} s against {unit:.2f} s, in a class of {STUDENTS}"
    targets.report("A class, per finished submission / cold pytest", each / unit, 1.5, detail)
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder)))
