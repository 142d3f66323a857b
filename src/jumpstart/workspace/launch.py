"""Running the learner's game in a real window."""

import ast
import codecs
import importlib
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.rules.mapfile import MapError, read_map
from jumpstart.workspace import GAME, Workspace, supplies

WINDOW = "window.py"
_FIRST_GAP = "objective 2, step 1"
_SETTINGS = ("JUMPSTART_MAP", "JUMPSTART_SKIN", "JUMPSTART_RELOAD")
_POLL_SECONDS = 0.15


class Game:
    """A running game. Read `output()` to its end, then `close()`."""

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
        self.script = quest.module if quest else choose_script(workspace)
        env = {k: v for k, v in os.environ.items() if k not in _SETTINGS}
        env["PYTHONIOENCODING"] = "utf-8"
        if skin:
            check_skin(skin)
            env["JUMPSTART_SKIN"] = str(skin.resolve())
        arguments = []
        if quest and not quest.plays_core_maps:
            if map_file:
                check_level(quest, map_file)
                arguments, map_file = [str(map_file.resolve())], None
        elif map_file is None and self.script == GAME:
            map_file = own_map(workspace)
        self._map = LiveMap(map_file) if map_file else None
        self._scratch = tempfile.TemporaryDirectory(prefix="jumpstart-")
        if self._map:
            env["JUMPSTART_MAP"] = str(self._map.copy_into(Path(self._scratch.name)))
            env["JUMPSTART_RELOAD"] = "1"
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-B", self.script, *arguments],
            cwd=workspace.folder,
            env=env,
            stdin=None if share_stdin else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )

    def output(self) -> Iterator[str]:
        """What the game prints, and news of its map, as they come, until the game ends."""
        printed: queue.Queue[str | None] = queue.Queue(maxsize=16)
        threading.Thread(target=self._listen, args=(printed,), daemon=True).start()
        polled = time.monotonic()
        while True:
            with suppress(queue.Empty):
                if (text := printed.get(timeout=_POLL_SECONDS)) is None:
                    break
                yield self.workspace.reword(text.replace("\r\n", "\n"))
            if self._map and time.monotonic() - polled >= _POLL_SECONDS:
                polled = time.monotonic()
                if news := self._map.poll():
                    yield news
        if self._process.wait() not in range(256):
            yield (
                "\nThe game was stopped suddenly. That can happen when a window or a renderer is "
                f"used after it is closed.\nFor clues, run: {self.workspace.command('check')}\n"
            )

    def close(self) -> int:
        """End the game if need be. Returns 0, 1 for a fault in the code, or 2 for bad input."""
        self._process.kill()  # SDL swallows anything gentler
        code = self._process.wait()
        self._scratch.cleanup()
        return code if code in (0, 2) else 1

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


def choose_script(workspace: Workspace) -> str:
    """window.py until the learner starts on the renderer, because game.py would stop at once."""
    nodes = _nodes(workspace, GAME)
    calls = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
    started = any("Renderer" in name for name in calls)
    return WINDOW if _FIRST_GAP in _strings(nodes) and not started else GAME


def own_map(workspace: Workspace) -> Path | None:
    """The map that the learner's code names. None if it names several, and chooses for itself."""
    names = _files_named(workspace, ".map", "tilemap.py", GAME)
    return _only_resource(workspace, names or {"default.map"})


def own_skin(workspace: Workspace) -> Path | None:
    names = _files_named(workspace, ".png", "player.py")
    # Beside player.png, any other picture is a hat or the like.
    usual = not names or "player.png" in names
    return _only_resource(workspace, {"player.png"} if usual else names)


def _files_named(workspace: Workspace, suffix: str, *modules: str) -> set[str]:
    strings = _strings([node for module in modules for node in _nodes(workspace, module)])
    return {text for text in strings if text.endswith(suffix)}


def _only_resource(workspace: Workspace, names: set[str]) -> Path | None:
    path = workspace.folder / "resources" / min(names)
    return path if len(names) == 1 and path.is_file() else None


def check_skin(path: Path) -> None:
    from PIL import Image

    if not path.is_file():
        raise UserError(f"There is no picture at {path}. Check the spelling.")
    try:
        with Image.open(path) as picture:
            picture.load()
            width, height = picture.size
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise UserError(
            f"{path} is damaged, or is not a picture. Save it again as a PNG."
        ) from None
    if width != 2 * height:
        raise UserError(
            f"{path} is {width} by {height} pixels, which is not the shape of a skin.\n"
            "Use a picture twice as wide as it is high, such as 256 by 128 or 512 by 256."
        )


def require_files(workspace: Workspace, quest: Objective | None) -> None:
    for objective in (*core_objectives(), *filter(None, [quest])):
        if not workspace.has(objective):
            raise UserError(workspace.missing_message(objective))
    # A missing resource is left for the game to report, as it may use the learner's own instead.
    if givens := [name for name in supplies.missing(workspace) if name.endswith(".py")]:
        raise UserError(
            f"The game cannot start without {supplies.in_brief(givens)}.\n"
            f"To bring back what is missing, run: {workspace.command('doctor')}"
        )


def _nodes(workspace: Workspace, module: str) -> list[ast.AST]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(ast.walk(ast.parse(workspace.source(module) or "")))
    except (SyntaxError, ValueError, RecursionError):
        return []


def _strings(nodes: list[ast.AST]) -> set[str]:
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}


class LiveMap:
    def __init__(self, source: Path) -> None:
        self._source = source
        self._seen = self._read = self._stamp()
        self._tilemap = read_map(source)
        self._broken = False

    def copy_into(self, folder: Path) -> Path:
        self._copy = folder / self._source.name
        write_atomically(self._copy, self._tilemap.text)
        return self._copy

    def poll(self) -> str:
        """News of a save, if there is any. A file is read once it has held still for one poll."""
        before, self._seen = self._seen, self._stamp()
        if self._seen != before or self._seen == self._read:
            return ""
        self._read = self._seen
        try:
            tilemap = read_map(self._source)
            if tilemap != self._tilemap:
                write_atomically(self._copy, tilemap.text)
            elif not self._broken:
                return ""
        except (MapError, OSError) as error:
            self._broken = True
            return f"{error}\nThe game keeps the old map until you save again.\n"
        self._tilemap, self._broken = tilemap, False
        return f"Reloaded {self._source.name}.\n"

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self._source.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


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
