import importlib
import random

import pytest

from jumpstart.course import paths
from jumpstart.course.objectives import find_quest
from jumpstart.errors import UserError
from jumpstart.workspace.launch import check_level
from quest_player import QuestPlayer, read_route

QUEST = find_quest("snow")
START = [(1, ["Return"]), (1, [])]
FIELD = ["0" * 59 + "F", "#" * 60]


@pytest.fixture
def begin(solved, tmp_path):
    def begin(*rows):
        path = tmp_path / "level.txt"
        path.write_text("\n".join(rows), encoding="utf-8")
        player = QuestPlayer(solved.folder, QUEST, path)
        player.play(START)
        return player

    return begin


def test_a_jump_is_as_high_and_as_long_as_the_levels_expect(begin):
    player = begin(*FIELD)
    penguin = player.game.world.penguin
    x, y = penguin.pos
    heights = []
    while not heights or not penguin.grounded:
        player.hold(["Right", "Space"])
        heights.append(y - penguin.pos.y)
    assert max(heights) / 64 == pytest.approx(2.4, abs=0.02)
    assert 3.8 < (penguin.pos.x - x) / 64 < 4
    assert (penguin.pos.x - x) / 64 / len(heights) * 50 == pytest.approx(3.75)


def test_the_widest_pit_leaves_a_quarter_of_a_second_to_jump_in(begin):
    def crosses(wait):
        player = begin("0000000000000F", "#######0000###")
        player.play([(wait, ["Right"]), (90, ["Right", "Space"])])
        return player.game.won

    assert all(map(crosses, [17, 23, 29]))
    assert not crosses(40)


def test_the_camera_never_goes_back_and_its_edge_stops_the_penguin(begin):
    player = begin(*FIELD)
    world = player.game.world
    player.hold(["Right"], 200)
    furthest = world.camera.x
    player.hold(["Left"], 200)
    assert world.camera.x == furthest > 0
    assert world.penguin.pos.x == pytest.approx(furthest + 21)


def test_three_touches_two_seconds_apart_end_the_game(begin):
    player = begin("0000#0S#0F", "##########")
    lives = []
    while player.game.screen.name == "PLAYING" and len(lives) < 1000:
        player.hold([])
        lives.append(player.game.world.penguin.lives)
    assert player.game.screen.name == "GAME_OVER"
    assert min(lives.count(2), lives.count(1)) >= 100
    player.play([(30, []), *START])
    assert (player.game.screen.name, player.game.world.penguin.lives) == ("PLAYING", 3)


def test_a_pit_ends_the_game_at_once(begin):
    player = begin("00000000000F", "######0000##")
    player.hold(["Right"], 80)
    assert (player.game.screen.name, player.game.world.penguin.lives) == ("GAME_OVER", 3)


def test_a_stomp_bounces_and_is_counted_once(begin):
    player = begin("00000000S0000000F", "#################")
    world = player.game.world
    player.play([(25, ["Right", "Space"]), (27, [])])
    assert world.penguin.vel.y < 0
    player.hold([], 60)
    assert (world.snowmen_left, world.penguin.lives, world.nearby) == (0, 3, [])


def test_only_snowmen_near_the_view_are_updated(begin):
    player = begin("0" * 10 + "S000" * 500 + "F", "#" * 2011)
    assert 0 < len(player.game.world.nearby) < 10
    assert player.game.world.snowmen_left == 500


def test_the_levels_follow_one_another_to_the_winner_s_screen(solved):
    player = QuestPlayer(solved.folder, QUEST)
    screens = []
    for name in "level1", "level2", "level3":
        player.draw()
        player.play([*read_route(QUEST, name), (30, [])])
        screens.append(player.game.screen.name)
    player.draw()
    assert screens == ["CLEARED", "CLEARED", "WINNER"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("; nothing\n", "no rows"),
        ("0000000\n#######", "no flag"),
        ("; hi\n\n00O000F\n#######", "line 3, column 3: 'O' is not a tile"),
        ("000000F\n######", "line 2: this row has 6 tiles"),
        ("0S0000F\n#0#####", "line 1, column 2: this S is over a pit"),
        ("F0\n##", "line 1, column 1: the player starts in column 6"),
        ("000000F\n#####0#", "line 2, column 6: the player starts in this column"),
    ],
)
def test_a_broken_level_gets_its_place_and_cause(tmp_path, text, message):
    path = tmp_path / "broken.txt"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=message):
        check_level(QUEST, path)


@pytest.mark.parametrize("seed", range(20))
def test_comments_blank_lines_and_line_endings_change_nothing(tmp_path, monkeypatch, seed):
    monkeypatch.syspath_prepend(paths.STARTER)
    dice, width = random.Random(seed), 7 + seed
    rows = ["".join(dice.choices("000#S", k=width)) for _ in range(dice.randrange(6))]
    rows = ["0" * (width - 1) + "F", *rows, "#" * width]
    endings = ["\n", "\r\n", " \r\n\r\n", " ; S F #\n", "\n; é\n"]
    path = tmp_path / "level.txt"
    text = "".join(row + dice.choice(endings) for row in rows)
    path.write_bytes(text.encode(dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    level = importlib.import_module(QUEST.levels).read_level(path)
    assert level.rows == rows
    assert len(level.snowmen) == "".join(rows).count("S")
    for column, row in level.start, level.flag, *level.snowmen:
        assert rows[row][column] != "#" == rows[row + 1][column]


def test_a_damaged_level_is_read_or_refused_and_nothing_else(tmp_path):
    dice, path, refused = random.Random(0), tmp_path / "level.txt", 0
    for _ in range(200):
        data = bytearray(b"0S00000F\n########\n")
        data[dice.randrange(len(data))] = dice.choice(b"0#SF;\n \xff\0")
        path.write_bytes(data)
        try:
            assert check_level(QUEST, path)["height"] >= 2
        except UserError:
            refused += 1
    assert 0 < refused < 200
