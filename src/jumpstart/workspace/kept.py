"""Kept passes: copies of a game as it was when an objective passed.

They are all in one file, a zip by another name, so that it is replaced in one step and travels
whole. `passes.json` in it lists them. Every other member is named by the SHA-256 of its content,
and is either one of the learner's files or a list of those that make up a copy.

Each objective has its latest pass, which is nearest to the present code, and its first, which is
least likely to lean on anything that only the learner's computer has.

The file may come from anybody. Nothing in it is evidence until the copy has been checked again.
"""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from jumpstart.course import paths
from jumpstart.course.objectives import Objective, side_quests
from jumpstart.files.folders import KEPT, SUBMISSION_BYTES, SUBMISSION_FILES, is_valid_name
from jumpstart.files.writing import drafting_file, exclusively, rename
from jumpstart.workspace import Workspace
from jumpstart.workspace.contents import MANIFEST, quests_in
from jumpstart.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from jumpstart.files.tree import Item

FORMAT = 1
KEPT_BYTES = 2 * SUBMISSION_BYTES
"""For all of a game's kept passes together. They do not count against a submission's limit."""

TAKEN = ("skip", "solved")
"""The origins of code that is the course's own: `skip` and `new --solved`."""
_ORIGINS = (*TAKEN, "solution", "own")

_INDEX = "passes.json"
_LIST_BYTES = 2 * 1024**2
_LARGEST_PACKED = 128 * 1024
"""Larger files are pictures and sounds, which are slow to pack and gain little."""
_DEEPEST_FOLDER = 40


class Damaged(Exception):
    """Kept data that cannot be used."""


class TooLarge(Exception):
    """There is no room for another copy."""


@dataclass(frozen=True)
class KeptPass:
    objective: str
    """Its key."""
    copy: str
    """The same for two passes only if their files are."""
    when: str
    """By the learner's clock, as 2026-03-14T16:05."""
    origin: str
    """own, one of TAKEN, or solution: kept after the course's solution had been read."""

    @property
    def date(self) -> str:
        """Such as 14 March at 16:05."""
        when = datetime.fromisoformat(self.when)
        return f"{when.day} {when:%B at %H:%M}"


def passes(game: Path) -> list[KeptPass]:
    """What a game's folder claims, the latest first. Nothing, if that cannot be read."""
    with suppress(Damaged, OSError), _opened(game) as members:
        return _passes(members)
    return []


def passes_of(game: Path, objective: Objective) -> list[KeptPass]:
    """The latest and then the first, if they differ."""
    return [each for each in passes(game) if each.objective == objective.key]


def read(game: Path, kept: KeptPass) -> Snapshot:
    """The learner's own files in a kept pass. Raises Damaged."""
    try:
        with _opened(game) as members:
            return _copy(members, kept.copy, {})
    except OSError as error:
        raise Damaged(error) from error


@contextmanager
def laid_out(game: Path, kept: KeptPass) -> Iterator[Path]:
    """A temporary folder that holds the whole game of a kept pass. Raises Damaged.

    It has the course's givens and resources too, so it can be played as well as checked.
    """
    own = read(game, kept)
    with tempfile.TemporaryDirectory(prefix="jumpstart-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve()
        try:
            own.write(folder)
            supplied = paths.supplied_files(each.name for each in quests_in(folder)).items()
            Snapshot({n: it.read_bytes() for n, it in supplied if n not in own.files}).write(folder)
        except (FileExistsError, NotADirectoryError, IsADirectoryError, ValueError) as error:
            raise Damaged(error) from error
        yield folder


def own_part(workspace: Workspace, snapshot: Snapshot) -> Snapshot:
    """Without the course's own files, nor what no hand-in holds and no check reads."""
    supplied = paths.supplied_files(each.name for each in side_quests())
    recorded = workspace.read_state().supplied

    def is_own(name: str, content: bytes) -> bool:
        if not _may_be_kept(name) or name.lower() == MANIFEST or name.lower().endswith(".zip"):
            return False
        return name not in supplied or (
            _digest(content) != recorded.get(name) and content != supplied[name].read_bytes()
        )

    files = {name: content for name, content in snapshot.files.items() if is_own(name, content)}
    holders = {name.rpartition("/")[0] for name in (*files, *supplied, *snapshot.folders)}
    return Snapshot(files, frozenset(filter(_may_be_kept, snapshot.folders - holders)))


def keep(workspace: Workspace, snapshot: Snapshot, objectives: Iterable[Objective]) -> None:
    """Keep `snapshot` as the latest pass of these objectives. Raises OSError or TooLarge."""
    keys = [each.key for each in objectives]
    if not keys:
        return
    copy, blobs = _pack(own_part(workspace, snapshot))
    claimed = passes(workspace.folder)
    latest = {each.objective: each.copy for each in reversed(claimed)}
    if all(latest.get(key) == copy for key in keys) and _is_sound(workspace.folder, claimed):
        return
    path = workspace.folder.joinpath(*KEPT)
    with exclusively(path):
        before = _sound_passes(workspace.folder, blobs)
        when = datetime.now().isoformat(timespec="minutes")
        latest = {each.objective: each.copy for each in reversed(before)}
        new = [
            KeptPass(key, copy, when, _origin(workspace, key, before))
            for key in keys
            if latest.get(key) != copy
        ]
        if new or not _is_sound(workspace.folder, before):
            _save(path, _within_limit(_first_and_latest([*new, *before]), blobs), blobs)


def _origin(workspace: Workspace, key: str, before: Iterable[KeptPass]) -> str:
    """An earlier pass vouches too, so that losing state.json does not clear a skip."""
    state = workspace.read_state()
    records = {"skip": state.skipped, "solved": state.solved, "solution": state.shown}
    origins = {origin for origin, keys in records.items() if key in keys}
    origins |= {each.origin for each in before if each.objective == key}
    return min({*origins, "own"}, key=_ORIGINS.index)


def _first_and_latest(every: list[KeptPass]) -> list[KeptPass]:
    latest = {each.objective: each for each in reversed(every)}
    first = {each.objective: each for each in every}
    return [*latest.values(), *(it for key, it in first.items() if it.copy != latest[key].copy)]


def _within_limit(wanted: list[KeptPass], blobs: Mapping[str, bytes]) -> list[KeptPass]:
    """One pass for each objective comes before two for any."""
    for each in wanted, list({it.objective: it for it in reversed(wanted)}.values()):
        if sum(len(blobs[name]) for name in _used(each, blobs)) <= KEPT_BYTES - _LIST_BYTES:
            return each
    raise TooLarge


def _used(kept: Iterable[KeptPass], blobs: Mapping[str, bytes]) -> set[str]:
    copies = {each.copy for each in kept}
    return copies.union(*(json.loads(blobs[copy])["files"].values() for copy in copies))


def _pack(own: Snapshot) -> tuple[str, dict[str, bytes]]:
    digests = {name: _digest(content) for name, content in own.files.items()}
    listing = {"files": digests, "folders": sorted(own.folders)[:SUBMISSION_FILES]}
    text = json.dumps(listing, sort_keys=True).encode("ascii")
    return _digest(text), {_digest(text): text} | {it: own.files[n] for n, it in digests.items()}


def _save(path: Path, kept: list[KeptPass], blobs: Mapping[str, bytes]) -> None:
    import zipfile

    index = json.dumps({"format": FORMAT, "passes": list(map(asdict, kept))}, indent=1)
    members = {_INDEX: index.encode("ascii")} | {n: blobs[n] for n in sorted(_used(kept, blobs))}
    with drafting_file(path) as draft, draft.open("wb") as file:
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in members.items():
                is_small = len(content) <= _LARGEST_PACKED
                method = zipfile.ZIP_DEFLATED if is_small else zipfile.ZIP_STORED
                archive.writestr(zipfile.ZipInfo(name), content, method)
        file.flush()
        os.fsync(file.fileno())  # a flat battery must not take the earlier passes too


def _sound_passes(game: Path, blobs: dict[str, bytes]) -> list[KeptPass]:
    """Those that can be read, with their contents added to `blobs`. A ruined file is set aside."""
    path = game.joinpath(*KEPT)
    if not path.exists():
        return []
    if path.is_file():
        path.open("rb").close()  # one that is only busy or forbidden is not damaged
    try:
        with _opened(game) as members:
            claimed, sound = _passes(members), set()
            for copy in {each.copy for each in claimed}:
                with suppress(Damaged):
                    _copy(members, copy, blobs)
                    sound.add(copy)
    except Damaged:
        rename(path, path.with_name(f"{path.stem}-damaged-{os.urandom(3).hex()}{path.suffix}"))
        return []
    return [each for each in claimed if each.copy in sound]


def _is_sound(game: Path, kept: list[KeptPass]) -> bool:
    """Whether the file holds just these passes, and every one of them whole."""
    blobs: dict[str, bytes] = {}
    with suppress(Damaged), _opened(game) as members:
        for copy in {each.copy for each in kept}:
            _copy(members, copy, blobs)
        return _passes(members) == kept
    return False


@contextmanager
def _opened(game: Path) -> Iterator[Mapping[str, "Item"]]:
    path = game.joinpath(*KEPT)
    if not path.is_file() or path.is_symlink() or path.stat().st_size > KEPT_BYTES:
        raise Damaged("there is no file of kept passes, or it is too large")
    from jumpstart.files.tree import Unreadable, list_path, list_zip

    with ExitStack() as stack:
        try:
            inside = [each for item in list_path(path) for each in list_zip(item, stack)]
        except Unreadable as problem:
            raise Damaged(problem) from problem
        yield {"/".join(each.parts[1:]): each for each in inside}


def _passes(members: Mapping[str, "Item"]) -> list[KeptPass]:
    match _parsed(_member(members, _INDEX, _LIST_BYTES)):
        case {"format": number, "passes": list(records)} if number == FORMAT:
            return _first_and_latest(list(filter(None, map(_pass, records))))
    raise Damaged("its list of passes is not one")


def _pass(record: object) -> KeptPass | None:
    match record:
        case {"objective": str(key), "copy": str(copy), "when": str(when), "origin": str(origin)}:
            with suppress(ValueError):
                when = datetime.fromisoformat(when).isoformat(timespec="minutes")
                return KeptPass(key, copy, when, origin if origin in _ORIGINS else "own")
    return None


def _copy(members: Mapping[str, "Item"], copy: str, blobs: dict[str, bytes]) -> Snapshot:
    """`blobs` holds what has been read already, and gains what is read now."""

    def blob(digest: object, most: int) -> bytes:
        if not isinstance(digest, str):
            raise Damaged("a file has no content")
        if digest not in blobs:
            content = _member(members, digest, most)
            if _digest(content) != digest:
                raise Damaged("a file is not as it was kept")
            blobs[digest] = content
        if len(blobs[digest]) > most:
            raise Damaged("it is too large")
        return blobs[digest]

    match _parsed(blob(copy, _LIST_BYTES)):
        case {"files": dict(digests), "folders": list(folders)}:
            if max(len(digests), len(folders)) > SUBMISSION_FILES:
                raise Damaged("it has too many files")
            if not all(isinstance(it, str) and _may_be_kept(it) for it in (*digests, *folders)):
                raise Damaged("it names a file that no game can have")
            files, room = {}, SUBMISSION_BYTES
            for name, digest in digests.items():
                files[name] = blob(digest, room)
                room -= len(files[name])
            return Snapshot(files, frozenset(folders))
    raise Damaged("its list of files is not one")


def _member(members: Mapping[str, "Item"], name: str, most: int) -> bytes:
    from jumpstart.files.tree import Unreadable

    if name not in members or members[name].size > most:
        raise Damaged("a part is missing, or too large")
    try:
        return members[name].read(most)
    except (Unreadable, OSError, OverflowError) as problem:
        raise Damaged(problem) from problem


def _parsed(text: bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Damaged(error) from error


def _may_be_kept(name: str) -> bool:
    """Whether it is a plain name inside a game, and outside the folders that are the tool's."""
    parts = name.split("/")
    if os.name == "nt" and not all(is_valid_name(part, "windows") for part in parts):
        return False
    encoded = [part.encode("utf-8", "replace") for part in parts]
    return (
        parts[0].lower() not in ("given", "runs")
        and len(parts) <= _DEEPEST_FOLDER
        and b"/".join(encoded).decode("utf-8") == name
        and sum(map(len, encoded)) <= 800
        and all(0 < len(part) <= 255 and not part.startswith(b".") for part in encoded)
        and not any(mark in name for mark in "\\\0")
        and not PureWindowsPath(name).drive
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
