"""What the side quests' plans share."""

from collections.abc import Callable, Iterable, Mapping

from jumpstart.grading.checks import near
from jumpstart.grading.plans import (
    ANYTHING,
    Like,
    Plan,
    Task,
    calls,
    never,
    one_of,
    returns,
    stores,
    works_out,
)

Again = Callable[[], object]
_TRUTH = Like("True or False", lambda value: "bool" in value.kinds)


def does(
    function: str,
    again: Again,
    *tasks: Task,
    via: Iterable[object] = (),
    names: Mapping[str, object] | None = None,
) -> list[Plan]:
    """A right answer may make any truth on its way, and the values `via`, under any name."""
    return [Plan(function, again, tasks, {"": one_of(_TRUTH, *via), **(names or {})})]


def gives(
    function: str, again: Again, answer: object, *tasks: Task, via: Iterable[object] = ()
) -> list[Plan]:
    return does(function, again, *tasks, returns(answer), via=via)


def leaves(name: str) -> Task:
    """No line should store in it. Having a word, the task blames the test above one that does."""
    return stores(name, words="unchanged").when(False)


def skips(words: str) -> Task:
    """No line with one of these words should run, other than a test."""
    return works_out(ANYTHING, words).when(False)


def chooses(outcomes: Mapping[str, object], due: str, found: object) -> list[Task]:
    """Each outcome is known by the words on its line. The line of the one `found` is not due."""
    taken = [skips(it) for it, value in outcomes.items() if it != due and near(found, value)]
    return [works_out(outcomes[due], due), *taken] if due in outcomes else taken


def keeps(count: int, skips_some: object = False) -> list[Task]:
    """The function returns a new list of so many things."""
    append = calls("append").if_written()
    return [
        *([never("remove|pop", "removed-in-loop")] if skips_some else []),
        *([append] * count or [append.when(False)]),
        returns(
            Like(f"a list of {count}", lambda it: it.items is not None and len(it.items) == count)
        ),
    ]
