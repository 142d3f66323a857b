"""SDL's own error."""


class SDLError(Exception):
    """Something could not be loaded or made."""
