"""Time in milliseconds."""

import time

from ._page import pacing

_BEGAN = time.perf_counter()


def SDL_GetTicks() -> int:
    return int((time.perf_counter() - _BEGAN) * 1000)


def SDL_GetPerformanceCounter() -> int:
    return time.perf_counter_ns()


def SDL_GetPerformanceFrequency() -> int:
    return 10**9


def SDL_Delay(ms: int) -> None:
    pacing.sleep(ms / 1000)
