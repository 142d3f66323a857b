"""The race window. It is started from here, in a process of its own with the learner's game."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, field

BEST, AUTHOR = "best", "author"
TOOL_FAILED = 3


@dataclass(frozen=True)
class Options:
    """Paths are absolute."""

    workspace: str
    nickname_file: str
    map: str | None = None
    ghosts: list[str] = field(default_factory=list)
    """BEST, AUTHOR or run files."""
    replay: str | None = None
    standard: bool = False
    name: str = ""
    skin: str | None = None


def open_race_window(options: Options, show: Callable[[str], None]) -> int:
    """Passes on each line that the game prints. Returns the process's exit code."""
    env = {key: value for key, value in os.environ.items() if not key.startswith("JUMPSTART_")}
    env["PYTHONIOENCODING"] = "utf-8"
    if options.skin:
        env["JUMPSTART_SKIN"] = options.skin
    with subprocess.Popen(
        [sys.executable, "-u", "-B", "-m", __package__, json.dumps(asdict(options))],
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                show(line)
            return process.wait()
        finally:
            process.kill()  # SDL swallows anything gentler
