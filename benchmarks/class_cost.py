"""The CPU that one submission costs, against stock nbgrader: python benchmarks/class_cost.py

Needs Linux, bubblewrap and the extra `nbgrader`. Both sides pay for their start-up once.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import psutil
from measuring import Targets

BATCH = 20


def jumpstart_seconds(folder: Path) -> tuple[float, float]:
    """The CPU of the grader, and of the sandboxed processes, for a batch of finished games."""
    start = time.process_time()
    from jumpstart.classroom.grade import Request, grade_class
    from jumpstart.classroom.sample_class import FINISHED
    from jumpstart.files import write_atomically
    from jumpstart.grading.workers import ProbeProcess

    for number in range(BATCH):
        for name, content in FINISHED.files(f"student {number}").items():
            write_atomically(folder / "class" / f"student-{number}" / name, content)
    sandboxed, close = 0.0, ProbeProcess.close

    def count_and_close(probe: ProbeProcess) -> None:
        # Processes that die with their sandbox are charged to no parent, so ask them first.
        nonlocal sandboxed
        for member in probe.family():
            with suppress(psutil.Error):
                sandboxed += sum(member.cpu_times()[:4])
        close(probe)

    with (
        patch.object(ProbeProcess, "close", count_and_close),
        patch("jumpstart.classroom.jobs._process", lambda: ThreadPoolExecutor(1)),
    ):
        summary = grade_class(Request(folder / "class", folder / "grades", jobs=1))
    if [mark.score for mark in summary.marks] != [100] * BATCH or not sandboxed:
        raise SystemExit("The finished games did not get full marks in the sandbox.")
    return time.process_time() - start, sandboxed


def nbgrader_seconds(folder: Path) -> float:
    import nbformat
    from nbformat.v4 import new_code_cell, new_notebook

    def nbgrader(*words: str) -> None:
        subprocess.run(
            [sys.executable, "-m", "nbgrader", *words], cwd=folder, check=True, capture_output=True
        )

    test = {"grade": True, "solution": False, "locked": True, "points": 1, "schema_version": 3}
    cells = [
        new_code_cell(f"assert {n} == {n}", metadata={"nbgrader": test | {"grade_id": f"t{n}"}})
        for n in range(5)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (folder / "source" / "task").mkdir(parents=True)
    (folder / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "c"\n', "utf-8")
    notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "source" / "task" / "task.ipynb")
    nbgrader("generate_assignment", "task")
    for number in range(BATCH):
        copy = folder / "submitted" / f"student{number}" / "task" / "task.ipynb"
        copy.parent.mkdir(parents=True)
        copy.write_bytes((folder / "release" / "task" / "task.ipynb").read_bytes())
    before = sum(os.times()[2:4])
    nbgrader("autograde", "task")
    if len(list(folder.glob("autograded/*/task/task.ipynb"))) != BATCH:
        raise SystemExit("nbgrader did not grade the batch.")
    return sum(os.times()[2:4]) - before


def main(folder: Path) -> bool:
    grader, sandboxed = (each / BATCH for each in jumpstart_seconds(folder / "jumpstart"))
    theirs = nbgrader_seconds(folder / "nbgrader") / BATCH
    targets = Targets()
    detail = f"{grader:.2f} s + {sandboxed:.2f} s in the sandbox, against {theirs:.2f} s"
    targets.report("CPU for a finished game / nbgrader's", (grader + sandboxed) / theirs, 1, detail)
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
