"""What a class edition knows of its teacher's config: what is due when, and what it is worth.

Every pupil can read it, so it has only what is true of them all.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, core_objectives, find_objective
from jumpstart.course.points import rounded, show
from jumpstart.errors import UserError

FORMAT = 1
FILE = f"{paths.OBJECTIVES.name}/schedule.json"
"""Its name in an edition. Among the objectives, it goes wherever the course is installed."""


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str | None
    """None if it is a config's only one, and has no table."""
    weights: Mapping[Objective, Decimal]
    due: datetime | None = None
    kept_passes: bool = True
    count_skipped: bool = True
    by_hand: Decimal = Decimal(0)
    """What the teacher's own marking can add."""

    @property
    def label(self) -> str:
        return self.name or "Your assignment"

    @property
    def max_points(self) -> Decimal:
        return sum(self.weights.values(), Decimal(0))

    def points(self, objective: Objective, score: int, skipped: Collection[str] = ()) -> Decimal:
        """What `score`, out of the objective's own points, earns here."""
        if objective.key in skipped and not self.count_skipped:
            return Decimal(0)
        return rounded(self.weights[objective] * score / objective.points)

    def remarks(self, objective: Objective, score: int, skipped: Collection[str]) -> list[str]:
        """What to say beside that score, if it earns something else here."""
        earned, most = self.points(objective, score, skipped), self.weights[objective]
        if objective.key in skipped and not self.count_skipped:
            return ["In this assignment, an objective that was skipped earns nothing."]
        if most == objective.points:
            return []
        return [f"In this assignment, that earns {show(earned)} of {show(most)} points."]

    def is_past(self, now: datetime) -> bool:
        """A time with no zone is taken to be this computer's."""
        return self.due is not None and self.due.timestamp() < now.timestamp()


def whole_course(kept_passes: bool = True) -> Assignment:
    """What is due where no config says otherwise."""
    return Assignment(None, {it: Decimal(it.points) for it in core_objectives()}, None, kept_passes)


@dataclass(frozen=True)
class Schedule:
    assignments: tuple[Assignment, ...] = ()
    """The earliest first, and those with no date last."""

    def keeps_points(self, objective: Objective) -> bool:
        """Whether a kept pass of it earns anything."""
        deciding = self._with(objective) or self.assignments
        return not deciding or any(each.kept_passes for each in deciding)

    def counts_skip(self, objective: Objective) -> bool:
        return all(each.count_skipped for each in self._with(objective))

    def _with(self, objective: Objective) -> tuple[Assignment, ...]:
        return tuple(each for each in self.assignments if objective in each.weights)

    def to_text(self) -> str:
        records = [
            {
                "name": each.name,
                "due": each.due and each.due.isoformat(),
                "weights": {it.key: str(weight) for it, weight in each.weights.items()},
                "by_hand": str(each.by_hand),
                "kept_passes": each.kept_passes,
                "count_skipped": each.count_skipped,
            }
            for each in self.assignments
        ]
        return json.dumps({"format": FORMAT, "assignments": records}, indent=2) + "\n"


NO_SCHEDULE = Schedule()


@cache
def class_schedule() -> Schedule:
    """This edition's. It is empty unless the release was given a config."""
    return read_schedule(paths.ROOT / FILE)


def read_schedule(path: Path) -> Schedule:
    try:
        return Schedule(tuple(map(_assignment, json.loads(path.read_bytes())["assignments"])))
    except FileNotFoundError:
        return NO_SCHEDULE
    except (ValueError, TypeError, KeyError, AttributeError, ArithmeticError, UserError):
        raise UserError(
            f"{path} says what is due, but it is damaged. Your game is safe.\n"
            "Copy that file from your teacher's zip again, or delete it to go on without it."
        ) from None


def _assignment(record: Any) -> Assignment:
    return Assignment(
        name=record["name"] and str(record["name"]),
        weights={find_objective(key): Decimal(it) for key, it in record["weights"].items()},
        due=datetime.fromisoformat(record["due"]) if record["due"] else None,
        kept_passes=bool(record["kept_passes"]),
        count_skipped=bool(record["count_skipped"]),
        by_hand=Decimal(record["by_hand"]),
    )
