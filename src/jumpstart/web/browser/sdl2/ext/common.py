"""Starting, stopping and events."""

from .. import events as _events


def init(
    video: bool = True,
    audio: bool = False,
    timer: bool = False,
    joystick: bool = False,
    controller: bool = False,
) -> None:
    """The page is ready before the game starts."""


def quit() -> None:
    """The page tidies up when the game ends."""


def get_events() -> list[_events.SDL_Event]:
    _events.SDL_PumpEvents()
    waiting = list(_events._queue)
    _events._queue.clear()
    return waiting
