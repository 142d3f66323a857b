"""The worker's loop: copy the game, then run one experiment for each request."""

import base64
import builtins
import faulthandler
import gc
import importlib
import io
import mmap
import numbers
import os
import sys
import threading
import traceback
import zlib
from array import array
from collections import deque
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NoReturn

from given.basic2d import Point2d, Vector2d
from jumpstart.probe import faults
from jumpstart.probe.channel import Channel
from jumpstart.probe.lab import Lab
from jumpstart.probe.limits import Watchdog, give_up_privileges
from jumpstart.probe.loader import Loader
from jumpstart.probe.outside import Fence
from jumpstart.probe.scratch import Scratch

EXPERIMENTS = "jumpstart_experiments"
KEPT_OUTPUT = 30_000

_LONGEST = 100_000
_SEQUENCES = (list, tuple, deque, array, bytearray)
_PAIRS = (Point2d, Vector2d)


class Output(io.TextIOWrapper):
    """Stands in for the terminal, and keeps the beginning of what is printed."""

    def __init__(self) -> None:
        self.sink = _Sink()
        super().__init__(self.sink, encoding="utf-8", errors="replace", newline="\n")

    def report(self) -> dict[str, Any]:
        return {
            "output": self.sink.getvalue().decode("utf-8", "replace"),
            "flooded": self.sink.tell() >= KEPT_OUTPUT,
        }


class _Sink(io.BytesIO):
    def write(self, data: Any) -> int:
        super().write(data[: KEPT_OUTPUT - self.tell()])
        return len(data)

    def close(self) -> None:
        """Stay open, so that the output can still be reported."""


def serve(channel: Channel, scratch: Scratch, loader: Loader) -> NoReturn:
    try:
        _Worker(channel, scratch, loader).run()
    except Exception:
        channel.send({"text": traceback.format_exc()})
    finally:
        os._exit(0)


class _Worker:
    def __init__(self, channel: Channel, scratch: Scratch, loader: Loader) -> None:
        self.channel, self.scratch, self.loader = channel, scratch, loader
        self.folder = scratch.folder
        self.output = Output()

    def run(self) -> None:
        faulthandler.enable(self.channel.fd, all_threads=False)
        self.channel.send({"ready": True})
        while (opening := self.channel.receive()) and "warm_up" in opening:
            self._warm_up(opening["warm_up"])
            self.channel.send({"ready": True})
        if not opening or "files" not in opening:
            return
        self.scratch.add(opening["files"])
        watchdog = Watchdog(self.folder, self.channel.fd, opening["limits"], self._time_out)
        give_up_privileges(*opening["rights"])
        os.chdir(self.folder)
        sys.path.insert(0, str(self.folder))
        sys.meta_path.insert(0, self.loader)
        fence = Fence(self.folder, ["sdl2", "sdl2dll", "given", EXPERIMENTS], lambda: lab)
        fence.install()
        self.channel.send({"opened": True})
        gc.freeze()  # so that clearing up after an experiment looks only at what that made
        pid, ours = os.getpid(), set(threading.enumerate())
        sys.stdin = faults.NoInput()
        builtins.input = faults.refuse_input
        while (request := self.channel.receive()) and "experiment" in request:
            lab = Lab(self.folder, self.loader, request["stand_ins"])
            lab.opening, lab.ground = request.get("opening", 0), request.get("ground", {})
            with watchdog:
                reply = self._run(lab, request)
            reply["as_new"] = not fence.has_changed_a_file
            if os.getpid() != pid:  # the learner's code forked, and only one may answer
                return
            has_crashed = reply.get("fault", {}).get("kind") == "crash"
            if has_crashed or not lab.clock.dismiss(set(threading.enumerate()) - ours):
                # Neither spoilt memory nor those threads may meet the next experiment.
                self.channel.send(reply | {"spent": True})
                return
            self.channel.send(reply)
            lab.close()  # while the grader reads the reply

    def _warm_up(self, modules: dict[str, str]) -> None:
        """Compile the modules as they are now, and touch the memory that most experiments use."""
        for (name, path), pinned in product(modules.items(), (False, True)):
            with suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError):
                if os.path.getsize(path) < _LONGEST:
                    self.loader.compiled(Path(path).read_bytes(), str(self.folder / name), pinned)
        lab = Lab(self.folder, self.loader, ())
        renderer = lab.canvas((1280, 720))
        lab.frame(renderer, renderer.present)
        del renderer
        lab.close()
        # A fork copies each page when it is first written to, and counting a reference is a write.
        gc.unfreeze()
        gc.get_referents(*gc.get_objects())
        gc.freeze()

    def _run(self, lab: Lab, request: dict[str, Any]) -> dict[str, Any]:
        module, _, function = request["experiment"].rpartition(".")
        try:
            experiment = getattr(importlib.import_module(f"{EXPERIMENTS}.{module}"), function)
        except Exception as error:
            return {"fault": {"kind": "tool", "message": repr(error), "frames": []}, "value": None}
        sys.stdout = sys.stderr = self.output = Output()
        self.output.reconfigure(write_through=True)
        reserve = mmap.mmap(-1, 16 << 20)  # room to describe a MemoryError in
        try:
            reply = {"value": plain(experiment(lab, *request["args"]))}
        except BaseException as error:
            reserve.close()
            fault = faults.describe(error, self.folder)
            # Only Windows outlives a crash, and what came before it must earn no more there.
            reply = {
                "fault": fault,
                "value": None if fault["kind"] == "crash" else plain(lab.so_far),
            }
        return reply | self.output.report()

    def _time_out(self, fault: dict[str, Any]) -> None:
        self.channel.send({"fault": fault, "value": None} | self.output.report())
        os._exit(0)


def plain(value: Any, depth: int = 12) -> Any:
    """Points, bytes and anything unknown become objects with a "$" key that names their type."""
    if value is None or value is True or value is False:
        return value
    if type(value) is float:
        return value
    if isinstance(value, str):
        return str.__str__(value)[:_LONGEST]
    if isinstance(value, int):
        return int.__int__(value) if int.bit_length(value) < 200 else float("inf")
    if depth:
        if isinstance(value, _SEQUENCES):
            return [plain(item, depth - 1) for item in list(value)[:_LONGEST]]
        if isinstance(value, dict) and "$" not in value:
            return {str(key): plain(item, depth - 1) for key, item in value.items()}
        if isinstance(value, _PAIRS):
            kind = "Point2d" if isinstance(value, Point2d) else "Vector2d"
            return {"$": kind, "x": plain(value.x, depth - 1), "y": plain(value.y, depth - 1)}
    if isinstance(value, numbers.Real):  # late, because it is slow to ask
        return float(value)
    if isinstance(value, bytes):
        return {"$": "bytes", "data": base64.b64encode(zlib.compress(value, 1)).decode("ascii")}
    return {"$": "other", "name": type(value).__name__}
