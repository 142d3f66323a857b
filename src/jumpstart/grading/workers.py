"""Workers: starting them primed, talking to them, watching them and making sure that they end."""

import contextlib
import gc
import json
import math
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from jumpstart.course import paths
from jumpstart.errors import ToolError
from jumpstart.files.folders import SUBMISSION_BYTES
from jumpstart.grading.fault import (
    CPU_SECONDS,
    GARBLED,
    MEMORY_BYTES,
    OUT_OF_TIME,
    PROCESSES,
    TOO_LARGE,
    Fault,
    fault_from_dump,
    read_fault,
)
from jumpstart.grading.turns import standing_aside
from jumpstart.grading.values import Decoder, TooLarge
from jumpstart.probe.faults import is_crash_code

if TYPE_CHECKING:
    import psutil

EXPERIMENTS = paths.GRADERS / "experiments"
REPLY_BYTES = 64 * 1024**2
"""What one reply may weigh: its text, its items, and its pixels once they are unpacked."""
OBJECTIVE_BYTES = 2 * REPLY_BYTES
TRACE_BYTES = 8 * 1024**2
"""The same for a trace, whose bytes the grader goes on to parse."""
_SHARED_BYTES = 1024**2
_LONGEST_LINE = 16 * 1024**2
_ITEM_BYTES = 64
# Only what Python and SDL need to start: the rest is none of the game's business.
_INHERITED = (
    "PATH HOME USERPROFILE APPDATA SYSTEMROOT PYTHONPATH PYTHONHOME PYTHONUSERBASE "
    "LD_LIBRARY_PATH DYLD_LIBRARY_PATH PYSDL2_DLL_PATH"
)

LOOK_EVERY = 0.1
_WAITING_SECONDS = 2
_IN_DOUBT = 0.2
"""How much standing still counts as waiting, where the disk or a virus scanner may be to blame."""
_NO_PROGRESS = 0.015
"""Seconds of CPU between looks. The worker's own watchdog ticks, so it is never quite none."""
_TRICKLE = 0.02
"""The share of a core that even a very busy machine gives to code that wants it."""
_WALL_SECONDS = 300
OBJECTIVE_CPU_SECONDS = 30 * CPU_SECONDS
"""Enough for every experiment of any objective to take as long as one may."""
OBJECTIVE_WAITING_SECONDS = 10 * _WAITING_SECONDS
_FOR_TRACES = {"cpu_seconds": 10, "waiting_seconds": 4, "wall_seconds": 60}

_LIMITS = {"memory": MEMORY_BYTES, "file": SUBMISSION_BYTES}
_FOR_WHOLE_GAMES = 5 * CPU_SECONDS
"""An experiment that watches a whole game plays up to a thousand frames of it."""
_START_SECONDS = 180
_PATIENCE = 0.02
_KEPT_CHARACTERS = 30_000


@dataclass(frozen=True)
class Confinement:
    wrap: Callable[[list[str], Path], list[str]] = lambda command, scratch: command
    """From the probe's command and its scratch folder to the command that confines it."""
    user: int | None = None
    """Who a worker becomes before it runs the learner's code."""
    processes: int | None = None


class ProbeProcess:
    def __init__(self, fork: bool, confinement: Confinement) -> None:
        self.fork = fork
        self.scratch = Path(tempfile.mkdtemp(prefix="jumpstart-")).resolve()
        if confinement.user is not None:
            self.scratch.chmod(0o711)
        command = [sys.executable, "-m", "jumpstart.probe", str(self.scratch)]
        command += [str(paths.GIVEN), str(EXPERIMENTS), "fork" if fork else "once"]
        env = {name: os.environ[name] for name in _INHERITED.split() if name in os.environ}
        env.update(PYTHONHASHSEED="0", PYTHONUTF8="1", MALLOC_ARENA_MAX="1", TZ="UTC")
        # Each experiment makes a window, and asking the system for that memory afresh is slow.
        env.update(MALLOC_MMAP_THRESHOLD_=str(32 << 20), MALLOC_TRIM_THRESHOLD_=str(64 << 20))
        env.update(GLIBC_TUNABLES="glibc.malloc.hugetlb=1")
        self._process = subprocess.Popen(
            confinement.wrap(command, self.scratch),
            cwd=self.scratch,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # so that Ctrl+C is the grader's to handle
        )
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=4)
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closed = False
        self.is_used = False
        """Whether a learner's code has run in it, and so could have done it harm."""
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        supplied = paths.supplied_files().items()
        resources = {name: str(it) for name, it in supplied if it.is_relative_to(paths.RESOURCES)}
        self.send({"resources": resources})

    def send(self, message: dict[str, Any]) -> None:
        """It never waits for the worker to read. If that has died, `receive` will say so."""
        self._unsent.put(json.dumps(message).encode("ascii") + b"\n")

    def receive(self, timeout: float) -> dict[str, Any] | None:
        """The next message, {"text": …} for any other line, {"eof": True}, or None for silence.

        A message is given its "weight" in bytes. One that is too heavy to read has no value.
        """
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            return None
        if not line:
            self._lines.put(line)
            return {"eof": True}
        weight = len(line) + _ITEM_BYTES * sum(map(line.count, b",[{"))
        if len(line) >= _LONGEST_LINE or weight > REPLY_BYTES:
            return {"value": None, "weight": REPLY_BYTES + 1}
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                message.pop("eof", None)
                return message | {"weight": weight}
        return {"text": line[:1000].decode("utf-8", "replace")}

    def exit_code(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self._process.wait(1)
        return None

    def family(self) -> list["psutil.Process"]:
        """The process and everything that it started."""
        import psutil

        try:
            root = psutil.Process(self._process.pid)
            return [root, *root.children(recursive=True)]
        except psutil.Error:
            return []

    def close(self) -> None:
        self._closed = True
        if sys.platform == "win32":
            import psutil

            for member in self.family():
                with contextlib.suppress(psutil.Error):
                    member.kill()
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, 9)
        self._process.wait()
        self._unsent.put(b"")
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while line := self._unsent.get():
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._closed:
                line = pipe.readline(_LONGEST_LINE)
                while line != b"\n" and not self._closed:
                    with contextlib.suppress(queue.Full):
                        self._lines.put(line, timeout=0.5)
                        break
                if not line:
                    return


class Supervisor:
    """Counts CPU time and idleness, not the clock, so a busy machine changes no verdict."""

    def __init__(
        self, process: ProbeProcess, cpu_seconds: float = CPU_SECONDS, has_blocked: bool = False
    ) -> None:
        """Code that `has_blocked` before gets no more benefit of the doubt."""
        self.process, self._cpu_seconds = process, cpu_seconds
        self._guess = 1 if has_blocked else _IN_DOUBT
        self.worked = self.waited = 0.0
        """The seconds of each that have been seen, from the first look on."""
        self._started = self._looked = time.monotonic()
        self._cpu: float | None = None
        self._idle = math.inf

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def verdict(self) -> str | None:
        """The kind of fault for which the worker must be stopped, if there is one."""
        now = time.monotonic()
        if now - self._looked < LOOK_EVERY or now - self._started < 3 * LOOK_EVERY:
            return None
        since, self._looked = now - self._looked, now
        import psutil

        cpu, memory = 0.0, 0
        states: set[str] = set()
        family = self.process.family()
        for member in family:
            with contextlib.suppress(psutil.Error):
                cpu += sum(member.cpu_times()[:4])
                memory += member.memory_info().rss
                states |= _states_of(member)
        progress = 0 if self._cpu is None else max(0, cpu - self._cpu)
        self._cpu = cpu
        if _states_are_told():
            self.waited += _seen_waiting(states, progress)
        else:
            self.waited = max(0, self.waited + self._guessed_waiting(progress, since))
        self.worked += progress

        if memory > MEMORY_BYTES * 1.1 or len(family) > 2 * PROCESSES:
            return "memory"
        if self.worked > self._cpu_seconds + 0.5:
            return "timeout"
        if self.waited > _WAITING_SECONDS or self.elapsed > _WALL_SECONDS:
            return "stuck"
        return None

    def _guessed_waiting(self, progress: float, since: float) -> float:
        """With a core to spare, nothing is queueing. Without, a trickle of work is sign of life."""
        before, self._idle = self._idle, _idle_seconds()
        if self._idle - before > since / 2:
            return self._guess * LOOK_EVERY * (progress < _NO_PROGRESS)
        return self._guess * (LOOK_EVERY - progress / _TRICKLE)


def _seen_waiting(states: set[str], progress: float) -> float:
    """How much of the time since the last look counts as waiting of the code's own choice."""
    import psutil

    if psutil.STATUS_RUNNING in states:
        return 0
    if states & {psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED}:
        return _IN_DOUBT * LOOK_EVERY * (progress < _NO_PROGRESS)
    return LOOK_EVERY * (progress < LOOK_EVERY / 2)


def _states_of(process: "psutil.Process") -> set[str]:
    """On Linux each thread has a status of its own, and the main one may be waiting for another."""
    import psutil

    ids = [each.id for each in process.threads()] if sys.platform == "linux" else [process.pid]
    states: set[str] = set()
    for each in ids:
        with contextlib.suppress(psutil.NoSuchProcess):
            states.add(psutil.Process(each).status())
    return states


@cache
def _states_are_told() -> bool:
    """Our threads at a worker's pipes are asleep. Windows and macOS call everything running."""
    import psutil

    return psutil.STATUS_SLEEPING in _states_of(psutil.Process())


def _idle_seconds() -> float:
    import psutil

    return psutil.cpu_times().idle


@dataclass
class Allowance:
    """What is left for an objective's experiments.

    Each objective has its own, so its score is the same alone, in any order, or side by side.
    """

    cpu_seconds: float = OBJECTIVE_CPU_SECONDS
    waiting_seconds: float = OBJECTIVE_WAITING_SECONDS
    wall_seconds: float = _WALL_SECONDS
    """Only a backstop, for code that keeps itself from being given the CPU."""
    room: int = OBJECTIVE_BYTES

    @property
    def is_spent(self) -> bool:
        return min(self.cpu_seconds, self.waiting_seconds, self.wall_seconds) <= 0

    def charge(self, supervisor: Supervisor) -> None:
        self.cpu_seconds -= supervisor.worked
        self.waiting_seconds -= supervisor.waited
        self.wall_seconds -= supervisor.elapsed


class Stale(Exception):
    """The files have changed, so this grading is of no use any more."""


@dataclass(frozen=True)
class Outcome:
    value: Any
    """What the experiment returned or, after a fault, what it had seen so far."""
    fault: Fault | None = None
    output: str = ""
    flooded: bool = False


def can_fork() -> bool:
    """macOS has fork, but not safely once its window libraries are loaded."""
    return sys.platform == "linux" and not os.environ.get("JUMPSTART_NO_FORK")


class Workers:
    """With fork, one primed process makes every worker. Without, spare processes stand ready."""

    def __init__(
        self,
        fork: bool | None = None,
        confinement: Confinement | None = None,
        shared: dict[str, Outcome] | None = None,
    ) -> None:
        """`shared` holds what `run_once` has seen. Empty it whenever the files may have changed."""
        self.fork = can_fork() if fork is None else fork
        self.confinement = confinement or Confinement()
        self._shared = shared
        self._is_as_new = True
        self.stale: Callable[[], bool] = lambda: False
        self._allowance, self._for_traces = Allowance(), Allowance(**_FOR_TRACES)
        self._closed = False
        self._spares: deque[ProbeProcess] = deque()
        self._process: ProbeProcess | None = None
        self._files: dict[str, str] = {}
        self._cpu_seconds = CPU_SECONDS
        self._has_blocked = False
        self.allowed: dict[str, Any] = {}
        """What this game has turned out to need, which every later experiment is told."""
        self.prime()

    def prime(self) -> None:
        while not self._closed and len(self._spares) < (1 if self.fork else 2):
            self._spares.append(ProbeProcess(self.fork, self.confinement))

    def warm_up(self, modules: dict[str, str]) -> None:
        """Let the next worker use the wait for its work to get ready. It runs none of these."""
        if self.fork and self._spares and self._spares[0].is_used:
            spare = self._spares[0]
            if _await(spare, "ready", [], Supervisor(spare)):
                spare.send({"warm_up": modules})
            else:
                self._spares.popleft().close()
                self.prime()

    def begin(self, files: dict[str, Path], whole_games: bool = False) -> None:
        """From now on, experiments run in a fresh worker on a copy of these files."""
        self.end()
        self._allowance, self._for_traces = Allowance(), Allowance(**_FOR_TRACES)
        self._cpu_seconds = _FOR_WHOLE_GAMES if whole_games else CPU_SECONDS
        self._files = {name: str(path) for name, path in files.items()}
        self._has_blocked, self._is_as_new = False, True
        self.allowed = {}

    def end(self) -> None:
        if self._process and self.fork:
            self._process.send({"end": True})
            self._spares.append(self._process)
            self._process = None
        self._discard()

    def run(self, experiment: str, args: list[Any], stand_ins: list[str]) -> Outcome:
        return self._run(experiment, args, stand_ins, self._allowance)

    def run_once(self, experiment: str, args: list[Any], stand_ins: list[str]) -> Outcome:
        """For an experiment that many objectives ask for.

        One run answers for all workers in which the game has changed no file, before it or in it.
        """
        if self._shared is None or not self._is_as_new or self._allowance.is_spent:
            return self.run(experiment, args, stand_ins)
        key = repr((experiment, args, stand_ins, self.allowed, self._files, self._cpu_seconds))
        if key in self._shared:
            return self._shared[key]
        room = self._allowance.room
        outcome = self.run(experiment, args, stand_ins)
        if self._is_as_new and room - self._allowance.room < _SHARED_BYTES:
            self._shared[key] = outcome
        return outcome

    def trace(self, experiment: str, args: list[Any], stand_ins: list[str]) -> Outcome:
        """Run an experiment that only explains a verdict, and so takes nothing from the checks."""
        self._for_traces.room = TRACE_BYTES
        return self._run(experiment, args, stand_ins, self._for_traces)

    def close(self) -> None:
        self._closed = True
        self._discard()
        while self._spares:
            self._spares.pop().close()

    def _run(
        self, experiment: str, args: list[Any], stand_ins: list[str], allowance: Allowance
    ) -> Outcome:
        if allowance.is_spent:
            return Outcome(None, OUT_OF_TIME)
        with standing_aside():
            process = self._process or self._open()
            process.is_used = True
            request = {"experiment": experiment, "args": args, "stand_ins": stand_ins}
            process.send(request | self.allowed)
            return self._await_outcome(process, allowance)

    def _await_outcome(self, process: ProbeProcess, allowance: Allowance) -> Outcome:
        supervisor, dump = Supervisor(process, self._cpu_seconds, self._has_blocked), ""
        while True:
            message = process.receive(_PATIENCE) or {}
            if "value" in message:
                allowance.charge(supervisor)
                return self._outcome(message, allowance)
            if "ended" in message or "eof" in message:
                kind = _cause_of_death(message.get("ended", process), dump)
                break
            dump = (dump + str(message.get("text", "")))[:_KEPT_CHARACTERS]
            if self.stale():
                self._discard()
                raise Stale
            if verdict := supervisor.verdict():
                kind = verdict
                break
        allowance.charge(supervisor)
        self._has_blocked |= kind == "stuck"
        if "ended" in message:
            self._spares.append(process)
            self._process = None
        self._discard()
        return Outcome(None, fault_from_dump(kind, dump, process.scratch / "game"))

    def _outcome(self, reply: dict[str, Any], allowance: Allowance) -> Outcome:
        self._is_as_new &= reply.get("as_new") is True and not reply.get("spent")
        try:
            outcome = read_reply(reply, allowance)
        except ValueError as error:
            self._discard()  # there may be more of it on the way
            return Outcome(None, TOO_LARGE if isinstance(error, TooLarge) else GARBLED)
        fault = outcome.fault
        has_ended = bool(reply.get("spent")) or (fault and fault.kind == "timeout")
        if has_ended and self.fork and self._process:
            self._spares.append(self._process)  # the worker has ended itself
            self._process = None
        elif has_ended or (fault and fault.is_slow):
            self._discard()
        return outcome

    def _open(self) -> ProbeProcess:
        # The last worker's code may have killed the process that forks, so try a new one too.
        for _ in range(2):
            self.prime()
            if self._closed:
                raise Stale
            process = self._process = self._spares.popleft()
            said: list[str] = []
            supervisor = Supervisor(process) if process.is_used else None
            if _await(process, "ready", said, supervisor):
                rights = [self.confinement.user, self.confinement.processes]
                limits = _LIMITS | {"cpu": self._cpu_seconds}
                process.send({"files": self._files, "limits": limits, "rights": rights})
                if _await(process, "opened", said, supervisor):
                    return process
            self._discard()
        raise ToolError(f"The checker could not start its worker.\n{''.join(said)[-2000:]}".strip())

    def _discard(self) -> None:
        self._is_as_new = False
        if self._process:
            self._process.close()
            self._process = None


def read_reply(reply: dict[str, Any], allowance: Allowance) -> Outcome:
    """A ValueError if it makes no sense, or if the allowance has no room for it."""
    room = min(REPLY_BYTES, allowance.room)
    decoder = Decoder(room - reply["weight"])
    if decoder.room < 0:
        raise TooLarge
    value = decoder.decode(reply["value"])
    allowance.room -= room - decoder.room
    if room - decoder.room > TRACE_BYTES:
        gc.collect()  # earlier objectives' failures hold on to their replies until then
    fault = read_fault(reply["fault"]) if "fault" in reply else None
    output = str(reply.get("output", ""))[:_KEPT_CHARACTERS]
    return Outcome(value, fault, output, bool(reply.get("flooded")))


def _await(
    process: ProbeProcess, word: str, said: list[str], supervisor: Supervisor | None
) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline and not (supervisor and supervisor.verdict()):
        message = process.receive(LOOK_EVERY) or {}
        if word in message:
            return True
        if "eof" in message or ("ended" in message and word == "opened"):
            return False
        if "text" in message:
            said[:] = [*said[-40:], str(message["text"])[:1000]]
    return False


def _cause_of_death(status: object, dump: str) -> str:
    code = status.exit_code() if isinstance(status, ProbeProcess) else status
    backstop = getattr(signal, "SIGPROF", None)
    if backstop and code in (-backstop, 128 + backstop):
        return "timeout"
    return "crash" if dump or is_crash_code(code) else "vanished"
