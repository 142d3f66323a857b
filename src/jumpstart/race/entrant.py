"""Which game is raced: the present code if it can be, or else the nearest thing that is honest."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from jumpstart.course.objectives import game_objectives
from jumpstart.errors import UserError
from jumpstart.grading.workers import Workers
from jumpstart.race.tracks import Track, problem_with, tracks_of
from jumpstart.race.trial import Trial, try_out
from jumpstart.workspace import Workspace, kept, launch

_ON_STANDARD_RULES = "The standard rules move the player, so your times are ranked."


@dataclass(frozen=True)
class Entrant:
    folder: Path
    has_opening: bool = False
    standard: bool = False
    in_parts: bool = False
    """Whether to leave out game.py, and use only the modules that draw."""
    label: str = ""
    """For the window, if this is not simply the learner's game."""
    remarks: Sequence[str] = ()


@contextmanager
def entrant_for(
    workspace: Workspace, track: Track | None, standard: bool, as_is: bool
) -> Iterator[Entrant]:
    """With `standard`, a game's own rules are no obstacle. With `as_is`, nothing is."""
    tracks = [track] if track else []
    maps = [it.tilemap for it in (*tracks, *tracks_of(workspace.folder)) if not problem_with(it)]
    with ExitStack() as stack:
        with closing(Workers()) as workers:
            trial = try_out(workspace.folder, maps, workers)
            if not trial.change:
                trial = _with_own_givens(workspace, trial)
            if as_is or not trial.change or (standard and trial.change == "rules"):
                entrant = Entrant(workspace.folder, trial.has_opening, standard)
            else:
                others = (
                    (each, folder, try_out(folder, maps, workers))
                    for each, folder in _kept_games(workspace, stack)
                )
                entrant = _second_best(workspace, trial, others, standard)
        yield entrant


def _with_own_givens(workspace: Workspace, trial: Trial) -> Trial:
    """A worker has the course's files, but the window needs the game's own."""
    try:
        launch.require_files(workspace, quest=None)
    except UserError as error:
        return Trial("start", str(error))
    return trial


def _kept_games(workspace: Workspace, stack: ExitStack) -> Iterator[tuple[kept.KeptPass, Path]]:
    for each in kept.passes_of(workspace.folder, game_objectives()[-1]):
        with suppress(kept.Damaged):
            yield each, stack.enter_context(kept.laid_out(workspace.folder, each))


def _second_best(
    workspace: Workspace,
    trial: Trial,
    others: Iterator[tuple[kept.KeptPass, Path, Trial]],
    standard: bool,
) -> Entrant:
    why = f"Your game cannot be raced as it is now. {trial.why}"
    if trial.change == "start":
        instead = f"For clues, run: {workspace.command('check')}"
    else:
        instead = f"To race it unranked all the same, run: {workspace.command('race', '--as-is')}"

    guided = []
    if trial.change == "rules":
        said = why, f"You are racing it without that change. {_ON_STANDARD_RULES}", instead
        guided.append(
            Entrant(workspace.folder, trial.has_opening, True, False, "standard rules", said)
        )
    for each, folder, its in others:
        racing = (
            f"You are racing your game as it was when objective {each.objective} passed, on "
            f"{each.when.replace('T', ' at ')}. Your files stay as they are."
        )
        if not its.change:
            return Entrant(
                folder, its.has_opening, standard, False, "kept game", (why, racing, instead)
            )
        if its.change == "rules":
            said = why, f"{racing} {_ON_STANDARD_RULES}", instead
            guided.append(Entrant(folder, its.has_opening, True, False, "kept game", said))
    if guided:
        return guided[0]
    racing = (
        f"You are racing your window, player, map and camera, without game.py. {_ON_STANDARD_RULES}"
    )
    return Entrant(workspace.folder, False, True, True, "without game.py", (why, racing, instead))
