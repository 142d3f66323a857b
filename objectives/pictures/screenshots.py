"""Chooses a moment in each stage of the game, and photographs it in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from jumpstart.course import paths
from jumpstart.course.objectives import Objective
from jumpstart.course.stages import write_game, write_quest
from jumpstart.rules.mapfile import read_map
from jumpstart.rules.simulation import Simulation
from jumpstart.rules.tilemap import TILE

CAPTURE = Path(__file__).with_name("capture.py")
ROUTE = paths.ROOT / "tests" / "data" / "first_map_route.json"


def screenshot(
    stage: int, keys: list[str], workshops: Sequence[Objective] = (), map_file: Path | None = None
) -> Image.Image:
    """The frame that the game at `stage` shows after one update for each entry of `keys`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_game(folder, stage)
        for workshop in workshops:
            write_quest(folder, workshop, solved=True)
        frame = folder / "frame.png"
        headless = {"SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}
        headless |= {"JUMPSTART_SILENT": "1"}
        headless |= {"JUMPSTART_MAP": str(map_file)} if map_file else {}
        subprocess.run(
            [sys.executable, CAPTURE, "window" if stage == 1 else "game", frame],
            input=json.dumps(keys),
            encoding="utf-8",
            env={**os.environ, **headless, "PYTHONPATH": name, "PYTHONWARNINGS": "ignore"},
            check=True,
            timeout=120,
        )
        with Image.open(frame) as picture:
            return picture.convert("RGB")


def goal_keys(stage: int) -> list[str]:
    """The keys held on each update, up to the moment that the stage's picture shows."""
    if stage == 6:
        return ["R"] * 28 + ["RJ"] + ["R"] * 17
    if stage == 7:
        return _route_to_leap(past_column=39)
    if stage == 8:
        return _route_to_finish() + ["R"] * 90 + ["J"] + [""] * 6
    return [""] * 80


def showcase_keys() -> list[str]:
    return _route_to_leap(past_column=22)


def _route() -> list[str]:
    runs = json.loads(ROUTE.read_text(encoding="utf-8"))
    return [keys for updates, keys in runs for _ in range(updates)]


def _first_map() -> Simulation:
    return Simulation(read_map(paths.RESOURCES / "default.map"))


def _route_to_leap(past_column: int) -> list[str]:
    """The winning route, cut off near the top of its first jump past a column."""
    route, simulation = _route(), _first_map()
    for count, keys in enumerate(route, 1):
        simulation.step(keys)
        x, _, _, vy = simulation.body
        if x > past_column * TILE and -6 < vy < 0:
            return route[:count]
    raise ValueError(f"The route in {ROUTE} has no jump past column {past_column}.")


def _route_to_finish() -> list[str]:
    """The winning route, cut off at the finish gate."""
    route, simulation = _route(), _first_map()
    for count, keys in enumerate(route, 1):
        simulation.step(keys)
        if simulation.last is not None:
            return route[:count]
    raise ValueError(f"The route in {ROUTE} does not reach the finish.")
