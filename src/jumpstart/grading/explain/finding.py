"""What is said about a fault."""

from dataclasses import dataclass

_KINDS = {
    "int": "a number",
    "float": "a number",
    "str": "text",
    "bool": "True or False",
    "NoneType": "None",
    "type": "a class",
}


@dataclass(frozen=True)
class Finding:
    seen: str
    mistake: str | None = None
    """An entry of objectives/advice.toml."""
    file: str | None = None
    """Left out, this and `line` are where the learner's code was when it stopped."""
    line: int | None = None


def a_value(type_name: str) -> str:
    """Such as "a number", "text", "a tuple" or "a Point2d"."""
    return _KINDS.get(type_name) or f"{'an' if type_name[:1] in 'AEIOUaeiou' else 'a'} {type_name}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "nothing"
