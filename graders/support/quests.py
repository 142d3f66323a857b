"""What the side quests' graders share."""

from jumpstart.grading.checks import expect, wrong_kind
from jumpstart.grading.learner import Learner
from support.worlds import world


def expect_plays(learner: Learner, module: str) -> None:
    frames = learner.run("quests.common.main", module, world(), wired=(), shape=int)
    expect(
        frames > 1, "Running the file draws no game. Keep main() and the two lines that call it."
    )


def as_answers(values: list[object], what: str) -> list[bool]:
    for value in values:
        if value not in (True, False):
            wrong_kind(what, "True or False", value)
    return list(map(bool, values))
