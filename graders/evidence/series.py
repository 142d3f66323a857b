"""Following one number from update to update, against a rule and against known wrong rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from jumpstart.grading.checks import fail, near, recognise
from jumpstart.grading.figures import chart
from jumpstart.grading.plans import Plan, planned
from jumpstart.grading.values import show

Rule = Callable[[float, int], float]
"""From the value before an update, and that update's index, to the value after it."""


@dataclass(frozen=True)
class Series:
    values: Sequence[float]
    """Item 0 is the value before the first update."""
    when: Callable[[int], str]
    """Begins a sentence about the item with this index: "After 3 updates in the air"."""
    rule: Rule
    suspects: Mapping[str, Rule]
    plan: Callable[[int], Sequence[Plan]] = lambda n: ()
    """For the one update that leads to the item with this index."""

    def breaks(self, rule: Rule) -> int | None:
        """The index of the first value that does not follow from the one before it."""
        steps = enumerate(pairwise(self.values))
        return next((n + 1 for n, (old, new) in steps if not near(new, rule(old, n))), None)


def expect_rule(what: str, everything: Sequence[Series]) -> None:
    """A mistake is recognised when its rule accounts for every series, not just for one step."""
    for series in everything:
        if parts := series.breaks(series.rule):
            break
    else:
        return
    yours = series.values
    expected = list(accumulate(range(len(yours) - 1), series.rule, initial=yours[0]))
    mistakes = {
        name: not any(each.breaks(each.suspects[name]) for each in everything)
        for name in series.suspects
    }
    with planned(series.plan, parts):
        fail(
            f"{series.when(parts)}, {what} should be {show(expected[parts])}, "
            f"but it is {show(yours[parts])}.",
            recognise(mistakes),
            lambda: [chart(what.capitalize() if " " in what else what, yours, expected, parts)],
        )
