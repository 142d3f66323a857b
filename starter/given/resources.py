"""Finding the game's pictures, sounds, font and map."""

import os

import sdl2.ext

from given.launch import GAME_FOLDER
from given.messages import give_up


class _GameResources(sdl2.ext.Resources):
    def __init__(self, quest_map: str | None) -> None:
        self.quest_map = quest_map
        self.files: dict[str, tuple[None, None, str]] = {}

    def get_path(self, filename: str) -> str:
        # `play --map` chooses a map without changing your files.
        if filename.endswith(".map") and "JUMPSTART_MAP" in os.environ:
            return os.environ["JUMPSTART_MAP"]
        if filename.endswith(".map") and self.quest_map:
            return self.quest_map
        if filename not in self.files:
            give_up(
                f"There is no {filename} in {GAME_FOLDER / 'resources'}. Check the spelling.\n"
                "To bring back a missing file of the course's, run: python start.py doctor"
            )
        return str(self.files[filename][-1])


def load_resources(quest: str | None = None) -> sdl2.ext.Resources:
    """Everything in the resources folder, wherever the game was started from.

    A side quest's own files are left out, unless it is named. If it has a level1.map, that takes
    the place of your map.
    """
    top = GAME_FOLDER / "resources"
    level = top / "quests" / (quest or "") / "level1.map"
    resources = _GameResources(str(level) if level.is_file() else None)
    shipped, own, of_quest = [], [], []
    for folder, _, names in os.walk(top):
        place = folder.split(os.sep)[str(top).count(os.sep) + 1 :]
        paths = [os.path.join(folder, name).split(os.sep) for name in names]
        if place in (["toolkit"], ["workshops"]):
            shipped += paths
        elif place[:1] != ["quests"]:
            own += paths
        elif quest and place[1:] in ([], [quest]):
            of_quest += paths
    # Of two files with one name the later wins, so a file of yours replaces the toolkit's.
    for path in shipped + sorted(own, reverse=True) + of_quest:
        resources.files[path[-1]] = (None, None, os.sep.join(path))
    return resources
