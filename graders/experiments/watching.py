"""A whole game, started as its player starts it, and watched from outside.

Time passes in beats of a fiftieth of a second. For each beat there are keys to hold, and what comes
back is what was on the screen and what was heard. support/watching.py is the graders' end of this.
"""

import math
from itertools import pairwise
from pathlib import Path
from typing import Any

import sdl2.ext

from given.atlas import Atlas
from given.controller import KEYS, Controller
from given.pacing import FrameClock
from given.scenery import Scenery
from given.sound import Sounds
from jumpstart.probe.lab import Lab

from .opening import PATIENCE, Opening

BEAT = 1 / 50
_EARLY = BEAT / 20
"""A beat's keys are sent this much before it, so that its frame is sure to have them."""

_BEATS_TO_QUIT = 10

Call = list[Any]


def watched(lab: Lab, plan: dict[str, Any], photo: int | None = None) -> dict[str, Any]:
    """Run a script, hold its keys and close its window. With `photo`, only that beat's pixels."""
    _set_stage(lab, plan)
    recorder = Recorder(lab, plan["keys"], photo)
    if plan["past_title"] and lab.opening:
        recorder.pass_opening()
    else:
        recorder.begin()
    ended = lab.run_as_script(plan["script"], math.inf)
    if photo is not None:
        return recorder.pixels
    return {
        "beats": recorder.beats(),
        "ended_early": ended and (recorder.first is None or bool(lab.keyboard.script)),
        "files": {name: _read(lab, name) for name in plan["files"]},
    }


def _set_stage(lab: Lab, plan: dict[str, Any]) -> None:
    for module, constants in plan["pins"].items():
        lab.pin(module, **{k: tuple(v) if type(v) is list else v for k, v in constants.items()})
    if plan["map"]:
        lab.use_map(plan["map"], plan["things"])
        ours = lab.write("default.map", plan["map"])
        lab.wrap("tilemap", "load_tile_map", lambda read: lambda _, *a, **k: read(ours, *a, **k))
    for name, text in plan["files"].items():
        for path in _files_called(lab, name) or [lab.folder / name]:
            path.unlink(missing_ok=True)
            if text is not None:
                path.write_bytes(text.encode("latin-1"))
    add_usual_keys(lab)


def add_usual_keys(lab: Lab) -> None:
    def with_usual_keys(controller: Controller) -> None:
        """The keys are the learner's to change, so add the ones that get pressed here."""
        if set(controller.keys.values()) >= set(KEYS.values()):
            controller.keys.update(KEYS)
        handle_input(controller)

    handle_input = Controller.handle_input
    lab.patch(Controller, "handle_input", with_usual_keys)


def _files_called(lab: Lab, name: str) -> list[Path]:
    return sorted(path for path in lab.folder.rglob(name) if path.is_file())


def _read(lab: Lab, name: str) -> str | None:
    """Latin-1 carries any bytes there and back."""
    return next((path.read_bytes().decode("latin-1") for path in _files_called(lab, name)), None)


class Recorder:
    def __init__(self, lab: Lab, keys: list[list[str]], photo: int | None) -> None:
        self.lab, self.keys, self.photo = lab, keys, photo
        self.first: int | None = None
        """The beat on which the first of the keys are held."""
        self.pixels: dict[str, Any] = {}
        self._drawing: list[Call] = []
        self._shown: dict[int, list[Call]] = {}
        self._heard: dict[int, list[Call]] = {}
        self._renderer: Any = None
        self._last = round(PATIENCE / BEAT)
        self._watch_screen()
        self._watch_givens()

    @property
    def beat(self) -> int:
        return int((self.lab.clock.now + _EARLY) / BEAT)

    def begin(self) -> None:
        """Not at once, so that there is a picture on the screen from the first beat."""
        first = self.first = self.beat + 2
        script = []
        for beat, (before, now) in enumerate(pairwise([[], *self.keys]), first):
            script += [(beat, f"-{key}") for key in before if key not in now]
            script += [(beat, f"+{key}") for key in now if key not in before]
        end = first + len(self.keys)
        self._press([*script, (end, "close")])
        self._last = end + _BEATS_TO_QUIT
        self._aim_camera()

    def pass_opening(self) -> None:
        """Begin once the game's title, or whatever else comes first, has been got past."""
        usual = self.lab.screen.frame_seconds

        def playing() -> None:
            self.lab.screen.frame_seconds = usual
            self.begin()

        Opening(self.lab, self.lab.opening, playing)

    def beats(self) -> list[dict[str, list[Call]]]:
        """A picture stays on the screen until the next one is presented."""
        first, beats = self.first or 0, []
        screen: list[Call] = []
        for beat in range(first + len(self.keys)):
            screen = self._shown.get(beat, screen)
            beats.append({"calls": screen + self._heard.get(beat, [])})
        return beats[first:]

    def _press(self, actions: list[tuple[int, str]]) -> None:
        self.lab.keyboard.script = [(beat * BEAT - _EARLY, action) for beat, action in actions]

    def _aim_camera(self) -> None:
        """Pixels are costly, so they are made only for the last few frames before the photo."""
        if self.photo is not None and self.first is not None:
            self.lab.screen.rasterise = 0 <= self.first + self.photo - self.beat <= 3

    def _note(self, *call: Any) -> None:
        if call[0] == "clear":
            self._drawing = []
        elif call[0] != "present":
            self._drawing.append(list(call))
        else:
            self._shown[self.beat], self._drawing = self._drawing, []
            if self.lab.screen.rasterise and self._renderer:
                self.pixels = self.lab.pixels(self._renderer)
            self._aim_camera()

    def _watch_screen(self) -> None:
        lab, sleep = self.lab, self.lab.clock.sleep
        make: Any = sdl2.ext.Renderer.__init__

        def made(renderer: Any, *args: Any, **named: Any) -> None:
            make(renderer, *args, **named)
            self._renderer = renderer

        def until_the_end(seconds: float) -> None:
            lab.clock.limit = self._last * BEAT
            sleep(seconds)

        lab.patch(sdl2.ext.Renderer, "__init__", made)
        lab.patch(lab.screen, "note", self._note)
        lab.patch(lab.clock, "sleep", until_the_end)

    def _watch_givens(self) -> None:
        lab, draw_map, scenery, play = self.lab, Atlas.draw_map, Scenery.render, Sounds.play

        usual_tick = FrameClock.tick

        def tick(clock: FrameClock) -> float:
            """Exactly one update to a frame, so that the same keys always give the same game."""
            if self.first is None:  # an opening has to go at the pace at which it was measured
                return usual_tick(clock)
            lab.clock.sleep((self.beat + 1) * BEAT - lab.clock.now)
            return BEAT

        def tiles(it: Atlas, renderer: Any, camera: Any, get_tile: Any, size: Any = None) -> None:
            self._note("map", [float(camera.x), float(camera.y)], [*map(float, size or (0, 0))])
            if lab.screen.rasterise:
                draw_map(it, renderer, camera, get_tile, size)

        def backdrop(it: Scenery, renderer: Any, camera: Any) -> None:
            self._note("scenery")
            if lab.screen.rasterise:
                scenery(it, renderer, camera)

        def heard(it: Sounds, name: str, *args: Any, **named: Any) -> None:
            play(it, name, *args, **named)
            self._heard.setdefault(self.beat, []).append(["sound", Path(str(name)).stem])

        lab.patch(FrameClock, "tick", tick)
        lab.patch(Atlas, "draw_map", tiles)
        lab.patch(Scenery, "render", backdrop)
        lab.patch(Sounds, "play", heard)
