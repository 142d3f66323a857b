"""The workshops: other right answers, all of them together, and their solutions in any game.py."""

import ast
import json
import os
import subprocess
import sys
import zipfile
from itertools import permutations

import pytest

from jumpstart.course import paths, wiring
from jumpstart.course.mistakes import apply_edits, read_edits
from jumpstart.course.objectives import core_objectives, find_quest, read_toml, workshops
from jumpstart.course.stages import modules_at, solution_source, starter_source, write_quest
from jumpstart.workspace import Workspace, launch
from kits.learner import append, run

DATA = paths.ROOT / "tests" / "data"
ANSWERS = {each: read_toml(DATA / "workshops" / f"{each.name}.toml") for each in workshops()}
FINISHED = modules_at(8)["game.py"]
COINS = find_quest("coins")

each_workshop = pytest.mark.parametrize("workshop", workshops(), ids=lambda each: each.name)


def answer(folder, workshop, name):
    write_quest(folder, workshop)
    apply_edits(folder, read_edits(ANSWERS[workshop][name], workshop.module))


def problems(result):
    checks = (check for each in result.objectives for check in each.checks)
    return [(check.claim, check.message) for check in checks if check.status == "failed"]


def read(folder, name="game.py"):
    return (folder / name).read_text(encoding="utf-8")


@pytest.fixture
def game(tmp_path):
    assert run("new", tmp_path / "game", "--solved", "8").code == 0
    return tmp_path / "game"


@pytest.fixture
def jumpstart(game, grader):
    return lambda *args: run(*args, "--dir", game, grader=grader)


@pytest.mark.parametrize(
    ("workshop", "name"),
    [pytest.param(it, name, id=f"{it.name}-{name}") for it in ANSWERS for name in ANSWERS[it]],
)
def test_another_design_passes(grader, game_at, workshop, name):
    folder = game_at(8)
    answer(folder, workshop, name)
    # Only levels changes what happens at the finish, which objective 8 looks at.
    graded = [core_objectives()[-1], workshop] if workshop.name == "levels" else [workshop]
    result = grader.grade(folder, graded)
    assert (problems(result), result.score) == ([], sum(each.points for each in graded))


@each_workshop
def test_an_answer_by_the_hints_lives_with_the_other_solutions(grader, game_at, workshop):
    folder = game_at(8)
    answer(folder, workshop, "by-the-hints")
    for other in (each for each in workshops() if each != workshop):
        write_quest(folder, other, solved=True)
    result = grader.grade(folder, [core_objectives()[-1], workshop])
    assert (problems(result), result.passed) == ([], True)


@pytest.mark.parametrize(
    ("lines", "is_told"),
    [
        ("", True),
        ("from quests.coins.coins import Purse\n", True),
        ("from quests.coins.coins import Purse as Bag\nBag()\n", False),
        ("import quests.coins.coins\nquests.coins.coins.Purse()\n", False),
    ],
)
def test_a_file_that_the_game_does_not_use_is_pointed_out(grader, game_at, lines, is_told):
    folder = game_at(8)
    write_quest(folder, COINS)
    (folder / COINS.module).write_text("class Purse:\n    pass\n", encoding="utf-8")
    (folder / "game.py").write_text(lines + FINISHED, encoding="utf-8")
    (_, message), *_ = problems(grader.grade(folder, [COINS]))
    assert ("does not use quests/coins/coins.py yet" in message) == is_told


@each_workshop
def test_there_are_three_other_designs(workshop):
    assert len(ANSWERS[workshop]) >= 3


def test_solutions_go_in_and_come_out_in_any_order():
    games = set()
    for order in permutations(workshops()):
        source = FINISHED
        for each in order:
            source = wiring.wire(wiring.wire(source, each), each)
        ast.parse(source)
        games.add(tuple(sorted(source.split("\n"))))
        for each in order:
            source = wiring.unwire(source, each)
        assert source == FINISHED
    assert len(games) == 1


@each_workshop
def test_lines_take_the_game_s_own_indentation(workshop):
    tabbed = wiring.wire(FINISHED.replace("    ", "\t"), workshop)
    assert tabbed == wiring.wire(FINISHED, workshop).replace("    ", "\t")


@each_workshop
@pytest.mark.parametrize("source", ["", "def broken(:\n", "import given\nclass Game: pass\n"])
def test_a_game_with_no_place_for_the_lines_is_refused(workshop, source):
    with pytest.raises(wiring.NoPlace):
        wiring.wire(source, workshop)


def test_switching_off_follows_what_depends_on_the_file_and_leaves_python():
    source = """\
from quests.coins import coins as c
class Game:
    def __init__(self):
        self.purse = c.Purse(
            1)
        self.other = 2
    def render(self):
        for coin in self.purse.coins:
            print(coin)
"""
    assert wiring.lines_using(source, COINS) == [1, 4, 5, 8, 9]
    [game] = ast.parse(wiring.switch_off(source, COINS)).body
    assert [ast.unparse(method.body) for method in game.body] == ["self.other = 2", "pass"]


def test_a_game_from_the_first_release_takes_them_all_and_keeps_its_own_files(grader, tmp_path):
    folder = tmp_path / "old"
    with zipfile.ZipFile(DATA / "released" / "1.0.0.zip") as archive:
        archive.extractall(folder)
    own = {path: path.read_bytes() for path in [*folder.glob("*.py"), *folder.glob("*/*.map")]}
    for workshop in workshops():
        assert run("quest", workshop.name, "--dir", folder).code == 0
    assert {path: path.read_bytes() for path in own} == own

    assert run("skip", COINS.name, "--dir", folder, grader=grader).code == 0
    for workshop in reversed(workshops()):
        write_quest(folder, workshop, solved=True)
    result = grader.grade(folder, core_objectives() + workshops())
    assert (problems(result), result.passed) == ([], True)


PLAY_THROUGH = """
import json, sys, types
import game
adventure = game.Adventure(game.Game, game.load_resources())

def hold(keys):
    is_held = lambda wanted: wanted.name == "JUMP" and "J" in keys
    direction = ("R" in keys) - ("L" in keys)
    adventure.update(types.SimpleNamespace(has_input=is_held, direction=direction))

hold("J")
for route in json.load(sys.stdin).values():
    level = adventure.level
    for updates, keys in route:
        for _ in range(updates):
            hold(keys)
    print(level.stopwatch.last, level.treasure.score)
    while level.stopwatch.last and adventure.level is level and adventure.showing == "level":
        hold("")
"""


def test_the_three_maps_can_be_played_to_the_ending_past_their_hazards(game_at):
    folder = game_at(8)
    for workshop in workshops():
        write_quest(folder, workshop, solved=True)
    said = subprocess.check_output(
        [sys.executable, "-c", PLAY_THROUGH],
        input=(DATA / "workshops" / "routes.json").read_bytes(),
        cwd=folder,
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "JUMPSTART_SILENT": "1"},
    )
    ticks, coins = zip(*(map(int, line.split()) for line in said.splitlines()), strict=True)
    assert (len(ticks), int(read(folder, "best.txt"))) == (3, sum(ticks))
    assert min(coins) > 0


def test_skip_keeps_the_learner_s_game_and_reset_gives_it_back(game, jumpstart):
    mine = FINISHED.replace("r=110", "r=5") + "# mine\n"
    (game / "game.py").write_bytes(mine.replace("\n", "\r\n").encode("utf-8-sig"))
    (game / "resources" / "default.map").rename(game / "resources" / "cave.map")
    tilemap = read(game, "tilemap.py").replace("default.map", "cave.map")
    (game / "tilemap.py").write_text(tilemap, encoding="utf-8")
    jumpstart("quest", COINS.name)
    assert jumpstart("solution", COINS.name).code == 2

    assert jumpstart("skip", COINS.name).code == 0
    assert read(game, COINS.module) == solution_source(COINS)
    assert read(game) == wiring.wire(mine, COINS, "cave.map")
    assert "# coins workshop" in jumpstart("solution", COINS.name).out

    assert jumpstart("reset", COINS.name).code == 0
    assert (read(game), read(game, COINS.module)) == (mine, starter_source(COINS.module))


def test_skip_switches_off_half_done_work_and_saves_it(game, jumpstart):
    answer(game, COINS, "bobbing-and-flying-with-an-icon")
    (game / COINS.module).write_text("class Purse:\n    pass\n", encoding="utf-8")
    before = read(game)
    assert "now comments" in " ".join(jumpstart("skip", COINS.name).out.split())
    assert "        # self.purse.step(self, controller)\n" in read(game)
    [backup] = (game / ".jumpstart" / "backups").iterdir()
    assert read(backup) == before


def test_skip_falls_back_on_the_course_s_game_and_says_so(game, jumpstart):
    jumpstart("quest", COINS.name)
    (game / "game.py").write_text(FINISHED + "def half(:\n", encoding="utf-8")
    assert "only in the backup" in " ".join(jumpstart("skip", COINS.name).out.split())
    assert read(game) == wiring.wire(FINISHED, COINS)


def test_skip_changes_nothing_in_a_game_that_cannot_run(game, jumpstart):
    jumpstart("quest", COINS.name)
    (game / "physics.py").write_text("def half(:\n", encoding="utf-8")
    refusal = jumpstart("skip", COINS.name)
    assert (refusal.code, "nothing was changed" in " ".join(refusal.err.split())) == (2, True)
    assert (read(game), read(game, COINS.module)) == (FINISHED, starter_source(COINS.module))


def test_skip_does_not_hand_over_an_unfinished_course(grader, game_at):
    folder = game_at(5)
    write_quest(folder, COINS)
    refusal = run("skip", COINS.name, "--dir", folder, grader=grader)
    assert (refusal.code, "Objective 6" in refusal.err) == (2, True)
    assert read(folder) == modules_at(5)["game.py"]


def test_reset_names_the_lines_that_would_stop_the_game(game, jumpstart):
    answer(game, COINS, "bobbing-and-flying-with-an-icon")
    said = " ".join(jumpstart("reset", COINS.name).out.split())
    lines = read(game).split("\n")
    using = [n for n, line in enumerate(lines, 1) if "purse" in line or "quests.coins" in line]
    assert f"on lines {', '.join(map(str, using))}." in said

    lines = [f"#{line}" if n in using else line for n, line in enumerate(lines, 1)]
    (game / "game.py").write_text("\n".join(lines), encoding="utf-8")
    assert json.loads(jumpstart("check", "--json").out)["score"] == 100


def test_play_lends_a_map_until_the_learner_s_own_has_the_letter(game, jumpstart):
    jumpstart("quest", COINS.name)
    assert launch.practice_map(Workspace(game), COINS).name == "trail.map"
    (game / "resources" / "default.things").write_text("C 12 14\n", encoding="utf-8")
    assert launch.practice_map(Workspace(game), COINS) is None


def test_a_whole_game_has_time_to_spare_on_a_slow_computer(grader, game_at):
    write_quest(folder := game_at(8), COINS, solved=True)
    busy_once = """
import os
if not os.path.exists("was-busy"):
    open("was-busy", "w").close()
    while os.times().user < 3:
        sum(range(100_000))
"""
    append(folder / COINS.module, busy_once)
    assert problems(grader.grade(folder, [COINS])) == []
