"""Running the learner's game in a real window."""

import codecs
import importlib
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, Objective, core_objectives, game_objectives
from jumpstart.display.pictures import read_skin
from jumpstart.display.text import in_brief
from jumpstart.errors import UserError
from jumpstart.rules.mapfile import MapError, read_map, read_things, things_file, write_clean_copy
from jumpstart.rules.sketch import read_map_or_sketch
from jumpstart.workspace import Workspace, supplies

_FOLLOWING = Path(__file__).with_name("following.py")
_POLL_SECONDS = 0.15


class Process:
    """Python in a process of its own, where neither SDL nor the learner's code can do harm.

    Read `output()` to its end, then `close()`.
    """

    def __init__(
        self,
        arguments: Sequence[str | Path],
        folder: Path = paths.PACKAGE.parent,  # not the learner's, whose modules could shadow ours
        skin: Path | None = None,
        live_map: Path | None = None,
        share_stdin: bool = False,
    ) -> None:
        settings = {
            "PYTHONIOENCODING": "utf-8",
            "JUMPSTART_SKIN": skin and skin.resolve(),
            "JUMPSTART_MAP": live_map,
            "JUMPSTART_RELOAD": live_map and "1",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-B", *arguments],
            cwd=folder,
            env={k: str(v) for k, v in {**os.environ, **settings}.items() if v is not None},
            stdin=None if share_stdin else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )

    def output(self, news: Callable[[], str] = str) -> Iterator[str]:
        """What it prints, as that comes, until it ends. `news` is asked a few times a second."""
        printed: queue.Queue[str | None] = queue.Queue(maxsize=16)
        threading.Thread(target=self._listen, args=(printed,), daemon=True).start()
        polled = time.monotonic()
        while True:
            with suppress(queue.Empty):
                if (text := printed.get(timeout=_POLL_SECONDS)) is None:
                    break
                yield text.replace("\r\n", "\n")
            if time.monotonic() - polled >= _POLL_SECONDS:
                polled = time.monotonic()
                yield from filter(None, [news()])
        self._process.wait()

    @property
    def crashed(self) -> bool:
        """Whether it was the system that ended it."""
        return self._process.wait() not in range(256)

    def close(self) -> int:
        """End it if need be, and return its exit code."""
        self._process.kill()  # SDL swallows anything gentler
        return self._process.wait()

    def _listen(self, printed: "queue.Queue[str | None]") -> None:
        pipe = self._process.stdout
        assert pipe
        try:
            chunks = iter(lambda: pipe.read(65536), b"")
            for text in codecs.iterdecode(chunks, "utf-8", "replace"):
                printed.put(text)
        finally:
            pipe.close()
            printed.put(None)


class LiveMap:
    def __init__(self, source: Path) -> None:
        self._source = source
        self._seen = self._read = self._stamp()
        self._tilemap = read_map_or_sketch(source)
        self._broken = False

    def copy_into(self, folder: Path) -> Path:
        self._copy = folder / self._source.name
        write_clean_copy(self._copy, self._tilemap)
        return self._copy

    def poll(self) -> str:
        """News of a save, if there is any. A file is read once it has held still for one poll."""
        before, self._seen = self._seen, self._stamp()
        if self._seen != before or self._seen == self._read:
            return ""
        self._read = self._seen
        try:
            tilemap = read_map_or_sketch(self._source)
            if tilemap != self._tilemap:
                write_clean_copy(self._copy, tilemap)
            elif not self._broken:
                return ""
        except (MapError, OSError) as error:
            self._broken = True
            return f"{error}\nThe game keeps the old map until you save again.\n"
        moved = tilemap.things != self._tilemap.things
        self._tilemap, self._broken = tilemap, False
        again = " Its things have changed: to see them, start the game again." * moved
        return f"Reloaded {self._source.name}.{again}\n"

    def _stamp(self) -> list[tuple[int, int]]:
        found = []
        with suppress(OSError, ValueError):  # a folder such as / has no name to change
            found.append(self._source.stat())
            found.append(things_file(self._source).stat())
        return [(status.st_mtime_ns, status.st_size) for status in found]


class Game:
    """A game in its real window. Read `output()` to its end, then `close()`."""

    def __init__(
        self,
        workspace: Workspace,
        map_file: Path | None = None,
        skin: Path | None = None,
        share_stdin: bool = False,
        quest: Objective | None = None,
    ) -> None:
        require_files(workspace, quest)
        self.workspace = workspace
        self._opening = ""
        self.script = quest.script if quest else choose_script(workspace)
        if skin:
            read_skin(skin)
        arguments: list[str | Path] = [self.script]
        if quest and not quest.plays_core_maps:
            if map_file:
                check_level(quest, map_file)
                arguments, map_file = [self.script, map_file.resolve()], None
        elif map_file is None and self.script == GAME:
            map_file = own_map(workspace)
            if quest and (practice := practice_map(workspace, quest)):
                map_file = practice
                self._opening = (
                    f"Your map has nothing for this workshop yet, so this is {practice.name}.\n"
                )
        self._map = LiveMap(map_file) if map_file else None
        self._scratch = tempfile.TemporaryDirectory(prefix="jumpstart-")
        self.notes = Path(self._scratch.name)
        """The folder in which following.py records a crash. It is there until `close()`."""
        copy = self._map.copy_into(self.notes / "map") if self._map else None
        arguments = [_FOLLOWING, self.notes, *arguments]
        self._process = Process(arguments, workspace.folder, skin, copy, share_stdin)

    def output(self) -> Iterator[str]:
        """What the game prints, and news of its map, as they come, until the game ends."""
        news = self._map.poll if self._map else str
        yield from filter(None, [self._opening])
        yield from map(self.workspace.reword, self._process.output(news))
        yield from filter(None, [self.workspace.reword(self.last_words())])

    @property
    def crashed(self) -> bool:
        """Whether it was the system that ended it."""
        return self._process.crashed

    def last_words(self) -> str:
        if not self.crashed:
            return ""
        return (
            "\nThe game was stopped suddenly. That can happen when a window or a renderer is "
            f"used after it is closed.\nFor clues, run: {self.workspace.command('check')}\n"
        )

    def close(self) -> int:
        """End the game if need be. Returns 0, 1 for a fault in the code, or 2 for bad input."""
        code = self._process.close()
        self._scratch.cleanup()
        return code if code in (0, 2) else 1


def choose_script(workspace: Workspace) -> str:
    """An objective's own module while the game, which would stop at once, has not been begun."""
    game = workspace.source(GAME)
    for each in core_objectives():
        todo, call = each.play.get("alone_until_todo"), each.play.get("alone_until_call", "")
        if todo in game.strings and not any(call and call in name for name in game.calls):
            return each.module
    return GAME


def own_map(workspace: Workspace) -> Path | None:
    """The map that the learner's code names. None if it names several, and chooses for itself."""
    return _only_resource(workspace, _maps_named(workspace))


def core_map_name(workspace: Workspace) -> str:
    """The map that the learner's Tilemap names."""
    usual, names = _resources_named(workspace, "map")
    return min(usual & names or names or usual)


def practice_map(workspace: Workspace, workshop: Objective) -> Path | None:
    """The workshop's own map, for as long as none of the learner's has any of its letters."""
    letters = set(workshop.play.get("letters", ""))
    if not letters:
        return None
    for name in _maps_named(workspace):
        with suppress(MapError, OSError, ValueError):
            path = _resource(workspace, name)
            if path and any(thing.letter in letters for thing in read_things(path)):
                return None
    return _resource(workspace, workshop.play["map"])


def _maps_named(workspace: Workspace) -> set[str]:
    grown = (each.module for each in workspace.quests if each.grows_game)
    usual, names = _resources_named(workspace, "map", GAME, *grown)
    return names or usual


def own_skin(workspace: Workspace) -> Path | None:
    usual, names = _resources_named(workspace, "skin")
    # Beside the usual one, any other picture is a hat or the like.
    return _only_resource(workspace, usual & names or names or usual)


def _resources_named(workspace: Workspace, role: str, *more: str) -> tuple[set[str], set[str]]:
    """The course's file for a role, and all of that kind that are named where it is loaded."""
    usual = {each.module: each.play[role] for each in core_objectives() if role in each.play}
    suffixes = tuple(Path(name).suffix for name in usual.values())
    strings = (text for module in (*usual, *more) for text in workspace.source(module).strings)
    return set(usual.values()), {text for text in strings if text.endswith(suffixes)}


def _only_resource(workspace: Workspace, names: set[str]) -> Path | None:
    return _resource(workspace, min(names)) if len(names) == 1 else None


def _resource(workspace: Workspace, name: str) -> Path | None:
    files = (workspace.folder / "resources" / inner / name for inner in ("", "workshops"))
    return next((path for path in files if os.path.isfile(path)), None)


def require_files(workspace: Workspace, quest: Objective | None) -> None:
    """An objective after the complete game is needed only once the game imports its module."""
    imported = {f"{name}.py" for name in workspace.source(GAME).imports}
    extras = (each for each in core_objectives() if each.module in imported)
    for objective in (*game_objectives(), *extras, *filter(None, [quest])):
        if not workspace.has(objective):
            raise UserError(workspace.missing_message(objective))
    # A missing resource is left for the game to report, as it may use the learner's own instead.
    if givens := [name for name in supplies.missing(workspace) if name.endswith(".py")]:
        raise UserError(
            f"The game cannot start without {in_brief(givens)}.\n"
            f"To bring back what is missing, run: {workspace.command('doctor')}"
        )


def check_level(quest: Objective, path: Path) -> dict[str, Any]:
    """Facts about a level, such as its width and height. A broken one is a UserError."""
    if quest.plays_core_maps:
        tilemap = read_map(path)
        return {"width": tilemap.width, "height": tilemap.height, "sha256": tilemap.sha256}
    if not quest.levels:
        raise UserError(f"The quest {quest.name} has no maps, so leave out the file.")
    sys.path.insert(0, str(paths.STARTER))
    try:
        reader = importlib.import_module(quest.levels)
        level_error = importlib.import_module("given.quests.level_files").LevelError
    finally:
        sys.path.remove(str(paths.STARTER))
    try:
        return dict(reader.check_level(path))
    except level_error as error:
        raise UserError(str(error)) from None
