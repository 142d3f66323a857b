"""Whether a text gives an answer away."""

from functools import cache
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import every_objective
from jumpstart.course.stages import fill

# A keyword that fills a line by itself is Python to be taught, and gives no answer away.
BARE_KEYWORDS = {"break", "continue", "else:", "return", "returnTrue", "returnFalse", "returnNone"}


def squeeze(text: str) -> str:
    return "".join(text.split())


@cache
def answer_lines() -> set[str]:
    """The lines that the solutions have and the starters do not, without their spaces."""
    everything = [objective.key for objective in every_objective()]
    return code_lines(paths.SOLUTIONS, everything) - code_lines(paths.STARTER, []) - BARE_KEYWORDS


def quoted_answers(text: str) -> list[str]:
    squeezed = squeeze(text)
    return sorted(line for line in answer_lines() if line in squeezed)


def code_lines(folder: Path, solved: list[str]) -> set[str]:
    sources = (fill(path.read_text(encoding="utf-8"), solved) for path in folder.rglob("*.py"))
    return {squeeze(line) for source in sources for line in source.splitlines()}
