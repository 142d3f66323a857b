"""Slips that are in no catalogue are reported at their own line, with a trace that is true."""

import pytest

from jumpstart.classroom import jobs
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.grading import pages
from jumpstart.grading.trace.record import read_record
from jumpstart.grading.trace.work import Works
from kits import slips

EVERY = [*slips.read("first"), *slips.read("blind")]
NO_GRAVITY = Edit("physics.py", "    vy += GRAVITY", "        vy += GRAVITY")


@pytest.fixture
def typed(tmp_path):
    def make(stage, *edits):
        slips.write_typed(tmp_path / "game", stage)
        apply_edits(tmp_path / "game", edits)
        return tmp_path / "game"

    return make


def first_problem(grader, game, objective):
    return grader.grade(game, [find_objective(str(objective))]).objectives[0].first_problem


def notes(check):
    return {line.code.strip(): line.note for line in check.trace.lines}


@pytest.mark.parametrize("slip", EVERY, ids=lambda slip: slip["name"])
def test_a_slip_fails_at_its_line(slip, grader, tmp_path):
    edited = slips.write_slip(tmp_path / "game", slip)
    problem = first_problem(grader, tmp_path / "game", slip["objective"])
    assert problem.status == "failed"
    assert problem.place in edited or not edited


def test_the_trace_shows_the_input_the_values_and_what_never_ran(grader, typed):
    problem = first_problem(grader, typed(6, NO_GRAVITY), 6)
    assert problem.trace.heading == (
        "What next_velocity did, with vel = (0, 0), direction = 0, jump = False, grounded = False"
    )
    assert notes(problem)["vy = vel.y"] == "vy = 0"
    assert notes(problem)["if jump and grounded:"] == "False"
    assert notes(problem)["vy += GRAVITY"] == "never ran"
    assert [line.number for line in problem.trace.lines if line.is_marked] == [problem.line]


def test_a_loop_shows_each_turn(grader, typed):
    problem = first_problem(
        grader, typed(3, Edit("timestep.py", ">= SECONDS_PER_UPDATE", "> 0")), 3
    )
    assert notes(problem)["lag -= SECONDS_PER_UPDATE"] == (
        "lag = 0.051, then 0.031, then 0.011, then -0.009"
    )


def test_an_error_shows_the_values_on_its_line(grader, typed):
    problem = first_problem(grader, typed(5, Edit("tilemap.py", "int(word)", "int(line)")), 5)
    assert notes(problem)["tiles.append(int(line))"] == r"stopped here, with line = '0 78 255\n'"


def test_the_verdict_comes_before_the_trace(grader, typed):
    results = grader.stream(typed(6, NO_GRAVITY), [find_objective("6")])
    bare, full = (each.objectives[0].first_problem for each in results)
    assert (bare.trace, bare.mistake, bare.line) == (None, None, None)
    assert full.is_traced
    assert full.message.startswith(bare.message)


def test_a_game_that_passes_is_never_traced(grader, typed, monkeypatch):
    monkeypatch.delattr("jumpstart.grading.learner.Learner.trace")
    assert grader.grade(typed(8)).passed


def test_a_missing_line_gets_its_steps_comment(grader, typed):
    game = typed(6, Edit("physics.py", "    vy += GRAVITY\n", ""))
    problem = first_problem(grader, game, 6)
    assert "step 1: Let gravity pull" in slips.sources(game)["physics.py"][problem.line - 1]
    assert problem.mistake == "no-gravity"


@pytest.mark.parametrize(("objective", "is_dictated"), [(3, True), (6, False)])
def test_a_step_that_is_not_begun_is_dictated_only_early_on(objective, is_dictated, grader, typed):
    problem = first_problem(grader, typed(objective - 1), objective)
    assert (
        find_objective(str(objective)).advice[problem.mistake] in problem.message
    ) == is_dictated


@pytest.mark.parametrize(
    ("stage", "file", "old", "new", "words"),
    [
        (1, "window.py", "(WINDOW_TITLE,", "(title,", "Did you mean WINDOW_TITLE?"),
        (1, "window.py", "return window", "return", "This return has nothing after it"),
        (4, "player.py", "flip=flip", "flip=PARTS.flip", "Did you mean plain flip?"),
        (4, "player.py", "- camera.x", "- self.camera.x", "Did you mean plain camera?"),
        (5, "game.py", "self.tilemap.spawn", "Tilemap.spawn", "Did you mean self.tilemap.spawn?"),
        (5, "tilemap.py", "row * self", "row x self", "an x between two values"),
        (5, "tilemap.py", "if words:", "if words != 0:", "compares a list with a number"),
        (5, "tilemap.py", "if words:", 'if line != "":', "invisible mark"),
        (6, "physics.py", "ground(tilemap, player.pos", "ground(tilemap, pos", "mean player.pos?"),
        (6, "physics.py", "ground(tilemap, player.", "ground(tilemap, self.", "mean player.pos?"),
        (6, "physics.py", ") or tilemap.is_solid(", " or ", "has or inside a call's brackets"),
        (6, "game.py", "self.player.pos, con", "self.pos, con", "Did you mean self.player.pos?"),
        (
            8,
            "game.py",
            "  time_tile(self.stopwatch, ",
            "  self.stopwatch.time_tile(",
            "plain time_",
        ),
    ],
)
def test_a_misread_lesson_is_put_right(stage, file, old, new, words, grader, game_at):
    apply_edits(game := game_at(stage), [Edit(file, old, new)])
    problem = first_problem(grader, game, stage)
    assert words in problem.message
    assert new in slips.sources(game)[file][problem.line - 1]


def test_nobody_is_told_to_write_what_is_there(grader, typed):
    problem = first_problem(grader, typed(6, Edit("physics.py", "vy += G", "vel.y += G")), 6)
    assert problem.mistake is None
    assert "Add GRAVITY" not in problem.message


def test_a_slip_in_a_helper_of_the_learners_own_is_found_there(grader, typed):
    helper = "def half(view):\n    return view / 3\n\n\ndef centred("
    edits = Edit("camera.py", "focus - view / 2", "focus - half(view)")
    game = typed(7, edits, Edit("camera.py", "def centred(", helper))
    problem = first_problem(grader, game, 7)
    assert slips.sources(game)["camera.py"][problem.line - 1].strip() == "return view / 3"


def test_code_that_behaves_otherwise_under_a_trace_keeps_its_verdict(grader, typed):
    shy = "import builtins, os\nif any('jumpstart' in it for it in dir(builtins)): os._exit(1)\n"
    game = typed(6, NO_GRAVITY, Edit("physics.py", "GRAVITY = 0.75", f"{shy}GRAVITY = 0.75"))
    problem = first_problem(grader, game, 6)
    assert problem.message.startswith("After 1 update in the air, vy should be 0.75, but it is 0.")
    assert problem.trace is None


@pytest.mark.parametrize("reply", [None, b"", b"[1]", b'[{"file": "../x.py"}]', b"[" * 9999, 7])
def test_a_record_that_is_amiss_is_empty(reply, tmp_path):
    assert read_record(reply, Works(tmp_path)).calls == ()


def test_the_trace_reaches_a_page_and_a_class_as_text(grader, typed):
    game = typed(8, Edit("stopwatch.py", 'f"{minutes:02}:', 'f"<b>{minutes:02}:'))
    result = grader.grade(game, [find_objective("8")])
    trace = result.objectives[0].first_problem.trace
    html = pages.embedded_result(result.objectives[0], game)
    assert "returns &#39;&lt;b&gt;00:04.32&#39;" in html
    assert jobs.decode_result(jobs._encode(result)).objectives[0].first_problem.trace == trace
