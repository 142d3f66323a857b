"""A copy of the course that a test may change, as a teacher would, and earlier releases' files."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jumpstart.course import paths

_FOLDERS = ("src", "graders", "objectives", "resources", "solutions", "starter")


def copy_course(course: Path) -> Path:
    for name in _FOLDERS:
        shutil.copytree(paths.ROOT / name, course / name, ignore=shutil.ignore_patterns("__py*"))
    return course


def python_in(course: Path, *args: object, **env: str) -> subprocess.CompletedProcess[str]:
    """Run Python with that course's `jumpstart`."""
    return subprocess.run(
        [sys.executable, *map(str, args)],
        cwd=course,
        env=os.environ | {"PYTHONPATH": str(course / "src"), "PYTHONUTF8": "1"} | env,
        capture_output=True,
        encoding="utf-8",
    )


def check_in(course: Path, game: Path, objective: int, **env: str) -> dict:
    """One objective's part of `check --json`."""
    ran = python_in(course, "-m", "jumpstart", "check", objective, "--json", "--dir", game, **env)
    assert ran.returncode in (0, 1), ran.stdout + ran.stderr
    [result] = json.loads(ran.stdout)["objectives"]
    return result


def released(pattern):
    """Parameters for the files that each release has left in tests/data/released."""
    found = sorted((paths.ROOT / "tests/data/released").glob(pattern))
    assert found
    return [pytest.param(path, id=path.stem) for path in found]
