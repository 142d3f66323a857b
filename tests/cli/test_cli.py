"""The command line as a whole: exit codes, failures and what reaches the terminal."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from jumpstart.cli import run_guarded
from jumpstart.display.text import printable
from jumpstart.errors import ToolError
from kits.learner import append, contents, run


def python_m(*args, cwd, typed=b"", **env):
    return subprocess.run(
        [sys.executable, "-m", "jumpstart", *args],
        cwd=cwd,
        env=os.environ | env,
        input=typed,
        capture_output=True,
        timeout=120,
    )


def test_version(tmp_path):
    assert re.fullmatch(rb"jumpstart \d+\.\d+\S*\s+", python_m("--version", cwd=tmp_path).stdout)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["chek"], "Did you mean check?"),
        (["check", "--jsn"], "--jsn"),
        (["check", "9"], "There is no objective '9'"),
        (["hint"], "no Jumpstart workspace"),
        (["play", "--dir", "typo"], "There is no folder"),
        (["--dir", "."], "not a Jumpstart workspace"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, monkeypatch, args, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    ran = run(*args)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("error", [ToolError("The worker died."), ZeroDivisionError("oops")])
@pytest.mark.parametrize("command", ["check", "watch"])
def test_the_tools_own_failure_goes_to_a_log(game_at, tmp_path, monkeypatch, error, command):
    class Broken:
        def grade(self, *args):
            raise error

        stream = grade

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ran = run(command, "--dir", game_at(0), grader=Broken())
    assert ran.code == 3
    assert "Traceback" not in ran.out + ran.err
    log = Path(ran.err.strip().rpartition(" are in ")[2]).read_text("utf-8")
    assert "Traceback" in log
    assert str(error) in log


def test_a_closed_pipe_is_quiet(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "jumpstart", "lesson", "1"]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_a_learners_files_shadow_nothing_on_an_ascii_console(game_at):
    folder = game_at(1, "café game")
    for name in "random", "pytest", "argparse", "rich":
        (folder / f"{name}.py").write_bytes(b"raise SystemExit('shadowed')")
    done = python_m("check", "1", cwd=folder, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (1, b"")
    assert "my_random.py" in done.stdout.decode("ascii")  # it would hide a module from the game
    (folder / "random.py").unlink()
    done = python_m("check", "1", cwd=folder, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode("ascii").startswith("+ Objective 1")


def test_check_json_loads_nothing_heavy(game_at):
    script = (
        "import sys; from jumpstart.cli import main; main(['check', '1', '--json']);"
        "sys.exit(' '.join({'rich', 'jinja2', 'PIL', 'sdl2', 'mypy'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-Ic", script], cwd=game_at(1), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout)["score"] == 10


def test_check_shows_the_first_failure_and_changes_nothing(game_at, grader):
    folder = game_at(2)
    before = contents(folder)
    ran = run("check", "--dir", folder, grader=grader)
    assert ran.code == 1
    assert "timestep.py" in ran.out
    assert "Score: 20/100" in ran.out
    assert ran.out.count("not started") == 5
    assert contents(folder) == before


def test_check_grades_round_a_missing_module(game_at, grader):
    folder = game_at(8)
    (folder / "camera.py").unlink()
    ran = run("check", "--dir", folder, grader=grader)
    assert ran.code == 1
    assert "reset 7" in ran.out
    assert re.search(r"Objective 1: Window +10/10", ran.out)


def test_learner_text_stays_text(game_at, grader):
    folder = game_at(1)
    append(folder / "window.py", 'print("[bold]hi[/oops] \\x1b[2J:smile:")\nnope  # [red]\n')
    ran = run("check", 1, "--dir", folder, grader=grader)
    assert "[bold]hi[/oops] :smile:" in ran.out
    assert "nope  # [red]" in ran.out
    assert "\x1b" not in ran.out


def test_printable_removes_whatever_a_terminal_would_obey():
    assert printable("a\x1b]0;title\x07b\x1b[31mc\rd\x9b\udc80\té\r\n") == "abc?d?? é\n"


def test_the_first_start_makes_a_game_and_says_what_to_do(tmp_path):
    if (Path(sys.prefix).parent / "start.py").exists():  # or it would find the checkout's own game
        run("new", tmp_path / "my-game")
    done = python_m(cwd=tmp_path, typed=b"hint\r\nwhat\n", PYTHONIOENCODING="cp1252")
    screen = done.stdout.decode("cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    order = ["Objective 1: Window", "Start here", "window.py\n", "Hint 1 of 3", "not a command"]
    places = [screen.replace("\r", "").rindex(words) for words in order[1:]]
    assert places == sorted(places)
    assert order[0] in screen
    assert "\x1b" not in screen
    assert (tmp_path / "my-game/window.py").exists()


def test_a_name_that_the_locale_cannot_spell_comes_with_the_remedy(monkeypatch, capsys):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    assert run_guarded(lambda: "Zoë".encode("ascii")) == 2
    assert "PYTHONUTF8=1" in capsys.readouterr().err
