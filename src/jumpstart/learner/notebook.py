"""What the cells of a student's notebook call. Their code runs in workers, never in the kernel."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from jumpstart import workspace
from jumpstart.course.objectives import find_objective
from jumpstart.errors import ToolError, UserError
from jumpstart.grading.hints import hints_for
from jumpstart.grading.pages import embedded_result
from jumpstart.grading.runner import Grader
from jumpstart.learner import keeping, progress
from jumpstart.learner.crashes import ExplainedGame
from jumpstart.workspace import lifecycle


@dataclass(frozen=True)
class Verdict:
    """Jupyter shows the HTML. nbgrader's Validate button reads the plain text as the score."""

    score: int
    html: str

    def __repr__(self) -> str:
        return str(self.score)

    def _repr_html_(self) -> str:
        return self.html


class Problem(Exception):
    """An error that Jupyter shows as its message alone."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def check(objective: str | int) -> Verdict:
    """Check one objective of the game in my-game, with hints for the first check that fails."""
    with _plain_errors():
        wanted = find_objective(str(objective))
        found, notes = _open_workspace()
        with Grader() as grader:
            result = keeping.check(found, grader, [wanted])
    progress.record_passes(found, result.objectives)
    [own] = result.objectives
    _, hints = hints_for(own) if found.has(wanted) else ("", ())
    html = embedded_result(own, found.folder, [*notes, *result.notes], hints)
    return Verdict(own.kept_score, html)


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
