"""How quickly a learner gets a verdict: python benchmarks/feedback.py [--no-fork]

Times are ratios to a cold `python -m pytest` of five trivial tests.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from measuring import Targets, seconds, trivial_pytest

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.course.stages import modules_at, starter_source, write_game
from jumpstart.files.folders import KEPT

JUMPSTART = [sys.executable, "-m", "jumpstart"]
FORK = "--no-fork" not in sys.argv
ENV = os.environ | ({} if FORK else {"JUMPSTART_NO_FORK": "1"})
SLIPS = {
    "window": ("window.show()", "window.show"),
    "renderer": ("Input.QUIT", "Input.JUMP"),
    "timestep": ("while lag", "if lag"),
    "player": ("- camera.x", "+ camera.x"),
    "tilemap": ("row * self.width", "row * self.height"),
    "physics": ("vy += GRAVITY", "vy -= GRAVITY"),
    "camera": ("view / 2", "view"),
    "stopwatch": ("// 60", "// 100"),
}


class Watch:
    """The real watch command, read through a pipe."""

    def __init__(self, process: "subprocess.Popen[bytes]", folder: Path) -> None:
        self.process, self.folder = process, folder
        self._read_verdict()

    def save(self, module: str, source: str) -> float:
        """Seconds from the save to the end of its verdict."""
        start = time.perf_counter()
        (self.folder / module).write_text(source, encoding="utf-8")
        self._read_verdict()
        return time.perf_counter() - start

    def await_trace(self) -> float:
        """Seconds from the end of the verdict to the marked line of its trace."""
        return seconds(lambda: self._read_until(rb" *> +\d+ "))

    def rest(self) -> None:
        """Wait until it has graded the other objectives too, as while a learner types."""
        before, after = -1.0, self._total("cpu")
        while after - before > 0.025:
            time.sleep(0.2)
            before, after = after, self._total("cpu")

    def megabytes(self) -> float:
        self.rest()
        return self._total("memory") / 1e6

    def _total(self, what: str) -> float:
        root = psutil.Process(self.process.pid)
        try:
            family = [root, *root.children(recursive=True)]
            return sum(
                sum(p.cpu_times()[:4]) if what == "cpu" else p.memory_info().rss for p in family
            )
        except psutil.NoSuchProcess:
            return self._total(what)

    def _read_verdict(self) -> None:
        self._said = b""
        self._read_until(rb"Type a letter")

    def _read_until(self, start: bytes) -> None:
        """If the trace was ready before the verdict could be shown, it has been read already."""
        if re.search(rb"(?m)^" + start, self._said):
            return
        for line in self.process.stdout or ():
            self._said += line
            if re.match(start, line):
                return
        raise SystemExit("Watch mode ended early.")


@contextmanager
def watching(folder: Path, objective: Objective) -> Iterator[Watch]:
    write_game(folder, objective.number - 1)
    command = [*JUMPSTART, "--dir", str(folder)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENV
    ) as process:
        watch = Watch(process, folder)
        if objective.number > 2:
            watch.save("game.py", modules_at(objective.number)["game.py"])
        yield watch
        process.communicate(b"q\n")


def main(scratch: Path) -> bool:
    cold_pytest, targets = trivial_pytest(scratch / "trivial"), Targets()
    print(f"Workers start {'by' if FORK else 'without'} fork.")

    for objective in core_objectives():
        versions = modules_at(objective.number)[objective.module], starter_source(objective.module)
        slip = versions[0].replace(*SLIPS[objective.name])
        with watching(scratch / objective.name, objective) as watch:
            rounds, units = [], []
            for _ in range(5):
                times = []
                for turn, source in enumerate([versions[0], slip, versions[1], slip]):
                    watch.rest()
                    units.append(seconds(cold_pytest))
                    if turn == 2:  # a kept pass would take the place of the advice and its trace
                        watch.folder.joinpath(*KEPT).unlink()
                    times.append(watch.save(objective.module, source))
                rounds.append([*times, watch.await_trace()])
        *verdicts, trace = map(statistics.median, zip(*rounds, strict=True))
        unit = statistics.median(units)
        targets.report(
            f"Save to verdict, {objective.name} (slowest of four)",
            max(verdicts) / unit,
            0.35 if FORK else None,
            "{:.0f} ms passing, {:.0f} changed, {:.0f} not begun, {:.0f} with a slip".format(
                *(1000 * each for each in verdicts)
            ),
        )
        detail = f"{trace * 1000:.0f} ms"
        targets.report("  and on to its trace", trace / unit, 1 if FORK else None, detail)

    timestep = core_objectives()[2]
    solved = modules_at(3)[timestep.module]
    with watching(scratch / "long", timestep) as watch:
        watch.rest()
        endless = (
            solved + "\n\ndef catch_up(game, controller, lag):\n    while True:\n        pass\n"
        )
        targets.report("Seconds to report an endless loop", watch.save(timestep.module, endless), 3)
        sizes = []
        for save in range(221):
            source = solved if save % 2 else starter_source(timestep.module)
            watch.save(timestep.module, f"{source}# {save}\n")
            if save % 20 == 0:
                sizes.append(watch.megabytes())
    detail = f"{sizes[1]:.0f} MB, then {sizes[-1]:.0f} MB"
    targets.report("Memory after 200 more saves", sizes[-1] / sizes[1], 1.05, detail)
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder)))
