"""Python's errors, and the other ways in which code stops, in plain words."""

from dataclasses import replace
from pathlib import Path

from jumpstart.grading.explain.names import explain_name
from jumpstart.grading.explain.slips import lookalike_on
from jumpstart.grading.explain.syntax import explain_syntax
from jumpstart.grading.explain.values import RECURSION, explain_call, explain_value
from jumpstart.grading.fault import CPU_SECONDS, Fault, Finding
from jumpstart.probe.faults import OUTSIDE
from jumpstart.workspace.mishaps import NOT_IN_CLASS
from jumpstart.workspace.naming import say_outside
from jumpstart.workspace.source import Source, source_in

_STOPS = {
    "todo": Finding("Your code reached a todo line.", "todo"),
    "input": Finding("Your code stopped to wait for typing.", "input"),
    "exit": Finding("Your code ended the whole program here.", "exit"),
    "vanished": Finding("Your code ended Python before the check was over.", "exit"),
    "crash": Finding("Python itself crashed while it ran your code.", "crash"),
    "stuck": Finding("Your code is waiting for something that never happens.", "stuck"),
    "memory": Finding("Your code used more than 1 GB of memory.", "memory"),
    "still-running": Finding("Your code went on waiting, and never came back.", "stuck"),
    "runs-on-import": Finding("Importing this file starts a loop.", "runs-on-import"),
}


def explain(fault: Fault, folder: Path, expected_file: str, flooded: bool) -> Finding:
    """`expected_file` is the one that the check is about, for a fault that names no line."""
    place = fault.place
    if fault.kind == "runs-on-import":
        place = next((each for each in fault.frames[::-1] if each.function == "<module>"), place)
    source = source_in(folder, place.file if place else expected_file)

    if fault.kind in _STOPS:
        found = _STOPS[fault.kind]
    elif fault.kind == "gave-up":
        found = Finding(fault.message)
    elif fault.kind == "timeout":
        found = _explain_timeout(fault, source, flooded)
    elif fault.kind == "syntax":
        found = explain_syntax(fault, source)
    elif again := next((each for each in fault.frames if fault.frames.count(each) > 10), None):
        # Whatever ran out first, the stack or SDL's patience, this call is the cause.
        found = Finding(RECURSION, "recursion", again.file, again.line)
    else:
        found = (
            _explain_file(fault)
            or explain_name(fault, folder, source)
            or explain_call(fault, folder)
            or explain_value(fault)
        )

    if found.file or not place:
        return found
    found = lookalike_on(found, source, found.line or place.line) or found
    return replace(found, file=found.file or place.file, line=found.line or place.line)


def _explain_file(fault: Fault) -> Finding | None:
    """Any file but the one that the lesson's map reader is handed."""
    said, _, name = fault.message.partition(": ")
    name = name.strip("'\"").replace("\\\\", "/")
    if said.endswith(OUTSIDE):
        return Finding(say_outside(name), NOT_IN_CLASS)
    if not said.endswith("No such file or directory") or not fault.place:
        return None
    if name.startswith("~/"):
        seen = f"There is no {name}. A check has a new home folder, as your game will in class."
        return Finding(seen, "no-own-file")
    is_the_lessons = fault.place.file == "tilemap.py" and fault.place.function != "<module>"
    return None if is_the_lessons else Finding(f"There is no file called {name!r}.", "no-own-file")


def _explain_timeout(fault: Fault, source: Source, flooded: bool) -> Finding:
    loop = source.loop_around(fault.lines or [fault.place.line]) if fault.place else None
    what = "This loop" if loop else "Your code"
    doing = "printing" if flooded else "running"
    return Finding(
        f"{what} was still {doing} after {CPU_SECONDS} seconds.", "endless-loop", None, loop
    )
