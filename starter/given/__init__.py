"""Code that the course gives you. Read it all you like, but leave it as it is.

Importing `given` first makes sure that the game runs on a Python that has PySDL2.
"""

from given.launch import find_sdl
from given.messages import todo

__all__ = ["fly", "tint_sky", "todo"]

find_sdl()

from given.practice import fly, tint_sky  # noqa: E402 - it needs the PySDL2 that was just found
