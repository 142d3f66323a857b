"""What stopped the real game, in the words that a check has for it."""

import json
import re
from contextlib import suppress
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, every_objective, general_advice
from jumpstart.grading.fault import Fault, Finding, fault_from_dump, read_fault
from jumpstart.grading.result import Check
from jumpstart.workspace import launch
from jumpstart.workspace.mishaps import Mishap
from jumpstart.workspace.naming import Place, say_missing, where_named
from jumpstart.workspace.strays import strays_in

_STOPPED = "The game stopped"
_NO_RESOURCE = re.compile(r"There is no (.+?) in .*resources\. Check the spelling")


class ExplainedGame(launch.Game):
    """Its output ends with the cause of a crash, below Python's own traceback."""

    def last_words(self) -> str:
        folder = self.workspace.folder
        problems = stray_problems(folder)  # whatever else went wrong may follow from these
        if not problems and (fault := self._fault()):
            problems = fault_problems(fault, folder, self.script)
        return "".join(map(as_text, problems)) or super().last_words()

    def _fault(self) -> Fault | None:
        with suppress(OSError, ValueError):
            dump = (self.notes / "dump.txt").read_text(encoding="ascii")
            # On Windows, abort() may leave an ordinary exit code.
            if not self.crashed and "Fatal Python error" not in dump:
                return read_fault(json.loads((self.notes / "fault.json").read_bytes()))
            if dump:
                return fault_from_dump("crash", dump, self.workspace.folder.resolve())
        return None


def stray_problems(folder: Path) -> list[Check]:
    claim = "A file of yours hides a module that the game needs"
    return [_problem(claim, Finding(it.seen, "stray-module", it.file)) for it in strays_in(folder)]


def mishap_problem(mishap: Mishap) -> Check:
    found = Finding(mishap.seen, mishap.kind, *mishap.place)
    return _problem("The game will not play properly", found, mishap.module)


def fault_problems(fault: Fault, folder: Path, script: str = GAME) -> list[Check]:
    """Nothing, if the game has said all that there is to say."""
    if fault.kind == "gave-up":
        return _misnamed_resource(fault, folder)
    if fault.kind in ("todo", "exit"):
        return []
    return [fault_problem(fault, folder, script)]


def fault_problem(fault: Fault, folder: Path, script: str) -> Check:
    from jumpstart.grading.explain import explain

    return _problem(_STOPPED, explain(fault, folder, script, False))


def heading(problem: Check) -> str:
    return f"{problem.claim}: {problem.place}" if problem.place else problem.claim


def _misnamed_resource(fault: Fault, folder: Path) -> list[Check]:
    asked = _NO_RESOURCE.match(fault.message)
    if not asked or not fault.frames or f"resources/{asked[1]}" in paths.supplied_files():
        return []
    place = where_named(folder, asked[1], [Place(each.file, each.line) for each in fault.frames])
    seen = say_missing(folder, asked[1], is_path=False)
    return [_problem(_STOPPED, Finding(seen, "no-resource", *place))]


def _problem(claim: str, found: Finding, module: str | None = None) -> Check:
    """The advice is that of the module's own objective, or else of the first that has any."""
    objectives = sorted(every_objective(), key=lambda each: each.module != (module or found.file))
    books = objectives[0].advice, general_advice(), *(each.advice for each in objectives)
    advice = [book[found.mistake] for book in books if found.mistake and found.mistake in book]
    message = "\n".join([found.seen, *advice[:1]])
    return Check(claim, "failed", message=message, file=found.file, line=found.line)


def as_text(problem: Check) -> str:
    return "\n  ".join([f"\n{heading(problem)}", *problem.message.splitlines()]) + "\n"
