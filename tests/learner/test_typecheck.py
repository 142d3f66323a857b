"""check --types."""

import json
import sys
from importlib.util import find_spec

import pytest

from jumpstart.learner.typecheck import check_types
from jumpstart.workspace import Workspace
from kits.learner import append, run

SLIPS = {
    "sdl2.ext.Window('a', size=(1, 2)).shwo()": "This is a Window, which has no shwo",
    "sdl2.SDL_Dealy(1)": "That module has no SDL_Dealy",
    "centred(1, 2)": "centred() also needs a value for view",
    "centred('1', 2, 3)": "Argument 1 of centred() should be a decimal number",
    "[1, 2][1 / 2]": "must be a whole number",
    "print(fcous)": "does not know the name fcous",
    "print('a' + 1)": "int() turns text into a number",
    "x, y = (1, 2, 3)": "number of names on the left",
    "import physcis": "no module called physcis",
}


if sys.platform == "win32" and find_spec("ast_serialize"):
    why = "mypy's parser needs bcryptprimitives.dll, which Wine 8 lacks"
    pytest.importorskip("ast_serialize", reason=why, exc_type=ImportError)


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


def test_the_starter_and_every_stage_are_clean(game_at):
    for stage in range(9):
        assert check_types(Workspace(game_at(stage, f"stage-{stage}"))) == []


def test_common_errors_are_explained_at_their_lines(game_at):
    folder = game_at(8)
    (folder / "random.py").write_bytes(b"raise SystemExit")
    helper = "import sdl2.ext\ndef helper(a):\n    found = []\n    sdl2.SDL_Delay(1)\n"
    start = append(folder / "camera.py", helper).count(b"\n") + 1
    append(folder / "camera.py", "".join(f"    {line}\n" for line in SLIPS))
    problems = check_types(Workspace(folder))
    assert [(p.file, p.line) for p in problems] == [
        ("camera.py", start + n) for n in range(len(SLIPS))
    ]
    for problem, words in zip(problems, SLIPS.values(), strict=True):
        assert words in problem.message


def test_a_syntax_error_is_reported_as_one(game_at):
    folder = game_at(0)
    append(folder / "physics.py", "if True\n")
    (problem,) = check_types(Workspace(folder))
    assert problem.file == "physics.py"
    assert "cannot read this line" in problem.message


def test_type_errors_cost_nothing(game_at, grader):
    folder = game_at(1)
    append(folder / "window.py", 'LIVES: int = "3"\n')
    ran = run("check", 1, "--types", "--dir", folder, grader=grader)
    assert ran.code == 0
    assert 'LIVES: int = "3"' in ran.out
    record = json.loads(run("check", 1, "--types", "--json", "--dir", folder, grader=grader).out)
    assert (record["score"], [each["file"] for each in record["types"]]) == (10, ["window.py"])
    assert not list(folder.rglob(".mypy_cache"))
