"""One round after another: see who has saved, grade those games, and bring the pages up to date."""

import math
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from jumpstart.classroom.archive import lay_out
from jumpstart.classroom.destination import CODE, FEEDBACK, GAMES, GRADES, REPORT, Destination
from jumpstart.classroom.grade import Class, blame_tool, blank_marks_of, job_for
from jumpstart.classroom.jobs import Lanes
from jumpstart.classroom.live.clocks import Clock, load_clocks, save_clocks
from jumpstart.classroom.live.page import Line, LivePage
from jumpstart.classroom.live.roll import Roll
from jumpstart.classroom.live.saves import Saves
from jumpstart.classroom.outputs import grades_csv, write_code_page, write_feedback
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.report import Report
from jumpstart.classroom.standing import Standing, standing_of
from jumpstart.classroom.submission import skipped_objectives
from jumpstart.files import write_atomically

OVERDUE_SECONDS = 10
"""A game that has run for this long no longer keeps another from starting."""
RETRY_SECONDS = 120
_SETTLING_SECONDS = 5
_ROUND_SECONDS = 2
_SHEET_SECONDS = 5
_CLOCKS = "clocks.json"
_NOT_FINAL = (
    "This is the class as --watch last saw it. For flags, the gradebook and the files to hand "
    "back, run grade again without --watch."
)


@dataclass
class Pupil:
    blank: Mark
    """As the roll has them now."""
    clock: Clock
    saves: Saves = field(default_factory=Saves)
    is_new: bool = True
    saved_at: float | None = None
    """When the first save that has not been taken yet was seen."""
    is_saving: bool = False
    taken: Mark | None = None
    """Waits for its game to be graded."""
    taken_at: float = 0
    mark: Mark | None = None
    standing: Standing | None = None


class Watch:
    def __init__(self, roll: Roll, lanes: Lanes, clock: Callable[[], float]) -> None:
        self._roll, self._lanes, self._now = roll, lanes, clock
        self._plan, self.out = roll.plan, roll.plan.out
        self._class: Class | None = None
        self._unseen: list[Pupil] = []
        """Those at whom the last round had no time to glance."""
        self._pupils: dict[str, Pupil] = {}
        self._clocks = load_clocks(self.out.private / _CLOCKS)
        self._jobs, self._tool = lanes.pool.lanes, lanes.pool.tool
        self._started: dict[str, float] = {}
        """When each job that is running began, by its key."""
        self._page = LivePage(self.out, self._plan.config.name or "")
        self._report = Report(self._plan.config, self.out.folder)
        self._is_written, self._written_at = False, -math.inf
        self._edits: list[str] = []
        self._unwritten: dict[str, str] = {}
        self.games_run = 0

    @property
    def is_settled(self) -> bool:
        """Whether every save that has been seen is on the live page."""
        waiting = (it for it in self._pupils.values() if it.taken or it.saved_at is not None)
        return not self._unseen and not any(waiting)

    @property
    def troubles(self) -> list[str]:
        return list(filter(None, [self._roll.trouble, *self._unwritten.values(), *self._edits]))

    def look(self) -> None:
        """One round. It never waits for a game."""
        now = self._now()
        self._roll.follow(now)
        self._follow_roll()
        self._collect(0)
        if self._roll.is_there:
            deadline = time.monotonic() + _ROUND_SECONDS
            self._unseen = self._unseen or [*reversed(self._pupils.values())]
            while self._unseen and time.monotonic() < deadline:
                self._glance(self._unseen.pop(), now)
            self._take_saves(now)
        if now - self._written_at >= _SHEET_SECONDS:
            self._write_sheets()
        self._show()

    def wait(self, seconds: float) -> None:
        """Less, if a game is graded meanwhile."""
        if self._started:
            self._collect(seconds)
        else:
            time.sleep(seconds)

    def close(self) -> None:
        with suppress(OSError):
            self._page.beat(is_last=True)
        self._write_sheets()

    def _follow_roll(self) -> None:
        if not self._roll.class_ or self._roll.class_ is self._class:
            return
        if self._roll.plan is not self._plan:
            self._plan, self._pupils = self._roll.plan, {}
            self._report = Report(self._plan.config, self.out.folder)
        self._class, before = self._roll.class_, self._pupils
        self._pupils = {}
        for blank in blank_marks_of(self._class):
            clock = self._clocks.setdefault(blank.student.id, Clock())
            pupil = before.get(blank.file_name) or Pupil(blank, clock)
            if len(pupil.blank.student.work) != len(blank.student.work):
                pupil.saves = Saves()
            pupil.blank, self._pupils[blank.file_name] = blank, pupil
        if before.keys() != self._pupils.keys():
            self._is_written, self._unseen = False, []

    def _glance(self, pupil: Pupil, now: float) -> None:
        saves, is_new = pupil.saves, pupil.is_new
        changed = saves.have_changed(pupil.blank.student.work, now, len(self._pupils))
        pupil.is_new, pupil.is_saving = False, changed and not is_new
        if changed and saves.modified and not (is_new and saves.modified == pupil.clock.modified):
            pupil.clock.saved(min(saves.modified, now) if is_new else now, saves.modified)
        is_failed = pupil.mark and pupil.mark.status in ("error", "unreadable")
        if pupil.saved_at is None and (changed or (is_failed and self._is_old(pupil, now))):
            pupil.saved_at = now

    def _is_old(self, pupil: Pupil, now: float) -> bool:
        return not pupil.taken and now - pupil.taken_at > RETRY_SECONDS

    def _take_saves(self, now: float) -> None:
        """Those who have waited longest go first, once their files have stopped changing."""
        deadline, in_use = time.monotonic() + _ROUND_SECONDS, self._games_in_use()
        waiting = [(it.saved_at, it) for it in self._pupils.values() if it.saved_at is not None]
        for saved_at, pupil in sorted(waiting, key=lambda pair: pair[0]):
            if time.monotonic() > deadline or self._is_busy(now):
                return
            is_held = pupil.taken or pupil.blank.file_name in in_use
            if not is_held and (not pupil.is_saving or now - saved_at > _SETTLING_SECONDS):
                self._take(pupil, now)

    def _games_in_use(self) -> set[str]:
        return {job.game.name for job in self._lanes.jobs}

    def _is_busy(self, now: float) -> bool:
        brisk = sum(now - start < OVERDUE_SECONDS for start in self._started.values())
        return brisk >= self._jobs or len(self._started) >= 2 * self._jobs + 2

    def _take(self, pupil: Pupil, now: float) -> None:
        mark = replace(pupil.blank, remarks=[*pupil.blank.remarks], flags=dict(pupil.blank.flags))
        pupil.saved_at, pupil.taken, pupil.taken_at = None, mark, now
        config, guard = self._plan.config, self._plan.request.guard
        due = tuple(objective.key for objective in config.weights)
        job = job_for(mark, due, guard, self._tool, self.out, config.kept_passes, _unpack)
        if not job or self.out.load_result(job.key):
            self._publish(pupil, mark)
        elif job.key not in self._started:
            self._started[job.key] = now
            self._lanes.start(job)

    def _collect(self, seconds: float) -> None:
        for key, outcome in self._lanes.finished(seconds):
            del self._started[key]
            self.games_run += 1
            if isinstance(outcome, str):
                with self._writing("a result"):
                    self.out.save_result(key, outcome)
            for pupil in self._pupils.values():
                if (mark := pupil.taken) and mark.result_key == key:
                    if not isinstance(outcome, str):
                        blame_tool(mark, outcome)
                    self._publish(pupil, mark)

    def _publish(self, pupil: Pupil, mark: Mark) -> None:
        assert self._class
        result = self.out.load_result(mark.result_key) if mark.result_key else None
        if mark.result_key and not result:
            blame_tool(mark, OSError(f"Its result could not be kept in {self.out.folder}."))
        mark.student = pupil.blank.student
        self._class.policy.apply(mark, result)
        pupil.taken, pupil.mark, pupil.standing, self._is_written = None, mark, None, False
        if result:
            game = self.out.folder / GAMES / mark.file_name
            pupil.standing = standing_of(result, game, at_home=True)
            pupil.clock.follow(pupil.standing, result)
            self._report.add(mark, result)
        with self._writing("a pupil's pages"):
            write_feedback(mark, result, self._plan.config, self.out)
            if result:
                write_code_page(mark, self.out, result)
        with self._writing("the clocks"):
            kept = {it.blank.student.id for it in self._pupils.values()}
            now, clocks = self._now(), self._clocks.items()
            self._clocks = {name: it for name, it in clocks if name in kept or not it.is_away(now)}
            save_clocks(self.out.private / _CLOCKS, self._clocks)

    def _write_sheets(self) -> None:
        """Not until everybody has been checked once: a row that is left out would be no truth."""
        marks = [pupil.mark for pupil in self._pupils.values() if pupil.mark]
        if self._is_written or not self._class or len(marks) < len(self._pupils):
            return
        out, notes = self.out, [_NOT_FINAL, *self._class.notes]
        with self._writing(REPORT):
            page = self._report.to_html(marks, self._class.unmatched, notes)
            write_atomically(out.folder / REPORT, page)
        with self._writing(GRADES):
            self._edits = (
                out.write_sheet(GRADES, grades_csv(marks, self._plan.config)) or self._edits
            )
        with suppress(OSError):
            self._tidy(marks)
        self._is_written = not self._unwritten.keys() & {REPORT, GRADES}
        self._written_at = self._now()

    def _tidy(self, marks: list[Mark]) -> None:
        """However long the lesson, there is one game and one result for each pupil."""
        self.out.prune(GAMES, self._pupils.keys() | self._games_in_use())
        self.out.prune(FEEDBACK, {f"{mark.file_name}.html" for mark in marks})
        self.out.prune(CODE, {f"{mark.file_name}.html" for mark in marks if mark.result_key})
        self.out.prune_results({mark.result_key for mark in marks if mark.result_key})

    def _show(self) -> None:
        now = self._now()
        lines = [
            Line(it.mark or it.blank, it.standing, it.clock, now, is_checked=bool(it.mark))
            for it in self._pupils.values()
        ]
        with self._writing("the live page"):
            self._page.show(lines, self.troubles)
            self._page.beat()

    @contextmanager
    def _writing(self, what: str) -> Iterator[None]:
        """A sheet that is open in Excel, or a full disk, does not end the lesson."""
        try:
            yield
        except OSError as error:
            self._unwritten[what] = (
                f"Could not write {what}: {error.strerror or error}. Close any program that has "
                "it open, or make room on the disk."
            )
        else:
            self._unwritten.pop(what, None)


def _unpack(mark: Mark, out: Destination) -> Path | None:
    if (game := out.folder / GAMES / mark.file_name).exists():
        shutil.rmtree(game)
    if not (items := [item for listing in mark.student.work for item in listing()]):
        mark.problem = "There is nothing in their folder."
        return None
    mark.remarks += lay_out(items, game)
    mark.skipped = skipped_objectives(game)
    return game
