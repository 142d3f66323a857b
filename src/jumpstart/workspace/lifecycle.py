"""Making a workspace, bringing one from an older copy of the course, and getting it ready."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from jumpstart.course import stages
from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.display import invocation
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.files.folders import KEPT, REMADE
from jumpstart.files.writing import drafting_folder, rename, require_free
from jumpstart.workspace import DEFAULT_NAME, Workspace, is_workspace, state, supplies


def create(folder: Path, solved: int = 0, quests: Sequence[Objective] = ()) -> Workspace:
    """Make a workspace in a folder that is new or empty. The `quests` come solved."""
    folder = folder.expanduser().resolve()
    _require_empty(folder)
    for objective in (*core_objectives()[:solved], *quests):
        stages.require_solution(objective)
    with drafting_folder(folder) as draft:
        _fill(Workspace(draft), solved, quests)
    return Workspace(folder)


def prepare(workspace: Workspace) -> list[str]:
    """Bring the tool's own files up to date. Returns what the learner should be told."""
    if workspace.is_course_source:
        raise UserError(
            f"{workspace.folder} is part of the course itself. Your game has a folder of its own.\n"
            f"Go back to {workspace.folder.parent} and try again."
        )
    notes = []
    if aside := state.set_aside_if_damaged(workspace.state_file):
        notes.append(
            "Jumpstart could not read its notes about your hints and skips, so it started new "
            f"ones. Your code is safe. The old notes are in {aside}"
        )
    workspace.remember_python()
    try:
        if refreshed := supplies.refresh(workspace):
            notes.append(refreshed)
    except OSError as error:
        notes.append(f"Jumpstart cannot save files in {workspace.folder}: {error.strerror}.")
    return notes


def _require_empty(folder: Path) -> None:
    if is_workspace(folder):
        raise UserError(
            f"{folder} already holds a game, so nothing was changed.\n"
            f"Choose another name. Or, to go on with it, run: {Workspace(folder).command()}"
        )
    example = invocation.command("new", f"{folder.name}-2")
    require_free(folder, f"Choose a new name, for example: {example}")


def _fill(workspace: Workspace, solved: int, quests: Sequence[Objective]) -> None:
    # Recorded first: an interruption must not leave a solution that nothing accounts for.
    with workspace.edit_state() as fresh:
        fresh.passed = fresh.solved = [each.key for each in (*core_objectives()[:solved], *quests)]
    stages.write_game(workspace.folder, solved)
    for quest in quests:
        stages.write_quest(workspace.folder, quest, solved=True)
    supplies.refresh(workspace)
    workspace.remember_python()
    write_atomically(workspace.private / ".gitignore", "feedback*\npython.txt\n*.lock\n")


def games_nearby(home: Path) -> list[Workspace]:
    """The games with work in them, in the copies of the course that lie beside `home`'s own."""
    found: list[Workspace] = []
    # What lies beside a home folder is other people's.
    near = home.parent if home.parent == Path.home() else home.parent.parent
    with suppress(OSError):
        for pattern in "*/start.py", "*/*/start.py":
            for script in sorted(near.glob(pattern)):
                game = Workspace((script.parent / DEFAULT_NAME).resolve())
                if game.folder != home.resolve() and is_workspace(game.folder) and is_begun(game):
                    found.append(game)
    return list(dict.fromkeys(found))


def reminders(new: Workspace) -> list[str]:
    """What to tell someone who has a blank game here, and perhaps their real one next door."""
    nearby = [] if is_begun(new) else games_nearby(new.folder)
    if not nearby:
        return []
    return [
        f"There is an earlier game in {nearby[0].folder}\n"
        f"If it is yours, to go on with it here, quit and run: {invocation.command('bring')}"
    ]


def find_old(home: Path) -> Workspace:
    nearby = games_nearby(home)
    if len(nearby) == 1:
        return nearby[0]
    if nearby:
        commands = (f"  {invocation.command('bring', str(each.folder))}" for each in nearby)
        raise UserError("\n".join(["There are several games. Run the line for yours:", *commands]))
    example = invocation.command("bring", os.path.join("..", "old-course", DEFAULT_NAME))
    raise UserError(
        f"There is no older game beside {home.parent}.\nSay where it is, for example: {example}"
    )


def bring(old: Workspace, home: Path) -> Workspace:
    """Copy `old` to `home`. A blank game that is there already goes among the backups."""
    new = Workspace(home.resolve())
    _require_room(old, new)
    token = os.urandom(4).hex()
    blank = new.folder.with_name(f".{home.name}.{token}.blank")
    try:
        with drafting_folder(new.folder) as draft:
            remade = shutil.ignore_patterns(*REMADE)
            shutil.copytree(old.folder, draft, symlinks=True, ignore=remade, dirs_exist_ok=True)
            if new.folder.exists():
                rename(new.folder, blank)
    except OSError as error:
        raise UserError(
            f"Jumpstart could not copy your game: {error}\nThe old one is as it was. Close the "
            "watch screen and your editor, check that the disk has room, then try again."
        ) from None
    finally:
        if blank.exists() and not new.folder.exists():
            rename(blank, new.folder)
    if blank.exists():
        (new.private / "backups").mkdir(parents=True, exist_ok=True)
        rename(blank, new.private / "backups" / f"blank-game-{token}")
    return new


def _require_room(old: Workspace, new: Workspace) -> None:
    if old.folder.is_relative_to(new.folder) or new.folder.is_relative_to(old.folder):
        raise UserError(f"That game is here already. To go on with it, run: {old.command()}")
    if new.folder.exists() and (not is_workspace(new.folder) or is_begun(new)):
        raise UserError(
            f"{new.folder} already has work in it, so nothing was changed.\n"
            f"To keep that and bring the old game too, rename {new.folder.name} and try again."
        )


def is_begun(game: Workspace) -> bool:
    there = (each for each in core_objectives() if (game.folder / each.module).is_file())
    is_edited = not all(map(game.untouched, there))
    return is_edited or game.folder.joinpath(*KEPT).is_file()
