"""The user that a game has in a check: the same name and the same new home on every computer."""

import ctypes
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from jumpstart.probe.devices import hook, text_of
from jumpstart.probe.faults import home_beside

_PLACES = {
    "APPDATA": "AppData/Roaming",
    "LOCALAPPDATA": "AppData/Local",
    "XDG_CONFIG_HOME": ".config",
    "XDG_CACHE_HOME": ".cache",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
} | dict.fromkeys(["TMPDIR", "TEMP", "TMP", "XDG_RUNTIME_DIR"], "tmp")
_USUAL = ("Desktop", "Documents", "Downloads", "Pictures", "Library/Application Support")


def make_home(folder: Path) -> None:
    for name in {*_PLACES.values(), *_USUAL}:
        os.makedirs(home_beside(folder) / name, exist_ok=True)


def move_in(folder: Path) -> None:
    """Have every way of asking for a home lead to the one beside the game's `folder`."""
    home = home_beside(folder)
    os.environ.update({variable: str(home / name) for variable, name in _PLACES.items()})
    os.environ.update(dict.fromkeys(["USER", "USERNAME", "LOGNAME"], home.name))
    os.environ.update(HOME=str(home), USERPROFILE=str(home))
    os.environ.update(HOMEDRIVE=home.drive, HOMEPATH=str(home).removeprefix(home.drive))
    tempfile.tempdir = None
    vars(os)["getlogin"] = lambda: home.name
    if sys.platform != "win32":
        import pwd

        entry = pwd.struct_passwd((home.name, "", 1000, 1000, home.name, str(home), "/bin/sh"))
        vars(pwd).update(getpwuid=lambda _: entry, getpwnam=lambda _: entry)

    def preferences(real: Any, *names: ctypes.c_char_p) -> bytes:
        """On Windows and macOS, SDL asks the system and not the environment."""
        path = Path(home, _PLACES["XDG_DATA_HOME"], *map(text_of, names))
        path.mkdir(parents=True, exist_ok=True)
        return os.fsencode(f"{path}{os.sep}")

    hook("SDL_GetPrefPath", preferences)
