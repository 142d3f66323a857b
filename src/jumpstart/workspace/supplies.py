"""Keeping a workspace's givens and resources in step with the course's, after a backup."""

import itertools
import time
from collections.abc import Mapping
from pathlib import Path

from jumpstart.display.text import in_brief
from jumpstart.files.writing import write_files
from jumpstart.workspace import Workspace
from jumpstart.workspace.contents import supplied_digest


def missing(workspace: Workspace) -> list[str]:
    return [name for name in workspace.supplied_files if not (workspace.folder / name).exists()]


def restore(workspace: Workspace) -> list[str]:
    """Bring back the files that are missing, and return their names."""
    names, originals = missing(workspace), workspace.supplied_files
    write_files(workspace.folder, {name: originals[name] for name in names})
    with workspace.edit_state() as state:
        state.supplied |= {name: supplied_digest(originals[name]) or "" for name in names}
    return names


def refresh(workspace: Workspace) -> str | None:
    """Take the files that the course has changed since it supplied them, and say so.

    A resource that the learner has changed is theirs, and stays. So does any file with no record,
    because nothing shows whether it is old or edited.
    """
    recorded = workspace.read_state().supplied
    newer: dict[str, bytes] = {}
    supplied: dict[str, str] = {}
    for name, original in workspace.supplied_files.items():
        course, own = supplied_digest(original) or "", supplied_digest(workspace.folder / name)
        if recorded.get(name) == course:
            continue
        if own != course:
            if name in recorded:
                take = _is_given(name) or own in (None, recorded[name])
            else:
                take = own is None and bool(recorded)
            if not take:
                continue
            newer[name] = original.read_bytes()
        supplied[name] = course
    backup = replace_files(workspace, newer, "upgrade")
    with workspace.edit_state() as state:
        state.supplied |= supplied
    if not newer:
        return None
    kept = f"\nThe old files are saved in {backup}" if backup else ""
    return f"The course has been updated, so it refreshed its own {in_brief(list(newer))}.{kept}"


def _is_given(name: str) -> bool:
    return name.startswith("given/")


def replace_files(
    workspace: Workspace, files: Mapping[str, str | bytes], reason: str
) -> Path | None:
    """The only way in which a file in a workspace is replaced: once every old one is saved.

    Returns the backup, if there was anything to save.
    """
    old = {name: workspace.folder / name for name in files if (workspace.folder / name).exists()}
    backup = None
    if old:
        backup = _new_folder(workspace.private / "backups", reason)
        write_files(backup, old)
    write_files(workspace.folder, files)
    return backup


def _new_folder(parent: Path, reason: str) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    name = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{reason}"
    copies = itertools.count(2)
    folder = parent / name
    while True:
        try:
            folder.mkdir()
        except FileExistsError:
            folder = parent / f"{name}_{next(copies)}"
        else:
            return folder
