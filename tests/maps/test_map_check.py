import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from jumpstart.cli import main
from jumpstart.maps import proof
from jumpstart.maps.check import examine
from jumpstart.maps.proof import why_impossible
from jumpstart.race import search
from jumpstart.race.runs import Run, pack, read_run
from jumpstart.race.search import Search, find_route
from jumpstart.race.times import medal_times
from jumpstart.race.tracks import track_at
from jumpstart.race.verification import replay, verify
from jumpstart.rules.mapfile import format_map
from jumpstart.rules.simulation import Simulation
from jumpstart.rules.sketch import parse_sketch
from jumpstart.rules.tilemap import FINISH, SPAWN, START, TileMap

FLAT = "#.S.....F.\n#PS.....F.\n##########"
WALLED = "#.S..#..F.\n#PS..#..F.\n##########"


def gap(width):
    return parse_sketch(f"#P.S..{'.' * width}...\n#..S..{'.' * width}..F\n######{'.' * width}###")


def step(height):
    return parse_sketch("\n".join(["#.S....F", *["#.S..###"] * (height - 1), "#PS..###", "#" * 8]))


def look_at(tilemap):
    return examine(tilemap, tilemap.text)


@pytest.fixture
def check(tmp_path, capsys):
    """Saves a sketch as mine.map and checks it. Returns the exit code and what was printed."""

    def run(sketch, *options):
        (tmp_path / "mine.map").write_text(format_map(parse_sketch(sketch)), encoding="utf-8")
        code = main(["map", "check", str(tmp_path / "mine.map"), *options])
        printed = capsys.readouterr().out
        return code, json.loads(printed) if options else printed

    return run


def test_a_route_is_timed_from_the_start_and_saved_for_the_race(check, tmp_path):
    code, result = check(FLAT, "--json")
    track = track_at(tmp_path / "mine.map")
    assert (code, result["finishable"], result["width"], result["height"]) == (0, True, 10, 3)
    assert result["ticks"] == 5 * 64 // 8 == verify(track.author_run, track.tilemap).ticks
    assert result["medals"] == medal_times(40)
    assert result["sha256"] == track.tilemap.sha256
    assert "Holding right" in result["warnings"][0]


def test_its_own_run_follows_the_map(check, tmp_path):
    check(FLAT)
    check(FLAT.replace(".F", "F."))
    assert read_run(tmp_path / "mine.run.json").ticks == 32


@pytest.mark.parametrize("content", ["my notes", Run("Ada", "mine", "0" * 64, 9, ()).to_text()])
def test_a_file_that_is_not_its_own_is_left_alone(check, tmp_path, content):
    (tmp_path / "mine.run.json").write_text(content, encoding="utf-8")
    code, printed = check(FLAT)
    assert code == 0 and "The run was not saved" in printed
    assert (tmp_path / "mine.run.json").read_text(encoding="utf-8") == content


@pytest.mark.parametrize(("extras", "kept"), [({}, True), ({"made_by": "map check"}, False)])
def test_a_slower_run_is_replaced_only_if_it_is_its_own(check, tmp_path, extras, kept):
    tilemap = parse_sketch(FLAT)
    slow = Run("Ada", "mine", tilemap.sha256, 0, ((25, "R"), (50, ""), (99, "R")), extras=extras)
    slow = replace(slow, ticks=replay(slow, tilemap).ticks)
    (tmp_path / "mine.run.json").write_text(slow.to_text(), encoding="utf-8")
    _, result = check(FLAT, "--json")
    assert (read_run(tmp_path / "mine.run.json") == slow) is kept
    assert (result["ticks"], result["medals"]) == (40, medal_times(slow.ticks if kept else 40))


def test_a_search_that_gives_up_proves_nothing_and_spoils_no_run(check, tmp_path, monkeypatch):
    turn = "F....#\n###..#\n.PS..#\n######"
    ticks = check(turn, "--json")[1]["ticks"]
    saved = (tmp_path / "mine.run.json").read_bytes()
    for name in "ROUGH", "DARING":
        monkeypatch.setattr(search, name, replace(search.ROUGH, steps=10))
    assert check(turn, "--json")[1]["ticks"] == ticks
    assert (tmp_path / "mine.run.json").read_bytes() == saved
    (tmp_path / "mine.run.json").unlink()
    code, result = check(turn, "--json")
    assert (code, result["finishable"], result["ticks"]) == (1, None, None)


def test_a_walled_off_finish_is_explained_in_words_and_a_picture(check, tmp_path):
    code, printed = check(WALLED)
    assert code == 1
    assert "No open path" in printed and "finish was line 2, column 19" in printed
    with Image.open(tmp_path / "mine.check.png") as picture:
        assert picture.getpixel((3 * 32 + 2, 2)) != picture.getpixel((7 * 32 + 2, 2))
    assert check(WALLED, "--json")[1]["finishable"] is False


def test_a_picture_that_is_not_its_own_is_left_alone(check, tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "mine.check.png")
    before = (tmp_path / "mine.check.png").read_bytes()
    assert "The picture was not saved" in check(WALLED)[1]
    assert (tmp_path / "mine.check.png").read_bytes() == before


@pytest.mark.parametrize(
    ("sketch", "code", "message"),
    [
        ("P.F\n###", 1, "There is no start"),
        ("P.S\n###", 1, "There is no finish"),
        ("###S.F\n#P#S.F\n######", 1, "spawn at line 2, column 5 is inside a wall"),
        ("S..F\n####", 1, "begins inside the wall at line 2, column 10"),
        ("PPS.F\n#####", 0, "spawn at line 1, column 1, and another at line 1, column 5"),
    ],
)
def test_problems_are_named_with_their_place(check, sketch, code, message):
    result = check(sketch)
    assert result[0] == code and message in result[1]


@pytest.mark.parametrize(
    ("text", "message"), [("0 0\n0 x", "line 2, column 3"), (FLAT, "map convert")]
)
def test_a_file_that_is_no_map_is_bad_input(tmp_path, capsys, text, message):
    (tmp_path / "mine.map").write_text(text, encoding="utf-8")
    assert main(["map", "check", str(tmp_path / "mine.map")]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("tilemap", "finishable"),
    [
        (step(4), True),
        (step(5), False),
        (gap(7), True),
        (gap(12), False),
        (parse_sketch("P.F.#.S\n#######"), False),
        (parse_sketch("#F.P.S#\n#######"), True),
        (parse_sketch("#PS..\n###..\n###.F"), True),
    ],
    ids=["step", "cliff", "gap", "chasm", "start shut in", "there and back", "below the map"],
)
def test_the_verdict_follows_the_rules(tilemap, finishable):
    assert look_at(tilemap).finishable is finishable


def test_a_map_too_large_to_prove_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr(proof, "MOST_PLACES", 3)
    assert why_impossible(parse_sketch(WALLED)) is None


def test_the_search_repeats_itself():
    first, second = Search(step(3)), Search(step(3))
    assert find_route(first) == find_route(second)
    assert first.steps == second.steps


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_a_map_that_was_finished_is_never_proved_impossible(seed):
    """Plays at random, then puts the start and the finish where the player went."""
    dice = random.Random(seed)
    width, height, density = dice.randint(3, 24), dice.randint(3, 14), dice.uniform(0.03, 0.3)
    grid = [bytearray(dice.random() < density for _ in range(width)) for _ in range(height)]
    grid[dice.randrange(height)][dice.randrange(width)] = SPAWN
    game = Simulation(TileMap(tuple(map(bytes, grid))))
    keys = [key for _ in range(20) for key in [dice.choice(["R", "L", "RJ", "LJ"])] * 23]
    cells = []
    for held in keys:
        game.step(held)
        x, y = (int(at // 64) for at in game.position)
        cell = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        if grid[cell[1]][cell[0]] == 0 and cell not in cells:
            cells.append(cell)
    for (x, y), tile in zip(cells[:1] + cells[-1:], (START, FINISH), strict=False):
        grid[y][x] = tile
    tilemap = TileMap(tuple(map(bytes, grid)))
    if replay(Run("", "", "", 0, pack(keys)), tilemap).ticks is not None:
        assert why_impossible(tilemap) is None


@pytest.mark.parametrize("more", [[], ["--quest", "saws"]])
@pytest.mark.parametrize("content", [None, b"0 x", b"\x89PNG\0\0\0\0", b"..\n#x"])
def test_json_is_printed_for_a_file_that_is_no_map(tmp_path, capsys, content, more):
    good, bad = tmp_path / "good.map", tmp_path / "bad.map"
    good.write_text(parse_sketch(FLAT).text, encoding="utf-8")
    main(["map", "check", str(good), "--json"])
    usual = json.loads(capsys.readouterr().out)
    if content:
        bad.write_bytes(content)
    assert main(["map", "check", str(bad), "--json", *more]) == 2
    record = json.loads(capsys.readouterr().out)
    assert (record.keys(), record["finishable"]) == (usual.keys(), None)
    assert str(bad) in record["problems"][0]
