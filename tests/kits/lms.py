"""Downloads whose games say what they are worth, so that no game has to be run."""

import csv
import io
import json
import warnings
import zipfile
from contextlib import ExitStack
from dataclasses import dataclass
from decimal import Decimal

from jumpstart.classroom.gradebook import read_gradebook
from jumpstart.classroom.intake import take_in
from jumpstart.classroom.submission import unpack_items
from jumpstart.course.objectives import game_objectives
from jumpstart.files.tree import Unreadable
from kits.classroom import author_of, write, zipped


def modules(score, under=""):
    return {under + each.module: f"WORK = 1\n# Made by {score}." for each in game_objectives()}


def work(score, *students):
    return zipped(modules(score) | {"submission.json": json.dumps({"students": students})})


def download(files):
    """From a dict, or from pairs where names repeat. A number stands for work of that score."""
    packed = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(packed, "w") as archive:
        warnings.simplefilter("ignore")
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, work(content) if isinstance(content, int) else content)
    return packed.getvalue()


def table(data):
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@dataclass
class Graded:
    intake: object
    book: object
    scores: dict
    filled: bytes = b""
    notes: str = ""

    @property
    def column(self):
        """The grade of each student's row, in order."""
        rows = table(self.filled)
        column = self.book.layout.grade
        if self.book.layout.format.trimmed:
            column = rows[0].index(self.book.layout.heading)
        return [row[column] for row in rows[-len(self.book.layout.students) :]]

    @property
    def by_name(self):
        return {student.name: score for student, score in self.scores.items()}

    @property
    def flagged(self):
        students = [*self.intake.students, *(self.book.absent if self.book else [])]
        return {student.name for student in students if student.flags}


def grade(folder, files, sheet=None, column=None, assignment=None, comments=None):
    source = write(folder, {"download.zip": download(files)}) / "download.zip"
    with ExitStack() as stack:
        intake, book, scores = take_in(source, stack, lambda path: False, assignment), None, {}
        if sheet:
            path = write(folder, {"sheet.csv": sheet}) / "sheet.csv"
            book = read_gradebook(path, intake, column, Decimal(100), assignment)
        for student in intake.students:
            game = folder / f"game-{len(list(folder.iterdir()))}"
            try:
                unpack_items([item for each in student.work for item in each()], game)
            except Unreadable:
                continue
            scores[student] = Decimal(author_of(game))
    if not book:
        return Graded(intake, book, scores)
    said = {student: (comments or {}).get(student.name, "") for student in scores}
    filled, notes = book.fill(scores, Decimal(100), said)
    return Graded(intake, book, scores, filled, " ".join(notes))
