"""What differs between the systems' gradebooks, as one table, and which column takes the grades.

Headings may be translated, so the cells count for more.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from jumpstart.classroom.names import fold, squash, titles_for
from jumpstart.classroom.roster import Lms
from jumpstart.classroom.sheets import Row, Sheet, name_columns, parse_number
from jumpstart.errors import UserError

NEW_COLUMN = "Jumpstart"
STATUS = "status|statut|estado|estat|stato"

_GRADE = "grade|score|mark|points|bewertung|note|calificacion|nota|cijfer|valutazione"
_MOST = r"(points)?possible(points)?|max(imum)?(points|marks?|score|grade)?|outof"
_POINTS_ROW = re.compile(rf"points|puntos|punkte|{_MOST}")
_OTHER_ROW = re.compile(r"(due)?date|(class)?(average|mean|median|total)|weight")
_UNGRADED = re.compile(r"|-|n/a|ex|exempt|excused|needs (grad|mark)ing|in progress")
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")
_PERCENT = re.compile(r"%|p(er|our|ro|or)[cz]ent.*")
_POINTS = re.compile(r"|score|numeric|puntuaci.n|punkt.*|pontua..o|punteggio|note|r.sultat")
_N = r"\d+(?:[.,]\d+)?"
_OTHER_SCALE = re.compile(rf"[a-f][+*-]?|pass|fail|merit|distinction|{_N} ?(%|/ ?{_N})")
_BRACKETED = re.compile(r"[(\[<](?:[^()\[\]<>]*:)? ?(\d{1,3}(?:[.,]\d+)?)(?:[)\]>]| \w+:)")


@dataclass(frozen=True)
class Format:
    lms: Lms
    title: str
    find_id: Callable[[Sheet, bool], int | None]
    """The column of ids, if the sheet is of this kind. It is told if the work was."""
    headings: tuple[str, ...] = ()
    """Of an assignment's column, with its `title` and perhaps its `most` points and `kind`."""
    last_of_student: str = ""
    """The last column about the student, where the importer acts on others that follow it."""
    always_kept: str = ""
    trimmed: bool = False
    """The importer would undo what has changed in other assignments, so they are left out."""
    comments: str = ""
    """The heading of the column of comments that it imports, as HTML."""
    comment_columns: tuple[tuple[str, str], ...] = ()
    """What may be added for comments to a sheet that lacks them: headings, and their cells."""
    no_comments: str = ""
    test_student: str = "(?!)"
    advice: str = ""

    def read(self, heading: str) -> dict[str, str]:
        """What a heading says, or nothing if it is not an assignment's."""
        found = (re.fullmatch(each, heading, re.DOTALL | re.IGNORECASE) for each in self.headings)
        match = next(filter(None, found), None)
        return match.groupdict("") if match else {}


def _canvas_id(sheet: Sheet, expected: bool) -> int | None:
    id_ = next(iter(sheet.headed("id")), 1)
    assignments = any(re.fullmatch(r"(?s).*\(\d+\)", each.strip()) for each in sheet.header.cells)
    known = (assignments and expected) or (sheet.headed("id") and sheet.headed("section"))
    return id_ if known and any(re.fullmatch(r"\d+(\.0+)?", it[id_]) for it in sheet.body) else None


def _moodle_id(sheet: Sheet, expected: bool) -> int | None:
    id_ = next(iter(sheet.headed("identifier")), 0)
    found = [match for row in sheet.body if (match := _PARTICIPANT.fullmatch(row[id_]))]
    prefixes = {fold(each[1]) for each in found}
    fits = len(prefixes) == 1 and len(found) > len(sheet.body) / 2
    is_word = all(len(each) > 4 or not each.isascii() for each in prefixes)  # p1 is a login
    return id_ if fits and ((expected and is_word) or prefixes == {"participant"}) else None


def _blackboard_id(sheet: Sheet, expected: bool) -> int | None:
    if not any(re.search(r"(?i)\[total pts|\] ?\|\d+", each) for each in sheet.header.cells):
        return None
    return next(iter(sheet.headed("username|nombredeusuario|benutzername|gebruikersnaam")), 2)


def _brightspace_id(sheet: Sheet, expected: bool) -> int | None:
    if not sheet.headed(r"endoflineindicator|.*maxpoints\d.*"):
        return None
    return next(iter(sheet.headed("username") or sheet.headed("orgdefinedid")), 0)


FORMATS = (
    Format(
        "blackboard",
        "Blackboard",
        _blackboard_id,
        (
            rf"(?P<title>.*?) ?\[[^\[\]:]*: ?(?P<most>{_N}) ?(?P<kind>[^\[\]]*)\](?: ?\|\d+)?",
            r"(?P<title>.*?) ?\[[^\[\]:]*:[^\[\]]*\](?: ?\|\d+)?(?P<total>)",
        ),
        trimmed=True,
        comments="feedbacktolearner",
        comment_columns=(
            ("Grading Notes", ""),
            ("Notes Format", ""),
            ("Feedback to Learner", ""),
            ("Feedback Format", "HTML"),
        ),
        test_student=r".*_previewuser",
    ),
    Format(
        "brightspace",
        "Brightspace",
        _brightspace_id,
        (
            rf"(?P<title>.*) Points Grade(?: <(?P<kind>\S+) Max ?Points: ?(?P<most>{_N})[^>]*>)?",
            r"(?P<title>.*) (?P<kind>(?:Text|Weighted) Grade|(?:Grade|Scheme) Symbol)(?: <.*>)?",
            r"(?P<title>.*) (?:Numerator|Denominator)(?P<total>)",
        ),
        always_kept="endoflineindicator",
        trimmed=True,
        no_comments="Brightspace imports no comments with grades.",
        test_student=r"zzdemo zzstudent",
    ),
    Format(
        "canvas",
        "Canvas",
        _canvas_id,
        (r"(?P<title>.*?) ?\(\d+\)",),
        last_of_student="section",
        trimmed=True,
        no_comments="Canvas imports no comments with grades.",
        test_student=r"student, test|test student",
    ),
    Format(
        "moodle",
        "Moodle",
        _moodle_id,
        comments=r"(?!submission).*([ck]omm?ent|feedback|opmerking).*",
        no_comments="The worksheet has no Feedback comments, which Moodle's assignment can add.",
        advice="In Moodle, upload the worksheet before the feedback files. If anybody has a grade "
        'or feedback there already, tick "Allow updating records that have been modified more '
        'recently in Moodle than in the spreadsheet", or Moodle skips them.',
    ),
    # Teams, Google Classroom, the roster of some repositories, or the teacher's own.
    Format(
        "plain",
        "your sheet",
        lambda sheet, expected: 0,
        (
            rf"(?P<title>.*?)(?<!\d)[ (\[]*(?:out of|max\.?:?) ?(?P<most>{_N})[)\]]?",
            rf"(?P<title>.*?(?:\D|\d(?=[ (\[])))[ (\[]*/ ?(?P<most>{_N})[)\]]?",
            rf"(?P<title>.*?) ?(?:[(\[]|[:,-] )(?P<most>{_N}) ?(?:points|pts|marks)[)\]]?",
            r"(?P<title>.*?)(?<![\d ])[ (\[]*(?P<kind>%)[)\]]?",
        ),
    ),
)


@dataclass(frozen=True)
class Columns:
    """Where everything is in one sheet."""

    sheet: Sheet
    format: Format
    id: int
    names: list[int]
    students: list[Row]
    points: Row | None = None
    """The row of each column's most points."""
    grade: int = -1
    heading: str = ""
    maximum: Decimal | None = None

    @property
    def lms(self) -> Lms:
        return self.format.lms

    @property
    def is_new(self) -> bool:
        return self.grade == len(self.sheet.columns)

    @property
    def assignments(self) -> list[int]:
        """The columns that are known to be some assignment's, or a total."""
        scored = self.points if self.lms == "plain" else None
        return [
            each
            for each in self.sheet.columns
            if self.says(each) or (scored and parse_number(scored[each]))
        ]

    def says(self, column: int) -> dict[str, str]:
        return self.format.read(self.sheet.header[column])

    def title(self, column: int) -> str:
        return self.says(column).get("title", self.sheet.header[column])

    def is_empty(self, column: int) -> bool:
        return all(_UNGRADED.fullmatch(fold(row[column])) for row in self.students)

    def name(self, row: Row) -> str:
        return " ".join(row[each] for each in self.names).strip()

    def lms_id(self, row: Row) -> str:
        if self.lms == "moodle":
            return re.sub(r"\D", "", row[self.id])
        numbered = self.lms in ("canvas", "blackboard")
        return re.sub(r"^(\d+)\.0+$", r"\1", row[self.id]) if numbered else ""


def find_students(sheet: Sheet, work_from: Lms) -> Columns:
    """Which kind of sheet it is, and which rows are students. No column is chosen yet."""
    kind, id_ = next(
        (kind, id_)
        for kind in FORMATS
        if (id_ := kind.find_id(sheet, kind.lms == work_from)) is not None
    )
    names, body = name_columns(sheet), sheet.body
    if kind.lms == "canvas":
        # Above the students come the posting policies, if there are any, and the points possible.
        above = (row for row in body if not row[id_])
        points = next((it for it in above if it[0] or any(map(parse_number, it.cells))), None)
        return Columns(sheet, kind, id_, names or [0], [row for row in body if row[id_]], points)
    if kind.lms == "moodle":
        return Columns(sheet, kind, id_, names, [r for r in body if _PARTICIPANT.fullmatch(r[id_])])
    points = next((row for row in body if _is_labelled(row, _POINTS_ROW, names, body)), None)
    students = [
        row for row in body if row is not points and not _is_labelled(row, _OTHER_ROW, names, body)
    ]
    if not students:
        raise UserError(f"{sheet.path} has no students in it. Download it again.")
    return Columns(sheet, kind, id_, names, students, points)


def _is_labelled(row: Row, label: re.Pattern[str], names: list[int], body: list[Row]) -> bool:
    """Whether a row has such a label, and no name besides."""
    name = squash(" ".join(row[each] for each in names or [0]))
    if name == "max":  # unless it has a number where nobody else does, this is somebody
        numbers = (n for n, cell in enumerate(row.cells) if parse_number(cell.strip()))
        alone = any(not any(it[each] for it in body if it is not row) for each in numbers)
        return alone and bool(label.fullmatch(name))
    return any(map(label.fullmatch, [name] if name else map(squash, row.cells)))


@dataclass(frozen=True)
class Wanted:
    column: str | None
    assignment: str | None
    out_of: Decimal
    in_download: str = ""
    """What the download calls the assignment."""


def choose_column(found: Columns, wanted: Wanted) -> Columns:
    """Another assignment's grades must never be written over on a guess."""
    sheet = found.sheet
    found = _rows_of_assignment(found, wanted)
    if wanted.column is not None:
        grade = _named(found, wanted.column, may_add=bool(wanted.assignment))
    elif found.lms == "moodle":
        grade = _moodle_grade(found)
    else:
        grade = _by_assignment(found, wanted)
    heading = sheet.header[grade]
    if grade == len(sheet.columns):
        return replace(found, grade=grade, heading=wanted.column or wanted.assignment or NEW_COLUMN)
    if any((row.line, grade) in sheet.computed for row in found.students):
        raise UserError(
            f"In {sheet.path}, the column {heading!r} holds formulas or percentages. "
            "Add --column with one that takes plain numbers."
        )
    if found.lms == "moodle" and not found.names and found.id + 2 < grade:
        # With blind marking the status comes next, and that is not a name.
        names = [row[found.id + 1] for row in found.students]
        if found.id + 1 not in sheet.headed(STATUS) and 2 * len(set(names)) > len(names):
            found = replace(found, names=[found.id + 1])
    if (maximum := _maximum(found, grade)) is None:
        _refuse_unknown_scale(found, grade, wanted.out_of)
    return replace(found, grade=grade, heading=heading, maximum=maximum)


def _rows_of_assignment(found: Columns, wanted: Wanted) -> Columns:
    """Teams can give a row for each student and assignment."""
    for column in found.sheet.headed("assignments?(name|title)?")[:1]:
        titles = {row[column] for row in found.students} - {""}
        if len(titles) > 1 and not any(map(parse_number, titles)) and found.sheet.headed(_MOST):
            named = titles_for(wanted.in_download or wanted.assignment or "", titles)
            if len(named) != 1:
                choices = ", ".join(f'"{each}"' for each in sorted(titles))
                raise UserError(
                    f"Which assignment in {found.sheet.path} is this? "
                    f"Give --assignment one of: {choices}."
                )
            return replace(found, students=[r for r in found.students if r[column] == named[0]])
    return found


def _open(found: Columns) -> list[int]:
    """The columns that a grade could go into."""
    taken = {*found.names, *([found.id] if found.lms != "plain" else [])}
    return [it for it in found.sheet.columns if it not in taken and "total" not in found.says(it)]


def _named(found: Columns, name: str, may_add: bool) -> int:
    """The column with this heading, with or without what the LMS adds to it."""
    columns = _open(found)
    named = [each for each in columns if fold(found.sheet.header[each]) == fold(name)]
    named = named or _numeric(
        [it for it in columns if squash(found.title(it)) == squash(name)], found
    )
    if not named and may_add and found.lms == "plain":
        return len(found.sheet.columns)
    if len(named) != 1:
        raise _which_column(found, named or _candidates(found) or columns)
    return named[0]


def _numeric(columns: list[int], found: Columns) -> list[int]:
    """Brightspace may give one assignment a column of points, and one of symbols."""
    kinds = {each: fold(found.says(each).get("kind", "")) for each in columns}
    numeric = {each for each in columns if _POINTS.fullmatch(kinds[each])}
    titles = set(map(found.title, numeric))
    return [each for each in columns if each in numeric or found.title(each) not in titles]


def _candidates(found: Columns) -> list[int]:
    return _numeric(sorted({*found.assignments} & {*_open(found)}), found)


def _by_assignment(found: Columns, wanted: Wanted) -> int:
    sheet, is_plain = found.sheet, found.lms == "plain"
    candidates = _candidates(found)
    columns = _open(found) if is_plain or not candidates else candidates
    for name in filter(None, (wanted.assignment, wanted.in_download)):
        titles = titles_for(name, map(found.title, columns))
        named = [each for each in columns if found.title(each) in titles]
        if len(named) == 1 and (squash(titles[0]) == squash(name) or found.is_empty(named[0])):
            return named[0]
        if named:
            raise _which_column(found, candidates or named)
    if is_plain and sheet.headed(_MOST) and sheet.headed("assignments?(name|title)?"):
        for column in sheet.headed(_GRADE)[:1]:
            return column
    ours = [each for each in columns if fold(NEW_COLUMN) in fold(sheet.header[each])]
    if wanted.assignment:
        # A column that is not named for this assignment may be waiting for another.
        if candidates and (found.points or not is_plain):
            raise _which_column(found, candidates)
        ours = [it for it in ours if squash(found.title(it)) == squash(NEW_COLUMN)]
        likely = list(filter(found.is_empty, ours))
    elif is_plain and not found.points:
        usual = (it for it in columns if re.fullmatch(_GRADE, squash(found.title(it))))
        likely = ours or list(filter(found.is_empty, usual))
    else:
        likely = ours or candidates
    if len(likely) == 1 and found.is_empty(likely[0]):
        return likely[0]
    if likely:
        others = [it for it in columns if is_plain and sheet.header[it] and found.is_empty(it)]
        raise _which_column(found, sorted({*likely, *candidates, *others}))
    if found.lms in ("blackboard", "brightspace"):
        raise UserError(
            f"{sheet.path} has no column of points. Make one for this assignment in "
            f"{found.format.title}, and download the sheet again."
        )
    return len(sheet.columns)


def _moodle_grade(found: Columns) -> int:
    """The maximum or the scale is the same in every row, and follows the grade."""
    sheet = found.sheet
    grades = sheet.headed(_GRADE)
    if not grades:
        limits = [each for each in sheet.columns[2:] if _limit(found, each)]
        grades = [
            each - 1
            for each in sheet.headed("maximumgrade") or limits
            if each + 1 not in limits
            and (
                _is_scale(found, each)
                or all(
                    not it[each - 1] or parse_number(it[each - 1]) is not None
                    for it in found.students
                )
            )
        ]
    if len(grades) != 1:
        raise _which_column(found, _open(found))
    return grades[0]


def _limit(found: Columns, column: int) -> bool:
    cells = (row[column] for row in found.students)
    values = {parse_number(cell) for cell in cells if found.lms == "moodle" or cell[:1].isdigit()}
    return (len(values) == 1 and all(values)) or _is_scale(found, column)


def _is_scale(found: Columns, column: int) -> bool:
    values = {row[column] for row in found.students}
    labelled = column in found.sheet.headed("scale|skala|escala|echelle|bareme|schaal")
    return labelled or (len(values) == 1 and "\n" in values.pop())


def _maximum(found: Columns, grade: int) -> Decimal | None:
    sheet, says, first = found.sheet, found.says(grade), found.students[0]
    heading, kind = sheet.header[grade], fold(says.get("kind", ""))
    if found.lms == "moodle" and _is_scale(found, grade + 1):
        kind = f"a scale ({', '.join(first[grade + 1].splitlines())})"
    if _PERCENT.fullmatch(kind):
        return Decimal(100)
    if not _POINTS.fullmatch(kind):
        raise UserError(
            f"In {sheet.path}, the column {heading!r} takes {kind}, and not points. Set the "
            f"assignment to points in {found.format.title} and download the sheet again. Or "
            "grade without --gradebook, and enter the grades yourself from grades.csv."
        )
    if says.get("most"):
        return _above_zero(says["most"], sheet.place(sheet.header), heading)
    if found.points and (found.points[grade] or found.lms == "canvas"):
        return _above_zero(found.points[grade], sheet.place(found.points), heading)
    if says and found.lms in ("canvas", "brightspace"):
        lost = "Points Possible row" if found.lms == "canvas" else "MaxPoints"
        raise UserError(f"{sheet.path} has lost its {lost}. Download it again.")
    limits = _limit_columns(found, grade)
    if not limits:
        return None
    rows = [row for row in found.students if row[limits[0]]] or [first]
    maxima = {_above_zero(row[limits[0]], sheet.place(row), heading): row for row in rows}
    if len(maxima) > 1:
        places = " and ".join(str(row.line) for row in list(maxima.values())[:2])
        raise UserError(
            f"In {sheet.path}, the most points for {heading!r} differ on lines {places}. "
            "Make them the same, or download the sheet again."
        )
    return next(iter(maxima))


def _refuse_unknown_scale(found: Columns, grade: int, out_of: Decimal) -> None:
    """A column that gives no maximum takes the scores as they are, unless it hints at a scale."""
    sheet, heading = found.sheet, found.sheet.header[grade]
    cells = [row[grade] for row in found.students]
    others = [each for each in cells if _OTHER_SCALE.fullmatch(fold(each))]
    if others and len(others) >= sum(parse_number(each) is not None for each in cells):
        raise UserError(
            f"In {sheet.path}, the column {heading!r} holds grades such as {others[0]!r}, and not "
            "plain points. Add --column with another, or empty that one in a copy."
        )
    hint = _BRACKETED.search(heading)
    if found.lms in ("blackboard", "brightspace") or (hint and parse_number(hint[1]) != out_of):
        fix = (
            f'In a copy, head it "{heading[: hint.start()].strip()} /{hint[1]}" if so.'
            if hint
            else ""
        )
        if found.lms != "plain":
            fix = f"Download it again, with {found.format.title} set to English."
        question = f"is {heading!r} out of {hint[1]}" if hint else f"what is {heading!r} out of"
        raise UserError(f"In {sheet.path}, {question}? {fix}")


def _limit_columns(found: Columns, grade: int) -> list[int]:
    """The column that has the most points for this one in each row, if any has."""
    sheet = found.sheet
    limits = sheet.headed(_MOST)
    if found.lms == "moodle":
        return limits or [each for each in [grade + 1] if _limit(found, each)]
    if len(limits) == 1 and grade in sheet.headed(_GRADE):
        return limits
    # Teams puts Points, the most that there are, after each assignment.
    limits += [it for it in sheet.headed("points") if it != grade and _limit(found, it)]
    if limits and grade + 1 not in limits:
        raise UserError(
            f"In {sheet.path}, is {sheet.header[limits[0]]!r} the most for "
            f"{sheet.header[grade]!r}? Put that column's own in its heading, as in "
            f'"{sheet.header[grade]} /20".'
        )
    return [grade + 1] if limits else []


def _above_zero(cell: str, place: str, heading: str) -> Decimal:
    if maximum := parse_number(cell):
        return maximum
    raise UserError(
        f"{place}: the most points for {heading!r} is {cell!r}. "
        "It should be a plain number above 0, such as 100."
    )


def _which_column(found: Columns, columns: list[int]) -> UserError:
    sheet = found.sheet
    choices = ", ".join(f'"{sheet.header[each]}"' for each in columns)
    graded = [f'"{sheet.header[each]}"' for each in columns if not found.is_empty(each)]
    warning = f" {graded[0]} has grades in it already." if len(graded) == 1 else ""
    if found.lms == "plain" and warning:
        warning += " For a new column, add --assignment with its name."
    return UserError(
        f"Which column of {sheet.path} takes the grades? "
        f"Add --column with one of: {choices}.{warning}"
    )
