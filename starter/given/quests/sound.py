"""The side quests' sounds are played by given.sound, like any other game's."""

from given.sound import Sounds

__all__ = ["Sounds"]
