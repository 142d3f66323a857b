"""Telling blocked code from starved code, where psutil calls every process running."""

from types import SimpleNamespace

import psutil
import pytest

from jumpstart.course.objectives import find_objective
from jumpstart.grading import workers
from jumpstart.grading.workers import LOOK_EVERY, Supervisor
from kits.learner import append
from kits.systems import skip_unless_cpu_time_is_told

WATCHDOG = 0.001
"""The share of a core that a blocked worker uses."""


@pytest.fixture(autouse=True)
def like_a_mac(monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(workers, "_states_are_told", workers._states_are_told.__wrapped__)


@pytest.fixture
def watch(monkeypatch):
    """The verdict on a worker that gets this share of a core, and when it comes, on a toy clock."""

    def run(share, idle_cores, has_blocked=False):
        clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
        monkeypatch.setattr(workers, "time", clock)
        monkeypatch.setattr(workers, "_idle_seconds", lambda: idle_cores * clock.now)
        monkeypatch.setattr(workers, "_states_of", lambda _: {psutil.STATUS_RUNNING})
        worker = SimpleNamespace(
            cpu_times=lambda: [share * clock.now // (1 / 64) / 64],  # as coarse as on Windows
            memory_info=lambda: SimpleNamespace(rss=0),
        )
        supervisor = Supervisor(SimpleNamespace(family=lambda: [worker]), has_blocked=has_blocked)
        while not (verdict := supervisor.verdict()):
            clock.now += 1.01 * LOOK_EVERY
        return verdict, clock.now

    return run


@pytest.mark.parametrize("idle_cores", [0, 1])
@pytest.mark.parametrize(("has_blocked", "seconds"), [(False, 11), (True, 2.3)])
def test_blocked_code_is_stopped_and_sooner_the_next_time(watch, idle_cores, has_blocked, seconds):
    assert watch(WATCHDOG, idle_cores, has_blocked) == ("stuck", pytest.approx(seconds, rel=0.1))


@pytest.mark.parametrize("has_blocked", [False, True])
@pytest.mark.parametrize("share", [0.025, 0.1, 1])
def test_on_a_busy_machine_working_code_gets_all_of_its_cpu_time(watch, share, has_blocked):
    verdict, seconds = watch(share, 0, has_blocked)
    assert verdict == "timeout"
    assert share * seconds > workers.CPU_SECONDS


def test_code_that_polls_while_a_core_is_free_is_waiting(watch):
    assert watch(0.05, 1)[0] == "stuck"


def test_a_real_check_of_blocked_code_ends_with_the_usual_score(grader, game_at, monkeypatch):
    skip_unless_cpu_time_is_told()
    monkeypatch.setattr(workers, "_IN_DOUBT", 1)
    monkeypatch.setattr(workers, "_WALL_SECONDS", float("inf"))
    folder = game_at(8)
    append(folder / "camera.py", "import threading\ndef fluid(*_):\n    threading.Event().wait()\n")
    result = grader.grade(folder, [find_objective("camera")])
    assert (result.score, result.objectives[0].first_problem.mistake) == (4, "stuck")
