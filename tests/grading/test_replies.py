"""Whatever comes back from a worker, it wins no points and is never the tool's fault.

The finished game's replies are recorded once. They are then spoilt, and played back to the graders.
"""

import json
import random
from contextlib import closing
from functools import reduce
from operator import getitem

import pytest

from jumpstart.course.objectives import every_objective
from jumpstart.course.stages import write_game, write_quest
from jumpstart.grading.fault import CPU_SECONDS, GARBLED
from jumpstart.grading.session import in_session
from jumpstart.grading.workers import Allowance, Outcome, Workers, read_reply

pytestmark = pytest.mark.slow
every = pytest.mark.parametrize("objective", every_objective(), ids=lambda each: each.name)

JUNK = [None, True, -1, 0.5, 10**400, float("nan"), "", "x", [], [[]], [None] * 2, {}, {"x": 1}]
JUNK += [{"$": "Point2d", "x": [], "y": None}, {"$": "other", "name": "function"}, {"$": []}]
JUNK += [{"$": "bytes", "data": "AAAA"}, {"$": "bytes", "data": "eJwDAAAAAAE="}]
FAULTS = [
    {"kind": kind, "type": error, "name": name, "owner": name, "message": name, "frames": frames}
    for kind in ("tool", "error", "syntax", "timeout", "")
    for error in ("NameError", "AttributeError", "ImportError", "TypeError")
    for name in ("", "(\0\ud800")
    for frames in ([], [{"file": "game.py", "line": -9, "function": ""}], 7)
]
# How long these lists are is up to the learner's code, or of no concern to the check that asks.
OPEN_ENDED = {"calls", "colour", "kinds", "solid", "view", "first", "second", "shared", "arguments"}
OPEN_ENDED |= {"left", "unlocked"}


class Recording(Workers):
    def __init__(self):
        super().__init__()
        self.replies = {}

    def run(self, *request):
        self.asked = json.dumps(request[:2])
        return super().run(*request)

    def _outcome(self, reply, allowance):
        self.replies[self.asked] = json.dumps(reply)
        return super()._outcome(reply, allowance)


class Playback:
    """Stands in for Workers. A request that the finished game never had gets the last reply."""

    def __init__(self, replies):
        self.replies = replies

    def begin(self, files, whole_games):
        self.last, self.allowed = {"value": None, "weight": 0}, {}

    def stale(self):
        return False

    def run(self, *request):
        if text := self.replies.get(json.dumps(request[:2])):
            self.last = json.loads(text)
        try:
            return read_reply(self.last, Allowance())
        except ValueError:
            return Outcome(None, GARBLED)

    run_once = trace = run


@pytest.fixture(scope="module")
def recorded(solved, tmp_path_factory):
    replies = {}
    with closing(Recording()) as workers:
        for objective in every_objective():
            workers.replies = replies[objective] = {}
            folder = solved.folder
            if objective.grows_game:
                folder = tmp_path_factory.mktemp(objective.name)
                write_game(folder, 8)
                write_quest(folder, objective, solved=True)
            assert checked(folder, objective, workers).passed
    return replies


def checked(folder, objective, workers):
    return in_session(lambda session: session.run(folder, objective, workers).followed_up())


def places(value, path=("value",)):
    """The path to each part of a reply. Of a list's items, the first and last stand for all."""
    yield path, value
    if isinstance(value, dict):
        for key, part in value.items():
            yield from places(part, (*path, key))
    elif isinstance(value, list) and value:
        for index in {0, len(value) - 1}:
            yield from places(value[index], (*path, index))


def with_part(text, path, part):
    reply = json.loads(text)
    reduce(getitem, path[:-1], reply)[path[-1]] = part
    return json.dumps(reply)


@every
def test_a_right_game_has_time_however_slow_the_computer(objective, recorded):
    """As long as each experiment by itself is within its limit."""
    assert len(recorded[objective]) * CPU_SECONDS <= Allowance().cpu_seconds


@every
def test_a_list_that_is_cut_short_never_passes(objective, recorded, solved):
    replies, tried, passed = recorded[objective], set(), []
    assert checked(solved.folder, objective, Playback(replies)).passed
    for request, text in replies.items():
        experiment = json.loads(request)[0]
        if experiment == "loop.rehearsing":  # it tells only of what went wrong, and earns nothing
            continue
        for path, part in places(json.loads(text)["value"]):
            kind = experiment, *(step if isinstance(step, str) else 0 for step in path)
            is_learners = experiment == "common.names" and len(path) > 1
            if not isinstance(part, list) or not part or OPEN_ENDED & {*path} or is_learners:
                continue
            for short in [] if kind in tried else ([], part[:-1]):
                spoilt = replies | {request: with_part(text, path, short)}
                if checked(solved.folder, objective, Playback(spoilt)).passed:
                    passed.append((experiment, path, len(short)))
            tried.add(kind)
    assert tried or objective.name == "renderer"  # all of whose lists are open-ended
    assert passed == []


@every
def test_a_garbled_reply_is_never_the_tool_s_fault(objective, recorded, solved):
    replies, dice, scores = recorded[objective], random.Random(objective.name), set()
    for _ in range(10 if objective.grows_game else 30):  # whose replies are long, and all alike
        request, text = dice.choice(list(replies.items()))
        path, _ = dice.choice(list(places(json.loads(text)["value"])))
        if dice.random() < 0.75:
            text = with_part(text, path, dice.choice(JUNK))
        if dice.random() < 0.3:
            text = with_part(text, ["fault"], dice.choice(FAULTS))
        scores.add(checked(solved.folder, objective, Playback(replies | {request: text})).score)
    assert min(scores) < objective.points
