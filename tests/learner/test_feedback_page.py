"""The feedback page, and the pieces that other pages share."""

import json
import re
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import pytest

from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.display import pages
from jumpstart.grading.figures import chart
from jumpstart.grading.pages import environment, excerpt
from jumpstart.grading.result import Check, Figure, Result
from jumpstart.learner import feedback
from jumpstart.learner.progress import next_hint
from jumpstart.learner.watch.page import LivePage
from jumpstart.learner.watch.standing import Standing
from jumpstart.workspace import Workspace, lifecycle
from kits.learner import append, result_with, run

TAG = "<script>alert(1)</script>"
SCREENS = {
    "laptop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 390, "height": 660}, "is_mobile": True, "has_touch": True},
}
on_both_screens = pytest.mark.parametrize("page", SCREENS, indirect=True)


@pytest.fixture
def game(tmp_path):
    return lifecycle.create(tmp_path / "my-game")


def write(game, objective, failure=None):
    result = Result((result_with(objective, failure),))
    return feedback.write_page(game, result, objective).read_text("utf-8")


@pytest.mark.parametrize("objective", core_objectives(), ids=lambda each: each.name)
def test_the_page_needs_no_other_file(game, objective):
    sources = re.findall(r'<(?:img|link|script)[^>]* (?:src|href)="([^"]*)', write(game, objective))
    assert len(sources) >= 2
    assert all(source.startswith("data:image/") for source in sources)


def test_a_failure_is_shown_in_full_and_stays_text(game):
    line = append(game.folder / "player.py", f"x = '{TAG}'\n").count(b"\n")
    figures = (Figure(TAG, "data:image/png;base64,AAAA"), Figure("Away", "https://example.com/a"))
    failure = Check(TAG, "failed", 2, 1, False, TAG, "player.py", line, None, figures, TAG)
    html = write(game, find_objective("4"), failure)
    assert TAG not in html
    assert html.count("&lt;script&gt;alert(1)") == 6
    assert f'class="line here" data-number="{line}"' in html
    assert "data:image/png;base64,AAAA" in html
    assert "example.com" not in html


def test_the_stamp_changes_only_with_the_page(game):
    def stamp(failure=None):
        window = find_objective("1")
        view = feedback.View(window, Result((result_with(window, failure),)), datetime(2026, 3, 4))
        feedback.send_signal(game, feedback.publish(game, view))
        html = feedback.page_path(game).read_text("utf-8")
        update = (game.private / "feedback-update.js").read_text("ascii")
        assert json.loads(update.removeprefix("showPage(").removesuffix(");\n")) == html
        value = re.search(r'data-stamp="(\w+)"', html)[1]
        assert value in (game.private / "feedback-stamp.js").read_text("ascii")
        return value

    assert stamp() == stamp() != stamp(Check("It works", "failed", 1))


def test_markdown_lets_no_html_through(tmp_path):
    html = pages.markdown(f"{TAG}\n\n```python\nif x: '{TAG}'\n```", tmp_path)
    assert "<script>" not in html
    assert '<span class="keyword">if</span>' in html


def test_an_excerpt_stays_inside_the_folder(game, tmp_path):
    (tmp_path / "other.py").write_bytes(b"secret\n")
    (game.folder / "odd.py").write_bytes(b"\xef\xbb\xbfone\r\n\x0ctwo\r\n")

    def lines(file, line):
        return excerpt(game.folder, Check("", "failed", file=file, line=line))

    assert lines("odd.py", 2) == [(1, "one"), (2, "\x0ctwo")]
    assert lines("../other.py", 1) == lines("gone.py", 1) == lines("odd.py", 99) == []


def test_another_page_can_show_a_whole_result(tmp_path):
    template = (
        '{% extends "base.html" %}{% import "result.html" as show %}'
        "{% block body %}{{ show.objectives(result, none) }}{% endblock %}"
    )
    (tmp_path / "student.html").write_text(template, encoding="utf-8")
    result = Result(tuple(map(result_with, core_objectives())), ("A note",))
    html = environment(tmp_path).get_template("student.html").render(result=result)
    assert all(each.label in html for each in core_objectives())
    assert "A note" in html


def test_a_failure_at_a_def_shows_the_whole_function(game):
    source = b"x = 1\ndef f(\n    a,\n):\n    b = a\n\n    return b\n\n\ny = 2\n"
    (game.folder / "odd.py").write_bytes(source)
    lines = excerpt(game.folder, Check("", "failed", file="odd.py", line=2))
    assert [number for number, _ in lines] == [2, 3, 4, 5, 6, 7]


def ticks(page):
    """Each ticked objective's number, and whether its tick is marked as an earlier check's."""
    found = re.findall(r'<li class="passed([^"]*)" title="Objective (\d)', page.read_text("utf-8"))
    return {int(number): "earlier" in classes for classes, number in found}


def page_named(ran, game):
    return game.private / re.search(r"browser: .*?(\w+\.html)", ran.out)[1]


class Told:
    """A grader that gives these results."""

    def __init__(self, *results):
        self.results = results

    def grade(self, folder, objectives, earned):
        return Result(self.results)


def pictured(number=4, speeds=(1, 2, 3), caption="Speed"):
    figure = replace(chart("Speed", speeds, (1, 3, 5), 2), caption=caption)
    failure = Check("It moves", "failed", 1, message="It does not.", figures=(figure,))
    return result_with(find_objective(str(number)), failure)


def passes(*numbers):
    return [result_with(find_objective(str(number))) for number in numbers]


class Watch:
    """The page's side of a watch on objective 4, with results that the test hands out."""

    def __init__(self, game):
        self.game, self.standing = game, Standing(current=find_objective("4"))
        self.page = LivePage(game, self.standing)

    def take(self, *results):
        self.standing.take(Result(results))
        return self.page.write_now()

    def save(self):
        self.standing.begin()
        self.page.write_now()

    def grade_all(self, own=None):
        self.standing.begin()
        return self.take(*passes(1, 2, 3), own or pictured(), *map(pictured, range(5, 9)))


@pytest.fixture
def watch(game, monkeypatch):
    monkeypatch.setattr(feedback, "LAPSE_SECONDS", 3600)  # however slow the machine is
    made = Watch(game)
    with closing(made.page):
        made.grade_all()
        yield made


def test_checking_one_objective_keeps_the_other_ticks(game):
    def check(*results):
        run("check", "--dir", game.folder, grader=Told(*results))
        return ticks(feedback.page_path(game))

    assert check(*passes(1, 2, 3), pictured(4)) == {1: False, 2: False, 3: False}
    assert check(pictured(6)) == {1: True, 2: True, 3: True}
    assert check(*passes(4)) == {1: True, 2: True, 3: True, 4: False}
    plain = result_with(find_objective("2"), Check("It draws", "failed", 1))
    assert check(plain) == {1: True, 3: True, 4: True}


@pytest.mark.parametrize("command", ["lesson", "check"])
def test_other_commands_leave_the_page_to_watch(game, watch, command):
    before = {path: path.read_bytes() for path in game.private.glob("feedback*")}
    ran = run(command, 6, "--dir", game.folder, grader=Told(pictured(6)))
    assert {path: path.read_bytes() for path in before} == before
    assert "<h1>Physics</h1>" in page_named(ran, game).read_text("utf-8")
    assert ticks(page_named(ran, game)) == {1: True, 2: True, 3: True}


def test_a_lesson_leaves_the_last_check_on_the_page(game):
    html = write(game, find_objective("4"))
    assert run("lesson", 4, "--dir", game.folder).code == 0
    assert feedback.page_path(game).read_text("utf-8") == html


def test_the_hint_command_reaches_the_page(game):
    write(game, find_objective("4"))
    run("hint", 4, "--dir", game.folder, grader=Told(pictured()))
    assert ">1 of 3<" in feedback.page_path(game).read_text("utf-8")


@pytest.mark.parametrize("old", ['seeStamp("abc");', "", 'seeStamp({"ticks": 3});', "\udcff"])
def test_an_older_or_damaged_signal_does_no_harm(game, old):
    (game.private / "feedback-stamp.js").write_bytes(old.encode("utf-8", "surrogateescape"))
    write(game, find_objective("4"))
    assert ticks(feedback.page_path(game)) == {4: False}


def test_what_has_not_been_graded_again_is_marked_and_not_celebrated(watch):
    assert "whole game!" in watch.take(*passes(*range(1, 9))).read_text("utf-8")
    watch.save()
    page = watch.take(*passes(1, 4))
    assert ticks(page) == {number: number not in (1, 4) for number in range(1, 9)}
    assert "whole game!" not in page.read_text("utf-8")


def test_a_folder_that_is_gone_is_not_brought_back(tmp_path):
    LivePage(Workspace(tmp_path / "gone"), Standing()).close()
    assert not (tmp_path / "gone").exists()


@pytest.fixture
def page(request, browser, game, watch):
    """The watched page, open in Chromium. Any error in it fails the test."""
    problems = []
    with browser.new_context(**SCREENS[getattr(request, "param", "laptop")]) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(feedback.page_path(game).as_uri())
        says(page, "Checked at")
        yield page
    assert problems == []


def says(page, words):
    """Wait until the words can be seen."""
    page.wait_for_function("words => document.body.innerText.includes(words)", arg=words)


@pytest.mark.slow
@on_both_screens
def test_any_picture_is_enlarged_by_a_click_or_a_key(page):
    pictures, large = page.locator("main img").all(), page.locator("#zoom img")
    assert len(pictures) == 4
    for picture in pictures:
        small = picture.bounding_box()["width"]
        picture.click()
        assert large.get_attribute("src") == picture.get_attribute("src")
        assert large.bounding_box()["width"] >= 1.4 * small
        page.mouse.click(200, 300)
        assert not large.is_visible()
    page.locator("details.check > summary").focus()
    page.keyboard.press("Tab")
    for key in "Enter", "Space":
        page.keyboard.press(key)
        assert large.is_visible()
        page.keyboard.press("Escape")
        assert not large.is_visible()
        page.wait_for_selector("figure img:focus")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_the_part_that_is_tapped_is_the_part_in_view(page):
    picture = page.locator("figure img")
    width = picture.bounding_box()["width"]
    for share in 0.9, 0.5, 0.1:
        picture.tap(position={"x": share * width, "y": 20})
        large = page.locator("#zoom img").bounding_box()
        assert 50 < large["x"] + share * large["width"] < page.viewport_size["width"] - 50
        page.tap("#zoom button")


@pytest.mark.slow
def test_an_enlarged_picture_follows_the_checks(page, watch):
    page.click("figure img")
    watch.grade_all(*passes(4))
    says(page, "Speed (from an earlier check)")
    newer = pictured(speeds=(3, 2, 1))
    watch.grade_all(newer)
    says(page, "It does not.")
    assert page.get_attribute("#zoom img", "src") == newer.first_problem.figures[0].uri
    assert page.inner_text("#zoom-caption") == "Speed"
    page.keyboard.press("Escape")
    page.wait_for_selector("figure img:focus")
    watch.grade_all(pictured(caption=TAG))
    says(page, TAG)
    page.click("figure img")
    assert page.inner_text("#zoom-caption") == TAG


@pytest.mark.slow
def test_the_page_says_whether_its_verdict_is_current(page, watch):
    watch.save()
    says(page, "Checking your latest save")
    assert "Checked at" not in page.inner_text("body")
    watch.take(*passes(4))
    says(page, "Still checking the rest")
    assert "Objective 4 passed" in page.inner_text("body")
    assert page.title().startswith("✓")
    watch.save()
    says(page, "Checking your latest save")
    assert page.title().startswith("Checking")


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["quit", "killed"])
def test_a_page_that_nothing_watches_says_so(page, watch, game, ending):
    watch.grade_all(*passes(4))
    says(page, "On the watch screen")
    if ending == "quit":
        feedback.send_signal(game, replace(feedback.read_signal(game), beat=0))
    else:
        page.clock.set_fixed_time(feedback.read_signal(game).beat + 2 * feedback.LAPSE_SECONDS)
    for _ in range(2):
        says(page, "This may be out of date")
        assert "On the watch screen" not in page.inner_text("body")
        assert page.title().startswith("Objective")
        page.reload()
        page.wait_for_selector("html[data-state]")


@pytest.mark.slow
@on_both_screens
def test_a_new_hint_scrolls_into_view_and_nothing_else_does(page, watch, game):
    long = Check("It moves", "failed", 1, message="Far too slow.\n" * 60)
    own = result_with(find_objective("4"), long)
    in_view = """() => {
      const hint = document.querySelector("#hints li:last-child");
      const box = hint.getBoundingClientRect();
      return document.elementFromPoint(box.left + 5, box.top + box.height / 2) === hint;
    }"""
    for count in 1, 2:
        page.evaluate("scrollTo(0, 2500); document.querySelector('.side').scrollTo(0, 0)")
        next_hint(game, own)
        watch.grade_all(own)
        page.wait_for_selector(f"#hints li:nth-child({count})")
        assert page.evaluate(in_view)
    page.evaluate("scrollTo(0, 0); document.querySelector('.side').scrollTo(0, 0)")
    watch.grade_all(result_with(own.objective, replace(long, claim="It runs")))
    says(page, "It runs")
    assert not page.evaluate(in_view)
