"""What a lesson asks of one function on one input, so that a failure can be traced to its line.

A plan holds values and the lesson's words, never code. docs/authoring.md shows how to write one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, ParamSpec

from jumpstart.display.text import a_value
from jumpstart.grading.checks import Wrong, near
from jumpstart.grading.trace.record import Value
from jumpstart.grading.values import is_number, show

P = ParamSpec("P")


@dataclass(frozen=True)
class Like:
    """Stands for a value where more than one would be right, or where its kind matters."""

    words: str
    test: Callable[[Value], bool]
    names: str = ""
    """A variable with one of these names is meant to hold it."""
    parts: Sequence[object] = ()
    """For text, the values that are written into it."""

    def __repr__(self) -> str:
        return self.words


ANYTHING = Like("anything", lambda value: True)


def a(kind: str) -> Like:
    """Any object of this class."""
    return Like(a_value(kind), lambda value: kind in value.kinds)


def named(name: str) -> Like:
    """A function, or a member of an enum such as Input.QUIT."""
    return Like(name if "." in name else f"the function {name}", lambda value: value.name == name)


def whole(number: int, names: str = "") -> Like:
    return Like(str(number), lambda value: "int" in value.kinds and value.data == number, names)


def about(pixels: float) -> Like:
    """A position, which a right answer may have rounded."""
    return Like(show(pixels), lambda value: near(value.data, pixels, 0.999))


def text(wanted: str, *parts: object) -> Like:
    return Like(show(wanted), lambda value: value.data == wanted, parts=parts)


def between(low: float, high: float, words: str) -> Like:
    """A number from `low` up to, but not including, `high`."""
    return Like(words, lambda value: is_number(value.data) and low <= value.data < high)


def one_of(*choices: object) -> Like:
    """It has no words, because which of them is due cannot be said."""
    return Like("", lambda value: any(fits(value, each) for each in choices))


def fits(value: Value | None, wanted: object) -> bool:
    """`wanted` is a Like, a number, a truth, text, or a tuple or list of such things."""
    if value is None or value.is_stand_in:
        return value is not None
    if isinstance(wanted, Like):
        return wanted.test(value)
    if isinstance(wanted, tuple | list):
        items = value.items
        return items is not None and len(items) == len(wanted) and all(map(fits, items, wanted))
    if is_number(wanted):
        return near(value.data, wanted)
    return value.data == wanted and (value.family == "None") == (wanted is None)


@dataclass(frozen=True)
class Task:
    kind: Literal["call", "value", "store", "return"]
    name: str
    """What is called, or the variable that is likely to hold the value."""
    value: object = ANYTHING
    words: str = ""
    """What its line is likely to mention."""
    arguments: Mapping[str, object] = field(default_factory=dict)
    is_due: bool = True
    is_optional: bool = False
    is_conditional: bool = False
    is_harmful: bool = False
    is_also_elsewhere: bool = False
    may_repeat: bool = False
    times: int = 0
    """For a store, how often its line should run at most."""
    follows: str = ""
    precedes: str = ""
    mistake: str | None = None
    values: Mapping[str, object] = field(default_factory=dict)

    def when(self, due: object) -> "Task":
        """If it is not due on this input, its line should not run."""
        return replace(self, is_due=bool(due), is_conditional=True)

    def if_written(self) -> "Task":
        """Some right answers do without it."""
        return replace(self, is_optional=True)

    def mentioning(self, words: str) -> "Task":
        """What a line is likely to have on it, if it is meant to do this in another way."""
        return replace(self, words=words)

    def here_too(self) -> "Task":
        """Another function rightly makes the same call."""
        return replace(self, is_also_elsewhere=True)

    def however_often(self) -> "Task":
        return replace(self, may_repeat=True)

    def after(self, call: str) -> "Task":
        return replace(self, follows=call)

    def before(self, call: str) -> "Task":
        return replace(self, precedes=call)

    def using(self, values: Mapping[str, object]) -> "Task":
        """More of the plan's `values`, which hold for this task alone."""
        return replace(self, values=values)


def calls(name: str, /, **arguments: object) -> Task:
    """`name` is such as "clamp", "tilemap.render" or "break|return". Arguments go in order."""
    return Task("call", name, arguments=arguments)


def never(name: str, mistake: str | None = None) -> Task:
    """A call that does harm here, and the advice for it."""
    return Task("call", name, is_due=False, is_harmful=True, mistake=mistake)


def works_out(value: object, words: str, into: str = "") -> Task:
    """A value that every right answer makes on its way."""
    return Task("value", into, value, words)


def stores(name: str, value: object = ANYTHING, words: str = "", times: int = 0) -> Task:
    """What a variable or a member holds in the end."""
    return Task("store", name, value, words, times=times)


def returns(value: object) -> Task:
    return Task("return", "", value)


@dataclass(frozen=True)
class Plan:
    at: str
    """The function, as for a check's `at`. Its last call is the one that is looked at."""
    again: Callable[[], object]
    """Runs the learner's code on the smallest input that fails."""
    tasks: Sequence[Task]
    values: Mapping[str, object] = field(default_factory=dict)
    """What a right answer may make on its way. A key lists the likely names of that value."""
    each_frame: bool = False
    """Whether the tasks belong to one turn of the function's loop."""


@contextmanager
def planned(plan: Callable[P, Sequence[Plan]], *args: P.args, **kwargs: P.kwargs) -> Iterator[None]:
    """Trace a failure within the block by `plan(*args)`, unless it has a plan of its own."""
    try:
        yield
    except Wrong as wrong:
        wrong.plan = wrong.plan or partial(plan, *args, **kwargs)
        raise
