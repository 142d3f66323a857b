"""Objective 4."""

from evidence.pictures import PARTS
from jumpstart.grading.game import Game, View
from jumpstart.grading.plans import ANYTHING, Plan, about, calls, never, one_of, stores


def drawn(game: Game, view: View) -> list[Plan]:
    x, y = view.on_screen
    tasks = [never("clear|present")]
    tasks += [stores(name).when(False) for name in ("self.pos", "camera")]
    for cut, place, flip in PARTS.values():
        (dx, dy), (width, height) = place[:2], place[2:]
        left, top = about(x + dx), about(y + dy)
        rectangle = left, top, width, height
        copy = calls(
            "copy",
            picture=ANYTHING,
            srcrect=cut,
            dstrect=rectangle,
            angle=0,
            center=None,
            flip=flip,
        )
        values = {
            **{"source": cut, "place": place, "flip": flip, "part": (cut, place, flip)},
            **{"dx": dx, "dy": dy, "width w": width, "height h": height},
            **{"left": left, "top": top},
        }
        tasks.append(copy.using(values))
    centre = {"x": about(x), "y": about(y), "centre screen": one_of((about(x), about(y)))}
    return [Plan("Player.render", lambda: game.player.draw([view]), tasks, centre)]
