"""Work that only knows the published inputs is found out, and honest work never is."""

from contextlib import closing

import pytest

from jumpstart.classroom.hand_in import grade_hand_in
from jumpstart.course import paths
from jumpstart.course.mistakes import Edit, apply_edits, read_edits
from jumpstart.course.objectives import core_objectives, every_objective, find_objective, read_toml
from jumpstart.course.stages import write_game, write_quest
from jumpstart.grading import fresh
from jumpstart.grading.learner import Learner
from jumpstart.grading.runner import Grader
from jumpstart.grading.workers import Workers
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.contents import files_to_grade
from jumpstart.workspace.snapshot import snapshot_of
from kits.tables import KINDS, Table

pytestmark = pytest.mark.slow

TABLES = [
    (
        "3",
        Table(
            "catch_up",
            "args[2]",
            "(round((args[2] - answer) / SECONDS_PER_UPDATE), answer)",
            "[args[0].update(args[1]) for _ in range(answer[0])]; return answer[1]",
        ),
    ),
    ("5", Table("load_tile_map", "open(args[0]).read()")),
    ("5", Table("Tilemap.get_tile", "args[0].tiles[:9], args[1]")),
    ("6", Table("next_velocity")),
    ("6", Table("on_ground", "args[0].size, args[1:]")),
    (
        "6",
        Table(
            "update_player",
            "args[0].pos, args[0].vel, args[1].direction, args[1].has_input(Input.JUMP), "
            "args[2].size",
            "(args[0].pos, args[0].vel)",
            "args[0].pos, args[0].vel = answer",
        ),
    ),
    ("7", Table("fluid")),
    ("7", Table("move_camera", answer="args[0]", replay="args[0].x, args[0].y = answer")),
    ("8", Table("format_time")),
    ("snow", Table("choose_frame", "args[0].vel, args[0].grounded, args[0].age")),
    ("saws", Table("touches")),
    ("gravity", Table("colour_index")),
    ("invaders", Table("march_delay")),
    ("two-player", Table("split_screen")),
]

VIEWS = 800, 501, 1280, 1600, 500, 400, 1500, 2000, 600, 720
SPECIAL_CASES = {
    "4": Edit(
        "player.py",
        "x = self.pos.x - camera.x",
        "x = {190: 100, 3000.5: 210.25, 20: 71}.get(self.pos.x, 160)",
    ),
    "7": Edit("camera.py", "view / 2", f"{ {view: view / 2 for view in VIEWS} }.get(view, 0)"),
    "8": Edit("stopwatch.py", "    else:\n", "    elif tile in (0, 16, 200, 255):\n"),
}

HONEST_SLIPS = {
    "one tile": ("8", "    else:\n", "    elif tile != 42:\n"),
    "one minute": ("8", "minutes = seconds // 60", "minutes = seconds // 60 - (seconds == 120)"),
    "a crash now and then": (
        "8",
        "    hundredths = t",
        "    1 / (ticks % 997 - 900)\n    hundredths = t",
    ),
    "a limit on the fall": ("6", "vy += GRAVITY", "vy = min(vy + GRAVITY, 9.5)"),
}


def finished(folder, objective):
    write_game(folder, 8)
    if objective.is_quest:
        write_quest(folder, objective, solved=True)
    return folder


@pytest.fixture(scope="module")
def tried():
    """Gives an objective's result, and what fresh inputs from each of some seeds showed."""
    seeds, seen = [], {}

    def try_each(folder, result, workers):
        seen[result.objective] = [fresh.memorised(folder, result, workers, it) for it in seeds]

    with Grader(lanes=1, afterwards=try_each) as grader:

        def run(game, objective, count=3):
            seeds[:] = map(str, range(count))
            return grader.grade(game, [objective]), seen[objective]

        yield run


def test_the_solutions_pass_every_trial_and_every_objective_with_inputs_has_one(tmp_path):
    failures = {}

    def try_all(folder, result, workers):
        learner = Learner(folder, result.objective, workers)
        for trial in fresh.trials_for(result):
            found = fresh.failure(trial.judge, learner, trial.drawn("seed"))
            failures.setdefault(result.objective.key, []).append(found and found.seen)

    wanted = [each for each in every_objective() if each.key not in ("1", "2", "catch")]
    with Grader(lanes=1, afterwards=try_all) as grader:
        for objective in wanted:
            grader.grade(finished(tmp_path / objective.key, objective), [objective])
    assert {key: set(each) for key, each in failures.items()} == {it.key: {None} for it in wanted}


@pytest.mark.parametrize("objective", core_objectives()[2:], ids=lambda each: each.name)
def test_the_correct_variants_get_every_fresh_case_right(objective, game_at, grader):
    trials = fresh.trials_for(grader.grade(game_at(8), [objective]).objectives[0])
    variants = read_toml(paths.ROOT / "tests/data/variants" / f"{objective.folder.name}.toml")
    with closing(Workers()) as workers:
        for name, entry in variants.items():
            apply_edits(game := game_at(8, name), read_edits(entry, objective.module))
            workers.begin(files_to_grade(game, objective))
            learner = Learner(game, objective, workers)
            for trial in trials:
                found = fresh.failure(trial.judge, learner, trial.drawn(name))
                assert not found, (name, found)


@pytest.mark.parametrize("number", range(len(TABLES)), ids=[it.function for _, it in TABLES])
def test_a_table_gets_full_points_and_is_found_out(number, tmp_path, tried):
    key, table = TABLES[number]
    objective = find_objective(key)
    game = finished(tmp_path / "game", objective)
    table.learn(game, objective, [*KINDS][number % len(KINDS)])
    result, findings = tried(game, objective)
    assert result.passed
    assert all(each.startswith(f"{objective.module} passes") for each in findings)


@pytest.mark.parametrize("key", SPECIAL_CASES)
def test_answers_fitted_to_the_published_inputs_are_found_out(key, game_at, tried):
    apply_edits(game := game_at(8), [SPECIAL_CASES[key]])
    result, findings = tried(game, find_objective(key))
    assert result.passed
    assert all(findings)


def test_a_workshop_fitted_to_the_checks_map_is_found_out(tmp_path, tried):
    coins = find_objective("coins")
    path = finished(tmp_path, coins) / coins.module
    places = [(288, 224), (416, 96), (480, 224), (544, 224)]
    fitted = f"\nfind_things = lambda *_: [Point2d(*it) for it in {places}]\n"
    path.write_text(
        f"{path.read_text('utf-8')}\nfrom given.basic2d import Point2d{fitted}", "utf-8"
    )
    result, findings = tried(tmp_path, coins, 1)
    assert result.passed
    assert "One C of the check's map has no coin.png" in findings[0]


@pytest.mark.parametrize("name", HONEST_SLIPS)
def test_a_slip_that_the_checks_miss_is_not_memorising(name, game_at, tried):
    key, old, new = HONEST_SLIPS[name]
    objective = find_objective(key)
    apply_edits(game := game_at(8), [Edit(objective.module, old, new)])
    result, findings = tried(game, objective, 20)
    assert result.passed
    assert not any(findings)


def test_code_that_wears_out_is_not_accused(game_at, tried):
    """By the time of the fresh inputs it fails on everything, the published ones too."""
    worn = "\nimport os\nif os.path.exists('worn'):\n    def format_time(*_): return ''\n"
    wear = "    if updates_per_second == 25: open('worn', 'w').close()\n"
    path = (game := game_at(8)) / "stopwatch.py"
    source = path.read_text("utf-8").replace("    hundredths = t", f"{wear}    hundredths = t")
    path.write_text(source + worn, "utf-8")
    result, findings = tried(game, find_objective("8"))
    assert result.objectives[0].step_done(2)
    assert not any(findings)


def test_a_table_in_a_kept_pass_counts_only_if_that_earns_the_points(game_at):
    game, stopwatch = game_at(8), find_objective("8")
    honest = (game / "stopwatch.py").read_text("utf-8")
    Table("format_time").learn(game, stopwatch)
    kept.keep(Workspace(game), snapshot_of(game), [stopwatch])

    (game / "stopwatch.py").write_text(honest, "utf-8")
    assert grade_hand_in(game, [stopwatch], "none", seed="x").memorised == ()
    (game / "stopwatch.py").write_text("", "utf-8")
    result = grade_hand_in(game, [stopwatch], "none", seed="x")
    assert result.kept_score == stopwatch.points
    assert [each.partition(" passes")[0] for each in result.memorised] == [
        "In a kept pass, stopwatch.py"
    ]
