"""The learner's feedback page: one file, which an open browser keeps up to date by itself.

A page from file:// may not fetch anything, but it may load scripts. So it polls a tiny one that
holds a stamp, and when that changes loads another that holds the new page.
"""

import hashlib
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.display import pages
from jumpstart.display.invocation import respell
from jumpstart.files import write_atomically
from jumpstart.grading.pages import render
from jumpstart.grading.result import Result
from jumpstart.learner.progress import broken_before, hints_so_far
from jumpstart.workspace import Workspace

_STAMP_GOES_HERE = 'data-stamp=""'


def page_path(workspace: Workspace) -> Path:
    return workspace.private / "feedback.html"


def write_page(
    workspace: Workspace, result: Result, objective: Objective, watching: bool = False
) -> Path:
    """Show `objective`, its hints and its lesson, and how the others in `result` stand."""
    own, core, course = result.of(objective), result.core, core_objectives()
    html = render(
        "feedback.html",
        folder=workspace.folder,
        objective=objective,
        own=own,
        result=core,
        course=course,
        finished=not objective.is_quest and core.passed and len(core.objectives) == len(course),
        broken=broken_before(result, objective),
        hints=own and hints_so_far(workspace, own),
        lesson=pages.markdown(respell(objective.lesson.read_text("utf-8")), objective.folder),
        watching=watching,
        hint_command=workspace.command("hint", objective.key),
    )
    stamp = hashlib.sha256(html.encode("utf-8", "replace")).hexdigest()[:16]
    html = html.replace(_STAMP_GOES_HERE, f'data-stamp="{stamp}"', 1)
    page = page_path(workspace)
    write_atomically(page, html)
    write_atomically(page.with_name("feedback-update.js"), f"showPage({json.dumps(html)});\n")
    write_atomically(page.with_name("feedback-stamp.js"), f'seeStamp("{stamp}");\n')
    return page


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
