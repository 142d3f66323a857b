"""Playing one student's games for a few seconds in the sandbox, and taking screenshots."""

import base64
import io
import json
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from jumpstart.course.objectives import GAME, Objective, core_objectives, find_objective
from jumpstart.files.folders import files_in
from jumpstart.grading.allowances import may_have_an_opening
from jumpstart.grading.fault import Fault
from jumpstart.grading.sandbox import Guard, confinement_for
from jumpstart.grading.shapes import fits, many
from jumpstart.grading.workers import Workers
from jumpstart.workspace.contents import files_to_grade

_LARGEST = (960, 720)
_TIMES = [0.5, 1.7, 3.2]
_RUN = [(0.6, "+Right"), (1.3, "+Space"), (1.5, "-Space"), (2.8, "+Space"), (3.0, "-Space")]
_START = [(0.1, "+Return"), (0.2, "-Return"), (0.25, "+Space"), (0.3, "-Space")]
"""For a quest's menu. The core game's opening may be anything, and is searched for."""
_COURSE = "......... ...S..F.. ..PS..F.# #########"


@dataclass
class Reel:
    """The screenshots of one game."""

    label: str
    title: str = ""
    pictures: list[str] = field(default_factory=list)
    """JPEG files, in base64."""
    problem: str = ""


def photograph(game: Path, keys: tuple[str, ...], guard: Guard) -> str:
    """A job: a Reel for each of these objectives' programs, as JSON for `decode_reels`."""
    with closing(Workers(confinement=confinement_for(game.resolve(), guard))) as workers:
        reels = [_reel(game.resolve(), find_objective(key), workers) for key in keys]
    return json.dumps(list(map(asdict, reels)))


def decode_reels(text: str) -> list[Reel]:
    return [Reel(**each) for each in json.loads(text)]


def _reel(game: Path, objective: Objective, workers: Workers) -> Reel:
    # A check lays the course's resources over the student's. Here it is theirs that are wanted.
    own = {name: path for name, path in files_in(game).items() if name.startswith("resources/")}
    files = files_to_grade(game, objective)
    workers.begin(files | {name: own[name] for name in files if name in own}, whole_games=True)
    is_core = objective in core_objectives()
    reel = Reel("Platformer" if is_core else objective.title)
    script = (GAME if is_core else objective.module).removesuffix(".py").replace("/", ".")

    def play(keys: list[tuple[float, str]], times: list[float]) -> Fault | None:
        outcome = workers.run("photos.taken", [script, keys, times], [])
        if fits(outcome.value, {"title": str, "frames": many(_is_frame)}):
            reel.title = outcome.value["title"][:80] or reel.title
            pictures = map(_jpeg, outcome.value["frames"][: len(times)])
            reel.pictures = list(dict.fromkeys([*reel.pictures, *pictures]))
        return outcome.fault

    has_opening = is_core and may_have_an_opening(game) and _pass_opening(workers)
    fault = play(_RUN if is_core else _START + _RUN, _TIMES)
    if has_opening:
        workers.allowed = {}
        play([], _TIMES[:1])
    reel.problem = _told(fault) if fault else "" if reel.pictures else "It draws nothing yet."
    return reel


def _pass_opening(workers: Workers) -> bool:
    """Have the next run start where play does. Returns whether anything comes before that."""
    from jumpstart.grading.game import sketch, world  # late, because pytest is slow to load

    with suppress(TypeError, KeyError):
        found = workers.run("opening.finding", [world(sketch(_COURSE))], []).value
        if found["is_there"]:
            workers.allowed = {"opening": found["beats"]}
    return bool(workers.allowed)


def _is_frame(frame: Any) -> bool:
    if not fits(frame, {"size": [int, int], "pixels": bytes}):
        return False
    width, height = frame["size"]
    return bool(min(width, height) > 0 and len(frame["pixels"]) == 3 * width * height)


def _jpeg(frame: dict[str, Any]) -> str:
    from PIL import Image

    picture, saved = Image.frombytes("RGB", tuple(frame["size"]), frame["pixels"]), io.BytesIO()
    picture.thumbnail(_LARGEST)
    picture.save(saved, "JPEG", quality=85)
    return base64.b64encode(saved.getvalue()).decode("ascii")


def _told(fault: Fault) -> str:
    where = f" at {fault.place.file}:{fault.place.line}" if fault.place else ""
    if fault.kind == "todo":
        return f"It is not finished: it stops{where}."
    if fault.is_slow:
        return "It hangs, or needs too much time or memory."
    return f"It stops{where} with {fault.type}." if fault.type else f"It stops{where}."
