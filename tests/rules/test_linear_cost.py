"""No parser's cost grows faster than its input.

Each gets a short motif repeated to 200,000 characters. That is a moment's work for a linear
parser and minutes for a quadratic one, so the test needs no stopwatch, only a guard on hanging.
benchmarks/parsers.py measures the growth itself.
"""

import signal
from contextlib import contextmanager, suppress

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from jumpstart.classroom.sheets import read_sheet
from jumpstart.errors import UserError
from jumpstart.maps.convert import read_drawing
from jumpstart.race.runs import read_run
from jumpstart.rules.mapfile import read_map

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a CPU timer")

LENGTH = 200_000
HANG_SECONDS = 30
pieces = st.lists(st.sampled_from([*',; \t\n"0#.[<', "255", "\xa0"]), max_size=3).map("".join)


@contextmanager
def guard_on_hanging():
    before = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("The parser hangs."))
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@pytest.mark.parametrize("read", [read_map, read_drawing, read_run, read_sheet])
@settings(max_examples=20, phases=[Phase.explicit, Phase.generate])
@given(head=pieces, motif=pieces.filter(bool), tail=pieces)
@example(head="0", motif=",", tail="")
@example(head="0", motif="; ", tail="\n")
@example(head="0,", motif=" ", tail="0")
def test_a_repeated_motif_is_read_or_refused(tmp_path_factory, read, head, motif, tail):
    path = tmp_path_factory.getbasetemp() / "repeated.txt"
    path.write_bytes((head + motif * (LENGTH // len(motif)) + tail).encode("utf-8"))
    with guard_on_hanging(), suppress(UserError):
        assert read(path)
