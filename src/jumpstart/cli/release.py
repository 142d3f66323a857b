"""The commands that make a class edition or a catch-up file, and that take one of those in."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.cli.arguments import Args, Commands, add_command, add_dir, open_workspace
from jumpstart.display.text import say
from jumpstart.errors import UserError

if TYPE_CHECKING:
    from jumpstart.course.schedule import Schedule


def register(commands: Commands) -> None:
    summary = "take in your teacher's catch-up file (your files are backed up)"
    parser = add_command(commands, "catch-up", catch_up, summary)
    parser.add_argument("file", type=Path, metavar="FILE", help="the file from your teacher")
    add_dir(parser)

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
        "--config",
        type=Path,
        metavar="FILE",
        help="grade's config, to tell pupils what is due when",
    )
    parser.add_argument(
        "--catch-up",
        nargs="+",
        action="extend",
        metavar="N",
        help="make only a small file at DIR, with these solutions, for a pupil who was away",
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


def catch_up(args: Args) -> int:
    from jumpstart.display.terminal import Terminal
    from jumpstart.grading.runner import Grader
    from jumpstart.learner.catch_up import take

    with Grader() as grader:
        told, has_caught_up = take(open_workspace(args), args.file.expanduser(), grader)
    Terminal().say(*told)
    return 0 if has_caught_up else 1


def release(args: Args) -> int:
    from jumpstart.classroom.release.timetable import schedule_from

    if args.catch_up:
        say(*_catch_up_file(args))
        return 0
    if args.kind != "plain" and (args.offline or args.python):
        raise UserError(f"--offline and --python do not go with --for {args.kind}. Leave them out.")
    if args.kind == "plain" and args.no_kept_passes:
        raise UserError(
            "Leave out --no-kept-passes, and give both release and grade a --config that has: "
            "kept_passes = false"
        )
    builders = {"plain": _plain, "nbgrader": _nbgrader, "gradescope": _gradescope}
    schedule = schedule_from(args.config, not args.no_kept_passes)
    told = builders[args.kind](args, schedule)
    say(*(_describe(schedule, args.reveal) if args.config else []), *told)
    return 0


def _describe(schedule: Schedule, reveal: int) -> list[str]:
    """All that pupils can learn of the config, so that the teacher can see it."""
    from datetime import datetime

    from jumpstart.course.points import show
    from jumpstart.display.text import listed

    lines, warnings = ["Pupils are told this, and nothing else from the config:"], []
    for each in schedule.assignments:
        facts = [
            f"{listed([it.key for it in each.weights])}, for {show(each.max_points)} points",
            f"{show(each.by_hand)} more marked by hand" if each.by_hand else "",
            f"due {each.due:%Y-%m-%d %H:%M %Z}".strip() if each.due else "no due date",
            "" if each.kept_passes else "kept passes do not count",
            "" if each.count_skipped else "skips earn nothing",
        ]
        lines.append(f"  {each.name or 'The assignment'}: {'; '.join(filter(None, facts))}")
        given = [it.key for it in each.weights if it.number <= reveal and not it.is_quest]
        if given and each.due and not each.is_past(datetime.now()):
            warnings.append(
                f"Note: {each.name or 'the assignment'} is not due yet, and this reveals the "
                f"solution to its {listed(given)}."
            )
    return [*lines, *warnings, ""]


def _catch_up_file(args: Args) -> list[str]:
    from jumpstart.classroom.release import write_catch_up
    from jumpstart.course.objectives import find_objective
    from jumpstart.display.text import listed

    others = args.reveal, args.config, args.offline, args.python, args.no_kept_passes
    if args.kind != "plain" or any(others):
        raise UserError("A catch-up file holds only solutions. Leave out the other options.")
    named = {find_objective(key) for key in _keys(args.catch_up)}
    objectives = sorted(named, key=lambda each: each.number)
    path = write_catch_up(args.folder, objectives)
    name = f'"{path.name}"' if " " in path.name else path.name
    return [
        f"The catch-up file is {path}",
        f"It holds no solution but to {listed([each.label for each in objectives])}.",
        f"The pupil saves it beside start.py and runs: python start.py catch-up {name}",
    ]


def _keys(words: list[str]) -> list[str]:
    """From any of `3 4 5`, `3,4,5` and `3-5`."""
    keys: list[str] = []
    for word in " ".join(words).replace(",", " ").split() or words:
        span = re.fullmatch(r"(\d\d?)-(\d\d?)", word)
        keys += (span and list(map(str, range(int(span[1]), int(span[2]) + 1)))) or [word]
    return keys


def _plain(args: Args, schedule: Schedule) -> list[str]:
    from jumpstart.classroom.release import write_handout
    from jumpstart.classroom.release.wheels import choose_targets

    targets = choose_targets(args.offline, args.python)
    archive = write_handout(
        args.folder,
        args.reveal,
        targets,
        lambda each: say(f"Collecting the wheels for {each}"),
        schedule,
    )
    held = {0: "no solutions", 1: "the solution to objective 1"}.get(
        args.reveal, f"the solutions to objectives 1 to {args.reveal}"
    )
    return [
        f"The class edition is in {archive.with_suffix('')}, and holds {held}.",
        f"Hand out this zip of it ({archive.stat().st_size / 1024**2:.1f} MB): {archive}",
        "Students unpack it and run: python start.py",
    ]


def _nbgrader(args: Args, schedule: Schedule) -> list[str]:
    from jumpstart.classroom.nbgrader_course import build

    return build(args.folder, args.reveal, schedule=schedule)


def _gradescope(args: Args, schedule: Schedule) -> list[str]:
    from jumpstart.classroom.gradescope import write_autograders
    from jumpstart.course.points import show

    if args.reveal:
        raise UserError("The autograder needs no solutions. Leave out --reveal.")
    lines = []
    for assignment, path in write_autograders(args.folder, schedule).items():
        lines += [
            f"The autograder{f' for {assignment.name}' if assignment.name else ''} is {path}",
            "Upload it to a Gradescope programming assignment worth "
            f"{show(assignment.max_points)} autograder points.",
        ]
    if args.config:
        lines.append("Set due dates, extensions and late penalties in Gradescope itself.")
    return [
        *lines,
        "Students get the plain edition, and upload the zip from: python start.py submit",
    ]
