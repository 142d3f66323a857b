"""`grade --watch`: who needs help now."""

from jumpstart.classroom.grade import Request


def watch_class(request: Request) -> int:
    """Not built yet."""
    return 0
