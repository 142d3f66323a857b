"""Follows an error back from the line where Python stopped, to the line that made it certain."""

import ast
import builtins
import re

from jumpstart.display.text import a_value
from jumpstart.grading.fault import Fault, Finding
from jumpstart.grading.trace import causes
from jumpstart.grading.trace.causes import at
from jumpstart.grading.trace.record import Call, Record, Step, Value, arguments_of, callee
from jumpstart.grading.trace.work import dotted, names_in

_FAMILIES_BY_ANNOTATION = {
    **dict.fromkeys(("int", "float", "bool"), ("number",)),
    **dict.fromkeys(("Point2d", "Vector2d"), ("point",)),
    **dict.fromkeys(("tuple", "list"), ("sequence", "point")),
    **{"str": ("text", "object"), "Updatable": ("object",)},
}


def failing_calls(record: Record, fault: Fault) -> list[Call]:
    """The calls that the error passed through, the innermost last."""
    places = {(frame.file, frame.function) for frame in fault.frames}
    failed = (it for it in record.calls if it.failed and it.steps)
    return [it for it in failed if (it.file, it.function.rpartition(".")[2]) in places]


class Origins:
    def __init__(self, record: Record, fault: Fault, chain: list[Call]) -> None:
        self.record, self.fault, self.chain = record, fault, chain
        self.step = chain[-1].steps[-1]

    def find(self) -> Finding | None:
        """None if nothing says that the fault is anywhere but where the code stopped."""
        if self.fault.type in ("NameError", "UnboundLocalError") or self.fault.is_slow:
            return self._never_stored()
        misfits = (self._misfit(call) for call in self.chain)
        return next(filter(None, misfits), None) or self._bad_operand()

    def last_own_hand(self) -> Finding | None:
        """If the starter's own line stopped: the learner's line that fed it, or else called it."""
        if self.step.statement.is_own or self.fault.is_slow:
            return None
        for name in names_in(self.step.statement.formula):
            writer = self._writer(self.step, name)
            if writer and writer.statement.is_own and (value := self.step.value(name)):
                seen = f"After this line, {dotted(name)} is {value}."
                return causes.on_line(writer) or at(writer.statement, seen)
        for old, line in self.record.works[self.chain[-1].file].deleted:
            if old.function == self.chain[-1].function:
                return causes.deleted(old, line)
        return None

    def _never_stored(self) -> Finding | None:
        """A result that was thrown away, where a variable should have kept it."""
        for step in reversed(self.chain[-1].steps[:-1]):
            is_for_effect = self.fault.is_slow and isinstance(step.statement.formula, ast.Call)
            if step.statement.is_own and not is_for_effect and (found := causes.thrown_away(step)):
                return found
        return None

    def _misfit(self, call: Call) -> Finding | None:
        """An argument that is not of the kind that the function's first line asks for."""
        definition = self.record.works[call.file].source.find(call.function)
        step = call.caller
        if not step or not isinstance(definition, ast.FunctionDef):
            return None
        name = call.function.removesuffix(".__init__").rpartition(".")[2]
        made = (it for it in step.statement.expressions if isinstance(it, ast.Call))
        node = next((it for it in made if callee(it) == name), None)
        parameters = [it for it in definition.args.args if it.arg != "self"]
        handed = arguments_of(node, [it.arg for it in parameters]) if node else {}
        for parameter in parameters:
            value, argument = call.arguments.get(parameter.arg), handed.get(parameter.arg)
            if value and argument and not _is_of(value, parameter.annotation):
                is_meant = dotted(argument).endswith(parameter.arg)
                if (value.is_unusable or is_meant) and (found := self._origin(step, argument)):
                    return found
                needs = a_value(_annotated(parameter.annotation))
                seen = f"As its {parameter.arg}, {name} needs {needs}, but it gets {value}."
                mistake = {"class": "object-meant", "function": "not-called"}.get(value.family)
                return at(step.statement, seen, mistake or "arguments")
        return None

    def _bad_operand(self) -> Finding | None:
        """A None, a class or a function on the failing line, or a name that changed its kind."""
        step, line = self.step, self.step.statement
        called = {it.func for it in line.expressions if isinstance(it, ast.Call)}
        for node in reversed(line.expressions):
            value = step.value(node) if isinstance(node, ast.Call) or dotted(node) else None
            if not value or value.is_stand_in:
                continue
            is_bare_tuple = self.fault.owner_kind == value.kinds[0] == "tuple" and self.fault.inside
            if node in called:
                found = self._hidden_function(step, node, value)
            elif value.is_unusable or is_bare_tuple:
                found = self._origin(step, node)
            else:
                found = self._changed_kind(step, node, value)
            if found:
                return found
        return None

    def _hidden_function(self, step: Step, node: ast.expr, value: Value) -> Finding | None:
        name, writer = dotted(node), self._writer(step, node)
        if not writer or not writer.statement.is_own or value.family in ("class", "function"):
            return None
        work = self.record.works[writer.call.file]
        is_hidden = hasattr(builtins, name) or work.defines(name, before=writer.statement)
        return causes.hides(writer.statement, name) if is_hidden else None

    def _changed_kind(self, step: Step, node: ast.expr, value: Value) -> Finding | None:
        name, writer = dotted(node), self._writer(step, node)
        if not writer or not writer.statement.is_own or writer is step:
            return None
        before = writer.before(name)
        if not before or before.family == "None" or _kind(before) == _kind(value):
            return None
        seen = f"Before this line, {name} is {before}. This line makes it {value}."
        return causes.on_line(writer) or at(writer.statement, seen)

    def _origin(self, step: Step, node: ast.expr) -> Finding | None:
        """The learner's earlier line that the value of this expression came from."""
        value, name = step.value(node), dotted(node)
        if isinstance(node, ast.Call):
            inner = (it for it in self.record.called_by(step) if it.function.endswith(callee(node)))
            last = next((it.steps[-1] for it in inner if it.steps and not it.failed), None)
            if last and last.statement.is_own and not isinstance(last.statement.node, ast.Return):
                seen = f"{callee(node)} ends after this line, and hands back None."
                return at(last.statement, seen, "missing-return")
            return None
        writer = self._writer(step, node)
        if not writer or not writer.statement.is_own or not value:
            return None
        if (found := causes.on_line(writer)) and found.mistake == "none-stored":
            return found
        formula = writer.statement.formula
        if formula and writer.value(formula) == value and (found := self._origin(writer, formula)):
            return found
        if self.record.works[writer.call.file].defines(name, before=writer.statement):
            return causes.hides(writer.statement, name)
        seen = f"After this line, {name} is {'a tuple' if value.kinds[0] == 'tuple' else value}."
        return causes.on_line(writer) or at(writer.statement, seen)

    def _writer(self, step: Step, node: ast.expr) -> Step | None:
        """The step that stored it: in this call or, for a member or a global, in any other."""
        name, value = dotted(node), step.value(node)
        if not name or (name in step.call.arguments and not step.writer_of(name)):
            return None
        earlier = (it for it in reversed(step.call.steps) if it.time < step.time)
        if near := next((it for it in earlier if name in it.stored), None):
            return near
        member = name.rpartition(".")[2]
        for other in self.record.steps_before(step):
            for stored, held in other.stored.items():
                is_alike = stored.endswith(f".{member}") if "." in name else stored == name
                if is_alike and held == value and ("." in name or other.statement.is_top):
                    return other
        return None


def _kind(value: Value) -> str:
    return value.kinds[0] if value.family == "object" else value.family


def _annotated(annotation: ast.expr | None) -> str:
    """The name of its class: `tuple` for tuple[int, int], `Renderer` for sdl2.ext.Renderer."""
    return re.sub(r"\[.*", "", ast.unparse(annotation) if annotation else "").rpartition(".")[2]


def _is_of(value: Value, annotation: ast.expr | None) -> bool:
    kind = _annotated(annotation)
    if value.is_stand_in or not kind.isidentifier():
        return True
    if kind in _FAMILIES_BY_ANNOTATION:
        return value.family in _FAMILIES_BY_ANNOTATION[kind]
    return kind in value.kinds or kind in ("Any", "object", "Callable")
