"""From the teacher's config to the part of it that every pupil may read."""

import math
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from jumpstart.classroom.config import Config, read_term
from jumpstart.course.schedule import NO_SCHEDULE, Assignment, Schedule


def schedule_from(config: Path | None, kept_passes: bool = True) -> Schedule:
    """With no config and nothing turned off, there is nothing to tell."""
    if config is None and kept_passes:
        return NO_SCHEDULE
    term = read_term(config)
    public = [_public(each) for each in term.assignments.values() or [term.config()]]
    public.sort(key=lambda each: each.due.timestamp() if each.due else math.inf)
    return Schedule(tuple(it if kept_passes else replace(it, kept_passes=False) for it in public))


def _public(config: Config) -> Assignment:
    """Each field is named, so a new setting stays private until it is added here."""
    return Assignment(
        name=config.name,
        weights=config.weights,
        due=config.due,
        kept_passes=config.kept_passes,
        count_skipped=config.count_skipped,
        by_hand=sum(config.rubric.values(), Decimal(0)),
    )
