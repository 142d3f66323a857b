"""The leaderboard and a shared page, driven in Chromium."""

import pytest

from jumpstart.race.times import format_ticks
from jumpstart.rules.mapfile import parse_map
from kits.board import HOSTILE, STRIP, dash, save, timed
from kits.board_pages import PHONE, fits, offline_page
from kits.learner import run

RUNS = [dash("quick", 10, dawdle=90), dash(HOSTILE, 40), dash("W" * 40, 70, dawdle=30)]


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    top = save(tmp_path_factory.mktemp("board"), {"strip.map": STRIP.text})
    save(top / "in", {f"{n}.json": each for n, each in enumerate(RUNS)})
    assert run("board", top / "in", "--out", top / "site", "--map", top / "strip.map").code == 0
    return top / "site"


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """The page of eight racers, two of them tied, and an author who is faster than them all."""
    top = tmp_path_factory.mktemp("crowd")
    rests = {"Maxine": 10, "b": 15, "c": 15, "d": 20, "e": 25, "f": 30, "g": 35, "Max": 40}
    save(top, {"strip.map": STRIP.text, "strip.run.json": dash("author", 5)})
    save(top / "in", {f"{name}.json": dash(name, rest) for name, rest in rests.items()})
    assert run("board", top / "in", "--out", top / "site", "--map", top / "strip.map").code == 0
    return top / "site"


def started(page):
    page.locator("#play", has_text="Pause").wait_for()


def open_race(page, site):
    page.goto((site / f"map-{STRIP.sha256[:16]}.html").as_uri())
    started(page)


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
    page.dispatch_event("#play", "click")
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
    page.fill("#me", HOSTILE)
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


def ticked(page):
    labels = page.locator("[data-racer]:checked").evaluate_all("all => all.map(e => e.ariaLabel)")
    return {label.removeprefix("Watch ") for label in labels}


def racing(page):
    choices = page.locator("#camera option").all_text_contents()[:-1]
    return {choice.removeprefix("Follow ") for choice in choices}


def followed(page):
    return page.text_content("#camera option:checked").removeprefix("Follow ")


def test_the_nickname_box_takes_whole_names_and_acts_at_once(page, crowd):
    open_race(page, crowd)
    at_first = racing(page)
    page.fill("#me", " max ")
    assert (followed(page), page.text_content("#found")) == ("Max", "Max is number 8 of 8.")
    assert page.locator("tr.me .player").all_text_contents() == ["Max"]
    assert ticked(page) == racing(page) == at_first | {"Max"}

    page.fill("#me", "Maxi")
    assert page.text_content("#found") == "Nobody on this board is called “Maxi”."
    assert (page.locator(".me").count(), ticked(page), racing(page)) == (0, at_first, at_first)

    page.fill("#me", "Max")
    page.goto((crowd / "meadow.html").as_uri())
    assert page.text_content("#found") == "Max has no time on this map yet."


def test_the_watch_ticks_agree_with_the_race_after_back(page, crowd):
    open_race(page, crowd)
    for number in 0, 1, 6:
        page.press(f"[data-racer='{number}']", "Space")
    assert ticked(page) == racing(page) == set("cdefg")
    page.focus("#speed")
    page.keyboard.press("ArrowDown")
    page.goto((crowd / "index.html").as_uri())
    page.fill("#me", "Max")

    # A browser restores a form when it likes, which may be after the race has begun.
    page.add_init_script("document.fonts.load = () => new Promise((go) => (window.begin = go))")
    page.go_back()
    page.wait_for_function("speed.value === '2' && 'begin' in window", polling=50)
    assert ticked(page) == set()
    page.evaluate("begin()")
    started(page)
    assert ticked(page) == racing(page)
    assert followed(page) == "Max"


def test_seeking_plays_on_unless_the_reader_has_paused(page, site):
    def clock_after(seconds):
        return page.evaluate(f"pass({seconds}), clock.value")

    open_race(page, site)
    page.evaluate("pass(0.1)")
    page.fill("#scrub", "50")
    assert clock_after(0.5) == "00:01.50"

    page.dispatch_event("#scrub", "pointerdown")
    assert clock_after(0.5) == "00:01.50"
    page.dispatch_event("#scrub", "pointerup")
    assert clock_after(5) == format_ticks(RUNS[-1].ticks)
    page.fill("#scrub", "50")
    assert clock_after(0.6) == "00:01.50"


def test_finishers_have_their_ranks_whoever_else_is_watched(page, crowd):
    open_race(page, crowd)
    for number in 0, 3, 4, 5, 7, 8:
        page.dispatch_event(f"[data-racer='{number}']", "click")
    page.fill("#scrub", page.get_attribute("#scrub", "max"))
    numbers = page.locator("#finishers b").all_text_contents()
    assert numbers == ["–", "2", "2", "8"]


@pytest.mark.parametrize("name", ["castle.html", f"map-{STRIP.sha256[:16]}.html"])
def test_the_strip_of_maps_shows_the_current_one_on_a_phone(page, site, name):
    page.set_viewport_size(PHONE)
    page.goto((site / name).as_uri())
    started(page)
    page.screenshot()  # which waits for a layout
    box = page.locator("nav [aria-current]").bounding_box()
    assert 0 <= box["x"] <= PHONE["width"] - box["width"]
    assert page.evaluate("scrollY") == 0
