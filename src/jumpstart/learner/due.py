"""How a game stands against what the teacher has set, in the figures that `grade` will give."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from rich.text import Text

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.course.points import show, to_json
from jumpstart.course.schedule import Assignment, class_schedule
from jumpstart.display.terminal import Terminal
from jumpstart.display.text import listed
from jumpstart.grading.result import Result
from jumpstart.workspace import Workspace, kept


@dataclass(frozen=True)
class Tally:
    assignment: Assignment
    points: Decimal | None
    """Before any late penalty. None until all of its objectives have been checked."""
    left: tuple[Objective, ...]
    """Those of its objectives that could earn more."""
    unpaid: tuple[Objective, ...]
    """Those that earn nothing because they were skipped."""
    has_unpaid_pass: bool
    """Whether a kept pass that counts elsewhere does not count here."""
    is_past: bool
    is_begun: bool
    """Whether there is work on an objective that no earlier assignment has."""

    @property
    def is_finished(self) -> bool:
        return self.points is not None and not self.left

    def to_json(self) -> dict[str, Any]:
        assignment = self.assignment
        return {
            "name": assignment.name,
            "due": assignment.due and assignment.due.isoformat(),
            "objectives": [each.key for each in assignment.weights],
            "score": None if self.points is None else to_json(self.points),
            "max_score": to_json(assignment.max_points),
            "finished": self.is_finished,
        }


@dataclass(frozen=True)
class Tallies:
    """One for each assignment, the earliest first. Without a schedule there are none."""

    every: tuple[Tally, ...]
    now: datetime

    @property
    def upcoming(self) -> Tally | None:
        return next((each for each in self.every if not each.is_past), None)

    @property
    def due(self) -> list[Tally]:
        """What a hand-in made now is taken to be for.

        The next assignment joins those whose dates have passed only once it is begun, so last
        week's finished work does not fall short of next week's. Work that is further ahead, and
        has a date of its own, is never held against anybody.
        """
        due = [
            each
            for each in self.every
            if each.is_past
            or (each.is_begun and (each is self.upcoming or each.assignment.due is None))
        ]
        return due or list(self.every[:1])

    @property
    def so_far(self) -> list[Tally]:
        """Those that are past, next or begun, and have a figure."""
        near = (it for it in self.every if it.is_past or it.is_begun or it is self.upcoming)
        return [each for each in near if each.points is not None]

    @property
    def unfinished(self) -> list[Tally]:
        return [each for each in self.every if not each.is_finished]

    @property
    def in_hand(self) -> list[Tally]:
        """For a small screen: the first unfinished one, the one before it, and the next due."""
        place = next((n for n, it in enumerate(self.every) if not it.is_finished), len(self.every))
        chosen = [*self.every[max(place - 1, 0) : place + 1], self.upcoming]
        return [each for each in self.every if each in chosen]

    @property
    def to_hand_in(self) -> Tally | None:
        """The latest one that is due, if it is finished."""
        return next((each for each in self.due[-1:] if each.is_finished), None)

    def is_later(self, objective: Objective) -> bool:
        """Whether there is a schedule, and nothing that is due needs this objective."""
        return bool(self.every) and all(objective not in it.assignment.weights for it in self.due)

    def lines(self, terminal: Terminal, chosen: Sequence[Tally]) -> list[Text]:
        lines = []
        for each in chosen:
            is_behind = each.is_past and each.points is not None and not each.is_finished
            done = "blocked" if each.unpaid else "passed"
            mark = done if each.is_finished else "warning" if is_behind else "next"
            lines += terminal.item(mark, self._sentence(each), "bold" * (not each.is_finished))
        return lines

    def _sentence(self, tally: Tally) -> str:
        assignment, parts = tally.assignment, []
        if tally.points is not None:
            parts.append(f"{show(tally.points)} of {show(assignment.max_points)}")
        if assignment.due:
            parts.append(
                f"{'was due' if tally.is_past else 'due'} {when(assignment.due, self.now)}"
            )
        return f"{assignment.label}: {', '.join(parts) or 'checking...'}"

    @property
    def small_print(self) -> list[str]:
        """Why a figure in `so_far` is not what the checks seem to say, or not the final grade."""
        told = []
        for each in self.so_far:
            assignment = each.assignment
            if each.unpaid:
                keys = listed([it.key for it in each.unpaid])
                told.append(f"{assignment.label} gives no points for what was skipped: {keys}.")
            if each.has_unpaid_pass:
                told.append(f"{assignment.label} counts only your latest code, not kept passes.")
            if assignment.by_hand:
                more = show(assignment.by_hand)
                told.append(f"For {assignment.label}, your teacher marks {more} more by hand.")
        if any(each.is_past for each in self.so_far):
            told.append("These points are before any penalty for handing in late.")
        return told


def tallies(workspace: Workspace, result: Result, now: datetime | None = None) -> Tallies:
    now, assignments = now or datetime.now(), class_schedule().assignments
    skipped = set() if all(each.count_skipped for each in assignments) else skipped_in(workspace)
    every: list[Tally] = []
    earlier: set[Objective] = set()
    for assignment in assignments:
        scores = {each: _score(workspace, result, assignment, each) for each in assignment.weights}
        points = [assignment.points(it, score or 0, skipped) for it, score in scores.items()]
        counted = [each for each, weight in assignment.weights.items() if weight]
        unpaid = [each for each in counted if each.key in skipped and not assignment.count_skipped]
        new = [each for each in assignment.weights if each not in earlier]
        earlier.update(new)
        every.append(
            Tally(
                assignment,
                points=None if None in scores.values() else sum(points, Decimal(0)),
                left=tuple(it for it in counted if it not in unpaid and scores[it] != it.points),
                unpaid=tuple(unpaid),
                has_unpaid_pass=not assignment.kept_passes
                and any(it.kept for it in result.objectives if it.objective in counted),
                is_past=assignment.is_past(now),
                is_begun=any(workspace.has(it) and not workspace.untouched(it) for it in new),
            )
        )
    return Tallies(tuple(every), now)


def quests_set(workspace: Workspace) -> list[Objective]:
    """The game's side quests that are in some assignment."""
    wanted = {it for each in class_schedule().assignments for it in each.weights if it.is_quest}
    return [each for each in workspace.quests if each in wanted] if wanted else []


def is_met(workspace: Workspace, result: Result) -> bool:
    """Whether a hand-in earns all that is due. Without a schedule, that is the whole course."""
    if due := tallies(workspace, result).due:
        return all(each.is_finished for each in due)
    return result.core.kept_score == result.core.max_score


def left_to_do(workspace: Workspace, result: Result) -> Objective | None:
    """The first objective that is due, and not done."""
    is_later = tallies(workspace, result).is_later
    undone = (each.objective for each in result.objectives if not each.is_done)
    return next((each for each in undone if not is_later(each)), None)


def when(moment: datetime, now: datetime) -> str:
    """Such as "tomorrow at 23:59" or "Friday 6 March at 16:00", by this computer's clock."""
    local = moment.astimezone() if moment.tzinfo else moment
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((local.date() - now.date()).days)
    year = f" {local.year}" * (local.year != now.year)
    return f"{near or f'{local:%A} {local.day} {local:%B}{year}'} at {local:%H:%M}"


def _score(
    workspace: Workspace, result: Result, assignment: Assignment, objective: Objective
) -> int | None:
    if own := result.of(objective):
        return own.kept_score if assignment.kept_passes else own.score
    is_whole = all(map(result.of, core_objectives()))
    return 0 if is_whole and objective not in workspace.quests else None  # a quest not yet added


def skipped_in(workspace: Workspace) -> set[str]:
    """The keys of the objectives whose solutions were taken from the course."""
    state = workspace.read_state()
    taken = (each for each in kept.passes(workspace.folder) if each.origin in kept.TAKEN)
    return {*state.skipped, *state.solved, *(each.objective for each in taken)}
