import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest
from PIL import Image

from jumpstart.classroom import gallery, jobs
from jumpstart.classroom.grade import Request, grade_class
from jumpstart.classroom.readme import readme_of
from jumpstart.course.mistakes import Edit, apply_edits
from jumpstart.course.objectives import find_objective
from jumpstart.course.stages import write_game, write_quest
from jumpstart.grading.sandbox import sandbox_problem
from kits import own_games
from kits.classroom import outputs_of, write

pytestmark = pytest.mark.slow

UPDATE = "        self.scenery.update()\n"
MAGENTA = (255, 0, 255)
README = (
    f"# Fox Run\n<script>document.title = 'run'</script>\n\n{'wide' * 90}\n\n    {'code ' * 90}"
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A request that has been carried out."""
    folder = tmp_path_factory.mktemp("gallery")
    games = folder / "class"
    for name, stage in {"own #1": 8, "crash": 8, "hang": 8, "blank": 0, "catch": 8}.items():
        write_game(games / name, stage)
    Image.new("RGB", (1024, 1024), MAGENTA).save(games / "own #1/resources/grass.png")
    write(games, {"own #1/README.md": README})
    crash = "        self.count = getattr(self, 'count', 50) - 1\n        1 / self.count\n"
    apply_edits(games / "crash", [Edit("game.py", UPDATE, crash)])
    hang = "        __import__('threading').Event().wait()\n"
    apply_edits(games / "hang", [Edit("game.py", UPDATE, hang)])
    own_games.write_own_game(games / "title", own_games.GAMES["title-in-main"])
    write_quest(games / "catch", find_objective("catch"), solved=True)
    write(games, {"catch/submission.json": '{"solved": [1, 2, 3, 4, 5, 6, 7, 8]}'})

    config = write(folder, {"c.toml": "objectives = [1]"}) / "c.toml"
    guard = "none" if sandbox_problem() else "sandbox"
    request = Request(games, folder / "out", config, guard=guard, jobs=1, gallery=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "_process", lambda: ThreadPoolExecutor(1))
        grade_class(request)
        yield request


def card_of(request, name):
    """Its HTML, and its pictures."""
    folder = request.out / "gallery"
    cards = (folder / "index.html").read_text("utf-8").split("<article")
    [card] = [each for each in cards if f"<h2>{name}</h2>" in each]
    pictures = []
    for address in re.findall(r'<img src="(.*?)"', card):
        with Image.open(folder / unquote(address)) as picture:
            pictures.append(picture.convert("RGB"))
    return card, pictures


def test_a_game_is_shown_in_play_with_its_own_pictures(graded):
    card, pictures = card_of(graded, "own #1")
    assert len(pictures) == 3
    assert pictures[0].getpixel((480, 530)) == pytest.approx(MAGENTA, abs=8)
    assert "<h3>Fox Run</h3>" in card


def test_a_title_screen_is_played_past_and_shown_last(graded):
    card, pictures = card_of(graded, "title")
    has_ground = [it.getpixel((480, 530)) != it.getpixel((480, 5)) for it in pictures]
    assert has_ground == [True, True, True, False]
    assert "Fox Dash" in card


def test_a_game_from_scratch_is_shown_without_the_solved_one_beneath_it(graded):
    card, pictures = card_of(graded, "catch")
    assert pictures
    assert "Catch" in card
    assert "Platformer" not in card


def test_a_game_that_fails_costs_only_its_own_card(graded):
    card, pictures = card_of(graded, "crash")
    assert len(pictures) == 1
    assert "with ZeroDivisionError" in card
    assert "It hangs" in card_of(graded, "hang")[0]
    assert "Not started" in card_of(graded, "blank")[0]


def test_an_unchanged_game_is_not_played_again(graded, monkeypatch):
    before, played = outputs_of(graded.out), []
    monkeypatch.setattr(gallery, "photograph", lambda *job: played.append(job))
    grade_class(graded)
    assert not played
    assert outputs_of(graded.out) == before


@pytest.mark.parametrize("width", [390, 1280])
def test_the_page_fits_and_runs_nothing(width, graded, browser):
    with browser.new_context(viewport={"width": width, "height": 800}, offline=True) as context:
        page = context.new_page()
        page.goto((graded.out / "gallery" / "index.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.title().startswith("Gallery")
        page.wait_for_function("document.images[0].naturalWidth > 0")


def test_a_readme_shows_only_pictures_from_its_own_game(tmp_path):
    text = (
        "![mine](./art/My%20Fox.png) ![far](https://example.invalid/a.png) ![up](../secret.png) "
        f"![whole]({tmp_path.as_posix()}/secret.png) ![drawn](a.svg) <img src=x onerror=y> "
        "[web](https://example.invalid) [script](javascript:alert(1)) [near](../report.html)"
    )
    files = {"ReadMe.md": text, "art/my fox.png": b"fox", "a.svg": b"<svg/>"}
    game = write(write(tmp_path, {"secret.png": b"secret"}) / "game", files)
    page = readme_of(game, lambda content, suffix: content.decode() + suffix)
    assert re.findall(r'<\w+ (?:src|href)="(.*?)"', page) == ["fox.png", "https://example.invalid"]
    assert page.count("<img") == 1
    assert " far up " in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_readme_reads_the_same_however_it_was_saved(encoding, tmp_path):
    write(tmp_path, {"README.md": "# Café\r\n\r\nRun!\r\n".encode(encoding)})
    assert readme_of(tmp_path, None) == "<h3>Café</h3>\n<p>Run!</p>\n"
