"""What `export` does and says: which game is meant, where its page goes, and what is in it."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, Objective, core_objectives, find_quest
from jumpstart.display.terminal import Terminal
from jumpstart.display.text import counted, in_brief
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.files.folders import EXPORTED, files_in, is_export
from jumpstart.files.text import decode_source
from jumpstart.learner import crashes
from jumpstart.rules.mapfile import things_file
from jumpstart.web import cargo, runtime
from jumpstart.web.obstacles import Obstacle
from jumpstart.web.packing import CannotCarry, DoesNotStart, Packed, megabytes, pack
from jumpstart.web.page import page_html
from jumpstart.web.trial import Trial
from jumpstart.workspace import Workspace, launch
from jumpstart.workspace.naming import Place

_KINDS = {
    "Code": (".py",),
    "Pictures": cargo.PICTURES,
    "Sounds": cargo.SOUNDS,
    "Fonts": cargo.FONTS,
    "Maps": cargo.MAPS,
}
_MOST_OBSTACLES = 20
_ONLY_AT_HOME = (
    "To keep a line for your own computer, import sys and put the line under this one:\n"
    '  if sys.platform != "emscripten":'
)
_HOME = r"(?:[A-Z]:[/\\]+Users[/\\]+|(?<![\w/])/(?:Users|home)/)\w+"
_TOO_LARGE_FOR_EMAIL = 18 * 1024**2


def export(
    workspace: Workspace,
    name: str | None,
    out: Path | None,
    pyodide: Path | None,
    announce: Callable[[str], object],
) -> None:
    script, quest = _game_called(workspace, name)
    stem = quest.name if quest else Path(script).stem
    path = _destination(out or workspace.folder, f"{stem}.html")
    checked = pyodide and runtime.find(pyodide)
    packed = _pack(workspace, script, quest)
    packed, notes = _as_it_is_played(workspace, packed, quest)
    title = packed.title.strip() or (quest.title if quest else "My game")
    files = packed.files | {f"{folder}/": b"" for folder in packed.folders}
    html = page_html(checked or runtime.find(None, announce), files, script, title)
    write_atomically(_destination(path), html.encode("utf-8", "replace") + EXPORTED)
    again = workspace.command(
        "export", *filter(None, [name]), *(["--out", str(out)] if out else [])
    )
    _show(workspace, packed, path, [*notes, *_warnings(workspace, packed, quest)], again)


def _game_called(workspace: Workspace, name: str | None) -> tuple[str, Objective | None]:
    """The script to run, and the quest if it is one."""
    if name is None:
        launch.require_files(workspace, None)
        return GAME, None
    try:
        quest = find_quest(name)
    except UserError as error:
        if script := _own_script(workspace.folder, name):
            return script, None
        raise UserError(
            f"{error}\nFor a project of your own, give its folder in quests, or its .py file."
        ) from None
    launch.require_files(workspace, quest)
    return quest.script, quest


def _own_script(folder: Path, name: str) -> str | None:
    """A file by its path from here or from the game, or a project by its folder's name."""
    scripts = [it for it in files_in(folder) if it.endswith(".py")]
    typed = name.replace("\\", "/").strip("/")
    meant = {typed, f"{typed}.py"}
    with suppress(ValueError, OSError):
        meant.add(Path(name).resolve().relative_to(folder).as_posix())
    if exact := meant.intersection(scripts):
        return min(exact)
    inside = [it for it in scripts if posixpath.dirname(it) in (*meant, f"quests/{typed}")]
    usual = (f"{posixpath.basename(typed).replace('-', '_')}.py", "main.py", GAME)
    likely = [it for it in inside if posixpath.basename(it) in usual] or inside
    likely = likely or [it for it in scripts if posixpath.basename(it) in meant]
    if len(likely) > 1:
        raise UserError(f"{name} could be {in_brief(likely)}. Give the file that starts the game.")
    return likely[0] if likely else None


def _destination(out: Path, usual_name: str = "") -> Path:
    path = out.expanduser().resolve()
    if path.is_dir():
        path /= usual_name
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError(
            f"--out takes a folder that exists or a name that ends in .html, not {out}."
        )
    if path.exists() and not is_export(path):
        raise UserError(
            f"{path} is there already, and `export` did not make it, so nothing was changed.\n"
            "Rename it, or choose another name with --out."
        )
    return path


def _pack(workspace: Workspace, script: str, quest: Objective | None) -> Packed:
    check = workspace.command("check", *([quest.key] if quest else []))
    clues = f"\nFor more clues, run: {check}" if quest or script == GAME else ""
    refusal = "Your game does not start, so nothing was written.\n"
    if strays := crashes.stray_problems(workspace.folder):
        raise UserError(refusal + "".join(map(crashes.as_text, strays)).rstrip())
    try:
        return pack(workspace.folder, script)
    except CannotCarry as refused:
        raise UserError(_cannot_carry(workspace, refused.obstacles)) from None
    except DoesNotStart as failure:
        trial = failure.trial
    if trial.fault and trial.fault.kind == "todo" and (place := trial.fault.place):
        raise UserError(
            "Your game is not finished yet, so nothing was written. "
            f"It stops at the todo line at {place.file}:{place.line}.\n"
            f"To go on with it, run: {workspace.command(*(['watch', quest.key] if quest else []))}"
        )
    raise UserError(refusal + workspace.reword(_why_not(workspace, script, trial)) + clues)


def _why_not(workspace: Workspace, script: str, trial: Trial) -> str:
    if trial.mishap:
        return crashes.as_text(crashes.mishap_problem(trial.mishap))
    if trial.fault:
        return crashes.as_text(crashes.fault_problem(trial.fault, workspace.folder, script))
    return f"\n{script} ran, but it never showed a window.\n"


def _cannot_carry(workspace: Workspace, obstacles: list[Obstacle]) -> str:
    places = len({each.place for each in obstacles})
    lines = [
        f"A web page cannot carry {counted(places, 'line')} of your game, so nothing was written."
    ]
    for each in obstacles[:_MOST_OBSTACLES]:
        code = workspace.source(each.place.file).lines[each.place.line - 1].strip()
        lines += [
            "",
            f"{each.place}: {code[:100]}",
            *(f"  {it}" for it in each.message.split("\n")),
        ]
    if len(obstacles) > _MOST_OBSTACLES:
        lines += ["", f"Those are the first {_MOST_OBSTACLES}."]
    return "\n".join([*lines, "", _ONLY_AT_HOME])


def _as_it_is_played(
    workspace: Workspace, packed: Packed, quest: Objective | None
) -> tuple[Packed, list[str]]:
    """`play` lends a workshop its practice map, and so does its page."""
    practice = launch.practice_map(workspace, quest) if quest and quest.grows_game else None
    own = launch.own_map(workspace)
    if not practice or not own:
        return packed, []
    lent = {own: practice, things_file(own): things_file(practice)}
    files = packed.files | {
        place.relative_to(workspace.folder).as_posix(): source.read_bytes()
        for place, source in lent.items()
        if source.is_file()
    }
    note = f"Your map has nothing for this workshop yet, so the page has {practice.name} instead."
    return replace(packed, files=files), [note]


def _warnings(workspace: Workspace, packed: Packed, quest: Objective | None) -> Iterator[str]:
    if not packed.is_tried:
        yield "You have changed the givens, so the game could not be tried. Play the page first."
    parts = [*(core_objectives() if packed.script == GAME else ()), *filter(None, [quest])]
    if waiting := [it for it in parts if it.module not in packed.files or workspace.untouched(it)]:
        yield (
            f"Your game is not finished: it has nothing from {waiting[0].label} yet. "
            "The page plays it as far as you have got."
        )
    for place, words in _private_words(workspace, packed):
        yield f"{place} says {words}. To keep that to yourself, take it out and export again."


def _private_words(workspace: Workspace, packed: Packed) -> Iterator[tuple[Place, str]]:
    """Files go in unchanged. This is where each first has a home folder or the learner's name."""
    student = str(workspace.read_state().other.get("student", ""))
    private = re.compile(_HOME + rf"|\b{re.escape(student)}\b" * bool(student), re.IGNORECASE)
    for name, content in packed.files.items():
        if not name.startswith("given/") and b"\0" not in content:
            text = decode_source(content)
            if found := private.search(text):
                yield Place(name, text.count("\n", 0, found.start()) + 1), found[0]


def _show(workspace: Workspace, packed: Packed, path: Path, notes: list[str], again: str) -> None:
    terminal = Terminal()

    def row(label: str, text: str) -> None:
        terminal.show(terminal.wrap(text, lead=terminal.text(f"  {label:<10}", "cyan")))

    terminal.say(f"These {len(packed.files)} files went in:", style="bold")
    own = [it for it in packed.files if not it.startswith("given/")]
    for label in *_KINDS, "Other":
        if names := [_short(it) for it in own if _kind(it) == label]:
            row(label, ", ".join(sorted(names)))
    if givens := len(packed.files) - len(own):
        row("Givens", f"{counted(givens, 'file')} from given/")

    terminal.say("Everything else stays on your computer.", style="bold")
    usual = workspace.supplied_files.keys() | {each.module for each in workspace.objectives}
    if unused := [it for it in packed.left_out if it not in usual and not it.startswith("runs/")]:
        row("Not used", in_brief(unused))
    if packed.saved:
        row("Saved", f"{in_brief(packed.saved)} (each player starts afresh)")

    size = path.stat().st_size
    if size > _TOO_LARGE_FOR_EMAIL:
        notes = [*notes, "The page may be too large for an email. Use a shared drive."]
    terminal.say("")
    terminal.show(line for note in notes for line in terminal.item("warning", note))
    terminal.say(
        *[""] * bool(notes), f"Your game is one web page ({megabytes(size)}):", style="bold"
    )
    terminal.say(f"  {path}", style="bold cyan")
    closing = (
        "Open it in a browser, then send that one file to a friend. It plays offline.",
        "Anyone who has the page can read your code from it, comments and all.",
        f"Whenever you change your game, run: {again}",
    )
    terminal.show(terminal.wrap("\n".join(closing)))


def _kind(name: str) -> str:
    return next((it for it, endings in _KINDS.items() if name.lower().endswith(endings)), "Other")


def _short(name: str) -> str:
    """A resource by the name that the code knows it by."""
    return posixpath.basename(name) if name.startswith(f"{paths.RESOURCES.name}/") else name
