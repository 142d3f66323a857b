"""Modules by their names in earlier releases, which graders, configs and notebooks still use."""

import importlib
import importlib.machinery
import sys
from types import ModuleType

# Each module, and the names under which its contents used to be.
_FORMERLY = {
    "classroom.config": "classroom.settings",
    "classroom.feedback_zip": "classroom.returns",
    "classroom.grade": "classroom.checking",
    "classroom.gradebook": "classroom.gradebook_layout",
    "classroom.gradescope": (
        "classroom.gradescope.bundle classroom.gradescope.autograder classroom.gradescope.results"
    ),
    "classroom.intake": "classroom.entries classroom.lms",
    "classroom.jobs": "classroom.pool",
    "classroom.nbgrader_course": "classroom.nbgrader_notebook",
    "classroom.nbgrader_plugins": (
        "classroom.nbgrader_restore classroom.nbgrader_checks classroom.nbgrader_export "
        "classroom.nbgrader_records"
    ),
    "classroom.outputs": "classroom.pages classroom.tables",
    "classroom.policy": "classroom.marks classroom.numbers",
    "classroom.release": (
        "classroom.release.handout classroom.release.contents classroom.release.destination"
    ),
    "classroom.release.wheels": "classroom.release.targets",
    "classroom.sample_class": "classroom.sample_games",
    "classroom.submission": "classroom.unpacking classroom.choosing",
    "cli": "cli.failures",
    "cli.learn": "cli.checking cli.studying cli.playing cli.workspaces cli.quests",
    "cli.race": "cli.racing cli.boards",
    "cli.release": "cli.handing",
    "cli.teach": "cli.marking",
    "course.stages": "course.gaps",
    "display.invocation": "learner.invocation",
    "display.keys": "learner.keys",
    "display.pictures": "race.board.pictures",
    "display.terminal": "learner.terminal learner.pager",
    "display.text": "learner.text grading.explain.wording",
    "files.tree": "classroom.listing",
    "files.writing": "classroom.release.archive",
    "grading.explain.slips": "grading.explain.lookalikes",
    "grading.explain.values": "grading.explain.calls",
    "grading.fault": "grading.limits grading.explain.finding",
    "grading.figures": "grading.frames grading.plots",
    "grading.pages": "grading.embedding",
    "grading.result": "grading.causes",
    "grading.sandbox": "grading.confinement grading.bubblewrap",
    "grading.workers": "grading.process grading.supervision",
    "learner.progress": "learner.readiness learner.hints",
    "learner.reading": "learner.lesson learner.quests",
    "learner.report": "learner.verdict",
    "learner.typecheck": "learner.type_advice",
    "learner.watch": "learner.watch.session",
    "learner.watch.background": "learner.watch.changes learner.watch.checker learner.watch.playing",
    "learner.watch.screen": "learner.watch.layout learner.watch.displays",
    "maps.check": (
        "race.making.author race.making.checking race.making.report race.making.problems "
        "race.making.holding"
    ),
    "maps.convert": "race.making.converting race.making.templates",
    "maps.preview": "race.making.preview",
    "maps.proof": "race.making.proof",
    "maps.tiled": "race.making.tiled_layers race.making.tiled race.making.tiled_file",
    "probe.devices": "probe.hooks probe.keyboard probe.observer",
    "probe.limits": "probe.privileges",
    "probe.serving": "probe.plain",
    "race.attempt": "race.splits",
    "race.board.gathering": "cli.run_files",
    "race.board.site": "race.board.scene race.board.sharing race.board.pages race.board.folder",
    "race.board.standings": "race.board.judging",
    "race.search": "maps.search race.making.search race.making.compass",
    "race.store": "race.nickname",
    "race.tracks": "race.finding",
    "race.verification": "race.ghosts",
    "race.window": "race.window.launch",
    "race.window.canvas": "race.window.art",
    "race.window.hud": "race.window.results",
    "race.window.menus": "race.window.chooser race.window.naming",
    "race.window.racing": "race.window.rivals race.window.watching",
    "race.window.stage": "race.window.pace race.window.buttons",
    "rules.cells": "maps.cells race.making.cells",
    "workspace": "learner.workspace",
    "workspace.contents": "grading.snapshot",
    "workspace.launch": "learner.play learner.live_map learner.quest_levels",
    "workspace.lifecycle": "learner.lifecycle learner.moving",
    "workspace.source": "grading.source",
    "workspace.state": "learner.state",
    "workspace.supplies": "learner.supplies learner.backups",
}
MOVED = {
    f"jumpstart.{old}": f"jumpstart.{new}"
    for new, olds in _FORMERLY.items()
    for old in olds.split()
}
_EMPTIED = "jumpstart.race.making"


class Forwarder:
    """Makes an old name import the very module that has the new one.

    It comes before Python's own finders: a release unpacked over an older one leaves the old files.
    """

    def find_spec(
        self, name: str, path: object = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name == _EMPTIED:
            return importlib.machinery.ModuleSpec(name, None, is_package=True)
        return importlib.machinery.ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])
