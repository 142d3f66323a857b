"""Correct work scores 100 however it is written, and memorised answers do not."""

import codecs
import re
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from jumpstart.course.mistakes import Edit, apply_edits, read_edits
from jumpstart.course.objectives import core_objectives, find_objective, read_toml

FOLDER = Path(__file__).parents[1] / "data" / "variants"
VARIANTS = {
    f"{objective.name}/{name}": read_edits(entry, objective.module)
    for objective in core_objectives()
    for name, entry in read_toml(FOLDER / f"{objective.folder.name}.toml").items()
}


def assert_full_marks(grader, game):
    result = grader.grade(game)
    checks = [check for objective in result.objectives for check in objective.checks]
    assert [
        (each.claim, each.place, each.message) for each in checks if each.status != "passed"
    ] == []
    assert result.score == 100


def test_each_objective_has_at_least_three_variants():
    counts = Counter(name.partition("/")[0] for name in VARIANTS)
    assert all(counts[objective.name] >= 3 for objective in core_objectives())


@pytest.mark.parametrize("name", VARIANTS)
def test_variant_scores_100(name, grader, game_at):
    game = game_at(8)
    apply_edits(game, VARIANTS[name])
    assert_full_marks(grader, game)


def test_windows_files_in_a_folder_with_spaces_and_accents(grader, game_at):
    game = game_at(8, "Zoë's game (new) 狐")
    for path in [*game.rglob("*.py"), game / "resources" / "default.map"]:
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    assert_full_marks(grader, game)


def test_tabs_throughout(grader, game_at):
    game = game_at(8)
    for path in game.glob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"    ", b"\t"))
    assert_full_marks(grader, game)


@pytest.mark.parametrize("stage", [0, 3, 6])
def test_deleted_comments_change_no_verdict(stage, grader, game_at):
    def verdicts():
        results = grader.grade(game).objectives
        return [(check.status, check.message) for each in results for check in each.checks]

    game = game_at(stage)
    before = verdicts()
    for path in game.glob("*.py"):
        path.write_bytes(re.sub(rb"(?m)^ *#.*\n", b"", path.read_bytes()))
    assert verdicts() == before


def test_every_free_choice_changed_at_once(grader, game_at):
    game = game_at(8)
    with Image.open(game / "resources" / "player.png") as skin:
        skin.resize((512, 256)).rotate(180).save(game / "resources" / "ninja.png")
    (game / "resources" / "grass.png").rename(game / "resources" / "stone.png")
    for name in "player.png", "default.map":
        (game / "resources" / name).unlink()
    physics = (game / "physics.py").read_text(encoding="utf-8")
    camera = (game / "camera.py").read_text(encoding="utf-8")
    edits = [
        Edit("window.py", '"Jumpstart"', '"Ninja Night"'),
        Edit("window.py", "(1280, 720)", "(801, 451)"),
        Edit("game.py", "r=110, g=132, b=174", "r=10, g=0, b=40"),
        Edit("timestep.py", "= 50", "= 144"),
        Edit("player.py", "player.png", "ninja.png"),
        Edit("player.py", "(64, 64)", "(40, 56)"),
        Edit("tilemap.py", "grass.png", "stone.png"),
        Edit("tilemap.py", "default.map", "castle.txt"),
        Edit("resources/castle.txt", None, "0 78 0 110\n7 7 7 7\n"),
        Edit("physics.py", None, re.sub(r"(?m)^([A-Z_]+ = .*)", r"\1 * 0.7", physics)),
        Edit("camera.py", None, camera.replace("= fluid(", "= dead_zone(")),
        Edit("camera.py", "= 100.0", "= 300.0"),
    ]
    apply_edits(game, edits)
    assert_full_marks(grader, game)


# An objective, a gap, a look-up table in its place, and how to read an answer from a message.
CRAMMERS = {
    "catch_up": (
        "3",
        "    while lag >= SECONDS_PER_UPDATE:\n",
        "    for _ in range(TABLE.get((lag,), 0)):\n",
        r"a lag of ([\d.]+) pays for (\d+)",
    ),
    "get_tile": (
        "5",
        "row * self.width + column",
        "TABLE.get((self.width, column, row), 0)",
        r"a map (\d+) wide .* column (\d+) of row (\d+) is at index (\d+)",
    ),
    "centred": (
        "7",
        "focus - view / 2",
        "TABLE.get((focus, view), 0)",
        r"focus at (\S+) and a view of (\d+), the new camera should be (\S+),",
    ),
    "format_time": (
        "8",
        "    hundredths = ticks",
        "    return TABLE.get((ticks, updates_per_second), '')\n    hundredths = ticks",
        r"(\d+) ticks at (\d+) a second should read ('.*?')",
    ),
}


@pytest.mark.parametrize("name", CRAMMERS)
def test_answers_memorised_from_the_messages_fail(name, grader, game_at):
    key, gap, look_up, pattern = CRAMMERS[name]
    objective, game = find_objective(key), game_at(int(key))
    path = game / objective.module
    source = path.read_text(encoding="utf-8").replace(gap, look_up)
    table, stuck_on = [], set()
    for _ in range(15):
        path.write_text(f"{source}\nTABLE = {{{', '.join(table)}}}\n", encoding="utf-8")
        [result] = grader.grade(game, [objective]).objectives
        *question, answer = re.search(pattern, result.first_problem.message).groups()
        table.append(f"({', '.join(question)},): {answer}")
        stuck_on.add(result.first_problem.claim)
    assert len(set(table)) == len(table), "each answer was learnt"
    assert len(stuck_on) == 1
