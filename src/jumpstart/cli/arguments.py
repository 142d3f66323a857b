"""What the groups of commands share."""

from __future__ import annotations

import argparse
import difflib
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeAlias

from jumpstart.errors import UserError

if TYPE_CHECKING:
    from jumpstart.workspace import Workspace

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"
Args = argparse.Namespace


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if match := re.search(r"COMMAND: invalid choice: '(.*?)'.*\(choose from (.*)\)", message):
            names = re.findall(r"[\w-]+", match[2])
            guesses = difflib.get_close_matches(match[1].lower(), names, 1)
            message = f"There is no command called {match[1]!r}. " + (
                f"Did you mean {guesses[0]}?" if guesses else f"Choose from: {', '.join(names)}."
            )
        else:
            message = f"That command is not quite right: {message}."
        raise UserError(f"{message}\nFor help, run: {self.prog} --help")


class ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(f"jumpstart {version('jumpstart-course')}")
        parser.exit()


def add_command(commands: Commands, name: str, run: Callable[[Args], int], summary: str) -> Parser:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = commands.add_parser(name, help=summary, description=description)
    parser.set_defaults(run=run)
    return parser


def add_dir(parser: Parser) -> None:
    parser.add_argument(
        "--dir",
        type=Path,
        default=argparse.SUPPRESS,  # or it would undo a --dir that came before the command
        help="the folder with your game (default: this one or a parent, or else my-game)",
    )


def add_objective(parser: Parser, default: str = "the first that does not pass") -> None:
    parser.add_argument(
        "objective", nargs="?", metavar="N", help=f"a number or name (default: {default})"
    )


def open_workspace(args: Args) -> Workspace:
    """The workspace to work in, brought up to date."""
    from jumpstart import workspace
    from jumpstart.display.text import printable
    from jumpstart.workspace import lifecycle

    found = workspace.find(args.dir)
    for note in lifecycle.prepare(found):
        print(printable(note), end="\n\n")
    return found
