"""A grader's own `assert` fails the check. Anything else that goes wrong in it is the tool's."""

import pytest

from jumpstart.files import write_atomically
from kits.course import check_in, copy_course, python_in

HEAD = '''
from pytest import approx
from jumpstart.grading.checks import advised, check
from jumpstart.grading.values import Pair
speed, nothing, words = 0.75, None, Pair("Point2d", "a", "b")

@check(1, 10)
def test_sound(game):
    """What is true passes, and its message is never worked out"""
    assert speed == approx(0.75), 1 / 0
    assert speed < 1 and speed in [0.75] and 0 < speed < 1
    assert not nothing
    assert nothing is None
'''
MESSAGES = {
    "assert speed == approx(3 * 0.75)": "speed should be 2.25, but it is 0.75.",
    "assert speed != 0.75": "speed should be something other than 0.75, but it is 0.75.",
    "assert speed >= 1": "speed should be at least 1, but it is 0.75.",
    "assert nothing < 1": "nothing should be less than 1, but it is None.",
    "assert words == approx((1, 2))": "words should be (1, 2), but it is Point2d('a', 'b').",
    "assert nothing": "nothing should be true, but it is None.",
    "assert not speed": "speed should be false, but it is 0.75.",
    "assert speed in [1, 2]": "speed in [1, 2] should be true, but it is False.",
    "assert speed > 1, f'Only {speed}.'": "Only 0.75.",
    "with advised('empty-title'): assert nothing, 'No title.'": (
        "No title.\nType a name for your game between the quotes."
    ),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return copy_course(tmp_path_factory.mktemp("course"))


def write_grader(course, *bodies):
    checks = (f"@check(1)\ndef test_{n}(game):\n    {body}\n" for n, body in enumerate(bodies))
    write_atomically(course / "graders/test_01_window.py", "\n".join([HEAD, *checks]))


@pytest.mark.parametrize("optimise", ["", "1"], ids=["python", "python -O"])
def test_an_assert_says_what_was_seen(course, game_at, optimise):
    write_grader(course, *MESSAGES)
    sound, *failures = check_in(course, game_at(1), 1, PYTHONOPTIMIZE=optimise)["checks"]
    assert sound["status"] == "passed"
    assert [each["message"] for each in failures] == list(MESSAGES.values())
    assert {each["status"] for each in failures} == {"failed"}


@pytest.mark.parametrize("body", ["import broken_helper", "assert no_such_name == 1"])
def test_a_fault_of_the_tool_is_not_blamed_on_the_learner(course, game_at, body):
    write_atomically(course / "graders/broken_helper.py", "assert False\n")
    write_grader(course, body)
    assert python_in(course, "-m", "jumpstart", "check", 1, "--dir", game_at(1)).returncode == 3
