"""The saws quest: how it plays, its map reader, and other right answers to it."""

import importlib
import random
import re

import pytest

from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.course.stages import write_quest
from quest_player import QuestPlayer

QUEST = find_objective("saws")
TILE = 64
ROOM = ["F", *["."] * 8]


def map_text(rows, start=(1, 1), saws=(), background=(0,)):
    lines = [*background, max(map(len, rows)), len(rows), *start, *rows, len(saws)]
    for number, (x, y, size, *speed) in enumerate(saws):
        lines += ["{", *(f"    {it}" for it in (number, x, y, size, size, *speed)), "}  "]
    return "".join(f"{line}\n" for line in lines)


@pytest.fixture
def on(solved, tmp_path):
    def start(*texts):
        files = [tmp_path / f"map{number}" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8")
        return QuestPlayer(solved.folder, QUEST, *files)

    return start


@pytest.fixture
def standing(on):
    def start(floor="#", saws=()):
        player = on(map_text([*ROOM, floor * 200], (5, 9), saws))
        player.hold([], 2)
        return player

    return start


@pytest.fixture
def levels(standing):
    standing()
    return importlib.import_module("given.quests.saws.levels")


def places(player, keys, updates):
    seen = []
    for _ in range(updates):
        player.hold(keys)
        seen.append((player.game.stage.hero.pos.x / TILE, player.game.stage.hero.pos.y / TILE))
    return seen


@pytest.mark.parametrize(("keys", "speed"), [(["Right"], 6.7), (["Right", "Left Shift"], 13.3)])
def test_top_speeds_in_tiles_a_second(standing, keys, speed):
    path = places(standing(), keys, 300)
    assert path[-1][0] - path[-51][0] == pytest.approx(speed, abs=0.1)


@pytest.mark.parametrize(("held", "height"), [(1, 0.8), (40, 2.0)])
def test_jump_heights_in_tiles(standing, held, height):
    player = standing()
    path = places(player, ["Space"], held) + places(player, [], 40)
    assert 8.75 - min(y for _, y in path) == pytest.approx(height, abs=0.05)


@pytest.mark.parametrize(("floor", "least", "most"), [("#", 0, 0.5), ("$", 5, 7)])
def test_only_ice_is_slippery(standing, floor, least, most):
    player = standing(floor)
    let_go = places(player, ["Right"], 60)[-1][0]
    assert least < places(player, [], 50)[-1][0] - let_go < most


@pytest.mark.parametrize(("wall", "climbs"), [*((it, True) for it in "#SRL"), ("$", False)])
def test_one_wall_can_be_climbed_unless_it_is_ice(on, wall, climbs):
    player = on(map_text([wall + "..F", *[wall] * 19, "####"], (1, 20)))
    for _ in range(6):
        player.hold(["Left", "Space"], 36)
        player.hold(["Left"])
    assert (player.game.stage.hero.pos.y < 14 * TILE) == climbs


def test_the_sides_and_top_are_ice(on):
    player = on(map_text(["...F", "####"], (0, 0)))
    path = places(player, ["Left"], 20) + places(player, ["Left", "Space"], 20)
    assert min(x for x, _ in path) == min(y for _, y in path) == 0.25
    assert player.game.stage.hero.wall(-1).name == "ICE"


@pytest.mark.parametrize(("floor", "saws"), [("X", []), (".", []), ("#", [(1.5, 8, 2, 0, 0)])])
def test_dying_goes_back_to_the_start(on, floor, saws):
    player = on(map_text([*ROOM, floor * 4], saws=saws))
    path = places(player, [], 110)
    stage = player.game.stage
    assert player.game.splats == 1
    assert (1.25, 1.25) in path
    assert len(stage.stains) == (floor != ".")
    blades = stage.blades.near(stage.hero.pos, stage.hero.pos)
    assert [blade.stained for blade in blades] == [True] * len(saws)


def test_a_saw_turns_back_where_its_centre_would_leave_the_air(standing):
    stage = standing(saws=[(9.5, 2, 3, 0, 16)]).game.stage
    [blade] = stage.blades.near(stage.hero.pos, stage.hero.pos)
    heights = [blade.centre(update).y / TILE for update in range(500)]
    assert heights[50] == pytest.approx(6)
    assert 0 <= min(heights) < 0.2
    assert 8.8 < max(heights) < 9


def test_far_saws_are_left_alone(standing):
    stage = standing(saws=[(x, 2, 1, 0, 8) for x in range(5, 200, 20)]).game.stage
    assert len(stage.blades.near(stage.hero.pos, stage.hero.pos)) == 1


def test_a_jump_pressed_while_paused_fires_on_resuming(standing):
    player = standing()
    paused = [place for keys in (["P"], ["Space"], []) for place in places(player, keys, 20)]
    assert set(paused) == {(5.25, 8.75)}
    assert places(player, ["P"], 3)[-1][1] < 8.75


def test_r_restarts(standing):
    player = standing()
    player.hold(["Right"], 50)
    assert places(player, ["R"], 1) == [(5.25, 8.75)]


def test_enter_loads_the_next_map_only_after_the_finish(on):
    player = on(*[map_text(["..F", "###"], (0, 0))] * 2)
    heard = []
    player.game.sounds.play = heard.append
    player.play([(1, ["Return"]), (60, ["Right"])])
    assert (player.game.number, player.game.won, heard.count("win")) == (0, False, 1)
    player.play([(1, ["Return"]), (60, ["Right"])])
    assert (player.game.number, player.game.won) == (1, True)


def test_any_good_map_reads_back(levels, tmp_path):
    dice, path = random.Random(1), tmp_path / "map"
    for _ in range(150):
        rows = ["".join(dice.choices(".#SRL$X ?", k=dice.randrange(9))) for _ in range(5)]
        rows = [".F", *rows]
        saws = [(1.5, 2, dice.uniform(0.1, 9), -12, 0)] * dice.randrange(4)
        background = dice.choice([(), (2,)])
        text = map_text(rows, (0, 0), saws, background)
        path.write_bytes(text.replace("\n", dice.choice(["\n", "\r\n", "  \n"])).encode("ascii"))
        size = {"width": max(map(len, rows)), "height": 6}
        assert levels.check_level(path) == size | {"background": sum(background), "saws": len(saws)}
        terrain = levels.read_level(path).terrain
        for y, row in enumerate(rows):
            read = "".join(terrain.tile(x, y) for x in range(terrain.width))
            assert read == re.sub("[ ?]", ".", row.ljust(terrain.width))


GOOD = map_text(["..F", "###"], (0, 0), [(1.5, 0.5, 0.25, 0, 12)])


def test_a_damaged_map_is_refused_or_plays(levels, on, tmp_path):
    dice, path, played = random.Random(2), tmp_path / "damaged", 0
    scraps = ["", "nan", "-1", "1e999", "1e-320", "3999999", "{", "}", "²", "1\n2", "4,5", "0"]
    for _ in range(250):
        lines = GOOD.splitlines()
        lines[dice.randrange(len(lines))] = dice.choice(scraps)
        path.write_text("\n".join(lines), encoding="utf-8")
        try:
            levels.check_level(path)
        except levels.LevelError:
            continue
        on("\n".join(lines)).hold(["Right"], 5)
        played += 1
    assert 0 < played < 200


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\n3\n", "\n0\n", "line 2: the width should be"),
        ("..F", "..F#", "line 6, column 4: this tile is beyond the width"),
        ("..F", "...", "there is no finish"),
        ("..F", "#.F", "line 5: the start has no open tile"),
        ("###\n", "", "line 8: the number of saws should be .* exactly 2 rows"),
        ("1.5", "1,5", "line 11: the x of saw 1 of 1 should be a number"),
        ("0.25", "0", "line 13: saw 1 of 1 is 0 tiles wide"),
        ("}", "", "the file ends before the } of saw 1"),
        ("\n1\n{", "\n0\n{", "line 9: the number of saws is 0, but more follows"),
    ],
)
def test_a_broken_map_gets_the_place_and_the_cause(levels, tmp_path, old, new, message):
    path = tmp_path / "broken"
    path.write_text(GOOD.replace(old, new), encoding="utf-8")
    with pytest.raises(levels.LevelError, match=message):
        levels.check_level(path)


OTHER_WAYS = [
    """
def steer(vx, direction, sprinting, below):
    push, top = RUN_PUSH, RUN_SPEED
    if sprinting:
        push, top = push * SPRINT_BOOST, top * SPRINT_BOOST
    vx += push * direction
    vx -= vx * DRAG[below]
    return max(-top, min(top, vx))

def read_saws(lines):
    blocks = [[float(it) for it in lines[n + 1 : n + 8]] for n in range(0, len(lines), 9)]
    return [Saw(x, y, w, across, down) for _, x, y, w, _, across, down in blocks]

def touches(centre, radius, pos, size):
    x, y = (max(abs(centre[n] - pos[n]) - size[n] / 2, 0) for n in (0, 1))
    return (x * x + y * y) ** 0.5 <= radius
""",
    """
def fall(vy, jump_held):
    return vy + (GRAVITY if jump_held or vy > 0 else HEAVY_GRAVITY)

def jump(vel, below, left, right):
    if below is not Surface.AIR:
        vel.y = -JUMP_SPEED
    elif Surface.ROCK in (left, right):
        vel.x, vel.y = WALL_JUMP_OUT * (-1 if right is Surface.ROCK else 1), -WALL_JUMP_UP
    return vel

def read_saws(lines):
    blocks = [block.split()[2:] for block in " ".join(lines).split("}")[:-1]]
    return [Saw(*map(float, block[:3] + block[4:])) for block in blocks]
""",
]


def grade_with(grader, folder, functions):
    write_quest(folder, QUEST, solved=True)
    apply_edits(folder, [Edit(QUEST.module, "def new_game", f"{functions}\ndef new_game")])
    return grader.grade(folder, [QUEST])


@pytest.mark.parametrize("functions", OTHER_WAYS, ids=["first", "second"])
def test_other_right_answers_pass(grader, game_at, functions):
    assert grade_with(grader, game_at(8), functions).passed


@pytest.mark.parametrize("value", ["None", "'yes'", "float('nan')", "[Saw, 2]", "{}", "Point2d"])
def test_odd_answers_get_a_plain_failure(grader, game_at, value):
    functions = f"steer = fall = jump = read_saws = touches = lambda *_: {value}\n"
    [result] = grade_with(grader, game_at(8), functions).objectives
    assert result.score == 0
    assert sum("should return" in each.message for each in result.checks) >= 5
