"""The steps of `nbgrader autograde` and `nbgrader export` that the course's config replaces."""

import csv
import io
import re
import tempfile
from collections.abc import Collection, Iterator
from decimal import Decimal
from fnmatch import fnmatchcase
from glob import glob
from pathlib import Path
from typing import IO, Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.api import Assignment, Grade, Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution
from traitlets import Bool, List, Unicode

from jumpstart.classroom.hand_in import grade_hand_in, kept_remarks
from jumpstart.classroom.nbgrader_course import CHECK_PREFIX, COURSE_ZIP, GAME_FOLDER, GUIDE_PREFIX
from jumpstart.classroom.submission import skipped_objectives, unpack_game
from jumpstart.course.objectives import GAME, Objective, every_objective, find_objective
from jumpstart.course.schedule import Assignment as Rules
from jumpstart.course.stages import blank_sources
from jumpstart.errors import UserError
from jumpstart.files import write_atomically
from jumpstart.files.folders import files_in
from jumpstart.grading.pages import embedded_result, environment
from jumpstart.grading.sandbox import Guard, sandbox_problem
from jumpstart.workspace.source import source_in

_TEMPLATES = Path(__file__).with_name("templates")
_MOST_FILES = 30
_MOST_CHARACTERS = 50_000

_NAMES = ("last_name", "first_name", "email")
_SCORES = ("raw_score", "late_submission_penalty", "score")
_COLUMNS = ("assignment", "duedate", "timestamp", "student_id", *_NAMES, *_SCORES, "max_score")


class RestoreNotebook(NotebookExporter):
    """An exporter, because a damaged notebook would never get as far as a preprocessor."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._course = self.parent.coursedir
        # This is the last moment before --force starts to remove the earlier results.
        with Gradebook(self._course.db_url) as gradebook:
            wanted = has_checks(gradebook, self._course.assignment_id, self._course.notebook_id)
            ours = [it.name for it in gradebook.assignments if has_checks(gradebook, it.name)]
        self._spare_the_games(ours)
        if wanted and (problem := RunChecks(parent=self).problem()):
            self.log.error(problem)
            raise NbGraderException(problem)

    def _spare_the_games(self, assignments: list[str]) -> None:
        """Or autograded/, which markers open, would hold the starters in place of the work."""
        spared = dict(self.parent.exclude_overwriting)
        for name in assignments:
            source = self._course.format_path(self._course.source_directory, ".", name)
            game = (str(Path(GAME_FOLDER, it)) for it in files_in(Path(source, GAME_FOLDER)))
            spared[name] = [*spared.get(name, ()), *game]
        self.parent.exclude_overwriting = spared

    def from_file(self, file_stream: Any, resources: Any = None, **options: Any) -> Any:
        about = resources["nbgrader"]
        with Gradebook(about["db_url"]) as gradebook:
            ours = has_checks(gradebook, about["assignment"], about["notebook"])
            if ours:
                _forget_scores(gradebook, about["assignment"], about["student"])
        if not ours:
            return super().from_file(file_stream, resources, **options)
        folder = self._course.format_path(self._course.release_directory, ".", about["assignment"])
        notebook = _restored(Path(folder, f"{about['notebook']}.ipynb"), _answers(file_stream))
        return self.from_notebook_node(notebook, resources, **options)


def _forget_scores(gradebook: Gradebook, assignment: str, student: str) -> None:
    """If this grading fails, the last one's scores must not pass for its own."""
    for grade in check_grades(gradebook.find_submission(assignment, student)):
        grade.auto_score, grade.needs_manual_grade = None, True
    gradebook.db.commit()


def _restored(released: Path, answers: dict[str, str]) -> NotebookNode:
    """The released notebook without its lessons, which would bury the feedback."""
    notebook = nbformat.read(released, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if not _name(cell).startswith(GUIDE_PREFIX)]
    for cell in filter(is_solution, notebook.cells):
        cell.source = answers.get(_name(cell), cell.source)
    return notebook


def _answers(submitted: IO[str]) -> dict[str, str]:
    """The text of each named cell, for any written questions that the instructor has added."""
    try:
        cells = nbformat.read(submitted, as_version=4).cells
    except Exception:  # nbformat has no one error for a damaged file
        return {}
    return {_name(cell): str(cell.get("source", "")) for cell in cells}


def _name(cell: NotebookNode) -> str:
    match cell:
        case {"metadata": {"nbgrader": {"grade_id": str(name)}}}:
            return name
    return ""


class RunChecks(NbGraderPreprocessor):
    """Writes each objective's score and feedback as the result of its grade cell."""

    sandbox = Bool(True, help="Whether to run students' code inside bubblewrap.").tag(config=True)
    kept_passes = Bool(True, help="Whether an objective that has passed stays earned.").tag(
        config=True
    )
    without_kept_passes = List(Unicode(), help="Assignments that grade only the latest code.").tag(
        config=True
    )
    without_skips = List(Unicode(), help="Assignments in which a skip earns nothing.").tag(
        config=True
    )

    def problem(self) -> str | None:
        """Why nobody can be graded with these settings, if that is so."""
        if self.sandbox and (problem := sandbox_problem()):
            return (
                f"{problem}\nTo grade without a sandbox, set c.RunChecks.sandbox = False in "
                "nbgrader_config.py. Students' code can then read and change whatever you can."
            )
        return None

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        about = resources["nbgrader"]
        with Gradebook(about["db_url"]) as gradebook:
            ours = has_checks(gradebook, about["assignment"], about["notebook"])
        if not ours:
            return Execute(parent=self.parent)(nb, resources)

        cells = {_objective(cell): cell for cell in nb.cells if _is_test(cell)}
        name = about["assignment"]
        rules = Rules(
            name,
            # The instructor may have changed a cell's points.
            {each: Decimal(str(cell.metadata.nbgrader.points)) for each, cell in cells.items()},
            kept_passes=self.kept_passes and name not in self.without_kept_passes,
            count_skipped=name not in self.without_skips,
        )
        guard: Guard = "sandbox" if self.sandbox else "none"
        with tempfile.TemporaryDirectory(prefix="jumpstart-") as scratch:
            game = Path(scratch, GAME_FOLDER)
            remarks = unpack_game(_sources(self._submitted(about)), game)
            result = grade_hand_in(game, list(cells), guard, rules.kept_passes)
            remarks += kept_remarks(result)
            notes, skipped = [*remarks, *result.notes], skipped_objectives(game)
            for number, (objective, cell) in enumerate(cells.items()):
                [own] = (each for each in result.objectives if each.objective == objective)
                said = rules.remarks(objective, own.kept_score, skipped)
                html = embedded_result(own, game, said if number else [*notes, *said])
                others = _other_code(game, cells) if number == len(cells) - 1 else []
                html += _listings(game, objective.module, others)
                _write_result(cell, rules.points(objective, own.kept_score, skipped), html)
        for remark in remarks:
            self.log.warning("%s: %s", about["student"], remark)
        return nb, resources

    def _submitted(self, about: dict[str, str]) -> Path:
        """The work as it was collected. The copy in autograded/ is mixed with source/."""
        converter = self.parent.parent
        course = converter.coursedir
        step = course.submitted_directory
        return Path(course.format_path(step, about["student"], about["assignment"]))


def _is_test(cell: NotebookNode) -> bool:
    return bool(cell.cell_type == "code" and is_grade(cell) and not is_solution(cell))


def _objective(cell: NotebookNode) -> Objective:
    name = cell.metadata.nbgrader.grade_id
    if not name.startswith(CHECK_PREFIX):
        raise UserError(
            f"No kernel runs in this notebook, so the test cell {name} would give everyone full "
            "marks. Make it a manually graded cell, or move it to an assignment of its own."
        )
    return find_objective(name.removeprefix(CHECK_PREFIX))


def _sources(submitted: Path) -> list[Path]:
    """The folder that the notebook checks or, if that was renamed, all that may be the game."""
    entries = [path for path in sorted(submitted.iterdir()) if not path.is_symlink()]
    game = [path for path in entries if path.name == GAME_FOLDER and path.is_dir()]
    return game or [path for path in entries if path.name != COURSE_ZIP]


def _other_code(game: Path, shown: Collection[Objective]) -> list[str]:
    """The student's other modules, game.py first, without the starters that are still blank."""
    starters = {each.module for each in every_objective()}
    names = {name for name in files_in(game) if name.endswith(".py")}
    return sorted(
        (
            name
            for name in names - {each.module for each in shown}
            if not name.startswith("given/")
            and not (name in starters and source_in(game, name).text in blank_sources(name))
        ),
        key=lambda name: (name != GAME, name not in starters, name),
    )


def _listings(game: Path, module: str, others: list[str]) -> str:
    """Formgrader shows a notebook and no file beside it, so the code has to be in the notebook."""
    texts = {name: source_in(game, name).text for name in [module, *others[:_MOST_FILES]]}
    template = environment(_TEMPLATES).get_template("notebook_code.html")
    html = template.render(texts=texts, most=_MOST_CHARACTERS, more=len(others[_MOST_FILES:]))
    return html.encode("utf-8", "replace").decode("utf-8")


def _write_result(cell: NotebookNode, earned: Decimal, html: str) -> None:
    """nbgrader stops at a hair above the cell's points."""
    score = min(float(earned), float(cell.metadata.nbgrader.points))
    data = {"text/plain": repr(score), "text/html": html}
    cell.outputs = [new_output("execute_result", data, execution_count=None)]


class ExportGrades(ExportPlugin):
    """Writes the stock columns. Where it has to leave a score empty, it says why and fails."""

    def export(self, gradebook: Gradebook) -> None:
        rows = [
            row
            for assignment in gradebook.assignments
            if _chosen(assignment.name, self.assignment)
            for row in self._rows(gradebook, assignment)
        ]
        sheet = io.StringIO()
        writer = csv.DictWriter(sheet, _COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        path = Path(self.to or "grades.csv")
        write_atomically(path, sheet.getvalue())
        self.log.info("Exported grades to %s", path)
        if ungraded := sum("score" not in row for row in rows):
            self.log.error("Scores left empty in %s: %d. See above for each.", path, ungraded)
            raise SystemExit(1)

    def _rows(self, gradebook: Gradebook, assignment: Assignment) -> Iterator[dict[str, Any]]:
        course, name = self.parent.coursedir, assignment.name
        collected = _collected(course, name) if has_checks(gradebook, name) else set()
        students = {student.id: student for student in gradebook.students}
        common = {
            "assignment": name,
            "duedate": assignment.duedate,
            "max_score": assignment.max_score,
        }
        for student in [*students, *sorted(collected - set(students))]:
            if not _chosen(student, self.student):
                continue
            row = {column: getattr(students.get(student), column, "") for column in _NAMES}
            submission = _submission(gradebook, name, student)
            if student in collected and (why := _ungraded(course, assignment, student, submission)):
                self.log.error("%s has no score for %s. %s", student, name, why)
            else:
                row |= _scores(submission)
            yield common | row | {"student_id": student}


def _chosen(name: str, wanted: list[object]) -> bool:
    return not wanted or name in map(str, wanted)


def _collected(course: CourseDirectory, assignment: str) -> set[str]:
    """Everyone with a folder in submitted/, even those whom autograde passed over."""
    step = course.submitted_directory
    pattern = course.format_path(step, "(?P<student>.*)", re.escape(assignment), escape=True)
    matches = (re.match(pattern, path) for path in glob(course.format_path(step, "*", assignment)))
    return {match["student"] for match in matches if match}


def _submission(gradebook: Gradebook, assignment: str, student: str) -> SubmittedAssignment | None:
    try:
        return gradebook.find_submission(assignment, student)
    except MissingEntry:
        return None


def _scores(submission: SubmittedAssignment | None) -> dict[str, Any]:
    if submission is None:
        return dict.fromkeys(_SCORES, 0.0)
    raw, penalty = submission.score, submission.late_submission_penalty
    scores = zip(_SCORES, (raw, penalty, max(0.0, raw - penalty)), strict=True)
    return {"timestamp": submission.timestamp, **dict(scores)}


def _ungraded(
    course: CourseDirectory,
    assignment: Assignment,
    student: str,
    submission: SubmittedAssignment | None,
) -> str | None:
    """Why the gradebook's score is not that of the collected work, and the fix."""
    submitted = course.format_path(course.submitted_directory, student, assignment.name)
    graded = course.format_path(course.autograded_directory, student, assignment.name)
    regrade = f'nbgrader autograde "{assignment.name}" --force --student "{student}"'
    notebooks = [f"{notebook.name}.ipynb" for notebook in assignment.notebooks]
    if "[" in student:
        return f"nbgrader passes over ids with brackets. Rename the student in {submitted}"
    if absent := [name for name in notebooks if not Path(submitted, name).is_file()]:
        return f"Copy the released {', '.join(absent)} into {submitted}, then run: {regrade}"
    if (
        submission is None
        or any(grade.auto_score is None for grade in check_grades(submission))
        or not all(Path(graded, name).is_file() for name in notebooks)
    ):
        return f"Grading failed, or was never run. Run: {regrade}"
    if course.get_existing_timestamp(submitted) != course.get_existing_timestamp(graded):
        return f"Another attempt has been collected since it was graded. Run: {regrade}"
    return None


def has_checks(gradebook: Gradebook, assignment: str, notebook: str = "*") -> bool:
    """Whether a notebook is Jumpstart's. The names may be patterns, as on nbgrader's command line.

    The gradebook decides, because a student can change anything in the notebook itself.
    """
    return any(
        cell.name.startswith(CHECK_PREFIX)
        for each in gradebook.assignments
        if _matches(each.name, assignment)
        for page in each.notebooks
        if _matches(page.name, notebook)
        for cell in page.grade_cells
    )


def check_grades(submission: SubmittedAssignment) -> list[Grade]:
    grades = (grade for notebook in submission.notebooks for grade in notebook.grades)
    return [grade for grade in grades if grade.name.startswith(CHECK_PREFIX)]


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name, pattern)
