"""A catch-up file holds only the solutions that were missed, and fits into the pupil's own game."""

import ast
import json
import re

import pytest

from jumpstart.classroom.submission import skipped_objectives
from jumpstart.course import catch_up, stages
from jumpstart.course.objectives import core_objectives
from jumpstart.course.stages import modules_at
from kits.learner import append, contents, run
from kits.release import leaks, secret_lines

COURSE = core_objectives()


@pytest.fixture
def make(tmp_path):
    def make(*keys):
        assert run("release", tmp_path / "away", "--catch-up", *keys).code == 0
        return tmp_path / "away.json"

    return make


def same_code(a, b):
    return ast.dump(ast.parse(a)) == ast.dump(ast.parse(b))


def in_the_file(path):
    [part] = json.loads(path.read_bytes())["parts"]
    rows = [row for each in part["game"] for row in (*each["code"], each["under"])]
    return {"all.py": "\n".join([part["module"] or "", *rows]).encode()}


@pytest.mark.parametrize("number", range(1, 9))
def test_it_holds_its_own_solution_and_no_other(make, number):
    own = secret_lines(number - 1) - secret_lines(number)
    found = {line for _, line in leaks(in_the_file(make(number)), secret_lines(0))}
    assert own <= found
    shared = {"self.player.restart(self.tilemap.spawn)"} if number == 6 else set()
    assert found - own == shared


@pytest.mark.parametrize(("first", "last"), [(a, b) for b in range(1, 9) for a in range(1, b + 1)])
def test_any_weeks_fit_into_the_game_before_them(tmp_path, first, last):
    (tmp_path / "file").write_text(catch_up.pack(COURSE[first - 1 : last]), encoding="ascii")
    parts = catch_up.read(tmp_path / "file")
    wired = catch_up.wire(modules_at(first - 1)["game.py"], parts)
    assert same_code(wired, modules_at(last)["game.py"])
    assert catch_up.wire(wired, parts) == wired


@pytest.mark.parametrize("number", range(4, 9))
def test_it_fits_a_game_whose_comments_are_gone(make, number):
    bare = re.sub(r"(?m)^ *#.*\n", "", modules_at(number - 1)["game.py"])
    wired = catch_up.wire(bare, catch_up.read(make(number)))
    assert same_code(wired, modules_at(number)["game.py"])


def test_lines_that_the_pupil_has_typed_are_not_doubled(make):
    marked = stages.marked_solution("game.py")
    begun = stages.fill(marked, ["1", "2", "3.2"]).replace("= Game(", "=Game( ")
    assert same_code(catch_up.wire(begun, catch_up.read(make(3))), modules_at(3)["game.py"])


def test_the_pupil_goes_on_with_their_own_work_and_a_backup(make, game_at, grader):
    game = game_at(2)
    source = (game / "game.py").read_text("utf-8").replace("r=110", "r=17")
    (game / "game.py").write_bytes(source.replace("\n", "\r\n").encode())
    append(game / "timestep.py", "# my try\n")
    before, file = contents(game), make("2-4")
    file.write_text(file.read_text("ascii"), encoding="utf-8-sig", newline="\r\n")

    ran = run("catch-up", file, "--dir", game, grader=grader)
    assert (ran.code, "You have caught up" in ran.out) == (0, True)
    assert grader.grade(game, COURSE[:4]).passed
    assert "r=17" in (game / "game.py").read_text("utf-8")
    assert skipped_objectives(game) == ["3", "4"]
    [backup] = game.glob(".jumpstart/backups/*")
    changed = {name: old for name, old in before.items() if contents(game)[name] != old}
    assert contents(backup) == changed
    assert set(changed) == {"timestep.py", "player.py", "game.py"}

    after = contents(game)
    assert "Nothing was changed" in run("catch-up", file, "--dir", game, grader=grader).out
    assert contents(game) == after


def test_a_game_that_python_cannot_read_starts_afresh_with_objective_2(make, game_at, grader):
    game = game_at(1)
    broken = append(game / "game.py", "def (\n")
    assert run("catch-up", make(2), "--dir", game, grader=grader).code == 0
    assert [it.read_bytes() for it in game.glob(".jumpstart/backups/*/game.py")] == [broken]


def test_an_earlier_objective_that_is_not_in_it_comes_first(make, game_at, grader):
    game, file = game_at(3), make(5)
    ran = run("catch-up", file, "--dir", game, grader=grader)
    assert (ran.code, "Objective 4: Sprite-sheet player has to work first" in ran.out) == (1, True)
    assert grader.grade(game, COURSE[:3]).passed

    for name in "player.py", "game.py":
        (game / name).write_text(modules_at(4)[name], encoding="utf-8")
    assert run("catch-up", file, "--dir", game, grader=grader).code == 0
    assert skipped_objectives(game) == ["5"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: "[]",
        lambda text: text.replace('"format": 1', '"format": 2'),
        lambda text: text.replace('"objective": "3"', '"objective": "../x"'),
        lambda text: text.replace('"under": ""', '"under": 3'),
        lambda text: re.sub(r'"module": .*', '"module": null,', text),
    ],
)
def test_a_damaged_file_changes_nothing(make, game_at, spoil):
    game, file = game_at(2), make(3)
    file.write_text(spoil(file.read_text("ascii")), encoding="ascii")
    before, ran = contents(game), run("catch-up", file, "--dir", game)
    assert (ran.code, str(file) in ran.err) == (2, True)
    assert contents(game) == before
    assert not skipped_objectives(game)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("9", "no objective '9'"),
        ("4-2", "no objective '4-2'"),
        ("saws", "needs no catching up"),
        ("3 --reveal 2", "Leave out"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, words, said):
    ran = run("release", tmp_path / "away", "--catch-up", *words.split())
    assert (ran.code, said in ran.err) == (2, True)
    assert not list(tmp_path.iterdir())


def test_a_file_that_is_there_is_left_alone(tmp_path):
    (tmp_path / "away.json").write_bytes(b"mine")
    assert run("release", tmp_path / "away.json", "--catch-up", 3).code == 2
    assert (tmp_path / "away.json").read_bytes() == b"mine"
