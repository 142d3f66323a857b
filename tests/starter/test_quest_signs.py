"""What the quests tell the player, and that it does not hide the hero."""

from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpstart.course.objectives import find_quest
from quest_player import QuestPlayer, level_of


@pytest.fixture
def words_of(solved, monkeypatch):
    """Draws a frame, and returns its lines of text."""
    lines = []

    def noting(owner, name, position):
        real = getattr(owner, name)

        def note(*args, **kwargs):
            lines.append(args[position])
            real(*args, **kwargs)

        monkeypatch.setattr(owner, name, note)

    noting(solved.textbox.Textbox, "render", 2)
    noting(import_module("given.quests.invaders.drawing").Painter, "text", 1)

    def draw(player):
        lines.clear()
        player.draw()
        return list(lines)

    return draw


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("double-jump", ["Arrows: run", "again in the air"]),
        ("two-player", ["A and D: run", "W: jump", "Left and Right: run", "Up: jump"]),
        ("saws", ["Arrows: run", "Shift: sprint", "Wall jump"]),
        ("snow", ["Space jumps", "Reach the flag"]),
        ("gravity", ["Up jumps", "turns gravity"]),
        ("invaders", ["SPACE FIRES"]),
    ],
)
def test_the_controls_wait_for_a_slow_reader(solved, words_of, name, phrases):
    player = QuestPlayer(solved.folder, find_quest(name))
    player.hold([], 500)
    shown = " ".join(words_of(player))
    assert [phrase for phrase in phrases if phrase not in shown] == []


def test_each_token_shows_its_key(solved, words_of):
    quest = find_quest("gravity")
    player = QuestPlayer(solved.folder, quest, *level_of(quest, "level1"))
    before = words_of(player)
    player.game.world.astronaut.unlocked += import_module("given.quests.gravity.rules").DIRECTIONS
    for line in words_of(player):
        before.remove(line)
    assert sorted(before) == ["A", "D", "W"]


def test_pausing_saws_makes_a_sound_both_ways(solved, monkeypatch):
    player, played = QuestPlayer(solved.folder, find_quest("saws")), []
    monkeypatch.setattr(player.game.sounds, "play", played.append)
    player.play([(3, ["P"]), (3, []), (1, ["P"])])
    assert played == ["pause", "pause"]


@given(st.lists(st.integers(-100, 820), min_size=1, max_size=5), st.booleans())
def test_no_band_covers_the_hero_or_leaves_the_screen(solved, path, low):
    signs, sdl = import_module("given.quests.signs"), import_module("sdl2")
    surface = sdl.SDL_CreateRGBSurfaceWithFormat(0, 8, 720, 32, sdl.SDL_PIXELFORMAT_RGB888).contents
    renderer, resources = sdl.ext.Renderer(surface), solved.resources.load_resources()
    sign, help_, bands = signs.Sign(resources), signs.Help(resources, high=low), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(signs, "darken", lambda _, band: bands.append(band))
        for y in path:
            sign.render(renderer, "", "", "", "", low=low, heroes=[y])
            help_.render(renderer, "", heroes=[y])
            for _, top, _, height in bands[-2:]:
                assert 0 <= top <= 720 - height
                assert top >= y + 48 or top + height <= y - 48
