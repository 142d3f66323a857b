"""The start of a game that is about to be exported: any script, with its own maps."""

import ast
import builtins
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

from jumpstart.probe.lab import Lab

from .files import watch_files


def starting(
    lab: Lab, script: str, seconds: float, keys: list[Any], page: dict[str, Any]
) -> dict[str, Any]:
    """Run it as a `page` would. Returns its windows' titles, and the files that it used."""
    _be_a_page(lab, **page)
    read: list[str] = []
    written: list[str] = []
    record = lab.so_far = {"notes": lab.noticed, "read": read, "written": written, "titles": []}

    def note(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and lab.so_far is record and isinstance(args[0], str | bytes | Path):
            path = Path(os.path.abspath(os.fsdecode(args[0])))
            names = written if args[2] & (os.O_WRONLY | os.O_RDWR) else read
            if lab.folder in path.parents and (name := path.relative_to(lab.folder).as_posix()):
                names += [name] * (name not in names)

    watch_files(lab)
    os.environ.pop("JUMPSTART_SKIN", None)
    sys.addaudithook(note)
    lab.patch(sys, "path", [str((lab.folder / script).parent), *sys.path])
    lab.screen.frame_seconds = 0.1
    countdown = iter([True] * 30)  # which must not use up the run
    lab.clock.skips = lambda _: not lab.keyboard.polls and next(countdown, False)
    lab.keyboard.script = [(when, action) for when, action in keys]
    try:
        lab.run_as_script(script.removesuffix(".py"), seconds)
    finally:
        record["titles"] = [each["title"] for each in lab.screen.windows if each["shown"]]
    return record


def _be_a_page(lab: Lab, absent: list[str], system: dict[str, str]) -> None:
    """It has no terminal, nor the course's resources that are `absent` from this game.

    Only the learner's code is told that it is on another `system`. The libraries need the truth.
    """

    class Answering(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if isinstance(node, ast.Attribute | ast.Call) and ast.unparse(node) in system:
                return ast.copy_location(ast.Constant(system[ast.unparse(node)]), node)
            return self.generic_visit(node)

    def no_terminal(*_: object) -> NoReturn:
        raise OSError("A web page has no terminal to type in.")

    for name in absent:
        (lab.folder / name).unlink(missing_ok=True)
    lab.rewrite(lambda tree, _: Answering().visit(tree))
    lab.patch(builtins, "input", no_terminal)
