"""Racing in a shared page or a board's, in Chromium: its rules, its controls and its run files."""

import json
import struct
from dataclasses import asdict, astuple
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumpstart.race.board import site
from jumpstart.race.runs import read_run
from jumpstart.race.times import format_ticks
from jumpstart.race.tracks import shipped_tracks
from jumpstart.rules.simulation import STANDARD, Physics, Simulation
from jumpstart.rules.tilemap import AIR, FINISH, SPAWN, START, TileMap
from kits.board import HOSTILE, STRIP, dash, save, timed
from kits.board_pages import PHONE, fits, offline_page
from kits.learner import run
from kits.race import sketched

pytestmark = pytest.mark.slow

SMALL = {"width": 480, "height": 320}
MEADOW = shipped_tracks()[0]
HURDLE = sketched(*["#..S.......F"] * 6, "#.PS....#..F", "#.##########")
OVER_THE_HURDLE = [(15, "R"), (5, "RJ"), (25, "R"), (4, "L"), (80, "R")]
ARROWS = {"L": "ArrowLeft", "R": "ArrowRight", "J": "Space"}

STATES = """([scene, moves]) => {
  const game = new Simulation(new World(scene));
  const bits = () => [...new BigUint64Array(new Float64Array(game.body).buffer)].join();
  return moves.map(([keys, restart]) => {
    game.step(keys, restart);
    return `${bits()} ${game.running} ${game.last}`;
  }).join(";");
}"""


def states_in_python(tilemap, physics, moves):
    game = Simulation(tilemap, physics)
    for keys, restart in moves:
        game.step(keys, restart)
        bits = ",".join(map(str, struct.unpack("4Q", struct.pack("4d", *game.body))))
        yield f"{bits} {json.dumps(game.running)} {json.dumps(game.last)}"


@pytest.fixture(scope="module")
def rules(browser):
    folder = Path(site.__file__).with_name("templates")
    with offline_page(browser) as page:
        for name in "common.js", "rules.js":
            page.add_script_tag(path=folder / name)
        yield page


@st.composite
def races(draw):
    """A map, some physics, and the keys and the restart of each update."""
    chance = draw(st.randoms(use_true_random=True))
    width, height, walls = chance.randint(1, 14), chance.randint(1, 12), chance.random() * 5
    kinds, weights = (AIR, START, FINISH, SPAWN, 1, 254), (8, 1, 1, 0.2, walls, 0.1)
    rows = tuple(bytes(chance.choices(kinds, weights, k=width)) for _ in range(height))
    scaled = Physics(*(value * 2 ** chance.uniform(-3, 2.5) for value in astuple(STANDARD)))
    moves = []
    while len(moves) < 300:
        keys = "".join(key for key in "LRJ" if chance.random() < 0.45)
        moves += [(keys, chance.random() < 0.05), *[(keys, False)] * chance.randrange(30)]
    return TileMap(rows), scaled if chance.random() < 0.5 else STANDARD, moves


def test_the_pages_rules_are_pythons_to_the_last_bit(rules):
    seen = set()

    @settings(max_examples=150)
    @given(races())
    def agree(race):
        tilemap, physics, moves = race
        scene = site.scene(tilemap, [], {})
        if physics != STANDARD:
            scene["rules"]["physics"] = asdict(physics)
        wanted = list(states_in_python(tilemap, physics, moves))
        sent = json.dumps([scene, moves])
        assert rules.evaluate(f"text => ({STATES})(JSON.parse(text))", sent).split(";") == wanted
        seen.update(tuple(time == "null" for time in state.split()[1:]) for state in wanted)

    agree()
    assert len(seen) == 4  # waiting, running, finished, and running again


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    ghost = timed(HOSTILE, [(40, "R"), (30, ""), (200, "RJ")], HURDLE, "hurdle")
    top = save(tmp_path_factory.mktemp("shared"), {"ghost.json": ghost, "hurdle.map": HURDLE.text})
    assert run("share", top / "ghost.json", "--out", top / "page.html").code == 0
    return top / "page.html"


@pytest.fixture
def page(browser, shared):
    with offline_page(browser, SMALL) as page:
        join(page, shared)
        yield page


def join(page, file):
    page.goto(file.as_uri())
    page.wait_for_selector("#join:enabled")
    page.dispatch_event("#join", "click")
    page.evaluate("pass(0.1)")


def updates(page, count):
    """In as few frames as will do, because each is drawn."""
    page.evaluate(
        "n => { pass(Math.floor(n / 10) / 5, 5); pass((n % 10) / 50, 50 / (n % 10)) }", count
    )


def play(page, inputs, keys=ARROWS):
    held = set()
    for count, wanted in [*inputs, (0, "")]:
        for key in held - set(wanted):
            page.keyboard.up(keys[key])
        for key in set(wanted) - held:
            page.keyboard.down(keys[key])
        held = set(wanted)
        updates(page, count)


def saved(page, folder, nickname="ace"):
    page.focus("#nickname")
    page.keyboard.type(nickname)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    file = folder / download.value.suggested_filename
    download.value.save_as(file)
    return file


def verified(file, shared):
    verdict = json.loads(run("verify", file, "--map", shared.with_name("hurdle.map"), "--json").out)
    assert verdict["valid"]
    return verdict["ticks"]


def state(page):
    return page.get_attribute("#race", "data-state")


def test_a_run_played_by_keys_is_valid_and_goes_on_the_board(page, shared, tmp_path):
    updates(page, 30)
    play(page, OVER_THE_HURDLE)
    wanted = timed("", OVER_THE_HURDLE, HURDLE).ticks
    assert page.text_content("#final") == format_ticks(wanted)
    assert f"You beat {HOSTILE} by" in page.text_content("#verdict")
    assert page.evaluate("[window.x, scrollY]") == [None, 0]

    file = saved(page, tmp_path / "in", 'a war d/../"é')
    assert file.name == f"hurdle-{wanted:05}-a-war-d-é.json"
    assert (verified(file, shared), read_run(file).player) == (wanted, 'a war d/../"é')
    assert read_run(file).inputs[0] == (1, "")
    ran = run("board", file, "--out", tmp_path / "site", "--map", shared.with_name("hurdle.map"))
    assert "Ranked 1 time" in ran.out


@pytest.mark.parametrize("screen", [PHONE, {"width": 640, "height": 360}], ids=["up", "sideways"])
def test_a_run_played_by_touch_is_valid(browser, shared, tmp_path, screen):
    with offline_page(browser, screen, has_touch=True, is_mobile=True) as page:
        join(page, shared)
        boxes = {key: page.locator(f"[data-key={key}]").bounding_box() for key in "LRJ"}
        assert all(0 < it["y"] < screen["height"] - it["height"] for it in boxes.values())
        fingers, down = page.context.new_cdp_session(page), {}

        def touch(kind, points):
            event = {"type": kind, "touchPoints": list(points)}
            fingers.send("Input.dispatchTouchEvent", event)

        for count, keys in [*OVER_THE_HURDLE, (0, "")]:
            # One thumb slides between left and right, and the other jumps.
            at = {key == "J": boxes[key] for key in keys}
            now = {n: {"id": int(n), "x": it["x"] + 30, "y": it["y"] + 30} for n, it in at.items()}
            if lifted := down.keys() - now.keys():
                touch("touchEnd", (down[n] for n in lifted))
            if now:
                touch("touchStart" if now.keys() - down.keys() else "touchMove", now.values())
            down = now
            for key in "LRJ":
                lit = ".down" if key in keys else ":not(.down)"
                page.wait_for_selector(f"[data-key={key}]{lit}", state="attached")
            updates(page, count)
        assert verified(saved(page, tmp_path), shared) == timed("", OVER_THE_HURDLE, HURDLE).ticks
        assert fits(page)


def test_on_the_real_clock_a_direction_key_starts_a_race_on_a_boards_page(browser, tmp_path):
    """Its only run is unranked, so there is no ghost."""
    moon = dash("moon").to_text().replace("{", '{"physics": {}, ', 1)
    source = save(tmp_path / "in", {"strip.map": STRIP.text, "moon.json": moon})
    run("board", source, "--out", tmp_path / "site")
    with offline_page(browser, SMALL, script="") as page:
        page.goto((tmp_path / f"site/map-{STRIP.sha256[:16]}.html").as_uri())
        page.wait_for_selector("#join:enabled")
        page.focus("#me")
        page.keyboard.type("dad")
        assert (page.input_value("#me"), state(page)) == ("dad", None)
        page.fill("#me", "")
        page.evaluate("me.blur(), scrollTo(0, 0)")
        page.keyboard.down("KeyD")
        page.wait_for_selector("#result")
        page.keyboard.up("KeyD")
        file = saved(page, source)
        assert page.text_content("#final") == format_ticks(timed("", [(200, "R")]).ticks)
    assert run("verify", file).code == 0


def test_keys_go_by_their_place_and_a_quick_tap_counts(page, tmp_path):
    keyboard = page.context.new_cdp_session(page)
    for kind in "keyDown", "keyUp":  # the key that is A in Britain is Q in France
        keyboard.send("Input.dispatchKeyEvent", {"type": kind, "code": "KeyA", "key": "q"})
    updates(page, 3)
    play(page, OVER_THE_HURDLE, {"L": "KeyA", "R": "KeyD", "J": "KeyW"})
    assert read_run(saved(page, tmp_path)).inputs[:3] == ((1, "L"), (2, ""), (15, "R"))


def test_a_second_is_fifty_updates_at_any_refresh_rate(page):
    play(page, [(30, "R")])
    for rate in 24, 60, 144:
        before = page.text_content("#time")
        after = page.evaluate(f"pass(0.5, {rate}), time.value")
        assert float(after[3:]) - float(before[3:]) == pytest.approx(0.5, abs=0.021)


@pytest.mark.parametrize(
    "leave",
    [
        "dispatchEvent(new Event('blur'))",
        "Object.defineProperty(document, 'hidden', {value: true}),"
        "document.dispatchEvent(new Event('visibilitychange'))",
    ],
    ids=["another window", "another tab"],
)
def test_looking_away_pauses_and_lets_go_of_the_keys(page, shared, tmp_path, leave):
    page.keyboard.down("ArrowRight")
    updates(page, 30)
    page.evaluate(leave)
    time = page.text_content("#time")
    assert (page.evaluate("pass(3), time.value"), page.is_visible("#paused")) == (time, True)
    page.keyboard.press("Enter")
    page.evaluate("pass(0.3)")
    play(page, [(100, "RJ")])
    file = saved(page, tmp_path)
    assert read_run(file).inputs[:2] == ((30, "R"), (10, ""))
    assert format_ticks(verified(file, shared)) == page.text_content("#final")


def test_a_fall_or_a_restart_begins_a_new_run_and_the_best_is_kept(page, shared, tmp_path):
    play(page, [(15, "L"), (60, "")])  # into the hole
    assert (page.text_content("#time"), page.is_visible("#how")) == ("00:00.00", True)
    play(page, [(20, "R")])
    page.keyboard.press("KeyR")
    play(page, OVER_THE_HURDLE)
    best = page.text_content("#final")

    page.keyboard.press("KeyR")
    page.evaluate("pass(0.1)")
    play(page, [(60, "R"), (100, "RJ")])
    assert f"Your best is {best}" in page.text_content("#verdict")

    join(page, shared)
    page.dispatch_event("#keep", "click")
    assert format_ticks(verified(saved(page, tmp_path), shared)) == best


def test_a_run_needs_a_nickname_and_escape_goes_back_to_watching(page):
    play(page, OVER_THE_HURDLE)
    page.fill("#nickname", "  ")
    page.keyboard.press("Enter")
    assert (page.text_content("#saved"), state(page)) == ("", "finished")
    page.keyboard.press("Escape")
    page.wait_for_selector("#race[data-state=closed]", state="attached")
    assert page.is_hidden("#race")


def test_a_shared_page_stays_small(tmp_path):
    assert (
        run("share", MEADOW.path.with_suffix(".run.json"), "--out", tmp_path / "it.html").code == 0
    )
    assert (tmp_path / "it.html").stat().st_size < 400_000
