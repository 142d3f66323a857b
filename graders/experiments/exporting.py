"""The start of a game that is about to be exported: any script, with its own maps."""

import os
import sys
from pathlib import Path
from typing import Any

from jumpstart.probe.lab import Lab

from .files import watch_files


def starting(lab: Lab, script: str, seconds: float, keys: list[Any]) -> dict[str, Any]:
    """Run it as `python SCRIPT` would. Returns its windows' titles, and the files that it used."""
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
