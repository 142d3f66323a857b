"""Every known mistake gets its own advice, in the words of the committed transcript.

After a change of wording: JUMPSTART_REWRITE=1 python -m pytest tests/grading/test_mistakes.py
"""

import os
import tempfile
from functools import cache
from pathlib import Path

import pytest

from jumpstart.course import paths
from jumpstart.course.mistakes import Edit, Mistake, apply_edits, known_mistakes
from jumpstart.course.objectives import (
    core_objectives,
    every_objective,
    general_advice,
    separate_quests,
    side_quests,
    workshops,
)
from jumpstart.course.stages import write_game, write_quest
from jumpstart.errors import ToolError
from jumpstart.files import write_atomically
from jumpstart.grading.result import Check
from kits.answers import quoted_answers
from kits.slips import edited_lines, sources
from quest_player import write_everything

TRANSCRIPT = Path(__file__).parents[1] / "data" / "mistakes_transcript.txt"
REWRITE = bool(os.environ.get("JUMPSTART_REWRITE"))
GENERAL_ADVICE = general_advice()

# With these, there is no frame or path to show.
NOTHING_TO_DRAW = {"given-changed", "no-player", "decimal-comma", "results-not-unpacked"}
NOTHING_TO_DRAW |= {"no-resource", "sleeps"}
DRAWING_CLAIMS = ("The sky", "Every frame", "The game is drawn", "The game draws", "Running from")


def transcribe(mistake: Mistake, checks: list[Check]) -> str:
    lines = [f"== {mistake.name}"]
    for check in checks:
        lines.append(f"{'!' if check.status == 'passed' else '✗'} {check.claim}  {check.place}")
        lines += [f"  {line}" for line in check.message.splitlines()]
        if check.figures:
            lines.append(f"  [{' | '.join(figure.caption for figure in check.figures)}]")
    text = "\n".join(line.rstrip() for line in lines)
    return text.replace(f"handed {tempfile.gettempdir()[0]!r},", "handed '/',")  # how a path begins


@cache
def transcript() -> dict[str, str]:
    text = TRANSCRIPT.read_text(encoding="utf-8") if TRANSCRIPT.exists() else ""
    return {entry.split()[1]: entry.strip() for entry in text.split("\n\n") if entry.strip()}


@pytest.fixture(scope="module", autouse=True)
def rewritten_transcript():
    assert not (REWRITE and "PYTEST_XDIST_WORKER" in os.environ), "Rewrite without -n."
    yield
    if REWRITE:
        entries = (transcript().get(each.name) for each in known_mistakes())
        write_atomically(TRANSCRIPT, "\n\n".join(filter(None, entries)) + "\n")


def write_solved(folder, objective):
    write_game(folder, 8 if objective.is_quest else objective.number)
    if objective.is_quest:
        write_quest(folder, objective, solved=True)


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stages")
    for objective in *core_objectives(), *side_quests():
        write_solved(folder / objective.key, objective)
    return folder


@pytest.fixture
def game(mistake, stages):
    """The game at the mistake's stage, with the mistake in it for the length of one test."""
    folder = stages / mistake.objective.key
    edited = {folder / edit.file for edit in mistake.edits}
    originals = {path: path.read_bytes() for path in edited if path.exists()}
    mistake.apply(folder)
    yield folder
    for path in edited - originals.keys():
        path.unlink()
    for path, data in originals.items():
        path.write_bytes(data)


def figures_owed(mistake: Mistake, failure: Check) -> int:
    if not mistake.advice or mistake.advice in GENERAL_ADVICE or mistake.advice in NOTHING_TO_DRAW:
        return 0
    if mistake.objective.name in ("physics", "camera") or mistake.objective.grows_game:
        return 1
    draws = mistake.objective.name == "player" or failure.claim.startswith(DRAWING_CLAIMS)
    return 3 if draws and mistake.advice != "no-tilemap" else 0


@pytest.mark.parametrize("mistake", known_mistakes(), ids=lambda each: each.name)
def test_mistake_gets_its_own_advice(mistake, grader, game):
    [result] = grader.grade(game, [mistake.objective]).objectives
    remarks = [each for each in result.checks if each.message and each.status != "blocked"]
    if REWRITE:
        transcript()[mistake.name] = transcribe(mistake, remarks)

    assert [each.mistake for each in remarks] == [mistake.advice or None]
    assert result.passed == (mistake.advice is None)
    assert len(remarks[0].figures) >= figures_owed(mistake, remarks[0]) or result.passed
    assert transcribe(mistake, remarks) == transcript().get(mistake.name)


@pytest.mark.parametrize(
    "objectives",
    [
        *(pytest.param([each], id=each.name) for each in core_objectives()),
        pytest.param(separate_quests(), id="quests"),
    ],
)
def test_nine_in_ten_logic_mistakes_are_reported_at_the_edited_line(objectives, tmp_path):
    """By the transcript, to which the test above holds the graders."""
    hits = [hit for each in objectives for hit in hits_of(each, tmp_path / each.key)]
    assert len(hits) > 10
    assert sum(hits) >= 0.9 * len(hits)


def hits_of(objective, folder):
    write_solved(folder, objective)
    before = sources(folder)
    for mistake in known_mistakes():
        if mistake.name.startswith(f"{objective.folder.name}/") and mistake.advice is not None:
            mistake.apply(folder)
            if edited := edited_lines(before, sources(folder)):
                yield transcript()[mistake.name].split("\n")[1].split()[-1] in edited
            for edit in mistake.edits:
                (folder / edit.file).write_text("\n".join(before.get(edit.file, [])), "utf-8")


def test_transcript_has_nothing_left_over():
    assert REWRITE or list(transcript()) == [each.name for each in known_mistakes()]


def test_all_general_advice_is_reached():
    assert set(GENERAL_ADVICE) - {each.advice for each in known_mistakes()} == set()


@pytest.mark.parametrize("objective", every_objective(), ids=lambda each: each.name)
def test_all_advice_of_an_objective_is_reached(objective):
    reached = {each.advice for each in known_mistakes() if each.objective == objective}
    assert objective.advice.keys() - GENERAL_ADVICE.keys() - objective.instructions <= reached


def test_no_message_advice_or_grader_quotes_an_answer():
    files = [TRANSCRIPT, *paths.OBJECTIVES.rglob("advice.toml"), *paths.GRADERS.rglob("*.py")]
    quoted = {
        str(path): quoted_answers(path.read_text(encoding="utf-8"))
        for path in files
        if path.exists()
    }
    assert {name: lines for name, lines in quoted.items() if lines} == {}


def test_nearly_all_mistakes_fit_the_finished_game_too(tmp_path):
    write_everything(tmp_path)
    for workshop in workshops():
        write_quest(tmp_path, workshop, solved=True)
    assert sum(each.fits(tmp_path) for each in known_mistakes()) > 0.95 * len(known_mistakes())


def test_edits_that_do_not_fit_change_nothing(game_at):
    game = game_at(0)
    before = (game / "window.py").read_bytes()
    with pytest.raises(ToolError):
        apply_edits(game, [Edit("window.py", "(0, 0)", "(1, 1)"), Edit("game.py", "absent", "")])
    assert (game / "window.py").read_bytes() == before
