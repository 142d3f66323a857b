"""What a title screen changes in a Game, so that each new one can begin where play does."""

from enum import Enum
from typing import Any

Settings = dict[tuple[str, ...], object]
"""Values, by the names that lead to them from the Game."""

_WORLD = ("player", "tilemap", "camera", "stopwatch")
_PLAIN = (bool, int, float, str, Enum, type(None))
_DEEPEST = 3


def settings_of(owner: Any, path: tuple[str, ...] = ()) -> Settings:
    found: Settings = {}
    for name, value in getattr(owner, "__dict__", {}).items():
        place = (*path, name)
        found[place] = value
        is_library = type(value).__module__.partition(".")[0] in ("given", "sdl2", "builtins")
        if len(path) < _DEEPEST and not (is_library or isinstance(value, _PLAIN) or name in _WORLD):
            found |= settings_of(value, place)
    return found


def changes(before: Settings, game: Any) -> Settings:
    """Nothing if the opening made the world itself: then each map has to go through it."""
    now = settings_of(game)
    changed = {path: it for path, it in now.items() if before.get(path, changes) is not it}
    if any(path[0] in _WORLD for path in changed):
        return {}
    return {
        path: value
        for path, value in changed.items()
        if (isinstance(value, _PLAIN) or before.get(path) is None) and path[:-1] not in changed
    }


def apply(settings: Settings, game: Any) -> None:
    for (*way, name), value in settings.items():
        owner = game
        for step in way:
            owner = getattr(owner, step, None)
        if hasattr(owner, "__dict__"):
            vars(owner)[name] = value
