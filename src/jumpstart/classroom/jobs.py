"""Grading games side by side, on this computer's cores or on a dask cluster."""

import hashlib
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jumpstart.classroom.hand_in import grade_hand_in
from jumpstart.course import paths
from jumpstart.course.objectives import find_objective
from jumpstart.errors import UserError
from jumpstart.files.folders import KEPT, files_in, fingerprint, folders_in
from jumpstart.grading.result import Check, Figure, Kept, ObjectiveResult, Result, Trace, TracedLine
from jumpstart.grading.runner import cores
from jumpstart.grading.sandbox import Guard, sandbox_problem
from jumpstart.workspace.changes import Change, Line
from jumpstart.workspace.kept import KeptPass
from jumpstart.workspace.snapshot import Snapshot

_one_at_a_time = threading.Lock()

_TRIES = 2
_BYTES_IN_FLIGHT = 40 * 1024**2
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Job:
    key: str
    game: Path
    objectives: tuple[str, ...]
    guard: Guard
    kept_passes: bool = True
    seed: str = ""
    """For this game's fresh inputs. Nothing about another game's follows from it."""
    task: Callable[..., str] | None = None
    """A function to call in place of `run_job`, with the game, the objectives and the guard."""

    @cached_property
    def size(self) -> int:
        return sum(path.stat().st_size for path in _files(self.game, self.kept_passes).values())


def make_job(
    game: Path,
    objectives: tuple[str, ...],
    guard: Guard,
    tool: str,
    kept_passes: bool = True,
    secret: str = "",
) -> Job:
    """The key is the same for two jobs only if their results must be.

    With the class's `secret`, the game is also tried on fresh inputs.
    """
    files = fingerprint(_files(game, kept_passes))
    key = _digest(tool, objectives, guard, files, folders_in(game), secret)
    return Job(key, game.resolve(), objectives, guard, kept_passes, secret and _digest(secret, key))


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode("utf-8")).hexdigest()


def _files(game: Path, kept_passes: bool) -> dict[str, Path]:
    """All that a result depends on."""
    kept = game.joinpath(*KEPT)
    return files_in(game) | ({"/".join(KEPT): kept} if kept_passes and kept.is_file() else {})


def run_job(
    game: Path, objectives: tuple[str, ...], guard: Guard, kept_passes: bool = True, seed: str = ""
) -> str:
    """The Result, as JSON for `decode_result`."""
    with _one_at_a_time:
        due = [find_objective(key) for key in objectives]
        return _encode(grade_hand_in(game, due, guard, kept_passes, seed))


def run_afar(task: Callable[..., str], game: Snapshot, *how: object) -> str:
    """Run a job on a computer that cannot see the instructor's disk."""
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as folder:
        game.write(Path(folder))
        return task(Path(folder), *how)


def tool_digest() -> str:
    """Changes with anything, other than the game, that could change a Result."""
    versions = (sys.version_info[:2], version("pysdl2"), version("pysdl2-dll"))
    return f"{versions} {fingerprint(paths.package_files() | paths.course_files())}"


def decode_result(text: str) -> Result:
    data = json.loads(text)
    objectives = []
    for key, checks in data["objectives"].items():
        for check in checks:
            check["figures"] = tuple(Figure(**figure) for figure in check["figures"])
            if trace := check.get("trace"):
                lines = tuple(TracedLine(**line) for line in trace["lines"])
                check["trace"] = Trace(trace["heading"], lines)
        own = ObjectiveResult(find_objective(key), tuple(Check(**c) for c in checks))
        if kept := data.get("kept", {}).get(key):
            own = replace(own, kept=_decode_kept(kept), changed=key in data["changed"])
        objectives.append(own)
    remarks = (tuple(data.get(name, ())) for name in ("notes", "refused", "memorised"))
    return Result(tuple(objectives), *remarks)


def _decode_kept(data: dict[str, Any]) -> Kept:
    changes = (
        Change(**each | {"lines": tuple(Line(*line) for line in each["lines"])})
        for each in data["changes"]
    )
    return Kept(KeptPass(**data["record"]), tuple(changes))


def _encode(result: Result) -> str:
    # What a game prints may differ from run to run, and the outputs must not.
    objectives = {
        each.objective.key: [vars(check) | {"output": ""} for check in each.checks]
        for each in result.objectives
    }
    kept = {each.objective.key: asdict(each.kept) for each in result.objectives if each.kept}
    changed = [each.objective.key for each in result.changed]
    return json.dumps(
        {
            "objectives": objectives,
            "notes": result.notes,
            "kept": kept,
            "changed": changed,
            "refused": result.refused,
            "memorised": result.memorised,
        },
        default=asdict,
    )


@dataclass(frozen=True)
class Pool:
    """Each lane runs one job at a time, so a process that dies takes no other job with it."""

    lanes: int
    open_lane: Callable[[], Executor]
    tool: str
    """The `tool_digest` of every lane."""
    is_afar: bool = False

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[str, str | BaseException]]:
        """Each job's key with its result, or with what went wrong, as they finish."""
        with closing(Lanes(self)) as lanes:
            for job in jobs:
                while self._is_full(lanes.jobs):
                    yield from lanes.finished()
                lanes.start(job)
            while lanes.jobs:
                yield from lanes.finished()

    def _is_full(self, running: list[Job]) -> bool:
        size = sum(job.size for job in running) if self.is_afar else 0
        return len(running) >= self.lanes or size > _BYTES_IN_FLIGHT

    def submit(self, lane: Executor, job: Job) -> Future[str]:
        task = job.task or run_job
        how = job.objectives, job.guard, *(() if job.task else (job.kept_passes, job.seed))
        if not self.is_afar:
            return lane.submit(task, job.game, *how)
        files = {
            name: path.read_bytes() for name, path in _files(job.game, job.kept_passes).items()
        }
        game = Snapshot(files, frozenset(folders_in(job.game)))
        return lane.submit(run_afar, task, game, *how)


class Lanes:
    """A pool's processes, each opened when it is first needed and kept until `close`."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._idle: list[Executor] = []
        self._running: dict[Future[str], tuple[Job, Executor, int]] = {}

    @property
    def jobs(self) -> list[Job]:
        return [job for job, _, _ in self._running.values()]

    def start(self, job: Job, attempt: int = 1) -> None:
        lane = self._idle.pop() if self._idle else self.pool.open_lane()
        try:
            future = self.pool.submit(lane, job)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        self._running[future] = job, lane, attempt

    def finished(self, seconds: float | None = None) -> Iterator[tuple[str, str | BaseException]]:
        """Wait at most so long for a job to end. One that goes wrong is started once more."""
        for future in wait(self._running, seconds, FIRST_COMPLETED).done:
            job, lane, attempt = self._running.pop(future)
            error = future.exception()
            if isinstance(error, BrokenExecutor):
                lane.shutdown()
            else:
                self._idle.append(lane)
            if error and attempt < _TRIES:
                self.start(job, attempt + 1)
            else:
                yield job.key, error or future.result()

    def close(self) -> None:
        for lane in self._idle:
            lane.shutdown(wait=False)
        for _, lane, _ in self._running.values():
            lane.shutdown()


@contextmanager
def open_pool(jobs: int | None, scheduler: str | None, guard: Guard) -> Iterator[Pool]:
    with ExitStack() as stack:
        if scheduler:
            yield _cluster(scheduler, jobs, guard, stack)
        else:
            _require_sandbox(sandbox_problem() if guard == "sandbox" else None)
            yield Pool(jobs or cores(), _process, tool_digest())


def _cluster(address: str, jobs: int | None, guard: Guard, stack: ExitStack) -> Pool:
    try:
        from distributed import Client

        client = stack.enter_context(Client(address, timeout=_CONNECT_SECONDS))
    except ImportError as error:
        raise UserError("--scheduler needs dask. Install it: pip install distributed") from error
    except (OSError, ValueError) as error:
        raise UserError(f"No dask scheduler answers at {address}. Check the address.") from error
    tool, digests = tool_digest(), client.run(tool_digest, on_error="return")
    if not digests or any(each != tool for each in digests.values()):
        raise UserError(
            f"The cluster at {address} needs workers, each with the same versions of Python and "
            "of this course as here. Install them, and start the workers again."
        )
    for problem in client.run(sandbox_problem).values() if guard == "sandbox" else ():
        _require_sandbox(problem)
    lanes = jobs or 2 * len(digests)
    return Pool(lanes, lambda: client.get_executor(pure=False), tool, is_afar=True)


def _require_sandbox(problem: str | None) -> None:
    if problem:
        raise UserError(
            f"{problem}\nTo grade without the sandbox, add --no-sandbox. Students' code still has "
            "time limits then, but can read and change your files."
        )


def _process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Stop quietly on Ctrl+C, and do not outlive a `grade` that is killed."""
    signal.signal(signal.SIGINT, lambda *_: sys.exit(130))

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
