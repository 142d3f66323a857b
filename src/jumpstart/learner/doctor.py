"""Finding out why a game will not run, and naming the fix."""

import json
import os
import platform
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from jumpstart.course import paths
from jumpstart.course.objectives import game_objectives
from jumpstart.display import invocation
from jumpstart.display.pictures import read_skin
from jumpstart.display.text import in_brief
from jumpstart.errors import ToolError, UserError
from jumpstart.grading.rehearsal import rehearse
from jumpstart.grading.result import Check
from jumpstart.learner import crashes
from jumpstart.rules.mapfile import is_plain, read_map
from jumpstart.workspace import Workspace, launch, shared_course, supplies
from jumpstart.workspace.contents import edited_givens

_PATIENCE = 60
_NOT_FOUND = "FileNotFoundError", "OSError", "ModuleNotFoundError"


@dataclass(frozen=True)
class Finding:
    verdict: Literal["passed", "warning", "failed"]
    summary: str
    advice: str = ""


class _Crash(Exception):
    """A trial ended without an answer."""


def examine(workspace: Workspace | None) -> Iterator[Finding]:
    """Look at the computer, then at the workspace, bringing back supplied files that are gone."""
    system = platform.platform()
    yield Finding("passed", f"Jumpstart {version('jumpstart-course')} on {system}", str(paths.ROOT))
    bits = sys.maxsize.bit_length() + 1
    yield Finding("passed", f"Python {platform.python_version()}, {bits}-bit", sys.executable)
    try:
        yield Finding("passed", *_run_trial("version", []))
        yield _loads("pictures", paths.RESOURCES / "player.png", "load a PNG picture")
        yield _loads("text", paths.RESOURCES / "font.ttf", "draw text")
        sdl_works = True
    except _Crash as crash:
        yield Finding("failed", "SDL, which draws the game, does not work", _reinstall(crash))
        sdl_works = False
    if sdl_works:
        yield _display()
    if workspace is None:
        advice = f"To start a game, run: {invocation.command()}"
        yield Finding("warning", "There is no workspace here", advice)
        return
    yield Finding("passed", f"Your game is in {workspace.folder}")
    yield from _code(workspace)
    yield from _resources(workspace, sdl_works)
    problems = crashes.stray_problems(workspace.folder)
    if sdl_works and not problems and all(map(workspace.has, game_objectives())):
        problems = _rehearse(workspace.folder)
    for problem in problems:
        yield Finding("failed", crashes.heading(problem), workspace.reword(problem.message))


def _loads(trial: str, file: Path, ability: str) -> Finding:
    if _run_trial(trial, [file]):
        raise _Crash(f"It could not {ability}.")
    return Finding("passed", f"SDL can {ability}")


def _display() -> Finding:
    try:
        driver = _run_trial("display", [])
    except _Crash as crash:
        advice = f"{crash}\nUpdate this computer's graphics driver, then try again."
        return Finding("failed", "SDL crashed while opening a window", advice)
    if driver not in ("", "offscreen", "dummy"):
        return Finding("passed", f"There is a display ({driver})")
    if "SDL_VIDEODRIVER" in os.environ:
        advice = f"SDL_VIDEODRIVER is set to {os.environ['SDL_VIDEODRIVER']!r}. Unset it to play."
        return Finding("warning" if driver else "failed", "No display is in use", advice)
    return Finding(
        "failed",
        "There is no display to open a window on",
        "Play on a computer with a desktop. Over SSH, connect with: ssh -X\n"
        "On WSL, update it with: wsl --update\n"
        "Lessons, checks and hints all work without a display.",
    )


def _code(workspace: Workspace) -> Iterator[Finding]:
    lost = [each for each in workspace.objectives if not workspace.has(each)]
    for objective in lost:
        yield Finding("failed", "A module is missing", workspace.missing_message(objective))
    if not lost:
        yield Finding("passed", "All of your modules are there")
    if restored := supplies.restore(workspace):
        yield Finding("passed", f"Brought back {in_brief(restored)}")
    if edited := edited_givens(workspace.folder):
        yield Finding(
            "warning",
            f"The course has a different {in_brief(edited)}",
            "Checks always use the course's. To play with that too, move yours out of the "
            f"folder and run: {workspace.command('doctor')}",
        )


def _resources(workspace: Workspace, sdl_works: bool) -> Iterator[Finding]:
    folder = workspace.folder / "resources"
    problems: dict[Path, str] = {}
    for trial, pattern in (("pictures", "*.png"), ("text", "*.ttf")) if sdl_works else ():
        try:
            damaged = _run_trial(trial, sorted(folder.glob(pattern)))
        except _Crash as crash:
            problems[folder / pattern] = f"One of these files is so damaged that SDL stops. {crash}"
        else:
            problems |= {Path(name): f"{name} is damaged." for name in damaged}
    own_map = launch.own_map(workspace)
    skin = launch.own_skin(workspace)
    for path, check in (skin, read_skin), (own_map, read_map):
        if path is None:
            continue
        try:
            check(path)
        except UserError as error:
            problems[path] = str(error)
    for path, problem in problems.items():
        name = f"resources/{path.name}"
        if name in paths.supplied_files():
            problem += (
                "\nTo get the course's own back, move yours out of the folder and run: "
                + workspace.command("doctor")
            )
        yield Finding("failed", f"{name} cannot be used", problem)
    if skin and skin not in problems and _is_opaque(skin):
        yield Finding(
            "warning",
            f"{skin.relative_to(workspace.folder).as_posix()} has no transparency",
            "So each part of the player is drawn inside a solid box. In a paint program that has "
            "transparency, such as Piskel or GIMP, erase the background and save it as a PNG.",
        )
    if own_map and own_map not in problems and not is_plain(own_map):
        convert = invocation.command("map", "convert", invocation.short_path(own_map), "--force")
        yield Finding(
            "failed",
            f"resources/{own_map.name} is not saved as plain numbers and spaces",
            "It has commas, or invisible marks that your editor added. The play command tidies "
            "them away, but your editor's Run button does not, so the game may stop there.\n"
            f"To save the same map plainly, run: {convert}",
        )
    elif sdl_works and not problems:
        yield Finding("passed", "Your pictures, font and map can be read")


def _is_opaque(skin: Path) -> bool:
    return read_skin(skin).getchannel("A").getextrema()[0] == 255


def _rehearse(folder: Path) -> list[Check]:
    """Other errors are left to the checks: they may be due to the rehearsal's own map or window."""
    try:
        rehearsal, fault = rehearse(folder)
    except ToolError as error:
        return [Check("The checks cannot run", "failed", message=str(error))]
    problems = [crashes.mishap_problem(each) for each in rehearsal.mishaps]
    if fault and (fault.kind == "syntax" or fault.type in _NOT_FOUND):
        problems += crashes.fault_problems(fault, folder)
    return problems


def _run_trial(trial: str, files: list[Path]) -> Any:
    deadline = time.monotonic() + _PATIENCE

    def patience() -> str:
        if time.monotonic() > deadline:
            raise _Crash(f"It gave no answer for {_PATIENCE} seconds.")
        return ""

    arguments = ["-W", "ignore", "-m", f"{__package__}.sdl_trial", trial, *map(str, files)]
    with closing(launch.Process(arguments)) as process:
        lines = "".join(process.output(patience)).strip().splitlines()
    answers = [line for line in lines if line.startswith('{"answer"')]
    if (code := process.close()) or not answers:
        raise _Crash(f"It stopped with: {lines[-1] if lines else f'exit code {code}'}")
    return json.loads(answers[-1])["answer"]


def _reinstall(crash: _Crash) -> str:
    if script := invocation.start_script():
        who = "ask your teacher to " if shared_course() else ""
        fix = f"{who}delete the folder {script.with_name('.venv')} and run: {invocation.command()}"
    else:
        fix = f'run: "{sys.executable}" -m pip install --force-reinstall pysdl2 pysdl2-dll'
    return f"{crash}\nTo install it again, {fix}"
