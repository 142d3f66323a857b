"""The folder that `grade` writes: its outputs, and what it remembers between runs."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from jumpstart.classroom.jobs import decode_result
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.files.writing import DRAFTS, drafting_file
from jumpstart.grading.result import Result

GRADES, RESULTS, REPORT = "grades.csv", "results.json", "report.html"
GRADEBOOK, FEEDBACK_ZIP = "gradebook-filled.csv", "feedback.zip"
FEEDBACK, CODE, GAMES, BOARD = "feedback", "code", "games", "board"
GALLERY, LIVE = "gallery", "live.html"
MARKS, TERM = "marks.csv", "term.csv"
_PAGES = (REPORT, LIVE, FEEDBACK, CODE, BOARD, GALLERY)
_OUTPUTS = (GRADES, RESULTS, GRADEBOOK, FEEDBACK_ZIP, GAMES, *_PAGES)
_PRIVATE, _TERMS_OWN = ".jumpstart-grading", ".jumpstart-term"


def is_destination(folder: Path) -> bool:
    return os.path.isdir(folder / _PRIVATE)


def is_term(folder: Path) -> bool:
    """Whether assignments have been graded into folders inside it."""
    return os.path.isdir(folder / _TERMS_OWN)


def is_output(name: str) -> bool:
    return name.lower() in (*_OUTPUTS, MARKS)


@dataclass(frozen=True)
class Destination:
    folder: Path
    of_term: bool = False
    """Whether this is the folder round the assignments' own, which has only the term's table."""

    @property
    def private(self) -> Path:
        return self.folder / (_TERMS_OWN if self.of_term else _PRIVATE)

    def refuse_to_replace(self, *inputs: Path | None) -> None:
        """Nothing of the instructor's is ever written over."""
        outputs = [self.folder.resolve() / name for name in _OUTPUTS]
        for path in filter(None, inputs):
            if any(path.resolve().is_relative_to(output) for output in outputs):
                raise UserError(f"Grading would replace {path}. Move it, or choose another --out.")
        if not is_destination(self.folder):
            for path in filter(Path.exists, outputs):
                raise UserError(f"Grading would replace {path}. Choose a new folder for --out.")

    @contextmanager
    def claimed(self) -> Iterator[None]:
        self.private.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.private / "lock").acquire(timeout=2)
        except Timeout as error:
            raise UserError(f"Another run is grading into {self.folder}. Wait for it.") from error
        with lock:
            for draft in self.folder.glob(DRAFTS):
                draft.unlink()
            yield

    def recall(self, option: str) -> Path | None:
        """The file that an earlier run was given for `option`."""
        path = self._remembered(option)
        if path and not path.is_file():
            raise UserError(
                f"The last run used --{option} {path}, which is gone. "
                f"Give --{option} again, or choose a new folder for --out."
            )
        return path

    def remembers(self, option: str, path: Path) -> bool:
        return self._remembered(option) == path.resolve()

    def remember(self, option: str, path: Path | None) -> None:
        if path:
            name = str(path.resolve())
            with suppress(ValueError):  # on Windows, no relative path leads to another drive
                name = os.path.relpath(name, self.folder.resolve())
            write_atomically(self.private / option, os.fsencode(name))

    def secret(self) -> str:
        """The seed of the fresh inputs. It is made once, and only its owner can read it."""
        path = self.folder / _PRIVATE / "seed"
        if not path.is_file() or not path.stat().st_size:
            with drafting_file(path) as draft:
                draft.touch(0o600)
                draft.write_text(secrets.token_hex(16), encoding="ascii")
        return path.read_bytes().hex()

    def photos(self) -> Path:
        """Where the gallery keeps each game's screenshots from one run to the next."""
        return self.folder / _PRIVATE / "photos"

    def load_result(self, key: str) -> Result | None:
        try:
            return decode_result(self._result_file(key).read_text(encoding="utf-8"))
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def save_result(self, key: str, encoded: str) -> None:
        write_atomically(self._result_file(key), encoded)

    def prune_results(self, keep: Collection[str]) -> None:
        for path in self._result_file("").parent.glob("*"):
            if path.stem not in keep:
                path.unlink()

    def write_sheet(self, name: str, content: bytes) -> list[str]:
        """Set aside a sheet that has been edited since it was written, and say so."""
        path, notes = self.folder / name, []
        if self.is_edited(name):
            kept = path.with_stem(f"{path.stem}-edited-{self._receipt(path.read_bytes()).name[:6]}")
            write_atomically(kept, path.read_bytes())
            notes.append(
                f"Your edited {name} is now {kept.name}. "
                "To change a grade for good, use [overrides] in the config."
            )
        outdated = self._receipt(path.read_bytes() if path.is_file() else content)
        write_atomically(self._receipt(content), b"")
        write_atomically(path, content)
        if outdated != self._receipt(content):
            outdated.unlink(missing_ok=True)
        return notes

    def is_edited(self, name: str) -> bool:
        """Whether a sheet is there, and is not as `write_sheet` left it."""
        path = self.folder / name
        return path.is_file() and not self._receipt(path.read_bytes()).exists()

    def prune(self, name: str, keep: Collection[str]) -> None:
        """Remove what an earlier run left in a folder for students who now have nothing there."""
        for path in (self.folder / name).glob("*"):
            if path.name in keep:
                continue
            if name == GAMES and path.is_dir():
                shutil.rmtree(path)
            elif path.suffix in (".html", ".tmp"):
                path.unlink()

    def _remembered(self, option: str) -> Path | None:
        if not (note := self.private / option).is_file():
            return None
        return Path(os.path.normpath(self.folder.resolve() / os.fsdecode(note.read_bytes())))

    def _result_file(self, key: str) -> Path:
        return self.private / "results" / f"{key}.json"

    def _receipt(self, content: bytes) -> Path:
        return self.private / "written" / hashlib.sha256(content).hexdigest()
