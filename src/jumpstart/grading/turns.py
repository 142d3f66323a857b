"""Objectives are checked side by side, but only their workers run at the same moment.

Neither pytest nor a teacher's grader is written for threads, so those take turns.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_PATIENCE = 10
_turn = threading.Lock()
_thread = threading.local()


@contextmanager
def in_turn() -> Iterator[None]:
    _thread.has_turn = _turn.acquire()
    try:
        yield
    finally:
        _give_up_turn()


@contextmanager
def standing_aside() -> Iterator[None]:
    """If it is this thread's turn, let the others have theirs while it waits."""
    had_turn = _give_up_turn()
    try:
        yield
    finally:
        # A grader may hold a lock that the thread in turn is waiting for. Then it has to go first.
        _thread.has_turn = had_turn and _turn.acquire(timeout=_PATIENCE)


def _give_up_turn() -> bool:
    had_turn, _thread.has_turn = getattr(_thread, "has_turn", False), False
    if had_turn:
        _turn.release()
    return had_turn
