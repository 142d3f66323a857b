"""A short run of a game in a check's worker, to see that it starts before anybody is sent it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from jumpstart.grading.fault import GARBLED, Fault
from jumpstart.grading.shapes import Shape, fits, many
from jumpstart.grading.workers import Workers
from jumpstart.workspace.mishaps import Mishap, read_rehearsal

_SECONDS = 1.5
_KEYS = [(0.2, "+Right"), (0.4, "+Space"), (0.7, "-Space")]
_REPLY: Shape = {"titles": many(str), "read": many(str), "written": many(str), "notes": list}


@dataclass(frozen=True)
class Trial:
    fault: Fault | None = None
    mishap: Mishap | None = None
    title: str | None = None
    """That of its window. None if it showed none."""
    read: frozenset[str] = frozenset()
    written: frozenset[str] = frozenset()

    @property
    def failed(self) -> bool:
        return bool(self.fault or self.mishap)

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether it failed in a way that other givens could not change."""
        return bool(self.fault and self.fault.kind in ("syntax", "todo"))


def try_out(
    folder: Path, files: Mapping[str, Path], folders: Iterable[str], script: str, workers: Workers
) -> Trial:
    """It runs on a copy of these `files`, with the course's givens."""
    wanted = {**files, **{f"{name}/": folder / name for name in folders}}
    own = {name: path for name, path in wanted.items() if not name.startswith("given/")}
    workers.begin(own, whole_games=True)
    outcome = workers.run("exporting.starting", [script, _SECONDS, _KEYS], [])
    seen, fault = outcome.value, outcome.fault
    if not fits(seen, _REPLY):
        return Trial(fault or GARBLED)
    if fault and fault.kind == "exit" and seen["titles"]:  # sys.exit("Bye!") is a way to quit
        fault = None
    mishap = next(iter(read_rehearsal(folder, seen["notes"]).mishaps), None)
    title = seen["titles"][-1] if seen["titles"] else None
    return Trial(fault, mishap, title, frozenset(seen["read"]), frozenset(seen["written"]))
