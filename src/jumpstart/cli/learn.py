"""A learner's commands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from jumpstart.cli.arguments import (
    Args,
    Commands,
    add_command,
    add_dir,
    add_objective,
    open_workspace,
)
from jumpstart.display.text import printable, say
from jumpstart.errors import UserError

if TYPE_CHECKING:
    from jumpstart.course.objectives import Objective
    from jumpstart.grading.result import Result
    from jumpstart.workspace import Workspace


def register(commands: Commands) -> None:
    parser = add_command(commands, "watch", watch, "check your game every time you save")
    add_objective(parser)
    add_dir(parser)
    parser = add_command(commands, "check", check, "check your game once")
    add_objective(parser, "all of them")
    add_dir(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--due", action="store_true", help="exit with 0 if all that is due is done")
    parser.add_argument("--types", action="store_true", help="also look for type errors")

    for name, run, summary in [
        ("lesson", lesson, "read a lesson"),
        ("hint", hint, "get a hint, and a bigger one each time"),
        ("solution", solution, "see the course's solution, after a pass or a skip"),
        ("reset", reset, "start an objective again (your file is backed up)"),
        ("skip", skip, "take the solution and go on (your file is backed up)"),
    ]:
        parser = add_command(commands, name, run, summary)
        add_objective(parser)
        add_dir(parser)

    summary = "bring back your code as it was when it passed (your files are backed up)"
    parser = add_command(commands, "restore", restore, summary)
    add_objective(parser, "the first that has stopped passing")
    add_dir(parser)

    parser = add_command(commands, "play", play, "run your game, or a side quest")
    parser.add_argument(
        "quest", nargs="?", metavar="QUEST", help="a side quest that you have added"
    )
    parser.add_argument("--map", type=Path, metavar="FILE", help="play on another map")
    parser.add_argument("--skin", type=Path, metavar="FILE", help="wear another sprite sheet")
    add_dir(parser)
    add_dir(add_command(commands, "doctor", doctor, "find out why the game will not run"))

    parser = add_command(commands, "new", new, "make a folder with a fresh game in it")
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: my-game")
    parser.add_argument(
        "--solved", default="0", metavar="N|all", help="solve the first N, or all with the quests"
    )

    parser = add_command(commands, "quest", quest, "list the side quests, or add one to your game")
    parser.add_argument("name", nargs="?", metavar="NAME", help="the quest to add")
    add_dir(parser)

    parser = add_command(commands, "submit", submit, "pack your game into one zip, to hand in")
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="default: submission.zip in your game's folder"
    )
    parser.add_argument(
        "--student",
        action="append",
        metavar="NAME",
        help="your full name, which is remembered; give it again for a partner",
    )
    add_dir(parser)

    parser = add_command(commands, "bring", bring, "copy your game from an older course folder")
    parser.add_argument(
        "old", nargs="?", type=Path, metavar="OLD", help="default: the one beside this course"
    )


def watch(args: Args) -> int:
    from jumpstart.grading.runner import Grader

    with Grader() as grader:
        from jumpstart import workspace
        from jumpstart.course.objectives import find_objective
        from jumpstart.display.invocation import short_path
        from jumpstart.learner import watch
        from jumpstart.workspace import lifecycle

        start = find_objective(args.objective) if args.objective else None
        found, notes = workspace.search(args.dir), []
        if found is None:
            found = lifecycle.create(workspace.default_folder())
            place = short_path(found.folder)
            notes.append(f"Welcome to Jumpstart! Your game is in the new folder {place}.")
        if start and start not in found.objectives:
            raise UserError(found.missing_message(start))
        notes += [*lifecycle.prepare(found), *lifecycle.reminders(found)]
        watch.watch(found, grader, notes, start)
    return 0


def check(args: Args) -> int:
    from jumpstart.grading.runner import Grader

    with Grader() as grader:
        from jumpstart import workspace
        from jumpstart.course.objectives import core_objectives, find_objective
        from jumpstart.learner import due, keeping, progress

        if args.due and args.objective is not None:
            raise UserError(f"--due checks all that is due. Leave out {args.objective}.")
        named = [] if args.objective is None else [find_objective(args.objective)]
        found = workspace.find(args.dir)
        wanted = named or [*core_objectives(), *due.quests_set(found)]
        with keeping.sitting(found, grader) as now:
            result = now.grade(wanted, prove=args.json or args.due)
    asked = result if named else result.core
    try:
        _show_check(args, found, result, asked)
    finally:  # after the verdict, but even if nobody stayed to read it
        if warning := now.keep(result.passing):
            print(printable(warning), file=sys.stderr)
        if found.state_file.is_file():
            found.remember_python()
            progress.record_passes(found, result.objectives)
    if args.types and not args.json:
        from jumpstart.learner import report

        report.show_types(found)
    return 0 if (due.is_met(found, result) if args.due else asked.passed) else 1


def _show_check(args: Args, found: Workspace, result: Result, asked: Result) -> None:
    """`asked` is `result` without the quests that are in it only because they are due."""
    if args.json:
        import dataclasses
        import json

        from jumpstart.learner.due import tallies

        record = asked.to_json()
        if every := tallies(found, result).every:
            record["assignments"] = [each.to_json() for each in every]
        if args.types:
            from jumpstart.learner.typecheck import check_types

            record["types"] = [dataclasses.asdict(each) for each in check_types(found)]
        print(json.dumps(record, indent=2))
    else:
        from jumpstart.learner import feedback, report

        report.show_result(found, result)
        if result.is_done:  # a failure is on the page by now
            feedback.update_page(found, result, result.objectives[-1].objective)


def lesson(args: Args) -> int:
    from jumpstart import workspace
    from jumpstart.course.objectives import find_objective
    from jumpstart.learner import reading

    if workspace.search(args.dir) is None:  # anyone may read, even before making a game
        reading.show_lesson(None, find_objective(args.objective or "1"))
    else:
        found = open_workspace(args)
        reading.show_lesson(found, _chosen(args, found))
    return 0


def hint(args: Args) -> int:
    from jumpstart.course.objectives import find_objective
    from jumpstart.grading.runner import Grader

    with Grader() as grader:
        from jumpstart.learner import keeping, progress, reading

        found = open_workspace(args)
        if args.objective is None:
            result = progress.current(found, grader)
        else:
            result = keeping.check(found, grader, [find_objective(args.objective)]).objectives[0]
    reading.show_hint(found, result)
    return 0


def solution(args: Args) -> int:
    from jumpstart.grading.runner import Grader
    from jumpstart.learner import reading, solutions

    found = open_workspace(args)
    objective = _chosen(args, found)
    with Grader() as grader:
        files = solutions.reveal(found, objective, grader)
    reading.show_solution(objective, files)
    return 0


def reset(args: Args) -> int:
    from jumpstart.display.terminal import Terminal
    from jumpstart.learner import solutions

    found = open_workspace(args)
    Terminal().say(*solutions.reset(found, _chosen(args, found, replacing="reset")))
    return 0


def skip(args: Args) -> int:
    from jumpstart.display.terminal import Terminal
    from jumpstart.grading.runner import Grader
    from jumpstart.learner import solutions

    found = open_workspace(args)
    objective = _chosen(args, found, replacing="skip")
    with Grader() as grader:
        told = solutions.skip(found, objective, grader)
    Terminal().say(*told, f"To go on, run: {found.command()}")
    return 0


def restore(args: Args) -> int:
    from jumpstart.course.objectives import find_objective
    from jumpstart.display.terminal import Terminal
    from jumpstart.grading.runner import Grader
    from jumpstart.learner.restore import restore

    objective = None if args.objective is None else find_objective(args.objective)
    found = open_workspace(args)
    with Grader() as grader:
        told = restore(found, objective, grader)
    Terminal().say(*told)
    return 0


def _chosen(args: Args, workspace: Workspace, replacing: str = "") -> Objective:
    """The objective named, or else the current one. `replacing` is reset or skip, if it is one."""
    from jumpstart.course.objectives import find_objective

    if args.objective is not None:
        return find_objective(args.objective)

    from jumpstart.grading.runner import Grader
    from jumpstart.learner import progress, solutions

    with Grader() as grader:
        current = progress.current(workspace, grader)
    if replacing and current.is_done:
        raise UserError(
            f"Every objective has passed, so nothing was changed. Say which one to {replacing}, "
            f"for example: {workspace.command(replacing, current.objective.key)}"
        )
    if replacing:
        solutions.require_certainty(workspace, current, replacing)
    return current.objective


def play(args: Args) -> int:
    from jumpstart.course.objectives import find_quest
    from jumpstart.learner.crashes import ExplainedGame

    quest = find_quest(args.quest) if args.quest else None
    game = ExplainedGame(open_workspace(args), args.map, args.skin, share_stdin=True, quest=quest)
    try:
        for text in game.output():
            print(printable(text), end="", flush=True)
    finally:
        code = game.close()
    return code


def doctor(args: Args) -> int:
    from jumpstart import workspace
    from jumpstart.display.terminal import Terminal
    from jumpstart.learner.doctor import examine

    found = open_workspace(args) if workspace.search(args.dir) else None
    terminal, healthy = Terminal(), True
    for finding in examine(found):
        healthy &= finding.verdict != "failed"
        terminal.show(terminal.item(finding.verdict, finding.summary))
        if finding.advice:
            terminal.show(terminal.wrap(finding.advice, lead="  "))
    terminal.say("", "All is well." if healthy else "Mend what is marked above, then try again.")
    return 0 if healthy else 2


def new(args: Args) -> int:
    from jumpstart import workspace
    from jumpstart.course.objectives import core_objectives, side_quests
    from jumpstart.workspace import lifecycle

    most = len(core_objectives())
    solved = {"all": most, **{str(n): n for n in range(most + 1)}}.get(args.solved.lower())
    if solved is None:
        raise UserError(f"--solved takes a number from 0 to {most}, or all, not {args.solved!r}.")
    quests = side_quests() if args.solved.lower() == "all" else ()
    made = lifecycle.create(args.folder or args.dir or workspace.default_folder(), solved, quests)
    say(f"Your new game is in {made.folder}\nTo begin, run: {made.command()}")
    return 0


def quest(args: Args) -> int:
    from jumpstart import workspace
    from jumpstart.course.objectives import find_quest
    from jumpstart.display.terminal import Terminal
    from jumpstart.learner import reading

    if args.name is None:
        reading.show_quests(workspace.search(args.dir))
    else:
        chosen = find_quest(args.name)
        Terminal().say(*reading.add_quest(open_workspace(args), chosen))
    return 0


def submit(args: Args) -> int:
    from jumpstart.grading.runner import Grader

    with Grader() as grader:
        from jumpstart.learner.submit import pack, remember_students, show

        found = open_workspace(args)
        remember_students(found, args.student)
        submission = pack(found, grader, args.out)
    show(found, submission)
    return 3 if submission.result is None else 0


def bring(args: Args) -> int:
    from jumpstart import workspace
    from jumpstart.workspace import lifecycle

    home = workspace.default_folder()
    old = workspace.find(args.old) if args.old else lifecycle.find_old(home)
    new = lifecycle.bring(old, home)
    say(
        f"Your game is now in {new.folder}",
        f"It was copied from {old.folder}, which is as it was.",
        "Close the old files in your editor, and open the new ones.",
        *lifecycle.prepare(new),
        f"To go on, run: {new.command()}",
    )
    return 0
