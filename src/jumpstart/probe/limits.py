"""The limits that a worker sets on itself, and the rights that it gives up."""

import contextlib
import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from time import process_time
from types import FrameType
from typing import Any

from jumpstart.probe.clock import really_sleep
from jumpstart.probe.faults import learner_file

if sys.platform != "win32":
    import resource

_SAMPLES = 40
_SAMPLED_SECONDS = 0.03
"""Of CPU time, because on a busy machine the loop may not get a turn between looks."""


class Watchdog:
    """Finds the loop that has used up an experiment's CPU time.

    It is a thread, so it works on every system and no `except:` can swallow it.
    """

    def __init__(
        self,
        folder: Path,
        dump_fd: int,
        limits: dict[str, int],
        time_out: Callable[[dict[str, Any]], None],
    ) -> None:
        self.folder = folder
        self.seconds = limits["cpu"]
        self.time_out = time_out
        self._deadline = 0.0
        self._armed = threading.Event()
        self._finishing = threading.Lock()
        self._main = threading.get_ident()
        threading.Thread(target=self._watch, daemon=True).start()
        if sys.platform != "win32":
            for kind, most in (
                (resource.RLIMIT_AS, limits["memory"]),
                (resource.RLIMIT_FSIZE, limits["file"]),
                (resource.RLIMIT_CORE, 0),
            ):
                with contextlib.suppress(ValueError, OSError):  # macOS refuses a memory limit
                    resource.setrlimit(kind, (most, most))
            # One huge sum never lets a thread run. Then the system ends us, and the stack is shown.
            faulthandler.register(signal.SIGPROF, dump_fd, all_threads=False, chain=True)

    def __enter__(self) -> None:
        self._deadline = process_time() + self.seconds
        self._armed.set()
        self._backstop(self.seconds + 0.5)

    def __exit__(self, *exception: object) -> None:
        with self._finishing:
            self._armed.clear()
        self._backstop(0)

    def _backstop(self, seconds: float) -> None:
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def _watch(self) -> None:
        while self._armed.wait():
            really_sleep(0.05)
            with self._finishing:
                if self._armed.is_set() and process_time() > self._deadline:
                    self.time_out(self._find_loop())

    def _find_loop(self) -> dict[str, Any]:
        """The calls that stay put over many looks. The last of them holds the loop."""
        sys.setswitchinterval(0.0005)
        samples, until = [self._stack()], process_time() + _SAMPLED_SECONDS
        while len(samples) < _SAMPLES or process_time() < until:
            really_sleep(0.0002)
            samples.append(self._stack())
        frames: list[dict[str, Any]] = []
        lines: list[int] = []
        for level in zip(*samples, strict=False):
            frame = level[0][0]
            if any(other is not frame for other, _ in level):
                break
            lines = sorted({line for _, line in level if line})
            file = learner_file(frame.f_code.co_filename, self.folder)
            line = min(lines, default=frame.f_code.co_firstlineno)
            frames.append({"file": file, "line": line, "function": frame.f_code.co_name})
        return {"kind": "timeout", "frames": frames[-20:], "lines": lines}

    def _stack(self) -> list[tuple[FrameType, int]]:
        stack = []
        frame: FrameType | None = sys._current_frames()[self._main]
        while frame:
            stack.append((frame, frame.f_lineno))
            frame = frame.f_back
        return [each for each in reversed(stack) if self._is_learners(each[0])]

    def _is_learners(self, frame: FrameType) -> bool:
        return learner_file(frame.f_code.co_filename, self.folder) is not None


def hide_installed_packages() -> None:
    """Leave only Python's own library in reach, so that a game is graded alike on any computer."""
    library = os.path.dirname(os.path.realpath(os.__file__))
    extensions = os.path.realpath(os.path.join(sys.base_exec_prefix, "DLLs"))

    def is_pythons_own(entry: str) -> bool:
        path = os.path.realpath(entry)
        return path in (library, extensions) or os.path.basename(path) == "lib-dynload"

    sys.path[:] = [entry for entry in sys.path if is_pythons_own(entry) or entry.endswith(".zip")]


def give_up_privileges(user: int | None, processes: int | None) -> None:
    """Become `user`, if one is named, and limit the number of processes and threads."""
    if sys.platform == "win32":
        return
    if processes:
        resource.setrlimit(resource.RLIMIT_NPROC, (processes, processes))
    if user is not None:
        _keep_libraries_in_reach()
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)


def _keep_libraries_in_reach() -> None:
    """Python may live below a folder that only root can enter. An open folder stays reachable."""
    packages = [m.__path__ for m in sys.modules.values() if m and "__path__" in vars(m)]
    for search_path in [sys.path, *(each for each in packages if isinstance(each, list))]:
        search_path[:] = [
            f"/proc/self/fd/{os.open(entry, os.O_RDONLY)}" if os.path.isdir(entry) else entry
            for entry in search_path
        ]
