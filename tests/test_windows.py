"""What Windows does differently, simulated so that it is tested on every system."""

import errno
import os
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.files import write_atomically, writing
from jumpstart.files.folders import is_valid_name
from jumpstart.grading import workers
from jumpstart.learner import doctor
from jumpstart.workspace import kept, lifecycle, state
from jumpstart.workspace.snapshot import Snapshot
from kits.classroom import game, write
from kits.learner import append, contents, run, sound_sdl

CRASHED = "Python itself crashed"
UPDATE = "self.scenery.update()"
VIOLATION = "raise OSError('exception: access violation reading 0x0000000000000001')"
NTSTATUS = "e = OSError('Windows Error 0xc0000409'); e.winerror = -0x3FFFFBF7; raise e"
ABORT = (
    "import os, sys; open(os.path.join(sys.orig_argv[4], 'dump.txt'), 'w').write("
    "f'Windows fatal exception: code 0x8001010d\\nStack (most recent call first):\\n'"
    """f'  File "{__file__}", line 1 in survived\\n'"""
    "f'Fatal Python error: Aborted\\nStack (most recent call first):\\n'"
    """f'  File "{__file__}", line {sys._getframe().f_lineno} in update\\n'"""
    "f'C stack trace (most recent call first):\\n'); os._exit(3)"
)


def said(ran):
    return " ".join((ran.out + ran.err).split())


@pytest.fixture(autouse=True)
def headless(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    monkeypatch.setattr(doctor, "_run_trial", sound_sdl())


@pytest.mark.parametrize("crash", [VIOLATION, NTSTATUS], ids=["ctypes", "status"])
def test_check_calls_a_native_error_a_crash(crash, game_at, grader):
    append((folder := game_at(1)) / "window.py", f"\n{crash}\n")
    assert CRASHED in said(run("check", 1, "--dir", folder, grader=grader))


def test_a_crash_that_windows_outlives_scores_as_one_that_ends_python(game_at, grader):
    def score(name, crash):
        folder, shown = game_at(1, name), "    window.show()\n"
        apply_edits(folder, [Edit("window.py", shown, f"{shown}    {crash}\n")])
        return grader.grade(folder, [find_objective("window")]).score

    assert score("outlived", VIOLATION) == score("ended", "import os; os.abort()") == 4


@pytest.mark.parametrize("crash", [VIOLATION, ABORT], ids=["ctypes", "abort"])
def test_play_calls_a_native_error_a_crash(crash, game_at):
    folder = game_at(8)
    before = (folder / "game.py").read_text(encoding="utf-8").partition(UPDATE)[0]
    apply_edits(folder, [Edit("game.py", UPDATE, crash)])
    line = before.count("\n") + 1
    assert f"game.py:{line} {CRASHED}" in said(run("play", "--dir", folder))


@pytest.mark.parametrize(
    ("code", "cause"),
    [(0xC0000005, "crash"), (0xC0000409, "crash"), (0, "vanished"), (3, "vanished")],
)
def test_an_exit_code_tells_a_crash_from_an_exit(code, cause):
    assert workers._cause_of_death(code, "") == cause


def capitalise(path):
    """In two steps, or Wine sees nothing to do."""
    path.rename(path.with_name("moving")).rename(path.with_name(path.name.capitalize()))


@pytest.fixture(params=["as it is", "blind to capitals"])
def any_disk(request, monkeypatch):
    def is_file(path, **_):
        names = os.listdir(path.parent) if os.path.isdir(path.parent) else []
        alike = (path.with_name(name) for name in names if name.lower() == path.name.lower())
        return any(map(os.path.isfile, alike))

    if request.param != "as it is":
        monkeypatch.setattr(Path, "is_file", is_file)


@pytest.mark.parametrize("words", ["doctor", "check 1", "play", "hint 1"])
def test_a_capital_in_a_modules_name_is_to_be_renamed(words, game_at, grader, any_disk):
    folder = game_at(8)
    capitalise(folder / "window.py")
    told = said(run(*words.split(), "--dir", folder, grader=grader))
    assert "Rename Window.py to window.py" in told
    assert not any(wrong in told for wrong in ("reset", "Traceback", "modules are there"))


@pytest.mark.parametrize("any_disk", ["blind to capitals"], indirect=True)
def test_a_quest_with_a_capital_is_not_begun_again(game_at, grader, any_disk):
    folder, quest = game_at(8), find_objective("gravity")
    assert run("quest", quest.key, "--dir", folder).code == 0
    path = folder / quest.module
    append(path, "# mine\n")
    capitalise(path)
    before = contents(folder)
    run("quest", quest.key, "--dir", folder)
    assert contents(folder) == before
    ran = run("check", quest.key, "--dir", folder, grader=grader)
    assert f"Rename {path.name.capitalize()} to {path.name}" in said(ran)


def test_a_name_that_windows_cannot_have_is_refused_without_an_error():
    names = ["Zoë.py", "aux.py", "why?.py", "\ud800.py"]
    assert [name for name in names if is_valid_name(name, "windows")] == ["Zoë.py"]


@pytest.fixture
def lock(monkeypatch):
    """Makes each rename onto a matching name fail for some seconds, which take no real time."""

    def start(pattern, seconds):
        pauses, since = [], {}

        def replace(old, new, real=os.replace):
            waited = sum(pauses[since.setdefault(old, len(pauses)) :])
            if Path(new).match(pattern) and waited < seconds:
                raise PermissionError(errno.EACCES, "Access is denied", str(old), 5, str(new))
            real(old, new)

        monkeypatch.setattr(os, "replace", replace)
        monkeypatch.setattr(os, "rename", replace)
        monkeypatch.setattr(writing, "time", Mock(wraps=time, sleep=pauses.append))

    return start


def test_a_save_outlasts_a_brief_lock(tmp_path, lock):
    write_atomically(tmp_path / "a.txt", "old")
    lock("*", 1.5)
    write_atomically(tmp_path / "a.txt", "new")
    assert contents(tmp_path) == {"a.txt": b"new"}


def test_bring_outlasts_a_brief_lock(tmp_path, lock):
    old, blank = lifecycle.create(tmp_path / "old", 3), lifecycle.create(tmp_path / "new", 0)
    lock("*", 1.5)
    lifecycle.bring(old, blank.folder)
    assert contents(blank.folder) == contents(old.folder)
    assert list(blank.private.glob("backups/blank-game-*/game.py"))


def test_damaged_records_are_set_aside_after_a_brief_lock(tmp_path, lock):
    workspace = lifecycle.create(tmp_path / "game", 1)
    workspace.state_file.write_bytes(b"{")
    (workspace.private / "kept.passes").write_bytes(b"{")
    lock("*", 1.5)
    state.set_aside_if_damaged(workspace.state_file)
    kept.keep(workspace, Snapshot({"window.py": b""}), [find_objective("1")])
    assert len(list(workspace.private.glob("*-damaged-*"))) == 2


@pytest.mark.slow
def test_a_teacher_is_told_to_close_the_grades(tmp_path, lock):
    write(tmp_path, {"c.toml": "objectives = [1]\n"})
    write(tmp_path / "class", game(1, under="ann/"))
    words = ["grade", tmp_path / "class", "--out", tmp_path / "out", "--no-sandbox"]
    words += ["--config", tmp_path / "c.toml"]
    assert run(*words).code == 0
    before = (tmp_path / "out/grades.csv").read_bytes()
    lock("grades.csv", 3600)
    ran = run(*words)
    assert ran.code == 2
    assert "grades.csv is open in another program, such as Excel" in ran.err
    assert "your game" not in ran.err
    assert (tmp_path / "out/grades.csv").read_bytes() == before
    assert not list((tmp_path / "out").glob(writing.DRAFTS))
