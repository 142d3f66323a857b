"""Results and hints as lines for the terminal, and what `check` prints."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

from rich.text import Text

from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.course.schedule import class_schedule
from jumpstart.display.terminal import Terminal
from jumpstart.display.text import listed
from jumpstart.grading.pages import excerpt
from jumpstart.grading.result import Check, ObjectiveResult, Result, Trace
from jumpstart.learner.due import Tallies, tallies
from jumpstart.learner.progress import Hints, what_next
from jumpstart.workspace import Workspace, kept
from jumpstart.workspace.changes import Change


class Detail(IntEnum):
    """How much of an objective to list. Its first failure is always shown in full."""

    FAILURE = 0
    STEP = 1
    """Also the step that it belongs to."""
    STEPS = 2
    FAILURES = 3
    UNFINISHED = 4
    """Every check of the steps that are not done."""
    EVERYTHING = 5


TRACED = {Detail.FAILURE: 1, Detail.STEP: 6}
"""How many lines of a trace there is room for, where that is not all of them."""
_CHANGES_SHOWN = 14
_HOW = {"changed": "has changed", "new": "is new", "gone": "is gone"}


@dataclass(frozen=True)
class Report:
    terminal: Terminal
    workspace: Workspace

    def summary(
        self, result: Result, is_later: Callable[[Objective], bool] = lambda _: False
    ) -> list[Text]:
        """A line for each objective, with the first problem of each one that has been started."""
        lines: list[Text] = []
        told: set[tuple[str, str]] = set()
        for each in result.objectives:
            problem = None if each.changed else each.first_problem
            can_wait = told or is_later(each.objective)
            waiting = bool(problem and can_wait and self.workspace.untouched(each.objective))
            lines += self.heading(each, waiting)
            if problem and not waiting and (problem.place, problem.message) not in told:
                told.add((problem.place, problem.message))
                lines += self.problem(problem, indent=4)
            for check in each.checks:
                lines += self._warning(check, indent=4)
        return lines

    def heading(self, result: ObjectiveResult, waiting: bool = False) -> list[Text]:
        terminal = self.terminal
        waiting = waiting and not result.kept
        mark = terminal.mark("blocked" if waiting else "kept" if result.changed else result.status)
        label = terminal.text(result.objective.label, "dim" if waiting else "bold")
        score = f"{'not started  ' * waiting}{result.score:2}/{result.max_score}"
        if result.kept:
            score = f"now {result.score}, kept {result.kept_score:2}/{result.max_score}"
        return terminal.spread(Text.assemble(mark, " ", label), Text(score, "dim"))

    def changed(self, results: Sequence[ObjectiveResult], rows: int, aside: str = "") -> list[Text]:
        """That these have changed since they passed, and in `rows` lines how the first has."""
        terminal, first = self.terminal, results[0]
        lines = terminal.item("kept", f"{changed_since(results)} Your points are kept.", "bold")
        if rows and first.kept:
            seen = terminal.wrap(self.workspace.reword(first.difference), lead="  ")
            lines += [*seen, *self._changes(first.kept.changes, max(rows - len(seen), 3))]
        restore = self.workspace.command("restore", first.objective.key)
        advice = f"If you meant it, carry on. To bring back what passed, run: {restore}"
        lines += terminal.wrap(f"{aside}\n{advice}".strip(), lead="  ")
        said = (f"{it.place}: {it.message}" for each in results for it in each.not_in_class)
        return lines + self.notes(list(dict.fromkeys(said)))

    def _changes(self, changes: Sequence[Change], most: int) -> list[Text]:
        terminal, rows = self.terminal, []
        for change in changes:
            how = ":" if change.lines else f" {_HOW[change.how]}"
            rows.append(terminal.text(f"  {change.file}{how}", "dim"))
            margin = min((len(it.code) - len(it.code.lstrip()) for it in change.lines), default=0)
            for sign, number, code in change.lines:
                gutter = terminal.text(f"  {number if sign == '+' else '':>4} │ ", "dim")
                style = "green" if sign == "+" else "yellow"
                rows.append(gutter + terminal.text(f"{sign} {code[margin:]}", style))
        if len(rows) > most:
            rows[most - 1 :] = [terminal.text("  ...and more", "dim")]
        return list(map(terminal.clip, rows))

    def way_back(self, result: ObjectiveResult) -> list[Text]:
        """For an objective that needs mending, though it has a kept pass."""
        objective = result.objective
        if result.kept:
            points = "Your points are kept."
        elif class_schedule().keeps_points(objective) or not kept.passes_of(
            self.workspace.folder, objective
        ):
            return []
        else:
            points = "This passed before, but your teacher counts only your latest code."
        restore = self.workspace.command("restore", objective.key)
        return self.terminal.wrap(f"{points} To bring back what passed, run: {restore}")

    def hand_in(self, result: Result) -> list[Text]:
        """What `submit` says of each objective, and what the whole earns."""
        standing, lines = tallies(self.workspace, result), []
        for each in result.objectives:
            is_blank = not each.is_done and self.workspace.untouched(each.objective)
            lines += self.heading(each, is_blank and standing.is_later(each.objective))
        return [*lines, Text(), *self.earnings(result.core, standing)]

    def earnings(self, result: Result, standing: Tallies) -> list[Text]:
        """What a hand-in earns: for each assignment so far or, if none is set, for the course."""
        terminal = self.terminal
        if not standing.so_far:
            return [terminal.text(line, "bold") for line in scores(result)]
        small_print = (
            terminal.wrap("\n".join(said), "dim") if (said := standing.small_print) else []
        )
        return [*standing.lines(terminal, standing.so_far), *small_print]

    def steps(
        self, result: ObjectiveResult, detail: Detail = Detail.EVERYTHING, printed: bool = True
    ) -> list[Text]:
        first = result.first_problem
        tail = 0 if not printed else 4 if detail >= Detail.STEPS else 2
        lines: list[Text] = []
        for step, title in enumerate(("", *result.objective.steps)):
            checks = [check for check in result.checks if check.step == step]
            here, done = first is not None and first.step == step, result.step_done(step)
            if step and (detail >= Detail.STEPS or (here and detail >= Detail.STEP)):
                mark = "passed" if done else "next" if here else "blocked"
                style = "bold" if here else ""
                lines += self.terminal.item(mark, f"Step {step}: {title}", style, indent=1)
            indent = 3 if step else 1
            for check in checks:
                if check is first:
                    lines += self.problem(check, indent, tail, TRACED.get(detail))
                elif detail >= _needed_to_list(check, done):
                    lines.append(self._one_line(check, indent))
                if detail >= Detail.STEP:
                    lines += self._warning(check, indent)
        return lines

    def problem(
        self, check: Check, indent: int = 0, printed: int = 4, traced: int | None = None
    ) -> list[Text]:
        """A failure in full: the claim, why, the learner's lines and the end of their output."""
        terminal, margin = self.terminal, " " * (indent + 2)
        *lines, last = terminal.item(check.status, check.claim, "bold", indent)
        lines += terminal.spread(last, terminal.text(check.place, "cyan"))
        if check.message:
            lines += terminal.wrap(self.workspace.reword(check.message), lead=margin)
        if check.trace:
            lines += self._trace(check.trace, margin, traced)
        for number, code in (
            [] if check.is_traced else excerpt(self.workspace.folder, check, around=0)
        ):
            if code.strip() and code.strip() not in check.message:
                gutter = terminal.text(f"{margin}{number:>4} │ ", "dim")
                lines.append(terminal.clip(gutter + terminal.text(code, "cyan")))
        if printed and check.output.strip():
            output = self.workspace.reword(check.output).splitlines()
            lines += self.printed("Your code printed:", output, printed, margin)
        return lines

    def _trace(self, trace: Trace, margin: str, most: int | None) -> list[Text]:
        """Each line's note stands beside it or, where there is no room, under it."""
        terminal, shown = self.terminal, trace.around_the_mark(most)
        room = terminal.width - len(margin) - len("> 123 │   ")
        column = max((len(it.code) for it in shown if len(it.code + it.note) <= room), default=0)
        lines = terminal.wrap(f"{trace.heading}:", "dim", margin) if most != 1 else []
        for line in shown:
            gutter = terminal.text(f"{margin}{'>' if line.is_marked else ' '}", "bold red")
            row = gutter + terminal.text(f"{line.number:>4} │ ", "dim")
            row += terminal.text(line.code, "bold cyan" if line.is_marked else "cyan")
            gap = " " * (max(min(column, room - len(line.note)) - len(line.code), 0) + 2)
            if len(line.code + line.note) <= room or not line.note:
                lines.append(
                    terminal.clip(row + terminal.text(f"{gap}{line.note}".rstrip(), "yellow"))
                )
            else:
                lead = terminal.text(f"{margin}      │ {' ' * min(line.depth + 4, 16)}", "dim")
                under = terminal.wrap(line.note, "yellow", lead)
                lines += [terminal.clip(row), *(under if line.is_marked else under[:1])]
        return lines

    def printed(self, title: str, output: Sequence[str], most: int, margin: str = "") -> list[Text]:
        terminal = self.terminal
        if len(output) > most:
            title = f"{title[:-1]} (last {most} lines):"
        gutter = terminal.text(f"{margin}│ ", "dim")
        tail = (terminal.clip(gutter + terminal.text(line[:500])) for line in output[-most:])
        return [terminal.text(margin + title, "dim"), *tail]

    def hints(self, hints: Hints) -> list[Text]:
        lines = self.terminal.wrap(hints.heading, "bold")
        if hints.problem:
            lines += [Text(), *self.problem(hints.problem)]
        for number, hint in enumerate(hints.shown, 1):
            newest = number == len(hints.shown)
            lead = self.terminal.text(f"Hint {number} of {hints.total}  ", "yellow")
            lines += [Text(), *self.terminal.wrap(hint, "bold" if newest else "", lead)]
        return lines

    def notes(self, notes: Sequence[str]) -> list[Text]:
        return [line for note in notes for line in self.terminal.item("warning", note)]

    def _one_line(self, check: Check, indent: int) -> Text:
        terminal = self.terminal
        claim = terminal.text(check.claim, "" if check.status == "failed" else "dim")
        return terminal.clip(Text.assemble(" " * indent, terminal.mark(check.status), " ", claim))

    def _warning(self, check: Check, indent: int) -> list[Text]:
        if check.status != "passed" or not check.message:
            return []
        return self.terminal.item("warning", check.message, "yellow", indent)


def changed_since(results: Sequence[ObjectiveResult]) -> str:
    objectives = sorted((each.objective for each in results), key=lambda each: each.number)
    if len(objectives) == 1:
        return f"{objectives[0].short_label} has changed since it passed."
    kind = "The quests" if objectives[0].is_quest else "Objectives"
    keys = listed([each.key for each in objectives])
    return f"{kind} {keys} have changed since they passed."


def scores(result: Result) -> list[str]:
    score = f"Score: {result.score}/{result.max_score}"
    if result.kept_score == result.score:
        return [score]
    return [
        f"{score} for the code as it is now",
        f"With your kept passes, handing in earns {result.kept_score}/{result.max_score}",
    ]


def _needed_to_list(check: Check, step_done: bool) -> Detail:
    if check.status == "failed":
        return Detail.FAILURES
    return Detail.EVERYTHING if step_done else Detail.UNFINISHED


def show_result(workspace: Workspace, result: Result) -> None:
    terminal, standing = Terminal(), tallies(workspace, result)
    report = Report(terminal, workspace)
    if len(result.objectives) == 1 and not result.changed:
        terminal.show([*report.heading(result.objectives[0]), *report.steps(result.objectives[0])])
    else:
        terminal.show(report.summary(result, standing.is_later))
    if result.changed:
        terminal.show([Text(), *report.changed(result.changed, _CHANGES_SHOWN)])
    terminal.say("")
    terminal.show(report.notes(result.notes))
    if result.passed:
        terminal.say(f"{scores(result)[0]}. Every check passes. Well done!", style="bold green")
    if standing.so_far or not result.passed:
        terminal.show(report.earnings(result, standing))
    if ready := standing.to_hand_in:
        submit = workspace.command("submit")
        terminal.say(f"{ready.assignment.label} is finished. To hand it in, run: {submit}")
    if result.is_done:
        if all(map(result.of, core_objectives())) and not workspace.is_course_source:
            terminal.say(*(f"{offer}, run: {command}" for offer, command in what_next(workspace)))
        return
    _show_pictures(terminal, workspace, result)
    own = next(each for each in result.objectives if not each.is_done)
    terminal.show(report.way_back(own))
    if workspace.has(first := own.objective):
        wanted = "lesson" if workspace.untouched(first) else "hint"
        what = "the lesson" if wanted == "lesson" else "a hint"
        terminal.say(f"For {what}, run: {workspace.command(wanted, first.key)}")


def show_types(workspace: Workspace) -> None:
    from jumpstart.learner.typecheck import check_types

    terminal = Terminal()
    terminal.say("", "Checking types. This costs no points, and the first time takes a moment.")
    problems = check_types(workspace)
    for problem in problems:
        check = Check(
            "Type error", "failed", message=problem.message, file=problem.file, line=problem.line
        )
        terminal.show([Text(), *Report(terminal, workspace).problem(check)])
        if problem.mypy != problem.message:
            terminal.show(terminal.wrap(f"In mypy's words: {problem.mypy}", "dim", "  "))
    if not problems:
        terminal.show(terminal.item("passed", "No type errors."))


def _show_pictures(terminal: Terminal, workspace: Workspace, result: Result) -> None:
    """Write the page for the first failure with pictures, among those that have been shown."""
    failing = [each for each in result.objectives if not each.is_done]
    shown = failing[:1] + [each for each in failing if not workspace.untouched(each.objective)]
    pictured = next((e for e in shown if any(check.figures for check in e.checks)), None)
    if workspace.is_course_source:
        return
    from jumpstart.learner import feedback

    if pictured is None:
        feedback.update_page(workspace, result, failing[0].objective)
        return
    with suppress(OSError):
        page = feedback.write_page(workspace, result, pictured.objective)
        terminal.say(f"For pictures, open this in a browser: {page}")
