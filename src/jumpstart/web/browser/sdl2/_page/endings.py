"""What the page says when a game stops."""

import traceback
from types import ModuleType
from typing import NamedTuple

from . import own_code

_STAND_IN = __name__.partition("._page")[0]


class Ending(NamedTuple):
    kind: str
    """One of "ended", "crashed" and "unplayable"."""
    message: str = ""
    place: str = ""
    code: str = ""
    details: str = ""


def describe(error: BaseException) -> Ending:
    if isinstance(error, SystemExit) and error.code in (None, 0):
        return Ending("ended")
    stack = traceback.extract_tb(error.__traceback__)
    if isinstance(error, SyntaxError) and error.filename:
        stack.append(traceback.FrameSummary(error.filename, error.lineno, "<module>"))
    games = [frame for frame in stack if own_code.is_games(frame.filename)]
    learners = [frame for frame in games if own_code.is_learners(frame.filename)] or games
    place = code = ""
    if learners:
        place, code = (
            f"{learners[-1].filename}, line {learners[-1].lineno}",
            learners[-1].line or "",
        )
    details = "".join(traceback.StackSummary.from_list(games).format())
    texts = _message(error), place, code, details
    return Ending("crashed", *(text.replace(own_code.FOLDER, "") for text in texts))


def _message(error: BaseException) -> str:
    if isinstance(error, SystemExit):  # the givens stop with a message of their own
        said = getattr(error, "message", error.code)
        return f"It stopped with the exit code {said}." if isinstance(said, int) else str(said)
    if name := _missing_from_stand_in(error):
        return f"{name} is not in the part of PySDL2 that a web page can carry."
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def _missing_from_stand_in(error: BaseException) -> str | None:
    if isinstance(error, ImportError) and (error.name or "").startswith(_STAND_IN):
        wanted = getattr(error, "name_from", None)
        return f"{error.name}.{wanted}" if wanted else error.name
    if isinstance(error, AttributeError) and error.name:
        owner = error.obj
        if isinstance(owner, ModuleType) and owner.__name__.startswith(_STAND_IN):
            return f"{owner.__name__}.{error.name}"
        if type(owner).__module__.startswith(_STAND_IN):
            return f"{type(owner).__name__}.{error.name}"
    return None
