"""The real nbgrader commands, on a course and an exchange in a temporary folder."""

import csv
import io
import json
import os
import re
import shlex
import shutil
import sys
import sysconfig
import zipfile
from contextlib import redirect_stderr, suppress
from dataclasses import dataclass
from html import unescape
from importlib.util import find_spec
from pathlib import Path

import pytest

from jumpstart.classroom import nbgrader_course
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.course.stages import modules_at, write_game
from jumpstart.errors import ToolError, UserError
from jumpstart.grading.sandbox import sandbox_problem
from jumpstart.learner import notebook
from jumpstart.workspace import Workspace
from kits.course import released
from kits.learner import run
from kits.release import files_in

needs_nbgrader = pytest.mark.skipif(
    not find_spec("nbgrader") or sys.platform == "win32",
    reason="needs the extra `nbgrader`, whose exchange does not run on Windows",
)

pytestmark = pytest.mark.filterwarnings("ignore:::nbgrader.*")

NOTEBOOK = "platformer/platformer.ipynb"
MARKUP = "<script>alert('$x$')</script>"


@dataclass
class School:
    top: Path

    @property
    def course(self):
        return self.top / "course"

    def home(self, student):
        return self.top / "homes" / student

    def nbgrader(self, *words, student=None, code=0):
        """Runs a command and returns its log. A process for each would take a minute in all."""
        from jupyter_core.application import NoStart
        from nbgrader.apps.nbgraderapp import NbGraderApp

        if student:
            words += (f"--Exchange.root={self.top / 'exchange'}", "--course=jumpstart")
        status = 0
        with pytest.MonkeyPatch.context() as patch, redirect_stderr(io.StringIO()) as log:
            patch.chdir(self.home(student) if student else self.course)
            patch.setattr(sys, "path", list(sys.path))
            patch.setattr(sys, "excepthook", sys.excepthook)
            app = NbGraderApp.instance()
            try:
                app.initialize(list(words))
                with suppress(NoStart):  # how Jupyter says that a subcommand has run
                    app.start()
            except SystemExit as end:
                status = end.code
            finally:
                app.reset()
        assert status == code, log.getvalue()
        return log.getvalue()

    def hand_in(self, student, assignment="platformer"):
        """The released assignment, as if `student` had submitted it and it had been collected."""
        work = self.course / "submitted" / student / assignment
        shutil.copytree(self.course / "release" / assignment, work)
        (work / "timestamp.txt").write_text("2030-01-01 00:00:00 UTC", encoding="utf-8")
        return work

    def configure(self, line):
        with (self.course / "nbgrader_config.py").open("a", encoding="utf-8") as config:
            config.write(f"{line}\n")

    def export(self, code=0):
        log = self.nbgrader("export", code=code)
        with (self.course / "grades.csv").open(encoding="utf-8", newline="") as sheet:
            return {row["student_id"]: row["score"] for row in csv.DictReader(sheet)}, log

    def gradebook(self):
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.course / 'gradebook.db'}", "jumpstart")


def edit_notebook(path, change):
    content = json.loads(path.read_bytes())
    content["cells"] = change(content["cells"])
    path.write_text(json.dumps(content), encoding="utf-8")


def new_cell(source, name=None, **flags):
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    metadata = {"nbgrader": plain | flags | {"grade_id": name}} if name else {}
    rest = {"execution_count": None, "outputs": [], "id": name or "added"}
    return {"cell_type": "code", "metadata": metadata, "source": source, **rest}


def do_part_and_meddle(folder, canary):
    """Three objectives and a piece of the fourth, with all that must not change the score."""
    game = folder / "my-game"
    write_game(game, 4)
    player = (game / "player.py").read_text(encoding="utf-8")
    (game / "player.py").write_text(player.replace("- camera.x", "+ camera.x"), encoding="utf-8")
    with (game / "stopwatch.py").open("a", encoding="utf-8") as module:
        module.write(f"\nraise ValueError({MARKUP!r})\n")
    touch = f"open({str(canary)!r}, 'w').close()\n"
    for stray in "conftest.py", "pytest.py", "my-game/conftest.py", "my-game/given/collision.py":
        (folder / stray).write_text(touch, encoding="utf-8")
    write_game(folder / "another-game", 8)

    def meddle(cells):
        cells[-1]["source"] = "10"
        cells[-1]["metadata"]["nbgrader"]["points"] = 1000
        cells[-3]["metadata"]["nbgrader"] = {"grade": True}
        del cells[-5]
        return [new_cell(touch + MARKUP), new_cell("50", "mine", grade=True, points=50), *cells]

    edit_notebook(folder / "platformer.ipynb", meddle)


@pytest.fixture
def school(tmp_path, monkeypatch):
    for name in "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR":
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    # nbgrader runs alembic by name, as it could in an activated environment.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    school = School(tmp_path)
    nbgrader_course.build(school.course, 0)
    (tmp_path / "exchange").mkdir()
    school.configure(f"c.Exchange.root = {str(tmp_path / 'exchange')!r}")
    if sandbox_problem():
        school.configure("c.RunChecks.sandbox = False")
    return school


@needs_nbgrader
def test_the_whole_cycle_exports_the_scores_that_check_gives(school, grader):
    school.nbgrader("generate_assignment", "platformer")
    school.nbgrader("release_assignment", "platformer")
    students = "blank", "partial", "finished"
    for student in students:
        school.home(student).mkdir(parents=True)
        school.nbgrader("fetch_assignment", "platformer", student=student)
    do_part_and_meddle(school.home("partial") / "platformer", school.top / "canary")
    write_game(school.home("finished") / "platformer/my-game", 8)
    (school.home("finished") / NOTEBOOK).write_bytes(b'{"cells": [\xff')
    for student in students:
        school.nbgrader("submit", "platformer", f"--student={student}", student=student)
    for command in "collect", "autograde", "generate_feedback", "release_feedback":
        school.nbgrader(command, "platformer")
    school.nbgrader("fetch_feedback", "platformer", student="partial")

    at_home = grader.grade(school.home("partial") / "platformer/my-game")
    fourth = at_home.objectives[3]
    assert 0 < fourth.score < fourth.max_score
    scores, _ = school.export()
    assert scores == {"blank": "0.0", "partial": f"{at_home.score}.0", "finished": "100.0"}
    assert not (school.top / "canary").exists()

    kept = school.course / "autograded/finished/platformer/my-game"
    assert all((kept / name).read_text("utf-8") == text for name, text in modules_at(8).items())

    page = (school.course / "feedback/partial/platformer/platformer.html").read_text("utf-8")
    assert fourth.objective.advice["camera-added"] in page
    assert "data:image/png" in page
    assert "given/collision.py differs" in page
    assert "&lt;script&gt;alert" in page
    assert "<script>alert" not in page
    assert list(school.home("partial").glob("platformer/feedback/*/platformer.html"))


@needs_nbgrader
def test_a_pass_in_the_notebook_is_kept_unless_that_is_turned_off(school, monkeypatch):
    edit_notebook(school.course / "source" / NOTEBOOK, lambda cells: cells[:4])
    for command in "generate_assignment", "release_assignment":
        school.nbgrader(command, "platformer")
    school.home("keen").mkdir(parents=True)
    school.nbgrader("fetch_assignment", "platformer", student="keen")
    monkeypatch.chdir(school.home("keen") / "platformer")
    write_game(Path("my-game"), 1)
    assert notebook.check(1).score == 10
    write_game(Path("my-game"), 0)
    assert notebook.check(1).score == 10
    school.nbgrader("submit", "platformer", "--student=keen", student="keen")
    school.nbgrader("collect", "platformer")

    assert "kept pass" in school.nbgrader("autograde", "platformer")
    assert school.export()[0] == {"keen": "10.0"}
    school.configure("c.RunChecks.kept_passes = False")
    school.nbgrader("autograde", "platformer", "--force")
    assert school.export()[0] == {"keen": "0.0"}


@needs_nbgrader
def test_work_that_was_not_graded_has_no_score(school, monkeypatch):
    def fail(*_):
        raise ToolError("The checker could not start its worker.")

    edit_notebook(school.course / "source" / NOTEBOOK, lambda cells: cells[:4])
    school.nbgrader("generate_assignment", "platformer")
    for student in "last, first", "fault", "again", "id[1]", "no-notebook":
        write_game(school.hand_in(student) / "my-game", 1)
    shutil.rmtree(school.hand_in("no-game") / "my-game")
    submitted = school.course / "submitted"
    (submitted / "no-notebook" / NOTEBOOK).unlink()
    assert "none of the game's modules" in school.nbgrader("autograde", "platformer", code=1)

    (submitted / "again/platformer/timestamp.txt").write_text("2031-01-01 00:00:00 UTC", "utf-8")
    monkeypatch.setattr("jumpstart.classroom.nbgrader_plugins.grade_hand_in", fail)
    school.nbgrader("autograde", "platformer", "--student=fault", "--force", code=1)
    with school.gradebook() as gradebook:
        assert gradebook.find_submission("platformer", "fault").needs_manual_grade

    scores, log = school.export(code=1)
    unscored = ["fault", "again", "id[1]", "no-notebook", "no-game"]
    assert scores == {"last, first": "10.0", **dict.fromkeys(unscored, "")}
    for reason in "Grading failed", "Another attempt", "Copy the released", "brackets":
        assert reason in log


@needs_nbgrader
def test_without_a_sandbox_autograde_stops_until_told_to_do_without(school, monkeypatch):
    problem = "The sandbox needs bubblewrap."
    monkeypatch.setattr("jumpstart.classroom.nbgrader_plugins.sandbox_problem", lambda: problem)
    edit_notebook(school.course / "source" / NOTEBOOK, lambda cells: cells[:4])
    school.nbgrader("generate_assignment", "platformer")
    write_game(school.hand_in("one") / "my-game", 1)
    school.configure("c.RunChecks.sandbox = False")
    school.nbgrader("autograde", "platformer")

    school.configure("c.RunChecks.sandbox = True")
    log = school.nbgrader("autograde", "platformer", "--force", code=1)
    assert problem in log
    assert "c.RunChecks.sandbox = False" in log
    assert "Traceback" not in log
    assert school.export()[0] == {"one": "10.0"}


@needs_nbgrader
def test_an_instructor_may_reweigh_drop_and_add_cells(school):
    def hand_in(assignment, change):
        source = school.course / "source" / assignment
        shutil.copytree(school.course / "source/platformer", source)
        edit_notebook(source / "platformer.ipynb", change)
        school.nbgrader("generate_assignment", assignment)
        return school.hand_in("one", assignment)

    def first_week(cells):
        cells[3]["metadata"]["nbgrader"]["points"] = 0.7
        return [*cells[:4], new_cell("", "why", grade=True, solution=True, points=2)]

    test = new_cell("assert 1 == 2", "extra", grade=True, points=5)
    hand_in("mixed", lambda cells: [*cells, test])
    hand_in("ordinary", lambda _: [test, new_cell("3", "some", grade=True, points=5)])
    work = hand_in("week", first_week)
    write_game(work / "my-game", 1)
    (work / "my-game").rename(work / "renamed")
    edit_notebook(work / "platformer.ipynb", lambda cells: [cells[-1] | {"source": "# because"}])

    assert "would give everyone full marks" in school.nbgrader("autograde", "mixed", code=1)
    school.nbgrader("autograde", "ordinary")
    school.nbgrader("autograde", "week")
    with school.gradebook() as gradebook:
        assert gradebook.find_submission("ordinary", "one").score == 3
        assert gradebook.find_submission("week", "one").score == 0.7
    assert b"# because" in (school.course / "autograded/one/week/platformer.ipynb").read_bytes()


@needs_nbgrader
def test_markers_get_the_students_code_in_any_assignment(school):
    """A second assignment, made by copying the first, is named nowhere in the config."""
    source = school.course / "source/second"
    shutil.copytree(school.course / "source/platformer", source)
    edit_notebook(source / "platformer.ipynb", lambda cells: cells[:4])
    school.nbgrader("generate_assignment", "second")
    game = school.hand_in("one", "second") / "my-game"
    write_game(game, 2)
    (game / "extra.py").write_text(f"# {MARKUP}\n", encoding="utf-8")
    (game / "resources/default.map").write_text("0 0\n", encoding="utf-8")
    school.nbgrader("autograde", "second")

    graded = school.course / "autograded/one/second"
    assert files_in(graded / "my-game") == files_in(game)
    [cell] = json.loads((graded / "platformer.ipynb").read_bytes())["cells"]
    html = "".join(cell["outputs"][0]["data"]["text/html"])
    shown = unescape(re.sub("<[^>]*>", "", html))
    for name in "window.py", "game.py", "extra.py":
        assert (game / name).read_text("utf-8").strip() in shown
    assert "physics.py" not in shown
    assert "<script>" not in html


@needs_nbgrader
def test_a_term_is_an_assignment_a_week_and_the_game_goes_on(school, monkeypatch, capsys):
    config = school.top / "term.toml"
    config.write_text(
        """
        [assignments.week1]
        objectives = [1]
        due = 2030-03-01T16:00:00+02:00
        [assignments."week 2"]
        objectives = [1, 2, 3]
        weights = { 1 = 1, 2 = 2.5, 3 = 4 }
        kept_passes = false
        count_skipped = false
        """,
        encoding="utf-8",
    )
    settings = (school.course / "nbgrader_config.py").read_text("utf-8").rpartition('Grades"')[2]
    shutil.rmtree(school.course)
    told = run("release", school.course, "--for", "nbgrader", "--config", config).out
    school.configure(settings)
    school.home("one").mkdir(parents=True)
    commands = [shlex.split(line) for line in told.splitlines() if line.startswith("    nbgrader")]
    for command in commands:
        school.nbgrader(*command[1:])
    with school.gradebook() as gradebook:
        assert str(gradebook.find_assignment("week1").duedate) == "2030-03-01 14:00:00"
    for name in "week1", "week-2":
        school.nbgrader("fetch_assignment", name, student="one")

    def cell(name):
        cells = json.loads(Path(f"{Path.cwd().name}.ipynb").read_bytes())["cells"]
        return next("".join(each["source"]) for each in cells if each["id"] == name)

    monkeypatch.chdir(school.home("one") / "week1")
    write_game(Path("my-game"), 3)
    assert [notebook.check(key).score for key in "12"] == [10, 10]
    monkeypatch.chdir(school.home("one") / "week-2")
    exec(cell("jumpstart_bring"))
    assert Path("my-game/game.py").read_text("utf-8") == modules_at(3)["game.py"]
    write_game(Path("my-game"), 2)
    exec(cell("jumpstart_bring"))
    assert "nothing was copied" in capsys.readouterr().out
    with Workspace(Path("my-game").resolve()).edit_state() as state:
        state.skipped = ["1"]
    at_home = [eval(cell(f"jumpstart-{key}"), {"check": notebook.check}).score for key in "123"]
    assert at_home == [0, 2.5, 0]

    write_game(school.home("one") / "week1/my-game", 0)  # its kept pass counts in week 1
    for name in "week1", "week-2":
        school.nbgrader("submit", name, "--student=one", student="one")
        school.nbgrader("collect", name)
        school.nbgrader("autograde", name)
    with school.gradebook() as gradebook:
        graded = [gradebook.find_submission(name, "one") for name in ("week1", "week-2")]
        assert [(each.score, each.max_score) for each in graded] == [(10, 10), (2.5, 7.5)]


@needs_nbgrader
def test_the_students_notebook_runs_in_a_kernel(school):
    import nbformat
    from nbclient import NotebookClient

    folder = school.course / "source/platformer"
    write_game(folder / "my-game", 1)
    page = nbformat.read(folder / "platformer.ipynb", as_version=4)
    lessons = page.cells[2::2]
    assert len(lessons) == len(core_objectives())
    assert all(cell.source.count("![") == len(cell.attachments) > 0 for cell in lessons)

    untouched = "import sys; assert not {'window', 'game', 'given', 'sdl2'} & set(sys.modules)"
    page.cells[6:] = [nbformat.v4.new_code_cell(untouched)]
    NotebookClient(page, resources={"metadata": {"path": folder}}).execute()
    [first], [second] = page.cells[3].outputs, page.cells[5].outputs
    assert first.data["text/plain"] == str(core_objectives()[0].points)
    assert second.data["text/plain"] == "0"
    assert "Hint 3 of 3" in second.data["text/html"]


def test_a_notebook_away_from_its_game_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(notebook.Problem, match="Keep this notebook beside the folder my-game"):
        notebook.check(1)


def test_a_notebook_gives_a_checks_own_hints(game_at, monkeypatch):
    folder = game_at(6)
    apply_edits(folder, [Edit("physics.py", "jump and grounded", "jump")])
    monkeypatch.chdir(folder.parent)
    physics = find_objective("physics")
    monkeypatch.setitem(physics.check_hints, "test_jump_rules", ["Its own hint."] * 3)
    assert notebook.check(6).html.count("Its own hint.") == 3


@needs_nbgrader
@pytest.mark.parametrize("teachers", released("*-class.zip"))
def test_a_released_config_and_notebook_still_work(school, teachers, tmp_path):
    import nbformat
    from nbclient import NotebookClient

    shutil.unpack_archive(teachers, tmp_path / "old")
    settings = (school.course / "nbgrader_config.py").read_text("utf-8").rpartition('Grades"')[2]
    shutil.copytree(tmp_path / "old/nbgrader", school.course, dirs_exist_ok=True)
    school.configure(settings)
    school.nbgrader("generate_assignment", "platformer")
    work = school.hand_in("one")
    write_game(work / "my-game", 2)
    school.nbgrader("autograde", "platformer")
    assert school.export()[0] == {"one": "20.0"}

    page = nbformat.read(work / "platformer.ipynb", as_version=4)
    del page.cells[4:]
    NotebookClient(page, resources={"metadata": {"path": work}}).execute()
    assert page.cells[3].outputs[0].data["text/plain"] == "10"


@pytest.mark.parametrize("reveal", [0, 3])
def test_the_course_holds_no_unrevealed_solution(tmp_path, reveal):
    def lines(modules):
        return {line.strip() for text in modules.values() for line in text.splitlines()}

    nbgrader_course.build(tmp_path, reveal)
    source = tmp_path / "source/platformer"
    assert all(
        (source / "my-game" / name).read_text("utf-8") == text
        for name, text in modules_at(0).items()
    )
    with zipfile.ZipFile(source / "jumpstart-course.zip") as archive:
        files = (name for name in archive.namelist() if name.endswith(".py"))
        held = {name: archive.read(name).decode() for name in files if "/solutions/" in name}
    assert {Path(name).name for name in held} == {e.module for e in core_objectives()[:reveal]}
    secrets = {line for line in lines(modules_at(8)) - lines(modules_at(reveal)) if len(line) > 25}
    cells = json.loads((source / "platformer.ipynb").read_bytes())["cells"]
    assert secrets
    assert not secrets & lines(held | {cell["id"]: cell["source"] for cell in cells})


def test_a_course_in_use_is_left_alone(tmp_path):
    (tmp_path / "gradebook.db").touch()
    with pytest.raises(UserError, match="already in use"):
        nbgrader_course.build(tmp_path, 0)


def test_building_without_nbgrader_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    assert "[nbgrader]" in nbgrader_course.build(tmp_path, 0)[-1]
