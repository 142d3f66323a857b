"""What the tests of the learner's side share."""

import io
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
from rich.console import Console

from jumpstart.cli import main
from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.display.terminal import Terminal
from jumpstart.grading.result import Check, ObjectiveResult, Result


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def run(*args: object, grader: object = None) -> Ran:
    """Run a command in this process, with a grader that is already warm."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch("jumpstart.grading.runner.Grader", lambda: nullcontext(grader)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        code = main([str(arg) for arg in args])
    return Ran(code, out.getvalue(), err.getvalue())


def contents(folder: Path) -> dict[str, bytes]:
    """Every file of a workspace except the tool's own."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in files.items()
        if path.is_file() and not name.startswith(".jumpstart")
    }


def append(path: Path, text: str) -> bytes:
    path.write_bytes(path.read_bytes() + text.encode("utf-8"))
    return path.read_bytes()


def sound_sdl(driver="x11"):
    """Stands in for the doctor's trials, each of which would start a process."""
    return lambda trial, _: {"version": ["SDL 2", "here"], "display": driver}.get(trial, [])


def terminal(width: int = 80, height: int = 24) -> Terminal:
    return Terminal(Console(file=io.StringIO(), width=width, height=height))


def result_with(objective: Objective, failure: Check | None = None) -> ObjectiveResult:
    """Three checks a step, which pass until `failure` and are blocked after it."""
    checks = [failure] if failure and failure.step == 0 else []
    for step in range(1, len(objective.steps) + 1):
        for part in "abc":
            claim = f"Claim {step}{part}"
            if failure and (step, part) == (failure.step, "a"):
                checks.append(failure)
            elif failure and step >= failure.step:
                checks.append(Check(claim, "blocked", step, message="Waits"))
            else:
                checks.append(Check(claim, "passed", step))
    return ObjectiveResult(objective, tuple(checks))


class MarkerGrader:
    """Passes a module that holds the word PASS, and remembers the order that it was asked in."""

    def __init__(self) -> None:
        self.orders: list[list[int]] = []

    def stream(
        self,
        folder: Path,
        objectives: Sequence[Objective],
        stale: Callable[[], bool] = bool,
        earned: Sequence[Objective] = (),
    ) -> Iterator[Result]:
        self.orders.append([each.number for each in objectives])
        done = {}
        for each in objectives:
            failure = Check("It works", "failed", 1, message="It does not.", file=each.module)
            passes = b"PASS" in (folder / each.module).read_bytes()
            done[each] = result_with(each, None if passes else failure)
            yield Result(tuple(done[each] for each in core_objectives() if each in done))


def wait_until(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.1)
    pytest.fail("It never happened.")
