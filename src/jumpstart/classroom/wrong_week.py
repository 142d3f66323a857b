"""One week's download, config or marks, given for another by a slip of the hand or the memory."""

import re
from collections.abc import Sequence

from jumpstart.classroom.config_file import dotted
from jumpstart.classroom.intake import Intake
from jumpstart.classroom.marks_sheet import MarksSheet
from jumpstart.classroom.names import mentions, squash
from jumpstart.classroom.plan import Plan
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.term import Assignment
from jumpstart.display.text import listed
from jumpstart.errors import UserError


def refuse_anothers_download(plan: Plan, intake: Intake) -> None:
    """By what the LMS calls the assignment or, where it does not say, by the download's name."""
    name, source = plan.config.name, plan.request.source
    is_titled = intake.assignment and not intake.assignment.isdecimal()
    title = intake.assignment if is_titled else source.resolve().name.removesuffix(".zip")
    if not name or _means(title, name) or mentions(title, name) or mentions(name, title):
        return
    for other in *plan.term.assignments, *(each.name for each in plan.table.assignments):
        if _means(title, other):
            rename = "" if is_titled else f" If it is the one for {name}, rename it."
            raise UserError(
                f"{source} seems to be the work for {other}, as it is called {title!r}. "
                f"Give the download for {name}, or change --assignment.{rename}"
            )


def _means(title: str, name: str) -> bool:
    """A bare word or number, such as "final" or "2", is in many names by chance."""
    is_telling = re.search(r"\D\d", squash(name))
    return squash(title) == squash(name) or bool(is_telling and mentions(title, name))


def refuse_anothers_config(plan: Plan) -> None:
    """A file with no tables may have been edited for a later week since this one was graded."""
    config, was = plan.config, (plan.ledger.objectives, plan.ledger.due)
    now = [each.name for each in config.weights], str(config.due or "")
    if plan.term.assignments or not plan.ledger.objectives or was == now:
        return
    for other in _others(plan):
        if (other.ledger.objectives, other.ledger.due) == now:
            raise UserError(
                f"{plan.request.config} now has the objectives and due date of {other.name}, and "
                f"not those that {config.name} was graded on. Give each its own table, such as "
                f"[{dotted('assignments', config.name or '')}]."
            )


def refuse_anothers_marks(plan: Plan, marks: MarksSheet) -> None:
    folder = marks.sheet.path.resolve().parent
    for other in _others(plan) if marks.digest else ():
        is_its_own = folder == (plan.request.out / other.folder).resolve()
        if is_its_own or other.ledger.marks == marks.digest:
            raise UserError(
                f"{marks.sheet.path} has the marks for {other.name}. Give --marks a sheet for "
                f"{plan.config.name}, or add a column headed 'assignment' that says whose each "
                "row is."
            )


def repeat_notes(plan: Plan, marks: Sequence[Mark]) -> list[str]:
    """One download may be meant for two assignments, so this is not refused."""
    sent = {mark.student: mark.hand_ins[-1].key for mark in marks if mark.hand_ins}
    zeros = [mark.student for mark in marks if mark.score == 0 and mark.student in sent]
    notes = []
    for other in _others(plan):
        seen = {it.key for each in other.ledger.entries for it in each.hand_ins}
        if sent and seen.issuperset(sent.values()):
            notes.append(
                f"All of this work was graded for {other.name} too. If it is the wrong download, "
                "give the right one with --fresh."
            )
        elif same := [each.id for each in zeros if sent[each] in seen]:
            notes.append(
                f"The very files that were graded for {other.name} earn 0 here, for "
                f"{listed(same)}. Check that they are not old ones."
            )
    return notes


def _others(plan: Plan) -> list[Assignment]:
    return [each for each in plan.table.assignments if each.folder != plan.out.folder.name]
