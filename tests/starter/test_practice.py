"""What answers the keys before there is physics: it plays, gives way, and changes no verdict."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpstart.classroom.submission import is_worked_on
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.course.stages import modules_at
from jumpstart.workspace import Workspace

VIEW = (640, 480)
HOLD_RIGHT = """
import game, sdl2
sdl2.ext.init()
world, controller = game.Game(game.load_resources()), game.Controller(gamepad=None)
event = sdl2.SDL_Event(type=sdl2.SDL_KEYDOWN)
event.key.keysym.sym = sdl2.SDLK_RIGHT
sdl2.SDL_PushEvent(event)
controller.handle_input()
x, camera = world.player.pos.x, world.camera.x
for _ in range(3):
    world.update(controller)
print(round(world.player.pos.x - x), round(world.camera.x - camera))
"""


def holding(*names):
    direction = ("RIGHT" in names) - ("LEFT" in names)
    return SimpleNamespace(direction=direction, has_input=lambda key: key.name in names)


def as_in_older_games(folder):
    text = (folder / "game.py").read_text(encoding="utf-8")
    text, count = re.subn(r".*# For practice.*\n", "", text)
    assert count
    (folder / "game.py").write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def practice(solved):
    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(sys.modules, "physics")
        yield solved.practice


def game_with(solved, pos, world=None):
    point = solved.basic2d.Point2d
    game = SimpleNamespace(player=SimpleNamespace(pos=point(*pos)), camera=point(-50, 20))
    if world:
        game.tilemap = SimpleNamespace(size=world)
    return game


@pytest.mark.parametrize(
    ("stage", "imports", "moved"),
    [(4, "", "30 0"), (5, "", "30 30"), (5, "import physics\n", "0 0"), (6, "", "17 0")],
)
def test_the_fox_flies_from_objective_4_until_physics_is_imported(game_at, stage, imports, moved):
    folder = game_at(stage)
    apply_edits(folder, [Edit("game.py", "import sdl2.ext\n", f"import sdl2.ext\n{imports}")])
    env = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, "-c", HOLD_RIGHT]
    run = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert run.stdout.strip() == moved, run.stderr


@given(st.lists(st.tuples(st.sampled_from(["LEFT", "RIGHT", "JUMP"]), st.integers(1, 90))))
def test_a_flight_stays_in_the_map_and_in_view(solved, practice, route):
    for world in None, (900, 300), (900, 700):
        game = game_with(solved, (100, 200), world)
        for key, updates in route:
            for _ in range(updates):
                practice.fly(game, holding(key), VIEW)
            (x, y), camera = game.player.pos, game.camera
            assert 0 <= x - camera.x <= VIEW[0]
            assert not world or (0 <= x <= world[0] and 0 <= y <= world[1])
            assert camera.y == (y - VIEW[1] / 2 if world == (900, 700) else 20)


@pytest.mark.parametrize("name", [b"Down", b"S"])
def test_the_fox_flies_down_too(solved, sdl, practice, name):
    game = game_with(solved, (100, 200))
    held, key = sdl.SDL_GetKeyboardState(None), sdl.SDL_GetScancodeFromName(name)
    held[key] = 1
    practice.fly(game, holding(), VIEW)
    held[key] = 0
    assert tuple(game.player.pos) == (100, 210)


def test_a_fox_in_the_wrong_place_is_not_put_right(solved, practice):
    game = game_with(solved, (5000, -70), (900, 700))
    practice.fly(game, holding(), VIEW)
    assert game == game_with(solved, (5000, -70), (900, 700))
    practice.fly(game, holding("LEFT"), VIEW)
    assert tuple(game.player.pos) == (4990, -70)


def test_a_game_without_a_real_player_is_left_to_report_its_own_slip(solved, practice):
    for members in {}, {"player": solved.player.Player}, {"player": SimpleNamespace(pos=(1, 2))}:
        game = SimpleNamespace(**members)
        practice.fly(game, holding("RIGHT"), VIEW)
        assert vars(game) == members


def test_the_sky_fades_to_each_tint_and_back_to_the_learners_colour(sdl, practice):
    window = sdl.ext.Window("sky", (16, 16))
    renderer = sdl.ext.Renderer(window)

    def sky_after(frames, *keys):
        for _ in range(frames):
            practice.tint_sky(window, holding(*keys))
        return tuple(renderer.color)[:3]

    for chosen in (1, 2, 3), (110, 132, 174):
        renderer.color = sdl.ext.Color(*chosen)
        assert sky_after(1) == chosen
        for key, tint in practice.TINTS.items():
            assert sky_after(1, key.name) not in (chosen, tint)
            assert sky_after(20, key.name) == tint
            assert sky_after(20) == chosen
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "physics", None)
        assert sky_after(20, "LEFT") == chosen
    renderer.destroy()
    window.close()


@pytest.mark.parametrize(("stage", "objectives"), [(1, "2"), (2, "23"), (4, "45"), (5, "678")])
def test_a_game_without_the_practice_lines_gets_the_same_words(grader, game_at, stage, objectives):
    """Every module is finished, so that all that is missing is in game.py."""

    def verdicts():
        results = grader.grade(game, [*map(find_objective, objectives)]).objectives
        return [(it.status, it.mistake, it.message) for each in results for it in each.checks]

    game = game_at(stage)
    finished = modules_at(8).items()
    apply_edits(game, [Edit(name, None, text) for name, text in finished if name != "game.py"])
    with_them = verdicts()
    as_in_older_games(game)
    assert verdicts() == with_them
    assert "failed" in [status for status, _, _ in with_them]


def test_an_older_blank_game_is_still_blank(game_at):
    game = game_at(0)
    as_in_older_games(game)
    path = game / "game.py"
    sent = SimpleNamespace(name=path.name, parts=path.parts, read=lambda most: path.read_bytes())
    assert Workspace(game).untouched(find_objective("2"))
    assert not is_worked_on(sent)
    apply_edits(game, [Edit("game.py", "lag = 0.0", "lag = 1.0")])
    assert not Workspace(game).untouched(find_objective("2"))
    assert is_worked_on(sent)
