"""Fresh inputs, for telling an answer that is worked out from one that is looked up.

A grader's inputs are in every edition. So beside its checks it may have `@afresh` trials, which ask
the same things about inputs drawn from a secret seed. Only class grading runs them, and they earn
and cost nothing.
"""

import inspect
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jumpstart.grading.checks import Wrong
from jumpstart.grading.game import Game
from jumpstart.grading.learner import Learner, Stopped
from jumpstart.grading.result import ObjectiveResult
from jumpstart.grading.turns import in_turn
from jumpstart.grading.workers import Workers

_LONGEST_EXAMPLE = 200


@dataclass(frozen=True)
class Fresh:
    judge: Callable[..., None]
    """Takes `game` or `learner`, and some cases. It fails as a check does if any is wrong."""
    checks: tuple[Callable[..., None], ...]
    draw: Callable[[random.Random], Any]
    cases: int

    def drawn(self, seed: str) -> list[Any]:
        """Trials that draw in the same way get the same cases, and so can share a trip."""
        dice = random.Random(seed)
        return [self.draw(dice) for _ in range(self.cases)]


def afresh(
    *checks: Callable[..., None], draw: Callable[[random.Random], Any], cases: int = 12
) -> Callable[[Callable[..., None]], Fresh]:
    """Make a trial of work that has passed these `checks`, on cases that `draw` makes one by one.

    Draw only what the checks already ask about, with other numbers. Then any design that passes
    them gets every case right, and a slip that they miss spoils too few to count.
    """
    return lambda judge: Fresh(judge, checks, draw, cases)


def trials_for(result: ObjectiveResult) -> list[Fresh]:
    """Those of its grader whose checks have passed."""
    passed = {check.name for check in result.checks if check.status == "passed"}
    members = vars(sys.modules[result.objective.grader.stem]).values()
    trials = (each for each in members if isinstance(each, Fresh))
    return [each for each in trials if passed.issuperset(it.__name__ for it in each.checks)]


def memorised(folder: Path, result: ObjectiveResult, workers: Workers, seed: str) -> str:
    """What was seen, if the work holds only for the published inputs. Its worker must be open."""
    # Whatever goes wrong here, the student's grade has to stand.
    with in_turn(), suppress(Exception):
        return next(_findings(folder, result, workers, seed), "")
    return ""


def _findings(folder: Path, result: ObjectiveResult, workers: Workers, seed: str) -> Iterator[str]:
    learner = Learner(folder, result.objective, workers)
    for trial in trials_for(result):
        failures = _failures(trial, learner, trial.drawn(f"{seed} {result.objective.key}"))
        # If the published inputs fail too by now, the worker is spent, and that shows nothing.
        again = Learner(folder, result.objective, workers)
        if failures and not any(failure(check, again) for check in trial.checks):
            yield (
                f'{result.objective.module} passes "{inspect.getdoc(trial.checks[-1])}", but '
                f"fails {len(failures)} of {trial.cases} fresh cases of the same kind. "
                f"One of them: {_example(failures[0])}"
            )


def _failures(trial: Fresh, learner: Learner, cases: Sequence[Any]) -> list[Wrong]:
    """One for each wrong case, or none if more than a quarter are right.

    So one trip with just over a quarter of them clears honest work.
    """
    spare = len(cases) // 4
    if not failure(trial.judge, learner, cases[: spare + 1]):
        return []
    failures: list[Wrong] = []
    for done, case in enumerate(cases, 1):
        failures += filter(None, [failure(trial.judge, learner, [case])])
        if done - len(failures) > spare:
            return []
    return failures


def failure(test: Callable[..., None], learner: Learner, *cases: object) -> Wrong | None:
    """How a check, or a trial with its cases, falls short."""
    fixtures = {"learner": learner, "game": Game(learner)}
    wanted = (fixtures[name] for name in inspect.signature(test).parameters if name in fixtures)
    try:
        test(*wanted, *cases)
    except Wrong as wrong:
        return wrong
    return None


def _example(wrong: Wrong) -> str:
    seen = wrong.seen
    if isinstance(wrong, Stopped):
        place = wrong.fault.place
        where = f" at {place.file}:{place.line}" if place else ""
        seen = f"It stops{where} with {wrong.fault.type or wrong.fault.kind}."
    return " ".join(seen.split())[:_LONGEST_EXAMPLE]
