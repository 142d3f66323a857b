"""From a game's folder to what goes in its page, once it is known that a page can play it."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from jumpstart.course import paths
from jumpstart.errors import UserError
from jumpstart.files.folders import SUBMISSION_BYTES, SUBMISSION_FILES, files_in, folders_in
from jumpstart.grading.workers import Workers
from jumpstart.web.cargo import choose
from jumpstart.web.obstacles import Obstacle, obstacles_in
from jumpstart.web.program import Program
from jumpstart.web.trial import Trial, try_out
from jumpstart.web.uses import file_uses
from jumpstart.web.values import read_game
from jumpstart.workspace.contents import edited_givens

_LARGEST_SPARE = 1024**2


class CannotCarry(Exception):
    def __init__(self, obstacles: list[Obstacle]) -> None:
        self.obstacles = obstacles


class DoesNotStart(Exception):
    def __init__(self, trial: Trial) -> None:
        self.trial = trial


@dataclass(frozen=True)
class Packed:
    script: str
    title: str
    files: dict[str, bytes]
    """By their names in the game's folder."""
    folders: list[str]
    """Empty ones, in which the game may expect to save."""
    saved: list[str]
    """What the game has saved here, and starts without in the page."""
    left_out: list[str]
    """The other files of the folder."""
    is_tried: bool = True
    """False if it has givens of its own, and did not start on the course's."""


def pack(folder: Path, script: str) -> Packed:
    """A game with a line that no page can carry is never run."""
    with closing(Workers()) as workers:  # which get ready meanwhile
        files, folders = files_in(folder), folders_in(folder)
        program = Program(files, script)
        values = read_game(program, files)
        uses = file_uses(program, values)
        obstacles = obstacles_in(files, program, values, uses)
        if not all(each.fails_here_too for each in obstacles):
            raise CannotCarry(obstacles)
        cargo = choose(files, folders, program, values, uses)
        _require_within_limits({name: files[name] for name in cargo.names})

        # The run has the small files too, in case it loads one by a name that could not be read.
        spare = [it for it in files if files[it].stat().st_size <= _LARGEST_SPARE]
        offered = cargo.names.union(spare[:SUBMISSION_FILES])
        for held_back in dict.fromkeys([cargo.saved, frozenset[str]()]):
            chosen = {name: files[name] for name in offered - held_back}
            trial = try_out(folder, chosen, folders, script, workers)
            if not trial.failed:
                break

    own_givens = {*edited_givens(folder), *_added_givens(program)} & program.modules.keys()
    is_tried = not trial.failed and trial.title is not None
    if not is_tried and (not own_givens or trial.is_beyond_doubt):
        raise DoesNotStart(trial)
    if obstacles:
        raise CannotCarry(obstacles)

    needed = (trial.read & chosen.keys()) | program.modules.keys()
    saved = ((cargo.saved | trial.written) & files.keys()) - needed
    names = (cargo.names | needed) - saved
    _require_within_limits({name: files[name] for name in names})
    return Packed(
        script,
        trial.title or "",
        {name: files[name].read_bytes() for name in sorted(names)},
        sorted(it for it in cargo.folders if not any(n.startswith(f"{it}/") for n in names)),
        sorted(saved),
        sorted(files.keys() - names - saved),
        is_tried,
    )


def _added_givens(program: Program) -> list[str]:
    givens = (name for name, module in program.modules.items() if module.is_given)
    return [name for name in givens if not (paths.STARTER / name).is_file()]


def _require_within_limits(files: Mapping[str, Path]) -> None:
    sizes = Counter({name: path.stat().st_size for name, path in files.items()})
    if len(sizes) > SUBMISSION_FILES:
        raise UserError(
            f"Your game uses {len(sizes):,} files, and the limit is {SUBMISSION_FILES:,}, so "
            "nothing was written.\nMove those that it does not need out of its folder."
        )
    if sizes.total() > SUBMISSION_BYTES:
        largest = "".join(f"  {name}  {megabytes(size)}\n" for name, size in sizes.most_common(3))
        raise UserError(
            f"Your game takes up {megabytes(sizes.total())}, and the limit is "
            f"{megabytes(SUBMISSION_BYTES)}, so nothing was written. The largest files are:\n"
            f"{largest}Make them smaller, or do without. Music is far smaller as .mp3 than as .wav."
        )


def megabytes(size: int) -> str:
    return f"{size / 1024**2:,.1f} MB".replace(".0 ", " ")
