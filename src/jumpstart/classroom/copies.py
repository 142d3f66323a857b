"""Finding hand-ins that have the same files, with more of their own in them than chance allows.

A piece that many have is the class's, and no evidence. So a file links only a few students, and the
work grows with the size of the class and no faster.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from pathlib import Path

from jumpstart.classroom.own_work import (
    CODE,
    PASS_TIMES,
    WORTH,
    Piece,
    digest_of,
    is_compared,
    is_the_courses,
    own_pieces,
)
from jumpstart.display.text import in_brief, listed, printable
from jumpstart.files.folders import files_in
from jumpstart.workspace import kept

_ENOUGH = 24
"""What the pieces that two students share must be worth.

Half will do if every file is the same, but then right code counts for nothing.
"""
_LARGEST_RING = 10
_MOST_FILES = 60
_KEPT = "kept passes"


@dataclass(frozen=True)
class HandIn:
    student: str
    team: Hashable
    """The same only for students who worked together."""
    game: Path
    key: str
    """It changes whenever the files do."""
    taken: frozenset[str]
    """The modules that are the course's solutions."""
    failing: frozenset[str]


@dataclass(frozen=True)
class _File:
    name: str
    pieces: frozenset[Piece]


_Files = dict[Hashable, _File]
"""By their content."""


def copies_among(hand_ins: Sequence[HandIn]) -> dict[HandIn, str]:
    """What was seen, for each that shares enough with somebody outside its team."""
    files = {each: _own_files(each) for each in hand_ins}
    passes = _shared_passes(hand_ins)
    held = {each: files[each] | passes[each] for each in hand_ins}
    common = _common_pieces(held)
    holders: defaultdict[Hashable, list[HandIn]] = defaultdict(list)
    for each in hand_ins:
        for content, file in held[each].items():
            if file.pieces - common:
                holders[content].append(each)
    shared: defaultdict[HandIn, dict[HandIn, list[_File]]] = defaultdict(dict)
    for content, ring in holders.items():
        for one, other in permutations(ring, 2):
            if one.team != other.team:
                shared[one].setdefault(other, []).append(held[one][content])

    found = {}
    for one, others in shared.items():
        sentences: defaultdict[str, list[str]] = defaultdict(list)
        for other, same in others.items():
            pieces = {piece for file in same for piece in file.pieces} - common
            is_whole = files[one].keys() == files[other].keys()
            personal = {each for each in pieces if each.kind != CODE}
            if _worth(pieces) >= _ENOUGH or (is_whole and _worth(personal) >= _ENOUGH / 2):
                sentences[_described(same, pieces)].append(other.student)
        if sentences:
            said = (f"The same as {listed(sorted(who))}: {it}." for it, who in sentences.items())
            found[one] = printable(" ".join(sorted(said)))
    return found


def _worth(pieces: set[Piece]) -> int:
    """Neighbours in a lesson may well pass once in the same minute."""
    has_time = any(each.kind == PASS_TIMES for each in pieces)
    return sum(each.worth for each in pieces) - has_time * WORTH[PASS_TIMES]


def _described(same: list[_File], pieces: set[Piece]) -> str:
    names = sorted({file.name for file in same})
    kinds = [kind for kind in WORTH if any(piece.kind == kind for piece in pieces)]
    return f"{in_brief(names)}, with {listed(kinds)} beyond what the course gives"


def _common_pieces(held: dict[HandIn, _Files]) -> set[Piece]:
    """Those that more than ten teams have, or over three quarters of a class of three or more."""
    by_team: defaultdict[Hashable, set[Piece]] = defaultdict(set)
    for hand_in, files in held.items():
        by_team[hand_in.team].update(*(file.pieces for file in files.values()))
    counts = Counter(piece for pieces in by_team.values() for piece in pieces)
    most = min(_LARGEST_RING, max(2, 3 * len(by_team) // 4))
    return {piece for piece, count in counts.items() if count > most}


@lru_cache(maxsize=2000)  # for a class that is graded again and again as it works
def _own_files(hand_in: HandIn) -> _Files:
    found = files_in(hand_in.game)
    previews = {f"{name[:-4]}.png" for name in found if name.endswith((".map", ".txt", ".tmx"))}
    names = (name for name in found if is_compared(name) and name not in previews)
    files: _Files = {}
    for name in names:
        digest = digest_of(name, content := found[name].read_bytes())
        if not is_the_courses(digest) and len(files) < _MOST_FILES:
            pieces = own_pieces(name, content, name in hand_in.failing)
            files.setdefault(digest, _File(name, frozenset() if name in hand_in.taken else pieces))
    return files


def _shared_passes(hand_ins: Sequence[HandIn]) -> dict[HandIn, _Files]:
    """The kept passes of which another team has the very files, from the very same minute."""
    passes = {
        each: [it for it in kept.passes(each.game) if it.origin == "own"] for each in hand_ins
    }
    teams: defaultdict[tuple[str, str], set[Hashable]] = defaultdict(set)
    for hand_in, records in passes.items():
        for record in records:
            teams[record.copy, record.when].add(hand_in.team)
    found: dict[HandIn, _Files] = {each: {} for each in hand_ins}
    for hand_in, records in passes.items():
        for moment, record in {(it.copy, it.when): it for it in records}.items():
            if len(teams[moment]) > 1:
                found[hand_in][moment] = _File(_KEPT, frozenset(_in_pass(hand_in, record)))
    return found


def _in_pass(hand_in: HandIn, record: kept.KeptPass) -> Iterator[Piece]:
    with suppress(kept.Damaged):
        files = kept.read(hand_in.game, record).files
        yield Piece(PASS_TIMES, record.when, WORTH[PASS_TIMES])
        for name in [name for name in files if name.endswith(".py")][:_MOST_FILES]:
            yield from own_pieces(name, files[name])
