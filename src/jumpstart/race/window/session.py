"""From screen to screen: the nickname, the chooser, a race, a replay."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import sdl2

from jumpstart.race.runs import read_run
from jumpstart.race.store import RunStore, keep_nickname, read_nickname
from jumpstart.race.tracks import Track, problem_with, track_named, tracks_of
from jumpstart.race.window import AUTHOR, BEST, Options
from jumpstart.race.window.bridge import LearnerCode
from jumpstart.race.window.canvas import Canvas
from jumpstart.race.window.menus import ask_nickname, choose
from jumpstart.race.window.racing import Race, watch
from jumpstart.race.window.stage import Stage


def run(options: Options) -> None:
    workspace, nickname_file = Path(options.workspace), Path(options.nickname_file)
    track = track_named(options.map, workspace) if options.map else None
    ghosts = [each if each in (BEST, AUTHOR) else read_run(Path(each)) for each in options.ghosts]
    store = RunStore(workspace / "runs")
    for problem in store.damaged:
        print(f"Skipped: {problem}")
    if options.name:
        keep_nickname(nickname_file, options.name)
    player = options.name or read_nickname(nickname_file)

    def show(renderer: Any, controller: Any) -> None:
        stage = Stage(code, controller, Canvas(renderer), store, player, options.standard, ghosts)
        stage.label = options.label
        sdl2.keyboard.SDL_StopTextInput()  # or a held key may bring up a menu of accents
        with closing(stage.buttons):
            if options.replay and track:
                watch(stage, track, read_run(Path(options.replay)))
            elif stage.player or _rename(stage, nickname_file):
                _tour(stage, workspace, nickname_file, track)

    with tempfile.TemporaryDirectory(prefix="jumpstart-") as scratch:
        code = LearnerCode(options.folder, Path(scratch), options.in_parts)
        code.use_map((track or tracks_of(None)[0]).tilemap)
        code.load()
        code.take_over(show, options.has_opening)


def _tour(stage: Stage, workspace: Path, nickname_file: Path, first: Track | None) -> None:
    tracks = tracks_of(workspace)
    if first and first not in tracks:
        tracks.append(first)
    index = _race_from(stage, tracks, tracks.index(first)) if first else 0
    while True:
        action, index, run = choose(stage, tracks, index)
        if action == "back":
            return
        if action == "name":
            _rename(stage, nickname_file)
        elif run:
            watch(stage, tracks[index], run)
        else:
            index = _race_from(stage, tracks, index)


def _race_from(stage: Stage, tracks: list[Track], index: int) -> int:
    """Race map after map. Returns the one that the player stopped at."""
    while not problem_with(tracks[index]) and Race(stage, tracks[index]).run() == "next":
        index = (index + 1) % len(tracks)
    return index


def _rename(stage: Stage, nickname_file: Path) -> bool:
    if name := ask_nickname(stage):
        stage.player = name
        keep_nickname(nickname_file, name)
    return bool(name)
