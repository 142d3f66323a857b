"""How long each pupil has been on a check. It outlasts a restart of `grade --watch`."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from jumpstart.classroom.standing import Standing
from jumpstart.files import write_atomically
from jumpstart.grading.result import Result

AWAY_SECONDS = 3600
"""With no save and no hint for this long, a pupil is taken to have left."""

FORMAT = 1


@dataclass
class Clock:
    active_at: float = 0.0
    """When they last saved or took a hint."""
    modified: float = 0.0
    """The same, as their files tell it."""
    since: dict[str, float] = field(default_factory=dict)
    """When they came to each check that has not passed since."""
    check: str = ""
    """The one that they are on."""
    claim: str = ""
    hints: int = 0
    most_hints: int = 0

    def saved(self, when: float, modified: float) -> None:
        """Time away is no time stuck."""
        if when - self.active_at > AWAY_SECONDS:
            self.since = dict.fromkeys(self.since.keys() & {self.check}, when)
        self.active_at, self.modified = max(when, self.active_at), modified

    def follow(self, standing: Standing, result: Result) -> None:
        """A crash or a half-saved file hides the check that they are on, and does not end it."""
        for each in result.objectives:
            for check in each.checks:
                if check.status == "passed" or each.is_done:
                    self.since.pop(_key(each.objective.key, check.claim), None)
        problem = standing.crash or standing.next
        if not problem:
            self.check = ""
            return
        key = _key(problem.objective.key, problem.claim)
        if key == self.check or self.check not in self.since or not problem.hides_the_rest:
            self.check, self.claim = key, problem.claim
            self.hints, self.most_hints = problem.hints, problem.most_hints
            self.since.setdefault(key, self.active_at)

    def minutes(self, now: float) -> int:
        return int(max(now - self.since.get(self.check, now), 0) // 60)

    def is_away(self, now: float) -> bool:
        return now - self.active_at > AWAY_SECONDS


def _key(objective: str, claim: str) -> str:
    return f"{objective} {claim}"


def load_clocks(path: Path) -> dict[str, Clock]:
    """By student. If the file is missing or damaged, every clock starts again."""
    try:
        return {
            name: _clock(each) for name, each in json.loads(path.read_bytes())["clocks"].items()
        }
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def _clock(saved: dict[str, object]) -> Clock:
    clock = Clock()
    for name, blank in asdict(clock).items():
        setattr(clock, name, type(blank)(saved[name]))
    clock.since = {check: float(when) for check, when in clock.since.items()}
    return clock


def save_clocks(path: Path, clocks: dict[str, Clock]) -> None:
    saved = {name: asdict(clock) for name, clock in clocks.items()}
    write_atomically(path, json.dumps({"format": FORMAT, "clocks": saved}))
