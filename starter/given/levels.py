"""Playing the same Game on another map."""

import copy

import sdl2.ext


def with_map(resources: sdl2.ext.Resources, map_name: str) -> sdl2.ext.Resources:
    """The same resources, except that whoever asks for any map gets this one.

    So Game(with_map(resources, "cave.map")) has the cave's tiles, and the cave's things too.
    """
    level = copy.copy(resources)
    vars(level)["quest_map"] = resources.get_path(map_name)
    return level
