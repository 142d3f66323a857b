import pytest

from jumpstart.course.objectives import find_quest
from quest_player import QuestPlayer, read_route

QUEST = find_quest("two-player")


@pytest.fixture
def sprint(solved, tmp_path, monkeypatch):
    path = tmp_path / "sprint.map"
    path.write_text("0 255 78 0 0 0 0 110 1\n1 1 1 1 1 1 1 1 1\n", encoding="utf-8")
    monkeypatch.setenv("JUMPSTART_MAP", str(path))
    return QuestPlayer(solved.folder, QUEST)


def test_each_player_s_keys_move_only_them(sprint):
    sprint.hold(["Right"], 10)
    first, second = (game.player.pos.x for game in sprint.game.games)
    assert first == 96 < second


def test_the_lower_time_wins_though_it_arrives_later(sprint):
    sprint.play([(25, ["D"]), (30, []), (60, ["D"])])
    assert not sprint.game.won
    sprint.hold(["Right"], 80)
    assert sprint.game.result == sprint.module.PLAYER_TWO


def test_a_rematch_restarts_both(sprint):
    sprint.hold(["D", "Right"], 80)
    assert sprint.game.result == sprint.module.DRAW
    sprint.hold(["R"])
    assert not sprint.game.won
    assert [game.player.pos.x for game in sprint.game.games] == [96, 96]


def test_the_recorded_race_ends_and_each_half_follows_its_own_player(solved):
    player = QuestPlayer(solved.folder, QUEST)
    player.play(read_route(QUEST, "race"))
    assert player.game.won
    player.play([(1, ["R"]), (60, ["A"]), (400, ["Right"])])
    picture = player.picture()
    left, right = (
        {rgb for _, rgb in picture.crop((x, 0, x + 640, 720)).getcolors(1 << 20)} for x in (0, 640)
    )
    teal, pink = (25, 194, 201), (255, 93, 143)  # their shoes
    assert (teal in left, pink in left, teal in right, pink in right) == (
        True,
        False,
        False,
        True,
    )
