"""start.py, run as a process on a tiny course. The venv is real; pip is a stand-in."""

import contextlib
import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

START = Path(__file__).resolve().parents[1] / "start.py"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or symlinks")

LAUNCHER = """
import os, sys
sys.path.insert(0, sys.argv[1])
import start

real_spawn = start.spawn

def spawn(command, *rest):
    if "ensurepip" in command:
        command = [command[0], "-c", ""]
    elif "pip" in command:
        command = [command[0], "fake_pip.py", *command[command.index("pip") + 1 :]]
    return real_spawn(command, *rest)

start.spawn = spawn
exec(os.environ["PRELUDE"])
sys.exit(start.main(sys.argv[2:]))
"""

FAKE_PIP = """
import json, os, sys, sysconfig, time
from pathlib import Path

with open("pip-calls", "a", encoding="utf-8") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
deadline = time.monotonic() + 30
while Path("hold").exists() and time.monotonic() < deadline:
    time.sleep(0.01)
if "PIP_SAYS" in os.environ:
    sys.exit(os.environ["PIP_SAYS"])
site = Path(sysconfig.get_path("purelib"))
site.mkdir(parents=True, exist_ok=True)
(site / "_jumpstart_course.pth").write_text(os.path.abspath("src"), encoding="utf-8")
if sys.argv[-1] == ".[test]":
    (site / "pytest.py").write_text("import jumpstart.__main__", encoding="utf-8")
"""

COMMAND = """
import json, os, sys, time

args = sys.argv[1:]
if args == ["echo"]:
    print("ready \\u2713")
    for line in sys.stdin:
        if line == "q\\n":
            sys.exit(7)
        print("got", line, end="")
elif args == ["wait"]:
    try:
        print("waiting", flush=True)
        time.sleep(30)
    except KeyboardInterrupt:
        time.sleep(0.4)
        print("tidied up")
else:
    print(json.dumps({"args": args, "cwd": os.getcwd(), "file": __file__, "env": list(os.environ)}))
    sys.exit(3 if args == ["fail"] else 0)
"""

# Like Thonny's, these streams are not files but claim to be terminals.
EDITOR = """
import json

class Shell:
    def __init__(self, real):
        self.fileno, self.flush, self.real = real.fileno, real.flush, real
    def isatty(self):
        return True
    def write(self, text):
        self.real.write(json.dumps(text) + "\\n")
    def readline(self):
        line = typed.pop(0)
        if line is None:
            raise KeyboardInterrupt
        return line

sys.stdin = sys.__stdin__ = Shell(sys.stdin)
sys.stdout = sys.__stdout__ = Shell(sys.stdout)
"""

AS_ON_WINDOWS = "start.WINDOWS = True"
# Permissions do not hold for root, so start.py is refused by hand.
AS_A_PUPIL = """
def refuse_writing(event, details):
    if event == "open" and ".venv" in str(details[0]) and details[2] & (os.O_WRONLY | os.O_RDWR):
        raise PermissionError(13, "Permission denied")

sys.addaudithook(refuse_writing)
"""
OFFLINE = """\
WARNING: Retrying after connection broken by 'NewConnectionError(...)': /simple/pysdl2-dll/
ERROR: No matching distribution found for pysdl2-dll<3,>=2.30"""
NO_SDL = "ERROR: No matching distribution found for pysdl2-dll<3,>=2.30"


class Course:
    def __init__(self, root):
        self.root = root
        self.python = sys.executable

    @property
    def venv(self):
        return self.root / ".venv"

    def write(self, name, text=""):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def launch(self, *args, prelude="", **env):
        return subprocess.Popen(
            [self.python, "-c", LAUNCHER, self.root, *args],
            cwd=self.root.parent,
            env={**os.environ, "PRELUDE": prelude, "PYTHONIOENCODING": "utf-8", **env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )

    def run(self, *args, typed="", **options):
        return finish(self.launch(*args, **options), typed)

    def pip_calls(self):
        path = self.root / "pip-calls"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        return [json.loads(line) for line in lines]

    @contextlib.contextmanager
    def half_installed(self):
        """A start whose pip is at work until the block ends."""
        hold = self.write("hold")
        try:
            process = self.launch()
            deadline = time.monotonic() + 30
            while not self.pip_calls():
                assert time.monotonic() < deadline, "pip never started"
                time.sleep(0.01)
            yield process
        finally:
            hold.unlink()


def finish(process, typed=""):
    try:
        out, err = process.communicate(typed, timeout=60)
    finally:
        process.kill()
    assert "Traceback" not in err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def report(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def refusal(result):
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr


def shell_text(result):
    return "".join(json.loads(line) for line in result.stdout.splitlines())


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path.resolve() / "Zoë's course [1]")
    course.write("start.py", START.read_text(encoding="ascii"))
    course.write("pyproject.toml", "# first edition")
    course.write("fake_pip.py", FAKE_PIP)
    course.write("src/jumpstart/__init__.py")
    course.write("src/jumpstart/__main__.py", COMMAND)
    return course


@pytest.fixture
def start(course):
    spec = spec_from_file_location("start", course.root / "start.py")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_installs_once_and_keeps_stdout_for_the_command(course):
    first, second = course.run("check", "a b"), course.run()
    assert report(first)["args"] == ["check", "a b"]
    assert report(first)["cwd"] == str(course.root.parent)
    assert "Installing the course ." in first.stderr
    assert (report(second)["args"], second.stderr) == ([], "")
    [call] = course.pip_calls()
    assert call[-2:] == ["--editable", "."]
    assert call[call.index("--only-binary") + 1] == "pysdl2-dll"
    assert "--no-index" not in call


@pytest.mark.parametrize("prelude", ["", AS_ON_WINDOWS])
def test_keeps_stdin_and_the_exit_code(course, prelude):
    result = course.run("echo", typed="h\nq\n", prelude=prelude)
    assert (result.returncode, result.stdout) == (7, "ready ✓\ngot h\n")


def test_another_pythons_settings_stay_out(course):
    leaks = {"PYTHONPATH": "elsewhere", "THONNY_USER_DIR": "x", "PIP_TARGET": "x"}
    names = report(course.run(SDL_VIDEODRIVER="dummy", **leaks))["env"]
    assert "SDL_VIDEODRIVER" in names
    assert not leaks.keys() & set(names)


def test_a_folder_with_accents_works_in_any_encoding(course):
    report(course.run())
    [link] = course.venv.rglob("*.pth")
    assert link.read_bytes().isascii()
    report(course.run(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0"))
    assert len(course.pip_calls()) == 1
    message = refusal(course.run("--test", PIP_SAYS="oops", PYTHONIOENCODING="ascii"))
    assert "jumpstart-install.log" in message


def test_the_course_starts_with_every_pth_file_skipped(course, start):
    report(course.run())
    [link] = course.venv.rglob("*.pth")
    link.write_bytes(b"")
    main = str(course.root / "src" / "jumpstart" / "__main__.py")
    assert report(course.run())["file"] == main
    for words in ["-m", "jumpstart"], ["-c", "import jumpstart.__main__"]:  # as workers do
        ran = subprocess.run([start.PYTHON, "-I", *words], capture_output=True, timeout=60)
        assert report(ran)["file"] == main


def test_the_course_is_compiled_for_those_who_cannot_save_bytecode(course):
    course.write("graders/sound.py")
    course.write("graders/unfinished.py", "def (")
    report(course.run())
    assert [it.name.split(".")[0] for it in course.root.glob("graders/*/*.pyc")] == ["sound"]


def test_a_shared_copy_is_used_as_it_is_by_any_path_and_python(course):
    report(course.run())
    share = Course(course.root.rename(course.root.with_name("drive S")))
    before = {path: path.lstat().st_mtime_ns for path in share.root.rglob("*")}
    ran = share.run("check", prelude=AS_A_PUPIL + "sys.version += ' newer'")
    assert (report(ran)["args"], ran.stderr) == (["check"], "")
    assert {path: path.lstat().st_mtime_ns for path in share.root.rglob("*")} == before


def test_a_shared_copy_that_cannot_run_says_what_the_teacher_must_do(course, start):
    report(course.run())
    start.PYTHON.unlink()
    message = refusal(course.run(prelude=AS_A_PUPIL))
    assert "installed for all users" in message
    settings = (course.venv / "pyvenv.cfg").read_text("utf-8")
    assert settings.partition("home = ")[2].splitlines()[0] in message
    course.write("pyproject.toml", "# second edition")
    assert "mend it for everyone" in refusal(course.run(prelude=AS_A_PUPIL))
    assert len(course.pip_calls()) == 1


@posix_only
@pytest.mark.parametrize(("code", "waits"), [(0, False), (2, True)])
def test_the_mac_launcher_keeps_its_window_open_after_an_error(course, tmp_path, code, waits):
    launcher = shutil.copy(START.with_name("start-mac.command"), course.root)
    course.write("start.py", f"import os; print(os.path.isfile('start.py')); exit({code})")
    (tmp_path / "python3").symlink_to(sys.executable)
    env = os.environ | {"PATH": f"{tmp_path}:{os.defpath}"}
    ran = subprocess.run([launcher], cwd=tmp_path, env=env, input=b"\n", capture_output=True)
    assert (ran.returncode, ran.stdout.split()[0]) == (code, b"True")
    assert (b"Press Enter" in ran.stdout) == waits


def test_test_adds_the_extra_and_runs_pytest_on_the_course(course):
    report(course.run())
    everything = report(course.run("--test"))
    assert (everything["args"], everything["cwd"]) == (["-n", "auto"], str(course.root))
    assert report(course.run("--test", "-k", "x"))["args"] == ["-k", "x"]
    report(course.run())
    assert [call[-1] for call in course.pip_calls()] == [".", ".[test]"]


def test_an_updated_course_is_installed_over_the_old(course):
    report(course.run())
    kept = course.write(".venv/kept")
    course.write("pyproject.toml", "# second edition")
    report(course.run())
    assert len(course.pip_calls()) == 2
    assert kept.exists()


def test_another_python_gets_a_new_venv(course):
    report(course.run())
    stale = course.write(".venv/stale")
    report(course.run(prelude="sys.version += ' newer'"))
    assert not stale.exists()


@pytest.mark.parametrize("by_own_python", [False, True])
def test_a_copied_course_mends_itself(course, start, by_own_python):
    report(course.run())
    copy = Course(shutil.copytree(course.root, course.root.with_name("copy"), symlinks=True))
    if by_own_python:
        copy.python = copy.root / start.PYTHON.relative_to(course.root)
    assert copy.root in Path(report(copy.run())["file"]).parents
    copy.python = sys.executable
    report(copy.run())
    report(course.run())
    assert (len(course.pip_calls()), len(copy.pip_calls())) == (1, 2)


def test_a_venv_that_lost_its_python_is_made_again(course, start):
    report(course.run())
    start.PYTHON.unlink()
    report(course.run())


def test_wheels_are_used_with_no_index(course):
    course.write("wheels/a.whl")
    assert '"wheels" folder has no pysdl2-dll' in refusal(course.run(PIP_SAYS=NO_SDL))
    [call] = course.pip_calls()
    assert "--no-index" in call
    assert call[call.index("--find-links") + 1] == (course.root / "wheels").as_uri()


@posix_only
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_install_starts_afresh(course, name, code):
    with course.half_installed() as process:
        os.killpg(process.pid, getattr(signal, name))
        assert finish(process).returncode == code
    debris = course.write(".venv/half/written")
    report(course.run())
    assert not debris.exists()


def test_a_start_killed_before_there_was_a_venv_is_cleared_away(course):
    course.write(".venv/jumpstart-install.log")
    course.write(".venv/include/half")
    report(course.run())


def test_two_starts_share_one_install(course):
    with course.half_installed() as first:
        second = course.launch()
        assert "Waiting" in second.stderr.readline()
    report(finish(first))
    report(finish(second))
    assert len(course.pip_calls()) == 1


@posix_only
def test_a_pip_that_outlives_its_start_is_waited_for(course):
    with course.half_installed() as first:
        first.kill()
        finish(first)
        second = course.launch()
        assert "Waiting" in second.stderr.readline()
    report(finish(second))


@posix_only
@pytest.mark.parametrize("prelude", ["", AS_ON_WINDOWS])
def test_ctrl_c_is_left_to_the_command(course, prelude):
    process = course.launch("wait", prelude=prelude)
    assert process.stdout.readline() == "waiting\n"
    os.killpg(process.pid, signal.SIGINT)
    result = finish(process)
    assert (result.returncode, result.stdout) == (0, "tidied up\n")


def test_a_failed_download_leaves_a_working_course_working(course):
    report(course.run())
    assert "needs the internet" in refusal(course.run("--test", PIP_SAYS=OFFLINE))
    report(course.run(PIP_SAYS=OFFLINE))


def test_a_pip_that_failed_midway_is_not_trusted(course):
    report(course.run())
    refusal(course.run("--test", PIP_SAYS="Installing collected packages: a\nERROR"))
    report(course.run())
    assert len(course.pip_calls()) == 3


@pytest.mark.parametrize("name", [".venv", ".venv/homework.txt"])
def test_never_deletes_what_is_not_a_venv(course, name):
    precious = course.write(name, "mine")
    assert "Rename it" in refusal(course.run())
    assert precious.read_text(encoding="utf-8") == "mine"
    assert not (course.venv / "jumpstart-install.log").exists()


@posix_only
def test_never_deletes_through_a_link(course):
    precious = course.write("other/pyvenv.cfg")
    course.venv.symlink_to(precious.parent)
    assert "Rename it" in refusal(course.run())
    course.venv.unlink()
    course.write(".venv/pyvenv.cfg")
    (course.venv / "lib").symlink_to(precious.parent)
    report(course.run())
    assert list(precious.parent.iterdir()) == [precious]


def test_an_unknown_failure_shows_the_end_of_the_log(course):
    message = refusal(course.run(PIP_SAYS="\n".join(f"line {n}." for n in range(100))))
    log = course.venv / "jumpstart-install.log"
    assert "line 99." in message
    assert "line 0." not in message
    assert str(log) in message
    assert "line 0." in log.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("system", "log", "advice"),
    [
        ("linux", OFFLINE, "Check that you are online"),
        ("linux", "Could not fetch URL: problem confirming the ssl certificate", "school network"),
        ("linux", NO_SDL, "64-bit Raspberry Pi OS"),
        ("win32", NO_SDL, 'not "ARM64"'),
        ("darwin", NO_SDL, "Update macOS"),
        ("linux", "OSError: [Errno 28] No space left on device", "disk is full"),
        ("win32", "[WinError 112] There is not enough space on the disk", "disk is full"),
        ("linux", "[Errno 30] Read-only file system: 'lib'", "not allowed to save"),
        ("win32", "[WinError 5] Access is denied: 'Lib'", "not allowed to save"),
    ],
)
def test_explains_pips_failures(start, monkeypatch, system, log, advice):
    monkeypatch.setattr(start.platform, "platform", lambda: system)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        message = start.explain_log(log)
    assert advice in message


@pytest.mark.parametrize(
    ("code", "advice"),
    [(errno.EROFS, "Copy the whole"), (errno.EACCES, "Copy the whole"), (errno.ENOSPC, "is full")],
)
def test_explains_a_disk_that_refuses(course, code, advice):
    prelude = f"def refuse(*_): raise OSError({code}, 'no')\nstart.Path.mkdir = refuse"
    assert advice in refusal(course.run(prelude=prelude))


def test_explains_a_missing_ensurepip_before_touching_anything(course):
    message = refusal(course.run(prelude="sys.modules['ensurepip'] = None; sys.platform = 'linux'"))
    assert f"sudo apt install python3.{sys.version_info.minor}-venv" in message
    assert not course.venv.exists()


def test_explains_being_run_from_inside_a_zip(course):
    (course.root / "pyproject.toml").unlink()
    assert "Extract All" in refusal(course.run(prelude="sys.platform = 'win32'"))
    assert not course.venv.exists()


@pytest.mark.parametrize(("system", "command"), [("win32", "py"), ("darwin", "python3")])
def test_explains_an_old_python(start, monkeypatch, capsys, system, command):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "version_info", (3, 9, 0))
        patch.setattr(sys, "platform", system)
        start.__spec__.loader.exec_module(start)
    message = capsys.readouterr().err
    assert stop.value.code == 2
    assert "this is Python 3.9" in message
    assert f" {command} start.py" in message


@pytest.mark.parametrize("version", ["2.7", "3.6", "3.9"])
def test_real_old_pythons_get_as_far_as_the_message(course, version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    python = next(pyenv.glob(f"versions/{version}.*/bin/python"), None)
    if python is None:
        pytest.skip(f"pyenv has no Python {version}")
    result = subprocess.run(
        [python, course.root / "start.py"], capture_output=True, encoding="ascii", timeout=60
    )
    assert f"needs Python 3.10 or newer, but this is Python {version}." in refusal(result)


def test_an_editors_shell_is_relayed(course):
    result = course.run("echo", prelude=EDITOR + "typed = ['\\xe9\\n', 'q\\n', '\\n']")
    assert result.returncode == 7
    assert "Installing the course" in shell_text(result)
    assert "ready ✓\ngot é\n" in shell_text(result)


@pytest.mark.parametrize(("line", "code"), [("", 0), (None, 130)])
def test_end_of_input_or_ctrl_c_in_an_editor_ends_the_command(course, line, code):
    assert course.run("echo", prelude=EDITOR + f"typed = [{line!r}]").returncode == code


def test_a_short_command_in_an_editor_needs_no_typing(course):
    result = course.run("fail", prelude=EDITOR + "typed = []")
    assert result.returncode == 3
    assert '"args": ["fail"]' in shell_text(result)
