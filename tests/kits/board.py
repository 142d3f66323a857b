"""What the tests of boards and shared pages share: a small map, and runs of any time on it."""

import json
import re
from dataclasses import replace

from jumpstart.race.runs import Run, pack
from jumpstart.race.verification import replay
from jumpstart.rules.mapfile import parse_map
from kits import classroom

HOSTILE = "</script><img src=x onerror=x=1>\"'&{{7}}"


def strip(length=12):
    """Flat ground from a start to a finish."""
    return parse_map("0 " * (length + 4) + f"\n0 255 78 {'0 ' * length}110\n" + "1 " * (length + 4))


STRIP = strip()
KEPT_STRIP = f"runs/maps/strip-{STRIP.sha256[:8]}/strip.map"


def timed(player, inputs, tilemap=STRIP, name="strip"):
    run = Run(player, name, tilemap.sha256, 0, tuple(inputs))
    return replace(run, ticks=replay(run, tilemap).ticks)


def dash(player, rest=10, tilemap=STRIP, name="strip", dawdle=1):
    """Waits `dawdle` updates before the start, and `rest` after it."""
    return timed(player, [(dawdle, ""), (30, "R"), (rest, ""), (900, "R")], tilemap, name)


def altered(run, change, **fields):
    """`change` takes the keys of each update, and gives others."""
    return replace(run, inputs=pack(change(list(run.keys()))), extras={}, **fields)


def by_a_person(track, player, wait=20):
    """The author's route, but with a rest before the last few steps, so it is no copy of it."""
    rested = altered(track.author_run, lambda keys: keys[:-8] + [""] * wait + keys[-1:] * 60)
    return timed(player, rested.inputs, track.tilemap, track.name)


def scene_of(page):
    text = page.read_text(encoding="utf-8")
    return json.loads(re.search(r'id="scene"[^>]*>(.*?)</script>', text)[1])


def save(folder, files):
    """Write runs, texts and bytes under their names."""
    return classroom.write(folder, _saved(files))


def zipped(files):
    return classroom.zipped(_saved(files))


def _saved(files):
    return {name: it.to_text() if isinstance(it, Run) else it for name, it in files.items()}
