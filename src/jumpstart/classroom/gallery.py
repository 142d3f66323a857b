"""A page of the class's own games, each with screenshots and its README.

It has no scores or flags, and needs nothing outside its folder, so the class can be shown it.
"""

import base64
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from urllib.parse import quote

from jumpstart.classroom.destination import GALLERY, GAMES, Destination
from jumpstart.classroom.jobs import Job, Pool, make_job
from jumpstart.classroom.outputs import render
from jumpstart.classroom.photos import Reel, decode_reels, photograph
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.readme import readme_of
from jumpstart.course.objectives import Objective, core_objectives
from jumpstart.course.stages import blank_sources
from jumpstart.files import write_atomically
from jumpstart.grading.sandbox import Guard
from jumpstart.workspace.contents import quests_in
from jumpstart.workspace.source import source_in

_INDEX = "index.html"
_FAILED = Reel("Game", problem="Jumpstart could not take its screenshots. Run the command again.")


@dataclass(frozen=True)
class Card:
    names: list[str]
    reels: list[Reel]
    """With the addresses of their pictures."""
    readme: str


def write_gallery(marks: Sequence[Mark], guard: Guard, pool: Pool, out: Destination) -> None:
    """Only games that have changed are played again. A team with one game has one card."""
    tool, folder = pool.tool, out.folder / GALLERY
    entries: dict[tuple[str, str], tuple[Job, list[Mark]]] = {}
    for mark in marks:
        if mark.result_key and (game := out.folder / GAMES / mark.file_name).is_dir():
            job = make_job(game, _programs(game, mark.skipped), guard, tool, kept_passes=False)
            owner = job.key, mark.student.team or mark.file_name
            entries.setdefault(owner, (replace(job, task=photograph), []))[1].append(mark)

    jobs = {job.key: job for job, _ in entries.values()}
    wanted = (job for job in jobs.values() if job.objectives and not _saved(job, out))
    for key, outcome in pool.run(wanted):
        if isinstance(outcome, str):
            write_atomically(out.photos() / f"{key}.json", outcome)

    written = {_INDEX}
    cards = [_card(job, team, out, written) for job, team in entries.values()]
    cards.sort(key=lambda card: not any(reel.pictures for reel in card.reels))
    write_atomically(folder / _INDEX, render("gallery.html", cards=cards))
    _remove(path for path in folder.glob("*-game-*.*") if path.name not in written)
    _remove(path for path in out.photos().glob("*.json") if path.stem not in jobs)


def _programs(game: Path, taken: Sequence[str]) -> tuple[str, ...]:
    """An objective of each program that the student has worked on. A workshop is in the core's."""

    def is_begun(objective: Objective) -> bool:
        words = source_in(game, objective.module).text.split()
        return bool(words) and words not in [it.split() for it in blank_sources(objective.module)]

    own = [each for each in quests_in(game) if each.key not in taken and is_begun(each)]
    quests = [each for each in own if not each.grows_game]
    core = [each for each in core_objectives() if is_begun(each)]
    if quests and own == quests and all(each.key in taken for each in core):
        core = []  # it came solved, and is only what the quest runs on
    programs = sorted([*core[:1], *quests], key=lambda each: not each.from_scratch)
    return tuple(each.key for each in programs)


def _saved(job: Job, out: Destination) -> list[Reel]:
    with suppress(OSError, ValueError, TypeError):
        return decode_reels((out.photos() / f"{job.key}.json").read_text(encoding="utf-8"))
    return []


def _card(job: Job, team: list[Mark], out: Destination, written: set[str]) -> Card:
    numbers = count(1)

    def publish(content: bytes, suffix: str) -> str:
        written.add(name := f"{team[0].file_name}-game-{next(numbers)}{suffix}")
        write_atomically(out.folder / GALLERY / name, content)
        return quote(name)

    reels = [
        replace(reel, pictures=[publish(base64.b64decode(it), ".jpg") for it in reel.pictures])
        for reel in ((_saved(job, out) or [_FAILED]) if job.objectives else ())
    ]
    return Card([mark.student.name for mark in team], reels, readme_of(job.game, publish))


def _remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        path.unlink()
