import stat
import zipfile
from contextlib import ExitStack

import pytest

from jumpstart.classroom.intake import take_in
from jumpstart.classroom.roster import file_names, fold
from jumpstart.classroom.submission import skipped_objectives, unpack_game, unpack_items
from jumpstart.course.objectives import find_objective
from jumpstart.course.stages import starter_source
from jumpstart.errors import UserError
from jumpstart.files.tree import Unreadable
from kits.classroom import author_of, game, write, zipped
from kits.systems import link_or_skip


@pytest.fixture
def unpack(tmp_path):
    def run(files):
        return unpack_game([write(tmp_path / "sent", files)], tmp_path / "game"), tmp_path / "game"

    return run


@pytest.fixture(params=["folder", "zip"])
def authors(request, tmp_path):
    """Whose game each student of a download is graded on, and the intake."""

    def run(files):
        source = write(tmp_path / "class", files)
        if request.param == "zip":
            source = write(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
        found = {}
        with ExitStack() as stack:
            intake = take_in(source, stack, lambda path: False)
            for number, student in enumerate(intake.students):
                try:
                    unpack_items(
                        [i for each in student.work for i in each()], tmp_path / str(number)
                    )
                    found[student.id] = author_of(tmp_path / str(number))
                except Unreadable:
                    found[student.id] = None
        return found, intake

    return run


def test_a_nested_game_keeps_its_extras_and_loses_its_litter(unpack):
    extras = ["helper.py", "runs/best.json", "quests/saws/game.py"]
    litter = ["a/b/.git/HEAD", "a/b/env/pyvenv.cfg", "a/b/env/lib/game.py", "__MACOSX/a/._game.py"]
    inner = game(under="a/b/") | dict.fromkeys([*litter, *(f"a/b/{n}" for n in extras)], b"x")
    remarks, folder = unpack({"outer.zip": zipped({"inner.ZIP": zipped(inner)})})
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    assert (remarks, names) == ([], {*game(), *extras})


@pytest.mark.parametrize("stage", [0, 3])
def test_the_courses_own_games_are_never_graded(unpack, stage):
    course = game(0, "starter", "c/starter/") | game(8, "solutions", "c/solutions/")
    course |= game(8, "grader", "c/graders/experiments/") | {"c/start.py": b""}
    _, folder = unpack({"c.zip": zipped(course | game(stage, "me", "c/my-game/"))})
    assert author_of(folder) == "me"


def test_a_course_with_no_game_is_unreadable(unpack):
    with pytest.raises(Unreadable, match="copy of the course"):
        unpack(game(0, under="starter/") | game(8, under="solutions/"))


@pytest.mark.parametrize(
    ("chosen", "other"),
    [
        ("attempt10/", "attempt9/"),
        ("my-game/", "my-game-backup/"),
        ("my-game/", "my-game/saved/"),
        ("my-game/", "solutions/"),
    ],
)
def test_of_two_games_the_right_one_is_graded(unpack, chosen, other):
    assert author_of(unpack(game(1, "chosen", chosen) | game(2, "other", other))[1]) == "chosen"


def test_a_damaged_attempt_matters_only_if_it_is_the_latest(tmp_path):
    write(tmp_path, {"g-1.zip": b"PK", "g-2.zip": zipped(game()), "g-3.zip": b"PK"})
    first, good, last = sorted(tmp_path.iterdir())
    assert "g-1.zip is damaged" in unpack_game([first, good], tmp_path / "a")[0]
    with pytest.raises(Unreadable, match=r"g-3\.zip is damaged"):
        unpack_game([good, last], tmp_path / "b")


def test_uploads_take_their_proper_names(unpack):
    files = {"game.py": b"1", "game-2.py": b"2", "game-10.py": b"10", "Window.PY": b"w"}
    remarks, folder = unpack(files)
    assert [(folder / name).read_bytes() for name in ("game.py", "window.py")] == [b"10", b"w"]
    assert "For game.py, graded game-10.py, and not game.py, game-2.py." in remarks


def test_in_a_workspace_the_module_that_ran_at_home_counts(unpack):
    assert author_of(unpack(game(1, "me") | {"game-2.py": b"scraps"})[1]) == "me"


@pytest.mark.parametrize("record", ["submission.json", ".jumpstart/state.json"])
def test_skips_are_reported(unpack, record):
    remarks, folder = unpack({"g.zip": zipped(game() | {record: '{"skipped": ["3", "<b>"]}'})})
    assert skipped_objectives(folder) == ["3"]
    assert remarks == ["Took the course's solution with skip for: 3."]


def link():
    info = zipfile.ZipInfo("notes.txt")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return {info: "../canary"}


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        (lambda: {"../../canary": b"x"}, "leads outside"),
        (lambda: {"..\\canary\\game.py": b"x"}, "leads outside"),
        (lambda: {"/canary": b"x"}, "leads outside"),
        (link, "is a link"),
        (lambda: {"film.mp4": bytes(51 * 1024**2)}, "The limit is 50 MB"),
        (lambda: {f"art/{n}": b"" for n in range(5001)}, "The limit is 5,000"),
    ],
)
def test_a_bad_zip_is_unreadable(unpack, tmp_path, extra, reason):
    with pytest.raises(Unreadable, match=reason):
        unpack({"g.zip": zipped(game() | extra())})
    assert [path.name for path in tmp_path.iterdir()] == ["sent"]


def test_a_corrupt_module_is_unreadable(unpack):
    data = bytearray(zipped({"game.py": game()["game.py"]}))
    data[100] ^= 0xFF
    with pytest.raises(Unreadable, match=r"game\.py is damaged"):
        unpack({"g.zip": bytes(data)})


def test_a_large_virtual_environment_does_not_count(unpack):
    assert unpack({"g.zip": zipped(game() | {".venv/lib/big": bytes(51 * 1024**2)})})[0] == []


def test_a_link_in_a_folder_is_not_followed(tmp_path):
    sent = write(tmp_path / "sent", game())
    (sent / "game.py").rename(tmp_path / "canary")
    link_or_skip(sent / "game.py", tmp_path / "canary")
    with pytest.raises(Unreadable, match="is a link"):
        unpack_game([sent], tmp_path / "game")


@pytest.mark.parametrize("wrapper", ["", "download/week 3/"])
@pytest.mark.parametrize(
    "names",
    [
        ["one", "two"],
        ["my-game-one", "my-game-two"],
        ["student-1", "student-2"],
        ["one_2026_3_1", "two_2026_3_2"],
        ["hw_1_2026_one", "hw_1_2026_two"],
    ],
)
def test_plain_students_stay_apart(authors, wrapper, names):
    one, two = names
    files = game(1, one, f"{wrapper}{one}/repo/") | {f"{wrapper}{two}.zip": zipped(game(1, two))}
    found, intake = authors(files | {f"{wrapper}notes.txt": b""})
    assert found == {one: one, two: two}
    assert intake.unmatched == [f"{wrapper}notes.txt is neither a folder nor a zip."]


def test_namesakes_in_two_sections_stay_apart(authors):
    paths = ["a/same", "a/one", "b/same", "b/two"]
    found, _ = authors({f"{path}.zip": zipped(game(1, path)) for path in paths})
    assert found == {"a/same": "a/same", "one": "a/one", "b/same": "b/same", "two": "b/two"}


def test_a_class_of_one_with_two_attempts(authors):
    files = game(1, "1", "only/attempt 1/") | game(1, "2", "only/attempt 2/")
    assert authors(files)[0] == {"only": "2"}


def test_canvas(authors):
    found, intake = authors(
        {
            "same_name_11_901_z.zip": zipped(game(1, "first try")),
            "same_name_11_1002_a.zip": zipped(game(1, "second try")),
            "same_name_LATE_12_903_game.py": b"# Made by old.",
            "same_name_LATE_12_904_game-1.py": b"# Made by new.",
            "zoë_13_link.html": b"",
            "stray.zip": zipped(game()),
        }
    )
    assert found == {"same_name_11": "second try", "same_name_12": "new", "zoë_13": None}
    assert [each.lms_id for each in intake.students if each.marked_late] == ["12"]
    assert intake.unmatched == ["stray.zip is not named as Canvas names work."]


def test_anonymous_canvas(authors):
    files = {
        "LATE_anon_a1B2c_5_g.zip": zipped(game(1, "a")),
        "anon_12345_6_game.py": b"# Made by b",
    }
    assert authors(files)[0] == {"anon_a1B2c": "a", "anon_12345": "b"}


def test_moodle(authors):
    found, intake = authors(
        {
            "Task/Same Name_1_assignsubmission_file/g.zip": zipped(game(1, "1")),
            "Task/Same Name_1_assignsubmission_onlinetext/onlinetext.html": b"",
            "Task/Same Name_2_assignsubmission_file_/Game.py": b"# Made by 2.",
            "Task/Same Name_3_assignsubmission_file_my_game.zip": zipped(game(1, "3")),
        }
    )
    assert (intake.lms, found) == ("moodle", {f"Same Name_{n}": n for n in "123"})


@pytest.mark.parametrize("raw", ["Zoë".encode(), "Zoë".encode("cp437")])
def test_zip_names_that_do_not_say_their_encoding(tmp_path, raw):
    data = zipped(game(under="Q" * len(raw) + "/")).replace(b"Q" * len(raw) + b"/", raw + b"/")
    with ExitStack() as stack:
        intake = take_in(write(tmp_path, {"c.zip": data}) / "c.zip", stack, lambda path: False)
    assert [student.id for student in intake.students] == ["Zoë"]


def test_one_game_is_not_a_class(authors):
    with pytest.raises(UserError, match="one game, not a class"):
        authors(game())


def test_file_names_are_safe_and_distinct_on_any_disk():
    ids = ["ab", "AB", "a/b", "a:b", "a_b", "..", "CON", "é", "e\u0301", "x" * 300, "x" * 301, "ok"]
    names = file_names(ids)
    assert len({fold(name) for name in names.values()}) == len(ids)
    assert all(len(name) < 100 and not set(name) & set("/:.") for name in names.values())
    assert names["ok"] == "ok"


QUEST = "quests/double-jump/double_jump.py"


@pytest.mark.parametrize("in_zip", [None, {}, {QUEST: starter_source(QUEST)}])
def test_a_side_quest_sent_loose_is_put_in_its_place(unpack, in_zip):
    modules = {name: data for name, data in game(8).items() if "/" not in name}
    sent = modules if in_zip is None else {"submission.zip": zipped(game(8) | in_zip)}
    remarks, folder = unpack(sent | {"double_jump-1.py": "# mine"})
    assert (folder / QUEST).read_text("utf-8") == "# mine"
    assert any("loose file double_jump-1.py" in remark for remark in remarks)


@pytest.mark.parametrize(("upload", "graded"), [(9002, True), (9000, False)])
def test_a_loose_module_counts_if_it_was_uploaded_later(authors, tmp_path, upload, graded):
    files = {
        "one_11_9001_submission.zip": zipped(game(4)),
        f"one_11_{upload}_player.py": "# mended",
    }
    authors(files)
    assert ((tmp_path / "0" / "player.py").read_text("utf-8") == "# mended") == graded


def test_my_game_outranks_a_scratch_game_and_an_old_zip_beside_it(unpack):
    beside = game(2, "scratch", "practice/") | {"submission.zip": zipped(game(3, "old"))}
    assert author_of(unpack(game(8, "live", "my-game/") | beside)[1]) == "live"


def modules_of(stage):
    return {name: data for name, data in game(stage).items() if "/" not in name}


@pytest.mark.parametrize("packing", ["folder", "zip"])
@pytest.mark.parametrize("extra", ["player_2.py", "player-2.py", "player (1).py", "Player_2.py"])
def test_a_whole_game_without_its_givens_scores_as_at_home(unpack, grader, packing, extra):
    files = modules_of(8) | {extra: b"class Player:\n    pass\n"}
    _, folder = unpack({"g.zip": zipped(files)} if packing == "zip" else files)
    assert (folder / "player.py").read_bytes() == files["player.py"]
    assert (folder / extra).read_bytes() == files[extra]
    assert grader.grade(folder, [find_objective("player")]).passed


@pytest.mark.parametrize(
    ("later", "uses_it", "replaces"),
    [
        (b"HAT = 'red'\n", False, False),
        (b"class Player:\n    pass\n", True, False),
        (b"class Player:\n    pass\n", False, True),
    ],
)
def test_a_later_upload_replaces_a_module_unless_it_is_a_helper(
    authors, tmp_path, later, uses_it, replaces
):
    files = modules_of(8) | {"player_2.py": later}
    files["game.py"] = b"import player_2\n" * uses_it + files["game.py"]
    authors({f"one_11_{900 + n}_{name}": data for n, (name, data) in enumerate(files.items())})
    assert ((tmp_path / "0/player.py").read_bytes() == later) == replaces


def test_a_numbered_module_counts_beside_a_blank_one(unpack):
    _, folder = unpack(modules_of(3) | {"player (1).py": game(4)["player.py"]})
    assert (folder / "player.py").read_bytes() == game(4)["player.py"]
