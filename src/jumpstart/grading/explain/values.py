"""Values of the wrong kind, and calls that do not fit the function that they call."""

import re
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import course_words
from jumpstart.display.text import a_value, listed
from jumpstart.grading.fault import Fault, Finding
from jumpstart.workspace.source import sources_in

RECURSION = "A function keeps calling itself, and never gets to an answer."


_A_CLASS = next(iter(course_words("classes")), "Path")

# Python's wording, ours, and the advice. The first match wins. In our wording, {0} is a group of
# the match as it stands, and {a} or {b} is a group that names a type.
_ANYWHERE = (
    (
        r"'NoneType'|non-iterable NoneType|not NoneType",
        "This line uses a value that turns out to be None.",
        "missing-return",
    ),
    (
        r"'(?:function|method|builtin_function_or_method)'|(?:function|method) object",
        "This line uses a function where its result is needed.",
        "not-called",
    ),
    (r"^RecursionError", RECURSION, "recursion"),
    (r"No such file or directory: (.*)", "There is no file called {0}.", "no-file"),
    (
        r"SDL renderer: .*already associated",
        "This window has a renderer already.",
        "second-renderer",
    ),
)
_IN_A_LIBRARY = (
    (
        r"'(?:int|float)' object is not subscriptable|cannot unpack non-iterable (?:int|float)",
        "This line hands over a single number where several belong together.",
        "one-tuple",
    ),
    (r"^ValueError: (.*)", "This line hands over a value that cannot be used: {0}", "refused"),
    (r"^(?:TypeError|ArgumentError)", "This line hands over the wrong kind of thing.", "refused"),
    (r"(.+)", "What this line calls could not do its job. It says: {0}", "refused"),
)
_IN_OWN_CODE = (
    (
        r"'module' object is not callable",
        f"This line calls a module. A class, such as {_A_CLASS}, starts with a capital letter.",
        "misspelt",
    ),
    (
        r"'(?P<a>\w+)' object is not callable",
        "This line calls {a} as if it were a function.",
        "not-callable",
    ),
    (
        r"indices must be integers.* not float|'float' object cannot be interpreted"
        r"|format code 'd'",
        "This line needs a whole number, but gets one with a decimal point.",
        "not-whole",
    ),
    (
        r"can only concatenate str|for \+: '(?:int|float)' and 'str'",
        "This line uses + on a number and some text.",
        "number-not-text",
    ),
    (
        r"(?:operand|supported between).*'str'|not all arguments converted"
        r"|'str' object cannot be interpreted|number, not str",
        "This line does a sum or a comparison with text.",
        "text-not-number",
    ),
    (r"multiply sequence", "This line multiplies text, a tuple or a list.", "wrong-value"),
    (
        r"invalid literal for int\(\) with base 10: (.*)",
        "int() was handed {0}, which is not one whole number.",
        "not-a-number",
    ),
    (r"convert string to float: (.*)", "float() was handed {0}, which is no number.", "stray-text"),
    (r"int\(\) argument must be .* not 'list'", "int() was handed a whole list.", "not-a-number"),
    (
        r"(too many|not enough) values to unpack \(expected (\d+)",
        "This line unpacks into {1} names, but there are {0} values for that.",
        "unpacking",
    ),
    (
        r"cannot unpack non-iterable (?P<a>\w+)",
        "This line unpacks {a}, which has no parts.",
        "unpacking",
    ),
    (
        r"(?:operand type\(s\) for (\S+):|'(\S+)' not supported between instances of)"
        r" '(?P<a>\w+)' and '(?P<b>\w+)'",
        "This line uses {0}{1} on {a} and {b}, which Python cannot work out.",
        "wrong-value",
    ),
    (
        r"'(?P<a>\w+)' object is not (?:subscriptable|iterable)",
        "This line looks for the items of {a}, which has none.",
        "wrong-value",
    ),
    (r"index out of range", "This line asks for an item past the end.", "index"),
    (r"^ZeroDivisionError", "This line divides by zero.", "wrong-value"),
)


def explain_value(fault: Fault) -> Finding:
    text = f"{fault.type}: {fault.message}"
    for pattern, seen, mistake in _ANYWHERE + (_IN_A_LIBRARY if fault.inside else _IN_OWN_CODE):
        if match := re.search(pattern, text):
            kinds = {key: a_value(name) for key, name in match.groupdict().items()}
            return Finding(seen.format(*match.groups(""), **kinds), mistake)
    return Finding(f"Your code stopped here with {text}")


def explain_call(fault: Fault, folder: Path) -> Finding | None:
    match = re.match(r"(?:\S*?(\w+)\.)?(\w+)\(\) (missing|takes|got) (.*)", fault.message)
    if fault.type != "TypeError" or not match:
        return None
    owner, function, verb, detail = match.groups("")
    name = owner if function == "__init__" else function
    names = re.findall(r"'(\w+)'", detail)
    quoted = names[0] if names else ""

    if verb == "takes" and (without_self := _method_without_self(owner, function, folder)):
        return without_self
    if detail == "no arguments" and (without_init := _class_without_init(function, folder)):
        return without_init
    if verb == "missing" and quoted == "self":
        return Finding("This line uses a class where one of its objects is needed.", "object-meant")
    if "unexpected keyword" in detail:
        return Finding(f"{name} has no argument called {quoted}.", "keyword")
    if not fault.frames:
        return Finding(f"The checks cannot call {name} as they could in the starter.", "signature")

    # Python names the last parameters as the missing ones, which is seldom the truth.
    seen = f"The call of {name} has too {'few' if verb == 'missing' else 'many'} arguments."
    if f"{owner}.{function}" in course_words("take_tuples") and verb != "missing":
        return Finding(seen, "one-tuple")
    if verb == "got" and quoted:
        seen = f"The call of {name} gives {quoted} twice."
    if (parameters := _parameters(owner, function, folder)) is not None:
        seen += f" It takes {listed(parameters)}."
    elif verb == "missing":
        seen += f" It still needs {listed(names)}."
    return Finding(seen, "arguments")


def _parameters(owner: str, function: str, folder: Path) -> list[str] | None:
    dotted = f"{owner}.{function}" if owner else function
    found = (each.parameters(dotted) for root in (folder, paths.GIVEN) for each in sources_in(root))
    return next((parameters for parameters in found if parameters is not None), None)


def _method_without_self(owner: str, method: str, folder: Path) -> Finding | None:
    for source in sources_in(folder) if owner else ():
        if source.defines(owner) and (line := source.method_without_self(method)):
            seen = f"The method {method} does not have self as its first parameter."
            return Finding(seen, "method-without-self", source.name, line)
    return None


def _class_without_init(name: str, folder: Path) -> Finding | None:
    for source in sources_in(folder):
        if (found := source.find(name)) and not source.find(f"{name}.__init__"):
            seen = f"{name} is handed something, but it has no method called __init__ to take it."
            return Finding(seen, "no-init", source.name, found.lineno)
    return None
