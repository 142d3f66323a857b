"""What one run of `grade` is to do: what it was told, and what its folder remembers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from jumpstart.classroom.archive import adopt
from jumpstart.classroom.config import Config, Term, read_term
from jumpstart.classroom.config_file import dotted
from jumpstart.classroom.destination import MARKS, Destination, is_destination, is_term
from jumpstart.classroom.gradebook import Gradebook
from jumpstart.classroom.ledger import Ledger, read_ledger
from jumpstart.classroom.names import squash
from jumpstart.classroom.roster import Student, fold
from jumpstart.classroom.term import TermTable, assignment_folders, locate, term_table
from jumpstart.display.text import counted, listed
from jumpstart.errors import UserError
from jumpstart.grading.sandbox import Guard

BoardWriter = Callable[[Sequence[Path], Path], list[str]]
"""Writes the leaderboard of some games into a folder, and returns notes for the instructor."""

_ONE_ASSIGNMENTS = ("objectives", "due", "timestamps", "column", "extensions", "overrides")


@dataclass(frozen=True)
class Request:
    source: Path
    out: Path
    config: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    guard: Guard = "sandbox"
    jobs: int | None = None
    scheduler: str | None = None
    write_board: BoardWriter | None = None
    assignment: str | None = None
    gallery: bool = False
    marks: Path | None = None
    fresh: bool = False
    """Whether to forget the work that earlier runs saw."""


@dataclass(frozen=True)
class Plan:
    request: Request
    """With what is remembered filled in."""
    out: Destination
    term: Term
    config: Config
    ledger: Ledger
    table: TermTable
    """The term as it was before this run."""
    notes: list[str]
    """On what was taken for granted."""
    recalled: set[str]

    @property
    def source(self) -> str:
        return str(self.request.source.resolve())

    @property
    def files(self) -> dict[str, Path | None]:
        request = self.request
        return {"config": request.config, "gradebook": request.gradebook, "marks": request.marks}

    @property
    def inputs(self) -> list[Path]:
        stamps = (each.timestamps for each in (self.config, *self.term.assignments.values()))
        return [each.resolve() for each in (*self.files.values(), *stamps) if each]

    def is_no_submission(self, path: Path) -> bool:
        own = path.resolve()
        is_ours = self.out.folder.resolve().is_relative_to(own)
        return is_ours or own in self.inputs or is_destination(path) or is_term(path)

    def refuse_another_week(self, carried: Sequence[Student]) -> None:
        """A folder with no assignment's name cannot tell a new week from a changed config."""
        was = self.ledger.objectives
        if self.request.assignment or not was or was == [it.name for it in self.config.weights]:
            return
        moved = self.ledger.source not in ("", self.source)
        if carried or (moved and self.recalled & {"gradebook", "marks"}):
            raise UserError(
                f"{self.out.folder} holds the grades of another download, for other objectives. "
                "If this is a new assignment, add --assignment NAME. To replace them, add --fresh."
            )

    def refuse_anothers_column(self, book: Gradebook) -> None:
        """Moodle has a sheet for each assignment, and a sheet of one's own may be such a one."""
        heading, lms = book.layout.heading, book.layout.lms
        owners = {
            each.name: each.column if lms not in ("plain", "moodle") else each.name
            for each in self.table.assignments
        } | {name: each.column for name, each in self.term.assignments.items() if each.column}
        for name, column in owners.items():
            if squash(name) != squash(self.config.name or "") and fold(column) == fold(heading):
                raise UserError(
                    f"The column {heading!r} of {book.sheet.path} is for {name}. "
                    f"Add --column with the one for {self.config.name}."
                )


def make_plan(request: Request) -> Plan:
    name, out = _place(request)
    recalled = {
        option: path
        for option in ("config", "gradebook", "marks")
        if not getattr(request, option) and (path := out.recall(option))
    }
    config_file = request.config or recalled.get("config")
    if name and not config_file and not is_destination(out.folder):
        config_file = _terms_config(request.out, name)
    term = read_term(config_file)
    config = term.config(name)
    notes = [f"Used {path}, as in the last run." for path in sorted(map(str, recalled.values()))]
    if config_file and not request.config and "config" not in recalled:
        notes.append(f"Used {config_file}, as for the term's other assignments.")
    gradebook = request.gradebook or recalled.get("gradebook")
    marks = request.marks or recalled.get("marks")
    if not marks and is_destination(out.folder) and out.is_edited(MARKS):
        notes.append(f"{out.folder / MARKS} was not used. To use it, give it with --marks.")
    table = term_table(request.out) if name else TermTable([], [])
    if name:
        notes += _assignment_notes(term, config, table, has_gradebook=bool(gradebook))
        _refuse_anothers_rulings(request.out, name, config_file, term)

    ledger = Ledger()
    if is_destination(out.folder) and not request.fresh:
        ledger = read_ledger(out) or adopt(out)
    column = request.column or config.column
    is_regrade = name or ledger.objectives == [each.name for each in config.weights]
    if is_regrade and (name or "gradebook" in recalled):
        column = column or ledger.asked_column or None
    request = replace(
        request,
        config=config_file,
        gradebook=gradebook,
        marks=marks,
        column=column,
        assignment=config.name,
    )
    plan = Plan(request, out, term, config, ledger, table, notes, set(recalled))
    out.refuse_to_replace(request.source, *plan.inputs)
    return plan


def _place(request: Request) -> tuple[str | None, Destination]:
    folder = request.out.resolve()
    for name, place in assignment_folders(folder.parent).items():
        if place == folder.name:
            raise UserError(
                f"{request.out} is the folder of the assignment {name}. "
                f"Give --out {folder.parent}, and name the assignment with --assignment."
            )
    assignment, out = None, Destination(request.out)
    if request.assignment is not None:
        assignment, out = locate(request.out, request.assignment)
    elif not is_destination(folder) and (known := assignment_folders(folder)):
        raise UserError(
            f"{request.out} holds the assignments {listed(list(map(repr, known)))}. "
            "Add --assignment with one of those, or with the name of a new one."
        )
    if request.source.resolve() in (folder, out.folder.resolve()):
        raise UserError(
            f"{request.source} is the folder of submissions itself, and the grades would go into "
            "it. Choose a new folder for --out."
        )
    return assignment, out


def _terms_config(folder: Path, name: str) -> Path | None:
    """A new assignment takes over only a config that was written for the whole term."""
    path = Destination(folder, of_term=True).recall("config")
    path = path or Destination(folder).recall("config")
    term = read_term(path)
    if not term.assignments and any(term.file[key].value for key in _ONE_ASSIGNMENTS):
        raise UserError(
            f"{path} was for another assignment. Add [{dotted('assignments', name)}] to it, "
            "or give this one's settings with --config."
        )
    return path


def _refuse_anothers_rulings(folder: Path, name: str, config: Path | None, term: Term) -> None:
    """One file with no tables may be edited from week to week, and last week's lines left in."""
    if term.assignments or not config:
        return
    for other, place in assignment_folders(folder).items():
        if other != name and Destination(folder / place).remembers("config", config):
            for _, entry in term.file["overrides"].entries():
                raise entry.wrong(
                    f"would count in both {other} and {name}. Move it under "
                    f"[{dotted('assignments', other, 'overrides')}], or whichever it is for."
                )


def _assignment_notes(
    term: Term, config: Config, table: TermTable, has_gradebook: bool
) -> list[str]:
    notes = []
    if all(each["objectives"].value is None for each in config.tables):
        notes.append(
            f"Nothing says what is due for {config.name}, so all {len(config.weights)} objectives "
            f"count. To choose, list them under [{dotted('assignments', config.name or '')}] "
            "in a config."
        )
    elif term.assignments and config.name not in term.assignments:
        notes.append(
            f"The config has no table for {config.name}, so the "
            f"{counted(len(config.weights), 'objective')} at its top counted."
        )
    if not has_gradebook and any(each.column for each in table.assignments):
        notes.append(f"No gradebook was filled. Give one for {config.name} with --gradebook.")
    return notes
