"""Running the learner's main() on a pretend computer, and reading what it did."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jumpstart.grading.checks import Figures
from jumpstart.grading.figures import compare, learners_frame
from jumpstart.grading.learner import Learner
from jumpstart.grading.result import Figure
from jumpstart.grading.workers import Outcome
from support.worlds import world

Call = list[Any]
"""A name such as "clear", "copy", "present" or "update", and then its details."""


@dataclass(frozen=True)
class Play:
    seconds: float
    frame: float
    """How long this computer takes to show a frame."""
    keys: Sequence[tuple[float, str]] = ()
    """When each key is pressed, or the window is closed."""
    quits: bool = False
    """Whether the last of the keys asks the game to end."""

    def attempt(self, learner: Learner, wired: Sequence[str], alone: bool = False) -> Outcome:
        return learner.attempt("loop.running", world(), vars(self), wired=wired, alone=alone)

    def calls(self, learner: Learner, wired: Sequence[str]) -> list[Call]:
        return list(learner.run("loop.running", world(), vars(self), wired=wired)["calls"])

    def screenshots(
        self, learner: Learner, wired: Sequence[str], layers: Sequence[str] = (), time: str = ""
    ) -> Figures:
        """The window beside what it should show: the sky, the game's `layers` and a `time`."""

        def figures() -> list[Figure]:
            ideal = {"layers": layers, "time": time}
            shots = learner.attempt("loop.screenshots", world(), vars(self), ideal, wired=wired)
            return [] if shots.fault else compare(*map(learners_frame, shots.value))

        return figures


def count(calls: Sequence[Call], name: str) -> int:
    return sum(call[0] == name for call in calls)


def frames(calls: Sequence[Call]) -> list[list[Call]]:
    """For each present, the calls since the picture was last cleared or presented."""
    shown: list[list[Call]] = []
    page: list[Call] = []
    for call in calls:
        if call[0] == "present":
            shown.append(page)
        page = [] if call[0] in ("clear", "present") else [*page, call]
    return shown
