"""The feedback page, and the pieces that other pages share."""

import json
import re

import pytest

from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.display import pages
from jumpstart.grading.pages import environment, excerpt
from jumpstart.grading.result import Check, Figure, Result
from jumpstart.learner import feedback
from jumpstart.workspace import lifecycle
from kits.learner import append, result_with

TAG = "<script>alert(1)</script>"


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
        html = write(game, find_objective("1"), failure)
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
