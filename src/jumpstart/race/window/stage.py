"""What every screen shares: the window, its pace and buttons, the runs and the player's choices."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from time import perf_counter, sleep
from typing import Any, Literal, NamedTuple

import sdl2

from jumpstart.race.runs import Run
from jumpstart.race.store import RunStore
from jumpstart.race.tracks import Track
from jumpstart.race.window.bridge import LearnerCode
from jumpstart.race.window.canvas import Canvas
from jumpstart.rules.simulation import STANDARD, TICK_RATE

STEP = 1 / TICK_RATE
CATCH_UP_TIME = 0.1  # seconds of updating before a frame has to be drawn
PATIENCE = 5  # frames in a row that may end behind real time

Action = Literal[
    "up",
    "down",
    "go",
    "again",
    "back",
    "close",
    "watch",
    "ghosts",
    "rules",
    "next",
    "name",
    "erase",
]

_KEYS: dict[int, Action] = {
    sdl2.SDLK_UP: "up",
    sdl2.SDLK_w: "up",
    sdl2.SDLK_DOWN: "down",
    sdl2.SDLK_s: "down",
    sdl2.SDLK_RETURN: "go",
    sdl2.SDLK_KP_ENTER: "go",
    sdl2.SDLK_SPACE: "go",
    sdl2.SDLK_r: "again",
    sdl2.SDLK_ESCAPE: "back",
    sdl2.SDLK_q: "back",
    sdl2.SDLK_v: "watch",
    sdl2.SDLK_g: "ghosts",
    sdl2.SDLK_t: "rules",
    sdl2.SDLK_n: "next",
    sdl2.SDLK_F2: "name",
    sdl2.SDLK_BACKSPACE: "erase",
}
_BUTTONS: dict[int, Action] = {
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_UP: "up",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_DOWN: "down",
    sdl2.SDL_CONTROLLER_BUTTON_A: "go",
    sdl2.SDL_CONTROLLER_BUTTON_Y: "again",
    sdl2.SDL_CONTROLLER_BUTTON_BACK: "back",
    sdl2.SDL_CONTROLLER_BUTTON_START: "back",
    sdl2.SDL_CONTROLLER_BUTTON_X: "watch",
    sdl2.SDL_CONTROLLER_BUTTON_LEFTSHOULDER: "ghosts",
    sdl2.SDL_CONTROLLER_BUTTON_LEFTSTICK: "rules",
    sdl2.SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: "next",
}
_PUSHED = 16000  # how far a stick has to lean, out of 32767


class Pace:
    """Time lost to a slow frame or a dragged window is made up, so the stopwatch runs through it.

    Only when the updates themselves cannot catch up does the game slow down.
    """

    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self.slowed = False
        """Whether time was given up on the latest frame."""
        self._clock = clock
        self._due = clock()
        self._late_frames = 0

    def rest(self) -> None:
        sleep(max(self._due - self._clock(), 0))

    def updates(self) -> Iterator[None]:
        """One item for each update that this frame owes."""
        began = self._clock()
        while self._due <= began and self._clock() - began < CATCH_UP_TIME:
            self._due += STEP
            yield
        self._late_frames = self._late_frames + 1 if self._due <= began else 0
        self.slowed = self._late_frames >= PATIENCE
        if self.slowed:
            self._due, self._late_frames = self._clock(), 0


class Press(NamedTuple):
    action: Action | None
    text: str = ""
    """What it types, on the screen that asks for a name."""
    key: int | None = None


class Buttons:
    """Watches SDL's events as they arrive, and leaves them in the queue for the controller."""

    def __init__(self) -> None:
        self.key_of: Callable[[Any, Iterable[int]], int] = lambda keysym, others: keysym.sym
        self._presses: deque[Press] = deque()
        self._stick: Action | None = None
        self._watcher = sdl2.SDL_EventFilter(self._watch)
        sdl2.events.SDL_AddEventWatch(self._watcher, None)

    def close(self) -> None:
        sdl2.events.SDL_DelEventWatch(self._watcher, None)

    def take(self) -> list[Press]:
        return [self._presses.popleft() for _ in range(len(self._presses))]

    def _watch(self, _: object, pointer: Any) -> int:
        if press := self._read(pointer.contents):
            self._presses.append(press)
        return 0

    def _read(self, event: Any) -> Press | None:
        match event.type:
            case sdl2.SDL_QUIT:
                return Press("close")
            case sdl2.SDL_TEXTINPUT:
                return Press(None, event.text.text.decode("utf-8", "replace"))
            case sdl2.SDL_KEYDOWN:
                key = self.key_of(event.key.keysym, _KEYS)
                action = _KEYS.get(key)
                if not event.key.repeat or action in ("up", "down", "erase"):
                    return Press(action, key=key)
            case sdl2.SDL_CONTROLLERBUTTONDOWN:
                return Press(_BUTTONS.get(event.cbutton.button))
            case sdl2.SDL_CONTROLLERAXISMOTION if (
                event.caxis.axis == sdl2.SDL_CONTROLLER_AXIS_LEFTY
            ):
                before, lean = self._stick, event.caxis.value
                self._stick = "up" if lean < -_PUSHED else "down" if lean > _PUSHED else None
                return Press(self._stick) if self._stick != before else None
        return None


@dataclass
class Stage:
    code: LearnerCode
    controller: Any
    canvas: Canvas
    store: RunStore
    player: str
    standard: bool = False
    """Whether the standard rules move the player, in place of the learner's physics."""
    wanted_ghosts: list[str | Run] = field(default_factory=list)
    label: str = ""
    """What is being raced, if it is not simply the learner's game."""
    show_ghosts: bool = True
    buttons: Buttons = field(default_factory=Buttons)

    def __post_init__(self) -> None:
        # The race and the game agree on which key was pressed. An earlier release's controller,
        # which a learner has edited and so keeps, goes by letters alone.
        self.buttons.key_of = getattr(self.controller, "key_of", self.buttons.key_of)

    @property
    def is_custom(self) -> bool:
        return not self.standard and self.code.constants != STANDARD.constants()

    def own_best(self, track: Track) -> Run | None:
        """The one to beat with the physics in use."""
        ranked = self.store.best(track, self.player)
        if self.standard:
            return ranked
        unranked = self.store.best_unranked(track, self.player, self.code.constants)
        return unranked if self.is_custom else ranked or unranked

    def frames(self, pace: Pace) -> Iterator[list[Press]]:
        """The presses of each frame. Draw in the loop's body, and use up `pace.updates()`."""
        while True:
            pace.rest()
            self.controller.handle_input()
            presses = self.buttons.take()
            if any(press.action == "close" for press in presses):
                sys.exit(0)
            self.canvas.measure()
            yield presses
            self.canvas.renderer.present()

    def menu_frames(self) -> Iterator[list[Press]]:
        pace = Pace()
        for presses in self.frames(pace):
            self.code.keys_held(self.controller)  # or a tap would be kept for the next race
            list(pace.updates())
            yield presses
