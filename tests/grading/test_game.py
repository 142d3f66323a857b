"""The `game` fixture, on real workers."""

from contextlib import closing

import pytest

from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.grading.checks import Wrong
from jumpstart.grading.game import JUMP, LEFT, RIGHT, Game, View, sketch
from jumpstart.grading.learner import Learner, Stopped
from jumpstart.grading.values import Point2d, Vector2d
from jumpstart.grading.workers import Workers
from jumpstart.rules.simulation import Simulation
from jumpstart.workspace.contents import files_to_grade

FIELD = sketch("""
    ........
    .PS...F.
    ########
""")
EXTRAS = """
LIMIT = 3
DOUBLE = 2 * LIMIT
def same(value): return value
def double(): return DOUBLE
def moved(pos, vel): return pos + vel
"""
UPDATE = "        self.scenery.update()\n"


class CountingWorkers(Workers):
    trips = 0

    def run(self, *request):
        self.trips += 1
        return super().run(*request)


@pytest.fixture(scope="module")
def workers():
    with closing(CountingWorkers()) as workers:
        yield workers


@pytest.fixture
def game_with(workers, game_at):
    """The finished game with these edits, as objective 6 sees it."""

    def make(*edits):
        folder, objective = game_at(8), find_objective("physics")
        apply_edits(folder, [Edit("extras.py", None, EXTRAS), *edits])
        workers.begin(files_to_grade(folder, objective))
        workers.trips = 0
        return Game(Learner(folder, objective, workers))

    return make


def test_a_chain_of_moves_follows_the_rules_in_one_trip(game_with, workers):
    running = game_with().on(FIELD).wait(2).hold(RIGHT, updates=20)
    landed = running.hold(RIGHT + JUMP).follow([LEFT, LEFT, ""])
    assert workers.trips == 0

    rules, bodies = Simulation(FIELD), []
    for keys in ["", "", *"R" * 20, "RJ", "L", "L", ""]:
        rules.step(keys)
        bodies.append(rules.body)
    assert [(*each.player.pos, *each.player.vel) for each in landed.history] == bodies
    assert landed.as_of(running).player.pos == bodies[21][:2]
    assert landed.stopwatch.ticks == rules.running > 0
    assert landed.read("player.vel", Vector2d) == landed.player.vel == bodies[-1][2:]
    assert workers.trips == 1


def test_a_scene_with_no_moves_is_the_new_game(game_with):
    field = game_with().on(FIELD)
    assert field.player.pos == field.start == FIELD.spawn
    assert not field.history


def test_put_stands_the_player_still_before_each_update(game_with):
    floating = game_with().on(FIELD).hold(RIGHT, updates=5).put((300, 20), updates=3)
    assert (floating.player.pos, floating.player.vel) == ((300, 20.75), (0, 0.75))


def test_any_member_of_the_game_can_be_read(game_with):
    made = "        self.scenery = Scenery(resources)\n"
    game = game_with(
        Edit("game.py", made, f"{made}        self.coins = 0\n"),
        Edit("game.py", UPDATE, f"{UPDATE}        self.coins += 2\n"),
    )
    field = game.on(FIELD)
    field.expect_member("scoreboard", "Scoreboard")
    assert field.wait(4).read("coins", int) == 8
    with pytest.raises(Wrong, match=r"self\.door\.keys should be a whole number, but it is None"):
        field.wait().read("door.keys", int)
    with pytest.raises(Wrong, match="no member called door"):
        field.expect_member("door", "Door")


def test_only_earlier_modules_have_to_work(game_with):
    game = game_with(Edit("camera.py", None, "def broken(:\n"))
    assert game.on(FIELD).hold(RIGHT).player.vel.x == 4
    with pytest.raises(Stopped):
        _ = game.on(FIELD, wired=["game", "camera"]).hold(RIGHT).player


def test_a_spoilt_member_fails_only_a_check_that_looks_at_it(game_with):
    drawn = "\n    def render("
    game = game_with(Edit("game.py", drawn, f"        self.player.vel = 'fast'\n{drawn}"))
    scene = game.on(FIELD).wait()
    assert scene.player.pos == FIELD.spawn
    with pytest.raises(Wrong, match=r"player\.vel should still be a vector, but it is 'fast'"):
        _ = scene.player.vel


def test_functions_take_points_and_follow_pinned_constants(game_with, workers):
    extras = game_with().module("extras")
    assert extras.function("same", int).each([[1], [2], [3]]) == [1, 2, 3]
    assert workers.trips == 1
    assert extras.function("moved", Point2d)(Point2d(1, 2), Vector2d(10, 20)).y == 22
    assert extras.function("double", int, LIMIT=50)() == 100
    assert extras.constant("DOUBLE", int) == 6


@pytest.mark.parametrize(
    ("kind", "value", "wanted"),
    [
        (bool, "yes", "True or False"),
        (int, 2.5, "a whole number"),
        (int, True, "a whole number"),
        (float, float("nan"), "a number"),
        (str, ["a"], "text"),
        (list, None, "a list"),
        (Point2d, [1, 2], "a Point2d of two numbers"),
        (Vector2d, Vector2d("1", 2), "a Vector2d of two numbers"),
    ],
)
def test_a_value_of_the_wrong_kind_fails_the_check(game_with, kind, value, wanted):
    with pytest.raises(Wrong, match=rf"same\(\.\.\.\) should return {wanted}, but"):
        game_with().module("extras").function("same", kind)(value)


@pytest.mark.parametrize(
    ("objective", "edit"),
    [
        (
            "stopwatch",
            Edit("stopwatch.py", '    return f"', '    return "1" if ticks else []  # "'),
        ),
        (
            "camera",
            Edit("game.py", UPDATE, f"{UPDATE}        import window; window.WINDOW_SIZE = 0\n"),
        ),
    ],
)
def test_odd_values_fail_a_core_check_and_not_the_tool(grader, game_at, objective, edit):
    folder = game_at(8)
    apply_edits(folder, [edit])
    [result] = grader.grade(folder, [find_objective(objective)]).objectives
    assert result.status == "failed"


def test_a_grader_s_own_slip_is_not_a_failed_check(game_with):
    field = game_with().on(FIELD)
    with pytest.raises(ValueError, match="The keys are"):
        field.hold("Space")
    with pytest.raises(ValueError, match="on the way"):
        field.hold(LEFT, updates=2).as_of(field.hold(RIGHT))
    with pytest.raises(ValueError, match="new Game"):
        field.wait().draw(View((64, 64), (0, 0), (0, 0)))


def test_a_grader_s_map_has_its_own_things_and_no_others(game_with):
    scenery = "        self.scenery = Scenery(resources)\n"
    finding = "        self.coins = [c.x for c in find_things(resources, 'default.map', 'C')]\n"
    game = game_with(
        Edit(
            "game.py", scenery, f"        from given.things import find_things\n{finding}{scenery}"
        ),
        Edit("resources/default.things", None, "C 9 9"),
    )
    assert game.on(sketch(".PC.C #####")).wait(1).read("coins", list) == [160, 288]
    assert game.on(FIELD).wait(1).read("coins", list) == []
