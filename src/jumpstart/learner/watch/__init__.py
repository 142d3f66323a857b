"""The watch screen. Here is its loop: saves and commands in, verdicts out."""

from __future__ import annotations

import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from jumpstart.course.objectives import Objective
from jumpstart.display import keys
from jumpstart.display.terminal import Terminal
from jumpstart.errors import UserError
from jumpstart.grading.result import Result
from jumpstart.learner import feedback, progress
from jumpstart.learner.crashes import ExplainedGame
from jumpstart.learner.progress import next_hint
from jumpstart.learner.solutions import cost_of_skipping
from jumpstart.learner.watch.background import Changes, Checker, Playing
from jumpstart.learner.watch.page import LivePage
from jumpstart.learner.watch.screen import Display, FullScreen, Layout, PlainLines
from jumpstart.learner.watch.standing import Standing
from jumpstart.workspace import Workspace, kept

if TYPE_CHECKING:
    from jumpstart.grading.runner import Grader

POLL_SECONDS = 0.01


def watch(
    workspace: Workspace, grader: Grader, notes: Sequence[str] = (), start: Objective | None = None
) -> None:
    """Check every save until the learner quits. `notes` are shown at the start."""
    terminal, standing = Terminal(), Standing(workspace.objectives, start)
    whole_screen = keys.can_read_keys() and terminal.console.is_terminal
    terminal.say(*notes)  # also outside the whole screen, where they outlast it
    with ExitStack() as stack:
        stack.enter_context(_tidy_endings())
        checker = stack.enter_context(closing(Checker(grader, workspace.folder)))
        display: Display
        if whole_screen:
            stack.enter_context(keys.single_keys())
            stack.enter_context(terminal.full_screen())
            display = FullScreen(Layout(terminal, workspace, standing, "Press"))
            display.notice("\n".join(notes))
        else:
            display = PlainLines(Layout(terminal, workspace, standing, "Type"))
        session = stack.enter_context(closing(Session(display, checker)))
        while session.step():
            pass
    if whole_screen:
        again = workspace.command(*(["watch", standing.quest.key] if standing.quest else []))
        terminal.say(f"Bye! To carry on where you left off, run: {again}")


@contextmanager
def _tidy_endings() -> Iterator[None]:
    """Closing the terminal counts as Ctrl+C, so that the game and the workers are ended too."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class Session:
    def __init__(self, display: Display, checker: Checker) -> None:
        self._display, self._checker = display, checker
        self._layout = layout = display.layout
        self._workspace, self._standing = layout.workspace, layout.standing
        self._changes = Changes(layout.workspace.folder, [e.module for e in layout.standing.course])
        self._playing: Playing | None = None
        self._page = LivePage(layout.workspace, layout.standing)
        self._checker.request(self._standing.begin())

    def step(self) -> bool:
        """One turn of the loop. False once the learner has quit."""
        result = self._checker.wait(POLL_SECONDS)
        if self._changes.poll():
            self._regrade()
        elif result:
            self._take(result)
        self._follow_game()
        if warning := self._checker.warning():
            self._display.notice(warning)
        command = self._display.command()
        if command in ("q", keys.END):
            return False
        if command:
            self._obey(command)
        self._display.refresh()
        self._page.follow()
        return True

    def close(self) -> None:
        self._stop_game()
        self._page.close()

    def _stop_game(self) -> None:
        if self._playing:
            self._playing.close()

    def _regrade(self) -> None:
        self._checker.request(self._standing.begin())
        self._display.saved()

    def _take(self, result: Result) -> None:
        self._standing.take(result)
        self._display.changed()
        if self._standing.settled:
            self._display.refresh()
            progress.record_passes(self._workspace, result.objectives)

    def _obey(self, command: str) -> None:
        actions = {
            "l": self._lesson,
            "h": self._hint,
            "p": self._play,
            "f": self._open_page,
            "n": self._next,
        }
        try:
            actions[command]()
        except UserError as error:
            self._display.notice(str(error))

    def _lesson(self) -> None:
        from jumpstart.learner.reading import lesson_lines

        if objective := self._standing.current:
            where = f"({self._layout.verb.lower()} f to see it)"
            self._display.read(
                objective.name,
                lambda: lesson_lines(self._layout.terminal, objective, where),
                [("f", "with pictures")],
            )

    def _hint(self) -> None:
        if focus := self._standing.focus:
            hints = next_hint(self._workspace, focus)
            more = [("h", "bigger hint")] if len(hints.shown) < hints.total else []
            self._display.read("hint", lambda: self._layout.report.hints(hints), more)
            self._page.hurry()

    def _play(self) -> None:
        game = ExplainedGame(self._workspace, quest=self._standing.quest)
        self._stop_game()
        self._playing = Playing(game)
        self._display.notice(
            f"Starting {game.script} in a window of its own. To stop it, close that window."
        )

    def _follow_game(self) -> None:
        if playing := self._playing:
            running = playing.running
            if lines := playing.take_lines():
                self._display.game_printed(lines)
            if not running:
                self._playing = None
                self._display.game_ended(failed=playing.close() != 0)

    def _open_page(self) -> None:
        try:
            page = self._page.write_now()
            feedback.open_page(page)
        except OSError as error:
            raise UserError(f"The feedback page could not be saved: {error.strerror}.") from None
        self._display.notice(f"Opening your browser. If nothing happens, open this file:\n{page}")

    def _next(self) -> None:
        standing, verb = self._standing, self._layout.verb
        if standing.all_pass and standing.quest:
            choose = self._workspace.command("quest")
            raise UserError(
                f"Every quest that you have added has passed. For more, quit and run: {choose}"
            )
        if standing.finished:
            raise UserError(f"That was the last objective. {verb} p to play your game!")
        if standing.own and not standing.own.is_done and not standing.broken:
            objective = standing.own.objective
            way_out = "restore" if kept.passes_of(self._workspace.folder, objective) else "skip"
            cost = cost_of_skipping([objective]) if way_out == "skip" else []
            raise UserError(
                f"{objective.short_label} does not pass yet. {verb} h for a hint.\n"
                f"If you are really stuck, quit and run: "
                f"{self._workspace.command(way_out, objective.key)}"
                + "".join(f"\n{each}" for each in cost)
            )
        standing.advance()
        self._display.saved()
        self._display.changed()
