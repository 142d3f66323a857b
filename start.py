"""Start Jumpstart. All that this needs is Python.

    python start.py [ARGS]           run `jumpstart ARGS`
    python start.py --test [ARGS]    run `pytest ARGS` on the course itself

The first start installs the course into `.venv`, beside this file. If there is a `wheels` folder
here too, everything is installed from that and no network is needed. Whoever cannot write to a
`.venv` that is set up, such as a pupil in a lab, uses it as it is.
"""

# Python 2.7 has to parse this file to say that it is too old, so it keeps to ASCII, type comments
# and old syntax, and checks the version before it imports anything else.
# ruff: noqa: RUF005, UP031, UP036

import sys

if sys.version_info < (3, 10):
    sys.stderr.write(
        "Jumpstart needs Python 3.10 or newer, but this is Python %d.%d.\n" % sys.version_info[:2]
        + {
            "win32": "Install a new one from python.org/downloads, then type:  py start.py\n",
            "darwin": "Install a new one from python.org/downloads, open a new Terminal window\n"
            "and type:  python3 start.py\n",
        }.get(
            sys.platform,
            "Try:  python3 start.py\n"
            "If that is too old as well, install a newer Python with your software manager.\n",
        )
    )
    sys.exit(2)

import codecs
import contextlib
import errno
import hashlib
import importlib.util
import io
import os
import platform
import re
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parent
WHEELS = ROOT / "wheels"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
STAMP = VENV / "jumpstart-stamp.txt"  # written last: without it, the install did not finish
LOG = VENV / "jumpstart-install.log"  # written first: it is also the lock, and marks .venv as ours

# Settings meant for another Python, or that would make pip install somewhere else.
FOREIGN_VARIABLE = re.compile(
    r"PYTHON(PATH|HOME|USERBASE|STARTUP|INSPECT|EXECUTABLE)$|PIP_(TARGET|PREFIX|ROOT)$"
    r"|THONNY_|VIRTUAL_ENV|__PYVENV_LAUNCHER__"
)
NETWORK_ERROR = re.compile(
    r"(Connection|Proxy|Timeout|Protocol|SSL)Error|Connection broken|Could not fetch URL"
    r"|Failed to connect|incomplete-download"
)

# Python skips a .pth file that is marked as hidden, and iCloud marks all that is in `.venv`.
SIGNPOST = """\
# Written by start.py. It puts the course's own package in its place.
import importlib.util, os, sys

path = os.path.normpath(os.path.join(os.path.dirname(__file__), %a))
spec = importlib.util.spec_from_file_location(__name__, path)
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""

STILL_ZIPPED = """\
start.py cannot find the rest of the course. Is it still inside the zip file?
%s, then run the start.py that is in the new folder."""
NOT_OURS = """\
Jumpstart keeps its tools in a folder called .venv, but something else has that name:
    %s
Rename it or move it away, then start again."""
NO_VENV = """\
This Python is missing a part that Jumpstart needs, called venv.
%s
Then start again."""
NO_NETWORK = """\
Jumpstart could not download what it needs. The first start needs the internet.
Check that you are online, then start again. If a school network is blocking it, try another
network, or ask your teacher for a copy of the course with a "wheels" folder, which needs none."""
NO_SDL = """\
There is no ready-made SDL, the part that draws your game, for this computer:
    %s
Jumpstart needs Windows, macOS, or a common Linux such as Ubuntu.
%s"""
NO_WHEEL = """\
The "wheels" folder has no %s that fits this computer:
    %s
Show this to your teacher. If you are online, you can rename that folder and start again."""
DISK_FULL = """\
The disk is full. Jumpstart needs about 300 MB.
Delete some files that you do not need, empty the bin, then start again."""
READ_ONLY = """\
Jumpstart is not allowed to save files in this folder:
    %s
Copy the whole folder to a place of your own, such as Documents, and start it there.
If it is there already, close every other window that is running the course and start again.
If the whole class shares it, your teacher has to start it once first, and let you read .venv."""
SHARED_IS_STALE = """\
This copy of the course needs setting up again, and you are not allowed to change it:
    %s
Show this to your teacher, who can mend it for everyone with:  python start.py %s"""
SHARED_PYTHON = """\
This shared copy of the course was set up with a Python that you cannot use on this computer:
    %s
Show this to your teacher. Python has to be installed for all users, in the same place on every
computer. Then the teacher starts the course once with that Python."""
UNKNOWN = """\
The install did not work. It ended like this:

%s

Start again to have another try. If the same thing happens, show this to your teacher."""


class SetupError(Exception):
    """The course cannot be set up. The text says why, and what to do."""


def in_editor():
    # type: () -> bool
    """Whether an editor's shell stands in for the real streams, so a child cannot inherit them.

    Only the type tells: Thonny's stand-ins claim to be a terminal and have a `fileno`.
    """
    return any(s and not isinstance(s, io.TextIOWrapper) for s in (sys.stdin, sys.stdout))


def say(text):
    # type: (str) -> None
    """Show text at once, leaving a real stdout to the command's own output."""
    stream = sys.stdout if in_editor() else sys.stderr
    if stream:
        stream.write(text)
        stream.flush()


def environment():
    # type: () -> dict[str, str]
    return {name: value for name, value in os.environ.items() if not FOREIGN_VARIABLE.match(name)}


def spawn(command, stdin, stdout, cwd=None):
    # type: (list[str], int, int, Path | None) -> subprocess.Popen[bytes]
    """Start a child whose output is UTF-8 and does not go straight to the user."""
    return subprocess.Popen(
        command,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.STDOUT,
        cwd=cwd,
        env=dict(environment(), PYTHONIOENCODING="utf-8", PYTHONUNBUFFERED="1", PIP_USER="0"),
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) if in_editor() else 0,
    )


# Explaining failures


def for_this_system(windows, mac, linux):
    # type: (str, str, str) -> str
    return {"win32": windows, "darwin": mac}.get(sys.platform, linux)


def check_folder():
    # type: () -> None
    if not (ROOT / "pyproject.toml").is_file():
        raise SetupError(
            STILL_ZIPPED
            % for_this_system(
                'Right-click the zip file and choose "Extract All"',
                "Double-click the zip file to unpack it",
                'Right-click the zip file and choose "Extract"',
            )
        )


def check_venv_module():
    # type: () -> None
    if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
        reinstall = "Install the full Python from python.org/downloads."
        apt = (
            "On Debian, Ubuntu, Mint or a Raspberry Pi, type this (it may need an adult's "
            "password):\n    sudo apt install python%d.%d-venv" % sys.version_info[:2]
        )
        raise SetupError(NO_VENV % for_this_system(reinstall, reinstall, apt))


def explain_log(log):
    # type: (str) -> str
    computer = "%s, Python %s" % (platform.platform(), platform.python_version())
    missing = re.search(r"No matching distribution found for ([\w.-]+)", log)
    # A disk that is quite full has no room for the line that says so.
    if re.search(r"No space left|not enough space|quota exceeded", log) or (
        shutil.disk_usage(ROOT).free < 1000000
    ):
        return DISK_FULL
    if re.search(r"Read-only file system|\[Errno 13\]|\[WinError (5|32)\]", log):
        return READ_ONLY % ROOT
    if missing and WHEELS.is_dir():
        return NO_WHEEL % (missing.group(1), computer)
    if NETWORK_ERROR.search(log):
        return NO_NETWORK
    if missing and missing.group(1) == "pysdl2-dll":
        return NO_SDL % (
            computer,
            for_this_system(
                'On an ARM laptop, install the "64-bit" Python from python.org, not "ARM64".',
                "Update macOS and install Python from python.org, or use another computer.",
                "On a Raspberry Pi, use the 64-bit Raspberry Pi OS. Or use another computer.",
            ),
        )
    return UNKNOWN % "\n".join("    " + line for line in log.strip().splitlines()[-15:])


def explain_os_error(error):
    # type: (OSError) -> str
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return READ_ONLY % ROOT
    return UNKNOWN % ("    %s" % error)


# Installing


def wanted_stamp(tests):
    # type: (bool) -> list[str]
    """What `.venv` was made for, what was installed in it, and any extra."""
    home = ascii([bytes(ROOT), bytes(Path(sys.base_prefix).resolve()), sys.version])
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    return [home, project] + (["test"] if tests else [])


def read_stamp():
    # type: () -> list[str]
    try:
        return STAMP.read_text(encoding="ascii").splitlines() if PYTHON.exists() else []
    except (OSError, ValueError):
        return []


def write_stamp(stamp):
    # type: (list[str]) -> None
    STAMP.write_text("\n".join(stamp), encoding="ascii")


def is_ready(wanted):
    # type: (list[str]) -> bool
    return read_stamp()[: len(wanted)] == wanted


def claim_venv():
    # type: () -> None
    """Make the `.venv` folder, or make sure that the one there is safe to empty."""
    with contextlib.suppress(FileExistsError):
        VENV.mkdir()
    if VENV.resolve() != VENV or not VENV.is_dir():
        raise SetupError(NOT_OURS % VENV)
    if any(VENV.iterdir()) and not (LOG.exists() or (VENV / "pyvenv.cfg").is_file()):
        raise SetupError(NOT_OURS % VENV)


def try_lock(fd):
    # type: (int) -> bool
    """Lock the log, unless another start has. The system lets go however that one ends.

    Except on Windows, pip inherits the lock with the log, so a pip that outlives a killed start
    is waited for too.
    """
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(fd, 2**30, os.SEEK_SET)  # far past the text, which must stay writable
            msvcrt.locking(fd, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # some network drives have no locks: carry on without
        return error.errno not in (errno.EAGAIN, errno.EACCES, 0)  # Wine gives no reason
    return True


def step(title, command, log):
    # type: (str, list[str], io.FileIO) -> None
    """Run one command of the install into the log, showing a dot for every second."""
    say("  %s " % title)
    child = spawn(command, subprocess.DEVNULL, log.fileno(), ROOT)
    try:
        while child.poll() is None:
            say(".")
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(1)
    finally:
        child.kill()
        child.wait()
    say(" failed\n" if child.returncode else " done\n")
    if child.returncode:
        raise SetupError("%s\n\nThe whole log is in %s" % (explain_log(read_log(log)), LOG))


def read_log(log):
    # type: (io.FileIO) -> str
    log.seek(0)
    return log.readall().decode("utf-8", "replace")


def make_venv(log):
    # type: (io.FileIO) -> None
    # An editor may have picked the venv's own Python to run this file, and that has to stay.
    inside = Path(sys.prefix).resolve() == VENV
    for path in list(VENV.glob("[Ll]ib") if inside else VENV.iterdir()):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path != LOG:
            path.unlink()
    if not inside:
        command = [sys.executable, "-m", "venv", "--without-pip", str(VENV)]
        step("Making a folder for the tools", command, log)
    step("Getting the installer ready", [str(PYTHON), "-I", "-m", "ensurepip"], log)


def pip_command(tests):
    # type: (bool) -> list[str]
    command = [str(PYTHON), "-I", "-X", "utf8", "-m", "pip", "install", "--no-input"]
    command += ["--disable-pip-version-check", "--retries", "2", "--prefer-binary"]
    command += ["--only-binary", "pysdl2-dll"]  # its source package installs, but holds no SDL
    if WHEELS.is_dir():
        command += ["--no-index", "--find-links", WHEELS.as_uri()]
    return command + ["--editable", ".[test]" if tests else "."]


def link_to_course():
    # type: () -> None
    """Make `import jumpstart` work in `.venv`, by whatever path a computer reaches this folder.

    pip's .pth file stays for type checkers, without the folder's name: Python before 3.13 may read
    it in the system's own encoding, and stop at an accent.
    """
    for packages in list(VENV.glob("Lib/site-packages")) + list(VENV.glob("lib/*/site-packages")):
        source = os.path.relpath(ROOT / "src", packages)
        for link in packages.glob("*jumpstart*.pth"):
            link.write_text(source + "\n", encoding="ascii")
        signpost = packages / "jumpstart" / "__init__.py"
        signpost.parent.mkdir(exist_ok=True)
        target = os.path.join(os.pardir, source, "jumpstart", "__init__.py")
        signpost.write_text(SIGNPOST % target, encoding="ascii")


def precompile(log):
    # type: (io.FileIO) -> None
    """Save the bytecode that a reader of this folder could not. A slip in a file is told later."""
    command = [str(PYTHON), "-I", "-m", "compileall", "-q", "src", "graders", "starter/given"]
    with contextlib.suppress(SetupError):
        step("Making it quick to start", command, log)


def install(tests, log):
    # type: (bool, io.FileIO) -> None
    say("Setting up Jumpstart. This can take a few minutes; the next start will be quick.\n")
    before, wanted = read_stamp(), wanted_stamp(tests)
    reusable = before[:1] == wanted[:1]
    log.seek(0)
    log.truncate()
    STAMP.unlink(missing_ok=True)
    if not reusable:
        make_venv(log)
    try:
        step("Installing the course", pip_command(tests), log)
    except SetupError:
        if reusable and "Installing collected packages" not in read_log(log):
            write_stamp(before)  # pip changed nothing, so what worked before still does
        raise
    link_to_course()
    precompile(log)
    write_stamp(wanted)


def is_shared():
    # type: () -> bool
    """Whether it has been set up by somebody else. On Windows, only trying to write tells."""
    try:
        STAMP.open("r+b").close()
    except OSError:
        return os.path.isfile(STAMP)
    return False


def check_shared(wanted):
    # type: (list[str]) -> None
    """Its own Python runs it, so it does not matter which one started this file, or from where."""
    if STAMP.read_text(encoding="ascii").splitlines()[1 : len(wanted)] != wanted[1:]:
        raise SetupError(SHARED_IS_STALE % (ROOT, "--test" if "test" in wanted else "doctor"))
    with contextlib.suppress(OSError):
        trial = [str(PYTHON), "-IB", "-c", "import jumpstart"]
        if spawn(trial, subprocess.DEVNULL, subprocess.DEVNULL).wait() == 0:
            return
    settings = (VENV / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
    raise SetupError(SHARED_PYTHON % "".join(re.findall(r"(?m)^home = (.*)", settings)))


def set_up(tests):
    # type: (bool) -> None
    """Bring `.venv` up to date, which nearly always takes no more than reading the stamp."""
    check_folder()
    wanted = wanted_stamp(tests)
    if is_ready(wanted):
        return
    if is_shared():
        check_shared(wanted)
        return
    check_venv_module()
    claim_venv()
    with io.FileIO(LOG, "a+") as log:
        if not try_lock(log.fileno()):
            say("Jumpstart is already being set up, perhaps in another window. Waiting for it.\n")
            while not try_lock(log.fileno()):
                time.sleep(0.2)
        if not is_ready(wanted):
            install(tests, log)


# Running


def relay(command):
    # type: (list[str]) -> int
    """Run a command in an editor's shell, passing its output up and typed lines down.

    This thread does the reading, because a read left waiting in another would swallow the editor's
    next command. A read cannot be cancelled, so it starts only once the child has gone quiet.
    """
    child = spawn(command, subprocess.PIPE, subprocess.PIPE)
    keys, screen = child.stdin, child.stdout
    assert keys and screen
    heard, reading = threading.Event(), threading.Event()

    def show():
        # type: () -> None
        chunks = iter(lambda: os.read(screen.fileno(), 65536), b"")
        for text in codecs.iterdecode(chunks, "utf-8", "replace"):
            say(text.replace("\r", ""))
            heard.set()
        screen.close()
        heard.set()
        if reading.is_set():
            say("\nFinished. Press Enter.\n")

    if "idlelib" in sys.modules:
        say("IDLE holds back new text while it waits for you. Press Enter to see it.\n")
    shower = threading.Thread(target=show, daemon=True)
    shower.start()
    try:
        while True:
            heard.wait(3)
            while heard.is_set() and child.poll() is None:
                heard.clear()
                heard.wait(0.5)
            if child.poll() is not None:
                break
            reading.set()
            line = sys.stdin.readline()
            reading.clear()
            if not line:
                break
            heard.clear()
            with contextlib.suppress(OSError):  # the child may have ended meanwhile
                os.write(keys.fileno(), line.encode("utf-8", "replace"))
        keys.close()
        return child.wait()
    finally:
        reading.clear()
        keys.close()
        child.terminate()
        child.wait()
        shower.join(2)


def run(command):
    # type: (list[str]) -> int
    if in_editor():
        return relay(command)
    if not WINDOWS:
        os.execve(command[0], command, environment())
    signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl+C too, and decides
    return subprocess.call(command, env=environment())


def main(args):
    # type: (list[str]) -> int
    tests = args[:1] == ["--test"]
    try:
        set_up(tests)
        if tests:
            os.chdir(ROOT)
            return run([str(PYTHON), "-m", "pytest"] + (args[1:] or ["-n", "auto"]))
        return run([str(PYTHON), "-m", "jumpstart"] + args)
    except KeyboardInterrupt:
        say("\n")
        return 130
    except SetupError as error:
        say("\n%s\n" % error)
    except OSError as error:
        say("\n%s\n" % explain_os_error(error))
    is_kept_open = in_editor() or "JUMPSTART_LAUNCHER" in os.environ
    if WINDOWS and not is_kept_open and sys.stdin and sys.stdin.isatty():
        say("\nPress Enter to close.")  # after a double-click, the window closes with the program
        with contextlib.suppress(KeyboardInterrupt):
            sys.stdin.readline()
    return 2


if __name__ == "__main__":
    exit_code = main(sys.argv[1:])
    if exit_code:  # Thonny reports any sys.exit as if something had gone wrong
        sys.exit(exit_code)
