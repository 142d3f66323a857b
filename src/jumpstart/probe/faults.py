"""Turns whatever stopped the learner's code into plain data."""

import ast
import io
import os
import re
import sys
import traceback
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

OUTSIDE = "Outside the game's folder"
"""What the error says when a game reaches for a file that it would not have in class."""


class Interruption(BaseException):
    """Raised by the worker through the learner's code. `kind` says why."""

    def __init__(self, kind: str) -> None:
        self.kind = kind


def refuse_input(*args: object) -> NoReturn:
    raise Interruption("input")


class NoInput(io.StringIO):
    read = readline = readlines = __next__ = refuse_input


def learner_file(filename: str, folder: Path) -> str | None:
    """The name inside the workspace, if this file is one of the learner's."""
    prefix = f"{folder}{os.sep}"
    is_inside = os.path.normcase(filename).startswith(os.path.normcase(prefix))
    return filename[len(prefix) :].replace(os.sep, "/") if is_inside else None


def home_beside(folder: Path) -> Path:
    """The home folder that a game has in a check. Its name is the user's."""
    return folder.with_name("home") / "player"


def place_of(node: ast.stmt | ast.expr) -> str:
    """How the worker and the grader both name a node of the same source."""
    kind = "s" if isinstance(node, ast.stmt) else "e"
    return f"{kind}{node.lineno}.{node.col_offset}-{node.end_lineno}.{node.end_col_offset}"


def describe(error: BaseException, folder: Path) -> dict[str, Any]:
    stack = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, line) for frame, line in stack if learner_file(frame.f_code.co_filename, folder)]
    frames = [
        {
            "file": learner_file(frame.f_code.co_filename, folder),
            "line": line,
            "function": frame.f_code.co_name,
        }
        for frame, line in own[-20:]
    ]
    fault: dict[str, Any] = {
        "kind": _kind(error),
        "type": type(error).__name__,
        "message": _tidy(_text(error), folder),
        "frames": frames,
        # Set when the error arose in a library or a given that the learner's line called.
        "inside": stack[-1][0].f_code.co_name if own and own[-1][0] is not stack[-1][0] else None,
    }
    if isinstance(error, SyntaxError) and (file := learner_file(error.filename or "", folder)):
        frames.append({"file": file, "line": error.lineno or 1, "function": "<module>"})
        fault.update(kind="syntax", message=_tidy(str(error.msg), folder))
    elif isinstance(error, NameError | AttributeError | ImportError):
        fault.update(_names(error, own[-1][0] if own else None))
    return fault


def _kind(error: BaseException) -> str:
    messages = sys.modules["given.messages"]
    if isinstance(error, Interruption):
        return error.kind
    if _is_native_crash(error):
        return "crash"
    kinds = (
        (messages.NotWrittenYet, "todo"),
        (messages.GameExit, "gave-up"),
        (SystemExit, "exit"),
        (MemoryError, "memory"),
    )
    return next((kind for cls, kind in kinds if isinstance(error, cls)), "error")


def _is_native_crash(error: BaseException) -> bool:
    """On Windows, ctypes makes an OSError of what would end Python anywhere else."""
    if type(error) is not OSError:
        return False
    return _text(error).startswith("exception: ") or is_crash_code(getattr(error, "winerror", 0))


def is_crash_code(code: object) -> bool:
    """Whether it is a signal, or one of Windows' NTSTATUS errors, with or without a sign."""
    return isinstance(code, int) and (code < 0 or code >= 0x8000_0000)


def _text(error: BaseException) -> str:
    try:
        return str(error.message if hasattr(error, "message") else error)[:1000]
    except Exception:
        return ""


def _tidy(text: str, folder: Path) -> str:
    """Leave out what changes from run to run: the scratch folder, and addresses in memory."""
    text = re.sub(r" \((?:[A-Za-z]:\\|/)[^()]*\.py\)", "", text)
    for place, short in (folder, ""), (home_beside(folder), "~/"):
        for form in (repr(f"{place}{os.sep}")[1:-1], f"{place}{os.sep}"):
            text = text.replace(form, short)
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def _names(
    error: NameError | AttributeError | ImportError, frame: FrameType | None
) -> dict[str, Any]:
    """The name that was not found, and the names that were there to choose from."""
    quoted = re.findall(r"'([\w.]+)'", str(error))
    if isinstance(error, AttributeError):
        owner = error.obj
        is_module = isinstance(owner, ModuleType)
        return {
            "name": error.name,
            "owner": getattr(owner, "__name__", None) or type(owner).__name__,
            "owner_kind": "module" if is_module else type(owner).__name__,
            "known": dir(owner),
            "reach": _within_reach(frame),
        }
    if isinstance(error, ImportError):
        module = sys.modules.get(error.name or "")
        return {"name": quoted[0] if quoted else "", "owner": error.name, "known": dir(module)}
    scope = {**frame.f_builtins, **frame.f_globals, **frame.f_locals} if frame else {}
    return {
        "name": quoted[0] if quoted else "",
        "known": sorted(map(str, scope)),
        "members": dir(scope["self"]) if "self" in scope else [],
        "reach": _within_reach(frame),
    }


def _within_reach(frame: FrameType | None) -> list[str]:
    """What a line there could have named, such as "flip", "player.pos" or "self.player.pos"."""
    if not frame:
        return []
    objects = dict(frame.f_locals)
    members = getattr(objects.get("self"), "__dict__", {})
    objects |= {f"self.{name}": member for name, member in members.items()}
    dotted = (
        f"{path}.{name}"
        for path, value in objects.items()
        if type(value).__module__ != "builtins"
        for name in dir(value)
        if not name.startswith("_")
    )
    return [*map(str, frame.f_globals), *map(str, frame.f_locals), *dotted]
