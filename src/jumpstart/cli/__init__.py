"""The command line: arguments in, calls out, and an exit code with at most one plain message.

Each group of commands is a module with a `register` function. A command imports what it needs
only when it runs, so that start-up stays quick.
"""

import errno
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from jumpstart.cli import export, learn, maps, race, release, teach
from jumpstart.cli.arguments import Parser, ShowVersion, add_dir
from jumpstart.course import paths
from jumpstart.display import invocation
from jumpstart.display.text import forgive_encodings, printable
from jumpstart.errors import ToolError, UserError

_SHARING_VIOLATION = 32
_THE_DISKS_FAULT = {
    errno.EACCES: "Close any program that has it open, or copy your game to a folder of your own.",
    errno.EPERM: "Close any program that has it open, or copy your game to a folder of your own.",
    errno.EROFS: "Copy your game to a folder where you can save files.",
    errno.ENOSPC: "Delete some files that you do not need, then try again.",
    errno.EISDIR: "A folder is in the way. Rename it, then try again.",
    errno.ENOTDIR: "A file is in the way of a folder. Rename it, then try again.",
    errno.EEXIST: "A file is in the way of a folder. Rename it, then try again.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 if all is good, 1 if the work falls short, 2 for bad input, 3 if the tool fails."""

    def run() -> int:
        args = build_parser().parse_args(sys.argv[1:] if argv is None else argv)
        _say_which_course()
        return int(args.run(args))

    return run_guarded(run)


def build_parser() -> Parser:
    parser = Parser(
        prog=invocation.program(),
        description="Build a platformer in eight objectives. With no command, this makes my-game "
        "if you have no game yet, and then checks it every time you save.",
    )
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="show the course's version")
    add_dir(parser)
    parser.set_defaults(run=learn.watch, dir=None, objective=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for group in learn, export, race, maps, release, teach:
        group.register(commands)
    return parser


def _say_which_course() -> None:
    """An installed command carries its own course, and would silently ignore an author's edits."""
    if other := paths.other_course(Path.cwd()):
        script = invocation.short_path(other / "start.py")
        _complain(
            f"Note: this command uses the course in {paths.ROOT}, which differs from the one in "
            f'{other}. To use that one, run: python "{script}"',
            0,
        )


def run_guarded(command: Callable[[], int]) -> int:
    forgive_encodings()
    try:
        try:
            _require_working_directory()
            return command()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except UserError as error:
        return _complain(str(error), 2)
    except Exception as error:
        if _nobody_is_reading(error):
            # Python flushes stdout once more as it exits, and would complain then.
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        if isinstance(error, UnicodeEncodeError) and sys.getfilesystemencoding() != "utf-8":
            return _complain(
                f"This terminal's settings cannot spell {error.object[:80]!a}.\n"
                "Type: export PYTHONUTF8=1\nThen run the same command again.",
                2,
            )
        if isinstance(error, OSError) and _is_in_use(error):
            return _complain(
                f"{error.filename} is open in another program, such as Excel, or is read-only.\n"
                "Close it there, then run the same command again.",
                2,
            )
        if isinstance(error, OSError) and error.errno in _THE_DISKS_FAULT:
            place = error.filename2 or error.filename or "the disk"
            fix = _THE_DISKS_FAULT[error.errno]
            return _complain(f"Jumpstart could not use {place}: {error.strerror}.\n{fix}", 2)
        return _complain(_apology(error), 3)


def _is_in_use(error: OSError) -> bool:
    from jumpstart.files.writing import InUse

    is_shared = getattr(error, "winerror", None) == _SHARING_VIOLATION
    return isinstance(error, InUse) or (is_shared and bool(error.filename))


def _nobody_is_reading(error: Exception) -> bool:
    """A closed pipe, which Windows reports as a bad argument, or a closed terminal."""
    closed = (errno.EPIPE, errno.EINVAL if sys.platform == "win32" else errno.EIO)
    return isinstance(error, OSError) and error.errno in closed and not error.filename


def _require_working_directory() -> None:
    try:
        os.getcwd()
    except FileNotFoundError:
        raise UserError("This terminal is in a folder that is gone. Open a new one.") from None


def _apology(error: Exception) -> str:
    cause = f" {str(error).splitlines()[0]}" if isinstance(error, ToolError) and str(error) else ""
    lines = [
        f"Jumpstart itself went wrong. It is not your fault, and your code is safe.{cause}",
        f"Try again. If it keeps happening, run: {invocation.command('doctor')}",
    ]
    with suppress(OSError):
        lines.append(f"The details, for a teacher or a bug report, are in {_save_log(error)}")
    return "\n".join(lines)


def _save_log(error: Exception) -> str:
    import tempfile
    import traceback

    descriptor, path = tempfile.mkstemp(prefix="jumpstart-error-", suffix=".log")
    with open(descriptor, "w", encoding="utf-8", errors="replace") as log:
        print(f"Python {sys.version} on {sys.platform}\nArguments: {sys.argv[1:]}\n", file=log)
        traceback.print_exception(error, file=log)
    return path


def _complain(message: str, code: int) -> int:
    with suppress(OSError):
        print(printable(message), file=sys.stderr)
    return code
