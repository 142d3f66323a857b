"""Any other experiment, run again for a record of what the learner's lines do in it."""

import builtins
import importlib
import json
from contextlib import suppress
from typing import Any

from jumpstart.probe.lab import Lab
from jumpstart.probe.tracing import ENTER, Tracer


def traced(lab: Lab, experiment: str, args: list[Any], focus: dict[str, Any]) -> bytes:
    """The record, as JSON. It counts even if the learner's code stops half way."""
    module, _, function = experiment.rpartition(".")
    run = getattr(importlib.import_module(f"{__package__}.{module}"), function)
    tracer = Tracer(lab.folder, focus["watched"], focus["patience"])
    lab.patch(builtins, ENTER, tracer.enter)
    lab.rewrite(tracer.rewrite)
    with suppress(BaseException):
        run(lab, *args)
    return json.dumps(tracer.report()).encode("ascii")
