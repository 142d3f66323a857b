"""What the tests of racing share."""

from dataclasses import replace

from jumpstart.race.runs import Run
from jumpstart.race.tracks import track_at
from jumpstart.race.verification import replay
from jumpstart.rules.sketch import sketch_to_rows
from jumpstart.rules.tilemap import TileMap


def sketched(*lines):
    return TileMap(tuple(map(bytes, sketch_to_rows(list(lines)))))


SPRINT = sketched("#..S....F.#", "#P.S....F.#", "###########")
HURRY = ((200, "R"),)
DAWDLE = ((25, "R"), (30, ""), (200, "R"))


def track_in(folder, tilemap=SPRINT, name="sprint"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.map").write_text(tilemap.text, encoding="utf-8")
    return track_at(folder / f"{name}.map")


def honest(inputs=HURRY, tilemap=SPRINT, player="speedy"):
    run = Run(player, "sprint", tilemap.sha256, 0, inputs)
    return replace(run, ticks=replay(run, tilemap).ticks)
