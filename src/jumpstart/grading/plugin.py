"""The pytest plugin that turns a grader's tests into Check records."""

import ast
import inspect
import sys
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType

import pytest

from jumpstart.course.objectives import Objective, every_objective
from jumpstart.errors import ToolError
from jumpstart.grading.checks import Terms, Wrong, asserted
from jumpstart.grading.doubt import may_be_the_learners
from jumpstart.grading.fault import GARBLED
from jumpstart.grading.game import Game
from jumpstart.grading.learner import BrokenExperiment, Learner, Stopped
from jumpstart.grading.result import Check, waiting_for
from jumpstart.grading.workers import Outcome, Workers
from jumpstart.workspace.contents import files_to_grade, quests_in

_LONGEST_MESSAGE = 4000
_FIGURE_BYTES = 4 * 1024**2


class CheckPlugin:
    def __init__(self) -> None:
        self.records: dict[str, Check] = {}
        """By test name, for the objective in hand."""
        self.is_in_doubt = False
        """Whether one of them is a failure only if the grader itself is sound."""
        self._strict = False
        self._slow: set[str] = set()
        self._learner: Learner | None = None

    def begin(self, folder: Path, objective: Objective, workers: Workers, strict: bool) -> None:
        """With `strict`, no error in a grader is put down to the learner's code."""
        is_watched = objective.grows_game or objective.from_scratch
        workers.begin(files_to_grade(folder, objective), whole_games=is_watched)
        self.records, self._slow = {}, set()
        self.is_in_doubt, self._strict = False, strict
        self._learner = Learner(folder, objective, workers)

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "check(terms): a check of the learner's work")

    @pytest.fixture
    def learner(self) -> Learner | None:
        return self._learner

    @pytest.fixture
    def game(self) -> Game | None:
        return Game(self._learner) if self._learner else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(
        self, module_path: Path, parent: pytest.Collector
    ) -> pytest.Module | None:
        if b"assert" not in module_path.read_bytes():
            return None  # an ordinary import is quicker, because its bytecode is cached
        return _AssertingGrader.from_parent(parent, path=module_path)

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
        self._learner.asked = []

        name = pyfuncitem.name
        # An endless loop is not worth meeting twice.
        needs = [*terms.needs, *(each for each in terms.after if each in self._slow)]
        if reason := self._unmet(needs):
            self._slow.update([name] if self._slow.intersection(needs) else [])
            self.records[name] = replace(check, message=reason)
            pytest.skip(reason)
        try:
            outcome = yield from self._fairly(pyfuncitem, self._learner)
        except Exception as error:
            wrong = error if isinstance(error, Wrong) else self._doubted(error)
            if isinstance(wrong, Stopped) and wrong.fault.is_slow:
                self._slow.add(name)
            if reason := self._unmet(terms.after):
                self.records[name] = replace(check, message=reason)
                pytest.skip(reason)
            if terms.plan and not wrong.plan:
                wrong.plan = partial(terms.plan, Game(self._learner))
            failure = self.records[name] = self._describe(check, wrong, terms.at, self._learner)
            raise pytest.fail.Exception(f"{failure.place}: {failure.message}", False) from None
        # The only place where a pass is recorded: the test ran to its end.
        self.records[name] = _bounded(
            replace(check, status="passed", message=self._learner.warning)
        )
        return outcome

    def _fairly(self, test: pytest.Function, learner: Learner) -> Generator[None, object, object]:
        try:
            return (yield)
        except Wrong as wrong:
            fixtures = {name: test.funcargs[name] for name in test._fixtureinfo.argnames}
            if failure := learner.second_try(partial(test.obj, **fixtures), wrong):
                raise failure from None
        return True

    def _describe(self, check: Check, wrong: Wrong, at: str, learner: Learner) -> Check:
        from jumpstart.grading.feedback import describe_failure

        if wrong.mistake and wrong.mistake not in learner.objective.advice:
            raise ToolError(f"{learner.objective.label} has no advice called {wrong.mistake}.")
        try:
            return _bounded(describe_failure(check, wrong, at, learner))
        except Exception as error:
            self._doubted(error)
        seen = GARBLED.message if isinstance(wrong, Stopped) else wrong.seen
        return _bounded(
            replace(check, status="failed", message=seen, file=learner.objective.module)
        )

    def _doubted(self, error: Exception) -> Wrong:
        """The failure to record if the learner's code may have caused this. If not, raise it."""
        if self._strict or not may_be_the_learners(error):
            raise error
        self.is_in_doubt = True
        if isinstance(error, BrokenExperiment):
            return error.otherwise
        return Stopped(Outcome(None), GARBLED, None)

    def _unmet(self, names: Iterable[str]) -> str:
        unmet = (each for each in map(self.records.get, names) if each and each.status != "passed")
        return next(map(waiting_for, unmet), "")


def _bounded(check: Check) -> Check:
    """A check outlives the replies that it was made from, so it may keep only a little of them."""
    has_room = sum(len(figure.uri) for figure in check.figures) <= _FIGURE_BYTES
    figures = check.figures if has_room else ()
    bare = replace(check, message=check.message[:_LONGEST_MESSAGE], figures=figures, follow_up=None)
    if not check.follow_up:
        return bare
    return replace(bare, follow_up=partial(_followed_up, bare, check.follow_up))


def _followed_up(bare: Check, follow_up: Callable[[], Check]) -> Check:
    """The verdict stands, whatever the learner's code sends back the second time."""
    try:
        return _bounded(follow_up())
    except Exception as error:
        if not may_be_the_learners(error):
            raise
        return bare


class WorkspacePlugin(CheckPlugin):
    """For `pytest graders --workspace DIR`, where pytest runs its own loop and shows any error."""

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
            self.begin(self._folder, objective, self._workers, strict=True)

    def _describe(self, check: Check, wrong: Wrong, at: str, learner: Learner) -> Check:
        """pytest shows a failure only once, so it is followed up straight away."""
        verdict = super()._describe(check, wrong, at, learner)
        return verdict.follow_up() if verdict.follow_up else verdict

    def pytest_unconfigure(self) -> None:
        self._workers.close()


class _AssertingGrader(pytest.Module):
    """A grader whose own `assert` statements fail the check, even under `python -O`.

    An AssertionError from any other file is still a fault of the tool.
    """

    def _getobj(self) -> ModuleType:
        tree = _Asserts().visit(ast.parse(self.path.read_bytes(), self.path))
        code = compile(ast.fix_missing_locations(tree), self.path, "exec", dont_inherit=True)
        if str(self.path.parent) not in sys.path:  # as pytest does, so that it finds its neighbours
            sys.path.insert(0, str(self.path.parent))
        module = sys.modules[self.path.stem] = ModuleType(self.path.stem)
        vars(module).update(__file__=str(self.path), __asserted__=asserted)
        exec(code, vars(module))
        return module


class _Asserts(ast.NodeTransformer):
    """Turns each `assert` into a call of `asserted`."""

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        nothing: ast.expr = ast.Constant(None)
        match node.test:
            case ast.Compare(value, [op], [other]) if not isinstance(op, ast.In | ast.NotIn):
                relation = type(op).__name__
            case ast.UnaryOp(ast.Not(), value):
                relation, other = "Not", nothing
            case value:
                relation, other = "True", nothing
        message = ast.Lambda(ast.arguments([], [], None, [], [], None, []), node.msg or nothing)
        args = [ast.Constant(ast.unparse(value)), value, ast.Constant(relation), other, message]
        call = ast.Call(ast.Name("__asserted__", ast.Load()), args, [])
        return ast.copy_location(ast.Expr(call), node)


def objective_of(item: pytest.Item) -> Objective:
    return next(each for each in every_objective() if each.grader.name == item.path.name)
