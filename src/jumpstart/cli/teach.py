"""A teacher's commands."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.cli.arguments import Args, Commands, add_command
from jumpstart.display.text import say
from jumpstart.errors import UserError

if TYPE_CHECKING:
    from jumpstart.classroom.grade import Summary

_MOST_LISTED = 15


def register(commands: Commands) -> None:
    parser = add_command(commands, "release", release, "make the class edition (for teachers)")
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--for",
        dest="kind",
        choices=("plain", "nbgrader", "gradescope"),
        default="plain",
        help="default: plain, a folder and a zip of it to hand out",
    )
    parser.add_argument(
        "--reveal", type=int, default=0, metavar="N", help="include the first N solutions"
    )
    parser.add_argument(
        "--no-kept-passes",
        action="store_true",
        help="for nbgrader or Gradescope: grade only the code as it is handed in",
    )
    parser.add_argument(
        "--offline",
        action="append",
        default=[],
        metavar="PLATFORM",
        help="add the wheels for windows, macos, macos-intel, linux or linux-arm (repeatable)",
    )
    parser.add_argument(
        "--python",
        action="append",
        default=[],
        metavar="VERSION",
        help="with --offline, only for this Python, such as 3.12 (repeatable)",
    )

    parser = add_command(commands, "grade", grade, "grade a whole class")
    add = parser.add_argument
    add("source", type=Path, metavar="SOURCE", help="an LMS's zip, or a folder of submissions")
    add("--out", type=Path, required=True, metavar="DIR", help="where the grades and feedback go")
    add("--config", type=Path, metavar="FILE", help="weights, lateness and overrides, in TOML")
    add("--gradebook", type=Path, metavar="FILE", help="your CSV sheet, to fill in a copy of")
    add("--column", metavar="NAME", help="the gradebook's column for the grades")
    add("--jobs", type=_count, metavar="N", help="games to run at once (default: one a core)")
    add("--no-sandbox", action="store_true", help="run students' code without bubblewrap")
    add("--scheduler", metavar="ADDRESS", help="grade on this dask cluster")

    parser = add_command(commands, "sample-class", sample_class, "make up a class to try grade on")
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR")
    add("--size", type=_count, default=30, metavar="N", help="how many submissions (default: 30)")
    add("--for", dest="lms", choices=("plain", "canvas", "moodle"), default="plain")


def release(args: Args) -> int:
    if args.kind != "plain" and (args.offline or args.python):
        raise UserError(f"--offline and --python do not go with --for {args.kind}. Leave them out.")
    if args.kind == "plain" and args.no_kept_passes:
        raise UserError(
            "Leave out --no-kept-passes, and give grade a config with: kept_passes = false"
        )
    builders = {"plain": _plain, "nbgrader": _nbgrader, "gradescope": _gradescope}
    say(*builders[args.kind](args))
    return 0


def _plain(args: Args) -> list[str]:
    from jumpstart.classroom.release import write_handout
    from jumpstart.classroom.release.wheels import choose_targets

    targets = choose_targets(args.offline, args.python)
    archive = write_handout(
        args.folder, args.reveal, targets, lambda each: say(f"Collecting the wheels for {each}")
    )
    held = {0: "no solutions", 1: "the solution to objective 1"}.get(
        args.reveal, f"the solutions to objectives 1 to {args.reveal}"
    )
    return [
        f"The class edition is in {archive.with_suffix('')}, and holds {held}.",
        f"Hand out this zip of it ({archive.stat().st_size / 1024**2:.1f} MB): {archive}",
        "Students unpack it and run: python start.py",
    ]


def _nbgrader(args: Args) -> list[str]:
    from jumpstart.classroom.nbgrader_course import build

    return build(args.folder, args.reveal, not args.no_kept_passes)


def _gradescope(args: Args) -> list[str]:
    from jumpstart.classroom.gradescope import write_autograder
    from jumpstart.course.objectives import core_objectives

    if args.reveal:
        raise UserError("The autograder needs no solutions. Leave out --reveal.")
    points = sum(each.points for each in core_objectives())
    return [
        f"The autograder is {write_autograder(args.folder, not args.no_kept_passes)}",
        f"Upload it to a Gradescope programming assignment worth {points} autograder points.",
        "Students get the plain edition, and upload the zip from: python start.py submit",
    ]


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
    )
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Grading", total=None)
        summary = grade_class(request, lambda done, of: bar.update(task, completed=done, total=of))
    say(*_describe(summary, args.out))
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


def _describe(summary: Summary, out: Path) -> list[str]:
    from jumpstart.classroom.destination import FEEDBACK_ZIP, GRADEBOOK, GRADES, REPORT

    marks = summary.marks
    counts = Counter(mark.status for mark in marks)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    lines = [f"Students: {tally}. Games run: {summary.games_run}."]
    failed = [mark for mark in marks if mark.status in ("error", "unreadable")]
    lines += _listed("Not graded", [f"{mark.student.id}: {mark.problem}" for mark in failed])
    lines += _listed("Not matched", summary.unmatched)
    if remarked := sum(bool(mark.remarks) for mark in marks):
        lines.append(f"Students with a remark in the report: {remarked}.")
    lines += summary.notes
    if counts["error"]:
        lines.append("Run the same command again to retry those with an error.")
    written = (out / name for name in (REPORT, GRADES, GRADEBOOK, FEEDBACK_ZIP))
    return [*lines, "", *(str(path) for path in written if path.is_file())]


def _listed(heading: str, entries: list[str]) -> list[str]:
    more = ["  and more, in the report"] if len(entries) > _MOST_LISTED else []
    shown = [f"  {entry}" for entry in entries[:_MOST_LISTED]]
    return [f"{heading}:", *shown, *more] if entries else []


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"it takes a whole number from 1 up, not {text!r}")
    return int(text)
