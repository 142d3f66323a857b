"""Pyodide, the Python that runs in a page: one version, known by its hashes and fetched once."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from jumpstart.course import paths
from jumpstart.display.text import listed
from jumpstart.errors import UserError

VERSION = "314.0.8"
URL = f"https://registry.npmjs.org/pyodide/-/pyodide-{VERSION}.tgz"
ARCHIVE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
SHA256 = {
    "package.json": "cf0265c994f7de049944185538891e5d5c362ebef249e08b145ce64c3a562dd6",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
ABSENT = frozenset(
    """
    aifc asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip grp idlelib
    imghdr imp lib2to3 mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes pwd pydoc_data
    readline resource smtpd sndhdr spwd sunau syslog telnetlib tkinter turtle turtledemo uu venv
    winreg winsound xdrlib
    """.split()  # noqa: SIM905
)
"""The modules of a desktop's Python, from 3.10 on, that this version cannot import."""

IN_AN_EDITION = f"runtime/pyodide-{VERSION}"

_INSIDE = ("", "package", "pyodide", "node_modules/pyodide")
_HOW_TO_COPY = (
    f"On any computer that is online, download {URL}\n"
    "Bring it here, unpack it, and run this command again with: --runtime FOLDER"
)


def find(chosen: Path | None = None, announce: Callable[[str], object] = str) -> Path:
    """A folder with the right files: the chosen one, the class edition's or the cache's."""
    if chosen:
        return _checked(chosen.expanduser())
    if not _wrong_in(carried := paths.ROOT / IN_AN_EDITION):
        return carried
    from platformdirs import user_cache_path

    cached = user_cache_path("jumpstart", appauthor=False, opinion=False) / f"pyodide-{VERSION}"
    if _wrong_in(cached):
        announce(f"Downloading Pyodide {VERSION}, the Python for browsers (6 MB, only once).")
        _download(cached)
    return cached


def for_an_edition(folder: Path) -> dict[str, bytes]:
    """The files that let `export` work with no network, by their names in a class edition."""
    notice = (
        f"Pyodide {VERSION}, unchanged, under the Mozilla Public License 2.0:\n"
        "https://mozilla.org/MPL/2.0/\nIts source is at https://github.com/pyodide/pyodide\n"
    )
    files = {name: (folder / name).read_bytes() for name in SHA256}
    files["NOTICE.txt"] = notice.encode("ascii")
    return {f"{IN_AN_EDITION}/{name}": content for name, content in files.items()}


def _checked(chosen: Path) -> Path:
    places = (chosen / inner for inner in _INSIDE)
    folder = next((it for it in places if any(it.glob("pyodide*.mjs"))), None)
    if folder is None:
        what = "is a file. Unpack it first" if chosen.is_file() else "does not hold Pyodide"
        raise UserError(
            f"{chosen} {what}. --runtime takes the folder with pyodide.asm.wasm in it, "
            f"which comes from unpacking {URL}\nNothing was written."
        )
    if wrong := _wrong_in(folder):
        raise UserError(
            f"{folder} is not Pyodide {VERSION}, or it is damaged: the SHA-256 hash is wrong, or "
            f"the file is missing, for {listed(wrong)}. Nothing was written.\n"
            f"Leave out --runtime, or unpack a fresh copy of {URL}"
        )
    return folder


def _wrong_in(folder: Path) -> list[str]:
    def digest(path: Path) -> str:
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""

    return [name for name, right in SHA256.items() if digest(folder / name) != right]


def _download(folder: Path) -> None:
    import tarfile
    import tempfile

    import pooch
    import requests

    from jumpstart.files.writing import write_files

    pooch.get_logger().setLevel("ERROR")
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as scratch:
        try:
            archive = pooch.retrieve(URL, f"sha256:{ARCHIVE_SHA256}", "pyodide.tgz", scratch)
        except requests.RequestException:
            raise UserError(
                f"Pyodide {VERSION} could not be downloaded, so nothing was written. It needs the "
                f"internet just once: connect, and try again.\nOr do without. {_HOW_TO_COPY}"
            ) from None
        except ValueError:
            raise UserError(
                f"The download is not Pyodide {VERSION}: its SHA-256 hash is wrong, so it was "
                "thrown away and nothing was written. A sign-in page or a school's filter may be "
                f"in the way. Try another network.\nOr do without. {_HOW_TO_COPY}"
            ) from None
        with tarfile.open(archive) as package:
            members = ((name, package.extractfile(f"package/{name}")) for name in SHA256)
            write_files(folder, {name: file.read() for name, file in members if file})
