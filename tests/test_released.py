"""What learners and teachers wrote and stored with each version of the course still works."""

import json
import re
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest

from jumpstart.classroom.hand_in import grade_hand_in
from jumpstart.classroom.submission import skipped_objectives, unpack_game
from jumpstart.cli import main
from jumpstart.course import paths
from jumpstart.course.objectives import find_objective
from jumpstart.course.schedule import read_schedule
from jumpstart.files.writing import write_files
from jumpstart.moved import MOVED
from jumpstart.workspace import Workspace
from jumpstart.workspace.contents import edited_givens, supplied_digest
from kits.classroom import game, rows_of
from kits.course import check_in, copy_course, python_in, released
from kits.learner import run

each_version = pytest.mark.parametrize("saved", released("*[0-9].zip"))


@each_version
def test_the_game_and_its_quests_still_pass(grader, tmp_path, saved):
    unpack_game([saved], tmp_path)
    workspace = Workspace(tmp_path)
    assert "3" in skipped_objectives(tmp_path)
    assert workspace.quests
    assert grader.grade(tmp_path, workspace.objectives).passed


@pytest.mark.parametrize("saved", released("*[0-9].zip")[1:])
def test_a_kept_pass_still_earns_its_points(tmp_path, saved):
    unpack_game([saved], tmp_path)
    write_files(tmp_path, {"physics.py": ""})
    result = grade_hand_in(tmp_path, [find_objective("6")], "none")
    assert (result.score, result.kept_score) == (0, 20)


@each_version
def test_the_state_the_map_and_the_run_still_open(tmp_path, saved):
    shutil.unpack_archive(saved, tmp_path)
    assert Workspace(tmp_path).read_state().hints == {"6.2": 2}
    verified = run(
        "verify", tmp_path / "runs/mine.json", "--map", tmp_path / "maps/mine.map", "--json"
    )
    assert json.loads(verified.out)["valid"]


@each_version
def test_a_released_given_is_not_taken_for_an_edited_one(tmp_path, saved, monkeypatch):
    shutil.unpack_archive(saved, tmp_path)
    digests = Workspace(tmp_path).read_state().supplied
    older = [
        name
        for name, path in Workspace(tmp_path).supplied_files.items()
        if name.startswith("given/") and digests.get(name) not in (None, supplied_digest(path))
    ]
    write_files(tmp_path, dict.fromkeys(older, "# as it was"))
    assert edited_givens(tmp_path) == older
    released_digests = {tmp_path / name: digests[name] for name in older}
    monkeypatch.setattr("jumpstart.workspace.contents.supplied_digest", released_digests.get)
    assert edited_givens(tmp_path) == []


@pytest.mark.parametrize("teachers", released("*-class.zip"))
def test_a_graded_class_is_graded_again_in_its_own_folder(tmp_path, teachers):
    shutil.unpack_archive(teachers, tmp_path)
    out = tmp_path / "out"
    before = {name: (out / name).read_bytes() for name in ("grades.csv", "gradebook-filled.csv")}
    words = ["grade", tmp_path / "class", "--out", out, "--no-sandbox"]
    assert main(list(map(str, words))) == 0
    assert {path.name for path in out.glob("*.csv")} == set(before)
    assert (out / "gradebook-filled.csv").read_bytes() == before["gradebook-filled.csv"]
    now = (out / "grades.csv").read_bytes().splitlines()
    for old, new in zip(before["grades.csv"].splitlines(), now, strict=True):
        assert (new + b",").startswith(old + b",")  # it has only gained columns
    assert rows_of(out / "grades.csv")["blank"]["score"] == "5"


@pytest.mark.parametrize("term", released("*-term.zip"))
def test_a_term_takes_a_latecomer_and_keeps_the_rest(tmp_path, term):
    shutil.unpack_archive(term, tmp_path)
    write_files(tmp_path / "late/latecomer", game(1))
    words = ["grade", tmp_path / "late", "--out", tmp_path / "out", "--assignment", "week1"]
    assert main([*map(str, words), "--no-sandbox"]) == 0
    assert (tmp_path / "out/term.csv").read_text(encoding="utf-8").splitlines() == [
        "student,week1,week2,total",
        "begun,10,14,24",
        "blank,2,1,3",
        "latecomer,10,,10",
    ]


@pytest.mark.parametrize("term", released("*-term.zip"))
def test_a_schedule_and_a_catch_up_file_still_open(tmp_path, term):
    shutil.unpack_archive(term, tmp_path)
    weeks = read_schedule(tmp_path / "edition/objectives/schedule.json").assignments
    assert [(it.name, it.max_points, it.by_hand) for it in weeks] == [
        ("week1", 10, 0),
        ("week2", 20, 5),
    ]
    assert main(["new", str(tmp_path / "game")]) == 0
    assert main(["catch-up", str(tmp_path / "catch-up.json"), "--dir", str(tmp_path / "game")]) == 0


@pytest.mark.parametrize("names", released("*-names.json"))
def test_every_released_name_can_be_imported(solved, names):
    for module, wanted in json.loads(names.read_bytes())["modules"].items():
        found = {}
        exec(f"from {module} import {', '.join(wanted.split())}", found)
        assert set(wanted.split()) <= set(found)


@pytest.mark.parametrize("names", released("*-names.json"))
def test_every_released_command_has_its_flags(capsys, names):
    for command, flags in json.loads(names.read_bytes())["commands"].items():
        with pytest.raises(SystemExit):
            main([*command.split(), "--help"])
        assert set(flags.split()) <= set(re.findall(r"--?[\w-]+", capsys.readouterr().out))


def test_a_moved_module_is_the_very_one_that_it_moved_to():
    for old, new in MOVED.items():
        if "probe" not in new and ("nbgrader" not in new or find_spec("nbgrader")):
            assert import_module(old) is import_module(new)


def test_the_files_of_an_older_release_underneath_do_no_harm(tmp_path):
    course = copy_course(tmp_path)
    stale = {f"src/{old.replace('.', '/')}.py": "raise SystemExit(9)" for old in MOVED}
    write_files(course, stale)
    code = "import jumpstart.grading.plots, jumpstart.cli; jumpstart.cli.main(['new', 'g'])"
    assert python_in(course, "-c", code).returncode == 0
    assert check_in(course, course / "g", 1)["status"] == "failed"


def test_the_documented_api_exists():
    manual = (paths.ROOT / "docs/api.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(jumpstart[\w.]*)` \| (.*?) \|", manual, re.MULTILINE)
    assert len(rows) > 20
    for module, names in rows:
        if "probe" not in module and ("nbgrader" not in module or find_spec("nbgrader")):
            lacking = set(re.findall(r"`(\w+)`", names)) - set(dir(import_module(module)))
            assert not lacking, module
