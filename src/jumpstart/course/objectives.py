"""The objectives, read from their manifests."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jumpstart.course import paths
from jumpstart.errors import UserError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


GAME = "game.py"
"""The module that starts the game. Each objective after its own is wired into it."""


_REQUIRED: dict[str, type] = {"title": str, "module": str, "points": int, "steps": list}
_DESCRIBED = {str: "text in quotation marks", int: "a whole number from 1 up", list: "a list"}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise UserError(f"{path} is not valid TOML, saved as UTF-8: {error}.") from None


@cache
def general_advice() -> dict[str, str]:
    """Advice on slips in Python itself, which can turn up in any objective."""
    return {name: text for name, text in _general_tables().items() if isinstance(text, str)}


@cache
def _general_tables() -> dict[str, Any]:
    return read_toml(paths.OBJECTIVES / "advice.toml")


@dataclass(frozen=True)
class Objective:
    folder: Path
    number: int
    """Its place in the course. The side quests come after the eighth."""
    name: str
    title: str
    module: str
    """The file that the learner edits, relative to the workspace."""
    points: int
    steps: tuple[str, ...]
    uses: tuple[str, ...] = ()
    """Names of the objectives that must work before this one can be seen in the game."""
    is_quest: bool = False
    summary: str = ""
    levels: str = ""
    """For a quest with a map format of its own, the given module that reads it."""
    grows_game: bool = False
    """Whether it is a workshop: a quest that is played and checked in the learner's own game.py."""
    from_scratch: bool = False
    """Whether it is a quest whose whole program the learner writes, in any way that they like."""
    completes_game: bool = False
    """Whether racing and the side quests open with it. Later objectives are extras."""
    goals_only: bool = False
    """Whether its steps give only the goal. Then a step that is not begun gets no instructions."""
    play: Mapping[str, str] = field(default_factory=dict, compare=False)
    """What `play` has to know of its module. docs/authoring.md lists the keys."""
    words: Mapping[str, list[str]] = field(default_factory=dict, compare=False)
    """What its lesson brings in, by kind, for explanations. docs/authoring.md lists the kinds."""

    @property
    def key(self) -> str:
        """What a user types for it, and what marks its gaps in solutions/."""
        return self.name if self.is_quest else str(self.number)

    @property
    def label(self) -> str:
        return f"{self.heading}: {self.title}"

    @property
    def heading(self) -> str:
        if self.is_quest:
            return "Workshop" if self.grows_game else "Side quest"
        return f"Objective {self.number}"

    @property
    def short_label(self) -> str:
        kind = "workshop" if self.grows_game else "quest"
        return f"The {self.name} {kind}" if self.is_quest else self.heading

    @property
    def script(self) -> str:
        """What to run in order to play a quest."""
        return GAME if self.grows_game else self.module

    @property
    def plays_core_maps(self) -> bool:
        return "tilemap" in self.uses

    @property
    def lesson(self) -> Path:
        return self.folder / "lesson.md"

    @property
    def picture(self) -> Path:
        return self.folder / "goal.png"

    @property
    def grader(self) -> Path:
        folder = paths.GRADERS / "quests" if self.is_quest else paths.GRADERS
        return folder / f"test_{self.folder.name.replace('-', '_')}.py"

    @property
    def supplied_files(self) -> dict[str, Path]:
        return paths.supplied_files([self.name] if self.is_quest else [])

    @cached_property
    def hints(self) -> tuple[tuple[str, ...], ...]:
        """For each step, three hints from a nudge to nearly there."""
        return tuple(tuple(step["hints"]) for step in read_toml(self.folder / "hints.toml")["step"])

    @cached_property
    def check_hints(self) -> dict[str, list[str]]:
        """By test name, three hints that take the place of the step's when that check fails."""
        return dict(read_toml(self.folder / "hints.toml").get("check", {}))

    @cached_property
    def advice(self) -> dict[str, str]:
        """What to tell a learner about each known mistake, by the mistake's name."""
        tables = self._own_advice
        own = {name: text for name, text in tables.items() if isinstance(text, str)}
        return general_advice() | own | dict(tables.get("if-missing", {}))

    def mistake_title(self, name: str) -> str:
        """What a teacher reads for a known mistake. Without a title, its advice has to do."""
        is_own = self.advice.get(name) != general_advice().get(name)
        titles = (self._own_advice if is_own else _general_tables()).get("titles", {})
        return str(titles.get(name) or self.advice.get(name, name))

    @property
    def instructions(self) -> frozenset[str]:
        """The advice that says what to write. It is only for a line that is not there yet."""
        return frozenset(self._own_advice.get("if-missing", ()))

    @cached_property
    def _own_advice(self) -> dict[str, Any]:
        return read_toml(self.folder / "advice.toml")


@cache
def core_objectives() -> tuple[Objective, ...]:
    return tuple(_load(path) for path in sorted(paths.OBJECTIVES.glob("[0-9]*/objective.toml")))


@cache
def side_quests() -> tuple[Objective, ...]:
    quests = map(_load, paths.OBJECTIVES.glob("quests/*/objective.toml"))
    return tuple(sorted(quests, key=lambda quest: quest.number))


def workshops() -> tuple[Objective, ...]:
    return tuple(each for each in side_quests() if each.grows_game)


def separate_quests() -> tuple[Objective, ...]:
    """The side quests that are games of their own, with gaps to fill."""
    return tuple(each for each in side_quests() if not (each.grows_game or each.from_scratch))


def from_scratch_quests() -> tuple[Objective, ...]:
    return tuple(each for each in side_quests() if each.from_scratch)


def game_objectives() -> tuple[Objective, ...]:
    """The objectives that make a complete game."""
    course = core_objectives()
    last = next((n for n, each in enumerate(course, 1) if each.completes_game), len(course))
    return course[:last]


@cache
def course_words(kind: str) -> tuple[str, ...]:
    """The words of one kind, from the manifests of all the objectives."""
    return tuple(word for each in core_objectives() for word in each.words.get(kind, ()))


def every_objective() -> tuple[Objective, ...]:
    return core_objectives() + side_quests()


def find_objective(key: str) -> Objective:
    """The objective that a user means by `6`, `06`, `physics`, `physics.py` or a quest's name."""
    if found := _find(key, every_objective()):
        return found
    choices = [f"{each.key} ({each.name})" for each in core_objectives()]
    choices += [each.name for each in side_quests()]
    raise UserError(f"There is no objective {key!r}. Choose one of: {', '.join(choices)}.")


def find_quest(name: str) -> Objective:
    if found := _find(name, side_quests()):
        return found
    choices = ", ".join(each.name for each in side_quests())
    raise UserError(f"There is no side quest {name!r}. Choose one of: {choices}.")


def _find(key: str, among: tuple[Objective, ...]) -> Objective | None:
    wanted = key.strip().lower()
    for each in among:
        if wanted.lstrip("0") == each.key or wanted in (each.module, Path(each.module).name):
            return each
        if wanted.replace("_", "-") == each.name:
            return each
    return None


def _load(manifest: Path) -> Objective:
    data, folder = read_toml(manifest), manifest.parent
    is_quest = folder.parent.name == "quests"
    for key, kind in {**_REQUIRED, **({"number": int} if is_quest else {})}.items():
        if type(data.get(key)) is not kind or not data[key] or (kind is int and data[key] < 0):
            raise UserError(f"{manifest} needs `{key}`: {_DESCRIBED[kind]}.")
    number, name = (data["number"], folder.name) if is_quest else folder.name.split("_", 1)
    return Objective(
        folder=folder,
        number=int(number),
        name=name,
        title=data["title"],
        module=data["module"],
        points=data["points"],
        steps=tuple(data["steps"]),
        uses=tuple(data.get("uses", ())),
        is_quest=is_quest,
        summary=data.get("summary", ""),
        levels=data.get("levels", ""),
        grows_game=data.get("grows_game", False),
        from_scratch=data.get("from_scratch", False),
        completes_game=data.get("completes_game", False),
        goals_only=data.get("goals_only", False),
        play=data.get("play", {}),
        words=data.get("words", {}),
    )
