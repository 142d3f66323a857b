"""The watch screen: what it says, and its two faces, a whole screen and plain lines."""

import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rich.text import Text

from jumpstart.course.objectives import GAME, Objective, core_objectives
from jumpstart.display import keys
from jumpstart.display.terminal import Pager, Terminal, key_line
from jumpstart.grading.result import Check, ObjectiveResult
from jumpstart.learner.due import tallies
from jumpstart.learner.progress import what_next
from jumpstart.learner.report import TRACED, Detail, Report
from jumpstart.learner.watch.standing import Standing
from jumpstart.workspace import Workspace

KEYS = [
    ("l", "lesson"),
    ("h", "hint"),
    ("p", "play"),
    ("f", "feedback page"),
    ("n", "next"),
    ("q", "quit"),
]

Lines = Callable[[], list[Text]]

_CHANGES = dict(zip(Detail, (6, 6, 8, 10, 12, 14), strict=True))
"""How many lines show what has changed since a pass."""


@dataclass(frozen=True)
class Layout:
    terminal: Terminal
    workspace: Workspace
    standing: Standing
    verb: str
    """How a command is given: "Press" or "Type"."""

    @property
    def report(self) -> Report:
        return Report(self.terminal, self.workspace)

    def title(self, status: str) -> list[Text]:
        current = self.standing.current
        label = self.terminal.text(current.label if current else "Jumpstart", "bold magenta")
        return self.terminal.spread(label, self.terminal.text(status, "dim"))

    def checks(self, detail: Detail) -> list[Text]:
        own = self.standing.own
        if own is None:
            return [Text("Checking your game...")]
        if self._shows_changes:
            return self.report.changed(self.standing.changed, _CHANGES[detail])
        if self.standing.finished:
            return self.report.summary(self.standing.result) if detail >= Detail.STEPS else []
        if self._not_begun(own.objective):
            steps = self.report.steps(own, min(detail, Detail.STEPS), printed=False)
            return [*self._welcome(own.objective), Text(), *steps]
        if self.standing.focus is not own:
            return []
        return self.report.steps(own, detail)

    @property
    def _shows_changes(self) -> bool:
        """Whether they take the place of the checks."""
        standing, own = self.standing, self.standing.own
        if own is None or own is not standing.focus:
            return False
        return own.changed or (standing.finished and bool(standing.changed))

    @property
    def changes_shown(self) -> list[Objective]:
        return [each.objective for each in self.standing.changed if self._shows_changes]

    def advice(self) -> list[Text]:
        """The one thing to do next."""
        own, terminal, verb = self.standing.own, self.terminal, self.verb
        if (focus := self.standing.focus) and own is not focus:
            mend = f"Mend that, and your ticks come back. {verb} h for a hint."
            return [*terminal.wrap(mend, "yellow"), *self.report.way_back(focus)]
        if own is None:
            return []
        objective, problem = own.objective, own.first_problem
        if self.standing.finished:
            return self.celebration()
        if own.changed:
            return terminal.wrap(f"{verb} p to see it run, and n when you are ready to go on.")
        if problem is None:
            cheer = f"{objective.short_label} passed. Well done!"
            then = f"{verb} p to see it run, and n when you are ready to go on."
            return [*terminal.item("passed", cheer, "bold green"), *terminal.wrap(then, lead="  ")]
        if self._not_begun(objective) or not self.workspace.has(objective):
            return self.report.way_back(own)
        stuck = f"{self._pictures(problem)}Stuck? {verb} h for a hint."
        return [*terminal.wrap(stuck, "yellow"), *self.report.way_back(own)]

    @property
    def problem(self) -> Check | None:
        """The failure that `checks` shows in full."""
        own = self.standing.own
        return own.first_problem if own and own is self.standing.focus and not own.changed else None

    def follow_up(self, told: Check | None) -> list[Text]:
        """What there is to add about the first problem, once its bare verdict has been `told`."""
        problem = self.problem
        if told and self._shows_changes:
            return [
                Text("That was only in the check: your game still runs."),
                *self.checks(Detail.STEPS),
            ]
        if problem is None or problem == told:
            return []
        if told and told.claim == problem.claim:
            said = told.message.splitlines()
            rest = problem.message.removeprefix(told.message).strip().splitlines()
            message = "\n".join(line for line in rest if line not in said)
            problem = replace(
                problem, message=message, output="" if told.output else problem.output
            )
        pictures = self._pictures(problem).strip()
        return [
            Text(),
            *self.report.problem(problem, indent=1),
            *(self.terminal.wrap(pictures, "yellow") if pictures else []),
        ]

    def celebration(self) -> list[Text]:
        result = self.standing.result.core
        cheer = (
            f"★ ★ ★  You built a whole game! {result.kept_score} points out of {result.max_score}."
        )
        offers = (f"{offer}, run: {command}" for offer, command in what_next(self.workspace))
        then = "\n".join([f"{self.verb} p to play, and show a friend.", *offers])
        return [*self.terminal.wrap(f"{cheer}  ★ ★ ★", "bold green"), *self.terminal.wrap(then)]

    def asides(
        self, detail: Detail = Detail.STEPS, told: Collection[Objective] | None = None
    ) -> list[Text]:
        """What is wrong, or has changed, outside the current objective.

        `told` are the changed ones that an earlier call of `checks` has shown.
        """
        broken = self.standing.broken
        others = self._broken(broken, detail) if broken else self._others_changed(detail, told)
        return [*others, *self.report.notes(self.standing.notes)]

    def _others_changed(self, detail: Detail, told: Collection[Objective] | None) -> list[Text]:
        """The objective in hand has the first call on the screen."""
        own = self.standing.own
        told = self.changes_shown if told is None else told
        changed = [each for each in self.standing.changed if each.objective not in told]
        if not own or not changed:
            return []
        problem = own.first_problem
        is_tried = problem and problem.wiring and not own.changed
        may_matter = is_tried and any(it.objective.name in own.objective.uses for it in changed)
        aside = "If this step will not pass, that change may be why. " if may_matter else ""
        rows = 0 if self.standing.quest else _CHANGES[detail] // 2
        see = "" if rows else f"{self.verb} f to see how."
        return self.report.changed(changed, rows, f"{aside}{see}".strip())

    def due(self, in_brief: bool = False) -> list[Text]:
        """The assignments in hand, and how to hand in one that has just been finished."""
        standing = tallies(self.workspace, self.standing.result)
        if in_brief:
            return standing.lines(self.terminal, standing.unfinished[:1] or standing.every[-1:])
        lines = standing.lines(self.terminal, standing.in_hand)
        ready = standing.to_hand_in
        if ready and (not ready.is_past or self.standing.current in ready.assignment.weights):
            submit = f"quit and run: {self.workspace.command('submit')}"
            lines += self.terminal.wrap(
                f"To hand in {ready.assignment.name or 'your work'}, {submit}", lead="  "
            )
        return lines

    def footer(self, due: Sequence[Text] = ()) -> list[Text]:
        focus, terminal = self.standing.focus, self.terminal
        lines = [terminal.text("─" * terminal.width, "dim")]
        if focus:
            problem = focus.first_problem
            name = problem.file if problem and problem.file else focus.objective.module
            own_file = name if not name.startswith("given/") else focus.objective.module
            path = terminal.text(str(self.workspace.folder / own_file), "bold")
            lines.append(Text.assemble(("Edit ", "dim"), path))
        return [*lines, *due, self._progress(), key_line(KEYS, terminal.width)]

    def _pictures(self, problem: Check) -> str:
        return f"{self.verb} f to see pictures of this. " * bool(problem.figures)

    def _not_begun(self, objective: Objective) -> bool:
        focus = self.standing.focus
        problem = focus.first_problem if focus and focus.objective == objective else None
        return bool(problem and problem.step and self.workspace.untouched(objective))

    def _welcome(self, objective: Objective) -> list[Text]:
        todo = [
            f"{self.verb} l (L for lesson) and read what to do.",
            f"Open {objective.module} in your editor. Its full name is at the bottom.",
            "Do step 1 and save. Leave this running: it checks every save.",
        ]
        lines = [self.terminal.text("Start here", "bold yellow")]
        for number, sentence in enumerate(todo, 1):
            lines += self.terminal.wrap(sentence, lead=self.terminal.text(f" {number}. ", "yellow"))
        return lines

    def _broken(self, broken: ObjectiveResult, detail: Detail) -> list[Text]:
        objective, problem = broken.objective, broken.first_problem
        assert problem
        warning = f"{objective.label} has stopped passing."
        if not self.workspace.has(objective):
            return self.report.notes([f"{warning} {self.workspace.missing_message(objective)}"])
        # Every objective writes in game.py, so a slip there says nothing about an older lesson.
        if problem.file == GAME:
            warning = f"Something in {GAME} has stopped your game from working."
        if broken is not self.standing.focus:
            place = f" See {problem.place}." * bool(problem.place)
            return self.report.notes([f"{warning}{place} {self.verb} n to go back to it."])
        shown = self.report.problem(problem, 2, traced=TRACED.get(detail))
        return self.report.notes([f"{warning} Mend this first:"]) + shown

    def _progress(self) -> Text:
        course, result = core_objectives(), self.standing.result
        passed = {each.objective for each in result.objectives if each.is_done} & {*course}
        cell = 4 if self.terminal.width >= 70 else 1
        marks = (self.terminal.mark("full" if each in passed else "empty") for each in course)
        bar = Text(" " * (cell > 1)).join(Text().join([mark] * cell) for mark in marks)
        own = self.standing.own
        if own and own.objective.is_quest:
            return Text.assemble(bar, f"  this quest: {own.kept_score} of {own.max_score} points")
        return Text.assemble(bar, f"  {len(passed)} of {len(course)} objectives done")


class Display(Protocol):
    layout: Layout

    def command(self) -> str | None:
        """The next thing asked for: one of the KEYS, or keys.END."""

    def changed(self) -> None:
        """The standing is different."""

    def saved(self) -> None:
        """The learner has saved a file, or moved on."""

    def notice(self, text: str) -> None:
        """Say something short."""

    def read(self, name: str, lines: Lines, legend: list[tuple[str, str]]) -> None:
        """Show something long, with the keys that are of use beside it."""

    def game_printed(self, lines: Sequence[str]) -> None: ...

    def game_ended(self, failed: bool) -> None: ...

    def refresh(self) -> None:
        """Bring the terminal up to date."""


class FullScreen:
    def __init__(self, layout: Layout) -> None:
        self.layout, self._terminal = layout, layout.terminal
        self._keys: deque[str] = deque(maxlen=200)
        self._notice = ""
        self._printed: deque[str] = deque(maxlen=100)
        self._pager: Pager | None = None
        self._pagers: dict[str, Pager] = {}
        self._save_closed_pager = False
        """Until the next command, a q may be meant for what the learner was reading."""
        self._checked_at = ""
        self._dirty = True
        self._size = self._terminal.console.size
        self._drawn: list[Text] = []

    def command(self) -> str | None:
        self._keys += keys.pressed()
        while self._keys:
            must_wait = self._must_wait(self._keys[0])
            if must_wait and {"q", keys.END}.isdisjoint(self._keys):
                return None
            key = self._keys.popleft()
            if must_wait:
                continue
            self._dirty = True
            if self._pager and self._pager.press(key):
                continue
            if self._pager and key in ("q", "escape", "space", "enter"):
                self._pager = None
            elif key == "q" and self._save_closed_pager:
                self._save_closed_pager = False
                self.notice("Saving brought you back to the checks. To quit, press q again.")
            elif key in (*dict(KEYS), keys.END):
                self._pager, self._notice, self._save_closed_pager = None, "", False
                return key
        return None

    def _must_wait(self, key: str) -> bool:
        standing = self.layout.standing
        return not standing.can_hint if key == "h" else key in ("l", "f", "n") and not standing.own

    def changed(self) -> None:
        self._dirty = True
        if self.layout.standing.has_verdict and not self._checked_at:
            self._checked_at = time.strftime("%H:%M:%S")

    def saved(self) -> None:
        if self._checked_at:
            self._notice = ""
        self._save_closed_pager |= self._pager is not None
        self._pager, self._checked_at, self._dirty = None, "", True
        self._printed.clear()

    def notice(self, text: str) -> None:
        self._notice, self._dirty = text, True

    def read(self, name: str, lines: Lines, legend: list[tuple[str, str]]) -> None:
        top = self._pagers[name].top if name in self._pagers else 0
        legend = [*legend, ("q", "back to the checks")]
        self._pager = self._pagers[name] = Pager(self._terminal, lines, legend, top)
        self._dirty = True

    def game_printed(self, lines: Sequence[str]) -> None:
        self._printed += lines
        self._dirty = True

    def game_ended(self, failed: bool) -> None:
        self.notice("")
        if failed and self._printed:
            said = "\n".join(self._printed)
            self._printed.clear()
            title = [self._terminal.text("Your game stopped, and said:", "bold"), Text()]
            self.read("game", lambda: title + self._terminal.wrap(said), [("p", "play again")])
            self._pagers["game"].press("end")

    def refresh(self) -> None:
        size = self._terminal.console.size
        if size != self._size:
            self._size, self._dirty, self._drawn = size, True, []
        if self._dirty:
            self._dirty = False
            rows = self._pager.screen() if self._pager else self._screen()
            if rows != self._drawn:
                self._drawn = rows
                self._terminal.draw(rows)

    def _screen(self) -> list[Text]:
        """As much detail as fits between the title and the footer."""
        layout, terminal, fold = self.layout, self._terminal, self._terminal.fold
        status = f"checked at {self._checked_at}" if self._checked_at else "checking..."
        title, footer = fold(layout.title(status)), fold(layout.footer(layout.due(in_brief=True)))
        notice = fold(terminal.wrap(self._notice, "cyan")) if self._notice else []
        printed = list(self._printed)
        game = layout.report.printed("Your game printed:", printed, 3) if printed else []
        advice = fold(layout.advice())
        room = max(terminal.height - len(title) - len(notice) - len(footer), 1)
        for detail in reversed(Detail):
            parts = fold(layout.checks(detail)), fold(layout.asides(detail)), advice, game
            blocks = [block for block in parts if block]
            gap = [Text()] if detail >= Detail.STEP else []
            body = [row for block in blocks for row in (*gap, *block)]
            if len(body) <= room:
                break
        else:
            more = terminal.text("...there is more: press f, or make this window taller.", "yellow")
            body = [*body[: room - 1], terminal.clip(more)]
        spare = room - len(body) + len(footer)  # the checks have the first call on the rows
        if len(longer := fold(layout.footer(layout.due()))) <= spare:
            footer = longer
        return [*title, *body, *[Text()] * (spare - len(footer)), *notice, *footer]


class PlainLines:
    """For an editor's shell or a pipe. Nothing is ever cleared, so nothing is said twice."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self._terminal = layout, layout.terminal
        self._typed = keys.TypedLines()
        self._waiting: str | None = None
        self._told_verdict = self._told_why = self._told_rest = self._told_finish = False
        self._told_problem: Check | None = None
        self._told_changes: list[Objective] = []

    def command(self) -> str | None:
        if self._waiting is None:
            self._waiting = self._typed.take()
        if self._waiting is None or not self._ready_for(self._waiting):
            return None
        line, self._waiting = self._waiting, None
        words = {word: key for key, does in KEYS for word in (key, does, *does.split())}
        words |= {"exit": "q", keys.END: keys.END}
        if line and line not in words:
            self.notice("That is not a command. Type one of these letters, then press Enter:")
            self._terminal.show(self.layout.footer()[-1:])
        return words.get(line)

    def _ready_for(self, line: str) -> bool:
        if line in ("h", "hint"):
            return self.layout.standing.can_hint
        return self._told_rest if line in (keys.END, "n", "next") else self._told_why

    def changed(self) -> None:
        layout, standing = self.layout, self.layout.standing
        if standing.has_verdict and not self._told_verdict:
            self._told_verdict, self._told_finish = True, standing.finished
            self._told_problem, self._told_why = layout.problem, standing.is_final(standing.own)
            self._told_changes = layout.changes_shown
            title = layout.title(time.strftime("checked at %H:%M:%S"))
            checks = layout.checks(Detail.UNFINISHED)
            prompt = Text("Type a letter, then press Enter.")
            blank = Text()
            self._terminal.show(
                [blank, *title, blank, *checks, blank, *layout.advice(), *layout.footer(), prompt]
            )
        if standing.is_final(standing.own) and not self._told_why:
            self._told_why = True
            if self._told_problem:
                self._told_changes = layout.changes_shown
            self._terminal.show(layout.follow_up(self._told_problem))
        if standing.settled and not self._told_rest:
            self._told_rest = True
            cheer = layout.celebration() if standing.finished and not self._told_finish else []
            self._terminal.show([*layout.asides(told=self._told_changes), *layout.due(), *cheer])

    def saved(self) -> None:
        self._told_verdict = self._told_why = self._told_rest = False

    def notice(self, text: str) -> None:
        self._terminal.say(text)

    def read(self, name: str, lines: Lines, legend: list[tuple[str, str]]) -> None:
        self._terminal.show([Text(), *lines(), Text(), *self.layout.footer()[-1:]])

    def game_printed(self, lines: Sequence[str]) -> None:
        self._terminal.say(*lines[-40:])

    def game_ended(self, failed: bool) -> None:
        self.notice("Your game has stopped." if failed else "Your game has ended.")

    def refresh(self) -> None:
        pass
