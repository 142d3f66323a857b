"""Who is in a shared folder now, and the instructor's files as they apply to them."""

import os
import time
from contextlib import ExitStack, suppress
from dataclasses import replace

from jumpstart.classroom.grade import Class, gather
from jumpstart.classroom.intake import NoSubmissions
from jumpstart.classroom.ledger import Entry, Ledger, read_ledger
from jumpstart.classroom.live.saves import pause_after, stamps_of
from jumpstart.classroom.plan import Request, make_plan
from jumpstart.classroom.roster import Directory
from jumpstart.errors import UserError
from jumpstart.files.tree import Unreadable


class Roll:
    """A fault in the instructor's files stops it from starting. Later, the last good roll stays.

    Only what is in the folder counts. No save is kept as a hand-in.
    """

    def __init__(self, request: Request) -> None:
        if not request.source.is_dir():
            raise UserError(
                f"--watch needs a folder with each pupil's folder in it, and {request.source} "
                + ("is a file." if request.source.exists() else "is not there.")
            )
        self._request = replace(request, fresh=True)
        self.plan = make_plan(self._request)
        ledger = None if request.fresh else read_ledger(self.plan.out)
        if ledger and ledger.source != self.plan.source:
            raise UserError(
                f"{self.plan.out.folder} holds the grades of another download, which --watch "
                "would write over. Choose a new folder for --out."
            )
        self.class_: Class | None = None
        self.trouble = ""
        self._stack = ExitStack()
        self._inputs, self._names = stamps_of(self.plan.inputs), self._listing()
        self._due = 0.0
        with suppress(NoSubmissions):
            self._call()

    @property
    def is_there(self) -> bool:
        """A network folder that has dropped is gone, or else empty."""
        return bool(self._names)

    def follow(self, now: float) -> None:
        names, inputs = self._listing(), stamps_of(self.plan.inputs)
        if names == self._names and inputs == self._inputs and now < self._due:
            return
        start, self._names, self.trouble = time.perf_counter(), names, ""
        try:
            if inputs != self._inputs:
                self.plan = make_plan(self._request)
                self._inputs = stamps_of(self.plan.inputs)
            self._call()
        except (UserError, Unreadable, OSError) as error:
            self.trouble = f"{error}\nUntil that is put right, the list of pupils stays as it was."
            if isinstance(error, NoSubmissions) or not names:
                self.trouble = f"Waiting for pupils' folders in {self._request.source}."
        self._due = now + pause_after(time.perf_counter() - start)

    def close(self) -> None:
        self._stack.close()

    def _call(self) -> None:
        """A pupil whom the config names stays on the roll if their folder goes."""
        before = Directory(list(self.class_.known) if self.class_ else [])
        named = {it for name in self.plan.config.students_named for it in before.matches(name)}
        ledger = Ledger([Entry(replace(each, attempts=[])) for each in named])
        with ExitStack() as stack:
            self.class_ = gather(replace(self.plan, ledger=ledger), stack)
            self._stack.close()
            self._stack = stack.pop_all()

    def _listing(self) -> list[str]:
        try:
            return sorted(os.listdir(self._request.source))
        except OSError:
            return []
