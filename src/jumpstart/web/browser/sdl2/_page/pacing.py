"""Waiting. The browser draws, and hears the keys, only while Python waits for it."""

import time
from collections.abc import Awaitable, Callable

from . import host

_OWN_PACE = 0.005
"""A game that sleeps for this many seconds in a frame sets its own pace."""
_LONGEST_BREATH = 0.1

wait: Callable[[Callable[[], Awaitable[None]]], object]
"""Start something in the page, and wait for it. How to do that depends on the browser."""
_slept = 0.0
_last_wait: float | None = None


def sleep(seconds: float) -> None:
    global _slept
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _slept += seconds
    _wait(lambda: host.page.after(seconds))


def end_frame() -> None:
    global _slept
    slept, _slept = _slept, 0.0
    if slept < _OWN_PACE:
        _wait(host.page.nextFrame)


def breathe() -> None:
    """Let news in, for a loop that asks for events and neither draws nor sleeps."""
    global _last_wait
    if _last_wait is None:
        _last_wait = time.perf_counter()
    elif time.perf_counter() - _last_wait > _LONGEST_BREATH:
        _wait(host.page.nextFrame)


def _wait(start: Callable[[], Awaitable[None]]) -> None:
    global _last_wait
    wait(start)
    _last_wait = None
