"""The gravity quest's game, its level reader and its asset pipeline."""

import importlib
import random
import sys

import pytest
from PIL import Image

from jumpstart.course.objectives import find_objective
from jumpstart.course.stages import write_quest
from quest_player import QuestPlayer, read_route

QUEST = find_objective("gravity")
COLOURS = {
    ".": (255, 228, 0),
    "#": (0, 0, 0),
    '"': (0, 255, 0),
    "X": (255, 0, 0),
    "S": (0, 0, 255),
    "L": (255, 128, 0),
    "U": (0, 128, 255),
    "R": (128, 0, 255),
    "C": (255, 255, 0),
}
ROOM = [
    "..............................C.",
    "################################",
    *["#..............................#"] * 19,
    "#.........S...LUR..............#",
    "################################",
]


def paint(folder, rows, mode="RGB", name="mine.png"):
    picture = Image.new("RGB", (len(rows[0]), len(rows)))
    picture.putdata([COLOURS[mark] for row in rows for mark in row])
    (picture.quantize() if mode == "P" else picture.convert(mode)).save(folder / name)
    return folder / name


@pytest.fixture
def play(solved, tmp_path):
    return lambda rows: QuestPlayer(solved.folder, QUEST, paint(tmp_path, rows))


@pytest.fixture
def levels(solved):
    QuestPlayer(solved.folder, QUEST)
    return importlib.import_module("given.quests.gravity.levels")


@pytest.fixture
def refusal(levels):
    def refused(path):
        with pytest.raises(sys.modules["given.quests.level_files"].LevelError) as error:
            levels.check_level(path)
        return str(error.value)

    return refused


@pytest.mark.parametrize(
    ("key", "down", "jump", "walk"),
    [
        ("S", (0, 1), "Up", "Right"),
        ("A", (-1, 0), "Right", "Up"),
        ("W", (0, -1), "Down", "Left"),
        ("D", (1, 0), "Left", "Up"),
    ],
)
def test_every_floor_has_the_same_walk_and_jump(play, key, down, jump, walk):
    player = play(ROOM)
    body = player.game.world.astronaut
    player.hold(["Right"], 40)
    player.hold([key], 100)
    assert tuple(body.down) == down
    before = body.pos
    player.hold([walk], 50)
    assert sum(map(abs, body.pos - before)) == pytest.approx(7.5)
    before = body.pos
    player.hold([jump], 32)
    assert player.module.along(before - body.pos, body.down) == pytest.approx(5.1, abs=0.1)


def test_gravity_needs_its_token_and_a_floor(play):
    player = play(ROOM)
    body = player.game.world.astronaut
    player.hold(["A"], 3)
    assert tuple(body.down) == (0, 1)
    player.hold(["Right"], 40)
    player.hold(["Up"], 5)
    player.hold(["A"], 20)
    assert tuple(body.down) == (0, 1)
    player.hold(["A"], 50)
    assert tuple(body.down) == (-1, 0)


@pytest.mark.parametrize("ceiling", ["X", "."])
def test_anti_matter_and_the_void_reset_everything(play, ceiling):
    player = play([ROOM[0], ceiling * 32, *ROOM[2:]])
    world = player.game.world
    player.hold(["Right"], 40)
    assert world.tokens_left == []
    player.hold(["W"])
    player.hold([], 200)
    assert tuple(world.astronaut.pos) == (11, 21)
    assert tuple(world.astronaut.down) == (0, 1)
    assert world.tokens_left == ["left", "up", "right"]


def test_the_levels_follow_one_another_and_begin_again(solved):
    player = QuestPlayer(solved.folder, QUEST)
    for number in 1, 2, 3:
        player.play(read_route(QUEST, f"level{number}"))
        assert player.game.finished
        assert player.game.won == (number == 3)
        player.hold([])
        player.hold(["Return"])
    assert (player.game.number, player.game.won) == (0, False)


def test_the_astronaut_stays_centred_and_turns_with_gravity(play):
    def visor():
        picture = player.picture()
        suit = [(x, y) for x in range(616, 664) for y in range(336, 384)]
        rows = [y for x, y in suit if picture.getpixel((x, y)) == (255, 156, 40)]
        return sum(rows) / len(rows)

    player = play(ROOM)
    player.hold(["Right"], 40)
    assert visor() < 360
    player.hold(["W"], 100)
    assert visor() > 360


def test_textures_beside_a_level_are_painted_from_the_palette_of_the_direction(play, tmp_path):
    texture = Image.new("RGB", (8, 8), (200, 77, 9))
    texture.save(tmp_path / "sky1.png")
    palettes = Image.new("RGB", (4, 4))
    palettes.putdata([(10 * number, 1, 2) for number in range(16)])
    palettes.save(tmp_path / "sky_palettes.png")
    player = play(ROOM)
    assert player.picture().getpixel((5, 300)) == (40, 1, 2)
    player.hold(["Right"], 40)
    player.hold(["W"], 5)
    assert player.picture().getpixel((5, 300)) == (120, 1, 2)


@pytest.mark.parametrize("seed", range(12))
def test_any_painted_level_reads_back(levels, tmp_path, seed):
    chance = random.Random(seed)
    width, height = chance.randint(4, 40), chance.randint(1, 30)
    rows = ["".join(chance.choices('.#"X', k=width)) for _ in range(height)]
    rows += ["." * width, "S.C".ljust(width, ".")]
    level = levels.read_level(paint(tmp_path, rows, ["RGB", "RGBA", "P"][seed % 3]))
    assert list(level.tiles) == [max('.#"X'.find(mark), 0) for row in rows for mark in row]
    assert tuple(level.objects["start"]) == (1, height + 1)


def test_transparent_black_is_sky(levels, tmp_path):
    picture = Image.new("RGBA", (6, 2))
    picture.putpixel((0, 1), COLOURS["S"])
    picture.putpixel((4, 1), COLOURS["C"])
    picture.save(tmp_path / "clear.png")
    assert not any(levels.read_level(tmp_path / "clear.png").tiles)


def test_listed_objects_count_from_the_bottom_and_replace_painted_ones(levels, tmp_path):
    text = "\ufeff# mine\r\nStart 3, 1\r\n\r\nleft token 5,4 # high\r\n"
    (tmp_path / "mine.objects.txt").write_bytes(text.encode("utf-8"))
    objects = levels.read_level(paint(tmp_path, ROOM)).objects
    assert [tuple(objects[name]) for name in ("start", "left", "up")] == [
        (4, 21),
        (6, 18),
        (16, 21),
    ]


@pytest.mark.parametrize(
    ("rows", "listed", "words"),
    [
        (["....", "S..."], "", "no coin"),
        (["....", "..C."], "", "no start"),
        (["...C", "S.C."], "", "pixels (3, 0) and (2, 1)"),
        ([".#..", "S.C."], "", "no room"),
        (["....", "S.C."], "\nkey 1,1", "line 2: this is no object"),
        (["....", "S.C."], "up 1,2", "y from 0 to 1"),
        (["....", "S.C."], "up 1,1\nup 1,0", "line 2: 'up' is listed twice"),
    ],
)
def test_a_broken_level_is_explained(refusal, tmp_path, rows, listed, words):
    (tmp_path / "mine.objects.txt").write_text(listed, encoding="utf-8")
    assert words in refusal(paint(tmp_path, rows))


def test_wrong_files_are_explained(refusal, tmp_path):
    path = paint(tmp_path, ROOM)
    for name in "coin.png", "coin_palette.png":
        Image.new("RGB", (9, 8)).save(tmp_path / name)
    assert "multiple of 8" in refusal(path)
    path.write_bytes(path.read_bytes()[:60])
    assert "damaged" in refusal(path)
    Image.new("1", (3000, 3000)).save(path)
    assert "4 million" in refusal(path)
    path.write_text("###", encoding="utf-8")
    assert "not a PNG" in refusal(path)


def test_damage_anywhere_is_survived_or_explained(levels, tmp_path):
    path, chance = paint(tmp_path, ROOM), random.Random(1)
    whole = path.read_bytes()
    for _ in range(150):
        at = chance.randrange(len(whole))
        path.write_bytes(whole[:at] + chance.randbytes(chance.randint(0, 3)) + whole[at + 1 :])
        try:
            assert levels.check_level(path)["width"] == 32
        except sys.modules["given.quests.level_files"].LevelError as error:
            assert str(error).startswith(str(path))


OTHER_WAYS = [
    {
        "(red & 1) + 2 * (green & 1)": "red % 2 | green % 2 << 1",
        "Vector2d(down.y, -down.x)": "Vector2d(-down.y, down.x)",
        "falling = -JUMP_SPEED": "return side * walking - down * JUMP_SPEED",
        "astronaut.unlocked.append(token)": "astronaut.unlocked = [token, *astronaut.unlocked]",
        "astronaut.down = wanted": "astronaut.down.x, astronaut.down.y = wanted",
    },
    {
        "(index % 2, index // 2)": "[[0, 0], [1, 0], [0, 1], [1, 1]][index]",
        "falling + PULL": "falling + PULL * (not standing)",
        "return side * walking + down * falling": (
            "vel.x, vel.y = walking * side + falling * down\n    return vel"
        ),
        "astronaut.unlocked = [DOWN]": "del astronaut.unlocked[1:]",
        "WALK_SPEED = 0.15": "WALK_SPEED = 0.4",
    },
]


@pytest.mark.parametrize("edits", OTHER_WAYS)
def test_other_correct_ways_pass(grader, game_at, edits):
    folder = game_at(8)
    write_quest(folder, QUEST, solved=True)
    source = (folder / QUEST.module).read_text(encoding="utf-8")
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    (folder / QUEST.module).write_text(source, encoding="utf-8")
    assert grader.grade(folder, [QUEST]).passed
