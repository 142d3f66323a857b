"""Turns keys and gamepad buttons into what the player wants to do."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from typing import Any
from weakref import WeakSet

import sdl2
import sdl2.ext

from given.keyboard import letter_or_place
from given.messages import give_up


class Input(Enum):
    LEFT = auto()
    RIGHT = auto()
    JUMP = auto()
    RESTART = auto()
    QUIT = auto()


KEYS: Mapping[int, Enum] = {
    sdl2.SDLK_a: Input.LEFT,
    sdl2.SDLK_LEFT: Input.LEFT,
    sdl2.SDLK_d: Input.RIGHT,
    sdl2.SDLK_RIGHT: Input.RIGHT,
    sdl2.SDLK_SPACE: Input.JUMP,
    sdl2.SDLK_w: Input.JUMP,
    sdl2.SDLK_UP: Input.JUMP,
    sdl2.SDLK_r: Input.RESTART,
    sdl2.SDLK_q: Input.QUIT,
    sdl2.SDLK_ESCAPE: Input.QUIT,
}
BUTTONS: Mapping[int, Enum] = {
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_LEFT: Input.LEFT,
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_RIGHT: Input.RIGHT,
    sdl2.SDL_CONTROLLER_BUTTON_A: Input.JUMP,
    sdl2.SDL_CONTROLLER_BUTTON_B: Input.JUMP,
    sdl2.SDL_CONTROLLER_BUTTON_Y: Input.RESTART,
    sdl2.SDL_CONTROLLER_BUTTON_BACK: Input.QUIT,
}
STICK_DEAD_ZONE = 12000  # out of 32767

# SDL has one queue of events. Whoever empties it hands a copy to every controller.
_listeners: "WeakSet[Controller]" = WeakSet()
# For each player's number, SDL's id for their gamepad.
_seats: dict[int, int] = {}


class Controller:
    """One player's keyboard and gamepad.

    For keys of your own: Controller({sdl2.SDLK_j: Input.LEFT, sdl2.SDLK_l: Input.RIGHT}).
    `gamepad` counts the gamepads from 0, in the order they were plugged in; None means keys only.
    """

    def __init__(
        self,
        keys: Mapping[int, Enum] = KEYS,
        gamepad: int | None = 0,
        buttons: Mapping[int, Enum] = BUTTONS,
    ) -> None:
        self.keys = dict(keys)
        self.buttons = dict(buttons)
        self._gamepad = _Gamepad(gamepad)
        self._inbox: deque[Any] = deque(maxlen=1000)
        self._held: dict[tuple[str, int], Enum] = {}
        self._tapped: set[Enum] = set()
        self._taps_seen = False
        self._close_clicks = 0
        _listeners.add(self)

    def handle_input(self) -> None:
        """Catch up with what was pressed and let go. Call it once every frame."""
        # A frame may have no update, so a quick tap is kept until the game has had a look.
        if self._taps_seen:
            self._tapped.clear()
            self._taps_seen = False
        self._gamepad.start()
        events = sdl2.ext.get_events()
        for listener in _listeners:
            listener._inbox.extend(events)
        while self._inbox:
            self._handle(self._inbox.popleft())

    def has_input(self, input: Enum) -> bool:
        """Is this held down, or was it tapped just now?"""
        if input is not Input.QUIT:
            self._taps_seen = True
        elif self._close_clicks:
            return True
        return input in self._tapped or input in self._held.values()

    @property
    def direction(self) -> int:
        """-1 for left, 1 for right, and 0 for neither or both."""
        return self.has_input(Input.RIGHT) - self.has_input(Input.LEFT)

    def key_of(self, keysym: Any, others: Iterable[int] = ()) -> int:
        """The SDLK_ name that a key event counts as. `others` are keys that you read yourself.

        Every controller gives the same answer, so one press never does two things.
        """
        bindings = [binding for listener in _listeners for binding in listener.keys.items()]
        used = {key for key, _ in bindings}.union(others)
        chosen = {key for key, input in bindings if KEYS.get(key) is not input}
        return letter_or_place(keysym, used, chosen)

    def _handle(self, event: Any) -> None:
        kind = event.type
        if kind == sdl2.SDL_QUIT:
            self._close_clicks += 1
            if self._close_clicks == 3:
                give_up("You closed the window three times, but your loop did not end on QUIT.")
        elif kind in (sdl2.SDL_KEYDOWN, sdl2.SDL_KEYUP) and not event.key.repeat:
            keysym = event.key.keysym
            # The layout may be switched while a key is down, so it is remembered by its place.
            source = ("place", keysym.scancode) if keysym.scancode else ("key", keysym.sym)
            down = kind == sdl2.SDL_KEYDOWN
            self._set(source, self.keys.get(self.key_of(keysym)) if down else None)
        elif kind in (sdl2.SDL_CONTROLLERDEVICEADDED, sdl2.SDL_CONTROLLERDEVICEREMOVED):
            if self._gamepad.choose():
                self._let_go_of_gamepad()
        elif kind in (sdl2.SDL_CONTROLLERBUTTONDOWN, sdl2.SDL_CONTROLLERBUTTONUP):
            if event.cbutton.which == self._gamepad.id:
                button = event.cbutton.button
                down = kind == sdl2.SDL_CONTROLLERBUTTONDOWN
                self._set(("button", button), self.buttons.get(button) if down else None)
        elif kind == sdl2.SDL_CONTROLLERAXISMOTION:
            axis = event.caxis
            if axis.which == self._gamepad.id and axis.axis == sdl2.SDL_CONTROLLER_AXIS_LEFTX:
                way = Input.LEFT if axis.value < 0 else Input.RIGHT
                self._set(("stick", 0), way if abs(axis.value) > STICK_DEAD_ZONE else None)

    def _let_go_of_gamepad(self) -> None:
        for source in list(self._held):
            if source[0] in ("button", "stick"):
                del self._held[source]

    def _set(self, source: tuple[str, int], input: Enum | None) -> None:
        if input is None:
            self._held.pop(source, None)
        elif self._held.get(source) is not input:
            self._held[source] = input
            self._tapped.add(input)


class _Gamepad:
    """Keeps one player's gamepad open as gamepads come and go."""

    def __init__(self, number: int | None) -> None:
        self.number = number
        self.started = False
        self.id: int | None = None

    def start(self) -> None:
        if self.number is not None and not self.started:
            self.started = True
            with suppress(sdl2.ext.SDLError):  # the keys still work
                sdl2.ext.init(video=False, controller=True)
            self.choose()

    def choose(self) -> bool:
        """Take the gamepad that is in this player's seat. Is that a change?"""
        if self.number is None:
            return False
        plugged_in = {
            sdl2.joystick.SDL_JoystickGetDeviceInstanceID(index): index
            for index in range(sdl2.joystick.SDL_NumJoysticks())
            if sdl2.gamecontroller.SDL_IsGameController(index)
        }
        _give_seats(plugged_in)
        before, self.id = self.id, _seats.get(self.number)
        if self.id is not None and self.id != before:
            sdl2.gamecontroller.SDL_GameControllerOpen(plugged_in[self.id])
        return self.id != before


def _give_seats(plugged_in: Collection[int]) -> None:
    """A gamepad that has a player stays in its seat. The others take the first free ones."""
    players = {listener._gamepad.number for listener in _listeners}
    for seat, gamepad in list(_seats.items()):
        if gamepad not in plugged_in or seat not in players:
            del _seats[seat]
    for gamepad in plugged_in:
        if gamepad not in _seats.values():
            _seats[next(seat for seat in count() if seat not in _seats)] = gamepad
