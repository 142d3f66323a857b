"""The lessons and hints: complete, in step with the manifests, readable, and free of answers."""

import re
from collections.abc import Iterator

import pytest
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, core_objectives, every_objective
from jumpstart.course.stages import starter_source
from kits.answers import quoted_answers

LONGEST_CODE_LINE = 71
LARGEST_PICTURE = 100_000

each_objective = pytest.mark.parametrize("objective", every_objective(), ids=lambda each: each.name)


def lesson_text(objective: Objective) -> str:
    return objective.lesson.read_text(encoding="utf-8")


def hint_text(objective: Objective) -> str:
    ladders = (*objective.hints, *objective.check_hints.values())
    return "\n".join(hint for ladder in ladders for hint in ladder)


def tokens(markdown: str) -> Iterator[Token]:
    for token in MarkdownIt("commonmark").enable("table").parse(markdown):
        yield token
        yield from token.children or ()


def headings(markdown: str, tag: str) -> list[str]:
    found = list(tokens(markdown))
    return [
        found[at + 1].content
        for at, token in enumerate(found)
        if token.type == "heading_open" and token.tag == tag
    ]


def images(objective: Objective) -> dict[str, str]:
    """Each picture's alt text, by its file name."""
    found = (token for token in tokens(lesson_text(objective)) if token.type == "image")
    return {str(token.attrs["src"]): token.content for token in found}


def question_count(markdown: str, heading: str) -> int:
    section = markdown.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return len(re.findall(r"^\d\. ", section, re.MULTILINE))


@each_objective
def test_lesson_opens_with_its_title_and_picture(objective: Objective) -> None:
    title, picture = lesson_text(objective).split("\n\n")[:2]
    assert title == f"# {objective.label}"
    assert re.fullmatch(r"!\[.+\]\(goal\.png\)", picture)


@each_objective
def test_lesson_ends_with_the_usual_sections(objective: Objective) -> None:
    last_four = headings(lesson_text(objective), "h2")[-4:]
    assert last_four == ["Steps", "Think about it", "Bonus", "Further reading"]


@each_objective
def test_steps_match_the_manifest(objective: Objective) -> None:
    expected = [f"Step {number}: {title}" for number, title in enumerate(objective.steps, 1)]
    assert headings(lesson_text(objective), "h3") == expected


@each_objective
def test_pictures_are_shown_described_and_small(objective: Objective) -> None:
    shown = images(objective)
    assert set(shown) == {path.name for path in objective.folder.rglob("*.png")}
    for name, alt_text in shown.items():
        assert len(alt_text.split()) >= 5
        assert (objective.folder / name).stat().st_size <= LARGEST_PICTURE
        with Image.open(objective.folder / name) as picture:
            picture.verify()


@each_objective
def test_examples_compile_and_fit_a_terminal(objective: Objective) -> None:
    examples = [token for token in tokens(lesson_text(objective)) if token.type == "fence"]
    assert examples
    for example in examples:
        assert example.info == "python"
        compile(example.content, str(objective.lesson), "exec")
        assert max(map(len, example.content.splitlines())) <= LONGEST_CODE_LINE


@each_objective
def test_lesson_has_no_raw_html(objective: Objective) -> None:
    assert not [token for token in tokens(lesson_text(objective)) if token.type.startswith("html")]


@each_objective
def test_each_step_has_three_plain_hints(objective: Objective) -> None:
    assert [len(set(step)) for step in objective.hints] == [3] * len(objective.steps)
    grader = objective.grader.read_text(encoding="utf-8")
    for name, ladder in objective.check_hints.items():
        assert len(set(ladder)) == 3
        assert f"def {name}(" in grader
    assert not re.search(r"`|\*\*|\]\(", hint_text(objective))


@each_objective
def test_code_is_never_found_by_line_number(objective: Objective) -> None:
    text = lesson_text(objective) + hint_text(objective)
    assert not re.findall(r"\blines?\s+\d+|\.py:\d+|#L\d+", text, re.IGNORECASE)


@each_objective
def test_no_answer_is_quoted(objective: Objective) -> None:
    assert quoted_answers(lesson_text(objective)) == []
    assert quoted_answers(hint_text(objective)) == []


@pytest.mark.parametrize("objective", core_objectives()[4:], ids=lambda each: each.name)
def test_from_objective_5_a_step_gives_a_goal_and_no_dictation(objective: Objective) -> None:
    steps = lesson_text(objective).split("\n## Think about it")[0].split("\n### ")[1:]
    assert [step.count("**Goal:**") for step in steps] == [1] * len(objective.steps)
    assert not re.findall(r"spaces\s+in\b|no\s+indent", "".join(steps))


def test_the_lessons_give_older_games_the_starters_practice_lines() -> None:
    lines = re.findall(r"(given\..*)  # For practice", starter_source("game.py"))
    lessons = "".join(map(lesson_text, core_objectives()))
    assert set(re.findall(r"`(given\.\w+\(.+?\))`", lessons)) == set(lines) != set()


def test_a_quoted_answer_is_noticed_however_it_is_spaced() -> None:
    assert quoted_answers("Now write `vy+=  GRAVITY`.") == ["vy+=GRAVITY"]
    assert quoted_answers("Delete `return camera`.") == []


@pytest.mark.parametrize("objective", core_objectives(), ids=lambda each: each.name)
def test_teaching_notes_answer_every_question_without_code(objective: Objective) -> None:
    notes = (paths.ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    asked = question_count(lesson_text(objective), "Think about it")
    assert question_count(notes, objective.label) == asked > 0
    assert quoted_answers(notes) == []
