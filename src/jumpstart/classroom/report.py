"""The class report: one page for the instructor, with what needs a look at the top."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from jumpstart.classroom.config import Config
from jumpstart.classroom.destination import BOARD, GALLERY, GAMES
from jumpstart.classroom.outputs import render
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.standing import Standing, standing_of
from jumpstart.classroom.term import TermTable
from jumpstart.grading.result import Result
from jumpstart.race.board.gathering import names_on_board

_BANDS = 10
_FIRST = ("not started", "crashes", "unreadable", "error", "flagged", "missing")
"""What puts a student at the top of the table, in order."""
_FLAG_TITLES = {
    "memorised": "Passes the published inputs, but not fresh ones",
    "identical": "Has the same files as another student",
    "home-differs": "Scored differently at home",
}

Key = TypeVar("Key")


@dataclass(frozen=True)
class Row:
    mark: Mark
    standing: Standing | None = None
    """None if no work was checked."""

    @property
    def status(self) -> str:
        if not self.standing:
            return self.mark.status
        return {"stuck": "partly done", "between steps": "partly done"}.get(
            self.standing.kind, self.standing.kind
        )

    @cached_property
    def tags(self) -> list[str]:
        """What the table can be filtered by."""
        mark = self.mark
        facts = {"flagged": mark.flags, "late": mark.days_late, "overridden": mark.override}
        return [self.status, *(tag for tag, fact in facts.items() if fact)]

    @property
    def urgency(self) -> int:
        return min((_FIRST.index(tag) for tag in self.tags if tag in _FIRST), default=len(_FIRST))


class Report:
    """Takes in one Result at a time, and keeps only what the page shows."""

    def __init__(self, config: Config, folder: Path) -> None:
        self._config, self._folder = config, folder
        self._read: dict[str, Standing] = {}

    def add(self, mark: Mark, result: Result) -> None:
        """It takes the place of any earlier result of that student's."""
        game = self._folder / GAMES / mark.file_name
        self._read[mark.file_name] = standing_of(result, game)

    def to_html(
        self,
        marks: Sequence[Mark],
        unmatched: Sequence[str],
        notes: Sequence[str],
        term: TermTable | None = None,
    ) -> str:
        """It links to the leaderboard and the gallery if they have been written."""
        rows = [Row(it, self._read[it.file_name] if it.result_key else None) for it in marks]
        scores = [mark.score for mark in marks if mark.score is not None]
        bands = Counter(min(int(it * _BANDS / self._config.max_score), _BANDS - 1) for it in scores)
        started = [row for row in rows if row.standing and row.standing.is_started]
        reached = Counter(
            row.standing.next and row.standing.next.objective for row in started if row.standing
        )
        flagged = _grouped(rows, lambda row: row.mark.flags)
        has_board = (self._folder / BOARD / "index.html").is_file()
        names = names_on_board(self._folder / GAMES / it.file_name for it in marks if has_board)
        nicknames = [(name, row) for row in rows for name in names.get(row.mark.file_name, ())]
        return render(
            "report.html",
            config=self._config,
            rows=rows,
            by_urgency=sorted(rows, key=lambda row: row.urgency),
            tagged=dict(_grouped(rows, lambda row: row.tags)),
            flagged=[(word, _flag_title(word), group) for word, group in flagged],
            unmatched=unmatched,
            notes=notes,
            term=term,
            has_board=bool(nicknames),
            has_gallery=(self._folder / GALLERY / "index.html").is_file(),
            median=statistics.median(scores) if scores else None,
            mean=statistics.mean(scores) if scores else None,
            bands=[bands[band] for band in range(_BANDS)],
            reached=[(each, reached[each]) for each in (*self._config.weights, None)],
            stuck=_grouped(started, _stuck_on),
            mistakes=_grouped(started, lambda row: row.standing.mistakes if row.standing else ()),
            teams=dict(_grouped(rows, lambda row: filter(None, [row.mark.student.team]))),
            nicknames=sorted(nicknames, key=lambda pair: pair[0].casefold()),
        )


def _grouped(
    rows: Iterable[Row], keys: Callable[[Row], Iterable[Key]]
) -> list[tuple[Key, list[Row]]]:
    """The largest group first."""
    groups: defaultdict[Key, list[Row]] = defaultdict(list)
    for row in rows:
        for key in keys(row):
            groups[key].append(row)
    return sorted(groups.items(), key=lambda pair: -len(pair[1]))


def _stuck_on(row: Row) -> list[tuple[str, str]]:
    problem = row.standing.next if row.standing else None
    return [(problem.claim, problem.objective.module)] if problem and problem.is_begun else []


def _flag_title(word: str) -> str:
    return _FLAG_TITLES.get(word) or word.replace("-", " ").capitalize()
