"""A learner's game on disk. Here: the folder that holds it, and finding that folder."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, Objective, core_objectives
from jumpstart.course.stages import blank_sources
from jumpstart.display import invocation
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.files.folders import STATE
from jumpstart.workspace import state
from jumpstart.workspace.contents import is_game, miscased, quests_in
from jumpstart.workspace.source import Source, read_source

DEFAULT_NAME = "my-game"
_COMMAND = re.compile(
    r"(?<=: )(?:python start\.py|jumpstart)((?: [a-z]+(?: [\w-]+)?)?)$", re.MULTILINE
)


@dataclass(frozen=True)
class Workspace:
    folder: Path
    """An absolute path."""

    @property
    def private(self) -> Path:
        """Where the tool keeps its state, the backups and the feedback page."""
        return self.folder / STATE[0]

    @property
    def state_file(self) -> Path:
        return self.folder.joinpath(*STATE)

    @property
    def is_course_source(self) -> bool:
        """starter/ and solutions/ can be graded, but must never be worked in."""
        return self.folder in (paths.STARTER, paths.SOLUTIONS)

    @property
    def quests(self) -> tuple[Objective, ...]:
        return quests_in(self.folder)

    @property
    def objectives(self) -> tuple[Objective, ...]:
        """The course's, and then the side quests that have been added."""
        return core_objectives() + self.quests

    @property
    def supplied_files(self) -> dict[str, Path]:
        return paths.supplied_files(each.name for each in self.quests)

    def read_state(self) -> state.State:
        return state.load(self.state_file)

    @contextmanager
    def edit_state(self) -> Iterator[state.State]:
        """Read afresh and save at once, because another terminal may be using it too."""
        current = self.read_state()
        before = current.to_text()
        yield current
        if current.to_text() != before:
            state.save(self.state_file, current)

    def remember_python(self) -> None:
        """Tell given/launch.py which Python has PySDL2."""
        note, python = self.private / "python.txt", f"{sys.executable}\n"
        with suppress(OSError):
            if not note.is_file() or note.read_text("utf-8", "replace") != python:
                write_atomically(note, python)

    def source(self, module: str) -> Source:
        return read_source(self.folder / module, module)

    def has(self, objective: Objective) -> bool:
        module = objective.module
        return (self.folder / module).is_file() and not miscased(self.folder, module)

    def untouched(self, objective: Objective) -> bool:
        return self.source(objective.module).text in blank_sources(objective.module)

    def missing_message(self, objective: Objective) -> str:
        if objective.is_quest and objective not in self.quests:
            add = self.command("quest", objective.key)
            return f"You have not begun the quest {objective.name} yet. To add it, run: {add}"
        return miscased(self.folder, objective.module) or (
            f"{objective.module} is missing from {self.folder}. If you moved or renamed it, put it "
            f"back. For a fresh one, run: {self.command('reset', objective.key)}"
        )

    def command(self, *words: str) -> str:
        """A command to type, with --dir if it would otherwise find some other workspace."""
        if _nearest() != self:
            words = (*words, "--dir", invocation.short_path(self.folder))
        return invocation.command(*words)

    def reword(self, text: str) -> str:
        """`text` with each command that ends a line spelt the way that this user types it."""
        return _COMMAND.sub(lambda match: self.command(*match[1].split()), text)


def is_workspace(folder: Path) -> bool:
    """A game, or what is left of one that the course has worked in."""
    try:
        return folder.joinpath(*STATE).is_file() or is_game(os.listdir(folder))
    except OSError:
        return False


def search(chosen: Path | None) -> Workspace | None:
    """The workspace at --dir, which has to be one, or else the nearest if there is any."""
    if chosen is None:
        return _nearest()
    folder = chosen.expanduser().resolve()
    for candidate in folder, folder / DEFAULT_NAME:
        if is_workspace(candidate):
            return Workspace(candidate)
    if not folder.exists():
        raise UserError(
            f"There is no folder {folder}. Check the spelling.\n"
            f"To start a new game there, run: {invocation.command('new', str(chosen))}"
        )
    raise UserError(
        f"{folder} is not a Jumpstart workspace: the folder with window.py, game.py and the rest.\n"
        f"Give --dir that folder. To make one, run: {invocation.command('new', DEFAULT_NAME)}"
    )


def find(chosen: Path | None) -> Workspace:
    workspace = search(chosen)
    if workspace is None:
        raise UserError(
            f"There is no Jumpstart workspace in {Path.cwd()}.\n"
            "Go to the folder with your game in it, or name that folder with --dir.\n"
            f"To start a new game, run: {invocation.command()}"
        )
    return workspace


def default_folder() -> Path:
    """Where a first workspace goes, so that it is found again from anywhere."""
    if shared_course():
        return _own_folder() / DEFAULT_NAME
    script = invocation.start_script()
    return (script.parent if script else Path.cwd()) / DEFAULT_NAME


def shared_course() -> Path | None:
    """The folder of start.py, if this user may only read it and has no game of their own in it."""
    script = invocation.start_script()
    if script is None:
        return None
    # Not start.py itself, which may be read-only in anybody's copy.
    made = script.with_name(".venv") / "pyvenv.cfg"
    is_own = _can_save_in(script.parent) and (_can_change(made) or not made.exists())
    return None if is_own or _can_change(script.with_name(DEFAULT_NAME) / GAME) else script.parent


def _own_folder() -> Path:
    """Documents comes first: a school keeps that, even where it wipes the rest of a profile."""
    from platformdirs import user_documents_path

    places = user_documents_path(), Path.home(), Path.cwd()
    in_use = (place for place in places if is_workspace(place / DEFAULT_NAME))
    own = (place for place in (*in_use, *places) if place != shared_course())
    return next(filter(_can_save_in, own), Path.home())


def _can_save_in(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.W_OK)


def _can_change(file: Path) -> bool:
    """It writes nothing. On Windows, os.access knows nothing of who may do what."""
    with suppress(OSError), file.open("r+b"):
        return True
    return False


def _nearest() -> Workspace | None:
    here = Path.cwd()
    # A game in a shared course is the teacher's, and a double-click starts beside it.
    beside = [] if here == shared_course() else [here / DEFAULT_NAME]
    candidates = (here, *here.parents, *beside, default_folder())
    return next((Workspace(each.resolve()) for each in candidates if is_workspace(each)), None)
