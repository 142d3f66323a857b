"""What an experiment in graders/experiments has to work with."""

import ast
import ctypes
import gc
import importlib
import io
import os
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import sdl2
import sdl2.ext

from jumpstart.probe.clock import Clock
from jumpstart.probe.devices import Keyboard, Observer
from jumpstart.probe.faults import Interruption, learner_file
from jumpstart.probe.loader import Loader

_clock = Clock()
_keyboard = Keyboard(_clock)
_observer = Observer(_clock)

_ABSENT = object()
_MOST_NOTES = 100


def install() -> None:
    for part in _clock, _keyboard, _observer:
        part.install()


class Lab:
    """One experiment's surroundings. Nothing in them outlasts it."""

    def __init__(self, folder: Path, loader: Loader, stand_ins: Iterable[str]) -> None:
        self.folder = folder
        self.clock, self.keyboard, self.screen = _clock, _keyboard, _observer
        self.so_far: Any = None
        """What to report if the learner's code fails half way."""
        self.noticed: list[dict[str, Any]] = []
        self.last_resource = ""
        """The file that the game asked its resources for last, whichever one it was given."""
        self.opening = 0
        """How long the game takes to get into play, once a check has had reason to find out."""
        self.ground: dict[str, str] = {}
        """Tiles that mean something to this game, and the plain ones to play on instead."""
        self._loader = loader
        self._undo = ExitStack()
        self._files: dict[str, str] = {}
        for part in _clock, _keyboard, _observer:
            part.reset()
        loader.stand_ins = {name: {} for name in stand_ins}
        random.seed(0)
        self._redirect_resources()

    def load(self, module: str) -> Any:
        """Import one of the learner's modules."""
        self.clock.limit = self.clock.now + 5
        try:
            return importlib.import_module(module)
        except Interruption as interruption:
            if interruption.kind == "still-running":
                interruption.kind = "runs-on-import"
            raise
        finally:
            self.clock.limit = float("inf")

    def run_as_script(self, module: str, seconds: float) -> bool:
        """Do what `python module.py` does. Return whether it ended within `seconds`."""
        path = self.folder / f"{module.replace('.', '/')}.py"
        if not path.is_file():
            raise ModuleNotFoundError(f"No module named {module!r}", name=module)
        script = ModuleType("__main__")
        script.__file__ = str(path)
        self.patch(sys, "argv", [str(path)])
        self._undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = script
        self.clock.limit = self.clock.now + seconds
        try:
            self._loader.execute(module, str(path), vars(script))
        except Interruption as interruption:
            if interruption.kind != "still-running":
                raise
            return False
        except SystemExit as leaving:
            if leaving.code or not self.keyboard.polls:
                raise
        return True

    def pin(self, module: str, **constants: Any) -> None:
        """Override top-level names as `module` is imported."""
        for name, value in constants.items():
            self.wrap(module, name, lambda _, value=value: value)  # type: ignore[misc]

    def wrap(self, module: str, name: str, replace: Callable[[Any], Any]) -> None:
        """Pass a top-level name through `replace` as `module` is imported."""
        self._loader.pins.setdefault(module, {})[name] = replace

    def rewrite(self, change: Callable[[ast.Module, str], None]) -> None:
        """Hand each of the learner's modules to `change`, with its path, before it is compiled."""
        self._loader.rewrite = change

    def stands_in(self, module: str) -> bool:
        """Whether this module is being replaced, because the learner's own one is in the way."""
        return module in self._loader.stand_ins

    def furnish(self, module: str, **names: Any) -> None:
        """If `module` is being replaced, give its stand-in these names."""
        self._loader.stand_ins.get(module, {}).update(names)

    def patch(self, owner: Any, name: str, value: Any) -> None:
        """Set an attribute until the experiment ends."""
        before = vars(owner).get(name, _ABSENT)
        if before is _ABSENT:
            self._undo.callback(delattr, owner, name)
        else:
            self._undo.callback(setattr, owner, name, before)
        setattr(owner, name, value)

    def calls(self) -> list[tuple[str, int, str]]:
        """The file, line and function of each of the learner's calls, the innermost last."""
        return [
            (file, line, frame.f_code.co_name)
            for frame, line in traceback.walk_stack(sys._getframe())
            if (file := learner_file(frame.f_code.co_filename, self.folder))
        ][::-1]

    def notice(self, kind: str, **details: Any) -> None:
        """Add to `noticed` what the learner's code is doing, and where. A repeat is left out."""
        note = {"kind": kind, "calls": self.calls(), **details}
        if len(self.noticed) < _MOST_NOTES and note not in self.noticed:
            self.noticed.append(note)

    def depends_on_it(self, error: type) -> bool:
        """Whether the game would end if the call under way raised this error.

        A side quest is left to end, because it has no check that asks what was noticed.
        """
        calls = self.calls()
        if not calls or any(file.startswith("quests/") for file, _, _ in calls):
            return False
        tries = _attempting(calls)
        return not any(_catches(self.folder / file, line, error) for file, line, _ in tries)

    def write(self, name: str, text: str) -> str:
        """Save a file of the grader's, line endings and all, and return its path."""
        path, data = os.path.join(self.folder, ".lab", name), text.encode("utf-8")
        with suppress(OSError), io.FileIO(path) as file:
            if file.read(len(data) + 1) == data:
                return path
        with suppress(FileExistsError):
            os.mkdir(os.path.dirname(path))
        with suppress(FileNotFoundError):
            os.unlink(path)  # some disks are slow to overwrite
        with open(path, "wb") as file:
            file.write(data)
        return path

    def use_map(self, text: str, things: str = "") -> None:
        """Whichever map the learner's code asks for, it gets this one, with these things."""
        self.write("default.things", things)
        self._files["map"] = os.environ["JUMPSTART_MAP"] = self.write("default.map", text)

    def canvas(self, size: tuple[int, int]) -> sdl2.ext.Renderer:
        """A renderer to hand to the learner's code."""
        sdl2.ext.init()
        return sdl2.ext.Renderer(sdl2.ext.Window("canvas", size))

    def frame(
        self, renderer: sdl2.ext.Renderer, draw: Callable[[], object], pixels: bool = True
    ) -> dict[str, Any]:
        """The calls that `draw` makes on a cleared canvas and, if wanted, its RGB pixels."""
        self.screen.rasterise = pixels
        renderer.clear((110, 132, 174))
        self.screen.calls = []
        draw()
        frame: dict[str, Any] = {"calls": self.screen.calls, "size": renderer.logical_size}
        self.screen.calls, self.screen.rasterise = [], False
        return frame | self.pixels(renderer) if pixels else frame

    def pixels(self, renderer: sdl2.ext.Renderer) -> dict[str, Any]:
        """The size and the RGB pixels of what has been drawn."""
        width, height = renderer.logical_size
        rgb = ctypes.create_string_buffer(width * height * 3)
        form = sdl2.SDL_PIXELFORMAT_RGB24
        sdl2.render.SDL_RenderReadPixels(renderer.sdlrenderer, None, form, rgb, width * 3)
        return {"size": (width, height), "pixels": rgb.raw}

    def close(self) -> None:
        self._undo.close()
        self._loader.forget()
        self.so_far = None
        os.environ.pop("JUMPSTART_MAP", None)
        os.chdir(self.folder)
        # A window that was finalised later would take the next experiment's down with it.
        kinds = sdl2.ext.Texture, sdl2.ext.Renderer, sdl2.ext.Window
        objects = [each for each in gc.get_objects() if issubclass(type(each), kinds)]
        for kind in kinds:
            for each in objects:
                if issubclass(type(each), kind):
                    _finalise(kind, each)
        del objects
        gc.collect()
        mixer = sys.modules.get("sdl2.sdlmixer")
        while mixer and mixer.Mix_QuerySpec(None, None, None):
            mixer.Mix_CloseAudio()
        vars(sdl2)["SDL_Quit"]()

    def _redirect_resources(self) -> None:
        """Make Resources objects of the learner's own making serve the grader's map too."""
        get_path: Any = sdl2.ext.Resources.get_path

        def redirected(resources: sdl2.ext.Resources, filename: str) -> Any:
            if "map" in self._files and str(filename).lower().endswith((".map", ".txt", ".csv")):
                return self._files["map"]
            return get_path(resources, filename)

        self.patch(sdl2.ext.Resources, "get_path", redirected)
        os.environ["JUMPSTART_SKIN"] = os.path.join(self.folder, "resources", "player.png")


def _attempting(calls: list[tuple[str, int, str]]) -> list[tuple[str, int, str]]:
    """A `try` round the whole game makes no file optional, for the game still ends without it."""
    return [call for call in calls[:-1] if call[2] not in ("<module>", "main")] + calls[-1:]


def _catches(path: Path, line: int, error: type) -> bool:
    """Whether the line is in a `try` that handles the error."""
    names = {kind.__name__ for kind in error.__mro__}
    return any(
        handler.type is None or not names.isdisjoint(re.findall(r"\w+", ast.unparse(handler.type)))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Try) and node.lineno <= line <= (node.body[-1].end_lineno or 0)
        for handler in node.handlers
    )


def _finalise(kind: Any, instance: object) -> None:
    try:
        kind.__del__(instance)
    except AttributeError:  # its __init__ failed before there was anything to free
        vars(instance).setdefault("window", None)
