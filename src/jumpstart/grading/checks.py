"""What graders are written with. docs/authoring.md shows how."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

import pytest

from jumpstart.grading.result import Figure
from jumpstart.grading.values import Pair, Point2d, Vector2d, is_number, show

if TYPE_CHECKING:
    from jumpstart.grading.game import Game
    from jumpstart.grading.plans import Plan

Test = TypeVar("Test", bound=Callable[..., None])
Kind = TypeVar("Kind")
Figures = Callable[[], Sequence[Figure]]
"""Pictures are drawn only if the failure is going to be shown."""


@dataclass(frozen=True)
class Terms:
    step: int
    points: int
    needs: tuple[str, ...]
    after: tuple[str, ...]
    at: str
    wiring: bool
    plan: "Callable[[Game], Sequence[Plan]] | None" = None


def check(
    step: int,
    points: int = 0,
    *,
    needs: Sequence[Callable[..., None]] = (),
    after: Sequence[Callable[..., None]] = (),
    at: str = "",
    wiring: bool = False,
    plan: "Callable[[Game], Sequence[Plan]] | None" = None,
) -> Callable[[Test], Test]:
    """Mark a test as a check. Its docstring is the claim that the learner reads.

    It is not run unless the checks that it `needs` have passed. It is run whatever became of
    those that it comes `after`, so it can earn its points, but if they failed then its own failure
    shows as blocked. A failure points `at` a name in the module, or at "game.py:Game.update".
    Its line is found by the `plan`, unless the failure has one of its own.
    """
    names = (tuple(test.__name__ for test in tests) for tests in (needs, after))
    return pytest.mark.check(terms=Terms(step, points, next(names), next(names), at, wiring, plan))


class Wrong(AssertionError):
    """The learner's code falls short. Any other exception in a grader is a fault of the tool."""

    def __init__(
        self, seen: str, mistake: str | None = None, figures: Figures = tuple, at: str = ""
    ) -> None:
        super().__init__(seen)
        self.seen = seen
        self.mistake = mistake
        self.figures = figures
        self.at = at
        self.plan: Callable[[], Sequence[Plan]] | None = None


def fail(seen: str, mistake: str | None = None, figures: Figures = tuple, at: str = "") -> NoReturn:
    """Say what was seen. `mistake` adds that entry of the objective's advice.toml."""
    __tracebackhide__ = True
    raise Wrong(seen, mistake, figures, at)


def expect(condition: object, seen: str, mistake: str | None = None, at: str = "") -> None:
    __tracebackhide__ = True
    if not condition:
        raise Wrong(seen, mistake, at=at)


_RELATIONS: dict[str, tuple[Callable[[Any, Any], object], str]] = {
    "True": (lambda value, _: value, "true"),
    "Not": (lambda value, _: not value, "false"),
    "Eq": (operator.eq, "{}"),
    "Is": (operator.is_, "{}"),
    "NotEq": (operator.ne, "something other than {}"),
    "IsNot": (operator.is_not, "something other than {}"),
    "Lt": (operator.lt, "less than {}"),
    "LtE": (operator.le, "at most {}"),
    "Gt": (operator.gt, "more than {}"),
    "GtE": (operator.ge, "at least {}"),
}


def asserted(
    what: str, value: object, relation: str, other: object, message: Callable[[], object]
) -> None:
    """What a grader's `assert` does. `what` is the source of `value`, which is the learner's."""
    __tracebackhide__ = True
    holds, wanted = _RELATIONS[relation]
    is_order = relation in ("Lt", "LtE", "Gt", "GtE")
    if (is_order and is_number(other) and not is_number(value)) or not holds(value, other):
        wanted = wanted.format(show(getattr(other, "expected", other)))  # approx keeps it there
        fail(str(message() or f"{what} should be {wanted}, but it is {show(value)}."))


@contextmanager
def advised(mistake: str, instead_of: str | None = None) -> Iterator[None]:
    """Give this advice for a failure within the block that has found none of its own."""
    try:
        yield
    except Wrong as wrong:
        if type(wrong) is Wrong and wrong.mistake in (None, instead_of):
            wrong.mistake = mistake
        raise


def recognise(suspects: Mapping[str, object]) -> str | None:
    """The first mistake whose evidence is true."""
    return next((mistake for mistake, evidence in suspects.items() if evidence), None)


def near(actual: Any, expected: Any, within: float = 1e-6) -> bool:
    """Whether two numbers, or two sequences of them to any depth, agree."""
    if isinstance(expected, list | tuple):
        return (
            isinstance(actual, list | tuple)
            and len(actual) == len(expected)
            and all(near(a, e, within) for a, e in zip(actual, expected, strict=True))
        )
    return is_number(actual) and abs(actual - expected) <= within


def wrong_kind(what: str, wanted: str, value: object) -> NoReturn:
    """Fail because a value is not even the right kind of thing."""
    __tracebackhide__ = True
    is_function = getattr(value, "name", "") in ("function", "method", "builtin_function_or_method")
    mistake = recognise(
        {"missing-return": value is None and what.endswith(")"), "not-called": is_function}
    )
    verb = ("return", "returns") if what.endswith(")") else ("be", "is")
    fail(f"{what} should {verb[0]} {wanted}, but it {verb[1]} {show(value)}.", mistake)


def as_number(value: object, what: str) -> float:
    """`what` is the call that returned the value, or the name that holds it."""
    return value if is_number(value) else wrong_kind(what, "a number", value)


def as_pair(value: object, what: str, kind: str) -> tuple[float, float]:
    if isinstance(value, Pair) and is_number(value.x) and is_number(value.y):
        return value.x, value.y
    wrong_kind(what, f"a {kind} of two numbers", value)


_KINDS = {int: "a whole number", str: "text", list: "a list", object: "anything"}


def as_kind(value: object, what: str, kind: type[Kind]) -> Kind:
    """`kind` is bool, int, float, str, list, Point2d, Vector2d or object."""
    found = value
    if kind is bool:
        found = bool(value) if value in (True, False) else wrong_kind(what, "True or False", value)
    elif kind is float:
        found = as_number(value, what)
    elif issubclass(kind, Point2d | Vector2d):
        found = kind(*as_pair(value, what, kind.__name__))
    else:
        wanted = _KINDS[kind]
        if kind not in (type(value), object):
            wrong_kind(what, wanted, value)
    return cast(Kind, found)
