"""The `learner` fixture: runs experiments by name. The `game` fixture is built on it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.errors import ToolError
from jumpstart.grading.allowances import may_have_an_opening, plain_ground
from jumpstart.grading.checks import Wrong
from jumpstart.grading.fault import GARBLED, Fault
from jumpstart.grading.shapes import REPLIES, Shape, fits
from jumpstart.grading.workers import Outcome, Stale, Workers
from jumpstart.workspace.contents import miscased

_IN_THE_GAME = ("game.", "loop.")
_IN_MOTION = ("game.play", "loop.running", "physics.moving")
_REHEARSAL = "loop.rehearsing"


class Stopped(Wrong):
    """The learner's code did not get to the end of an experiment."""

    def __init__(self, outcome: Outcome, fault: Fault, mistake: str | None) -> None:
        super().__init__(f"{fault.type or fault.kind}: {fault.message}", mistake)
        self.fault = fault
        self.flooded = outcome.flooded


class BrokenExperiment(ToolError):
    """An experiment seems to be at fault. The learner's code can make it seem so."""

    def __init__(self, experiment: str, outcome: Outcome, fault: Fault) -> None:
        super().__init__(f"The experiment {experiment} is broken: {fault.message}")
        self.otherwise = Stopped(outcome, GARBLED if fault.kind == "tool" else fault, None)
        """The failure, if the experiment turns out to be sound."""


def finished(outcome: Outcome, mistake: str | None = None) -> Any:
    """The experiment's value. A fault fails the check, with `mistake`'s advice if one is named."""
    __tracebackhide__ = True
    if outcome.fault:
        raise Stopped(outcome, outcome.fault, mistake)
    return outcome.value


class Request(NamedTuple):
    """All that is needed to run an experiment again."""

    experiment: str
    args: list[Any]
    stand_ins: list[str]


class _Asked(Exception):
    """Carries an experiment's name and arguments out of a grader's call, in place of a run."""


class Learner:
    """One objective's view of a workspace."""

    def __init__(self, folder: Path, objective: Objective, workers: Workers) -> None:
        self.folder = folder
        self.objective = objective
        self.output = ""
        self.warning = ""
        self.latest: Request | None = None
        """What was asked last, even if an earlier run gave the answer."""
        self._workers = workers
        self._outcomes: dict[str, tuple[Request, Outcome]] = {}
        self._slow: set[str] = set()
        self._only_listening = False
        self._opening: dict[str, Any] | None = None
        self.asked: list[tuple[Request, Outcome]] = []
        """By the check in hand."""

    def run(
        self,
        experiment: str,
        *args: Any,
        wired: Sequence[str] | None = None,
        shape: Shape | None = None,
    ) -> Any:
        """What graders/experiments/MODULE.FUNCTION returns. A fault fails the check.

        So does a reply that has not got this `shape`. The core's experiments have theirs already.
        """
        value = finished(self.attempt(experiment, *args, wired=wired))
        if shape is not None and not fits(value, shape):
            raise Stopped(Outcome(None), GARBLED, None)
        return value

    def attempt(
        self, experiment: str, *args: Any, wired: Sequence[str] | None = None, alone: bool = False
    ) -> Outcome:
        """Like `run`, but a fault is handed back. Checks that ask the same thing share one run.

        If another objective's module gets in the way, the experiment is run again with inert
        stand-ins for the others. An experiment on the running game names the modules that must
        stay `wired` in. `alone` asks for the stand-ins straight away.
        """
        if self._only_listening:
            raise _Asked(experiment, list(args))
        if self._workers.stale():
            raise Stale
        quest = self.objective
        if quest.is_quest and (fix := miscased(self.folder, quest.module)):
            raise Wrong(fix, at=f"{quest.module}:")
        if quest.is_quest and not (self.folder / quest.module).is_file():
            fix = f"To add it, run: python start.py quest {quest.name}"
            raise Wrong(f"There is no {quest.module}. {fix}", at=f"{quest.module}:")
        is_affected = experiment.startswith(_IN_THE_GAME + _IN_MOTION)
        allowed = self._workers.allowed if is_affected else None
        key = json.dumps([experiment, args, wired, alone, allowed])
        if key not in self._outcomes:
            self._outcomes[key] = self._try_both(experiment, list(args), wired, alone)
        self.latest, outcome = self._outcomes[key]
        self.asked.append(self._outcomes[key])
        self.output = outcome.output or self.output
        fault = outcome.fault
        if fault and fault.is_the_tools:
            raise BrokenExperiment(experiment, outcome, fault)
        return outcome

    def second_try(self, check: Callable[[], object], failure: Wrong) -> Wrong | None:
        """Run a failed check again, as this game may need. Returns the failure that stands.

        Past a real opening, what is seen then is the truth. Any other try counts only if it passes.
        """
        for allow in self._allow_opening, self._allow_ground:
            before = self._workers.allowed, self.latest, self.output, self.asked
            is_fairer = allow()
            if self._workers.allowed == before[0]:
                self.latest, self.output, self.asked = before[1:]
                continue
            self.asked = []
            try:
                check()
            except Wrong as again:
                if is_fairer:
                    failure = again
                else:
                    self._workers.allowed, self.latest, self.output, self.asked = before
            else:
                return None
        return failure

    def pass_opening(self, world: dict[str, Any]) -> bool:
        """Have later experiments start where play does. Returns whether anything comes before."""
        if self._opening is None:
            found = self.attempt("opening.finding", world, wired=["game"]).value
            self._opening = {"beats": 0, "is_there": False} | (found or {})
        if self._opening["beats"]:
            self._workers.allowed = self._workers.allowed | {"opening": self._opening["beats"]}
        return bool(self._opening["is_there"])

    def _allow_opening(self) -> bool:
        asked = [it for it, _ in self.asked if it.experiment.startswith(_IN_THE_GAME)]
        faults = {outcome.fault.kind for _, outcome in self.asked if outcome.fault}
        if not asked or faults & {"syntax", "todo"} or not may_have_an_opening(self.folder):
            return False
        return self.pass_opening(asked[0].args[0])

    def _allow_ground(self) -> bool:
        maps = [it.args[0]["map"] for it, _ in self.asked if it.experiment in _IN_MOTION]
        if maps and (ground := plain_ground(self.folder, "\n".join(maps))):
            allowed = self._workers.allowed
            self._workers.allowed = allowed | {"ground": allowed.get("ground", {}) | ground}
        return False

    def request_in(self, action: Callable[[], object], stand_ins: list[str]) -> Request:
        """The first experiment that `action` asks for. It is not run."""
        self._only_listening = True
        try:
            action()
        except _Asked as asked:
            return Request(asked.args[0], asked.args[1], stand_ins)
        finally:
            self._only_listening = False
        raise ToolError("A plan's `again` has to run the learner's code.")

    def trace(self, request: Request, focus: dict[str, Any]) -> Outcome:
        """Run an experiment again, for a record of what the learner's lines do in it."""
        args = [request.experiment, request.args, focus]
        return self._workers.trace("tracing.traced", args, request.stand_ins)

    def warn(self, message: str) -> None:
        """Add a friendly word to a check that passes."""
        self.warning = message

    def _try_both(
        self, experiment: str, args: list[Any], wired: Sequence[str] | None, alone: bool
    ) -> tuple[Request, Outcome]:
        kept = {self.objective.module, *(f"{name}.py" for name in wired or ())}
        others = {each.module for each in core_objectives()} - kept
        stand_ins = sorted(name.removesuffix(".py") for name in others)
        together, apart = Request(experiment, args, []), Request(experiment, args, stand_ins)
        if alone or self._slow & others:
            return apart, self._ask(apart)

        real = self._ask(together)
        if not real.fault or not others:
            return together, real
        culprit = _culprit(real.fault)
        if real.fault.is_slow and culprit in others:
            self._slow.add(culprit)
        elif real.fault.is_slow and culprit:
            return together, real
        # In the running game, a line of game.py can fail because of what another module did.
        if culprit in others or not culprit or wired is not None:
            isolated = self._ask(apart)
            if real.fault.is_slow and not culprit and not isolated.fault:
                self._slow |= others  # it left no stack, but it is one of them
            if not isolated.fault or culprit in others:
                return apart, isolated
        return together, real

    def _ask(self, request: Request) -> Outcome:
        run = self._workers.run_once if request.experiment == _REHEARSAL else self._workers.run
        outcome = run(*request)
        shape_for, value = REPLIES.get(request.experiment), outcome.value
        if not shape_for or (outcome.fault and value is None):
            return outcome
        shape = shape_for(*request.args)
        if outcome.fault and isinstance(shape, dict) and isinstance(value, dict):
            shape = {key: part for key, part in shape.items() if key in value}  # as far as it got
        if fits(value, shape):
            return outcome
        return replace(outcome, value=None, fault=outcome.fault or GARBLED)


def _culprit(fault: Fault) -> str:
    if fault.type in ("ImportError", "ModuleNotFoundError") and fault.owner:
        module = f"{fault.owner}.py"
        if any(each.module == module for each in core_objectives()):
            return module
    return fault.place.file if fault.place else ""
