"""What would spoil the real game although every answer is right, from a rehearsal's notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from jumpstart.course.objectives import GAME
from jumpstart.workspace.naming import Place, say_backslash, say_missing, say_outside, where_named

NOT_IN_CLASS = "not-in-class"

_ANSWERING = "game window timestep player tilemap physics camera stopwatch"
_MODULES = {f"{name}.py" for name in _ANSWERING.split()}
_LONGEST_NAME = 255
_MOST_MISSING = 8
"""Finding where one is named means reading the game's modules."""


@dataclass(frozen=True)
class Mishap:
    kind: str
    """no-resource, second-window, sleeps or NOT_IN_CLASS."""
    seen: str
    place: Place
    module: str
    """The objective's module that has that place, or else the one that called it."""


@dataclass(frozen=True)
class Rehearsal:
    mishaps: Sequence[Mishap] = ()
    maps: Sequence[str] = ()
    """The files that the map reader was meant to read, by their names in the game's folder."""


class _Call(NamedTuple):
    place: Place
    function: str


def read_rehearsal(folder: Path, notes: Any) -> Rehearsal:
    """The learner's code shared a process with whatever wrote the notes, so trust none of them."""
    try:
        maps = dict.fromkeys(str(note["name"]) for note in notes if note["kind"] == "map")
        return Rehearsal(list(_mishaps(folder, notes)), list(maps))
    except (LookupError, TypeError, ValueError, OverflowError):
        return Rehearsal()


def _mishaps(folder: Path, notes: Sequence[Mapping[str, Any]]) -> Iterator[Mishap]:
    missing: set[str] = set()
    windows: list[list[_Call]] = []
    for note in notes:
        calls = [_Call(Place(str(file), int(n)), str(name)) for file, n, name in note["calls"]]
        if not calls:
            continue
        if note["kind"] in ("missing", "outside", "backslash"):
            name = str(note["name"])[:_LONGEST_NAME]
            if name in missing or len(missing) >= _MOST_MISSING:
                continue
            missing.add(name)
            place = where_named(folder, name, [call.place for call in calls])
            if note["kind"] == "missing":
                seen = say_missing(folder, name, note["is_path"])
                yield _mishap("no-resource", seen, place, calls)
            elif note["kind"] == "backslash":
                yield _mishap(NOT_IN_CLASS, say_backslash(name), place, calls)
            else:
                seen = say_outside(name, bool(note["writes"]), str(note["own"])[:_LONGEST_NAME])
                yield _mishap(NOT_IN_CLASS, seen, place, calls)
        elif note["kind"] == "sleep":
            doing = "drawing" if note["during"] == "render" else "an update"
            seen = (
                f"This line waits in the middle of {doing}, and the whole game freezes meanwhile."
            )
            yield _mishap("sleeps", seen, calls[-1].place, calls)
        elif note["kind"] == "closed":
            del windows[-1:]
        elif note["kind"] == "window":
            windows.append(calls)
            if len(windows) == 2:
                yield _second_window(*windows)


def _second_window(first: list[_Call], second: list[_Call]) -> Mishap:
    if all(call.function != "main" for call in first):
        place = [call.place for call in first if call.function == "<module>"][-1]
        seen = "This line opens a window as soon as the file is loaded, so the game opens two."
        return _mishap("second-window", seen, place, first)
    outside = [call for call in second if call.place.file != "window.py"]
    # If both come from one call of open_window, they part inside it.
    is_one_call = first != second and first[: len(outside)] == outside
    place = (second if is_one_call else outside)[-1].place
    return _mishap("second-window", "This line opens a second window.", place, second)


def _mishap(kind: str, seen: str, place: Place, calls: Sequence[_Call]) -> Mishap:
    files = (place.file, *(call.place.file for call in calls[::-1]))
    return Mishap(kind, seen, place, next((file for file in files if file in _MODULES), GAME))
