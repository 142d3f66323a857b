"""How each system names the work in its download: one table, and reading names by it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from jumpstart.classroom.names import could_be_same
from jumpstart.classroom.roster import Lms
from jumpstart.classroom.timestamps import time_in_name
from jumpstart.errors import UserError

_MOST_ATTEMPTS = 3


@dataclass(frozen=True)
class Upload:
    """What the name of one file or folder says. The patterns' groups are named for these."""

    name: str = ""
    user: str = ""
    file: str = ""
    """The name that the student gave it."""
    assignment: str = ""
    number: int = 0
    """Larger for a later upload."""
    time: str = ""
    late: bool = False

    @property
    def moment(self) -> datetime | None:
        return time_in_name(self.time) if self.time else None


@dataclass(frozen=True)
class Clues:
    """What else may settle a name that can be read in two ways."""

    roll: Mapping[str, str]
    """The gradebook's names, by the LMS's number."""
    first_line: Callable[[str], str]
    """Of the download's text file with this name."""


Uploads = dict[str, Upload]


@dataclass(frozen=True)
class Layout:
    lms: Lms
    title: str
    patterns: tuple[str, ...]
    """For a name in the download. With `top`, for the three names that lead from there."""
    id: str = "{name}_{user}"
    """What the outputs call a student."""
    marks_late: bool = False
    top: str = ""
    """The folder that holds the students, where a download is the whole term's."""
    settle: Callable[[Uploads, Clues], Uploads] = lambda uploads, clues: uploads

    def read(self, name: str) -> Upload | None:
        match = next(filter(None, (re.fullmatch(each, name) for each in self.patterns)), None)
        if not match:
            return None
        said = {key: text for key, text in match.groupdict().items() if text}
        number, late = int(said.pop("number", 0)), bool(said.pop("late", ""))
        return Upload(**said, number=number, late=late)


def _settle_canvas(uploads: Uploads, clues: Clues) -> Uploads:
    """In team_1_101_9001_game.zip, the student's number may be 1 or 101."""
    readings = {name: _canvas_readings(upload) for name, upload in uploads.items()}
    usual = Counter(_digits(each[0]) for each in readings.values() if len(each) == 1)

    def support(reading: Upload) -> tuple[bool, bool, int]:
        listed = clues.roll.get(reading.user)
        agrees = could_be_same(reading.name, listed or "")
        return listed is not None, agrees, usual[_digits(reading)]

    settled = {}
    for name, found in readings.items():
        best, *others = sorted(found, key=support, reverse=True)
        if others and others[0].user in clues.roll and support(best) == support(others[0]):
            raise UserError(
                f"{name} could be the work of student {best.user} or of {others[0].user}. "
                "Unzip the download, and take the other number out of that name."
            )
        settled[name] = best
    return settled if _could_be_canvas(list(settled.values())) else {}


def _canvas_readings(upload: Upload) -> list[Upload]:
    more = re.fullmatch(r"([1-9]\d{0,17})_(.+)", upload.file)
    if not more or not upload.number or upload.late or upload.name == "anon":
        return [upload]
    shifted = Upload(f"{upload.name}_{upload.user}", str(upload.number), more[2], "", int(more[1]))
    return [upload, *_canvas_readings(shifted)]


def _digits(upload: Upload) -> tuple[int, int]:
    return len(upload.user), len(str(upload.number))


def _could_be_canvas(uploads: list[Upload]) -> bool:
    """Names such as hw_1_2026_x.zip fit the pattern too, and their students must not merge."""
    users = {each.user for each in uploads}
    numbered = [each for each in uploads if each.number]
    files = {(each.user, each.number, each.file.removesuffix(".zip")) for each in numbered}
    return (
        len({(each.user, each.name) for each in uploads}) == len(users)
        and len({(each.user, each.number) for each in numbered}) == len(files)
        and (
            len(users) > 1 or sum(each.file.endswith(".zip") for each in uploads) <= _MOST_ATTEMPTS
        )
    )


def _settle_blackboard(uploads: Uploads, clues: Clues) -> Uploads:
    """ASSIGNMENT_USER may have underscores in both halves. An attempt's details name the user."""
    details = {}
    for name, upload in uploads.items():
        said = re.search(r":(.*)\((.+)\)", "" if upload.file else clues.first_line(name))
        if said and upload.user.endswith(f"_{said[2]}"):
            details[upload.user] = said[1].strip(), said[2]
    titles = {whole.removesuffix(f"_{user}") for whole, (_, user) in details.items()}
    titles |= {each.user.rpartition("_")[0] for each in uploads.values()}

    def split(upload: Upload) -> Upload:
        heads = (upload.user[: each.start()] for each in re.finditer("_", upload.user))
        title = next(each for each in heads if each in titles)
        name, user = details.get(upload.user, ("", upload.user[len(title) + 1 :]))
        title = upload.user[: -len(user) - 1]
        return replace(upload, name=name or user, user=user, assignment=title)

    return {name: split(upload) for name, upload in uploads.items()}


_CANVAS_FILE = r"(?:(?P<number>[1-9]\d{0,17})_|(?=(?:link|text)\.html$))(?P<file>.+)"
_ATTEMPT = "(?i:attempt|intento|poging|tentativ[aeo]|versuch|forsøg|försök)"
_UNDIVIDED = r"(?:(?! - ).)"
VERSION = r"(?i:versi[oó]ne?|versie|versão|versjon|wersja) (?P<number>\d{1,9})"

LAYOUTS = (
    Layout(
        "moodle",
        "Moodle",
        (r"(?P<name>.*?)(?:_(?P<user>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*)|\.zip)?",),
    ),
    Layout(
        "blackboard",
        "Blackboard",
        (rf"(?P<user>.+?_.+?)_{_ATTEMPT}_(?P<time>\d{{4}}(?:-\d\d){{5}})(?:_(?P<file>.+)|\.txt)",),
        id="{user}",
        settle=_settle_blackboard,
    ),
    Layout(
        "brightspace",
        "Brightspace",
        (
            r"(?P<user>\d+)-(?P<assignment>\d+) - (?P<name>.+?) ?- "
            rf"(?P<time>{_UNDIVIDED}*?\d{{4}}{_UNDIVIDED}*? \d\d?[ _.:h]?\d\d{_UNDIVIDED}*?)"
            r"(?: - (?P<file>.+)|\.zip)?",
        ),
    ),
    Layout(
        "canvas",
        "Canvas",
        (
            rf"(?P<late>LATE_)?(?P<name>anon)_(?P<user>[A-Za-z0-9]+)_{_CANVAS_FILE}",
            rf"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*)_{_CANVAS_FILE}",
        ),
        marks_late=True,
        settle=_settle_canvas,
    ),
    Layout(
        "teams",
        "Teams",
        (rf"(?P<name>[^/]+)/(?P<assignment>[^/]+)/(?:{VERSION}|(?P<file>[^/]+))",),
        id="{name}",
        top="submitted files",
    ),
)

_STOCK = r"(?i:(?:copy of )?(?:submission|my-game|game))"
_COPY = r"(?: ?\(\d+\)|[-_ ]\d+| - [Cc]opy| copy)*"

BY_NAME = Layout(
    "plain",
    "a folder",
    (
        # Google Classroom and other drop boxes: only `submit --student` says whose it is.
        rf"{_STOCK}{_COPY}",
        # Google Forms adds the name of the account, and people add their own.
        rf"{_STOCK}{_COPY} - (?P<name>.+?)(?: ?\(\d+\))?",
        rf"(?P<name>.+?) - {_STOCK}{_COPY}",
        # A folder, a zip or a cloned repository.
        r"(?s)(?P<name>.*)",
    ),
)
"""For a download that is no LMS's. Each folder or zip is a student's, and none are merged."""

NO_CLUES = Clues({}, lambda name: "")


def recognise(names: Sequence[str], clues: Clues = NO_CLUES) -> tuple[Layout, Uploads]:
    """The layout that explains most of these names, and what each of them says."""
    found = (
        (layout, layout.settle({name: it for name in names if (it := layout.read(name))}, clues))
        for layout in LAYOUTS
    )
    best, claimed = (BY_NAME, dict[str, Upload]()), set[str]()
    for layout, uploads in found:
        # Canvas's loose pattern also fits what Moodle calls a file with numbers in its name.
        if len(uploads.keys() - claimed) > len(best[1]):
            best = layout, uploads
        claimed |= uploads.keys()
    return best
