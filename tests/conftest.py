import importlib
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from jumpstart.course.stages import write_game
from jumpstart.grading.runner import Grader
from quest_player import write_everything

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


# The files that start many processes, or wait for time limits. The rest make the quick subset.
SLOW = """
    authoring board board_browser class_board cli grade gradescope kept_passes launch linear_cost
    map_check mistakes nbgrader packaging quests race_window real_window release released
    released_graders runner sandbox slips stages start studying tracks typecheck variants wheels
    workshops catch_up due
"""


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.stem.removeprefix("test_") in SLOW.split():
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def grader():
    with Grader() as grader:
        yield grader


@pytest.fixture
def game_at(tmp_path):
    """Makes a game with its first `stage` objectives solved."""

    def make(stage, name="my-game"):
        write_game(tmp_path / name, stage)
        return tmp_path / name

    return make


@pytest.fixture(scope="session", autouse=True)
def solved(tmp_path_factory):
    """The finished game's modules and its givens, imported before any other copy can be."""
    folder = tmp_path_factory.mktemp("solved")
    write_everything(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        importlib.import_module("game")
    modules = {name.rpartition(".")[2]: module for name, module in _modules_in(folder)}
    return SimpleNamespace(folder=folder, **modules)


def _modules_in(folder):
    for name, module in list(sys.modules.items()):
        if str(folder) in (getattr(module, "__file__", None) or ""):
            yield name, module


@pytest.fixture
def sdl(solved, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    import sdl2.ext

    sdl2.ext.init()
    sdl2.ext.get_events()
    return sdl2


@pytest.fixture
def display(request):
    """The name of a virtual X display of this test's own. A parameter adds to Xvfb's options."""
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    command += ["-noreset", *getattr(request, "param", ())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
