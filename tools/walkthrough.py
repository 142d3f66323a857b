"""Go through the course as a learner and then as a teacher, with the Python that runs this.

    python tools/walkthrough.py [--short] [--wheels DIR] [--runtime DIR]

It works in a fresh copy of the course, in a folder whose name has a space and an accent, and only
through start.py. It needs a display, and nothing installed. wine.py runs it on Windows Python.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from typist import in_terminal

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 600
NOT_COPIED = shutil.ignore_patterns(".*", "__pycache__", "my-game", "tests", "wheels")

SPRINT = "0 0 0 0 0 0 1\n0 255 78 0 0 110 1\n1 1 1 1 1 1 1\n"
# Added to one of the game's modules. In a real window, it holds the right arrow until it is done.
ROBOT = """
import ctypes, glob, itertools, sdl2
from given.controller import Controller

def robot(self, handle_input=Controller.handle_input, frames=itertools.count()):
    if sdl2.SDL_GetCurrentVideoDriver() not in (b"dummy", b"offscreen"):
        frame = next(frames)
        event = sdl2.SDL_Event(sdl2.SDL_KEYDOWN)
        event.key.keysym.sym, event.key.keysym.scancode = sdl2.SDLK_RIGHT, sdl2.SDL_SCANCODE_RIGHT
        if {done}:
            print("Arriv\\u00e9")
            event = sdl2.SDL_Event(sdl2.SDL_QUIT)
        sdl2.SDL_PushEvent(ctypes.byref(event))
    return handle_input(self)

Controller.handle_input = robot
"""


class Failure(Exception):
    """The course did not do what it should."""


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failure(otherwise)


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        expect(time.monotonic() < deadline, f"Waited in vain for {what}.")
        time.sleep(0.1)


@dataclass(frozen=True)
class Course:
    folder: Path
    runtime: Path | None
    starter: Sequence[str] = (sys.executable, "start.py")

    @property
    def game(self) -> Path:
        return self.folder / "my-game"

    def command(self, *words: str | Path) -> list[str]:
        return [*self.starter, *map(str, words)]

    def run(self, *words: str | Path, code: int = 0, says: str = "") -> str:
        """What the command printed, with its lines run together."""
        ran = subprocess.run(
            self.command(*words),
            cwd=self.folder,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            timeout=PATIENCE,
        )
        said = " ".join(ran.stdout.split())
        expect(
            ran.returncode == code and says in said,
            f"{words[0]} should end with {code} and say {says!r}. "
            f"It ended with {ran.returncode} and said:\n{ran.stdout}",
        )
        return said

    @contextmanager
    def adding(self, module: str, code: str) -> Iterator[None]:
        """For a while, the game's module ends with this code, saved as Notepad would."""
        path = self.game / module
        before = path.read_bytes()
        path.write_bytes(b"\xef\xbb\xbf" + (before + code.encode()).replace(b"\n", b"\r\n"))
        yield
        path.write_bytes(before)


def set_up(course: Course) -> None:
    course.run("new", "--solved", "8", says=str(course.game))


def doctor(course: Course) -> None:
    course.run("doctor", says="All is well.")


def launcher(course: Course) -> None:
    """The file that is double-clicked passes on the words, and the exit code."""
    words = ["cmd", "/c", r".\start-windows.bat"] if os.name == "nt" else ["./start-mac.command"]
    clicked = replace(course, starter=words)
    clicked.run("lesson", "1", says="Window")
    clicked.run("lesson", "99", code=2, says="99")


def watch(course: Course) -> None:
    """Single keys, one of them not ASCII, and a save."""
    game = course.folder / "zoë's game"
    course.run("new", game, "--solved", "1")
    state, kept = game / ".jumpstart" / "state.json", game / ".jumpstart" / "kept.passes"

    def noted(key: str) -> list[str]:
        try:
            return list(json.loads(state.read_bytes())[key])
        except PermissionError:  # it is being replaced
            return []

    with in_terminal(course.command("--dir", game), course.folder) as (program, type_in):

        def happens(condition: Callable[[], object], what: str) -> None:
            wait_for(lambda: condition() or program.poll() is not None, what)
            expect(condition(), f"The watch screen ended with {program.poll()} before {what}.")

        happens(kept.exists, "the first pass")
        type_in("àh")
        happens(lambda: noted("hints"), "a hint")
        type_in("q")  # back to the checks
        shutil.copyfile(course.game / "game.py", game / "game.py")
        happens(lambda: "2" in noted("passed"), "a pass for the saved game.py")
        type_in("q")
        happens(lambda: program.poll() == 0, "the end")


def check(course: Course) -> None:
    course.run("check", says="100")


def mistake(course: Course) -> None:
    with course.adding("window.py", "\nprint(WINDOW_SIZ)\n"):
        course.run("check", "1", code=1, says="Did you mean WINDOW_SIZE?")


def endless_loop(course: Course) -> None:
    with course.adding("window.py", "\nwhile True:\n    pass\n"):
        course.run("check", "1", code=1, says="loop")


def native_crash(course: Course) -> None:
    for crash in "import ctypes; ctypes.string_at(1)", "import os; os.abort()":
        with course.adding("window.py", f"\n{crash}\n"):
            course.run("check", "1", code=1, says="Python itself crashed")
            course.run("play", code=1, says="Python itself crashed")


def capital_letter(course: Course) -> None:
    def rename(old: str, new: str) -> None:  # in two steps, or Wine sees nothing to do
        (course.game / old).rename(course.game / "moving").rename(course.game / new)

    rename("window.py", "Window.py")
    for words, code in (["check", "1"], 1), (["doctor"], 2), (["play"], 2):
        course.run(*words, code=code, says="Rename Window.py to window.py")
    rename("Window.py", "window.py")


def play(course: Course) -> None:
    with course.adding("timestep.py", ROBOT.format(done="frame > 30")):
        course.run("play", says="Arrivé")


def race(course: Course) -> None:
    track = course.folder / "côte.map"
    track.write_text(SPRINT, encoding="utf-8")
    with course.adding("timestep.py", ROBOT.format(done="glob.glob('runs/*.json')")):
        course.run("race", track, "--name", "Zoë", says="Arrivé")
    [saved] = course.game.glob("runs/*.json")
    course.run("verify", saved, "--map", track, says="Valid")


def export(course: Course) -> None:
    page = course.folder / "mon jeu à moi.html"
    runtime = ["--runtime", str(course.runtime)] if course.runtime else []
    course.run("export", "--out", page, *runtime)
    expect(page.stat().st_size > 5_000_000, "The page is too small to have Python in it.")


def submit(course: Course) -> None:
    (course.folder / "élèves").mkdir()
    course.run("submit", "--student", "Zoë", "--out", "élèves/Zoë.zip", says="Packed")


GRADE = "grade", "élèves", "--out", "notes d'été", "--no-sandbox"


def grade(course: Course) -> None:
    course.run(*GRADE)
    with (course.folder / GRADE[3] / "grades.csv").open(encoding="utf-8-sig") as sheet:
        rows = [(row["student"], row["score"]) for row in csv.DictReader(sheet)]
    expect(rows == [("Zoë", "100")], f"grades.csv has {rows}.")


def open_sheet(course: Course) -> None:
    """Only Windows minds. A file that Python has open is locked there, as by Excel."""
    with (course.folder / GRADE[3] / "grades.csv").open("rb"):
        if sys.platform == "win32":
            course.run(*GRADE, code=2, says="grades.csv is open in another program")
    course.run(*GRADE, says="Games run: 0.")


SHORT = set_up, mistake, play
WHOLE = (
    *(set_up, launcher, doctor, check, mistake, endless_loop, native_crash, capital_letter),
    *(watch, play, race, export, submit, grade, open_sheet),
)


def main() -> int:
    parser = argparse.ArgumentParser(description="Go through the course with this Python.")
    parser.add_argument("--short", action="store_true", help="only the main steps")
    parser.add_argument("--wheels", type=Path, metavar="DIR", help="set up from these, offline")
    parser.add_argument("--runtime", type=Path, metavar="DIR", help="Pyodide, for export")
    args = parser.parse_args()

    folder = Path(tempfile.mkdtemp()).resolve() / "cours de Zoë"
    shutil.copytree(ROOT, folder, ignore=NOT_COPIED)
    if args.wheels:
        shutil.copytree(args.wheels, folder / "wheels")
    course = Course(folder, args.runtime and args.runtime.resolve())
    print(f"Python {sys.version.split()[0]} on {sys.platform}", flush=True)
    for step in SHORT if args.short else WHOLE:
        began = time.monotonic()
        try:
            step(course)
        except (Failure, subprocess.TimeoutExpired) as failure:
            print(f"FAILED {step.__name__}: {failure}\nThe copy is in {folder}", file=sys.stderr)
            return 1
        print(f"ok {step.__name__} ({time.monotonic() - began:.0f} s)", flush=True)
    shutil.rmtree(folder.parent, ignore_errors=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
