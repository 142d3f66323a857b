"""The maps that come with the course."""

import pytest

from jumpstart.course.paths import RESOURCES
from jumpstart.maps.check import win_by_holding
from jumpstart.maps.proof import why_impossible
from jumpstart.race.search import ROUGH, Search
from jumpstart.race.tracks import MAPS, shipped_tracks
from jumpstart.race.verification import verify
from jumpstart.rules.simulation import Physics
from jumpstart.rules.sketch import parse_sketch

each_track = pytest.mark.parametrize("track", shipped_tracks(), ids=lambda track: track.name)


def test_every_map_is_listed_and_some_are_tall():
    tracks = shipped_tracks()
    assert {track.path for track in tracks} == set(MAPS.glob("*.map"))
    assert len(tracks) >= 8 and tracks[0].name == "meadow"
    assert sum(track.tilemap.height > track.tilemap.width for track in tracks) >= 2


@each_track
def test_it_is_built_from_its_sketch(track):
    sketch = RESOURCES / "art" / "sketches" / f"{track.name}.txt"
    assert parse_sketch(sketch.read_text(encoding="utf-8")) == track.tilemap


@each_track
def test_its_gold_run_is_valid(track):
    assert verify(track.author_run, track.tilemap).valid
    assert why_impossible(track.tilemap) is None


@each_track
def test_holding_keys_does_not_win(track):
    assert win_by_holding(track.tilemap) is None


@each_track
def test_no_jump_has_to_be_perfect(track):
    weaker = Physics(jump_speed=19.5, max_speed=7.2)
    assert Search(track.tilemap, weaker).run(ROUGH)
