"""Submissions that tamper with their worker cost only their own checks."""

import shutil
import sys
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest

from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import core_objectives, find_objective, side_quests
from jumpstart.course.stages import write_quest
from jumpstart.grading import workers as limits
from jumpstart.grading.fault import GARBLED, OUT_OF_TIME, TOO_LARGE
from jumpstart.grading.runner import Grader
from jumpstart.grading.workers import Allowance, Workers, can_fork
from jumpstart.workspace.contents import files_to_grade
from kits.course import check_in, copy_course, python_in
from kits.learner import append
from kits.systems import skip_unless_cpu_time_is_told

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[1] / "data" / "hostile"
WINDOW, CAMERA = find_objective("window"), find_objective("camera")
SERVING = "import sys\nserving = sys.modules['jumpstart.probe.serving']\n"
SENDING = f"""{SERVING}
import os
def send(text):
    scopes = (frame.f_locals for frame, _ in serving.traceback.walk_stack(sys._getframe()))
    channel = next(scope["channel"] for scope in scopes if "channel" in scope)
    os.write(channel.fd, text.encode() + b"\\n")
"""


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text(encoding="utf-8")


def first_message(result):
    return result.objectives[0].first_problem.message


@pytest.fixture
def workers():
    with closing(Workers()) as workers:
        yield workers


def test_empty_replies_earn_nothing(grader, game_at):
    folder = game_at(0)
    for quest in side_quests():
        write_quest(folder, quest)
    for objective in *core_objectives(), *side_quests():
        path = folder / objective.module
        path.write_bytes(sample("empty_reply").encode() + path.read_bytes())
    assert grader.grade(folder, core_objectives() + side_quests()).score == 0


def test_empty_series_earn_nothing(grader, game_at):
    folder = game_at(0)
    for name in "camera.py", "physics.py":
        append(folder / name, sample("empty_series"))
    assert grader.grade(folder, [find_objective("physics"), CAMERA]).score == 0


@pytest.mark.parametrize(
    "code",
    [
        sample("reply_memory").replace("N = 24", "N = 8"),
        f"{SERVING}serving.plain = lambda *_: [[]] * 10**6",
        f"{SERVING}serving.plain = lambda *_: 'x' * 2 * 10**7",
    ],
    ids=["packed", "many items", "long line"],
)
def test_a_huge_reply_is_refused_before_it_is_unpacked(grader, game_at, code):
    folder = game_at(8)
    append(folder / "window.py", code)
    tracemalloc.start()
    try:
        result = grader.grade(folder, [WINDOW])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (result.score, first_message(result)) == (0, TOO_LARGE.message)
    assert peak < 3 * limits.REPLY_BYTES


def test_an_objective_s_replies_have_a_limit_between_them(workers, game_at):
    folder = game_at(0)
    append(folder / "window.py", f"BULK = bytes({limits.OBJECTIVE_BYTES * 2 // 5})")
    for _ in range(2):  # the next objective starts afresh
        workers.begin(files_to_grade(folder, WINDOW))
        faults = [workers.run("common.names", ["window", ["BULK"]], []).fault for _ in range(3)]
        assert faults == [None, None, TOO_LARGE]


def test_a_failure_keeps_little_of_a_large_reply(grader, game_at):
    folder = game_at(8)
    append(folder / "camera.py", "def centred(*_): return [[[['x' * 50] * 12] * 12] * 12]\n")
    append(folder / "camera.py", SERVING)
    append(folder / "camera.py", "serving.Output.report = lambda _: {'output': 'x' * 10**6}")
    [result] = grader.grade(folder, [CAMERA]).objectives
    assert max(len(check.message) for check in result.checks) == 4000
    assert max(len(check.output) for check in result.checks) == 30_000


def test_a_trace_has_room_of_its_own(workers, game_at):
    folder = game_at(0)
    sizes = {"TRACE": 3 * 1024**2, "HUGE": limits.TRACE_BYTES, "BULK": limits.REPLY_BYTES - 2**20}
    append(folder / "window.py", "".join(f"{it} = bytes({size})\n" for it, size in sizes.items()))
    workers.begin(files_to_grade(folder, WINDOW))

    def faults(ask, *names):
        return [ask("common.names", ["window", [name]], []).fault for name in names]

    assert faults(workers.trace, "TRACE", "HUGE", "TRACE") == [None, TOO_LARGE, None]
    assert faults(workers.run, "BULK", "BULK", "TRACE") == [None, None, TOO_LARGE]
    assert faults(workers.trace, "TRACE") == [None]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, waiting is harder to see")
def test_waiting_adds_up_though_it_is_broken_by_work(grader, game_at):
    folder = game_at(8)
    append(folder / "window.py", sample("stall"))
    window, camera = grader.grade(folder, [WINDOW, CAMERA]).objectives
    assert (window.score, window.first_problem.mistake) == (0, "stuck")
    assert camera.passed


@pytest.mark.parametrize("limit", ["cpu_seconds", "waiting_seconds", "wall_seconds"])
def test_slow_experiments_use_up_their_own_objective_s_time(grader, game_at, monkeypatch, limit):
    if limit != "wall_seconds":
        skip_unless_cpu_time_is_told()
    monkeypatch.setattr(limits, "Allowance", lambda **_: Allowance(**{limit: 1.5}))
    folder = game_at(8)
    stall = "threading.Event().wait()" if limit == "waiting_seconds" else "while True: pass"
    append(folder / "camera.py", f"import threading\ndef dead_zone(*_):\n    {stall}\n")
    [camera] = grader.grade(folder, [CAMERA]).objectives
    assert OUT_OF_TIME.message in [check.message for check in camera.checks]
    monkeypatch.undo()
    assert grader.grade(folder, [WINDOW]).passed


@pytest.mark.parametrize(
    "line",
    [
        '{"value": null, "fault": {"kind": "tool", "message": "forged", "frames": []}}',
        '{"value": {"$": "bytes", "data": "not packed"}}',
        '{"value": {"$": "Point2d"}}',
        '{"value": ' + "[" * 500 + "]" * 500 + "}",
    ],
    ids=["tool", "bytes", "point", "deep"],
)
def test_a_forged_reply_fails_the_check(grader, game_at, line):
    folder = game_at(8)
    append(folder / "window.py", f"{SENDING}send({line!r})\nos._exit(0)")
    result = grader.grade(folder, [WINDOW])
    assert (result.score, first_message(result)) == (0, GARBLED.message)


def test_an_unknown_name_outside_the_learner_s_files_is_still_theirs(grader, game_at):
    folder = game_at(8)
    append(folder / "camera.py", "fluid = eval('lambda *_: no_such_name')")
    result = grader.grade(folder, [CAMERA])
    assert "no_such_name" in first_message(result)
    assert result.score >= 4


@pytest.mark.skipif(not can_fork(), reason="needs fork")
def test_a_worker_that_only_pretends_to_end_holds_nobody_up(game_at, monkeypatch):
    monkeypatch.setattr(limits, "_START_SECONDS", float("inf"))
    folder = game_at(8)
    pretend = """send('{"ended": 0}')\nimport threading\nthreading.Event().wait()"""
    append(folder / "window.py", SENDING + pretend)
    with Grader(lanes=1) as grader:
        assert grader.grade(folder, [WINDOW]).score == 0
        assert grader.grade(game_at(8, "sound"), [WINDOW]).passed


def test_a_worker_that_reads_no_more_cannot_block_the_grader(workers, game_at):
    skip_unless_cpu_time_is_told()
    folder = game_at(0)
    deaf = """send('{"value": 1}')\nimport threading\nthreading.Event().wait()"""
    append(folder / "window.py", SENDING + deaf)
    workers.begin(files_to_grade(folder, WINDOW))
    assert workers.run("common.names", ["window", []], []).value == 1
    assert workers.run("common.names", ["x" * 10**6, []], []).fault.kind == "stuck"


def test_a_folder_in_the_place_of_a_resource_does_no_harm(grader, game_at):
    picture = game_at(8) / "resources" / "player.png"
    picture.unlink()
    picture.mkdir()
    (picture / "inside.txt").touch()
    assert grader.grade(picture.parents[1], [find_objective("player")]).passed


@pytest.mark.parametrize(
    "edit",
    [
        Edit("graders/test_07_camera.py", "TRIALS[0]", "TRIALS[9]"),
        Edit("graders/test_07_camera.py", "camera in trip.cameras", "camera in trip.camras"),
        Edit("graders/test_07_camera.py", "floating.window_size, size", "floating.window_size"),
        Edit("graders/test_07_camera.py", "expect_level(path, journey)", "fail('', 'no-advice')"),
        Edit("graders/experiments/camera.py", "seen.append(camera)", "sen.append(camera)"),
        Edit("graders/experiments/camera.py", "def moving(", "def movng("),
    ],
    ids=["index", "member", "arguments", "advice", "name", "experiment"],
)
def test_a_teacher_s_slip_still_gives_no_score(tmp_path, game_at, edit):
    course, game = copy_course(tmp_path / "course"), game_at(7)
    apply_edits(course, [edit])
    assert python_in(course, "-m", "jumpstart", "check", 7, "--dir", game).returncode == 3


def test_doubt_is_settled_without_the_solutions_too(tmp_path, game_at):
    course, game = copy_course(tmp_path / "course"), game_at(7)
    shutil.rmtree(course / "solutions")
    append(game / "camera.py", "fluid = eval('lambda *_: no_such_name')")
    assert check_in(course, game, 7)["status"] == "failed"
    apply_edits(course, [Edit("graders/test_07_camera.py", "TRIALS[0]", "TRIALS[9]")])
    assert python_in(course, "-m", "jumpstart", "check", 7, "--dir", game).returncode == 3
