"""Files that the learner's code names. One that is not there is noticed, and another is lent.

So a misspelt name fails the one check that asks what was noticed, and not all that draw.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sdl2.ext

from given.images import Picture
from given.messages import GameExit
from given.resources import _GameResources
from jumpstart.probe.faults import learner_file
from jumpstart.probe.lab import Lab
from jumpstart.probe.outside import SPARES, spelt_on_disk

_SPARES = SPARES | {"": "player.png"}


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

    lab.patch(Picture, "__setattr__", named)
    for kind in _GameResources, sdl2.ext.Resources:
        lab.patch(kind, "get_path", lending(kind.get_path))


def notice_map(lab: Lab, path: Any, read: Callable[[Any], object]) -> None:
    """Find out which of the game's files its reader is being handed."""
    name = _inside(lab, path)
    if not name:
        return
    if name.startswith(".lab/"):  # the grader's, in place of the resource that was asked for last
        name = lab.last_resource
    elif (found := spelt_on_disk(lab.folder, name)) != name:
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
    if needed := lab.depends_on_it(error):
        lab.notice("missing", name=name, is_path=is_path)
    return needed


def _inside(lab: Lab, path: Any) -> str:
    """Its name from the game's folder, or nothing if it is not a path in there."""
    if not isinstance(path, str | Path):
        return ""
    return learner_file(os.path.abspath(path), lab.folder) or ""
