"""Files that only the learner's own computer has. In a check they are out of reach, as in class.

One that the game cannot do without is noticed, and another is lent, so it fails only one check.
This keeps honest code from harm and from surprises. Against any other, there is the sandbox.
"""

import ast
import builtins
import errno
import io
import os
import pathlib
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any

from jumpstart.probe.devices import hook
from jumpstart.probe.faults import OUTSIDE, home_beside
from jumpstart.probe.lab import Lab

SPARES = {".ttf": "font.ttf"} | dict.fromkeys([".png", ".jpg", ".jpeg", ".bmp"], "player.png")
"""By its ending, the resource that can stand in for a file."""
_SPARES = SPARES | dict.fromkeys([".otf", ".ttc"], "font.ttf")
_SOUNDS = (".wav", ".ogg", ".mp3", ".flac")

_DRIVE = re.compile(r"[A-Za-z]:/")
_DEVICES = (os.devnull,) if sys.platform == "win32" else (os.devnull, "/dev/urandom", "/proc/self")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# SDL's functions that take a file's name: which argument that is, and whether they write.
_SDL_FILES = {
    **dict.fromkeys(["IMG_Load", "TTF_OpenFont", "TTF_OpenFontIndex", "Mix_LoadMUS"], (0, False)),
    **dict.fromkeys(["IMG_SavePNG", "IMG_SaveJPG"], (1, True)),
    "IMG_LoadTexture": (1, False),
}
# Python's audit events that name files, by whatever way: how many, and whether they change them.
_EVENTS = {
    **dict.fromkeys(["open", "os.listdir", "os.scandir", "os.chdir"], (1, False)),
    **dict.fromkeys(["os.mkdir", "os.rmdir", "os.remove", "os.truncate"], (1, True)),
    **dict.fromkeys(["os.chmod", "os.utime", "shutil.rmtree", "sqlite3.connect"], (1, True)),
    **dict.fromkeys(["os.rename", "os.link", "os.symlink", "_winapi.CopyFile2"], (2, True)),
}


class Fence:
    def __init__(self, folder: Path, packages: Iterable[str], lab: Callable[[], Lab]) -> None:
        """`packages` can be read, like Python's library. `lab` gives the experiment under way."""
        self.folder, self.home, self._lab = folder, home_beside(folder), lab
        self._inside = f"{folder.as_posix()}/"
        self.has_changed_a_file = False
        """Whether the learner's code has, in any experiment so far."""
        self._stand_ins = self.home.with_name("elsewhere")
        self._writable = _prefixes([folder, self.home, self._stand_ins, *_DEVICES])
        modules = [sys.modules[name] for name in packages if name in sys.modules]
        code: list[Any] = [
            it for each in modules for it in (*each.__path__, Path(str(each.__file__)).parent)
        ]
        self._readable = self._writable + _prefixes([*sys.path, *code, Path(__file__).parent])

    def install(self) -> None:
        self._exists, self._listdir = os.path.exists, os.listdir
        wrapped = {
            "open": self._redirected(io.open, _writes),
            "mkdir": self._redirected(os.mkdir, lambda *_, **__: True),
            **{name: self._redirected(getattr(os, name)) for name in ("listdir", "scandir")},
        }
        for name, function in wrapped.items():
            for module in (builtins, io) if name == "open" else (os,):
                setattr(module, name, function)
            if accessor := getattr(pathlib, "_NormalAccessor", None):  # until Python 3.11
                setattr(accessor, name, staticmethod(function))
        vars(os)["chdir"] = self._redirected(os.chdir, otherwise=self.folder)
        for owner, names in (os.path, "exists isfile isdir"), (Path, "exists is_file is_dir"):
            for name in names.split():
                setattr(owner, name, self._asked(getattr(owner, name)))
        for name, (index, writes) in _SDL_FILES.items():
            with suppress(KeyError):  # SDL's mixer may not be installed
                hook(name, self._in_sdl(index, lambda *_, writes=writes: writes))
        hook("SDL_RWFromFile", self._in_sdl(0, lambda path, mode: _writes(os.fsdecode(mode))))

        def audit(event: str, args: tuple[Any, ...]) -> None:
            """It hears of every look at a frame or a C object, and a method is slower to call."""
            if event in _EVENTS:
                self._audit(event, args)

        sys.addaudithook(audit)

    def _redirected(
        self,
        real: Callable[..., Any],
        writes: Callable[..., bool] = lambda *_, **__: False,
        otherwise: Path | None = None,
    ) -> Callable[..., Any]:
        @wraps(real)
        def redirected(*args: Any, **named: Any) -> Any:
            if not args or "dir_fd" in named:
                return real(*args, **named)
            path = self._meant(args[0], writes(*args[1:], **named), otherwise)
            return real(path, *args[1:], **named)

        return redirected

    def _asked(self, real: Callable[..., bool]) -> Callable[..., bool]:
        """A game that asks first is told the truth of the class. PySDL2 asks only to complain."""

        def asked(path: Any, **named: Any) -> bool:
            asker = sys._getframe(1).f_globals.get("__name__", "")
            if asker.startswith("sdl2."):
                return real(self._meant(path, writes=False), **named)
            if (name := self._name(path)) and not self._is_within(name, self._readable):
                # os.makedirs is to make only the last folder, which is the one that was named.
                path = self.folder if asker == "os" else self._stand_in(name)
            return real(path, **named)

        return asked

    def _in_sdl(self, index: int, writes: Callable[..., bool]) -> Callable[..., Any]:
        def redirected(real: Callable[..., Any], *args: Any) -> Any:
            given = [
                getattr(each, "value", each) if n == index else each for n, each in enumerate(args)
            ]
            if len(given) <= index or not isinstance(given[index], bytes):
                return real(*args)
            is_writing = writes(*args)
            self.has_changed_a_file |= is_writing
            try:
                path = self._meant(given[index], is_writing)
            except OSError:
                path = self._stand_ins / "nothing" / "there"
            return real(*args[:index], os.fsencode(path), *args[index + 1 :])

        return redirected

    def _meant(self, path: Any, writes: bool, otherwise: Path | None = None) -> Any:
        """The path to use instead. An OSError, as in class, if nothing is lent."""
        if not (name := self._name(path)):
            return path
        if self._is_within(name, self._writable if writes else self._readable):
            if "\\" in os.fsdecode(path) and (typed := self._typed_with_backslash(path)):
                return name if self._notice("backslash", typed) else path
            if writes or (sys.platform == "linux" and self._exists(name)):
                return path
            whole = Path(os.path.abspath(name))
            if self.folder in whole.parents:
                return self._in_any_case(whole) or path
            is_media = whole.suffix.lower() in (*_SPARES, *_SOUNDS)
            if self.home not in whole.parents or not is_media or self._exists(whole):
                return path
        stand_in = self._stand_in(name)
        if not writes and self._exists(stand_in):
            return stand_in
        own = self._in_the_game(name)
        lent = stand_in if writes else own or self._spare(name) or otherwise
        shown = self._shown(name)
        if not lent or not self._notice("outside", shown, writes=writes, own=self._shown(own)):
            raise FileNotFoundError(errno.ENOENT, OUTSIDE, shown)
        if writes:
            os.makedirs(stand_in.parent, exist_ok=True)
        return lent

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        """Refuse whatever reaches outside by a way that is not redirected, and note any change."""
        count, writes = _EVENTS[event]
        writes = writes or (event == "open" and bool(args[2] & _WRITING))
        for name in filter(None, map(self._name, args[:count])):
            if not self._is_within(name, self._writable if writes else self._readable):
                raise FileNotFoundError(errno.ENOENT, OUTSIDE, self._shown(name))
        if writes and not self.has_changed_a_file:
            self.has_changed_a_file = bool(self._lab().calls())

    def _notice(self, kind: str, name: str, **details: object) -> bool:
        """Unless the code is ready for the error, or has no check that would ask."""
        if needed := self._lab().depends_on_it(FileNotFoundError):
            self._lab().notice(kind, name=name, **details)
        return needed

    def _name(self, path: Any) -> str:
        """With plain slashes, so that a path of Windows is the same on any system."""
        if not isinstance(path, str | bytes | os.PathLike):
            return ""
        name = os.fsdecode(path).replace("\\", "/")
        rest = name.removeprefix(self._inside)  # which abspath put before it
        return rest if _DRIVE.match(rest) else name

    def _is_within(self, name: str, prefixes: tuple[str, ...]) -> bool:
        if name.startswith(self._inside) and ".." not in name:  # nearly all, and quick to tell
            return True
        if sys.platform != "win32" and _DRIVE.match(name):
            return False
        return _prefixes([name])[0].startswith(prefixes)

    def _shown(self, path: str | Path | None) -> str:
        """Without the scratch folder, which changes from run to run."""
        name = self._name(path)
        for place, short in (self.folder, ""), (self.home, "~/"), (self.folder.parent, "../"):
            name = name.replace(f"{place.as_posix()}/", short)
        return name

    def _stand_in(self, name: str) -> Path:
        return self._stand_ins.joinpath(*_parts(self._shown(name)))

    def _in_the_game(self, name: str) -> Path | None:
        """The game's own file, if the path looks like the long way round to one."""
        parts = _parts(name)
        tails = [parts[n:] for n in range(len(parts))] + [["resources", *parts[-1:]]] * bool(parts)
        return next(filter(self._exists, (self.folder.joinpath(*tail) for tail in tails)), None)

    def _spare(self, name: str) -> Path | None:
        ending = Path(name).suffix.lower()
        if ending in _SOUNDS:
            return self._stand_ins / "silence"
        return self.folder / "resources" / _SPARES[ending] if ending in _SPARES else None

    def _in_any_case(self, whole: Path) -> Path | None:
        name = whole.relative_to(self.folder).as_posix()
        found = spelt_on_disk(self.folder, name, self._listdir)
        if found and found != name and self._notice("missing", name, is_path=True):
            return self.folder / found
        return None

    def _typed_with_backslash(self, path: Any) -> str:
        """On Windows every path has them, so look for one that the learner wrote."""
        for file, line, _ in self._lab().calls():
            for number, text in _texts_with_backslash(self.folder / file):
                if text in os.fsdecode(path) and (number == line or text.strip("\\")):
                    return text
        return ""


def spelt_on_disk(
    folder: Path, name: str, listdir: Callable[[Path], list[str]] = os.listdir
) -> str | None:
    """With the file's own capitals. Asking for it by name would give each system's own answer."""
    here = folder
    for part in name.split("/"):
        names = sorted(listdir(here)) if here.is_dir() else []
        alike = [part] if part in names else [it for it in names if it.lower() == part.lower()]
        if not alike:
            return None
        here /= alike[0]
    return here.relative_to(folder).as_posix()


def _prefixes(paths: Iterable[str | Path]) -> tuple[str, ...]:
    return tuple(os.path.normcase(os.path.join(os.path.abspath(each), "")) for each in paths)


def _parts(name: str) -> list[str]:
    return [part for part in name.replace(":", "").split("/") if part not in ("", ".", "..")]


def _writes(mode: object = "r", *args: object, **named: object) -> bool:
    return isinstance(mode, str) and not set(mode).isdisjoint("wax+")


@cache
def _texts_with_backslash(module: Path) -> list[tuple[int, str]]:
    with io.FileIO(module) as file:
        nodes = ast.walk(ast.parse(file.readall()))
    texts = ((it.lineno, it.value) for it in nodes if isinstance(it, ast.Constant))
    return [(line, text) for line, text in texts if isinstance(text, str) and "\\" in text]
