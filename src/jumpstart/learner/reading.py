"""What `lesson`, `hint`, `solution` and `quest` print."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement
from rich.padding import Padding
from rich.syntax import Syntax
from rich.text import Text
from rich.theme import Theme

from jumpstart.course import stages
from jumpstart.course.objectives import (
    Objective,
    from_scratch_quests,
    game_objectives,
    separate_quests,
    workshops,
)
from jumpstart.course.stages import starter_source
from jumpstart.display import invocation, keys
from jumpstart.display.invocation import respell
from jumpstart.display.terminal import Pager, Terminal, read
from jumpstart.files import write_atomically
from jumpstart.grading.result import ObjectiveResult, Result
from jumpstart.learner import feedback
from jumpstart.learner.due import cost_of_skipping
from jumpstart.learner.progress import next_hint
from jumpstart.learner.report import Report
from jumpstart.workspace import Workspace, supplies

_PICTURE = re.compile(r"!\[([^\]]*)\]\([^)]*\)")
_COMFORTABLE_WIDTH = 88
# Only the terminal's own colours, which suit its background whether that is light or dark.
_THEME = Theme({"markdown.code": "cyan", "markdown.link_url": "underline"})


def show_lesson(workspace: Workspace | None, objective: Objective) -> None:

    terminal, page = Terminal(), None
    if workspace:
        with suppress(OSError):
            page = feedback.write_lesson(workspace, objective)

    def other_key(key: str) -> None:
        if page and key == "f":
            feedback.open_page(page)

    if keys.can_read_keys() and terminal.console.is_terminal:
        where = "(press f to see it)" if page else ""
        legend = [("f", "with pictures")] * bool(page) + [("q", "quit")]
        lesson = Pager(terminal, lambda: lesson_lines(terminal, objective, where), legend)
        read(lesson, other_key)
    else:
        terminal.show([*lesson_lines(terminal, objective), Text()])
    if page:
        terminal.say(f"For the lesson with its pictures, open this in a browser: {page}")


def show_hint(workspace: Workspace, result: ObjectiveResult) -> None:
    terminal, objective = Terminal(), result.objective
    hints = next_hint(workspace, result)
    terminal.show(Report(terminal, workspace).hints(hints))
    if len(hints.shown) < hints.total:
        terminal.say("", f"For a bigger hint, run: {workspace.command('hint', objective.key)}")
    elif hints.total and result.kept:
        restore = workspace.command("restore", objective.key)
        terminal.say("", f"That was the last hint. To bring back what passed, run: {restore}")
    elif hints.total:
        terminal.say("", "That was the last hint for this step. Try explaining it to someone.")
        if stages.has_solution(objective):
            skip = workspace.command("skip", objective.key)
            terminal.say(f"If you are really stuck, run: {skip}", *cost_of_skipping([objective]))
    feedback.update_page(workspace, Result((result,)), objective)


def show_solution(objective: Objective, files: Mapping[str, str]) -> None:
    terminal = Terminal()
    terminal.say(f"One way to write {objective.label}. Yours may differ and be just as right.")
    for name, source in files.items():
        terminal.say("", f"── {name} ".ljust(terminal.width, "─"), style="bold magenta")
        terminal.show([Syntax("", "python", theme="ansi_light").highlight(source.rstrip())])


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(self.text.plain, "bold" if self.tag == "h3" else "bold magenta")


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = str(self.text).rstrip()
        syntax = Syntax(code, self.lexer_name, theme="ansi_light", word_wrap=True)
        yield Padding(syntax, (0, 0, 0, 4))


class _Lesson(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = {
        **Markdown.elements,
        "heading_open": _Heading,
        "fence": _Code,
        "code_block": _Code,
    }


def lesson_lines(terminal: Terminal, objective: Objective, pictures: str = "") -> list[Text]:
    """`pictures` says where the pictures can be seen."""
    source = respell(objective.lesson.read_text(encoding="utf-8"))
    label = f"Picture {pictures}".strip()
    source = _PICTURE.sub(lambda picture: f"*[{label}: {picture[1]}]*", source)
    console = terminal.console
    options = console.options.update(width=min(terminal.width, _COMFORTABLE_WIDTH))
    with console.use_theme(_THEME):
        rows = console.render_lines(_Lesson(source, hyperlinks=False), options, pad=False)
    lines = [
        Text.assemble(*((terminal.text(s.text).plain, s.style or "") for s in r)) for r in rows
    ]
    for line in lines:
        line.rstrip()
    return lines


def show_quests(workspace: Workspace | None) -> None:
    terminal = Terminal()
    passed = workspace.read_state().passed if workspace else []
    for heading, quests in (
        ("Workshops grow your own game, after objective 8. Do them in any order.", workshops()),
        ("Then write a whole game, from an empty file.", from_scratch_quests()),
        ("Side quests are other games. The first ones are the shortest.", separate_quests()),
    ):
        terminal.say(heading, "")
        for quest in quests:
            added = workspace and quest in workspace.quests
            mark = "passed" if quest.key in passed else "added" if added else ""
            name = terminal.text(quest.name.ljust(13), "bold magenta")
            terminal.show(terminal.wrap(quest.summary + f" ({mark})" * bool(mark), lead=name))
        terminal.say("")
    command = workspace.command if workspace else invocation.command
    terminal.say(f"To begin one, run: {command('quest', 'NAME')}")


def add_quest(workspace: Workspace, quest: Objective) -> list[str]:
    """Write whatever of the quest is not there yet. Returns what to tell the learner."""
    if (workspace.folder / quest.module).is_file():  # on Windows, whatever its capitals
        told = [f"You already have {quest.module}, and it stays as it is."]
    else:
        write_atomically(workspace.folder / quest.module, starter_source(quest.module))
        told = [f"{quest.label} is ready. Your file is {workspace.folder / quest.module}"]
    supplies.restore(workspace)
    state = workspace.read_state()
    if any(each.key not in (*state.passed, *state.skipped) for each in game_objectives()):
        told.append("It uses your own modules, so finish the eight objectives before you play it.")
    return [*told, f"For its lesson and checks, run: {workspace.command('watch', quest.key)}"]
