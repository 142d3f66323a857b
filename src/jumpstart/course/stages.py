"""The game at any stage, made from the marked solutions.

`python -m jumpstart.course.stages` rewrites starter/ from solutions/. A gap is one line, or a
block that may hold lines to show until it is solved:

    door.open()  # >>> 1.3 Open the door.

    # >>> 1.1 Choose a password.
    # | PASSWORD = ""
    PASSWORD = "sesame"
    # <<<
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from jumpstart.course import paths, wiring
from jumpstart.course.objectives import GAME, Objective, core_objectives
from jumpstart.errors import UserError
from jumpstart.files.text import decode_source
from jumpstart.files.writing import write_files

_MARK = re.compile(
    r"(?P<indent> *)(?P<code>.*?) *# >>> (?P<key>[\w-]+)\.(?P<step>\d+) (?P<task>.+)"
)
_PLACEHOLDER = re.compile(r"( *)# \| ?(.*)")
_END = "# <<<"
_PRACTICE = re.compile(r"^ *given\.\w+\(.*\)  # For practice\b.*\n", re.MULTILINE)


def fill(source: str, solved: Collection[str]) -> str:
    """`source` with its markers gone. `solved` holds objectives ("6") or single steps ("6.2")."""
    return "".join(line + "\n" for line in _block(iter(source.splitlines()), solved, True))


def keep_marks(source: str, revealed: Collection[str]) -> str:
    """`source` still marked for the `revealed` objectives, and without the answers to the rest."""
    return "".join(line + "\n" for line in _block(iter(source.splitlines()), revealed, False))


class Gap(NamedTuple):
    comment: str
    """What stands in it until it is solved, followed by the placeholders."""
    placeholders: list[str]
    answer: list[str]
    """Without the gaps inside it."""


def gaps(source: str, key: str) -> Iterator[Gap]:
    """One objective's gaps in a marked source, from the top, even those in another's answer."""
    lines = source.splitlines()
    for number, line in enumerate(lines, 1):
        if (mark := _MARK.fullmatch(line)) and mark["key"] == key:
            comment, *placeholders = _gap(mark, iter(lines[number:]), (), True)
            answer = _gap(mark, iter(lines[number:]), [key], True)
            yield Gap(comment, placeholders, [it for it in answer if it.lstrip()[:1] != "#"])


def _block(lines: Iterator[str], solved: Collection[str], unmark: bool) -> Iterator[str]:
    for line in lines:
        if line.strip() == _END:
            return
        mark = _MARK.fullmatch(line)
        yield from _gap(mark, lines, solved, unmark) if mark else [line]


def _gap(
    mark: re.Match[str], lines: Iterator[str], solved: Collection[str], unmark: bool
) -> Iterator[str]:
    """`lines` are those after the mark. A block's are used up."""
    indent, key = mark["indent"], mark["key"]
    body = [indent + mark["code"]] if mark["code"] else list(_block(lines, solved, unmark))
    if key not in solved and f"{key}.{mark['step']}" not in solved:
        owner = f"Objective {key}, step" if key.isdigit() else "Step"
        yield f"{indent}# {owner} {mark['step']}: {mark['task']}"
        yield from ((m[1] + m[2]).rstrip() for m in map(_PLACEHOLDER.fullmatch, body) if m)
    elif unmark:
        yield from (each for each in body if not _PLACEHOLDER.fullmatch(each))
    else:
        yield from [mark[0]] if mark["code"] else [mark[0], *body, indent + _END]


def has_solution(objective: Objective) -> bool:
    """False in a class edition, for the objectives that the instructor has not revealed."""
    return (paths.SOLUTIONS / objective.module).is_file()


def require_solution(objective: Objective) -> None:
    if not has_solution(objective):
        raise UserError(
            f"This edition of the course does not hold the solution to {objective.label}. "
            "Try a hint, or ask your teacher."
        )


def starter_source(module: str) -> str:
    return (paths.STARTER / module).read_text(encoding="utf-8-sig")


def blank_sources(module: str) -> tuple[str, str]:
    """The starter, and the starter without its lines for practice, as older games have it."""
    source = starter_source(module)
    return source, _PRACTICE.sub("", source)


def modules_at(stage: int) -> dict[str, str]:
    """The modules with the first `stage` objectives solved, and nothing later."""
    solved = core_objectives()[:stage]
    modules = {each.module: starter_source(each.module) for each in core_objectives()}
    for objective in solved:
        require_solution(objective)
        modules[objective.module] = fill(
            marked_solution(objective.module), [each.key for each in solved]
        )
    return modules


def solution_source(objective: Objective) -> str:
    """The objective's own module, as it stands once that objective is solved."""
    if not objective.is_quest:
        return modules_at(objective.number)[objective.module]
    require_solution(objective)
    return fill(marked_solution(objective.module), [objective.key])


def is_solution(objective: Objective, source: str) -> bool:
    return has_solution(objective) and source == solution_source(objective)


def partly_solved(objective: Objective, steps: int) -> str:
    """The objective's own module with its first steps done."""
    require_solution(objective)
    return fill(
        marked_solution(objective.module), [f"{objective.key}.{n + 1}" for n in range(steps)]
    )


def write_quest(folder: Path, quest: Objective, solved: bool = False) -> None:
    """Put a side quest into a game that does not have it yet. A solved workshop is wired in."""
    files = {quest.module: solution_source(quest) if solved else starter_source(quest.module)}
    if solved and quest.grows_game:
        files[GAME] = wiring.wire(decode_source((folder / GAME).read_bytes()), quest)
    write_files(folder, {**files, **quest.supplied_files})


def write_game(folder: Path, stage: int) -> None:
    """Put a complete game into a folder that holds none yet."""
    write_files(folder, {**modules_at(stage), **paths.supplied_files()})


def generate_starters() -> dict[str, str]:
    names = (path.relative_to(paths.SOLUTIONS).as_posix() for path in paths.SOLUTIONS.rglob("*.py"))
    return {name: fill(marked_solution(name), ()) for name in sorted(names)}


def marked_solution(module: str) -> str:
    return (paths.SOLUTIONS / module).read_text(encoding="utf-8-sig")


if __name__ == "__main__":
    write_files(paths.STARTER, generate_starters())
