"""The leaderboard and a shared page, driven in Chromium."""

import pytest

from jumpstart.race.times import format_ticks
from jumpstart.rules.mapfile import parse_map
from kits.board import HOSTILE, STRIP, dash, save, timed
from kits.learner import run

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
RUNS = [dash("quick", 10, dawdle=90), dash(HOSTILE, 40), dash("W" * 40, 70, dawdle=30)]

# The test hands out animation frames itself, and notes where each racer is drawn on the stage.
SPY = """
let waiting = new Map(), id = 0, now = 0;
window.requestAnimationFrame = (callback) => (waiting.set(++id, callback), id);
window.cancelAnimationFrame = (old) => waiting.delete(old);
window.pass = (seconds) => {
  for (let frame = 0; frame < seconds * 10; frame++) {
    const due = [...waiting.values()];
    waiting.clear();
    now += 100;
    due.forEach((callback) => callback(now));
  }
};
const draw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (picture, x, y, size) {
  if (this.canvas.id === "stage" && !size) window.drawn = [];
  else if (this.canvas.id === "stage") drawn.unshift([x + size / 2, y + size / 2]);
  draw.apply(this, arguments);
};
"""


@pytest.fixture
def page(browser):
    """It is offline, and any error or complaint in it fails the test."""
    problems = []
    with browser.new_context(viewport=LAPTOP, offline=True) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(f"{{{SPY}}}")
        page = context.new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("requestfailed", lambda request: problems.append(request.url))
        yield page
    assert problems == []


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    top = save(tmp_path_factory.mktemp("board"), {"strip.map": STRIP.text})
    save(top / "in", {f"{n}.json": each for n, each in enumerate(RUNS)})
    assert run("board", top / "in", "--out", top / "site", "--map", top / "strip.map").code == 0
    return top / "site"


def started(page):
    page.locator("#play", has_text="Pause").wait_for()


def open_race(page, site):
    page.goto((site / f"map-{STRIP.sha256[:16]}.html").as_uri())
    started(page)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_racers_line_up_move_and_finish_in_order(page, site):
    open_race(page, site)
    page.select_option("#camera", "all")
    line = page.evaluate("drawn")
    assert line == [line[0]] * 3

    page.evaluate("pass(2.6)")
    first, second, third = (x for x, _ in page.evaluate("drawn"))
    assert first > second > third > line[0][0]

    arrivals = []
    for _ in range(40):
        names = page.evaluate(
            "pass(0.1), [...document.querySelectorAll('#finishers bdi')].map((e) => e.textContent)"
        )
        arrivals += [names] if names and names not in arrivals else []
    assert arrivals == [[each.player for each in RUNS[:count]] for count in (1, 2, 3)]
    assert page.text_content("#clock") == format_ticks(RUNS[-1].ticks)
    assert page.text_content("#play") == "Again"


def test_the_controls_scrub_pause_speed_up_and_choose_racers(page, site):
    open_race(page, site)
    page.fill("#scrub", "50")
    page.evaluate("pass(1)")
    assert page.text_content("#clock") == "00:01.00"

    page.select_option("#speed", "2")
    page.dispatch_event("#play", "click")
    page.evaluate("pass(0.5)")
    page.dispatch_event("#play", "click")
    page.evaluate("pass(1)")
    assert page.text_content("#clock") == "00:01.80"

    for number, left in enumerate([2, 1, 1]):
        page.dispatch_event(f"[data-racer='{number}']", "click")
        assert page.evaluate("drawn.length") == left


def test_nicknames_stay_text_and_fit_a_phone(page, site):
    page.set_viewport_size(PHONE)
    page.goto((site / "index.html").as_uri())
    page.fill("#me", "onerror")
    assert page.locator("#overall .player").all_text_contents() == [each.player for each in RUNS]
    assert page.locator("tr.me .player").all_text_contents() == [HOSTILE]
    assert fits(page)

    page.locator("a.map", has_text="strip").dispatch_event("click")
    started(page)
    page.evaluate("pass(6)")
    assert page.locator("#camera option:checked").text_content() == f"Follow {HOSTILE}"
    assert page.evaluate("[window.x, document.images.length]") == [None, 0]
    assert fits(page)


def test_a_shared_page_follows_its_run_down_a_tall_map_on_a_phone(page, tmp_path):
    shaft = parse_map("1 255 1\n1 78 1\n" + "1 0 1\n" * 80 + "1 110 1\n1 1 1")
    fall = timed(HOSTILE, [(300, "")], shaft, "shaft")
    save(tmp_path, {"fall.json": fall, "shaft.map": shaft.text})
    alone = tmp_path / "elsewhere" / "fall.html"
    assert run("share", tmp_path / "fall.json", "--out", alone).code == 0

    page.set_viewport_size(PHONE)
    page.goto(alone.as_uri())
    started(page)
    width, height = page.evaluate("[stage.width, stage.height]")
    for _ in range(10):
        [[x, y]] = page.evaluate("pass(0.4), drawn")
        assert 0 < x < width and 0 < y < height
    assert page.text_content("#finishers") == f"1{HOSTILE}{format_ticks(fall.ticks)}"
    assert page.text_content("h1") == f"{HOSTILE} on shaft"
    assert fits(page)
