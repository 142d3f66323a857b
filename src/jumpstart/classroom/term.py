"""A term's folder: one for each assignment, and the table of every student across them."""

import csv
import io
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from jumpstart.classroom.destination import TERM, Destination, is_destination, is_output
from jumpstart.classroom.ledger import Entry, Ledger, read_ledger
from jumpstart.classroom.names import squash
from jumpstart.classroom.policy import show
from jumpstart.classroom.recognise import Identity, identity, match
from jumpstart.classroom.roster import file_names, fold
from jumpstart.classroom.sheets import as_text
from jumpstart.classroom.submission import in_order
from jumpstart.errors import UserError
from jumpstart.files import write_atomically

_INDEX = "assignments.json"


@dataclass(frozen=True)
class Assignment:
    name: str
    folder: str
    """Its name inside the term's folder."""
    ledger: Ledger

    @property
    def max_score(self) -> Decimal:
        return self.ledger.max_score

    @property
    def column(self) -> str:
        return self.ledger.column


@dataclass
class TermRow:
    identity: Identity
    entries: dict[str, Entry] = field(default_factory=dict)
    """By the assignment's name, each with its `status`, `score` and `file_name`. An assignment
    that did not know of this student has none."""
    id: str = ""

    @property
    def name(self) -> str:
        return [*self.entries.values()][-1].student.name

    @property
    def section(self) -> str:
        return [*self.entries.values()][-1].student.section

    def score(self, assignment: str) -> Decimal | None:
        """None where there is no grade, which is not a 0."""
        return self.entries[assignment].score if assignment in self.entries else None

    @property
    def total(self) -> Decimal | None:
        scores = [each.score for each in self.entries.values() if each.score is not None]
        return sum(scores, Decimal(0)) if scores else None


@dataclass(frozen=True)
class TermTable:
    assignments: list[Assignment]
    rows: list[TermRow]

    @property
    def max_score(self) -> Decimal:
        return sum((each.max_score for each in self.assignments), Decimal(0))

    def to_csv(self) -> bytes:
        names = [each.name for each in self.assignments]
        headings = [
            f"{it} (assignment)" if fold(it) in ("student", "total") else it for it in names
        ]
        text = io.StringIO(newline="")
        writer = csv.writer(text)
        writer.writerow(["student", *map(as_text, headings), "total"])
        for row in self.rows:
            scores = [*map(row.score, names), row.total]
            writer.writerow([as_text(row.id), *("" if it is None else show(it) for it in scores)])
        return text.getvalue().encode("utf-8", "replace")


def term_table(folder: Path) -> TermTable:
    """Every student of every assignment that has been graded into `folder`."""
    assignments: list[Assignment] = []
    rows: list[TermRow] = []
    for name, place in assignment_folders(folder).items():
        if not (ledger := read_ledger(Destination(folder / place))):
            continue
        assignments.append(Assignment(name, place, ledger))
        people = [identity(entry.student, ledger.lms) for entry in ledger.entries]
        known = match([row.identity for row in rows], people)
        for number, (who, entry) in enumerate(zip(people, ledger.entries, strict=True)):
            if number not in known:
                rows.append(TermRow(who))
            row = rows[known.get(number, -1)]
            row.identity |= who
            row.entries[name] = entry
    _name_rows(rows)
    return TermTable(assignments, sorted(rows, key=lambda row: (in_order(row.name), row.id)))


def _name_rows(rows: Sequence[TermRow]) -> None:
    """As grades.csv named them when they first handed in."""
    uses: Counter[str] = Counter()
    for row in rows:
        entries = sorted(row.entries.values(), key=lambda entry: not entry.hand_ins)
        uses[first := entries[0].student.id] += 1
        row.id = first if uses[first] == 1 else f"{first} ({uses[first]})"


def assignment_folders(folder: Path) -> dict[str, str]:
    """The name of each assignment that is graded there, and of its folder, in the term's order."""
    index = Destination(folder, of_term=True).private / _INDEX
    try:
        saved = dict(json.loads(index.read_bytes())) if index.is_file() else {}
    except (ValueError, TypeError) as error:
        raise UserError(
            f"{index} is damaged. Delete it, and grade each assignment again."
        ) from error
    return {name: place for name, place in saved.items() if is_destination(folder / place)}


def locate(folder: Path, assignment: str) -> tuple[str, Destination]:
    """An assignment's name as it was first spelt, and its own folder."""
    name = " ".join(assignment.split())
    if not name:
        raise UserError("--assignment needs a name, such as week1.")
    for known, place in assignment_folders(folder).items():
        if squash(known) == squash(name):
            return known, Destination(folder / place)
    place = file_names([name])[name]
    if fold(place) == TERM or (is_destination(folder) and is_output(place)):
        raise UserError(
            f"Grading already writes {folder / place}. Give the assignment another name."
        )
    return name, Destination(folder / place)


def update_term(
    folder: Path, name: str, out: Destination, order: Sequence[str], config: Path | None
) -> tuple[TermTable, list[str]]:
    """Enter an assignment, and write term.csv. Those in `order` come first, and in that order."""
    term, rank = Destination(folder, of_term=True), {squash(it): n for n, it in enumerate(order)}
    with term.claimed():
        places = assignment_folders(folder) | {name: out.folder.name}
        ordered = sorted(places.items(), key=lambda each: rank.get(squash(each[0]), len(rank)))
        write_atomically(term.private / _INDEX, json.dumps(dict(ordered)))
        term.remember("config", config)
        table = term_table(folder)
        return table, term.write_sheet(TERM, table.to_csv())
