"""The class edition holds the whole course and none of the answers."""

import json
import os
import re
import shutil
import zipfile
from pathlib import PurePosixPath

import pytest
from hatchling.builders.wheel import WheelBuilder

from jumpstart.classroom.release import edition_files, write_edition
from jumpstart.course import paths
from jumpstart.course.objectives import core_objectives
from jumpstart.course.stages import modules_at
from kits.learner import contents, run
from kits.release import files_in, leaks, run_copy, secret_lines, unzipped


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    """An edition with three solutions."""
    folder = tmp_path_factory.mktemp("edition")
    write_edition(folder, 3)
    return folder


@pytest.fixture
def full_copy(tmp_path):
    """A full edition that a test may change."""
    folder = tmp_path / "full"
    write_edition(folder, 8)
    return folder


def test_the_zip_is_the_folder_with_only_what_students_need(tmp_path):
    ran = run("release", tmp_path / "week 1.0")
    files = files_in(tmp_path / "week 1.0")
    assert ran.code == 0
    assert str(tmp_path / "week 1.0.zip") in ran.out
    assert "no solutions" in ran.out
    assert unzipped(tmp_path / "week 1.0.zip") == files
    assert {name.split("/")[0] for name in files} == {
        *("start.py", "pyproject.toml", "README.md", "LICENSE", ".gitignore", ".github"),
        *("start-windows.bat", "start-mac.command"),
        *("src", "objectives", "starter", "graders", "resources", "docs"),
    }
    assert not [name for name in files if re.search(r"\.pyc$|/\.|/art/|s/pictures/", name)]
    assert "docs/teaching.md" not in files
    assert sorted(each.name for each in tmp_path.iterdir()) == ["week 1.0", "week 1.0.zip"]


def test_the_launchers_work_whatever_was_done_to_the_teachers_copy(full_copy, tmp_path):
    windows, mac = "start-windows.bat", "start-mac.command"
    sound = files_in(full_copy)
    assert sound[windows].count(b"\r\n") == sound[windows].count(b"\n") > 0
    assert b"\r" not in sound[mac]
    assert os.access(full_copy / mac, os.X_OK)
    (full_copy / windows).write_bytes(sound[windows].replace(b"\r", b""))
    (full_copy / mac).write_bytes(sound[mac].replace(b"\n", b"\r\n"))
    (full_copy / mac).chmod(0o644)
    assert run_copy(full_copy / "src", "release", "out", cwd=tmp_path).stderr == ""
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert [archive.read(windows), archive.read(mac)] == [sound[windows], sound[mac]]
        assert archive.getinfo(mac).external_attr >> 16 & 0o777 == 0o755


def test_the_students_pages_link_only_to_what_is_there(edition):
    pages = [edition / "README.md", *edition.glob("docs/*.md"), *edition.glob("objectives/*/*.md")]
    for page in pages:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"


@pytest.mark.parametrize("reveal", [0, 1, 2, 5, 6, 7])
def test_no_file_holds_a_line_of_an_unrevealed_solution(tmp_path, reveal):
    assert run("release", tmp_path / "class", "--reveal", reveal).code == 0
    files = unzipped(tmp_path / "class.zip")
    held = {name for name in files if "solutions" in PurePosixPath(name).parts}
    assert held == {f"solutions/{each.module}" for each in core_objectives()[:reveal]}
    assert leaks(files, secret_lines(reveal)) == set()


def test_the_autograder_holds_no_solution(tmp_path):
    assert run("release", tmp_path, "--for", "gradescope").code == 0
    files = unzipped(tmp_path / "autograder.zip")
    files = {name.removeprefix("course/"): content for name, content in files.items()}
    assert "graders/test_06_physics.py" in files
    assert leaks(files, secret_lines(0)) == set()


def test_the_search_for_leaks_finds_them():
    found = {name for name, _ in leaks(edition_files(8), secret_lines(5))}
    assert found == {f"solutions/{name}.py" for name in ("game", "physics", "camera", "stopwatch")}
    quoted = {"hints.toml": b'"Just write vy+=GRAVITY here."', "a.py": b"x = 1  # vy += GRAVITY"}
    assert {name for name, _ in leaks(quoted, secret_lines(5))} == set(quoted)
    assert not leaks(quoted, secret_lines(6))


def test_the_edition_gives_the_same_advice_and_pictures(edition, game_at):
    game = game_at(8)
    for module, right, wrong in [
        ("player.py", "- camera.x", "+ camera.x"),
        ("physics.py", "vy += GRAVITY", "vy = GRAVITY"),
        ("stopwatch.py", "{minutes:02}", "{minute:02}"),
    ]:
        source = (game / module).read_text(encoding="utf-8")
        (game / module).write_text(source.replace(right, wrong), encoding="utf-8")

    def seen(source):
        record = json.loads(run_copy(source, "check", "--json", cwd=game).stdout)
        pictures = []
        for number in 4, 6:
            run_copy(source, "check", number, cwd=game)
            page = game / ".jumpstart" / "feedback.html"
            pictures.append(re.findall(r'"data:image/[^"]+', page.read_text(encoding="utf-8")))
            page.unlink()
        return record, pictures

    record, pictures = seen(edition / "src")
    assert (record, pictures) == seen(paths.PACKAGE.parent)
    mistakes = {check["mistake"] for each in record["objectives"] for check in each["checks"]}
    assert {"camera-added", "gravity-replaces", "two-names"} <= mistakes
    assert all(pictures)


def test_revealed_objectives_can_be_skipped_and_others_are_refused(edition, game_at):
    game = game_at(2)
    assert run_copy(edition / "src", "skip", 3, cwd=game).returncode == 0
    before = contents(game)
    assert {name: before[name].decode() for name in modules_at(3)} == modules_at(3)
    for command in ["skip", 4], ["solution", 4], ["new", "../more", "--solved", 4]:
        ran = run_copy(edition / "src", *command, cwd=game)
        assert ran.returncode == 2
        assert "ask your teacher" in ran.stderr
    assert contents(game) == before


def test_an_edition_cannot_reveal_more_than_it_holds(edition, tmp_path):
    ran = run_copy(edition / "src", "release", "more", "--reveal", 4, cwd=tmp_path)
    assert ran.returncode == 2
    assert "full edition" in ran.stderr
    assert not list(tmp_path.iterdir())


def test_an_installed_wheel_makes_the_same_edition(tmp_path):
    [wheel] = WheelBuilder(str(paths.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    ran = run_copy(tmp_path / "site", "release", "class", "--reveal", 2, cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    assert files_in(tmp_path / "class") == edition_files(2)


def test_new_content_is_handed_out_and_new_answers_are_not(full_copy, tmp_path):
    wanted = [
        *("resources/maps/hill.map", "resources/quests/saws/1.map", "src/jumpstart/race/run.py"),
        *("objectives/quests/saws/lesson.md", "starter/quests/saws/rules.py"),
        *("graders/test_saws.py", "docs/racing.md"),
    ]
    unwanted = [
        *("solutions/quests/saws/rules.py", "solutions/__pycache__/game.cpython-312.pyc"),
        *("mistakes/06.toml", "my-game/game.py", "grades/grades.csv", ".git/config"),
        *("docs/teaching.md", "docs/answers.md", "starter/game.py~", "starter/.game.py.swp"),
        "starter/__pycache__/game.cpython-312.pyc",
    ]
    for name in wanted + unwanted:
        (full_copy / name).parent.mkdir(parents=True, exist_ok=True)
        (full_copy / name).write_bytes(b"pass\n")
    (full_copy / "docs/learning.md").write_bytes(b"[a](racing.md#ghosts) [b](teaching.md)")
    assert run_copy(full_copy / "src", "release", "out", "--reveal", 8, cwd=tmp_path).stderr == ""
    assert set(files_in(tmp_path / "out")) & {*wanted, *unwanted} == set(wanted)


def test_a_starter_that_someone_has_solved_is_not_handed_out(full_copy, tmp_path):
    (full_copy / "starter/physics.py").write_text(modules_at(6)["physics.py"], encoding="utf-8")
    ran = run_copy(full_copy / "src", "release", "out", cwd=tmp_path)
    assert ran.returncode == 2
    assert "physics.py is not the blank starter" in ran.stderr
    assert not (tmp_path / "out").exists()


def test_unzipping_a_newer_release_over_the_old_keeps_the_game(edition, game_at, tmp_path):
    shutil.copytree(edition, tmp_path / "old")
    game = game_at(3, "old/my-game")
    before = files_in(game)
    run("release", tmp_path / "newer", "--reveal", 4)
    shutil.unpack_archive(tmp_path / "newer.zip", tmp_path / "old")
    assert files_in(game) == before
    assert run_copy(tmp_path / "old/src", "skip", 4, cwd=tmp_path / "old").returncode == 0


@pytest.mark.parametrize("kind", ["plain", "gradescope"])
@pytest.mark.parametrize("taken", ["class/notes.txt", "class"])
def test_a_place_that_is_in_use_is_left_alone(tmp_path, kind, taken):
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_bytes(b"mine")
    ran = run("release", tmp_path / "class", "--for", kind)
    assert ran.code == 2
    assert "nothing was changed" in ran.err
    assert files_in(tmp_path) == {taken: b"mine"}


def test_an_earlier_zip_is_left_alone(tmp_path):
    (tmp_path / "class.zip").write_bytes(b"mine")
    assert run("release", tmp_path / "class").code == 2
    assert files_in(tmp_path) == {"class.zip": b"mine"}


def test_a_release_cannot_go_where_the_next_would_pick_it_up():
    ran = run("release", paths.RESOURCES / "class", "--reveal", 8)
    assert ran.code == 2
    assert not (paths.RESOURCES / "class").exists()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--reveal 9", "from 0 to 8"),
        ("--reveal -1", "from 0 to 8"),
        ("--offline amiga", "windows, macos"),
        ("--offline linux --python 3.9", "from 3.10 on"),
        ("--python 3.12", "add --offline"),
        ("--for gradescope --reveal 2", "Leave out --reveal"),
        ("--for nbgrader --offline linux", "Leave them out"),
    ],
)
def test_bad_options_are_explained_and_leave_nothing(tmp_path, options, said):
    ran = run("release", tmp_path / "class", *options.split())
    assert ran.code == 2
    assert said in ran.err
    assert not list(tmp_path.iterdir())
