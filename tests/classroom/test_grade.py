import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from urllib.parse import unquote

import psutil
import pytest

from jumpstart.classroom import jobs
from jumpstart.classroom.grade import Request, grade_class
from jumpstart.classroom.jobs import run_job, tool_digest
from jumpstart.classroom.sample_class import write_sample_class
from jumpstart.cli import main
from jumpstart.course import paths
from jumpstart.errors import ToolError, UserError
from jumpstart.grading.sandbox import sandbox_problem
from kits.classroom import game, outputs_of, rows_of, write, zipped

FIRST_ONLY = "objectives = [1]\n"


def grade_words(source, out, *more):
    words = ["grade", source, "--out", out, *more, *(["--no-sandbox"] if sandbox_problem() else [])]
    return [*map(str, words)]


def sample_words(source, out, *more):
    folder = source.parent
    files = ["--config", folder / "grading.toml", "--gradebook", folder / "gradebook.csv"]
    return grade_words(source, out, *files, *more)


def assert_as_expected(source, out):
    expected, got = rows_of(source.parent / "expected.csv"), rows_of(out / "grades.csv")
    assert {name: (row["status"], row["score"]) for name, row in got.items()} == {
        name: (row["status"], row["score"]) for name, row in expected.items()
    }


@pytest.fixture(scope="module")
def small_class(tmp_path_factory):
    """A sample class of four, and its outputs from two workers."""
    source = write_sample_class(tmp_path_factory.mktemp("class"), 4, "plain")
    assert main(sample_words(source, source.parent / "out", "--jobs", 2)) == 0
    return source, source.parent / "out"


@pytest.fixture
def in_process(monkeypatch):
    """Saves starting a pool, and lets a test see into it."""
    monkeypatch.setattr(jobs, "_process", lambda: ThreadPoolExecutor(1))


@pytest.fixture
def quickly(tmp_path, in_process):
    """Grades the first objective of the class in tmp_path, with some more files added."""

    def run(files, config=None):
        write(tmp_path / "class", files)
        path = config and write(tmp_path, {"c.toml": FIRST_ONLY + config}) / "c.toml"
        summary = grade_class(Request(tmp_path / "class", tmp_path / "out", path, guard="none"))
        return summary.games_run, {m.student.id: (m.status, m.score) for m in summary.marks}

    return run


def test_every_kind_of_submission_gets_its_score_and_canvas_gets_them_back(tmp_path):
    assert main(["sample-class", str(tmp_path), "--size", "7", "--for", "canvas"]) == 0
    source, out = tmp_path / "submissions.zip", tmp_path / "out"
    original = (tmp_path / "gradebook.csv").read_bytes()
    assert main(sample_words(source, out)) == 0
    assert_as_expected(source, out)
    assert (tmp_path / "gradebook.csv").read_bytes() == original
    assert b"10001,sample-001,Sample,100\n" in (out / "gradebook-filled.csv").read_bytes()
    with zipfile.ZipFile(source) as sent, zipfile.ZipFile(out / "feedback.zip") as returned:
        assert returned.namelist() == sent.namelist()
        inner = zipfile.ZipFile(io.BytesIO(returned.read(sent.namelist()[1])))
    assert b"Sample Student 002" in inner.read("feedback.html")


def test_moodle_gets_its_grades_and_feedback_back(tmp_path, in_process):
    source = write_sample_class(tmp_path, 2, "moodle")
    assert main(sample_words(source, tmp_path / "out")) == 0
    assert_as_expected(source, tmp_path / "out")
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as returned:
        page = returned.read("Sample Student 002_10002_assignsubmission_file_feedback.html")
    assert b"Late by 1 day" in page


def test_a_tap_enlarges_a_picture_on_a_students_page(small_class, browser):
    pages = sorted((small_class[1] / "feedback").glob("*.html"))
    pictured = next(each for each in pages if "<figure" in each.read_text("utf-8"))
    phone = {"viewport": {"width": 390, "height": 660}, "is_mobile": True, "has_touch": True}
    with browser.new_context(**phone, offline=True) as context:
        page = context.new_page()
        page.goto(pictured.as_uri())
        picture, large = page.locator("figure img:visible").first, page.locator("#zoom img")
        small = picture.bounding_box()["width"]
        picture.tap()
        assert large.bounding_box()["width"] >= 1.4 * small
        page.keyboard.press("Escape")
        assert not large.is_visible()


def test_a_result_in_class_is_the_result_at_home(small_class, grader):
    source, out = small_class
    assert_as_expected(source, out)
    record = json.loads((out / "results.json").read_bytes())["students"][2]
    assert record["result"] == grader.grade(source / record["student"]).to_json()


def test_the_report_tells_who_is_stuck_and_its_links_lead_somewhere(small_class):
    _, out = small_class
    report = (out / "report.html").read_text("utf-8")
    stuck = report.partition("The player falls faster on every update")[2].partition("</details>")
    assert "Sample Student 003" in stuck[0]
    assert "Gravity seems to replace the speed" in report
    links = [unquote(it) for it in re.findall(r'<a [^>]*href="([^"#]+)', report)]
    assert "code/sample-003.html" in links
    assert all((out / link).is_file() for link in links)


def test_a_killed_run_resumes_to_the_same_files(small_class, tmp_path, capsys):
    source, reference = small_class
    words = sample_words(source, tmp_path, "--jobs", 1)
    with subprocess.Popen([sys.executable, "-m", "jumpstart", *words]) as run:
        while not list(tmp_path.glob(".jumpstart-grading/results/*.json")):
            assert run.poll() is None
            time.sleep(0.02)
        workers = psutil.Process(run.pid).children()
        run.kill()
    assert main(words) == 0
    assert "Games run: 4" not in capsys.readouterr().out
    assert outputs_of(tmp_path) == outputs_of(reference)
    assert all(each.status() == "zombie" for each in psutil.wait_procs(workers, 5)[1])


def test_a_dask_cluster_gives_the_same_files(small_class, tmp_path):
    distributed = pytest.importorskip("distributed")
    source, reference = small_class
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert main(sample_words(source, tmp_path, "--scheduler", cluster.scheduler_address)) == 0
    assert outputs_of(tmp_path) == outputs_of(reference)


def test_only_what_changed_is_graded_again_and_overrides_survive(quickly, monkeypatch):
    files = game(0, "a", "a/") | game(0, "b", "b/") | {"c.zip": b"PK", "d/.DS_Store": b""}
    expected = {"a": ("graded", 7), "c": ("unreadable", None), "d": ("missing", None)}
    assert quickly(files, "[overrides]\na = 7") == (2, expected | {"b": ("graded", 0)})
    assert quickly(game(1, "b", "b/")) == (1, expected | {"b": ("graded", 10)})
    assert quickly({}, "[weights]\n1 = 2.5")[1]["b"] == ("graded", Decimal("2.5"))
    assert quickly({})[0] == 0
    monkeypatch.setattr("jumpstart.classroom.jobs.tool_digest", lambda: "another version")
    assert quickly({})[0] == 2


def test_a_changed_grader_changes_the_digest(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "GRADERS", shutil.copytree(paths.GRADERS, tmp_path / "graders"))
    before = tool_digest()
    write(paths.GRADERS, {"test_01_window.py": b""})
    assert tool_digest() != before


def test_a_change_in_any_part_of_the_tool_changes_the_digest(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "PACKAGE", shutil.copytree(paths.PACKAGE, tmp_path / "jumpstart"))
    changed = sorted(paths.PACKAGE.glob("*/__init__.py"))
    digests = {tool_digest()}
    for path in changed:
        path.write_bytes(b"")
        digests.add(tool_digest())
    assert len(digests) == len(changed) + 1 > 10


def test_a_game_is_unpacked_once_and_graded_where_it_lies(quickly, tmp_path, monkeypatch):
    graded = []
    monkeypatch.setattr(jobs, "run_job", lambda *job: graded.append(job[0]) or run_job(*job))
    assert quickly({"a.zip": zipped(game(1))}, "#") == (1, {"a": ("graded", 10)})
    assert graded == [(tmp_path / "out/games/a").resolve()]


def test_a_map_of_nothing_but_commas_holds_nobody_up(tmp_path, in_process):
    commas = b"0" + b"," * 180_000
    write(tmp_path, game(8, under="in/a/") | {"in/a/resources/default.map": commas})
    assert main(grade_words(tmp_path / "in", tmp_path / "out")) == 0
    assert rows_of(tmp_path / "out/grades.csv")["a"]["score"] == "99"  # the game cannot start


def test_a_fault_of_the_tool_is_an_error_and_is_not_kept(quickly, monkeypatch):
    def fail(*_):
        raise ToolError("The grader failed.")

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "run_job", fail)
        assert quickly(game(1, "a", "a/"), "#")[1] == {"a": ("error", None)}
    assert quickly({}) == (1, {"a": ("graded", 10)})


def die_on_request(folder, *how):
    if b"Made by doomed" in (folder / "game.py").read_bytes():
        os._exit(1)
    return run_job(folder, *how)


def test_a_pool_process_that_dies_costs_nobody_else(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "run_job", die_on_request)
    write(tmp_path, game(1, "doomed", "in/a/") | game(1, "b", "in/b/") | {"c.toml": FIRST_ONLY})
    words = grade_words(tmp_path / "in", tmp_path / "out", "--config", tmp_path / "c.toml")
    assert main([*words, "--jobs", "1"]) == 3
    rows = rows_of(tmp_path / "out" / "grades.csv").values()
    assert [(row["status"], row["score"]) for row in rows] == [("error", ""), ("graded", "10")]


def test_names_stay_text_and_skips_show(tmp_path, in_process):
    names = ["=SUM(1)", "<img src=x>", "same", "SAME"]
    work = game() | {"submission.json": '{"skipped": ["1"]}', "conftest.py": "raise SystemExit"}
    download = zipped({f"{name}.zip": zipped(work) for name in names})
    write(tmp_path, {"class.zip": download, "c.toml": FIRST_ONLY})
    out = tmp_path / "out"
    assert main(grade_words(tmp_path / "class.zip", out, "--config", tmp_path / "c.toml")) == 0
    rows = rows_of(out / "grades.csv")
    assert set(rows) == {"'=SUM(1)", *names[1:]}
    assert {(row["score"], row["skipped"]) for row in rows.values()} == {("10", "1")}
    assert len({path.name.lower() for path in (out / "feedback").iterdir()}) == len(names)
    assert not any(b"<img src=x" in page.read_bytes() for page in out.rglob("*.html"))


def test_the_instructors_files_are_never_lost(quickly, tmp_path):
    out = write(tmp_path / "out", {"grades.csv": b"last year's"})
    with pytest.raises(UserError, match="would replace"):
        quickly({"a.zip": b"PK"})
    (out / "grades.csv").unlink()
    quickly({})
    write(out, {"grades.csv": b"edited"})
    quickly({})
    assert [path.read_bytes() for path in out.glob("grades-edited-*.csv")] == [b"edited"]
    with pytest.raises(UserError, match="would replace"):
        grade_class(Request(tmp_path / "class", out, gradebook=out / "grades.csv"))


def test_outputs_inside_the_class_folder_are_not_a_student(tmp_path):
    write(tmp_path, {"a.zip": b"PK"})
    for _ in range(2):
        assert main(grade_words(tmp_path, tmp_path / "out")) == 0
    assert list(rows_of(tmp_path / "out" / "grades.csv")) == ["a"]


def test_without_a_sandbox_it_stops_and_names_the_flag(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(jobs, "sandbox_problem", lambda: "The sandbox needs bubblewrap.")
    write(tmp_path, game(under="class/a/"))
    assert main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out")]) == 2
    assert "--no-sandbox" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
