"""Whatever the learner's code does, it costs only its own checks and gets a plain message."""

import json
import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.errors import ToolError
from jumpstart.grading import turns
from jumpstart.grading.learner import Learner
from jumpstart.grading.runner import Grader
from jumpstart.grading.workers import Confinement, Workers, can_fork
from kits.systems import skip_unless_cpu_time_is_told

CAMERA = [find_objective("camera")]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a memory rlimit")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture(scope="module", params=["fork", "no-fork"])
def either_grader(request):
    if request.param == "fork" and not can_fork():
        pytest.skip("this system does not fork")
    with Grader(fork=request.param == "fork") as grader:
        yield grader


def put_in_fluid(folder, *lines):
    """Start fluid() with these lines, and return the number of the first."""
    path = folder / "camera.py"
    source = path.read_text(encoding="utf-8").splitlines()
    at = next(n for n, line in enumerate(source) if line.startswith("def fluid")) + 2
    source[at:at] = [f"    {line}" for line in lines]
    path.write_text("\n".join(source), encoding="utf-8")
    return at + 1


def failures(result):
    return [c for each in result.objectives for c in each.checks if c.status == "failed"]


@pytest.mark.parametrize(
    ("lines", "mistake"),
    [
        (["while True:", "    centred(1, 2, 3)"], "endless-loop"),
        (["while True:", "    try: centred(1, 2, 3)", "    except: pass"], "endless-loop"),
        (["while True:", "    print('x' * 500)"], "endless-loop"),
        pytest.param(["sum(range(10**13))"], "endless-loop", marks=posix_only),
        (["import ctypes; ctypes.string_at(1)"], "crash"),
        (["import sys; sys.exit()"], "exit"),
        (["input('Name? ')"], "input"),
        (["import sys; sys.stdin.readline()"], "input"),
        pytest.param(["hoard = bytes(2 * 10**9)"], "memory", marks=linux_only),
    ],
)
def test_a_fault_costs_its_own_checks(either_grader, game_at, lines, mistake):
    folder = game_at(8)
    line = put_in_fluid(folder, *lines)
    result = either_grader.grade(folder, CAMERA)
    [failure] = failures(result)
    assert (failure.file, failure.line, failure.mistake) == ("camera.py", line, mistake)
    assert result.score == 4  # centred and dead_zone
    assert len(failure.output) <= 30_000


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("import os; os._exit(0)", "exit"),
        ("import threading; threading.Event().wait()", "stuck"),
    ],
)
def test_a_worker_that_leaves_no_stack(either_grader, game_at, code, mistake):
    if mistake == "stuck":
        skip_unless_cpu_time_is_told()
    folder = game_at(8)
    put_in_fluid(folder, code)
    result = either_grader.grade(folder, CAMERA)
    assert [(each.file, each.mistake) for each in failures(result)] == [("camera.py", mistake)]
    assert result.score == 4


@pytest.mark.skipif(not can_fork(), reason="needs fork")
def test_grading_goes_on_when_the_forking_process_is_gone(game_at):
    folder = game_at(8)
    put_in_fluid(folder, "import os; os.kill(os.getppid(), 9); os._exit(0)")
    with Grader(fork=True) as grader:
        assert grader.grade(folder, CAMERA).score == 4
        assert grader.grade(game_at(8, "sound")).score == 100


@pytest.mark.parametrize(
    "broken", [each for each in core_objectives() if each.number != 2], ids=lambda each: each.name
)
@pytest.mark.parametrize("text", ["def broken(:\n", "import os\nos._exit(0)\n", None])
def test_a_broken_module_costs_other_objectives_only_their_wiring(grader, game_at, broken, text):
    path = game_at(8) / broken.module
    path.unlink() if text is None else path.write_text(text, encoding="utf-8")
    result = grader.grade(path.parent)
    for each in result.objectives:
        own = [check.status for check in each.checks if check.points and not check.wiring]
        assert ("passed" not in own) if each.objective == broken else set(own) == {"passed"}
    assert [failure.file for failure in failures(result)] == [broken.module]


def test_a_broken_game_py_costs_the_loop_and_the_wiring(grader, game_at):
    folder = game_at(8)
    (folder / "game.py").write_text("def broken(:\n", encoding="utf-8")
    result = grader.grade(folder)
    assert [each.score for each in result.objectives] == [10, 0, 8, 12, 12, 16, 8, 8]
    assert [failure.place for failure in failures(result)] == ["game.py:1"]


def test_one_objective_alone_is_graded_as_among_all(grader, game_at):
    folder = game_at(8)
    (folder / "tilemap.py").write_text("def broken(:\n", encoding="utf-8")
    everything = grader.grade(folder)
    for objective in core_objectives():
        assert grader.grade(folder, [objective]).objectives == (everything.of(objective),)


def test_with_and_without_fork_agree(grader, game_at):
    with Grader(fork=False) as spawning:
        for stage in 3, 8:
            folder = game_at(stage, f"stage {stage}")
            assert spawning.grade(folder).to_json() == grader.grade(folder).to_json()


def test_an_object_that_equals_everything_earns_nothing(grader, game_at):
    folder = game_at(8)
    yes = "class Yes(float):\n    __eq__ = __le__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
    functions = "centred = dead_zone = fluid = move_camera = lambda *_: Yes()\n"
    (folder / "camera.py").write_text(yes + functions, encoding="utf-8")
    assert grader.grade(folder, CAMERA).score == 0


def test_grading_leaves_the_workspace_alone(grader, game_at):
    folder = game_at(8)
    (folder / "best.txt").write_text("mine", encoding="utf-8")
    put_in_fluid(folder, "open(__file__.replace('camera.py', 'best.txt'), 'w').close()")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert grader.grade(folder, CAMERA).passed
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_the_course_s_givens_and_graders_are_used(grader, game_at):
    folder = game_at(8)
    for name in "given/basic2d.py", "conftest.py", "pytest.py", "json.py", "resources/grass.png":
        (folder / name).write_text("raise SystemExit", encoding="utf-8")
    result = grader.grade(folder)
    assert result.score == 100
    assert "given/basic2d.py" in result.notes[0]


def test_the_game_cannot_import_jumpstart(grader, game_at):
    folder = game_at(8)
    put_in_fluid(folder, "import jumpstart.rules.simulation")
    assert [each.mistake for each in failures(grader.grade(folder, CAMERA))] == ["no-module"]


def test_a_same_size_edit_is_seen_at_once(grader, game_at):
    path = game_at(8) / "camera.py"
    assert grader.grade(path.parent, CAMERA).passed
    stat = path.stat()
    path.write_bytes(path.read_bytes().replace(b"view / 2", b"view / 3"))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert not grader.grade(path.parent, CAMERA).passed


def test_a_stale_grading_ends_early_and_the_next_one_works(either_grader, game_at):
    folder = game_at(8)
    put_in_fluid(folder, "while True: pass")
    looks = iter(range(1000))
    assert list(either_grader.stream(folder, CAMERA, lambda: next(looks) > 12)) == []
    assert either_grader.grade(game_at(8, "sound"), CAMERA).passed


def test_a_worker_that_cannot_start_is_the_tool_s_fault(game_at):
    def wrap(command, scratch):
        return [sys.executable, "-c", "raise SystemExit('no SDL here')"]

    with (
        Grader(confinement=Confinement(wrap)) as grader,
        pytest.raises(ToolError, match="no SDL here"),
    ):
        grader.grade(game_at(8))


def test_an_experiment_that_cannot_be_loaded_is_the_tool_s_fault(game_at):
    with closing(Workers()) as workers, pytest.raises(ToolError, match="no_such_module"):
        Learner(game_at(8), CAMERA[0], workers).run("no_such_module.trial")


def test_the_user_s_pytest_and_python_settings_change_nothing(game_at):
    env = os.environ | {"PYTEST_ADDOPTS": "-k nothing", "PYTHONOPTIMIZE": "1"}
    command = [sys.executable, "-m", "jumpstart", "check", "--json", "--dir", game_at(4)]
    run = subprocess.run(command, capture_output=True, env=env)
    assert json.loads(run.stdout)["score"] == 45


def test_side_by_side_gives_what_one_after_another_does(game_at):
    folder = game_at(5)
    put_in_fluid(folder, "return 1 / 0")
    with Grader(lanes=1) as one, Grader(lanes=3) as three:
        assert three.grade(folder).to_json() == one.grade(folder).to_json()
        assert three.grade(game_at(8, "sound")).score == 100


def test_a_lock_that_two_graders_share_does_not_stop_them(monkeypatch):
    monkeypatch.setattr(turns, "_PATIENCE", 0.01)
    lock, asked, has_turn = threading.Lock(), threading.Event(), threading.Event()

    def other():
        asked.wait()
        with turns.in_turn():
            has_turn.set()
            with lock:
                pass

    thread = threading.Thread(target=other, daemon=True)
    thread.start()
    with turns.in_turn(), lock, turns.standing_aside():
        asked.set()
        has_turn.wait()
    thread.join()
