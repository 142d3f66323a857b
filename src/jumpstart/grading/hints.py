"""Which hints go with a failure."""

from jumpstart.grading.result import ObjectiveResult

_LOADING_HINTS = (
    "No step can be checked until the file loads and runs, so mend this first. Go to the line "
    "that the message names, and read it slowly, one character at a time.",
    "The slip is often on the line just above. Look for a bracket or a quote that is never "
    "closed, a missing colon, a misspelt name, or a return line that has gone missing.",
    "Lines in the same block must start with the same number of spaces: four more than the line "
    "with the colon. Still stuck? Undo in your editor until the message goes away, then type your "
    "change again a line at a time, saving after each.",
)


def hints_for(result: ObjectiveResult) -> tuple[str, tuple[str, ...]]:
    """Where their count is kept, and the first problem's hints: its own, or else its step's."""
    objective, problem = result.objective, result.first_problem
    if problem is None or problem.status == "blocked":
        return "", ()
    if own := objective.check_hints.get(problem.name):
        return f"{objective.key}.{problem.name}", tuple(own)
    texts = objective.hints[problem.step - 1] if problem.step else _LOADING_HINTS
    return f"{objective.key}.{problem.step}", texts
