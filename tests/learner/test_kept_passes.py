"""Kept passes from end to end: at home, through `restore`, and in class."""

import json
import shutil
import zipfile
from contextlib import closing

import pytest

from jumpstart.classroom import gradescope
from jumpstart.classroom.config import read_config
from jumpstart.classroom.hand_in import grade_hand_in
from jumpstart.classroom.jobs import make_job
from jumpstart.classroom.submission import skipped_objectives, unpack_game
from jumpstart.course import stages
from jumpstart.course.objectives import find_objective
from jumpstart.errors import ToolError, UserError
from jumpstart.files.folders import KEPT, STATE
from jumpstart.files.writing import write_files
from jumpstart.grading.earned import Claims
from jumpstart.grading.result import Check, Result
from jumpstart.grading.sandbox import sandbox_problem
from jumpstart.learner import feedback, keeping, progress
from jumpstart.learner.restore import keep_edits
from jumpstart.learner.watch.background import Checker
from jumpstart.learner.watch.screen import FullScreen, Layout
from jumpstart.learner.watch.standing import Standing
from jumpstart.workspace import Workspace, kept, lifecycle
from jumpstart.workspace.snapshot import Snapshot, snapshot_of
from kits import own_games
from kits.classroom import rows_of
from kits.learner import append, contents, result_with, run, terminal, wait_until

WINDOW, PLAYER, PHYSICS = map(find_objective, "146")


@pytest.fixture(scope="module")
def passed(tmp_path_factory, grader):
    """A typed game with no state, at its first check."""
    folder = tmp_path_factory.mktemp("passed")
    own_games.write_base(folder)
    assert run("check", "--dir", folder, grader=grader).code == 0
    lifecycle.prepare(Workspace(folder))
    return folder


@pytest.fixture
def game(passed, tmp_path):
    return shutil.copytree(passed, tmp_path / "my-game")


@pytest.fixture
def floaty(game):
    """With a change that is meant, and that no check can accept."""
    edit(game / "physics.py", "    vy += GRAVITY\n", "    vy += GRAVITY\n    vy *= 0.9\n")
    return game


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def break_window(game):
    append(game / "window.py", "\n\ndef open_window():\n    return None\n")


def test_check_describes_the_present_code_and_gives_no_advice_on_a_change(floaty, grader):
    ran = run("check", 6, "--json", "--dir", floaty, grader=grader)
    record = json.loads(ran.out)
    [own] = record["objectives"]
    assert (ran.code, own["status"], record["kept_score"]) == (1, "failed", 20)
    assert record["score"] < 20
    failed = {(it["message"], it["mistake"]) for it in own["checks"] if it["status"] == "failed"}
    [(message, mistake)] = failed
    assert (message.count("\n"), "vy should be" in message, mistake) == (0, True, None)

    feedback.page_path(Workspace(floaty)).touch()
    ran = run("check", 6, "--dir", floaty, grader=grader)
    page = feedback.page_path(Workspace(floaty)).read_text("utf-8")
    for said in ran.out, page:
        assert "has changed since it passed" in said
        assert "restore 6" in said
    assert "+ vy *= 0.9" in ran.out
    assert 'class="line added"' in page
    assert "hint" not in ran.out


def watched(game, grader, objectives):
    """The 80x24 screen once these have been checked."""
    standing, screen, rows = Standing(tuple(objectives)), terminal(), []
    screen.draw = rows.extend
    with closing(Checker(grader, game)) as checker:
        checker.request(standing.begin())
        while not standing.settled:
            standing.take(wait_until(lambda: checker.wait(1)))
    FullScreen(Layout(screen, Workspace(game), standing, "Press")).refresh()
    return "\n".join(row.plain for row in rows)


def test_watch_goes_on_past_a_change_and_keeps_what_passes(floaty, grader):
    write_files(floaty, {"stopwatch.py": stages.starter_source("stopwatch.py") + "# begun\n"})
    with Workspace(floaty).edit_state() as state:
        state.again = ["8"]
    said = watched(floaty, grader, map(find_objective, "168"))
    assert said.startswith("Objective 8")
    for words in (
        "Objective 6 has changed since it passed",
        "vy *= 0.9",
        "restore 6",
        "vy should be",
    ):
        assert words in said
    assert "Mend" not in said
    latest = kept.read(floaty, kept.passes_of(floaty, WINDOW)[0])
    assert latest.files["physics.py"] == (floaty / "physics.py").read_bytes()


def test_a_game_that_stops_is_an_alarm_about_that_alone(floaty, grader):
    edit(floaty / "physics.py", "-JUMP_SPEED", "-JUMP_SPED")
    said = watched(floaty, grader, [PHYSICS])
    assert "JUMP_SPED" in said
    assert "restore 6" in said
    assert "has changed" not in said


def test_a_stop_that_only_a_check_meets_is_no_alarm(game, grader):
    edit(game / "camera.py", "def move_camera(", "def follow_player(")
    edit(game / "game.py", "import move_camera", "import follow_player as move_camera")
    [own] = keeping.check(Workspace(game), grader, [find_objective("7")]).objectives
    assert own.changed


def test_what_cannot_work_in_class_is_still_said_after_a_pass(game, grader, tmp_path):
    write_files(tmp_path, {"words.txt": "hello"})
    line = "        self.scenery = Scenery(resources)\n"
    edit(game / "game.py", line, f"{line}        open({str(tmp_path / 'words.txt')!r}).close()\n")
    said = " ".join(run("check", "--dir", game, grader=grader).out.split())
    assert "changed since they passed" in said
    assert "outside your game's folder" in said


def test_what_is_kept_is_what_was_checked_whatever_is_saved_meanwhile(game, grader):
    checked = append(game / "window.py", "# checked\n")

    class Interrupted:
        def grade(self, *question):
            break_window(game)
            return grader.grade(*question)

    assert run("check", 1, "--dir", game, grader=Interrupted()).code == 0
    assert kept.read(game, kept.passes_of(game, WINDOW)[0]).files["window.py"] == checked


def test_a_pass_that_cannot_be_kept_is_said(game, grader, monkeypatch):
    monkeypatch.setattr(kept, "KEPT_BYTES", 0)
    ran = run("check", 1, "--dir", game, grader=grader)
    assert ran.code == 0
    assert "could not keep a copy" in ran.err


def test_a_kept_pass_opens_the_solution_and_outlasts_a_reset_that_starts_the_lesson_again(
    game, grader
):
    edit(game / "window.py", "window.show()", "pass")
    assert run("solution", 1, "--dir", game, grader=grader).code == 0
    assert Workspace(game).read_state().shown == ["1"]

    assert run("reset", 1, "--dir", game, grader=grader).code == 0
    [own] = keeping.check(Workspace(game), grader, [WINDOW]).objectives
    assert (own.changed, own.kept_score) == (False, 10)
    assert progress.hints_for(own)[1]


def test_a_changed_objective_is_not_skipped(floaty, grader):
    class OnlyPhysics:
        def grade(self, folder, _, earned):
            return grader.grade(folder, [PHYSICS], earned)

    before = contents(floaty)
    assert "restore 6" in run("skip", 6, "--dir", floaty, grader=OnlyPhysics()).out
    assert (contents(floaty), Workspace(floaty).read_state().skipped) == (before, [])


def small_game(tmp_path, grader, solved):
    game = lifecycle.create(tmp_path / "small", solved)
    keeping.check(game, grader, [find_objective(str(solved))])
    return game.folder


def test_restore_takes_back_only_what_is_in_the_way_after_a_backup(tmp_path, grader):
    game = small_game(tmp_path, grader, 1)
    passing = (game / "window.py").read_bytes()
    append(game / "timestep.py", "# later work\n")
    break_window(game)
    before = contents(game)

    assert "passes again" in run("restore", "--dir", game, grader=grader).out
    assert contents(game) == before | {"window.py": passing}
    [backup] = (game / ".jumpstart/backups").iterdir()
    assert contents(backup) == {"window.py": before["window.py"]}

    ran = run("restore", 5, "--dir", game, grader=grader)
    assert ran.code == 2
    assert "no kept pass" in ran.err


def test_restore_keeps_later_objectives_lines_in_game_py(tmp_path, grader):
    game = small_game(tmp_path, grader, 2)
    later = stages.modules_at(3)
    write_files(game, later)
    edit(game / "game.py", "            break\n", "            pass\n")
    ran = run("restore", 2, "--dir", game, grader=grader)
    assert (game / "game.py").read_text("utf-8") == later["game.py"]
    assert "undid" not in ran.out


def test_restore_says_whose_work_it_has_to_undo(tmp_path, grader):
    game = small_game(tmp_path, grader, 2)
    write_files(game, stages.modules_at(3))
    edit(game / "game.py", "game = Game(resources)", "game = Game(resources")
    ran = run("restore", 2, "--dir", game, grader=grader)
    assert "undid work on Objective 3" in ran.out
    assert "lines of yours that game.py now lacks" in ran.out


def test_edits_are_kept_with_the_present_line_ends():
    merged = keep_edits(b"a\nb\nc\n", b"1\r\na\r\nbad\r\nc\r\n2\r\n", lambda it: b"bad" not in it)
    assert merged == b"1\r\na\r\nb\r\nc\r\n2\r\n"


def test_grade_counts_a_kept_pass_however_it_comes_and_no_mere_record(floaty, grader, tmp_path):
    sent, config = tmp_path / "class", tmp_path / "grading.toml"
    sent.mkdir()
    (floaty / "saves").mkdir()
    ran = run("submit", "--dir", floaty, "--out", sent / "submitted.zip", grader=grader)
    assert "handing in earns 100/100" in ran.out
    shutil.make_archive(str(sent / "zipped"), "zip", tmp_path, "my-game")
    shutil.copytree(floaty, sent / "copied")
    shutil.copytree(floaty, sent / "damaged").joinpath(*KEPT).write_bytes(b"PK")
    forged = lifecycle.create(sent / "forged")
    shutil.copy(floaty.joinpath(*STATE), forged.state_file)
    kept.keep(forged, snapshot_of(forged.folder), [PHYSICS])

    def grade(settings):
        config.write_text(f"objectives = [6]\n{settings}", "utf-8")
        options = "--out", tmp_path / "out", "--config", config, "--no-sandbox", "--jobs", 1
        assert run("grade", sent, *options).code == 0
        return rows_of(tmp_path / "out/grades.csv")

    rows = grade("")
    scores = {name: int(row["score"]) for name, row in rows.items()}
    assert 0 < (present := scores.pop("damaged")) < 20
    assert scores == {"submitted": 20, "zipped": 20, "copied": 20, "forged": 0}
    assert "kept pass" in rows["copied"]["notes"]
    assert "does not pass here" in rows["forged"]["notes"]
    assert "damaged" in rows["damaged"]["notes"]
    for name in "submitted", "zipped", "copied":
        assert (tmp_path / "out/games" / name / "saves").is_dir()
    for page, words in [
        ("report.html", "20 <small>kept"),
        ("feedback/copied.html", "has changed since it passed"),
        ("code/copied.html", "physics.py (kept pass of 6)"),
    ]:
        assert words in (tmp_path / "out" / page).read_text("utf-8")

    rows = grade("kept_passes = false")
    assert {rows[name]["score"] for name in rows if name != "forged"} == {str(present)}


def test_improved_games_keep_full_marks_in_class(floaty):
    for name in "title-in-game", "walking-feet", "score-in-empty-folder":
        own_games.improve(floaty, own_games.GAMES[name])
    result = grade_hand_in(floaty, None, "none" if sandbox_problem() else "sandbox")
    assert result.score < result.kept_score == 100
    assert not any(check.mistake for each in result.objectives for check in each.checks)


def test_the_setting_has_to_be_true_or_false(tmp_path):
    write_files(tmp_path, {"grading.toml": '\nkept_passes = "no"'})
    with pytest.raises(UserError, match="line 2: kept_passes should be true or false"):
        read_config(tmp_path / "grading.toml")


def test_the_cache_notices_kept_passes_and_empty_folders(game):
    def key():
        return make_job(game, ("1",), "none", "tool").key

    keys = [key()]
    game.joinpath(*KEPT).unlink()
    keys.append(key())
    (game / "saves").mkdir()
    assert len({*keys, key()}) == 3


@pytest.mark.parametrize("fault", ["link", "checksum", "huge"])
def test_bad_kept_data_in_a_zip_costs_only_itself(game, tmp_path, fault, monkeypatch):
    sent, passes = tmp_path / "sent.zip", game.joinpath(*KEPT).read_bytes()
    entry = zipfile.ZipInfo("/".join(KEPT))
    entry.external_attr = (0o120777 if fault == "link" else 0o100644) << 16
    with zipfile.ZipFile(sent, "w") as archive:
        for name, content in {**contents(game), entry: passes}.items():
            archive.writestr(name, content)
    if fault == "checksum":
        sent.write_bytes(sent.read_bytes().replace(passes, passes[::-1]))
    monkeypatch.setattr(kept, "KEPT_BYTES", 10 if fault == "huge" else kept.KEPT_BYTES)
    remarks = unpack_game([sent], tmp_path / "received")
    assert remarks == ["Its kept passes are damaged or too large, so they were left out."]
    assert contents(tmp_path / "received") == contents(game)


def test_the_first_pass_stands_in_for_a_latest_that_fails_in_class(game):
    break_window(game)
    kept.keep(Workspace(game), snapshot_of(game), [WINDOW])
    result = grade_hand_in(game, [WINDOW], "none")
    assert result.score < result.kept_score == 10
    record = gradescope.graded(result)
    assert record["score"] == record["tests"][0]["score"] == 10
    assert "kept pass" in record["tests"][0]["output"]


def test_only_what_falls_short_is_run_again_and_a_broken_tool_is_not_blamed_on_a_copy(game):
    claims, asked = Claims(game, lambda: Snapshot({})), []
    present = Result((result_with(WINDOW), result_with(PLAYER, Check("", "failed", 1))))

    def fails_on_copies(folder, objectives):
        asked.extend(objectives)
        if folder != game:
            raise ToolError("The checker could not start its worker.")
        return present

    assert "earns nothing" in claims.proven(present, fails_on_copies).refusal
    assert set(asked) == {PLAYER}
    with pytest.raises(ToolError):
        claims.proven(present, lambda _, objectives: fails_on_copies(None, objectives))


def test_a_teacher_sees_what_came_solved_even_without_the_state(tmp_path, grader):
    game = small_game(tmp_path, grader, 1)
    game.joinpath(*STATE).unlink()
    remarks = unpack_game([game], tmp_path / "received")
    assert remarks == ["Began with the course's solution, by new --solved, for: 1."]
    assert skipped_objectives(tmp_path / "received") == ["1"]


def test_the_finish_offers_the_workshops_that_are_left(game):
    with Workspace(game).edit_state() as state:
        state.passed = ["alive", "levels"]
    (offer, command), (_, race), (_, export), _ = progress.what_next(Workspace(game))
    assert "(coins, hazards, catch)" in offer
    assert "quest coins" in command
    assert "race" in race
    assert "export" in export
