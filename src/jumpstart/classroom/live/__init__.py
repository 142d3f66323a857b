"""`grade --watch`: who needs help now, while a class works in a shared folder."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from jumpstart.classroom.destination import LIVE
from jumpstart.classroom.jobs import Lanes, open_pool
from jumpstart.classroom.live.roll import Roll
from jumpstart.classroom.live.watch import Watch
from jumpstart.classroom.plan import Request
from jumpstart.display.text import counted, say

_PAUSE_SECONDS = 1


def watch_class(request: Request) -> int:
    """Until Ctrl+C."""
    with watching(request) as watch, suppress(KeyboardInterrupt):
        watch.look()
        page = (watch.out.folder / LIVE).resolve()
        say(f"Watching {request.source}. Ctrl+C stops. Open this page:", page.as_uri())
        said: list[str] = []
        while True:
            if watch.troubles != said:
                say(*(said := watch.troubles) or ["All is well again."])
            watch.wait(_PAUSE_SECONDS)
            watch.look()
    say("", f"Stopped, after running {counted(watch.games_run, 'game')}.")
    return 0


@contextmanager
def watching(request: Request, clock: Callable[[], float] = time.time) -> Iterator[Watch]:
    with (
        closing(Roll(request)) as roll,
        open_pool(request.jobs, request.scheduler, request.guard) as pool,
        roll.plan.out.claimed(),
        closing(Lanes(pool)) as lanes,
        closing(Watch(roll, lanes, clock)) as watch,
    ):
        for option, path in roll.plan.files.items():
            roll.plan.out.remember(option, path)
        yield watch
