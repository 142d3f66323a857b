"""The command as a learner uses it. The page's runtime is left out, to keep these quick."""

import pytest

from jumpstart.cli import main
from jumpstart.course import paths
from jumpstart.course.objectives import find_quest
from jumpstart.course.stages import write_quest
from jumpstart.files.folders import files_in as game_files
from jumpstart.files.writing import write_files
from jumpstart.web import runtime
from jumpstart.workspace import Workspace
from kits.browser import files_in
from kits.exporting import write
from kits.learner import append, contents, run

pytestmark = pytest.mark.slow

MADE = "    game = Game(resources)\n"


@pytest.fixture(autouse=True)
def hollow_runtime(tmp_path, monkeypatch):
    write_files(tmp_path / "runtime", dict.fromkeys(runtime.SHA256, '{"version": "0"}'))
    monkeypatch.setattr(runtime, "find", lambda *_: tmp_path / "runtime")


@pytest.fixture
def game(game_at):
    return game_at(8)


def edit(path, old, new):
    """Returns the number of the line at which the new text ends."""
    before, found, after = path.read_text(encoding="utf-8").partition(old)
    assert found
    path.write_text(before + new + after, encoding="utf-8")
    return (before + new).rstrip("\n").count("\n") + 1


def exported(game, *args, name="game.html"):
    ran = run("export", *args, "--dir", game)
    assert (ran.code, ran.err) == (0, "")
    html = (game / name).read_text(encoding="utf-8")
    return " ".join(ran.out.split()), files_in(html), html


def refused(game, *args):
    before = contents(game)
    ran = run("export", *args, "--dir", game)
    assert (ran.code, ran.out) == (2, "")
    assert contents(game) == before
    return ran.err


def test_the_page_has_the_game_and_nothing_else(tmp_path):
    game = tmp_path / "Sam Private" / "my-game"
    write(game, "all-workshops")
    write_quest(game, find_quest("saws"), solved=True)
    private = """
        notes.txt best.txt submission.zip runs/meadow.run.json .git/config old/game.py game.py.bak
        .jumpstart/kept.passes .jumpstart/backups/1/game.py resources/selfie.png
    """
    write_files(game, dict.fromkeys(private.split(), "4321"))
    title = '</title><script>alert("Zoë & co")</script>'
    edit(game / "window.py", '"Jumpstart"', repr(title))

    said, files, html = exported(game)
    assert files == {name: (game / name).read_bytes() for name in files}
    assert {"quests/levels/levels.py", "resources/workshops/summit.things"} <= files.keys()
    assert not files.keys() & private.split()
    assert not [name for name in files if "saws" in name or "basket" in name]
    assert "Sam Private" not in html + str(files)
    assert "<script>alert" not in html
    assert "<title>&lt;/title&gt;" in html
    assert all(name.split("/")[-1] in said for name in files if not name.startswith("given/"))
    assert "Saved best.txt" in said
    assert "can read your code" in said


def test_it_replaces_an_earlier_export_and_nothing_else(game):
    (game / "game.html").write_text("<h1>My homework</h1>", encoding="utf-8")
    assert "`export` did not make it" in refused(game)
    assert "ends in .html" in refused(game, "--out", game / "game.py")
    _, first, _ = exported(game, "--out", game / "new" / "fox.html", name="new/fox.html")
    append(game / "game.py", "# More\n")
    _, second, _ = exported(game, "--out", game / "new" / "fox.html", name="new/fox.html")
    assert second == first | {"game.py": (game / "game.py").read_bytes()} != first
    assert {"game.html", "new/fox.html"} & game_files(game).keys() == {"game.html"}


def test_a_line_that_cannot_be_carried_is_named_and_never_run(game):
    proof = game.parent / "ran.txt"
    call = f"os.system('echo > {proof.as_posix()}')"
    line = edit(game / "game.py", MADE, f"{MADE}    import os\n    {call}\n")
    assert f"game.py:{line}: os.system('echo" in refused(game)
    assert not proof.exists()


def test_lines_that_are_kept_for_home_are_no_obstacle(game):
    manual = (paths.ROOT / "docs" / "export.md").read_text(encoding="utf-8")
    example = manual.partition("```python\n")[2].partition("```")[0]
    ready = "try:\n    input()\nexcept OSError:\n    pass\n"
    assert "input(" in example
    edit(game / "game.py", "class Game:", f"{example}{ready}class Game:")
    assert "could not be tried" not in exported(game)[0]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("game.py", "Game(resources)", "Game(resorces)"),
        ("game.py", "def main() -> None:", "def main() -> None"),
        ("game.py", "from player import", "from plyer import"),
        ("game.py", "sdl2.ext.Renderer(window)", "sdl2.ext.Rendrer(window)"),
        ("player.py", "player.png", "playr.png"),
    ],
)
def test_a_game_that_does_not_start_gets_the_words_of_play(game, monkeypatch, file, old, new):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("JUMPSTART_SILENT", "1")
    line = edit(game / file, old, new)
    explanation = run("play", "--dir", game).out.partition("The game stopped")[2]
    assert explanation.startswith(f": {file}:{line}\n")
    assert explanation in refused(game)


def test_a_picture_of_the_courses_that_is_gone(game):
    (game / "resources" / "grass.png").unlink()
    assert "cannot start without resources/grass.png" in (said := refused(game))
    assert "doctor" in said


def test_a_game_that_is_hardly_begun(game_at):
    assert "not finished yet" in refused(game_at(0))


def test_a_game_that_is_half_made_goes_as_far_as_it_has_got(game_at):
    said, files, _ = exported(game_at(4))
    assert "not finished: it has nothing from Objective 5" in said
    assert "physics.py" not in files


def test_a_program_without_a_window(game):
    write_quest(game, find_quest("catch"))
    assert "never showed a window" in refused(game, "catch")


def test_a_game_over_the_limit(game):
    with (game / "resources" / "theme.wav").open("wb") as file:
        file.truncate(51 * 1024**2)
    append(game / "game.py", "TUNE = 'theme'\n")
    assert "the limit is 50 MB" in (said := refused(game))
    assert "resources/theme.wav  51 MB" in said


def test_quests_that_are_not_there(game):
    assert "You have not begun the quest saws" in refused(game, "saws")
    assert "There is no side quest 'sawz'" in refused(game, "sawz")


@pytest.mark.parametrize("name", ["my-idea", "quests/my-idea/my_idea.py"])
def test_a_project_of_the_learners_own(game, name):
    write_quest(game, find_quest("catch"), solved=True)
    code = (game / "quests/catch/catch.py").read_text(encoding="utf-8")
    project = {"my_idea.py": code.replace("import random", "import random, stars"), "stars.py": ""}
    write_files(game / "quests" / "my-idea", project)
    _, files, html = exported(game, name, name="my_idea.html")
    code = {name for name in files if name.endswith(".py") and not name.startswith("given/")}
    assert code == {f"quests/my-idea/{name}" for name in project}
    assert "resources/player.png" not in files
    assert "<title>Catch</title>" in html


def test_a_workshop_gets_the_map_that_play_lends_it(game):
    write_quest(game, find_quest("coins"), solved=True)
    said, files, _ = exported(game, "coins", name="coins.html")
    assert b"C " in files["resources/default.things"]
    assert "trail.map instead" in said


def test_what_only_a_run_shows_to_be_needed_goes_in(game):
    write_files(game, {"OPEN": "", "cave.map.txt": "3"})
    loads = (
        "    open('NEPO'[::-1] * 1)\n"
        "    (lambda path: open(path).read())('cave.map.txt')\n"
        "    if not resources:\n        open('cave.map.txt', 'w')\n"
    )
    edit(game / "game.py", MADE, MADE + loads)
    assert {"OPEN", "cave.map.txt"} <= exported(game)[1].keys()


def test_a_given_of_the_learners_own_is_no_false_refusal(game):
    append(game / "given" / "tiles.py", "LAVA = 9\n")
    edit(game / "game.py", MADE, MADE + "    from given.tiles import LAVA\n")
    said, files, _ = exported(game)
    assert files["given/tiles.py"].endswith(b"LAVA = 9\n")
    assert "could not be tried" in said


def test_a_name_or_a_home_in_the_code_is_pointed_out(game):
    with Workspace(game).edit_state() as state:
        state.students = ["Sam Private"]
    one = edit(game / "game.py", MADE, MADE + "    # by sam private\n")
    other = edit(game / "player.py", "import sdl2", "# C:\\Users\\sam\\art\nimport sdl2") - 1
    said = exported(game)[0]
    assert f"game.py:{one} says sam private." in said
    assert f"player.py:{other} says C:\\Users\\sam." in said


def test_the_help_names_the_version(capsys):
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    assert runtime.VERSION in capsys.readouterr().out
