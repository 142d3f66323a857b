"""What an instructor may want to look at. A flag never changes a score."""

from collections.abc import Sequence

from jumpstart.classroom.config import Config
from jumpstart.classroom.destination import Destination
from jumpstart.classroom.jobs import Pool
from jumpstart.classroom.policy import Mark
from jumpstart.grading.sandbox import Guard


def raise_flags(
    marks: Sequence[Mark], config: Config, guard: Guard, pool: Pool, out: Destination
) -> None:
    """Not built yet."""
