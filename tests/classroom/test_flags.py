"""The three flags, and that none of them changes a score."""

import json
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpstart.classroom import copies, jobs
from jumpstart.classroom.copies import HandIn, copies_among
from jumpstart.classroom.destination import Destination
from jumpstart.classroom.grade import Request, grade_class
from jumpstart.classroom.home_score import home_difference
from jumpstart.classroom.own_work import own_pieces
from jumpstart.classroom.sample_class import recipe_for
from jumpstart.course import paths
from jumpstart.course.mistakes import apply_edits, read_edits
from jumpstart.course.objectives import core_objectives, find_objective, read_toml
from jumpstart.course.stages import modules_at
from jumpstart.grading.result import Check, Kept, ObjectiveResult, Result
from jumpstart.grading.sandbox import sandbox_problem
from jumpstart.learner.submit import pack
from jumpstart.maps.convert import read_drawing
from jumpstart.rules.mapfile import format_map
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.snapshot import snapshot_of
from kits import slips
from kits.classroom import outputs_of, rows_of, write
from kits.tables import Table

FINISHED = modules_at(8)
REMARK = "\n# took me ages, my brother said try dividing instead\n"
OWN = FINISHED | {"physics.py": FINISHED["physics.py"] + REMARK}
OWN_MAP = "\n".join(" ".join(str(16 * (x * y % 7 == 1)) for x in range(30)) for y in range(1, 7))


def titled(files, title):
    return files | {"window.py": files["window.py"].replace('"Jumpstart"', repr(title))}


@pytest.fixture
def compare(tmp_path):
    """What is said of each of some students, whose files are given or are there already."""

    def run(students, teams=None, failing=()):
        hand_ins = []
        for name, files in students.items():
            game, team = write(tmp_path / name, files), (teams or {}).get(name, name)
            hand_ins.append(HandIn(name, team, game, repr(files), frozenset(), frozenset(failing)))
        return {each.student: seen for each, seen in copies_among(hand_ins).items()}

    return run


def test_a_copy_names_the_others_whatever_its_line_endings_and_title(compare):
    windows = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in OWN.items()}
    students = {"a": OWN, "b": titled(windows, "Mine"), "c": OWN, "d": FINISHED, "e": FINISHED}
    found = compare(students)
    assert set(found) == {"a", "b", "c"}
    assert found["a"] == (
        "The same as b and c: physics.py, with comments beyond what the course gives."
    )


@pytest.mark.parametrize(
    "extra",
    [
        {"maps/cave.map": OWN_MAP},
        {"resources/player.png": b"a picture of their own"},
        {"README.md": "Collect every cheese before midnight."},
        {"game.py": FINISHED["game.py"] + "# Made by Kit\n"},
    ],
    ids=lambda extra: next(iter(extra)),
)
def test_a_whole_folder_with_one_thing_of_its_own_is_a_copy(extra, compare):
    assert set(compare({"a": FINISHED | extra, "b": FINISHED | extra, "c": FINISHED})) == {"a", "b"}


def test_the_same_odd_mistake_is_evidence_and_the_same_common_one_is_not(compare):
    def wrong(line):
        return FINISHED | {"physics.py": FINISHED["physics.py"].replace("vy += GRAVITY", line)}

    odd, common = wrong("vy = [gravty, downpul][vy > 0] ** 2"), wrong("vy = GRAVITY")
    found = compare({"a": odd, "b": odd, "c": common, "d": common}, failing=["physics.py"])
    assert set(found) == {"a", "b"}
    assert "mistakes" in found["a"]


def test_pupils_who_followed_the_lessons_alike_are_not_flagged(compare, tmp_path):
    sketch = read_drawing(paths.RESOURCES / "tiled" / "template.txt", [])
    made = {"maps/my-map.map": format_map(sketch), "maps/my-map.png": b"its preview"}
    for name in "ab":
        slips.write_typed(tmp_path / name, 8)
    assert compare({"a": made, "b": made, "c": modules_at(0), "d": modules_at(0)}) == {}


def test_the_same_short_right_answer_is_not_flagged(compare, tmp_path):
    students = {}
    for objective in core_objectives():
        variants = read_toml(paths.ROOT / "tests/data/variants" / f"{objective.folder.name}.toml")
        for name, entry in variants.items():
            for twin in f"{objective.name}-{name}-1", f"{objective.name}-{name}-2":
                students[twin] = {}
                game = write(tmp_path / twin, FINISHED)
                apply_edits(game, read_edits(entry, objective.module))
                write(game, {"notes.txt": twin})
    assert compare(students) == {}


def test_teammates_and_a_file_of_the_whole_class_are_no_evidence(compare):
    assert compare({"a": OWN, "b": OWN, "c": FINISHED}, teams={"a": "t", "b": "t"}) == {}
    assert compare({f"s{n}": OWN for n in range(4)}) == {}
    section = {f"t{n}": OWN if n < 11 else FINISHED for n in range(30)}
    assert compare(section) == {}


def test_a_sample_class_has_no_copies(compare):
    def code(n):
        files = recipe_for(n).files(f"Sample Student {n}")
        return {name: data for name, data in files.items() if "/" not in name}

    modules = [each.module for each in core_objectives()]
    assert compare({f"s{n}": code(n) for n in range(60)}, failing=modules) == {}


def test_kept_passes_give_away_a_copy_that_was_tidied(compare, tmp_path):
    def keep(name, stage, minute):
        game = write(tmp_path / name, modules_at(stage))
        with patch.object(kept, "datetime", wraps=datetime) as clock:
            clock.now.return_value = datetime(2026, 3, 2, 10, minute)
            kept.keep(Workspace(game), snapshot_of(game), [core_objectives()[stage - 1]])

    for stage in 1, 2, 3:
        keep("a", stage, 10 * stage)
        keep("neighbour", stage, 11 * stage - 1)
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    found = compare({"a": {}, "b": titled(modules_at(3), "Mine"), "neighbour": {}, "c": OWN})
    assert set(found) == {"a", "b"}
    assert "kept passes, with times of passes" in found["b"]


def test_pairs_are_compared_only_within_small_rings(compare):
    def files(n):
        word = "".join(chr(97 + int(digit)) for digit in f"{n // 2:03}")
        return {"notes.md": f"zq{word} " * 8, "ours.md": REMARK}

    with patch.object(copies, "_described", wraps=copies._described) as described:
        assert len(compare({f"s{n}": files(n) for n in range(200)})) == 200
    assert described.call_count == 200


@given(st.binary(max_size=200) | st.text("#\"'\\\n aé1,", max_size=80).map(str.encode))
def test_any_file_can_be_looked_at(content):
    for name in "a.py", "a.map", "a.md":
        assert all(piece.worth > 0 for piece in own_pieces(name, content))


def result_of(*scores, **failure):
    """The first objectives, each with all of its points, none, or those of a kept pass."""

    def one(objective, score):
        check = Check("It works", "passed", 1, 1)
        if score != "all":
            check = replace(check, status="failed", **failure)
        return ObjectiveResult(objective, (check,), Kept(None, ()) if score == "kept" else None)

    return Result(tuple(map(one, core_objectives(), scores)))


FIRST = {"1": {"score": 10, "kept_score": 10}, "2": {"score": 0, "kept_score": 10}}
NEW = {"score": 10, "kept_score": 20, "objectives": FIRST}
OLD = {"format": 1, "skipped": [], "score": 100, "max_score": 100, "course": "1.0.0"}


@pytest.mark.parametrize(
    ("record", "result", "kept_passes", "seen"),
    [
        (NEW, result_of("all"), True, ""),
        (NEW, result_of("all", "kept"), True, ""),
        (NEW, result_of("all", "none"), False, ""),
        (NEW, result_of("all", "all"), False, "renderer scored 0 at home and 10 here"),
        (NEW, replace(result_of("all", "none"), refused=("2",)), True, "kept pass of renderer"),
        (NEW, result_of("none", mistake="endless-loop", file="window.py"), True, "limit on time"),
        (NEW, result_of("none"), True, "changed after `submit`"),
        (OLD, result_of(*["all"] * 8), True, ""),
        (OLD, result_of("all", "all"), True, ""),
        (OLD | {"score": 30}, result_of("all", "none"), True, ""),
        (OLD, result_of("all", "none"), True, "by version 1.0.0"),
        (OLD | {"score": 10}, result_of("all", "all"), True, "10 at home and 20 here"),
        (OLD, result_of("all", "all", "none"), True, "lacks timestep.py"),
        (OLD | {"score": None}, result_of("none"), True, ""),
        ({"score": "100", "objectives": {"1": 7}}, result_of("none"), True, ""),
        ([100], result_of("none"), True, ""),
    ],
)
def test_the_score_at_home_is_compared_like_with_like(record, result, kept_passes, seen, tmp_path):
    write(tmp_path, {"submission.json": json.dumps(record), "window.py": "", "game.py": ""})
    said = home_difference(tmp_path, result, kept_passes)
    assert seen in said
    assert bool(said) == bool(seen)


@pytest.mark.slow
def test_a_class_gets_its_flags_its_scores_and_the_same_files_again(
    tmp_path, game_at, grader, monkeypatch
):
    monkeypatch.setattr(jobs, "_process", lambda: ThreadPoolExecutor(1))
    source, out = tmp_path / "class", tmp_path / "out"
    Table("format_time").learn(game_at(8, "class/table"), find_objective("8"))
    for name in "first", "second":
        write(game_at(8, f"class/{name}"), OWN)
    packed = pack(Workspace(game_at(8)), grader, source / "honest.zip").path
    shutil.unpack_archive(packed, source / "edited")
    shutil.rmtree(source / "edited" / ".jumpstart", ignore_errors=True)
    write(source / "edited", {"stopwatch.py": ""})
    config = write(tmp_path, {"c.toml": "objectives = [8]"}) / "c.toml"
    request = Request(source, out, config, guard="none" if sandbox_problem() else "sandbox")

    summary = grade_class(request)
    rows = rows_of(out / "grades.csv")
    assert {name: (row["flags"], row["score"]) for name, row in rows.items()} == {
        "table": ("memorised", "10"),
        "first": ("identical", "10"),
        "second": ("identical", "10"),
        "honest": ("", "10"),
        "edited": ("home-differs", "0"),
    }
    [seen] = [mark.flags["memorised"] for mark in summary.marks if "memorised" in mark.flags]
    assert "fresh cases of the same kind. One of them: It stops at stopwatch.py" in seen

    first, seed = outputs_of(out), out / ".jumpstart-grading" / "seed"
    secrets = seed.read_bytes(), Destination(out).secret().encode()
    assert not any(each in content for each in secrets for content in first.values())
    assert b"fresh cases" not in first["feedback/table.html"]
    assert os.name == "nt" or stat.S_IMODE(seed.stat().st_mode) == 0o600
    assert grade_class(request).games_run == 0
    shutil.rmtree(seed.with_name("results"))
    grade_class(request)
    assert outputs_of(out) == first
