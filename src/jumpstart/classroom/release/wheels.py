"""Collecting everything that start.py installs, for computers with no network."""

import email
import importlib.metadata
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from jumpstart.course import paths
from jumpstart.course.objectives import read_toml
from jumpstart.errors import ToolError, UserError
from jumpstart.files.writing import rename

PYTHONS = ("3.10", "3.11", "3.12", "3.13", "3.14", "3.15")

_FOR_AN_EDITABLE_INSTALL = "editables~=0.3"  # hatchling asks for it only once it is running
_NETWORK_ERROR = re.compile(r"(Connection|Proxy|Timeout|SSL)Error|Could not fetch URL")


@dataclass(frozen=True)
class Platform:
    name: str
    system: str
    machine: str
    tags: tuple[str, ...]
    """The wheels that fit. pip adds older versions of macOS by itself, but not of glibc."""


def _manylinux(machine: str) -> tuple[str, ...]:
    versions = [*(f"manylinux_2_{minor}" for minor in range(28, 4, -1)), "manylinux2014"]
    return tuple(f"{version}_{machine}" for version in versions)


PLATFORMS = (
    Platform("windows", "Windows", "AMD64", ("win_amd64",)),
    Platform("macos", "Darwin", "arm64", ("macosx_11_0_arm64",)),
    Platform("macos-intel", "Darwin", "x86_64", ("macosx_10_15_x86_64",)),
    Platform("linux", "Linux", "x86_64", _manylinux("x86_64")),
    Platform("linux-arm", "Linux", "aarch64", _manylinux("aarch64")),
)


@dataclass(frozen=True)
class Target:
    platform: Platform
    python: str

    def __str__(self) -> str:
        return f"{self.platform.name} with Python {self.python}"

    @property
    def markers(self) -> dict[str, str]:
        """What a requirement's condition, such as `sys_platform == "win32"`, sees there."""
        system = self.platform.system
        return {
            "os_name": "nt" if system == "Windows" else "posix",
            "sys_platform": "win32" if system == "Windows" else system.lower(),
            "platform_system": system,
            "platform_machine": self.platform.machine,
            "platform_python_implementation": "CPython",
            "implementation_name": "cpython",
            "implementation_version": f"{self.python}.0",
            "python_version": self.python,
            "python_full_version": f"{self.python}.0",
        }


def choose_targets(platforms: Sequence[str], pythons: Sequence[str] = ()) -> list[Target]:
    """Every platform with every Python. Each word may be a list with commas."""
    if pythons and not platforms:
        raise UserError("--python chooses the wheels for --offline, so add --offline PLATFORM.")
    versions = [_python(word) for word in _words(pythons)] or PYTHONS
    pairs = (Target(_platform(word), each) for word in _words(platforms) for each in versions)
    return list(dict.fromkeys(pairs))


def _words(lists: Sequence[str]) -> list[str]:
    return [word.strip().lower() for each in lists for word in each.split(",")]


def _platform(word: str) -> Platform:
    for platform in PLATFORMS:
        if word == platform.name or word in platform.tags:
            return platform
    names = ", ".join(platform.name for platform in PLATFORMS)
    raise UserError(f"--offline does not know the platform {word!r}. Choose from: {names}.")


def _python(word: str) -> str:
    if match := re.fullmatch(r"(3\.[1-9][0-9])(\.[0-9]+)?", word):
        return match[1]
    raise UserError(f"--python takes a version from 3.10 on, such as 3.12, not {word!r}.")


def project_settings() -> dict[str, Any]:
    return read_toml(paths.ROOT / "pyproject.toml")


def course_requirements() -> list[str]:
    settings = project_settings()
    building = [*settings["build-system"]["requires"], _FOR_AN_EDITABLE_INSTALL]
    return [*settings["project"]["dependencies"], *building]


def collect_wheels(requirements: Iterable[str], target: Target, into: Path) -> None:
    """Add the wheels that `target` needs to those in `into`.

    pip judges a requirement's condition by the Python that runs it, not by the target. So it
    leaves out, say, what only Windows needs, and is asked again until nothing is lacking.
    """
    roots = list(requirements)
    into.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=into) as name:
        folder = Path(name)
        asked: list[list[str]] = []
        while lacking := unmet(roots, target, folder):
            if lacking in asked:
                raise ToolError(f"pip did not fetch {', '.join(lacking)} for {target}.")
            asked.append(lacking)
            _download(lacking, target, folder)
        for wheel in folder.glob("*.whl"):
            rename(wheel, into / wheel.name)


def unmet(requirements: Iterable[str], target: Target, folder: Path) -> list[str]:
    """What `target` needs, directly or not, that no wheel in `folder` provides."""
    wheels = {parse_wheel_filename(path.name)[:2]: path for path in folder.glob("*.whl")}
    waiting = list(_applying(requirements, target))
    seen, lacking = set(), []
    while waiting:
        wanted = waiting.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        name = canonicalize_name(wanted.name)
        fitting = [key for key in wheels if key[0] == name and key[1] in wanted.specifier]
        if fitting:
            waiting += _applying(_needs(wheels[max(fitting)]), target, wanted.extras)
        else:
            lacking.append(str(wanted))
    return sorted(lacking)


def _applying(
    requirements: Iterable[str], target: Target, extras: Iterable[str] = ()
) -> Iterator[Requirement]:
    """Those that hold on `target`, without their conditions, so that pip cannot misjudge them."""
    settings = [target.markers | {"extra": extra} for extra in ("", *extras)]
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or any(map(requirement.marker.evaluate, settings)):
            requirement.marker = None
            yield requirement


def _needs(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        [name] = (n for n in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", n))
        return email.message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])


def _download(requirements: list[str], target: Target, folder: Path) -> None:
    if not any(importlib.metadata.distributions(name="pip")):
        raise UserError("--offline needs pip, which this Python lacks. Use start.py, which has it.")
    command = [sys.executable, "-I", "-X", "utf8", "-m", "pip", "download", "--dest", str(folder)]
    command += ["--no-input", "--disable-pip-version-check", "--retries", "2", "--quiet"]
    command += ["--only-binary", ":all:", "--implementation", "cp"]
    command += ["--python-version", target.python]
    command += [f"--platform={tag}" for tag in target.platform.tags]
    ran = subprocess.run(
        [*command, *requirements], capture_output=True, encoding="utf-8", errors="replace"
    )
    if ran.returncode:
        raise UserError(_explain(ran.stderr, target))


def _explain(log: str, target: Target) -> str:
    if _NETWORK_ERROR.search(log):
        return "pip could not download the wheels. Check that you are online, then try again."
    if missing := re.search(r"No matching distribution found for ([\w.-]+)", log):
        return (
            f"pip found no wheel of {missing[1]} for {target}.\n"
            "Name just the versions that your students have, for example: --python 3.12"
        )
    ending = "\n".join(f"    {line}" for line in log.strip().splitlines()[-10:])
    return f"pip could not collect the wheels for {target}. It said:\n{ending}"
