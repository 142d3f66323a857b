"""Workers share a scratch folder and bytecode, but nothing that one did may reach the next."""

from contextlib import closing

import pytest

from jumpstart.course.objectives import find_objective
from jumpstart.grading.workers import Workers
from jumpstart.probe.compiled import Compiled
from jumpstart.workspace.contents import files_to_grade

LOOK = """
import os, zlib
from pathlib import Path
tops = Path.cwd(), Path.home()
SEEN = sorted(
    (str(path.relative_to(top)), path.is_file() and zlib.crc32(path.read_bytes()))
    for top in tops
    for path in top.rglob("*")
)
"""
HABITS = {
    "saves a score": "open('best.txt', 'w').write('1')",
    "saves it at home": "(Path.home() / 'Documents' / 'best.txt').write_text('1')",
    "makes folders": "os.makedirs('resources/mine/deeper')",
    "changes a byte": "open('resources/default.map', 'r+b').write(b'9')",
    "changes its own code": "open('window.py', 'a').write('#')",
    "deletes a picture": "os.remove('resources/player.png')",
    "swaps two": "os.replace('resources/grass.png', 'resources/player.png')",
    "removes a folder": "os.rmdir(Path.home() / 'Desktop')",
    "replaces a folder": "os.rename('resources', 'old'); Path('resources').write_text('')",
}


@pytest.fixture(scope="module")
def workers():
    with closing(Workers()) as made:
        yield made


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_the_next_worker_finds_the_game_as_new(workers, game_at, habit):
    folder = game_at(1)
    (folder / "look.py").write_text(LOOK, encoding="utf-8")
    (folder / "habit.py").write_text(f"{LOOK}{habit}\n{LOOK}", encoding="utf-8")

    def seen_by(module):
        workers.begin(files_to_grade(folder, find_objective("window")))
        outcome = workers.run("common.names", [module, ["SEEN"]], [])
        assert not outcome.fault
        return outcome.value

    before = seen_by("look")
    assert seen_by("habit") != before
    assert seen_by("look") == before


def test_bytecode_is_handed_on_unless_it_is_stale_or_half_written():
    compiled = []

    def compiling(source, filename, pinned):
        compiled.append(source)
        return compile(source, filename, "eval")

    def in_a_new_worker(source):
        cache._ours = {}
        return eval(cache(source, "game.py", False))

    cache = Compiled(compiling)
    assert [in_a_new_worker(each) for each in (b"1", b"1", b"2", b"2")] == [1, 1, 2, 2]
    assert compiled == [b"1", b"2"]
    cache._shared[20] ^= 1
    assert in_a_new_worker(b"2") == 2
    assert compiled == [b"1", b"2", b"2"]
