"""The class report: one page for the instructor."""

import statistics
from collections import defaultdict
from collections.abc import Sequence

from jumpstart.classroom.config import Config
from jumpstart.classroom.outputs import render
from jumpstart.classroom.policy import Mark
from jumpstart.course.objectives import Objective
from jumpstart.grading.result import Result

_BANDS = 10
_MOST_MISTAKES = 12


class Report:
    """Takes in one Result at a time, and keeps only what the page shows."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.reached: defaultdict[Objective | None, list[Mark]] = defaultdict(list)
        """By the first objective that does not pass. Those who finished are under None."""
        self.stuck: defaultdict[tuple[Objective, str], list[Mark]] = defaultdict(list)
        self.mistakes: defaultdict[tuple[str, str], list[Mark]] = defaultdict(list)

    def add(self, mark: Mark, result: Result) -> None:
        short = [each for each in result.objectives if not each.passed and not each.kept]
        unfinished = next(iter(short), None)
        self.reached[unfinished.objective if unfinished else None].append(mark)
        if unfinished and unfinished.first_problem:
            self.stuck[unfinished.objective, unfinished.first_problem.claim].append(mark)
        # What a student has not reached yet fails too, but is no mistake of theirs.
        made = {
            (check.mistake, each.objective.advice.get(check.mistake, ""))
            for each in short
            if (each is unfinished or each.score)
            and (check := each.first_problem)
            and check.mistake
        }
        for mistake in made:
            self.mistakes[mistake].append(mark)

    def to_html(
        self,
        marks: Sequence[Mark],
        unmatched: Sequence[str],
        notes: Sequence[str],
        has_board: bool = False,
    ) -> str:
        scores = [mark.score for mark in marks if mark.score is not None]
        bands = [0] * _BANDS
        for score in scores:
            bands[min(int(score * _BANDS / self.config.max_score), _BANDS - 1)] += 1
        stuck = sorted(self.stuck.items(), key=lambda each: (-len(each[1]), each[0][0].number))
        mistakes = sorted(self.mistakes.items(), key=lambda each: (-len(each[1]), each[0]))
        return render(
            "report.html",
            config=self.config,
            marks=marks,
            unmatched=unmatched,
            notes=notes,
            has_board=has_board,
            median=statistics.median(scores) if scores else None,
            mean=statistics.mean(scores) if scores else None,
            bands=bands,
            reached=[(each, len(self.reached[each])) for each in (*self.config.weights, None)],
            stuck=stuck,
            mistakes=mistakes[:_MOST_MISTAKES],
        )
