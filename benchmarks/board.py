"""The cost of a leaderboard as the runs grow in number: python benchmarks/board.py"""

import contextlib
import io
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from measuring import Targets

from jumpstart import cli
from jumpstart.race.runs import Run, pack
from jumpstart.race.tracks import Track, shipped_tracks
from jumpstart.race.verification import replay

FEW, MANY = 300, 3000


def variations(track: Track) -> Iterator[Run]:
    """Runs that finish, no two alike: the author's, with some hesitations."""
    author, chance, seen = track.author_run, random.Random(1), set()
    assert author
    while True:
        keys = list(author.keys())
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(keys))
            keys[at:at] = [""] * chance.randint(1, 30)
        run = replace(author, inputs=pack(keys + keys[-1:] * 100), extras={})
        ticks = replay(run, track.tilemap).ticks
        if ticks and ticks > author.ticks and run.inputs not in seen:  # or it is not ranked
            seen.add(run.inputs)
            yield replace(run, ticks=ticks)


def board(folder: Path, runs: list[Run]) -> Callable[[], float]:
    """Each run is another player's, so that the tables grow too."""
    for number, run in enumerate(runs):
        path = folder / "class" / str(number) / "runs" / "best.json"
        path.parent.mkdir(parents=True)
        path.write_text(replace(run, player=f"racer {number}").to_text(), encoding="utf-8")
    return partial(build, folder, len(runs))


def build(folder: Path, count: int) -> float:
    """The CPU time taken. A build is too long for a busy moment to slow both sizes alike."""
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()) as said:
        cli.main(["board", str(folder / "class"), "--out", str(folder / "site")])
    assert f"Ranked {count:,} times" in said.getvalue()
    return time.process_time() - start


def main(folder: Path) -> bool:
    source = variations(shipped_tracks()[0])
    runs = [next(source) for _ in range(MANY)]
    boards = board(folder / "few", runs[:FEW]), board(folder / "many", runs)
    rounds = [[each() for each in boards] for _ in range(3)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    targets = Targets()
    detail = f"{many:.1f} s against {few:.1f} s of CPU"
    targets.report(f"A board of {MANY:,} runs, against {FEW}", many / few, 11, detail)
    return targets.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
