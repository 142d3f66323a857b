"""What stopped the learner's code: an error, or one of the limits on an experiment."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

CPU_SECONDS = 2
MEMORY_BYTES = 1024**3
PROCESSES = 32
"""Threads count too."""

_MOST_FRAMES = 25
_MOST_NAMES = 5000
_LONGEST_NAME = 100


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
    reach: list[str] = field(default_factory=list)
    """For a name that was not found: what the line could have named, dots and all."""
    lines: list[int] = field(default_factory=list)
    """For a timeout, the lines on which the innermost call was seen."""

    @property
    def place(self) -> Frame | None:
        return self.frames[-1] if self.frames else None

    @property
    def is_the_tools(self) -> bool:
        """Whether it looks as if the experiment is broken. The learner's code can look so too."""
        return self.kind == "tool" or (self.type == "NameError" and not self.frames)

    @property
    def is_slow(self) -> bool:
        return self.kind in ("timeout", "stuck", "memory")


# Faults that the grader finds for itself. Their kind is the one whose message is shown as it is.
GARBLED = Fault(
    "gave-up",
    message="The check could not make sense of what came back from your code. "
    "Look at what your functions return, and at what they change.",
)
TOO_LARGE = Fault(
    "gave-up",
    message="Your code handed back far more than a check can hold. "
    "Look for a list or some text that keeps growing.",
)
OUT_OF_TIME = Fault(
    "gave-up",
    message="Your code has used up the time that these checks have between them. "
    "Look for something slow that happens whenever a file is imported.",
)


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
        fields: dict[str, Any] = {"message": str(data.get("message") or "")[:1000]}
        for key in "kind", "type", "inside", "name", "owner", "owner_kind":
            fields[key] = _name(data.get(key) or "")
        for key, kind in ("known", _name), ("members", _name), ("reach", _name), ("lines", _line):
            fields[key] = list(map(kind, data.get(key, [])[:_MOST_NAMES]))
        frames = (
            Frame(str(each["file"])[:1000], _line(each["line"]), _name(each["function"]))
            for each in data["frames"][-_MOST_FRAMES:]
        )
        return Fault(frames=tuple(frames), **fields)
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        return Fault("crash")


def _name(value: object) -> str:
    return str(value)[:_LONGEST_NAME]


def _line(value: Any) -> int:
    return max(0, min(int(value), 10**9))


def fault_from_dump(kind: str, dump: str, folder: Path) -> Fault:
    """From faulthandler's list of calls, which has the innermost first and nothing but ASCII."""
    # Windows also lists what was survived, and Python 3.14 ends with a list of calls in C.
    dump = re.split(r"(?<!C stack trace) \(most recent call first\)", dump)[-1]
    prefix = re.escape(str(folder).encode("ascii", "backslashreplace").decode("ascii"))
    call = re.compile(rf'File "{prefix}[/\\](?!given[/\\])(.+)", line (\d{{1,9}}) in (\S+)')
    calls = filter(None, (call.search(line[:1000]) for line in reversed(dump.splitlines())))
    return Fault(kind, tuple(Frame(it[1].replace("\\", "/"), int(it[2]), it[3]) for it in calls))
