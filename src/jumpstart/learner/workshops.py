"""What `skip`, `reset` and `solution` do to the rest of the game for a workshop."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from jumpstart.course import stages, wiring
from jumpstart.course.objectives import GAME, Objective, core_objectives, game_objectives
from jumpstart.display.text import in_brief
from jumpstart.errors import UserError
from jumpstart.grading.result import Result
from jumpstart.workspace import Workspace
from jumpstart.workspace.launch import core_map_name
from jumpstart.workspace.source import sources_in

Files = dict[str, str]
Trial = Callable[[Mapping[str, str], list[Objective]], Result]
"""Grades a copy of the game that has these files in place of its own."""


def plan_skip(workspace: Workspace, workshop: Objective, trial: Trial) -> tuple[Files, list[str]]:
    """The least change that makes the workshop pass and breaks nothing, and what to say of it."""
    others = [each for each in workspace.objectives if not each.is_quest or each.grows_game]
    now = trial({}, [each for each in others if each != workshop])
    passing = [each.objective for each in now.objectives if each.passed]
    state = workspace.read_state()
    earned = {*state.passed, *state.skipped, *(each.key for each in passing)}
    if unearned := [each for each in game_objectives() if each.key not in earned]:
        raise UserError(
            f"A workshop grows the finished game, so {unearned[0].label} has to pass first. "
            f"Nothing was changed.\nTo go on with it, run: {workspace.command()}"
        )
    own = {workshop.module: stages.solution_source(workshop)}
    for files, remarks in _ways_in(workspace, workshop):
        if trial(own | files, [*passing, workshop]).passed:
            see = f"To see it, run: {workspace.command('play', workshop.key)}"
            return own | files, [*remarks, see]
    raise UserError(
        f"The solution to {workshop.label} does not fit your game as it is now, so nothing was "
        f"changed.\nIf the game has a fault, mend that first. To look for one, run: "
        f"{workspace.command('check')}\nTo see the solution at work in a game of its own, run: "
        f"{workspace.command('new', 'example', '--solved', 'all').partition(' --dir')[0]}"
    )


def plan_reset(workspace: Workspace, workshop: Objective) -> tuple[Files, list[str]]:
    """The course's lines come out of game.py. The learner's own stay, and are pointed out."""
    files, remarks = {}, []
    for source in sources_in(workspace.folder) if workshop.grows_game else ():
        text = wiring.unwire(source.text, workshop)
        if text != source.text:
            files[source.name] = text
            remarks.append(f"The solution's lines have been taken out of {source.name}.")
        if lines := wiring.lines_using(text, workshop):
            remarks.append(
                f"{source.name} still uses your old {workshop.module}, on "
                f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}. The game will not "
                "start until you write those parts again, or put a # in front of each such line."
            )
    return files, remarks


def wired_game(workshop: Objective) -> str:
    """The course's own game.py, with the solution's lines in it."""
    return wiring.wire(stages.modules_at(len(game_objectives()))[GAME], workshop)


def _ways_in(workspace: Workspace, workshop: Objective) -> Iterator[tuple[Files, list[str]]]:
    map_name = core_map_name(workspace)
    texts = {it.name: wiring.unwire(it.text, workshop) for it in sources_in(workspace.folder)}
    users = [name for name, text in texts.items() if wiring.lines_using(text, workshop)]
    marked = f"In {GAME}, each of its lines ends with: # {workshop.name} workshop"

    with suppress(wiring.NoPlace):
        files = {name: wiring.switch_off(texts[name], workshop) for name in users}
        files[GAME] = wiring.wire(files.get(GAME, texts.get(GAME, "")), workshop, map_name)
        off = f"Your lines in {in_brief(users)} that used your old file are now comments."
        yield files, [marked, *[off] * bool(users)]

    course = stages.modules_at(len(core_objectives()))
    files = {name: course[name] for name in (GAME, *users) if name in course}
    for each in workspace.quests:
        is_solved = each.grows_game and stages.is_solution(each, workspace.source(each.module).text)
        if is_solved or each == workshop:
            files[GAME] = wiring.wire(files[GAME], each, map_name)
    lost = (
        f"It did not fit your own {in_brief(list(files))}, so you have the course's. What you had "
        "added there is now only in the backup. Copy across whatever you want to keep."
    )
    yield files, [marked, lost]
