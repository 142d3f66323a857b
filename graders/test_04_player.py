"""Objective 4: the sprite-sheet player."""

from random import Random

from evidence.parts import (
    FLIPS,
    PLACES,
    SIZE,
    VIEWS,
    centre,
    frames,
    ideal,
    is_a_pose,
    layout_mistake,
    misdrawn,
    parts,
    position_mistake,
    rectangles,
)
from evidence.pictures import PARTS, game_pictures
from evidence.rehearsal import expect_no_mishap
from evidence.worlds import MEADOW
from jumpstart.grading.checks import check, expect, fail, near
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import Game, View
from jumpstart.grading.learner import Learner
from jumpstart.grading.observations import RENDER
from jumpstart.grading.shapes import NUMBER, each_of, many
from jumpstart.grading.values import show
from plans.wiring import player_drawn, player_made

WIRED = ["game"]


@check(0, at="Player.restart")
def test_loads(game: Game) -> None:
    """Python can read player.py, and a Player can restart"""
    player = game.player.restart((96, 224))
    fresh = near([player.pos, player.vel], [(96, 224), (0, 0)]) and not player.shares_spawn
    expect(fresh, "restart should stand the player still, at a copy of the spawn.", "given-changed")


@check(1, 4, needs=[test_loads], at="Player.render")
def test_parts(game: Game) -> None:
    """All eight parts are copied from the sheet, in order"""
    parts(game)
    frame = frames(game)[0]
    for call in "clear", "present":
        if frame.count(call):
            misdrawn(game, f"The player's render calls {call}.", "clears-or-presents")


@check(1, 3, needs=[test_loads], after=[test_parts], at="Player.render")
def test_places(game: Game) -> None:
    """Each part is in its place around the centre"""
    drawn = parts(game)
    if near(rectangles(drawn), PLACES):
        misdrawn(game, "The parts are drawn around the window's corner.", "centre-not-added")
    x, y = centre(drawn)
    for name, (left, top, *size), place in zip(PARTS, rectangles(drawn), PLACES, strict=True):
        if not near(size, place[2:], 1):
            seen = "The {} should be {} by {} pixels, but it is {} by {}."
            misdrawn(game, seen.format(name, *place[2:], *map(show, size)), layout_mistake(drawn))
        if not near([left - x, top - y], place[:2], 1) and not is_a_pose(drawn):
            misdrawn(game, f"The {name} is in the wrong place on the body.", layout_mistake(drawn))


@check(1, 2, needs=[test_loads], after=[test_parts, test_places], at="Player.render")
def test_flip(game: Game) -> None:
    """The right eye is mirrored, and nothing else is"""
    drawn = parts(game)
    flips = [copy.flip for copy in drawn]
    if any(copy.angle for copy in drawn):
        misdrawn(game, "A part is tilted instead of mirrored.", "flip-as-angle")
    if not any(flips):
        misdrawn(game, "The right eye is not mirrored.", "flip-not-passed")
    if flips != FLIPS:
        misdrawn(game, "The wrong parts are mirrored.", "flip-for-all")


@check(2, 3, needs=[test_loads], after=[test_parts, test_places], at="Player.render")
def test_screen_position(game: Game) -> None:
    """The player is drawn where the camera sees it"""
    centres = [centre(parts(game, n)) for n in range(len(VIEWS))]
    for n, (seen, view, frame) in enumerate(zip(centres, VIEWS, frames(game), strict=True)):
        if not near(frame.pos, view.pos):
            misdrawn(game, "Your drawing code changes the player's pos.", "render-moves", n)
        if not near(frame.camera, view.camera):
            misdrawn(game, "Your drawing code changes the camera.", "render-moves", n)
        if not near(seen, view.on_screen, 1):
            misdrawn(
                game,
                f"With the player at {show(view.pos)} and the camera at {show(view.camera)}, "
                f"its centre should be drawn at {show(view.on_screen)}, not at {show(seen)}.",
                position_mistake(centres),
                n,
            )


@check(3, 1, needs=[test_loads], wiring=True, plan=player_made)
def test_member(game: Game) -> None:
    """The game has a player"""
    game.on(MEADOW, WIRED).expect_member("player", "Player")


@check(
    3,
    2,
    needs=[test_member],
    after=[test_parts, test_screen_position],
    at=RENDER,
    wiring=True,
    plan=player_drawn,
)
def test_in_game(game: Game) -> None:
    """The game draws its player"""
    meadow = game.on(MEADOW, WIRED)
    pictures = game_pictures(meadow, VIEWS[1], ideal(1))

    # The look is the learner's to change, so look for what their player draws by itself.
    own = game.player.draw(VIEWS)[1].named("copy")
    for scene in meadow, meadow.alone():  # a camera that moves in render is not this step's slip
        frame = scene.draw(VIEWS[1])
        drawn = frame.when("copy", own[0].picture) if own else []
        is_placed = any(near(frame.calls[n].place, own[0].place or [], 1) for n in drawn)
        if is_placed:
            break
    if not drawn:
        fail("The game's render does not draw the player.", "player-not-drawn", pictures)
    if not is_placed:
        fail("The game draws the player in the wrong place.", "wrong-camera", pictures)
    if drawn[-1] < max(frame.when("scenery"), default=-1):
        fail("The scenery is drawn over the player.", "player-behind", pictures)
    if frame.count("dial"):
        game.warn("The dial is still drawn. You can delete its line in game.py now.")


@check(3, needs=[test_in_game], wiring=True)
def test_rehearsal(game: Game) -> None:
    """player.py finds its pictures and never freezes the game"""
    expect_no_mishap(game, "player.py", "no-resource", "sleeps")


def a_view(dice: Random) -> View:
    """The player is well inside the window, and away from where VIEWS[1] has it."""
    camera = dice.randint(100, 2700), dice.randint(50, 700)
    return View(
        SIZE, (camera[0] + dice.randint(130, 210), camera[1] + dice.randint(70, 165)), camera
    )


@afresh(test_screen_position, draw=a_view)
def fresh_screen_position(learner: Learner, views: list[View]) -> None:
    """The look is the learner's, so it is enough that some part moves as far as the player has."""
    asked = [vars(view) for view in (VIEWS[1], *views)]
    shape = each_of(asked, many([NUMBER, NUMBER]))
    known, *drawn = learner.run("player.placing", asked, shape=shape)
    for view, corners in zip(views, drawn, strict=True):
        dx, dy = (new - old for new, old in zip(view.on_screen, VIEWS[1].on_screen, strict=True))
        pairs = [*zip(known, corners, strict=False), *zip(known[::-1], corners[::-1], strict=False)]
        expect(
            not known or any(near(new, (x + dx, y + dy), 2) for (x, y), new in pairs),
            f"With the player at {show(view.pos)} and the camera at {show(view.camera)}, "
            f"it is not drawn around {show(view.on_screen)}.",
        )
