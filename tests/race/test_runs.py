"""The run format, verification, times and the verify command."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpstart.race import tracks
from jumpstart.race.runs import MAX_UPDATES, Run, RunError, pack, parse_run, tidy_name
from jumpstart.race.store import RunStore
from jumpstart.race.times import format_gap, format_ticks, medal_for, medal_times
from jumpstart.race.tracks import shipped_tracks
from jumpstart.race.verification import replay, verify
from jumpstart.rules.mapfile import read_map
from jumpstart.rules.tilemap import START
from kits.learner import run as command
from kits.race import SPRINT, honest, sketched, track_in

keys = st.lists(st.sampled_from(["", "L", "R", "J", "LR", "LJ", "RJ", "LRJ"]), max_size=60)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=6,
)


def with_key(key, value):
    return json.dumps(json.loads(honest().to_text()) | {key: value}).encode("utf-8")


@given(keys, st.text(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_run_survives_being_saved(held, name, encoding):
    run = Run(tidy_name(name) or "x", "sprint", SPRINT.sha256, 7, pack(held), extras={"a": [1]})
    again = parse_run(run.to_text().encode(encoding), "run")
    assert (again, again.extras, list(again.keys())) == (run, run.extras, held)


@given(st.sampled_from(["format", "rules", "player", "map", "ticks", "inputs"]), anything)
def test_any_value_is_refused_or_read_as_it_stands(key, value):
    with suppress(RunError):
        run = parse_run(with_key(key, value), "run")
        assert parse_run(run.to_text().encode("utf-8"), "run") == run
        assert not verify(run, SPRINT).valid or run.ticks == honest().ticks


@given(st.integers(0, 160), st.binary(max_size=3))
def test_damage_never_makes_another_time_valid(at, junk):
    data = honest().to_text().encode("utf-8")
    with suppress(RunError):
        run = parse_run(data[:at] + junk + data[at + 1 :], "run")
        assert not verify(run, SPRINT).valid or run.ticks == honest().ticks


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"{", "line 1, column 2"),
        (b"[" * 100_000, "not a run"),
        (b'{"format": 1, "format": 1}', "twice"),
        (with_key("format", 2), "newer version"),
        (with_key("ticks", True), "whole number"),
        (with_key("inputs", [[1, "R"], [-1, "R"]]), "input 2"),
        (with_key("inputs", [[1, "X"]]), "input 1"),
        (with_key("inputs", [[MAX_UPDATES + 1, ""]]), "one hour"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_cause(data, words):
    with pytest.raises(RunError, match=words):
        parse_run(data, "run")


@pytest.mark.parametrize(
    ("change", "standing"),
    [
        ({}, "valid"),
        ({"extras": {"physics": {}}}, "valid"),
        ({"ticks": 3}, "wrong-time"),
        ({"inputs": ((9, "L"),)}, "wrong-time"),
        ({"rules": 2}, "other-rules"),
        ({"map_sha256": "0" * 64}, "other-map"),
        ({"ticks": 3, "extras": {"physics": {}}}, "custom"),
        ({"extras": {"slow_motion": True}}, "custom"),
    ],
)
def test_verdicts(change, standing):
    assert verify(replace(honest(), **change), SPRINT).standing == standing


def test_a_replay_knows_where_it_left_the_start_line():
    replayed = replay(honest(), SPRINT)
    on_start = [n for n, at in enumerate(replayed.path) if SPRINT.tile_at(*at) == START]
    assert (replayed.ticks, replayed.start) == (32, on_start[-1])


def test_times_and_medals():
    assert [format_ticks(n) for n in (216, 3375, -1)] == ["00:04.32", "01:07.50", "-00:00.02"]
    assert [format_gap(n) for n in (21, -50, 0)] == ["+0.42", "-1.00", "0.00"]
    assert medal_times(216) == {"gold": 240, "silver": 295, "bronze": 390}
    assert [medal_for(n, 216) for n in (240, 241, 390, 391)] == ["gold", "silver", "bronze", None]


def test_verify_finds_the_map_and_has_three_exit_codes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    track = track_in(tmp_path / "elsewhere")
    saved = RunStore(tmp_path / "runs").save(honest(), track)
    track_in(tmp_path / "elsewhere", sketched("PSF", "###"))
    ran = command("verify", saved, "--json")
    assert (ran.code, json.loads(ran.out)["valid"], json.loads(ran.out)["ticks"]) == (0, True, 32)
    assert command("verify", saved, "--map", track.path).code == 1

    saved.write_bytes(with_key("ticks", 31))
    assert command("verify", saved)[:2] == (
        1,
        "Refused: It claims 00:00.62, but its keys take 00:00.64.\n",
    )
    ran = command("verify", saved.rename(tmp_path / "alone.json"), "--json")
    assert (ran.code, json.loads(ran.out)["valid"], "--map" in ran.err) == (2, False, True)
    assert command("verify", "none.json").code == 2


def test_a_run_on_a_shipped_map_verifies_anywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    track = shipped_tracks()[0]
    assert command("verify", RunStore(tmp_path).save(track.author_run, track)).code == 0
    assert not (tmp_path / "maps").exists()


def test_verify_reads_another_map_only_if_its_own_has_been_renamed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    track_in(tmp_path, sketched("PSF", "###"), "another")
    (tmp_path / "run.json").write_text(honest().to_text(), encoding="utf-8")
    read, own = [], track_in(tmp_path).path
    monkeypatch.setattr(tracks, "read_map", lambda path: read.append(path.name) or read_map(path))
    assert command("verify", "run.json").code == 0
    assert ("sprint.map" in read, "another.map" in read) == (True, False)
    own.rename("renamed.map")
    assert command("verify", "run.json").code == 0
