"""The guards, tried on canary files and a loopback listener that the tests set up themselves."""

import os
import re
import shutil
import socket
import sys
from types import SimpleNamespace

import pytest

from jumpstart.course import paths
from jumpstart.course.objectives import find_objective
from jumpstart.grading import sandbox as guards
from jumpstart.grading.sandbox import grade_confined, sandbox_problem

is_root = sys.platform == "linux" and os.geteuid() == 0


@pytest.fixture
def sandbox():
    if problem := sandbox_problem():
        if is_root and os.environ.get("CI"):
            pytest.fail(problem)
        pytest.skip(problem)


@pytest.fixture
def attempt(game_at):
    """What an expression gives, or the name of its error, inside a submission's window.py."""
    folder = game_at(0)

    def run(guard, *expressions):
        lines = ["import ctypes, os, socket, threading"]
        for expression in expressions:
            lines += ["try:", f"    print({expression})"]
            lines += ["except BaseException as error:", "    print(type(error).__name__)"]
        (folder / "window.py").write_text("\n".join(lines), encoding="utf-8")
        result = grade_confined(folder, [find_objective("1")], guard)
        return result.objectives[0].checks[0].output.splitlines()

    return run


@pytest.fixture
def bwrap_as(tmp_path, monkeypatch):
    """Puts a shell script in the place of bubblewrap."""

    def put(script):
        path = tmp_path.resolve() / "bwrap"
        path.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        path.chmod(0o755)
        monkeypatch.setenv("PATH", f"{path.parent}:{os.environ['PATH']}")
        monkeypatch.setattr(guards, "_takes_a_size", guards._takes_a_size.__wrapped__)
        return path

    return put


def opening(path, flags="os.O_RDONLY"):
    """Through the C library, because the worker itself keeps Python's open inside the game."""
    return f"ctypes.CDLL(None).open({os.fsencode(path)!r}, {flags}, 0o600) >= 0"


@pytest.mark.parametrize("stage", [0, 4, 8])
def test_the_sandbox_gives_the_same_result_as_home(sandbox, grader, game_at, stage):
    folder = game_at(stage, "zoë's game")
    assert grade_confined(folder) == grader.grade(folder)


def test_other_files_are_out_of_sight(sandbox, attempt, tmp_path):
    canary = tmp_path / "other student" / "game.py"
    canary.parent.mkdir()
    canary.write_text("secret", encoding="utf-8")
    private = [canary, paths.GRADERS / "test_01_window.py", paths.SOLUTIONS / "window.py"]
    private.append(paths.PACKAGE / "rules" / "simulation.py")
    assert attempt("none", *map(opening, private)) == ["True"] * 4
    assert attempt("sandbox", *map(opening, private)) == ["False"] * 4


def test_only_the_scratch_copy_can_be_written(sandbox, attempt, tmp_path):
    outside = tmp_path / "my-game" / "scribble.txt"
    said = attempt("sandbox", "open('best.txt', 'w').write('1')", opening(outside, "os.O_CREAT"))
    assert said == ["1", "False"]
    assert not outside.exists()


def test_there_is_no_network(sandbox, attempt):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"socket.socket().connect({listener.getsockname()})"
        assert attempt("sandbox", connect) == ["ConnectionRefusedError"]
        assert attempt("none", connect) == ["None"]


def test_the_environment_is_not_passed_on(attempt, monkeypatch):
    monkeypatch.setenv("CANARY_TOKEN", "secret")
    assert attempt("none", "os.environ.get('CANARY_TOKEN')") == ["None"]


def test_processes_memory_and_disk_are_limited(sandbox, attempt):
    threading = "threading.stack_size(1 << 18) or 'set'"
    threads = (
        "[threading.Thread(target=threading.Event().wait, daemon=True).start() for _ in range(100)]"
    )
    said = attempt(
        "sandbox", threading, threads, "bytes(2 * 10**9)", "open('big', 'wb').truncate(10**9)"
    )
    assert said == ["set", "RuntimeError", "MemoryError", "OSError"]


def test_an_endless_loop_is_found_in_the_sandbox(sandbox, game_at):
    folder = game_at(0)
    (folder / "window.py").write_text("\nwhile True:\n    pass\n", encoding="utf-8")
    problem = grade_confined(folder, [find_objective("1")]).objectives[0].first_problem
    assert (problem.mistake, problem.place) == ("endless-loop", "window.py:2")


@pytest.mark.parametrize("guard", ["none", "sandbox"])
def test_a_game_has_python_s_library_and_no_installed_package(sandbox, attempt, guard):
    modules = ("statistics", "encodings.cp1252", "sdl2.sdlgfx", "PIL", "rich")
    said = attempt(guard, *(f"bool(__import__({name!r}))" for name in modules))
    assert said == ["True"] * 3 + ["ModuleNotFoundError"] * 2


@pytest.mark.skipif(not is_root, reason="only root can become another user")
def test_without_bubblewrap_root_can_use_another_user(attempt, game_at, tmp_path):
    canary = tmp_path / "source.txt"
    canary.write_text("secret", encoding="utf-8")
    canary.chmod(0o600)
    said = attempt("user", opening(canary), "os.geteuid() > 0", "bool(__import__('statistics'))")
    assert said == ["False", "True", "True"]
    assert grade_confined(game_at(8, "finished"), guard="user").score == 100


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_sandbox_that_is_refused_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "apt install bubblewrap" in sandbox_problem.__wrapped__()
    (tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: not permitted' >&2\n", encoding="utf-8"
    )
    (tmp_path / "bwrap").chmod(0o755)
    assert "bwrap: not permitted" in sandbox_problem.__wrapped__()
    assert "apparmor" not in sandbox_problem.__wrapped__()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize("switch", [b"1\n", b"0\n", None])
def test_apparmor_s_refusal_comes_with_the_remedy(bwrap_as, tmp_path, monkeypatch, switch):
    monkeypatch.setattr(guards, "_APPARMOR_SWITCH", tmp_path / "switch")
    if switch:
        (tmp_path / "switch").write_bytes(switch)
    bwrap = bwrap_as("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    said = sandbox_problem.__wrapped__()
    assert (f"profile bwrap {bwrap} flags=(unconfined)" in said) == (switch != b"0\n")
    assert "docs/computers.md" in said


def test_other_systems_are_shown_a_safe_way(monkeypatch):
    monkeypatch.setattr(guards, "sys", SimpleNamespace(platform="darwin"))
    [page] = re.findall(r"docs/\S+", sandbox_problem.__wrapped__())
    assert "WSL" in (paths.ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("is_old", [False, True], ids=["current", "0.6.1"])
def test_the_scratch_folder_fills_up_with_any_bubblewrap(sandbox, attempt, bwrap_as, is_old):
    if is_old:
        refuse = "echo 'bwrap: Unknown option --size' >&2; exit 1"
        bwrap_as(f'case " $* " in *" --size "*) {refuse};; esac; exec {shutil.which("bwrap")} "$@"')
    filling = [f"open('{name}', 'wb').write(bytes(40 << 20)) > 0" for name in "abcd"]
    said = attempt("sandbox", *filling, "os.remove('a')", "os.geteuid() > 0", opening(__file__))
    assert said == ["True", "True", "True", "OSError", "None", "True", "False"]
