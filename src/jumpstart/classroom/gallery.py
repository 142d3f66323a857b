"""A page of the class's own games, each with screenshots and its README."""

from collections.abc import Sequence

from jumpstart.classroom.destination import Destination
from jumpstart.classroom.jobs import Pool
from jumpstart.classroom.policy import Mark
from jumpstart.grading.sandbox import Guard


def write_gallery(marks: Sequence[Mark], guard: Guard, pool: Pool, out: Destination) -> None:
    """Not built yet."""
