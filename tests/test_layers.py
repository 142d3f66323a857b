import ast

import pytest

from jumpstart.course import paths

# Each part may import only those after it. The worker imports none.
DOWNWARDS = """cli learner classroom web maps race grading workspace
    display course rules files errors"""
PARTS = DOWNWARDS.split()
MAY_IMPORT = {part: set(PARTS[n + 1 :]) for n, part in enumerate(PARTS[:-1])} | {"probe": set()}
MAY_IMPORT["workspace"].add("probe")  # play describes an error with the worker's own code
MAY_IMPORT["grading"].add("probe")  # for the names that both ends of a trace give to a place


def imported(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_run_one_way(part):
    names = set(imported(paths.PACKAGE / part))
    parts = {name.split(".")[1] for name in names if name.startswith("jumpstart.")}
    assert names
    assert parts - {part} <= MAY_IMPORT[part]


@pytest.mark.parametrize("folder", [paths.STARTER, paths.SOLUTIONS], ids=["starter", "solutions"])
def test_the_game_does_not_import_jumpstart(folder):
    assert {name.split(".")[0] for name in imported(folder)} & {"jumpstart", "sdl2"} == {"sdl2"}


def test_no_test_file_imports_another():
    assert [name for name in imported(paths.ROOT / "tests") if name.startswith("test_")] == []
