"""The race itself, against its ghosts, and watching a run again."""

from copy import copy
from dataclasses import dataclass
from typing import Literal

from jumpstart.race.attempt import Attempt, gates_along
from jumpstart.race.runs import Run
from jumpstart.race.times import format_ticks
from jumpstart.race.tracks import Track
from jumpstart.race.verification import Ghost, ghost_of
from jumpstart.race.window import AUTHOR, BEST, hud
from jumpstart.race.window.bridge import OwnGame
from jumpstart.race.window.canvas import (
    AHEAD,
    CENTRE,
    GOLD,
    ICE,
    MUTED,
    NIGHT,
    PINK,
    RAISED,
    RIGHT,
    VIOLET,
    Canvas,
    Colour,
    spectre,
)
from jumpstart.race.window.hud import Result, settle
from jumpstart.race.window.stage import Action, Pace, Press, Stage
from jumpstart.rules.simulation import Simulation

_SIZE = 128
_GUESTS = (AHEAD, VIOLET, PINK)

_CARD_STAYS = 40  # updates, so that a last jump does not dismiss the finish card

_LEAD_IN, _LINGER = 150, 100  # updates shown before the start line and after the finish
_SPEEDS = {"L": 0.25, "R": 4.0}


@dataclass(frozen=True)
class Rival:
    ghost: Ghost
    name: str
    colour: Colour


def line_up(stage: Stage, track: Track) -> list[Rival]:
    """Split times are taken against the first. With none of the wanted here, the usual come."""
    other = stage.store.best_of_others(track, stage.player)
    usual: list[str | Run] = [BEST, AUTHOR, other] if other else [BEST, AUTHOR]
    return _rivals(stage, track, stage.wanted_ghosts) or _rivals(stage, track, usual)


def _rivals(stage: Stage, track: Track, ghosts: list[str | Run]) -> list[Rival]:
    rivals: list[Rival] = []
    for number, wanted in enumerate(ghosts):
        run: Run | None
        if isinstance(wanted, Run):
            run, name, colour = wanted, wanted.player, _GUESTS[number % len(_GUESTS)]
        elif wanted == BEST:
            run, name, colour = stage.own_best(track), "Your best", ICE
        else:
            run, name, colour = track.author_run, "Author", GOLD
        is_new = all(run != rival.ghost.run for rival in rivals)
        if run and is_new and (ghost := ghost_of(run, track.tilemap)):
            rivals.append(Rival(ghost, name if ghost.ranked else f"{name} (unranked)", colour))
    return rivals


class RivalPainter:
    """Ghosts look like the learner's own player."""

    def __init__(self, canvas: Canvas, game: OwnGame) -> None:
        self._canvas = canvas
        self._game = game
        middle = _SIZE / 2, _SIZE / 2
        self._player = canvas.photograph(lambda: game.render_player(canvas.renderer, middle), _SIZE)

    def draw(self, rivals: list[Rival], ticks: int) -> None:
        for number, rival in enumerate(rivals):
            self._draw_ghost(rival, ticks, number)

    def draw_list(self, rivals: list[Rival]) -> None:
        for number, rival in enumerate(rivals):
            y = 84 + 26 * number
            self._canvas.text(rival.name, 1160, y, 18, rival.colour, RIGHT, room=260)
            self._canvas.text(format_ticks(rival.ghost.ticks), 1256, y, 18, rival.colour, RIGHT)

    def _draw_ghost(self, rival: Rival, ticks: int, number: int) -> None:
        canvas, (left, top), (x, y) = self._canvas, self._game.camera, rival.ghost.at(ticks)
        body = canvas.sprite(("ghost", rival.colour), lambda: spectre(self._player, rival.colour))
        canvas.blit(body, x - left - _SIZE / 2, y - top - _SIZE / 2)
        # The name stays at the window's edge, to show which way a ghost has gone.
        name = canvas.lettering(rival.name, 16, rival.colour)
        lift = number * name.height
        canvas.blit(
            name,
            min(max(x - left - name.width / 2, 4), canvas.size[0] - name.width - 4),
            min(max(y - top - 48 - name.height, 4 + 2 * lift), canvas.size[1] - name.height) - lift,
        )


class Race:
    def __init__(self, stage: Stage, track: Track) -> None:
        self.stage = stage
        self.track = track
        self.game = OwnGame(stage.code, stage.controller, track.tilemap)
        self.result: Result | None = None
        self._painter = RivalPainter(stage.canvas, self.game)
        self._tries = 1
        self._age = 0
        self._call_rivals()
        self._begin()

    def restart(self) -> None:
        self._tries += self.attempt.ticks is not None
        if self.result and self.result.is_best:
            self._call_rivals()
        self._begin()

    def switch_rules(self) -> None:
        self.stage.standard = not self.stage.standard
        self._call_rivals()
        self.restart()

    def update(self, keys: str) -> None:
        if self.result:
            self._age += 1
            self.game.update("", (*self.attempt.path[-1], 0, 0))
            return
        if self.attempt.is_lost:
            self.restart()
        rules = copy(self.attempt.rules)
        rules.step(keys)
        try:
            self.game.update(keys, rules.body if self.stage.standard else None)
        finally:  # a game that crashes on the finish line has still finished
            self._record(keys, rules)

    def _record(self, keys: str, rules: Simulation) -> None:
        attempt, game = self.attempt, self.game
        if not game.has_stepped and rules.position != attempt.rules.position:
            attempt.slow |= attempt.ticks is not None  # before the start line, a wait is free
        elif not self.stage.standard and game.was_sent_back(attempt.path[-1]):
            self.restart()
        else:
            attempt.rules = rules
            attempt.record(keys, game.reached)
            if attempt.finished:
                run = attempt.to_run(self.stage.player, self.stage.code.constants)
                self.result = settle(self.stage.store, run, self.track, self.track.author_run)

    def draw(self) -> None:
        canvas, attempt, result = self.stage.canvas, self.attempt, self.result
        self.game.show_times(
            None if result else attempt.ticks, result.best if result else self._best
        )
        self.game.render(canvas.renderer)
        if self.stage.show_ghosts:
            self._painter.draw(self.rivals, (attempt.ticks or 0) + self._age)
        self._painter.draw_list(self.rivals)
        detail = ", ".join(filter(None, [f"Try {self._tries}", self.stage.label]))
        hud.draw_title(canvas, self.track.title, detail, self._warning())
        if result:
            hud.draw_finish(canvas, result, attempt.splits, self._age)
        elif attempt.ticks is None:
            canvas.hints(
                {"A D": "run", "Space": "jump", "R": "restart", "G": "ghosts", "Esc": "maps"}
            )
        elif self.rivals:
            hud.draw_split(canvas, attempt, self.rivals[0].name)

    def run(self) -> Literal["back", "next"]:
        stage = self.stage
        while True:
            action = self._play()
            if action == "back" or action == "next":
                return action
            if self.result:
                watch(stage, self.track, self.result.run)

    def _play(self) -> Action:
        """Until the player asks for another screen."""
        code, controller, pace = self.stage.code, self.stage.controller, Pace()
        frames, was_restarting = self.stage.frames(pace), False
        while True:
            for press in next(frames):
                if leaving := self._obey(press):
                    return leaving
            for _ in pace.updates():
                restarting = code.wants_restart(controller)
                if restarting and not was_restarting:
                    self.restart()
                was_restarting = restarting
                self.update(code.keys_held(controller))
            self.attempt.slow |= pace.slowed and not self.result
            self.draw()

    def _obey(self, press: Press) -> Action | None:
        bound = self.stage.controller.keys.get(press.key)
        if not self.result and bound is not None and bound.name != "QUIT":
            return None  # the learner's own key bindings come first
        match press.action:
            case "back":
                return "back"
            case "next" | "watch" if self.result:
                return press.action
            case "go" if self._age > _CARD_STAYS:
                self.restart()
            case "again" if press.key is not None and bound is None:
                self.restart()
            case "ghosts":
                self.stage.show_ghosts = not self.stage.show_ghosts
            case "rules" if self.stage.is_custom or self.attempt.strayed:
                self.switch_rules()
        return None

    def _warning(self) -> str:
        if self.attempt.slow:
            return "Slow motion: not ranked"
        if self.stage.is_custom or self.attempt.strayed:
            return "Your own physics: not ranked. T changes that."
        return ""

    def _call_rivals(self) -> None:
        best = self.stage.own_best(self.track)
        self._best = best.ticks if best else None
        self.rivals = line_up(self.stage, self.track)
        self._gates = gates_along(self.rivals[0].ghost, self.track.tilemap) if self.rivals else []

    def _begin(self) -> None:
        self.attempt = Attempt(self.track, self._gates)
        self.result, self._age = None, 0
        self.game.restart()


class Playback:
    def __init__(self, game: OwnGame, ghost: Ghost) -> None:
        self._game = game
        self._ghost = ghost
        self._keys = ["", *ghost.run.keys()][: len(ghost.path)]
        self.rewind()

    @property
    def keys(self) -> str:
        return self._keys[self._index] if self._index < len(self._keys) else ""

    @property
    def ticks(self) -> int | None:
        ticks = self._index - self._ghost.start
        return min(ticks, self._ghost.ticks) if ticks >= 0 else None

    def rewind(self) -> None:
        self._index = max(self._ghost.start - _LEAD_IN, 0)
        self._owed = 0.0
        self._game.restart()

    def advance(self, updates: float) -> None:
        path = self._ghost.path
        self._owed += updates
        while self._owed >= 1:
            self._owed -= 1
            self._index += 1
            (x0, y0), (x, y) = (path[min(self._index + n, len(path) - 1)] for n in (-1, 0))
            self._game.update(self.keys, (x, y, x - x0, y - y0))
            if self._index > len(path) + _LINGER:
                self.rewind()


def watch(stage: Stage, track: Track, run: Run) -> None:
    ghost = ghost_of(run, track.tilemap)
    if ghost is None:
        return
    game, canvas = OwnGame(stage.code, stage.controller, track.tilemap), stage.canvas
    playback, pace, paused = Playback(game, ghost), Pace(), False
    detail = f"Replay: {format_ticks(run.ticks)} by {run.player}"
    for presses in stage.frames(pace):
        for press in presses:
            if press.action == "back":
                return
            if press.action == "again":
                playback.rewind()
            paused ^= press.action == "go"
        for _ in pace.updates():
            playback.advance(
                _SPEEDS.get(stage.code.keys_held(stage.controller), 0 if paused else 1)
            )
        game.show_times(playback.ticks, None)
        game.render(canvas.renderer)
        hud.draw_title(canvas, track.title, detail, "" if ghost.ranked else "Not ranked")
        _draw_keys(canvas, playback.keys)
        canvas.hints({"Space": "pause", "A": "slow", "D": "fast", "R": "rewind", "Esc": "back"})


def _draw_keys(canvas: Canvas, held: str) -> None:
    for column, (key, name) in enumerate({"L": "left", "J": "jump", "R": "right"}.items()):
        x = 496 + 98 * column
        canvas.panel(x, 614, 92, 44, RAISED if key in held else NIGHT, 230)
        canvas.text(name, x + 46, 636, 20, GOLD if key in held else MUTED, CENTRE)
