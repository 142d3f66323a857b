"""What the benchmarks share. Each reports ratios taken in one run, so any machine will do."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(rounds: int, *works: Callable[[], object]) -> list[float]:
    """The median time of each. They take turns, so that a busy moment slows them all alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def trivial_pytest(folder: Path) -> Callable[[], object]:
    """The unit of time for grading: a cold pytest of five trivial tests, in this new folder."""
    folder.mkdir()
    tests = "".join(f"def test_{n}():\n    assert {n} + 1 == {n + 1}\n" for n in range(5))
    (folder / "test_five.py").write_text(tests, encoding="utf-8")
    # Plugins that happen to be installed would slow pytest down, and flatter the ratios.
    plain = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest"]
    return partial(subprocess.run, command, cwd=folder, env=plain, check=True, capture_output=True)


class Targets:
    """Prints each figure beside its target, and remembers a miss for the exit code."""

    def __init__(self) -> None:
        self.missed = False

    def report(self, what: str, figure: float, most: float | None, detail: str = "") -> None:
        miss = most is not None and figure > most
        self.missed |= miss
        target = "" if most is None else f"{'MISSES' if miss else 'at most'} {most:g}"
        print(f"{what:<52}{figure:>8.2f}  {target:<14}{detail}", flush=True)
