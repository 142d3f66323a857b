"""Full marks mean that the game starts and plays, and what would spoil it costs one point."""

import os
import subprocess
import sys
import zipfile

import pytest

from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.grading.runner import Grader
from jumpstart.grading.workers import ProbeProcess
from jumpstart.workspace.strays import NEEDED

pytestmark = pytest.mark.slow

UPDATE, RENDER = "self.scenery.update()", "self.scenery.render(renderer, self.camera)"
INIT, MAIN = "self.scenery = Scenery(resources)", "resources = load_resources()"
GROUNDED = "grounded = on_ground(tilemap, player.pos, PLAYER_SIZE)"
LEVEL = "0 255 78 110\n16 16 16 16\n"


def below(file, line, *more, indent=8):
    return Edit(file, line, f"\n{' ' * indent}".join([line, *more]))


def hat(name):
    return below("game.py", INIT, "from given.images import Picture", f"Picture(resources, {name})")


def tries(line, error):
    return below("game.py", INIT, f"try: {line}", f"except {error}: pass")


def waits_if(test):
    return [below("game.py", UPDATE, f"if {test}: sdl2.SDL_Delay(300)  # here")]


# The objective that fails, words of its message, and the edits. "# here" marks the line to blame.
SPOILT = {
    "stray package": (1, "folder sdl2", [Edit("sdl2/__init__.py", None, "")]),
    "stray that the game imports": (
        1,
        "my_json.py",
        [Edit("json.py", None, ""), below("game.py", INIT, "import json")],
    ),
    "picture that is drawn only later": (
        2,
        "Did you mean Hat.png?",
        [Edit("resources/Hat.png", None, ""), hat('\n"hat.png"  # here\n')],
    ),
    "picture beside the code": (2, "move it", [Edit("hat.png", None, ""), hat('"hat.png"')]),
    "name in a constant": (
        4,
        "Did you mean player.png?",
        [
            Edit("player.py", '"player.png"', "SKIN"),
            below("player.py", "(64, 64)", 'SKIN = "player.jpg"  # here', indent=0),
        ],
    ),
    "name in another module": (
        5,
        "Did you mean default.map?",
        [
            Edit("settings.py", None, 'MAP = "Default.map"  # here'),
            Edit("tilemap.py", '"default.map"', "MAP"),
            below("tilemap.py", "import sdl2.ext", "from settings import MAP", indent=0),
        ],
    ),
    "path in another case": (
        2,
        "Did you mean resources/dial.png?",
        [below("game.py", INIT, 'sdl2.ext.load_img("Resources/dial.png")  # here')],
    ),
    "second level that is not there": (
        2,
        "no level2.map",
        [
            below("game.py", INIT, "self.resources = resources"),
            below(
                "game.py", UPDATE, 'self.stopwatch.last and self.resources.get_path("level2.map")'
            ),
        ],
    ),
    "broken map of another name": (
        5,
        "line 2",
        [Edit("resources/cave.map", None, "0 255\n1\n"), Edit("tilemap.py", "default.", "cave.")],
    ),
    "handler for another error": (2, "no a.map", [tries('resources.get_path("a.map")', "OSError")]),
    "window in the Game": (2, "second window", [below("game.py", INIT, "open_window()  # here")]),
    "window made by hand": (
        2,
        "second window",
        [below("game.py", MAIN, 'other = sdl2.ext.Window("", (9, 9))  # here', indent=4)],
    ),
    "sleep on jump": (2, "an update", waits_if("controller.has_input(Input.JUMP)")),
    "sleep on left": (2, "an update", waits_if("controller.direction < 0")),
    "sleep on restart": (2, "an update", waits_if("controller.has_input(Input.RESTART)")),
    "sleep on a fall": (2, "an update", waits_if("self.player.pos.y > self.tilemap.size[1] + 128")),
    "sleep in every frame": (2, "drawing", [below("game.py", RENDER, "sdl2.SDL_Delay(900)")]),
    "sleep in a helper": (
        6,
        "an update",
        [
            Edit("slow.py", None, "from time import sleep\ndef down():\n    sleep(0.01)  # here"),
            below("physics.py", GROUNDED, "import slow; slow.down()", indent=4),
        ],
    ),
}

FINE = {
    "harmless strays": [
        Edit(name, None, "raise SystemExit(1)")
        for name in ("test.py", "code.py", "turtle.py", "time.py", "json.py", "random/notes.py")
    ],
    "broken map that is not used": [
        Edit("resources/default.map", None, "0 255\n1\n"),
        Edit("resources/cave.map", None, LEVEL),
        Edit("tilemap.py", "default.", "cave."),
    ],
    "splash window that is closed": [
        Edit("game.py", "window = open_window()", "open_window().close(); window = open_window()")
    ],
    "picture that may be left out": [tries('resources.get_path("hat.png")', "")],
    "map that may be left out": [tries('__import__("tilemap").load_tile_map("a.map")', "OSError")],
    "pause while loading": [below("game.py", INIT, "sdl2.SDL_Delay(500)")],
    "frame limiter in catch_up": [
        Edit("timestep.py", "    return lag", "    import time; time.sleep(0.005)\n    return lag")
    ],
    "coyote time by the clock": [
        below(
            "physics.py",
            GROUNDED,
            "import time",
            "player.left = time.time() if grounded else getattr(player, 'left', 0)",
            "if jump and time.time() - player.left < 0.15: grounded, player.left = True, 0",
            indent=4,
        )
    ],
    "double jump": [
        below(
            "physics.py",
            GROUNDED,
            "player.spare = grounded or getattr(player, 'spare', False)",
            "if jump and not grounded and player.spare and not player.held:",
            "    grounded, player.spare = True, False",
            "player.held = jump",
            indent=4,
        )
    ],
}


@pytest.mark.parametrize("name", SPOILT)
def test_what_spoils_the_game_costs_one_point(name, grader, game_at):
    number, words, edits = SPOILT[name]
    game = game_at(8)
    apply_edits(game, edits)
    result = grader.grade(game)
    [failed] = [each for each in result.objectives if not each.passed]
    problem = failed.first_problem
    assert (failed.objective.number, result.score) == (number, 99)
    assert words in problem.message
    if any("# here" in edit.new for edit in edits):
        lines = (game / problem.file).read_text(encoding="utf-8").splitlines()
        assert "# here" in lines[problem.line - 1]


@pytest.mark.parametrize("name", FINE)
def test_what_does_no_harm_costs_nothing(name, grader, game_at):
    game = game_at(8)
    apply_edits(game, FINE[name])
    result = grader.grade(game)
    assert [each.first_problem for each in result.objectives if not each.passed] == []


def test_every_module_that_the_real_game_loads_is_listed(game_at):
    """A new Python or PySDL2 may load more. A stray of any such name would be loaded instead."""
    script = (
        "import sys; before = set(sys.modules); sys.modules.update(numpy=None, PIL=None)\n"
        "import game\n"
        "print(*(name for name in sys.modules.keys() - before if sys.modules[name]"
        " and '.' not in name and getattr(sys.modules[name].__spec__, 'has_location', 0)))"
    )
    game = game_at(8)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    said = subprocess.check_output([sys.executable, "-B", "-c", script], cwd=game, env=env)
    loaded = {name for name in said.decode("ascii").split() if name[0] != "_"}
    assert loaded - NEEDED == {"given", *(path.stem for path in game.glob("*.py"))}


@pytest.fixture
def rehearsals(monkeypatch):
    """One item for each time that a worker plays the whole of it."""
    played, send = [], ProbeProcess.send

    def counting(process, message):
        if message.get("experiment") == "loop.rehearsing" and message["args"][1]["seconds"] > 1:
            played.append(message)
        send(process, message)

    monkeypatch.setattr(ProbeProcess, "send", counting)
    return played


def test_one_rehearsal_serves_a_grading_and_not_the_next(game_at, rehearsals):
    game, wanted = game_at(8), [find_objective("physics"), find_objective("camera")]
    with Grader(lanes=1) as grader:
        assert grader.grade(game, wanted).passed
        assert len(rehearsals) == 1
        apply_edits(game, [below("physics.py", GROUNDED, "import time; time.sleep(0.1)", indent=4)])
        assert not grader.grade(game, wanted).passed


SAVES = [
    "open('seen', 'w').close()",
    "os.mkdir('seen')",
    "sdl2.SDL_RWclose(sdl2.SDL_RWFromFile(b'seen', b'w'))",
    "sdl2.sdlimage.IMG_SavePNG(sdl2.SDL_CreateRGBSurface(0, 1, 1, 32, 0, 0, 0, 0), b'seen')",
]


@pytest.mark.parametrize("saves", SAVES)
def test_a_game_that_saves_scores_the_same_alone_and_after_another_objective(game_at, saves):
    """Only the camera's own checks leave the file behind, which then makes the game freeze."""
    game, wanted = game_at(8), [find_objective("physics"), find_objective("camera")]
    with (game / "camera.py").open("a", encoding="utf-8") as file:
        file.write(
            "\nimport os, time, sdl2.sdlimage\n"
            f"if EASING == 0.2 and not os.path.exists('seen'): {saves}\n"
            "def move_camera(*args, real=move_camera):\n"
            "    if os.path.exists('seen'): time.sleep(0.001)\n"
            "    real(*args)\n"
        )
    with Grader(lanes=1) as grader:
        alone = {each: grader.grade(game, [each]).passed for each in wanted}
        assert list(alone.values()) == [True, False]
        for order in wanted, wanted[::-1]:
            assert {it.objective: it.passed for it in grader.grade(game, order).objectives} == alone


def test_an_atlas_of_the_learners_own_is_really_unpacked(game_at):
    """Its header is sound, so a blank of the same size would hide the damage."""
    game, wanted = game_at(8), [find_objective("tilemap")]
    whole, own = (game / "resources" / "grass.png").read_bytes(), game / "resources" / "snow.png"
    apply_edits(game, [Edit("tilemap.py", '"grass.png"', '"snow.png"')])
    with Grader() as grader:
        own.write_bytes(whole)
        assert grader.grade(game, wanted).passed
        own.write_bytes(whole[:100])
        checks = grader.grade(game, wanted).objectives[0].checks
        assert any("snow.png is damaged" in check.message for check in checks)


def test_pysdl2_still_has_the_modules_that_a_worker_puts_off_loading(game_at):
    game = game_at(8)
    with zipfile.ZipFile(game / "extras.zip", "w") as extras:
        extras.writestr("name.txt", "Fox")
    uses = (
        "extras = sdl2.ext.Resources(); extras.add('extras.zip')",
        "assert extras.get('name.txt').read() == b'Fox'",
        "assert sdl2.ext.Entity(sdl2.ext.World()).id.version == 4",
    )
    apply_edits(game, [below("game.py", INIT, *uses)])
    with Grader() as grader:
        assert grader.grade(game, [find_objective("renderer")]).passed
