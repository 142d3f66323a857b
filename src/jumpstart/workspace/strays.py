"""Files of the learner's that Python would load in place of a module that the game needs.

The names are listed, not looked up, so that the answer is the same on every computer.
"""

import os
from pathlib import Path
from typing import NamedTuple

from jumpstart.workspace.source import sources_in

# What the givens and PySDL2 import on some system or version of Python. Modules that Python has
# built in or loaded before it looks at the game's folder, such as time and os, cannot be hidden.
_NEEDED = """
    __future__ annotationlib array ast base64 binascii bisect bz2 calendar collections compression
    contextlib copy copyreg ctypes dataclasses datetime dis email enum fcntl fnmatch functools glob
    grp hashlib http importlib inspect ipaddress keyword linecache locale lzma math
    multiprocessing ntpath nturl2path opcode operator pathlib pickle platform posixpath quopri
    random re reprlib sdl2 sdl2dll select selectors shutil signal socket sre_compile sre_constants
    sre_parse ssl string struct subprocess sysconfig tarfile tempfile threading token tokenize types
    typing urllib uu uuid warnings weakref zipfile zlib
"""
NEEDED = frozenset(_NEEDED.split())
# A check has these loaded already, so it would not meet the learner's file as the game does.
_NEEDED_IF_IMPORTED = frozenset({"json", "mmap", "numbers", "resource", "textwrap", "traceback"})


class Stray(NamedTuple):
    module: str
    file: str
    """Such as random.py, or random/__init__.py. A folder without that file hides nothing."""

    @property
    def seen(self) -> str:
        is_folder = "/" in self.file
        what = f"folder {self.module}" if is_folder else f"file {self.file}"
        new_name = f"my_{self.module if is_folder else self.file}"
        return (
            f"Your {what} has the same name as a module that the game needs, so Python loads "
            f"yours instead.\nGive it another name, such as {new_name}, or move it out of the "
            "game's folder."
        )


def strays_in(folder: Path) -> list[Stray]:
    """Capitals count, as they do for `import` on every system."""
    found = []
    for name in sorted(_names_in(folder)):
        module = name.removesuffix(".py")
        if module in NEEDED or (module in _NEEDED_IF_IMPORTED and _is_imported(module, folder)):
            if name != module and os.path.isfile(folder / name):
                found.append(Stray(module, name))
            elif name == module and "__init__.py" in _names_in(folder / name):
                found.append(Stray(module, f"{name}/__init__.py"))
    return found


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _is_imported(module: str, folder: Path) -> bool:
    """Whether game.py imports it, directly or through the learner's other modules."""
    imports = {each.name.removesuffix(".py"): each.imports for each in sources_in(folder)}
    reached = {"game"}
    for _ in imports:
        reached |= {name for each in reached for name in imports.get(each, ())}
    return module in reached
