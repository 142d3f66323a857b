"""Folders and zips, and zips inside those, as one tree of files with one set of limits.

Nothing is unpacked, and no link is followed.
"""

import io
import os
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO

from jumpstart.files.folders import (
    ENVIRONMENT,
    RECORDS,
    SUBMISSION_BYTES,
    SUBMISSION_FILES,
    Parts,
    folders_in,
    is_litter,
    walk,
)

DEEPEST = 8
"""Zips inside zips, or folders that only wrap a class."""
LARGEST_ZIP = 10 * SUBMISSION_BYTES
"""A student's zip may hold a virtual environment, which does not count against the limit."""

_DEEPEST_MODULE = 40
_LARGEST_INDEX = 16 * 1024**2
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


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
    depth: int = 0
    """How many zips it is inside."""
    folders: Sequence[Parts] = field(default=(), compare=False)
    """For a module, the folders at or below its side, from there. An empty one has no items."""
    path: Path | None = field(default=None, compare=False)
    """Where it is on the disk, unless it is inside a zip."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip") and not (self.link or self.danger)

    @property
    def is_module(self) -> bool:
        return self.parts[-1].endswith(".py")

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

    def read(self, most: int) -> bytes:
        if self.danger or self.link:
            raise Unreadable(
                f"{self.name} {self.danger or 'is a link, and links are not followed'}."
            )
        with self.open() as file:
            return file.read(min(most, self.size))


@dataclass
class _Allowance:
    """What a zip inside a zip may unpack to, with all the zips inside it."""

    size: int = LARGEST_ZIP
    files: int = 20 * SUBMISSION_FILES

    def spend(self, holder: Item, items: list[Item], counted: tuple[str, ...]) -> None:
        self.size -= sum(item.size for item in items if item.name.lower().endswith(counted))
        self.files -= len(items) + 1
        if self.size < 0 or self.files < 0:
            raise Unreadable(
                f"{holder.name} unpacks to more than the limit for a zip in a zip: "
                f"{_Allowance.size // 1024**2} MB and {_Allowance.files:,} files."
            )


def list_path(path: Path) -> list[Item]:
    """A file, or all that is in a folder. The items' names begin with the name of `path`."""
    top = path.name or path.resolve().name
    found: Iterable[tuple[Parts, Path]] = [((), path)]
    failures: list[OSError] = []
    folders: list[str] = []
    if path.is_dir() and not path.is_symlink():
        found, folders = walk(path, failures.append), folders_in(path)
    items = [item for parts, each in found if (item := _on_disk(each, (top, *parts)))]
    items = _with_folders(items, ((top, *map(disk_name, it.split("/"))) for it in folders))
    for error in failures:
        closed = Path(error.filename)
        items.append(_unlisted(closed, (top, *closed.relative_to(path).parts), error))
    return items


def list_zip(item: Item, stack: ExitStack, limited: bool = True) -> list[Item]:
    """What a zip holds. The items can be read until `stack` closes."""
    if item.danger:
        raise Unreadable(f"{item.name} {item.danger}.")
    if item.depth >= DEEPEST:
        raise Unreadable(f"{item.name} is inside {DEEPEST} zips, the limit.")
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
    names = (_zip_name(info).replace("\\", "/") for info in archive.infolist())
    folders = (tuple(name.split("/")[:-1]) for name in names if name.endswith("/"))
    return [
        replace(each, parts=item.parts + each.parts, upload=item.upload, depth=item.depth + 1)
        for each in _with_folders(_without_litter(filter(None, members)), folders)
    ]


def descend(
    items: list[Item],
    visit: Callable[[list[Item]], Iterable[Item]],
    failed: Callable[[Item, Unreadable], object],
    stack: ExitStack | None = None,
    reads: tuple[str, ...] = (".zip",),
    downloads: bool = False,
) -> None:
    """Visit `items`, then what is in each zip that the visit returns, and so on downwards.

    A zip's items can be read until `stack` closes or, with none, until the next zip is opened.
    The files whose names end as in `reads` count against the limits. With `downloads`, a zip
    among `items` may be a whole class's, and of any size.
    """

    def below(items: list[Item], allowance: _Allowance | None) -> None:
        for item in visit(items):
            left = allowance or (_Allowance() if item.depth else None)
            with ExitStack() as own:
                try:
                    inside = list_zip(item, stack or own, item.depth > 0 or not downloads)
                    if left:
                        left.spend(item, inside, reads)
                except Unreadable as problem:
                    failed(item, problem)
                else:
                    below(inside, left)

    below(items, None)


def names_by_folder(items: Iterable[Item]) -> dict[Parts, set[str]]:
    """What is directly in each folder that has a file of its own."""
    items = list(items)
    names: dict[Parts, set[str]] = {item.parts[:-1]: set() for item in items}
    depths = set(map(len, names))
    for item in items:
        for depth in depths:
            if depth < len(item.parts) and item.parts[:depth] in names:
                names[item.parts[:depth]].add(item.parts[depth])
    return names


def _with_folders(items: list[Item], folders: Iterable[Parts]) -> list[Item]:
    below: dict[Parts, list[Parts]] = {it.parts[:-1]: [] for it in items if it.is_module}
    for parts in folders:
        for depth in range(min(len(parts), _DEEPEST_MODULE)):
            below.get(parts[:depth], []).append(parts[depth:])
    return [replace(it, folders=below[it.parts[:-1]]) if it.is_module else it for it in items]


def _without_litter(items: Iterable[Item]) -> list[Item]:
    items = list(items)
    environments = {each.parts[:-1] for each in items if each.parts[-1] == ENVIRONMENT}
    deepest = max(map(len, environments), default=-1)

    def wanted(parts: Parts) -> bool:
        names = parts[:-2] if parts[-2:] in RECORDS else parts
        return ".." in parts or not any(
            is_litter(name, n < len(parts) - 1, n <= deepest and parts[:n] in environments)
            for n, name in enumerate(names)
        )

    return [each for each in items if wanted(each.parts)]


def _on_disk(path: Path, parts: Parts) -> Item | None:
    try:
        status = path.lstat()
    except FileNotFoundError:
        return None
    except OSError as error:
        return _unlisted(path, parts, error)
    link = stat.S_ISLNK(status.st_mode)
    if not link and not stat.S_ISREG(status.st_mode):
        return None
    names = tuple(map(disk_name, parts))
    size = 0 if link else status.st_size
    return Item(names, size, partial(io.FileIO, path), link=link, path=path)


def _unlisted(path: Path, parts: Parts, error: OSError) -> Item:
    names = tuple(map(disk_name, parts))
    return Item(names, 0, partial(io.FileIO, path), f"cannot be read: {_reason(error)}")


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
