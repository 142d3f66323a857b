"""Saying what is wrong with a message instead of a traceback."""

import sys
from functools import cache
from pathlib import Path
from typing import NoReturn


class GameExit(SystemExit):
    """The game cannot go on, and `message` has been printed to say why."""

    def __init__(self, message: str, code: int) -> None:
        super().__init__(code)
        self.message = message


class NotWrittenYet(GameExit):
    """The game reached a todo() line."""


@cache
def warn(message: str) -> None:
    """Say that something is wrong, and carry on. The same message is only said once."""
    print(message, file=sys.stderr)


def give_up(message: str) -> NoReturn:
    """Stop because of something outside the code, such as a missing picture."""
    print(message, file=sys.stderr)
    raise GameExit(message, 2)


def todo(step: str) -> NoReturn:
    """Stands where your code will go. Delete the line when you write that code."""
    caller = sys._getframe(1)
    print(
        f"Your game ran as far as line {caller.f_lineno} of {Path(caller.f_code.co_filename).name}."
        f" That is where you come in!\nReplace the todo line there with your code for {step}.\n"
        "For the lesson, go to the course folder and run: python start.py",
        file=sys.stderr,
    )
    raise NotWrittenYet(step, 1)
