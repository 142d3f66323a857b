"""Turns a failure into what the learner reads: what was seen, where, and the advice for it."""

from dataclasses import replace

from jumpstart.grading.checks import Wrong
from jumpstart.grading.explain import explain
from jumpstart.grading.explain.slips import lookalike_within, uncalled_action, wrongly_stored
from jumpstart.grading.fault import Finding
from jumpstart.grading.learner import Learner, Stopped
from jumpstart.grading.result import Check
from jumpstart.workspace.source import source_in


def describe_failure(check: Check, wrong: Wrong, at: str, learner: Learner) -> Check:
    """`at` is a name in the objective's module, "FILE:NAME" or "FILE:LINE"."""
    file, _, name = (wrong.at or at).rpartition(":")
    file = file or learner.objective.module
    source = source_in(learner.folder, file)
    definition = source.find(name) if name else None
    line = definition.lineno if definition else int(name) if name.isdigit() else None
    found = Finding(wrong.seen, wrong.mistake)

    if isinstance(wrong, Stopped):
        found = explain(wrong.fault, learner.folder, file, wrong.flooded)
        found = replace(found, mistake=wrong.mistake or found.mistake)
    elif definition:
        usual = learner.objective.advice.get(wrong.mistake or "", "")
        lines = range(definition.lineno, (definition.end_lineno or 0) + 1)
        found = (
            uncalled_action(found, usual, definition, file)
            or lookalike_within(found, source, lines)
            or found
        )
        line = source.step_line(learner.objective.heading, check.step, lines) or line
    found = wrongly_stored(found, learner.folder, found.file or file) or found

    advice = [learner.objective.advice[found.mistake]] if found.mistake else []
    return replace(
        check,
        status="failed",
        message="\n".join([found.seen, *advice]),
        file=found.file or file,
        line=found.line if found.file else line,
        mistake=found.mistake,
        figures=tuple(wrong.figures()),
        output=learner.output,
    )
