"""A teacher's commands for grading."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.cli.arguments import Args, Commands, add_command
from jumpstart.display.text import say

if TYPE_CHECKING:
    from jumpstart.classroom.grade import Summary

_MOST_LISTED = 15


def register(commands: Commands) -> None:
    parser = add_command(commands, "grade", grade, "grade a whole class")
    add = parser.add_argument
    add("source", type=Path, metavar="SOURCE", help="an LMS's zip, or a folder of submissions")
    add("--out", type=Path, required=True, metavar="DIR", help="where the grades and feedback go")
    add("--config", type=Path, metavar="FILE", help="assignments, lateness and overrides, in TOML")
    add("--gradebook", type=Path, metavar="FILE", help="your sheet, to fill in a copy of")
    add("--column", metavar="NAME", help="the gradebook's column for the grades")
    add("--assignment", metavar="NAME", help="grade this one of the term's, into DIR/NAME")
    add("--marks", type=Path, metavar="FILE", help="your sheet of comments and rubric marks")
    add("--fresh", action="store_true", help="forget the work that earlier runs saw")
    add("--gallery", action="store_true", help="also make a page with screenshots of each game")
    add("--watch", action="store_true", help="keep a page current while SOURCE changes")
    add("--jobs", type=_count, metavar="N", help="games to run at once (default: one a core)")
    add("--no-sandbox", action="store_true", help="run students' code without bubblewrap")
    add("--scheduler", metavar="ADDRESS", help="grade on this dask cluster")

    parser = add_command(commands, "sample-class", sample_class, "make up a class to try grade on")
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR")
    add("--size", type=_count, default=30, metavar="N", help="how many submissions (default: 30)")
    add("--for", dest="lms", choices=("plain", "canvas", "moodle"), default="plain")


def grade(args: Args) -> int:
    """Low scores and unreadable work are results. Only a fault of the tool is a failure."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from jumpstart.classroom.grade import Request, grade_class
    from jumpstart.race.board.site import class_board

    request = Request(
        source=args.source,
        out=args.out,
        config=args.config,
        gradebook=args.gradebook,
        column=args.column,
        guard="none" if args.no_sandbox else "sandbox",
        jobs=args.jobs,
        scheduler=args.scheduler,
        write_board=class_board,
        assignment=args.assignment,
        gallery=args.gallery,
        marks=args.marks,
        fresh=args.fresh,
    )
    if args.watch:
        from jumpstart.classroom.live import watch_class

        return watch_class(request)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Grading", total=None)
        summary = grade_class(request, lambda done, of: bar.update(task, completed=done, total=of))
    say(*_describe(summary))
    return 3 if any(mark.status == "error" for mark in summary.marks) else 0


def sample_class(args: Args) -> int:
    from jumpstart.classroom.sample_class import CONFIG, EXPECTED, GRADEBOOK, write_sample_class
    from jumpstart.display.invocation import command

    folder = args.folder
    source = write_sample_class(folder, args.size, args.lms)
    words = ["grade", source, "--out", folder / "grades", "--config", folder / CONFIG]
    words += ["--gradebook", folder / GRADEBOOK]
    say(f"The sample class is in {folder}, and its right grades are in {EXPECTED}.")
    say(f"To grade it, run: {command(*map(str, words))}")
    return 0


def _describe(summary: Summary) -> list[str]:
    marks = summary.marks
    counts = Counter(mark.status for mark in marks)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    lines = [f"Students: {tally}. Games run: {summary.games_run}."]
    failed = [mark for mark in marks if mark.status in ("error", "unreadable")]
    lines += _listed("Not graded", [f"{mark.student.id}: {mark.problem}" for mark in failed])
    lines += _listed("Not matched", summary.unmatched)
    flagged = [f"{mark.student.id}: {', '.join(mark.flags)}" for mark in marks if mark.flags]
    lines += _listed("Flagged", flagged)
    if remarked := sum(bool(mark.remarks) for mark in marks):
        lines.append(f"Students with a remark in the report: {remarked}.")
    lines += summary.notes
    if counts["error"]:
        lines.append("Run the same command again to retry those with an error.")
    return [*lines, "", *map(str, summary.written)]


def _listed(heading: str, entries: list[str]) -> list[str]:
    more = ["  and more, in the report"] if len(entries) > _MOST_LISTED else []
    shown = [f"  {entry}" for entry in entries[:_MOST_LISTED]]
    return [f"{heading}:", *shown, *more] if entries else []


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"it takes a whole number from 1 up, not {text!r}")
    return int(text)
