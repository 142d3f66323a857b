"""Side quest: catch. Nothing is known of the code, so every check plays the game."""

from itertools import pairwise

from jumpstart.display.text import counted
from jumpstart.grading.checks import check, expect, recognise
from jumpstart.grading.learner import Learner
from jumpstart.workspace.source import source_in
from support.catch import (
    BASKET,
    REACH,
    STAR,
    WINDOW,
    Film,
    basket,
    counted,
    is_over,
    numbers_after,
    play,
    record,
)
from support.watching import Shot, hold, wait
from support.workshops import expect_one_frame

LIVES = 3

BEGIN = wait(3) + hold("Return", 2) + wait(3) + hold("Space", 2) + wait(5)
"""In case the game has been given a title screen."""
RIGHT = BEGIN + hold("Right", 20) + wait(25)
LEFT = BEGIN + hold("Left", 20) + wait(25)
CHASING = BEGIN + hold("chase", 370)
LOSING = BEGIN + hold("chase", 210) + hold("dodge", 340)
AGAIN = hold("Space", 3) + wait(80)


def basket_x(shot: Shot) -> float:
    place = basket(shot)
    if place is None:
        shot.fail(f"{BASKET} is not drawn.")
    return place[0]


def basket_speed(film: Film) -> float:
    """In pixels a beat, over the 20 beats for which an arrow is held."""
    return (basket_x(film.shots[len(RIGHT) - 1]) - basket_x(film.shots[len(BEGIN) - 1])) / 20


def on_a_fast_screen(learner: Learner) -> Film:
    return play(learner, RIGHT + wait(50), frames_per_beat=3)


def while_alive(film: Film) -> Film:
    """Up to the game's end, which may take all of the stars away at once."""
    fatal = sorted(miss.earliest for miss in film.misses)[LIVES - 1 : LIVES]
    return film.part(0, min([*fatal, film.game_over or len(film.shots)]))


@check(0)
def test_loads(learner: Learner) -> None:
    """Python can run catch.py"""
    record(learner, BEGIN)


@check(1, 2, needs=[test_loads])
def test_window(learner: Learner) -> None:
    """A window of 800 by 600 opens, and stays open"""
    film = record(learner, BEGIN)
    if film.window is None:
        has_functions = "def " in source_in(learner.folder, learner.objective.module).text
        expect(False, "No window is made.", "never-begun" if has_functions else None)
    else:
        is_borrowed = "open_window(" in source_in(learner.folder, learner.objective.module).text
        seen = "The window is {} by {}.".format(*film.window)
        expect(film.window == WINDOW, seen, "fox-window" if is_borrowed else None)
    expect(film.shown, "The window is made, but it cannot be seen.", "hidden-window")
    is_open = film.ended_on is None or film.ended_on >= len(BEGIN)
    expect(is_open, "The program ends at once.", "no-loop" if film.presented < 2 else None)
    expect(film.presented > 1, "The window shows no new frames.", "not-presented")


@check(1, 1, needs=[test_window])
def test_quits(learner: Learner) -> None:
    """Closing the window ends the game, and so does Escape"""
    goes_on = record(learner, BEGIN).ended_on is None
    expect(not goes_on, "The game goes on when its window is closed.", "deaf")
    keys = BEGIN + hold("Escape", 3) + wait(20)
    ended_on = record(learner, keys).ended_on
    expect(ended_on is not None and ended_on < len(keys), "The game goes on after Escape.")


@check(2, 2, needs=[test_window], after=[test_quits])
def test_steers(learner: Learner) -> None:
    """The arrows steer a basket along the bottom"""
    for name, keys, sign in ("Right", RIGHT, 1), ("Left", LEFT, -1):
        film = play(learner, keys)
        start, end = film.shots[len(BEGIN) - 1], film.shots[-1]
        x, y = basket_x(start), (basket(start) or (0, 0))[1]
        is_placed = abs(x - 400) <= 50 and abs(y - 540) <= 25
        start.expect(is_placed, f"The basket's centre begins at ({x:.0f}, {y:.0f}).")
        moved = sign * basket_speed(film)
        end.expect(moved, f"The basket does not move when {name} is held.")
        end.expect(moved > 0, f"{name} moves the basket the other way.", "backwards")
        slides = abs(basket_x(end) - basket_x(film.shots[-4])) > 3
        end.expect(not slides, f"The basket goes on moving after {name} is let go.")


@check(2, needs=[test_steers])
def test_wiped(learner: Learner) -> None:
    """The basket leaves no trail"""
    film = play(learner, RIGHT)
    expect(2 * film.wiped > film.presented, "Each frame is drawn on top of the last.", "smears")


@check(2, 2, needs=[test_steers])
def test_speed(learner: Learner) -> None:
    """The basket moves 8 pixels an update, on any screen"""
    usual = basket_speed(play(learner, RIGHT))
    expect(6 <= usual <= 11, f"It moves about {50 * usual:.0f} pixels a second, instead of 400.")
    fast = basket_speed(on_a_fast_screen(learner))
    expect(
        abs(fast - usual) < 2,
        f"On a screen that shows 150 frames a second, it moves {fast / usual:.1f} times as fast.",
        "every-frame" if fast > usual else None,
    )


@check(2, 1, needs=[test_speed])
def test_edges(learner: Learner) -> None:
    """The basket goes to both sides of the window, and no further"""
    for name, edge in ("Left", 0), ("Right", WINDOW[0]):
        film = play(learner, BEGIN + hold(name, 90))
        gaps = [(basket_x(shot) - edge) * (-1 if edge else 1) for shot in film.shots[len(BEGIN) :]]
        end, held = film.shots[-1], f"When {name} is held, the basket"
        end.expect(min(gaps) >= -12, f"{held} leaves the window.", "no-limits")
        end.expect(min(gaps) >= 36, f"{held} sticks out of the window. Its place is its centre.")
        end.expect(gaps[-1] <= 64, f"{held} ends up {gaps[-1] - 48:.0f} pixels from the side.")


@check(3, 3, needs=[test_speed])
def test_stars(learner: Learner) -> None:
    """Once a second, a star falls from a random place at the top"""
    # A slip in step 4 can take a star above the basket at once, so there are two places to wait.
    film = play(learner, BEGIN + hold("Left", 165))
    if len(film.stars) < 4:
        other = play(learner, BEGIN + hold("Right", 165))
        film = max(film, other, key=lambda each: len(each.stars))
    glimpse = film.part(0, 100)
    shot = max(glimpse.shots, key=lambda each: len(each.pictures(STAR)))
    drawn = len({each.on_screen for each in shot.pictures(STAR)})
    glimpse.shots[-1].expect(drawn, f"After two seconds, {STAR} has not been drawn.")
    expect_one_frame(shot, STAR, 6)
    shot.expect(drawn < 20, f"Within two seconds there are {drawn} stars.", "flood")
    falling = [star for star in film.stars if len(star.path) >= 10]
    shot.expect(falling, "No star falls steadily from the top of the window.")
    speed = falling[0].speed
    shot.expect(
        3 <= speed <= 5.5, f"A star falls {50 * speed:.0f} pixels a second, instead of 200."
    )
    fast = max((star.speed for star in on_a_fast_screen(learner).stars), default=speed)
    seen = "On a screen that shows 150 frames a second, the stars fall faster."
    expect(fast < 1.5 * speed, seen, "every-frame")

    end, places = film.shots[-1], [star.path[0][0] for star in film.stars]
    gaps = [(after.first - before.first) / 50 for before, after in pairwise(film.stars)]
    end.expect(gaps, "In more than three seconds, only one star falls.")
    end.expect(0.7 <= min(gaps) <= 1.4, f"A new star comes after {min(gaps):.1f} seconds.")
    end.expect(len(set(places)) > 1, "Every star falls from the same place.", "same-place")
    for x in places:
        end.expect(0 <= x <= WINDOW[0], f"A star falls outside the window, at x = {x:.0f}.")


@check(4, 3, needs=[test_stars], after=[test_edges])
def test_caught(learner: Learner) -> None:
    """A star goes when it meets the basket, and not before"""
    for keys in CHASING, LOSING + AGAIN:
        film = while_alive(record(learner, keys).part(0, len(LOSING)))
        for star in film.stars:
            inside = film.beats_near(star, leeway=-12)
            if len(inside) >= 6 and star.at_bottom is not None and star.gone > inside[0] + 20:
                film.shots[inside[5]].fail("A star falls right through the basket.")
            is_gone = star.gone < len(film.shots) and star.at_bottom is None
            if is_gone and len(star.path) > 3 and not film.goes_at_basket(star):
                last = film.shots[star.gone - 1]
                (x, y), (to_x, to_y) = star.path[-1], basket(last) or (0, 0)
                mistakes = {
                    "only-height": abs(y - to_y) < REACH[1] + 16,
                    "only-across": abs(x - to_x) < REACH[0] + 16,
                }
                last.fail(
                    f"A star vanishes at ({x:.0f}, {y:.0f}), "
                    f"when the basket is at ({to_x:.0f}, {to_y:.0f}).",
                    recognise(mistakes),
                )
    film = while_alive(play(learner, CHASING))
    film.shots[-1].expect(film.catches, "The basket chases the stars, but gets none of them.")


@check(4, 2, needs=[test_caught])
def test_score(learner: Learner) -> None:
    """The score counts the stars that were caught"""
    for keys in CHASING, LOSING + AGAIN:
        film = while_alive(record(learner, keys).part(0, len(LOSING)))
        catches = film.catches
        for beat, shot in [*enumerate(film.shots)][len(BEGIN) :]:
            right, shown = counted(catches, beat), numbers_after("score", shot)
            if not any(number in right for number in shown):
                mistakes = {
                    "no-f": any("{" in text for text in shot.texts),
                    "stuck-at-one": shown[:1] == [1] and right[0] > 1,
                }
                shot.fail(
                    f"With {counted(right[0], 'star')} caught, {shot.reading}. "
                    f'It should say "Score: {right[0]}".',
                    recognise(mistakes),
                )


@check(5, 2, needs=[test_caught], after=[test_score])
def test_lives(learner: Learner) -> None:
    """Each star that is missed costs one of three lives"""
    film = play(learner, LOSING + AGAIN).part(0, len(LOSING))
    misses, over = film.misses, film.game_over
    for beat, shot in [*enumerate(film.shots)][len(BEGIN) : None if over is None else over + 1]:
        missed, shown = counted(misses, beat), numbers_after("lives", shot)
        if missed[-1] >= LIVES:
            return
        if beat == over or not any(LIVES - number in missed for number in shown):
            before = numbers_after("lives", film.shots[beat - 2])[:1]
            mistakes = {
                "no-f": any("{" in text for text in shot.texts),
                "missed-again": missed[-1] == 1 and before == [LIVES] and shown[:1] == [LIVES - 2],
            }
            count = missed[-1] if shown and shown[0] < LIVES - missed[-1] else missed[0]
            shot.fail(
                f"With {counted(count, 'star')} missed, {shot.reading}. "
                f'It should say "Lives: {LIVES - count}".',
                recognise(mistakes),
            )
    film.shots[-1].fail("The basket keeps out of the way, but three stars never get past it.")


@check(5, 1, needs=[test_lives])
def test_game_over(learner: Learner) -> None:
    """With no lives left, the stars stop and the screen says Game over"""
    film = play(learner, LOSING + AGAIN).part(0, len(LOSING))
    misses, over = film.misses, film.game_over or len(LOSING) - 1
    for beat, shot in enumerate(film.shots):
        if (beat >= over or counted(misses, beat)[0] >= LIVES) and not is_over(shot):
            shot.fail(f"After three misses, {shot.reading}.")
    ending = film.shots[over:][-20:]
    heights = [{star.on_screen[1] for star in shot.pictures(STAR)} for shot in ending]
    are_still = heights[-1] <= heights[0]
    ending[-1].expect(are_still, "The game is over, but stars still fall.", "carries-on")


@check(5, 1, needs=[test_game_over])
def test_again(learner: Learner) -> None:
    """Then Space starts a fresh game"""
    film = play(learner, LOSING + AGAIN).part(len(LOSING))
    fresh, end = film.shots[10], film.shots[-1]
    for shot in fresh, end:
        shot.expect(not is_over(shot), f"After Space, {shot.reading}.")
        is_reset = set(numbers_after("score", shot)[:1]) <= {0}
        is_reset &= LIVES in numbers_after("lives", shot)
        shot.expect(is_reset, f"After Space, {shot.reading}.", "not-fresh")
    old = [star for star in fresh.pictures(STAR) if star.on_screen[1] > 150]
    fresh.expect(not old, "After Space, the last game's stars are still in the sky.", "not-fresh")
    end.expect(film.stars, "After Space, no new star falls.")
