"""A sample class, graded in every way: python benchmarks/whole_class.py [SIZE]

Needs bubblewrap and the extra `dask`. The usual 300 students take ten to twenty minutes.
"""

import csv
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
from measuring import Targets

from jumpstart.classroom.grade import Request
from jumpstart.classroom.live import watching
from jumpstart.classroom.sample_class import CONFIG, EXPECTED, GRADEBOOK, write_sample_class

JUMPSTART = [sys.executable, "-m", "jumpstart"]


def start_grading(source: Path, out: str, *options: str) -> subprocess.Popen[bytes]:
    files = ["--config", CONFIG, "--gradebook", GRADEBOOK]
    command = [*JUMPSTART, "grade", source.name, "--out", out, *files, *options]
    return subprocess.Popen(command, cwd=source.parent, stdout=subprocess.DEVNULL)


def grade(source: Path, out: str, *options: str) -> tuple[float, float]:
    """The seconds taken, and the most MB that the grader and its pool held between them."""
    start, peak = time.perf_counter(), 0
    with start_grading(source, out, *options) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                grader = psutil.Process(run.pid)
                peak = max(peak, sum(it.memory_info().rss for it in (grader, *grader.children())))
            time.sleep(0.2)
    if run.returncode:
        raise SystemExit(f"grade ended with code {run.returncode}.")
    return time.perf_counter() - start, peak / 1024**2


def grade_with_a_kill(source: Path, out: str, after: int) -> None:
    with start_grading(source, out, "--jobs", "1") as run:
        while len(list((source.parent / out).glob("games/*"))) < after:
            if run.poll() is not None:
                raise SystemExit("grade ended before it could be killed.")
            time.sleep(0.1)
        run.kill()
    grade(source, out, "--jobs", "1")


def grade_on_dask(source: Path, out: str) -> None:
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        grade(source, out, "--scheduler", cluster.scheduler_address)


def outputs(folder: Path) -> set[tuple[str, str]]:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        (name, hashlib.sha256(path.read_bytes()).hexdigest())
        for name, path in files.items()
        if path.is_file() and not name.startswith(".jumpstart-grading/")
    }


def check_at_home(submission: Path) -> object:
    with tempfile.TemporaryDirectory() as home:
        if submission.suffix == ".zip":
            shutil.unpack_archive(submission, home)
        command = [
            *JUMPSTART,
            "check",
            "--json",
            "--dir",
            submission if submission.is_dir() else home,
        ]
        return json.loads(subprocess.run([*map(str, command)], capture_output=True).stdout)


def wrong_grades(folder: Path, out: str) -> int:
    def read(path: Path) -> set[tuple[str, str, str]]:
        with path.open(encoding="utf-8", newline="") as file:
            return {(row["student"], row["status"], row["score"]) for row in csv.DictReader(file)}

    return len({row[0] for row in read(folder / EXPECTED) ^ read(folder / out / "grades.csv")})


def flagged(grades: Path) -> int:
    with grades.open(encoding="utf-8", newline="") as file:
        return sum("memorised" in row["flags"] for row in csv.DictReader(file))


def measure_watch(source: Path, targets: Targets) -> None:
    """A lesson: the first look at everybody, a quiet moment, and then one pupil's save."""
    request = Request(source, source.parent / "live", source.parent / CONFIG, jobs=2)
    with watching(request) as watch:

        def catch_up() -> tuple[int, float]:
            before, start = watch.games_run, time.perf_counter()
            watch.look()
            while not watch.is_settled:
                watch.wait(0.05)
                watch.look()
            return watch.games_run - before, time.perf_counter() - start

        everybody, first = catch_up()
        idle, quiet = catch_up()
        with min(source.glob("*/physics.py")).open("a", encoding="utf-8") as module:
            module.write("# One more line.\n")
        saved, after = catch_up()
    share = len(list(source.iterdir()))
    targets.report("--watch: games run with no change", idle, 0, f"after {everybody} at first")
    targets.report("--watch: games run for one save, other than 1", abs(saved - 1), 0)
    targets.report("--watch: a quiet round / the first", quiet / first, 0.05, f"{quiet:.3f} s")
    targets.report(
        "--watch: the round of one save / the first",
        after / first,
        round(20 / share, 3),
        f"{after:.1f} s",
    )


def main(folder: Path, size: int) -> bool:
    targets = Targets()
    source = write_sample_class(folder / "large", size, "plain")
    tenth, _ = grade(
        write_sample_class(folder / "small", size // 10, "plain"), "two", "--jobs", "2"
    )
    whole, memory = grade(source, "two", "--jobs", "2")
    targets.report(
        "Ten times the class / the class", whole / tenth, 11, f"{whole:.0f} s for {size}"
    )
    targets.report("MB held by the grader and two workers", memory, 500)
    targets.report("Grades that are not the expected ones", wrong_grades(source.parent, "two"), 0)
    targets.report("Students flagged as memorised", flagged(source.parent / "two/grades.csv"), 0)
    first = outputs(source.parent / "two")
    again, _ = grade(source, "two")
    targets.report(
        "Grading again, unchanged / the first time", again / whole, None, f"{again:.0f} s"
    )

    grade_with_a_kill(source, "one", size // 2)
    grade_on_dask(source, "dask")
    for out, how in ("two", "from the cache"), ("one", "one worker, killed once"), ("dask", "dask"):
        different = {name for name, _ in first ^ outputs(source.parent / out)}
        targets.report(f"Files that differ: {how}", len(different), 0, f"of {len(first)}")

    records = json.loads((source.parent / "two" / "results.json").read_bytes())["students"]
    in_class = {record["student"]: record["result"] for record in records}
    submissions = sorted(source.iterdir())
    with ThreadPoolExecutor(2) as pool:
        at_home = zip(submissions, pool.map(check_at_home, submissions), strict=True)
        unlike = sum(in_class[submission.stem] != result for submission, result in at_home)
    targets.report("Results that differ from check's", unlike, 0, f"of {len(submissions)}")
    measure_watch(source, targets)  # last, because it edits a submission
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 300))
