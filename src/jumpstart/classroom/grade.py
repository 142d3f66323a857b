"""Grading a class, from the download to the files that the instructor hands back."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from jumpstart.classroom import destination
from jumpstart.classroom.config import Config, read_config
from jumpstart.classroom.destination import GAMES, Destination, is_destination
from jumpstart.classroom.feedback_zip import write_feedback_zip
from jumpstart.classroom.flags import raise_flags
from jumpstart.classroom.gallery import write_gallery
from jumpstart.classroom.gradebook import Gradebook, read_gradebook
from jumpstart.classroom.intake import Intake, take_in
from jumpstart.classroom.jobs import Job, Pool, make_job, open_pool, tool_digest
from jumpstart.classroom.outputs import (
    grades_csv,
    write_code_page,
    write_feedback,
    write_results,
)
from jumpstart.classroom.policy import Mark, Policy
from jumpstart.classroom.report import Report
from jumpstart.classroom.roster import Directory, Student, file_names
from jumpstart.classroom.submission import in_order, skipped_objectives, unpack_items
from jumpstart.errors import ToolError, UserError
from jumpstart.files import write_atomically
from jumpstart.files.tree import Unreadable
from jumpstart.files.writing import drafting_folder
from jumpstart.grading.sandbox import Guard

BoardWriter = Callable[[Sequence[Path], Path], list[str]]
"""Writes the leaderboard of some games into a folder, and returns notes for the instructor."""


@dataclass(frozen=True)
class Request:
    source: Path
    out: Path
    config: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    guard: Guard = "sandbox"
    jobs: int | None = None
    scheduler: str | None = None
    write_board: BoardWriter | None = None
    assignment: str | None = None
    gallery: bool = False


@dataclass(frozen=True)
class Summary:
    marks: list[Mark]
    games_run: int
    unmatched: list[str]
    notes: list[str]


def grade_class(
    request: Request, progress: Callable[[int, int], None] = lambda done, total: None
) -> Summary:
    """Every error in the instructor's own files is found before any game is run."""
    out = Destination(request.out)
    if request.out.resolve() == request.source.resolve():
        raise UserError("--out is the folder of submissions itself. Choose a new folder for it.")
    config_file = request.config or out.recall("config")
    sheet = request.gradebook or out.recall("gradebook")
    config = read_config(config_file)
    inputs = [each.resolve() for each in (config_file, sheet, config.timestamps) if each]
    out.refuse_to_replace(request.source, *inputs)

    def is_no_submission(path: Path) -> bool:
        own = path.resolve()
        return own in inputs or request.out.resolve().is_relative_to(own) or is_destination(path)

    with ExitStack() as stack:
        intake = take_in(request.source, stack, is_no_submission, request.assignment)
        book = None
        if sheet:
            book = read_gradebook(
                sheet, intake, request.column, config.max_score, request.assignment
            )
        students = intake.students + (book.absent if book else [])
        policy = Policy(config, Directory(students))
        pool = stack.enter_context(open_pool(request.jobs, request.scheduler, request.guard))
        stack.enter_context(out.claimed())
        out.remember("config", config_file)
        out.remember("gradebook", sheet)

        marks = _blank_marks(students, out)
        objectives = tuple(objective.key for objective in config.weights)
        ran = check_class(marks, objectives, request.guard, pool, out, progress, config.kept_passes)
        raise_flags(marks, config, request.guard, pool, out)
        if request.gallery:
            write_gallery(marks, request.guard, pool, out)
        unmatched, notes = _write_outputs(
            marks, intake, book, config, policy, out, request.write_board
        )
    recalled = {config_file, sheet} - {request.config, request.gradebook, None}
    notes += [f"Used {path}, as in the last run." for path in sorted(map(str, recalled))]
    return Summary(marks, ran, unmatched, notes)


def _blank_marks(students: list[Student], out: Destination) -> list[Mark]:
    names = file_names(student.id for student in students)
    out.prune(destination.GAMES, set(names.values()))
    out.prune(destination.FEEDBACK, {f"{name}.html" for name in names.values()})
    ordered = sorted(students, key=lambda student: (in_order(student.name), student.id))
    return [Mark(student, names[student.id], flags=dict(student.flags)) for student in ordered]


def _write_outputs(
    marks: list[Mark],
    intake: Intake,
    book: Gradebook | None,
    config: Config,
    policy: Policy,
    out: Destination,
    write_board: BoardWriter | None,
) -> tuple[list[str], list[str]]:
    """Returns what could not be matched, and other notes for the instructor."""
    report = Report(config, out.folder)
    out.prune(destination.CODE, {f"{mark.file_name}.html" for mark in marks if mark.result_key})
    for mark in marks:
        result = out.load_result(mark.result_key) if mark.result_key else None
        if mark.result_key and not result:
            raise ToolError(f"A saved result in {out.folder} has gone. Run the command again.")
        policy.apply(mark, result)
        write_feedback(mark, result, config, out)
        if mark.kept:
            write_code_page(mark, out, result)
        if result:
            report.add(mark, result)

    unmatched, notes, edits = list(intake.unmatched), _lateness_notes(intake, config), []
    if book:
        unmatched += [
            f"{each.id} handed in, but is not in the gradebook." for each in book.strangers
        ]
        scores = {mark.student: mark.score for mark in marks if mark.score is not None}
        comments = {mark.student: mark.comment for mark in marks if mark.comment}
        filled, said = book.fill(scores, config.max_score, comments)
        notes += said
        edits += out.write_sheet(Path(destination.GRADEBOOK).stem + book.suffix, filled)
    edits += out.write_sheet(destination.GRADES, grades_csv(marks, config))
    write_results(marks, config, unmatched, out)
    write_feedback_zip(marks, intake.lms, out)
    if write_board:
        games = (out.folder / destination.GAMES / mark.file_name for mark in marks)
        notes += write_board(list(filter(Path.is_dir, games)), out.folder / destination.BOARD)
    page = report.to_html(marks, unmatched, notes)
    write_atomically(out.folder / destination.REPORT, page)
    return unmatched, notes + edits


def _lateness_notes(intake: Intake, config: Config) -> list[str]:
    known = config.timestamps or any(student.marked_late for student in intake.students)
    if known or not config.late.percent_per_day:
        return []
    return [
        "No work is marked late, so the late policy took nothing off. If some was late, "
        "name a sheet of timestamps in the config."
    ]


def check_class(
    marks: Sequence[Mark],
    objectives: tuple[str, ...],
    guard: Guard,
    pool: Pool,
    out: Destination,
    progress: Callable[[int, int], None],
    kept_passes: bool = True,
) -> int:
    """Give each mark a saved result or a problem. Returns how many games had to be run."""
    waiting: defaultdict[str, list[Mark]] = defaultdict(list)
    tool, done, ran = tool_digest(), 0, 0

    def advance(students: int) -> None:
        nonlocal done
        done += students
        progress(done, len(marks))

    def jobs() -> Iterator[Job]:
        for mark in marks:
            job = None
            try:
                if game := _unpack(mark, out):
                    job = make_job(game, objectives, guard, tool, kept_passes, out.secret())
            except Unreadable as problem:
                mark.status, mark.problem = "unreadable", str(problem)
            except Exception as error:  # one student's odd files must not stop the class
                _blame_tool(mark, error)
            mark.result_key = job.key if job else None
            if job:
                write_code_page(mark, out)  # it is slow, and other games are being graded meanwhile
            if not job or out.load_result(job.key):
                advance(1)
                continue
            waiting[job.key].append(mark)
            if len(waiting[job.key]) == 1:
                yield job

    advance(0)
    for key, outcome in pool.run(jobs()):
        ran += 1
        if isinstance(outcome, str):
            out.save_result(key, outcome)
        else:
            for mark in waiting[key]:
                _blame_tool(mark, outcome)
        advance(len(waiting.pop(key)))
    return ran


def _unpack(mark: Mark, out: Destination) -> Path | None:
    game = out.folder / GAMES / mark.file_name
    if game.exists():
        shutil.rmtree(game)
    items = [item for listing in mark.student.work for item in listing()]
    if not items:
        mark.problem = "Nothing was handed in."
        return None
    with drafting_folder(game) as draft:
        mark.remarks += unpack_items(items, draft)
    mark.skipped = skipped_objectives(game)
    return game


def _blame_tool(mark: Mark, error: BaseException) -> None:
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, BrokenExecutor):
        cause = "The process that was grading it died, perhaps for lack of memory."
    mark.status, mark.result_key = "error", None
    mark.problem = f"Jumpstart failed, through no fault of this work. {cause}"
