"""The `game` fixture: the learner's game, to put on a map, play and look at.

Only this file knows the names of the core's experiments, and the shapes of their requests and
replies. Checks that ask the same thing share one trip to the worker.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from jumpstart.course.objectives import core_objectives
from jumpstart.grading.allowances import may_hold_play_back
from jumpstart.grading.checks import Kind, as_kind, as_number, as_pair, expect, fail, wrong_kind
from jumpstart.grading.figures import Point
from jumpstart.grading.learner import Learner, Stopped, finished
from jumpstart.grading.observations import (
    INIT,
    Call,
    CameraPath,
    CatchUp,
    Frame,
    LookUps,
    MapReading,
    Moment,
    Opening,
    Player,
    PlayerFrame,
    Restart,
    Run,
    Stopwatch,
    Window,
)
from jumpstart.grading.values import Point2d, Vector2d, encode
from jumpstart.grading.workers import Outcome
from jumpstart.rules.simulation import STANDARD, TICK_RATE, Body, Physics
from jumpstart.rules.sketch import sketch_to_map
from jumpstart.rules.tilemap import TileMap
from jumpstart.workspace.mishaps import Rehearsal, read_rehearsal

LEFT, RIGHT, JUMP, RESTART = KEYS = "L", "R", "J", "X"
"""Keys that are held together are joined: RIGHT + JUMP."""

CAMERA = {"DEAD_ZONE": 100.0, "EASING": 0.05}
"""The standard values of the camera's constants."""

_REHEARSAL_SECONDS = 2.5
_USUALLY_READ = ("player.vel", "stopwatch.ticks")


def sketch(picture: str) -> TileMap:
    """A map from rows of # for ground, . for air, P for the spawn, S for start and F for finish.

    Any other capital is a thing, which the game finds with given.things.
    """
    return sketch_to_map(picture.split())


@dataclass(frozen=True)
class View:
    """A window of some size, with the player and the camera put in place."""

    size: tuple[int, int]
    pos: Point
    camera: Point

    @property
    def on_screen(self) -> Point:
        """Where the player's centre belongs in the window."""
        return self.pos[0] - self.camera[0], self.pos[1] - self.camera[1]


@dataclass(frozen=True)
class Play:
    """Some seconds of `python game.py` on a pretend computer."""

    seconds: float
    frame: float
    """How long this computer takes to show a frame."""
    keys: Sequence[tuple[float, str]] = ()
    """When a key is pressed ("+Q") or lifted ("-Q"), by SDL's name, or the window gets "close"."""
    quits: bool = False
    """Whether the last of the keys asks the game to end."""


@dataclass(frozen=True)
class Trial:
    """Calls of next_velocity, one after another, with the same keys."""

    story: str
    """Finishes the words "After 3 updates"."""
    vel: Point = (0, 0)
    direction: int = 0
    jump: bool = False
    grounded: bool = False
    updates: int = 12


@dataclass(frozen=True)
class Journey:
    """Many calls of move_camera, while the player stands still."""

    camera: Point
    focus: Point
    view: Point
    world: Point
    updates: int = 200

    @property
    def is_tall(self) -> bool:
        return self.world[1] > self.view[1]


class Game:
    """The learner's game as a whole, and each of its modules by itself."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self.folder = learner.folder
        self.window = WindowModule(learner, "window")
        self.timestep = TimestepModule(learner, "timestep")
        self.player = PlayerModule(learner, "player")
        self.tilemap = TilemapModule(learner, "tilemap")
        self.physics = PhysicsModule(learner, "physics")
        self.camera = CameraModule(learner, "camera")
        self.stopwatch = StopwatchModule(learner, "stopwatch")

    def module(self, name: str) -> "Module":
        return Module(self._learner, name)

    def on(self, tilemap: TileMap, wired: Sequence[str] | None = None) -> "Scene":
        """A new Game on this map, with the standard constants.

        The objective's own module must work, and so must those that are `wired` in: unless they
        are named, those of the earlier objectives. Any other gets an inert stand-in if it fails.
        """
        if wired is None:
            earlier = (it for it in core_objectives() if it.number < self._learner.objective.number)
            wired = [each.module.removesuffix(".py") for each in earlier]
        return Scene(self._learner, tilemap, wired)

    def rehearse(self, seconds: float = _REHEARSAL_SECONDS) -> Rehearsal:
        """Run game.py through a jump, a wall, both gates, a fall, a restart and quitting.

        It tells only of missing files, extra windows and sleeps. A fault just ends it early.
        """
        return read_rehearsal(self.folder, self.attempt_rehearsal(["game"], seconds).value)

    def attempt_rehearsal(self, wired: list[str], seconds: float = _REHEARSAL_SECONDS) -> Outcome:
        track = sketch("""
            #####.......
            #PS.F.......
            #####.......
        """)
        keys = {0: "+Return +Space", 0.3: "-Space +Left", 0.5: "-Left +Right", 1.9: "-Right +R"}
        script = [(time, key) for time, several in keys.items() for key in several.split()]
        play = Play(seconds, frame=0.2, keys=[*script, (2.1, "close")])
        request = "loop.rehearsing", world(track), vars(play)
        outcome = self._learner.attempt(*request, wired=wired)
        notes = outcome.value or ()
        has_played = any(isinstance(it, dict) and it.get("kind") == "playing" for it in notes)
        if has_played or seconds < _REHEARSAL_SECONDS or not may_hold_play_back(self.folder):
            return outcome
        self._learner.pass_opening(world(track))
        return self._learner.attempt(*request, wired=wired)

    def warn(self, message: str) -> None:
        """Add a friendly word to a check that passes."""
        self._learner.warn(message)


@dataclass(frozen=True)
class _Move:
    keys: str = ""
    at: Point | None = None


@dataclass(frozen=True)
class Scene:
    """The learner's Game on a map, after some updates.

    Each move gives a new Scene and runs nothing. The first look plays all its moves in one go.
    """

    _learner: Learner
    _tilemap: TileMap
    _wired: Sequence[str]
    _alone: bool = False
    _moves: tuple[_Move, ...] = ()

    def hold(self, keys: str, updates: int = 1) -> "Scene":
        return self.follow([keys] * updates)

    def wait(self, updates: int = 1) -> "Scene":
        return self.hold("", updates)

    def follow(self, route: Sequence[str]) -> "Scene":
        """One update for each item, which is the keys to hold."""
        if unknown := set("".join(route)).difference(KEYS):
            raise ValueError(f"The keys are LEFT, RIGHT, JUMP and RESTART, not {sorted(unknown)}.")
        return replace(self, _moves=(*self._moves, *map(_Move, route)))

    def put(self, place: Point, updates: int = 1) -> "Scene":
        """Updates with no key held, before each of which the player is stood still at `place`."""
        return replace(self, _moves=(*self._moves, *[_Move(at=place)] * updates))

    def alone(self) -> "Scene":
        """The same moves, with stand-ins for every module that is not wired in."""
        return replace(self, _alone=True)

    @property
    def player(self) -> Player:
        return self._moments[-1].player

    @property
    def camera(self) -> Point2d:
        return self._moments[-1].camera

    @property
    def stopwatch(self) -> Stopwatch:
        return self._moments[-1].stopwatch

    @property
    def history(self) -> Sequence[Moment]:
        """The game after each update."""
        return self._moments[: len(self._moves)]

    def as_of(self, earlier: "Scene") -> Moment:
        """A look back at a scene that this one grew from, which takes no run of its own."""
        if not earlier._moves or earlier._moves != self._moves[: len(earlier._moves)]:
            raise ValueError("That is not an update on the way to this scene.")
        return self._moments[len(earlier._moves) - 1]

    def read(self, member: str, kind: type[Kind]) -> Kind:
        """Any member of the Game, such as "door.is_open". One that is missing is None."""
        also = list(dict.fromkeys([*_USUALLY_READ, member]))
        return as_kind(self._played(also)["states"][-1][member], f"self.{member}", kind)

    @property
    def window_size(self) -> Point:
        match size := self._played()["view"]:
            case [width, height]:
                return as_number(width, "WINDOW_SIZE[0]"), as_number(height, "WINDOW_SIZE[1]")
        wrong_kind("WINDOW_SIZE", "a width and a height", size)

    @property
    def start(self) -> Point2d:
        """Where the player stands in a new Game."""
        return as_kind(self._members["pos"], "pos", Point2d)

    def expect_member(self, member: str, kind: str) -> None:
        """A new Game must have an object of this class. The advice for none is no-MEMBER."""
        kinds = self._members["kinds"].get(member, ["NoneType"])
        if kinds[0] == "NoneType":
            fail(f"A new Game has no member called {member}.", f"no-{member}", at=INIT)
        if kinds[0] == "type":
            fail(f"self.{member} is the class {kind} itself.", "class-not-object", at=INIT)
        seen = f"self.{member} should be a {kind}, but its type is {kinds[0]}."
        expect(kind in kinds, seen, f"no-{member}", at=INIT)

    def draw(self, view: View, pixels: bool = False) -> Frame:
        """One frame of a new Game. The calls "scenery" and "dial" stand for those givens."""
        return read_frame(finished(self._afresh("game.frame", vars(view), pixels)))

    def run(self, play: Play) -> Run:
        """Start game.py as the learner does. A fault fails the check at `expect_finished`."""
        outcome = self._afresh("loop.running", vars(play))
        seen = outcome.value or finished(outcome)
        return Run(
            stopped=_stopped(outcome),
            calls=read_calls(seen["calls"]),
            windows=seen["windows"],
            renderers=seen["renderers"],
            colour=seen["colour"],
            unread_keys=seen["unsent"],
            ended=seen["ended"],
        )

    def screenshots(self, play: Play, layers: Sequence[str], time: str) -> tuple[Frame, Frame]:
        """A run's last frame, and one of the sky, the members in `layers` and any `time`."""
        wanted = {"layers": layers, "time": time}
        shown, ideal = finished(self._afresh("loop.screenshots", vars(play), wanted))
        return read_frame(shown), read_frame(ideal)

    @property
    def _moments(self) -> list[Moment]:
        # Before Python 3.12, cached_property has one lock for all scenes, in whichever objective.
        if "moments" not in vars(self):
            vars(self)["moments"] = list(map(_read_moment, self._played()["states"]))
        moments: list[Moment] = vars(self)["moments"]
        return moments

    @property
    def _members(self) -> Any:
        return finished(self._afresh("game.members", True))

    def _played(self, also: Sequence[str] = _USUALLY_READ) -> Any:
        moves = [{"at": move.at} if move.at else {"keys": move.keys} for move in self._moves]
        return finished(self._attempt("game.play", moves or [None], also))

    def _afresh(self, experiment: str, *args: object) -> Outcome:
        if self._moves:
            raise ValueError("This starts from a new Game, so it cannot follow any moves.")
        return self._attempt(experiment, *args)

    def _attempt(self, experiment: str, *args: object) -> Outcome:
        where = world(self._tilemap)
        return self._learner.attempt(experiment, where, *args, wired=self._wired, alone=self._alone)


@dataclass(frozen=True)
class Module:
    """One of the learner's modules, imported afresh for each question."""

    _learner: Learner
    name: str

    def read(self, *names: str) -> list[object]:
        """The values of top-level names. The check fails if the import does, or one is missing."""
        return list(self._learner.run("common.names", self.name, names))

    def constant(self, name: str, kind: type[Kind]) -> Kind:
        return as_kind(self.read(name)[0], name, kind)

    def function(self, name: str, returns: type[Kind], **pins: object) -> "Function[Kind]":
        """`pins` are the values that the module's constants have meanwhile."""
        return Function(self._learner, self.name, name, returns, pins)


@dataclass(frozen=True)
class Function(Generic[Kind]):
    """Its arguments are plain data, Point2d or Vector2d. A tuple arrives as a list."""

    _learner: Learner
    _module: str
    _name: str
    _returns: type[Kind]
    _pins: Mapping[str, object]

    def __call__(self, *args: object) -> Kind:
        return self.each([args])[0]

    def each(self, cases: Iterable[Sequence[object]]) -> list[Kind]:
        """What it returns for each set of arguments, in one trip to the worker."""
        encoded = [list(map(encode, case)) for case in cases]
        values = self._learner.run("common.calls", self._module, self._name, encoded, self._pins)
        return [as_kind(value, f"{self._name}(...)", self._returns) for value in values]


class WindowModule(Module):
    def open(self, title: str, size: tuple[int, int]) -> Opening:
        """Call open_window with these in the constants."""
        outcome = self._learner.attempt("window.opening", {"title": title, "size": size})
        seen = outcome.value or finished(outcome)
        windows = [Window(it["title"], tuple(it["size"]), it["shown"]) for it in seen["windows"]]
        return Opening(_stopped(outcome), **seen | {"windows": windows})


class TimestepModule(Module):
    def catch_up(self, lags: Sequence[float], rate: int = TICK_RATE) -> list[CatchUp]:
        """What catch_up does to a new game with each lag."""
        seen = self._learner.run("timestep.catching_up", rate, lags)
        return [CatchUp(lag, **each) for lag, each in zip(lags, seen, strict=True)]


class PlayerModule(Module):
    def restart(self, spawn: Point) -> Restart:
        seen = self._learner.run("player.restarting", spawn)
        pos, vel = as_kind(seen["pos"], "pos", Point2d), as_kind(seen["vel"], "vel", Vector2d)
        return Restart(pos, vel, seen["shares_spawn"])

    def draw(
        self, views: Sequence[View], parts: Sequence[object] | None = None
    ) -> list[PlayerFrame]:
        """A frame for each view. `parts` takes the place of the learner's table."""
        frames = self._learner.run("player.drawing", parts, list(map(vars, views)))
        return [
            PlayerFrame(**vars(read_frame(each)), pos=each["pos"], camera=each["camera"])
            for each in frames
        ]


class TilemapModule(Module):
    def load(self, texts: Sequence[str]) -> list[MapReading]:
        """What load_tile_map makes of a file with each text."""
        answers = self._learner.run("tilemap.reading", texts)
        for answer in answers:
            if not isinstance(answer, list) or len(answer) != 3:
                wrong_kind("load_tile_map(...)", "the tiles, the width and the height", answer)
        return [MapReading(*answer) for answer in answers]

    def look_up(self, cases: Sequence[tuple[TileMap, Sequence[Point]]]) -> list[LookUps]:
        asked = [(tilemap.text, places) for tilemap, places in cases]
        return [LookUps(**each) for each in self._learner.run("tilemap.looking_up", asked)]

    def draw(self, tilemap: TileMap, view: View, pixels: bool = False) -> Frame:
        return read_frame(self._learner.run("tilemap.drawing", tilemap.text, vars(view), pixels))


class PhysicsModule(Module):
    def velocities(self, trials: Sequence[Trial], physics: Physics = STANDARD) -> list[list[Point]]:
        """For each trial, the velocity to begin with and after every update."""
        seen = self._learner.run("physics.velocities", physics.constants(), list(map(vars, trials)))
        return [
            [trial.vel, *(as_pair(vel, "next_velocity(...)", "Vector2d") for vel in series)]
            for trial, series in zip(trials, seen, strict=True)
        ]

    def on_ground(self, tilemap: TileMap, boxes: Sequence[tuple[Point, Point]]) -> list[object]:
        """Its answer for each centre and size."""
        return list(self._learner.run("physics.standing", world(tilemap), boxes))

    def path(self, tilemap: TileMap, start: Body, route: Sequence[str]) -> list[Body]:
        """The player at the start, and after update_player with each item's keys held."""
        path = [start]
        for state in self._learner.run("physics.moving", world(tilemap), start, route):
            for name in "pos", "vel":
                if isinstance(state[name], list):
                    fail(f"After 1 update, the player's {name} is a tuple.", "results-not-unpacked")
            pos = as_pair(state["pos"], "player.pos", "Point2d")
            path.append((*pos, *as_pair(state["vel"], "player.vel", "Vector2d")))
        return path

    def timed_path(self, tilemap: TileMap, start: Body, route: Sequence[str]) -> list[Point]:
        """The player's position after each update, while the clock keeps pace with them."""
        seen = self._learner.run("physics.moving", world(tilemap), start, route, 1 / TICK_RATE)
        return [as_pair(state["pos"], "player.pos", "Point2d") for state in seen]


class CameraModule(Module):
    def follow(
        self, function: str, trials: Sequence[tuple[float, Sequence[float], int]], **pins: float
    ) -> list[list[float]]:
        """What it returns on every update, for each first camera, series of focuses and view."""
        seen = self._learner.run("camera.following", CAMERA | pins, function, trials)
        return [[as_number(camera, f"{function}(...)") for camera in series] for series in seen]

    def move(self, journeys: Sequence[Journey]) -> list[CameraPath]:
        seen = self._learner.run("camera.moving", CAMERA, list(map(vars, journeys)))
        return [CameraPath(**each) for each in seen]


class StopwatchModule(Module):
    def after(self, *tiles: int | str) -> Stopwatch:
        """A new Stopwatch after time_tile with each tile. A word calls that method instead."""
        return Stopwatch(**self._learner.run("stopwatch.timing", tiles))


def world(tilemap: TileMap, physics: Physics = STANDARD) -> dict[str, Any]:
    """What an experiment on the running game needs to know: the map, and the constants to pin."""
    pins = {
        "timestep": {"UPDATES_PER_SECOND": TICK_RATE, "SECONDS_PER_UPDATE": 1 / TICK_RATE},
        "player": {"PLAYER_SIZE": (64, 64)},
        "physics": physics.constants(),
        "camera": CAMERA,
    }
    return {"map": tilemap.text, "things": tilemap.things_text, "pins": pins}


def read_calls(calls: Iterable[Sequence[Any]]) -> list[Call]:
    """From the lists that `lab.screen` records."""
    return [_read_call(*call) for call in calls]


def read_frame(frame: Mapping[str, Any]) -> Frame:
    """From what `lab.frame` or `lab.pixels` returns."""
    return Frame(read_calls(frame.get("calls", ())), tuple(frame["size"]), frame.get("pixels", b""))


def _read_call(name: str, *details: Any) -> Call:
    if name == "copy":
        return Call(name, *details)
    if name == "clear":
        return Call(name, colour=details[0])
    return Call(name, time=details[0]) if name == "present" else Call(name, kinds=details)


def _read_moment(state: Mapping[str, Any]) -> Moment:
    watch = Stopwatch(state["running"], state["stopwatch.ticks"], state["last"], state["best"])
    return Moment(Player(state["pos"], state["player.vel"]), watch, state["camera"])


def _stopped(outcome: Outcome) -> Stopped | None:
    return Stopped(outcome, outcome.fault, None) if outcome.fault else None
