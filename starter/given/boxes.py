"""Finding out whether two things have run into each other."""

from given.basic2d import Point2d


def boxes_overlap(
    pos: Point2d, size: tuple[float, float], other_pos: Point2d, other_size: tuple[float, float]
) -> bool:
    """Do two boxes overlap? Each has a centre, and a size as (width, height).

    Touching is not overlapping: boxes that only share an edge give False.
    """
    close_across = abs(pos.x - other_pos.x) < (size[0] + other_size[0]) / 2
    close_down = abs(pos.y - other_pos.y) < (size[1] + other_size[1]) / 2
    return close_across and close_down
