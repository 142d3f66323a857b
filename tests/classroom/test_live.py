"""`grade --watch`, driven round by round on a clock of the test's own, and once for real."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from jumpstart.classroom import destination, jobs
from jumpstart.classroom.grade import Request, grade_class
from jumpstart.classroom.jobs import run_job
from jumpstart.classroom.live import saves, watching
from jumpstart.classroom.live.clocks import AWAY_SECONDS, load_clocks
from jumpstart.classroom.live.watch import OVERDUE_SECONDS, RETRY_SECONDS
from jumpstart.course.stages import modules_at
from jumpstart.errors import UserError
from jumpstart.workspace.state import State
from kits.classroom import rows_of, text_of, write, zipped

pytestmark = pytest.mark.slow

BLANK, DONE = modules_at(0), modules_at(1)
WRONG = DONE["window.py"].replace("1280", "1280.5")
STUCK = DONE | {"window.py": WRONG}
CLAIM = "The size is a width and a height"


class Lesson:
    def __init__(self, folder, stack):
        self.shared, self.out, self.stack = folder / "shared", folder / "out", stack
        self.config = write(folder, {"c.toml": "objectives = [1]\n"}) / "c.toml"
        self.shared.mkdir()
        self.ahead, self.began, self.watch = 0, time.time(), None

    def start(self, **more):
        self.stack.close()
        request = Request(self.shared, self.out, self.config, guard="none", jobs=1, **more)
        self.watch = self.stack.enter_context(watching(request, self.now))
        return self

    def now(self):
        return self.began + 30 + self.ahead

    def save(self, name, files):
        write(self.shared / name, files)

    def until(self, condition):
        self.watch.look()
        while not condition():
            self.watch.wait(0.02)
            self.watch.look()

    def after(self, seconds=5):
        """The live page's rows by pupil, from the top, once all is graded and written."""
        self.ahead += seconds
        self.until(lambda: self.watch.is_settled)
        self.ahead += 5
        self.watch.look()
        return self.rows

    @property
    def page(self):
        return (self.out / "live.html").read_text("utf-8")

    @property
    def rows(self):
        found = re.findall(r'<tr class="([\w-]+)".*?data-value="(.*?)">(.*?)</tr>', self.page, re.S)
        return {name: f"{band}: {text_of(cells)}" for band, name, cells in found}

    @property
    def scores(self):
        return {name: row["score"] for name, row in rows_of(self.out / "grades.csv").items()}


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    lanes = []
    monkeypatch.setattr(jobs, "_process", lambda: lanes.append(1) or ThreadPoolExecutor(1))
    with ExitStack() as stack:
        lesson = Lesson(tmp_path, stack)
        lesson.lanes = lanes
        yield lesson


def hinted(count):
    return {".jumpstart/state.json": State(hints={"1.test_size": count, "1.2": 1}).to_text()}


def stamps(folder):
    return {path: path.lstat().st_mtime_ns for path in (folder, *folder.rglob("*"))}


def test_it_shows_who_is_stuck_for_how_long_and_touches_nothing_of_theirs(lesson):
    for name, files in {"Ace": DONE, "Blank": BLANK, "Calm": STUCK, "Lost": STUCK}.items():
        lesson.save(name, files)
    lesson.save("Lost", hinted(2))
    before = stamps(lesson.shared)
    lesson.start().after()
    rows = lesson.after(5 * 60)
    assert list(rows) == ["Lost", "Blank", "Calm", "Ace"]
    assert rows["Lost"].startswith(f"needs-help: Lost code {CLAIM} window.py:")
    assert rows["Lost"].endswith("The window's size has decimals 5 min 2 of 3")
    assert rows["Calm"].startswith("working") and rows["Calm"].endswith("5 min 0 of 3")
    assert "not started" in rows["Blank"]
    assert rows["Ace"] == "finished: Ace code finished"
    assert all(
        (lesson.out / it).is_file() for it in re.findall('<a [^>]*href="(.*?)"', lesson.page)
    )
    assert stamps(lesson.shared) == before


def test_only_what_changed_is_run_and_the_report_follows(lesson):
    lesson.save("a", STUCK)
    lesson.save("b", BLANK)
    lesson.start().after()
    assert (lesson.watch.games_run, lesson.scores["b"]) == (2, "0")
    untouched = stamps(lesson.out / "games/b")

    lesson.save("a", hinted(3) | {"window.py": WRONG, "__pycache__/window.pyc": "x"})
    assert lesson.after(60)["a"].endswith("3 of 3")
    assert lesson.watch.games_run == 2
    lesson.save("a", DONE)
    assert lesson.after()["a"].startswith("finished")
    assert (lesson.watch.games_run, lesson.scores["a"], len(lesson.lanes)) == (3, "10", 1)
    assert "a code finished 10" in text_of((lesson.out / "report.html").read_text("utf-8"))
    assert "Every check passes" in (lesson.out / "feedback/a.html").read_text("utf-8")
    assert stamps(lesson.out / "games/b") == untouched

    lesson.stack.close()
    scores, request = lesson.scores, Request(lesson.shared, lesson.out, guard="none")
    assert (grade_class(request).games_run, lesson.scores) == (0, scores)
    assert not list(lesson.out.glob("*edited*"))


def test_the_clock_outlasts_a_half_saved_file_and_a_restart(lesson):
    lesson.save("a", STUCK | hinted(1))
    lesson.start().after()
    lesson.after(12 * 60)
    for half in "", WRONG[: WRONG.index("1280") + 2]:
        lesson.save("a", {"window.py": half})
        row = lesson.after(0)["a"]
        assert CLAIM in row and row.endswith("12 min 1 of 3")
    assert "crashes window.py:" in row
    lesson.save("a", {"window.py": WRONG})
    assert "crashes" not in lesson.after(0)["a"]
    assert lesson.start().after(3 * 60)["a"].endswith("16 min 1 of 3")
    assert lesson.watch.games_run == 0

    lesson.save("a", {"window.py": DONE["window.py"].replace("window.show()", "window.show")})
    row = lesson.after()["a"]
    assert CLAIM not in row and row.endswith(" 0 min 0 of 3")


def test_a_steps_hints_count_beside_a_checks_own(lesson):
    state = State(hints={"1.1": 2, "1.test_size": 1, "1.test_title": 3})
    lesson.save("a", STUCK | {".jumpstart/state.json": state.to_text()})
    lesson.save("b", STUCK | {".jumpstart/state.json": '{"format": 1, "hin'})
    assert [row[-6:] for row in lesson.start().after().values()] == ["3 of 5", "0 of 3"]


def test_time_away_is_no_time_stuck(lesson):
    lesson.save("absent", STUCK)
    lesson.save("back", STUCK)
    lesson.start().after()
    lesson.after(48 * AWAY_SECONDS)
    lesson.save("back", hinted(1))
    rows = lesson.after()
    assert list(rows) == ["back", "absent"]
    assert rows["back"].endswith(" 0 min 1 of 3")
    assert "No save for 2 days" in rows["absent"] and " min" not in rows["absent"]


@pytest.mark.parametrize("text", ["", "[]", '{"clocks": {"a": {"since": 3}}}', '{"clocks": 1}'])
def test_damaged_clocks_start_again(tmp_path, text):
    assert load_clocks(write(tmp_path, {"c.json": text}) / "c.json") == {}


def test_folders_come_and_go(lesson):
    assert lesson.start().after() == {}
    assert "Waiting for pupils" in lesson.page
    lesson.save("a", DONE)
    lesson.save("b", DONE)
    lesson.save("notes", {"plan.txt": ""})
    write(lesson.shared, {"c.zip": zipped(DONE)[:200]})
    (lesson.shared / "empty").mkdir()
    rows = lesson.after()
    assert [name for name in rows if "unreadable" in rows[name]] == ["c", "notes"]
    assert lesson.scores == {"a": "10", "b": "10", "c": "", "empty": "", "notes": ""}

    write(lesson.shared, {"c.zip": zipped(DONE)})
    lesson.save("empty", DONE)
    for name in "b", "notes":
        shutil.rmtree(lesson.shared / name)
    rows = lesson.after()
    assert lesson.scores == dict.fromkeys(["a", "c", "empty"], "10")
    assert sorted(os.listdir(lesson.out / "games")) == list(rows)

    lesson.shared.rename(away := lesson.shared.with_name("unmounted"))
    assert lesson.after(60) == rows
    assert "Waiting for pupils" in lesson.page and not lesson.shared.exists()
    away.rename(lesson.shared)
    assert lesson.after() == rows
    assert (lesson.watch.troubles, lesson.watch.games_run) == ([], 1)


def test_a_folder_that_cannot_be_read_is_named_and_tried_again(lesson, monkeypatch):
    lesson.save("locked", DONE)
    lesson.save("open", DONE)
    scandir = os.scandir

    def refuse(path):
        if str(path) == str(lesson.shared / "locked"):
            raise PermissionError(13, "Permission denied", str(path))
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        rows = lesson.start().after()
    assert "Permission denied" in rows["locked"] and rows["open"].startswith("finished")
    assert lesson.after(RETRY_SECONDS)["locked"].startswith("finished")


def test_a_slow_game_holds_nobody_up(lesson, monkeypatch):
    released = threading.Event()

    def run(game, *how):
        if game.name == "a":
            released.wait()
        return run_job(game, *how)

    monkeypatch.setattr(jobs, "run_job", run)
    lesson.save("a", STUCK)
    lesson.save("b", DONE)
    try:
        lesson.start().watch.look()
        lesson.ahead += OVERDUE_SECONDS + 1
        lesson.until(lambda: lesson.rows["b"].startswith("finished"))
        assert "Checking" in lesson.rows["a"]
        lesson.save("a", DONE)
        lesson.watch.look()
    finally:
        released.set()
    assert lesson.after()["a"].startswith("finished")


def test_a_course_copy_is_listed_seldom_and_its_environment_never(lesson, monkeypatch):
    lesson.save("a", {"start.py": "", ".venv/pyvenv.cfg": "", ".venv/lib/game.py": ""})
    lesson.save("a/starter", BLANK)
    lesson.save("a/my-game", STUCK | {"resources/own.map": "0"})
    assert CLAIM in lesson.start().after()["a"]
    lesson.after(3600)
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(str(path)) or scandir(path))
    lesson.save("a", {".venv/lib/game.py": "changed", "my-game/resources/own.map": "1"})
    lesson.after(0)
    assert listed == []
    monkeypatch.setattr(saves, "_SHARE_OF_TIME", 1000)
    lesson.after(3600)
    assert listed and not any(".venv" in path for path in listed)
    assert (lesson.out / "games/a/resources/own.map").read_bytes() == b"1"


def test_a_long_lesson_takes_no_more_files(lesson):
    lesson.save("a", STUCK)
    lesson.start().after()
    files = len(stamps(lesson.out))
    for number, source in enumerate([DONE["window.py"], BLANK["window.py"], WRONG]):
        lesson.save("a", {"window.py": f"{source}\n# {number}"})
        lesson.after()
        assert len(stamps(lesson.out)) == files
    assert lesson.watch.games_run == 4


def test_a_sheet_that_cannot_be_written_is_named_and_caught_up(lesson, monkeypatch):
    lesson.save("a", BLANK)
    lesson.start().after()

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(destination.Destination, "write_sheet", refuse)
        lesson.save("a", DONE)
        assert lesson.after()["a"].startswith("finished")
        assert "Could not write grades.csv" in lesson.page
    lesson.after()
    assert (lesson.scores, lesson.watch.troubles) == ({"a": "10"}, [])


def test_the_config_is_followed_and_a_slip_in_it_is_survived(lesson):
    for name in "ab":
        lesson.save(name, DONE)
    lesson.start(assignment="week1")
    lesson.out /= "week1"
    lesson.after()
    lesson.config.write_text("objectives = [1\n", "utf-8")
    assert list(lesson.after()) == ["a", "b"]
    assert "not valid TOML" in lesson.page
    lesson.config.write_text("objectives = [1]\n[overrides]\nb = 7\n", "utf-8")
    lesson.after()
    shutil.rmtree(lesson.shared / "b")
    lesson.save("c", DONE)
    lesson.after()
    assert (lesson.scores, lesson.watch.troubles) == ({"a": "10", "b": "7", "c": "10"}, [])


def test_it_refuses_a_file_one_game_and_the_grades_of_another_download(lesson, tmp_path):
    write(tmp_path, {"class.zip": zipped({"a.zip": b"PK"})})
    download = Request(tmp_path / "class.zip", lesson.out, guard="none")
    with pytest.raises(UserError, match="needs a folder"), watching(download):
        pass
    grade_class(download)
    with pytest.raises(UserError, match="another download"):
        lesson.start()
    lesson.out = tmp_path / "new"
    lesson.save(".", DONE)
    with pytest.raises(UserError, match="one game"):
        lesson.start()
    assert not lesson.out.exists()


def test_an_open_page_keeps_itself_current_and_says_when_it_is_not(lesson, browser):
    for number in range(30):
        lesson.save(f"p{number:02}", STUCK)
    lesson.began = time.time()
    lesson.start().after()
    with browser.new_context(viewport={"width": 360, "height": 640}, offline=True) as context:
        context.set_default_timeout(120_000)
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.goto((lesson.out / "live.html").as_uri())
        lesson.watch.look()
        page.wait_for_selector("[data-state=current]")
        assert not page.is_visible("#stale")
        for _ in range(2):
            page.click("th button:text-is('Pupil')")
        page.evaluate("scrollTo(0, 900)")
        lesson.save("p00", hinted(3))
        assert next(iter(lesson.after(120))) == "p00"
        page.wait_for_selector("tr:last-child.needs-help:has-text('p00')")
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [900, 360]

        lesson.stack.close()
        page.wait_for_selector("#stale:visible:has-text('no longer being updated')")
        beat = next(lesson.out.glob(".*/live-beat.js"))
        killed = {"stamp": page.get_attribute("html", "data-stamp"), "time": 1, "stopped": False}
        beat.write_text(f"hearBeat({json.dumps(killed)})", "utf-8")
        page.reload()
        page.wait_for_selector("[data-state=stale]")
        assert errors == []


def wait_for(path, run):
    while not path.exists():
        assert run.poll() is None
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as a POSIX terminal does")
def test_ctrl_c_stops_it_cleanly_during_an_endless_loop(lesson):
    lesson.save("a", DONE)
    words = ["grade", lesson.shared, "--out", lesson.out, "--config", lesson.config, "--watch"]
    command = [sys.executable, "-m", "jumpstart", *words, "--no-sandbox", "--jobs", "1"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **output, start_new_session=True) as run:
        try:
            wait_for(lesson.out / "grades.csv", run)
            lesson.save("b", DONE | {"window.py": "while True:\n    pass\n"})
            wait_for(lesson.out / "games/b", run)
            children = psutil.Process(run.pid).children(recursive=True)
        finally:
            os.killpg(run.pid, signal.SIGINT)
        said, complaints = run.communicate()
    assert (run.returncode, complaints) == (0, "")
    assert (lesson.out / "live.html").as_uri() in said and "Stopped" in said
    assert '"stopped": true' in next(lesson.out.glob(".*/live-beat.js")).read_text("utf-8")
    assert all(each.status() == "zombie" for each in psutil.wait_procs(children, 60)[1])
    assert not list(lesson.shared.rglob("__pycache__"))
