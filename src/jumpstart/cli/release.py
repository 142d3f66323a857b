"""The command that makes a class edition."""

from pathlib import Path

from jumpstart.cli.arguments import Args, Commands, add_command
from jumpstart.display.text import say
from jumpstart.errors import UserError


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
