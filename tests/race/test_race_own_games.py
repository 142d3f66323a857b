"""A game of the learner's own design finishes a ranked race, as it is or as it was kept."""

import pytest

from jumpstart.course.objectives import game_objectives
from jumpstart.race.runs import read_run
from jumpstart.race.verification import verify
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.snapshot import Mirror
from kits import own_games
from kits.improvements import MORE, TIMED, UPDATE, below, game, instead
from kits.learner import append, contents, run
from kits.race import SPRINT, honest, track_in

pytestmark = pytest.mark.slow

# Appended to window.py. It taps Space and Enter until the race begins, and then runs to the right.
ROBOT = """
import sys, threading, time
if racing := sys.modules.get("jumpstart.race.window.racing"):
    def send(kind, key=0):
        event = sdl2.SDL_Event(kind)
        event.key.keysym.sym = key
        sdl2.SDL_PushEvent(event)

    def tap():
        while not begun.wait(0.2):
            for key in sdl2.SDLK_SPACE, sdl2.SDLK_RETURN:
                send(sdl2.SDL_KEYDOWN, key), send(sdl2.SDL_KEYUP, key)

    def update(race, keys, real=racing.Race.update):
        begun.set()
        real(race, "R")
        if race._age == 5 or time.monotonic() > deadline:
            print("Raced", race.stage.label or "as it is")
            sys.exit()

    begun, deadline, racing.Race.update = threading.Event(), time.monotonic() + 60, update
    racing.Pace.updates = lambda pace: iter(range(20))
    threading.Thread(target=tap, daemon=True).start()
"""
CHANGE_THE_RULES = {"spikes": "back to the spawn", "fall-cap": "falls in a way of its own"}
ALSO = """
    started-by-main levels-and-an-ending thread-that-never-ends named-player
    title-and-a-painter-of-its-own
"""
GAMES = own_games.GAMES | {name: MORE[name] for name in ALSO.split()}

BROKEN = game(below(UPDATE, "self.lifes -= 1"))
SLOW_MOTION = game(below(UPDATE, "self.odd = not vars(self).get('odd')\nif self.odd:\n    return"))
WALLED_IN = game(
    instead(
        "self.spawn = ",
        "self.tiles[-1] = 0\n        self.tiles[self.width * 7 + 4] = 1\n        self.spawn = ",
        "tilemap.py",
    )
)


@pytest.fixture
def race(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))

    def race(improvement, *options, keep=True):
        folder = tmp_path / "my-game"
        own_games.write_base(folder)
        track_in(folder / "maps")
        append(folder / "window.py", ROBOT)
        workspace, mirror = Workspace(folder), Mirror(folder)
        with workspace.edit_state() as state:
            state.passed = ["8"]
        kept.keep(workspace, mirror.update(), game_objectives()[-1:] * keep)
        mirror.close()
        own_games.improve(folder, improvement)

        before = contents(folder)
        ran = run("race", "sprint", "--dir", folder, "--name", "speedy", *options)
        assert ran.code == 0, ran
        assert before.items() <= contents(folder).items()
        (saved,) = map(read_run, folder.glob("runs/*.json"))
        return " ".join(ran.out.split()), saved

    return race


def assert_ranked(saved):
    assert (verify(saved, SPRINT).valid, saved.ticks) == (True, honest().ticks)


@pytest.mark.parametrize("name", GAMES)
def test_an_improved_game_finishes_a_race(name, race):
    said, saved = race(GAMES[name])
    assert_ranked(saved)
    if name in CHANGE_THE_RULES:
        assert CHANGE_THE_RULES[name] in said
        assert "as it was when objective 8 passed" in said
    assert said.endswith("Raced kept game" if name in CHANGE_THE_RULES else "Raced as it is")


@pytest.mark.parametrize(
    ("improvement", "keep", "why", "raced"),
    [
        (BROKEN, True, "It stops at game.py:", "kept game"),
        (WALLED_IN, True, "It changes the map", "kept game"),
        (SLOW_MOTION, False, "It changes the timing", "without game.py"),
        (GAMES["spikes"], False, "It changes the rules", "standard rules"),
    ],
    ids=["broken", "map", "timing", "rules"],
)
def test_what_cannot_be_raced_is_told_why_and_what_is(improvement, keep, why, raced, race):
    said, saved = race(improvement, keep=keep)
    assert_ranked(saved)
    assert why in said
    assert said.endswith(f"Raced {raced}")


def test_as_it_is_a_pause_in_the_middle_of_a_run_is_not_ranked(race):
    pause = "self.n = vars(self).get('n', 0) + 1\nif self.n == 30:\n    return"
    said, saved = race(game(below(UPDATE, pause)), "--as-is")
    assert said.endswith("Raced as it is")
    assert "slow motion" in verify(saved, SPRINT).reason


def test_a_hazard_that_the_test_run_never_met_starts_the_attempt_again(race):
    once = "self.tilemap.width == 11 and self.player.pos.x > 400 and not hasattr(self, 'hit')"
    _, saved = race(
        game(below(TIMED, f"if {once}:\n    self.hit = self.player.restart(self.tilemap.spawn)"))
    )
    assert_ranked(saved)
