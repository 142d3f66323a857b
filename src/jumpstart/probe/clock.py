"""A virtual clock behind every way of telling the time, so a check never really waits."""

import datetime
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from jumpstart.probe.faults import Interruption

_EPOCH = 1_700_000_000
_NUDGE = 0.00001
_GLANCE = 0.01
"""Real seconds between a sleeping thread's looks round."""
_TURN = 0.05
"""Real seconds for which the game waits for a thread that it has started or woken."""

really_sleep = time.sleep
_really_wait, _really_start = threading.Event.wait, threading.Thread.start


@dataclass(eq=False)
class _Sleeper:
    until: float
    woken: threading.Event = field(default_factory=threading.Event)


class Clock:
    """Only the main thread moves it on. Any other sleeps until it has got far enough."""

    def __init__(self) -> None:
        self._main = threading.get_ident()
        self._sleepers: dict[threading.Thread, _Sleeper] = {}
        self._dismissed: set[threading.Thread] = set()
        self.reset()

    def reset(self) -> None:
        self.now = 0.0
        self._starting: list[threading.Thread] = []
        self.limit = 3600.0
        self.skips: Callable[[float], bool] = lambda seconds: False
        """Told of each pause that the game asks for. It says whether that takes no time."""

    def read(self, origin: float = 100.0) -> float:
        """Each look moves the clock on a little, so that a busy wait ends."""
        if threading.get_ident() == self._main:
            self.now += _NUDGE
        return origin + self.now

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if threading.get_ident() != self._main:
            self._doze(seconds)
            return
        while self._starting:
            self._give_turn(self._starting.pop(0), None)
        self.now += seconds
        if self._sleepers:
            self._wake_those_due()
        if self.now > self.limit:
            raise Interruption("still-running")

    def pause(self, seconds: float) -> None:
        """A sleep that the game itself asks for."""
        if seconds > 0 and threading.get_ident() != self._main:
            self._doze(seconds)
        elif not (seconds > 0 and self.skips(seconds)):
            self.sleep(seconds)

    def dismiss(self, threads: set[threading.Thread]) -> bool:
        """End these threads as they sleep, and return whether they are all gone."""
        self._dismissed = threads
        for sleeper in list(self._sleepers.values()):
            sleeper.woken.set()
        for thread in threads:
            thread.join(_TURN)
        return not any(thread.is_alive() for thread in threads)

    def install(self) -> None:
        for name, origin in ("time", _EPOCH), ("perf_counter", 100), ("monotonic", 100):
            setattr(time, name, partial(self.read, origin))
            setattr(time, f"{name}_ns", partial(self._nanoseconds, origin))
        vars(time).update(sleep=self.pause)
        vars(datetime).update(datetime=_virtual_datetime(partial(self.read, _EPOCH)))

        def wait(event: threading.Event, timeout: float | None = None) -> bool:
            """This is also how a threading.Timer sleeps."""
            if timeout is None or threading.get_ident() == self._main:
                return _really_wait(event, timeout)
            self._doze(timeout, event.is_set)
            return event.is_set()

        def start(thread: threading.Thread) -> None:
            _really_start(thread)
            self._starting.append(thread)

        threading.Event.wait = wait  # type: ignore[method-assign, assignment]
        threading.Thread.start = start  # type: ignore[method-assign, assignment]

    def _doze(self, seconds: float, is_over: Callable[[], bool] = lambda: False) -> None:
        """It also ends if the game is waiting for a thread, or has really stood still that long."""
        thread, sleeper = threading.current_thread(), _Sleeper(self.now + seconds)
        self._sleepers[thread] = sleeper
        still, seen = 0.0, self.now
        while thread not in self._dismissed and still < seconds and not is_over():
            if _really_wait(sleeper.woken, _GLANCE) or self._is_awaited():
                break
            still, seen = still + _GLANCE if self.now == seen else 0, self.now
        self._sleepers.pop(thread, None)
        if thread in self._dismissed:
            raise SystemExit

    def _is_awaited(self) -> bool:
        frame: Any = sys._current_frames()[self._main]
        if frame.f_code.co_filename != threading.__file__:
            return False
        while frame.f_code.co_filename == threading.__file__ and frame.f_code.co_name != "start":
            frame = frame.f_back
        return bool(frame.f_code.co_filename != threading.__file__)

    def _wake_those_due(self) -> None:
        for thread, sleeper in list(self._sleepers.items()):
            if sleeper.until <= self.now:
                sleeper.woken.set()
                self._give_turn(thread, sleeper)

    def _give_turn(self, thread: threading.Thread, ended: _Sleeper | None) -> None:
        """Wait for it to begin its next sleep, so that a busy machine changes nothing."""
        for _ in range(int(_TURN / 0.0002)):
            if not thread.is_alive() or self._sleepers.get(thread, ended) is not ended:
                return
            really_sleep(0.0002)

    def _nanoseconds(self, origin: float) -> int:
        return int(self.read(origin) * 1e9)


def _virtual_datetime(read: Callable[[], float]) -> type:
    def now(cls: Any, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(read(), tz)

    return type("datetime", (datetime.datetime,), {"now": classmethod(now)})
