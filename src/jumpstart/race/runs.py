"""A run: the keys that were held, from the spawn at rest. Only those are trusted."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, repeat
from pathlib import Path
from typing import Any

from jumpstart.errors import UserError
from jumpstart.rules.simulation import RULES_VERSION, TICK_RATE

FORMAT = 1
MAX_UPDATES = 3600 * TICK_RATE
MAX_BYTES = 16 * 1024**2
LONGEST_NAME = 40
FROM_MAP_CHECK = {"made_by": "map check"}

Inputs = tuple[tuple[int, str], ...]
"""(updates, keys held), where the keys are some of L, R and J."""


class RunError(UserError):
    """A file that is not a run."""


@dataclass(frozen=True)
class Run:
    player: str
    map_name: str
    map_sha256: str
    ticks: int
    """The time that it claims."""
    inputs: Inputs
    rules: int = RULES_VERSION
    extras: dict[str, Any] = field(default_factory=dict, compare=False)
    """Any other keys of the file. Nothing in here is checked."""

    @property
    def is_custom(self) -> bool:
        """Whether it says that it was made with physics of the learner's own."""
        return self.extras.get("physics") is not None

    @property
    def is_slow(self) -> bool:
        """Whether it says that the game could not keep up with real time."""
        return bool(self.extras.get("slow_motion"))

    @property
    def is_from_map_check(self) -> bool:
        """Whether it says that the route search made it."""
        return FROM_MAP_CHECK.items() <= self.extras.items()

    def keys(self) -> Iterator[str]:
        """What is held on each update."""
        for updates, keys in self.inputs:
            yield from repeat(keys, updates)

    def to_text(self) -> str:
        record = {
            "format": FORMAT,
            "rules": self.rules,
            "player": self.player,
            "map": {"name": self.map_name, "sha256": self.map_sha256},
            "ticks": self.ticks,
            "inputs": self.inputs,
        }
        return json.dumps(record | self.extras) + "\n"


def pack(keys: Iterable[str]) -> Inputs:
    """From the keys of each update to a run's inputs."""
    return tuple((sum(1 for _ in same), held) for held, same in groupby(keys))


def read_run(path: Path) -> Run:
    try:
        with path.open("rb") as file:
            return parse_run(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise RunError(f"Cannot read the run {path}: {error.strerror}. Check the name.") from None


def parse_run(data: bytes, name: str) -> Run:
    """`name` is what an error calls the file."""
    if len(data) > MAX_BYTES:
        raise RunError(f"{name} is larger than 16 MB, the limit for a run.")
    try:
        return _run(json.loads(data, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno}, column {error.colno} is not valid JSON"
    except (UnicodeError, RecursionError):
        problem = "it is not JSON text"
    except ValueError as error:
        problem = str(error)
    raise RunError(f"{name} is not a run: {problem}. Get a fresh copy, or race again.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key stands twice in it")
    return dict(pairs)


def _run(record: Any) -> Run:
    version = _take(record, "format", int, "a whole number")
    if version != FORMAT:
        raise ValueError(f"it has format {version}, which needs a newer version of the course")
    place = _take(record, "map", dict, "an object")
    sha256 = _take(place, "sha256", str, "text").lower()
    if not re.fullmatch(r"[0-9a-f]{64}", sha256):
        raise ValueError('"sha256" should be 64 hexadecimal digits')
    return Run(
        player=tidy_name(_take(record, "player", str, "text")) or "anonymous",
        map_name=tidy_name(_take(place, "name", str, "text")),
        map_sha256=sha256,
        ticks=_take(record, "ticks", int, "a whole number"),
        inputs=_inputs(_take(record, "inputs", list, "a list")),
        rules=_take(record, "rules", int, "a whole number"),
        extras=record,
    )


def _take(record: Any, key: str, kind: type, described: str) -> Any:
    if not isinstance(record, dict) or key not in record:
        raise ValueError(f'it has no "{key}"')
    if type(record[key]) is not kind:
        raise ValueError(f'"{key}" should be {described}')
    return record.pop(key)


def _inputs(items: list[Any]) -> Inputs:
    for number, item in enumerate(items, 1):
        match item:
            case [int(n), str(keys)] if type(n) is int and n >= 0 and set(keys) <= {*"LRJ"}:
                pass
            case _:
                raise ValueError(f'input {number} should look like [40, "RJ"], with L, R or J')
    if sum(updates for updates, _ in items) > MAX_UPDATES:
        raise ValueError("it is longer than one hour of play, the limit for a run")
    return tuple((n, "".join(key for key in "LRJ" if key in keys)) for n, keys in items if n)


def tidy_name(text: str) -> str:
    """A name on one line, short enough for a table, with nothing invisible in it."""
    visible = "".join(letter if letter.isprintable() else " " for letter in text[:400])
    return " ".join(visible.split())[:LONGEST_NAME].rstrip()
