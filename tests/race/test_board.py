"""The leaderboard: what it finds, how it ranks, and what it writes."""

import json
from dataclasses import replace

import pytest

from jumpstart.files.tree import DEEPEST
from jumpstart.race.board.gathering import gather, names_on_board, nicknames_in
from jumpstart.race.board.standings import judge, overall
from jumpstart.race.tracks import shipped_tracks, track_at
from kits.board import HOSTILE, STRIP, by_a_person, dash, save, scene_of, strip, zipped
from kits.learner import contents, run

PAGE = f"map-{STRIP.sha256[:16]}.html"


@pytest.fixture
def track(tmp_path):
    save(tmp_path, {"strip.map": STRIP.text, "strip.run.json": dash("author")})
    return track_at(tmp_path / "strip.map")


@pytest.fixture
def judged(tmp_path, track):
    """The board of some files, and its contest on the strip."""

    def make(files):
        board = judge(gather([save(tmp_path / "in", files)]), [track])
        return board, next(each for each in board.contests if each.tilemap == STRIP)

    return make


@pytest.fixture
def build(tmp_path, track):
    def make(files, *more):
        source = save(tmp_path / "in", files)
        return run("board", source, "--out", tmp_path / "site", "--map", track.path, *more)

    return make


def test_each_players_best_is_ranked_with_ties_gaps_and_medals(judged):
    rests = [("d", 400), ("c", 30), ("b", 30), ("a", 60), ("a", 10), ("a", 20)]
    _, contest = judged({f"{n}.json": dash(*each) for n, each in enumerate(rests)})
    assert [(p.rank, p.player, p.gap, p.medal) for p in contest.places] == [
        (1, "a", 0, "gold"),
        (2, "b", 20, "silver"),
        (2, "c", 20, "silver"),
        (4, "d", 390, None),
    ]
    first, second, _, last = contest.places
    assert first.next_medal is None
    assert second.next_medal == ("gold", second.run.ticks - contest.medals["gold"])
    assert last.next_medal[0] == "bronze"
    assert (first.points, last.points) == (1000, 1000 * first.run.ticks // last.run.ticks)


def test_an_invented_map_is_ranked_but_gives_no_points(judged):
    own, course = strip(5), by_a_person(shipped_tracks()[0], "racer")
    board, _ = judged(
        {
            "one/runs/own.json": dash("inventor", tilemap=own, name="own"),
            "one/runs/maps/own-12345678/own.map": own.text,
            "one/runs/strip.json": dash("inventor"),
            "two/runs/strip.json": dash("racer"),
            "two/runs/course.json": course,
        }
    )
    assert (board.contests[-1].title, list(board.contests[-1].bests)) == ("own", ["inventor"])
    totals = [(each.rank, each.player, each.points) for each in overall(board.contests)]
    assert totals == [(1, "racer", 2000), (2, "inventor", 1000)]
    assert board.notes == []


def test_what_cannot_be_checked_is_listed_and_not_ranked(judged, build, tmp_path):
    older = strip(6)
    files = {
        "moon.json": replace(dash("moon"), ticks=7, extras={"physics": {"GRAVITY": 0.1}}),
        "runs/old.json": dash("early", tilemap=older),
        "runs/maps/strip-12345678/strip.map": older.text,
        "rules.json": replace(dash("future"), rules=2),
        "slow.json": replace(dash("snail"), extras={"slow_motion": True}),
    }
    board, contest = judged(files)
    assert board.times == 0
    assert set(contest.unranked) == {
        ("custom physics", "moon"),
        ("slow motion", "snail"),
        ("older version of the map", "early"),
        ("other version of the rules", "future"),
    }
    assert "not ranked: 4" in build(files).out
    assert "custom physics" in (tmp_path / "site" / PAGE).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("bad.json", dash("x").to_text()[:40], "not valid JSON"),
        ("bad.json", replace(dash("x"), ticks=5), "It claims 00:00.10"),
        ("bad.json", replace(dash("x"), ticks=-(10**40), extras={"physics": {}}), "no run can"),
        ("bad.json", dash("x", tilemap=strip(3), name="lost"), "--map"),
        ("bad.zip", b"PK nothing", "not a zip"),
        ("bad.zip", zipped({"../x.json": dash("x")}), "outside its zip"),
        ("bad.zip", zipped({"runs/x.json": b" " * 51 * 1024**2}), "over 50 MB"),
        ("bad.zip", zipped({f"runs/{n}.json": "" for n in range(5001)}), "over 5,000 files"),
        (
            "bad.zip",
            zipped({f"{n}.json": replace(dash("x"), inputs=((180_000, ""),)) for n in range(51)}),
            "hours of play",
        ),
    ],
    ids=range(9),
)
def test_a_bad_file_is_skipped_with_a_note(build, name, content, note):
    ran = build({name: content, "good.json": dash("good")})
    assert ran.code == 0
    [skipped] = [line for line in ran.out.splitlines() if line.startswith("Skipped")]
    assert name in skipped
    assert note in skipped
    assert "Ranked 1 time by 1 player." in ran.out


def test_zips_nest_only_so_deep(judged):
    content = zipped({"deep.json": dash("deep")})
    for _ in range(DEEPEST):
        content = zipped({"again.zip": content})
    board, _ = judged({"top.zip": content})
    assert (board.times, len(board.notes)) == (0, 1)
    assert f"inside {DEEPEST} zips" in board.notes[0]


def test_namesakes_stay_apart_and_only_a_games_own_runs_count(judged):
    def submission(*runs):
        files = {f"runs/{n}.json": each for n, each in enumerate(runs)}
        earlier = zipped({"runs/0.json": dash("ace", 99)})
        extras = {"ghost.json": dash("friend"), "old.zip": earlier, "submission.json": "{}"}
        return zipped(files | extras)

    download = {
        "a.zip": submission(dash("Ace", 50), dash("ace", 20)),
        "b.zip": submission(dash("ace", 10)),
        "c.zip": submission(dash("ace (2)", 30)),
    }
    board, contest = judged({"class.zip": zipped(download)})
    assert [(p.player, p.gap) for p in contest.places] == [
        ("ace (3)", 0),
        ("ace", 10),
        ("ace (2)", 20),
    ]
    assert board.notes == []


def test_a_file_named_twice_is_one_run(tmp_path, track):
    folder = save(tmp_path / "in", {"a.json": dash("a")})
    assert judge(gather([folder, folder / ".." / "in/a.json"]), [track]).players == {"a"}


def test_pages_hold_no_file_names_and_no_raw_nicknames(build, tmp_path):
    files = {"runs/realname.json": dash(HOSTILE), "runs/realname2.json": "{"}
    assert "realname2" in build({"realname_123.zip": zipped(files)}).out
    for name, content in contents(tmp_path / "site").items():
        assert b"realname" not in name.encode() + content
        assert b"<img src=x" not in content
    assert scene_of(tmp_path / "site" / PAGE)["racers"][0]["name"] == HOSTILE


def test_paths_come_from_the_replay_and_begin_on_the_start_line(build, tmp_path):
    liar = replace(dash("a", dawdle=77), extras={"path": [[0, 0]] * 300})
    build({"a.json": liar, "b.json": dash("b")})
    first, second, _author = scene_of(tmp_path / "site" / PAGE)["racers"]
    assert first["steps"] == second["steps"]
    across = first["steps"][::2]
    assert len(across) == liar.ticks + 2
    assert (across[0] // 64, sum(across) // 64) == (2, STRIP.width - 1)


def test_a_new_board_removes_only_its_own_files(build, tmp_path):
    site = save(tmp_path / "site", {"notes.html": "mine", "map-0.html": "mine"})
    build({"a.json": dash("a")})
    first = contents(site)
    build({})
    assert contents(site) == first
    with (site / ".jumpstart-board").open("a", encoding="utf-8") as listed:
        listed.write("../strip.map\n")
    assert run("board", tmp_path / "in", "--out", site).code == 0
    assert first.keys() - contents(site).keys() == {PAGE, PAGE.replace(".html", "-view.png")}
    assert (tmp_path / "strip.map").exists()


def test_a_strangers_page_is_never_replaced(build, tmp_path):
    site = save(tmp_path / "site", {"index.html": "mine"})
    ran = build({"a.json": dash("a")})
    assert (ran.code, contents(site)) == (2, {"index.html": b"mine"})
    assert "index.html" in ran.err


def test_a_missing_path_is_refused(tmp_path):
    ran = run("board", tmp_path / "nowhere", "--out", tmp_path / "site")
    assert (ran.code, (tmp_path / "site").exists()) == (2, False)
    assert "nowhere" in ran.err


def test_the_authors_runs_in_a_copy_of_the_course_are_no_entry(judged):
    course = {"course/start.py": "", "course/resources/maps/strip.run.json": dash("author")}
    _, contest = judged(course | {"course/my-game/runs/best.json": dash("ace")})
    assert [place.run.player for place in contest.places] == ["ace"]


@pytest.mark.parametrize("author", [replace(dash("author"), ticks=9000), "{"], ids=["lie", "cut"])
def test_a_run_that_does_not_verify_sets_no_medals_anywhere(tmp_path, track, build, author):
    save(tmp_path, {"strip.run.json": author})
    ran = build({"one.json": dash("one")})
    assert (ran.code, "sets no medals" in ran.out, "Ranked 1 time" in ran.out) == (0, True, True)
    assert [racer["name"] for racer in scene_of(tmp_path / "site" / PAGE)["racers"]] == ["one"]
    assert track_at(track.path).author_run is None
    assert json.loads(run("map", "check", track.path, "--json").out)["run_file"] is None
    page = tmp_path / "one.html"
    assert run("share", tmp_path / "in/one.json", "--map", track.path, "--out", page).code == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_map_beside_a_run_reads_the_same_for_verify_and_the_board(tmp_path, encoding):
    save(tmp_path / "in", {"one.json": dash("one"), "strip.map": STRIP.text.encode(encoding)})
    assert run("verify", tmp_path / "in/one.json").code == 0
    board = judge(gather([tmp_path / "in"]))
    assert (board.times, board.notes) == (1, [])


def test_a_games_nicknames_are_those_on_its_runs(tmp_path):
    runs = {f"runs/{n}.json": dash(name) for n, name in enumerate(["Zed", "ACE", "ace"])}
    save(tmp_path, runs | {"runs/cut.json": "{", "ghost.json": dash("friend")})
    assert nicknames_in(tmp_path) == ["ace", "Zed"]
    assert nicknames_in(tmp_path / "no-game") == []


def test_a_teacher_can_tell_namesakes_apart(tmp_path):
    save(tmp_path, {f"{game}/runs/best.json": dash("ace") for game in "ab"})
    assert names_on_board([tmp_path / "b", tmp_path / "a"]) == {"a": ["ace"], "b": ["ace (2)"]}


def test_only_a_board_without_a_time_says_that_it_has_none(tmp_path):
    def front_page(files):
        run("board", save(tmp_path / "in", files), "--out", tmp_path / "site")
        return (tmp_path / "site/index.html").read_text(encoding="utf-8")

    assert "Nobody has a time yet" in front_page({"strip.map": STRIP.text})
    home_made = front_page({"one.json": dash("one")})
    assert "1 ranked time" in home_made
    assert "Nobody has a time" not in home_made
