"""The invaders quest: its rules, its menus, its loop, and a run that clears every wave."""

import importlib
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_quest
from jumpstart.course.paths import SOLUTIONS
from jumpstart.course.stages import fill, write_quest
from quest_player import QuestPlayer, read_route

QUEST = find_quest("invaders")


@pytest.fixture
def player(solved):
    return QuestPlayer(solved.folder, QUEST)


@pytest.fixture
def given(player):
    names = ["battle", "controls", "things", "waiting"]
    return SimpleNamespace(
        **{name: importlib.import_module(f"given.quests.invaders.{name}") for name in names}
    )


@pytest.fixture
def battle(player, given):
    """A battle in which the fighting has just begun."""
    tap(player, "Return")
    player.hold([], given.battle.READY_TIME)
    return player.game.battle


def tap(player, *keys):
    for key in keys:
        player.hold([key])
        player.hold([])
    return player.game.screen.name


def bomb_the_ship(player, given):
    battle, things = player.game.battle, given.things
    battle.bombs += [things.Thing(things.Look.BOMB, battle.ship.x, battle.ship.y) for _ in "ab"]
    player.hold([], given.battle.HIT_TIME + 1)


def test_the_recorded_run_clears_every_wave(player):
    assert not player.game.won
    player.play(read_route(QUEST, "waves"))
    game = player.game
    assert game.won
    assert (game.screen.name, game.battle.wave_number, game.best) == ("WINNER", 4, 4260)
    assert tap(player, "Return") == "PLAYING"
    assert (game.won, game.battle.score, game.best) == (False, 0, 4260)


def test_a_pause_freezes_the_battle_and_keeps_it(player, battle):
    assert tap(player, "P") == "PAUSED"
    before = battle.timer, battle.ship.x
    player.hold(["Left"], 30)
    assert (battle.timer, battle.ship.x) == before
    assert tap(player, "P") == "PLAYING"
    assert player.game.battle is battle
    assert tap(player, "Escape", "Down", "Return") == "MENU"
    assert not player.game.wants_to_quit
    tap(player, "Escape")
    assert player.game.wants_to_quit


def test_bombs_cost_one_life_at_a_time_and_fire_does_not_skip_the_end(player, given, battle):
    for lives in 2, 1, 0:
        bomb_the_ship(player, given)
        assert battle.lives == lives
    assert tap(player, "Space") == "GAME_OVER"
    player.hold([], 50)
    assert tap(player, "Space") == "PLAYING"
    assert player.game.battle.lives == 3


def test_a_landing_ends_the_game(player, given, battle):
    battle.horde.invaders[0].y = battle.ship.y
    player.hold([], given.battle.HIT_TIME + 1)
    assert (player.game.screen.name, player.game.won) == ("GAME_OVER", False)


def test_the_horde_speeds_up_as_it_thins_and_stays_on_the_field(player, battle):
    horde = battle.horde
    assert (len(horde.invaders), len(horde.front_line())) == (55, 11)
    player.hold([], 100)
    assert horde.marches == 5
    del horde.invaders[1:]
    [last], top = horde.invaders, horde.invaders[0].y
    for _ in range(300):
        battle.bombs.clear()
        player.hold([])
        assert 12 <= last.x <= 308
    assert horde.marches > 150
    assert last.y > top


def test_a_shelter_stops_a_shot_and_loses_a_brick(player, battle):
    battle.ship.x, bricks = 50, len(battle.bricks)
    player.hold(["Space"])
    player.hold([], 8)
    assert (battle.shots, len(battle.bricks)) == ([], bricks - 1)


def test_the_mouse_selects_and_clicks_only_on_a_button(player, given):
    sdl, controller = player.sdl, given.controls.MouseController()

    def mouse(kind, x, y):
        event = sdl.SDL_Event(type=kind)
        event.button.button, event.button.x, event.button.y = sdl.SDL_BUTTON_LEFT, x, y
        sdl.SDL_PushEvent(event)
        controller.handle_input()
        player.game.update(controller)
        return player.game.screen.name, player.game.menu.selected

    assert mouse(sdl.SDL_MOUSEMOTION, 160, 125) == ("MENU", 1)
    assert mouse(sdl.SDL_MOUSEBUTTONDOWN, 10, 110) == ("MENU", 1)
    assert not player.game.wants_to_quit
    assert mouse(sdl.SDL_MOUSEBUTTONDOWN, 160, 110) == ("PLAYING", 0)


@pytest.mark.parametrize(("drawing_takes", "frames"), [(0.005, 100), (0.045, 34)])
def test_the_loop_keeps_its_speed_by_skipping_frames(
    player, given, sdl, monkeypatch, drawing_takes, frames
):
    arcade, seen = player.game, SimpleNamespace(now=0.0, frames=0)

    def wait(events, timeout):
        seen.now += timeout + 1e-9

    def render(renderer):
        arcade.painter.begin(renderer)
        seen.now, seen.frames = seen.now + drawing_takes, seen.frames + 1
        arcade.wants_to_quit = arcade.steps_here >= 100

    monkeypatch.setattr(given.waiting.Events, "now", lambda events: seen.now)
    monkeypatch.setattr(given.waiting.Events, "wait", wait)
    monkeypatch.setattr(arcade, "render", render)
    given.waiting.run(arcade, sdl.ext.Window("", (320, 180)), player.module.wait_until)
    assert seen.frames == frames
    assert seen.now - drawing_takes == pytest.approx(arcade.steps_here / 50)


def test_a_forgotten_return_gets_a_message(player, battle, capsys):
    battle.rules = replace(battle.rules, survivors=lambda things: None)
    with pytest.raises(SystemExit):
        player.hold([])
    assert "Your survivors handed back None" in capsys.readouterr().err


@pytest.mark.parametrize("steps_done", range(4))
def test_the_game_plays_before_every_step(player, monkeypatch, steps_done):
    marked = (SOLUTIONS / QUEST.module).read_text(encoding="utf-8")
    names = {"__name__": "unfinished", "__file__": player.module.__file__}
    monkeypatch.setattr(sys, "path", list(sys.path))
    exec(fill(marked, [f"invaders.{n + 1}" for n in range(steps_done)]), names)
    player.game = names["new_game"]()
    player.play(read_route(QUEST, "waves"), 400)
    player.draw()
    assert player.game.screen.name == "PLAYING"
    assert (player.game.battle.score > 0) == (steps_done > 0)


OTHER_WAYS = [
    {
        "return still_here": "return [it for it in reversed(things) if it.alive]",
        "for shot in shots:": "for shot in survivors(shots):",
        "if shot.alive and invader.alive": "if invader.alive",
        "earned += invader.points": "earned += invader.points\n                break",
        "ord(character)": "ord(character.upper())",
        "events.wait(time_to_go)": "events.wait(round(time_to_go, 3) or 0.001)",
    },
    {
        "return still_here": "things[:] = still_here\n    return things",
        "for invader in invaders:": "for invader in invaders[::-1]:",
        "left / full": "(1 - (full - left) / full)",
        "ARROWS.get((screen, trigger), screen)": "ARROWS.get((screen, trigger)) or screen",
        "        events.wait(time_to_go)\n        time_to_go = deadline - events.now()": (
            "        start = time.time()\n"
            "        events.wait(time_to_go)\n"
            "        time_to_go -= time.time() - start"
        ),
        "LONGEST_DELAY = 20.0": "LONGEST_DELAY = 7",
    },
]


@pytest.mark.parametrize("changes", OTHER_WAYS, ids=["first", "second"])
def test_other_correct_ways_get_full_points(grader, game_at, changes):
    folder = game_at(8)
    write_quest(folder, QUEST, solved=True)
    apply_edits(folder, [Edit(QUEST.module, old, new) for old, new in changes.items()])
    result = grader.grade(folder, [QUEST])
    assert (result.passed, result.score) == (True, QUEST.points)
