"""Builds the first map, and the race maps with their author's runs, from the sketches.

`python resources/art/maps.py` builds these alone, without the pictures.
"""

from pathlib import Path

from jumpstart.files import write_atomically
from jumpstart.race.runs import Run, read_run
from jumpstart.race.search import Effort, Search
from jumpstart.race.tracks import Track, shipped_tracks
from jumpstart.race.verification import verify
from jumpstart.rules.mapfile import format_map, read_map_text
from jumpstart.rules.sketch import parse_sketch

ART = Path(__file__).resolve().parent
AUTHOR = "Jumpstart"

# Gold is close to the author's time, so the author plays like a person: it changes keys about
# six times a second, and takes a moment after each landing.
LIKE_A_PERSON = Effort(2_000_000, haste=1, press=8, grain=24, unhurried=True)


def build_maps() -> None:
    _build(ART / "first_map.txt", ART.parent / "default.map")
    for track in shipped_tracks():
        _build(ART / "sketches" / f"{track.name}.txt", track.path)
        _record(track)


def _build(sketch: Path, path: Path) -> None:
    write_atomically(path, format_map(parse_sketch(read_map_text(sketch), str(sketch))))


def _record(track: Track) -> None:
    """A run that is still valid stays, so that medals do not move when the search changes."""
    path = track.path.with_suffix(".run.json")
    if path.is_file() and verify(read_run(path), track.tilemap).valid:
        return
    route = Search(track.tilemap).run(LIKE_A_PERSON)
    if route is None:
        raise SystemExit(f"{track.path} has no route for a person. Make its jumps easier.")
    run = Run(AUTHOR, track.name, track.tilemap.sha256, route.ticks, route.inputs)
    write_atomically(path, run.to_text())


if __name__ == "__main__":
    build_maps()
