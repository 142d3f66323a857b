"""The learner's main(), started as `python game.py` starts it."""

import math
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import sdl2.ext

from given.atlas import Atlas
from given.controller import KEYS, Controller
from given.resources import load_resources
from given.scoreboard import Scoreboard
from jumpstart.probe.lab import Lab

from .common import SMALL_WINDOW, after, kinds_of, on_plain_ground, prepare
from .opening import COSTLY, PATIENCE, Opening

_SKY = (110, 132, 174)
_TINY_WINDOW = (320, 240)
_LONGEST_REST = 0.04
"""In one call of catch_up, a wait up to this long only limits the frame rate."""


def running(lab: Lab, world: dict[str, Any], play: dict[str, Any]) -> dict[str, Any]:
    """Run game.py for `play["seconds"]`, on a computer that takes `play["frame"]` to draw."""
    prepare(lab, on_plain_ground(lab, world))
    lab.screen.each_copy = False
    _draw_the_map_once(lab)
    return _run(lab, play)


def rehearsing(lab: Lab, world: dict[str, Any], play: dict[str, Any]) -> list[dict[str, Any]]:
    """What was noticed in a run of game.py: its windows, files and sleeps. Nobody is watching."""
    prepare(lab, world)
    lab.screen.each_copy = False
    if not lab.opening:  # which may have a button to click
        lab.pin("window", WINDOW_SIZE=_TINY_WINDOW)
        lab.wrap("physics", "update_player", lambda real: _noticed(lab, real))
    for given, drawing in COSTLY:
        lab.patch(given, drawing, lambda *_, **__: None)
    lab.screen.on_window = lambda: lab.notice("window", number=len(lab.screen.windows))
    close: Any = sdl2.ext.Window.close

    def closing(window: sdl2.ext.Window) -> None:
        if sys._getframe(1).f_code.co_name != "__del__":  # which nobody asked for
            lab.notice("closed", number=len(lab.screen.windows))
        close(window)

    lab.patch(sdl2.ext.Window, "close", closing)
    try:
        _run(lab, play)
    finally:
        lab.so_far = lab.noticed
    return lab.noticed


def screenshots(
    lab: Lab, world: dict[str, Any], play: dict[str, Any], ideal: dict[str, Any]
) -> list[dict[str, Any]]:
    """The last frame that the window showed, and the `ideal` one.

    That is the sky, then the members of the game named in `layers`, then a finishing `time`.
    """
    prepare(lab, world)
    if not lab.opening:
        lab.pin("window", WINDOW_SIZE=SMALL_WINDOW)
    made: dict[str, Any] = {}
    shown = {"size": SMALL_WINDOW, "pixels": bytes(3 * SMALL_WINDOW[0] * SMALL_WINDOW[1])}

    def keep(name: str, kind: Any) -> Any:
        after(lab, kind, "__init__", lambda it: made.update({name: it}))
        return kind

    def look(*call: Any) -> None:
        if call[0] == "present" and lab.screen.rasterise:
            shown.update(lab.pixels(made["renderer"]))

    keep("renderer", sdl2.ext.Renderer)
    lab.patch(lab.screen, "note", look)
    lab.screen.rasterise = True
    _run(lab, play, lambda game: keep("game", game))

    renderer, game = made["renderer"], made.get("game")
    renderer.clear(lab.screen.colour or _SKY)
    for layer in ideal["layers"]:
        getattr(game, layer).render(renderer, getattr(game, "camera", None))
    if ideal["time"]:
        finished = SimpleNamespace(running=False, ticks=0, last=0, best=0)
        Scoreboard(load_resources(), lambda *_: ideal["time"], 1).render(renderer, finished)
    return [shown, lab.pixels(renderer)]


def _run(
    lab: Lab, play: dict[str, Any], also: Callable[[Any], Any] = lambda game: game
) -> dict[str, Any]:
    doing = _notice_sleeps(lab)
    lab.wrap("game", "Game", lambda game: _spy_on(lab, also(game), doing))
    # The keys are the learner's to choose and to change, so add the ones that get pressed here.
    after(lab, Controller, "handle_input", lambda controller: controller.keys.update(KEYS))
    after(lab, Controller, "__init__", lambda controller: controller.keys.update(KEYS))
    # A renderer starts out black. That is no colour, though a learner may also choose black.
    lab.screen.colour = []
    after(lab, sdl2.ext.Renderer, "__init__", lambda _: setattr(lab.screen, "colour", []))
    rasterise = lab.screen.rasterise

    def begin() -> None:
        now, lab.screen.frame_seconds = lab.clock.now, play["frame"]
        lab.keyboard.script = [(now + seconds, action) for seconds, action in play["keys"]]
        _skip_pauses(lab, lambda: play["quits"] or not lab.keyboard.polls)

    def begin_afresh() -> None:
        """Of the opening, all that counts is the Game that it made last."""
        lab.screen.calls[:] = [call for call in lab.screen.calls if call[0] == "__init__"][-1:]
        lab.clock.limit, lab.screen.rasterise = lab.clock.now + play["seconds"], rasterise
        begin()

    if lab.opening:
        lab.screen.rasterise = False
        Opening(lab, lab.opening, begin_afresh)
    else:
        begin()
    record: dict[str, Any] = {"calls": lab.screen.calls, "ended": False}
    lab.so_far = record
    try:
        record["ended"] = lab.run_as_script("game", PATIENCE if lab.opening else play["seconds"])
    except SystemExit as leaving:
        if type(leaving) is not SystemExit or not play["quits"] or lab.keyboard.script:
            raise
        record["ended"] = True  # sys.exit("Bye!") is one more way to quit
    finally:
        record.update(
            windows=len(lab.screen.windows),
            renderers=lab.screen.renderers,
            colour=lab.screen.colour,
            unsent=len(lab.keyboard.script),
        )
    return record


def _noticed(lab: Lab, update_player: Any) -> Callable[..., Any]:
    """Its first call is the sign that a rehearsal has got into play."""
    is_first = iter([True])

    def noticed(*args: Any, **named: Any) -> Any:
        if next(is_first, False):
            lab.notice("playing")
        return update_player(*args, **named)

    return noticed


def _skip_pauses(lab: Lab, untimed: Callable[[], bool]) -> None:
    """A countdown before the game, or a goodbye after it, must not use up the run."""
    sleep = lab.clock.sleep

    def brief(seconds: float) -> None:
        sleep(0.001 if seconds >= 0.1 and untimed() else seconds)

    lab.patch(lab.clock, "sleep", brief)


def _notice_sleeps(lab: Lab) -> list[str]:
    """A sleep in an update or a render is noticed, and takes no time, so it fails only one check.

    The list that is returned must hold the names of the Game's methods that are under way.
    """
    doing: list[str] = []
    rested: dict[int, float] = {}

    def skips(seconds: float) -> bool:
        during = next((name for name in doing if name != "__init__"), None)
        if not during and any(function == "catch_up" for _, _, function in lab.calls()):
            frame = lab.keyboard.polls
            rested[frame] = rested.get(frame, 0) + seconds
            during = "update" if rested[frame] > _LONGEST_REST else None
        if during:
            lab.notice("sleep", during=during)
        return bool(during)

    lab.clock.skips = skips
    return doing


def _spy_on(lab: Lab, game: Any, doing: list[str]) -> Any:
    """Note each call of Game's methods, with the kinds of its arguments."""

    def spied(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def spy(*args: Any, **kwargs: Any) -> Any:
            handed = [*args[1:], *kwargs.values()]
            lab.screen.note(name, *(kind for each in handed for kind in kinds_of(each)))
            doing.append(name)
            try:
                return method(*args, **kwargs)
            except Exception:
                # When only the loop is being checked, a fault in Game must not stop it.
                if not lab.stands_in("timestep"):
                    raise
            finally:
                doing.pop()
                if name == "render":
                    lab.screen.note("rendered")

        return spy

    for name in "__init__", "update", "render":
        if isinstance(game, type) and hasattr(game, name):
            setattr(game, name, spied(name, getattr(game, name)))
    return game


def _draw_the_map_once(lab: Lab) -> None:
    """Nobody sees the tiles, so once a view has shown some, later ones are only noted.

    A camera that is no place at all still goes to the real Atlas, and fails there.
    """
    draw_map = Atlas.draw_map
    noted: dict[str, list[list[Any]]] = {}

    def once(atlas: Atlas, renderer: Any, camera: Any, *rest: Any, **named: Any) -> None:
        place = [getattr(camera, axis, None) for axis in "xy"]
        how = repr((id(atlas), id(renderer), len(rest), *named))
        is_a_place = all(isinstance(it, int | float) and abs(it) < math.inf for it in place)
        view = how if is_a_place and noted.get(how) else f"{how} {place}"
        if view in noted:
            for call in noted[view]:
                lab.screen.note(*call)
        else:
            before = len(lab.screen.calls)
            draw_map(atlas, renderer, camera, *rest, **named)
            noted[how] = noted[view] = lab.screen.calls[before:]

    lab.patch(Atlas, "draw_map", once)
