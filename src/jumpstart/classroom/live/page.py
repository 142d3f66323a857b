"""live.html: who needs help now, in a page that an open browser keeps up to date.

A page from file:// may not fetch anything, but it may load scripts. It polls a tiny one that
holds a beat and a stamp, and when the stamp changes loads another that holds the new rows.
"""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from jumpstart.classroom.destination import LIVE, Destination
from jumpstart.classroom.live.clocks import Clock
from jumpstart.classroom.outputs import render
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.standing import Problem, Standing
from jumpstart.display.text import counted
from jumpstart.files import write_atomically

LAPSE_SECONDS = 30
"""With no beat for this long, the page says that it is no longer being updated."""
HELP_MINUTES = 10
_MINUTES_A_HINT, _MINUTES_A_CRASH = 3, 5
_BANDS = ("needs help", "cannot be checked", "working", "checking", "away", "finished")
_BEAT, _ROWS = "live-beat.js", "live-rows.js"


@dataclass(frozen=True)
class Line:
    """One pupil, at one moment."""

    mark: Mark
    standing: Standing | None
    clock: Clock
    now: float
    is_checked: bool

    @property
    def problem(self) -> Problem | None:
        """What their code does now."""
        return (self.standing.crash or self.standing.next) if self.standing else None

    @property
    def minutes(self) -> int:
        return self.clock.minutes(self.now)

    @property
    def need(self) -> int:
        """In minutes stuck. Hints that have not helped count as more, and so does a crash."""
        if not self.problem or self.clock.is_away(self.now):
            return 0
        crash = _MINUTES_A_CRASH * self.problem.is_crash
        return self.minutes + _MINUTES_A_HINT * self.clock.hints + crash

    @property
    def band(self) -> str:
        if not self.standing:
            if self.is_checked and self.mark.status == "missing":
                return "away"
            return "cannot be checked" if self.is_checked else "checking"
        if not self.problem:
            return "finished"
        if self.clock.is_away(self.now):
            return "away"
        return "needs help" if self.need >= HELP_MINUTES else "working"

    @property
    def absence(self) -> str:
        hours = int(self.now - self.clock.active_at) // 3600
        return counted(hours, "hour") if hours < 48 else counted(hours // 24, "day")


class LivePage:
    def __init__(self, out: Destination, title: str) -> None:
        self._out, self._title = out, title
        self._stamp = ""

    def show(self, lines: Sequence[Line], notes: Sequence[str]) -> None:
        ordered = sorted(lines, key=lambda line: (_BANDS.index(line.band), -line.need))
        bands = Counter(line.band for line in ordered)
        page = render(
            "live.html",
            name=self._title,
            lines=ordered,
            bands=bands,
            notes=notes,
            scripts=[f"{self._out.private.name}/{name}" for name in (_BEAT, _ROWS)],
            lapse_seconds=LAPSE_SECONDS,
        )
        stamp = hashlib.sha256(page.encode("utf-8", "replace")).hexdigest()[:16]
        if stamp != self._stamp or not (self._out.folder / LIVE).is_file():
            page = page.replace('data-stamp=""', f'data-stamp="{stamp}"', 1)
            write_atomically(self._out.folder / LIVE, page)
            write_atomically(self._out.private / _ROWS, f"showPage({json.dumps(page)});\n")
            self._stamp = stamp

    def beat(self, is_last: bool = False) -> None:
        signal = {"stamp": self._stamp, "time": time.time(), "stopped": is_last}
        write_atomically(self._out.private / _BEAT, f"hearBeat({json.dumps(signal)});\n")
