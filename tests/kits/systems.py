"""What differs from one system to another."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest


def link_or_skip(link: Path, target: Path) -> None:
    """Windows lets few users make a symbolic link. Wine says that it has, and makes nothing."""
    try:
        link.symlink_to(target)
    except OSError:
        pytest.skip("needs symbolic links")
    if not link.is_symlink():
        pytest.skip("needs symbolic links")


def skip_unless_cpu_time_is_told() -> None:
    """Asked about another process, Wine gives the asker's own time, which a new one cannot have."""
    ours = psutil.Process().cpu_times().user
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as child:
        theirs = psutil.Process(child.pid).cpu_times().user
        child.communicate(b"\n")
    if theirs >= ours:
        pytest.skip("needs another process's CPU time")
