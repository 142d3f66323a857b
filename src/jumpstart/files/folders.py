"""Which files of a folder count, and how many a game may have. The rest is litter."""

import fnmatch
import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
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
    """Whether a file can have this name on `system`: "windows", "universal", or "auto" for ours."""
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
    for above, entries in _listings(folder, failed):
        if any(it.name == STATE[0] and it.is_dir(follow_symlinks=False) for it in entries):
            records = (((*above, *each), folder.joinpath(*above, *each)) for each in RECORDS)
            yield from (each for each in records if os.path.isfile(each[1]))
        for entry in _files_among(entries):
            yield (*above, entry.name), _path(entry.path)


def files_in(folder: Path) -> dict[str, Path]:
    """The files that count, by their names inside `folder`, those at the top first."""
    return {
        "/".join((*above, entry.name)): _path(entry.path)
        for above, entries in _listings(folder)
        for entry in _files_among(entries)
        if (os.path.isfile(entry) if entry.is_symlink() else entry.is_file())
    }


def folders_in(folder: Path) -> list[str]:
    """The folders that count, by their names inside `folder`. No link is entered."""
    listings = _listings(folder)
    return ["/".join(it) for it, entries in listings if it and not _is_environment(entries)]


def _listings(
    folder: Path, failed: Callable[[OSError], object] | None = None
) -> Iterator[tuple[Parts, list[os.DirEntry[str]]]]:
    """What is in each folder that counts, by name. Every save waits for this, so it asks little."""
    waiting: list[tuple[Parts, str]] = [((), os.fspath(folder))]
    while waiting:
        above, path = waiting.pop()
        try:
            with os.scandir(path) as found:
                entries = sorted(found, key=lambda entry: entry.name)
        except OSError as error:
            if failed:
                failed(error)
            continue
        yield above, entries
        in_environment = _is_environment(entries)
        waiting += (
            ((*above, it.name), it.path)
            for it in reversed(entries)
            if it.is_dir(follow_symlinks=False) and not is_litter(it.name, True, in_environment)
        )


def _files_among(entries: list[os.DirEntry[str]]) -> Iterator[os.DirEntry[str]]:
    in_environment = _is_environment(entries)
    for entry in entries:
        if entry.is_dir(follow_symlinks=False) or is_litter(entry.name, False, in_environment):
            continue
        is_litters_link = entry.is_symlink() and is_litter(entry.name, os.path.isdir(entry))
        if not is_litters_link and not is_export(_path(entry.path)):
            yield entry


def _is_environment(entries: list[os.DirEntry[str]]) -> bool:
    return any(it.name == ENVIRONMENT and not it.is_dir(follow_symlinks=False) for it in entries)


_path = lru_cache(maxsize=1024)(Path)
"""The same files are listed again and again, and making a Path costs more than finding one."""


def fingerprint(files: dict[str, Path]) -> str:
    """The same only for files of the same names and contents."""
    digest = hashlib.sha256()
    for name, path in files.items():
        digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
