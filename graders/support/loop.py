from collections.abc import Sequence
from typing import Any

from evidence.pictures import screenshots
from evidence.worlds import MEADOW
from jumpstart.grading import game
from jumpstart.grading.checks import Figures
from jumpstart.grading.learner import Learner, finished
from jumpstart.grading.observations import pages
from jumpstart.grading.workers import Outcome
from support.worlds import world

Call = list[Any]


class Play(game.Play):
    def attempt(self, learner: Learner, wired: Sequence[str], alone: bool = False) -> Outcome:
        return learner.attempt("loop.running", world(), vars(self), wired=wired, alone=alone)

    def calls(self, learner: Learner, wired: Sequence[str]) -> list[Call]:
        return list(finished(self.attempt(learner, wired))["calls"])

    def screenshots(
        self, learner: Learner, wired: Sequence[str], layers: Sequence[str] = (), time: str = ""
    ) -> Figures:
        return screenshots(game.Game(learner).on(MEADOW, wired), self, layers, time)


def count(calls: Sequence[Call], name: str) -> int:
    return sum(call[0] == name for call in calls)


def frames(calls: Sequence[Call]) -> list[list[Call]]:
    return [list(calls[page]) for page in pages(call[0] for call in calls)]
