"""The watch screen, driven a turn at a time."""

import queue
import threading
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.display import keys
from jumpstart.grading.result import Check, Figure, Result
from jumpstart.learner import feedback, progress
from jumpstart.learner.watch import Session
from jumpstart.learner.watch.background import Checker
from jumpstart.learner.watch.page import LivePage
from jumpstart.learner.watch.screen import FullScreen, Layout, PlainLines
from jumpstart.learner.watch.standing import Standing
from jumpstart.workspace import lifecycle
from kits.learner import MarkerGrader, append, result_with, terminal, wait_until


class Watcher:
    """A session on an 80x24 screen."""

    def __init__(self, folder, monkeypatch):
        self.workspace = lifecycle.create(folder)
        self.grader, self.standing, self.typed = MarkerGrader(), Standing(), []
        self.terminal, self.rows = terminal(), []
        self.terminal.draw = lambda rows: setattr(self, "rows", [row.plain for row in rows])
        self.display = FullScreen(Layout(self.terminal, self.workspace, self.standing, "Press"))
        self.checker = Checker(self.grader, self.workspace.folder)
        self.session = None
        monkeypatch.setattr(keys, "pressed", lambda: [self.typed.pop()] if self.typed else [])

    @property
    def screen(self):
        return "\n".join(self.rows)

    @property
    def page(self):
        path = feedback.page_path(self.workspace)
        return path.read_text("utf-8") if path.is_file() else ""

    def start(self, passing=0):
        for objective in core_objectives()[:passing]:
            append(self.workspace.folder / objective.module, "# PASS\n")
        self.session = Session(self.display, self.checker)
        self.until(lambda: self.standing.settled)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert self.session.step()
            assert time.monotonic() < deadline, self.screen

    def press(self, key):
        self.typed.append(key)
        return self.session.step()

    def save(self, module, source):
        gradings = len(self.grader.orders)
        (self.workspace.folder / module).write_text(source, encoding="utf-8")
        self.until(lambda: len(self.grader.orders) > gradings and self.standing.settled)

    def close(self):
        self.checker.close()
        if self.session:
            self.session.close()


@pytest.fixture
def watcher(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Watcher(tmp_path / "my-game", monkeypatch)) as made:
        yield made


def test_the_first_screen_says_what_to_do(watcher):
    watcher.start()
    assert watcher.rows[0].startswith("Objective 1: Window")
    assert "1. Press l" in watcher.screen
    assert str(watcher.workspace.folder / "window.py") in "".join(watcher.rows)
    assert watcher.rows[-1] == "l lesson   h hint   p play   f feedback page   n next   q quit"
    assert not watcher.press("q")


def test_it_stays_until_n_is_pressed_after_a_pass(watcher):
    watcher.start(passing=2)
    watcher.press("n")
    assert "Objective 3 does not pass yet" in watcher.screen
    watcher.save("timestep.py", "PASS")
    assert watcher.grader.orders[-1] == [3, 1, 2, 4, 5, 6, 7, 8]
    assert "Objective 3 passed" in watcher.screen
    assert "3 of 8" in watcher.screen
    watcher.press("n")
    assert watcher.rows[0].startswith("Objective 4")
    assert watcher.workspace.read_state().passed == ["1", "2", "3"]


def test_a_broken_earlier_objective_is_pointed_out(watcher):
    watcher.start(passing=3)
    watcher.save("window.py", "broken")
    assert watcher.rows[0].startswith("Objective 4")
    assert "Objective 1: Window has stopped passing" in watcher.screen
    watcher.press("n")
    assert watcher.rows[0].startswith("Objective 1")


def test_a_slip_in_game_py_does_not_send_the_learner_back(watcher):
    watcher.start(passing=3)
    slip = Check("It loads", "failed", 1, message="No such name.", file="game.py", line=1)
    watcher.standing.take(Result((result_with(find_objective("2"), slip),)))
    said = "\n".join(line.plain for line in watcher.display.layout.asides())
    assert "Something in game.py" in said
    assert "No such name." in said
    assert "go back" not in said


def test_a_passed_quest_is_cheered_by_name(watcher):
    quest = find_objective("snow")
    watcher.standing.course += (quest,)
    watcher.standing.current = quest
    watcher.standing.take(Result(tuple(map(result_with, watcher.standing.course))))
    said = "\n".join(line.plain for line in watcher.display.layout.advice())
    assert "The snow quest passed" in said
    assert "whole game" not in said


def test_the_finish_is_celebrated(watcher):
    watcher.start(passing=7)
    assert "whole game" not in watcher.screen
    watcher.save("stopwatch.py", "PASS")
    assert "You built a whole game" in watcher.screen


def test_the_lesson_keeps_its_place_across_a_save(watcher):
    watcher.start()
    watcher.press("l")
    first_page = watcher.screen
    watcher.press("space")
    second_page = watcher.screen
    assert "Picture" in first_page != second_page
    watcher.save("window.py", "an attempt")
    assert "It does not." in watcher.screen
    watcher.press("l")
    assert watcher.screen == second_page
    assert watcher.press("q")
    assert "It does not." in watcher.screen


def test_hints_reach_the_screen_and_the_page(watcher, monkeypatch):
    opened = []
    monkeypatch.setattr(feedback, "open_page", opened.append)
    watcher.start()
    watcher.press("h")
    watcher.press("h")
    assert "Hint 1 of 3" in watcher.screen
    assert "Hint 2 of 3" in watcher.screen
    page = feedback.page_path(watcher.workspace)
    watcher.until(lambda: ">2 of 3<" in watcher.page)
    watcher.press("f")
    assert opened == [page]
    assert str(page) in "".join(watcher.rows)


def test_checking_goes_on_while_the_game_runs_and_its_words_are_shown(watcher):
    watcher.start()
    watcher.save("game.py", "import time\nprint('\\x1b[2Jhello [b]')\ntime.sleep(600)\n")
    watcher.press("p")
    watcher.until(lambda: "hello [b]" in watcher.screen)
    assert "\x1b" not in watcher.screen
    watcher.save("game.py", "raise SystemExit('No more lives')\n")
    watcher.press("p")
    watcher.until(lambda: "Your game stopped" in watcher.screen)
    assert "No more lives" in watcher.screen


def test_a_game_that_cannot_start_is_a_notice(watcher):
    watcher.start()
    (watcher.workspace.folder / "given/tiles.py").unlink()
    assert watcher.press("p")
    assert "cannot start without given/tiles.py" in watcher.screen


@pytest.mark.parametrize("size", [(80, 24), (50, 20), (120, 50), (24, 8)])
def test_a_long_failure_fits_the_screen(watcher, size):
    physics = find_objective("6")
    append(watcher.workspace.folder / "physics.py", "# begun\n")
    failure = Check(
        "The player falls",
        "failed",
        3,
        message="Far too slow. " * 12,
        file="physics.py",
        line=1,
        output="".join(f"line {n}\n" for n in range(500)),
    )
    watcher.terminal.console.size = width, height = size
    watcher.standing.current = physics
    watcher.standing.take(Result((result_with(physics, failure),)))
    watcher.display.refresh()
    assert max(map(len, watcher.rows)) < width
    if width >= 50:
        assert len(watcher.rows) == height
        assert "physics.py:1" in watcher.screen
        assert "line 499" in watcher.screen
        assert "quit" in watcher.rows[-1]


def test_a_new_save_cancels_the_grading_in_hand(tmp_path):
    started, first, second = threading.Event(), *core_objectives()[:2]

    class Slow:
        def stream(self, folder, objectives, stale, earned):
            started.set()
            while objectives[0] == first and not stale():
                time.sleep(0.001)
            yield Result((result_with(objectives[0]),))

    with closing(Checker(Slow(), tmp_path)) as checker:
        checker.request([first])
        assert started.wait(60)
        checker.request([second])
        assert checker.wait(60).objectives[0].objective == second


WINDOW, RENDERER, TIMESTEP = core_objectives()[:3]
WHOLE = Check(
    "It opens",
    "failed",
    1,
    message="It stays shut.\nTry showing it.",
    file="window.py",
    line=1,
    figures=(Figure("Yours", "data:image/png;base64,AAAA"),),
    output="knock knock",
)
BARE = replace(WHOLE, message="It stays shut.", line=None, figures=(), follow_up=lambda: WHOLE)


class ByHand:
    """Stands in for the Checker: a result comes when the test gives it."""

    def __init__(self, watcher, plain=False):
        self.watcher, self.results, self.requests = watcher, queue.SimpleQueue(), 0
        (watcher.workspace.folder / "window.py").write_bytes(b"door = 0\n")
        if plain:
            watcher.display = PlainLines(watcher.display.layout)
        watcher.session = Session(watcher.display, self)

    def request(self, objectives):
        self.requests += 1

    def wait(self, seconds):
        return None if self.results.empty() else self.results.get()

    def warning(self):
        return ""

    def give(self, failure, others=()):
        """Returns what has been printed since the last time."""
        rest = map(result_with, others)
        self.results.put(Result((result_with(WINDOW, failure), *rest)))
        assert self.watcher.session.step()
        output = self.watcher.terminal.console.file
        printed = output.getvalue()
        output.seek(0)
        output.truncate()
        return printed

    def save(self):
        before = self.requests
        append(self.watcher.workspace.folder / "window.py", "# more\n")
        self.watcher.until(lambda: self.requests > before)


@pytest.fixture
def plain(watcher, monkeypatch):
    lines = SimpleNamespace(take=lambda: watcher.typed.pop() if watcher.typed else None)
    monkeypatch.setattr(keys, "TypedLines", lambda: lines)
    return ByHand(watcher, plain=True)


@pytest.mark.parametrize("key", ["l", "h"])
def test_a_q_for_what_a_save_has_closed_does_not_quit(watcher, key):
    watcher.start()
    watcher.press(key)
    watcher.save("window.py", "an attempt")
    watcher.save("window.py", "another attempt")
    assert watcher.press("space")
    assert watcher.press("q")
    assert "press q again" in watcher.screen
    assert not watcher.press("q")


def test_q_quits_at_once_when_the_learner_has_closed_the_lesson(watcher):
    watcher.start()
    watcher.press("l")
    watcher.save("window.py", "an attempt")
    watcher.press("l")
    watcher.press("q")
    watcher.save("window.py", "another attempt")
    assert not watcher.press("q")


def test_a_q_behind_a_waiting_hint_closes_the_lesson(watcher):
    ByHand(watcher).give(BARE)
    assert all(map(watcher.press, "lhq"))
    assert "It stays shut." in watcher.screen


def test_the_page_follows_a_save_from_checking_to_the_first_verdict(watcher):
    def signal():
        return feedback.read_signal(watcher.workspace)

    checker = ByHand(watcher)
    checker.give(Check("It is named", "failed", 1))
    watcher.until(lambda: signal().stamp and not signal().checking)
    checker.save()
    watcher.until(lambda: signal().checking)
    checker.give(BARE)
    watcher.until(lambda: "It stays shut." in watcher.page and not signal().checking)
    checker.give(WHOLE)
    watcher.until(lambda: "Try showing it." in watcher.page)
    assert signal().beat
    watcher.session.close()
    watcher.session = None
    assert not signal().beat


def test_the_beat_goes_on_through_a_slow_check(watcher, monkeypatch):
    sent, now = [], 0
    monkeypatch.setattr(feedback, "send_signal", lambda _, signal: sent.append(signal))
    with closing(LivePage(watcher.workspace, watcher.standing, lambda: now)) as page:
        for count in 1, 2, 3:
            wait_until(lambda count=count: page.follow() or len(sent) == count)
            now += feedback.BEAT_SECONDS
        assert all(signal.checking and signal.beat for signal in sent)


def test_a_slow_page_does_not_hold_up_the_screen(watcher, monkeypatch):
    writing, release, done = threading.Event(), threading.Event(), threading.Event()

    def publish(workspace, view):
        writing.set()
        release.wait(60)
        done.set()
        return feedback.Signal()

    monkeypatch.setattr(feedback, "publish", publish)
    watcher.start()
    watcher.until(writing.is_set)
    watcher.save("window.py", "PASS")
    assert "Objective 1 passed" in watcher.screen
    assert not done.is_set()
    release.set()


def test_a_bare_verdict_is_shown_at_once_and_a_hint_waits_for_the_whole(watcher):
    checker, others = ByHand(watcher), core_objectives()[1:]
    checker.give(BARE, others)
    assert "It stays shut." in watcher.screen
    assert not watcher.standing.settled
    watcher.press("h")
    assert "Hint 1" not in watcher.screen
    checker.give(WHOLE, others)
    assert watcher.standing.settled
    assert "Hint 1" in watcher.screen
    watcher.press("q")
    assert "Try showing it." in watcher.screen


def test_one_slip_is_not_two_while_either_verdict_is_bare():
    standing = Standing(current=TIMESTEP)
    for _ in range(2):
        standing.begin()
        for failures in [BARE], [WHOLE], [WHOLE, BARE], [WHOLE, WHOLE]:
            standing.take(Result(tuple(map(result_with, [TIMESTEP, RENDERER], failures))))
            assert standing.broken is None


def test_plain_lines_add_only_what_is_new(plain):
    first, second = plain.give(BARE), plain.give(WHOLE)
    for words in "It stays shut.", "knock knock", "Step 1":
        assert (first.count(words), second.count(words)) == (1, 0)
    for words in "Try showing it.", "window.py:1", "door = 0", "pictures":
        assert (first.count(words), second.count(words)) == (0, 1)
    assert plain.give(WHOLE, [RENDERER]) == ""
    plain.save()
    assert plain.give(WHOLE).count("Try showing it.") == 1
    plain.save()
    plain.give(BARE)
    assert plain.give(replace(BARE, follow_up=None)) == ""


def test_a_typed_command_waits_for_the_whole_verdict(watcher, plain):
    watcher.typed.append("lesson")
    assert "Picture" not in plain.give(BARE)
    printed = plain.give(WHOLE)
    assert printed.index("Try showing it.") < printed.index("Picture")


def test_the_current_objective_is_the_followed_up_one(watcher):
    results = [Result((result_with(WINDOW, each),)) for each in (BARE, WHOLE)]
    grader = SimpleNamespace(stream=lambda *_: iter([*results, None]))
    assert progress.current(watcher.workspace, grader).first_problem == WHOLE
