"""Lines that look right to a beginner and mean something else. They only reword a failure."""

import re

from jumpstart.course.objectives import course_words
from jumpstart.grading.fault import Finding
from jumpstart.workspace.source import Source

_LISTS = "|".join(map(re.escape, course_words("lists"))) or "(?!)"

# The advice that the error would otherwise get, what is on the line, our wording, and the advice.
_WHERE_IT_STOPPED = (
    ("unknown-name", r"^\s*\w+ = \w+(?:, \w+)+\s*$", "This line unpacks backwards.", "unpack-left"),
    (
        "wrong-value",
        rf"\b({_LISTS}) [<>]=? \d",
        "This line compares a list with a number.",
        "len",
    ),
    ("wrong-value", r"\w ?\^ ?\d", "This line uses ^ for a power.", "power"),
    ("not-callable", r"\b([A-Z_]{3,})\(", "This line has round brackets after {0}.", "look-up"),
    ("syntax", r"^\w+ = \w+ \w", "This line has words with no quotes around them.", "quotes"),
    (
        "syntax",
        r"^(?!\s*def ).*\w\(.*\w: ?[A-Za-z][\w.]*[,)]",
        "This call has types in it, as a def line has.",
        "types-in-call",
    ),
    ("syntax", r"\d ?[xX] ?\d|[\w)] x [\w(]", "This line has an x between two values.", "comma"),
    (
        "arguments",
        r"^\s*([A-Z]\w+)\.\w+\(",
        "This line uses the class {0}, where one of its objects is needed.",
        "object-meant",
    ),
    (
        "arguments",
        r"\w\(.*[ (](\w+)\(\),",
        "This line calls {0}, where it should only be handed over.",
        "called-too-soon",
    ),
)


def lookalike_on(found: Finding, source: Source, line: int) -> Finding | None:
    """A better explanation of why Python stopped on this line."""
    for name in re.findall(r"\b([A-Z_]{3,})\(", source.code_on(line)):
        if found.mistake == "not-callable" and source.defines(name.lower()):
            return Finding(f"{name} is a constant. Did you mean {name.lower()}?", "misspelt")
    for vague, pattern, seen, mistake in _WHERE_IT_STOPPED:
        if found.mistake == vague and (match := re.search(pattern, source.code_on(line))):
            return Finding(seen.format(*match.groups()), mistake)
    return None
