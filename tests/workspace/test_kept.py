import hashlib
import json
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpstart.course import stages
from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.files.folders import KEPT, files_in
from jumpstart.files.writing import write_files
from jumpstart.workspace import kept, lifecycle, state
from jumpstart.workspace.changes import Change, Line, changes
from jumpstart.workspace.snapshot import Mirror, Snapshot, snapshot_of
from kits.learner import append, contents

WINDOW, PHYSICS = find_objective("1"), find_objective("6")


@pytest.fixture
def game(tmp_path):
    return lifecycle.create(tmp_path / "my-game")


def keep(game, *objectives):
    kept.keep(game, snapshot_of(game.folder), objectives)


def store(game):
    return game.folder.joinpath(*KEPT)


def texts(game, objective):
    passes = kept.passes_of(game.folder, objective)
    return [kept.read(game.folder, each).files[objective.module] for each in passes]


def test_a_pass_is_the_whole_game_but_stores_only_the_learners_part(game):
    own = {"hat.py": b"HAT = 1", "maps/é.map": b"1 2", "resources/default.map": b"0"}
    write_files(game.folder, own)
    (game.folder / "saves/slot").mkdir(parents=True)
    whole = contents(game.folder)
    write_files(game.folder, {"runs/best.json": b"{}", "submission.zip": b"PK"})
    keep(game, WINDOW)

    [record] = kept.passes(game.folder)
    modules = {each.module for each in core_objectives()}
    assert kept.read(game.folder, record).files.keys() == modules | own.keys()
    with kept.laid_out(game.folder, record) as folder:
        assert contents(folder) == whole
        assert (folder / "saves/slot").is_dir()
    assert not folder.exists()


def test_the_first_and_the_latest_are_kept_and_share_what_is_the_same(game):
    write_files(game.folder, {"resources/hat.png": os.urandom(200_000)})
    versions = []
    for number in range(4):
        versions.append(append(game.folder / "window.py", f"# {number}\n"))
        keep(game, *core_objectives())
    assert texts(game, WINDOW) == [versions[-1], versions[0]]
    assert 200_000 < store(game).stat().st_size < 220_000

    before = store(game).stat()
    keep(game, *core_objectives())
    assert store(game).stat().st_ino == before.st_ino


def test_terminals_that_keep_at_once_lose_nothing(game):
    def one(objective):
        kept.keep(game, Snapshot({objective.module: objective.name.encode()}), [objective])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(one, core_objectives()))
    assert all(texts(game, each) == [each.name.encode()] for each in core_objectives())


def test_an_interrupted_save_leaves_the_earlier_passes(game, monkeypatch):
    keep(game, WINDOW)
    before = store(game).read_bytes()

    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(zipfile.ZipFile, "writestr", stop)
    with pytest.raises(KeyboardInterrupt):
        keep(game, PHYSICS)
    assert store(game).read_bytes() == before


def test_at_the_limit_first_passes_give_way_and_then_nothing_more_is_kept(game, monkeypatch):
    monkeypatch.setattr(kept, "KEPT_BYTES", kept._LIST_BYTES + 1500)
    for letter in b"a", b"b":
        kept.keep(game, Snapshot({"window.py": letter * 1000}), [WINDOW])
    with pytest.raises(kept.TooLarge):
        kept.keep(game, Snapshot({"physics.py": b"c" * 1000}), [PHYSICS])
    assert texts(game, WINDOW) == [b"b" * 1000]


def test_damage_is_mended_by_the_next_pass(game):
    picture = os.urandom(200_000)
    write_files(game.folder, {"resources/hat.png": picture})
    keep(game, WINDOW)
    store(game).write_bytes(store(game).read_bytes().replace(picture[:20], bytes(20)))
    with pytest.raises(kept.Damaged):
        texts(game, WINDOW)
    keep(game, WINDOW)
    assert len(texts(game, WINDOW)) == 1

    store(game).write_bytes(b"not a zip")
    keep(game, WINDOW)
    assert len(texts(game, WINDOW)) == 1
    assert [it.read_bytes() for it in game.private.glob("kept-damaged-*")] == [b"not a zip"]


def test_changed_bytes_give_the_kept_files_or_nothing(game):
    files = {"window.py": b"A = 1\n", "maps/one.map": b"1 2\n"}
    kept.keep(game, Snapshot(files), [WINDOW])
    whole = store(game).read_bytes()

    @settings(max_examples=300)
    @given(st.integers(0, len(whole) - 1), st.binary(max_size=4), st.integers(0, 4))
    def damaged(at, new, width):
        store(game).write_bytes(whole[:at] + new + whole[at + width :])
        for record in kept.passes(game.folder):
            with suppress(kept.Damaged):
                assert kept.read(game.folder, record).files == files

    damaged()


def forge(game, names, folders=(), content=b"x"):
    digest = hashlib.sha256(content).hexdigest()
    listing = json.dumps({"files": dict.fromkeys(names, digest), "folders": folders}).encode()
    copy = hashlib.sha256(listing).hexdigest()
    record = {"objective": "1", "copy": copy, "when": "2026-03-14T16:05", "origin": "own"}
    with zipfile.ZipFile(store(game), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("passes.json", json.dumps({"format": 1, "passes": [record, 7, {}]}))
        archive.writestr(copy, listing)
        archive.writestr(digest, content)
    [record] = kept.passes(game.folder)
    return record


ODD_NAMES = [
    "../out.py",
    "/out.py",
    "a/../../out.py",
    "C:out.py",
    "..\\out.py",
    "",
    "a\0",
    "\ud800",
]


@pytest.mark.parametrize(
    "forgery",
    [
        *({"names": [name]} for name in (*ODD_NAMES, "x" * 300, "given/view.py", "resources")),
        {"names": ["a.py"], "folders": ["../out"]},
        {"names": ["a", "a/b"]},
        {"names": [f"{n}.txt" for n in range(5001)]},
        {"names": [f"{n}.txt" for n in range(60)], "content": bytes(1024**2)},
    ],
)
def test_a_copy_that_no_game_could_be_is_damaged(game, forgery):
    with kept.laid_out(game.folder, forge(game, ["plain.py"])) as folder:
        assert (folder / "plain.py").read_bytes() == b"x"
    with pytest.raises(kept.Damaged), kept.laid_out(game.folder, forge(game, **forgery)):
        pass


def test_a_skip_outlasts_the_state_and_another_terminals_save(game):
    stale = game.read_state()
    with game.edit_state() as fresh:
        fresh.skipped = ["6"]
    state.save(game.state_file, stale)
    keep(game, WINDOW, PHYSICS)
    game.state_file.unlink()
    append(game.folder / "physics.py", "# mine\n")
    keep(game, WINDOW, PHYSICS)
    origins = {(each.objective, each.origin) for each in kept.passes(game.folder)}
    assert origins == {("1", "own"), ("6", "skip")}


def test_new_records_what_comes_solved_before_it_writes_any(tmp_path, monkeypatch):
    recorded = []
    monkeypatch.setattr(
        stages,
        "write_game",
        lambda at, _: recorded.append(state.load(at / ".jumpstart/state.json")),
    )
    lifecycle.create(tmp_path / "solved", 2)
    assert [each.solved for each in recorded] == [["1", "2"]]


def test_passes_survive_bring(game, tmp_path):
    keep(game, WINDOW)
    brought = lifecycle.bring(game, tmp_path / "newer/my-game")
    assert texts(brought, WINDOW) == texts(game, WINDOW) != []


def test_a_mirror_holds_still_until_it_is_updated(game):
    write_files(game.folder, {"a/b.txt": b"1", "c": b"2"})
    with closing(Mirror(game.folder)) as mirror:
        first = mirror.update()
        (game.folder / "a/b.txt").unlink()
        (game.folder / "a").rmdir()
        (game.folder / "c").unlink()
        write_files(game.folder, {"a": b"3", "c/d.txt": b"4", "window.py": b"5"})
        assert contents(mirror.folder) == first.files
        assert mirror.update().files == contents(mirror.folder) == contents(game.folder)

        (mirror.folder / "game.py").unlink()
        mirror.update()
        assert files_in(mirror.folder).keys() == files_in(game.folder).keys()


def test_changes_begin_with_the_objectives_module_and_ignore_how_it_was_saved():
    then = {"camera.py": b"a\n", "physics.py": b"a\nb\n", "game.py": b"a\n", "old.png": b"1"}
    now = {"camera.py": b"b\n", "physics.py": b"a\r\nc\r\n", "game.py": b"\xef\xbb\xbfa\r\n"}
    first, *others = changes(then, now, PHYSICS)
    assert first == Change("physics.py", "changed", (Line("-", 2, "b"), Line("+", 2, "c")))
    assert {(each.file, each.how) for each in others} == {
        ("camera.py", "changed"),
        ("old.png", "gone"),
    }
