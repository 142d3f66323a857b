"""What stopped the learner's code: an error, or one of the limits on an experiment."""

import re
from dataclasses import dataclass, field
from typing import Any

CPU_SECONDS = 2
MEMORY_BYTES = 1024**3
PROCESSES = 32
"""Threads count too."""


@dataclass(frozen=True)
class Frame:
    file: str
    line: int
    function: str


@dataclass(frozen=True)
class Fault:
    kind: str
    frames: tuple[Frame, ...] = ()
    """The learner's own calls, the innermost last."""
    type: str = ""
    message: str = ""
    inside: str = ""
    """The function of a library or a given in which the error arose."""
    name: str = ""
    owner: str = ""
    owner_kind: str = ""
    known: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """For a timeout, the lines on which the innermost call was seen."""

    @property
    def place(self) -> Frame | None:
        return self.frames[-1] if self.frames else None

    @property
    def is_the_tools(self) -> bool:
        """Whether it is the experiment that is broken, not the learner's code."""
        return self.kind == "tool" or (self.type == "NameError" and not self.frames)

    @property
    def is_slow(self) -> bool:
        return self.kind in ("timeout", "stuck", "memory")


@dataclass(frozen=True)
class Finding:
    """What is said about a fault or a failure."""

    seen: str
    mistake: str | None = None
    """An entry of objectives/advice.toml."""
    file: str | None = None
    """Left out, this and `line` are where the learner's code was when it stopped."""
    line: int | None = None
    is_lacking: bool = False
    """Whether what is needed has not been written, so that advice may say what to write."""


def read_fault(data: Any) -> Fault:
    """Read a worker's reply. The learner's code shared that process, so trust nothing in it."""
    try:
        texts = ("kind", "type", "message", "inside", "name", "owner", "owner_kind")
        fields: dict[str, Any] = {key: str(data.get(key) or "")[:1000] for key in texts}
        for key, kind in ("known", str), ("members", str), ("lines", int):
            fields[key] = [kind(each) for each in data.get(key, ())]
        frames = (Frame(str(f["file"]), int(f["line"]), str(f["function"])) for f in data["frames"])
        return Fault(frames=tuple(frames), **fields)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        return Fault("crash")


_DUMPED_FRAME = re.compile(r'File ".*?[/\\]jumpstart-\w+[/\\]game[/\\](.+)", line (\d+) in (.+)')


def fault_from_dump(kind: str, dump: str) -> Fault:
    """A dead worker leaves faulthandler's list of calls, the innermost first."""
    found = _DUMPED_FRAME.findall(dump)[::-1]
    frames = (Frame(file.replace("\\", "/"), int(line), name.strip()) for file, line, name in found)
    return Fault(kind, tuple(frames))
