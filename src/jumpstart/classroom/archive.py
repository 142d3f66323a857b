"""Every hand-in that a grading folder has seen, so that no download has to hold them all."""

import hashlib
import json
import shutil
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from jumpstart.classroom.destination import FEEDBACK_ZIP, GAMES, RESULTS, Destination
from jumpstart.classroom.ledger import Entry, HandIn, Ledger, write_ledger
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.roster import Attempt, Student
from jumpstart.classroom.submission import skipped_objectives, unpack_items
from jumpstart.errors import UserError
from jumpstart.files.folders import files_in, fingerprint, walk
from jumpstart.files.tree import Item, Unreadable
from jumpstart.files.writing import drafting_folder, write_zip
from jumpstart.race.board.gathering import keep_loose_runs
from jumpstart.workspace.contents import MANIFEST


class Archive:
    def __init__(self, out: Destination, source: str = "") -> None:
        self._out, self._source = out, source
        self._unpacked: dict[str, str] = {}
        """The key of what lies in each of the games' folders."""
        self._faults: dict[str, Exception] = {}

    def take(self, mark: Mark, earlier: Sequence[HandIn]) -> None:
        """Keep the student's attempts, and list them in the mark with those from earlier runs."""
        try:
            fresh = [self._take(attempt, mark.file_name) for attempt in mark.student.attempts]
        except Exception as error:  # one student's odd files must not stop the class
            fresh, self._faults[mark.file_name] = [], error
        mark.hand_ins = _in_order(earlier, list(filter(None, fresh)))

    def unpack(self, mark: Mark, out: Destination) -> Path | None:
        """Lay out the hand-in that the mark is for, as its game."""
        if fault := self._faults.get(mark.file_name):
            raise fault
        game, hand_in = out.folder / GAMES / mark.file_name, mark.hand_in
        if not hand_in or self._unpacked.get(mark.file_name) != hand_in.key:
            self._clear(mark.file_name)
        if not hand_in:
            mark.problem = "Nothing was handed in."
            return None
        if hand_in.key and not game.exists():
            self._restore(hand_in, game)
        if hand_in.problem:
            raise Unreadable(hand_in.problem)
        mark.remarks += hand_in.remarks
        mark.skipped = skipped_objectives(game)
        return game

    def keep(self, game: Path) -> HandIn:
        files = {"/".join(parts): path for parts, path in walk(game)}
        folders = sorted(
            f"{it.relative_to(game).as_posix()}/" for it in game.rglob("*") if it.is_dir()
        )
        key = hashlib.sha256(ascii((fingerprint(files), folders)).encode()).hexdigest()[:32]
        if not self._file(key).is_file():
            contents = ((name, path.read_bytes()) for name, path in files.items())
            write_zip(self._file(key), chain(((name, b"") for name in folders), contents), level=1)
        work = {name: path for name, path in files_in(game).items() if name != MANIFEST}
        return HandIn(key, fingerprint(work), source=self._source)

    def prune(self, wanted: Iterable[HandIn]) -> None:
        files = {self._file(each.key) for each in wanted}
        for path in set(self._file("").parent.glob("*")) - files:
            path.unlink()

    def _take(self, attempt: Attempt, name: str) -> HandIn | None:
        game, items = self._clear(name), []
        try:
            if not (items := [item for listing in attempt.work for item in listing()]):
                return None
            remarks = lay_out(items, game)
            hand_in = replace(self.keep(game), remarks=tuple(remarks))
            self._unpacked[name] = hand_in.key
        except Unreadable as problem:
            hand_in = HandIn("", source=self._source, problem=str(problem))
            if keep_loose_runs(items, game):  # no game to grade, but a racer for the board
                said = f"{problem} Its race runs go to the leaderboard."
                hand_in = replace(hand_in, key=self.keep(game).key, problem=said)
        return replace(hand_in, name=attempt.name, time=attempt.time, late=attempt.late)

    def _clear(self, name: str) -> Path:
        self._unpacked.pop(name, None)
        if (game := self._out.folder / GAMES / name).exists():
            shutil.rmtree(game)
        return game

    def _restore(self, hand_in: HandIn, game: Path) -> None:
        try:
            with zipfile.ZipFile(self._file(hand_in.key)) as saved, drafting_folder(game) as draft:
                saved.extractall(draft)
        except (FileNotFoundError, zipfile.BadZipFile) as error:
            raise Unreadable(
                "The copy kept from an earlier run has gone. Grade a download that has this work."
            ) from error

    def _file(self, key: str) -> Path:
        return self._out.private / "hand-ins" / f"{key}.zip"


def lay_out(items: Sequence[Item], game: Path) -> list[str]:
    """Unpack one attempt as the new folder `game`, and return remarks for the instructor."""
    with drafting_folder(game) as draft:
        remarks = unpack_items(items, draft)
        keep_loose_runs(items, draft)
    return remarks


def _in_order(earlier: Sequence[HandIn], fresh: list[HandIn]) -> list[HandIn]:
    """Oldest first. Grading an old download again does not undo a resubmission from another."""
    if not fresh:
        return list(earlier)

    def same(hand_in: HandIn) -> object:
        return hand_in.key, hand_in.problem, hand_in.time, hand_in.late is False

    seen, present = {same(each): each for each in earlier}, set(map(same, fresh))
    before: list[HandIn] = []
    after: list[HandIn] = []
    since = next((n for n, each in enumerate(earlier) if same(each) == same(fresh[-1])), None)
    for number, each in enumerate(earlier):
        if same(each) in present or (not each.source and any(it.key == each.key for it in fresh)):
            continue
        if each.source in ("", fresh[-1].source):
            before.append(replace(each, replaced=True))
        else:
            (after if since is not None and number > since else before).append(each)
    for number, each in enumerate(fresh):
        if known := seen.get(same(each)):
            fresh[number] = replace(each, stamp=known.stamp, late_by=known.late_by)
    ordered = [*before, *fresh, *after]
    if all(each.time for each in ordered):
        ordered.sort(key=lambda each: str(each.time))
    return ordered


def adopt(out: Destination) -> Ledger:
    """The ledger of a folder that a release with no ledger graded, from its results and games."""
    path, ledger, archive = out.folder / RESULTS, Ledger(), Archive(out)
    if not path.is_file():
        return ledger
    try:
        with path.open(encoding="utf-8") as file:
            for row in file:
                if row.startswith('{"student"'):
                    record = json.loads(row.rstrip().removesuffix(","))
                    ledger.entries.append(_adopted(record, archive, out))
                    if record["result"]:
                        due = (each["name"] for each in record["result"]["objectives"])
                        ledger.objectives = list(due)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged. Add --fresh, and grade the whole class.") from error
    if (out.folder / FEEDBACK_ZIP).is_file():
        with zipfile.ZipFile(out.folder / FEEDBACK_ZIP) as returned:
            is_moodle = any("_assignsubmission_" in name for name in returned.namelist())
        ledger.lms = "moodle" if is_moodle else "canvas"
    write_ledger(ledger, out)
    return ledger


def _adopted(record: dict[str, Any], archive: Archive, out: Destination) -> Entry:
    entry = Entry(Student(record["student"], record["name"], record["lms_id"] or ""))
    game = out.folder / GAMES / Path(record["feedback"]).stem
    if game.is_dir():
        entry.hand_ins = [replace(archive.keep(game), late=record["days_late"] > 0)]
    elif record["status"] == "unreadable":
        entry.hand_ins = [HandIn("", problem=record["notes"][0])]
    if record["overridden"]:
        entry.rulings["override"] = ["", entry.hand_ins[0].work if entry.hand_ins else ""]
    return entry
