"""Names that Python cannot find."""

import builtins
import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, core_objectives, course_words
from jumpstart.display.text import a_value
from jumpstart.grading.explain.unmade import lost_line, unmade_member, unmade_variable
from jumpstart.grading.fault import Fault, Finding
from jumpstart.grading.trace.work import TOP, Work
from jumpstart.workspace.contents import miscased
from jumpstart.workspace.source import Source, source_in, sources_in

_FUNCTIONS = ("function", "method", "builtin_function_or_method")
_MODULES = ("math", "random", "time", "sys", "os", *course_words("modules"))
_PYGAME = {"display", "set_mode", "blit", "flip", "get_pressed", "colliderect", "K_SPACE"}
_FULL_NAMES = {name.rpartition(".")[2]: name for name in course_words("full_names")}


def explain_name(fault: Fault, folder: Path, source: Source) -> Finding | None:
    """`source` is the file in which the learner's code stopped."""
    place = fault.place if fault.type in ("NameError", "UnboundLocalError") else None
    if place and (found := unmade_variable(fault.name, place, Work(source))):
        return _as_cause(found, fault, f"Python does not know the name {fault.name}")
    if fault.type == "UnboundLocalError":
        return Finding(f"{fault.name} is used here before it has been given a value.", "too-early")
    if fault.type == "NameError":
        return _unknown_name(fault, folder, source)
    if fault.type == "AttributeError" and fault.name:
        return _unknown_attribute(fault, folder, source)
    if fault.type == "ModuleNotFoundError":
        return _unknown_module(fault.owner or fault.name, folder)
    if fault.type == "ImportError":
        return _failed_import(fault)
    return None


def _as_cause(found: Finding, fault: Fault, error: str) -> Finding:
    place = fault.place
    if not place or (place.file, place.line) == (found.file, found.line):
        return found
    return replace(found, seen=f"At {place.file}:{place.line}, {error}.\n{found.seen}")


def _unknown_name(fault: Fault, folder: Path, source: Source) -> Finding:
    name = fault.name
    unknown = f"Python does not know the name {name} here."
    if name == "self":
        member = re.search(
            r"\bself\.(\w+)", source.code_on(fault.place.line) if fault.place else ""
        )
        holders = _held_by(member[1], fault) if member and member[1] not in fault.reach else []
        return _in_other_hands(holders, unknown) or Finding(unknown, "no-self-here")
    if name == "pygame":
        return Finding(unknown, "pygame")
    if name in fault.members:
        return Finding(f"{unknown} Did you mean self.{name}?", "missing-self")
    is_called = fault.place and f"{name}(" in source.code_on(fault.place.line)
    if name != name.lower() and name.lower() in fault.known and not is_called:
        return Finding(f"{unknown} Did you mean {name.lower()}?", "misspelt")
    if name in _FULL_NAMES:
        return Finding(f"{unknown} Its full name is {_FULL_NAMES[name]}.", "full-name")
    place, made = fault.place, source.find(name)
    if place and made and place.function == "<module>" and made.lineno > place.line:
        return Finding(
            f"{unknown} It is only made further down, on line {made.lineno}.", "too-high"
        )
    if home := _home_of(name, folder):
        if source.first_line(rf"import {re.escape(home)}\s*(#|$)"):
            return Finding(f"{unknown} Its full name is {home}.{name}.", "full-name")
        if line := source.first_line(rf"from {re.escape(home)} import "):
            seen = f"This line imports from {home}, but it leaves out {name}."
            left_out = Finding(seen, "left-out", source.name, line)
            return _as_cause(left_out, fault, f"Python does not know the name {name}")
        return Finding(f"{unknown} It is in the module {home}.", "not-imported")
    if name in _MODULES:
        return Finding(f"{unknown} It is a module.", "not-imported")
    if name.islower() and name.capitalize() in fault.known and not is_called:
        return Finding(f"{unknown} No line above has made one.", "never-made")
    # Those of Python's own names that no lesson has taught would only make for baffling guesses.
    known = (set(fault.known) - set(dir(builtins))) | {*course_words("builtins")}
    longer = [each for each in sorted(known) if each.endswith(f"_{name.upper()}")]
    return (
        _misspelt(name, known, unknown)
        or _in_other_hands(_held_by(name, fault), unknown)
        or _member_elsewhere(name, folder, unknown)
        or (
            Finding(f"{unknown} Did you mean {longer[0]}?", "misspelt")
            if len(longer) == 1
            else None
        )
        or Finding(unknown, "unknown-name")
    )


def _unknown_attribute(fault: Fault, folder: Path, source: Source) -> Finding:
    name, owner, kind = fault.name, fault.owner, fault.owner_kind
    if kind == "NoneType":
        return Finding(f"This line needs the .{name} of something that is None.", "missing-return")
    if kind in _FUNCTIONS:
        return Finding(f"This line needs the .{name} of the function {owner}.", "not-called")
    if kind == "module" and f"{owner}.py" in _modules() and not fault.frames:
        return _needed_by_checks(fault, source_in(folder, f"{owner}.py"))
    if kind == "tuple" and name in ("x", "y"):
        return Finding("This line uses a tuple where a point is needed.", "tuple-not-point")

    is_object = owner == kind
    if fault.inside in ("__add__", "__sub__"):
        return Finding(f"This line does a sum with a point and {a_value(kind)}.", "wrong-value")
    if fault.inside and is_object and fault.inside != "__getattr__":
        return Finding(f"This line hands over {a_value(kind)} where it does not belong.", "refused")
    is_own = any(each.defines(owner) for each in sources_in(folder) if owner.encode() in each.data)
    subject = a_value(kind) if is_object and not is_own else owner
    lacking = f"{subject} has nothing called {name}."
    lacking = lacking[0].upper() + lacking[1:] if is_object else lacking
    for each in sources_in(folder) if is_own and is_object else ():
        if each.defines(owner) and (found := unmade_member(name, owner, Work(each))):
            return _as_cause(found, fault, f"the {owner} has no {name}")
    if name in _PYGAME and not is_own and name not in fault.reach:
        return Finding(lacking, "pygame")
    if owner in course_words("modules") and name in _FULL_NAMES:
        return Finding(f"{lacking} Its full name is {_FULL_NAMES[name]}.", "full-name")
    if is_own and fault.place and name in source.variables_around(fault.place.line):
        return Finding(f"{lacking} Did you mean plain {name}?", "extra-self")
    if found := _astray(fault, lacking, is_own):
        return found
    if is_own and is_object and (elsewhere := _member_elsewhere(name, folder, lacking, owner)):
        return elsewhere
    if is_object and name in _FULL_NAMES:
        return Finding(f"{lacking} Did you mean {_FULL_NAMES[name]}?", "misspelt")
    mistake = "no-member" if is_own and is_object else "no-attribute"
    return _misspelt(name, fault.known, lacking) or Finding(lacking, mistake)


def _astray(fault: Fault, lacking: str, is_own: bool) -> Finding | None:
    """The name after the dot is a right one, but it does not belong to what is before the dot."""
    holders = _held_by(fault.name, fault)
    if fault.owner_kind == "type":
        made = [it for it in holders if f".{fault.owner.lower()}." in f".{it}"]
        return Finding(f"{lacking} Did you mean {made[0]}?", "object-meant") if made else None
    if fault.owner_kind == "module" or _closest(fault.name, fault.known, 0.85):
        return None
    if fault.name in fault.reach:
        return Finding(f"{lacking} Did you mean plain {fault.name}?", "stands-alone")
    # With a library's object, the learner may as well have guessed at a name.
    return _in_other_hands(holders, lacking) if is_own else None


def _held_by(name: str, fault: Fault) -> list[str]:
    """The ways to reach a member of this name from the line that stopped."""
    return [it for it in fault.reach if it.endswith(f".{name}")]


def _in_other_hands(holders: list[str], seen: str) -> Finding | None:
    """A name that several objects have, or that any may well have, proves nothing."""
    if len(holders) != 1 or holders[0].rpartition(".")[2] in course_words("common_members"):
        return None
    return Finding(f"{seen} Did you mean {holders[0]}?", "other-owner")


def _member_elsewhere(name: str, folder: Path, seen: str, but: str = "") -> Finding | None:
    """Whether the name belongs to a class whose members no other class shares."""
    for module in course_words("owners"):
        owner = source_in(folder, module).owner_of(name)
        if owner and owner != but and name not in course_words("common_members"):
            return Finding(f"{seen} It belongs to the {owner.lower()}.", "other-owner")
    return None


def _needed_by_checks(fault: Fault, source: Source) -> Finding:
    seen = f"{source.name} has nothing called {fault.name}, which the checks need."
    starter = source_in(paths.STARTER, source.name)
    added = (name for name in fault.known if source.defines(name) and not starter.defines(name))
    guess = _closest(fault.name, added, 0.55)
    if guess and (definition := source.find(guess)):
        seen += f" Did you rename it to {guess}?"
        return Finding(seen, "missing-name", source.name, definition.lineno)
    if found := lost_line(fault.name, (TOP,), Work(source)):
        return replace(found, seen=f"{seen}\n{found.seen}")
    return Finding(seen, "missing-name", source.name)


def _unknown_module(name: str, folder: Path) -> Finding:
    if key := _modules().get(f"{name}.py"):
        seen = f"{name}.py is missing. To get a fresh one, run: python start.py reset {key}"
        return Finding(miscased(folder, f"{name}.py") or seen, None, f"{name}.py")
    unknown = f"There is no module called {name}."
    if name.endswith(".py"):
        return Finding(unknown, "import-with-py")
    known = [path.stem for path in folder.glob("*.py")]
    known += [f"given.{path.stem}" for path in paths.GIVEN.glob("*.py")]
    if name == "pygame":
        return Finding(unknown, "pygame")
    return _misspelt(name, [*known, *_MODULES], unknown) or Finding(unknown, "no-module")


def _failed_import(fault: Fault) -> Finding:
    if "circular" in fault.message or "partially initialized" in fault.message:
        # The import to take out is the one that leads back to game.py.
        steps = zip(fault.frames, fault.frames[1:], strict=False)
        back = next((one for one, other in steps if other.file == GAME), None)
        if back:
            seen = f"{GAME} and {back.file} import each other."
            return Finding(seen, "circular-import", back.file, back.line)
        return Finding(f"{fault.owner}.py and this file import each other.", "circular-import")
    seen = f"The module {fault.owner} has nothing called {fault.name}."
    return _misspelt(fault.name, fault.known, seen) or Finding(seen, "wrong-import")


def _modules() -> dict[str, str]:
    return {each.module: each.key for each in core_objectives()}


def _home_of(name: str, folder: Path) -> str | None:
    if name == "main" or not re.fullmatch(r"[A-Za-z]\w+", name):
        return None
    for root, prefix in (folder, ""), (paths.GIVEN, "given."):
        for source in sources_in(root):
            if name.encode() in source.data and source.defines(name):
                return prefix + source.name.removesuffix(".py")
    return None


def _misspelt(name: str, known: Iterable[str], seen: str) -> Finding | None:
    guess = _closest(name, known, 0.75)
    return Finding(f"{seen} Did you mean {guess}?", "misspelt") if guess else None


def _closest(name: str, known: Iterable[str], least: float) -> str | None:
    """The likeliest name. Capitals only break a tie."""

    def likeness(other: str) -> tuple[float, float]:
        pairs = (name.lower(), other.lower()), (name, other)
        loose, exact = (difflib.SequenceMatcher(None, *pair).ratio() for pair in pairs)
        return loose, exact

    choices = sorted(each for each in known if each[:1] != "_" and each != name)
    best = max(choices, key=likeness, default=None)
    return best if best and likeness(best)[0] >= least else None
