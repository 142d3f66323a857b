"""The zip of feedback pages, named as the LMS takes them back."""

import re
from collections.abc import Sequence

from jumpstart.classroom.destination import (
    FEEDBACK,
    FEEDBACK_ZIP,
    Destination,
)
from jumpstart.classroom.policy import Mark
from jumpstart.classroom.roster import Lms, Student
from jumpstart.files.writing import write_zip, zipped

_PAGE = "feedback.html"


def write_feedback_zip(marks: Sequence[Mark], lms: Lms, out: Destination) -> None:
    wrap = {"canvas": _for_canvas, "moodle": _for_moodle, "brightspace": _for_brightspace}.get(lms)
    # What goes back under a group's name reaches all of it, and each page is one student's.
    marks = [mark for mark in marks if mark.student.upload_name and not mark.student.in_group]
    if not wrap or not marks:
        (out.folder / FEEDBACK_ZIP).unlink(missing_ok=True)
        return
    pages = (
        wrap(mark.student, (out.folder / FEEDBACK / f"{mark.file_name}.html").read_bytes())
        for mark in marks
        if mark.status != "error"
    )
    write_zip(out.folder / FEEDBACK_ZIP, pages)


def _for_canvas(student: Student, page: bytes) -> tuple[str, bytes]:
    """Canvas goes by the numbers in the name, and shows the file under the upload's own name."""
    name = _one_part(student.upload_name)
    if not name.lower().endswith(".zip"):
        return f"{name}.html", page
    return name, zipped([(_PAGE, page)])


def _for_moodle(student: Student, page: bytes) -> tuple[str, bytes]:
    """Moodle splits at underscores, and passes over names that begin with . or ~."""
    name = _one_part(student.name).replace("_", " ").lstrip(".~")
    return f"{name}_{student.lms_id}_assignsubmission_file_{_PAGE}", page


def _for_brightspace(student: Student, page: bytes) -> tuple[str, bytes]:
    """Brightspace goes by the numbers at the start of the name."""
    name = _one_part(student.upload_name)
    return (f"{name}.html" if re.search(r"\.\w{2,4}$", name) else f"{name}/{_PAGE}"), page


def _one_part(name: str) -> str:
    return re.sub(r"[/\\:\x00-\x1f]", "-", name)
