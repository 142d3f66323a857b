"""Grading code that somebody else wrote: inside bubblewrap, or as another user."""

import compileall
import importlib.util
import os
import platform
import re
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Literal

from jumpstart.course import paths
from jumpstart.course.objectives import Objective
from jumpstart.errors import ToolError
from jumpstart.files.folders import SUBMISSION_BYTES
from jumpstart.grading.fault import PROCESSES
from jumpstart.grading.result import Result
from jumpstart.grading.runner import Afterwards, Grader
from jumpstart.grading.workers import EXPERIMENTS, Confinement, Workers

Guard = Literal["sandbox", "user", "none"]
"""bubblewrap; another user, for root on a machine without it; or just a process with limits."""

_SYSTEM = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache")
_PACKAGE_TOP = (paths.PACKAGE / "__init__.py", paths.PACKAGE / "moved.py")
_WORKER = (paths.PACKAGE / "probe", paths.GIVEN, EXPERIMENTS)
_SCRATCH_BYTES = 3 * SUBMISSION_BYTES

_OTHER_WAYS = "docs/computers.md shows how to grade safely in WSL 2, or in a private repository."
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_REMEDY = """\
Ubuntu, from 24.04 on, allows that only to programs with an AppArmor profile. To add one, run:
  echo 'abi <abi/4.0>, profile bwrap {bwrap} flags=(unconfined) {{ userns, }}' \\
    | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser --replace /etc/apparmor.d/bwrap"""


def grade_confined(
    folder: Path,
    objectives: Sequence[Objective] | None = None,
    guard: Guard = "sandbox",
    earned: Sequence[Objective] = (),
    afterwards: Afterwards | None = None,
) -> Result:
    """Grade with workers that have seen no other submission. The other cores are for those."""
    confinement = confinement_for(folder.resolve(), guard)
    with Grader(confinement=confinement, lanes=1, afterwards=afterwards) as grader:
        return grader.grade(folder, objectives, earned)


def confinement_for(folder: Path, guard: Guard) -> Confinement:
    if guard == "none":
        return Confinement()
    if sys.platform != "linux":
        raise ToolError("Confining a submission needs Linux.")

    # The count of processes is kept by user, so each grading process has a user of its own.
    user = _spare_user() if os.geteuid() == 0 else None
    if guard == "user":
        if user is None:
            raise ToolError("Only root can run a submission as another user.")
        return Confinement(user=user, processes=PROCESSES)
    # Before Linux 5.14 that count takes in the instructor's own processes outside the sandbox.
    counted_apart = user or [*map(int, re.findall(r"\d+", platform.release())[:2])] >= [5, 14]
    return Confinement(partial(sandboxed, folder), user, PROCESSES if counted_apart else None)


@cache
def sandbox_problem() -> str | None:
    """Why the sandbox cannot be used on this computer, and the fix. None if a trial run works."""
    if sys.platform != "linux":
        return f"The sandbox needs Linux.\n{_OTHER_WAYS}"
    if not (bwrap := shutil.which("bwrap")):
        return "The sandbox needs bubblewrap. On Debian or Ubuntu: sudo apt install bubblewrap"
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as empty:
        workers = Workers(confinement=confinement_for(Path(empty).resolve(), "sandbox"))
        try:
            trial = workers.run("common.names", ["colorsys", ["ONE_THIRD"]], [])
            said = trial.fault and (trial.fault.message or trial.fault.kind)
        except ToolError as error:
            said = str(error).splitlines()[-1]
        finally:
            workers.close()
    if not said:
        return None
    remedy = "Most containers do not allow it, and nor does WSL 1."
    if _apparmor_refuses(said):
        remedy = _APPARMOR_REMEDY.format(bwrap=os.path.realpath(bwrap))
    return f"bubblewrap could not make a sandbox here: {said}\n{remedy}\n{_OTHER_WAYS}"


def _apparmor_refuses(said: str) -> bool:
    """By the kernel's own switch, or else by the two ways in which bubblewrap then fails."""
    if os.access(_APPARMOR_SWITCH, os.R_OK):
        return _APPARMOR_SWITCH.read_bytes().strip() == b"1"
    return bool(re.search("uid map: Permission denied|RTM_NEWADDR", said))


def _spare_user() -> int:
    """A number above ordinary accounts, and inside the range that containers map."""
    return 61_184 + os.getpid() % 4096


def sandboxed(game: Path, command: list[str], scratch: Path) -> list[str]:
    """The worker's `command`, inside a sandbox that can read `game` and write only `scratch`."""
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    libraries = Path(sys.base_prefix, sys.platlibdir).resolve()
    packages = _sdl_packages()

    options = ["--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    if os.geteuid() == 0:
        # A limit on processes does not hold for root, so the worker has to become another user.
        options += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
        for capability in "CAP_SETUID", "CAP_SETGID", "CAP_DAC_OVERRIDE":
            options += ["--cap-add", capability]
    else:
        options += ["--unshare-all"]

    for path in (*map(Path, _SYSTEM), python, libraries):
        options += [*_way_to(path), "--ro-bind-try", str(path), str(path)]
    # An installed course lies among Python's packages, with its graders and solutions.
    shown = (libraries, *map(Path, _SYSTEM))
    hidden = [str(path) for path in _package_folders() if any(map(path.is_relative_to, shown))]
    for name in hidden:
        options += ["--tmpfs", name]
    for path in (*packages, *_PACKAGE_TOP, *_precompiled(), paths.RESOURCES, game):
        options += [*_way_to(path), "--ro-bind", str(path), str(path)]
    options += ["--proc", "/proc", "--dev", "/dev", *_way_to(scratch)]
    before, mount = _bounded(scratch)
    options += [*mount, "--chdir", str(scratch)]
    for name in (*hidden, "/dev", "/"):
        options += ["--remount-ro", name]

    search = dict.fromkeys(str(path.parent) for path in (*packages, paths.PACKAGE))
    options += ["--setenv", "PYTHONPATH", os.pathsep.join(search), "--setenv", "HOME", str(scratch)]
    return [*before, "bwrap", *options, str(python), "-s", *command[1:]]


def _bounded(scratch: Path) -> tuple[list[str], list[str]]:
    """What goes before bubblewrap, and what it is told, for a folder that can hold only so much."""
    if _takes_a_size():
        return [], ["--size", str(_SCRATCH_BYTES), "--tmpfs", str(scratch)]
    # The folder is mounted first, in a namespace that only this sandbox is in.
    mount = f'mount -t tmpfs -o size={_SCRATCH_BYTES},mode=755,nosuid,nodev tmpfs "$0" && exec "$@"'
    before, options = ["unshare", "--mount"], ["--bind", str(scratch), str(scratch)]
    if os.geteuid() != 0:
        before += ["--map-root-user"]
        options += ["--unshare-user", "--uid", str(os.getuid()), "--gid", str(os.getgid())]
    return [*before, "sh", "-c", mount, str(scratch)], options


@cache
def _takes_a_size() -> bool:
    """Ubuntu 22.04 has bubblewrap 0.6.1, and --size came in 0.7."""
    trial = ["bwrap", "--ro-bind", "/", "/", "--size", "4096", "--tmpfs", "/tmp", "true"]
    return b"--size" not in subprocess.run(trial, capture_output=True).stderr


def _way_to(path: Path) -> list[str]:
    """Left to itself, bubblewrap would make these folders so that only their owner can enter."""
    return [word for folder in [*path.parents][-2::-1] for word in ("--dir", str(folder))]


@cache
def _sdl_packages() -> tuple[Path, ...]:
    specs = map(importlib.util.find_spec, ("sdl2", "sdl2dll"))
    return tuple(Path(spec.origin).resolve().parent for spec in specs if spec and spec.origin)


@cache
def _package_folders() -> list[Path]:
    names = [*site.getsitepackages(), *site.getsitepackages([sys.base_prefix]), str(paths.ROOT)]
    folders = {Path(name).resolve() for name in names if Path(name).is_dir()}
    return sorted(each for each in folders if not folders.intersection(each.parents))


@cache
def _precompiled() -> tuple[Path, ...]:
    """The sandbox cannot save bytecode, and compiling the worker for each submission is slow."""
    for folder in _WORKER:
        compileall.compile_dir(folder, quiet=2)
    return _WORKER
