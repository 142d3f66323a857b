"""Writing a file, a folder or a zip so that an interruption never leaves half of one."""

import io
import os
import shutil
import stat
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from jumpstart.errors import UserError

DRAFTS = ".*.????????.tmp"
"""Matches whatever a killed command has left unfinished."""

Files = Iterable[tuple[str, bytes]]

_EARLIEST_ZIP_TIME = (1980, 1, 1, 0, 0, 0)
_DOS_FOLDER = 0x10
_PATIENCE_SECONDS = 20
_LOCK_PAUSES = (0.02, 0.03, 0.05, 0.1, 0.2, 0.4, 0.4, 0.4, 0.4)


class InUse(PermissionError):
    """The file at `filename` cannot be replaced, although its folder can be written in."""


def rename(old: Path, new: Path) -> Path:
    """Move a file or a folder in one step, over any file that is at `new`.

    Windows refuses while OneDrive or a virus scanner has either open, so this waits for a while.
    """
    for pause in _LOCK_PAUSES:
        with suppress(PermissionError):
            os.replace(old, new)
            return new
        time.sleep(pause)
    os.replace(old, new)
    return new


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if need be. Text is saved as UTF-8."""
    with drafting_file(path) as draft:
        draft.write_bytes(
            content.encode("utf-8", "replace") if isinstance(content, str) else content
        )


def write_files(folder: Path, files: Mapping[str, str | bytes | Path]) -> None:
    """Write each file under its name inside `folder`. A Path is copied."""
    for name, content in files.items():
        write_atomically(
            folder / name, content.read_bytes() if isinstance(content, Path) else content
        )


@contextmanager
def drafting_file(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(_draft_name(path))
    try:
        yield draft
        try:
            rename(draft, path)
        except PermissionError as error:
            if not path.is_file():
                raise
            raise InUse(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(FileNotFoundError, PermissionError):  # what is left over matches DRAFTS
            draft.unlink()


@contextmanager
def drafting_folder(folder: Path) -> Iterator[Path]:
    """An empty folder to fill, which becomes `folder` if the block ends well.

    By then, `folder` has to be new or empty.
    """
    # An empty one may be a terminal's working directory, or all that this user may write in.
    stays = folder.is_dir() and is_free(folder)
    draft = (folder if stays else folder.parent) / _draft_name(folder)
    try:
        draft.mkdir(parents=True)
    except OSError as error:
        raise UserError(
            f"Jumpstart could not make {folder}: {error.strerror}.\n"
            "Choose a place where you can save files, such as Documents."
        ) from None
    try:
        yield draft
        require_free(folder)
        if folder.exists():
            for each in sorted(draft.iterdir()):  # hidden records before what they are about
                rename(each, folder / each.name)
        else:
            rename(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Take turns with other terminals at reading, changing and replacing a file.

    On a disk that has no locks, or behind a holder that hangs, the block runs all the same.
    """
    from filelock import FileLock

    with ExitStack() as stack:
        path.parent.mkdir(exist_ok=True)
        with suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(path.with_suffix(".lock"), _PATIENCE_SECONDS))
        yield


def is_free(folder: Path) -> bool:
    """Whether it is new or empty."""
    if not folder.is_dir():
        return not folder.exists()
    return all(each.match(DRAFTS) for each in folder.iterdir())


def require_free(folder: Path, remedy: str = "") -> None:
    if not is_free(folder):
        remedy = remedy or f"Choose a new or empty folder, such as {folder.name}-2."
        raise UserError(f"{folder} is already in use, so nothing was changed.\n{remedy}")


def write_zip(
    path: Path,
    files: Files,
    executable: Collection[str] = (),
    dated: bool = False,
    level: int | None = None,
) -> None:
    """Only one of `files` is in memory at a time. The zip unpacks alike on every system.

    The same files make the same zip, unless it is `dated`. Code has to be: with a fixed date,
    Python would trust a stale .pyc under a newer file. A name that ends in a slash is a folder.
    `level` is zlib's, where 1 is the quickest.
    """
    with drafting_file(path) as draft, draft.open("wb") as file:
        _pack(file, files, executable, dated, level)


def zipped(files: Files) -> bytes:
    """A small zip, to go inside another."""
    file = io.BytesIO()
    _pack(file, files, (), False, None)
    return file.getvalue()


def _pack(
    file: IO[bytes], files: Files, executable: Collection[str], dated: bool, level: int | None
) -> None:
    import zipfile

    when = time.localtime()[:6] if dated else _EARLIEST_ZIP_TIME
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name, when)
            entry.create_system = 3  # Unix, or the mode is ignored in a zip made on Windows
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            if name.endswith("/"):
                entry.external_attr = (stat.S_IFDIR | 0o755) << 16 | _DOS_FOLDER
            packed = name.endswith((".whl", ".png"))
            method = zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
            archive.writestr(entry, content, method, level)


def _draft_name(path: Path) -> str:
    return f".{path.name}.{os.urandom(4).hex()}.tmp"
