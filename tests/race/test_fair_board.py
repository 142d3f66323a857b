"""Copied runs are known by what they do, and honest ones are left alone."""

import random
import zipfile
from dataclasses import replace
from pathlib import PurePosixPath

import pytest

from jumpstart.course import paths
from jumpstart.race.board import copies
from jumpstart.race.board.gathering import Found, Haul
from jumpstart.race.board.standings import AUTHORS_RUN, FOUND_ROUTE, judge
from jumpstart.race.runs import FROM_MAP_CHECK, parse_run
from jumpstart.race.search import Search, find_route
from jumpstart.race.tracks import shipped_tracks, track_at
from jumpstart.race.verification import verify
from jumpstart.rules.mapfile import parse_map
from jumpstart.rules.simulation import Simulation
from kits.board import HOSTILE, STRIP, altered, by_a_person, dash, save, strip, timed
from kits.learner import run
from kits.race import sketched

MEADOW = shipped_tracks()[0]


def contest_of(tilemap, runs, tracks=()):
    places = [PurePosixPath(f"{number}/run.json") for number in range(len(runs))]
    found = {at: Found(each, at, at.parent) for at, each in zip(places, runs, strict=True)}
    board = judge(Haul(found, {tilemap.sha256: tilemap}), tracks)
    assert board.notes == []
    return next(each for each in board.contests if each.tilemap == tilemap)


def with_useless_keys(keys, tilemap):
    """On each update, any keys that do the same."""
    game, chance = Simulation(tilemap), random.Random(1)
    for held in keys:
        before = game.body
        game.step(held)
        yield chance.choice(
            [
                other
                for other in ("", "L", "R", "LR", "J", "LJ", "RJ", "LRJ")
                if game.world.advance(before, ("R" in other) - ("L" in other), "J" in other)
                == game.body
            ]
            or [held]
        )


def disguises(original, tilemap):
    changes = {
        "renamed": lambda keys: keys,
        "waits first": lambda keys: [""] * 37 + keys,
        "plays on": lambda keys: keys + ["L"] * 50,
        "useless keys": lambda keys: with_useless_keys(keys, tilemap),
        "hops first": lambda keys: ["J"] + [""] * 90 + keys,
        "hops last": lambda keys: [*keys[:-2], *(held[:1] + "J" for held in keys[-2:])],
        "all of it": lambda keys: with_useless_keys([""] * 9 + keys + ["J"], tilemap),
    }
    runs = [altered(original, change, player=name) for name, change in changes.items()]
    return [each for each in runs if verify(each, tilemap).valid]


def assert_all_set_aside(original, tilemap, reason):
    runs = disguises(original, tilemap)
    contest = contest_of(tilemap, runs)
    assert len(runs) >= 6
    assert (contest.bests, set(contest.unranked)) == ({}, {(reason, it.player) for it in runs})


@pytest.mark.parametrize("track", shipped_tracks(), ids=lambda track: track.name)
def test_an_authors_run_is_not_ranked_in_any_disguise(track):
    assert_all_set_aside(track.author_run, track.tilemap, AUTHORS_RUN)


@pytest.mark.parametrize("track", shipped_tracks()[:3], ids=lambda track: track.name)
def test_nor_is_the_route_that_map_check_finds(track):
    found = timed("x", find_route(Search(track.tilemap)).inputs, track.tilemap, track.name)
    assert_all_set_aside(found, track.tilemap, FOUND_ROUTE)


@pytest.mark.parametrize(("version", "reason"), [("1.0.0", AUTHORS_RUN), ("1.1.0", FOUND_ROUTE)])
def test_nor_is_one_from_an_earlier_release(version, reason):
    """This fails if the search changes: the board would then need the earlier search too."""
    with zipfile.ZipFile(paths.ROOT / f"tests/data/released/{version}.zip") as game:
        tilemap = parse_map(game.read("maps/mine.map").decode("utf-8"))
        assert_all_set_aside(parse_run(game.read("runs/mine.json"), "mine"), tilemap, reason)


def test_a_run_that_says_map_check_made_it_is_believed():
    contest = contest_of(STRIP, [replace(dash("x"), extras=FROM_MAP_CHECK)])
    assert (contest.bests, list(contest.unranked)) == ({}, [(FOUND_ROUTE, "x")])


def test_a_copy_costs_a_player_nothing_but_that_run(tmp_path):
    own = by_a_person(MEADOW, "ace")
    save(tmp_path / "in", {"1.json": replace(MEADOW.author_run, player="ace"), "2.json": own})
    assert "Ranked 1 time" in run("board", tmp_path / "in", "--out", tmp_path / "site").out
    page = (tmp_path / "site/meadow.html").read_text(encoding="utf-8")
    assert 'reason-why">the author&#39;s run<' in page


def test_one_run_from_two_players_is_ranked_and_marked(tmp_path):
    original, other = by_a_person(MEADOW, HOSTILE), by_a_person(MEADOW, "other", wait=30)
    runs = [original, *disguises(original, MEADOW.tilemap)]
    twins = {it.player: set(it.twins) for it in contest_of(MEADOW.tilemap, [other, *runs]).places}
    names = {each.player for each in runs}
    assert twins == {"other": set()} | {name: names - {name} for name in names}

    save(tmp_path / "in", {"1.json": original, "2.json": runs[-1]})
    ran = run("board", tmp_path / "in", "--out", tmp_path / "site")
    assert "the same run as another player's: 2" in ran.out
    page = (tmp_path / "site/meadow.html").read_text(encoding="utf-8")
    assert (page.count("same run as <bdi>"), HOSTILE in page) == (2, False)


def test_whoever_set_a_maps_medals_may_race_with_that_run(tmp_path):
    tilemap = strip(60)
    hops = timed("maker", [(70, "R"), (5, "RJ")] * 6 + [(200, "R")], tilemap)
    save(tmp_path, {"strip.map": tilemap.text, "strip.run.json": hops})
    runs = [hops, replace(hops, player="thief")]
    contest = contest_of(tilemap, runs, [track_at(tmp_path / "strip.map")])
    assert (list(contest.bests), list(contest.unranked)) == (["maker"], [(AUTHORS_RUN, "thief")])


@pytest.mark.parametrize(
    "inputs",
    [
        [(900, "R")],
        [(900, "RJ")],
        [(40, "R"), (900, "RJ")],
        [(40, "R"), (6, "RJ"), (70, "R"), (6, "RJ"), (900, "R")],
    ],
    ids=["holding right", "holding jump too", "from some moment", "two jumps"],
)
def test_what_anybody_might_do_accuses_nobody(tmp_path, inputs):
    tilemap = sketched(*[f"..S{'.' * 40}F"] * 6, f".PS{'.' * 40}F", "#" * 44)
    save(tmp_path, {"strip.map": tilemap.text})
    assert run("map", "check", tmp_path / "strip.map").code == 0
    runs = [timed(name, inputs, tilemap) for name in "ab"]
    contest = contest_of(tilemap, runs, [track_at(tmp_path / "strip.map")])
    assert [(place.player, place.twins) for place in contest.places] == [("a", ()), ("b", ())]


def test_a_class_that_all_take_the_authors_route_are_not_accused():
    """Each presses the author's keys, to within two fiftieths of a second."""
    chance, runs = random.Random(1), []
    while len(runs) < 150:
        inputs, shift = [], 0
        for updates, keys in MEADOW.author_run.inputs:
            late = chance.randint(-2, 2)
            inputs.append((updates + late - shift, keys))
            shift = late
        attempt = timed(f"p{len(runs)}", [*inputs, (50, "R")], MEADOW.tilemap, MEADOW.name)
        runs += [attempt] if attempt.ticks else []
    contest = contest_of(MEADOW.tilemap, runs)
    assert sum(each.ticks == MEADOW.author_run.ticks for each in runs) > 10
    assert (len(contest.places), [it.twins for it in contest.places if it.twins]) == (150, [])


def test_a_run_that_is_off_the_searchs_beat_costs_no_search(monkeypatch):
    monkeypatch.setattr(copies, "find_route", None)
    tilemap = strip(61)
    hops = timed("x", [(67, "R"), (5, "RJ")] * 6 + [(200, "R")], tilemap)
    assert contest_of(tilemap, [hops]).bests == {"x": hops}
