"""The class report: what it says, and its tables in Chromium."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from jumpstart.classroom.config import read_config
from jumpstart.classroom.grade import Request, grade_class
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.report import Report
from jumpstart.classroom.roster import Student
from jumpstart.classroom.sample_class import Recipe
from jumpstart.classroom.standing import standing_of
from jumpstart.course.mistakes import known_mistakes
from jumpstart.course.objectives import (
    GAME,
    core_objectives,
    every_objective,
    find_objective,
    general_advice,
)
from jumpstart.course.stages import fill, marked_solution, write_quest
from jumpstart.race.board.site import class_board
from jumpstart.race.tracks import shipped_tracks
from kits.board import save
from kits.classroom import game, text_of, write

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x onerror="alert(1)">'
SCREENS = [{"width": width, "height": 720} for width in (1920, 1280, 1024, 768, 320)]


def part(page, name):
    """The text of the element with this id, up to the next that has one."""
    html = page.partition(f'id="{name}"')[2].partition(' id="')[0].partition(">")[2]
    return text_of(html)


def graded(folder, files, config="objectives = [1, 2]", out="out", **more):
    write(folder, files | {"c.toml": config})
    request = Request(folder / "in", folder / out, folder / "c.toml", guard="none", jobs=1)
    grade_class(replace(request, write_board=class_board, **more))
    return folder / out


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    files = game(2, "a", "in/Ace/") | game(1, "b", "in/Between/") | game(1, "m", "in/Mistaken/")
    files["in/Mistaken/window.py"] = files["in/Mistaken/window.py"].replace(b"1280", b"1280.5")
    for name in "Xblank", "Yblank":
        files |= game(0, name, f"in/{name}/")
    crashing = Recipe("", 0, "if True\n    pass").files("z")
    files |= {f"in/Zcrash/{name}": data for name, data in crashing.items()}
    return graded(tmp_path_factory.mktemp("varied"), files | {"in/Torn.zip": b"PK"})


@pytest.fixture(scope="module")
def report(varied):
    return (varied / "report.html").read_text("utf-8")


def test_an_untouched_starter_is_not_started_and_is_no_mistake(report):
    assert part(report, "blank").startswith("2 Not started")
    assert "Xblank code Yblank code" in part(report, "blank")
    assert "Xblank code not started 0" in part(report, "students")
    assert part(report, "progress").count("Not started 2 Objective 1: Window 2") == 1
    for card in "mistakes", "stuck":
        assert "Mistaken" in part(report, card)
        assert "blank" not in part(report, card)
        assert "Between" not in part(report, card)


def test_a_mistake_is_shown_by_its_title(report):
    assert "1 The window's size has decimals Pixels come whole" in part(report, "mistakes")
    assert "1 A colon is missing" in part(report, "mistakes")


@pytest.mark.parametrize("objective", every_objective(), ids=lambda each: each.name)
def test_every_known_mistake_has_a_title(objective):
    titles = {name: objective.mistake_title(name) for name in objective.advice}
    assert titles.keys() >= general_advice().keys()
    assert [name for name, title in titles.items() if title == objective.advice[name]] == []
    assert [title for title in titles.values() if len(title) > 60 or " " not in title] == []


def test_a_teachers_own_mistake_without_a_title_is_shown_by_its_advice(tmp_path):
    write(tmp_path, {"advice.toml": 'exact = "Spare keys do no harm."\nstuck = "Oil the door."'})
    doors = replace(find_objective("1"), folder=tmp_path)
    titles = [doors.mistake_title(name) for name in ("exact", "stuck", "colon")]
    assert titles == ["Spare keys do no harm.", "Oil the door.", "A colon is missing"]


@pytest.mark.parametrize("objective", core_objectives(), ids=lambda each: each.name)
def test_a_step_that_is_not_begun_is_no_mistake(objective, game_at, grader):
    folder, solved = game_at(objective.number - 1), [*map(str, range(1, objective.number))]
    for step in range(1, len(objective.steps) + 1):
        write(folder, {it: fill(marked_solution(it), solved) for it in (objective.module, GAME)})
        standing = standing_of(grader.grade(folder, [objective]), folder)
        assert standing.kind == ("between steps" if step > 1 else "not started")
        assert (standing.next.step, standing.mistakes) == (step, [])
        solved.append(f"{objective.key}.{step}")


@pytest.mark.parametrize("name", ["double-jump", "coins", "catch"])
def test_an_untouched_quest_is_not_started(name, game_at, grader):
    write_quest(folder := game_at(8), quest := find_objective(name))
    assert standing_of(grader.grade(folder, [quest]), folder).kind == "not started"


@pytest.mark.parametrize(
    "name", ["01_window/no-size", "06_physics/gravity-replaces", "double-jump/lift-added"]
)
def test_a_step_that_is_tried_is_a_mistake_whatever_it_scores(name, game_at, grader):
    [mistake] = [each for each in known_mistakes() if each.name == f"{name}"]
    folder, objective = game_at(8), mistake.objective
    if objective.is_quest:
        write_quest(folder, objective, solved=True)
    mistake.apply(folder)
    standing = standing_of(grader.grade(folder, [objective]), folder)
    assert standing.kind == "stuck"
    assert [each.title for each in standing.mistakes] == [objective.mistake_title(mistake.advice)]


def test_code_too_deep_to_read_stops_no_report(game_at, grader):
    result = grader.grade(folder := game_at(0), [find_objective("1")])
    write(folder, {"window.py": "SUM = 1" + " + 1" * 600})
    assert standing_of(result, folder).is_started


def test_blank_and_crashing_hand_ins_come_first(report):
    assert re.findall(r' id="(\w+)"', report)[:4] == ["attention", "blank", "crashing", "failed"]
    assert re.search(r"Zcrash code window.py:\d+ A colon is missing", part(report, "crashing"))
    names = re.findall(r'<td class="name" data-value="(\w+)"', report)
    assert names == ["Xblank", "Yblank", "Zcrash", "Torn", "Ace", "Between", "Mistaken"]


def test_every_name_leads_to_feedback_and_code(varied, report):
    people = re.findall(r'<span class="who">(.*?)</span>', report)
    assert len(people) > 10
    for person in people:
        links = re.findall(r'href="(.*?)"', person)
        assert len(links) == (1 if "Torn" in person else 2)
        assert all((varied / link).is_file() for link in links)


def test_no_leaderboard_or_gallery_is_announced_without_one(report):
    assert not re.search("leaderboard|board/|gallery", report, re.IGNORECASE)


def test_only_the_report_says_whose_a_nickname_is(tmp_path):
    run = replace(shipped_tracks()[0].author_run, player="Swift")
    save(tmp_path / "in/Realname", {"runs/best.json": run})
    out = graded(tmp_path, game(0, "a", "in/Realname/") | game(0, "a", "in/Walker/"))
    racers = part((out / "report.html").read_text("utf-8"), "racers")
    assert "Swift is Realname code" in racers
    assert "Walker" not in racers
    assert not any(b"Realname" in page.read_bytes() for page in out.glob("board/*.*"))


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """A report on 300, with all that can widen a row."""
    folder = write(tmp_path_factory.mktemp("crowded"), {"gallery/index.html": ""})
    config, marks = read_config(None), []
    for number in range(300):
        name = {0: "Émile " + "W" * 70, 1: HOSTILE}.get(number, f"Student {number}")
        student = Student(f"s{number}", name, section=("9A", "9B", "")[number % 3])
        mark = Mark(student, student.id, "graded", days_late=number % 4, kept=["6"])
        mark.points = dict(config.weights)
        mark.score = Decimal(number) / 4 if number != 7 else None
        marks.append(mark)
    marks[2].student.team = marks[3].student.team = "pair"
    marks[4].comment = f"Lovely jumps. {HOSTILE}"
    marks[5].flags = {"memorised": "Objective 6 fails on fresh inputs.", "new-kind": HOSTILE}
    write(folder, {"report.html": Report(config, folder).to_html(marks, [HOSTILE], [HOSTILE])})
    return folder / "report.html"


def test_flags_teams_comments_and_the_gallery_are_shown_as_text(crowded):
    report = crowded.read_text("utf-8")
    assert "<img" not in report
    assert "Student 5 : Objective 6 fails on fresh inputs." in part(report, "flag-memorised")
    assert "worth a look" in part(report, "flag-memorised")
    assert f"Student 5 : {HOSTILE}" in part(report, "flag-new-kind")
    assert "Student 2 Handed in with Student 3" in part(report, "students")
    assert f"Student 4 Lovely jumps. {HOSTILE}" in part(report, "students")
    assert 'href="gallery/index.html"' in report


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(viewport=SCREENS[1], offline=True) as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


def shown(page):
    return page.eval_on_selector_all(
        "#students tbody tr:not([hidden]) .who a:first-child", "all => all.map(a => a.textContent)"
    )


@pytest.mark.parametrize("screen", [SCREENS[1], SCREENS[-1]], ids=["desktop", "phone"])
def test_the_table_sorts_and_filters(page, crowded, screen):
    page.set_viewport_size(screen)
    page.goto(crowded.as_uri())
    first = shown(page)
    assert first[0] == "Student 5"
    page.click("#students th button:text-is('Score')")
    assert shown(page)[-4:] == ["Student 297", "Student 298", "Student 299", "Student 7"]
    page.click("#students th button:text-is('Score')")
    assert (shown(page)[0], shown(page)[-1]) == ("Student 299", "Student 7")
    page.click("#students th button:text-is('Score')")
    assert shown(page) == first

    page.select_option("#students [name=section]", label="9B")
    assert len(shown(page)) == 100
    page.fill("#students [name=name]", "29 student")
    assert shown(page) == ["Student 229", "Student 292", "Student 295", "Student 298"]
    page.select_option("#students [name=section]", label="Every section")
    page.fill("#students [name=name]", "EMILE")
    assert shown(page) == ["Émile " + "W" * 70]
    page.fill("#students [name=name]", "")
    page.select_option("#students [name=section]", label="No section")
    page.select_option("#students [name=tag]", "flagged")
    assert shown(page) == ["Student 5"]


def cut_off(page):
    return page.evaluate("""() => [...document.querySelectorAll("td, th, .card, li")].filter(each =>
        each.getBoundingClientRect().right > (each.parentElement.closest("table, .card, main")
            .getBoundingClientRect().right + 1) || each.getBoundingClientRect().right > innerWidth
    ).length + (document.documentElement.scrollWidth > innerWidth)""")


@pytest.mark.parametrize("screen", SCREENS, ids=lambda each: str(each["width"]))
def test_no_table_is_cut_off(page, crowded, varied, screen):
    page.set_viewport_size(screen)
    for path in crowded, varied / "report.html", varied / "feedback/Mistaken.html":
        page.goto(path.as_uri())
        assert cut_off(page) == 0
        assert screen["width"] < 1280 or not page.locator(".stacked").count()
