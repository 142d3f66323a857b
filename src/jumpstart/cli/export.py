"""The command that makes a web page of a game."""

from __future__ import annotations

from pathlib import Path

from jumpstart.cli.arguments import Args, Commands, add_command, add_dir, open_workspace
from jumpstart.display.text import say
from jumpstart.web import runtime


def register(commands: Commands) -> None:
    parser = add_command(commands, "export", export, "make one web page of your game, to send")
    parser.add_argument(
        "quest",
        nargs="?",
        metavar="QUEST",
        help="a side quest that you have added, or a project or .py file of your own",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="default: game.html or QUEST.html in your game's folder",
    )
    parser.add_argument(
        "--runtime",
        type=Path,
        metavar="DIR",
        help=f"a copy of Pyodide {runtime.VERSION} to use: its npm package, unpacked "
        "(default: download it, once)",
    )
    add_dir(parser)


def export(args: Args) -> int:
    from jumpstart.learner import exporting

    exporting.export(open_workspace(args), args.quest, args.out, args.runtime, say)
    return 0
