"""Trying out next_velocity, and the wrong rules that it may turn out to follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from evidence.series import Rule, Series, expect_rule
from jumpstart.display.text import counted
from jumpstart.grading.game import Game, Trial
from jumpstart.grading.plans import planned
from jumpstart.rules.simulation import STANDARD, Physics
from plans.physics import speed

G, JUMP, TOP = STANDARD.gravity, STANDARD.jump_speed, STANDARD.max_speed
NO_LIMIT = replace(STANDARD, max_speed=1000)

Suspects = Mapping[str, Callable[[float, Trial], float]]
"""For each mistake, the speed that it gives one update after this one."""


def expect_speeds(
    game: Game,
    name: str,
    trials: Sequence[Trial],
    suspects: Suspects,
    physics: Physics = STANDARD,
) -> None:
    """`name` is "vx" or "vy"."""
    axis = ("vx", "vy").index(name)

    def right(v: float, t: Trial) -> float:
        return physics.steer(v, v, t.direction, t.jump, t.grounded)[axis]

    def series(trial: Trial, seen: Sequence[tuple[float, float]]) -> Series:
        def rule(step: Callable[[float, Trial], float]) -> Rule:
            return lambda v, _: step(v, trial)

        return Series(
            [vel[axis] for vel in seen],
            lambda n: f"After {counted(n, 'update')} {trial.story}",
            rule(right),
            {mistake: rule(step) for mistake, step in suspects.items()},
            lambda n: speed(game, name, replace(trial, vel=seen[n - 1]), physics),
        )

    with planned(speed, game, name, trials[0], physics):
        expect_rule(name, list(map(series, trials, game.physics.velocities(trials, physics))))


def _limited(v: float) -> float:
    return max(-TOP, min(v, TOP))


def _friction(t: Trial) -> float:
    return STANDARD.ground_friction if t.grounded else STANDARD.air_friction


def _push(t: Trial) -> float:
    return t.direction * (STANDARD.ground_acceleration if t.grounded else STANDARD.air_acceleration)


def _free(v: float, t: Trial) -> float:
    return _friction(t) * v + _push(t)


def _elsewhere(t: Trial) -> Trial:
    return replace(t, grounded=not t.grounded)


WRONG_FALLS: Suspects = {
    "no-gravity": lambda v, t: v,
    "gravity-replaces": lambda v, t: G,
    "gravity-upwards": lambda v, t: v - G,
    "gravity-multiplies": lambda v, t: v * G,
    "gravity-only-in-air": lambda v, t: v if t.grounded else v + G,
    "gravity-only-on-ground": lambda v, t: v + G if t.grounded else v,
    "jumps-unasked": lambda v, t: G - JUMP if t.grounded else v + G,
    "speed-cut": lambda v, t: int(v + G),
    "fall-clamped": lambda v, t: _limited(v + G),
}
WRONG_JUMPS: Suspects = {
    "no-jump": lambda v, t: v + G,
    "jump-downwards": lambda v, t: JUMP + G,
    "jump-adds": lambda v, t: v - JUMP + G,
    "gravity-before-jump": lambda v, t: -JUMP,
    "jumps-in-air": lambda v, t: G - JUMP,
}
WRONG_RUNS: Suspects = {
    "no-running": lambda v, t: v,
    "ground-and-air-mixed": lambda v, t: _free(v, _elsewhere(t)),
    "wrong-friction": lambda v, t: _friction(_elsewhere(t)) * v + _push(t),
    "wrong-acceleration": lambda v, t: _friction(t) * v + _push(_elsewhere(t)),
    "else-missing": lambda v, t: _free(_free(v, t), _elsewhere(t)),
    "no-friction": lambda v, t: v + _push(t),
    "speed-forgotten": lambda v, t: _push(t),
    "no-push": lambda v, t: _friction(t) * v,
    "direction-ignored": lambda v, t: _free(v, replace(t, direction=1)),
    "direction-reversed": lambda v, t: _friction(t) * v - _push(t),
    "friction-after-push": lambda v, t: _friction(t) * (v + _push(t)),
    "added-to-old-speed": lambda v, t: v + _free(v, t),
    "friction-subtracted": lambda v, t: v - _friction(t) + _push(t),
    "limits-wrong": lambda v, t: NO_LIMIT.max_speed,
    "cannot-go-left": lambda v, t: max(_free(v, t), 0),
}
WRONG_LIMITS: Suspects = {
    "no-top-speed": _free,
    "clamped-one-way": lambda v, t: min(_free(v, t), TOP),
    "clamped-only-in-air": lambda v, t: _free(v, t) if t.grounded else _limited(_free(v, t)),
    "clamped-too-early": lambda v, t: _free(_limited(v), t),
}
