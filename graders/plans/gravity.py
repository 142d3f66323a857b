"""Side quest: gravity."""

from jumpstart.grading.figures import Point
from jumpstart.grading.plans import Like, Plan, one_of, returns, works_out
from plans.quests import Again, does


def steering(
    again: Again, call: tuple[Point, Point, Point, bool], constants: dict[str, float]
) -> list[Plan]:
    """The floor may point either way, and a speed may be kept as a number or as a vector."""
    vel, down, arrows, standing = call
    floor = down[1], -down[0]
    (walk, push), (slide, fall) = ((dot(it, floor), dot(it, down)) for it in (arrows, vel))
    jumps = standing and push < 0
    start = -constants["JUMP_SPEED"] if jumps else fall
    pulled = start + constants["PULL"]
    held, walking = min(pulled, constants["TOP_FALL_SPEED"]), walk * constants["WALK_SPEED"]

    def downwards(*speeds: float) -> Like:
        return one_of(*speeds, *((down[0] * it, down[1] * it) for it in speeds))

    across = one_of(walking, -walking, (floor[0] * walking, floor[1] * walking))
    answer = tuple(walking * f + held * d for f, d in zip(floor, down, strict=True))
    limit = works_out(downwards(held), "TOP_FALL_SPEED min PULL")
    tasks = [
        works_out(one_of(across, answer), "WALK_SPEED", "walking").if_written(),
        works_out(downwards(start, pulled), "JUMP_SPEED").when(jumps),
        works_out(one_of(downwards(pulled), answer), "PULL"),
        *([limit] if held != pulled else []),
        returns(answer),
    ]
    falling = downwards(fall, start, pulled, held)
    via = [floor, (-floor[0], -floor[1]), walk, -walk, push, slide, -slide, across, falling]
    names = {"falling falling_speed fall_speed": falling}
    return does("steer", again, *tasks, via=via, names=names)


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1]
