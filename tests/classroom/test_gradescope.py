"""The autograder, run in Gradescope's layout of folders."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from jumpstart.classroom import gradescope
from jumpstart.classroom.gradescope import write_autograder
from jumpstart.course.stages import write_game
from jumpstart.errors import ToolError
from jumpstart.files.folders import KEPT
from kits.course import released
from kits.learner import append, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return write_autograder(tmp_path_factory.mktemp("bundle"))


@pytest.fixture
def root(bundle):
    """Open to every user, as /autograder is, and as pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        shutil.unpack_archive(bundle, root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        (root / "venv").symlink_to(sys.prefix)
        (root / "submission").mkdir()
        (root / "results").mkdir()
        yield root


def run_autograder(root):
    subprocess.run([root / "run_autograder"], cwd=root, check=True)
    return results(root)


def results(root):
    return json.loads((root / "results/results.json").read_text(encoding="ascii"))


def test_the_scripts_are_at_the_top_and_executable(bundle):
    with zipfile.ZipFile(bundle) as archive:
        for name in "setup.sh", "run_autograder":
            assert archive.getinfo(name).external_attr >> 16 == 0o100755
            assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
            subprocess.run(["bash", "-n"], input=archive.read(name), check=True)
        assert b"pysdl2-dll" in archive.read("requirements.txt")


@pytest.mark.parametrize("teachers", released("*-class.zip"))
def test_a_released_script_still_runs_the_autograder(root, teachers):
    with zipfile.ZipFile(teachers) as archive:
        (root / "run_autograder").write_bytes(archive.read("gradescope/run_autograder"))
    write_game(root / "submission", 1)
    assert run_autograder(root)["score"] == 10


def test_a_kept_pass_counts_unless_the_autograder_was_made_without(root, game_at, grader, tmp_path):
    game = game_at(1)
    run("check", 1, "--dir", game, grader=grader)
    write_game(game, 0)
    shutil.copytree(game, root / "submission/my-game")
    assert run_autograder(root)["score"] == 10
    assert run("release", tmp_path / "off", "--for", "gradescope", "--no-kept-passes").code == 0
    shutil.unpack_archive(tmp_path / "off/autograder.zip", root / "source")
    assert run_autograder(root)["score"] == 0


def test_a_submitted_game_gets_the_score_and_advice_of_check(root, game_at, grader):
    game = game_at(6)
    assert run("skip", 7, "--dir", game, grader=grader).code == 0
    game.joinpath(*KEPT).unlink()
    source = (game / "physics.py").read_text(encoding="utf-8")
    (game / "physics.py").write_text(source.replace("vy +=", "vy ="), encoding="utf-8")
    run("submit", "--dir", game, grader=grader)
    shutil.unpack_archive(game / "submission.zip", root / "submission")
    record, at_home = run_autograder(root), grader.grade(game)

    assert 60 < record["score"] == at_home.score < 90
    assert [(t["number"], t["score"], t["max_score"], t["status"]) for t in record["tests"]] == [
        (each.objective.key, each.score, each.max_score, "passed" if each.passed else "failed")
        for each in at_home.objectives
    ]
    for line in at_home.objectives[5].first_problem.message.splitlines():
        assert line in record["tests"][5]["output"]
    assert "skip for: 7" in record["output"]
    assert record["leaderboard"] == []


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_student_code_runs_as_a_user_who_cannot_reach_the_grading(root, game_at):
    game = game_at(8)
    private = ["source/requirements.txt", "results/canary", "submission_metadata.json"]
    for name in private:
        (root / name).write_bytes(b"canary")
    paths = [str(root / name) for name in private]
    append(
        game / "stopwatch.py",
        f"import os\nassert os.access({str(root / 'run_autograder')!r}, os.R_OK)\n"
        f"assert os.getuid() != 0 and not any(os.access(p, os.R_OK) for p in {paths!r})\n"
        f"assert not os.access({str(root / 'results')!r}, os.W_OK)\n",
    )
    shutil.copytree(game, root / "submission/my-game")
    assert run_autograder(root)["score"] == 100


def test_student_text_stays_text(root, game_at):
    game = game_at(0)
    append(game / "window.py", 'raise ValueError("<script>x</script> \\0 \\ud800 \\x1b[2J")\n')
    shutil.make_archive(root / "submission/game", "zip", game)
    assert gradescope.run(root) == 0
    record = results(root)
    output = record["tests"][0]["output"]
    assert record["score"] == 0
    assert "<script>x</script>" in output
    assert not set(output) & set("\0\ud800\x1b")
    assert {record[f"{each}_format"] for each in ("output", "test_output", "test_name")} == {"text"}


def test_an_upload_with_no_game_is_told_so(root):
    (root / "submission/essay.docx").write_bytes(b"words")
    record = run_autograder(root)
    assert (record["score"], record["extra_data"]) == (0, {"status": "unreadable"})
    assert "essay.docx" in record["output"]
    assert "start.py submit" in record["output"]


def test_a_fault_of_the_tool_leaves_no_score(root, game_at):
    shutil.copytree(game_at(8), root / "submission/my-game")
    (root / "results/results.json").write_bytes(b'{"score": 0}')
    (root / "source/course/graders/experiments/common.py").write_bytes(b"raise OSError\n")
    ran = subprocess.run([root / "run_autograder"], capture_output=True, encoding="utf-8")
    assert ran.returncode == 3
    assert "no score" in ran.stdout
    assert not (root / "results/results.json").exists()


def test_a_passing_fault_gets_a_second_try(root, game_at, grader, monkeypatch):
    faults = [ToolError("busy")]

    def grade(folder, *how):
        if faults:
            raise faults.pop()
        return grader.grade(folder)

    monkeypatch.setattr(gradescope, "grade_hand_in", grade)
    shutil.copytree(game_at(1), root / "submission/my-game")
    assert gradescope.run(root) == 0
    assert results(root)["score"] == 10


def test_each_assignment_has_an_autograder_with_its_own_rules(root, tmp_path, grader):
    config = tmp_path / "term.toml"
    config.write_text(
        """
        [assignments.week1]
        objectives = [1]
        [assignments.week2]
        objectives = [1, 2, 3]
        weights = { 1 = 1, 2 = 2.5, 3 = 4 }
        kept_passes = false
        count_skipped = false
        """,
        encoding="utf-8",
    )
    ran = run("release", tmp_path / "out", "--for", "gradescope", "--config", config)
    assert "worth 7.5 autograder points" in ran.out
    game = root / "submission"
    run("new", game, "--solved", 1)
    write_game(game, 3)
    run("check", 3, "--dir", game, grader=grader)
    write_game(game, 2)

    def graded(name):
        shutil.rmtree(root / "source")
        shutil.unpack_archive(tmp_path / f"out/autograder-{name}.zip", root / "source")
        record = run_autograder(root)
        return record["score"], [(it["score"], it["max_score"]) for it in record["tests"]]

    assert graded("week1") == (10, [(10, 10)])
    assert graded("week2") == (2.5, [(0, 1), (2.5, 2.5), (0, 4)])


def test_an_autograder_that_names_no_assignment_grades_the_course(root):
    (root / "source/assignment.json").unlink()
    write_game(root / "submission", 1)
    assert "Score: 10/100" in run_autograder(root)["output"]
