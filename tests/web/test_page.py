"""An exported page, played in Chromium from disk with the network off."""

import json
from pathlib import Path

import pytest

from jumpstart.course.stages import write_game
from jumpstart.rules.mapfile import read_map
from jumpstart.rules.simulation import Simulation
from jumpstart.web.page import RUNTIME_FILES, page_html
from kits import browser as kit
from kits.browser import PHONE, WIDE_PHONE, assert_alike, files_in, playing, write_page
from quest_player import QuestPlayer

ROUTE = json.loads((Path(__file__).parents[1] / "data" / "first_map_route.json").read_bytes())
HOSTILE = """</title></script><script>throw 1</script><!-- "Zoë's" {{ 7 }} &amp;"""
NOW = "(lambda it: [*it.player.pos, *it.camera, it.stopwatch.ticks])(the('Game'))"

# A game of many habits. It notes what it hears, and crashes in another file when X is pressed.
HABITS = """\
import ctypes, getpass, os, time
from pathlib import Path
import sdl2, sdl2.ext
from given.controller import Controller, Input
from given.resources import load_resources
from given.sound import Sounds
from window import open_window
import faulty

best = Path.home() / "scores" / "bëst.bin"
found = [best.is_file() and list(best.read_bytes()), sorted(os.listdir("saves")), getpass.getuser()]
renderer = sdl2.ext.Renderer(open_window(), logical_size=(320, 180))
sounds, pad = Sounds(load_resources()), Controller()
heard, event = [], sdl2.SDL_Event()
renderer.present()
while not pad.has_input(Input.JUMP):  # it neither draws nor sleeps
    pad.handle_input()
heard.append(pad.direction)
sounds.music("jump", 0.5)
while True:
    while sdl2.SDL_PollEvent(ctypes.byref(event)):
        if event.type == sdl2.SDL_MOUSEBUTTONDOWN:
            heard.append([event.button.button, event.button.x, event.button.y])
        elif event.type == sdl2.SDL_TEXTINPUT:
            heard.append(event.text.text.decode())
        elif event.type == sdl2.SDL_KEYDOWN and event.key.keysym.sym == sdl2.SDLK_x:
            faulty.share(0)
        elif event.type == sdl2.SDL_KEYDOWN and event.key.keysym.sym == sdl2.SDLK_s:
            best.parent.mkdir()
            best.write_bytes(bytes([0, 200, 255]))
            os.remove("saves/old.txt")
            left_open = open("saves/new.txt", "w")
            left_open.write("7")
            exit()
    time.sleep(0.01)
    sdl2.SDL_Delay(10)
"""
FAULTY = 'def share(friends):\n    return 6 / friends  # <b onclick="x">\n'
# A gamepad with A and left held, and a note of each sound that starts.
DEVICES = """
const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === 0 || at === 14 }));
const gamepad = { index: 1, connected: true, buttons, axes: [] };
navigator.getGamepads = () => (window.plugged ? [null, gamepad] : []);
const begin = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  window.sounding = [this.loop, this.buffer.duration > 0];
  begin.call(this);
};
"""


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    folder = tmp_path_factory.mktemp("core")
    write_game(folder / "game", 8)
    return write_page(folder / "page.html", folder / "game")


@pytest.fixture
def desktop(solved, sdl):
    """The finished game on real SDL, with the same sky."""

    class Core:
        name, module = "core", "game.py"

    with pytest.MonkeyPatch.context() as patch:
        game = solved.game.Game(solved.resources.load_resources())
        game.keys, game.sky = solved.controller.KEYS, (110, 132, 174)
        patch.setattr(solved.game, "new_game", lambda: game, raising=False)
        return QuestPlayer(solved.folder, Core)


def assert_other_keyboards_work(game):
    """ZQSD in France and ЦФЫВ in Russia are WASD, and neither's A or Q ends the game."""
    held = "[it.name for it in the('Controller')._held.values()]"
    game.hold([])
    for place, letter, action in (
        ("KeyA", "q", "LEFT"),
        ("KeyW", "z", "JUMP"),
        ("KeyQ", "a", "LEFT"),
        ("KeyD", "в", "RIGHT"),
        ("KeyR", "к", "RESTART"),
    ):
        game.send_key("keyDown", place, letter)
        assert (game.state, game.python(held)) == ("playing", [action]), letter
        game.send_key("keyUp", place, "x")  # the layout was switched meanwhile
        assert game.python(held) == [], letter


@pytest.mark.slow
def test_keys_finish_the_first_map_just_as_on_the_desktop(browser, core, desktop, tmp_path):
    names = {"L": "Left", "R": "Right", "J": "Space"}
    real = desktop.game
    with playing(browser, core) as game:
        assert game.buttons == {}
        assert not game.python("'sdl2._page.driving' in sys.modules")
        game.stride = 12
        for number, (updates, keys) in enumerate(ROUTE):
            game.hold([kit.KEYS[key] for key in keys], updates)
            desktop.hold([names[key] for key in keys], updates)
            assert game.python(NOW) == [*real.player.pos, *real.camera, real.stopwatch.ticks]
            if number % 4 == 0 or number == len(ROUTE) - 1:
                assert_alike(game.frame(), desktop.picture(), tmp_path / f"{number}.png")
        assert game.python("the('Stopwatch').best") == real.stopwatch.best > 0
        assert_other_keyboards_work(game)
        game.hold(["Escape"])
        assert (game.state, game.ending.split()[-2:]) == ("ended", ["Play", "again"])


@pytest.mark.slow
def test_fingers_finish_the_first_map_without_jspi(browser, core):
    rules = Simulation(read_map(core.with_name("game") / "resources" / "default.map"))
    with playing(browser, core, PHONE, jspi=False) as game:
        assert game.python("'sdl2._page.driving' in sys.modules")
        for screen in WIDE_PHONE["viewport"], PHONE["viewport"]:
            game.page.set_viewport_size(screen)
            assert list(game.buttons) == ["Left", "Right", "Jump", "Restart"]
            for place in game.buttons.values():
                assert 0 < place["x"] < screen["width"] and 0 < place["y"] < screen["height"]
        game.stride = 12
        for updates, keys in ROUTE:
            game.touch([kit.BUTTONS[key] for key in keys], updates)
            for _ in range(updates):
                rules.step(keys)
        assert game.python("the('Stopwatch').best") == rules.best > 0
        assert not game.page.is_visible("#notice")


@pytest.mark.slow
def test_a_game_of_many_habits(browser, game_at, tmp_path):
    folder = game_at(8)
    (folder / "saves").mkdir()
    for name, text in {"habits.py": HABITS, "faulty.py": FAULTY, "saves/old.txt": ""}.items():
        (folder / name).write_text(text, encoding="utf-8")
    path = write_page(tmp_path / "page.html", folder, "habits.py", HOSTILE)
    other = tmp_path / "other.html"
    other.write_bytes(path.read_bytes())

    def noted(name):
        return game.python(f"sys.modules['__main__'].{name}")

    def begin():
        game.page.evaluate("plugged = true")
        game.wait_until("window.sounding")

    with playing(browser, path, stepped=False, script=DEVICES) as game:
        page = game.page
        assert page.title() == page.text_content("#about h1") == HOSTILE
        assert noted("found") == [False, ["old.txt"], "player"]
        begin()
        assert page.evaluate("sounding") == [True, True]
        box = page.locator("#screen").bounding_box()
        page.mouse.click(box["width"] / 4 + 2, box["y"] + box["height"] / 2 + 2, button="right")
        page.keyboard.type("As")
        game.wait_until_stopped()
        assert (game.state, noted("heard")) == ("ended", [-1, [3, 80, 90], "A"])

        with page.expect_navigation():
            page.get_by_role("button", name="Play again").click()
        game.wait_until("document.documentElement.dataset.state === 'playing'")
        assert noted("found")[:2] == [[0, 200, 255], ["new.txt"]]
        assert game.python("open('saves/new.txt').read()") == "7"
        begin()
        page.keyboard.press("x")
        game.wait_until_stopped()
        assert game.state == "crashed"
        for words in "faulty.py, line 2", FAULTY.splitlines()[1].strip(), "ZeroDivisionError":
            assert words in game.ending

        game.open(other)
        assert noted("found")[:2] == [False, ["old.txt"]]


@pytest.fixture
def empty_runtime(tmp_path):
    for name in RUNTIME_FILES:
        (tmp_path / name).write_bytes(b"")
    (tmp_path / "package.json").write_bytes(b'{"version": "9.8.7"}')
    return tmp_path


def test_a_page_has_the_files_as_they_are_and_pyodides_notice(empty_runtime):
    files = {
        "game.py": b"\xef\xbb\xbf</script>\r\n",
        "</script>é.png": b"no picture",
        "saves/": b"",
    }
    html = page_html(empty_runtime, files, "game.py", HOSTILE)
    assert files_in(html) == files
    assert "<script>throw" not in html
    assert "MPL-2.0" in html and "https://github.com/pyodide/pyodide/tree/9.8.7" in html
    assert html == page_html(empty_runtime, files, "game.py", HOSTILE)


@pytest.mark.slow
def test_a_page_that_is_cut_short_or_damaged_says_so(browser, empty_runtime):
    html, path = (
        page_html(empty_runtime, {"game.py": b""}, "game.py", "Fox"),
        empty_runtime / "a.html",
    )
    cut = html[: html.index("data-part") + 50]
    for text, words in (html, "Python could not run"), (cut, "Only a part"):
        path.write_text(text, encoding="utf-8")
        with playing(browser, path, stepped=False) as game:
            assert game.state == "unplayable" and words in game.ending
