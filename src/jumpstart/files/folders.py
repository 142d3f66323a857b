"""Which files of a folder count, and how many a game may have. The rest is litter."""

import fnmatch
import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

Parts = tuple[str, ...]

SUBMISSION_BYTES = 50 * 1024**2
SUBMISSION_FILES = 5000

STATE = (".jumpstart", "state.json")
KEPT = (STATE[0], "kept.passes")
RECORDS = (STATE, KEPT)
"""The only hidden files that a hand-in may need."""
REMADE = ("__pycache__", ".venv", "venv", ".*_cache")
"""Folders that tools make again by themselves. Other litter may still be of use to somebody."""
ENVIRONMENT = "pyvenv.cfg"
EXPORTED = b"<!-- Made by Jumpstart's export command. -->\n"
"""How an exported page ends. It is large, and no part of the game that it was made from."""

_FOLDERS = (*REMADE, ".*", "__macosx", "node_modules", "site-packages")
_FILES = (".*", "*.py[co]", "*~", "#*#", "*.bak", "*.orig", "*.rej", "thumbs.db", "desktop.ini")
_ENVIRONMENTS_OWN = (ENVIRONMENT, "bin", "scripts", "lib", "lib64", "include", "share", "etc")
_FOLDER, _FILE = (
    re.compile("|".join(map(fnmatch.translate, each)), re.IGNORECASE) for each in (_FOLDERS, _FILES)
)


def is_litter(name: str, is_folder: bool, in_environment: bool = False) -> bool:
    """`in_environment` is for what lies beside an ENVIRONMENT file, where a game may be too."""
    pattern = _FOLDER if is_folder else _FILE
    return bool(pattern.match(name)) or (in_environment and name.lower() in _ENVIRONMENTS_OWN)


def is_valid_name(name: str, system: str) -> bool:
    """Whether a file can have this name on `system`, which is "windows", or "auto" for this one."""
    from pathvalidate import is_valid_filename

    try:
        return is_valid_filename(name, system)
    except UnicodeError:  # half of a surrogate pair
        return False


def is_export(path: Path) -> bool:
    if path.suffix.lower() in (".html", ".htm") and os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            file.seek(-len(EXPORTED) - 1, os.SEEK_END)
            return EXPORTED.strip() in file.read()  # whichever line ends it has been given
    return False


def walk(
    folder: Path, failed: Callable[[OSError], object] | None = None
) -> Iterator[tuple[Parts, Path]]:
    """Every file and link that is not litter, those at the top first. No link is entered."""
    for parent, folders, names in os.walk(folder, onerror=failed):
        here, in_environment = Path(parent), ENVIRONMENT in names
        above = here.relative_to(folder).parts
        if STATE[0] in folders and not os.path.islink(here / STATE[0]):
            records = (((*above, *each), here.joinpath(*each)) for each in RECORDS)
            yield from (each for each in records if os.path.isfile(each[1]))
        folders[:] = sorted(name for name in folders if not is_litter(name, True, in_environment))
        links = [name for name in folders if os.path.islink(here / name)]
        for name in sorted([*names, *links]):
            if not is_litter(name, False, in_environment) and not is_export(here / name):
                yield (*above, name), here / name


def files_in(folder: Path) -> dict[str, Path]:
    """The files that count, by their names inside `folder`, those at the top first."""
    return {
        "/".join(parts): path
        for parts, path in walk(folder)
        if parts[-2:] not in RECORDS and os.path.isfile(path)
    }


def folders_in(folder: Path) -> list[str]:
    """The folders that count, by their names inside `folder`. No link is entered."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(it for it in folders if not is_litter(it, True, ENVIRONMENT in names))
        if (above := Path(parent).relative_to(folder).parts) and ENVIRONMENT not in names:
            found.append("/".join(above))
    return found


def fingerprint(files: dict[str, Path]) -> str:
    """The same only for files of the same names and contents."""
    digest = hashlib.sha256()
    for name, path in files.items():
        digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
