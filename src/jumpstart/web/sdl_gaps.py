"""What a game asks of sdl2 that the page's stand-in lacks, found by looking into the stand-in."""

import ast
import difflib
import importlib
import inspect
import re
import typing
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from jumpstart.display.text import listed
from jumpstart.web.program import Site
from jumpstart.web.values import Foreign, Values

_STAND_IN = "jumpstart.web.browser.sdl2"
_STEP = re.compile(r"\(\)|[^.()]+")
_NOTHING: Any = object()
_TOOLKIT = "Do without it, or use the toolkit in given/, which all works in a page."


@dataclass(frozen=True)
class Gap:
    message: str
    is_real: bool = True
    """Whether PySDL2 itself has it."""


@dataclass(frozen=True)
class _Made:
    """Some object of this class."""

    kind: type


def gaps_at(site: Site, values: Values) -> Iterator[Gap]:
    node, scope = site.node, site.scope
    match node:
        case ast.Import() | ast.ImportFrom(level=0) if not site.copes_with(ImportError):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for each in node.names:
                steps = f"{package}{each.name}".removesuffix(".*").split(".")
                names = (".".join(steps[: n + 1]) for n in range(len(steps)))
                yield from (gap for name in names for gap in _missing(name))
        case ast.Name(ctx=ast.Load()) if not site.copes_with(NameError):
            for dotted in values.foreign(node, scope):
                if dotted.endswith(f".{node.id}") or getattr(site.parent, "func", None) is node:
                    yield from (gap for gap in _missing(dotted) if gap.is_real)
        case ast.Attribute() if not site.copes_with(AttributeError):
            holders = values.of(node.value, scope)
            is_sure = all(isinstance(it, Foreign) for it in holders)
            if is_sure or not values.is_own_member(node.attr):
                for holder in values.foreign(node.value, scope):
                    yield from _missing(f"{holder}.{node.attr}")
                    if is_sure and isinstance(node.ctx, ast.Store):
                        yield from _fixed(holder, node.attr)
        case ast.Call(func=ast.Name(id="getattr"), args=[_, _]):
            if not site.copes_with(AttributeError):
                yield from (gap for it in values.foreign(node, scope) for gap in _missing(it))
        case ast.Call() if not site.copes_with(TypeError):
            functions = values.of(node.func, scope)
            if all(isinstance(it, Foreign) for it in functions):
                for dotted in values.foreign(node.func, scope):
                    yield from _unfit_arguments(dotted, node, site, values)


def _missing(dotted: str) -> Iterator[Gap]:
    """If it is the last name that the stand-in lacks. An earlier one has a place of its own."""
    path, _, name = dotted.rpartition(".")
    holder = _in_stand_in(path)
    if not isinstance(holder, ModuleType | type | _Made) or name.endswith(")"):
        return
    if _member(holder, name) is not _NOTHING:
        return
    is_real = _member(_real_one(holder), name) is not _NOTHING
    if isinstance(holder, ModuleType):
        near = difflib.get_close_matches(name, _public(holder), 3, 0.8)
        instead = f"The nearest that it has: {listed(near)}." if near else _TOOLKIT
        yield Gap(f"A web page's sdl2 has no {dotted}.\n{instead}", is_real)
    elif is_real:  # or else it is a list of such things, or the like
        kind = holder.kind if isinstance(holder, _Made) else holder
        yield Gap(
            f"A web page's {kind.__name__} has no {name}.\n"
            f"Use what it has: {listed(_public(kind))}."
        )


def _fixed(path: str, name: str) -> Iterator[Gap]:
    if isinstance(holder := _in_stand_in(path), _Made):
        member, kind = getattr(holder.kind, name, _NOTHING), holder.kind.__name__
        is_new = member is _NOTHING and _member(_real_one(holder), name) is _NOTHING
        if isinstance(member, property) and not member.fset:
            yield Gap(f"A web page's {kind} cannot change its {name}.\nTake this line out.")
        elif is_new and not holder.kind.__dictoffset__:
            yield Gap(
                f"A web page's {kind} has no room for a member of yours.\n"
                f"Keep {name} in a variable, or in an object of your own."
            )


def _unfit_arguments(dotted: str, call: ast.Call, site: Site, values: Values) -> Iterator[Gap]:
    """Those that PySDL2 takes and the stand-in does not."""
    path, _, name = dotted.rpartition(".")
    holder = _in_stand_in(path)
    ours = _signature(holder, name)
    is_spread = any(isinstance(it, ast.Starred) for it in call.args)
    if not ours or is_spread:
        return
    named = {each.arg: each.value for each in call.keywords if each.arg}
    bind = ours.bind if len(named) == len(call.keywords) else ours.bind_partial
    try:
        handed = bind(*call.args, **named).arguments
    except TypeError:
        with suppress(TypeError):
            real = _signature(_real_one(holder), name)
            names = real.bind(*call.args, **named).arguments if real else named
            extra = [it for it in names if it not in ours.parameters]
            fault = f"does not take {listed(extra)}" if extra else "takes its arguments differently"
            yield Gap(f"In a web page, {name} {fault}.\nUse just these: {_plainly(name, ours)}")
        return
    for parameter, argument in handed.items():
        wanted = ours.parameters[parameter].annotation
        if isinstance(wanted, type) and _is_ours(wanted) and isinstance(argument, ast.expr):
            found = values.of(argument, site.scope)
            made = [_in_stand_in(it.dotted) if isinstance(it, Foreign) else None for it in found]
            if all(isinstance(it, _Made) and not issubclass(it.kind, wanted) for it in made):
                kind = wanted.__name__
                yield Gap(f"In a web page, {name} needs a {kind} as its {parameter}.\nGive it one.")


def _in_stand_in(dotted: str) -> Any:
    """A module, class, function or _Made. Anything else is None."""
    steps = _STEP.findall(dotted)
    if steps[:1] != ["sdl2"]:
        return None
    thing: Any = importlib.import_module(_STAND_IN)
    for step in steps[1:]:
        if step == "()":
            thing = _Made(thing) if isinstance(thing, type) else _returned(thing)
        elif isinstance(thing, _Made):
            fields = dict(each[:2] for each in getattr(thing.kind, "_fields_", ()))
            member = getattr(thing.kind, step, None)
            if step in fields:
                thing = _Made(fields[step])
            else:
                thing = _returned(member.fget) if isinstance(member, property) else member
        else:
            thing = _member(thing, step)
        if not _is_ours(thing.kind if isinstance(thing, _Made) else thing):
            return None
    return thing


def _is_ours(thing: object) -> bool:
    home = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(home).startswith(_STAND_IN)


def _returned(function: Any) -> _Made | None:
    """By its annotation. A list counts as one of its items."""
    with suppress(NameError, TypeError):
        hint = typing.get_type_hints(function).get("return")
        kinds = (it for it in typing.get_args(hint) or [hint] if isinstance(it, type))
        return next((_Made(it) for it in kinds if _is_ours(it)), None)
    return None


def _member(holder: Any, name: str) -> Any:
    if isinstance(holder, _Made):
        # One that __init__ stores is not in the class.
        stored = getattr(getattr(holder.kind.__init__, "__code__", None), "co_names", ())  # type: ignore[misc]
        is_stored = name in stored and holder.kind.__dictoffset__
        return getattr(holder.kind, name, None if is_stored else _NOTHING)
    if isinstance(holder, ModuleType) and not hasattr(holder, name):
        with suppress(ImportError, RuntimeError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return importlib.import_module(f"{holder.__name__}.{name}")
    return _NOTHING if holder is _NOTHING else getattr(holder, name, _NOTHING)


def _real_one(holder: Any) -> Any:
    """PySDL2's own of what the stand-in has."""
    if isinstance(holder, _Made):
        kind = _real_one(holder.kind)
        return _Made(kind) if isinstance(kind, type) else _NOTHING
    is_module = isinstance(holder, ModuleType)
    dotted = holder.__name__ if is_module else f"{holder.__module__}.{holder.__name__}"
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        thing = importlib.import_module("sdl2")
    for name in dotted.removeprefix(_STAND_IN).split(".")[1:]:
        thing = _member(thing, name)
    return thing


def _signature(holder: Any, name: str) -> inspect.Signature | None:
    if not isinstance(holder, ModuleType | _Made):
        return None
    try:
        signature = inspect.signature(_member(holder, name))
    except (TypeError, ValueError):
        return None
    parameters = list(signature.parameters.values())
    return signature.replace(parameters=parameters[isinstance(holder, _Made) :])


def _plainly(name: str, signature: inspect.Signature) -> str:
    words = (
        f"{it.name}=..." if it.kind is it.KEYWORD_ONLY else it.name
        for it in signature.parameters.values()
    )
    return f"{name}({', '.join(words)})"


def _public(holder: object) -> list[str]:
    fields = [each[0] for each in getattr(holder, "_fields_", ())]
    return fields or [name for name in dir(holder) if not name.startswith("_")]
