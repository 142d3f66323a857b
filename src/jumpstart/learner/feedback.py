"""The learner's feedback page: one file, which an open browser keeps up to date by itself.

A page from file:// may not fetch anything, but it may load scripts. So it polls a tiny one that
holds a Signal, and when the stamp in that changes loads another that holds the new page.

The page cannot see the learner's files. It calls a verdict current only while watch, which can,
keeps the signal's beat going. At any other time it says when the verdict was reached.
"""

import hashlib
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.display import pages
from jumpstart.display.invocation import respell
from jumpstart.files import write_atomically
from jumpstart.grading.pages import render
from jumpstart.grading.result import ObjectiveResult, Result
from jumpstart.learner.progress import broken_before, hints_so_far, what_next
from jumpstart.workspace import Workspace

BEAT_SECONDS = 2
LAPSE_SECONDS = 6
"""With no beat for this long, watch is taken to be gone."""

_STAMP_GOES_HERE = 'data-stamp=""'
_SIGNAL_FILE = "feedback-stamp.js"


@dataclass(frozen=True)
class View:
    """What a page shows: `objective`, its hints and lesson, and how the others stand."""

    objective: Objective
    result: Result
    checked_at: datetime | None = None
    broken: ObjectiveResult | None = None
    earlier: frozenset[Objective] = frozenset()
    """Those in `result` that have not been graded since the last save."""


@dataclass(frozen=True)
class Signal:
    stamp: str = ""
    ticks: tuple[str, ...] = ()
    """The keys of the objectives that are ticked. Each stays so until it is graded again."""
    beat: float = 0
    """When watch was last known to be running, or 0."""
    checking: bool = False


def page_path(workspace: Workspace) -> Path:
    return workspace.private / "feedback.html"


def write_page(workspace: Workspace, result: Result, objective: Objective) -> Path:
    """Show a single check. If watch has the feedback page, this goes on a page of its own."""
    view = View(objective, result, datetime.now(), broken_before(result, objective))
    if _is_watched(workspace):
        return _write_aside(workspace, view, "check.html")
    send_signal(workspace, publish(workspace, view))
    return page_path(workspace)


def update_page(workspace: Workspace, result: Result, objective: Objective) -> None:
    """Bring the feedback page up to date, if there is one and watch is not doing so."""
    with suppress(OSError):
        if page_path(workspace).is_file() and not _is_watched(workspace):
            write_page(workspace, result, objective)


def write_lesson(workspace: Workspace, objective: Objective) -> Path:
    return _write_aside(workspace, View(objective, Result(())), "lesson.html")


def publish(workspace: Workspace, view: View) -> Signal:
    """Write the feedback page. An open one changes once the signal that this returns is sent."""
    ticks = _ticks(workspace, view.result)
    html = _render(workspace, view, ticks, live=True)
    stamp = hashlib.sha256(html.encode("utf-8", "replace")).hexdigest()[:16]
    html = html.replace(_STAMP_GOES_HERE, f'data-stamp="{stamp}"', 1)
    write_atomically(page_path(workspace), html)
    write_atomically(workspace.private / "feedback-update.js", f"showPage({json.dumps(html)});\n")
    return Signal(stamp, ticks)


def send_signal(workspace: Workspace, signal: Signal) -> None:
    write_atomically(workspace.private / _SIGNAL_FILE, f"seeStamp({json.dumps(asdict(signal))});\n")


def read_signal(workspace: Workspace) -> Signal:
    """The last one sent, or a blank one if it is missing or damaged."""
    try:
        script = (workspace.private / _SIGNAL_FILE).read_text("utf-8").strip()
        sent = json.loads(script.removeprefix("seeStamp(").removesuffix(");"))
        ticks = tuple(map(str, sent["ticks"]))
        return Signal(str(sent["stamp"]), ticks, float(sent["beat"]), bool(sent["checking"]))
    except (OSError, ValueError, TypeError, KeyError):
        return Signal()


def _is_watched(workspace: Workspace) -> bool:
    return abs(time.time() - read_signal(workspace).beat) < LAPSE_SECONDS


def _ticks(workspace: Workspace, result: Result) -> tuple[str, ...]:
    passed = dict.fromkeys(read_signal(workspace).ticks, True)
    passed |= {each.objective.key: each.is_done for each in result.objectives}
    return tuple(sorted(key for key in passed if passed[key]))


def _write_aside(workspace: Workspace, view: View, name: str) -> Path:
    """A page that never changes, and leaves the feedback page as it is."""
    page = workspace.private / name
    write_atomically(page, _render(workspace, view, _ticks(workspace, view.result), live=False))
    return page


def _render(workspace: Workspace, view: View, ticks: tuple[str, ...], live: bool) -> str:
    objective, core, course = view.objective, view.result.core, core_objectives()
    own = view.result.of(objective)
    all_pass = core.is_done and len(core.objectives) == len(course) and not view.earlier
    return render(
        "feedback.html",
        folder=workspace.folder,
        objective=objective,
        own=own,
        result=core,
        course=course,
        ticks=ticks,
        earlier=view.earlier,
        checked_at=view.checked_at,
        finished=all_pass and not objective.is_quest,
        broken=view.broken,
        changed=[each for each in view.result.changed if each != own],
        restore_command=lambda each: workspace.command("restore", each.key),
        what_next=what_next(workspace),
        hints=own and hints_so_far(workspace, own),
        hints_given=sum(workspace.read_state().hints.values()),
        lesson=pages.markdown(respell(objective.lesson.read_text("utf-8")), objective.folder),
        live=live,
        lapse_seconds=LAPSE_SECONDS,
        hint_command=workspace.command("hint", objective.key),
        watch_command=workspace.command("watch", objective.key),
    )


def open_page(page: Path) -> None:
    """Ask for a browser, without waiting for it or letting it write on the screen."""
    opener = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", page.as_uri()],
        # With TERM set, Python falls back on a browser that would take over this terminal.
        env={name: value for name, value in os.environ.items() if name != "TERM"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=opener.wait, daemon=True).start()
