"""Grading a class, from the download to the files that the instructor hands back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path

from jumpstart.classroom import destination, own_work, wrong_week
from jumpstart.classroom.archive import Archive
from jumpstart.classroom.config import Config
from jumpstart.classroom.destination import Destination
from jumpstart.classroom.feedback_zip import write_feedback_zip
from jumpstart.classroom.flags import raise_flags
from jumpstart.classroom.gallery import write_gallery
from jumpstart.classroom.gradebook import Gradebook, read_gradebook
from jumpstart.classroom.intake import Intake, OneGame, take_in
from jumpstart.classroom.jobs import Job, Pool, make_job, open_pool
from jumpstart.classroom.latecomers import absentees, misfiled, rejoin
from jumpstart.classroom.ledger import Entry, Ledger, write_ledger
from jumpstart.classroom.marks_sheet import blank_marks, read_marks
from jumpstart.classroom.outputs import (
    grades_csv,
    load_templates,
    write_code_page,
    write_feedback,
    write_results,
)
from jumpstart.classroom.plan import BoardWriter, Plan, Request, make_plan
from jumpstart.classroom.policy import Mark, Policy
from jumpstart.classroom.recognise import is_anybodys
from jumpstart.classroom.report import Report
from jumpstart.classroom.roster import Directory, Lms, Student, file_names, named_or_counted
from jumpstart.classroom.submission import in_order
from jumpstart.classroom.term import update_term
from jumpstart.display.text import counted
from jumpstart.errors import ToolError, UserError
from jumpstart.files import write_atomically
from jumpstart.files.tree import Unreadable
from jumpstart.grading.result import Result
from jumpstart.grading.sandbox import Guard

__all__ = ["BoardWriter", "Request", "Summary", "check_class", "grade_class"]

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Summary:
    marks: list[Mark]
    games_run: int
    unmatched: list[str]
    notes: list[str]
    written: list[Path] = field(default_factory=list)
    """The files to open or to upload."""


@dataclass(frozen=True)
class Class:
    """Everyone who gets a row, and the instructor's files as they apply to them."""

    known: dict[Student, Entry]
    """Each student, with what earlier runs saw of them."""
    lms: Lms
    book: Gradebook | None
    policy: Policy
    unmatched: list[str]
    notes: list[str]
    marks_digest: str


def grade_class(request: Request, progress: Progress = lambda done, total: None) -> Summary:
    """Every error in the instructor's own files is found before any game is run."""
    plan = make_plan(request)
    out = plan.out
    with ExitStack() as stack:
        class_ = gather(plan, stack)
        pool = stack.enter_context(open_pool(request.jobs, request.scheduler, request.guard))
        stack.enter_context(out.claimed())
        for option, path in plan.files.items():
            out.remember(option, path)

        archive = Archive(out, plan.source)
        marks, ran = _check(class_, plan, pool, archive, progress)
        raise_flags(marks, plan.config, request.guard, pool, out)
        if request.gallery:
            write_gallery(marks, request.guard, pool, out)
        summary = _write_outputs(marks, class_, plan)
        archive.prune(each for mark in marks for each in mark.hand_ins)
    return replace(summary, games_run=ran)


def gather(plan: Plan, stack: ExitStack) -> Class:
    request, config = plan.request, plan.config
    wrong_week.refuse_anothers_config(plan)
    intake, book = _take_in(plan, stack), None
    wrong_week.refuse_anothers_download(plan, intake)
    if request.gradebook:
        book = read_gradebook(
            request.gradebook, intake, request.column, config.max_score, config.name
        )
        plan.refuse_anothers_column(book)
    students = intake.students + (book.absent if book else [])
    known = rejoin(students, intake.lms, plan.ledger, has_roll=bool(book))
    carried = [each for each in known if known[each].hand_ins and not each.attempts]
    plan.refuse_another_week(carried)
    if carried and all(is_anybodys(each.id) for each in intake.students):
        raise UserError(
            f"Nothing says whose work {request.source} is. Name each file after its student, "
            "as grades.csv does."
        )

    sheet = read_marks(request.marks, config) if request.marks else None
    if sheet:
        wrong_week.refuse_anothers_marks(plan, sheet)
    named = config.students_named + (sheet.students_named if sheet else [])
    known |= {each: Entry(each) for each in absentees(named, list(known), plan.table.rows)}
    directory = Directory(list(known))
    policy = Policy(config, directory, sheet.judgements(directory, config) if sheet else None)
    lms = plan.ledger.lms if intake.lms == "plain" else intake.lms
    notes, digest = (sheet.notes, sheet.digest) if sheet else ([], "")
    return Class(known, lms, book, policy, intake.unmatched, notes, digest)


def _take_in(plan: Plan, stack: ExitStack) -> Intake:
    """Once a class has been graded, the source may be one student's own file or folder."""
    source, name = plan.request.source, plan.config.name
    known = Directory([each.student for each in plan.ledger.entries])
    try:
        intake = take_in(source, stack, plan.is_no_submission, name)
        is_theirs = len(intake.students) == 1 and known.matches(source.name.removesuffix(".zip"))
        if not is_theirs or known.matches(intake.students[0].id):
            return intake
    except OneGame:
        if not plan.ledger.entries:
            raise
    source = source.resolve()
    return take_in(source.parent, stack, lambda path: path != source, name)


def blank_marks_of(class_: Class) -> list[Mark]:
    names = file_names(student.id for student in class_.known)
    ordered = sorted(class_.known, key=lambda student: (in_order(student.name), student.id))
    return [Mark(it, names[it.id], remarks=[*it.remarks], flags=dict(it.flags)) for it in ordered]


def _check(
    class_: Class, plan: Plan, pool: Pool, archive: Archive, progress: Progress
) -> tuple[list[Mark], int]:
    """Grade the attempt of each student that counts. Also returns how many games had to be run."""
    config, out, policy = plan.config, plan.out, class_.policy
    objectives = tuple(objective.key for objective in config.weights)
    marks, undecided = blank_marks_of(class_), list[Mark]()
    has_worksheet = bool(class_.book and class_.book.layout.lms == "moodle")
    total, done = len(marks), 0

    def advance(students: int) -> None:
        nonlocal done
        done += students
        progress(done, total)

    def check(some: Iterable[Mark]) -> int:
        guard, kept_passes = plan.request.guard, config.kept_passes
        return check_class(some, objectives, guard, pool, out, advance, kept_passes, archive.unpack)

    def plain_cases() -> Iterator[Mark]:
        """Most work can be graded while the rest is still being unpacked."""
        for mark in marks:
            archive.take(mark, class_.known[mark.student].hand_ins)
            policy.date(mark, has_worksheet)
            if mark.student.attempts and len(candidates := policy.candidates(mark)) == 1:
                mark.hand_in = candidates[0]
                yield mark
            else:
                undecided.append(mark)
        # While the last games run, there is time for what the flags and the pages will need.
        own_work.the_course()
        load_templates()

    ran = check(plain_cases())
    _forget_misfiled(marks, class_, plan)
    marks, undecided = ([m for m in it if m.student in class_.known] for it in (marks, undecided))
    rivals = {mark.student: _rivals(mark, policy) for mark in undecided}
    trials = [trial for each in rivals.values() if len(each) > 1 for trial in each]
    total = len(marks) + len(trials)
    ran += check(trials)

    def worth(trial: Mark) -> Decimal:
        """Where an attempt could not be checked, nobody knows the best: that one is tried again."""
        if not trial.result_key:
            return Decimal("Infinity")
        policy.apply(trial, _result(trial, out))
        return trial.score or Decimal(0)

    for mark in undecided:
        if rivals[mark.student]:
            mark.hand_in = max(reversed(rivals[mark.student]), key=worth).hand_in
    out.prune(destination.GAMES, {mark.file_name for mark in marks})
    return marks, ran + check(undecided)


def _rivals(mark: Mark, policy: Policy) -> list[Mark]:
    """A mark of its own for each hand-in that could count."""
    return [
        Mark(mark.student, f"{mark.file_name}~{n}", hand_ins=mark.hand_ins, hand_in=each)
        for n, each in enumerate(policy.candidates(mark))
    ]


def _forget_misfiled(marks: list[Mark], class_: Class, plan: Plan) -> None:
    enrolled = {student for _, student in class_.book.rows} if class_.book else set()
    for mark in misfiled(marks, class_.known, plan.source):
        class_.notes.append(f"What was graded as the work of {mark.student.id} is now another's.")
        mark.hand_ins.pop()
        mark.student.upload_name = ""
        if not mark.hand_ins and mark.student not in enrolled:
            del class_.known[mark.student]


def _result(mark: Mark, out: Destination) -> Result | None:
    result = out.load_result(mark.result_key) if mark.result_key else None
    if mark.result_key and not result:
        raise ToolError(f"A saved result in {out.folder} has gone. Run the command again.")
    return result


def _write_outputs(marks: list[Mark], class_: Class, plan: Plan) -> Summary:
    request, config, out, book = plan.request, plan.config, plan.out, class_.book
    report, entries = Report(config, out.folder), []
    out.prune(destination.FEEDBACK, {f"{mark.file_name}.html" for mark in marks})
    out.prune(destination.CODE, {f"{mark.file_name}.html" for mark in marks if mark.result_key})
    for mark in marks:
        class_.policy.apply(mark, result := _result(mark, out))
        rulings = class_.policy.review(mark, class_.known[mark.student].rulings)
        student = replace(mark.student, attempts=[])
        entries.append(
            Entry(student, mark.hand_ins, rulings, mark.status, mark.grade, mark.file_name)
        )
        write_feedback(mark, result, config, out)
        if mark.kept:
            write_code_page(mark, out, result)
        if result:
            report.add(mark, result)
    write_ledger(_ledger(entries, class_, plan), out)

    unmatched, edits = list(class_.unmatched), []
    notes = class_.notes + wrong_week.repeat_notes(plan, marks)
    notes += _carried_notes(marks) + _lateness_notes(marks, config)
    written = [destination.REPORT, destination.GRADES]
    if book:
        enrolled = {student for _, student in book.rows}
        strangers = (it.student for it in marks if it.hand_ins and it.student not in enrolled)
        unmatched += map(_not_enrolled, strangers)
        scores = {mark.student: mark.grade for mark in marks if mark.grade is not None}
        comments = {mark.student: mark.comment for mark in marks if mark.comment}
        filled, said = book.fill(scores, config.max_score, comments)
        notes += said
        written.append(Path(destination.GRADEBOOK).stem + book.suffix)
        edits += out.write_sheet(written[-1], filled)
    edits += out.write_sheet(destination.GRADES, grades_csv(marks, config))
    edits += _offer_marks_sheet(marks, plan)
    write_results(marks, config, unmatched, out)
    write_feedback_zip(marks, class_.lms, out)
    if request.write_board:
        games = filter(Path.is_dir, (out.folder / destination.GAMES / it.file_name for it in marks))
        notes += request.write_board(list(games), out.folder / destination.BOARD)
    paths, table = [out.folder / name for name in (*written, destination.FEEDBACK_ZIP)], None
    if request.gallery:
        paths.append(out.folder / destination.GALLERY / "index.html")
    if config.name:
        order = list(plan.term.assignments)
        table, said = update_term(request.out, config.name, out, order, request.config)
        edits += said
        paths.append(request.out / destination.TERM)
    write_atomically(
        out.folder / destination.REPORT, report.to_html(marks, unmatched, notes, table)
    )
    return Summary(
        marks, 0, unmatched, notes + edits + plan.notes, list(filter(Path.is_file, paths))
    )


def _not_enrolled(student: Student) -> str:
    if not student.nameless:
        return f"{student.id} handed in, but is not in the gradebook."
    inside = f"the name {student.claims[0]!r}" if student.claims else "no name"
    return f"{student.id} has {inside} in it. Rename it after its owner, as in the gradebook."


def _ledger(entries: list[Entry], class_: Class, plan: Plan) -> Ledger:
    book, config = class_.book, plan.config
    return Ledger(
        entries,
        class_.lms,
        objectives=[each.name for each in config.weights],
        max_score=config.max_score,
        column=book.layout.heading if book else "",
        asked_column="" if plan.request.column == config.column else plan.request.column or "",
        source=plan.source,
        due=str(config.due or ""),
        marks=class_.marks_digest,
    )


def _offer_marks_sheet(marks: Sequence[Mark], plan: Plan) -> list[str]:
    """Once the instructor has typed in it, the sheet is theirs and is left alone."""
    config, out = plan.config, plan.out
    path = plan.request.marks or out.folder / destination.MARKS
    is_wanted = (config.name or config.rubric) and not plan.request.marks
    if is_wanted and not out.is_edited(destination.MARKS):
        out.write_sheet(destination.MARKS, blank_marks([mark.student for mark in marks], config))
    if unmarked := sum(bool(mark.unmarked) for mark in marks):
        return [
            f"The rubric is not fully marked for {counted(unmarked, 'student')}, so they have no "
            f"grade to upload yet. Fill in {path}, and give it with --marks."
        ]
    return [f"To add comments, fill in {path}, and give it with --marks."] if is_wanted else []


def _carried_notes(marks: Sequence[Mark]) -> list[str]:
    carried = [mark.student.id for mark in marks if mark.hand_ins and not mark.student.attempts]
    if not carried:
        return []
    return [
        f"This download has nothing from {named_or_counted(carried)}, so their work from an "
        "earlier run counts. To forget all earlier work, add --fresh."
    ]


def _lateness_notes(marks: Sequence[Mark], config: Config) -> list[str]:
    if config.timestamps or (not config.late.percent_per_day and config.attempt != "on-time"):
        return []
    hand_ins = (each for mark in marks for each in mark.hand_ins)
    known = any(each.late or each.late_by or (each.time and config.due) for each in hand_ins)
    if not known and not any(mark.student.marked_late for mark in marks):
        return [
            "No work is marked late, so the late policy took nothing off. If some was late, "
            "name a sheet of timestamps in the config."
        ]
    undated = [
        mark.student.id
        for mark in marks
        if (it := mark.hand_in) and not mark.days_late and not mark.override
        if it.late is None and it.late_by is None and not it.time
    ]
    if not undated:
        return []
    return [
        f"Nothing says when the work of {named_or_counted(undated)} came, so it counts as on time. "
        "If it was late, take points off with an override, such as { add = -2 }."
    ]


def check_class(
    marks: Iterable[Mark],
    objectives: tuple[str, ...],
    guard: Guard,
    pool: Pool,
    out: Destination,
    advance: Callable[[int], None],
    kept_passes: bool,
    unpack: Callable[[Mark, Destination], Path | None],
) -> int:
    """Give each mark a saved result or a problem. Returns how many games had to be run."""
    waiting: defaultdict[str, list[Mark]] = defaultdict(list)
    tool, ran = pool.tool, 0

    def jobs() -> Iterator[Job]:
        for mark in marks:
            job = job_for(mark, objectives, guard, tool, out, kept_passes, unpack)
            if not job or out.load_result(job.key):
                advance(1)
            else:
                waiting[job.key].append(mark)
                if len(waiting[job.key]) == 1:
                    yield job
            if job:
                write_code_page(mark, out)  # it is slow, and games are being graded meanwhile

    advance(0)
    for key, outcome in pool.run(jobs()):
        ran += 1
        if isinstance(outcome, str):
            out.save_result(key, outcome)
        else:
            for mark in waiting[key]:
                blame_tool(mark, outcome)
        advance(len(waiting.pop(key)))
    return ran


def job_for(
    mark: Mark,
    objectives: tuple[str, ...],
    guard: Guard,
    tool: str,
    out: Destination,
    kept_passes: bool,
    unpack: Callable[[Mark, Destination], Path | None],
) -> Job | None:
    """Lay the game out, and give the mark its result's key or else its problem."""
    job = None
    try:
        if game := unpack(mark, out):
            job = make_job(game, objectives, guard, tool, kept_passes, out.secret())
    except Unreadable as problem:
        mark.status, mark.problem = "unreadable", str(problem)
    except Exception as error:  # one student's odd files must not stop the class
        blame_tool(mark, error)
    mark.result_key = job.key if job else None
    return job


def blame_tool(mark: Mark, error: BaseException) -> None:
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, BrokenExecutor):
        cause = "The process that was grading it died, perhaps for lack of memory."
    mark.status, mark.result_key = "error", None
    mark.problem = f"Jumpstart failed, through no fault of this work. {cause}"
