"""Workers: starting them primed, talking to them, watching them and making sure that they end."""

import contextlib
import json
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
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from jumpstart.course import paths
from jumpstart.errors import ToolError
from jumpstart.files.folders import SUBMISSION_BYTES
from jumpstart.grading.fault import (
    CPU_SECONDS,
    MEMORY_BYTES,
    PROCESSES,
    Fault,
    fault_from_dump,
    read_fault,
)
from jumpstart.grading.values import decode

if TYPE_CHECKING:
    import psutil

EXPERIMENTS = paths.GRADERS / "experiments"
_LONGEST_LINE = 16 * 1024**2
# Only what Python and SDL need to start: the rest is none of the game's business.
_INHERITED = (
    "PATH HOME USERPROFILE APPDATA SYSTEMROOT PYTHONPATH PYTHONHOME PYTHONUSERBASE "
    "LD_LIBRARY_PATH DYLD_LIBRARY_PATH PYSDL2_DLL_PATH"
)

LOOK_EVERY = 0.1
# Windows does not tell a waiting process from one that is queueing for the CPU, so wait longer.
_IDLE_LOOKS = 100 if sys.platform == "win32" else 20
_WALL_SECONDS = 300

_LIMITS = {
    "cpu": CPU_SECONDS,
    "memory": MEMORY_BYTES,
    "file": SUBMISSION_BYTES,
}
_START_SECONDS = 180
_PATIENCE = 0.02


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
        self._closed = False
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def send(self, message: dict[str, Any]) -> None:
        """If the worker has died, `receive` will say so."""
        if self._process.stdin:
            with contextlib.suppress(OSError, ValueError):
                self._process.stdin.write(json.dumps(message).encode("ascii") + b"\n")
                self._process.stdin.flush()

    def receive(self, timeout: float) -> dict[str, Any] | None:
        """The next message, {"text": …} for any other line, {"eof": True}, or None for silence."""
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            return None
        if not line:
            self._lines.put(line)
            return {"eof": True}
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                return message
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
        if self._process.stdin:
            with contextlib.suppress(OSError):
                self._process.stdin.close()
        shutil.rmtree(self.scratch, ignore_errors=True)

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

    def __init__(self, process: ProbeProcess) -> None:
        self.process = process
        self._started = self._looked = time.monotonic()
        self._first_cpu: float | None = None
        self._cpu = 0.0
        self._idle_looks = 0

    def verdict(self) -> str | None:
        """The kind of fault for which the worker must be stopped, if there is one."""
        now = time.monotonic()
        if now - self._looked < LOOK_EVERY or now - self._started < 3 * LOOK_EVERY:
            return None
        self._looked = now
        import psutil

        cpu, memory, busy = 0.0, 0, False
        family = self.process.family()
        for member in family:
            with contextlib.suppress(psutil.Error):
                cpu += sum(member.cpu_times()[:4])
                memory += member.memory_info().rss
                busy |= member.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        # The worker's own watchdog ticks, so "no progress" has to allow a little.
        idle = cpu - self._cpu < 0.015 and (not busy or sys.platform == "win32")
        self._idle_looks = self._idle_looks + 1 if idle else 0
        self._cpu = cpu
        self._first_cpu = cpu if self._first_cpu is None else self._first_cpu

        if memory > MEMORY_BYTES * 1.1 or len(family) > 2 * PROCESSES:
            return "memory"
        if cpu - self._first_cpu > CPU_SECONDS + 0.5:
            return "timeout"
        if self._idle_looks > _IDLE_LOOKS or now - self._started > _WALL_SECONDS:
            return "stuck"
        return None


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

    def __init__(self, fork: bool | None = None, confinement: Confinement | None = None) -> None:
        self.fork = can_fork() if fork is None else fork
        self.confinement = confinement or Confinement()
        self.stale: Callable[[], bool] = lambda: False
        self._spares: deque[ProbeProcess] = deque()
        self._process: ProbeProcess | None = None
        self._files: dict[str, str] = {}
        self.prime()

    def prime(self) -> None:
        while len(self._spares) < (1 if self.fork else 2):
            self._spares.append(ProbeProcess(self.fork, self.confinement))

    def begin(self, files: dict[str, Path]) -> None:
        """From now on, experiments run in a fresh worker on a copy of these files."""
        self.end()
        self._files = {name: str(path) for name, path in files.items()}

    def end(self) -> None:
        if self._process and self.fork:
            self._process.send({"end": True})
            self._spares.append(self._process)
            self._process = None
        self._discard()

    def run(self, experiment: str, args: list[Any], stand_ins: list[str]) -> Outcome:
        process = self._process or self._open()
        process.send({"experiment": experiment, "args": args, "stand_ins": stand_ins})
        supervisor, dump = Supervisor(process), ""
        while True:
            message = process.receive(_PATIENCE) or {}
            if "value" in message:
                return self._outcome(message)
            if "ended" in message or "eof" in message:
                kind = _cause_of_death(message.get("ended", process), dump)
                break
            dump = (dump + str(message.get("text", "")))[:30_000]
            if self.stale():
                self._discard()
                raise Stale
            if verdict := supervisor.verdict():
                kind = verdict
                break
        if "ended" in message:
            self._spares.append(process)
            self._process = None
        self._discard()
        return Outcome(None, fault_from_dump(kind, dump))

    def close(self) -> None:
        self._discard()
        while self._spares:
            self._spares.pop().close()

    def _outcome(self, reply: dict[str, Any]) -> Outcome:
        fault = read_fault(reply["fault"]) if "fault" in reply else None
        if fault and fault.kind == "timeout" and self.fork and self._process:
            self._spares.append(self._process)  # the worker has ended itself
            self._process = None
        elif fault and fault.is_slow:
            self._discard()
        output = str(reply.get("output", ""))
        return Outcome(decode(reply["value"]), fault, output, bool(reply.get("flooded")))

    def _open(self) -> ProbeProcess:
        # The last worker's code may have killed the process that forks, so try a new one too.
        for _ in range(2):
            self.prime()
            process = self._process = self._spares.popleft()
            said: list[str] = []
            if _await(process, "ready", said):
                rights = [self.confinement.user, self.confinement.processes]
                process.send({"files": self._files, "limits": _LIMITS, "rights": rights})
                if _await(process, "opened", said):
                    return process
            self._discard()
        raise ToolError(f"The checker could not start its worker.\n{''.join(said)[-2000:]}".strip())

    def _discard(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


def _await(process: ProbeProcess, word: str, said: list[str]) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        message = process.receive(1) or {}
        if word in message:
            return True
        if "eof" in message or ("ended" in message and word == "opened"):
            return False
        said[:] = [*said[-40:], str(message.get("text", ""))]
    return False


def _cause_of_death(status: object, dump: str) -> str:
    code = status.exit_code() if isinstance(status, ProbeProcess) else status
    backstop = getattr(signal, "SIGPROF", None)
    if backstop and code in (-backstop, 128 + backstop):
        return "timeout"
    return "crash" if dump or (isinstance(code, int) and code < 0) else "vanished"
