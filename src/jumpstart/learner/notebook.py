"""What the cells of a student's notebook call. Their code runs in workers, never in the kernel."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from jumpstart import workspace
from jumpstart.course.objectives import find_objective
from jumpstart.course.points import to_json
from jumpstart.course.schedule import Assignment
from jumpstart.display.text import listed
from jumpstart.errors import ToolError, UserError
from jumpstart.grading.hints import hints_for
from jumpstart.grading.pages import embedded_result
from jumpstart.grading.runner import Grader
from jumpstart.learner import keeping, progress
from jumpstart.learner.crashes import ExplainedGame
from jumpstart.learner.due import skipped_in
from jumpstart.learner.reading import add_quest
from jumpstart.workspace import lifecycle


@dataclass(frozen=True)
class Verdict:
    """Jupyter shows the HTML. nbgrader's Validate button reads the plain text as the score."""

    score: float
    html: str

    def __repr__(self) -> str:
        return str(self.score)

    def _repr_html_(self) -> str:
        return self.html


class Problem(Exception):
    """An error that Jupyter shows as its message alone."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def check(
    objective: str | int,
    points: float | None = None,
    kept_passes: bool = True,
    count_skipped: bool = True,
) -> Verdict:
    """Check one objective of the game in my-game, with hints for the first check that fails.

    The other arguments are the assignment's rules. They change only what this cell shows.
    """
    with _plain_errors():
        wanted = find_objective(str(objective))
        found, notes = _open_workspace()
        if wanted.is_quest and not found.has(wanted):
            notes += add_quest(found, wanted)[:1]
        with Grader() as grader:
            result = keeping.check(found, grader, [wanted])
    progress.record_passes(found, result.objectives)
    [own] = result.objectives
    own = own if kept_passes else own.with_kept(None)
    most = Decimal(str(wanted.points if points is None else points))
    assignment = Assignment(None, {wanted: most}, count_skipped=count_skipped)
    skipped = skipped_in(found)
    earned = assignment.points(wanted, own.kept_score, skipped)
    notes += assignment.remarks(wanted, own.kept_score, skipped)
    _, hints = hints_for(own) if found.has(wanted) else ("", ())
    html = embedded_result(own, found.folder, [*notes, *result.notes], hints)
    return Verdict(to_json(min(earned, most)), html)


def bring(*earlier: str) -> None:
    """Go on with the game from the last of these assignments that has work in it."""
    with _plain_errors():
        here, _ = _open_workspace()
        homes = (here.folder.parent.with_name(name) / here.folder.name for name in earlier)
        games = [workspace.Workspace(home) for home in homes if workspace.is_workspace(home)]
        begun = list(filter(lifecycle.is_begun, games))
        if lifecycle.is_begun(here):
            print(f"{here.folder.name} here has work in it already, so nothing was copied.")
        elif not begun:
            print(f"There is no earlier game in {listed(list(earlier))}, so this one is blank.")
        else:
            lifecycle.bring(begun[-1], here.folder)
            print(f"Your game from {begun[-1].folder.parent.name} is now in {here.folder} too.")
            print("Close the old files in your editor, and open the new ones.")


def play() -> None:
    """Run the game in a window, until that is closed or the kernel is interrupted."""
    with _plain_errors():
        found, notes = _open_workspace()
        for note in notes:
            print(note)
        with closing(ExplainedGame(found)) as game:
            for text in game.output():
                print(text, end="", flush=True)


def _open_workspace() -> tuple[workspace.Workspace, list[str]]:
    folder = Path(workspace.DEFAULT_NAME).resolve()
    if not workspace.is_workspace(folder):
        raise UserError(
            f"There is no game in {folder}.\n"
            f"Keep this notebook beside the folder {folder.name}. If you moved or renamed either "
            "of them, put it back and restart the kernel."
        )
    found = workspace.Workspace(folder)
    return found, lifecycle.prepare(found)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise Problem(str(error)) from error
    except ToolError as error:
        raise Problem(
            f"Jumpstart itself went wrong. It is not your fault, and your code is safe.\n{error}\n"
            "Restart the kernel and try again. If it keeps happening, show this to your teacher."
        ) from error
