"""The screens between races: the nickname, and the list of maps with the times to beat."""

from dataclasses import dataclass

import sdl2

from jumpstart.race.runs import Run, tidy_name
from jumpstart.race.store import suggest_nickname
from jumpstart.race.times import format_ticks, medal_for
from jumpstart.race.tracks import Track, problem_with
from jumpstart.race.verification import Ghost, ghost_of
from jumpstart.race.window import hud
from jumpstart.race.window.canvas import (
    AHEAD,
    BEHIND,
    CENTRE,
    GOLD,
    ICE,
    MEDALS,
    MUTED,
    NIGHT,
    PANEL,
    RAISED,
    RIGHT,
    WARNING,
    WHITE,
    Canvas,
    preview,
)
from jumpstart.race.window.hud import MIDDLE
from jumpstart.race.window.stage import Action, Stage
from jumpstart.rules.tilemap import TILE

_ROWS, _ROW_HEIGHT = 9, 62
_LEFT, _ROOM = 470, 770  # the chosen map's side of the screen
_PICTURE_HEIGHT, _PICTURE_MIDDLE = 290, 338

_LONGEST_NICKNAME = 20


@dataclass(frozen=True)
class Entry:
    track: Track
    problem: str | None = None
    best: Run | None = None
    author: Run | None = None
    unranked: Run | None = None
    older: Run | None = None
    other: Run | None = None

    @property
    def medal(self) -> str | None:
        return medal_for(self.best.ticks, self.author.ticks) if self.best and self.author else None

    @property
    def own(self) -> Run | None:
        return self.best or self.unranked

    def notes(self) -> list[str]:
        runs = [
            (self.author, "Author"),
            (self.other, self.other.player[:12] if self.other else ""),
            (self.unranked, "Unranked"),
            (self.older, "Older map"),
        ]
        return [f"{label} {format_ticks(run.ticks)}" for run, label in runs if run]


def entry_for(stage: Stage, track: Track) -> Entry:
    if problem := problem_with(track):
        return Entry(track, problem)
    store, player = stage.store, stage.player
    return Entry(
        track,
        best=store.best(track, player),
        author=track.author_run,
        unranked=store.best_unranked(track, player)
        or store.best_unranked(track, player, slow=True),
        older=store.best_on_older_map(track, player),
        other=store.best_of_others(track, player),
    )


def choose(stage: Stage, tracks: list[Track], index: int) -> tuple[Action, int, Run | None]:
    """What to do, on which of the tracks, and the run to watch."""
    entries = [entry_for(stage, track) for track in tracks]
    ghosts: dict[int, Ghost | None] = {}
    age = 0
    for presses in stage.menu_frames():
        for action, _, _ in presses:
            entry = entries[index]
            if action in ("up", "down"):
                index, age = (index + (1 if action == "down" else -1)) % len(entries), 0
            elif action == "rules":
                stage.standard = not stage.standard
            elif action == "watch" or action == "ghosts":
                if run := entry.own if action == "watch" else entry.author:
                    return "watch", index, run
            elif action == "back" or action == "name" or (action == "go" and not entry.problem):
                return action, index, None
        entry = entries[index]
        if index not in ghosts:
            ghosts[index] = ghost_of(entry.own, entry.track.tilemap) if entry.own else None
        age += 1
        _draw_frame(stage, entries, entry)
        _draw_list(stage.canvas, entries, index)
        _draw_details(stage.canvas, entry, ghosts[index], age)
    return "back", index, None


def _draw_frame(stage: Stage, entries: list[Entry], entry: Entry) -> None:
    canvas = stage.canvas
    canvas.clear(NIGHT)
    canvas.text("Choose a map", 40, 52, 38)
    canvas.text(stage.player, 990, 52, 24, ICE, RIGHT, room=260)
    for column, name in enumerate(MEDALS):
        canvas.medal(name, 1034 + 80 * column, 52, 32)
        canvas.text(str(sum(each.medal == name for each in entries)), 1056 + 80 * column, 52)
    hints = {"Enter": "race"}
    if entry.own:
        hints["V"] = "watch yours"
    if entry.author:
        hints["G"] = "watch the author"
    if stage.is_custom:
        canvas.text("Your own physics: not ranked", _LEFT, 52, 18, WARNING)
        hints["T"] = "standard rules"
    elif stage.standard:
        canvas.text("Standard rules: ranked", _LEFT, 52, 18, AHEAD)
        hints["T"] = "your physics"
    canvas.hints(hints | {"F2": "nickname", "Esc": "quit"})


def _draw_list(canvas: Canvas, entries: list[Entry], index: int) -> None:
    first = max(min(index - _ROWS // 2, len(entries) - _ROWS), 0)
    for row, entry in enumerate(entries[first : first + _ROWS]):
        y, chosen = 125 + _ROW_HEIGHT * row, first + row == index
        canvas.panel(40, y - 28, 400, 56, RAISED if chosen else PANEL)
        canvas.medal(entry.medal, 72, y, 36)
        colour = BEHIND if entry.problem else GOLD if chosen else WHITE
        canvas.text(entry.track.title, 102, y, 23, colour, room=226)
        if entry.own:
            colour = WHITE if entry.best else WARNING
            canvas.text(format_ticks(entry.own.ticks), 426, y, 19, colour, RIGHT)
    if below := len(entries[first + _ROWS :]):
        canvas.text(f"{below} more", 240, 662, 15, MUTED, CENTRE)


def _draw_details(canvas: Canvas, entry: Entry, ghost: Ghost | None, age: int) -> None:
    track, middle = entry.track, _LEFT + _ROOM / 2
    canvas.text(track.title, _LEFT, 112, 34, room=_ROOM)
    if entry.problem:
        canvas.paragraph(entry.problem, _LEFT, 160, _ROOM, BEHIND)
        return
    canvas.paragraph(track.idea or "A map of your own.", _LEFT, 148, _ROOM, MUTED)
    _draw_picture(canvas, track, ghost, age)
    best = f"Your best {format_ticks(entry.best.ticks)}" if entry.best else "No ranked time yet"
    canvas.text(best, middle, 516, 28, ICE if entry.best else MUTED, CENTRE)
    canvas.text("     ".join(entry.notes()), middle, 552, 18, MUTED, CENTRE, _ROOM)
    if entry.author:
        hud.draw_medals(
            canvas, entry.author.ticks, entry.best.ticks if entry.best else None, middle, 617
        )
    else:
        advice = f"It gets medals from a run saved beside it as {track.path.stem}.run.json"
        canvas.text(advice, middle, 617, 18, MUTED, CENTRE, _ROOM)


def _draw_picture(canvas: Canvas, track: Track, ghost: Ghost | None, age: int) -> None:
    """The whole map, with the player's best run going round it."""
    tilemap, middle = track.tilemap, _LEFT + _ROOM / 2
    cell = min((_ROOM - 20) / tilemap.width, (_PICTURE_HEIGHT - 20) / tilemap.height)
    width, height = cell * tilemap.width, cell * tilemap.height
    size = canvas.pixels(width), canvas.pixels(height)
    canvas.panel(_LEFT, _PICTURE_MIDDLE - _PICTURE_HEIGHT / 2, _ROOM, _PICTURE_HEIGHT, PANEL)
    picture = canvas.sprite((tilemap.sha256, size), lambda: preview(tilemap, *size))
    canvas.put(picture, middle, _PICTURE_MIDDLE, CENTRE)
    if ghost:
        now = age * 3 % (ghost.ticks + 60)
        for back in range(min(now, 40) // 4 * 4, -1, -4):
            x, y = (value * cell / TILE for value in ghost.at(now - back))
            dot = 11 if back == 0 else 4
            left, top = middle - width / 2 + x, _PICTURE_MIDDLE - height / 2 + y
            canvas.panel(left - dot / 2, top - dot / 2, dot, dot, WHITE)


def ask_nickname(stage: Stage) -> str | None:
    """None if the player backs out. A suggestion is on offer, since a gamepad cannot type."""
    typed, suggestion = "", stage.player or suggest_nickname()
    sdl2.keyboard.SDL_StartTextInput()
    try:
        for presses in stage.menu_frames():
            for action, text, key in presses:
                if key is not None and sdl2.SDLK_SPACE <= key <= sdl2.SDLK_z:
                    continue  # here it is a letter, and arrives as text
                if action == "go":
                    return tidy_name(typed) or suggestion
                if action == "back":
                    return None
                if action in ("up", "down"):
                    typed, suggestion = "", suggest_nickname()
                typed = typed[:-1] if action == "erase" else (typed + text)[:_LONGEST_NICKNAME]
            _draw_question(stage.canvas, typed, suggestion)
    finally:
        sdl2.keyboard.SDL_StopTextInput()
    return None


def _draw_question(canvas: Canvas, typed: str, suggestion: str) -> None:
    canvas.clear(NIGHT)
    for name, x, size in ("silver", -110, 80), ("gold", 0, 112), ("bronze", 110, 80):
        canvas.medal(name, MIDDLE + x, 160, size)
    canvas.text("Who is racing?", MIDDLE, 280, 52, align=CENTRE)
    canvas.panel(320, 340, 640, 84, RAISED)
    colour = WHITE if typed else MUTED
    width = canvas.text(typed or suggestion, MIDDLE, 382, 40, colour, CENTRE, room=600)
    canvas.panel(MIDDLE + width / 2 + 4, 358, 4, 48, GOLD)
    advice = "Type a nickname. Your class will see it, so it need not be your real name."
    canvas.text(advice, MIDDLE, 466, 22, MUTED, CENTRE)
    canvas.text("Best times belong to a nickname.", MIDDLE, 498, 22, MUTED, CENTRE)
    canvas.hints({"Enter": "that's me", "Up": "another idea", "Esc": "back"})
