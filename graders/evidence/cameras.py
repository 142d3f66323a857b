"""Trying out the camera's functions, and the wrong rules that they may turn out to follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from evidence.series import Rule, Series, expect_rule
from jumpstart.grading.checks import fail, near, recognise
from jumpstart.grading.figures import Point, chart
from jumpstart.grading.game import Game, Journey
from jumpstart.grading.plans import Plan, planned
from jumpstart.grading.values import show
from plans.camera import followed

Follow = Callable[[float, float, float], float]
"""From the camera, the focus and the view to the next camera."""

Pursuit = tuple[float, Sequence[float], int]
"""The camera to begin with, the focus on each update, and the view."""

TRIALS: list[Pursuit] = [
    (1000, [1430 + 30 * n for n in range(12)] + [1730 - 45 * n for n in range(16)], 800),
    (-20.5, [333.25, 333.25, 900.5, 900.5, -70, 250], 501),
    (5000, [5640, 5700, 5400, 9000], 1280),
]
REACH = 101  # any way of following will do, so long as it ends up within the dead zone


def middle(focus: float, view: float) -> float:
    return (2 * focus - view) / 2


def within(camera: float, focus: float, view: float, reach: float = 100) -> float:
    return sorted((middle(focus, view) - reach, camera, middle(focus, view) + reach))[1]


def eased(camera: float, focus: float, view: float, share: float = 0.05) -> float:
    return (1 - share) * camera + share * middle(focus, view)


# In these rules, c is the camera, f the focus and v the view.
WRONG_CENTRES: dict[str, Follow] = {
    "camera-still": lambda c, f, v: c,
    "no-half-view": lambda c, f, v: f,
    "whole-view": lambda c, f, v: f - v,
    "half-view-added": lambda c, f, v: f + v / 2,
    "brackets-misplaced": lambda c, f, v: (f - v) / 2,
    "centre-backwards": lambda c, f, v: -middle(f, v),
    "camera-for-focus": lambda c, f, v: middle(c, v),
    "camera-cut": lambda c, f, v: int(middle(f, v)),
}
WRONG_ZONES: dict[str, Follow] = {
    "camera-still": lambda c, f, v: c,
    "zone-ignored": lambda c, f, v: middle(f, v),
    "zone-around-focus": lambda c, f, v: within(c, f, 0),
    "zone-snaps": lambda c, f, v: c if abs(c - middle(f, v)) <= 100 else middle(f, v),
    "zone-one-side": lambda c, f, v: max(c, middle(f, v) - 100),
    "zone-halved": lambda c, f, v: within(c, f, v, 50),
    "limits-swapped": lambda c, f, v: middle(f, v) + 100,
}
WRONG_GLIDES: dict[str, Follow] = {
    "camera-still": lambda c, f, v: c,
    "no-easing": lambda c, f, v: middle(f, v),
    "only-the-move": lambda c, f, v: eased(c, f, v) - c,
    "glides-away": lambda c, f, v: eased(c, f, v, -0.05),
    "glides-to-focus": lambda c, f, v: eased(c, f, 0),
    "easing-brackets": lambda c, f, v: 0.95 * c + middle(f, v),
    "camera-cut": lambda c, f, v: int(eased(c, f, v)),
}


def cameras_of(
    game: Game, function: str, trials: Sequence[Pursuit] = TRIALS, /, **changed: float
) -> list[list[float]]:
    """What it returns on every update of each trial."""
    camera, (focus, *_), view = trials[0]
    right = {"dead_zone": within, "fluid": eased}.get(function, lambda c, f, v: middle(f, v))
    now = camera, focus, view
    with planned(followed, game, function, now, right(*now), changed):
        return game.camera.follow(function, trials, **changed)


def expect_follows(
    game: Game,
    function: str,
    right: Follow,
    suspects: Mapping[str, Follow],
    trials: Sequence[Pursuit] = TRIALS,
    /,
    **changed: float,
) -> None:
    """`changed` holds other values for DEAD_ZONE or EASING."""
    setting = "".join(f"{name} set to {value}, " for name, value in changed.items())

    def series(seen: list[float], trial: Pursuit) -> Series:
        start, focuses, view = trial
        values = [start, *seen]

        def rule(follow: Follow, view: int = view) -> Rule:
            return lambda camera, n: follow(camera, focuses[n], view)

        def when(n: int) -> str:
            return (
                f"With {setting}the camera at {show(values[n - 1])}, "
                f"the focus at {show(focuses[n - 1])} and a view of {view}"
            )

        def plan(n: int) -> list[Plan]:
            now = values[n - 1], focuses[n - 1], view
            return followed(game, function, now, right(*now), changed)

        wrong = {mistake: rule(it) for mistake, it in suspects.items()}
        exact = Series(values, when, rule(right), wrong, plan)
        # Half of an odd view may be rounded down: nobody can see half a pixel.
        rounded = rule(right, view - view % 2)
        return exact if exact.breaks(rounded) else replace(exact, rule=rounded)

    cameras = cameras_of(game, function, trials, **changed)
    expect_rule("the new camera", list(map(series, cameras, trials)))


def expect_arrives(path: Sequence[Point], journey: Journey, name: str, if_still: str) -> None:
    """The camera's "x" or "y" must end near its target. It may stop at the edge of the world."""
    axis = "xy".index(name)
    yours = [camera[axis] for camera in path]
    target = middle(journey.focus[axis], journey.view[axis])
    inside = max(0, min(target, journey.world[axis] - journey.view[axis]))
    if near(yours[-1], target, REACH) or (inside != target and near(yours[-1], inside, REACH)):
        return
    mixed = [middle(f, v) for f in journey.focus for v in (*journey.view, *journey.world)]
    mistakes = {
        if_still: len(set(yours)) == 1,
        "axes-mixed": any(near(yours[-1], each, REACH) for each in mixed),
    }
    expected = [target + (yours[0] - target) * 0.95**n for n in range(len(yours))]
    parts = next(n for n, camera in enumerate(yours) if not near(camera, expected[n]))
    fail(
        f"With the player at {show(journey.focus)} and a view of {show(journey.view)}, "
        f"the camera's {name} should end up near {show(target)}, "
        f"but it {'stays' if len(set(yours)) == 1 else 'ends up'} at {round(yours[-1])}.",
        recognise(mistakes),
        lambda: [chart(f"The camera's {name}, beside a fluid one", yours, expected, parts)],
    )


def expect_level(path: Sequence[Point], journey: Journey) -> None:
    """The camera's y must keep still. Lining the map up with the window, once, is no harm."""
    yours = [y for _, y in path]
    if len(set(yours[1:])) > 1 or near(yours[-1], middle(journey.focus[1], journey.view[1]), REACH):
        fail(
            f"A world {journey.world[1]} high fits in a view {journey.view[1]} high, so the "
            f"camera's y should stay at {show(yours[0])}, but it goes to {round(yours[-1])}.",
            "follows-in-low-world",
            lambda: [chart("The camera's y", yours, [yours[0]] * len(yours), 1)],
        )
