"""Folders and zips as flat lists of files. Nothing is unpacked, and no link is followed."""

import io
import os
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from jumpstart.grading.limits import SUBMISSION_BYTES, SUBMISSION_FILES
from jumpstart.workspace.contents import is_skipped

Parts = tuple[str, ...]

STATE = (".jumpstart", "state.json")
LARGEST_ZIP = 10 * SUBMISSION_BYTES
"""A student's zip may hold a virtual environment, which does not count against the limit."""

_LARGEST_INDEX = 16 * 1024**2
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
_LITTER = {"thumbs.db", "desktop.ini"}
_ENVIRONMENT = ("pyvenv.cfg", "bin", "Scripts", "lib", "Lib", "lib64", "include", "Include")


class Unreadable(Exception):
    """A submission that cannot be graded as it is. The message says why."""


@dataclass(frozen=True, slots=True)
class Item:
    """One file. A zip that has been opened counts as a folder of the same name."""

    parts: Parts
    size: int
    opener: Callable[[], IO[bytes]]
    danger: str = ""
    """Why the whole submission must be refused, if it must."""
    link: bool = False
    upload: int = 0
    """Larger for a later upload, where the LMS tells."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip") and not (self.link or self.danger)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            file = self.opener()
        except (OSError, *_DAMAGE) as error:
            raise Unreadable(f"{self.name} cannot be read: {_reason(error)}.") from error
        try:
            with file:
                yield file
        except _DAMAGE as error:
            raise Unreadable(f"{self.name} is damaged: {_reason(error)}.") from error


def list_path(path: Path) -> list[Item]:
    """A file, or all that is in a folder. The items' names begin with the name of `path`."""
    top = disk_name(path.name or path.resolve().name)
    if path.is_symlink() or not path.is_dir():
        return list(_walk(path, (top,)))
    inside = _walk(path.resolve(), ())
    return [replace(each, parts=(top, *each.parts)) for each in without_litter(inside)]


def list_zip(item: Item, stack: ExitStack, limited: bool = True) -> list[Item]:
    """What a zip holds. The items can be read until `stack` closes."""
    if limited and item.size > LARGEST_ZIP:
        raise Unreadable(f"{item.name} is over the limit of {LARGEST_ZIP // 1024**2} MB for a zip.")
    file = _seekable(item, stack)
    if limited and _index_size(file) > _LARGEST_INDEX:
        raise Unreadable(
            f"{item.name} holds far more than the limit of {SUBMISSION_FILES:,} files."
        )
    try:
        archive = stack.enter_context(zipfile.ZipFile(file))
    except (OSError, *_DAMAGE) as error:
        raise Unreadable(f"{item.name} is damaged, or is not a zip: {_reason(error)}.") from error
    members = (_member(archive, info) for info in archive.infolist())
    return [
        replace(each, parts=item.parts + each.parts, upload=item.upload)
        for each in without_litter(filter(None, members))
    ]


def without_litter(items: Iterable[Item]) -> list[Item]:
    """Leaves out virtual environments, caches and hidden files."""
    items = list(items)
    marked = (each.parts[:-1] for each in items if each.parts[-1] == "pyvenv.cfg")
    environments = {(*folder, name) for folder in marked for name in _ENVIRONMENT}

    def wanted(parts: Parts) -> bool:
        return ".." in parts or not (
            any(map(is_skipped, parts[:-2] if parts[-2:] == STATE else parts))
            or parts[-1].lower() in _LITTER
            or any(parts[: depth + 1] in environments for depth in range(len(parts)))
        )

    return [each for each in items if wanted(each.parts)]


def _walk(path: Path, parts: Parts) -> Iterator[Item]:
    opener: Callable[[], IO[bytes]] = partial(io.FileIO, path)
    try:
        if path.is_symlink():
            yield Item(parts, 0, opener, link=True)
        elif path.is_file():
            yield Item(parts, path.stat().st_size, opener)
        elif path.is_dir():
            for child in sorted(path.iterdir()):
                if child.name == STATE[0] or not is_skipped(child.name):
                    yield from _walk(child, (*parts, disk_name(child.name)))
    except OSError as error:
        yield Item(parts or (path.name,), 0, opener, danger=f"cannot be read: {_reason(error)}")


def _seekable(item: Item, stack: ExitStack) -> IO[bytes]:
    with item.open() as file:
        if not isinstance(file, zipfile.ZipExtFile):
            return stack.enter_context(item.opener())
        copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(file, copy)
        return copy


def _index_size(file: IO[bytes]) -> int:
    """The bytes in a zip's list of files, which zipfile would load whole, at twenty times that."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(size - 2**16 - 22, 0))
    _, found, record = file.read().rpartition(b"PK\x05\x06")
    return min(int.from_bytes(record[8:12], "little"), size) if found else 0


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Item | None:
    name = _zip_name(info).replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    if name.endswith("/") or not parts:
        return None
    danger = ""
    if ".." in parts or re.match(r"/|[A-Za-z]:", name):
        danger = "has a path that leads outside its zip"
    elif stat.S_ISLNK(info.external_attr >> 16):
        danger = "is a link, which could lead outside its zip"
    elif info.flag_bits & _ENCRYPTED:
        danger = "is locked with a password"
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile puts no bound on the memory that it takes to unpack the other kinds.
        danger = "is compressed in an unusual way; unpack its zip by hand"
    return Item(parts, info.file_size, partial(archive.open, info), danger)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and others write UTF-8 names without saying so."""
    if info.flag_bits & _UTF8_NAME:
        return info.filename
    try:
        return info.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return info.filename


def disk_name(name: str) -> str:
    try:
        name.encode("utf-8")
    except UnicodeError:
        return os.fsencode(name).decode("cp437")
    return name


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or "it ends too soon"
