"""Objective 6."""

from dataclasses import replace
from functools import partial

from jumpstart.grading.figures import Point
from jumpstart.grading.game import JUMP, LEFT, RIGHT, Game, Trial
from jumpstart.grading.plans import (
    ANYTHING,
    Plan,
    a,
    between,
    calls,
    one_of,
    returns,
    stores,
    works_out,
)
from jumpstart.rules.simulation import STANDARD, Body, Physics, World
from jumpstart.rules.tilemap import TileMap

_HAIR = 1e-3


def speed(game: Game, name: str, trial: Trial, physics: Physics) -> list[Plan]:
    """One update of `trial`, for "vx" or "vy"."""
    vx, vy = physics.steer(*trial.vel, trial.direction, trial.jump, trial.grounded)
    values: dict[str, object] = {"old": trial.vel[name == "vy"]}
    values["vx" if name == "vy" else "vy"] = ANYTHING
    if name == "vy":
        tasks = [
            works_out(-physics.jump_speed, "JUMP_SPEED", "vy").when(trial.jump and trial.grounded),
            works_out(vy, "GRAVITY", "vy"),
            returns((ANYTHING, vy)),
        ]
    else:
        where = "ground" if trial.grounded else "air"
        friction = getattr(physics, f"{where}_friction")
        acceleration = getattr(physics, f"{where}_acceleration")
        kept, push = friction * trial.vel[0], acceleration * trial.direction
        rules = {
            "ground": "GROUND_FRICTION GROUND_ACCELERATION",
            "air": "AIR_FRICTION AIR_ACCELERATION",
        }
        tasks = [works_out(kept + push, rule, "vx").when(it == where) for it, rule in rules.items()]
        limited = works_out(vx, "MAX_SPEED clamp min max", "vx")
        tasks += [limited if vx != kept + push else limited.if_written(), returns((vx, ANYTHING))]
        values |= {"friction": friction, "acceleration": acceleration, "kept": kept, "push": push}
        values |= {"highest": physics.max_speed, "lowest": -physics.max_speed}
    again = partial(game.physics.velocities, [replace(trial, updates=1)], physics)
    return [Plan("next_velocity", again, tasks, values)]


def standing(game: Game, tilemap: TileMap, centre: Point, size: Point, stands: bool) -> list[Plan]:
    (x, y), (across, down) = centre, (side / 2 for side in size)
    under, edge = y + down + 1, x + across
    left = between(x - across, x - across + _HAIR, f"{x - across:g}")
    right = between(edge - _HAIR, edge, f"a hair under {edge:g}")
    foot = calls("is_solid", place=one_of((left, under), (right, under)))
    tasks = [
        works_out((left, under), "left -").if_written(),
        works_out((right, under), "right just_before").if_written(),
        foot.however_often(),
        returns(stands),
    ]
    values = {
        **{"y below under foot_y feet_y": under, "left_x": left, "right_x": right},
        **{"bottom": y + down, "edge": edge, "across": across, "down": down, "yes": 1, "no": 0},
    }
    again = partial(game.physics.on_ground, tilemap, [(centre, size)])
    return [Plan("on_ground", again, tasks, values)]


def moved(game: Game, tilemap: TileMap, body: Body, keys: str) -> list[Plan]:
    rules, pos, vel = World(tilemap), body[:2], body[2:]
    direction, jump = (RIGHT in keys) - (LEFT in keys), JUMP in keys
    grounded, after = rules.grounded(*pos), rules.advance(body, direction, jump)
    wanted = STANDARD.steer(*vel, direction, jump, grounded)
    box = {"tilemap": a("Tilemap"), "pos": pos}
    tasks = [
        calls("on_ground", **box, size=(64, 64)),
        calls("next_velocity", vel=vel, direction=direction, jump=jump, grounded=grounded),
        calls("move_box", **box, vel=wanted, size=(64, 64)),
        stores("player.pos", after[:2], "move_box"),
        stores("player.vel", after[2:], "move_box"),
    ]
    values = {
        "grounded": grounded,
        "jump": jump,
        "direction": direction,
        "": (after[:2], after[2:]),
    }
    return [Plan("update_player", partial(game.physics.path, tilemap, body, [keys]), tasks, values)]
