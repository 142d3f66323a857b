"""Waiting. The browser draws, and hears the keys, only while Python waits for it."""

import time
from collections.abc import Awaitable, Callable

from . import host

_OWN_PACE = 0.005
"""A game that sleeps for this many seconds in a frame sets its own pace."""
_LONGEST_BREATH = 0.1

wait: Callable[[float | None], object] = lambda seconds: None  # noqa: E731 - it is replaced
"""Wait for so long, or with None for the next frame. How to do that depends on the browser."""
_slept = 0.0
_polling_since: float | None = None


def pause(seconds: float | None) -> Awaitable[None]:
    return host.page.nextFrame() if seconds is None else host.page.after(seconds)


def sleep(seconds: float) -> None:
    global _slept
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _slept += seconds
    _wait(seconds)


def end_frame() -> None:
    global _slept
    slept, _slept = _slept, 0.0
    if slept < _OWN_PACE:
        _wait(None)


def breathe() -> None:
    """Let news in, for a loop that asks for events and neither draws nor sleeps."""
    global _polling_since
    if _polling_since is None:
        _polling_since = time.perf_counter()
    elif time.perf_counter() - _polling_since > _LONGEST_BREATH:
        _wait(None)


def _wait(seconds: float | None) -> None:
    global _polling_since
    _polling_since = None
    wait(seconds)
