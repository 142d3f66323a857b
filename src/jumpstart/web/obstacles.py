"""The lines of a game that a page cannot carry, each with what to do about it."""

import ast
import importlib.util
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PureWindowsPath

from jumpstart.course import paths
from jumpstart.web import runtime, sdl_gaps
from jumpstart.web.program import Program, Site
from jumpstart.web.uses import Use
from jumpstart.web.values import ANY, Values
from jumpstart.workspace.naming import Place, say_backslash, say_outside
from jumpstart.workspace.source import read_source


@dataclass(frozen=True)
class Obstacle:
    place: Place
    message: str
    fails_here_too: bool = False
    """Whether this computer lacks it as well, so that it may be a plain slip."""


@dataclass(frozen=True)
class _Limit:
    calls: str
    """Full names, with * for any ending."""
    error: type[Exception]
    """What a browser's Python raises. A game that is ready for it may try."""
    message: str


_LIMITS = (
    _Limit(
        "threading.Thread threading.Timer _thread.start_new* asyncio.to_thread "
        "concurrent.futures.*PoolExecutor multiprocessing.dummy.* multiprocessing.pool.ThreadPool",
        RuntimeError,
        "{} starts a thread, and a web page has only one.\n"
        "Do that work in an update instead. To wait, count the updates.",
    ),
    _Limit(
        "subprocess.run subprocess.Popen subprocess.*call subprocess.*output os.system os.popen "
        "os.fork* os.exec* os.spawn* os.startfile multiprocessing.Process multiprocessing.Pool "
        "multiprocessing.Manager multiprocessing.Queue multiprocessing.Pipe",
        OSError,
        "{} starts another program, and a web page cannot.\n"
        "Take it out. If it is there to play a sound, use Sounds from given.sound.",
    ),
    _Limit(
        "socket.socket socket.create_* urllib.request.url[or]* http.client.*Connection "
        "http.server.*Server socketserver.*Server smtplib.SMTP* ftplib.FTP* "
        "asyncio.open_connection asyncio.start_server",
        OSError,
        "{} uses the network, and an exported game plays offline.\n"
        "Take it out. A best score can go in a file, which the browser keeps.",
    ),
    _Limit(
        "builtins.input builtins.breakpoint getpass.getpass sys.stdin.read* pdb.set_trace",
        OSError,
        "{} waits for typing in the terminal, and a web page has none.\n"
        "Put the answer in your code, or let the player choose with keys in the window.",
    ),
    _Limit(
        "ctypes.windll.* ctypes.cdll.* ctypes.CDLL ctypes.WinDLL signal.alarm signal.setitimer",
        AttributeError,
        "{} needs your computer's own system, which a web page cannot reach.\nTake it out.",
    ),
)
_INSTEAD = {
    "tkinter": "Draw in the game's own window instead, with Textbox from given.textbox.",
    "turtle": "Draw in the game's own window instead.",
    **dict.fromkeys(["winsound", "playsound"], "Use Sounds from given.sound instead."),
    "pygame": "Use the toolkit in given/ instead. It has text, pictures and sounds.",
    "PIL": "Draw pictures with Sprite from given.sprites instead.",
    "numpy": "Use lists and the math module instead.",
}
_IN_A_BROWSER = sys.stdlib_module_names | {"sdl2", "js", "pyodide", "__main__", "tomllib"}
_ON_ONE_COMPUTER = re.compile(r"[A-Za-z]:[/\\]|/(Users|home|Library|System|usr|mnt)/")


def obstacles_in(
    files: Mapping[str, Path], program: Program, values: Values, uses: Sequence[Use]
) -> list[Obstacle]:
    """In the order of the files and their lines. The course's own lines are never among them."""
    found = [it for site in program.sites if _is_own(site) for it in _at(site, program, values)]
    asked = {use.path for use in uses if use.kind == "asks"}
    found += (it for use in uses if use.path not in asked for it in _in_path(use, files))
    return sorted(dict.fromkeys(found), key=lambda each: each.place)


def _is_own(site: Site) -> bool:
    """Whether the learner wrote the line, even if that was in a given."""
    source = site.scope.source
    if not site.scope.is_given:
        return True
    return hasattr(site.node, "lineno") and (
        source.lines[site.place.line - 1] not in _course_lines(source.name)
    )


@cache
def _course_lines(name: str) -> frozenset[str]:
    return frozenset(read_source(paths.STARTER / name).lines)


def _at(site: Site, program: Program, values: Values) -> Iterator[Obstacle]:
    for module in _imported(site, values):
        top = module.partition(".")[0]
        is_there = top in _IN_A_BROWSER and top not in runtime.ABSENT
        if not (is_there or program.locate(top, "") or site.copes_with(ModuleNotFoundError)):
            yield _missing_module(site, top)
    for function in _called(site, program):
        for dotted in values.foreign(function, site.scope):
            for limit in _LIMITS:
                fits = (fnmatchcase(dotted, each) for each in limit.calls.split())
                if "(" not in dotted and any(fits) and not site.copes_with(limit.error):
                    shown = dotted.removeprefix("builtins.")
                    yield Obstacle(site.place, limit.message.format(f"{shown}()"))
    for gap in sdl_gaps.gaps_at(site, values):
        yield Obstacle(site.place, gap.message, not gap.is_real)


def _imported(site: Site, values: Values) -> list[str]:
    match site.node:
        case ast.Import(names=aliases):
            return [each.name for each in aliases]
        case ast.ImportFrom(module=str(module), level=0):
            return [module]
        case ast.Call(args=[ast.Constant(value=str(module))], func=function):
            importers = {"importlib.import_module", "builtins.__import__"}
            return [module] * bool(importers.intersection(values.foreign(function, site.scope)))
    return []


def _called(site: Site, program: Program) -> list[ast.expr]:
    """A class is as good as a call of those that it is built on."""
    match site.node:
        case ast.Call(func=function):
            return [function]
        case ast.ClassDef(bases=bases) if site.node in program.scopes:
            return bases
    return []


def _missing_module(site: Site, module: str) -> Obstacle:
    is_standard = module in runtime.ABSENT
    why = (
        f"The module {module} is not in a browser's Python."
        if is_standard
        else f"The module {module} is neither one of your files nor part of Python, so a web page "
        "cannot carry it."
    )
    instead = _INSTEAD.get(module, "Take out this import, and the lines that use it.")
    is_known = is_standard or module in _INSTEAD or importlib.util.find_spec(module)
    return Obstacle(site.place, f"{why}\n{instead}", not is_known)


def _in_path(use: Use, files: Mapping[str, Path]) -> Iterator[Obstacle]:
    """A path that works only on the learner's computer, or only on one kind of system."""
    if use.site.copes_with(FileNotFoundError):
        return
    path = use.path.replace(ANY, "…")
    plain = path.replace("\\", "/").removeprefix("…/").removeprefix("./")
    if _ON_ONE_COMPUTER.match(path):
        tails = ("/".join(PureWindowsPath(path).parts[n:]) for n in range(1, plain.count("/") + 1))
        own = next((tail for tail in tails if tail in files), "")
        yield Obstacle(use.site.place, say_outside(path, use.kind == "writes", own))
    elif "\\" in path and use.kind == "reads":
        yield Obstacle(use.site.place, say_backslash(path))
    elif use.kind == "reads" and plain not in files:
        for name in (it for it in files if it.lower() == plain.lower()):
            yield Obstacle(use.site.place, f'Capital letters count in a web page. Write "{name}".')
