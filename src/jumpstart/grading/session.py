"""Long pytest sessions that collect each grader once and run it on request.

Starting pytest costs more than grading an objective, and it leaks a little each time. So there are
only as many sessions as there have been objectives in hand at once.
"""

import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from typing import NoReturn, TypeVar

import pytest

from jumpstart.course import paths
from jumpstart.course.objectives import Objective
from jumpstart.errors import ToolError
from jumpstart.grading.doubt import control_games
from jumpstart.grading.plugin import CheckPlugin
from jumpstart.grading.result import ObjectiveResult
from jumpstart.grading.turns import in_turn
from jumpstart.grading.workers import Stale, Workers

_UNUSED_PLUGINS = (
    "cacheprovider capture faulthandler logging warnings junitxml doctest pastebin stepwise "
    "unraisableexception threadexception unittest legacypath tmpdir monkeypatch recwarn "
    "setuponly setupplan terminal terminalprogress subtests debugging"
)
_SETTINGS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}

Answer = TypeVar("Answer")

_idle: list["Session"] = []
_sound: set[Objective] = set()
"""Those whose graders have been tried on the course's own games."""


def in_session(work: Callable[["Session"], Answer]) -> Answer:
    """Have a free session do this in its own thread, and wait for the answer."""
    with in_turn():
        session = _idle.pop() if _idle else Session()
    future: Future[Answer] = Future()

    def request() -> None:
        try:
            with in_turn():
                try:
                    answer = work(session)
                finally:
                    _idle.append(session)
            future.set_result(answer)
        except BaseException as error:
            future.set_exception(error)

    session.requests.put(request)
    return future.result()


class Session:
    """pytest owns the loop that it runs in, so it gets a thread to itself."""

    def __init__(self) -> None:
        self.requests: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._items: dict[Objective, list[pytest.Item]] = {}
        self._session: pytest.Session | None = None
        self._wanted = paths.GRADERS
        self._problems: list[str] = []
        self._error: Exception | None = None
        self._ready = threading.Event()
        self._plugin = CheckPlugin()
        self._thread = threading.Thread(target=self._main, daemon=True)

        saved = {name: os.environ.pop(name) for name in _SETTINGS if name in os.environ}
        os.environ.update(_SETTINGS)
        try:
            self._thread.start()
            self._ready.wait()
        finally:
            for name in _SETTINGS:
                del os.environ[name]
            os.environ.update(saved)
        if self._session is None:
            raise ToolError("pytest could not start.")

    def run(self, folder: Path, objective: Objective, workers: Workers) -> ObjectiveResult:
        result = self._run(folder, objective, workers, strict=False)
        if self._plugin.is_in_doubt and objective not in _sound:
            with closing(Workers()) as untouched:
                for game in control_games(objective):
                    self._run(game, objective, untouched, strict=True)
            _sound.add(objective)
        return result

    def _run(
        self, folder: Path, objective: Objective, workers: Workers, strict: bool
    ) -> ObjectiveResult:
        plugin, items = self._plugin, self._collect(objective)
        plugin.begin(folder, objective, workers, strict)
        self._error = None
        for item, following in zip(items, [*items[1:], None], strict=True):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        if isinstance(self._error, Stale | ToolError):
            raise self._error
        if self._error or len(plugin.records) != len(items):
            raise ToolError(f"The grader of {objective.label} failed.") from self._error
        return ObjectiveResult(objective, tuple(plugin.records.values()))

    def _collect(self, objective: Objective) -> list[pytest.Item]:
        if self._session and objective not in self._items:
            self._wanted = objective.grader
            self._items[objective] = list(self._session.perform_collect([str(objective.grader)]))
        if not self._items[objective]:
            raise ToolError("\n".join([f"{objective.grader} has no checks.", *self._problems]))
        return self._items[objective]

    def _main(self) -> None:
        options = [str(paths.GRADERS), "--noconftest", "--assert=plain"]
        options += ["-c", str(paths.GRADERS / "pytest.ini"), "--rootdir", str(paths.GRADERS)]
        options += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
        try:
            pytest.main(options, plugins=[self._plugin, self])
        finally:
            self._ready.set()

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._problems.append(str(report.longrepr))

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool:
        """To collect one file, pytest would look into all of its neighbours."""
        return not f"{self._wanted}{os.sep}".startswith(f"{collection_path}{os.sep}")

    def pytest_collection(self) -> bool:
        """Collect nothing yet: most gradings need only some of the graders."""
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> NoReturn:
        self._session = session
        self._ready.set()
        while True:
            self.requests.get()()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Nobody reads pytest's own report here, and formatting a traceback is slow."""
        if call.excinfo and isinstance(call.excinfo.value, Exception):
            self._error = self._error or call.excinfo.value
        # Setup has to pass for the test to be called. What became of the test is in the records.
        return pytest.TestReport(item.nodeid, item.location, {}, "passed", None, "setup")
