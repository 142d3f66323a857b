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
    quests = top / "quests"
    paths = [path for path in sorted(top.rglob("*"), reverse=True) if quests not in path.parents]
    # Of two files with one name the later wins, so a file of yours replaces the toolkit's.
    paths.sort(key=lambda path: path.parent not in (top / "toolkit", top / "workshops"))
    if quest:
        paths += [*quests.glob("*"), *(quests / quest).glob("*")]
    level = quests / (quest or "") / "level1.map"
    resources: sdl2.ext.Resources = _GameResources(str(level) if level.is_file() else None)
    for path in paths:
        if path.is_file():
            resources.add_file(str(path))
    return resources
