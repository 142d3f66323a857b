"""The race window. It is started from here, in a process of its own with the learner's game."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path

from jumpstart.workspace.launch import Process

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
    code: str | None = None
    """The folder of the game to race, if that is not the workspace."""
    has_opening: bool = False
    in_parts: bool = False
    label: str = ""

    @property
    def folder(self) -> Path:
        return Path(self.code or self.workspace)


def open_race_window(options: Options, show: Callable[[str], None]) -> int:
    """Passes on what the game prints. Returns the process's exit code."""
    arguments = ["-m", __name__, json.dumps(asdict(options))]
    skin = Path(options.skin) if options.skin else None
    with closing(Process(arguments, skin=skin, share_stdin=True)) as process:
        for text in process.output():
            show(text)
    return process.close()
