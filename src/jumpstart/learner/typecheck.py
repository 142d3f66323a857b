"""`check --types`: mypy's findings in the learner's modules, in plain words."""

import importlib.util
import os
import re
import subprocess
import sys
import tempfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from jumpstart.errors import ToolError
from jumpstart.files import write_atomically
from jumpstart.files.folders import files_in
from jumpstart.workspace import Workspace

_CONFIG = """\
[mypy]
check_untyped_defs = True
strict_equality = True
disable_error_code = var-annotated, annotation-unchecked, import-untyped
enable_error_code = truthy-function

[mypy-sdl2.*]
follow_untyped_imports = True
ignore_errors = True
"""
_ERROR = re.compile(r"game[/\\](.+?\.py):(?:(\d+):)?(?:\d+:)? error: (.*?)(?:  \[([\w-]+)\])?")

_KINDS = {
    "int": "a whole number (int)",
    "float": "a decimal number (float)",
    "str": "text (str)",
    "bool": "True or False (bool)",
    "None": "nothing (None)",
    "list[int]": "a list of whole numbers",
    "list[str]": "a list of texts",
    "tuple[int, int]": "a pair of whole numbers",
    "tuple[float, float]": "a pair of numbers",
}

# In each pattern, <name> stands for something that mypy puts in quotes.
_WORDINGS = {
    "Name <name> is not defined": (
        "Python does not know the name {name}. Check its spelling, and that it is imported or "
        "given a value above this line."
    ),
    "Name <name> is used before definition": "{name} is used here before it is given a value.",
    "Name <name> already defined": "The name {name} is made twice. Remove or rename one of them.",
    'Item "None" of .* has no attribute <name>': (
        "This value may be None, and None has no {name}. Test it first with: is not None"
    ),
    "<got> has no attribute <name>": "This is {got}, which has no {name}. Check the spelling.",
    "Module.* has no attribute <name>": "That module has no {name}. Check the spelling.",
    "Cannot find implementation or library stub for module named <name>": (
        "There is no module called {name}. Check the spelling, and leave out the .py."
    ),
    "Argument (?P<which>\\S+) to <name>.* has incompatible type <got>; expected <wanted>": (
        "Argument {which} of {name}() should be {wanted}, but it is {got}."
    ),
    "Missing positional arguments? (?P<which>.+) in call to <name>": (
        "{name}() also needs a value for {which} between its brackets."
    ),
    "Too many (?:positional )?arguments for <name>": "{name}() is given more values than it takes.",
    "Unexpected keyword argument <which> for <name>": (
        "{name}() has no argument called {which}. Check the spelling."
    ),
    "Incompatible return value type \\(got <got>, expected <wanted>\\)": (
        "This function should hand back {wanted}, but this line returns {got}."
    ),
    "(?:Missing return statement|Return value expected)": (
        "This function should hand something back, but it can end without doing so. "
        "Every way through it needs a return with a value."
    ),
    "No return value expected": "This function should not hand anything back. Remove the value.",
    "<name>.* does not return a value": "{name}() hands nothing back, so there is nothing to keep.",
    "Incompatible types in assignment \\(expression has type <got>, \\w+ has type <wanted>\\)": (
        "This variable is meant for {wanted}, but here it is given {got}."
    ),
    "Unsupported operand types for (?P<which>\\S+) \\(<got> and <wanted>\\)": (
        "{which} does not work between {got} and {wanted}."
    ),
    "Invalid index type <got>": "A place in a list must be a whole number, but this is {got}.",
    'No overload variant of "__getitem__" of "(?:list|tuple)" matches argument type <got>': (
        "A place in a list must be a whole number, but this is {got}."
    ),
    "Value of type <got> is not indexable": "Square brackets do not work on {got}.",
    "<got> not callable": "This is {got}, not a function, so it cannot have brackets after it.",
    "Function <name> could always be true": "{name} is named but not called. Add () after it.",
    "(?:Need more than|Too many values to unpack)": (
        "The number of names on the left is not the number of values in the tuple."
    ),
    "Non-overlapping equality check \\(left operand type: <got>, right operand type: <wanted>\\)": (
        "This compares {got} with {wanted}, and they can never be equal."
    ),
    "Method must have at least one argument": "A method needs self as its first parameter.",
}


@dataclass(frozen=True)
class TypeProblem:
    file: str
    line: int | None
    message: str
    """In plain words, where the error is a common one."""
    mypy: str
    """In mypy's own words."""


def check_types(workspace: Workspace) -> list[TypeProblem]:
    quests = {each.module for each in workspace.quests}
    own = {
        name: path
        for name, path in files_in(workspace.folder).items()
        if name in quests or (name.endswith(".py") and name[:-3].isidentifier())
        # mypy gives up altogether on a file that hides one of Python's own modules.
        if name[:-3] not in sys.stdlib_module_names
    }
    if not own:
        return []
    givens = {name: path for name, path in workspace.supplied_files.items() if name.endswith(".py")}
    with tempfile.TemporaryDirectory(prefix="jumpstart-") as scratch:
        for name, path in (own | givens).items():
            _copy(path, Path(scratch, "game", name))
        write_atomically(Path(scratch, "mypy.ini"), _CONFIG)
        options = ["--config-file=mypy.ini", f"--cache-dir={_cache()}", "--no-color-output"]
        done = subprocess.run(
            [sys.executable, "-m", "mypy", *options, *(f"game/{name}" for name in sorted(own))],
            cwd=scratch,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    errors = filter(None, map(_ERROR.fullmatch, (done.stdout + done.stderr).splitlines()))
    problems = [
        TypeProblem(m[1], int(m[2]) if m[2] else None, explain(m[3], m[4] or ""), m[3])
        for m in errors
    ]
    if done.returncode and not problems:
        raise ToolError(f"mypy could not run: {(done.stderr or done.stdout).strip()[-500:]}")
    unique = dict.fromkeys(each for each in problems if each.file in own and _is_real(each))
    return sorted(unique, key=lambda each: (each.file, each.line or 0))


def _is_real(problem: TypeProblem) -> bool:
    """PySDL2 exports SDL's own functions in a way that mypy cannot follow."""
    missing = re.match(r'Module.* has no attribute "(SDL_\w+)"', problem.mypy)
    return not missing or missing[1] not in _sdl_functions()


@cache
def _sdl_functions() -> set[str]:
    spec = importlib.util.find_spec("sdl2")
    files = Path(spec.origin).parent.glob("*.py") if spec and spec.origin else ()
    source = "".join(path.read_text("utf-8", "replace") for path in files)
    return set(re.findall(r"^(?:def )?(SDL_\w+) ?[=(]", source, re.MULTILINE))


def _copy(source: Path, target: Path) -> None:
    data = source.read_bytes()
    write_atomically(target, data)
    # mypy trusts its cache while the size and the second are the same, so the time is a checksum.
    stamp = 1_000_000_000 + zlib.crc32(data) % 500_000_000
    os.utime(target, (stamp, stamp))


def _cache() -> str:
    """Reading PySDL2 takes mypy several seconds, so that is kept for every workspace to share."""
    try:
        folder = user_cache_path("jumpstart", appauthor=False, opinion=False) / "mypy"
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return os.devnull
    return str(folder) if os.access(folder, os.W_OK) else os.devnull


def explain(message: str, code: str) -> str:
    """`message` in plain words, or as it is if it is not a common one."""
    if code == "syntax":
        return "Python cannot read this line. Mend it first, then the types can be checked."
    for pattern, wording in _WORDINGS.items():
        if match := re.match(re.sub(r"(?<!P)<(\w+)>", r'"(?P<\1>[^"]+)"', pattern), message):
            parts = {name: text.replace('"', "") for name, text in match.groupdict().items()}
            kinds = {name: _kind(parts[name]) for name in ("got", "wanted") if name in parts}
            return wording.format_map(parts | kinds) + _tip(message, parts)
    return message


def _kind(name: str) -> str:
    if name.startswith(("Callable[", "def ")):
        return "a function that has not been called"
    return _KINDS.get(name, f"{'an' if name[0] in 'AEIOU' else 'a'} {name}")


def _tip(message: str, parts: dict[str, str]) -> str:
    if guess := re.search(r'(?:maybe|did you mean) "(\w+)"', message):
        return f" Did you mean {guess[1]}?"
    got, wanted = parts.get("got"), parts.get("wanted", "int")
    if got == "str" and wanted in ("int", "float") and "attribute" not in message:
        return " int() turns text into a number."
    if got == "float" and wanted == "int" and "assignment" in message:
        return " If decimals are right here, give it a first value such as 0.0."
    if got == "float" and wanted == "int" and "attribute" not in message:
        return " Remember that / always gives a decimal number; // and int() give whole ones."
    return ""
