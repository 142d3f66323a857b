"""Which touch buttons a game needs: one for each thing that its keys do."""

import json
import os
import re
import sys
from typing import Any

from .. import keycode, scancode
from . import host, keys, own_code

_KEY_NAME = re.compile(rb"\bSDL(?:K|_SCANCODE)_\w+")
_QUITTING = keycode.SDLK_ESCAPE, keycode.SDLK_q
_known: list[dict[int, Any]] | None = None


def controllers() -> list[Any]:
    """The course's Controllers that are in use, with the first player's first."""
    alive = getattr(sys.modules.get("given.controller"), "_listeners", ())
    return sorted(alive, key=lambda controller: controller._gamepad.number or 0)


def keep_up() -> None:
    """Tell the page, whenever the game's keys have changed."""
    global _known
    bindings = [controller.keys for controller in controllers()]
    if bindings != _known:
        _known = [dict(each) for each in bindings]
        host.page.showButtons(json.dumps(for_players(bindings, _named_keys())))


def for_players(bindings: list[dict[int, Any]], named: list[int]) -> list[dict[str, int]]:
    """For each player, the keycode for each button's name. `named` keys are read directly."""
    players: list[dict[str, int]] = []
    taken: set[int] = set()
    for binding in bindings:
        player: dict[str, int] = {}
        for key, action in binding.items():
            name = str(getattr(action, "name", action))
            if key not in taken and name != "QUIT":
                player.setdefault(name, key)
        taken.update(binding)
        if players and not player.keys() & players[0].keys():
            players[0] |= player  # more keys for the same player
        elif player:
            players.append(player)
    players = players or [{}]
    for key in named:
        if key not in taken and key not in _QUITTING and key in keys.BY_KEYCODE:
            players[0].setdefault(keys.BY_KEYCODE[key].name.upper(), key)
    return players


def _named_keys() -> list[int]:
    """The keys that the learner's own modules mention."""
    by_scancode = {key.scancode: key.keycode for key in keys.BY_PLACE.values()}
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    found = []
    for file in filter(os.path.isfile, filter(own_code.is_learners, files)):
        with open(file, "rb") as source:
            for name in map(bytes.decode, _KEY_NAME.findall(source.read())):
                place = getattr(scancode, name, 0)
                found.append(getattr(keycode, name, by_scancode.get(place, 0)))
    return found
