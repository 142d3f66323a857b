"""The pytest plugin that turns a grader's tests into Check records."""

import inspect
from collections.abc import Generator, Iterable
from dataclasses import replace
from pathlib import Path

import pytest

from jumpstart.course.objectives import Objective, every_objective
from jumpstart.errors import ToolError
from jumpstart.grading.checks import Terms, Wrong
from jumpstart.grading.feedback import describe_failure
from jumpstart.grading.learner import Learner, Stopped
from jumpstart.grading.result import Check, waiting_for
from jumpstart.grading.workers import Workers
from jumpstart.workspace.contents import files_to_grade, quests_in


class CheckPlugin:
    def __init__(self) -> None:
        self.records: dict[str, Check] = {}
        """By test name, for the objective in hand."""
        self._slow: set[str] = set()
        self._learner: Learner | None = None

    def begin(self, folder: Path, objective: Objective, workers: Workers) -> None:
        workers.begin(files_to_grade(folder, objective))
        self.records, self._slow = {}, set()
        self._learner = Learner(folder, objective, workers)

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "check(terms): a check of the learner's work")

    @pytest.fixture
    def learner(self) -> Learner | None:
        return self._learner

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Generator[None, object, object]:
        marker = pyfuncitem.get_closest_marker("check")
        if not marker or not self._learner:
            raise ToolError(f"{pyfuncitem.nodeid} has no @check")
        terms: Terms = marker.kwargs["terms"]
        claim = inspect.getdoc(pyfuncitem.function) or pyfuncitem.name
        check = Check(
            claim, "blocked", terms.step, terms.points, terms.wiring, name=pyfuncitem.name
        )
        self._learner.output = self._learner.warning = ""

        name = pyfuncitem.name
        # An endless loop is not worth meeting twice.
        needs = [*terms.needs, *(each for each in terms.after if each in self._slow)]
        if reason := self._unmet(needs):
            self._slow.update([name] if self._slow.intersection(needs) else [])
            self.records[name] = replace(check, message=reason)
            pytest.skip(reason)
        try:
            outcome = yield
        except Wrong as wrong:
            if isinstance(wrong, Stopped) and wrong.fault.is_slow:
                self._slow.add(name)
            if reason := self._unmet(terms.after):
                self.records[name] = replace(check, message=reason)
                pytest.skip(reason)
            failure = self.records[name] = describe_failure(check, wrong, terms.at, self._learner)
            raise pytest.fail.Exception(f"{failure.place}: {failure.message}", False) from None
        # The only place where a pass is recorded: the test ran to its end.
        self.records[name] = replace(check, status="passed", message=self._learner.warning)
        return outcome

    def _unmet(self, names: Iterable[str]) -> str:
        unmet = (each for each in map(self.records.get, names) if each and each.status != "passed")
        return next(map(waiting_for, unmet), "")


class WorkspacePlugin(CheckPlugin):
    """For `pytest graders --workspace DIR`, where pytest runs its own loop."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._workers = Workers()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        objective = objective_of(item)
        if objective.is_quest and objective not in quests_in(self._folder):
            pytest.skip("this side quest has not been added")
        if not self._learner or self._learner.objective != objective:
            self.begin(self._folder, objective, self._workers)

    def pytest_unconfigure(self) -> None:
        self._workers.close()


def objective_of(item: pytest.Item) -> Objective:
    return next(each for each in every_objective() if each.grader.name == item.path.name)
