"""From whatever one student sent to a folder that the runner can grade."""

import errno
import json
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import core_objectives, find_objective
from jumpstart.course.stages import blank_sources
from jumpstart.errors import UserError
from jumpstart.files.folders import (
    KEPT,
    STATE,
    SUBMISSION_BYTES,
    SUBMISSION_FILES,
    Parts,
    is_litter,
    is_valid_name,
)
from jumpstart.files.tree import Item, Unreadable, descend, list_path
from jumpstart.workspace import kept
from jumpstart.workspace.contents import MANIFEST, has_signs, is_game, is_whole, module_named
from jumpstart.workspace.source import SOURCE_BYTES, Source, read_source

_DEEPEST_FOLDER = 40
_BAD_NAME = {errno.EEXIST, errno.EILSEQ, errno.EINVAL, errno.ENAMETOOLONG, errno.ENOTDIR}

_MOST_ZIPS = 50
_SPARE = re.compile(r"(?<![a-z])(old|backups?|bak|copy)(?![a-z])", re.IGNORECASE)
_COURSE_GAMES = {"starter", "solutions"}
_COURSE_FOLDERS = {*_COURSE_GAMES, "graders", "mistakes", "objectives", "src", "tests"}


@dataclass(frozen=True)
class Choice:
    folder: Parts
    items: list[Item]
    """Everything but the student's other games and their copy of the course."""
    remarks: list[str]


def unpack_game(sources: Sequence[Path], into: Path) -> list[str]:
    """Put the game from one student's files, folders or zips into the empty folder `into`.

    Returns remarks for the instructor, and raises Unreadable if there is no game to grade.
    """
    items: list[Item] = []
    for number, source in enumerate(sources):
        listed = list_path(source)
        if any(earlier.name == source.name for earlier in sources[:number]):
            top = f"{source.stem} ({number}){source.suffix}"
            listed = [replace(each, parts=(top, *each.parts[1:])) for each in listed]
        items += listed
    return unpack_items(items, into)


def unpack_items(items: Sequence[Item], into: Path) -> list[str]:
    with ExitStack() as stack:
        choice = choose_game(items, stack)
        passes = [item for item in choice.items if item.parts == (*choice.folder, *KEPT)]
        choice = replace(choice, items=[it for it in choice.items if it.parts[-2:] != KEPT])
        _check_limits(choice.items)
        helpers = _helpers(choice.items)
        game = [
            replace(item, parts=item.parts[len(choice.folder) :])
            for item in choice.items
            if inside(item.parts, choice.folder) and item.parts != choice.folder
        ]
        files, remarks = _name_modules(game, helpers)
        remarks += _add_loose_modules(files, _loose_modules(choice, files, helpers))
        into.mkdir(parents=True, exist_ok=True)
        left_out = [item.name for parts, item in files.items() if not _copy(item, into, parts)]
        _make_folders(game, into)
        if passes and not _copy_passes(max(passes, key=lambda item: item.upload), into):
            remarks.append("Its kept passes are damaged or too large, so they were left out.")
    if left_out:
        remarks.append(f"Left out as links or unusable names: {', '.join(left_out[:5])}.")
    if absent := [each.module for each in core_objectives() if (each.module,) not in files]:
        remarks.append(f"Not handed in: {', '.join(absent)}.")
    if skipped := _recorded(into, "skipped", "skip"):
        remarks.append(f"Took the course's solution with skip for: {', '.join(skipped)}.")
    if solved := _recorded(into, "solved", "solved"):
        remarks.append(
            f"Began with the course's solution, by new --solved, for: {', '.join(solved)}."
        )
    return choice.remarks + remarks


def skipped_objectives(game: Path) -> list[str]:
    """The keys of the objectives whose solution the student took, with `skip` or `new --solved`."""
    keys = {*_recorded(game, "skipped", "skip"), *_recorded(game, "solved", "solved")}
    return sorted(keys, key=in_order)


def _recorded(game: Path, field: str, origin: str) -> list[str]:
    """Any one of a game's three records is enough."""
    named = [each.objective for each in kept.passes(game) if each.origin == origin]
    for record in game / MANIFEST, game.joinpath(*STATE):
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            named += json.loads(record.read_bytes())[field]
    keys = set()
    for key in named:
        with suppress(UserError):
            keys.add(find_objective(str(key)).key)
    return sorted(keys, key=in_order)


def _copy_passes(item: Item, into: Path) -> bool:
    """Whatever is wrong with a game's kept passes costs nothing but them."""
    with suppress(Unreadable):
        if not item.danger and item.size <= kept.KEPT_BYTES and _copy(item, into, KEPT):
            return bool(kept.passes(into))
    with suppress(OSError):
        into.joinpath(*KEPT).unlink()
    return False


def _check_limits(items: Sequence[Item]) -> None:
    if len(items) > SUBMISSION_FILES:
        raise Unreadable(f"It holds {len(items):,} files. The limit is {SUBMISSION_FILES:,}.")
    if (size := sum(item.size for item in items)) > SUBMISSION_BYTES:
        raise Unreadable(
            f"It unpacks to {size / 1024**2:,.1f} MB. The limit is {SUBMISSION_BYTES // 1024**2} "
            f"MB, and the largest file is {max(items, key=lambda item: item.size).name}."
        )


def _helpers(items: Sequence[Item]) -> set[str]:
    """The files such as player_2.py that are modules in their own right, and no later player.py.

    Either some other file imports one, or it lacks something that the starter defines.
    """
    code = [item for item in items if item.name.lower().endswith(".py") and not item.link]
    suspects = {
        item: module
        for item in code
        if (module := module_named(name := item.parts[-1], with_quests=True))
        and name[:-3].isidentifier()
        and name.lower() != module.rpartition("/")[2]
    }
    imported = {f"{name}.py" for item in code if suspects for name in _source(item).imports}
    return {
        item.parts[-1]
        for item, module in suspects.items()
        if item.parts[-1] in imported
        or not _source(item).definitions >= read_source(paths.STARTER / module).definitions
    }


def _source(item: Item) -> Source:
    return Source(item.name, item.read(SOURCE_BYTES + 1))


def _name_modules(game: list[Item], helpers: set[str]) -> tuple[dict[Parts, Item], list[str]]:
    """The files by where they go, with one version of each module under its proper name."""
    files = {item.parts: item for item in sorted(game, key=lambda item: item.upload)}
    loose = [item for parts, item in files.items() if len(parts) == 1]
    # In a copy of the folder at home, game.py is what ran. Among uploads, game-2.py replaces it.
    names = {parts[0] for parts in files}
    as_at_home = has_signs(names)
    came_whole = is_game(names) and len({item.upload for item in loose}) == 1
    versions = defaultdict(list)
    for item in loose:
        if item.name not in helpers and (module := module_named(item.name)):
            exact = item.name == module
            ran = exact and (as_at_home or (came_whole and is_worked_on(item)))
            versions[module].append(((ran, item.upload, in_order(item.name), exact), item))
    remarks = []
    for module, ranked in sorted(versions.items()):
        *others, chosen = (item for _, item in sorted(ranked, key=lambda pair: pair[0]))
        if chosen.link:
            raise Unreadable(f"{chosen.name} is a link, and links are not followed.")
        for item in chosen, *others:
            if item.name.lower() == module:
                del files[item.parts]
        files[module,] = chosen
        if others or chosen.name != module:
            passed_over = f", and not {', '.join(each.name for each in others)}" if others else ""
            remarks.append(f"For {module}, graded {chosen.name}{passed_over}.")
    return files, remarks


def _loose_modules(
    choice: Choice, files: dict[Parts, Item], helpers: set[str]
) -> list[tuple[str, Item]]:
    """Modules that were sent beside the game, and a side quest's among loose uploads."""
    found = []
    for item in sorted(choice.items, key=lambda item: (item.upload, in_order(item.name))):
        folder, module = item.parts[:-1], module_named(item.parts[-1], with_quests=True)
        if (
            module
            and inside(choice.folder, folder)
            and not item.link
            and item.parts[-1] not in helpers
        ):
            misplaced = "/" in module and not has_signs(parts[0] for parts in files)
            if (folder != choice.folder or misplaced) and is_worked_on(item):
                found.append((module, item))
    return found


def _add_loose_modules(files: dict[Parts, Item], loose: list[tuple[str, Item]]) -> list[str]:
    """A loose module counts if it came later than the game's own, or that one is blank."""
    remarks, from_loose = {}, set()
    for module, item in loose:
        place, name = tuple(module.split("/")), item.parts[-1]
        own = files.get(place)
        if not own or place in from_loose or item.upload > own.upload or not is_worked_on(own):
            files[place] = item
            from_loose.add(place)
            remarks[module] = f"For {module}, graded the loose file {name}."
        else:
            remarks[module] = f"For {module}, graded the game's own, and not the loose {name}."
    return list(remarks.values())


def _make_folders(game: list[Item], into: Path) -> None:
    """A game may expect to save in an empty one."""
    top = next((item.folders for item in game if len(item.parts) == 1 and item.folders), ())
    wanted = (parts for parts in top if not any(is_litter(it, is_folder=True) for it in parts))
    for parts in islice(wanted, SUBMISSION_FILES):
        if len(parts) <= _DEEPEST_FOLDER and all(is_valid_name(it, "auto") for it in parts):
            with suppress(OSError):
                into.joinpath(*parts).mkdir(parents=True, exist_ok=True)


def _copy(item: Item, into: Path, parts: Parts) -> bool:
    unusable = os.name == "nt" and not all(is_valid_name(it, "windows") for it in parts)
    if item.link or unusable or len(parts) > _DEEPEST_FOLDER:
        return False
    target = into.joinpath(*parts)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with item.open() as source, target.open("xb") as copy:
            shutil.copyfileobj(source, copy)
    except OSError as error:
        if error.errno not in _BAD_NAME:
            raise
        return False
    return True


def modules_by_folder(items: Iterable[Item]) -> dict[Parts, list[Item]]:
    folders = defaultdict(list)
    for item in items:
        if module_named(item.parts[-1]):
            folders[item.parts[:-1]].append(item)
    return dict(folders)


def course_folders(items: Iterable[Item]) -> set[Parts]:
    """The folders that are copies of the course, which may have a game inside."""
    children = defaultdict(set)
    for item in items:
        for depth, name in enumerate(item.parts):
            if name == "start.py" or name in _COURSE_FOLDERS:
                children[item.parts[:depth]].add(name)
    return {
        folder
        for folder, names in children.items()
        if "starter" in names and names & {"start.py", "solutions", "graders", "objectives"}
    }


def in_order(name: str) -> tuple[str | int, ...]:
    """A sort key that puts game.zip before game-2.zip, and that before game-10.zip."""
    pieces = re.split(r"(\d{1,18})", re.sub(r"\.(zip|py)$", "", name.casefold()))
    return tuple(int(piece) if n % 2 else piece for n, piece in enumerate(pieces))


def inside(parts: Parts, folder: Parts) -> bool:
    return parts[: len(folder)] == folder


def choose_game(items: Sequence[Item], stack: ExitStack) -> Choice:
    """The latest whole game that the student has worked on."""
    items, damaged = _open_zips(list(items), stack)
    _refuse_dangers(items)
    courses = course_folders(items)
    games = _games(items, courses)
    # A damaged zip ranks as a whole game, so that an older attempt never stands in for it.
    ranks = {item.parts: _rank(item.parts, [item], True, True) for item in damaged}
    ranks |= {
        folder: _rank(folder, modules, _is_whole(modules), any(map(is_worked_on, modules)))
        for folder, modules in games.items()
    }
    if not ranks:
        raise Unreadable(_no_game(items, bool(courses)))
    best, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
    problems = {item.parts: problem for item, problem in damaged.items()}
    if best not in games:
        raise problems[best]

    remarks = [f"Passed over: {problem}" for problem in problems.values()]
    if rivals := [_show(folder) for folder in others if folder in games]:
        remarks.append(f"Graded {_show(best)}, and not {', '.join(rivals[:5])}.")
    apart = [folder for folder in others if not inside(best, folder)] + list(courses)
    kept = [
        item
        for item in items
        if inside(item.parts, best) or not any(inside(item.parts, folder) for folder in apart)
    ]
    if best in courses:
        kept = [item for item in kept if not _is_course_file(item.parts, courses)]
    return Choice(best, kept, remarks)


def _open_zips(sent: list[Item], stack: ExitStack) -> tuple[list[Item], dict[Item, Unreadable]]:
    """Zips that lie inside a game are only its files, and stay shut."""
    found: list[Item] = []
    opened: set[Item] = set()
    damaged: dict[Item, Unreadable] = {}

    def visit(items: list[Item]) -> list[Item]:
        games = [
            folder
            for folder, modules in modules_by_folder(items).items()
            if _is_whole(modules) and any(map(is_worked_on, modules))
        ]
        zips = [it for it in items if it.is_zip and not any(inside(it.parts, at) for at in games)]
        found.extend(items)
        opened.update(zips)
        return zips if len(opened) <= _MOST_ZIPS else []

    descend(sent, visit, damaged.__setitem__, stack)
    if len(opened) > _MOST_ZIPS:
        raise Unreadable(f"It holds more than the limit of {_MOST_ZIPS} zips.")
    return [item for item in found if item not in opened], damaged


def _is_whole(modules: Iterable[Item]) -> bool:
    return is_whole(each.parts[-1] for each in modules)


def _games(items: list[Item], courses: set[Parts]) -> dict[Parts, list[Item]]:
    found = modules_by_folder(item for item in items if not _is_course_file(item.parts, courses))
    found = {
        folder: modules
        for folder, modules in found.items()
        if folder[-2:] != ("graders", "experiments")
        and not any(inside(folder, (*game, "quests")) for game in found)
    }
    # With nothing beside it, a folder called solutions holds the student's own.
    own = {folder: each for folder, each in found.items() if not _COURSE_GAMES & set(folder[-1:])}
    return own or found


def _is_course_file(parts: Parts, courses: set[Parts]) -> bool:
    return any(inside(parts, top) and parts[len(top)] in _COURSE_FOLDERS for top in courses)


def _rank(folder: Parts, files: list[Item], whole: bool, worked_on: bool) -> tuple[object, ...]:
    return worked_on, whole, max(each.upload for each in files), rank_by_name(folder)


def rank_by_name(folder: Parts) -> tuple[int, list[tuple[int, tuple[str | int, ...]]]]:
    """Larger for the folder that is likelier to hold the game that was meant."""
    spares = sum(map(is_spare, folder))
    # my-game is the one that the course works in, so it outranks its neighbours.
    # The last entry makes a folder outrank those inside it.
    return -spares, [*((name.startswith("my-game"), in_order(name)) for name in folder), (2, ())]


def is_spare(name: str) -> bool:
    return bool(_SPARE.search(name))


def is_worked_on(module: Item) -> bool:
    try:
        text = _source(module).text
    except Unreadable:
        return True
    blanks = blank_sources(module_named(module.parts[-1], True) or "")
    return text.split() not in [each.split() for each in blanks]


def _refuse_dangers(items: Iterable[Item]) -> None:
    for item in items:
        if item.danger and item.parts[-2:] != KEPT:
            raise Unreadable(f"{item.name} {item.danger}.")


def _no_game(items: list[Item], has_course: bool) -> str:
    if has_course:
        return "It is a copy of the course with no game in it. starter/ is never graded."
    if not items:
        return "It holds no files."
    names = ", ".join(item.name for item in items[:3]) + (" and more" if len(items) > 3 else "")
    return f"It holds none of the game's modules, only {names}."


def _show(folder: Parts) -> str:
    return "/".join(folder) or "the loose files"
