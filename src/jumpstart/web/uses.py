"""The lines on which a game reads, writes, lists or asks after a file, and the paths they use."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from jumpstart.web.program import Program, Site, called
from jumpstart.web.values import ANY, Values

Kind = Literal["reads", "writes", "asks", "lists"]

# Which argument is the path, and what is done with it.
_FUNCTIONS: dict[str, tuple[int, Kind]] = {
    **dict.fromkeys(["os.path.exists", "os.path.isfile", "os.path.isdir"], (0, "asks")),
    **dict.fromkeys(["os.replace", "os.rename", "shutil.move", "shutil.copy"], (1, "writes")),
    **dict.fromkeys(["sdl2.ext.load_img", "sdl2.ext.load_image"], (0, "reads")),
    **dict.fromkeys(["sdl2.ext.load_bmp", "sdl2.ext.FontTTF"], (0, "reads")),
    **dict.fromkeys(["sdl2.sdlmixer.Mix_LoadWAV", "sdl2.sdlmixer.Mix_LoadMUS"], (0, "reads")),
    **dict.fromkeys(["shelve.open", "sqlite3.connect"], (0, "writes")),
}
_METHODS: dict[str, Kind] = {
    **dict.fromkeys(["read_text", "read_bytes"], "reads"),
    **dict.fromkeys(["write_text", "write_bytes", "touch"], "writes"),
    **dict.fromkeys(["exists", "is_file", "is_dir"], "asks"),
}
_OPENERS = ("builtins.open", "io.open", "codecs.open", "gzip.open")
_LISTERS = ("os.listdir", "os.scandir", "os.walk", "sdl2.ext.Resources")
_GLOBBERS = ("glob.glob", "glob.iglob")


@dataclass(frozen=True)
class Use:
    site: Site
    kind: Kind
    path: str
    """With ANY for whatever is computed. For "lists", the files that are looked for."""


def file_uses(program: Program, values: Values) -> list[Use]:
    """Those in the learner's own code."""
    return [
        Use(site, kind, path)
        for site in program.sites
        if isinstance(site.node, ast.Call) and not site.scope.is_given
        for kind, paths in _uses(site.node, site, values)
        for path in sorted(paths)
    ]


def _uses(call: ast.Call, site: Site, values: Values) -> Iterator[tuple[Kind, set[str]]]:
    def argument(index: int, keyword: str = "", default: str = ANY) -> set[str]:
        given = [
            *call.args[index : index + 1],
            *(k.value for k in call.keywords if k.arg == keyword),
        ]
        return values.texts(given[0], site.scope) if given else {default}

    functions = values.foreign(call.func, site.scope)
    for dotted in functions:
        if dotted in _OPENERS:
            yield _opened_for(argument(1, "mode", "r")), argument(0, "file")
        elif dotted in _FUNCTIONS:
            yield _FUNCTIONS[dotted][1], argument(_FUNCTIONS[dotted][0])
        elif dotted in _LISTERS:
            yield "lists", {f"{folder}/{ANY}" for folder in argument(0, "path")}
        elif dotted in _GLOBBERS:
            yield "lists", set(map(_without_stars, argument(0, "pathname")))
    if isinstance(call.func, ast.Attribute):
        name, paths = called(call), values.texts(call.func.value, site.scope)
        if name == "open":
            yield _opened_for(argument(0, "mode", "r")), paths
        elif name in _METHODS:
            yield _METHODS[name], paths
        elif name in ("iterdir", "glob", "rglob") and "glob.glob" not in functions:
            wanted = argument(0, "pattern")
            yield "lists", {_without_stars(f"{it}/{inner}") for it in paths for inner in wanted}


def _opened_for(modes: set[str]) -> Kind:
    return "writes" if all(mode.startswith(("w", "a", "x")) for mode in modes) else "reads"


def _without_stars(pattern: str) -> str:
    return pattern.replace("**/", "").replace("*", ANY).replace("?", ANY)
