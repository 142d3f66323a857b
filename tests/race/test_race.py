"""The parts of a race that need no window: the store, ghosts, splits, pace and results."""

import tempfile
from dataclasses import replace

import pytest

from jumpstart.race.attempt import Attempt, Splits, gates_along
from jumpstart.race.runs import read_run
from jumpstart.race.store import RunStore
from jumpstart.race.tracks import problem_with, shipped_tracks, tracks_of
from jumpstart.race.verification import ghost_of
from jumpstart.race.window.hud import Result, settle
from jumpstart.race.window.stage import Pace
from jumpstart.rules.tilemap import START
from kits.race import DAWDLE, SPRINT, honest, sketched, track_in


@pytest.fixture
def track(tmp_path):
    return track_in(tmp_path / "maps")


def test_each_best_is_added_and_none_is_replaced(tmp_path, track):
    store, slow, quick = RunStore(tmp_path / "runs"), honest(DAWDLE), honest()
    custom = replace(quick, ticks=5, extras={"physics": {"MAX_SPEED": 50}})
    results = [settle(store, run, track, None) for run in (slow, quick, slow, custom, custom)]
    assert [each.is_best for each in results] == [True, True, False, True, False]
    again = RunStore(tmp_path / "runs")
    assert sorted(run.ticks for run in again.runs) == [5, quick.ticks, slow.ticks]
    assert (again.best(track, "SPEEDY"), again.best_unranked(track, "speedy")) == (quick, custom)


def test_forged_damaged_and_other_peoples_runs_do_not_block_a_best(tmp_path, track):
    store = RunStore(tmp_path / "runs")
    store.save(replace(honest(), ticks=1), track)
    store.save(honest(player="rival"), track)
    (store.folder / "half.json").write_bytes(b'{"format"')
    store = RunStore(store.folder)
    assert settle(store, honest(DAWDLE), track, None).is_best
    assert (len(store.damaged), store.best_of_others(track, "speedy").player) == (1, "rival")


def test_a_changed_map_starts_afresh_and_keeps_the_old_time(tmp_path, track):
    store = RunStore(tmp_path / "runs")
    store.save(honest(), track)
    changed = track_in(tmp_path / "maps", sketched("PS.F", "####"))
    assert store.best(changed, "speedy") is None
    assert store.best_on_older_map(changed, "speedy") == honest()
    copy = store.folder / "maps" / f"sprint-{SPRINT.sha256[:8]}" / "sprint.map"
    assert copy.read_text(encoding="utf-8") == SPRINT.text


def test_a_best_that_the_folder_refuses_is_kept_elsewhere(tmp_path, track, monkeypatch, capsys):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "runs").write_bytes(b"a file in the way")
    assert settle(RunStore(tmp_path / "runs"), honest(), track, None).warning
    (spare,) = tmp_path.glob("jumpstart-runs-*/*.json")
    assert read_run(spare) == honest()
    assert str(spare) in capsys.readouterr().out


def test_waiting_at_the_spawn_is_not_recorded(track):
    attempt = Attempt(track, [])
    for keys in [""] * 500 + ["R"] * 200:
        if not attempt.finished:
            attempt.rules.step(keys)
            attempt.record(keys, attempt.rules.position)
    run = attempt.to_run("speedy", {})
    assert (run.inputs[0], run.ticks, run.extras) == ((1, ""), honest().ticks, {})


def test_a_ghost_waits_on_the_start_line_however_late_it_set_off():
    early, late = (ghost_of(honest(((n, "L"), (200, "R"))), SPRINT) for n in (1, 90))
    assert SPRINT.tile_at(*late.at(0)) == START != SPRINT.tile_at(*late.at(1))
    assert [late.at(n) for n in range(40)] == [early.at(n) for n in range(40)]


@pytest.mark.parametrize("path", [None, [], [[0, 0]] * 6, [["x", 0]] * 9, [[1e999, 0]] * 9])
def test_a_bad_path_makes_no_ghost(path):
    assert (
        ghost_of(replace(honest(), ticks=5, extras={"physics": {}, "path": path}), SPRINT) is None
    )


@pytest.mark.parametrize("shipped", shipped_tracks(), ids=lambda track: track.name)
def test_splits_measure_a_delay_on_every_shipped_map(shipped):
    ghost = ghost_of(shipped.author_run, shipped.tilemap)
    splits = Splits(gates_along(ghost, shipped.tilemap))
    for ticks in range(ghost.ticks):
        splits.visit(ghost.at(ticks), ticks + 7)
    assert len(splits.gates) >= 2
    assert splits.gaps == dict.fromkeys(range(len(splits.gates)), 7)


def paced(seconds_an_update, frames, stall=0.0):
    """The updates made, the seconds that they took, and whether time was given up."""
    now = [0.0]
    pace, updates, slowed = Pace(lambda: now[0]), 0, False
    for frame in range(frames):
        for _ in pace.updates():
            updates += 1
            now[0] += seconds_an_update
        slowed |= pace.slowed
        now[0] += stall if frame == 5 else 0.017
    return updates, now[0], slowed


@pytest.mark.parametrize(("cost", "stall"), [(0, 0), (0.0002, 10), (0.01, 0.3)])
def test_lost_time_is_made_up(cost, stall):
    updates, seconds, slowed = paced(cost, 200, stall)
    assert updates == pytest.approx(seconds * 50, abs=4)
    assert not slowed


@pytest.mark.parametrize("cost", [0.021, 0.04, 1])
def test_slow_motion_is_noticed(cost):
    assert paced(cost, 12)[2]


@pytest.mark.parametrize(
    ("ticks", "previous", "headline", "challenge"),
    [
        (400, None, "Your first finish!", "0.80 s off your best for bronze"),
        (260, 300, "Silver medal!", "0.80 s off your best for gold"),
        (210, 215, "New best!", "0.22 s off your best to beat the author"),
        (200, 190, "So close!", "You have beaten the author"),
    ],
)
def test_the_finish_always_names_the_next_goal(ticks, previous, headline, challenge):
    result = Result(replace(honest(), ticks=ticks), previous, author=200)
    assert result.headline == headline
    assert challenge in result.challenge


def test_own_maps_are_listed_even_when_broken(tmp_path, track):
    track_in(tmp_path / "resources", shipped_tracks()[0].tilemap, "copy")
    track_in(tmp_path / "resources", sketched("PS.", "###"), "endless")
    (tmp_path / "maps" / "typo.map").write_bytes(b"0 0\n0 o\n")
    own = {each.name: problem_with(each) for each in tracks_of(tmp_path)[len(shipped_tracks()) :]}
    assert list(own) == ["sprint", "typo", "endless"]
    assert own["sprint"] is None
    assert "line 2, column 3" in own["typo"]
    assert "no finish" in own["endless"]
