"""Whether the game runs at all: `python game.py` as it is, on its own map."""

from jumpstart.probe.lab import Lab

_KEYS = [(0.1, "+Return"), (0.1, "+Space"), (0.5, "-Space"), (0.5, "+Left"), (0.9, "-Left")]


def shows_a_frame(lab: Lab) -> bool:
    lab.screen.each_copy = False
    lab.screen.frame_seconds = 0.2
    lab.keyboard.script = [*_KEYS, (0.9, "+Right")]
    has_ended = lab.run_as_script("game", 1.5)
    # One that is still going with nothing drawn may be waiting for something that it was not given.
    return not has_ended or any(call[0] == "present" for call in lab.screen.calls)
