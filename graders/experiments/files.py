"""Files that the learner's code names. One that is not there is noticed, and another is lent.

So a misspelt name fails the one check that asks what was noticed, and not all that draw.
"""

import ast
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sdl2.ext

from given.images import Picture
from given.messages import GameExit
from given.resources import _GameResources
from jumpstart.probe.lab import Lab

_SPARES = {".ttf": "font.ttf"} | dict.fromkeys([".png", ".jpg", ".jpeg", ".bmp", ""], "player.png")


def watch_files(lab: Lab) -> None:
    def named(picture: Picture, member: str, value: Any) -> None:
        object.__setattr__(picture, member, value)
        if member == "name":  # it is loaded much later, far from the line that names it
            _find(lab, getattr(picture, "resources", None), value)

    def lending(get_path: Callable[..., Any]) -> Callable[..., Any]:
        def lend(resources: Any, filename: Any) -> Any:
            spare = _find(lab, resources, filename)
            return (
                spare if spare and not filename.endswith(".map") else get_path(resources, filename)
            )

        return lend

    def in_any_case(load: Callable[..., Any]) -> Callable[..., Any]:
        def lend(*args: Any, **kwargs: Any) -> Any:
            if args and (name := _inside(lab, args[0])):
                found = _spelt_on_disk(lab, name)
                if found not in (name, None) and _notice_missing(lab, name, RuntimeError):
                    args = (str(lab.folder / str(found)), *args[1:])
            return load(*args, **kwargs)

        return lend

    lab.patch(Picture, "__setattr__", named)
    for kind in _GameResources, sdl2.ext.Resources:
        lab.patch(kind, "get_path", lending(kind.get_path))
    for loader in "load_img", "load_image", "load_bmp":
        lab.patch(sdl2.ext, loader, in_any_case(getattr(sdl2.ext, loader)))


def notice_map(lab: Lab, path: Any, read: Callable[[Any], object]) -> None:
    """Find out which of the game's files its reader is being handed."""
    name = _inside(lab, path)
    if not name:
        return
    if name.startswith(".lab/"):  # the grader's, in place of the resource that was asked for last
        name = lab.last_resource
    elif (found := _spelt_on_disk(lab, name)) != name:
        if found or not _finds_it(read, path):
            _notice_missing(lab, name, FileNotFoundError)
        return
    if name:
        lab.notice("map", name=name)


def _finds_it(read: Callable[[Any], object], path: Any) -> bool:
    """A reader may have a place of its own to look."""
    try:
        read(path)
    except Exception as error:
        return not isinstance(error, OSError)
    return True


def _find(lab: Lab, resources: Any, name: Any) -> str | None:
    """Look a resource up. If it is not there, return a file to use instead."""
    lab.last_resource = ""
    if not isinstance(resources, sdl2.ext.Resources) or not isinstance(name, str):
        return None
    if name in resources.files:
        lab.last_resource = _inside(lab, resources.files[name][-1])
        return None
    is_a_quests = name.endswith(".map") and getattr(resources, "quest_map", None)
    error = GameExit if isinstance(resources, _GameResources) else KeyError
    if is_a_quests or not _notice_missing(lab, name, error, is_path=False):
        return None
    spare = _SPARES.get(Path(name).suffix.lower())
    return str(lab.folder / "resources" / spare) if spare else lab.write("spare", "")


def _notice_missing(lab: Lab, name: str, error: type, is_path: bool = True) -> bool:
    """Unless the code is ready for the `error`, or is a side quest, which has no check to ask."""
    calls = lab.calls()
    if not calls or any(file.startswith("quests/") for file, _, _ in calls):
        return False
    if any(_catches(lab.folder / file, line, error) for file, line, _ in _attempting(calls)):
        return False
    lab.notice("missing", name=name, is_path=is_path)
    return True


def _attempting(calls: list[tuple[str, int, str]]) -> list[tuple[str, int, str]]:
    """A `try` round the whole game makes no file optional, for the game still ends without it."""
    return [call for call in calls[:-1] if call[2] not in ("<module>", "main")] + calls[-1:]


def _catches(path: Path, line: int, error: type) -> bool:
    """Whether the line is in a `try` that handles the error."""
    names = {kind.__name__ for kind in error.__mro__}
    return any(
        handler.type is None or not names.isdisjoint(re.findall(r"\w+", ast.unparse(handler.type)))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Try) and node.lineno <= line <= (node.body[-1].end_lineno or 0)
        for handler in node.handlers
    )


def _inside(lab: Lab, path: Any) -> str:
    """Its name from the game's folder, or nothing if it is not a path in there."""
    if not isinstance(path, str | Path):
        return ""
    whole = Path(os.path.abspath(path))
    return whole.relative_to(lab.folder).as_posix() if lab.folder in whole.parents else ""


def _spelt_on_disk(lab: Lab, name: str) -> str | None:
    """With the file's own capitals. Asking for it by name would give each system's own answer."""
    here = lab.folder
    for part in name.split("/"):
        names = sorted(os.listdir(here)) if here.is_dir() else []
        alike = [part] if part in names else [it for it in names if it.lower() == part.lower()]
        if not alike:
            return None
        here /= alike[0]
    return here.relative_to(lab.folder).as_posix()
