"""Workshop: levels."""

import re
from collections.abc import Sequence
from itertools import groupby, product

from evidence.times import clock_face
from jumpstart.grading.checks import check, recognise
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import RIGHT, sketch
from jumpstart.grading.learner import Learner
from jumpstart.rules.simulation import Simulation
from jumpstart.rules.tilemap import FINISH, TILE, TileMap
from support.watching import Clip, Shot, Watched, hold, wait
from support.workshops import expect_loads, first_step, fox, parts

MAPS = ["trail", "ridge", "summit"]
BEST = "best.txt"
BETWEEN_LEVELS = 105
"""The longest pause that is waited for."""
SHORTEST_PAUSE = 45
"""The lesson asks for a second. Objective 8 too has to see the time of a finished run."""
DAWDLE = 15
LEEWAY = 8
"""In hundredths. A fox that is still running as a level begins may gain a tick or so."""


def course(*lengths: int) -> list[TileMap]:
    """A level for each number of tiles between the gates. Their widths tell them apart."""
    rows = (f".PS{'.' * length}F".ljust(9 + n, ".") + "#" for n, length in enumerate(lengths))
    return [sketch(f"{row} {'#' * len(row)}") for row in rows]


USUAL, SLOWER, FASTER = course(1, 3, 2), course(3, 3, 2), course(1, 1, 1)
UNENDING = [*USUAL[:2], sketch(".PS........# ############")]


def game(
    learner: Learner, levels: Sequence[TileMap], best: str | None, past_title: bool
) -> Watched:
    files: dict[str, str | None] = {BEST: best}
    for name, level in zip(MAPS, levels, strict=True):
        files |= {f"{name}.map": level.text, f"{name}.things": ""}
    return Watched(learner, past_title=past_title, files=files)


def title(learner: Learner, best: str | None = None) -> list[Clip]:
    """The game as it opens, and what Right and Left do there."""
    return game(learner, USUAL, best, False).play(wait(36), hold("Right", 12), hold("Left", 12))


def played(learner: Learner, levels: Sequence[TileMap], best: str | None = None) -> Clip:
    return game(learner, levels, best, True).play(hold("Right", longest(levels)) + wait(10))[0]


def played_twice(learner: Learner) -> list[Clip]:
    """A game, the key that leaves its ending, and a game with a halt between the first gates."""
    once = played(learner, USUAL)
    ending = next(n for n, shot in enumerate(once) if shot.texts == once.last.texts)
    first = hold("Right", min(ending + 20, longest(USUAL))) + wait(10)
    key, halfway = hold("Space Return"), updates(USUAL[0]) - race(USUAL[0])[1] + 1
    slower = hold("Right", halfway) + wait(DAWDLE) + hold("Right", longest(USUAL) - halfway)
    return game(learner, USUAL, None, True).play(first, key + wait(25), key + wait(50) + slower)


def longest(levels: Sequence[TileMap]) -> int:
    return sum(updates(level) + BETWEEN_LEVELS for level in levels)


def race(level: TileMap) -> tuple[int, int]:
    """With Right held: the updates from the spawn to the finish, and the stopwatch's ticks."""
    rules, count = Simulation(level), 0
    while rules.last is None:
        rules.step(RIGHT)
        count += 1
    return count, rules.last


def updates(level: TileMap) -> int:
    return race(level)[0]


def total(levels: Sequence[TileMap]) -> int:
    """In hundredths of a second."""
    return 2 * sum(race(level)[1] for level in levels)


def times(shot: Shot) -> list[int]:
    """In hundredths, whatever on the screen reads like 00:04.32 or 4.32."""
    found = (
        it for text in shot.texts for it in re.findall(r"(?:(\d{1,9}):)?(\d{1,9})\.(\d\d?)", text)
    )
    return [int(m or 0) * 6000 + int(s) * 100 + int(h.ljust(2, "0")) for m, s, h in found]


def shows(shot: Shot, hundredths: int) -> bool:
    return any(abs(time - hundredths) <= LEEWAY for time in times(shot))


def maps_in(clip: Clip, levels: Sequence[TileMap]) -> list[tuple[str, list[Shot]]]:
    """Each map that is drawn, in turn, with its shots."""
    names = {level.width * TILE: f"{name}.map" for name, level in zip(MAPS, levels, strict=True)}
    drawn = [(names.get(int(it.map_size[0]), "another map"), it) for it in clip if it.map_size]
    return [(name, [shot for _, shot in run]) for name, run in groupby(drawn, lambda it: it[0])]


def setting_out(learner: Learner) -> Clip:
    """As far as the third level."""
    return game(learner, UNENDING, None, True).play(hold("Right", longest(UNENDING[:2])))[0]


def title_with(learner: Learner, best: str | None, hundredths: int) -> Shot:
    """A title may flash, so this is a moment at which it shows that time, if it ever does."""
    moments = [shot for clip in title(learner, best) for shot in clip]
    return next((shot for shot in moments if shows(shot, hundredths)), moments[-1])


def texts(*clips: Clip) -> set[str]:
    return {text for clip in clips for shot in clip for text in shot.texts}


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can read levels.py, and the game starts"""
    expect_loads(learner)
    title(learner)


@check(1, 2, needs=[test_loads])
@first_step
def test_title(learner: Learner) -> None:
    """The game opens on a title, and waits there for Space"""
    opening, right, left = title(learner)
    said = texts(opening, right, left)
    opening.last.expect(
        any(re.search("space|enter|return", text, re.IGNORECASE) for text in said),
        f"The title should name Space. As the game opens, {opening.last.reading}.",
    )
    shots = opening.last, right.last, left.last
    if all(parts(shot, "body") for shot in shots):
        start, there, back = (fox(shot).pos[0] for shot in shots)
        is_steered = there - start > TILE and there - back > TILE / 2
        right.last.expect(not is_steered, "The fox can run before the game starts.", "runs-behind")

    _, running = game(learner, USUAL, None, True).play(wait(50), hold("Right", 12))
    before, after = (parts(shot, "body") for shot in (running.shots[0], running.last))
    has_moved = before and after and fox(running.last).pos[0] > fox(running.shots[0]).pos[0] + 32
    has_title = said <= texts(running)
    running.last.expect(
        has_moved,
        "Once the key has been pressed and let go, the fox cannot be seen to run.",
        "start-forgotten" if has_title else None,
    )
    running.last.expect(
        not has_title, "The title stays up while the game is played.", "title-stays"
    )


@check(2, 2, needs=[test_loads], after=[test_title])
def test_levels(learner: Learner) -> None:
    """It plays trail.map, ridge.map and summit.map, each from its spawn"""
    clip = setting_out(learner)
    visits = maps_in(clip, UNENDING)
    order, wanted = [name for name, _ in visits], [f"{name}.map" for name in MAPS]
    clip.shots[0].expect(
        order[:1] == wanted[:1],
        f"The first level should be trail.map, but it is {order[0] if order else 'not drawn'}.",
    )
    for (name, shots), level in zip(visits, UNENDING, strict=False):
        first = next((shot for shot in shots if parts(shot, "body")), shots[0])
        is_at_spawn = abs(fox(first).pos[0] - level.spawn[0]) < TILE
        first.expect(is_at_spawn, f"On {name}, the fox does not begin at the spawn.", "no-restart")
    clip.last.expect(
        len(order) > 1, "2 seconds after the fox has crossed the finish, it is still on trail.map."
    )
    in_time = visits[1][1][: 1 - BETWEEN_LEVELS]
    finish = TILE * UNENDING[1].rows[0].index(FINISH)
    has_finished = any(fox(shot).pos[0] > finish - TILE for shot in in_time if parts(shot, "body"))
    clip.last.expect(
        order == wanted,
        f"With 2 seconds allowed after each finish, the maps are {', then '.join(order[:5])}.",
        "count-stuck" if order == wanted[:2] and has_finished else None,
    )


@check(2, 1, needs=[test_levels])
def test_pause(learner: Learner) -> None:
    """A finished level's time stays on the screen for a second"""
    clip = setting_out(learner)
    for (name, shots), level in zip(maps_in(clip, UNENDING), UNENDING[:2], strict=False):
        time = total([level])
        faces = [clock_face(time + off) for off in range(-LEEWAY, LEEWAY + 1, 2)]
        beats = max(sum(face in " ".join(shot.texts) for shot in clip) for face in faces)
        shots[-1].expect(
            beats >= SHORTEST_PAUSE,
            f"The fox finishes {name} in {clock_face(time)}, "
            "but that time is not left on the screen for a second.",
            "no-pause" if len(shots) < updates(level) + SHORTEST_PAUSE else None,
        )


@check(3, 1, needs=[test_levels])
def test_ending(learner: Learner) -> None:
    """After the third level, an ending shows the total time"""
    expect_total(learner, USUAL)


def expect_total(learner: Learner, levels: Sequence[TileMap]) -> None:
    end = played(learner, levels).last
    is_racing = any("Press R" in text for text in end.texts)  # the scoreboard shows that time too
    mistakes = {
        "added-every-update": any(time > 3 * total(levels) for time in times(end)),
        "last-level-only": shows(end, total(levels[2:])) and not is_racing,
    }
    end.expect(
        shows(end, total(levels)),
        f"The three levels take {clock_face(total(levels))} in all. Soon after, {end.reading}.",
        recognise(mistakes),
    )


@check(3, 1, needs=[test_ending], after=[test_title])
def test_again(learner: Learner) -> None:
    """Space leaves the ending, and a second game starts from the beginning"""
    _, _, second = played_twice(learner)
    order = [name for name, _ in maps_in(second, USUAL)]
    ending = played(learner, USUAL).last.texts
    is_stuck = all(shows(it, total(USUAL)) for it in second) and second.last.texts == ending
    second.last.expect(
        len(order) > 1 or not is_stuck,
        "Space is pressed at the ending, but the ending stays.",
        "ending-stays",
    )
    second.shots[50].expect(
        order[:3] == [f"{name}.map" for name in MAPS],
        "After Space at the ending, and again at the title, the three levels should follow. "
        f"The maps are: {', then '.join(order[:5]) or 'none'}.",
        "level-kept" if order[:1] == [f"{MAPS[-1]}.map"] else None,
    )
    # How much of the halt is timed depends on how soon after its title the game begins.
    least, most = total(USUAL), total(USUAL) + 2 * DAWDLE
    shown = max(times(second.last), default=0)
    second.last.expect(
        least - LEEWAY <= shown <= most or shows(second.last, most),
        f"A second game takes about {clock_face(most)}. At its end, {second.last.reading}.",
        "total-kept" if shows(second.last, least + most) else None,
    )


@check(4, 1, needs=[test_ending], after=[test_title])
def test_saved(learner: Learner) -> None:
    """The next time that the game is opened, its title shows the best total"""
    clip = played(learner, USUAL)
    saved = clip.files[BEST]
    clip.last.expect(
        saved, f"After the ending, the game's folder has no {BEST} with anything in it."
    )
    opening = title_with(learner, saved, total(USUAL))
    opening.expect(
        shows(opening, total(USUAL)),
        f"A game takes {clock_face(total(USUAL))}. When it is opened again, {opening.reading}.",
    )


@check(4, needs=[test_saved])
def test_empty_file(learner: Learner) -> None:
    """The game still starts if best.txt is empty"""
    title(learner, "")


@check(4, 1, needs=[test_saved])
def test_only_the_best(learner: Learner) -> None:
    """A faster game replaces the best, and a slower one does not"""
    saved = played(learner, USUAL).files[BEST]
    for levels, best, other, mistake in (
        (SLOWER, USUAL, SLOWER, "slower-saved"),
        (FASTER, FASTER, USUAL, "faster-not-saved"),
    ):
        opening = title_with(learner, played(learner, levels, saved).files[BEST], total(best))
        first, second = (clock_face(total(each)) for each in (USUAL, levels))
        opening.expect(
            shows(opening, total(best)),
            f"One game takes {first}, and the next {second}. At the next title, {opening.reading}.",
            mistake if shows(opening, total(other)) else None,
        )


@check(4, 1, needs=[test_again, test_only_the_best])
def test_best_remembered(learner: Learner) -> None:
    """The best outlasts a slower game that is played straight after it"""
    opening = title_with(learner, played_twice(learner)[-1].files[BEST], total(USUAL))
    opening.expect(
        shows(opening, total(USUAL)),
        f"A game takes {clock_face(total(USUAL))}, and a slower one follows without quitting. "
        f"When the game is opened again, {opening.reading}.",
        "best-not-remembered" if shows(opening, total(USUAL) + 2 * DAWDLE) else None,
    )


OTHER_LENGTHS = [each for each in product((1, 2, 3), repeat=3) if sum(each) in (4, 5, 7)]
"""The checks' own courses have 3, 6 and 8 tiles between their gates in all."""


@afresh(test_ending, draw=lambda dice: course(*dice.choice(OTHER_LENGTHS)), cases=3)
def fresh_ending(learner: Learner, courses: list[list[TileMap]]) -> None:
    for levels in courses:
        expect_total(learner, levels)
