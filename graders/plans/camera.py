"""Objective 7."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from jumpstart.grading.game import CAMERA, Game, Journey
from jumpstart.grading.plans import Like, Plan, about, calls, one_of, returns, stores

_MODES = "centred|dead_zone|fluid"


def followed(
    game: Game,
    function: str,
    now: tuple[float, float, int],
    right: float,
    pins: Mapping[str, float],
) -> list[Plan]:
    """`now` is the camera, the focus and the view, and `right` is where the camera goes."""
    camera, focus, view = now
    reach, share = ({**CAMERA, **pins}[name] for name in ("DEAD_ZONE", "EASING"))
    middle = focus - 0.5 * view
    target, low, high = about(middle), about(middle - reach), about(middle + reach)
    left = middle - camera
    values: dict[str, object] = {"target": target, "half half_view": about(0.5 * view)}
    tasks = []
    if function != "centred":
        tasks.append(
            calls("centred", camera=camera, focus=focus, view=view).if_written().however_often()
        )
    if function == "dead_zone":
        tasks.append(calls("clamp", value=camera, low=low, high=high).if_written())
        values |= {"low": low, "high": high, "gap": one_of(about(left), about(-left))}
    if function == "fluid":
        values |= {"gap distance": about(left), "move": left * share}
    again = partial(game.camera.follow, function, [(camera, [focus], view)], **pins)
    return [Plan(function, again, [*tasks, returns(right)], values)]


def moved(game: Game, journey: Journey, name: str) -> list[Plan]:
    """One update of the `journey`, for the camera's "x" or "y"."""
    tasks = []
    for axis, member in enumerate(("camera.x", "camera.y")):
        start, focus, view = (it[axis] for it in (journey.camera, journey.focus, journey.view))
        if axis and not journey.is_tall:
            tasks.append(stores(member, words=member).when(False))
        elif journey.is_tall or name == "x":
            follows = calls(_MODES, camera=start, focus=focus, view=view)
            follows = follows.when(True) if axis else follows
            tasks += [follows, stores(member, _towards(start, focus - 0.5 * view), _MODES)]
    values = {
        **{"view_width": journey.view[0], "view_height": journey.view[1]},
        **{"world_width": journey.world[0], "world_height": journey.world[1]},
    }
    again = partial(game.camera.move, [replace(journey, updates=1)])
    return [Plan("move_camera", again, tasks, values)]


def _towards(start: float, target: float) -> Like:
    def is_on_the_way(found: object) -> bool:
        return isinstance(found, int | float) and 0 < (found - start) / (target - start) < 1.01

    return Like(f"a move from {start:g} towards {target:g}", lambda it: is_on_the_way(it.data))
