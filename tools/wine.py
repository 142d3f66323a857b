"""Run the walk-through, or the tests, on a Windows Python under Wine.

    python tools/wine.py [--keep DIR] [--short]
    python tools/wine.py [--keep DIR] --test [ARGUMENTS FOR PYTEST]

Run it on Linux, with the Python of the course's .venv. JUMPSTART_PYODIDE is passed on for export.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

from jumpstart.classroom.release import wheels
from walkthrough import ROOT

PYTHON = "3.12"
PROGRAMS = {
    "wine": "apt-get install wine wine64",
    "Xvfb": "apt-get install xvfb",
    "micromamba": "see Mamba's own manual. It fetches conda-forge's Windows Python",
}
SETTINGS = {
    "WINEDEBUG": "-all",
    "WINEPATH": r"C:\Python;C:\Python\Library\bin",
    # The mount manager doubles the time of each look at a file. The others open a dialog.
    "WINEDLLOVERRIDES": "mountmgr.sys,mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
    "LC_ALL": "C.UTF-8",  # or Wine cannot spell a file's name with an accent
    "PIP_NO_COMPILE": "1",  # it takes longer than all the rest of the install
}


def on_windows(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


@contextmanager
def desktop(prefix: Path) -> Iterator[dict[str, str]]:
    """The environment of a running Wine with a display of its own. All of it ends afterwards."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=PIPE, stderr=DEVNULL) as display:
        assert display.stdout
        env = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON", "SDL_"))}
        env |= SETTINGS | {"WINEPREFIX": str(prefix)}
        env["DISPLAY"] = f":{int(display.stdout.readline())}"
        try:
            subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, stderr=DEVNULL, check=True)
            # Otherwise each first window starts the desktop, which inherits a pipe and holds it.
            subprocess.Popen(["wine", "notepad"], env=env, stdout=DEVNULL, stderr=DEVNULL)
            yield env
        finally:
            subprocess.run(["wineserver", "--kill"], env=env)  # only this prefix's
            subprocess.run(["wineserver", "--wait"], env=env)
            display.terminate()


def fetch_python(into: Path) -> None:
    """conda-forge's build, less the two parts that need more of Windows than Wine 8 has."""
    command = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(into)]
    command += ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*command, f"python={PYTHON}"], stdout=DEVNULL, check=True)
    shutil.rmtree(into / "lib", ignore_errors=True)  # Linux's layout, which would hide Lib
    (into / "DLLs" / "_wmi.pyd").unlink()
    module = into / "Lib" / "shutil.py"
    mended = module.read_bytes().replace(b'if hasattr(_winapi, "CopyFile2"):', b"if False:")
    module.unlink()  # it may be a hard link into micromamba's cache
    module.write_bytes(mended)


def fetch_wheels(into: Path, for_tests: bool) -> None:
    extras = wheels.project_settings()["project"]["optional-dependencies"]
    [target] = wheels.choose_targets(["windows"], [PYTHON])
    wanted = [*wheels.course_requirements(), *(extras["test"] if for_tests else [])]
    if wheels.unmet(wanted, target, into):
        wheels.collect_wheels(wanted, target, into)


def run_python(arguments: list[str], env: dict[str, str]) -> int:
    """Through pipes, because Wine makes no usable handle of a file."""
    command = ["wine", "python", *arguments]
    with subprocess.Popen(command, env=env, stdin=PIPE, stdout=PIPE, stderr=STDOUT) as python:
        assert python.stdin and python.stdout
        python.stdin.close()
        while printed := os.read(python.stdout.fileno(), 65536):
            print(printed.decode("cp1252", "replace").replace("\r", ""), end="", flush=True)
    return python.returncode


def copy_for_tests(into: Path, wheel_folder: Path) -> Path:
    """The start.py of a copy, since this one's .venv is Linux's."""
    not_copied = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "my-game")
    shutil.copytree(ROOT, into, ignore=not_copied, dirs_exist_ok=True)
    shutil.copytree(wheel_folder, into / "wheels", dirs_exist_ok=True)
    return into / "start.py"


def main() -> int:
    parser = argparse.ArgumentParser(description="Try the course on Windows Python, under Wine.")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="set Wine up here, to use again")
    parser.add_argument("--short", action="store_true", help="only the walk-through's main steps")
    parser.add_argument("--test", nargs=argparse.REMAINDER, help="run pytest instead")
    args = parser.parse_args()
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        sys.exit("\n".join(f"{name} is missing. To get it: {PROGRAMS[name]}." for name in missing))

    with ExitStack() as stack:
        home = Path(args.keep or stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        home.mkdir(parents=True, exist_ok=True)
        drive = home / "prefix" / "drive_c"
        with ThreadPoolExecutor() as pool:
            fetching = pool.submit(fetch_wheels, home / "wheels", args.test is not None)
            env = stack.enter_context(desktop(drive.parent))
            if not (drive / "Python").exists():
                fetch_python(drive / "Python")
            fetching.result()

        if runtime := env.get("JUMPSTART_PYODIDE"):
            runtime = env["JUMPSTART_PYODIDE"] = on_windows(Path(runtime))
        if args.test is not None:
            start = copy_for_tests(drive / "course", home / "wheels")
            return run_python([rf"C:\course\{start.name}", "--test", *args.test], env)
        arguments = [on_windows(ROOT / "tools" / "walkthrough.py")]
        arguments += ["--wheels", on_windows(home / "wheels"), *["--short"] * args.short]
        return run_python([*arguments, *(["--runtime", runtime] if runtime else [])], env)


if __name__ == "__main__":
    sys.exit(main())
