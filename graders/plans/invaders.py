"""Side quest: invaders."""

from functools import partial

from jumpstart.grading.checks import near
from jumpstart.grading.learner import Learner
from jumpstart.grading.plans import ANYTHING, Like, Plan, calls, never, works_out
from jumpstart.grading.values import show
from plans.quests import Again, does, gives

QUESTION_MARK = 63, (90, 8, 6, 8)


def glyph(again: Again, character: str, found: object) -> list[Plan]:
    code, (mark, its_place) = ord(character), QUESTION_MARK
    shown = code if 32 <= code <= 95 else mark
    down, across = divmod(shown - 32, 16)
    swapped = works_out(mark, "ord", "code")
    tasks = [works_out(code, "ord character").if_written()] if shown == code else []
    if shown != code:
        tasks.append(swapped.if_written())
    elif near(found, its_place):
        tasks.append(swapped.when(False))
    via = [chr(shown), code, code - 32, shown, shown - 32, across, down]
    return gives("glyph_rect", again, (6 * across, 8 * down, 6, 8), *tasks, via=via)


def waiting(learner: Learner, due: float, arrivals: list[float], margin: float) -> list[Plan]:
    """One wait at the start and one after each event, each for all of the time that is left."""

    def roughly(seconds: float) -> Like:
        return Like(show(seconds), lambda value: near(value.data, seconds, margin))

    waits = [calls("wait", timeout=roughly(due - it)) for it in (0, *arrivals) if it < due]
    tasks = [never("sleep", "deaf-wait"), *(waits or [calls("wait").when(False)])]
    again = partial(learner.run, "quests.invaders.waiting", [(due, arrivals)])
    via = [roughly(0), roughly(due)]
    return does("wait_until", again, *tasks, via=via, names={"now": ANYTHING})
