"""Advice for SDL, which it is free to ignore."""

SDL_HINT_RENDER_DRIVER = b"SDL_RENDER_DRIVER"


def SDL_SetHint(name: bytes, value: bytes) -> int:
    """A page has only one way to draw."""
    return 1
