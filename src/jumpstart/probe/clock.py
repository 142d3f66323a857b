"""A virtual clock behind every way of telling the time, so a check never really waits."""

import datetime
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from jumpstart.probe.faults import Interruption

_EPOCH = 1_700_000_000
_NUDGE = 0.00001

really_sleep = time.sleep


class Clock:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.now = 0.0
        self.limit = 3600.0
        self.skips: Callable[[float], bool] = lambda seconds: False
        """Told of each pause that the game asks for. It says whether that takes no time."""

    def read(self, origin: float = 100.0) -> float:
        """Each look moves the clock on a little, so that a busy wait ends."""
        self.now += _NUDGE
        return origin + self.now

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.now += seconds
        if self.now > self.limit:
            raise Interruption("still-running")

    def pause(self, seconds: float) -> None:
        """A sleep that the game itself asks for."""
        if not (seconds > 0 and self.skips(seconds)):
            self.sleep(seconds)

    def install(self) -> None:
        for name, origin in ("time", _EPOCH), ("perf_counter", 100), ("monotonic", 100):
            setattr(time, name, partial(self.read, origin))
            setattr(time, f"{name}_ns", partial(self._nanoseconds, origin))
        vars(time).update(sleep=self.pause)
        vars(datetime).update(datetime=_virtual_datetime(partial(self.read, _EPOCH)))

    def _nanoseconds(self, origin: float) -> int:
        return int(self.read(origin) * 1e9)


def _virtual_datetime(read: Callable[[], float]) -> type:
    def now(cls: Any, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(read(), tz)

    return type("datetime", (datetime.datetime,), {"now": classmethod(now)})
