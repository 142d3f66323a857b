"""A game of the learner's own design is not misread, at home or in class."""

import os
import shutil
import zipfile

import pytest

from jumpstart.classroom.submission import unpack_game
from jumpstart.course.objectives import find_objective
from jumpstart.grading.rehearsal import rehearse
from jumpstart.grading.sandbox import grade_confined, sandbox_problem
from jumpstart.grading.workers import Workers
from kits.improvements import (
    DRAWN,
    INIT,
    OPENINGS,
    OTHERS,
    PRESENTED,
    SPACE,
    TIMED,
    UPDATE,
    below,
    game,
    instead,
    title,
)
from kits.learner import run
from kits.own_games import GAMES, write_own_game

pytestmark = pytest.mark.slow


@pytest.fixture
def own(tmp_path):
    return lambda improvement: write_own_game(tmp_path / "my-game", improvement)


def failures(grader, folder, keys="12345678"):
    result = grader.grade(folder, list(map(find_objective, keys)))
    return [check for it in result.objectives if (check := it.first_problem)]


def marked_line(folder, file="game.py"):
    lines = (folder / file).read_text(encoding="utf-8").splitlines()
    return next(f"{file}:{n}" for n, line in enumerate(lines, 1) if "# here" in line)


@pytest.mark.parametrize("name", GAMES)
def test_an_improved_game_passes(name, grader, own):
    assert failures(grader, own(GAMES[name])) == []


@pytest.mark.parametrize("name", OPENINGS | OTHERS)
def test_more_of_them_pass_the_objective_that_plays_the_whole_game(name, grader, own):
    keys = "68" if name == "icy-tile" else "8"
    assert failures(grader, own((OPENINGS | OTHERS)[name]), keys) == []


def test_an_ordinary_game_gets_no_second_try(grader, own, monkeypatch):
    asked, real = [], Workers.run
    monkeypatch.setattr(Workers, "run", lambda *args: asked.append(args[1]) or real(*args))
    folder = own(game(instead("move_camera(self.camera", "id(move_camera), (self.camera")))
    assert [each.file for each in failures(grader, folder, "27")] == ["game.py"]
    assert "game.play" in asked
    assert "opening.finding" not in asked


# The objective, the slip, and words of the message.
SLIPS = {
    "not at the spawn": (
        "5",
        instead("        self.player.restart(self.tilemap.spawn)\n", ""),
        "the player starts at",
    ),
    "physics only on a key": (
        "6",
        instead("        update_player(", f"        if {SPACE}: update_player("),
        "the player's position should be",
    ),
    "error as play begins": ("4", below(DRAWN, "self.scoar += 1"), "scoar"),
    "lag not kept": ("3", instead("lag = catch_up", "catch_up"), "50 updates a second"),
    "time not drawn": ("8", instead(DRAWN, ""), "no time is drawn"),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_behind_a_title_is_still_found(name, grader, own):
    key, slip, words = SLIPS[name]
    [problem] = failures(grader, own(game(*title(SPACE), slip)), key)
    assert words in problem.message


def test_a_title_that_nothing_ends_fails(grader, own):
    [problem] = failures(grader, own(game(*title("False"))), "4")
    assert "does not draw the player" in problem.message


def test_the_rehearsal_gets_past_a_countdown(grader, own):
    countdown = OPENINGS["countdown-by-clock"]["edits"]
    folder = own({"edits": [*countdown, below(TIMED, "time.sleep(0.01)  # here")]})
    assert [each.place for each in failures(grader, folder, "2")] == [marked_line(folder)]


def test_a_check_has_a_home_and_a_name_of_its_own(own, tmp_path, monkeypatch):
    real = tmp_path / "real home"
    real.mkdir()
    (real / "old.txt").write_text("7", encoding="utf-8")
    for name in "HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME":
        monkeypatch.setenv(name, str(real))
    saves = f"""
        import getpass, shutil, sqlite3, tempfile
        assert {{getpass.getuser(), os.getlogin(), Path.home().name}} == {{"player"}}
        places = [Path.home(), tempfile.gettempdir(), sdl2.SDL_GetPrefPath(b"me", b"fox").decode()]
        for place in *places, *map(os.getenv, ["USERPROFILE", "APPDATA", "XDG_DATA_HOME"]):
            Path(place, "best.txt").write_text("1")
        real = Path({str(real)!r})
        for way in (
            lambda: (real / "best.txt").write_text("1"),
            lambda: (real / "best.txt").touch(),
            lambda: (real / "saves").mkdir(),
            lambda: (real / "old.txt").unlink(),
            lambda: os.replace(real / "old.txt", "mine.txt"),
            lambda: shutil.copy("game.py", real / "game.py"),
            lambda: sqlite3.connect(real / "scores.db").execute("create table t (n)"),
            lambda: sdl2.SDL_RWFromFile(bytes(real / "shot.bmp"), b"wb"),
        ):
            try:
                way()
            except OSError:
                pass
        resources.get_path("reached.png")
    """
    rehearsal, fault = rehearse(own(game(below(INIT, saves))))
    assert fault is None
    assert [each.seen for each in rehearsal.mishaps if "reached.png" in each.seen]
    assert os.listdir(real) == ["old.txt"]


# Where the line goes, the line, and words of the fix.
ONLY_AT_HOME = {
    "system font": (INIT, "sdl2.ext.FontTTF('{outside}/arial.ttf', 20, (0, 0, 0))", "font.ttf"),
    "font of Windows": (
        INIT,
        r"sdl2.ext.FontManager('C:\\Windows\\Fonts\\arial.ttf')",
        'write resources.get_path("arial.ttf")',
    ),
    "long way to its own picture": (
        INIT,
        "sdl2.ext.load_img('{game}/resources/dial.png')",
        'Write resources.get_path("dial.png") instead',
    ),
    "picture on the desktop": (
        INIT,
        "sdl2.ext.load_img(str(Path.home() / 'Desktop' / 'hat.png'))",
        "~/Desktop/hat.png, which is outside",
    ),
    "save beside the folder": (UPDATE, "open('../best.txt', 'w').close()", 'just "best.txt"'),
    "save after the loop": (None, "Path('{outside}/best.txt').write_text('1')", 'just "best.txt"'),
    "backslash": (INIT, r"open('resources\\default.map').close()", '"resources/default.map"'),
}


@pytest.mark.parametrize("name", ONLY_AT_HOME)
def test_what_cannot_work_in_class_is_said_with_its_fix(name, grader, own, tmp_path):
    where, line, fix = ONLY_AT_HOME[name]
    line = line.format(outside=tmp_path.as_posix(), game=(tmp_path / "my-game").as_posix())
    edit = below(where or PRESENTED, f"{line}  # here", depth=8 if where else 4)
    folder = own(game(edit))
    shutil.copy(folder / "resources" / "font.ttf", tmp_path / "arial.ttf")
    [problem] = failures(grader, folder, "2")
    assert (problem.place, problem.mistake) == (marked_line(folder), "not-in-class")
    assert fix in problem.message
    assert not (tmp_path / "best.txt").exists()


def test_submit_says_so_too_and_promises_only_what_class_gives(grader, own, tmp_path):
    (tmp_path / "words.txt").write_text("Hello", encoding="utf-8")
    folder = own(game(below(INIT, f"open({str(tmp_path / 'words.txt')!r}).close()  # here")))
    said = " ".join(run("submit", "--dir", folder, grader=grader).out.split())
    assert f"{marked_line(folder)}: This line uses" in said
    in_class = grade_confined(folder, guard="none" if sandbox_problem() else "sandbox")
    assert in_class.score < 100
    assert f"{in_class.score}/100" in said


def test_a_file_of_the_games_own_is_not_taken_for_the_map_readers(grader, own):
    [problem] = failures(grader, own(game(below(INIT, "open(Path.home() / 'best.txt')"))), "3")
    assert problem.message.startswith("There is no ~/best.txt. A check has a new home folder")
    assert problem.mistake == "no-own-file"


def test_an_empty_folder_reaches_the_class_however_it_is_handed_in(grader, own, tmp_path):
    folder = own(GAMES["score-in-empty-folder"])
    assert rehearse(folder)[1] is None  # which is what doctor goes by
    assert run("submit", "--dir", folder, "--out", tmp_path / "a.zip", grader=grader).code == 0
    by_hand = shutil.make_archive(str(tmp_path / "b"), "zip", tmp_path, "my-game")
    with zipfile.ZipFile(by_hand, "a") as archive:
        archive.writestr("my-game/../escaped/", b"")
    for n, sent in enumerate([tmp_path / "a.zip", tmp_path / "b.zip", folder]):
        unpack_game([sent], tmp_path / "class" / str(n))
        assert (tmp_path / "class" / str(n) / "saves").is_dir()
    assert sorted(os.listdir(tmp_path / "class")) == ["0", "1", "2"]
